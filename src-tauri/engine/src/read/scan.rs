//! What every format's reader is given, and gives back.

use crate::model::data::{Origin, Reading};
use crate::model::problem::Result;
use crate::model::rows::Batch;

/// Takes a batch and the thousandths of the file read so far, and says whether it wants more.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Batch, u64) -> Result<bool>;

/// Says whether a cell is a heading that the caller knows.
pub(crate) type IsHeading<'a> = &'a dyn Fn(&str) -> bool;

/// The rows to hand over.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Extent {
    pub sheet: usize,
    /// The rows up to this one are left out.
    pub after: u64,
    /// A workbook's rows are padded to this many cells.
    pub width: usize,
    /// A text's last row is cut short if it has fewer cells than this.
    pub least_cells: usize,
}

/// What is known once the last row is read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Ending {
    /// The last row is short, or inside a quote, and has no line end.
    pub cut_short: bool,
    /// Such as that hidden rows were read.
    pub notes: Vec<String>,
    pub dates_from_1904: bool,
}

pub(crate) fn reading(setting: &str, label: &str, value: &str, origin: Origin, evidence: impl Into<String>) -> Reading {
    Reading { setting: setting.into(), label: label.into(), value: value.into(), origin, evidence: evidence.into() }
}

pub(super) fn thousandths(done: u64, total: u64) -> u64 {
    (done.saturating_mul(1000) / total.max(1)).min(1000)
}
