//! Reference tables: rules, the roster, accounts, fringes and exchange rates.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::options::{DateOrder, ReadOptions};
use crate::model::problem::Problem;

/// A kind of reference table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "snake_case")]
pub enum TableKind {
    Rules,
    Roster,
    Accounts,
    Fringes,
    Fx,
}

/// One imported version of a reference table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TableVersion {
    pub kind: TableKind,
    /// Counts from 1 within its kind.
    pub version: u32,
    pub file_name: String,
    pub sha256: String,
    pub rows: u64,
    pub imported_at: String,
    pub imported_by: String,
    /// Sources and limits of the starter table, or the base currency of exchange rates.
    pub note: String,
}

/// How a file is to be read as a reference table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(default)]
pub struct TableOptions {
    pub read: ReadOptions,
    pub date_order: Option<DateOrder>,
    /// For exchange rates.
    pub base_currency: Option<String>,
    /// By the table's column: the file's heading for it, or a blank for none. The others are found by their names.
    pub columns: BTreeMap<String, String>,
}

/// What importing a file, or using an earlier version again, would do.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct TablePreview {
    /// The file's headings.
    pub headers: Vec<String>,
    pub columns: Vec<TableColumn>,
    /// The headings that nothing is read from.
    pub ignored: Vec<String>,
    pub rows: u64,
    /// Its gaps, and what the version in use has that it lacks.
    pub warnings: Vec<String>,
    /// Why it cannot be imported as it is.
    pub problem: Option<Problem>,
}

/// A column of a reference table, and where a file has it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct TableColumn {
    pub name: String,
    pub required: bool,
    pub heading: Option<String>,
}

/// Some rows of a reference table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TablePage {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many rows match in all.
    pub total: u64,
}

/// The rule in force in one place on one day.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct RuleInfo {
    pub rule_id: String,
    pub level: String,
    pub state: String,
    pub locality: String,
    pub effective_start: String,
    pub effective_end: Option<String>,
    pub minimum_wage: String,
    pub verified_through: Option<String>,
    pub source: String,
    /// Why this one applies, such as "Texas has no rule of its own".
    pub why: String,
}
