//! Correcting what was loaded.

use std::collections::BTreeMap;
use std::path::PathBuf;

use vouch_engine::Result;
use vouch_engine::view::{
    CellChange, ChangePreview, Corrections, FixOutcome, FixRequest, GridRow, Intent, Load, Repeats,
};

use super::{Engine, Reports};

#[tauri::command]
pub async fn try_fix(engine: Engine<'_>, load: String, row: u64, values: BTreeMap<String, String>) -> Result<GridRow> {
    engine.run(move |w| w.try_fix(&load, row, &values)).await
}

#[tauri::command]
pub async fn fix(engine: Engine<'_>, request: FixRequest, job: String, progress: Reports) -> Result<FixOutcome> {
    engine.run_job(job, progress, move |w, job| w.fix(&request, job)).await
}

#[tauri::command]
pub async fn undo_fix(engine: Engine<'_>, load: String, job: String, progress: Reports) -> Result<Load> {
    engine.run_job(job, progress, move |w, job| w.undo_fix(&load, job)).await
}

#[tauri::command]
pub async fn replay(
    engine: Engine<'_>,
    load: String,
    reason: String,
    merge: bool,
    job: String,
    progress: Reports,
) -> Result<FixOutcome> {
    engine.run_job(job, progress, move |w, job| w.replay(&load, &reason, merge, job)).await
}

#[tauri::command]
pub async fn corrections(engine: Engine<'_>, file: PathBuf) -> Result<Option<Corrections>> {
    engine.run(move |w| w.corrections(&file)).await
}

#[tauri::command]
pub async fn apply_corrections(
    engine: Engine<'_>,
    file: PathBuf,
    others: Vec<CellChange>,
    reason: String,
    merge: bool,
    job: String,
    progress: Reports,
) -> Result<FixOutcome> {
    engine.run_job(job, progress, move |w, job| w.apply_corrections(&file, &others, &reason, merge, job)).await
}

#[tauri::command]
pub async fn preview(
    engine: Engine<'_>,
    load: String,
    intent: Intent,
    listed: Option<usize>,
    job: String,
    progress: Reports,
) -> Result<ChangePreview> {
    engine.run_job(job, progress, move |w, job| w.preview_listing(&load, &intent, listed, job)).await
}

#[tauri::command]
pub async fn undo(engine: Engine<'_>, load: String, reason: String, job: String, progress: Reports) -> Result<Load> {
    engine.run_job(job, progress, move |w, job| w.undo(&load, &reason, job)).await
}

#[tauri::command]
pub async fn reinstate(
    engine: Engine<'_>,
    load: String,
    rows: Vec<u64>,
    reason: String,
    merge: bool,
    job: String,
    progress: Reports,
) -> Result<FixOutcome> {
    engine.run_job(job, progress, move |w, job| w.reinstate(&load, &rows, &reason, merge, job)).await
}

#[tauri::command]
pub async fn set_aside(
    engine: Engine<'_>,
    load: String,
    rows: Vec<u64>,
    reason: String,
    merge: bool,
    job: String,
    progress: Reports,
) -> Result<FixOutcome> {
    engine.run_job(job, progress, move |w, job| w.set_aside(&load, &rows, &reason, merge, job)).await
}

#[tauri::command]
pub async fn settle_repeats(
    engine: Engine<'_>,
    load: String,
    repeats: Repeats,
    reason: String,
    merge: bool,
    job: String,
    progress: Reports,
) -> Result<FixOutcome> {
    engine.run_job(job, progress, move |w, job| w.settle_repeats(&load, repeats, &reason, merge, job)).await
}
