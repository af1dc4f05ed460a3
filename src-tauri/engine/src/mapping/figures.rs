//! Arithmetic across rows, which says what a column is more surely than its heading does.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use crate::model::values::read_number;

/// Figures are kept as whole ten-thousandths.
pub(super) const ONE: i64 = 10_000;
const CENT: i64 = 100;
/// Keeps every sum and product far from overflow.
const GREATEST: i64 = 1_000_000_000_000 * ONE;
/// Every subset of the candidates is tried, so there must be few.
const MOST_CANDIDATES: usize = 14;
const MOST_ANSWERS: usize = 32;

/// One column's figures, row by row. A cell that is no number counts as zero.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Figures(pub Vec<i64>);

impl Figures {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let figure = |cell: &str| {
            let readings = read_number(cell, true);
            let scaled = readings.american.or(readings.european)?.checked_mul(Decimal::from(ONE))?;
            Some(scaled.round().to_i64()?.clamp(-GREATEST, GREATEST))
        };
        Self(cells.map(|cell| figure(cell).unwrap_or(0)).collect())
    }

    /// The sum of some columns, row by row.
    pub fn sum<'a>(columns: impl IntoIterator<Item = &'a Self>) -> Self {
        let add = |sum: Self, next: Self| Self(sum.0.iter().zip(&next.0).map(|(a, b)| a.saturating_add(*b)).collect());
        columns.into_iter().cloned().reduce(add).unwrap_or_default()
    }

    pub fn is_zero(&self) -> bool {
        self.nonzero().next().is_none()
    }

    pub fn nonzero(&self) -> impl Iterator<Item = i64> {
        self.0.iter().copied().filter(|figure| *figure != 0)
    }

    pub fn are_whole(&self) -> bool {
        self.0.iter().all(|figure| figure % ONE == 0)
    }

    /// Of the figures that are not zero, in whole units.
    pub fn median(&self) -> i64 {
        let mut sorted: Vec<i64> = self.nonzero().map(i64::saturating_abs).collect();
        sorted.sort_unstable();
        sorted.get(sorted.len() / 2).map_or(0, |figure| figure / ONE)
    }

    /// Whether no figure is greater than the other's, signs aside.
    pub fn fit_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own.unsigned_abs() <= other.unsigned_abs() + CENT as u64)
    }

    /// Whether these are the sum of `parts` in every row, but for each part's rounding.
    pub fn is_sum_of(&self, parts: &[&Self]) -> bool {
        let rounding = i128::from(CENT) * parts.len().div_ceil(2) as i128;
        let agrees = |row: usize| {
            let sum: i128 = parts.iter().map(|part| i128::from(part.0[row])).sum();
            (sum - i128::from(self.0[row])).abs() <= rounding
        };
        !self.is_zero() && (0..self.0.len()).all(agrees)
    }

    /// Whether these are one column times another in most rows. Overtime keeps it from being so in all.
    pub fn is_product_of(&self, one: &Self, other: &Self) -> bool {
        let agrees = |row: &usize| {
            let product = i128::from(one.0[*row]) * i128::from(other.0[*row]) / i128::from(ONE);
            self.0[*row] != 0 && (product - i128::from(self.0[*row])).abs() <= i128::from(CENT)
        };
        (0..self.0.len()).filter(agrees).count() * 2 > self.nonzero().count()
    }

    /// The sets of candidate columns that add up to these in every row.
    pub fn summands(&self, candidates: &[(usize, &Self)]) -> Vec<Vec<usize>> {
        let usable = candidates.iter().filter(|(_, figures)| !figures.is_zero());
        let candidates: Vec<_> = usable.take(MOST_CANDIDATES).collect();
        // Column totals rule out nearly every set before any row is looked at.
        let total = |figures: &Self| figures.0.iter().copied().map(i128::from).sum::<i128>();
        let mut sums = vec![0];
        for (_, figures) in &candidates {
            let added = total(figures);
            sums.extend(sums.clone().into_iter().map(|sum| sum + added));
        }
        let (wanted, slack) = (total(self), i128::from(CENT) * (self.0.len() * candidates.len()) as i128);
        let near = (1..sums.len()).filter(|&set| (sums[set] - wanted).abs() <= slack);
        let proved = near.filter_map(|set| {
            let members = candidates.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
            let (columns, parts): (Vec<usize>, Vec<&Self>) = members.map(|(_, candidate)| **candidate).unzip();
            self.is_sum_of(&parts).then_some(columns)
        });
        proved.take(MOST_ANSWERS).collect()
    }
}
