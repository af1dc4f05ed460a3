//! Every version of each reference table.

use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, Params};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::ledger::audit::chain;
use crate::ledger::{Ledger, stamp};
use crate::model::data::{TableKind, TableVersion};
use crate::model::problem::{Code, Problem, Result};
use crate::rules::{StoredTable, Tables};
use crate::store::database::pool::lock;
use crate::store::json::{from_json, to_json};

/// A kind as it is stored and typed, such as `rules`.
pub(crate) fn kind_name(kind: TableKind) -> String {
    json!(kind).as_str().unwrap_or_default().to_owned()
}

/// What the audit chain says of a version. It is verified against this, so this can never change.
pub(crate) fn particulars(table: &TableVersion, content: &str) -> Value {
    json!({
        "kind": table.kind, "version": table.version, "file": table.file_name, "file_sha256": table.sha256,
        "rows": table.rows, "imported_at": table.imported_at, "imported_by": table.imported_by, "note": table.note,
        "content_sha256": hex::encode(Sha256::digest(content)),
    })
}

/// Inside a transaction: makes `table` the next version of its kind. Without a file's hash it takes its own.
fn insert(
    sql: &Connection,
    kind: TableKind,
    table: &StoredTable,
    file_name: &str,
    file_sha256: Option<&str>,
    note: &str,
) -> Result<TableVersion> {
    let name = kind_name(kind);
    let content = to_json(table)?;
    let next = "SELECT coalesce(max(version), 0) + 1 FROM reference_tables WHERE kind = ?";
    let now = stamp(None);
    let new = TableVersion {
        kind,
        version: sql.query_row(next, [&name], |row| row.get(0))?,
        file_name: file_name.into(),
        sha256: file_sha256.map_or_else(|| hex::encode(Sha256::digest(&content)), str::to_owned),
        rows: table.rows.len() as u64,
        imported_at: now.at,
        imported_by: now.by,
        note: note.into(),
    };
    sql.execute(
        "INSERT INTO reference_tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (&name, new.version, file_name, &new.sha256, new.rows, &new.imported_at, &new.imported_by, note, &content),
    )?;
    let summary = format!("Imported {file_name} as version {} of the {name} table.", new.version);
    chain::append(sql, "table.imported", None, &summary, particulars(&new, &content))?;
    Ok(new)
}

/// Gives a new workspace its first rules.
pub(crate) fn insert_starter_rules(sql: &Connection) -> Result<()> {
    let (table, note) = StoredTable::starter_rules();
    insert(sql, TableKind::Rules, &table, "Vouch's starter rules", None, note).map(drop)
}

impl Ledger {
    /// Makes `table` the version in force, and audits it.
    pub fn add_table(
        &self,
        kind: TableKind,
        table: &StoredTable,
        file_name: &str,
        file_sha256: &str,
        note: &str,
    ) -> Result<TableVersion> {
        self.write(|| insert(self.sql(), kind, table, file_name, Some(file_sha256), note))
    }

    /// The versions now in force, of those kinds that have one.
    pub fn current_tables(&self, kinds: &[TableKind]) -> Result<Vec<TableVersion>> {
        let mut versions = Vec::new();
        for &kind in kinds {
            versions.extend(self.select_tables("WHERE kind = ? ORDER BY version DESC LIMIT 1", [kind_name(kind)])?);
        }
        Ok(versions)
    }

    /// Every version of every kind, newest first.
    pub fn table_versions(&self) -> Result<Vec<TableVersion>> {
        self.select_tables("ORDER BY rowid DESC", [])
    }

    fn select_tables(&self, which: &str, values: impl Params) -> Result<Vec<TableVersion>> {
        let columns = "json_quote(kind), version, file_name, file_sha256, rows, imported_at, imported_by, note";
        self.sql()
            .prepare_cached(&format!("SELECT {columns} FROM reference_tables {which}"))?
            .query_and_then(values, |row| {
                Ok(TableVersion {
                    kind: from_json(&row.get::<_, String>(0)?, "a reference table")?,
                    version: row.get(1)?,
                    file_name: row.get(2)?,
                    sha256: row.get(3)?,
                    rows: row.get(4)?,
                    imported_at: row.get(5)?,
                    imported_by: row.get(6)?,
                    note: row.get(7)?,
                })
            })?
            .collect()
    }

    pub fn stored_table(&self, kind: TableKind, version: u32) -> Result<StoredTable> {
        let name = kind_name(kind);
        let select = "SELECT content FROM reference_tables WHERE kind = ? AND version = ?";
        let content: Option<String> = self.sql().query_row(select, (&name, version), |row| row.get(0)).optional()?;
        let missing = || Problem::new(Code::NotFound, format!("There is no version {version} of the {name} table."));
        from_json(&content.ok_or_else(missing)?, &format!("version {version} of the {name} table"))
    }

    /// The set that was last asked for is cached.
    pub fn tables(&self, versions: &[TableVersion]) -> Result<Arc<Tables>> {
        if let Some((cached, tables)) = &lock(&self.store().shared.cache).tables
            && cached == versions
        {
            return Ok(tables.clone());
        }
        let mut tables = Tables::default();
        for version in versions {
            tables.add(version.kind, &self.stored_table(version.kind, version.version)?)?;
        }
        let tables = Arc::new(tables);
        lock(&self.store().shared.cache).tables = Some((versions.to_vec(), tables.clone()));
        Ok(tables)
    }
}
