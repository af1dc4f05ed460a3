//! What one person's paycheck shows without history.

use rust_decimal::Decimal;

use super::Context;
use super::calendar::Run;
use super::findings::{Counts, Detail, Findings};
use super::paychecks::{Paycheck, Text};
use super::words::{figure, hours};
use crate::model::problem::Code;
use crate::model::values::spoken_date;
use crate::rules::Standing;

pub(super) fn impossible_hours(cx: &Context<'_>, run: &Run, check: &Paycheck, findings: &mut Findings) {
    let most = Decimal::from(run.days() * 24);
    if check.hours > most {
        findings.add(Code::ImpossibleHours, Counts::Employee(&check.person), check.pay, || Detail {
            subject: check.subject(cx),
            message: format!("{} were reported, but {} has only {most}.", hours(check.hours), run.spoken()),
            found: figure("Reported", hours(check.hours)),
            expected: figure("In the period", hours(most)),
            rows: check.own_rows(),
            ..Detail::default()
        });
    }
}

pub(super) fn roster(cx: &Context<'_>, run: &Run, check: &Paycheck, findings: &mut Findings) {
    let Some(roster) = &cx.tables.roster else { return };
    let (why, label, day) = match roster.standing(check.first(Text::Id), run.start, run.end) {
        Standing::Employed => return,
        Standing::Unknown => ("the roster has nobody with this id", "Roster", None),
        Standing::NotYetHired(day) => ("hired only after that", "Hired", Some(day)),
        Standing::Left(day) => ("had left before that", "Left", Some(day)),
    };
    findings.add(Code::NotOnRoster, Counts::Employee(&check.person), check.own_pay(), || Detail {
        subject: check.subject(cx),
        message: format!("In the file for {}, but {why}.", run.spoken()),
        found: figure("Period", run.spoken()),
        expected: figure(label, day.map_or_else(|| "Not listed".to_owned(), spoken_date)),
        rows: check.own_rows(),
        ..Detail::default()
    });
}
