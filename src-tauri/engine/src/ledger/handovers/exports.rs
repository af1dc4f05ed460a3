//! The record of each export of a load, whether or not it handed anything out.

use serde_json::{Map, Value, json};

use crate::ledger::loads::StoredLoad;
use crate::ledger::{Ledger, stamp};
use crate::model::data::ExportRecord;
use crate::model::problem::Result;
use crate::store::json::{from_json, to_json};

impl Ledger {
    /// Oldest first.
    pub fn exports_of(&self, load: i64) -> Result<Vec<ExportRecord>> {
        self.sql().export_records(load)?.iter().map(|json| from_json(json, "an export")).collect()
    }

    /// Inside a `write`: records and audits that a load's files (name, SHA-256) were written. `handover` is what
    /// [`Payout::record`](super::Payout::record) returned, or null.
    pub fn record_export(
        &self,
        load: &StoredLoad,
        folder: &str,
        files: &[(String, String)],
        handover: Value,
    ) -> Result<()> {
        let names = files.iter().map(|(name, _)| name.clone()).collect();
        let record = ExportRecord { stamp: stamp(None), folder: folder.into(), files: names };
        self.sql().insert_export(load.id, &to_json(&record)?, !handover.is_null())?;
        let hashes: Map<_, _> = files.iter().map(|(name, hash)| (name.clone(), json!(hash))).collect();
        let summary = format!("Exported load {} to {folder}.", load.state.id);
        let detail = json!({ "folder": folder, "files": hashes, "handover": handover });
        self.audit_load("load.exported", load.id, &summary, detail)
    }
}
