//! What to write, what was written, and what is still owed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ChangePreview, HistoryQuery, Period, Stamp};

/// Where and how to write a load's outputs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(default)]
pub struct ExportOptions {
    pub folder: String,
    /// Makes a new folder inside `folder`, named for the source, period and load.
    pub subfolder: bool,
    /// Written besides the usual files.
    pub formats: Vec<ExportFormat>,
    /// Saved layouts to write as well.
    pub layouts: Vec<String>,
    /// Masks personal values, and leaves out row hashes.
    pub mask: bool,
    /// Exports a superseded load of which nothing is owed, or writes over another load's files.
    pub force: bool,
}

/// A further file to write.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Pdf,
    Markdown,
    Xlsx,
    Parquet,
}

/// What an export wrote.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Exported {
    pub folder: String,
    pub files: Vec<String>,
    /// Such as that the pay may be paid already.
    pub warnings: Vec<String>,
    pub records: u64,
    pub totals: BTreeMap<String, String>,
    /// The file with exactly what this export hands out: `canonical.csv` or `changes.csv`. None if it hands out nothing.
    #[serde(default)]
    pub pay_from: Option<String>,
}

/// An export in a load's history.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ExportRecord {
    pub stamp: Stamp,
    pub folder: String,
    pub files: Vec<String>,
}

/// The shape of file that the next system wants.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Layout {
    pub name: String,
    pub record_type: String,
    pub columns: Vec<LayoutColumn>,
    /// Such as `MM/DD/YYYY`.
    pub date_format: String,
    pub delimiter: String,
    pub encoding: String,
}

/// One column of a layout: a column of the canonical file, or else the fixed text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct LayoutColumn {
    pub heading: String,
    pub column: Option<String>,
    pub fixed: String,
}

/// What one load, fix or undo has changed in pay that was handed out, and that no export has settled yet.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct UnpaidDifference {
    pub source: String,
    pub record_type: String,
    /// The load to export. None for pay that went out from a load which a restore has taken away.
    pub load: Option<String>,
    /// From the earliest start to the latest end, for pay.
    pub period: Option<Period>,
    /// `before` is what was handed out, and `after` what is current.
    pub changes: ChangePreview,
}

/// One occasion on which pay came to count as handed out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct Handover {
    pub id: String,
    pub kind: HandoverKind,
    /// What was exported or written off, such as "load 12".
    pub of: String,
    pub sources: Vec<String>,
    /// The loads whose records it exported.
    pub loads: Vec<String>,
    pub folder: Option<String>,
    pub stamp: Stamp,
    pub taken_back: Option<Stamp>,
}

/// How pay was handed out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HandoverKind {
    Export,
    /// A person said that it was settled elsewhere.
    WriteOff,
}

/// Marks some of what is owed as settled elsewhere. Every part that is given must match.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(default)]
pub struct WriteOff {
    /// Only what this load brought about.
    pub load: Option<String>,
    /// Only pay from loads that a restore has taken away.
    pub lost_in_restore: bool,
    pub query: HistoryQuery,
    pub reason: String,
}

/// What restoring a backup would do.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct RestorePreview {
    /// The handovers that the backup does not know of, newest first.
    pub handovers: Vec<Handover>,
    /// Whole sentences: what is lost, what becomes of those handovers, and which passphrase will apply.
    pub notes: Vec<String>,
}
