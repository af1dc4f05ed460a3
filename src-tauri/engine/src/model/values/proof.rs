//! When a file has proved which convention it follows, and what is asked when it has not.

use chrono::{Datelike, NaiveDate};
use rust_decimal::Decimal;

use super::{Convention, Readings, clean, quoted, read_date, spoken_date};
use crate::model::problem::{Code, Problem};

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
    Use(Convention),
    Ask,
}

/// What speaks for one convention: the cells that fit it and not the other.
#[derive(Debug, Clone)]
struct Support<T> {
    rows: u64,
    in_this_row: bool,
    first_example: Option<Example<T>>,
}

impl<T> Default for Support<T> {
    fn default() -> Self {
        Self { rows: 0, in_this_row: false, first_example: None }
    }
}

/// Counts the rows that fit only one convention.
#[derive(Debug, Clone)]
pub(crate) struct Votes<T> {
    rows: u64,
    american: Support<T>,
    european: Support<T>,
    /// The first cell that has two values.
    two_ways: Option<Example<T>>,
}

impl<T> Default for Votes<T> {
    fn default() -> Self {
        Self { rows: 0, american: Support::default(), european: Support::default(), two_ways: None }
    }
}

impl<T: Copy + PartialEq> Votes<T> {
    /// Takes one cell of the current row. `place` is called only for the few cells that become examples.
    #[inline]
    pub fn see(&mut self, text: &str, readings: Readings<T>, place: impl FnOnce() -> String) {
        let example = match (readings.american, readings.european) {
            (american, european) if american == european => return,
            (Some(_), None) | (None, Some(_)) if !readings.unproven => {
                let support = if readings.american.is_some() { &mut self.american } else { &mut self.european };
                support.in_this_row = true;
                &mut support.first_example
            }
            _ => &mut self.two_ways,
        };
        example.get_or_insert_with(|| Example { place: place(), text: text.to_owned(), readings });
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.rows += 1;
        self.count_as_rows(1);
    }

    /// Counts the cells seen since the last row as if they were in this many rows.
    #[inline]
    pub fn count_as_rows(&mut self, rows: u64) {
        for support in [&mut self.american, &mut self.european] {
            support.rows += rows * u64::from(std::mem::take(&mut support.in_this_row));
        }
    }

    #[inline]
    fn support(&self, convention: Convention) -> &Support<T> {
        match convention {
            Convention::American => &self.american,
            Convention::European => &self.european,
        }
    }

    /// Whether any cell so far depends on the convention.
    pub fn matters(&self) -> bool {
        self.example().is_some()
    }

    /// Proof takes two rows, or the only row, since one typo must not turn a whole file.
    pub fn proves(&self, convention: Convention) -> bool {
        self.support(convention).rows >= self.rows.clamp(1, 2)
    }

    /// Whether it is proved, however many rows follow.
    #[inline]
    pub fn is_certain(&self, convention: Convention) -> bool {
        self.support(convention).rows >= 2
    }

    pub fn proof(&self, convention: Convention) -> Option<&Example<T>> {
        self.support(convention).first_example.as_ref()
    }

    pub fn two_ways(&self) -> Option<&Example<T>> {
        self.two_ways.as_ref()
    }

    /// The cell that best shows what each answer would mean.
    pub fn example(&self) -> Option<&Example<T>> {
        self.two_ways().or(self.proof(Convention::American)).or(self.proof(Convention::European))
    }

    pub fn verdict(&self) -> Verdict {
        match (self.proves(Convention::American), self.proves(Convention::European)) {
            (true, false) => Verdict::Use(Convention::American),
            (false, true) => Verdict::Use(Convention::European),
            _ if self.two_ways.is_some() => Verdict::Ask,
            _ => match (self.american.rows, self.european.rows) {
                (0, 0) => Verdict::Indifferent,
                (_, 0) => Verdict::Use(Convention::American),
                (0, _) => Verdict::Use(Convention::European),
                _ => Verdict::Ask,
            },
        }
    }

    /// What choosing `convention` would do to the examples, with `say` to spell out a value.
    pub fn outcome(&self, convention: Convention, say: impl Fn(T) -> String) -> String {
        let examples = [self.two_ways().or(self.proof(convention)), self.proof(convention.other())];
        let sentences = examples.into_iter().flatten().map(|example| match example.readings.under(Some(convention)) {
            Some(value) => format!("{} is {}.", quoted(&example.text), say(value)),
            None => format!("{} cannot be read.", quoted(&example.text)),
        });
        sentences.collect::<Vec<_>>().join(" ")
    }
}

/// The least and the greatest of some numbers.
#[derive(Debug, Clone, Copy)]
struct Extent {
    least: i32,
    greatest: i32,
}

impl Extent {
    fn with(extent: Option<Self>, number: i32) -> Self {
        let Self { least, greatest } = extent.unwrap_or(Self { least: number, greatest: number });
        Self { least: least.min(number), greatest: greatest.max(number) }
    }

    fn width(self) -> i32 {
        self.greatest - self.least
    }
}

/// Watches for dates such as `25/03/16`, which seem to prove that the day is first when it is the year that is.
#[derive(Debug, Clone, Default)]
pub(crate) struct ShortYears {
    /// Of the cells that fit only with the day first.
    days: Option<Extent>,
    years: Option<Extent>,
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
        let (None, Some(date), false) = (readings.american, readings.european, self.is_ruled_out) else { return };
        let (day, year) = (date.day() as i32, date.year());
        let has_long_year = text.split(|letter: char| !letter.is_ascii_digit()).any(|digits| digits.len() == 4);
        self.is_ruled_out = has_long_year || !(2001..=2031).contains(&year);
        self.days = Some(Extent::with(self.days, day));
        self.years = Some(Extent::with(self.years, year));
    }

    /// Whether the "days" keep nearly still while the "years" run on.
    pub fn may_be_first(&self) -> bool {
        !self.is_ruled_out && self.days.zip(self.years).is_some_and(|(days, years)| years.width() > days.width().max(1))
    }
}

/// Asks about dates that fit with the day first, and may have the year first.
pub(crate) fn year_first_question(votes: &Votes<NaiveDate>) -> Problem {
    let why = votes.proof(Convention::European).map_or_else(|| may_start_with_year("A date"), may_start_with_year);
    order_question(votes, &why)
}

fn may_start_with_year(example: impl std::fmt::Display) -> String {
    format!("{example} could start with the day or with the year.")
}

/// Asks whether the month or the day comes first. `saved` is the source's order, if the file proves the opposite.
pub(crate) fn date_question(votes: &Votes<NaiveDate>, saved: Option<Convention>) -> Problem {
    let name = |convention| if convention == Convention::American { "month" } else { "day" };
    let opposite = saved.and_then(|saved| Some((saved, votes.proof(saved.other())?)));
    let why =
        match (opposite, votes.proof(Convention::American).zip(votes.proof(Convention::European)), votes.example()) {
            (Some((saved, proof)), ..) => format!(
                "This source's dates have had the {} first, but {proof} can only have the {} first.",
                name(saved),
                name(saved.other())
            ),
            (_, Some((month, day)), _) => {
                format!("The dates disagree: {month} can only have the month first, and {day} the day first.")
            }
            (_, _, Some(example)) => match example.readings.american.zip(example.readings.european) {
                Some((month, day)) => format!(
                    "{example} could be {} or {}, and the file does not settle which.",
                    spoken_date(month),
                    spoken_date(day)
                ),
                None => may_start_with_year(example),
            },
            _ => String::new(),
        };
    order_question(votes, &why)
}

fn order_question(votes: &Votes<NaiveDate>, why: &str) -> Problem {
    let question = Problem::new(Code::AmbiguousDate, format!("{why} Does the month or the day come first?"))
        .choice("date_order", "mdy", "Month first", &votes.outcome(Convention::American, spoken_date))
        .choice("date_order", "dmy", "Day first", &votes.outcome(Convention::European, spoken_date));
    // Only a cell that cannot have the month first is at all likely to have the year first.
    let example = votes.example().filter(|example| example.readings.american.is_none());
    match example.and_then(|example| Some((quoted(&example.text), spoken_date(ShortYears::read(&example.text)?)))) {
        Some((text, date)) => question.choice("year_first", "true", "Year first", &format!("{text} is {date}.")),
        None => question,
    }
}

/// Asks what comes before the cents. `saved` is the source's mark, if the file proves the opposite.
pub(crate) fn number_question(votes: &Votes<Decimal>, saved: Option<Convention>) -> Problem {
    let name = |convention| if convention == Convention::American { "point" } else { "comma" };
    let say = |amount: Decimal| super::mask_text(&amount.normalize().to_string()).into_owned();
    let opposite = saved.and_then(|saved| Some((saved, votes.proof(saved.other())?)));
    let both = votes.proof(Convention::American).zip(votes.proof(Convention::European));
    let why = match (opposite, both, votes.two_ways()) {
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
                example.readings.american.into_iter().chain(example.readings.european).map(say).collect();
            format!("{example} could be {}, and the file does not settle which.", values.join(" or "))
        }
        _ => String::new(),
    };
    let question = Problem::new(Code::AmbiguousNumber, format!("{why} Does a point or a comma come before the cents?"))
        .choice("decimal", "point", "A point, as in 1,234.56", &votes.outcome(Convention::American, say))
        .choice("decimal", "comma", "A comma, as in 1.234,56", &votes.outcome(Convention::European, say));
    if both.is_none() {
        return question;
    }
    let mixed = "Each number is read by itself, and one that could be read two ways is quarantined.";
    question.choice("decimal", "mixed", "Both are in this file", mixed)
}
