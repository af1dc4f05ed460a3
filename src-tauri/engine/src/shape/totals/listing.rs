//! The totals that a load reports. A file may have a subtotal for each of 100,000 people, so only some are listed.

use rust_decimal::Decimal;

use super::amounts::AmountColumn;
use super::total::Total;
use crate::model::data::{ControlTotal, TotalOutcome};
use crate::model::line_id::LineId;
use crate::model::values::write_amount;
use crate::shape::rows::survey::MappedFile;

const MOST_AGREEING: u64 = 20;
const MOST_DIFFERING: u64 = 200;

#[derive(Default)]
pub(super) struct Counts {
    agreeing: u64,
    differing: u64,
}

impl Counts {
    /// Counts a total, and says whether it is among the first of its outcome.
    pub fn add(&mut self, holds_the_load: bool) -> bool {
        let (count, most) =
            if holds_the_load { (&mut self.differing, MOST_DIFFERING) } else { (&mut self.agreeing, MOST_AGREEING) };
        *count += 1;
        *count <= most
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let counts = [(self.agreeing, "agree with"), (self.differing, "do not agree with")];
        let note = |(count, verb)| format!("Subtotals that {verb} their rows and are not listed: {count}.");
        counts.into_iter().filter(|(count, _)| *count > 0).map(note)
    }
}

/// The first totals of each outcome and the last of all, in file order. The rest are counted in `unlisted`.
pub(super) fn list(
    file: MappedFile<'_>,
    columns: &[AmountColumn],
    mut totals: Vec<Total>,
    unlisted: &mut Counts,
) -> Vec<ControlTotal> {
    totals.sort_by_key(|total| total.line);
    let (mut listed, mut counts) = (Vec::new(), Counts::default());
    for (nth, total) in totals.iter().enumerate() {
        if counts.add(total.holds_the_load()) || total.is_of_the_file || nth + 1 == totals.len() {
            listed.extend(total.stated_columns().map(|column| describe(file, columns, total, column)));
        } else {
            unlisted.add(total.holds_the_load());
        }
    }
    listed
}

fn describe(file: MappedFile<'_>, columns: &[AmountColumn], total: &Total, at: usize) -> ControlTotal {
    let (column, counted) = (&columns[at], total.counted[at]);
    let field = &file.record_type.columns[column.field];
    let stated = total.stated[at].nearest(counted.amount).unwrap_or_default();
    let agrees = total.fits(columns, at, counted);
    let written = |amount: Decimal| {
        let mut text = String::new();
        write_amount(field, amount, &mut text);
        text
    };
    ControlTotal {
        label: format!("Row {}, {}", LineId::from(total.line), file.columns[column.column]),
        row: Some(total.line),
        field: (total.is_of_the_file && column.is_whole).then(|| field.name.clone()),
        stated: written(stated),
        counted: written(counted.amount),
        difference: written(if agrees && counted.rounded == 0 { Decimal::ZERO } else { stated - counted.amount }),
        outcome: match (counted.unreadable, agrees) {
            (1.., _) => TotalOutcome::Unchecked,
            (0, true) => TotalOutcome::Agrees,
            (0, false) => TotalOutcome::Differs,
        },
    }
}
