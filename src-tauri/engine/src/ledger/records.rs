//! Records in key order.

use std::sync::Arc;

use super::Ledger;
use super::loads::StoredLoad;
use crate::cells::Line;
use crate::problem::Result;
use crate::schema::RecordType;
use crate::view::Period;

/// The records of one type from one source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Book {
    pub source: i64,
    pub record_type: String,
}

/// One version of a record.
#[derive(Clone, Copy)]
pub(crate) struct Version<'a> {
    /// The record's stable id within its book. Pay sorts by period start, period end, run, then `person`.
    pub key: &'a [u8],
    /// `loads.id`, and the row of that load.
    pub load: i64,
    pub row: u64,
    /// The version of the type that `values` follows.
    pub record_type: &'a Arc<RecordType>,
    pub values: Line<'a>,
    pub adjustment: bool,
    /// Its pay carried a currency sign other than `$`.
    pub foreign_currency: bool,
    /// How many of its file rows were wholly the same as another that was kept or added.
    pub identical_rows: u32,
}

/// An employee id as keys hold and sort it (bytewise): without leading zeros.
pub(crate) fn person(id: &str) -> &str {
    id.trim_start_matches('0')
}

/// Walks versions in key order, a block at a time. Several can be open at once.
pub(crate) struct Cursor<'l> {
    ledger: &'l Ledger,
}

impl Cursor<'_> {
    /// The version under the cursor, or None at the end.
    pub fn get(&self) -> Option<Version<'_>> {
        unimplemented!()
    }
    pub fn advance(&mut self) -> Result<()> {
        unimplemented!()
    }
    /// Moves forward to the first record of this person or a later one, within the period and run that the cursor
    /// was opened on. It skips whole blocks unread.
    pub fn seek_person(&mut self, person: &str) -> Result<()> {
        unimplemented!()
    }
}

/// A period and run.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PayRun {
    pub start: String,
    pub end: String,
    pub run: String,
}

/// One record that differs from what was exported. `before` and `after` are never both None.
pub(crate) struct Difference<'a> {
    pub before: Option<Version<'a>>,
    pub after: Option<Version<'a>>,
}

impl Ledger {
    pub fn books(&self) -> Result<Vec<Book>> {
        unimplemented!()
    }
    /// A book's current records, in one run or all, as they would be without the load `without`.
    pub fn current(&self, book: &Book, run: Option<&PayRun>, without: Option<i64>) -> Result<Cursor<'_>> {
        unimplemented!()
    }
    /// The records that a load of any status carries, fixes included.
    pub fn carried(&self, load: &StoredLoad, run: Option<&PayRun>) -> Result<Cursor<'_>> {
        unimplemented!()
    }
    /// The runs that a book's standing loads, but for `without`, have or had records in, in key order. Quick.
    pub fn runs(&self, book: &Book, without: Option<i64>) -> Result<Vec<PayRun>> {
        unimplemented!()
    }
    pub fn runs_of(&self, load: &StoredLoad) -> Result<Vec<PayRun>> {
        unimplemented!()
    }
    /// Changes whenever the book's current records may have.
    pub fn revision(&self, book: &Book) -> Result<u64> {
        unimplemented!()
    }
    /// The lines of `changes.csv` for a load whose view has a `paid_warning`: what exporting it now, or its undo,
    /// changes in what was exported.
    pub fn each_difference(&self, load: &StoredLoad, take: &mut dyn FnMut(Difference<'_>) -> Result<()>) -> Result<()> {
        unimplemented!()
    }
    /// Inside a `write`: records and audits that a load's files (name, SHA-256) were written. `pay` says whether its
    /// records or changes were among them.
    pub fn record_export(&self, load: &StoredLoad, folder: &str, files: &[(String, String)], pay: bool) -> Result<()> {
        unimplemented!()
    }
    /// Inside a `write`: notes that these books' current records in a period were exported. Returns a warning if some
    /// had been before.
    pub fn record_period_export(&self, books: &[Book], period: Option<&Period>) -> Result<Option<String>> {
        unimplemented!()
    }
}
