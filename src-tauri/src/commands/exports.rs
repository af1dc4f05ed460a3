//! Writing files for people and for the next system.

use std::path::PathBuf;

use vouch_engine::Result;
use vouch_engine::view::{ExportOptions, Exported, HistoryQuery, Layout};

use super::{Engine, Reports};

#[tauri::command]
pub async fn export(
    engine: Engine<'_>,
    load: String,
    options: ExportOptions,
    job: String,
    progress: Reports,
) -> Result<Exported> {
    engine.run_job(job, progress, move |w, job| w.export(&load, &options, job)).await
}

#[tauri::command]
pub async fn export_period(
    engine: Engine<'_>,
    query: HistoryQuery,
    options: ExportOptions,
    job: String,
    progress: Reports,
) -> Result<Exported> {
    engine.run_job(job, progress, move |w, job| w.export_period(&query, &options, job)).await
}

#[tauri::command]
pub async fn bundle(engine: Engine<'_>, load: String, zip: PathBuf, job: String, progress: Reports) -> Result<()> {
    engine.run_job(job, progress, move |w, job| w.bundle(&load, &zip, job)).await
}

#[tauri::command]
pub async fn vendor_note(engine: Engine<'_>, load: String) -> Result<String> {
    engine.run(move |w| w.vendor_note(&load)).await
}

#[tauri::command]
pub async fn layouts(engine: Engine<'_>) -> Result<Vec<Layout>> {
    engine.run(|w| w.layouts()).await
}

#[tauri::command]
pub async fn save_layout(engine: Engine<'_>, layout: Layout) -> Result<()> {
    engine.run(move |w| w.save_layout(&layout)).await
}

#[tauri::command]
pub async fn remove_layout(engine: Engine<'_>, name: String) -> Result<()> {
    engine.run(move |w| w.remove_layout(&name)).await
}

#[tauri::command]
pub async fn preview_layout(engine: Engine<'_>, layout: Layout) -> Result<String> {
    engine.run(move |w| w.preview_layout(&layout)).await
}
