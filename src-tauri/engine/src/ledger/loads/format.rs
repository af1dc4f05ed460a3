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

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    /// The column `loads.view` of a fixed, a held and an undone load, as the first release wrote it.
    const RELEASED: &str = include_str!("../../../../../fixtures/workspaces/0.1.0/load-states.jsonl");

    /// Later releases may add keys, and nothing else.
    fn assert_kept(then: &Value, now: &Value, path: &str) {
        match (then, now) {
            (Value::Object(then), Value::Object(now)) => {
                for (key, then) in then {
                    let path = format!("{path}.{key}");
                    assert_kept(then, now.get(key).unwrap_or_else(|| panic!("{path} is gone")), &path);
                }
            }
            (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
                then.iter().zip(now).for_each(|(then, now)| assert_kept(then, now, path));
            }
            _ => assert_eq!(then, now, "{path}"),
        }
    }

    #[test]
    fn a_released_state_is_stored_again_with_every_key_and_value() {
        assert_eq!(RELEASED.lines().count(), 3);
        for json in RELEASED.lines() {
            let mut then: Value = serde_json::from_str(json).unwrap();
            for derived in ["already_loaded", "superseded_by", "exports", "paid_warning"] {
                then.as_object_mut().unwrap().remove(derived).unwrap();
            }
            let state = decode(json).unwrap();
            let stored = encode(&state).unwrap();
            assert_kept(&then, &serde_json::from_str(&stored).unwrap(), "");
            assert_eq!(decode(&stored).unwrap(), state);
        }
    }
}
