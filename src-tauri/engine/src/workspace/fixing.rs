//! Correcting what was loaded.

use std::collections::BTreeMap;
use std::path::Path;

use crate::view::{CellChange, ChangePreview, Corrections, FixOutcome, FixRequest, GridRow, Intent, Load};
use crate::{Job, Result, Workspace};

impl Workspace {
    /// How a row would come out with these values. It stores nothing.
    pub fn try_fix(&self, load: &str, row: u64, values: &BTreeMap<String, String>) -> Result<GridRow> {
        unimplemented!()
    }
    /// Fixes rows of a draft, held or committed load. Changing another load's pay is `ERR_CHANGES_RECORDS`.
    pub fn fix(&self, request: &FixRequest, job: &Job) -> Result<FixOutcome> {
        unimplemented!()
    }
    /// Takes back a load's latest fix.
    pub fn undo_fix(&self, load: &str, job: &Job) -> Result<Load> {
        unimplemented!()
    }
    /// Validates a load's quarantined rows again, with the source's settings and the tables as they are now.
    pub fn replay(&self, load: &str, reason: &str, merge: bool, job: &Job) -> Result<FixOutcome> {
        unimplemented!()
    }
    /// What a corrected quarantine file changes, or None if the file is not one.
    pub fn corrections(&self, file: &Path) -> Result<Option<Corrections>> {
        unimplemented!()
    }
    /// Takes the changes to faulty cells, and those `others` that a person chose.
    pub fn apply_corrections(
        &self,
        file: &Path,
        others: &[CellChange],
        reason: &str,
        merge: bool,
        job: &Job,
    ) -> Result<FixOutcome> {
        unimplemented!()
    }
    pub fn preview(&self, load: &str, intent: &Intent, job: &Job) -> Result<ChangePreview> {
        unimplemented!()
    }
    /// Withdraws a load and its fixes. Its history stays.
    pub fn undo(&self, load: &str, reason: &str, job: &Job) -> Result<Load> {
        unimplemented!()
    }
}
