//! The window's hold on the workspace. All work on it runs off the main thread.

use std::collections::HashSet;
use std::mem;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tauri::ipc::Channel;
use vouch_engine::view::{Load, LoadStatus};
use vouch_engine::{Code, Job, Problem, Progress, Result, Workspace};

use crate::jobs::Jobs;

/// Clones share one workspace.
#[derive(Clone, Default)]
pub struct Engine(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// Opened on first use; until then, and after a failure, why it is not open.
    workspace: Mutex<Option<Result<Workspace>>>,
    jobs: Jobs,
    drafts: Mutex<HashSet<String>>,
}

impl Engine {
    /// The workspace, or why it cannot be opened. It may wait for the disk.
    pub fn workspace(&self) -> Result<Workspace> {
        lock(&self.0.workspace).get_or_insert_with(|| open(None)).clone()
    }

    /// Tries to open the workspace, unless it is open already.
    pub async fn open(&self, passphrase: Option<String>) -> Result<Workspace> {
        let engine = self.clone();
        blocking(move || match &mut *lock(&engine.0.workspace) {
            Some(Ok(workspace)) => Ok(workspace.clone()),
            closed => closed.insert(open(passphrase.as_deref())).clone(),
        })
        .await
    }

    /// Short work.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Workspace) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let engine = self.clone();
        blocking(move || work(&engine.workspace()?)).await
    }

    /// Long work, which reports its progress and can be cancelled by its id.
    pub async fn run_job<T: Send + 'static>(
        &self,
        id: String,
        progress: Channel<Progress>,
        work: impl FnOnce(&Workspace, &Job) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.as_job(id, progress, |engine, job| work(&engine.workspace()?, job)).await
    }

    /// Puts a backup in the workspace's place, even if the workspace is damaged or its passphrase is lost.
    /// Returns where the workspace that it displaced is kept.
    pub async fn restore(
        &self,
        file: PathBuf,
        passphrase: Option<String>,
        id: String,
        progress: Channel<Progress>,
    ) -> Result<PathBuf> {
        self.as_job(id, progress, move |engine, job| {
            let passphrase = passphrase.as_deref();
            if let Ok(workspace) = engine.workspace() {
                return workspace.restore(&file, passphrase, job);
            }
            let mut closed = lock(&engine.0.workspace);
            let kept = Workspace::restore_into(&Workspace::default_dir()?, &file, passphrase, job)?;
            *closed = Some(open(passphrase));
            Ok(kept.unwrap_or_default())
        })
        .await
    }

    async fn as_job<T: Send + 'static>(
        &self,
        id: String,
        progress: Channel<Progress>,
        work: impl FnOnce(&Self, &Job) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (engine, job) = (self.clone(), self.0.jobs.start(&id, move |step| drop(progress.send(step)))?);
        let result = blocking(move || work(&engine, &job)).await;
        self.0.jobs.finish(&id);
        result
    }

    pub fn cancel(&self, job: String) {
        self.0.jobs.cancel(job);
    }

    /// Notes a draft, to be thrown away at exit if it is still one then.
    pub fn note_draft(&self, load: &Load) {
        if load.status == LoadStatus::Draft {
            lock(&self.0.drafts).insert(load.id.clone());
        }
    }

    /// Stops all work and throws the drafts away.
    pub fn close(&self) {
        self.0.jobs.cancel_all();
        let Some(Ok(workspace)) = lock(&self.0.workspace).take() else { return };
        for draft in mem::take(&mut *lock(&self.0.drafts)) {
            // Most have been loaded or discarded by now. The engine sweeps away any that cannot be discarded here.
            let _ = workspace.discard(&draft);
        }
    }
}

fn open(passphrase: Option<&str>) -> Result<Workspace> {
    Workspace::open(&Workspace::default_dir()?, passphrase)
}

/// Runs work that may wait. If it panics, the page gets an error instead of waiting for ever.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tauri::async_runtime::spawn_blocking(work).await.unwrap_or_else(|_| {
        Err(Problem::new(Code::Unexpected, "Vouch met a fault of its own, and could not finish this step."))
    })
}

/// None of the window's state can be left half-changed by a panic, so a poisoned lock is still good.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
