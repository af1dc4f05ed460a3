//! Lock files that show other processes that something unfinished is still in use.

use std::fs::{self, File};
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use crate::model::problem::Result;
use crate::store::database::pool::LOCKS;
use crate::store::{Store, files};

const PREFIX: &str = "claim-";

/// Held until it is dropped or the process dies. Any number may have the same name.
pub(crate) struct Claim {
    path: PathBuf,
    _locked: File,
}

/// A name may hold anything, and a file's name may not.
fn prefix(name: &str) -> String {
    format!("{PREFIX}{}-", hex::encode(&Sha256::digest(name)[..12]))
}

impl Store {
    pub fn claim(&self, name: &str) -> Result<Claim> {
        loop {
            let path = self.dir().join(LOCKS).join(format!("{}{}", prefix(name), uuid::Uuid::new_v4().simple()));
            let file = files::lock_file(&path)?;
            file.lock()?;
            // Before it was locked, another process may have taken it for a dead one's and removed it.
            if path.exists() {
                return Ok(Claim { path, _locked: file });
            }
        }
    }

    /// Counts the live claims whose files start with `prefix`, and removes the dead ones. In doubt a claim is live.
    fn live_claims(&self, prefix: &str) -> usize {
        let Ok(entries) = fs::read_dir(self.dir().join(LOCKS)) else { return 1 };
        let is_live = |path: PathBuf| match File::open(&path) {
            Ok(file) if file.try_lock_shared().is_ok() => {
                let _ = fs::remove_file(&path);
                false
            }
            Ok(_) => true,
            Err(error) => error.kind() != std::io::ErrorKind::NotFound,
        };
        entries
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix) && is_live(entry.path()))
            .count()
    }

    pub(crate) fn has_claims(&self) -> bool {
        self.live_claims(PREFIX) > 0
    }

    pub(crate) fn sweep_claims(&self) {
        self.live_claims(PREFIX);
    }

    /// Whether any live process, this one included, holds that claim.
    pub fn is_claimed(&self, name: &str) -> bool {
        self.live_claims(&prefix(name)) > 0
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
