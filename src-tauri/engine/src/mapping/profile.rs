//! What the first values of a column look like.

use rust_decimal::Decimal;

use super::words::WORDS;
use crate::model::data::FieldKind;
use crate::model::types::{Field, Role};
use crate::model::values::{clean, find_date_range, read_date, read_number, state_code};

/// How many of a column's filled cells are of each kind.
#[derive(Debug, Clone, Default)]
pub(super) struct Profile {
    pub filled: usize,
    pub numbers: usize,
    pub with_currency: usize,
    pub greatest: Decimal,
    pub dates: usize,
    /// Dates with a time of day other than midnight.
    pub moments: usize,
    pub ranges: usize,
    pub states: usize,
    /// States that cannot be countries.
    pub plain_states: usize,
    pub with_digit: usize,
    /// With letters and no digit.
    pub worded: usize,
    pub emails: usize,
    pub ssns: usize,
    pub eins: usize,
    pub currencies: usize,
}

pub(super) fn any_date(text: &str) -> bool {
    read_date(text).fits()
}

pub(super) fn any_number(text: &str, clock: bool) -> Option<Decimal> {
    let readings = read_number(text, clock);
    readings.american.into_iter().chain(readings.european).min()
}

/// Whether `text` is written as `shape`, in which `9` is a digit or the mask of one.
fn has_shape(text: &str, shape: &str) -> bool {
    let fits = |(byte, wanted): (u8, u8)| match wanted {
        b'9' => byte.is_ascii_digit() || b"Xx*".contains(&byte),
        _ => byte == wanted,
    };
    text.len() == shape.len() && text.bytes().zip(shape.bytes()).all(fits)
}

impl Profile {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut profile = Self::default();
        cells.map(clean).filter(|cell| !cell.is_empty()).for_each(|cell| profile.add(cell));
        profile
    }

    fn add(&mut self, cell: &str) {
        self.filled += 1;
        if cell.len() > 80 {
            return;
        }
        self.emails += usize::from(cell.contains('@') && !cell.contains(' '));
        if !cell.bytes().any(|byte| byte.is_ascii_digit()) {
            let is_state = state_code(cell).is_some();
            self.states += usize::from(is_state || cell.eq_ignore_ascii_case("US"));
            self.plain_states += usize::from(is_state && !WORDS.states_that_are_countries.has(cell));
            self.currencies += usize::from(WORDS.common_currencies.has(cell));
            self.worded += usize::from(cell.chars().any(char::is_alphabetic));
            return;
        }
        self.with_digit += 1;
        let number = any_number(cell, true);
        if let Some(number) = number {
            self.numbers += 1;
            self.with_currency += usize::from(cell.contains(['$', '€', '£']));
            self.greatest = self.greatest.max(number);
        }
        if any_date(cell) {
            self.dates += 1;
            let at_the_edge_of_a_day = ["00:00:00", " 0:00", " 00:00", "12:00:00 AM", "12:00 AM", "23:59", "11:59"];
            self.moments += usize::from(cell.contains(':') && !at_the_edge_of_a_day.iter().any(|at| cell.contains(at)));
        } else if number.is_none() && find_date_range(cell).is_some() {
            self.ranges += 1;
        }
        self.ssns += usize::from(has_shape(cell, "999-99-9999"));
        self.eins += usize::from(has_shape(cell, "99-9999999"));
    }

    /// Whether more than half of the filled cells are among `count`.
    pub fn mostly(&self, count: usize) -> bool {
        count * 2 > self.filled
    }

    /// Dashes and the like, which stand for blanks, count neither way.
    pub fn holds_numbers(&self) -> bool {
        self.numbers * 2 > self.with_digit + self.worded
    }

    pub fn has_no_numbers(&self) -> bool {
        self.with_digit == 0 && self.filled >= 3
    }

    /// How many cells could be values of the field.
    pub fn fitting(&self, field: &Field) -> usize {
        match (field.role, field.kind) {
            (Some(Role::Jurisdiction), _) => self.states,
            (Some(Role::PersonName), _) => self.filled - self.with_digit,
            (Some(Role::Ssn), _) => self.with_digit - self.eins,
            (Some(Role::Hours), _) => self.numbers - self.with_currency,
            (Some(Role::PeriodStart | Role::PeriodEnd), _) => self.dates + self.ranges,
            (_, FieldKind::Date) => self.dates,
            (_, FieldKind::Number | FieldKind::Integer) => self.numbers,
            _ => self.filled,
        }
    }
}
