//! Small named values, and the JSON that structured columns are kept in.

use rusqlite::OptionalExtension;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Ledger;
use crate::problem::{Code, Problem, Result};
use crate::view::Preferences;

const PREFERENCES: &str = "preferences";

pub(super) fn to_json<T: Serialize + ?Sized>(value: &T) -> Result<String> {
    serde_json::to_string(value)
        .map_err(|error| Problem::new(Code::Database, format!("Vouch could not store a value: {error}.")))
}

/// `what` names the value if it is damaged, such as "a source".
pub(super) fn from_json<T: DeserializeOwned>(json: &str, what: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|_| Problem::damaged(format!("{what} cannot be read")))
}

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

    pub fn put_setting<T: Serialize>(&self, name: &str, value: &T) -> Result<()> {
        let json = to_json(value)?;
        self.write(|| {
            Ok(self.sql().execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json)).map(drop)?)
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
            self.put_setting(PREFERENCES, after)?;
            let detail = serde_json::json!({ "before": before, "after": after });
            self.audit("preferences.changed", None, "Changed the workspace's settings.", detail)
        })
    }
}
