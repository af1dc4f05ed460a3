//! Correcting rows, and seeing what a correction would change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CellChange, ChangeAnswer, Load};
use crate::model::problem::Code;

/// A change that a person makes to rows of one load.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct FixRequest {
    pub load: String,
    pub rows: RowChoice,
    pub action: FixAction,
    pub reason: String,
    /// Allows the fix to change pay that another load stored.
    pub merge: bool,
    /// Also saves a same-fault fix of one value as a value map of the source.
    pub save_value_map: bool,
}

/// The rows to fix.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RowChoice {
    Rows {
        rows: Vec<u64>,
    },
    /// Every quarantined row with this fault, and with this faulty value if one is given.
    SameFault {
        code: Code,
        field: Option<String>,
        value: Option<String>,
    },
}

/// What to do to them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FixAction {
    /// New values, by field.
    Set { values: BTreeMap<String, String> },
    /// Leave them out for good.
    Dismiss,
    /// Accept negative amounts, beside the pay that they correct.
    Adjustment,
}

/// What a fix did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct FixOutcome {
    pub load: Load,
    /// Of the rows that it touched.
    pub accepted: u64,
    pub quarantined: u64,
}

/// A corrected quarantine file, matched to its load.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Corrections {
    pub load: String,
    pub file_name: String,
    /// Changes to faulty cells, which are taken.
    pub faulty: Vec<CellChange>,
    /// Changes to other cells, which Excel may have made. Each is taken only if a person chooses it.
    pub others: Vec<CellChange>,
    /// A sentence for each row of the file that matches no quarantined row.
    pub unmatched: Vec<String>,
    /// A sentence for each row whose new values are faulty too.
    #[serde(default)]
    pub still_faulty: Vec<String>,
}

/// A step whose effect can be seen first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Intent {
    /// Committing a draft or held load with this answer.
    Commit {
        change: ChangeAnswer,
    },
    Undo,
}

/// What a step would do to the current records.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ChangePreview {
    pub inserted: u64,
    pub updated: u64,
    pub unchanged: u64,
    pub retired: u64,
    /// The signed change of each total, named as in [`Load::totals`].
    pub differences: BTreeMap<String, String>,
    /// The first 200.
    pub changes: Vec<RecordChange>,
    /// Such as where two lines will both stand.
    pub notes: Vec<String>,
    pub paid_warning: Option<String>,
}

/// One record, before and after, with personal values masked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct RecordChange {
    /// Who or what it is, such as "00977 Zoë Lindqvist".
    pub label: String,
    pub before: Option<BTreeMap<String, String>>,
    pub after: Option<BTreeMap<String, String>>,
}
