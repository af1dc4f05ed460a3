//! The first rows of a file or a sheet, which are all that is looked at before the whole is read.

use super::limits;
use crate::model::problem::Problem;
use crate::model::rows::Batch;

/// How many rows that are not blank are kept.
const FILLED_ROWS: usize = 300;

#[derive(Debug, Clone)]
pub(crate) struct Head {
    pub rows: Batch,
    /// No more rows follow.
    pub is_whole: bool,
    /// The rows up to this one are kept without being counted.
    counts_after: u64,
    filled: usize,
}

/// The start of one sheet. A file without sheets has one, with no name.
#[derive(Debug, Clone)]
pub(crate) struct Sheet {
    pub name: String,
    pub hidden: bool,
    pub head: Head,
    /// What stopped it from being read, which matters only if it is the sheet with the data.
    pub problem: Option<Problem>,
}

impl Head {
    pub fn new(counts_after: Option<u64>) -> Self {
        Self { rows: Batch::default(), is_whole: true, counts_after: counts_after.unwrap_or(0), filled: 0 }
    }

    /// Keeps the rows that it needs, and says whether it needs more.
    pub fn add(&mut self, batch: &Batch) -> bool {
        for row in batch.rows() {
            self.rows.push(row);
            self.filled += usize::from(!row.is_blank() && row.index > self.counts_after);
            if self.filled >= FILLED_ROWS || row.index > limits::HEADER_ROW + 200 || self.size() > 16 << 20 {
                self.is_whole = false;
                return false;
            }
        }
        true
    }

    /// About how many bytes it holds.
    pub fn size(&self) -> usize {
        self.rows.cells.text.len() + 5 * self.rows.cells.len() + 24 * self.rows.len()
    }
}
