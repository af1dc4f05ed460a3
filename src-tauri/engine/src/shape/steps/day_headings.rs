//! Reads headings that are days: `3/17/2025`, `Mon 3/17`, `17 Mar`, `Monday` or `17`.

use chrono::{Datelike, Days, NaiveDate, Weekday};

use crate::model::data::DateOrder;
use crate::model::values::{clean, parse_date};
use crate::shape::cells::{has_a_digit, is_written_date};

const ORDERS: [DateOrder; 2] = [DateOrder::Mdy, DateOrder::Dmy];
/// No timesheet's columns span more days than this.
const MOST_DAYS: i64 = 62;

/// As much of a date as a heading gives.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct DayHeading {
    weekday: Option<Weekday>,
    rest: Rest,
}

#[derive(Debug, Clone, PartialEq)]
enum Rest {
    Nothing,
    DayOfMonth(u32),
    /// As written.
    DayAndMonth(String),
    Date(String),
}

fn in_year(day_and_month: &str, year: i32, order: DateOrder) -> Option<NaiveDate> {
    let mark = day_and_month.chars().find(|mark| "/-.".contains(*mark)).unwrap_or(' ');
    parse_date(&format!("{}{mark}{year}", day_and_month.trim_end_matches('.')), Some(order))
}

impl DayHeading {
    pub fn of(heading: &str) -> Option<Self> {
        let (mut weekday, mut pieces) = (None, Vec::new());
        for piece in clean(heading).split([' ', ',', '\n', '\r', '(', ')']).filter(|piece| !piece.is_empty()) {
            let word = piece.trim_end_matches('.').to_lowercase();
            let named = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
                .into_iter()
                .find(|day| word.len() >= 2 && (day.starts_with(&word) || word == "weds" && *day == "wednesday"));
            match named {
                Some(day) => weekday = day.parse().ok(),
                None if ["hours", "hrs", "day"].contains(&word.as_str()) => {}
                None => pieces.push(piece),
            }
        }
        let text = pieces.join(" ");
        let rest = match text.trim_end_matches(char::is_alphabetic).parse::<u32>() {
            _ if text.is_empty() => weekday.map(|_| Rest::Nothing)?,
            Ok(day @ 1..=31) if text.len() <= 4 && !text.contains(' ') => Rest::DayOfMonth(day),
            _ if !has_a_digit(&text) => return None,
            _ if is_written_date(&text) && text.split(|c: char| !c.is_alphanumeric()).count() >= 3 => Rest::Date(text),
            _ => ORDERS.into_iter().find_map(|order| in_year(&text, 2024, order)).map(|_| Rest::DayAndMonth(text))?,
        };
        Some(Self { weekday, rest })
    }

    /// Whether it could be any number, were it not for its neighbours.
    pub fn is_only_a_number(&self) -> bool {
        self.weekday.is_none() && matches!(self.rest, Rest::DayOfMonth(_))
    }

    /// The first day from `from` on that it fits.
    fn first_from(&self, from: NaiveDate, order: DateOrder) -> Option<NaiveDate> {
        let fits = |day: &NaiveDate| match &self.rest {
            Rest::Nothing => Some(day.weekday()) == self.weekday,
            Rest::DayOfMonth(number) => day.day() == *number,
            Rest::DayAndMonth(text) => in_year(text, day.year(), order) == Some(*day),
            Rest::Date(_) => false,
        };
        match &self.rest {
            Rest::Date(text) => parse_date(text, Some(order)),
            _ => from.iter_days().take(MOST_DAYS as usize).find(fits),
        }
    }
}

/// A day that ties headings without a year to the calendar.
#[derive(Debug, Clone, Copy)]
pub(super) enum Anchor {
    /// The first column is this day, or soon after it.
    Start(NaiveDate),
    /// The last column is this day, or shortly before it.
    End(NaiveDate),
}

/// The date of each heading. None if they need an anchor and have none, or are no run of days in either order.
pub(super) fn dates(headings: &[DayHeading], anchor: Option<Anchor>) -> Option<Vec<NaiveDate>> {
    let run = |mut from: NaiveDate, order| {
        let mut next = |heading: &DayHeading| {
            let day =
                heading.first_from(from, order).filter(|day| heading.weekday.is_none_or(|it| it == day.weekday()))?;
            from = day.succ_opt()?;
            Some(day)
        };
        headings.iter().map(&mut next).collect::<Option<Vec<_>>>()
    };
    let span = |days: &Vec<NaiveDate>| {
        days.iter().max().zip(days.iter().min()).map_or(0, |(last, first)| (*last - *first).num_days())
    };
    let under = |order| match anchor {
        Some(Anchor::Start(start)) => run(start, order),
        Some(Anchor::End(end)) => {
            let starts = (0..MOST_DAYS as u64).filter_map(|back| end.checked_sub_days(Days::new(back)));
            starts.filter_map(|start| run(start, order)).find(|days| days.iter().all(|day| *day <= end))
        }
        None => run(NaiveDate::MAX, order).filter(|_| headings.iter().all(|it| matches!(it.rest, Rest::Date(_)))),
    };
    // Neighbouring days prove which of the month and the day comes first.
    ORDERS.into_iter().filter_map(under).filter(|days| span(days) <= MOST_DAYS).min_by_key(span)
}
