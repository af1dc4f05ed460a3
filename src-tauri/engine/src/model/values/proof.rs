//! Cells that can be read two ways, and when a file has proved which way is meant.

use chrono::{Datelike, NaiveDate};
use rust_decimal::Decimal;

use super::{clean, quoted, read_date, spoken_date};
use crate::model::data::{DateOrder, DecimalMark};
use crate::model::problem::{Code, Problem};

/// One of two conventions: month first or day first; a decimal point or a decimal comma.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    First,
    Second,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

impl From<DateOrder> for Side {
    fn from(order: DateOrder) -> Self {
        match order {
            DateOrder::Mdy => Side::First,
            DateOrder::Dmy => Side::Second,
        }
    }
}

impl From<Side> for DateOrder {
    fn from(side: Side) -> Self {
        match side {
            Side::First => DateOrder::Mdy,
            Side::Second => DateOrder::Dmy,
        }
    }
}

impl From<Side> for DecimalMark {
    fn from(side: Side) -> Self {
        match side {
            Side::First => DecimalMark::Point,
            Side::Second => DecimalMark::Comma,
        }
    }
}

impl DecimalMark {
    /// None where each cell speaks for itself.
    pub(crate) fn side(self) -> Option<Side> {
        match self {
            DecimalMark::Point => Some(Side::First),
            DecimalMark::Comma => Some(Side::Second),
            DecimalMark::Mixed => None,
        }
    }
}

/// What one cell is under each convention. They are equal where it does not matter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Readings<T> {
    pub first: Option<T>,
    pub second: Option<T>,
    /// It also fits a third convention, so that fitting only one of these two proves nothing.
    pub unproven: bool,
}

impl<T: Copy + PartialEq> Readings<T> {
    #[inline]
    pub fn new(first: Option<T>, second: Option<T>) -> Self {
        Self { first, second, unproven: false }
    }

    #[inline]
    pub fn certain(value: Option<T>) -> Self {
        Self::new(value, value)
    }

    /// Whether it can be read at all.
    pub fn fits(self) -> bool {
        self.first.is_some() || self.second.is_some()
    }

    /// Each value that it may have.
    pub fn values(self) -> impl Iterator<Item = T> {
        self.first.into_iter().chain(self.second)
    }

    /// Its value, if it can only have one.
    #[inline]
    pub fn sole(self) -> Option<T> {
        match (self.first, self.second) {
            (Some(first), Some(second)) => (first == second).then_some(first),
            (first, second) => first.or(second).filter(|_| !self.unproven),
        }
    }

    /// Its value under a convention, or without one if it can only have one.
    #[inline]
    pub fn under(self, side: Option<Side>) -> Option<T> {
        match side {
            Some(Side::First) => self.first,
            Some(Side::Second) => self.second,
            None => self.sole(),
        }
    }
}

/// A cell to show to a person.
#[derive(Debug, Clone)]
pub(crate) struct Example<T> {
    /// Such as "row 3, Period End".
    pub place: String,
    pub text: String,
    pub readings: Readings<T>,
}

impl<T> std::fmt::Display for Example<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} ({})", quoted(&self.text), self.place)
    }
}

/// What a file's cells come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// No cell depends on the answer.
    Indifferent,
    /// It is proved, or it is the only convention that the cells fit.
    Use(Side),
    Ask,
}

/// Counts the rows that fit only one convention.
#[derive(Debug, Clone)]
pub(crate) struct Votes<T> {
    rows: u64,
    /// By side.
    only: [u64; 2],
    in_this_row: [bool; 2],
    proofs: [Option<Example<T>>; 2],
    /// The first cell that has two values.
    two_ways: Option<Example<T>>,
}

impl<T> Default for Votes<T> {
    fn default() -> Self {
        Self { rows: 0, only: [0; 2], in_this_row: [false; 2], proofs: [None, None], two_ways: None }
    }
}

impl<T: Copy + PartialEq> Votes<T> {
    /// Takes one cell of the current row. `place` is called only for the few cells that become examples.
    #[inline]
    pub fn see(&mut self, text: &str, readings: Readings<T>, place: impl FnOnce() -> String) {
        let example = match (readings.first, readings.second) {
            (None, None) => return,
            (Some(first), Some(second)) if first == second => return,
            (Some(_), None) | (None, Some(_)) if !readings.unproven => {
                let side = usize::from(readings.first.is_none());
                self.in_this_row[side] = true;
                &mut self.proofs[side]
            }
            _ => &mut self.two_ways,
        };
        example.get_or_insert_with(|| Example { place: place(), text: text.to_owned(), readings });
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.rows += 1;
        self.weigh(1);
    }

    /// Counts the cells seen since the last row, which belong to no one row, as if they were in `rows` of them.
    #[inline]
    pub fn weigh(&mut self, rows: u64) {
        for (only, seen) in self.only.iter_mut().zip(&mut self.in_this_row) {
            *only += rows * u64::from(std::mem::take(seen));
        }
    }

    /// Whether any cell so far depends on the convention.
    pub fn matters(&self) -> bool {
        self.example().is_some()
    }

    /// Proof takes two rows, or the only row, since one typo must not turn a whole file.
    pub fn proves(&self, side: Side) -> bool {
        self.only[side as usize] >= self.rows.clamp(1, 2)
    }

    /// Whether it is proved, however many rows follow.
    #[inline]
    pub fn is_certain(&self, side: Side) -> bool {
        self.only[side as usize] >= 2
    }

    pub fn proof(&self, side: Side) -> Option<&Example<T>> {
        self.proofs[side as usize].as_ref()
    }

    pub fn two_ways(&self) -> Option<&Example<T>> {
        self.two_ways.as_ref()
    }

    /// The cell that best shows what each answer would mean.
    pub fn example(&self) -> Option<&Example<T>> {
        self.two_ways().or(self.proof(Side::First)).or(self.proof(Side::Second))
    }

    pub fn verdict(&self) -> Verdict {
        match (self.proves(Side::First), self.proves(Side::Second), self.only) {
            (true, false, _) => Verdict::Use(Side::First),
            (false, true, _) => Verdict::Use(Side::Second),
            _ if self.two_ways.is_some() => Verdict::Ask,
            (_, _, [0, 0]) => Verdict::Indifferent,
            (_, _, [_, 0]) => Verdict::Use(Side::First),
            (_, _, [0, _]) => Verdict::Use(Side::Second),
            _ => Verdict::Ask,
        }
    }

    /// What choosing `side` would do to the examples, with `say` to spell out a value.
    pub fn outcome(&self, side: Side, say: impl Fn(T) -> String) -> String {
        let examples = [self.two_ways().or(self.proof(side)), self.proof(side.other())];
        let sentences = examples.into_iter().flatten().map(|example| match example.readings.under(Some(side)) {
            Some(value) => format!("{} is {}.", quoted(&example.text), say(value)),
            None => format!("{} cannot be read.", quoted(&example.text)),
        });
        sentences.collect::<Vec<_>>().join(" ")
    }
}

/// Watches for dates such as `25/03/16`, which seem to prove that the day is first when it is the year that is.
#[derive(Debug, Clone, Default)]
pub(crate) struct ShortYears {
    /// The least and the greatest day and year, of the cells that fit only with the day first.
    spans: Option<([i32; 2], [i32; 2])>,
    is_ruled_out: bool,
}

impl ShortYears {
    /// Reads `25/03/16` or `250316` as March 16, 2025. None for a date that is written in any other way.
    pub fn read(text: &str) -> Option<NaiveDate> {
        let text = clean(text);
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        matches!(digits, 2 | 6).then(|| read_date(&format!("20{text}")).sole()).flatten()
    }

    #[inline]
    pub fn see(&mut self, text: &str, readings: Readings<NaiveDate>) {
        let (None, Some(date), false) = (readings.first, readings.second, self.is_ruled_out) else { return };
        let (day, year) = (date.day() as i32, date.year());
        let has_long_year = text.split(|letter: char| !letter.is_ascii_digit()).any(|digits| digits.len() == 4);
        self.is_ruled_out = has_long_year || !(2001..=2031).contains(&year);
        let widen = |[least, most]: [i32; 2], one: i32| [least.min(one), most.max(one)];
        let (days, years) = self.spans.unwrap_or(([day; 2], [year; 2]));
        self.spans = Some((widen(days, day), widen(years, year)));
    }

    /// Whether the "days" keep nearly still while the "years" run on.
    pub fn may_be_first(&self) -> bool {
        !self.is_ruled_out && self.spans.is_some_and(|(days, years)| years[1] - years[0] > (days[1] - days[0]).max(1))
    }
}

/// Asks about dates that fit with the day first, and may have the year first.
pub(crate) fn year_first_question(tally: &Votes<NaiveDate>) -> Problem {
    let why = tally.proof(Side::Second).map_or_else(|| may_start_with_year("A date"), may_start_with_year);
    order_question(tally, &why)
}

fn may_start_with_year(example: impl std::fmt::Display) -> String {
    format!("{example} could start with the day or with the year.")
}

/// Asks whether the month or the day comes first. `saved` is the source's order, if the file proves the opposite.
pub(crate) fn date_question(tally: &Votes<NaiveDate>, saved: Option<Side>) -> Problem {
    let name = |side| if side == Side::First { "month" } else { "day" };
    let opposite = saved.and_then(|saved| Some((saved, tally.proof(saved.other())?)));
    let why = match (opposite, tally.proof(Side::First).zip(tally.proof(Side::Second)), tally.example()) {
        (Some((saved, proof)), ..) => format!(
            "This source's dates have had the {} first, but {proof} can only have the {} first.",
            name(saved),
            name(saved.other())
        ),
        (_, Some((month, day)), _) => {
            format!("The dates disagree: {month} can only have the month first, and {day} the day first.")
        }
        (_, _, Some(example)) => match example.readings.first.zip(example.readings.second) {
            Some((month, day)) => format!(
                "{example} could be {} or {}, and the file does not settle which.",
                spoken_date(month),
                spoken_date(day)
            ),
            None => may_start_with_year(example),
        },
        _ => String::new(),
    };
    order_question(tally, &why)
}

fn order_question(tally: &Votes<NaiveDate>, why: &str) -> Problem {
    let question = Problem::new(Code::AmbiguousDate, format!("{why} Does the month or the day come first?"))
        .choice("date_order", "mdy", "Month first", &tally.outcome(Side::First, spoken_date))
        .choice("date_order", "dmy", "Day first", &tally.outcome(Side::Second, spoken_date));
    // Only a cell that cannot have the month first is at all likely to have the year first.
    let example = tally.example().filter(|example| example.readings.first.is_none());
    match example.and_then(|example| Some((quoted(&example.text), spoken_date(ShortYears::read(&example.text)?)))) {
        Some((text, date)) => question.choice("year_first", "true", "Year first", &format!("{text} is {date}.")),
        None => question,
    }
}

/// Asks what comes before the cents. `saved` is the source's mark, if the file proves the opposite.
pub(crate) fn number_question(tally: &Votes<Decimal>, saved: Option<Side>) -> Problem {
    let name = |side| if side == Side::First { "point" } else { "comma" };
    let say = |amount: Decimal| super::mask_text(&amount.normalize().to_string()).into_owned();
    let opposite = saved.and_then(|saved| Some((saved, tally.proof(saved.other())?)));
    let both = tally.proof(Side::First).zip(tally.proof(Side::Second));
    let why = match (opposite, both, tally.two_ways()) {
        (Some((saved, proof)), ..) => format!(
            "This source's numbers have had a decimal {}, but {proof} can only have a decimal {}.",
            name(saved),
            name(saved.other())
        ),
        (_, Some((point, comma)), _) => {
            format!("The numbers disagree: {point} can only have a decimal point, and {comma} a decimal comma.")
        }
        (_, _, Some(example)) => {
            let values: Vec<String> =
                example.readings.first.into_iter().chain(example.readings.second).map(say).collect();
            format!("{example} could be {}, and the file does not settle which.", values.join(" or "))
        }
        _ => String::new(),
    };
    let question = Problem::new(Code::AmbiguousNumber, format!("{why} Does a point or a comma come before the cents?"))
        .choice("decimal", "point", "A point, as in 1,234.56", &tally.outcome(Side::First, say))
        .choice("decimal", "comma", "A comma, as in 1.234,56", &tally.outcome(Side::Second, say));
    if both.is_none() {
        return question;
    }
    let mixed = "Each number is read by itself, and one that could be read two ways is quarantined.";
    question.choice("decimal", "mixed", "Both are in this file", mixed)
}
