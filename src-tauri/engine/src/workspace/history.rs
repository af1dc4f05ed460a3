//! Looking back.

use crate::view::{HistoryQuery, Load, LoadSummary, RecordHit, RowPage, RowQuery, Trace};
use crate::{Job, Result, Workspace};

impl Workspace {
    /// Newest first.
    pub fn loads(&self, query: &HistoryQuery) -> Result<Vec<LoadSummary>> {
        unimplemented!()
    }
    pub fn load(&self, load: &str) -> Result<Load> {
        unimplemented!()
    }
    pub fn rows(&self, load: &str, query: &RowQuery) -> Result<RowPage> {
        unimplemented!()
    }
    /// The first 200 current records that match.
    pub fn search(&self, query: &HistoryQuery, job: &Job) -> Result<Vec<RecordHit>> {
        unimplemented!()
    }
    pub fn trace(&self, load: &str, row: u64) -> Result<Trace> {
        unimplemented!()
    }
    /// Marks a finding as checked, with a note that is audited.
    pub fn check_finding(&self, load: &str, finding: &str, note: &str) -> Result<Load> {
        unimplemented!()
    }
}
