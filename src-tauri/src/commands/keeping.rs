//! Sources, types, preferences and safety.

use std::path::PathBuf;

use vouch_engine::Result;
use vouch_engine::view::{AuditEntry, Preferences, Settings, Source, TypeDraft, TypeInfo, Verification};

use super::{Engine, Reports};

#[tauri::command]
pub async fn sources(engine: Engine<'_>) -> Result<Vec<Source>> {
    engine.run(|w| w.sources()).await
}

#[tauri::command]
pub async fn rename_source(engine: Engine<'_>, name: String, new_name: String) -> Result<()> {
    engine.run(move |w| w.rename_source(&name, &new_name)).await
}

#[tauri::command]
pub async fn update_source(engine: Engine<'_>, name: String, settings: Settings) -> Result<()> {
    engine.run(move |w| w.update_source(&name, &settings)).await
}

#[tauri::command]
pub async fn export_source(engine: Engine<'_>, name: String, file: PathBuf) -> Result<()> {
    engine.run(move |w| w.export_source(&name, &file)).await
}

#[tauri::command]
pub async fn import_source(engine: Engine<'_>, file: PathBuf, name: Option<String>) -> Result<Source> {
    engine.run(move |w| w.import_source(&file, name.as_deref())).await
}

#[tauri::command]
pub async fn types(engine: Engine<'_>) -> Result<Vec<TypeInfo>> {
    engine.run(|w| w.types()).await
}

#[tauri::command]
pub async fn save_type(engine: Engine<'_>, draft: TypeDraft) -> Result<TypeInfo> {
    engine.run(move |w| w.save_type(&draft)).await
}

#[tauri::command]
pub async fn import_type(engine: Engine<'_>, file: PathBuf) -> Result<TypeInfo> {
    engine.run(move |w| w.import_type(&file)).await
}

#[tauri::command]
pub async fn preferences(engine: Engine<'_>) -> Result<Preferences> {
    engine.run(|w| w.preferences()).await
}

#[tauri::command]
pub async fn set_preferences(engine: Engine<'_>, preferences: Preferences) -> Result<()> {
    engine.run(move |w| w.set_preferences(&preferences)).await
}

#[tauri::command]
pub async fn audit(
    engine: Engine<'_>,
    load: Option<String>,
    before: Option<u64>,
    limit: usize,
) -> Result<Vec<AuditEntry>> {
    engine.run(move |w| w.audit(load.as_deref(), before, limit)).await
}

#[tauri::command]
pub async fn verify(engine: Engine<'_>, job: String, progress: Reports) -> Result<Verification> {
    engine.run_job(job, progress, |w, job| w.verify(job)).await
}

#[tauri::command]
pub async fn set_passphrase(
    engine: Engine<'_>,
    passphrase: Option<String>,
    job: String,
    progress: Reports,
) -> Result<()> {
    engine.run_job(job, progress, move |w, job| w.set_passphrase(passphrase.as_deref(), job)).await
}

#[tauri::command]
pub async fn backup(engine: Engine<'_>, file: PathBuf, job: String, progress: Reports) -> Result<()> {
    engine.run_job(job, progress, move |w, job| w.backup(&file, job)).await
}

#[tauri::command]
pub async fn restore(
    engine: Engine<'_>,
    file: PathBuf,
    passphrase: Option<String>,
    job: String,
    progress: Reports,
) -> Result<PathBuf> {
    engine.restore(file, passphrase, job, progress).await
}
