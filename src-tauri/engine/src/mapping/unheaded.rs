//! What the columns of a file without headings are, by their values alone. Where two could be the same thing,
//! neither is named, and a person is asked.

use chrono::NaiveDate;

use super::figures::Figures;
use super::profile::Profile;
use crate::model::values::read_date;

/// The most hours that are believed without a heading: a long month's.
const MOST_HOURS: i64 = 400;
/// Pay for each hour, in whole dollars.
const PLAUSIBLE_RATES: std::ops::RangeInclusive<i64> = 2..=500;

/// The heading that a column would have had.
#[derive(Debug, Clone, Copy)]
pub(super) struct Inferred {
    pub heading: &'static str,
    /// Completes "The values under B are".
    pub values: &'static str,
}

/// Whether the headings are only `A`, `B`, `C` and so on.
pub(super) fn are_letters(headers: &[String]) -> bool {
    let letters = |column: usize| {
        let letter = |at: usize| char::from(b'A' + (at % 26) as u8);
        if column < 26 {
            letter(column).to_string()
        } else {
            [letter(column / 26 - 1), letter(column)].iter().collect()
        }
    };
    headers.len() > 1 && headers.iter().take(26 * 27).enumerate().all(|(at, header)| *header == letters(at))
}

/// `cells` are by column, then by row.
pub(super) fn infer(cells: &[Vec<&str>], profiles: &[Profile]) -> Vec<Option<Inferred>> {
    let mut file = Unheaded { cells, profiles, inferred: vec![None; cells.len()] };
    file.name_the_only("ssn", "written like SSNs", |profile, _| profile.mostly(profile.ssns));
    file.name_the_only("work state", "states", |profile, _| profile.mostly(profile.states));
    file.name_the_only("email", "email addresses", |profile, _| profile.mostly(profile.emails));
    file.name_the_only("employee name", "names", |profile, cells| {
        profile.mostly(profile.worded) && profile.mostly(cells.iter().filter(|cell| cell.contains([' ', ','])).count())
    });
    file.name_the_dates();
    file.name_the_id();
    file.name_the_amounts();
    file.inferred
}

struct Unheaded<'a> {
    cells: &'a [Vec<&'a str>],
    profiles: &'a [Profile],
    inferred: Vec<Option<Inferred>>,
}

impl Unheaded<'_> {
    /// The columns that have no name yet, and pass a test.
    fn find(&self, test: impl Fn(&Profile, &[&str]) -> bool) -> Vec<usize> {
        let is_open = |at: usize| self.inferred[at].is_none() && self.profiles[at].filled > 0;
        (0..self.cells.len()).filter(|&at| is_open(at) && test(&self.profiles[at], &self.cells[at])).collect()
    }

    fn name(&mut self, column: usize, heading: &'static str, values: &'static str) {
        self.inferred[column] = Some(Inferred { heading, values });
    }

    fn name_the_only(&mut self, heading: &'static str, values: &'static str, test: impl Fn(&Profile, &[&str]) -> bool) {
        if let [column] = self.find(test)[..] {
            self.name(column, heading, values);
        }
    }

    fn name_the_dates(&mut self) {
        self.name_the_only("pay period", "ranges of dates", |profile, _| profile.mostly(profile.ranges));
        let dates = self.find(holds_dates);
        if let [only] = dates[..] {
            return self.name(only, "date", "dates");
        }
        let pairs = dates.iter().flat_map(|&start| dates.iter().map(move |&end| (start, end)));
        let periods: Vec<(usize, usize)> = pairs.filter(|&(start, end)| self.are_a_period(start, end)).collect();
        if let [(start, end)] = periods[..] {
            self.name(start, "period start", "dates that begin a pay period");
            self.name(end, "period end", "dates that end a pay period");
        }
    }

    /// Whether most rows span a week, two weeks, half a month or a month, under one order of month and day.
    fn are_a_period(&self, start: usize, end: usize) -> bool {
        let spans = |read: fn(&str) -> Option<NaiveDate>| {
            let days = |(start, end): (&&str, &&str)| Some((read(end)? - read(start)?).num_days() + 1);
            let lengths = self.cells[start].iter().zip(&self.cells[end]).filter_map(days);
            lengths.filter(|days| matches!(days, 7 | 13..=16 | 28..=31)).count()
        };
        let most = spans(|text| read_date(text).american).max(spans(|text| read_date(text).european));
        self.profiles[start].mostly(most)
    }

    /// Codes with letters or leading zeros, or else whole numbers in the first column.
    fn name_the_id(&mut self) {
        let is_a_code =
            |cell: &&str| cell.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_'".contains(letter));
        let codes = self.find(|profile, cells| {
            let varies = cells.len() == 1 || cells.iter().any(|cell| *cell != cells[0]);
            profile.mostly(profile.with_digit) && cells.iter().all(is_a_code) && !holds_dates(profile, cells) && varies
        });
        let is_no_amount =
            |cell: &&str| cell.len() > 1 && cell.starts_with('0') || cell.chars().any(char::is_alphabetic);
        let plainly_codes: Vec<usize> =
            codes.iter().copied().filter(|&at| self.cells[at].iter().any(is_no_amount)).collect();
        match (&plainly_codes[..], codes.first()) {
            (&[only], Some(&first)) if first == only || first > 0 => self.name(only, "employee id", "written like ids"),
            ([], Some(0)) => self.name(0, "employee id", "written like ids"),
            _ => {}
        }
    }

    fn name_the_amounts(&mut self) {
        let columns = self.find(|profile, cells| profile.holds_numbers() && !holds_dates(profile, cells));
        let figures = |at: usize| Figures::of(self.cells[at].iter().copied());
        let could_be_hours =
            |at: usize| self.profiles[at].with_currency == 0 && self.profiles[at].greatest <= MOST_HOURS.into();
        let is_pay_for = |pay: usize, hours: usize| {
            let rates =
                figures(pay).0.into_iter().zip(figures(hours).0).filter_map(|(pay, hours)| pay.checked_div(hours));
            could_be_hours(hours)
                && self.profiles[pay].mostly(rates.filter(|rate| PLAUSIBLE_RATES.contains(rate)).count())
        };
        let (pay, hours) = match columns[..] {
            [only] if could_be_hours(only) => (None, Some(only)),
            [pay, hours] if is_pay_for(pay, hours) && !could_be_hours(pay) => (Some(pay), Some(hours)),
            [hours, pay] if is_pay_for(pay, hours) && !could_be_hours(pay) => (Some(pay), Some(hours)),
            _ => (None, None),
        };
        if let Some(pay) = pay {
            self.name(pay, "gross pay", "the size of pay, and no other column's are");
        }
        if let Some(hours) = hours {
            self.name(hours, "hours worked", "the size of hours, and no other column's are");
        }
    }
}

/// A bare number can be read as a spreadsheet's date, and is more likely an id. Only `20250303` counts.
fn holds_dates(profile: &Profile, cells: &[&str]) -> bool {
    profile.mostly(profile.dates)
        && (!profile.holds_numbers() || cells.iter().all(|cell| cell.len() == 8 && !cell.contains('.')))
}
