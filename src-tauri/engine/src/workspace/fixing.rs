//! Correcting what was loaded.

use std::collections::BTreeMap;
use std::path::Path;

use crate::ledger::Ledger;
use crate::ledger::loads::StoredLoad;
use crate::load::browse::grid;
use crate::load::fix::{corrections, undo};
use crate::load::{commit, fix};
use crate::model::data::{
    CellChange, ChangePreview, Corrections, FixOutcome, FixRequest, GridRow, Intent, Load, Repeats,
};
use crate::model::line_id::LineId;
use crate::{Job, Result, Workspace};

impl Workspace {
    fn work_on<T>(&self, load: &str, work: impl FnOnce(&Ledger, &StoredLoad) -> Result<T>) -> Result<T> {
        let ledger = self.store.ledger()?;
        work(&ledger, &ledger.load(load)?)
    }

    /// How a row would come out on its own with these values. It stores nothing.
    pub fn try_fix(&self, load: &str, row: u64, values: &BTreeMap<String, String>) -> Result<GridRow> {
        self.look_at(load, |ledger, load| grid::try_fix(ledger, load, row, values))
    }

    /// Fixes rows of a draft, held or committed load. Changing another load's pay is `ERR_CHANGES_RECORDS`.
    pub fn fix(&self, request: &FixRequest, job: &Job) -> Result<FixOutcome> {
        self.work_on(&request.load, |ledger, load| fix::fix(ledger, load, request, job))
    }

    /// Brings dismissed rows back, or makes records of rows that were set aside. It is a fix like any other.
    pub fn reinstate(&self, load: &str, rows: &[u64], reason: &str, merge: bool, job: &Job) -> Result<FixOutcome> {
        self.work_on(load, |ledger, load| fix::reinstate(ledger, load, rows, reason, merge, job))
    }

    /// Says that rows are no records, as a total or a note is. It is a fix like any other.
    pub fn set_aside(&self, load: &str, rows: &[u64], reason: &str, merge: bool, job: &Job) -> Result<FixOutcome> {
        self.work_on(load, |ledger, load| fix::set_aside(ledger, load, rows, reason, merge, job))
    }

    /// The number by which a load knows a row or a cell. It fails if a row gives several lines, and any could be meant.
    pub fn find_line(&self, load: &str, meant: LineId) -> Result<u64> {
        let ledger = self.store.ledger()?;
        grid::find_line(&ledger, &ledger.load(load)?, meant)
    }

    /// Keeps or adds up a held or committed load's rows that share a key. It is a fix like any other.
    pub fn settle_repeats(
        &self,
        load: &str,
        repeats: Repeats,
        reason: &str,
        merge: bool,
        job: &Job,
    ) -> Result<FixOutcome> {
        self.work_on(load, |ledger, load| fix::settle_repeats(ledger, load, repeats, reason, merge, job))
    }

    /// Takes back a load's latest fix.
    pub fn undo_fix(&self, load: &str, job: &Job) -> Result<Load> {
        self.work_on(load, |ledger, load| fix::take_back(ledger, load, job))
    }

    /// Validates a load's quarantined rows again, with the source's settings and the tables as they are now.
    pub fn replay(&self, load: &str, reason: &str, merge: bool, job: &Job) -> Result<FixOutcome> {
        self.work_on(load, |ledger, load| fix::replay(ledger, load, reason, merge, job))
    }

    /// What a corrected quarantine file changes, or None if the file is not one.
    pub fn corrections(&self, file: &Path) -> Result<Option<Corrections>> {
        corrections::preview(&self.store.ledger()?, file)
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
        corrections::take(&self.store.ledger()?, file, others, reason, merge, job)
    }

    /// What a commit or an undo would do to the current records. It changes nothing.
    pub fn preview(&self, load: &str, intent: &Intent, job: &Job) -> Result<ChangePreview> {
        self.preview_listing(load, intent, None, job)
    }

    /// The same, listing up to `listed` records in place of the usual 200.
    pub fn preview_listing(
        &self,
        load: &str,
        intent: &Intent,
        listed: Option<usize>,
        job: &Job,
    ) -> Result<ChangePreview> {
        let listed = listed.unwrap_or(200).max(1);
        self.work_on(load, |ledger, load| match intent {
            Intent::Commit { change } => commit::preview(ledger, load, change, listed, job),
            Intent::Undo => undo::preview(ledger, load, listed, job),
        })
    }

    /// Withdraws a load and its fixes. Its history stays.
    pub fn undo(&self, load: &str, reason: &str, job: &Job) -> Result<Load> {
        job.check()?;
        let ledger = self.store.ledger()?;
        undo::undo(&ledger, ledger.load_key(load)?, reason)?;
        ledger.view_by_id(ledger.load_key(load)?)
    }
}
