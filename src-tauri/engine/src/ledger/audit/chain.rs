//! The audit chain: each entry's hash covers its own words and the hash of the entry before it.

use std::sync::OnceLock;

use chrono::{DateTime, Local, SecondsFormat};
use chrono_tz::Tz;
use rusqlite::{Connection, OptionalExtension, Params};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use crate::ledger::Ledger;
use crate::model::data::{AuditEntry, Stamp};
use crate::model::problem::Result;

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
        reason: reason.map(str::to_owned),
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

/// The highest number ever given to an entry, which SQLite remembers even if that entry is removed.
pub(crate) fn last_number(sql: &Connection) -> Result<u64> {
    let select = "SELECT max(coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'audit'), 0),
                             coalesce((SELECT max(number) FROM audit), 0))";
    Ok(sql.prepare_cached(select)?.query_row([], |row| row.get(0))?)
}

/// Inside a transaction.
pub(crate) fn append(sql: &Connection, action: &str, load: Option<i64>, summary: &str, detail: Value) -> Result<()> {
    let mut detail = match detail {
        Value::Object(map) => map,
        Value::Null => Map::new(),
        other => Map::from_iter([("value".to_owned(), other)]),
    };
    detail.shift_remove(LOAD_KEY);
    detail.extend(load.map(|load| (LOAD_KEY.to_owned(), load.into())));
    let previous_hash: Option<String> = sql
        .prepare_cached("SELECT hash FROM audit ORDER BY number DESC LIMIT 1")?
        .query_row([], |row| row.get(0))
        .optional()?;
    let Stamp { at, by, .. } = stamp(None);
    let entry = AuditEntry {
        number: last_number(sql)? + 1,
        at,
        shown_at: String::new(),
        user: by,
        action: action.into(),
        load: None,
        summary: summary.into(),
        detail: Value::Object(detail).to_string(),
        previous_hash: previous_hash.unwrap_or_else(|| NO_HASH.into()),
        hash: String::new(),
    };
    sql.prepare_cached("INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute((
        entry.number,
        &entry.at,
        &entry.user,
        action,
        load,
        summary,
        &entry.detail,
        &entry.previous_hash,
        hash(&entry),
    ))?;
    Ok(())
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
        self.entries("WHERE audit.load = ? ORDER BY audit.number", [load])
    }

    pub fn audit_head(&self) -> Result<Option<AuditEntry>> {
        Ok(self.audit_page(None, None, 1)?.pop())
    }

    /// Newest first, from the entry before `before`.
    pub fn audit_page(&self, load: Option<i64>, before: Option<u64>, limit: usize) -> Result<Vec<AuditEntry>> {
        let before = before.and_then(|number| i64::try_from(number).ok()).unwrap_or(i64::MAX);
        self.entries(
            "WHERE (?1 IS NULL OR audit.load = ?1) AND audit.number < ?2 ORDER BY audit.number DESC LIMIT ?3",
            (load, before, i64::try_from(limit).unwrap_or(i64::MAX)),
        )
    }

    fn entries(&self, which: &str, values: impl Params) -> Result<Vec<AuditEntry>> {
        let zone = self.preferences()?.time_zone.and_then(|zone| zone.parse().ok());
        let mut select = self.sql().prepare_cached(&format!(
            "SELECT audit.*, CAST(loads.number AS TEXT) AS shown_load
             FROM audit LEFT JOIN loads ON loads.id = audit.load {which}"
        ))?;
        let entries = select.query_map(values, |row| {
            let entry = entry(row)?;
            Ok(AuditEntry { shown_at: shown(&entry.at, zone), load: row.get("shown_load")?, ..entry })
        })?;
        Ok(entries.collect::<rusqlite::Result<_>>()?)
    }
}

/// What is hashed of a row of `audit`, and its hash.
pub(crate) fn entry(row: &rusqlite::Row<'_>) -> rusqlite::Result<AuditEntry> {
    Ok(AuditEntry {
        number: row.get("number")?,
        at: row.get("at")?,
        shown_at: String::new(),
        user: row.get("user")?,
        action: row.get("action")?,
        load: None,
        summary: row.get("summary")?,
        detail: row.get("detail")?,
        previous_hash: row.get("previous_hash")?,
        hash: row.get("hash")?,
    })
}
