//! What a sheet's first rows show of whether it holds pay.

use std::collections::HashSet;

use rust_decimal::Decimal;

use crate::model::headings::{Phrase, fold};
use crate::model::values::read_number;
use crate::model::word_lists::word_lists;
use crate::read::{Row, Sheet};
use crate::shape::cells::{Content, filled_texts, is_value};
use crate::shape::headings::Headings;
use crate::shape::outline::says_total;

word_lists!(WORDS, "sheets.txt": people, pay, not_pay);

/// A sheet that has headings.
pub(super) struct Candidate<'a> {
    pub index: usize,
    pub sheet: &'a Sheet,
    pub headings: Headings,
    /// The rows seen below the headings, and those of them with several cells and a digit.
    pub rows: usize,
    pub records: usize,
    /// What each cell of its first record holds, up to the last that is filled.
    pub pattern: Vec<Content>,
}

impl<'a> Candidate<'a> {
    /// A sheet that follows another may go on without headings, and then its first row is a record too.
    pub fn new(index: usize, sheet: &'a Sheet, headings: Headings, follows_another: bool) -> Self {
        let below = || sheet.head.rows.rows().filter(|row| row.index > headings.row && !row.is_blank());
        let records = below().filter(|row| {
            row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                && row.cells.joined().bytes().any(|byte| byte.is_ascii_digit())
        });
        let first = sheet.head.rows.rows().find(|row| row.index >= headings.row && row.cells.iter().any(is_value));
        let mut pattern: Vec<Content> = first.iter().flat_map(|row| row.cells.iter()).map(Content::of).collect();
        while pattern.pop_if(|last| *last == Content::Blank).is_some() {}
        let starts_with_a_record = headings.known < 2 && first.is_some_and(|row| row.index == headings.row);
        let own = usize::from(follows_another && starts_with_a_record);
        Self { index, sheet, rows: below().count() + own, records: records.count() + own, pattern, headings }
    }

    fn lines(&self) -> impl Iterator<Item = Row<'a>> {
        self.sheet.head.rows.rows().filter(|row| row.index > self.headings.row && !says_total(*row))
    }

    fn columns(&self, test: impl Fn(&Phrase) -> bool) -> Vec<usize> {
        (0..self.headings.names.len()).filter(|&at| test(&Phrase::new(&self.headings.names[at]))).collect()
    }

    fn figures(&self, column: usize) -> impl Iterator<Item = Decimal> {
        // Smaller figures cannot overflow their sum.
        let is_usual = |figure: &Decimal| !figure.is_zero() && figure.abs() < Decimal::from(u32::MAX);
        self.lines().filter_map(move |row| read_number(row.cells.get(column).trim(), true).american).filter(is_usual)
    }

    fn person_columns(&self) -> Vec<usize> {
        self.columns(|phrase| WORDS.people.has_any(&phrase.words) && !WORDS.pay.has_any(&phrase.words))
    }

    fn pay_columns(&self) -> Vec<usize> {
        let mut columns = self.columns(|it| WORDS.pay.has_any(&it.words) && !WORDS.not_pay.has_any(&it.words));
        columns.retain(|&column| self.figures(column).next().is_some());
        columns
    }

    /// It has people, with pay or hours.
    pub fn has_pay(&self) -> bool {
        !self.person_columns().is_empty() && !self.pay_columns().is_empty()
    }

    /// Whether it is only another view of a sheet, as a summary is: the same people, and figures that add up the same.
    pub fn restates(&self, other: &Self) -> bool {
        let texts: HashSet<String> = other.lines().flat_map(|row| filled_texts(row.cells)).map(fold).collect();
        let (people, pay) = (self.person_columns(), self.pay_columns());
        let is_paid = |row: &Row<'_>| pay.iter().any(|&column| is_value(row.cells.get(column)));
        let is_known = |row: Row<'_>| {
            let mut names = people.iter().map(|&column| fold(row.cells.get(column))).filter(|name| !name.is_empty());
            names.clone().next().is_none() || names.any(|name| texts.contains(&name))
        };
        let theirs = 0..other.headings.names.len();
        let sums: Vec<Decimal> =
            theirs.clone().map(|column| other.figures(column).sum::<Decimal>().round_dp(2)).collect();
        let figures: HashSet<Decimal> = theirs.flat_map(|column| other.figures(column)).collect();
        let is_theirs = |&column: &usize| {
            sums.contains(&self.figures(column).sum::<Decimal>().round_dp(2))
                || self.figures(column).all(|figure| figures.contains(&figure))
        };
        self.lines().filter(is_paid).all(is_known) && pay.iter().all(is_theirs)
    }
}
