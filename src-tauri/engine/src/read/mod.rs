//! Bytes to rows of text with their positions. It knows no fields.

mod batch;
mod encoding;
mod format;
mod header;
mod limits;
mod original;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod text;

use crate::model::data::{Origin, Reading};
use crate::model::problem::Result;

pub(crate) use self::batch::{Batch, CellKind, Row};
pub(crate) use self::original::{OnDisk, Original, ReadSeek};
pub(crate) use self::table::{Ending, Table, write_csv};

/// Takes a batch and the thousandths of the file read so far, and says whether it wants more.
type Sink<'a> = &'a mut dyn FnMut(Batch, u64) -> Result<bool>;

/// Says whether a cell is a heading that the caller knows.
type IsHeading<'a> = &'a dyn Fn(&str) -> bool;

fn reading(setting: &str, label: &str, value: &str, origin: Origin, evidence: impl Into<String>) -> Reading {
    Reading { setting: setting.into(), label: label.into(), value: value.into(), origin, evidence: evidence.into() }
}

fn thousandths(done: u64, total: u64) -> u64 {
    (done.saturating_mul(1000) / total.max(1)).min(1000)
}
