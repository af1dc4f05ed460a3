//! Rows of text with their positions, many to a buffer.

use crate::model::cells::{Cells, Line};

/// What a workbook says that a cell is. Every cell of a text file is `Text`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[repr(u8)]
pub(crate) enum CellKind {
    #[default]
    Text = 0,
    /// Plain digits with a point, whatever the file's decimal mark.
    Number = 1,
    /// An ISO date, perhaps with a time after it.
    Date = 2,
    /// `h:mm` or `h:mm:ss`.
    Duration = 3,
    /// Such as `#REF!`.
    Error = 4,
    FormulaNoValue = 5,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Row<'a> {
    /// The row number that a spreadsheet shows.
    pub index: u64,
    /// The line of the file on which it starts.
    pub line: u64,
    /// As read, untrimmed. A workbook's rows, unless blank, are padded to the headings; a text file's may be short.
    pub cells: Line<'a>,
    /// Empty for a text file.
    pub kinds: &'a [CellKind],
    pub unclosed_quote: bool,
}

impl Row<'_> {
    #[inline]
    pub fn kind(&self, column: usize) -> CellKind {
        self.kinds.get(column).copied().unwrap_or_default()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.cells.joined().trim().is_empty()
    }
}

#[derive(Debug, Clone, Copy)]
struct Position {
    index: u64,
    line: u64,
    cells_end: u32,
    unclosed_quote: bool,
}

/// Consecutive rows: at most 2,048, and about a mebibyte of text.
#[derive(Debug, Clone, Default)]
pub(crate) struct Batch {
    pub(super) cells: Cells,
    /// Empty, or one for each cell.
    kinds: Vec<CellKind>,
    positions: Vec<Position>,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Every row's cells, one row after another.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    #[inline]
    pub fn row(&self, at: usize) -> Row<'_> {
        let from = at.checked_sub(1).map_or(0, |before| self.positions[before].cells_end as usize);
        let Position { index, line, cells_end, unclosed_quote } = self.positions[at];
        let to = cells_end as usize;
        let kinds = self.kinds.get(from..to).unwrap_or_default();
        Row { index, line, cells: self.cells.range(from, to), kinds, unclosed_quote }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).map(|at| self.row(at))
    }

    pub fn push(&mut self, row: Row<'_>) {
        self.push_padded(row, 0);
    }

    /// Adds a row, with blank cells to make it `width` wide.
    pub(super) fn push_padded(&mut self, row: Row<'_>, width: usize) {
        if !row.kinds.is_empty() {
            self.kinds.resize(self.cells.len(), CellKind::Text);
            self.kinds.extend_from_slice(row.kinds);
        }
        self.cells.push_line(row.cells);
        (row.cells.len()..width).for_each(|_| self.cells.end_cell());
        if !self.kinds.is_empty() {
            self.kinds.resize(self.cells.len(), CellKind::Text);
        }
        self.end_row(row.index, row.line, row.unclosed_quote);
    }

    /// Adds a workbook's cell to the row that is being written.
    pub(super) fn push_cell(&mut self, kind: CellKind, text: &str) {
        self.cells.push(text);
        self.kinds.push(kind);
    }

    /// Closes a row whose cells were written straight into `cells`.
    #[inline]
    pub(super) fn end_row(&mut self, index: u64, line: u64, unclosed_quote: bool) {
        self.positions.push(Position { index, line, cells_end: self.cells.len() as u32, unclosed_quote });
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.len() >= 2048 || self.cells.text.len() + self.cells.len() >= 1 << 20
    }

    /// Takes the rows out, and leaves room for as many again.
    pub(super) fn take(&mut self) -> Self {
        let positions = Vec::with_capacity(self.len());
        Self {
            cells: self.cells.take(),
            kinds: std::mem::take(&mut self.kinds),
            positions: std::mem::replace(&mut self.positions, positions),
        }
    }
}
