//! The handle through which the tables are read and written.

use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Row};

use crate::model::problem::Result;
use crate::store::packing::Bundle;

/// A connection that takes no SQL from outside the store.
#[derive(Clone, Copy)]
pub(crate) struct Sql<'a>(pub(in crate::store) &'a Connection);

impl Sql<'_> {
    /// Returns how many rows it changed.
    pub(super) fn run(self, statement: &str, values: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(statement)?.execute(values)?)
    }

    /// Returns the new row's id.
    pub(super) fn insert(self, statement: &str, values: impl Params) -> Result<i64> {
        Ok(self.0.prepare_cached(statement)?.insert(values)?)
    }

    pub(super) fn exists(self, select: &str, values: impl Params) -> Result<bool> {
        Ok(self.0.prepare_cached(select)?.exists(values)?)
    }

    /// The first column of the first row, which must be there.
    pub(super) fn value<T: FromSql>(self, select: &str, values: impl Params) -> Result<T> {
        Ok(self.0.prepare_cached(select)?.query_row(values, |row| row.get(0))?)
    }

    pub(super) fn optional<T: FromSql>(self, select: &str, values: impl Params) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(select)?.query_row(values, |row| row.get(0)).optional()?)
    }

    /// The first column of every row.
    pub(super) fn column<T: FromSql>(self, select: &str, values: impl Params) -> Result<Vec<T>> {
        self.rows(select, values, |row| row.get(0))
    }

    pub(super) fn rows<T>(
        self,
        select: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(select)?.query_map(values, read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Checks and unpacks the columns `sha256` and `data` of the first row.
    pub(super) fn bundle(self, select: &str, values: impl Params) -> Result<Option<Bundle>> {
        self.0.prepare_cached(select)?.query_and_then(values, Bundle::read)?.next().transpose()
    }
}
