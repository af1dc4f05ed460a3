//! Writing files for people and for the next system.

use std::path::Path;

use crate::export::period::Purpose;
use crate::export::{bundle, current, layout, load, note, period};
use crate::model::data::{ExportOptions, Exported, HistoryQuery, Layout};
use crate::{Job, Result, Workspace};

impl Workspace {
    /// Writes a load's outputs. A held load gets the quarantine file and report only; an undone one gets the report
    /// and `changes.csv`.
    pub fn export(&self, load: &str, options: &ExportOptions, job: &Job) -> Result<Exported> {
        load::export(&self.store.ledger()?, load, options, job)
    }

    /// Writes the current records of a period across sources, with their totals, and hands out what is owed for them.
    pub fn export_period(&self, query: &HistoryQuery, options: &ExportOptions, job: &Job) -> Result<Exported> {
        period::export(&self.store.ledger()?, query, Purpose::Pay, options, job)
    }

    /// The same as a copy to read, which hands nothing out.
    pub fn export_period_to_read(&self, query: &HistoryQuery, options: &ExportOptions, job: &Job) -> Result<Exported> {
        period::export(&self.store.ledger()?, query, Purpose::Read, options, job)
    }

    /// Prints the current records as canonical CSV.
    pub fn records(&self, query: &HistoryQuery, out: &mut dyn std::io::Write) -> Result<()> {
        current::print(&self.store.ledger()?, query, out)
    }

    /// Writes a load's evidence bundle. It writes over an earlier bundle, and over no other file.
    pub fn bundle(&self, load: &str, zip: &Path, job: &Job) -> Result<()> {
        bundle::write(&self.store.ledger()?, load, zip, job)
    }

    /// A note to the vendor that lists what to correct, without personal data.
    pub fn vendor_note(&self, load: &str) -> Result<String> {
        let ledger = self.store.ledger()?;
        ledger.snapshot(|| note::vendor_note(&ledger, &ledger.load(load)?))
    }

    /// The saved layouts, by name.
    pub fn layouts(&self) -> Result<Vec<Layout>> {
        layout::all(&self.store.ledger()?)
    }

    /// Checks a layout and saves it, in place of any with the same name.
    pub fn save_layout(&self, layout: &Layout) -> Result<()> {
        layout::save(&self.store.ledger()?, layout)
    }

    /// Removes a saved layout. The audit chain keeps what it was.
    pub fn remove_layout(&self, name: &str) -> Result<()> {
        layout::remove(&self.store.ledger()?, name)
    }

    /// The first lines that a layout would write, from the latest load of its type, masked.
    pub fn preview_layout(&self, layout: &Layout) -> Result<String> {
        let ledger = self.store.ledger()?;
        ledger.snapshot(|| layout::preview(&ledger, layout))
    }
}
