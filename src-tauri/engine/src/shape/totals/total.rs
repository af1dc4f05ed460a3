//! One total: what it states, and whether some run of rows comes to that.

use std::rc::Rc;

use rust_decimal::Decimal;

use super::amounts::{AmountColumn, Stated};
use super::sums::{Position, Scope, Span, Sum};
use crate::shape::rows::labels::TotalLabel;

pub(super) struct Total {
    pub line: u64,
    pub label: TotalLabel,
    /// By amount column.
    pub stated: Vec<Stated>,
    /// The values that its rows may have in common, as in "Total EUR". Folded.
    pub subjects: Vec<String>,
    /// The year that its label names.
    pub year: Option<u16>,
    pub at: Rc<Position>,
    /// By amount column: the rows that it agrees with, else those that it most likely covers.
    pub counted: Vec<Sum>,
    pub agrees: bool,
    pub is_of_the_file: bool,
    /// A shape step has said which rows it covers, so no others are tried.
    pub is_settled: bool,
}

impl Total {
    pub fn fits(&self, columns: &[AmountColumn], column: usize, sum: Sum) -> bool {
        self.stated[column].readings().any(|stated| columns[column].agrees(stated, sum))
    }

    pub fn stated_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.stated.len()).filter(|&column| !self.stated[column].is_empty())
    }

    /// Takes these rows for the ones that it covers, if all of its figures agree with them.
    pub fn try_rows(&mut self, columns: &[AmountColumn], rows: Span<'_>) -> bool {
        let fits = |&scope: &Scope| self.stated_columns().all(|at| self.fits(columns, at, rows.sum(at, scope)));
        let Some(scope) = Scope::BOTH.into_iter().find(fits) else { return false };
        (self.counted, self.agrees) = (rows.sums(scope), true);
        true
    }

    /// The total disagrees with these rows. Picks the nearer scope, so that the report shows the smaller difference.
    pub fn assume_rows(&mut self, rows: Span<'_>) {
        let distance = |sums: &Vec<Sum>| {
            let off = |at: usize| Some((self.stated[at].nearest(sums[at].amount)? - sums[at].amount).abs());
            self.stated_columns().filter_map(off).fold(Decimal::ZERO, Decimal::saturating_add)
        };
        self.counted = Scope::BOTH.map(|scope| rows.sums(scope)).into_iter().min_by_key(distance).unwrap_or_default();
    }

    /// Checks it against the only rows that it can cover.
    pub fn settle(&mut self, columns: &[AmountColumn], rows: Span<'_>) {
        if !self.try_rows(columns, rows) {
            self.assume_rows(rows);
        }
        self.is_settled = true;
    }

    pub fn holds_the_load(&self) -> bool {
        !self.agrees || self.stated_columns().any(|column| self.counted[column].unreadable > 0)
    }
}
