//! What the published tables hold, and what is masked in them.

use std::collections::HashMap;
use std::sync::Arc;

use super::table::{Lines, TEXT, Table, fitted};
use crate::ledger::Ledger;
use crate::ledger::loads::StoredLoad;
use crate::model::data::{FieldKind, LoadStatus};
use crate::model::line_id::LineId;
use crate::model::problem::{Problem, Result};
use crate::model::types::RecordType;
use crate::model::values::{mask_name, mask_shape, mask_value};

const BIGINT: &str = "bigint";
const BOOLEAN: &str = "boolean";

const RECORD_COLUMNS: &[(&str, &str)] =
    &[("source", TEXT), ("load_id", BIGINT), ("row_index", BIGINT), ("is_adjustment", BOOLEAN)];
/// The columns of every table of Vouch's, and of every table of PostgreSQL's.
const TAKEN: &[&str] = &["workspace_id", "record_id", "row_hash", "tableoid", "xmin", "xmax", "cmin", "cmax", "ctid"];

fn table(name: &str, holds: &'static str, columns: &[(&str, &'static str)]) -> Table {
    Table { name: name.into(), holds, columns: columns.iter().map(|&(name, kind)| (name.into(), kind)).collect() }
}

fn flag(yes: bool) -> &'static str {
    if yes { "t" } else { "f" }
}

/// A field, as all the versions of its type have it.
struct Column<'a> {
    field: &'a str,
    kind: &'static str,
    personal: bool,
}

/// The current records of one type.
pub(super) struct Records<'a> {
    pub table: Table,
    pub record_type: &'a str,
    columns: Vec<Column<'a>>,
    /// The ids that people see, by `loads.id`.
    loads: HashMap<i64, &'a str>,
    unmasked: bool,
}

impl<'a> Records<'a> {
    pub fn new(record_type: &'a str, loads: &[&'a StoredLoad], unmasked: bool) -> Self {
        let mut columns: Vec<Column> = Vec::new();
        for field in loads.iter().flat_map(|load| &load.record_type.columns) {
            let kind = match field.kind {
                FieldKind::String => TEXT,
                FieldKind::Integer | FieldKind::Number => "numeric",
                FieldKind::Date => "date",
                FieldKind::Boolean => BOOLEAN,
            };
            let personal = field.personal || field.secret;
            match columns.iter_mut().find(|column| column.field == field.name) {
                Some(column) => {
                    column.personal |= personal;
                    column.kind = if column.kind == kind { kind } else { TEXT };
                }
                None => columns.push(Column { field: &field.name, kind, personal }),
            }
        }
        let mut table = table(&fitted(format!("{}_records", record_type.replace('-', "_"))), "records", RECORD_COLUMNS);
        for column in &columns {
            let mut name = column.field.to_owned();
            if TAKEN.contains(&column.field) || RECORD_COLUMNS.iter().any(|(own, _)| *own == column.field) {
                while columns.iter().any(|other| other.field == name) {
                    name.push('_');
                }
            }
            table.columns.push((fitted(name), column.kind));
        }
        let loads = loads.iter().map(|load| (load.id, load.state.id.as_str())).collect();
        Self { table, record_type, columns, loads, unmasked }
    }

    pub fn write(&self, ledger: &Ledger, salt: &[u8], lines: &mut Lines) -> Result<()> {
        let mut layout: Option<(Arc<RecordType>, Vec<Option<usize>>)> = None;
        for book in ledger.books()?.iter().filter(|book| book.record_type == self.record_type) {
            let source = ledger.source_by_id(book.source)?.name;
            let mut cursor = ledger.current(book, None, None)?;
            while let Some(version) = cursor.get() {
                let record_type = version.record_type;
                layout.take_if(|(known, _)| !Arc::ptr_eq(known, record_type));
                let (_, positions) = layout.get_or_insert_with(|| {
                    (
                        record_type.clone(),
                        self.columns.iter().map(|column| record_type.position(column.field)).collect(),
                    )
                });
                lines.begin(&[salt, &book.source.to_be_bytes(), version.key]);
                lines.cell(&source);
                lines
                    .cell(self.loads.get(&version.load).ok_or_else(|| Problem::damaged("a record's load is missing"))?);
                lines.number(LineId::from(version.row).row());
                lines.cell(flag(version.adjustment));
                for (column, &position) in self.columns.iter().zip(&*positions) {
                    let value = version.values.at(position);
                    match (position, column.personal, column.kind == TEXT) {
                        _ if self.unmasked || value.is_empty() => lines.cell(value),
                        (_, true, true) => lines.cell(&mask_value(value)),
                        // Asterisks are not a number or a date.
                        (_, true, false) => lines.cell(""),
                        (Some(position), ..) if record_type.is_a_personal_id(position, value) => {
                            lines.cell(&mask_value(value))
                        }
                        // An SSN may have strayed into another column.
                        (Some(position), false, true) => lines.cell(&record_type.shown(position, value)),
                        _ => lines.cell(value),
                    }
                }
                lines.end()?;
                cursor.advance()?;
            }
        }
        Ok(())
    }
}

/// A row for each fault of each quarantined row, in the loads that are held or still stand.
pub(super) struct Errors;

impl Errors {
    pub fn table() -> Table {
        let columns = [
            ("source", TEXT),
            ("record_type", TEXT),
            ("load_id", BIGINT),
            ("is_held", BOOLEAN),
            ("file_name", TEXT),
            ("file_sha256", TEXT),
            ("correlation_id", TEXT),
            ("row_index", BIGINT),
            ("error_code", TEXT),
            ("field", TEXT),
            ("value", TEXT),
            ("reason", TEXT),
            ("is_dismissed", BOOLEAN),
        ];
        table("ingestion_errors", "quarantined rows", &columns)
    }

    pub fn write(ledger: &Ledger, loads: &[StoredLoad], unmasked: bool, lines: &mut Lines) -> Result<()> {
        for load in
            loads.iter().filter(|load| load.state.status != LoadStatus::Undone && load.state.rows.quarantined > 0)
        {
            let (view, source) = (&load.state, ledger.source_by_id(load.source)?.name);
            let file_name = if unmasked { view.file.name.clone() } else { mask_name(&view.file.name) };
            ledger.each_quarantined(load, &mut |row| {
                for (number, fault) in (0_u64..).zip(row.faults) {
                    lines.begin(&[&load.id.to_be_bytes(), &row.row.index.to_be_bytes(), &number.to_be_bytes()]);
                    let held = flag(view.status == LoadStatus::Held);
                    for text in [&source, &load.record_type.name, &view.id, held, &file_name, &view.file.sha256] {
                        lines.cell(text);
                    }
                    lines.cell(&view.correlation_id);
                    lines.number(LineId::from(row.row.index).row());
                    lines.cell(fault.code.as_str());
                    lines.cell(fault.field.as_deref().unwrap_or_default());
                    // A shifted row can have a name in any column.
                    lines.cell(&if unmasked { fault.value.clone() } else { mask_shape(&fault.value) });
                    lines.cell(if unmasked { &fault.message } else { fault.code.title() });
                    lines.cell(flag(row.dismissed.is_some()));
                    lines.end()?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// The audit chain.
pub(super) struct Audit;

impl Audit {
    pub fn table() -> Table {
        let columns = [
            ("number", BIGINT),
            ("at", "timestamp with time zone"),
            ("user_name", TEXT),
            ("action", TEXT),
            ("load_id", BIGINT),
            ("summary", TEXT),
            ("detail", TEXT),
            ("previous_hash", TEXT),
            ("hash", TEXT),
        ];
        table("audit_log", "the audit trail", &columns)
    }

    pub fn write(ledger: &Ledger, unmasked: bool, lines: &mut Lines) -> Result<()> {
        let mut before = None;
        loop {
            let page = ledger.audit_page(None, before, 1_000)?;
            let Some(last) = page.last() else { return Ok(()) };
            before = Some(last.number);
            for entry in &page {
                // They quote corrections and typed reasons, where no rule can find every name.
                let (summary, detail) = if unmasked { (&*entry.summary, &*entry.detail) } else { ("", "") };
                let load = entry.load.as_deref().unwrap_or_default();
                lines.begin(&[entry.hash.as_bytes()]);
                lines.number(entry.number);
                for text in [&entry.at, &entry.user, &entry.action, load, summary, detail, &entry.previous_hash] {
                    lines.cell(text);
                }
                lines.cell(&entry.hash);
                lines.end()?;
            }
        }
    }
}
