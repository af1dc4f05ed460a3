//! What was handed out for payment, and what is still owed.

use std::path::PathBuf;

use vouch_engine::Result;
use vouch_engine::view::{ExportOptions, Exported, Handover, HistoryQuery, RestorePreview, UnpaidDifference, WriteOff};

use super::{Engine, Reports};

#[tauri::command]
pub async fn unpaid_differences(engine: Engine<'_>, source: Option<String>) -> Result<Vec<UnpaidDifference>> {
    engine.run(move |w| w.unpaid_differences(source.as_deref())).await
}

#[tauri::command]
pub async fn handovers(engine: Engine<'_>) -> Result<Vec<Handover>> {
    engine.run(|w| w.handovers()).await
}

#[tauri::command]
pub async fn take_back_handover(engine: Engine<'_>, handover: String, reason: String) -> Result<()> {
    engine.run(move |w| w.take_back_handover(&handover, &reason)).await
}

#[tauri::command]
pub async fn write_off(engine: Engine<'_>, request: WriteOff) -> Result<String> {
    engine.run(move |w| w.write_off(&request)).await
}

#[tauri::command]
pub async fn export_period_to_read(
    engine: Engine<'_>,
    query: HistoryQuery,
    options: ExportOptions,
    job: String,
    progress: Reports,
) -> Result<Exported> {
    engine.run_job(job, progress, move |w, job| w.export_period_to_read(&query, &options, job)).await
}

#[tauri::command]
pub async fn preview_restore(engine: Engine<'_>, file: PathBuf, passphrase: Option<String>) -> Result<RestorePreview> {
    engine.run(move |w| w.preview_restore(&file, passphrase.as_deref())).await
}
