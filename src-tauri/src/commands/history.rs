//! Looking back.

use vouch_engine::Result;
use vouch_engine::view::{
    CellChange, HistoryQuery, Load, LoadSummary, QuarantinedHit, RecordHit, RowPage, RowQuery, Trace,
};

use super::{Engine, Reports};

#[tauri::command]
pub async fn loads(engine: Engine<'_>, query: HistoryQuery) -> Result<Vec<LoadSummary>> {
    engine.run(move |w| w.loads(&query)).await
}

#[tauri::command]
pub async fn load(engine: Engine<'_>, load: String) -> Result<Load> {
    engine.run(move |w| w.load(&load)).await
}

#[tauri::command]
pub async fn rows(engine: Engine<'_>, load: String, query: RowQuery) -> Result<RowPage> {
    engine.run(move |w| w.rows(&load, &query)).await
}

#[tauri::command]
pub async fn search(engine: Engine<'_>, query: HistoryQuery, job: String, progress: Reports) -> Result<Vec<RecordHit>> {
    engine.run_job(job, progress, move |w, job| w.search(&query, job)).await
}

#[tauri::command]
pub async fn trace(engine: Engine<'_>, load: String, row: u64) -> Result<Trace> {
    engine.run(move |w| w.trace(&load, row)).await
}

#[tauri::command]
pub async fn check_finding(engine: Engine<'_>, load: String, finding: String, note: String) -> Result<Load> {
    engine.run(move |w| w.check_finding(&load, &finding, &note)).await
}

#[tauri::command]
pub async fn search_quarantined(
    engine: Engine<'_>,
    query: HistoryQuery,
    job: String,
    progress: Reports,
) -> Result<Vec<QuarantinedHit>> {
    engine.run_job(job, progress, move |w, job| w.search_quarantined(&query, job)).await
}

#[tauri::command]
pub async fn fix_changes(engine: Engine<'_>, load: String, fix: u64) -> Result<Vec<CellChange>> {
    engine.run(move |w| w.fix_changes(&load, fix)).await
}
