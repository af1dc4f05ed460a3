//! What a load's fixes changed, worked out from its recipe and its rows.

use crate::ledger::Ledger;
use crate::ledger::loads::{Action, StoredLoad};
use crate::load::pass::validators::{Readers, row_fixes};
use crate::model::data::{CellChange, Fix};
use crate::model::problem::Result;

/// How many of a fix's changes are stored with its load, which is read far more often than they are.
pub(crate) const CHANGES_STORED: usize = 200;

/// Every value that a fix changed. Of one that was taken back, only the stored changes are known.
pub(crate) fn all_changes(ledger: &Ledger, load: &StoredLoad, fix: &Fix) -> Result<Vec<CellChange>> {
    match load.recipe.steps.iter().position(|step| step.id == fix.id) {
        Some(step) if fix.changes.len() >= CHANGES_STORED => changes(ledger, load, step, |_| true),
        _ => Ok(fix.changes.clone()),
    }
}

/// The fixes in force on one row, oldest first, each with that row's changes alone.
pub(super) fn of_row(ledger: &Ledger, load: &StoredLoad, row: u64) -> Result<Vec<Fix>> {
    let mut fixes = Vec::new();
    for (at, step) in load.recipe.steps.iter().enumerate() {
        if step.parts.iter().any(|part| part.rows.contains(&row))
            && let Some(fix) = load.state.fixes.iter().find(|fix| fix.id == step.id)
        {
            fixes.push(Fix { changes: changes(ledger, load, at, |other| other == row)?, ..fix.clone() });
        }
    }
    Ok(fixes)
}

/// What the step at this position changed in the rows that are `wanted`.
fn changes(ledger: &Ledger, load: &StoredLoad, step: usize, wanted: impl Fn(u64) -> bool) -> Result<Vec<CellChange>> {
    let (record_type, steps) = (&load.record_type, &load.recipe.steps);
    let (before, after) = (row_fixes(&steps[..step]), row_fixes(&steps[step..=step]));
    let setting = steps[step].parts.iter().filter(|part| matches!(part.action, Action::Set(_)));
    let mut rows: Vec<u64> = setting.flat_map(|part| &part.rows).copied().filter(|&row| wanted(row)).collect();
    rows.sort_unstable();
    rows.dedup();

    let (mut readers, mut changes) = (Readers::new(ledger, load)?, Vec::new());
    ledger.these_rows(load, &rows, &mut |row, _| {
        let (earlier, inherited) = (before.get(&row.index), load.recipe.inherited.get(&row.index));
        let validator = readers.get(earlier.and_then(|fix| fix.replay));
        for (at, field) in record_type.fields().iter().enumerate() {
            let Some(new) = after.get(&row.index).and_then(|fix| fix.edits.values.get(&field.name)) else { continue };
            let edited = earlier.and_then(|fix| fix.edits.values.get(&field.name));
            let old = edited.or_else(|| inherited?.values.get(&field.name)).cloned();
            let old = old.unwrap_or_else(|| validator.input(row, at));
            if old != *new {
                let (old, new) = (record_type.shown(at, &old), record_type.shown(at, new));
                changes.push(CellChange { row: row.index, field: field.name.clone(), old, new });
            }
        }
        Ok(())
    })?;
    Ok(changes)
}
