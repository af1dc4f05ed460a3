//! How each of a load's rows is read: its validator, and what fixes have done to it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::check::{Edits, Formats, Validator};
use crate::ledger::Ledger;
use crate::ledger::loads::{Action, Ruling, Step, StoredLoad};
use crate::mapping::{Input, Plan};
use crate::model::data::TableVersion;
use crate::model::problem::Result;

/// The load's own validator, and one for each replay.
pub(crate) struct Readers {
    own: Validator,
    replays: BTreeMap<u64, Validator>,
}

impl Readers {
    pub fn new(ledger: &Ledger, load: &StoredLoad) -> Result<Self> {
        let validator = |plan: &Plan, formats: &Formats, tables: &[TableVersion]| {
            let adjustment = load.state.options.change.adjustment;
            Validator::new(load.record_type.clone(), plan, formats, ledger.tables(tables)?, adjustment)
        };
        let mut replays = BTreeMap::new();
        for step in &load.recipe.steps {
            for part in &step.parts {
                if let Action::Replay(again) = &part.action {
                    replays.insert(step.id, validator(&again.plan, &again.formats, &again.tables)?);
                }
            }
        }
        Ok(Self { own: validator(&load.plan, &load.recipe.formats, &load.state.tables)?, replays })
    }

    #[inline]
    pub fn get(&mut self, replay: Option<u64>) -> &mut Validator {
        replay.and_then(|id| self.replays.get_mut(&id)).unwrap_or(&mut self.own)
    }
}

/// The positions of the cells that a field is read from.
pub(crate) fn columns_of(plan: &Plan, position: usize) -> &[usize] {
    plan.inputs.get(position).map_or(&[], Input::columns)
}

/// What a load's fixes come to for one row.
#[derive(Debug, Clone, Default)]
pub(crate) struct RowFix {
    pub edits: Edits,
    pub dismissed: Option<String>,
    pub replay: Option<u64>,
    pub ruling: Option<Ruling>,
}

/// By row. The rows of a bulk fix share one value.
pub(crate) fn row_fixes(steps: &[Step]) -> HashMap<u64, Arc<RowFix>> {
    let mut fixes: HashMap<u64, Arc<RowFix>> = HashMap::new();
    for (step, part) in steps.iter().flat_map(|step| step.parts.iter().map(move |part| (step, part))) {
        let apply = |mut fix: RowFix| {
            fix.dismissed = None;
            match &part.action {
                Action::Set(values) => fix.edits.values.extend(values.clone()),
                Action::Dismiss(reason) => fix.dismissed = Some(reason.clone()),
                Action::Adjustment => fix.edits.adjustment = true,
                Action::Replay(_) => fix.replay = Some(step.id),
                Action::Rule(ruling) => fix.ruling = Some(ruling.clone()),
            }
            Arc::new(fix)
        };
        let fresh = apply(RowFix::default());
        for &row in &part.rows {
            fixes.entry(row).and_modify(|fix| *fix = apply(RowFix::clone(fix))).or_insert_with(|| fresh.clone());
        }
    }
    fixes
}
