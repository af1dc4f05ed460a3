//! Saved sources.

use serde_json::{Value, json};

use crate::ledger::Ledger;
use crate::model::data::{Reading, Settings};
use crate::model::problem::{Problem, Result};
use crate::model::values::mask_text;
use crate::store::json::{from_json, to_json};
use crate::store::tables::catalog::SourceRow;

/// The source of a file that names none. It saves no settings.
pub(crate) const DEFAULT_SOURCE: &str = "default";
const LONGEST_NAME: usize = 100;

/// `sources`. Its `id` is 0 until it is saved.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct StoredSource {
    pub id: i64,
    pub name: String,
    pub record_type: String,
    pub settings: Settings,
    /// The column names of its last file, and how that file was read.
    pub columns: Vec<String>,
    pub readings: Vec<Reading>,
}

impl StoredSource {
    fn from_row(row: SourceRow) -> Result<Self> {
        Ok(Self {
            id: row.id,
            name: row.name,
            record_type: row.record_type,
            settings: from_json(&row.settings, "a source")?,
            columns: from_json(&row.columns, "a source")?,
            readings: from_json(&row.readings, "a source")?,
        })
    }

    /// A name as it is saved, or why it cannot be one.
    pub fn checked_name(name: &str) -> Result<&str> {
        let name = name.trim();
        if name.is_empty() {
            return Err(Problem::usage("A source needs a name, such as the vendor's."));
        }
        if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(Problem::usage(format!("A source's name is one line of at most {LONGEST_NAME} characters.")));
        }
        Ok(name)
    }
}

/// Settings as the audit chain may show them: a value map or a filter can hold an SSN.
pub(crate) fn masked(value: Value) -> Value {
    match value {
        Value::String(text) => mask_text(&text).into_owned().into(),
        Value::Array(items) => items.into_iter().map(masked).collect(),
        Value::Object(map) => {
            map.into_iter().map(|(key, value)| (mask_text(&key).into_owned(), masked(value))).collect()
        }
        other => other,
    }
}

impl Ledger {
    /// By name, whatever its letter case.
    pub fn source(&self, name: &str) -> Result<Option<StoredSource>> {
        self.sql().source_by_name(name)?.map(StoredSource::from_row).transpose()
    }

    pub fn source_by_id(&self, id: i64) -> Result<StoredSource> {
        StoredSource::from_row(
            self.sql().source_by_id(id)?.ok_or_else(|| Problem::damaged("a load's source is missing"))?,
        )
    }

    pub fn all_sources(&self) -> Result<Vec<StoredSource>> {
        self.sql().all_sources()?.into_iter().map(StoredSource::from_row).collect()
    }

    /// Whether it has a load that is held or committed.
    pub fn source_has_records(&self, id: i64) -> Result<bool> {
        self.sql().source_has_loads(id)
    }

    /// Inside a `write`: makes the source if it is new, and audits a change of settings. Returns its id. A source that
    /// is there already keeps its name.
    pub fn save_source(&self, source: &StoredSource) -> Result<i64> {
        let name = StoredSource::checked_name(&source.name)?;
        let row = SourceRow {
            id: source.id,
            name: name.into(),
            record_type: source.record_type.clone(),
            settings: to_json(&source.settings)?,
            columns: to_json(&source.columns)?,
            readings: to_json(&source.readings)?,
        };
        self.write(|| {
            // Another process may have made it since it was looked for.
            let before = if source.id == 0 { self.source(name)? } else { Some(self.source_by_id(source.id)?) };
            let Some(before) = before else {
                let id = self.sql().insert_source(&row)?;
                self.audit_source("source.created", &format!("Saved the new source {name}."), id, None)?;
                return Ok(id);
            };
            self.sql().update_source(&SourceRow { id: before.id, ..row })?;
            if before.settings != source.settings || before.record_type != source.record_type {
                let summary = format!("Changed the settings of the source {}.", before.name);
                self.audit_source("source.changed", &summary, before.id, Some(&before.settings))?;
            }
            Ok(before.id)
        })
    }

    /// The caller has checked that no other source has the name.
    pub fn rename_source(&self, source: &StoredSource, name: &str) -> Result<()> {
        self.write(|| {
            self.sql().rename_source(source.id, name)?;
            self.audit_source(
                "source.renamed",
                &format!("Renamed the source {} to {name}.", source.name),
                source.id,
                None,
            )
        })
    }

    fn audit_source(&self, action: &str, summary: &str, id: i64, before: Option<&Settings>) -> Result<()> {
        let source = self.source_by_id(id)?;
        let mut detail = json!({
            "source_key": id,
            "source": source.name,
            "record_type": source.record_type,
            "settings": masked(json!(source.settings)),
        });
        if let Some(before) = before {
            detail["before"] = masked(json!(before));
        }
        self.audit(action, None, summary, detail)
    }
}
