//! Small named values, and the JSON that structured columns are kept in.

use rusqlite::OptionalExtension;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::ledger::Ledger;
use crate::model::data::Preferences;
use crate::model::problem::Result;
use crate::store::json::{from_json, to_json};

const PREFERENCES: &str = "preferences";

impl Ledger {
    /// A small named JSON value, such as the saved layouts or the automation settings.
    pub fn setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let json: Option<String> = self
            .sql()
            .prepare_cached("SELECT value FROM settings WHERE name = ?")?
            .query_row([name], |row| row.get(0))
            .optional()?;
        json.map(|json| from_json(&json, &format!("the setting \"{name}\""))).transpose()
    }

    /// Leaves no trace in the audit chain.
    pub(crate) fn put_setting<T: Serialize>(&self, name: &str, value: &T) -> Result<()> {
        let json = to_json(value)?;
        self.write(|| {
            Ok(self.sql().execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json)).map(drop)?)
        })
    }

    /// Stores a setting with an audit entry that holds its hash, by which it is verified. `detail` is an object.
    pub fn save_setting<T: Serialize>(
        &self,
        name: &str,
        value: &T,
        action: &str,
        summary: &str,
        mut detail: Value,
    ) -> Result<()> {
        detail["setting"] = json!({ "name": name, "sha256": hex::encode(Sha256::digest(to_json(value)?)) });
        self.write(|| {
            self.put_setting(name, value)?;
            self.audit(action, None, summary, detail)
        })
    }

    pub fn preferences(&self) -> Result<Preferences> {
        Ok(self.setting(PREFERENCES)?.unwrap_or_default())
    }

    /// Audits a change.
    pub fn save_preferences(&self, after: &Preferences) -> Result<()> {
        self.write(|| {
            let before = self.preferences()?;
            if before == *after {
                return Ok(());
            }
            let detail = json!({ "before": before, "after": after });
            self.save_setting(PREFERENCES, after, "preferences.changed", "Changed the workspace's settings.", detail)
        })
    }
}
