//! Rows that could be records, and that hint at being totals. Only their figures can tell.

use super::habits::{has_a_digit, is_a_date};
use super::labels::{TotalLabel, begins_with, may_say_total, total_label};
use super::sift::{Sifter, filled, is_vacant};
use crate::model::values::trim;
use crate::read::Row;

impl Sifter {
    /// What a record's row would be a total of. Only pay has totals that lack nothing, as under the earning code
    /// "Total": elsewhere that is a vendor's name or a description. "Total Lighting" counts only in the place of an id,
    /// and Sum and Tot, which are surnames and codes, never.
    #[inline]
    pub(super) fn hint_of_a_total(&self, row: Row<'_>) -> Option<TotalLabel> {
        if !may_say_total(row.cells.joined()) {
            return None;
        }
        filled(row.cells).filter(|(_, cell)| cell.len() >= "total".len() && may_say_total(cell)).find_map(
            |(at, cell)| {
                let is_whole = self.is_complete(row.cells, Some(at));
                match total_label(cell)? {
                    TotalLabel::Named => (self.identity().contains(&at) && !is_whole).then_some(TotalLabel::Named),
                    label => (self.is_of_pay || !is_whole).then_some(label),
                }
            },
        )
    }

    /// Whether a last row could be a total that does not say so: it lacks the dates that the others have, or every
    /// required field but its amounts. Where rows have no dates, words in the place of an id are enough.
    pub(super) fn could_be_a_total(&self, row: Row<'_>, first_id: &str) -> bool {
        let is_blank = |column: usize| trim(row.cells.get(column)).is_empty();
        let (dates, texts) = (self.dated_columns(), self.required_texts());
        let id = self.id(row);
        let is_no_id = has_a_digit(first_id) && !has_a_digit(&id) || begins_with(&id, "all summary");
        // Beside an id like the others, "Pending" is a faulty date and no label.
        let lacks = |column: usize| {
            if has_a_digit(&id) && !may_say_total(row.cells.joined()) {
                is_vacant(row.cells.get(column))
            } else {
                !is_a_date(row.cells.get(column))
            }
        };
        (!dates.is_empty() || is_no_id) && dates.into_iter().all(lacks)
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
