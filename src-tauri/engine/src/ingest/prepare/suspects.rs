//! Rows that could be records, and that hint at being totals. Only their figures can tell.

use super::habits::{has_a_digit, is_a_date};
use super::labels::{TotalLabel, begins_with, may_say_total, total_label};
use super::sift::{Sifter, filled};
use crate::read::Row;
use crate::schema::trim;

impl Sifter {
    /// What a record's row would be a total of. "Total Lighting" counts only in the place of an id, and only where the
    /// row lacks what a record needs, since a description may say anything.
    #[inline]
    pub(super) fn hint_of_a_total(&self, row: Row<'_>) -> Option<TotalLabel> {
        if !may_say_total(row.cells.joined()) {
            return None;
        }
        filled(row.cells).filter(|(_, cell)| may_say_total(cell)).find_map(|(column, cell)| {
            let is_no_id = || self.identity().contains(&column) && !self.is_complete(row.cells, Some(column));
            total_label(cell).filter(|&label| label != TotalLabel::Named || is_no_id())
        })
    }

    /// Whether a last row could be a total that does not say so: it lacks the dates that the others have, or every
    /// required field but its amounts. Where rows have no dates, words in the place of an id are enough.
    pub(super) fn could_be_a_total(&self, row: Row<'_>, first_id: &str) -> bool {
        let is_blank = |column: usize| trim(row.cells.get(column)).is_empty();
        let (dates, texts) = (self.dated_columns(), self.required_texts());
        let id = self.id(row);
        let is_no_id = has_a_digit(first_id) && !has_a_digit(&id) || begins_with(&id, "all summary");
        (!dates.is_empty() || is_no_id) && dates.into_iter().all(|column| !is_a_date(row.cells.get(column)))
            || !texts.is_empty() && texts.into_iter().all(is_blank)
    }

    /// Whether a row below a total is its average or the like.
    pub(super) fn is_a_statistic(&self, row: Row<'_>) -> bool {
        let id = self.id(row).to_lowercase();
        ["average", "averages", "avg", "median", "minimum", "maximum"].contains(&id.trim_end_matches([':', '.']))
    }

    /// Who or what a record is about.
    pub(super) fn id(&self, row: Row<'_>) -> String {
        self.identity().iter().map(|&column| trim(row.cells.get(column))).collect()
    }
}
