//! The workspace's SQLite database. All of its SQL is in this folder.

pub(crate) mod loads;
mod outbox;
pub(crate) mod records;

use std::path::Path;
use std::sync::Arc;

use rusqlite::Connection;

use crate::job::Job;
use crate::problem::{Problem, Result};
use crate::read::{Original, ReadSeek};
use crate::rules::Tables;
use crate::schema::RecordType;
use crate::view::{AuditEntry, FileInfo, Preferences, Settings, Stamp, TableKind, TableVersion};

/// An open workspace: it lends connections, to any thread.
#[derive(Clone)]
pub(crate) struct Store {}

impl Store {
    pub fn dir(&self) -> &Path {
        unimplemented!()
    }
    /// A connection from the pool, to which it returns when dropped.
    pub fn ledger(&self) -> Result<Ledger> {
        unimplemented!()
    }
    /// Copies a file in, unless its bytes are there already. Until a load refers to it, it may be swept away.
    pub fn keep_original(&self, path: &Path, job: &Job) -> Result<StoredOriginal> {
        unimplemented!()
    }
    pub fn original(&self, id: i64) -> Result<StoredOriginal> {
        unimplemented!()
    }
}

/// One connection. Each file of this folder adds its own methods.
pub(crate) struct Ledger {}

impl Ledger {
    fn sql(&self) -> &Connection {
        unimplemented!()
    }
    /// One durable transaction, which waits its turn behind any other writer. Inside another it simply runs.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        unimplemented!()
    }
    /// The same without waiting for the disk, for staged data that a later `write` makes durable.
    pub fn write_staged<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        unimplemented!()
    }
    /// Reads that all see one moment. Inside another transaction it simply runs.
    pub fn snapshot<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        unimplemented!()
    }

    /// Appends to the chain, inside a `write`. `load` is `loads.id`.
    pub fn audit(&self, action: &str, load: Option<i64>, summary: &str, detail: serde_json::Value) -> Result<()> {
        unimplemented!()
    }
    /// Oldest first.
    pub fn audit_of_load(&self, load: i64) -> Result<Vec<AuditEntry>> {
        unimplemented!()
    }
    pub fn audit_head(&self) -> Result<Option<AuditEntry>> {
        unimplemented!()
    }
    pub fn preferences(&self) -> Result<Preferences> {
        unimplemented!()
    }
    /// A small named JSON value, such as the saved layouts or the automation settings.
    pub fn setting<T: serde::de::DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        unimplemented!()
    }
    pub fn put_setting<T: serde::Serialize>(&self, name: &str, value: &T) -> Result<()> {
        unimplemented!()
    }

    /// By name, whatever its letter case.
    pub fn source(&self, name: &str) -> Result<Option<StoredSource>> {
        unimplemented!()
    }
    pub fn source_by_id(&self, id: i64) -> Result<StoredSource> {
        unimplemented!()
    }
    pub fn all_sources(&self) -> Result<Vec<StoredSource>> {
        unimplemented!()
    }
    /// Inside a `write`: makes the source if it is new, and audits a change of settings. Returns its id.
    pub fn save_source(&self, source: &StoredSource) -> Result<i64> {
        unimplemented!()
    }

    /// A built-in or saved type by name, or a Table Schema file by path. It stores nothing.
    pub fn find_type(&self, name_or_path: &str) -> Result<Arc<RecordType>> {
        unimplemented!()
    }
    /// The latest version of every type, the built-in ones first.
    pub fn all_types(&self) -> Result<Vec<Arc<RecordType>>> {
        unimplemented!()
    }
    /// Inside a `write`: stores this version unless it is there, and returns `record_types.id`.
    pub fn keep_type(&self, record_type: &RecordType) -> Result<i64> {
        unimplemented!()
    }
    /// Cached.
    pub fn type_by_id(&self, id: i64) -> Result<Arc<RecordType>> {
        unimplemented!()
    }

    /// The versions now in force, of those kinds that have one.
    pub fn current_tables(&self, kinds: &[TableKind]) -> Result<Vec<TableVersion>> {
        unimplemented!()
    }
    pub fn stored_table(&self, kind: TableKind, version: u32) -> Result<crate::rules::StoredTable> {
        unimplemented!()
    }
    pub fn tables(&self, versions: &[TableVersion]) -> Result<Arc<Tables>> {
        unimplemented!()
    }

    /// Inside a `write`: removes originals that no load refers to and no process holds.
    pub fn sweep_originals(&self) -> Result<()> {
        unimplemented!()
    }
}

/// Now, by the operating-system user.
pub(crate) fn stamp(reason: Option<&str>) -> Stamp {
    unimplemented!()
}

/// `sources`. Its `id` is 0 until it is saved.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct StoredSource {
    pub id: i64,
    pub name: String,
    pub record_type: String,
    pub settings: Settings,
    /// The column names of its last file, and how that file was read.
    pub columns: Vec<String>,
    pub readings: Vec<crate::view::Reading>,
}

/// The source of a file that names none. It saves no settings.
pub(crate) const DEFAULT_SOURCE: &str = "default";

/// A lock file that shows other processes that something unfinished is still in use.
pub(crate) struct Claim {}
impl Store {
    pub fn claim(&self, name: &str) -> Result<Claim> {
        unimplemented!()
    }
}
impl Ledger {
    /// Whether any live process, this one included, holds that claim.
    pub fn is_claimed(&self, name: &str) -> bool {
        unimplemented!()
    }
}

/// `originals`. While this lives, it is not swept away.
pub(crate) struct StoredOriginal {
    pub id: i64,
    /// The name is the one given to `keep_original`, and blank from `original`.
    pub file: FileInfo,
}

impl Original for StoredOriginal {
    fn len(&self) -> u64 {
        self.file.bytes
    }
    fn open(&self) -> Result<Box<dyn ReadSeek + '_>> {
        unimplemented!()
    }
}

impl From<rusqlite::Error> for Problem {
    fn from(error: rusqlite::Error) -> Self {
        unimplemented!()
    }
}
