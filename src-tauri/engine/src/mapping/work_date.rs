//! Which column, if any, holds the day on which each line was worked.
//!
//! A heading such as `Date Worked` settles it. A plain `Date` is as often the payday or the day of the export, so its
//! values must look like days of work too.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::file_columns::FileColumns;
use crate::model::headings::Phrase;
use crate::model::values::{Convention, ShortYears, read_date};
use crate::model::word_lists::{WordList, word_lists};

word_lists!(WORDS, "work-date.txt": day, worked, start, payday, other_events, harmless);

/// Paydays are at least a week apart, less a holiday or two. Days of work are nearer.
const NEAR_DAYS: i64 = 3;
const HOURS_IN_A_DAY: i64 = 24;
/// No file of days of work that is read with the right order covers much more than this.
const USUAL_SPAN_DAYS: i64 = 100;

/// How a heading says that it is a day, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wording {
    /// `Work Date`, `Shift Day`.
    Worked,
    /// `Date`, `local_date`.
    Plain,
    /// `Clock In`, `Start Date`: the moment at which a shift began.
    ShiftStart,
}

/// What the values of a column of dates are taken to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DateKind {
    Worked,
    /// A plain date beside a whole period's figures.
    Unclear,
}

#[derive(Debug, Clone)]
pub(super) struct DateColumn {
    /// One column, or the three that hold a year, a month and a day.
    pub columns: Vec<usize>,
    pub kind: DateKind,
    /// Another column would do as well.
    pub has_rival: bool,
}

/// What the rest of the mapping has found.
pub(super) struct Context<'a> {
    /// The columns that other fields are read from.
    pub taken: &'a [usize],
    pub hours: &'a [usize],
    pub has_pay: bool,
}

pub(super) fn find(layout: &FileColumns, context: &Context<'_>) -> Option<DateColumn> {
    let is_dated = |at: &usize| layout.profiles[*at].mostly(layout.profiles[*at].dates) && !context.taken.contains(at);
    let mut found: Vec<(Wording, usize)> =
        (0..layout.len()).filter(is_dated).filter_map(|at| Some((wording(layout, at)?, at))).collect();
    // Of `Start Date` and `Start Time`, the one without a time of day is surer to be filled.
    found.sort_by_key(|&(wording, at)| (wording, Reverse(layout.profiles[at].dates), layout.profiles[at].moments, at));
    let Some(&(wording, column)) = found.first() else {
        let columns = year_month_and_day(layout)?;
        return Some(DateColumn { columns, kind: DateKind::Worked, has_rival: false });
    };
    let is_rival = |&(other, at): &(Wording, usize)| {
        other == wording && wording != Wording::ShiftStart && layout.days[at] != layout.days[column]
    };
    let is_worked = wording != Wording::Plain || looks_worked(layout, column, context);
    Some(DateColumn {
        columns: vec![column],
        kind: if is_worked { DateKind::Worked } else { DateKind::Unclear },
        has_rival: found[1..].iter().any(is_rival),
    })
}

/// The first column of dates that lie as close together as days of work, under a heading such as `Entry Date` or
/// `Start`. That is too little to go on unless nothing else can give a line its period.
pub(super) fn last_resort(layout: &FileColumns) -> Option<usize> {
    (0..layout.len()).find(|&at| {
        let profile = &layout.profiles[at];
        profile.mostly(profile.dates)
            && !profile.mostly(profile.numbers)
            && !WORDS.other_events.has_any(&layout.phrases[at].words)
            && has_near_days(layout, at)
    })
}

/// A column of dates under a heading such as `W/E` or `Week Starting`.
pub(super) fn week_column(layout: &FileColumns) -> Option<usize> {
    (0..layout.len()).find(|&at| {
        let (phrase, profile) = (&layout.phrases[at], &layout.profiles[at]);
        let is_expected = |word: &String| ["week", "start", "end", "date", "work"].contains(&word.as_str());
        profile.mostly(profile.dates) && phrase.has("week") && phrase.words.iter().all(is_expected)
    })
}

/// A column of dates under a heading such as `Payday (Day)`.
pub(super) fn payday_column(layout: &FileColumns) -> Option<usize> {
    (0..layout.len()).find(|&at| {
        let (words, profile) = (&layout.phrases[at].words, &layout.profiles[at]);
        let is_expected =
            |word: &String| [&WORDS.day, &WORDS.payday, &WORDS.harmless].iter().any(|list| list.has(word));
        profile.mostly(profile.dates) && WORDS.payday.has_any(words) && words.iter().all(is_expected)
    })
}

fn wording(layout: &FileColumns, column: usize) -> Option<Wording> {
    let phrase = &layout.phrases[column];
    let has = |list: &WordList| list.has_any(&phrase.words);
    let lists = [&WORDS.day, &WORDS.worked, &WORDS.start, &WORDS.harmless];
    if !phrase.words.iter().all(|word| lists.iter().any(|list| list.has(word))) {
        None
    } else if has(&WORDS.start) {
        let is_a_shift =
            layout.profiles[column].moments > 0 || phrase.has_any("shift clock") || has_shift_times(layout);
        is_a_shift.then_some(Wording::ShiftStart)
    } else if has(&WORDS.worked) {
        Some(Wording::Worked)
    } else {
        has(&WORDS.day).then_some(Wording::Plain)
    }
}

/// Without them, a `Start Date` is that of a period or of a job.
fn has_shift_times(layout: &FileColumns) -> bool {
    layout
        .phrases
        .iter()
        .any(|phrase| phrase.has("time") && phrase.has_any("start end") || phrase.has("out") && phrase.words.len() <= 3)
}

fn looks_worked(layout: &FileColumns, column: usize, context: &Context<'_>) -> bool {
    let most_hours = context.hours.iter().map(|&at| layout.profiles[at].greatest).max().unwrap_or_default();
    let fits_in_a_day = most_hours > Decimal::ZERO && most_hours <= HOURS_IN_A_DAY.into();
    let has_near_days = has_near_days(layout, column);
    if context.has_pay { fits_in_a_day && has_near_days } else { fits_in_a_day || has_near_days }
}

fn has_near_days(layout: &FileColumns, column: usize) -> bool {
    Convention::BOTH.into_iter().any(|order| {
        let days: Vec<NaiveDate> = distinct_days(layout, &[column], |text| read_date(text).under(Some(order)));
        days.windows(2).any(|pair| (pair[1] - pair[0]).num_days() <= NEAR_DAYS)
    })
}

/// The columns' first days in order. Empty unless `read` can read them all.
fn distinct_days(layout: &FileColumns, columns: &[usize], read: impl Fn(&str) -> Option<NaiveDate>) -> Vec<NaiveDate> {
    let texts = columns.iter().flat_map(|&at| &layout.days[at]);
    texts.map(|text| read(text)).collect::<Option<BTreeSet<_>>>().into_iter().flatten().collect()
}

fn year_month_and_day(layout: &FileColumns) -> Option<Vec<usize>> {
    let part = |word: &str| {
        let is_harmless = |other: &String| other == word || WORDS.worked.has(other) || other == "id";
        let fits = |phrase: &Phrase| phrase.has(word) && phrase.words.iter().all(is_harmless);
        (0..layout.len()).find(|&at| fits(&layout.phrases[at]) && layout.profiles[at].filled > 0)
    };
    let is_numbered = |at: &usize| layout.profiles[*at].mostly(layout.profiles[*at].numbers);
    Some(vec![part("year").filter(is_numbered)?, part("month")?, part("day").filter(is_numbered)?])
}

/// Whether dates such as `25/03/16` have the year first: read so they lie within weeks, and otherwise years apart.
pub(super) fn has_the_year_first(layout: &FileColumns, columns: &[usize]) -> bool {
    let span = |days: Vec<NaiveDate>| days.first().zip(days.last()).map(|(first, last)| (*last - *first).num_days());
    let is_near = span(distinct_days(layout, columns, ShortYears::read)).is_some_and(|days| days <= USUAL_SPAN_DAYS);
    let with_year_last = span(distinct_days(layout, columns, |text| read_date(text).sole()));
    is_near && with_year_last.is_some_and(|days| days >= 365)
}
