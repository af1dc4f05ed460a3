//! Looks in a file's first rows for a person with several lines that could be added up.

use std::collections::HashMap;

use super::repeats::{LineHasher, Policy};
use crate::model::cells::Line;
use crate::model::line_id::LineId;
use crate::model::plan::Plan;
use crate::model::types::{RecordType, Role};
use crate::model::values::{clean, mask_text};
use crate::read::Row;

/// The proposal to add up lines, for a source that has not said what to do with them.
pub(crate) struct SeveralLines<'a> {
    record_type: &'a RecordType,
    plan: &'a Plan,
    /// None where there is nothing to propose.
    hasher: Option<LineHasher>,
    /// By key: the first row with it, and its hash.
    seen: HashMap<Vec<String>, (Row<'a>, u64)>,
    pub proposal: Option<String>,
}

impl<'a> SeveralLines<'a> {
    pub fn new(record_type: &'a RecordType, plan: &'a Plan) -> Self {
        let is_open = plan.settings.repeats.is_none() && plan.settings.add_lines.is_none();
        let may_propose = is_open && record_type.pays_people() && Policy::of(record_type, plan) == Policy::Quarantine;
        let hasher = may_propose.then(|| LineHasher::new(record_type, plan, Policy::SumDistinct));
        Self { record_type, plan, hasher, seen: HashMap::new(), proposal: None }
    }

    pub fn observe(&mut self, row: Row<'a>, values: Line<'_>) {
        let Some(hasher) = self.hasher.as_ref().filter(|_| self.proposal.is_none()) else { return };
        if values.at(self.record_type.role(Role::Person)).is_empty() {
            return;
        }
        let key = self.record_type.key.iter().map(|&at| values.get(at).to_owned()).collect();
        let hash = hasher.hash(row.cells, values);
        let &mut (first, first_hash) = self.seen.entry(key).or_insert((row, hash));
        let differs = |&column: &usize| {
            let (one, other) = (clean(first.cells.get(column)), clean(row.cells.get(column)));
            one != other && (hasher.tells_apart(column, one) || hasher.tells_apart(column, other))
        };
        if let Some(column) = (0..self.plan.headers.len()).find(differs).filter(|_| hash != first_hash) {
            let (one, other, heading) =
                (LineId::from(first.index), LineId::from(row.index), mask_text(&self.plan.headers[column]));
            self.proposal = Some(format!(
                "Rows {one} and {other} are for the same person and period, and differ in \"{heading}\"."
            ));
        }
    }
}
