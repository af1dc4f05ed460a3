//! One pay period and run, as the review sees it.

use std::cell::OnceCell;

use chrono::NaiveDate;

use super::findings::fingerprint;
use crate::ledger::books::PayRun;
use crate::model::calendar::PayPeriod;
use crate::model::data::Period;

/// A period and run of this source, as it will be once the load is committed.
pub(super) struct Run {
    pub key: PayRun,
    pub start: NaiveDate,
    pub end: NaiveDate,
    /// About how many records this load has in it, and how many are stored from others.
    pub own: u64,
    pub stored: u64,
    /// The load that alone has ever written to it.
    pub sole_load: Option<i64>,
    /// Whether it has regular pay, and is not an extra run or adjustments alone.
    pub regular: OnceCell<bool>,
    /// Everyone with regular pay in it, if it is small and has been looked at.
    pub people: OnceCell<Vec<u64>>,
}

impl Run {
    pub fn days(&self) -> i64 {
        (self.end - self.start).num_days() + 1
    }

    pub fn size(&self) -> u64 {
        self.own.max(self.stored)
    }

    pub fn dates(&self) -> PayPeriod {
        PayPeriod { start: self.start, end: self.end }
    }

    pub fn spoken(&self) -> String {
        self.dates().spoken()
    }

    pub fn period(&self) -> Period {
        Period { start: self.key.start.clone(), end: self.key.end.clone() }
    }

    /// Whether the person is known to have no regular pay in it.
    pub fn lacks(&self, person: &str) -> bool {
        self.people.get().is_some_and(|people| !people.contains(&fingerprint(person)))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    /// Months and half months vary in length by up to three days.
    pub fn is_as_long_as(&self, other: &Self) -> bool {
        (self.days() - other.days()).abs() <= 3
    }
}
