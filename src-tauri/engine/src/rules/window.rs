//! The days on which something is in force, and lists in which no two share a day.

use chrono::NaiveDate;

use super::stored::{bad_table, date, optional_date};
use crate::model::problem::Result;
use crate::model::values::spoken_date;

/// From its start up to, and not including, its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Window {
    pub start: NaiveDate,
    pub end: Option<NaiveDate>,
}

impl Window {
    /// `owner` begins the sentence that refuses a window without a day in it.
    pub fn new(start: &str, end: &str, owner: &str) -> Result<Self> {
        let (start, end) = (date(start)?, optional_date(end)?);
        match end.filter(|&end| end <= start) {
            None => Ok(Self { start, end }),
            Some(end) => Err(bad_table(format!(
                "{owner} starts on {} and ends on {}, so it covers no day. The end is the first day not covered.",
                spoken_date(start),
                spoken_date(end)
            ))),
        }
    }

    #[inline]
    fn has(self, day: NaiveDate) -> bool {
        self.start <= day && self.end.is_none_or(|end| day < end)
    }
}

/// Things that follow each other in time.
#[derive(Debug, Clone)]
pub(super) struct Timeline<T>(Vec<(Window, T)>);

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Timeline<T> {
    /// Fails with the thing that is in the way, and the first day that they share.
    pub fn insert(&mut self, window: Window, thing: T) -> Result<(), (&T, NaiveDate)> {
        let at = self.0.partition_point(|(other, _)| other.start <= window.start);
        let before = at.checked_sub(1).filter(|&before| self.0[before].0.has(window.start));
        let after = self.0.get(at).is_some_and(|(next, _)| window.has(next.start)).then_some(at);
        if let Some(clash) = before.or(after) {
            let (other, thing) = &self.0[clash];
            return Err((thing, other.start.max(window.start)));
        }
        self.0.insert(at, (window, thing));
        Ok(())
    }

    #[inline]
    pub fn on(&self, day: NaiveDate) -> Option<&T> {
        let (window, thing) = self.0[..self.0.partition_point(|(window, _)| window.start <= day)].last()?;
        window.has(day).then_some(thing)
    }

    /// Those in force on any day from `first` to `last`, latest first.
    #[inline]
    pub fn during(&self, first: NaiveDate, last: NaiveDate) -> impl Iterator<Item = &T> {
        let begun = self.0[..self.0.partition_point(|(window, _)| window.start <= last)].iter().rev();
        begun.take_while(move |(window, _)| window.end.is_none_or(|end| first < end)).map(|(_, thing)| thing)
    }
}
