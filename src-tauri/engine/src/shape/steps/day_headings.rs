//! Reads headings that are days, such as `3/17/2025`, `Mon 3/17`, `17 Mar`, `Monday` or `17`, and finds their dates.

use chrono::{Datelike, Days, NaiveDate, Weekday};

use crate::model::data::DateOrder;
use crate::model::values::{clean, parse_date};
use crate::model::word_lists::word_lists;
use crate::shape::cells::{has_a_digit, is_written_date};
use crate::shape::outline::KnownDays;

word_lists!(WORDS, "shapes.txt": day_companions);

const ORDERS: [DateOrder; 2] = [DateOrder::Mdy, DateOrder::Dmy];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
/// No timesheet's columns span more days than this.
const MOST_DAYS: u64 = 62;
/// Weekdays alone begin this soon after their week does, as Monday does in a week from Saturday.
const NEAR_DAYS: i64 = 2;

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
        let (mut weekday, mut rest) = (None, Vec::new());
        let mut pieces = clean(heading).split([' ', ',', '_', '\n', '\r', '(', ')']).filter(|piece| !piece.is_empty());
        while let Some(piece) = pieces.next() {
            let word = piece.trim_end_matches('.').to_lowercase();
            match WEEKDAYS
                .into_iter()
                .find(|day| word.len() >= 2 && day.starts_with(word.replace("weds", "wed").as_str()))
            {
                Some(day) => weekday = day.parse().ok(),
                None if ["week", "wk"].contains(&word.as_str()) => drop(pieces.next()),
                None if WORDS.day_companions.has(&word) => {}
                None => rest.push(piece),
            }
        }
        let text = rest.join(" ");
        let rest = match text.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse::<u32>() {
            _ if text.is_empty() => weekday.map(|_| Rest::Nothing)?,
            Ok(day @ 1..=31) => Rest::DayOfMonth(day),
            _ if !has_a_digit(&text) => return None,
            _ if is_written_date(&text) && text.split(|c: char| !c.is_alphanumeric()).count() >= 3 => Rest::Date(text),
            _ => ORDERS.into_iter().find_map(|order| in_year(&text, 2024, order)).map(|_| Rest::DayAndMonth(text))?,
        };
        Some(Self { weekday, rest })
    }

    /// With another heading's weekday, if it has none.
    pub fn on(self, other: &Self) -> Self {
        Self { weekday: self.weekday.or(other.weekday), ..self }
    }

    /// Whether it could be any number, were it not for its neighbours.
    pub fn is_only_a_number(&self) -> bool {
        self.weekday.is_none() && matches!(self.rest, Rest::DayOfMonth(_))
    }

    /// How many of the day, the month and the year it gives.
    pub fn detail(&self) -> u8 {
        match self.rest {
            Rest::Nothing => 0,
            Rest::DayOfMonth(_) => 1,
            Rest::DayAndMonth(_) => 2,
            Rest::Date(_) => 3,
        }
    }

    /// The first day from `from` on that it fits.
    fn first_from(&self, from: NaiveDate, order: DateOrder) -> Option<NaiveDate> {
        let mut soon = from.iter_days().take(MOST_DAYS as usize);
        let day = match &self.rest {
            Rest::Nothing => soon.find(|day| Some(day.weekday()) == self.weekday),
            Rest::DayOfMonth(number) => soon.find(|day| day.day() == *number),
            Rest::DayAndMonth(text) => {
                (from.year()..=from.year() + 1).filter_map(|year| in_year(text, year, order)).find(|day| *day >= from)
            }
            Rest::Date(text) => parse_date(text, Some(order)),
        };
        day.filter(|day| self.weekday.is_none_or(|weekday| weekday == day.weekday()))
    }
}

/// The dates of headings that follow one another from `from` on. Neighbours may be the same day.
fn run(headings: &[DayHeading], from: NaiveDate, order: DateOrder) -> Option<Vec<NaiveDate>> {
    let mut days: Vec<NaiveDate> = Vec::new();
    for (at, heading) in headings.iter().enumerate() {
        days.push(match days.last() {
            Some(&last) if headings[at - 1] == *heading => last,
            Some(last) => heading.first_from(last.succ_opt()?, order)?,
            None => heading.first_from(from, order)?,
        });
    }
    (span(&days) <= MOST_DAYS as i64).then_some(days)
}

fn span(days: &[NaiveDate]) -> i64 {
    days.iter().max().zip(days.iter().min()).map_or(0, |(last, first)| (*last - *first).num_days())
}

/// The dates under one order of day and month, if there is just one way to place them.
fn dates_in_order(headings: &[DayHeading], known: &KnownDays, order: DateOrder) -> Option<Vec<NaiveDate>> {
    let detail = headings.iter().map(DayHeading::detail).min()?;
    if detail == 3 {
        return run(headings, NaiveDate::MIN, order);
    }
    // A date that cannot be read in this order rules the order out.
    let day =
        |text: &Option<String>| text.as_deref().map_or(Some(None), |text| parse_date(text, Some(order)).map(Some));
    let is_within = |days: i64, from: NaiveDate, to: NaiveDate| {
        (to - from).num_days().abs() <= if detail == 0 { days } else { MOST_DAYS as i64 }
    };
    match (day(&known.start)?, day(&known.end)?) {
        // One week's names in a period of two could be either week's.
        (Some(start), end) => run(headings, start, order).filter(|days| {
            is_within(NEAR_DAYS, start, days[0]) && end.is_none_or(|end| is_within(6, days[days.len() - 1], end))
        }),
        (None, Some(end)) => (0..MOST_DAYS)
            .filter_map(|back| run(headings, end.checked_sub_days(Days::new(back))?, order))
            .find(|days| days.iter().all(|day| *day <= end)),
        // A date falls on the same weekday again only after five years or more.
        (None, None) if detail == 2 && headings.iter().all(|heading| heading.weekday.is_some()) => {
            let years = known.from_year.into_iter().flat_map(|year| year - 1..year + 4);
            years.filter_map(|year| run(headings, NaiveDate::from_yo_opt(year, 1)?, order)).next()
        }
        (None, None) => None,
    }
}

/// The date of each heading. None if too little is known, or they can be placed in two ways.
pub(super) fn dates(headings: &[DayHeading], known: &KnownDays) -> Option<Vec<NaiveDate>> {
    match ORDERS.map(|order| dates_in_order(headings, known, order)) {
        // Neighbouring days show which of the month and the day comes first.
        [Some(one), Some(other)] if span(&one) != span(&other) => {
            [one, other].into_iter().min_by_key(|days| span(days))
        }
        [Some(one), Some(other)] if one == other => Some(one),
        [Some(month_first), Some(day_first)] => {
            // A week of Monday to Sunday ends on a Sunday, which its last day may be in only one order.
            let ends_right = |days: &[NaiveDate], order| {
                known.end.as_deref().and_then(|end| parse_date(end, Some(order))).as_ref() == days.last()
            };
            match (known.order, ends_right(&month_first, DateOrder::Mdy), ends_right(&day_first, DateOrder::Dmy)) {
                (Some(DateOrder::Mdy), ..) | (None, true, false) => Some(month_first),
                (Some(DateOrder::Dmy), ..) | (None, false, true) => Some(day_first),
                _ => None,
            }
        }
        [one, other] => one.or(other),
    }
}
