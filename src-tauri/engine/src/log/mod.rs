//! The daily log of loads.

use crate::problem::Problem;
use crate::view::{Fault, Load};

/// The log of one load. Its methods never fail, and may be called from any thread.
pub(crate) struct JobLog {}

/// What every line of one load's log says.
#[derive(Debug, Clone, Default)]
pub(crate) struct Subject {
    pub correlation_id: String,
    pub source: String,
    pub file_name: String,
    /// Empty if the file could not be read.
    pub file_sha256: String,
    pub record_type: String,
    pub type_version: u32,
}

impl JobLog {
    /// Writes `csv.job.started`.
    pub fn start(workspace_dir: &std::path::Path, subject: Subject) -> Self {
        Self {}
    }
    /// `column` is the heading of the faulty cell.
    pub fn row_rejected(&self, row: u64, column: &str, fault: &Fault) {}
    /// Writes `csv.file.failed` for an `Err` or a held load, then `csv.job.finished`.
    pub fn finish(&self, outcome: Result<&Load, &Problem>) {}
}
