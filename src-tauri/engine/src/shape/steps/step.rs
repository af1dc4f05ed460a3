//! What every step is: something that is fitted to a table's outline, and then rewrites its rows one by one.

use super::lines::Lines;
use crate::model::data::ShapeStep;
use crate::model::headings::fold;
use crate::model::problem::Result;
use crate::model::values::trim;
use crate::read::Row;
use crate::shape::cells::filled;
use crate::shape::outline::Outline;

/// Rewrites rows as lines. It does no I/O. Rows that an earlier step has marked go round it.
pub(in crate::shape) trait Reshaper {
    fn take(&mut self, row: Row<'_>, out: &mut Lines) -> Result<()>;

    /// After the last row.
    fn finish(&mut self, _out: &mut Lines) -> Result<()> {
        Ok(())
    }

    /// A marked row has gone round it.
    fn interrupt(&mut self) {}

    /// Where the step asks for it, this is shown every row before `take` is given the first.
    fn look_ahead(&mut self, _row: Row<'_>) {}
}

/// A step, ready for one reading of one file.
pub(in crate::shape) struct Fitted {
    /// With whatever was found in the file.
    pub step: ShapeStep,
    /// What it does here, in the admin's words.
    pub evidence: String,
    /// The headings of its lines.
    pub headers: Vec<String>,
    pub reshaper: Box<dyn Reshaper>,
    pub layout: LineLayout,
    /// For a step that reads the file's own rows: the last row above them, which is then a title.
    pub starts_after: Option<u64>,
    pub looks_ahead: bool,
}

/// How a step's lines stand to its rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::shape) enum LineLayout {
    /// One line for a row, which begins with the row's own columns.
    SameColumns,
    /// At most one line for a row, with other columns.
    OtherColumns,
    /// One row may give several lines, with other columns.
    SplitRows,
}

impl Fitted {
    pub fn new(step: ShapeStep, evidence: String, headers: Vec<String>, reshaper: impl Reshaper + 'static) -> Self {
        let (reshaper, layout) = (Box::new(reshaper), LineLayout::SameColumns);
        Self { step, evidence, headers, reshaper, layout, starts_after: None, looks_ahead: false }
    }
}

/// How much a file needs a step that Vouch has recognised in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// Without it the file would be misread.
    Certain,
    /// Only if it brings a field that is lacking.
    IfFieldsLack,
}

/// Leaves every row as it is.
pub(super) struct Unchanged;

impl Reshaper for Unchanged {
    fn take(&mut self, row: Row<'_>, out: &mut Lines) -> Result<()> {
        out.pass(row);
        Ok(())
    }
}

/// Some headings, and then new ones. An old one that a new one would be taken for is told apart.
pub(super) fn with_headings<'a>(old: impl IntoIterator<Item = &'a String>, new: &[&str]) -> Vec<String> {
    let is_taken = |heading: &str| new.iter().any(|new| fold(new) == fold(heading));
    let old = old.into_iter().map(|old| if is_taken(old) { format!("{} (previous)", trim(old)) } else { old.clone() });
    old.chain(new.iter().map(|&new| new.to_owned())).collect()
}

/// Tells the rows whose cells are under their headings from those of a text file that have too few or too many.
#[derive(Clone, Copy)]
pub(super) struct RowWidth {
    /// The columns of the table, and those up to the last with a heading.
    pub columns: usize,
    named: usize,
    /// The cells that most rows have.
    usual: usize,
}

impl RowWidth {
    pub fn of(outline: &Outline) -> Self {
        let mut lengths: Vec<usize> = outline.records().map(|row| row.cells.len()).collect();
        lengths.sort_unstable();
        let named = outline.headers.iter().rposition(|heading| !trim(heading).is_empty()).map_or(0, |last| last + 1);
        Self { columns: outline.width(), named, usual: lengths.get(lengths.len() / 2).copied().unwrap_or(0) }
    }

    #[inline]
    pub fn is_ragged(self, row: Row<'_>) -> bool {
        row.kinds.is_empty() && row.cells.len() < self.named || self.is_too_long(row)
    }

    #[inline]
    pub fn is_too_long(self, row: Row<'_>) -> bool {
        let has_more = || row.cells.len() > self.usual || filled(row.cells).any(|(column, _)| column >= self.columns);
        row.unclosed_quote || row.kinds.is_empty() && row.cells.len() > self.columns && has_more()
    }
}
