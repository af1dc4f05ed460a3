//! What a load's fixes changed, worked out from its recipe and its rows.

use std::collections::BTreeMap;

use crate::ledger::Ledger;
use crate::ledger::loads::{Action, Step, StoredLoad};
use crate::model::data::{CellChange, Fix};
use crate::model::problem::Result;

/// How many of a fix's changes are stored with its load, which is read far more often than they are.
pub(crate) const CHANGES_STORED: usize = 200;

/// By row, and then by field: what some steps leave typed in place of the vendor's text.
fn typed(steps: &[Step], wanted: impl Fn(u64) -> bool) -> BTreeMap<u64, BTreeMap<&String, &String>> {
    let mut typed = BTreeMap::<_, BTreeMap<_, _>>::new();
    for part in steps.iter().flat_map(|step| &step.parts) {
        let Action::Set(values) = &part.action else { continue };
        for &row in part.rows.iter().filter(|&&row| wanted(row)) {
            typed.entry(row).or_default().extend(values);
        }
    }
    typed
}

impl Ledger {
    /// Every value that a fix changed. Of one that was taken back, only the stored changes are known.
    pub fn fix_changes(&self, load: &StoredLoad, fix: &Fix) -> Result<Vec<CellChange>> {
        match load.recipe.steps.iter().position(|step| step.id == fix.id) {
            Some(step) if fix.changes.len() >= CHANGES_STORED => self.step_changes(load, step, &|_| true),
            _ => Ok(fix.changes.clone()),
        }
    }

    /// The fixes in force on one row, oldest first, each with that row's changes alone.
    pub fn fixes_of_row(&self, load: &StoredLoad, row: u64) -> Result<Vec<Fix>> {
        let mut fixes = Vec::new();
        for (at, step) in load.recipe.steps.iter().enumerate() {
            if step.parts.iter().any(|part| part.rows.contains(&row))
                && let Some(fix) = load.state.fixes.iter().find(|fix| fix.id == step.id)
            {
                fixes.push(Fix { changes: self.step_changes(load, at, &|other| other == row)?, ..fix.clone() });
            }
        }
        Ok(fixes)
    }

    /// What the step at this position changed in the rows that are `wanted`.
    fn step_changes(&self, load: &StoredLoad, step: usize, wanted: &dyn Fn(u64) -> bool) -> Result<Vec<CellChange>> {
        let (record_type, steps) = (&load.record_type, &load.recipe.steps);
        let (before, after) = (typed(&steps[..step], wanted), typed(&steps[step..=step], wanted));
        let (rows, mut changes) = (after.keys().copied().collect::<Vec<_>>(), Vec::new());
        self.these_rows(load, &rows, &mut |row, outcome| {
            let (line, correction) = (outcome.row, outcome.note()?.correction);
            for (at, field) in record_type.fields().iter().enumerate() {
                let name = &field.name;
                let Some(&new) = after.get(&line).and_then(|values| values.get(name)) else { continue };
                let earlier = before.get(&line).and_then(|values| values.get(name).copied());
                let inherited = || load.recipe.inherited.get(&line)?.values.get(name);
                let sent = || correction.as_ref()?.sent.get(name);
                // A row that was accepted as an adjustment keeps no note of what was sent.
                let cells = || {
                    load.plan.inputs[at]
                        .columns()
                        .iter()
                        .map(|&column| row.cells.get(column))
                        .collect::<Vec<_>>()
                        .join(" ")
                };
                let old = earlier.or_else(inherited).or_else(sent).map_or_else(cells, String::clone);
                if old != *new {
                    let (old, new) = (record_type.shown(at, &old), record_type.shown(at, new));
                    changes.push(CellChange { row: line, field: name.clone(), old, new });
                }
            }
            Ok(())
        })?;
        Ok(changes)
    }
}
