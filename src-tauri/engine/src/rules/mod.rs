//! Effective-dated reference tables and their look-ups. No I/O.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::problem::Result;
use crate::read::Row;
use crate::view::{RuleInfo, TableKind, TablePage};

/// The reference tables that one load uses.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub rules: Option<RuleTable>,
    pub roster: Option<Roster>,
}

/// A checked table in its stored form: its kind's own columns, ISO dates and plain numbers.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct StoredTable {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// For exchange rates.
    pub base_currency: Option<String>,
}

impl StoredTable {
    /// Checks a table as a person saved it. Overlaps are `ERR_RULE_OVERLAP`, and other faults `ERR_BAD_TABLE`.
    pub fn parse(
        kind: TableKind,
        headers: &[String],
        rows: &[Row<'_>],
        date_order: Option<crate::view::DateOrder>,
        base_currency: Option<&str>,
    ) -> Result<Self> {
        unimplemented!()
    }
    /// The rules that ship with Vouch, and a note of their sources and limits.
    pub fn starter_rules() -> (Self, &'static str) {
        unimplemented!()
    }
    pub fn page(&self, search: &str, from: usize, limit: usize) -> TablePage {
        unimplemented!()
    }
}

/// The headings of a blank template.
pub(crate) fn template(kind: TableKind) -> &'static [&'static str] {
    unimplemented!()
}

impl Tables {
    pub fn add(&mut self, kind: TableKind, table: &StoredTable) -> Result<()> {
        unimplemented!()
    }
    /// The kinds that a type's checks and review look at.
    pub fn used_by(record_type: &crate::schema::RecordType) -> Vec<TableKind> {
        unimplemented!()
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Rule {
    pub id: String,
    pub minimum_wage: Decimal,
    pub verified_through: Option<NaiveDate>,
}

impl Rule {
    pub fn info(&self) -> RuleInfo {
        unimplemented!()
    }
}

/// Rules without overlaps.
#[derive(Debug, Default)]
pub(crate) struct RuleTable {}

impl RuleTable {
    pub fn by_id(&self, id: &str) -> Option<&Rule> {
        unimplemented!()
    }
    /// Which rule applies, and why. The place and date are as a person typed them.
    pub fn explain(&self, state: &str, locality: &str, date: &str) -> Result<RuleInfo> {
        unimplemented!()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Roster {}
