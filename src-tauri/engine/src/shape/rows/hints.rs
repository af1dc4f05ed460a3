//! Rows that have all that a record needs, and hint at being totals. Only their figures can tell.

use super::classifier::RowClassifier;
use super::labels::{TotalLabel, is_a_comparison, may_be_a_name, may_say_total, says_everything, total_label};
use crate::model::values::trim;
use crate::read::Row;
use crate::shape::cells::{filled, has_a_digit, is_a_date, is_vacant};

/// What a row's words say that it is the total of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::shape) enum Hint {
    /// No record says this, so it is a total even if its figures are wrong.
    Plain(TotalLabel),
    /// A name or an id may say this, so it is a total only if it is the sum of the rows above.
    Weak(TotalLabel),
}

impl RowClassifier {
    /// Only pay has totals that lack nothing, as under the earning code "Total": elsewhere that is a vendor's name or a
    /// description. "Total Lighting" and "Sum" count only in the place of an id.
    #[inline]
    pub(in crate::shape) fn hint_of_a_total(&self, row: Row<'_>) -> Option<Hint> {
        if !may_say_total(row.cells.joined()) || self.ruling(row).is_some() {
            return None;
        }
        filled(row.cells).filter(|(_, cell)| may_say_total(cell)).find_map(|(at, cell)| {
            let (is_whole, is_the_id) = (self.is_complete(row.cells, Some(at)), self.id(row) == cell);
            match total_label(cell)? {
                _ if may_be_a_name(cell) && (!is_the_id || has_a_digit(cell)) => None,
                label if may_be_a_name(cell) && !self.styles.get(at).is_some_and(|style| style.is_compound) => {
                    Some(Hint::Weak(label))
                }
                TotalLabel::Named => {
                    (self.identity().contains(&at) && !is_whole).then_some(Hint::Weak(TotalLabel::Named))
                }
                label => (self.is_of_pay || !is_whole).then_some(Hint::Plain(label)),
            }
        })
    }

    /// Whether a last row could be a total that does not say so: it lacks the dates that the others have, or every
    /// required field but its amounts. Where rows have no dates, words in the place of an id are enough. So is an id
    /// that says "All".
    pub(super) fn could_be_a_total(&self, row: Row<'_>, first_id: &str) -> bool {
        let is_blank = |column: usize| trim(row.cells.get(column)).is_empty();
        let (dates, texts) = (self.dated_columns(), self.required_texts());
        let id = self.id(row);
        let is_no_id = has_a_digit(first_id) && !has_a_digit(&id) || says_everything(&id);
        // Beside an id like the others, "Pending" is a faulty date and no label.
        let lacks = |column: usize| {
            if has_a_digit(&id) && !may_say_total(row.cells.joined()) {
                is_vacant(row.cells.get(column))
            } else {
                !is_a_date(row.cells.get(column))
            }
        };
        let lacks_much = (!dates.is_empty() || is_no_id) && dates.into_iter().all(lacks)
            || !texts.is_empty() && texts.into_iter().all(is_blank);
        (lacks_much || says_everything(&id) && !has_a_digit(&id)) && self.ruling(row).is_none()
    }

    /// Whether a row below a total is its average, last year's figure or the like.
    pub(super) fn is_a_comparison(&self, row: Row<'_>) -> bool {
        let id = self.id(row);
        let label = if id.is_empty() { filled(row.cells).next().map_or("", |(_, cell)| cell) } else { &id };
        is_a_comparison(label) && self.ruling(row).is_none()
    }
}
