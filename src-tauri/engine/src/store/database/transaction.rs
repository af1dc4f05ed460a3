//! A borrowed connection, and its transactions.

use std::cell::Cell;

use rusqlite::Connection;

use super::migrate;
use super::migrate::MIGRATIONS;
use super::pool::{Cache, Link, lock};
use crate::model::problem::{Code, Problem, Result};
use crate::store::Store;

/// One connection. Each file of this folder adds its own methods.
pub(crate) struct Ledger {
    /// None only while it is dropped.
    link: Option<Link>,
    store: Store,
    inside: Cell<Inside>,
}

#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Nothing,
    Snapshot,
    Write,
}

impl Ledger {
    pub(crate) fn new(store: Store, link: Link) -> Self {
        Self { link: Some(link), store, inside: Cell::new(Inside::Nothing) }
    }

    fn link(&self) -> &Link {
        self.link.as_ref().expect("a ledger has its connection until it is dropped")
    }

    pub(crate) fn sql(&self) -> &Connection {
        &self.link().sql
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// One durable transaction, which waits its turn behind any other writer. Inside another it simply runs.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.write_with("PRAGMA synchronous = FULL; BEGIN IMMEDIATE", work)
    }

    /// The same without waiting for the disk, for staged data that a later `write` makes durable.
    pub fn write_staged<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.write_with("PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE", work)
    }

    /// Reads that all see one moment. Inside another transaction it simply runs.
    pub fn snapshot<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.inside.get() != Inside::Nothing {
            return work();
        }
        let _open = self.begin("BEGIN", Inside::Snapshot)?;
        work()
    }

    fn write_with<T>(&self, begin: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let this_thread = Some(std::thread::current().id());
        match self.inside.get() {
            Inside::Write => return work(),
            Inside::Snapshot => return Err(misuse("a write began inside a snapshot")),
            // It would wait for itself for ever.
            Inside::Nothing if *lock(&self.store.shared.writer) == this_thread => {
                return Err(misuse("a write began inside another connection's write"));
            }
            Inside::Nothing => {}
        }
        let _turn = self.link().queue.wait()?;
        let _open = self.begin(begin, Inside::Write)?;
        *lock(&self.store.shared.writer) = this_thread;
        // A newer Vouch may have upgraded the workspace since this one opened it.
        migrate::version(self.sql(), MIGRATIONS.len())?;
        let result = work().and_then(|value| Ok(self.sql().execute_batch("COMMIT").map(|()| value)?));
        if result.is_err() {
            // What the transaction cached has ids that will be given out again.
            *lock(&self.store.shared.cache) = Cache::default();
        }
        result
    }

    fn begin(&self, statement: &str, inside: Inside) -> Result<Open<'_>> {
        self.sql().execute_batch(statement)?;
        self.inside.set(inside);
        Ok(Open(self))
    }
}

fn misuse(what: &str) -> Problem {
    Problem::new(Code::Database, format!("Vouch has a fault: {what}. Nothing was changed."))
}

/// Rolls back whatever was not committed, on a panic too.
struct Open<'a>(&'a Ledger);

impl Drop for Open<'_> {
    fn drop(&mut self) {
        let ledger = self.0;
        if !ledger.sql().is_autocommit() {
            let _ = ledger.sql().execute_batch("ROLLBACK");
        }
        if ledger.inside.replace(Inside::Nothing) == Inside::Write {
            *lock(&ledger.store.shared.writer) = None;
        }
    }
}

impl Drop for Ledger {
    fn drop(&mut self) {
        self.store.take_back(self.link.take());
    }
}
