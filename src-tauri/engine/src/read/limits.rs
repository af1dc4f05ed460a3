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
/// A PDF is held in memory.
pub(super) const PDF_BYTES: u64 = 128 << 20;
pub(super) const PDF_PAGES: usize = 2000;
/// What a PDF may unpack to, pictures aside: in one stream, and in all.
pub(super) const PDF_STREAM_BYTES: u64 = 32 << 20;
pub(super) const PDF_UNPACKED_BYTES: u64 = 256 << 20;
/// The letters and strokes that a PDF may draw: on one page, and in all.
pub(super) const PDF_PAGE_MARKS: usize = 200_000;
pub(super) const PDF_MARKS: usize = 50_000_000;
pub(super) const PRINTED_LINE_BYTES: usize = 4096;
pub(super) const JSON_DEPTH: usize = 32;
/// One item of an outermost list is held in memory.
pub(super) const JSON_RECORD_BYTES: usize = 16 << 20;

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

pub(super) fn pdf_too_large() -> Problem {
    Problem::new(Code::Limit, "The PDF is larger than 128 MiB, which is the most that Vouch reads.")
}

pub(super) fn too_many_pages() -> Problem {
    Problem::new(Code::Limit, "The PDF has more than 2,000 pages, which is the most that Vouch reads.")
}

pub(super) fn pdf_unpacks_too_large() -> Problem {
    Problem::new(Code::Limit, "The PDF unpacks to more than 256 MiB, or 32 MiB in one part, the most that Vouch reads.")
}

pub(super) fn too_many_marks() -> Problem {
    let message = "The PDF draws more than 200,000 letters and lines on a page, or 50 million in all, which is the \
                   most that Vouch reads.";
    Problem::new(Code::Limit, message)
}

pub(super) fn printed_line_too_long(row: u64) -> Problem {
    Problem::new(Code::Limit, format!("Line {row} is longer than 4 KiB, which is the most in a printed report."))
}

pub(super) fn json_too_deep() -> Problem {
    Problem::new(Code::Limit, "The JSON is nested more than 32 deep, which is the most that Vouch reads.")
}

pub(super) fn json_record_too_large() -> Problem {
    Problem::new(Code::Limit, "One record of the JSON is larger than 16 MiB, which is the most that Vouch reads.")
}

pub(super) fn too_many_keys() -> Problem {
    Problem::new(Code::Limit, "The JSON has more than 2,000 different keys or 1,000 lists, the most that Vouch reads.")
}
