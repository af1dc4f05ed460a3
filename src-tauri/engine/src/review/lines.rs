//! What one line shows by itself.

use rust_decimal::Decimal;

use super::context::Context;
use super::findings::{Counts, Detail, Findings};
use super::paychecks::Paycheck;
use super::words::{figure, money};
use crate::model::line_id::LineId;
use crate::model::problem::{Code, Result};
use crate::model::types::Role;
use crate::model::values::stored_amount;

pub(super) fn check(cx: &Context<'_>, check: &Paycheck, findings: &mut Findings) {
    for line in check.own() {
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
            identical(
                version.row,
                version.identical_rows,
                amount,
                || format!("Row {}", LineId::from(version.row)),
                findings,
            );
        }
        cx.job.check()?;
        cursor.advance()?;
    }
    Ok(())
}
