//! From a row to its record's versions, its rule and its cells.

use super::grid;
use crate::ledger::Ledger;
use crate::ledger::books::{Keyer, Kind, Stack};
use crate::ledger::loads::{StoredLoad, overtaken};
use crate::load::commit::changes::shown_values;
use crate::model::data::{RecordVersion, Trace};
use crate::model::problem::Result;
use crate::model::types::Role;

pub(crate) fn trace(ledger: &Ledger, load: &StoredLoad, number: u64) -> Result<Trace> {
    let record_type = &load.record_type;
    let (mut run, mut key, mut record_row, mut rule_id) = (String::new(), String::new(), None, String::new());
    ledger.these_rows(load, &[number], &mut |_, outcome| {
        Keyer::new(record_type, load.plan.settings.extra_key.as_deref()).write(outcome.values, &mut run, &mut key);
        record_row = outcome.state.is_accepted().then_some(outcome.note()?.added_to.unwrap_or(number));
        rule_id = outcome.values.at(record_type.role(Role::Rule)).to_owned();
        Ok(())
    })?;
    // Repeats and adjustments have more to their keys than their values give.
    let mut own = Stack::open(ledger, ledger.layer_segments(load, load.recipe.layer, Some(&run))?, &key)?;
    while let Some(longer) = own.key().filter(|longer| record_row.is_some() && longer.starts_with(&key)) {
        if own.entries().any(|(_, entry)| Some(entry.row) == record_row) {
            key = longer.to_owned();
            break;
        }
        own.advance()?;
    }
    let tables = ledger.tables(&load.state.tables)?;
    Ok(Trace {
        file: load.state.file.clone(),
        headers: load.state.headers.clone(),
        row: grid::rows(ledger, load, &[number])?.pop().ok_or_else(overtaken)?,
        rule: tables.rules.as_ref().and_then(|rules| rules.by_id(&rule_id)).map(|rule| rule.info()),
        versions: versions(ledger, load, &run, &key)?,
        fixes: ledger.fixes_of_row(load, number)?,
    })
}

/// Oldest first. A file that only repeats a version adds none.
fn versions(ledger: &Ledger, load: &StoredLoad, run: &str, key: &str) -> Result<Vec<RecordVersion>> {
    let stack = Stack::open(ledger, ledger.book_segments(&load.book(), Some(run))?, key)?;
    let current = stack.winner(|segment| segment.active).map(|(segment, _)| segment.id);
    let mut entries: Vec<_> = stack.entries().filter(|(_, entry)| entry.key == key).collect();
    entries.reverse();
    // A record that was taken back shows no values, as its retirement does.
    let mut handed_out = Vec::new();
    ledger.each_handed_version(&load.book(), run, key, &mut |version| {
        handed_out.push(version.map(|it| shown_values(it.record_type, it.values)).unwrap_or_default());
    })?;
    let mut versions: Vec<RecordVersion> = Vec::new();
    for (segment, entry) in entries {
        let values = shown_values(&segment.record_type, entry.values);
        let is_current = current == Some(segment.id);
        let repeats =
            |last: &&mut RecordVersion| last.values == values && last.undone != segment.active && segment.fix.is_none();
        if let Some(last) = versions.last_mut().filter(repeats) {
            last.current |= is_current;
            continue;
        }
        let state = ledger.load_by_id(segment.load)?.state;
        let fix = state.fixes.iter().find(|fix| Some(fix.id) == segment.fix);
        let event = match (entry.kind, fix) {
            (Kind::Carry, None) => "Loaded",
            (Kind::Carry, Some(_)) => "Fixed",
            (Kind::Retire, _) => "Retired",
            (Kind::Withdraw | Kind::Faulty, _) => "Taken out by a fix",
        };
        versions.push(RecordVersion {
            stamp: fix.map(|fix| fix.stamp.clone()).or(state.committed).unwrap_or(state.begun),
            load: state.id,
            row: entry.row,
            file_name: state.file.name,
            event: event.into(),
            exported: handed_out.contains(&values),
            values,
            current: is_current,
            undone: !segment.active,
        });
    }
    Ok(versions)
}
