//! The JSON in which a load's state is stored. Audit entries seal it, so it must stay readable in every later release.
//!
//! Never rename or retype a key, here or in a type that one holds. Add a new key at the end, with
//! `#[serde(default, skip_serializing_if = "...")]`, so that a load without it reads and is written as before.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::state::LoadState;
use crate::model::data::{
    AsideGroup, Breakdown, ColumnAccount, ControlTotal, FaultGroup, FieldMatch, FileInfo, Fix, IngestOptions,
    LoadStatus, Period, Reading, Reconciliation, Review, RowCounts, Settings, Stamp, TableVersion, TypeInfo,
};
use crate::model::problem::Problem;
use crate::model::problem::Result;
use crate::store::json::{from_json, to_json};

/// Serde holds these fields to those of [`LoadState`]. The first release also wrote `already_loaded`, `superseded_by`,
/// `exports` and `paid_warning`, always empty, and they are ignored.
#[derive(Serialize, Deserialize)]
#[serde(remote = "LoadState")]
struct Format {
    id: String,
    status: LoadStatus,
    source: String,
    record_type: TypeInfo,
    file: FileInfo,
    correlation_id: String,
    begun: Stamp,
    committed: Option<Stamp>,
    released: bool,
    undone: Option<Stamp>,
    options: IngestOptions,
    settings: Settings,
    saved_settings: Vec<String>,
    readings: Vec<Reading>,
    notes: Vec<String>,
    headers: Vec<String>,
    fields: Vec<FieldMatch>,
    extra_columns: Vec<String>,
    tables: Vec<TableVersion>,
    period: Option<Period>,
    rows: RowCounts,
    totals: BTreeMap<String, String>,
    money: Vec<Reconciliation>,
    rounded_cells: u64,
    control_totals: Vec<ControlTotal>,
    holds: Vec<Problem>,
    question: Option<Problem>,
    faults: Vec<FaultGroup>,
    set_aside: Vec<AsideGroup>,
    breakdowns: Vec<Breakdown>,
    review: Review,
    fixes: Vec<Fix>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    column_accounts: Vec<ColumnAccount>,
}

#[derive(Serialize, Deserialize)]
struct Stored(#[serde(with = "Format")] LoadState);

pub(super) fn encode(state: &LoadState) -> Result<String> {
    to_json(&Stored(state.clone()))
}

pub(super) fn decode(json: &str) -> Result<LoadState> {
    from_json(json, "a load").map(|Stored(state)| state)
}
