//! The facade: each file here adds one group of methods to [`Workspace`].

mod exports;
mod fixing;
mod history;
mod import;
mod inspect;
mod keeping;

use std::path::{Path, PathBuf};

use crate::ledger::Store;
use crate::problem::Result;

/// A folder that holds every load. Clones share it, and may be used from any thread.
#[derive(Clone)]
pub struct Workspace {
    pub(crate) store: Store,
    pub(crate) drafts: import::Drafts,
}

impl Workspace {
    /// `VOUCH_WORKSPACE`, else the per-user folder.
    pub fn default_dir() -> Result<PathBuf> {
        unimplemented!()
    }
    /// Opens a workspace, making it on first use. An encrypted one fails with `ERR_PASSPHRASE` without the right one.
    pub fn open(dir: &Path, passphrase: Option<&str>) -> Result<Self> {
        unimplemented!()
    }
    pub fn dir(&self) -> &Path {
        self.store.dir()
    }
}
