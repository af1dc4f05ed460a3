//! A line's pay period: taken from the pay calendar, or checked against the line's own day.

use chrono::NaiveDate;

use super::feed::{Feed, RecentDate};
use super::line::{Checked, Formats, Value};
use super::reader::Reader;
use crate::model::calendar::{Calendar, PayPeriod};
use crate::model::data::Fault;
use crate::model::plan::{Input, Plan};
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::{RecordType, Role};
use crate::model::values::{Convention, mask_text, quoted, write_date};
use crate::read::Row;

/// Only a plan that needs one or the other has it.
pub(super) struct Periods {
    /// Positions of fields.
    start: usize,
    end: usize,
    anchor: Option<Anchor>,
    day_guard: Option<DayGuard>,
}

/// The field whose date the calendar goes by.
struct Anchor {
    position: usize,
    role: Option<Role>,
    calendar: Calendar,
}

/// Where the day is that must lie in a period that was given for the whole file.
enum DayGuard {
    /// The work date, at this position.
    Recorded(usize),
    /// A column that the record leaves out, with the order of its dates if that is known.
    Unrecorded(Box<Feed>, Option<Convention>),
}

impl Periods {
    pub fn new(record_type: &RecordType, plan: &Plan, formats: &Formats) -> Result<Option<Self>> {
        let Some((start, end)) = record_type.role(Role::PeriodStart).zip(record_type.role(Role::PeriodEnd)) else {
            return Ok(None);
        };
        let anchor = plan.inputs.iter().find_map(Input::calendar_anchor).map(|position| {
            let calendar = plan.settings.calendar.as_ref().ok_or_else(|| Problem::damaged("a pay calendar is missing"));
            Ok::<_, Problem>(Anchor {
                position,
                role: record_type.columns[position].role,
                calendar: Calendar::new(calendar?)?,
            })
        });
        let guarded = record_type.role(Role::WorkDate).filter(|_| !plan.guards.work_days.is_empty());
        let day_guard = guarded.map(|position| match plan.inputs.get(position) {
            Some(Input::Columns(_)) => DayGuard::Recorded(position),
            _ => {
                let input = Input::Columns(plan.guards.work_days.clone());
                let order = formats.work_day_order.map(Convention::from);
                DayGuard::Unrecorded(Feed::with_input(&record_type.columns[position], input, plan).into(), order)
            }
        });
        let periods = Self { start, end, anchor: anchor.transpose()?, day_guard };
        Ok((periods.anchor.is_some() || periods.day_guard.is_some()).then_some(periods))
    }

    /// The position of the field that must be read before the period can be.
    pub fn anchor(&self) -> Option<usize> {
        self.anchor.as_ref().map(|anchor| anchor.position)
    }

    /// The period that the calendar gives for the anchor's value.
    #[inline]
    pub fn period_for(&self, value: Value) -> Option<PayPeriod> {
        let (Value::Date(day), Some(anchor)) = (value, &self.anchor) else { return None };
        match anchor.role {
            Some(Role::PayDate) => anchor.calendar.period_paid_on(day),
            _ => anchor.calendar.period_of(day),
        }
    }

    /// Appends the end of `period` that the field at `position` holds. Without one, the anchor has the fault.
    #[inline]
    pub fn write(&self, position: usize, period: Option<PayPeriod>, out: &mut String) -> Value {
        let Some(period) = period else { return Value::Unread };
        let day = if position == self.start { period.start } else { period.end };
        write_date(day, out);
        Value::Date(day)
    }

    /// Adds the faults of an anchor that gives no period, or not this one.
    #[inline]
    pub fn check_anchor(&self, readers: &[Reader], values: &[Value], checked: &mut Checked) {
        let Some(Anchor { position, role, .. }) = self.anchor else { return };
        let (reader, value) = (&readers[position], values[position]);
        let mut refuse = |code, what: &str| {
            let fault = reader.fault(code, checked.values.line().get(position), &reader.feed.columns, what);
            checked.faults.push(fault);
        };
        if value == Value::Blank && !reader.field.required && self.period(values).is_none() {
            refuse(Code::Required, "is blank, so the pay calendar cannot give this line's period. Fill it in.");
        }
        let (which, expected): (_, fn(PayPeriod) -> NaiveDate) = match role {
            Some(Role::PeriodStart) => ("first", |period| period.start),
            Some(Role::PeriodEnd) => ("last", |period| period.end),
            _ => return,
        };
        if let Some(period) = self.period_for(value).filter(|&period| value != Value::Date(expected(period))) {
            let period = period.spoken();
            let what =
                format!("is not the {which} day of a pay period. The calendar has {period}. Correct one of them.");
            refuse(Code::OutsidePeriod, &what);
        }
    }

    /// Refuses a line whose own day is not in its period. `joined` only saves an allocation.
    #[inline]
    pub fn check_day(
        &self,
        readers: &[Reader],
        row: &Row<'_>,
        values: &[Value],
        (recent, joined): (&mut RecentDate, &mut String),
        checked: &mut Checked,
    ) {
        let Some(period) = self.period(values).filter(|period| period.start <= period.end) else { return };
        let what = || format!("is not in the pay period, {}. {}", period.spoken(), Code::OutsidePeriod.remedy());
        match &self.day_guard {
            Some(DayGuard::Recorded(position)) => {
                if matches!(values[*position], Value::Date(day) if !period.contains(day)) {
                    let (reader, day) = (&readers[*position], checked.values.line().get(*position));
                    let fault = reader.fault(Code::OutsidePeriod, day, &reader.feed.columns, &what());
                    checked.faults.push(fault);
                }
            }
            Some(DayGuard::Unrecorded(feed, order)) => {
                let text = feed.whole(row, joined).text;
                let readings = feed.dates(text, recent);
                // Nothing is read from this cell, so only a day that is outside for certain is a fault.
                let is_outside = match readings.under(*order) {
                    Some(day) => !period.contains(day),
                    None => readings.fits() && !readings.values().any(|day| period.contains(day)),
                };
                if is_outside {
                    checked.faults.push(Fault {
                        code: Code::OutsidePeriod,
                        field: None,
                        columns: feed.columns.clone(),
                        value: mask_text(text).into_owned(),
                        message: format!("{}: {} {}", feed.headings(&feed.columns), quoted(text), what()),
                    });
                }
            }
            None => {}
        }
    }

    #[inline]
    fn period(&self, values: &[Value]) -> Option<PayPeriod> {
        match (values[self.start], values[self.end]) {
            (Value::Date(start), Value::Date(end)) => Some(PayPeriod { start, end }),
            _ => None,
        }
    }
}
