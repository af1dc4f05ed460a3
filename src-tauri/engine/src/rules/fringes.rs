//! Union fringe rates, by category, jurisdiction and date.

use std::collections::HashMap;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::stored::{StoredTable, number};
use super::window::{Timeline, Window};
use crate::model::problem::{Code, Problem, Result};
use crate::model::values::{quoted, spoken_date, state_code};

/// The pension, health and vacation rates together, by [`write_key`].
#[derive(Debug, Default)]
pub(crate) struct Fringes(HashMap<String, Timeline<Decimal>>);

/// Letter case and punctuation do not count, and a state's name is as good as its code.
fn write_key(union: &str, jurisdiction: &str, key: &mut String) {
    key.clear();
    for part in [union, state_code(jurisdiction).unwrap_or(jurisdiction)] {
        key.extend(part.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase));
        key.push('|');
    }
}

impl Fringes {
    pub(super) fn new(table: &StoredTable) -> Result<Self> {
        let mut fringes = Self::default();
        for [union, jurisdiction, _year, start, end, pension, health, vacation] in table.cells() {
            let whose = format!("{} in {}", quoted(union), quoted(jurisdiction));
            let window = Window::new(start, end, &format!("A row for {whose}"))?;
            let rate = number(pension)?.saturating_add(number(health)?).saturating_add(number(vacation)?);
            let mut key = String::new();
            write_key(union, jurisdiction, &mut key);
            if let Err((_, day)) = fringes.0.entry(key).or_default().insert(window, rate) {
                let message = format!(
                    "Two rows for {whose} both cover {}. End the earlier one on the day that the later one starts.",
                    spoken_date(day)
                );
                return Err(Problem::new(Code::RuleOverlap, message));
            }
        }
        Ok(fringes)
    }

    /// The three rates added up. `scratch` only saves an allocation.
    pub fn rate(&self, union: &str, jurisdiction: &str, day: NaiveDate, scratch: &mut String) -> Option<Decimal> {
        write_key(union, jurisdiction, scratch);
        self.0.get(scratch.as_str())?.on(day).copied()
    }
}
