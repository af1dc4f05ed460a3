//! Which of an export's files to pay from, and the files and warnings that go with differences.

use super::layout::Checked;
use super::records::Records;
use super::staging::Staging;
use super::{CANONICAL, CHANGES};
use crate::ledger::handovers::Payout;
use crate::model::problem::Result;

pub(super) const REPEAT_WARNING: &str =
    "Nothing more is owed. changes.csv lists the same differences as the last export did: pay them only once.";

/// None if the export hands out nothing new. `listed` says whether it has a `changes.csv`.
pub(super) fn pay_from(payout: &Payout<'_>, listed: bool) -> Option<String> {
    payout.is_owed().then(|| if listed { CHANGES } else { CANONICAL }.into())
}

/// What tells a folder with these differences from one with an earlier export's, in a folder's `state`.
pub(super) fn state_suffix(payout: &Payout<'_>) -> String {
    if payout.serial() > 1 { format!(", handover {}", payout.serial()) } else { String::new() }
}

/// Writes each layout's file of the `records` and its file of the `changes`. Returns a warning for each that has both.
pub(super) fn write_layouts(
    layouts: &[Checked],
    records: Option<&Records<'_>>,
    changes: Option<&Records<'_>>,
    staging: &mut Staging,
) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for layout in layouts {
        let (full, differences) = (&layout.file_name, layout.differences_name());
        if let Some(records) = records {
            staging.write(full, |out| layout.write(records, out))?;
        }
        if let Some(changes) = changes {
            staging.write(&differences, |out| layout.write(changes, out))?;
        }
        if records.and(changes).is_some() {
            warnings.push(format!(
                "{full} has full amounts, and not all of them are owed. Uploading it may pay people twice. \
                 {differences} has only the differences."
            ));
        }
    }
    Ok(warnings)
}
