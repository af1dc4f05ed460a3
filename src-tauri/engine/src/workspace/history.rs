//! Looking back.

use crate::ledger::Ledger;
use crate::ledger::loads::StoredLoad;
use crate::load::browse::{grid, search, trace};
use crate::load::commit::findings;
use crate::model::data::{HistoryQuery, Load, LoadSummary, RecordHit, RowPage, RowQuery, Trace};
use crate::{Job, Result, Workspace};

impl Workspace {
    /// Reads a load and more about it, all as they were at one moment.
    pub(super) fn look_at<T>(&self, load: &str, look: impl FnOnce(&Ledger, &StoredLoad) -> Result<T>) -> Result<T> {
        let ledger = self.store.ledger()?;
        ledger.snapshot(|| look(&ledger, &ledger.load(load)?))
    }

    /// The held, loaded and undone loads that match, newest first.
    pub fn loads(&self, query: &HistoryQuery) -> Result<Vec<LoadSummary>> {
        let ledger = self.store.ledger()?;
        ledger.snapshot(|| search::loads(&ledger, query))
    }

    /// Everything known about one load.
    pub fn load(&self, load: &str) -> Result<Load> {
        self.look_at(load, Ledger::view)
    }

    /// Up to 1,000 of a load's rows.
    pub fn rows(&self, load: &str, query: &RowQuery) -> Result<RowPage> {
        self.look_at(load, |ledger, load| grid::page(ledger, load, query))
    }

    /// The first 200 current records that match.
    pub fn search(&self, query: &HistoryQuery, job: &Job) -> Result<Vec<RecordHit>> {
        let ledger = self.store.ledger()?;
        ledger.snapshot(|| search::records(&ledger, query, job))
    }

    /// A row's cells as they were sent, its rule, and every version of its record.
    pub fn trace(&self, load: &str, row: u64) -> Result<Trace> {
        self.look_at(load, |ledger, load| trace::trace(ledger, load, row))
    }

    /// Marks a finding as checked, with a note that is audited.
    pub fn check_finding(&self, load: &str, finding: &str, note: &str) -> Result<Load> {
        let ledger = self.store.ledger()?;
        findings::check(&ledger, ledger.load_key(load)?, finding, note)?;
        ledger.view_by_id(ledger.load_key(load)?)
    }
}
