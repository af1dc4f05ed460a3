//! Gathers a workbook's scattered cells into numbered rows, and keeps the limits.

use std::collections::BTreeSet;
use std::ops::Range;

use super::refusals::damaged;
use super::style::{self, Style};
use crate::model::problem::{Problem, Result};
use crate::read::{Batch, CellKind, Ending, Head, Sheet, Sink, limits, thousandths};

pub(super) enum Purpose<'a> {
    Survey { sheets: &'a mut Vec<Sheet>, header_row: Option<u64> },
    Read { sheet: usize, after: u64, width: usize, sink: Sink<'a> },
}

/// The hidden rows that were read: how many, and the first few.
#[derive(Default)]
struct HiddenRows {
    count: usize,
    first: Vec<String>,
}

impl HiddenRows {
    const LISTED: usize = 10;

    fn add(&mut self, row: u64) {
        self.count += 1;
        if self.count <= Self::LISTED {
            self.first.push(row.to_string());
        }
    }

    fn note(&self) -> Option<String> {
        let (listed, more) = (self.first.join(", "), if self.count > Self::LISTED { " and more" } else { "" });
        match self.count {
            0 => None,
            1 => Some(format!("Row {listed} is hidden in the workbook. It was read like any other.")),
            count => Some(format!("{count} hidden rows were read like any other: {listed}{more}.")),
        }
    }
}

/// Takes cells in row order. Rows count from one and columns from zero.
pub(super) struct Collector<'a> {
    purpose: Purpose<'a>,
    sheets_seen: usize,
    /// The present sheet's cells are wanted.
    open: bool,
    problem: Option<Problem>,
    /// The row being gathered, and its cells as spans of `text`.
    row: u64,
    cells: Vec<(usize, CellKind, Range<usize>)>,
    text: String,
    rows_done: u64,
    bytes_done: u64,
    batch: Batch,
    /// In thousandths of the sheet.
    done: u64,
    /// The last row that was marked as hidden.
    hidden_row: u64,
    hidden_rows: HiddenRows,
    currencies: BTreeSet<&'static str>,
    pub dates_from_1904: bool,
    pub last_row: u64,
    pub cut_short: bool,
}

impl<'a> Collector<'a> {
    pub fn new(purpose: Purpose<'a>) -> Self {
        Self {
            purpose,
            sheets_seen: 0,
            open: false,
            problem: None,
            row: 0,
            cells: Vec::new(),
            text: String::new(),
            rows_done: 0,
            bytes_done: 0,
            batch: Batch::default(),
            done: 0,
            hidden_row: 0,
            hidden_rows: HiddenRows::default(),
            currencies: BTreeSet::new(),
            dates_from_1904: false,
            last_row: limits::SHEET_ROWS,
            cut_short: false,
        }
    }

    /// Starts the next sheet, and says whether its cells are wanted.
    pub fn sheet(&mut self, name: &str, hidden: bool) -> Result<bool> {
        self.end_sheet();
        if self.sheets_seen == limits::SHEETS {
            return Err(limits::too_many_sheets());
        }
        self.open = match &mut self.purpose {
            Purpose::Survey { sheets, header_row } => {
                if sheets.iter().map(|sheet| sheet.head.size()).sum::<usize>() > limits::WORKBOOK_MEMORY {
                    return Err(limits::too_much_text());
                }
                sheets.push(Sheet { name: name.to_owned(), hidden, head: Head::new(*header_row), problem: None });
                true
            }
            Purpose::Read { sheet, .. } => *sheet == self.sheets_seen,
        };
        self.sheets_seen += 1;
        (self.row, self.rows_done, self.hidden_row) = (0, 0, 0);
        Ok(self.open)
    }

    /// Whether more of the present sheet is wanted.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Whether nothing more of the whole file is wanted.
    pub fn is_finished(&self) -> bool {
        !self.open && matches!(self.purpose, Purpose::Read { sheet, .. } if sheet < self.sheets_seen)
    }

    /// Whether reading has failed or was cancelled.
    pub fn has_failed(&self) -> bool {
        self.problem.is_some()
    }

    pub fn progress(&mut self, done: u64, total: u64) {
        self.done = thousandths(done, total);
    }

    /// Marks a row as hidden, before its cells come.
    pub fn hide(&mut self, row: u64) {
        self.hidden_row = row;
    }

    pub fn cell(&mut self, row: u64, column: usize, kind: CellKind, text: &str) {
        if !text.is_empty() && self.move_to(row, column) {
            let start = self.text.len();
            self.text.push_str(text);
            self.cells.push((column, kind, start..self.text.len()));
        }
    }

    pub fn number(&mut self, row: u64, column: usize, value: f64, style: &Style) {
        if self.move_to(row, column) {
            let start = self.text.len();
            let kind = style::write(value, style, self.dates_from_1904, &mut self.text);
            self.cells.push((column, kind, start..self.text.len()));
            if let Style::Currency(code) = style {
                self.currencies.insert(code);
            }
        }
    }

    /// Says whether a cell may be put there.
    fn move_to(&mut self, row: u64, column: usize) -> bool {
        if !self.open {
            return false;
        }
        if row > self.last_row {
            self.fail(limits::too_many_rows());
        } else if column >= limits::COLUMNS || (row == self.row && self.cells.len() >= limits::COLUMNS) {
            self.fail(limits::too_many_columns(row));
        } else if row < self.row.max(1) {
            self.fail(damaged(format_args!("row {row} is out of order")));
        } else if row > self.row {
            self.end_row();
            self.row = row;
            if self.hidden_row == row && matches!(self.purpose, Purpose::Read { after, .. } if row > after) {
                self.hidden_rows.add(row);
            }
        } else if self.text.len() > limits::ROW_BYTES {
            self.fail(limits::row_too_long(row));
        }
        self.open
    }

    /// Gives up the present sheet.
    pub fn fail(&mut self, problem: Problem) {
        match &mut self.purpose {
            _ if !self.open => {}
            Purpose::Survey { sheets, .. } => {
                sheets.iter_mut().rev().take(1).for_each(|sheet| sheet.problem = Some(problem.clone()))
            }
            Purpose::Read { .. } => self.problem = Some(problem),
        }
        self.open = false;
    }

    fn end_row(&mut self) {
        if self.cells.is_empty() {
            return;
        }
        let (after, width) = match self.purpose {
            Purpose::Read { after, width, .. } => (after, width),
            Purpose::Survey { .. } => (0, 0),
        };
        self.cells.sort_by_key(|&(column, ..)| column);
        let width = self.cells.last().map_or(0, |(column, ..)| column + 1).max(width);
        // Every cell may refer to the same long shared string, so a small file can unpack to any size.
        self.bytes_done += (self.text.len() + width) as u64;
        if self.text.len() > limits::ROW_BYTES {
            self.fail(limits::row_too_long(self.row));
        } else if self.bytes_done > limits::UNPACKED_BYTES {
            self.fail(limits::unpacks_too_large());
        } else if self.cells.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            self.fail(damaged(format_args!("row {} has two cells in one place", self.row)));
        }
        for blank in self.rows_done.max(after) + 1..self.row {
            if !self.open {
                break;
            }
            self.batch.push_cell(CellKind::Text, "");
            self.batch.end_row(blank, blank, false);
            self.hand_over(false);
        }
        if self.open && self.row > after {
            let mut cells = self.cells.iter().peekable();
            for at in 0..width {
                match cells.next_if(|(column, ..)| *column == at) {
                    Some((_, kind, span)) => self.batch.push_cell(*kind, &self.text[span.clone()]),
                    None => self.batch.push_cell(CellKind::Text, ""),
                }
            }
            self.batch.end_row(self.row, self.row, false);
            self.hand_over(false);
        }
        self.rows_done = self.row;
        self.cells.clear();
        self.text.clear();
    }

    fn hand_over(&mut self, last: bool) {
        match &mut self.purpose {
            Purpose::Survey { sheets, .. } => {
                let batch = self.batch.take();
                self.open &= sheets.last_mut().is_some_and(|sheet| sheet.head.add(&batch));
            }
            Purpose::Read { sink, .. } if self.batch.is_full() || (last && self.batch.len() > 0) => {
                match sink(self.batch.take(), if last { 1000 } else { self.done }) {
                    Ok(more) => self.open &= more,
                    Err(problem) => self.fail(problem),
                }
            }
            Purpose::Read { .. } => {}
        }
    }

    fn end_sheet(&mut self) {
        self.end_row();
        if self.open {
            self.hand_over(true);
        }
        self.open = false;
    }

    pub fn finish(mut self) -> Result<Ending> {
        self.end_sheet();
        if let Some(problem) = self.problem {
            return Err(problem);
        }
        let mut notes = Vec::from_iter(self.hidden_rows.note());
        notes.extend(
            self.currencies
                .iter()
                .map(|code| format!("The workbook's formats show some amounts in {code}, so they were read as such.")),
        );
        Ok(Ending { cut_short: self.cut_short, notes, dates_from_1904: self.dates_from_1904 })
    }
}
