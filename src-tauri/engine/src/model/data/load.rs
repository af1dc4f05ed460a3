//! One load, from its file to its totals.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::columns::ColumnAccount;
use super::{
    ExportRecord, FieldMatch, IngestOptions, Period, Reading, Review, Settings, Stamp, TableVersion, TypeInfo,
};
use crate::model::problem::Code;
use crate::model::problem::Problem;

/// Everything known about a load. Personal values in it are masked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Load {
    /// Its number, or `draft-N` until it is held or committed.
    pub id: String,
    pub status: LoadStatus,
    /// The same bytes were loaded before: this is that earlier load, and nothing was stored.
    pub already_loaded: bool,
    pub source: String,
    pub record_type: TypeInfo,
    pub file: FileInfo,
    pub correlation_id: String,
    pub begun: Stamp,
    pub committed: Option<Stamp>,
    /// Whether a person let it through the gate. The reason is in `committed`.
    pub released: bool,
    pub undone: Option<Stamp>,
    /// Later loads that replaced it or changed its records.
    pub superseded_by: Vec<String>,
    /// What was given for this file.
    pub options: IngestOptions,
    /// What was in force, and a sentence for each setting that came from the source.
    pub settings: Settings,
    pub saved_settings: Vec<String>,
    pub readings: Vec<Reading>,
    pub notes: Vec<String>,
    pub headers: Vec<String>,
    pub fields: Vec<FieldMatch>,
    pub extra_columns: Vec<String>,
    /// Where each number column went.
    #[serde(default)]
    pub column_accounts: Vec<ColumnAccount>,
    pub tables: Vec<TableVersion>,
    /// From the earliest start to the latest end.
    pub period: Option<Period>,
    pub rows: RowCounts,
    /// The sums of the accepted records, by field. Where there are currencies, by `field.CURRENCY`.
    pub totals: BTreeMap<String, String>,
    pub money: Vec<Reconciliation>,
    pub rounded_cells: u64,
    pub control_totals: Vec<ControlTotal>,
    /// Why the gate holds it, or held it before its release.
    pub holds: Vec<Problem>,
    /// What must be answered before it can be committed.
    pub question: Option<Problem>,
    pub faults: Vec<FaultGroup>,
    pub set_aside: Vec<AsideGroup>,
    /// The accepted records by rule, and by whatever else the type totals.
    pub breakdowns: Vec<Breakdown>,
    pub review: Review,
    pub fixes: Vec<Fix>,
    pub exports: Vec<ExportRecord>,
    /// Set when it changes or repeats pay that was exported, and so may be paid already.
    pub paid_warning: Option<String>,
}

/// Where a load stands.
#[derive(Default, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "snake_case")]
pub enum LoadStatus {
    /// Checked, and waiting for a person to load it.
    #[default]
    Draft,
    Held,
    Loaded,
    Undone,
}

/// A vendor's file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct FileInfo {
    pub name: String,
    pub sha256: String,
    pub bytes: u64,
}

/// `read` is always `accepted + quarantined`. `inserted`, `updated`, `unchanged` and `retired` count records, and say
/// what the commit did or would do: a later fix leaves them as they are.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct RowCounts {
    pub read: u64,
    pub accepted: u64,
    pub quarantined: u64,
    pub set_aside: u64,
    pub inserted: u64,
    pub updated: u64,
    pub unchanged: u64,
    pub retired: u64,
    /// Quarantined rows that a person has given up on. They do not count against the gate.
    pub dismissed: u64,
    pub fixed: u64,
}

/// Where one amount went: `in_file + fixes + rounding = accepted + quarantined`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Reconciliation {
    pub field: String,
    pub title: String,
    pub currency: Option<String>,
    /// The readable amounts of the rows read, as the vendor sent them.
    pub in_file: String,
    pub fixes: String,
    pub rounding: String,
    pub accepted: String,
    pub quarantined: String,
    /// Quarantined rows whose amount cannot be read, and so is in none of these.
    pub unreadable: u64,
}

/// A figure that the vendor states, beside what the rows come to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ControlTotal {
    /// Such as "Row 11, Gross Earnings".
    pub label: String,
    pub row: Option<u64>,
    /// The field, where the figure is that field's total for the whole file.
    pub field: Option<String>,
    pub stated: String,
    pub counted: String,
    pub difference: String,
    pub outcome: TotalOutcome,
}

/// How a control total came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "snake_case")]
pub enum TotalOutcome {
    Agrees,
    Differs,
    /// An amount that it covers cannot be read.
    Unchecked,
}

/// One reason that a row is quarantined.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Fault {
    pub code: Code,
    pub field: Option<String>,
    /// The positions of the faulty cells in the row.
    pub columns: Vec<usize>,
    /// The faulty value, masked if it is or looks personal.
    pub value: String,
    /// Such as "Period End: 02/30/2025 is not a real date." It leaves out the row's number.
    pub message: String,
}

/// The quarantined rows with one fault in one field.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct FaultGroup {
    pub code: Code,
    pub field: Option<String>,
    pub rows: u64,
    /// The first few.
    pub examples: Vec<FaultExample>,
    /// The commonest faulty values, with how many rows have each.
    pub values: Vec<(String, u64)>,
    /// Nothing needs its field, so leaving that column out is a way to load these rows.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub can_be_left_out: bool,
}

/// One row of a [`FaultGroup`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct FaultExample {
    pub row: u64,
    pub message: String,
}

/// Why a row cannot be a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "snake_case")]
pub enum AsideKind {
    Title,
    Blank,
    Filler,
    RepeatedHeading,
    Total,
    Footer,
    Filtered,
}

/// The rows set aside for one reason.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct AsideGroup {
    pub kind: AsideKind,
    /// Such as "Totals", or "Type is Deduction".
    pub label: String,
    pub count: u64,
    /// Runs of rows, first and last. Past 1,000 runs the rest are only in the grid.
    pub rows: Vec<(u64, u64)>,
    /// What a filter left out, by field.
    pub amounts: BTreeMap<String, String>,
}

/// The accepted records, totalled by one column.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Breakdown {
    pub column: String,
    pub title: String,
    pub lines: Vec<BreakdownLine>,
}

/// One value of a [`Breakdown`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct BreakdownLine {
    pub value: String,
    /// What the value stands for, such as a rule's place and rate.
    pub detail: String,
    pub rows: u64,
    /// Named as in [`Load::totals`].
    pub totals: BTreeMap<String, String>,
}

/// A fix in a load's history.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Fix {
    pub id: u64,
    pub stamp: Stamp,
    /// Such as "Changed State in 12 rows".
    pub summary: String,
    pub rows: u64,
    /// The first 200.
    pub changes: Vec<CellChange>,
    pub undone: Option<Stamp>,
}

/// One value, before and after.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct CellChange {
    pub row: u64,
    pub field: String,
    pub old: String,
    pub new: String,
}
