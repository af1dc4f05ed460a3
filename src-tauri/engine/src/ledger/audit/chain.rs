//! The audit chain: each entry's hash covers its own words and the hash of the entry before it.

use std::sync::OnceLock;

use chrono::{DateTime, Local, SecondsFormat};
use chrono_tz::Tz;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use crate::ledger::Ledger;
use crate::model::data::{AuditEntry, Stamp};
use crate::model::problem::Result;
use crate::model::values::mask_id;
use crate::store::Sql;

/// What the first entry has for the hash before it.
pub(crate) const NO_HASH: &str = "0000000000000000000000000000000000000000000000000000000000000000";
/// The key under which an entry's detail, and so its hash, holds `loads.id`.
pub(crate) const LOAD_KEY: &str = "load_key";

/// Now, by the operating-system user.
pub(crate) fn stamp(reason: Option<&str>) -> Stamp {
    static USER: OnceLock<String> = OnceLock::new();
    Stamp {
        at: Local::now().to_rfc3339_opts(SecondsFormat::Secs, false),
        by: USER.get_or_init(|| whoami::username().unwrap_or_else(|_| "unknown".into())).clone(),
        reason: reason.map(|reason| mask_id(reason).into_owned()),
    }
}

/// The recipe of `docs/audit.md`.
pub(crate) fn hash(entry: &AuditEntry) -> String {
    let number = entry.number.to_string();
    let AuditEntry { previous_hash, at, user, action, summary, detail, .. } = entry;
    let mut hasher = Sha256::new();
    for part in ["vouch-audit-1", &number, previous_hash, at, user, action, summary, detail] {
        hasher.update(format!("{}:{part}\n", part.len()));
    }
    hex::encode(hasher.finalize())
}

/// Inside a transaction.
pub(crate) fn append(sql: Sql<'_>, action: &str, load: Option<i64>, summary: &str, detail: Value) -> Result<()> {
    let mut detail = match detail {
        Value::Object(map) => map,
        Value::Null => Map::new(),
        other => Map::from_iter([("value".to_owned(), other)]),
    };
    detail.shift_remove(LOAD_KEY);
    // An entry can never be changed, so an SSN that someone typed must not get into one.
    if let Some(Value::String(reason)) = detail.get_mut("reason") {
        *reason = mask_id(reason).into_owned();
    }
    detail.extend(load.map(|load| (LOAD_KEY.to_owned(), load.into())));
    let Stamp { at, by, .. } = stamp(None);
    let entry = AuditEntry {
        number: sql.last_audit_number()? + 1,
        at,
        shown_at: String::new(),
        user: by,
        action: action.into(),
        load: None,
        summary: mask_id(summary).into_owned(),
        detail: Value::Object(detail).to_string(),
        previous_hash: sql.last_audit_hash()?.unwrap_or_else(|| NO_HASH.into()),
        hash: String::new(),
    };
    sql.insert_audit_entry(&AuditEntry { hash: hash(&entry), ..entry }, load)
}

fn shown(at: &str, zone: Option<Tz>) -> String {
    match (DateTime::parse_from_rfc3339(at), zone) {
        (Ok(time), Some(zone)) => time.with_timezone(&zone).format("%Y-%m-%d %H:%M:%S %Z").to_string(),
        (Ok(time), None) => time.format("%Y-%m-%d %H:%M:%S UTC%:z").to_string(),
        (Err(_), _) => at.to_owned(),
    }
}

impl Ledger {
    /// Appends to the chain, inside a `write`. `load` is `loads.id`.
    pub fn audit(&self, action: &str, load: Option<i64>, summary: &str, detail: Value) -> Result<()> {
        self.write(|| append(self.sql(), action, load, summary, detail))
    }

    /// Oldest first.
    pub fn audit_of_load(&self, load: i64) -> Result<Vec<AuditEntry>> {
        self.with_shown_times(self.sql().audit_of_load(load)?)
    }

    pub fn audit_head(&self) -> Result<Option<AuditEntry>> {
        Ok(self.audit_page(None, None, 1)?.pop())
    }

    /// Newest first, from the entry before `before`.
    pub fn audit_page(&self, load: Option<i64>, before: Option<u64>, limit: usize) -> Result<Vec<AuditEntry>> {
        let before = before.and_then(|number| i64::try_from(number).ok()).unwrap_or(i64::MAX);
        self.with_shown_times(self.sql().audit_page(load, before, i64::try_from(limit).unwrap_or(i64::MAX))?)
    }

    /// The detail of every entry with this action, oldest first.
    pub fn audit_details(&self, action: &str) -> Result<Vec<String>> {
        self.sql().audit_details(action)
    }

    fn with_shown_times(&self, entries: Vec<AuditEntry>) -> Result<Vec<AuditEntry>> {
        let zone = self.preferences()?.time_zone.and_then(|zone| zone.parse().ok());
        Ok(entries.into_iter().map(|entry| AuditEntry { shown_at: shown(&entry.at, zone), ..entry }).collect())
    }
}
