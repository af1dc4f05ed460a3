//! Every version of each reference table.

use std::sync::Arc;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::ledger::audit::chain;
use crate::ledger::{Ledger, stamp};
use crate::model::data::{TableKind, TableVersion};
use crate::model::problem::{Code, Problem, Result};
use crate::rules::{StoredTable, Tables};
use crate::store::Sql;
use crate::store::json::{from_json, to_json};
use crate::store::tables::catalog::TableRow;

/// Stands for the name of a file in the versions of the rules that Vouch itself brings.
const STARTER_RULES: &str = "Vouch's starter rules";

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

fn table_version(row: TableRow) -> Result<TableVersion> {
    let TableRow { kind, version, file_name, sha256, rows, imported_at, imported_by, note } = row;
    let kind = from_json(&to_json(&kind)?, "a reference table")?;
    Ok(TableVersion { kind, version, file_name, sha256, rows, imported_at, imported_by, note })
}

/// Inside a transaction: makes `table` the next version of its kind. Without a file's hash it takes its own.
fn insert(
    sql: Sql<'_>,
    kind: TableKind,
    table: &StoredTable,
    file_name: &str,
    file_sha256: Option<&str>,
    note: &str,
) -> Result<TableVersion> {
    let name = kind_name(kind);
    let content = to_json(table)?;
    let now = stamp(None);
    let row = TableRow {
        kind: name.clone(),
        version: sql.latest_table(&name)?.map_or(1, |latest| latest.version + 1),
        file_name: file_name.into(),
        sha256: file_sha256.map_or_else(|| hex::encode(Sha256::digest(&content)), str::to_owned),
        rows: table.rows.len() as u64,
        imported_at: now.at,
        imported_by: now.by,
        note: note.into(),
    };
    sql.insert_table(&row, &content)?;
    let new = table_version(row)?;
    let summary = format!("Imported {file_name} as version {} of the {name} table.", new.version);
    chain::append(sql, "table.imported", None, &summary, particulars(&new, &content))?;
    Ok(new)
}

/// Gives a new workspace its first rules.
pub(crate) fn insert_starter_rules(sql: Sql<'_>) -> Result<()> {
    let (table, note) = StoredTable::starter_rules();
    insert(sql, TableKind::Rules, &table, STARTER_RULES, None, note).map(drop)
}

impl Ledger {
    /// Makes a release's starter rules the next version, in a workspace where nobody has imported rules of their own.
    pub fn follow_starter_rules(&self, table: &StoredTable, note: &str) -> Result<()> {
        let sha256 = hex::encode(Sha256::digest(to_json(table)?));
        let is_due = || -> Result<bool> {
            let mut versions = self.table_versions()?;
            versions.retain(|version| version.kind == TableKind::Rules);
            // An older release that opens the workspace finds its own table among them, and does not put it back.
            let is_untouched = |version: &TableVersion| version.file_name == STARTER_RULES && version.sha256 != sha256;
            // A workspace without any rules is damaged, which a new version would hide.
            Ok(!versions.is_empty() && versions.iter().all(is_untouched))
        };
        if !is_due()? {
            return Ok(());
        }
        // Another process may have got in first.
        self.write(|| match is_due()? {
            true => insert(self.sql(), TableKind::Rules, table, STARTER_RULES, None, note).map(drop),
            false => Ok(()),
        })
    }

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
            versions.extend(self.sql().latest_table(&kind_name(kind))?.map(table_version).transpose()?);
        }
        Ok(versions)
    }

    /// Every version of every kind, newest first.
    pub fn table_versions(&self) -> Result<Vec<TableVersion>> {
        self.sql().all_tables()?.into_iter().map(table_version).collect()
    }

    pub fn stored_table(&self, kind: TableKind, version: u32) -> Result<StoredTable> {
        let name = kind_name(kind);
        let content = self.sql().table_content(&name, version)?;
        let missing = || Problem::new(Code::NotFound, format!("There is no version {version} of the {name} table."));
        from_json(&content.ok_or_else(missing)?, &format!("version {version} of the {name} table"))
    }

    /// The set that was last asked for is cached.
    pub fn tables(&self, versions: &[TableVersion]) -> Result<Arc<Tables>> {
        if let Some((cached, tables)) = self.cache(|cache| cache.tables.clone())
            && cached == versions
        {
            return Ok(tables);
        }
        let mut tables = Tables::default();
        for version in versions {
            tables.add(version.kind, &self.stored_table(version.kind, version.version)?)?;
        }
        let tables = Arc::new(tables);
        self.cache(|cache| cache.tables = Some((versions.to_vec(), tables.clone())));
        Ok(tables)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ledger::upkeep;

    #[test]
    fn untouched_starter_rules_follow_a_release_and_imported_ones_do_not() {
        let folder = tempfile::tempdir().unwrap();
        let store = upkeep::open(folder.path(), None).unwrap();
        let ledger = store.ledger().unwrap();
        let version = || ledger.current_tables(&[TableKind::Rules]).unwrap()[0].version;
        let without_its_last = |count: usize| {
            let mut table = StoredTable::starter_rules().0;
            table.rows.truncate(table.rows.len() - count);
            table
        };
        for (release, expected) in [(0, 1), (1, 2), (1, 2), (0, 2)] {
            ledger.follow_starter_rules(&without_its_last(release), "").unwrap();
            assert_eq!(version(), expected);
        }
        ledger.add_table(TableKind::Rules, &without_its_last(2), "ours.csv", "00", "").unwrap();
        ledger.follow_starter_rules(&without_its_last(3), "").unwrap();
        assert_eq!(version(), 3);
    }
}
