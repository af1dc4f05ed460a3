//! Looking after the workspace: sources, preferences, the audit chain and its check.

use serde::{Deserialize, Serialize};

use super::Settings;

/// A vendor, or one client of a vendor, and how its files are read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Source {
    pub name: String,
    pub record_type: String,
    pub settings: Settings,
    /// The column names of its last file.
    pub columns: Vec<String>,
    pub loads: u64,
    pub last_loaded_at: Option<String>,
}

/// Settings of the whole workspace.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(default)]
pub struct Preferences {
    /// A change of pay is a finding when it is above both of these.
    pub pay_change_percent: String,
    pub pay_change_amount: String,
    /// How long reports say to keep the history.
    pub retention_years: u32,
    /// The IANA zone that audit times are shown in. By default, the one that each was recorded in.
    pub time_zone: Option<String>,
    /// Where the window makes each load's folder.
    pub export_folder: Option<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            pay_change_percent: "25".into(),
            pay_change_amount: "100".into(),
            retention_years: 7,
            time_zone: None,
            export_folder: None,
        }
    }
}

/// One link of the audit chain.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct AuditEntry {
    pub number: u64,
    pub at: String,
    /// `at` for a person, in the chosen time zone.
    pub shown_at: String,
    pub user: String,
    /// Such as `load.committed`.
    pub action: String,
    pub load: Option<String>,
    /// What happened, in a sentence.
    pub summary: String,
    /// The particulars as JSON, exactly as hashed.
    pub detail: String,
    pub previous_hash: String,
    pub hash: String,
}

/// What checking the workspace found.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Verification {
    pub audit_entries: u64,
    pub originals: u64,
    pub loads: u64,
    pub log_days: u64,
    pub head: String,
    /// Each names one thing that is wrong.
    pub problems: Vec<String>,
}
