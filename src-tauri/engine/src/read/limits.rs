//! The sizes past which a file is refused.

use crate::problem::{Code, Problem};

pub(super) const FILE_BYTES: u64 = 4 << 30;
pub(super) const COLUMNS: usize = 2000;
pub(super) const ROW_BYTES: usize = 1 << 20;
/// The last row on which headings may stand.
pub(super) const HEADER_ROW: u64 = 10_000;

pub(super) fn file_too_large() -> Problem {
    Problem::new(Code::Limit, "The file is larger than 4 GiB, which is the most that Vouch reads.")
}

pub(super) fn too_many_columns(row: u64) -> Problem {
    Problem::new(Code::Limit, format!("Row {row} has more than 2,000 columns, which is the most that Vouch reads."))
}

pub(super) fn row_too_long(row: u64) -> Problem {
    Problem::new(Code::Limit, format!("Row {row} is longer than 1 MiB, which is the most that Vouch reads in a row."))
}
