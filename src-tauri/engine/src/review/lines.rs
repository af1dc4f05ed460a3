//! What one line shows by itself.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::Context;
use super::calendar::Run;
use super::findings::{Counts, Detail, Findings, ROWS};
use super::paychecks::{PayLine, Paycheck, Text};
use super::words::{counted, figure, hours, money};
use crate::model::problem::{Code, Result};
use crate::model::types::Role;
use crate::model::values::{round_half_up, spoken_date, stored_amount};
use crate::rules::Rule;

/// The lines under a rule that nobody has checked for their period.
struct Stale<'a> {
    rule: &'a Rule,
    run: &'a Run,
    lines: usize,
    rows: Vec<u64>,
}

#[derive(Default)]
pub(super) struct Lines<'a> {
    stale: BTreeMap<&'a str, Stale<'a>>,
}

impl<'a> Lines<'a> {
    pub fn check(&mut self, cx: &Context<'a>, run: &'a Run, check: &Paycheck, findings: &mut Findings) {
        for line in check.own() {
            if let Some(rule) = cx.tables.rules.as_ref().and_then(|rules| rules.by_id(check.text(line, Text::Rule))) {
                if cx.has_pay && !line.adjustment {
                    minimum_wage(cx, rule, check, line, findings);
                }
                if rule.verified_through.is_some_and(|verified| run.start > verified) {
                    let stale = self.stale.entry(&rule.id).or_insert(Stale { rule, run, lines: 0, rows: Vec::new() });
                    (stale.run, stale.lines) = (run, stale.lines + 1);
                    if stale.rows.len() < ROWS {
                        stale.rows.push(line.row);
                    }
                }
            }
            if line.identical_rows > 0 {
                identical(line.row, line.identical_rows, line.pay, || check.subject(cx), findings);
            }
            if line.foreign_currency {
                findings.add(Code::Currency, Counts::These(1), line.pay, || Detail {
                    subject: check.subject(cx),
                    message: format!("The pay has the sign of another currency, and was taken as {}.", money(line.pay)),
                    found: figure("In the file", "Another currency"),
                    expected: figure("Taken as", money(line.pay)),
                    rows: vec![line.row],
                    ..Detail::default()
                });
            }
        }
    }

    pub fn finish(self, findings: &mut Findings) {
        for Stale { rule, run, lines, mut rows } in self.stale.into_values() {
            let verified = rule.verified_through.map(spoken_date).unwrap_or_default();
            rows.sort_unstable();
            findings.add(Code::RulesStale, Counts::These(1), Decimal::ZERO, || Detail {
                tag: rule.id.clone(),
                subject: format!("{} ({})", rule.place(), rule.id),
                message: format!(
                    "The minimum wage of {} was checked only through {verified}, and was used for {} after that.",
                    money(rule.minimum_wage),
                    counted(lines, "line")
                ),
                found: figure("Period starts", spoken_date(run.start)),
                expected: figure("Checked through", verified.as_str()),
                rows,
                other: None,
            });
        }
    }
}

/// Pay is in whole cents, so the least that is owed is rounded as pay would be.
fn minimum_wage(cx: &Context<'_>, rule: &Rule, check: &Paycheck, line: &PayLine, findings: &mut Findings) {
    let owed = rule.minimum_wage.saturating_mul(line.hours);
    if line.pay >= owed || line.hours <= Decimal::ZERO || line.pay >= round_half_up(owed, 2) {
        return;
    }
    findings.add(Code::BelowMinimumWage, Counts::These(1), owed.saturating_sub(line.pay), || {
        // Rounded down, so that a rate just under the minimum never shows as equal to it.
        let rate = money(line.pay.checked_div(line.hours).unwrap_or_default().trunc_with_scale(2));
        let minimum = money(rule.minimum_wage);
        Detail {
            subject: check.subject(cx),
            message: format!(
                "{} for {} is {rate} an hour. The minimum ({}) is {minimum}. Tipped work and other exceptions exist.",
                money(line.pay),
                hours(line.hours),
                rule.place()
            ),
            found: figure("Paid an hour", rate),
            expected: figure("Minimum wage", minimum),
            rows: vec![line.row],
            ..Detail::default()
        }
    });
}

fn identical(row: u64, count: u32, amount: Decimal, subject: impl Fn() -> String, findings: &mut Findings) {
    findings.add(Code::IdenticalRows, Counts::These(count.into()), amount, || Detail {
        subject: subject(),
        message: "The file has this line more than once, the same in every cell, and each one counts.".into(),
        found: figure("In the file", "More than once"),
        expected: figure("Expected", "Once"),
        rows: vec![row],
        ..Detail::default()
    });
}

/// The one check for records that are nobody's pay.
pub(super) fn check_other_records(cx: &Context<'_>, findings: &mut Findings) -> Result<()> {
    let amount = cx.load.record_type.role(Role::Amount);
    let mut cursor = cx.ledger.carried(cx.load, None)?;
    while let Some(version) = cursor.get() {
        if version.identical_rows > 0 {
            let amount = stored_amount(version.values.at(amount)).unwrap_or_default();
            identical(version.row, version.identical_rows, amount, || format!("Row {}", version.row), findings);
        }
        cx.job.check()?;
        cursor.advance()?;
    }
    Ok(())
}
