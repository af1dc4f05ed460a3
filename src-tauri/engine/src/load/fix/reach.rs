//! Whether a fix of a committed load reaches beyond the rows that it names.

use std::collections::{BTreeSet, HashSet};

use crate::ledger::Ledger;
use crate::ledger::books::Keyer;
use crate::ledger::loads::StoredLoad;
use crate::load::commit::changes::label;
use crate::load::commit::diff::FixReach;
use crate::load::pass::earlier_fixes::by_field;
use crate::model::cells::Line;
use crate::model::people::person;
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::{RecordType, Role};

pub(super) fn of_latest_fix(ledger: &Ledger, before: &StoredLoad, after: &StoredLoad) -> Result<FixReach> {
    let rows = rows_of_latest_fix(after);
    let keyer = Keyer::new(&after.record_type, after.plan.settings.extra_key.as_deref());
    let mut people = HashSet::new();
    let mut keys = |load| -> Result<Vec<Option<String>>> {
        let mut keys = Vec::new();
        ledger.these_rows(load, &rows, &mut |_, outcome| {
            people.insert(person(outcome.values.at(after.record_type.role(Role::Person))).into_owned());
            keys.push(outcome.state.is_accepted().then(|| keyer.whole(outcome.values)));
            Ok(())
        })?;
        Ok(keys)
    };
    let moves_records =
        keys(before)?.into_iter().zip(keys(after)?).any(|(was, is)| was.zip(is).is_some_and(|(was, is)| was != is));
    Ok(FixReach { moves_records, people })
}

/// Records without a key never take one another's place, so fixing a row that the vendor has also sent again, put right,
/// would count it twice.
pub(super) fn check_not_resent(ledger: &Ledger, before: &StoredLoad, after: &StoredLoad) -> Result<()> {
    let (known, prints) = (ledger.fingerprints(before.revision)?, ledger.fingerprints(after.revision)?);
    if prints.iter().all(|print| known.binary_search(print).is_ok()) {
        return Ok(());
    }
    let mut fixed = HashSet::new();
    ledger.these_rows(after, &rows_of_latest_fix(after), &mut |_, outcome| {
        fixed.extend(outcome.state.is_accepted().then(|| folded(&after.record_type, outcome.values)));
        Ok(())
    })?;
    let replaced = after.state.options.change.replaces.as_deref().map(|id| ledger.load_key(id)).transpose()?;
    let mut records = ledger.current(&after.book(), None, None)?;
    while let Some(record) = records.get() {
        let stands_alone = record.adjustment || record.record_type.key.is_empty();
        let is_others = record.load != after.id && Some(record.load) != replaced;
        if stands_alone && is_others && fixed.contains(&folded(record.record_type, record.values)) {
            let message = format!(
                "Load {} already has {}, with the values that this fix gives, so it would count twice. If the vendor sent \
                 it again, dismiss the row here.",
                ledger.load_by_id(record.load)?.state.id,
                label(&record)
            );
            return Err(Problem::new(Code::ChangesRecords, message).choice(
                "merge",
                "true",
                "Count both",
                "The fix is made all the same.",
            ));
        }
        records.advance()?;
    }
    Ok(())
}

/// In order.
fn rows_of_latest_fix(load: &StoredLoad) -> Vec<u64> {
    let parts = load.recipe.steps.last().into_iter().flat_map(|step| &step.parts);
    parts.flat_map(|part| part.rows.iter().copied()).collect::<BTreeSet<u64>>().into_iter().collect()
}

/// A record's values by field, whatever their letter case.
fn folded(record_type: &RecordType, values: Line<'_>) -> Vec<(String, String)> {
    by_field(record_type, values).into_iter().map(|(field, value)| (field, value.to_lowercase())).collect()
}
