//! Knows when a source's next file is due, and alerts when it has not come.

use chrono::{DateTime, Datelike, Days, Local, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc, Weekday};

use crate::automation::alert::{Alert, News, inert};
use crate::automation::setup::Expectation;
use crate::ledger::Ledger;
use crate::load::browse::search;
use crate::model::data::{Cadence, ExpectedFile, ExpectedStatus, HistoryQuery};
use crate::model::problem::{Code, Problem, Result};
use crate::store::Store;

/// The wall clock that deadlines are read on, so that 09:00 stays 09:00 when the clocks change.
#[derive(Clone, Copy)]
struct Zone(Option<chrono_tz::Tz>);

impl Zone {
    fn of(ledger: &Ledger) -> Result<Self> {
        Ok(Self(ledger.preferences()?.time_zone.and_then(|zone| zone.parse().ok())))
    }

    fn wall(self, time: DateTime<Utc>) -> NaiveDateTime {
        match self.0 {
            Some(zone) => time.with_timezone(&zone).naive_local(),
            None => time.with_timezone(&Local).naive_local(),
        }
    }
}

pub(super) struct Schedule {
    every: Cadence,
    from: NaiveDate,
    by: NaiveTime,
}

impl Schedule {
    pub(super) fn of(file: &ExpectedFile) -> Result<Self> {
        let from = crate::model::values::parse_date(file.from.trim(), None).ok_or_else(|| {
            Problem::usage(format!("\"{}\" is not a clear date. Write it as year, month, day: 2025-03-14.", file.from))
        })?;
        let by = ["%H:%M", "%I:%M %p", "%I:%M%p", "%H:%M:%S"]
            .iter()
            .find_map(|format| NaiveTime::parse_from_str(file.by.trim(), format).ok())
            .ok_or_else(|| Problem::usage(format!("\"{}\" is not a time of day. Write it like 09:00.", file.by)))?;
        Ok(Self { every: file.every, from, by })
    }

    /// 31 stands for the last day of any month.
    fn days_of_month(&self) -> Vec<u32> {
        let is_last = self.from.day() == u32::from(self.from.num_days_in_month());
        match (self.every, if is_last { 31 } else { self.from.day() }) {
            (Cadence::HalfMonth, 15 | 30 | 31) => vec![15, 31],
            (Cadence::HalfMonth, day @ ..15) => vec![day, day + 15],
            (Cadence::HalfMonth, day) => vec![day - 15, day],
            (_, day) => vec![day],
        }
    }

    /// Whether the pattern has this day, before `from` too.
    fn falls_on(&self, day: NaiveDate) -> bool {
        match self.every {
            Cadence::Day => true,
            Cadence::Weekday => !matches!(day.weekday(), Weekday::Sat | Weekday::Sun),
            Cadence::Week => day.weekday() == self.from.weekday(),
            Cadence::TwoWeeks => (day - self.from).num_days() % 14 == 0,
            Cadence::HalfMonth | Cadence::Month => {
                self.days_of_month().iter().any(|&due| due.min(day.num_days_in_month().into()) == day.day())
            }
        }
    }

    /// The deadlines at or before a time, latest first.
    fn before(&self, time: NaiveDateTime) -> impl Iterator<Item = NaiveDateTime> {
        let days = (0..).map_while(move |back| time.date().checked_sub_days(Days::new(back)));
        days.filter(|day| self.falls_on(*day)).map(|day| day.and_time(self.by)).filter(move |due| *due <= time)
    }

    pub(super) fn next(&self, time: NaiveDateTime) -> Option<NaiveDateTime> {
        let days = time.date().max(self.from).iter_days();
        days.filter(|day| self.falls_on(*day)).map(|day| day.and_time(self.by)).find(|due| *due > time)
    }

    pub(super) fn in_words(&self) -> String {
        let ordinal = |day: &u32| match day {
            31 => "last day".to_owned(),
            1 | 21 => format!("{day}st"),
            2 | 22 => format!("{day}nd"),
            3 | 23 => format!("{day}rd"),
            _ => format!("{day}th"),
        };
        let days = match self.every {
            Cadence::Day => "Every day".to_owned(),
            Cadence::Weekday => "Monday to Friday".to_owned(),
            Cadence::Week => format!("Every {}", self.from.format("%A")),
            Cadence::TwoWeeks => format!("Every other {}", self.from.format("%A")),
            Cadence::HalfMonth | Cadence::Month => {
                let days: Vec<_> = self.days_of_month().iter().map(ordinal).collect();
                format!("The {} of each month", days.join(" and "))
            }
        };
        format!("{days} by {}", self.by.format("%H:%M"))
    }
}

/// The expected file as it is to be saved, or what is wrong with it.
pub(crate) fn checked(file: &ExpectedFile) -> Result<ExpectedFile> {
    let Schedule { every, from, by } = Schedule::of(file)?;
    Ok(ExpectedFile {
        source: file.source.trim().into(),
        every,
        from: from.to_string(),
        by: by.format("%H:%M").to_string(),
    })
}

/// When a source's files were loaded or held.
fn arrivals(ledger: &Ledger, source: &str) -> Result<Vec<DateTime<Utc>>> {
    if ledger.source(source)?.is_none() {
        return Ok(Vec::new());
    }
    let loads = ledger
        .snapshot(|| search::loads(ledger, &HistoryQuery { source: Some(source.into()), ..HistoryQuery::default() }))?;
    Ok(loads.iter().filter_map(|load| load.begun.at.parse().ok()).collect())
}

pub(crate) fn status(ledger: &Ledger, expected: &Expectation, now: DateTime<Utc>) -> Result<ExpectedStatus> {
    let schedule = Schedule::of(&expected.file)?;
    let next = schedule.next(Zone::of(ledger)?.wall(now));
    // Loads are stamped to the second.
    let since = |at: &DateTime<Utc>| Some(*at + TimeDelta::seconds(1)) > expected.checked_at;
    Ok(ExpectedStatus {
        file: expected.file.clone(),
        schedule: schedule.in_words(),
        next_due: next.map(|due| due.date().to_string()).unwrap_or_default(),
        overdue: expected.missed && !arrivals(ledger, &expected.file.source)?.iter().any(since),
    })
}

/// Queues an alert for each source whose latest deadline has passed without a file, once for that deadline.
pub(super) fn check(store: &Store, now: DateTime<Utc>) -> Result<()> {
    let ledger = store.ledger()?;
    let zone = Zone::of(&ledger)?;
    for expected in ledger.setup()?.expected {
        let schedule = Schedule::of(&expected.file)?;
        let mut deadlines = schedule.before(zone.wall(now));
        let (Some(due), Some(previous)) = (deadlines.next(), deadlines.next()) else { continue };
        if due.date() < schedule.from || due <= zone.wall(expected.checked_at.unwrap_or(expected.set_up_at)) {
            continue;
        }
        let start = expected.checked_at.map_or(previous, |checked| previous.max(zone.wall(checked)));
        let came = arrivals(&ledger, &expected.file.source)?.into_iter().map(|at| zone.wall(at));
        let came: Vec<_> = came.filter(|at| *at > start).collect();
        // One file that came soon after a missed deadline is that deadline's, and not this one's.
        let missed = match came[..] {
            [] => true,
            [only] => expected.missed && only - previous < due - only,
            _ => false,
        };
        ledger.change_setup(|setup| {
            // Another watcher may have got there first.
            let Some(stored) = setup.expected.iter_mut().find(|stored| **stored == expected) else { return Ok(()) };
            (stored.checked_at, stored.missed) = (Some(now), missed);
            if !missed {
                return Ok(());
            }
            let source = &expected.file.source;
            let due = due.format("%H:%M on %A, %B %-d");
            let text = format!("A file from {} was due by {due}. {}", inert(source), Code::FileOverdue.remedy());
            ledger.queue(&News::Urgent(Alert::urgent(Code::FileOverdue, source, &text, now)))
        })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schedule(every: Cadence, from: &str, by: &str) -> Result<Schedule> {
        Schedule::of(&ExpectedFile { source: "Acme".into(), every, from: from.into(), by: by.into() })
    }

    #[test]
    fn each_cadence_falls_on_its_days() {
        for (every, from, words, days) in [
            (Cadence::Day, "2025-02-27", "Every day", ["02-27", "02-28", "03-01"]),
            (Cadence::Weekday, "2025-02-27", "Monday to Friday", ["02-27", "02-28", "03-03"]),
            (Cadence::Week, "2025-02-28", "Every Friday", ["02-28", "03-07", "03-14"]),
            (Cadence::TwoWeeks, "2025-02-28", "Every other Friday", ["02-28", "03-14", "03-28"]),
            (Cadence::HalfMonth, "2025-02-15", "The 15th and last day of each month", ["02-15", "02-28", "03-15"]),
            (Cadence::HalfMonth, "2025-02-20", "The 5th and 20th of each month", ["02-20", "03-05", "03-20"]),
            (Cadence::Month, "2025-01-30", "The 30th of each month", ["01-30", "02-28", "03-30"]),
        ] {
            let schedule = schedule(every, from, "5:30 pm").unwrap();
            let first = schedule.next(NaiveDateTime::default());
            let due = std::iter::successors(first, |due| schedule.next(*due)).take(3);
            assert_eq!(due.map(|due| due.format("%m-%d").to_string()).collect::<Vec<_>>(), days);
            assert_eq!(schedule.in_words(), format!("{words} by 17:30"));
        }
    }

    #[test]
    fn a_date_that_could_be_two_is_refused() {
        assert!(schedule(Cadence::Week, "03/04/2025", "09:00").is_err());
        assert!(schedule(Cadence::Week, "2025-03-04", "25:00").is_err());
    }
}
