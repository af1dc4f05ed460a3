//! Checking, encrypting, backing up and restoring the workspace.

use std::path::{Path, PathBuf};

use crate::ledger::{restore, upkeep};
use crate::model::data::{RestorePreview, Verification};
use crate::store::Store;
use crate::{Job, Problem, Result, Workspace};

const SHORTEST_PASSPHRASE: usize = 8;

impl Workspace {
    /// Checks the audit chain, and all that is stored against it. What is wrong is in the answer, and is no error.
    pub fn verify(&self, job: &Job) -> Result<Verification> {
        let ledger = self.store.ledger()?;
        ledger.snapshot(|| {
            let mut found = ledger.verify(job)?;
            found.log_days = crate::automation::log::verify(&ledger, &mut found.problems)?;
            Ok(found)
        })
    }

    /// Whether it has a passphrase.
    pub fn is_encrypted(&self) -> bool {
        self.store.is_encrypted()
    }

    /// Turns encryption on, changes the passphrase, or with None turns it off. No other process may have the
    /// workspace open.
    pub fn set_passphrase(&self, passphrase: Option<&str>, job: &Job) -> Result<()> {
        if passphrase.is_some_and(|passphrase| passphrase.trim().chars().count() < SHORTEST_PASSPHRASE) {
            return Err(Problem::usage(format!(
                "A passphrase needs at least {SHORTEST_PASSPHRASE} characters. Four or more words make a good one."
            )));
        }
        upkeep::set_passphrase(&self.store, passphrase, job)
    }

    /// Writes the whole workspace to one file, which is encrypted if the workspace is.
    pub fn backup(&self, file: &Path, job: &Job) -> Result<()> {
        upkeep::back_up(&self.store, file, job)
    }

    /// What restoring a backup would lose and keep, and which passphrase would then apply. It changes nothing.
    pub fn preview_restore(&self, file: &Path, passphrase: Option<&str>) -> Result<RestorePreview> {
        restore::preview(&self.store.ledger()?, file, passphrase)
    }

    /// Puts a backup in this workspace's place, and returns where the workspace that it displaced is kept.
    /// `passphrase` is the backup's, if that is not the workspace's own.
    pub fn restore(&self, file: &Path, passphrase: Option<&str>, job: &Job) -> Result<PathBuf> {
        Ok(restore::restore(&self.store, file, passphrase, job)?.unwrap_or_default())
    }

    /// The same for a folder whose workspace is missing, or cannot be opened.
    pub fn restore_into(dir: &Path, file: &Path, passphrase: Option<&str>, job: &Job) -> Result<Option<PathBuf>> {
        restore::restore(&Store::enter(dir)?, file, passphrase, job)
    }
}
