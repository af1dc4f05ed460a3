//! Checks the footers that count a file's rows. One may count its own part of the file, or all rows so far.

use super::listing::Counts;
use crate::model::data::{ControlTotal, TotalOutcome};
use crate::model::line_id::LineId;

/// How many records, and how many rows that a filter leaves out.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct RowsSeen {
    pub records: u64,
    pub filtered: u64,
}

pub(super) struct CountFooter {
    pub line: u64,
    pub stated: u64,
    pub above: RowsSeen,
}

pub(super) fn check(footers: &[CountFooter], all: RowsSeen, unlisted: &mut Counts) -> Vec<ControlTotal> {
    let (mut listed, mut counts, mut before) = (Vec::new(), Counts::default(), RowsSeen::default());
    for (nth, &CountFooter { line, stated, above }) in footers.iter().enumerate() {
        let own = RowsSeen { records: above.records - before.records, filtered: above.filtered - before.filtered };
        before = above;
        // Rows below the last footer must be in some count, or nothing would vouch for them.
        let is_last = nth + 1 == footers.len();
        let scopes = match (is_last && above.records < all.records, own.records + own.filtered) {
            (true, _) => vec![all],
            (false, 0) => vec![above, all],
            (false, _) => vec![own, above],
        };
        let mut candidates = scopes.iter().flat_map(|rows| [rows.records + rows.filtered, rows.records]);
        let counted = candidates.find(|&count| count == stated).unwrap_or(scopes[0].records + scopes[0].filtered);
        if !counts.add(stated != counted) {
            unlisted.add(stated != counted);
            continue;
        }
        listed.push(ControlTotal {
            label: format!("Row {}, number of rows", LineId::from(line)),
            row: Some(line),
            field: None,
            stated: stated.to_string(),
            counted: counted.to_string(),
            difference: (i128::from(stated) - i128::from(counted)).to_string(),
            outcome: if stated == counted { TotalOutcome::Agrees } else { TotalOutcome::Differs },
        });
    }
    listed
}
