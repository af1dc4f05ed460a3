//! Taking a file in.

use std::path::PathBuf;

use vouch_engine::Result;
use vouch_engine::view::{ChangeAnswer, IngestOptions, Load};

use super::{Engine, Reports};

#[tauri::command]
pub async fn stage(
    engine: Engine<'_>,
    file: PathBuf,
    options: IngestOptions,
    in_place_of: Option<String>,
    job: String,
    progress: Reports,
) -> Result<Load> {
    engine
        .run_job(job, progress, move |w, job| w.stage(&file, &options, in_place_of.as_deref(), job))
        .await
        .inspect(|load| engine.note_draft(load))
}

#[tauri::command]
pub async fn commit(
    engine: Engine<'_>,
    load: String,
    change: ChangeAnswer,
    release: Option<String>,
    job: String,
    progress: Reports,
) -> Result<Load> {
    engine.run_job(job, progress, move |w, job| w.commit(&load, &change, release.as_deref(), job)).await
}

#[tauri::command]
pub async fn discard(engine: Engine<'_>, load: String) -> Result<()> {
    engine.run(move |w| w.discard(&load)).await
}

#[tauri::command]
pub async fn file_has_changed(engine: Engine<'_>, load: String, file: PathBuf) -> Result<bool> {
    engine.run(move |w| w.file_has_changed(&load, &file)).await
}

#[tauri::command]
pub async fn outdated(engine: Engine<'_>, load: String) -> Result<Vec<String>> {
    engine.run(move |w| w.outdated(&load)).await
}
