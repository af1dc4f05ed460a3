//! The handle on a workspace's ledger. The other files of this layer add their methods to it.

use std::collections::HashMap;
use std::sync::Arc;

use crate::model::data::TableVersion;
use crate::model::problem::Result;
use crate::model::types::RecordType;
use crate::rules::Tables;
use crate::store::{Db, Sql, Store};

/// The ledger, through one connection.
pub(crate) struct Ledger(pub(super) Db);

/// What is costly to parse and never changes once it is committed.
#[derive(Default)]
pub(super) struct Cache {
    /// By `record_types.id`.
    pub types: HashMap<i64, Arc<RecordType>>,
    pub tables: Option<(Vec<TableVersion>, Arc<Tables>)>,
}

impl Store {
    pub fn ledger(&self) -> Result<Ledger> {
        self.connect().map(Ledger)
    }
}

impl Ledger {
    pub fn store(&self) -> &Store {
        self.0.store()
    }

    pub fn sql(&self) -> Sql<'_> {
        self.0.sql()
    }

    pub fn db(&self) -> &Db {
        &self.0
    }

    pub(super) fn cache<T>(&self, read: impl FnOnce(&mut Cache) -> T) -> T {
        self.0.cache(read)
    }

    /// See [`Db::write`].
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.0.write(work)
    }

    /// See [`Db::write_staged`].
    pub fn write_staged<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.0.write_staged(work)
    }

    /// See [`Db::snapshot`].
    pub fn snapshot<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.0.snapshot(work)
    }
}
