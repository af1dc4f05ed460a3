//! The sizes past which a file is refused.

use crate::model::problem::{Code, Problem};

pub(super) const FILE_BYTES: u64 = 4 << 30;
pub(super) const COLUMNS: usize = 2000;
pub(super) const ROW_BYTES: usize = 1 << 20;
/// The last row on which headings may stand.
pub(super) const HEADER_ROW: u64 = 10_000;
pub(super) const UNPACKED_BYTES: u64 = 2 << 30;
pub(super) const SHEETS: usize = 1000;
/// As many as Excel has.
pub(super) const SHEET_ROWS: u64 = 1 << 20;
/// The most of a workbook that is held in memory: its table of texts, or the whole of an xls file.
pub(super) const WORKBOOK_MEMORY: usize = 256 << 20;
/// The cells, blank ones too, that an xls file's sheets may span. calamine holds them all.
pub(super) const XLS_CELLS: usize = 5_000_000;
/// The longest tag, text or record, which leaves room for a full row's text to be escaped.
pub(super) const MARKUP_BYTES: usize = 8 * ROW_BYTES;

pub(super) fn file_too_large() -> Problem {
    Problem::new(Code::Limit, "The file is larger than 4 GiB, which is the most that Vouch reads.")
}

pub(super) fn too_many_columns(row: u64) -> Problem {
    Problem::new(Code::Limit, format!("Row {row} has more than 2,000 columns, which is the most that Vouch reads."))
}

pub(super) fn row_too_long(row: u64) -> Problem {
    Problem::new(Code::Limit, format!("Row {row} is longer than 1 MiB, which is the most that Vouch reads in a row."))
}

pub(super) fn cell_too_long() -> Problem {
    Problem::new(Code::Limit, "A cell is longer than 1 MiB, which is the most that Vouch reads in a row.")
}

pub(super) fn unpacks_too_large() -> Problem {
    Problem::new(Code::Limit, "The workbook unpacks to more than it declares or than 2 GiB, the most that Vouch reads.")
}

pub(super) fn too_many_sheets() -> Problem {
    Problem::new(Code::Limit, "The workbook has more than 1,000 sheets, which is the most that Vouch reads.")
}

pub(super) fn too_many_rows() -> Problem {
    Problem::new(Code::Limit, "The sheet has cells below row 1,048,576, which is the last that Vouch reads.")
}

pub(super) fn too_much_text() -> Problem {
    Problem::new(Code::Limit, "The workbook has more text or formats than Vouch can hold. Save its sheet as CSV.")
}

pub(super) fn xls_too_large() -> Problem {
    Problem::new(Code::Limit, "This xls workbook is past 256 MiB or 5,000,000 cells. Save it as xlsx or CSV.")
}
