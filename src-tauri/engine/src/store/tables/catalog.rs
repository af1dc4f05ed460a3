//! Settings, sources, record types and reference tables.

use rusqlite::{Params, params};

use super::sql::Sql;
use crate::model::problem::Result;

/// A row of `sources`. The last three are JSON.
pub(crate) struct SourceRow {
    pub id: i64,
    pub name: String,
    pub record_type: String,
    pub settings: String,
    pub columns: String,
    pub readings: String,
}

/// A row of `record_types`.
pub(crate) struct TypeRow {
    pub name: String,
    pub version: u32,
    pub sha256: String,
    pub json: String,
}

/// A row of `reference_tables`, without its content.
pub(crate) struct TableRow {
    pub kind: String,
    pub version: u32,
    pub file_name: String,
    pub sha256: String,
    pub rows: u64,
    pub imported_at: String,
    pub imported_by: String,
    pub note: String,
}

fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Sql<'_> {
    pub fn setting(self, name: &str) -> Result<Option<String>> {
        self.optional("SELECT value FROM settings WHERE name = ?", [name])
    }

    /// Each name with its value.
    pub fn all_settings(self) -> Result<Vec<(String, String)>> {
        self.rows("SELECT name, value FROM settings", [], |row| row.try_into())
    }

    pub fn put_setting(self, name: &str, json: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json)).map(drop)
    }

    pub fn source_by_name(self, name: &str) -> Result<Option<SourceRow>> {
        Ok(self.sources_where("WHERE folded_name = ?", [folded(name)])?.pop())
    }

    pub fn source_by_id(self, id: i64) -> Result<Option<SourceRow>> {
        Ok(self.sources_where("WHERE id = ?", [id])?.pop())
    }

    pub fn all_sources(self) -> Result<Vec<SourceRow>> {
        self.sources_where("ORDER BY folded_name", [])
    }

    fn sources_where(self, which: &str, values: impl Params) -> Result<Vec<SourceRow>> {
        let select = format!("SELECT id, name, record_type, settings, columns, readings FROM sources {which}");
        self.rows(&select, values, |row| {
            let (id, name, record_type, settings, columns, readings) = row.try_into()?;
            Ok(SourceRow { id, name, record_type, settings, columns, readings })
        })
    }

    /// Returns the id that it was given.
    pub fn insert_source(self, source: &SourceRow) -> Result<i64> {
        let SourceRow { name, record_type, settings, columns, readings, .. } = source;
        self.insert(
            "INSERT INTO sources (name, folded_name, record_type, settings, columns, readings) VALUES (?, ?, ?, ?, ?, ?)",
            (name, folded(name), record_type, settings, columns, readings),
        )
    }

    /// Changes all but the name.
    pub fn update_source(self, source: &SourceRow) -> Result<()> {
        let SourceRow { id, record_type, settings, columns, readings, .. } = source;
        let update = "UPDATE sources SET record_type = ?, settings = ?, columns = ?, readings = ? WHERE id = ?";
        self.run(update, (record_type, settings, columns, readings, id)).map(drop)
    }

    pub fn rename_source(self, id: i64, name: &str) -> Result<()> {
        self.run("UPDATE sources SET name = ?, folded_name = ? WHERE id = ?", (name, folded(name), id)).map(drop)
    }

    /// The id of the latest version with this name, whatever its letter case.
    pub fn latest_type(self, name: &str) -> Result<Option<i64>> {
        let select = "SELECT id FROM record_types WHERE name = ? COLLATE NOCASE ORDER BY version DESC, id DESC LIMIT 1";
        self.optional(select, [name])
    }

    pub fn type_names(self) -> Result<Vec<String>> {
        self.column("SELECT DISTINCT name COLLATE NOCASE FROM record_types ORDER BY 1", [])
    }

    pub fn type_id(self, row: &TypeRow) -> Result<Option<i64>> {
        let select = "SELECT id FROM record_types WHERE name = ? AND version = ? AND sha256 = ?";
        self.optional(select, (&row.name, row.version, &row.sha256))
    }

    pub fn insert_type(self, row: &TypeRow) -> Result<i64> {
        let insert = "INSERT INTO record_types (name, version, sha256, json) VALUES (?, ?, ?, ?)";
        self.insert(insert, (&row.name, row.version, &row.sha256, &row.json))
    }

    pub fn type_row(self, id: i64) -> Result<TypeRow> {
        Ok(self.types_where("WHERE id = ?", [id])?.pop().ok_or(rusqlite::Error::QueryReturnedNoRows)?)
    }

    pub fn all_type_rows(self) -> Result<Vec<TypeRow>> {
        self.types_where("", [])
    }

    fn types_where(self, which: &str, values: impl Params) -> Result<Vec<TypeRow>> {
        self.rows(&format!("SELECT name, version, sha256, json FROM record_types {which}"), values, |row| {
            let (name, version, sha256, json) = row.try_into()?;
            Ok(TypeRow { name, version, sha256, json })
        })
    }

    pub fn insert_table(self, table: &TableRow, content: &str) -> Result<()> {
        let TableRow { kind, version, file_name, sha256, rows, imported_at, imported_by, note } = table;
        let values = params![kind, version, file_name, sha256, rows, imported_at, imported_by, note, content];
        self.run("INSERT INTO reference_tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    pub fn latest_table(self, kind: &str) -> Result<Option<TableRow>> {
        Ok(self.tables_where("WHERE kind = ? ORDER BY version DESC LIMIT 1", [kind])?.pop())
    }

    /// Newest first.
    pub fn all_tables(self) -> Result<Vec<TableRow>> {
        self.tables_where("ORDER BY rowid DESC", [])
    }

    fn tables_where(self, which: &str, values: impl Params) -> Result<Vec<TableRow>> {
        let columns = "kind, version, file_name, file_sha256, rows, imported_at, imported_by, note";
        self.rows(&format!("SELECT {columns} FROM reference_tables {which}"), values, |row| {
            let (kind, version, file_name, sha256, rows, imported_at, imported_by, note) = row.try_into()?;
            Ok(TableRow { kind, version, file_name, sha256, rows, imported_at, imported_by, note })
        })
    }

    pub fn table_content(self, kind: &str, version: u32) -> Result<Option<String>> {
        self.optional("SELECT content FROM reference_tables WHERE kind = ? AND version = ?", (kind, version))
    }
}
