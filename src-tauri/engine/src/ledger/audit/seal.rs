//! A load's seal: one hash of all that is stored about it, which each of its audit entries carries.

use rusqlite::types::ValueRef;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::ledger::Ledger;
use crate::model::job::Job;
use crate::model::problem::Result;
use crate::store::packing::intact;

/// The layers of load `?1` that count: those published, and the one with the records of its revision.
const LAYERS: &str = "SELECT id FROM layers WHERE load = ?1
    AND (position IS NOT NULL OR id = (SELECT json_extract(recipe, '$.layer') FROM loads WHERE id = ?1))";

/// Each part of a seal, with its name in a message, and the rows that are hashed for it. The hashes of pages and blocks
/// stand for their data. Released workspaces carry these seals, so what goes into a part can never change.
fn parts() -> [(&'static str, Vec<String>); 4] {
    let revision = "(SELECT revision FROM loads WHERE id = ?1)";
    let segments = format!("SELECT id FROM segments WHERE layer IN ({LAYERS})");
    [
        (
            "figures",
            vec![
                "SELECT number, source, original, record_type, status, revision, fixed, view, plan, recipe FROM loads WHERE id = ?1"
                    .into(),
            ],
        ),
        (
            "rows",
            vec![
                "SELECT first_row, sha256 FROM row_pages WHERE load = ?1 ORDER BY 1".into(),
                format!("SELECT first_row, last_row, tags, sha256 FROM outcome_pages WHERE revision = {revision} ORDER BY 1"),
                format!("SELECT sha256 FROM revisions WHERE id = {revision}"),
            ],
        ),
        (
            "records",
            vec![
                format!("SELECT id, revision, fix, position, active, changed FROM layers WHERE id IN ({LAYERS}) ORDER BY 1"),
                format!("SELECT id, layer, run, entries, blocks FROM segments WHERE id IN ({segments}) ORDER BY 1"),
                format!("SELECT segment, number, last_key, sha256 FROM blocks WHERE segment IN ({segments}) ORDER BY 1, 2"),
                format!("SELECT segment, cover FROM covers WHERE cover IN ({segments}) ORDER BY 1, 2"),
                format!("SELECT load, layer FROM supersessions WHERE layer IN ({LAYERS}) ORDER BY 1, 2"),
            ],
        ),
        (
            "exports",
            vec![
                "SELECT id, record, pay, baseline FROM exports WHERE load = ?1 ORDER BY 1".into(),
                format!("SELECT id, exported FROM segments WHERE id IN ({segments}) ORDER BY 1"),
            ],
        ),
    ]
}

impl Ledger {
    fn seal(&self, load: i64) -> Result<Value> {
        let mut seal = json!({});
        for (name, selects) in parts() {
            let mut hash = Sha256::new();
            for select in selects {
                let mut select = self.sql().prepare_cached(&select)?;
                let width = select.column_count();
                let mut rows = select.query([load])?;
                while let Some(row) = rows.next()? {
                    for column in 0..width {
                        match row.get_ref(column)? {
                            ValueRef::Integer(number) => hash.update(format!("{number},")),
                            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
                                hash.update(format!("{}:", bytes.len()));
                                hash.update(bytes);
                            }
                            ValueRef::Null | ValueRef::Real(_) => hash.update(","),
                        }
                    }
                }
                hash.update("\n");
            }
            seal[name] = hex::encode(hash.finalize()).into();
        }
        Ok(seal)
    }

    /// Inside the `write` that changed a load, after the change: an audit entry with the load's seal.
    pub fn audit_load(&self, action: &str, load: i64, summary: &str, mut detail: Value) -> Result<()> {
        detail["seal"] = self.seal(load)?;
        self.audit(action, Some(load), summary, detail)
    }

    /// Adds a sentence for each stored row, record or figure of a load that is not as it was written. Returns how many
    /// loads there are.
    pub fn verify_loads(&self, problems: &mut Vec<String>, job: &Job) -> Result<u64> {
        self.snapshot(|| {
            let sealed = "SELECT load FROM audit WHERE load IS NOT NULL AND instr(detail, '\"seal\":{')
                          UNION SELECT id FROM loads WHERE number IS NOT NULL OR status != 'draft'";
            let loads = self.ids(sealed, [])?;
            for (done, &load) in loads.iter().enumerate() {
                job.step("Checking loads", done as u64, loads.len() as u64)?;
                self.verify_load(load, problems, job)?;
            }
            Ok(loads.len() as u64)
        })
    }

    fn verify_load(&self, load: i64, problems: &mut Vec<String>, job: &Job) -> Result<()> {
        let entries = self.audit_of_load(load)?;
        let sealed = entries.iter().rev().find_map(|entry| {
            let seal = serde_json::from_str::<Value>(&entry.detail).ok()?.get("seal")?.clone();
            Some((entry, seal))
        });
        let number = self.ids("SELECT number FROM loads WHERE id = ? AND number IS NOT NULL", [load])?.pop();
        let (number, entry, written) = match (number, sealed) {
            (Some(number), Some((entry, seal))) => (number, entry, seal),
            (None, Some((entry, _))) => {
                problems.push(format!("The load of audit entry {} is missing: \"{}\"", entry.number, entry.summary));
                return Ok(());
            }
            (number, None) => {
                problems.push(format!("Load {} has no audit entry.", number.unwrap_or(load)));
                return Ok(());
            }
        };
        // A recipe that is no longer JSON fails the seal's own queries.
        let found = self.seal(load).unwrap_or_default();
        let mut wrong: Vec<&str> =
            parts().map(|(name, _)| name).into_iter().filter(|name| found[name] != written[name]).collect();
        let data = [
            ("rows", "SELECT sha256, data FROM row_pages WHERE load = ?1"),
            ("rows", "SELECT sha256, data FROM outcome_pages WHERE revision = (SELECT revision FROM loads WHERE id = ?1)"),
            ("rows", "SELECT sha256, data FROM revisions WHERE load = ?1 AND data IS NOT NULL"),
            (
                "records",
                "SELECT sha256, data FROM layers JOIN segments ON layer = layers.id JOIN blocks ON segment = segments.id
                 WHERE load = ?1",
            ),
        ];
        for (name, select) in data {
            let mut select = self.sql().prepare_cached(select)?;
            let mut rows = select.query([load])?;
            while let Some(row) = rows.next()? {
                job.check()?;
                if intact(row)?.is_none() && !wrong.contains(&name) {
                    wrong.push(name);
                }
            }
        }
        let sentence =
            |name| format!("The stored {name} of load {number} are not as audit entry {} sealed them.", entry.number);
        problems.extend(wrong.into_iter().map(sentence));
        Ok(())
    }
}
