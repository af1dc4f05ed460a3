//! Whether a fix of a committed load reaches beyond the rows that it names.

use std::collections::HashSet;

use crate::ledger::Ledger;
use crate::ledger::books::Keyer;
use crate::ledger::loads::StoredLoad;
use crate::load::commit::diff::FixReach;
use crate::load::counted;
use crate::load::pass::earlier_fixes::replaced_loads;
use crate::model::people::person;
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::Role;

pub(super) fn of_latest_fix(ledger: &Ledger, before: &StoredLoad, after: &StoredLoad) -> Result<FixReach> {
    let parts = after.recipe.steps.last().into_iter().flat_map(|step| &step.parts);
    let mut rows: Vec<u64> = parts.flat_map(|part| part.rows.iter().copied()).collect();
    rows.sort_unstable();
    rows.dedup();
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
    let (known, mut gained) = (ledger.fingerprints(before.revision)?, ledger.fingerprints(after.revision)?);
    gained.retain(|print| known.binary_search(print).is_err());
    if gained.is_empty() {
        return Ok(());
    }
    let replaced = replaced_loads(ledger, after)?;
    for id in ledger.standing_loads(&after.book(), None)?.into_iter().filter(|&id| id != after.id) {
        let other = ledger.load_by_id(id)?;
        let theirs = ledger.fingerprints(other.revision)?;
        let repeated = gained.iter().filter(|print| theirs.binary_search(print).is_ok()).count() as u64;
        if repeated > 0 && !replaced.contains(&other.state.id) {
            let records = counted(repeated, &after.record_type.singular, &after.record_type.plural);
            let message = format!(
                "Load {} already has {records} with the very values that this fix gives, which would then count twice. \
                 If the vendor sent it again, dismiss the row here.",
                other.state.id
            );
            return Err(Problem::new(Code::ChangesRecords, message).choice(
                "merge",
                "true",
                "Count both",
                "The fix is made all the same.",
            ));
        }
    }
    Ok(())
}
