//! Hears from the system when a folder changes. Polling finds the same a little later, so failing to listen is no fault.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// What has happened since the last wait.
#[derive(Default)]
pub(super) struct Heard {
    pub written: HashSet<PathBuf>,
    /// A `.done` file is among them, which is worth looking at once.
    pub marker: bool,
}

pub(super) struct Listener {
    watcher: Option<RecommendedWatcher>,
    events: Receiver<Vec<PathBuf>>,
    following: HashSet<PathBuf>,
}

impl Listener {
    pub fn new() -> Self {
        let (sender, events) = sync_channel(4096);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Vouch's own reading raises events too.
            if let Ok(event) = event
                && matches!(event.kind, EventKind::Create(_) | EventKind::Modify(_))
                && !matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_)))
            {
                let _ = sender.try_send(event.paths);
            }
        });
        Self { watcher: watcher.ok(), events, following: HashSet::new() }
    }

    /// Listens to these folders and no others. One that went away is picked up again when it is back.
    pub fn follow(&mut self, mut folders: HashSet<PathBuf>) {
        let Some(watcher) = &mut self.watcher else { return };
        folders.retain(|folder| folder.is_dir());
        for gone in self.following.difference(&folders) {
            let _ = watcher.unwatch(gone);
        }
        folders.retain(|folder| {
            self.following.contains(folder) || watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
        });
        self.following = folders;
    }

    pub fn wait(&self, time: Duration) -> Heard {
        std::thread::sleep(time);
        let written: HashSet<PathBuf> = self.events.try_iter().flatten().collect();
        let marker =
            written.iter().any(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("done")));
        Heard { written, marker }
    }
}
