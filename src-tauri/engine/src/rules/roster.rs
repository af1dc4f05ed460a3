//! The roster: who was employed, and when.

use std::collections::HashMap;

use chrono::NaiveDate;

use super::stored::{StoredTable, optional_date};
use crate::model::people::person;
use crate::model::problem::Result;

/// Whether a person was employed in a pay period.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Employed,
    Unknown,
    /// With the hire date, which is after the period.
    NotYetHired(NaiveDate),
    /// With the last day of employment, which is before the period.
    Left(NaiveDate),
}

/// Both days are part of it. A person who was hired again has several.
#[derive(Debug)]
struct Employment {
    hired: Option<NaiveDate>,
    left: Option<NaiveDate>,
}

#[derive(Debug, Default)]
pub(crate) struct Roster(HashMap<String, Vec<Employment>>);

impl Roster {
    pub(super) fn new(table: &StoredTable) -> Result<Self> {
        let mut people: HashMap<String, Vec<Employment>> = HashMap::new();
        for [id, _name, hired, left] in table.cells() {
            let (hired, left) = (optional_date(hired)?, optional_date(left)?);
            let spells = people.entry(person(id).into_owned()).or_default();
            if hired.zip(left).is_some_and(|(hired, left)| left < hired) {
                // HR systems keep the old termination date beside the date on which a person came back.
                spells.extend([Employment { hired: None, left }, Employment { hired, left: None }]);
            } else {
                spells.push(Employment { hired, left });
            }
        }
        Ok(Self(people))
    }

    /// One day of employment in the period is enough.
    pub fn standing(&self, id: &str, start: NaiveDate, end: NaiveDate) -> Standing {
        let Some(spells) = self.0.get(&*person(id)) else { return Standing::Unknown };
        let left_before = |spell: &Employment| spell.left.filter(|&left| left < start);
        let hired_after = |spell: &Employment| spell.hired.filter(|&hired| hired > end);
        if spells.iter().any(|spell| left_before(spell).is_none() && hired_after(spell).is_none()) {
            return Standing::Employed;
        }
        let left = spells.iter().filter_map(left_before).max().map(Standing::Left);
        left.or_else(|| spells.iter().filter_map(hired_after).min().map(Standing::NotYetHired))
            .unwrap_or(Standing::Unknown)
    }
}
