//! Where a step writes its lines, cell by cell, with the place that each came from.

use crate::model::cells::Cells;
use crate::model::line_id::LineId;
use crate::model::rows::{Aside, CellPlace, Mark};
use crate::model::values::trim;
use crate::read::{Batch, CellKind, Row};

/// A cell that outlives its row.
#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::shape) struct Cell {
    pub text: String,
    pub kind: CellKind,
    pub origin: CellPlace,
}

impl Cell {
    pub fn of(row: Row<'_>, column: usize) -> Self {
        Self { text: trim(row.cells.get(column)).to_owned(), kind: row.kind(column), origin: row.origin(column) }
    }

    /// Text that is taken or worked out from a row's cell.
    pub fn from_part_of(row: Row<'_>, column: usize, text: impl Into<String>) -> Self {
        Self { text: text.into(), kind: CellKind::Text, origin: row.origin(column) }
    }
}

/// Lines must be written in the order of their rows, and within a row in the order of their parts.
#[derive(Default)]
pub(in crate::shape) struct Lines {
    batch: Batch,
    /// How many cells a line has.
    width: usize,
    splits_rows: bool,
    /// Of the line that is being written.
    cells: Cells,
    kinds: Vec<CellKind>,
    origins: Vec<CellPlace>,
}

impl Lines {
    pub fn new(width: usize, splits_rows: bool) -> Self {
        Self { width, splits_rows, ..Self::default() }
    }

    pub fn take(&mut self) -> Batch {
        self.batch.take()
    }

    pub fn is_full(&self) -> bool {
        self.batch.is_full()
    }

    #[inline]
    pub fn text(&mut self, text: &str, kind: CellKind, origin: CellPlace) {
        self.cells.push(text);
        self.kinds.push(kind);
        self.origins.push(origin);
    }

    pub fn cell(&mut self, cell: &Cell) {
        self.text(&cell.text, cell.kind, cell.origin);
    }

    pub fn blank(&mut self) {
        self.text("", CellKind::Text, CellPlace::default());
    }

    #[inline]
    pub fn copy(&mut self, row: Row<'_>, columns: impl IntoIterator<Item = usize>) {
        columns.into_iter().for_each(|column| self.text(row.cells.get(column), row.kind(column), row.origin(column)));
    }

    /// Ends a line that stands for a whole row. Cells that were not written are blank.
    pub fn end(&mut self, row: Row<'_>, mark: Option<Mark>) {
        self.end_part(row, None, mark);
    }

    /// Ends the line that the cell in `column` gives.
    pub fn end_part(&mut self, row: Row<'_>, column: Option<usize>, mark: Option<Mark>) {
        (self.cells.len()..self.width).for_each(|_| self.blank());
        let has_kinds = !row.kinds.is_empty() || self.kinds.iter().any(|kind| *kind != CellKind::Text);
        self.batch.push(Row {
            index: self.index(row, column),
            cells: self.cells.line(),
            kinds: if has_kinds { &self.kinds } else { &[] },
            origins: &self.origins,
            mark,
            ..row
        });
        self.cells.clear();
        self.kinds.clear();
        self.origins.clear();
    }

    /// Passes a row on as it is.
    pub fn pass(&mut self, row: Row<'_>) {
        self.batch.push(Row { index: self.index(row, None), ..row });
    }

    pub fn set_aside(&mut self, row: Row<'_>, aside: &'static Aside) {
        self.pass(Row { mark: Some(Mark::Aside(aside)), ..row });
    }

    /// Passes on a row of a text file that has too few or too many cells for a table of `width` columns, so that it
    /// does not fit the new table either, and is quarantined.
    pub fn pass_ragged(&mut self, row: Row<'_>, width: usize) {
        if row.cells.len() <= width {
            return self.pass(row);
        }
        self.copy(row, 0..width);
        (width..self.width).for_each(|_| self.blank());
        self.copy(row, width..row.cells.len());
        self.end(row, None);
    }

    fn index(&self, row: Row<'_>, column: Option<usize>) -> u64 {
        if self.splits_rows { LineId::split(row.index, column).number() } else { row.index }
    }
}
