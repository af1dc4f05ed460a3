//! Small named values, and the JSON that structured columns are kept in.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::ledger::Ledger;
use crate::model::data::Preferences;
use crate::model::problem::Result;
use crate::store::json::{from_json, to_json};

/// Unattended work keeps its progress in this setting, so it changes without an audit entry.
pub(crate) const UNAUDITED_SETTING: &str = "automation";
const PREFERENCES: &str = "preferences";

impl Ledger {
    /// A small named JSON value, such as the saved layouts or the automation settings.
    pub fn setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let json = self.sql().setting(name)?;
        json.map(|json| from_json(&json, &format!("the setting \"{name}\""))).transpose()
    }

    /// Leaves no trace in the audit chain.
    pub(crate) fn put_setting<T: Serialize>(&self, name: &str, value: &T) -> Result<()> {
        let json = to_json(value)?;
        self.write(|| self.sql().put_setting(name, &json))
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
