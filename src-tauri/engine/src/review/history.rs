//! What a paycheck or a period shows beside others.

use std::collections::BTreeSet;

use chrono::{Datelike, Days, NaiveDate};
use rust_decimal::Decimal;

use super::comparison::Sum;
use super::context::Context;
use super::findings::{Counts, Detail, Findings};
use super::paychecks::{PayLine, Paycheck, Text, rows};
use super::run::Run;
use super::words;
use super::words::{counted, figure, money};
use crate::model::calendar::PayPeriod;
use crate::model::people::{NameMatch, compare_names};
use crate::model::problem::Code;
use crate::model::values::{mask_text, round_half_up, spoken_date};

const DAYS_IN_A_MONTH: i64 = 31;

/// A paycheck, and the run that it is in.
pub(super) type Paid<'a> = (&'a Run, &'a Paycheck);

pub(super) fn pay_change(cx: &Context<'_>, (run, now): Paid<'_>, (earlier, then): Paid<'_>, findings: &mut Findings) {
    let change = now.pay - then.pay;
    let size = change.abs();
    if !cx.has_pay || size <= cx.change_amount || size <= then.pay.abs().saturating_mul(cx.change_share) {
        return;
    }
    findings.add(Code::PayChange, Counts::Employee(&now.person), size, || {
        let percent = (size * Decimal::ONE_HUNDRED).checked_div(then.pay.abs());
        let percent =
            percent.map(|percent| format!(" ({}%)", round_half_up(percent, 1).normalize())).unwrap_or_default();
        let direction = if change > Decimal::ZERO { "up" } else { "down" };
        let hours = if now.hours == then.hours {
            "The hours are the same.".to_owned()
        } else {
            format!("Hours went from {} to {}.", then.hours.normalize(), now.hours.normalize())
        };
        Detail {
            subject: now.subject(cx),
            message: format!(
                "Pay for {} is {direction} {}{percent} from {}. {hours}",
                run.spoken(),
                money(size),
                earlier.spoken()
            ),
            found: figure("This period", money(now.pay)),
            expected: figure("Previous period", money(then.pay)),
            rows: now.own_rows(),
            other: then.origin(),
            ..Detail::default()
        }
    });
}

/// Compares the name on this load's lines with the one on `earlier`, which are some of the lines of `then`.
pub(super) fn name_change(
    cx: &Context<'_>,
    now: &Paycheck,
    (then, earlier): (&Paycheck, &[PayLine]),
    findings: &mut Findings,
) {
    let (name, old_name) = (now.name_in(now.own()), then.name_in(earlier));
    if compare_names(name, old_name) == NameMatch::Same {
        return;
    }
    findings.add(Code::NameChange, Counts::Employee(&now.person), now.own_pay(), || {
        let (name, old_name, load) = (mask_text(name), mask_text(old_name), earlier[0].load);
        Detail {
            subject: now.subject(cx),
            message: format!("The last time, this id was {old_name}."),
            found: figure("This file", name),
            expected: figure("Before", old_name),
            rows: now.own_rows(),
            other: Some((load, rows(earlier.iter().filter(|line| line.load == load)))),
            ..Detail::default()
        }
    });
}

/// A period of months that would be one of days with the month and the day swapped, as after a wrong answer about their
/// order.
pub(super) fn long_period(cx: &Context<'_>, run: &Run, findings: &mut Findings) {
    let swapped = |day: NaiveDate| NaiveDate::from_ymd_opt(day.year(), day.day(), day.month());
    let Some((start, end)) = swapped(run.start).zip(swapped(run.end)) else { return };
    let is_short = (1..DAYS_IN_A_MONTH).contains(&(end - start).num_days());
    if cx.load.recipe.formats.date_order.is_some() && run.days() > DAYS_IN_A_MONTH + 1 && is_short {
        let other = PayPeriod { start, end }.spoken();
        findings.add(Code::LongPeriod, Counts::These(1), Decimal::ZERO, || Detail {
            tag: run.key.start.clone(),
            subject: run.spoken(),
            message: format!("This period has {} days. With the month and the day swapped, it is {other}.", run.days()),
            found: figure("As read", run.spoken()),
            expected: figure("The other way", other),
            ..Detail::default()
        });
    }
}

pub(super) fn new_employee(cx: &Context<'_>, (run, now): Paid<'_>, previous: &Run, findings: &mut Findings) {
    findings.add(Code::NewEmployee, Counts::Employee(&now.person), now.pay, || Detail {
        subject: now.subject(cx),
        message: format!("Has {} for {}, and had nothing for {}.", now.amount(cx), run.spoken(), previous.spoken()),
        found: figure("This period", now.amount(cx)),
        expected: figure("Previous period", "None"),
        rows: now.own_rows(),
        ..Detail::default()
    });
}

pub(super) fn missing_employee(cx: &Context<'_>, run: &Run, (previous, then): Paid<'_>, findings: &mut Findings) {
    findings.add(Code::MissingEmployee, Counts::Employee(&then.person), then.pay, || Detail {
        subject: then.subject(cx),
        message: format!("Had {} for {}, and has nothing for {}.", then.amount(cx), previous.spoken(), run.spoken()),
        found: figure("This period", "None"),
        expected: figure("Previous period", then.amount(cx)),
        other: then.origin(),
        ..Detail::default()
    });
}

/// One finding for all who are missing, where `found` are those of the previous period's `all` who are not.
pub(super) fn most_missing(run: &Run, previous: &Run, all: Sum, found: Sum, findings: &mut Findings) {
    let missing = all.headcount.saturating_sub(found.headcount);
    if missing > 0 {
        findings.add(Code::MissingEmployee, Counts::These(missing), all.pay - found.pay, || Detail {
            tag: run.key.start.clone(),
            subject: counted(missing as usize, "employee"),
            message: format!(
                "They were in {}, and have nothing for {}. Check that this is the whole file.",
                previous.spoken(),
                run.spoken()
            ),
            found: figure("Still here", counted(found.headcount as usize, "employee")),
            expected: figure("Previous period", counted(all.headcount as usize, "employee")),
            ..Detail::default()
        });
    }
}

pub(super) fn overlap(cx: &Context<'_>, (run, now): Paid<'_>, (other, then): Paid<'_>, findings: &mut Findings) {
    let (first, last) = (run.start.max(other.start), run.end.min(other.end));
    let shared = (last - first).num_days() + 1;
    let at_stake = now.pay.saturating_mul(shared.into()).checked_div(run.days().into()).unwrap_or_default();
    findings.add(Code::OverlappingPeriod, Counts::Employee(&now.person), round_half_up(at_stake, 2), || Detail {
        subject: now.subject(cx),
        message: format!(
            "Also has {} for another period, which shares {} with this one: {}.",
            then.amount(cx),
            counted(shared as usize, "day"),
            PayPeriod { start: first, end: last }.spoken()
        ),
        found: figure("This period", run.spoken()),
        expected: figure("Other period", other.spoken()),
        rows: now.own_rows(),
        other: then.origin(),
        ..Detail::default()
    });
}

pub(super) fn gap(run: &Run, before: &Run, findings: &mut Findings) {
    let missing = (run.start - before.end).num_days() - 1;
    if missing > 0 {
        let days = PayPeriod { start: before.end + Days::new(1), end: run.start - Days::new(1) }.spoken();
        findings.add(Code::PeriodGap, Counts::These(1), Decimal::ZERO, || Detail {
            tag: run.key.start.clone(),
            message: format!("No period of this source covers {days} ({}).", counted(missing as usize, "day")),
            subject: days,
            found: figure("This period starts", spoken_date(run.start)),
            expected: figure("Previous period ended", spoken_date(before.end)),
            ..Detail::default()
        });
    }
}

/// Where stored lines are, beside the run under review.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    SameRun,
    OtherRun(&'a str),
    OtherSource(&'a str),
}

/// Raises a finding if `other` has stored the same paycheck or some of its lines, and says whether it has.
pub(super) fn already_loaded(
    cx: &Context<'_>,
    now: &Paycheck,
    other: &Paycheck,
    place: Place<'_>,
    findings: &mut Findings,
) -> bool {
    // Two vendors may each have an employee 1001, on the same salary.
    let names_differ = || compare_names(now.first(Text::Name), other.first(Text::Name)) == NameMatch::Different;
    if other.stored().is_empty() || (matches!(place, Place::OtherSource(_)) && names_differ()) {
        return false;
    }
    let (ours, theirs) = same_lines(now.own(), other.stored());
    let Some(load) = theirs.first().map(|line| line.load) else { return false };
    let (pay, hours) = sums(ours.iter().copied());
    findings.add(Code::AlreadyLoaded, Counts::These(ours.len() as u64), pay, || {
        let amount = if cx.has_pay { money(pay) } else { words::hours(hours) };
        let place = match place {
            Place::SameRun if theirs.iter().all(|line| line.superseded) => {
                ". Vouch keeps it once, but it may have been paid from that file".to_owned()
            }
            Place::SameRun => ", and both will stand".to_owned(),
            Place::OtherRun(run) => format!(", as the run \"{run}\""),
            Place::OtherSource(source) => format!(", under the source \"{source}\""),
        };
        Detail {
            subject: now.subject(cx),
            message: format!("The same {amount} for the same period came in another file{place}."),
            found: figure("This file", amount.as_str()),
            expected: figure("Other file", amount),
            rows: rows(ours.iter().copied()),
            other: Some((load, rows(theirs.iter().copied().filter(|line| line.load == load)))),
            ..Detail::default()
        }
    });
    true
}

fn sums<'l>(lines: impl Iterator<Item = &'l PayLine>) -> (Decimal, Decimal) {
    lines.fold(Default::default(), |(pay, hours): (Decimal, Decimal), line| (pay + line.pay, hours + line.hours))
}

/// All of both where they cover the same days and their totals agree, however each is split into lines. Otherwise the
/// lines that pair off.
fn same_lines<'l>(ours: &'l [PayLine], theirs: &'l [PayLine]) -> (Vec<&'l PayLine>, Vec<&'l PayLine>) {
    // None where some line covers the whole period.
    let days = |lines: &[PayLine]| lines.iter().map(|line| line.work_date).collect::<Option<BTreeSet<_>>>();
    let have_the_same_days = || days(ours).zip(days(theirs)).is_none_or(|(ours, theirs)| ours == theirs);
    if sums(ours.iter()) == sums(theirs.iter()) && ours[0].adjustment == theirs[0].adjustment && have_the_same_days() {
        return (ours.iter().collect(), theirs.iter().collect());
    }
    let figures = |line: &PayLine| (line.adjustment, line.work_date, line.pay, line.hours);
    let sorted = |lines: &'l [PayLine]| {
        let mut lines: Vec<&PayLine> =
            lines.iter().filter(|line| !line.pay.is_zero() || !line.hours.is_zero()).collect();
        lines.sort_by_key(|line| figures(line));
        lines.into_iter().peekable()
    };
    let mut theirs = sorted(theirs);
    let pair = |line: &'l PayLine| {
        while theirs.next_if(|other| figures(other) < figures(line)).is_some() {}
        Some((line, theirs.next_if(|other| figures(other) == figures(line))?))
    };
    sorted(ours).filter_map(pair).unzip()
}
