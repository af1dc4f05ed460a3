//! The time between an in punch and an out punch.

use std::sync::LazyLock;

use chrono::Datelike;
use regex::Regex;

use super::lines::Cell;
use crate::model::data::DateOrder;
use crate::model::rows::CellPlace;
use crate::model::values::{ClockTime, SECONDS_IN_A_DAY, clean, parse_date, quoted, read_clock_time};
use crate::model::word_lists::word_lists;
use crate::read::CellKind;
use crate::shape::cells::is_vacant;

word_lists!(WORDS, "shapes.txt": no_hours);

pub(super) const WORK_DATE: &str = "Work date";
pub(super) const HOURS: &str = "Hours worked";

/// Whether a file's times can be taken as they stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TimeFormat {
    /// Some are past 12:59 without a PM, so a plain 5:00 is in the morning.
    Certain,
    Unknown,
}

impl TimeFormat {
    pub fn of<'a>(mut cells: impl Iterator<Item = &'a str>) -> Self {
        let is_24_hours = |cell: &str| {
            let says_half = cell.trim_end_matches(['.', 'm', 'M', ' ']).ends_with(['a', 'p', 'A', 'P']);
            !says_half && read_clock_time(cell).is_some_and(|time| time.is_certain)
        };
        if cells.any(is_24_hours) { Self::Certain } else { Self::Unknown }
    }
}

/// Why punches give no hours.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum NoHours {
    NoIn,
    NoOut,
    /// With the cell, in quotation marks.
    NotATime(String),
    NotADate(String),
    NotABreak(String),
    NoDirection(String),
    NoHalfOfTheDay,
    OutBeforeIn,
    /// Longer than this many hours.
    TooLong(i64),
    BreakTooLong,
    OddCount,
    Overlap,
}

impl NoHours {
    fn reason(&self) -> String {
        match self {
            Self::NoIn => "No in punch".into(),
            Self::NoOut => "No out punch".into(),
            Self::NotATime(cell) => format!("{cell} is not a time of day"),
            Self::NotADate(cell) => format!("{cell} is not a date"),
            Self::NoDirection(cell) => format!("{cell} says neither in nor out"),
            Self::NotABreak(cell) => format!("{cell} is not the length of a break"),
            Self::NoHalfOfTheDay => "The times do not say AM or PM".into(),
            Self::OutBeforeIn => "The out punch is before the in punch".into(),
            Self::TooLong(hours) => format!("The punches are more than {hours} hours apart"),
            Self::BreakTooLong => "The break is longer than the shift".into(),
            Self::Overlap => "Two stretches of work overlap".into(),
            Self::OddCount => "This day has an odd number of punches".into(),
        }
    }
}

/// The cell for some seconds of work, as `h:mm:ss` so that nothing is rounded, or for why there are none.
pub(super) fn hours_cell(seconds: Result<i64, NoHours>, origin: CellPlace) -> Cell {
    let (text, kind) = match seconds {
        Ok(seconds) if seconds % 60 == 0 => {
            (format!("{}:{:02}", seconds / 3600, seconds / 60 % 60), CellKind::Duration)
        }
        Ok(seconds) => (format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60), CellKind::Duration),
        Err(why) => (why.reason(), CellKind::MissingPunch),
    };
    Cell { text, kind, origin }
}

/// A date as a count of days.
pub(super) fn day_count(date: &str, order: DateOrder) -> Option<i64> {
    parse_date(date, Some(order)).map(|day| day.num_days_from_ce().into())
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Shift<'a> {
    pub start: ClockTime<'a>,
    pub end: ClockTime<'a>,
}

impl<'a> Shift<'a> {
    /// None if neither cell has a time.
    pub fn of_cells(start: &'a str, end: &'a str) -> Result<Option<Self>, NoHours> {
        let time = |cell: &'a str| match clean(cell) {
            cell if is_no_work(cell) => Ok(None),
            cell => read_clock_time(cell).map(Some).ok_or_else(|| NoHours::NotATime(quoted(cell))),
        };
        match (time(start)?, time(end)?) {
            (None, None) => Ok(None),
            (None, Some(_)) => Err(NoHours::NoIn),
            (Some(_), None) => Err(NoHours::NoOut),
            (Some(start), Some(end)) => Ok(Some(Self { start, end })),
        }
    }

    /// Without both dates, an end before the start is on the next day.
    pub fn seconds(self, format: TimeFormat) -> Result<i64, NoHours> {
        let Self { start, end } = self;
        let zones = start.offset.zip(end.offset).map_or(0, |(start, end)| start - end);
        let within_a_day = end.seconds - start.seconds + zones;
        let is_certain = format == TimeFormat::Certain || start.is_certain && end.is_certain;
        let Some((first, last)) = start.date.zip(end.date) else {
            return match within_a_day {
                // "9:00" to "5:00" is eight hours and not twenty, just as "9:00" to "11:00" is two and not fourteen.
                ..0 if !(is_certain || start.is_certain && start.seconds >= 13 * 3600) => {
                    Ok(within_a_day.rem_euclid(SECONDS_IN_A_DAY / 2))
                }
                seconds => Ok(seconds.rem_euclid(SECONDS_IN_A_DAY)),
            };
        };
        // Whichever of the month and the day comes first, only one order makes neighbours of two dates.
        let days =
            |order| if first == last { Some(0) } else { Some(day_count(last, order)? - day_count(first, order)?) };
        let days = [DateOrder::Mdy, DateOrder::Dmy].into_iter().filter_map(days).min_by_key(|days| days.abs());
        match days.ok_or_else(|| NoHours::NotADate(quoted(last)))? * SECONDS_IN_A_DAY + within_a_day {
            ..0 if !is_certain => Err(NoHours::NoHalfOfTheDay),
            ..0 => Err(NoHours::OutBeforeIn),
            seconds @ 0..=SECONDS_IN_A_DAY => Ok(seconds),
            _ => Err(NoHours::TooLong(24)),
        }
    }

    /// Whether two stretches of one day certainly share some time.
    pub fn overlaps(self, other: Self, format: TimeFormat) -> bool {
        let is_certain = format == TimeFormat::Certain || self.start.is_certain && other.start.is_certain;
        let starts_within = |one: Self, other: Self| {
            let later = (one.start.seconds - other.start.seconds).rem_euclid(SECONDS_IN_A_DAY);
            one.seconds(format).is_ok_and(|length| length > 0)
                && other.seconds(format).is_ok_and(|length| later < length)
        };
        is_certain && self.start.date == other.start.date && (starts_within(self, other) || starts_within(other, self))
    }
}

/// Blank, or a word such as "OFF".
pub(super) fn is_no_work(cell: &str) -> bool {
    is_vacant(cell) || WORDS.no_hours.has(cell)
}

/// Each time of day in a cell that lists several: `9am-5pm`, `08:00;12:00`, or `08:0012:00` as some clocks run them
/// together.
pub(super) fn times_of(cell: &str) -> impl Iterator<Item = &str> {
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)[0-9]{1,2}(?::[0-9]{2}){1,2}(?: ?[ap]m?\b)?|[0-9]{1,2} ?[ap]m\b").expect("a fixed pattern")
    });
    TIME.find_iter(cell).map(|found| found.as_str())
}

/// The seconds of work between a cell's times, taken as in and out by turns. None unless it has two or more, and
/// nothing else.
pub(super) fn times_in_one_cell(cell: &str, format: TimeFormat) -> Option<Result<i64, NoHours>> {
    let times: Vec<&str> = times_of(cell).collect();
    let letters = |text: &str| text.replace(" to ", "").chars().filter(|letter| letter.is_alphanumeric()).count();
    if times.len() < 2 || letters(&times.concat()) != letters(cell) {
        return None;
    }
    let stretch = |pair: &[&str]| match pair {
        [start, end] => Shift::of_cells(start, end)?.map_or(Ok(0), |shift| shift.seconds(format)),
        _ => Err(NoHours::OddCount),
    };
    Some(times.chunks(2).map(stretch).sum())
}
