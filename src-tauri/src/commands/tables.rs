//! Reference tables.

use std::path::PathBuf;

use vouch_engine::Result;
use vouch_engine::view::{
    DateOrder, ReadOptions, RuleInfo, TableKind, TableOptions, TablePage, TablePreview, TableVersion,
};

use super::Engine;

#[tauri::command]
pub async fn tables(engine: Engine<'_>) -> Result<Vec<TableVersion>> {
    engine.run(|w| w.tables()).await
}

#[tauri::command]
pub async fn import_table(
    engine: Engine<'_>,
    kind: TableKind,
    file: PathBuf,
    read: ReadOptions,
    date_order: Option<DateOrder>,
    base_currency: Option<String>,
) -> Result<TableVersion> {
    engine.run(move |w| w.import_table(kind, &file, &read, date_order, base_currency.as_deref())).await
}

#[tauri::command]
pub async fn table_rows(
    engine: Engine<'_>,
    kind: TableKind,
    version: u32,
    search: String,
    from: usize,
    limit: usize,
) -> Result<TablePage> {
    engine.run(move |w| w.table_rows(kind, version, &search, from, limit)).await
}

#[tauri::command]
pub async fn export_table(engine: Engine<'_>, kind: TableKind, version: Option<u32>, file: PathBuf) -> Result<()> {
    engine.run(move |w| w.export_table(kind, version, &file)).await
}

#[tauri::command]
pub async fn rule_at(engine: Engine<'_>, state: String, locality: String, date: String) -> Result<RuleInfo> {
    engine.run(move |w| w.rule_at(&state, &locality, &date)).await
}

#[tauri::command]
pub async fn preview_table(
    engine: Engine<'_>,
    kind: TableKind,
    file: PathBuf,
    options: TableOptions,
) -> Result<TablePreview> {
    engine.run(move |w| w.preview_table(kind, &file, &options)).await
}

#[tauri::command]
pub async fn import_mapped_table(
    engine: Engine<'_>,
    kind: TableKind,
    file: PathBuf,
    options: TableOptions,
) -> Result<TableVersion> {
    engine.run(move |w| w.import_mapped_table(kind, &file, &options)).await
}

#[tauri::command]
pub async fn preview_table_version(engine: Engine<'_>, kind: TableKind, version: u32) -> Result<TablePreview> {
    engine.run(move |w| w.preview_table_version(kind, version)).await
}

#[tauri::command]
pub async fn reuse_table(engine: Engine<'_>, kind: TableKind, version: u32) -> Result<TableVersion> {
    engine.run(move |w| w.reuse_table(kind, version)).await
}
