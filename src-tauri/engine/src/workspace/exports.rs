//! Writing files for people and for the next system.

use std::path::Path;

use crate::view::{ExportOptions, Exported, HistoryQuery, Layout};
use crate::{Job, Result, Workspace};

impl Workspace {
    /// Writes a load's outputs. A held load gets the quarantine file and report only; an undone one gets the report
    /// and `changes.csv`.
    pub fn export(&self, load: &str, options: &ExportOptions, job: &Job) -> Result<Exported> {
        unimplemented!()
    }
    /// Writes the current records of a period across sources, with their totals.
    pub fn export_period(&self, query: &HistoryQuery, options: &ExportOptions, job: &Job) -> Result<Exported> {
        unimplemented!()
    }
    /// Prints the current records as canonical CSV.
    pub fn records(&self, query: &HistoryQuery, out: &mut dyn std::io::Write) -> Result<()> {
        unimplemented!()
    }
    /// Writes a load's evidence bundle.
    pub fn bundle(&self, load: &str, zip: &Path, job: &Job) -> Result<()> {
        unimplemented!()
    }
    /// A note to the vendor that lists what to correct, without personal data.
    pub fn vendor_note(&self, load: &str) -> Result<String> {
        unimplemented!()
    }
    pub fn layouts(&self) -> Result<Vec<Layout>> {
        unimplemented!()
    }
    pub fn save_layout(&self, layout: &Layout) -> Result<()> {
        unimplemented!()
    }
    pub fn remove_layout(&self, name: &str) -> Result<()> {
        unimplemented!()
    }
    /// The first lines that a layout would write, from the latest load of its type, masked.
    pub fn preview_layout(&self, layout: &Layout) -> Result<String> {
        unimplemented!()
    }
}
