//! Looking at a file without storing anything.

use std::path::PathBuf;

use vouch_engine::Result;
use vouch_engine::view::{IngestOptions, Inspection, PagePicture, ReadOptions, TypeDraft};

use super::{Engine, Reports};

#[tauri::command]
pub async fn inspect(engine: Engine<'_>, file: PathBuf, options: IngestOptions, propose: bool) -> Result<Inspection> {
    engine.run(move |w| w.inspect(&file, &options, propose)).await
}

#[tauri::command]
pub async fn column_values(
    engine: Engine<'_>,
    file: PathBuf,
    options: IngestOptions,
    column: String,
    job: String,
    progress: Reports,
) -> Result<Vec<(String, u64)>> {
    engine.run_job(job, progress, move |w, job| w.column_values(&file, &options, &column, job)).await
}

#[tauri::command]
pub async fn draft_type(engine: Engine<'_>, file: PathBuf, read: ReadOptions) -> Result<TypeDraft> {
    engine.run(move |w| w.draft_type(&file, &read)).await
}

#[tauri::command]
pub async fn file_page(
    engine: Engine<'_>,
    file: PathBuf,
    options: IngestOptions,
    number: u32,
) -> Result<Option<PagePicture>> {
    engine.run(move |w| w.file_page(&file, &options, number)).await
}

#[tauri::command]
pub async fn original_page(engine: Engine<'_>, load: String, row: u64) -> Result<Option<PagePicture>> {
    engine.run(move |w| w.original_page(&load, row)).await
}
