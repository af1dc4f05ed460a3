//! Bytes to rows of text with their positions. It knows no fields.

use std::io::{Read, Seek};
use std::path::Path;

use crate::cells::{Cells, Line};
use crate::problem::Result;
use crate::view::{ReadOptions, Reading};

pub(crate) trait ReadSeek: Read + Seek + Send {}
impl<T: Read + Seek + Send> ReadSeek for T {}

/// A file's bytes, wherever they are kept.
pub(crate) trait Original: Send + Sync {
    fn len(&self) -> u64;
    fn open(&self) -> Result<Box<dyn ReadSeek + '_>>;
}

impl Original for Vec<u8> {
    fn len(&self) -> u64 {
        self.as_slice().len() as u64
    }
    fn open(&self) -> Result<Box<dyn ReadSeek + '_>> {
        Ok(Box::new(std::io::Cursor::new(self.as_slice())))
    }
}

/// A file where it lies.
pub(crate) struct OnDisk {}
impl OnDisk {
    /// Refuses a folder, a missing file, and one past the size limit.
    pub fn new(path: &Path) -> Result<Self> {
        unimplemented!()
    }
}
impl Original for OnDisk {
    fn len(&self) -> u64 {
        unimplemented!()
    }
    fn open(&self) -> Result<Box<dyn ReadSeek + '_>> {
        unimplemented!()
    }
}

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
    /// As read, untrimmed. A workbook's rows are padded to the headings; a text file's may be short or long.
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
    cells: Cells,
    /// Empty, or one for each cell.
    kinds: Vec<CellKind>,
    positions: Vec<Position>,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.positions.len()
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
        if !row.kinds.is_empty() {
            self.kinds.resize(self.cells.len(), CellKind::Text);
            self.kinds.extend_from_slice(row.kinds);
        }
        self.cells.push_line(row.cells);
        if !self.kinds.is_empty() {
            self.kinds.resize(self.cells.len(), CellKind::Text);
        }
        let Row { index, line, unclosed_quote, .. } = row;
        self.positions.push(Position { index, line, cells_end: self.cells.len() as u32, unclosed_quote });
    }
}

/// How a file is laid out.
#[derive(Debug, Clone)]
pub(crate) struct Table {
    /// `format`, then `encoding`, `delimiter`, `quote` and `line_ends` or else `sheet`, then `header_row`.
    pub readings: Vec<Reading>,
    pub sheets: Vec<String>,
    pub header_row: u64,
    /// As written, with two-row headings joined. The empty heading after a trailing delimiter is kept.
    pub headers: Vec<String>,
    /// Every row above the data other than the heading row itself, blank ones and a `sep=` line too.
    pub titles: Batch,
    /// The first rows below the headings, up to 200.
    pub sample: Batch,
    /// Up to five rows with text outside ASCII, from what detection saw.
    pub accented: Batch,
}

/// What is known once the last row is read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Ending {
    /// The last row is short, or inside a quote, and has no line end.
    pub cut_short: bool,
    /// Such as that hidden rows were read.
    pub notes: Vec<String>,
}

impl Table {
    /// Quick whatever the file's size. `is_heading` says whether a cell is a heading that the caller knows, which
    /// helps to choose the heading row and the sheet. A file of headings alone is fine here.
    pub fn detect(original: &dyn Original, options: &ReadOptions, is_heading: &dyn Fn(&str) -> bool) -> Result<Self> {
        unimplemented!()
    }

    /// Hands over every row below the headings, blank ones too, with the fraction read so far in thousandths.
    pub fn read(&self, original: &dyn Original, take: &mut dyn FnMut(Batch, u64) -> Result<()>) -> Result<Ending> {
        unimplemented!()
    }
}
