//! One total row: what it states, and whether some run of rows comes to that.

use std::rc::Rc;

use rust_decimal::Decimal;

use super::labels::TotalLabel;
use super::sums::{AmountColumn, Sum, Sums};

/// The sums of every amount column at one place in the file, and how many rows lie before it.
#[derive(Clone)]
pub(super) struct Mark {
    pub rows: u64,
    pub sums: Vec<Sums>,
}

pub(super) struct Total {
    pub row: u64,
    pub label: TotalLabel,
    /// By amount column: what its cell may mean.
    pub stated: Vec<[Option<Decimal>; 2]>,
    pub subjects: Vec<String>,
    pub at: Rc<Mark>,
    /// By amount column: the rows that it agrees with, else those that it most likely covers.
    pub counted: Vec<Sum>,
    pub agrees: bool,
    pub is_of_the_file: bool,
}

/// What the rows between two places come to: without the filtered ones, then with them.
fn between(from: &[Sums], to: &[Sums]) -> [Vec<Sum>; 2] {
    [0, 1].map(|which| to.iter().zip(from).map(|(to, from)| to.since(*from)[which]).collect())
}

impl Total {
    pub fn fits(&self, columns: &[AmountColumn], at: usize, sum: Sum) -> bool {
        self.stated[at].iter().flatten().any(|stated| columns[at].agrees(*stated, sum.amount))
    }

    pub fn stated_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.stated.len()).filter(|&at| self.stated[at] != [None, None])
    }

    /// Takes these rows for the ones that it covers, if all of its figures agree with them.
    pub fn try_rows(&mut self, columns: &[AmountColumn], from: &[Sums], to: &[Sums]) -> bool {
        let fits = |which: usize| self.stated_columns().all(|at| self.fits(columns, at, to[at].since(from[at])[which]));
        let Some(which) = (0..2).find(|&which| fits(which)) else { return false };
        self.counted = std::mem::take(&mut between(from, to)[which]);
        self.agrees = true;
        true
    }

    /// Takes these rows for the ones that it should have agreed with, filtered or not as comes nearest.
    pub fn assume_rows(&mut self, from: &[Sums], to: &[Sums]) {
        let distance = |sums: &Vec<Sum>| {
            let off =
                |at: usize| self.stated[at].iter().flatten().map(move |stated| (stated - sums[at].amount).abs()).min();
            self.stated_columns().filter_map(off).fold(Decimal::ZERO, Decimal::saturating_add)
        };
        self.counted = between(from, to).into_iter().min_by_key(distance).unwrap_or_default();
    }

    pub fn holds_the_load(&self) -> bool {
        !self.agrees || self.stated_columns().any(|at| self.counted[at].unreadable > 0)
    }
}
