//! What a load changes in records that were exported before, as signed differences.

use rust_decimal::Decimal;

use super::records::{Record, Records, Take};
use crate::ledger::Ledger;
use crate::ledger::books::Version;
use crate::ledger::loads::StoredLoad;
use crate::model::cells::Cells;
use crate::model::job::Job;
use crate::model::problem::{Problem, Result};
use crate::model::types::Role;
use crate::model::values::{stored_amount, write_amount};

/// The lines of `changes.csv`. A new record counts from zero, and a dropped one down to it.
pub(super) fn changes<'a>(ledger: &'a Ledger, load: &'a StoredLoad, job: &'a Job) -> Records<'a> {
    Records::new(&load.record_type, job, move |take| {
        let mut lines = Lines { load, cells: Cells::default(), scratch: Vec::new() };
        ledger.each_difference(load, &mut |difference| match (difference.before, difference.after) {
            // One currency cannot be taken from another.
            (Some(before), Some(after)) if currency(before) != currency(after) => {
                lines.give(Some(before), None, take)?;
                lines.give(None, Some(after), take)
            }
            (before, after) => lines.give(before, after, take),
        })
    })
}

fn currency(version: Version<'_>) -> &str {
    version.values.at(version.record_type.role(Role::Currency))
}

/// By name, since the version may follow an older form of the type.
fn value<'v>(version: Option<Version<'v>>, name: &str) -> &'v str {
    version.map_or("", |version| version.values.at(version.record_type.position(name)))
}

struct Lines<'a> {
    load: &'a StoredLoad,
    cells: Cells,
    scratch: Vec<u8>,
}

impl Lines<'_> {
    fn give(&mut self, before: Option<Version<'_>>, after: Option<Version<'_>>, take: Take<'_>) -> Result<()> {
        let Some(latest) = after.or(before) else { return Ok(()) };
        let (record_type, state) = (&self.load.record_type, &self.load.state);
        self.cells.clear();
        for (at, field) in record_type.columns.iter().enumerate() {
            if !record_type.amounts.contains(&at) {
                self.cells.push(value(Some(latest), &field.name));
                continue;
            }
            let (old, new) = (stored_amount(value(before, &field.name)), stored_amount(value(after, &field.name)));
            if old.or(new).is_some() {
                let difference = new.unwrap_or_default().checked_sub(old.unwrap_or_default());
                let difference = difference.ok_or_else(|| Problem::damaged("an amount is impossibly large"))?;
                let unsigned_zero = if difference.is_zero() { Decimal::ZERO } else { difference };
                write_amount(field, unsigned_zero, &mut self.cells.text);
            }
            self.cells.end_cell();
        }
        let checksum = Some(latest.record_type.checksum(latest.values, &mut self.scratch));
        take(Record { values: self.cells.line(), checksum, row: latest.row, source: &state.source, load: &state.id })
    }
}
