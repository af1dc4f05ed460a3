//! A workspace with a watched folder and an output folder, for the tests of unattended work.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde_json::Value;

use super::runner::Watcher;
use crate::automation::alert::receiver::Receiver;
use crate::model::data::{
    Channel, ChannelKind, HistoryQuery, InboxItem, IngestOptions, Load, WatchEvent, WatchOptions, WatchedFolder,
};
use crate::model::job::Job;
use crate::model::problem::{Code, Result};
use crate::workspace::Workspace;

pub(crate) const PAGERDUTY_KEY: &str = "hush0123456789abcdef0123456789ab";

pub(crate) struct Site {
    pub workspace: Workspace,
    pub drop: PathBuf,
    pub out: PathBuf,
    _dir: tempfile::TempDir,
}

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/cases/files").join(name)
}

impl Site {
    pub fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let workspace = Workspace::open(&dir.path().join("workspace"), None).unwrap();
        let (drop, out) = (dir.path().join("drop"), dir.path().join("out"));
        fs::create_dir(&drop).unwrap();
        let (path, output) = (drop.display().to_string(), Some(out.display().to_string()));
        workspace.save_watched_folder(&WatchedFolder { path, source: "Acme".into(), output }).unwrap();
        Self { workspace, drop, out, _dir: dir }
    }

    pub fn restart(&mut self) {
        self.workspace = Workspace::open(self.workspace.dir(), None).unwrap();
    }

    pub fn channel(&self, kind: ChannelKind, answers: &'static [&'static str]) -> Receiver {
        let receiver = Receiver::answering(answers);
        let channel = Channel { name: format!("{kind:?}"), kind, url: receiver.url.clone(), key: PAGERDUTY_KEY.into() };
        self.workspace.save_channel(&channel).unwrap();
        receiver
    }

    pub fn put(&self, name: &str, fixture_name: &str) {
        fs::write(self.drop.join(name), fs::read(fixture(fixture_name)).unwrap()).unwrap();
    }

    /// Loads whatever rows are good.
    pub fn ingest(&self, file: &Path) -> Result<Load> {
        let source = file.file_stem().map(|stem| stem.to_string_lossy().into_owned());
        let mut options = IngestOptions { source, ..IngestOptions::default() };
        options.settings.max_reject_rate = Some("1".into());
        self.workspace.ingest(file, &options, &Job::default())
    }

    /// Starts a watcher that `script` polls by hand, and returns what it told.
    pub fn watch(&self, script: impl FnOnce(&mut dyn FnMut(DateTime<Utc>))) -> Vec<WatchEvent> {
        let (events, job) = (RefCell::new(Vec::new()), Job::default());
        let tell = |event| events.borrow_mut().push(event);
        let mut watcher = Watcher::new(&self.workspace.store, &WatchOptions::default(), None, &tell, &job);
        script(&mut |now| watcher.poll(now, true));
        events.take()
    }

    /// Watches for long enough to take all that is there.
    pub fn watch_at(&self, now: DateTime<Utc>) -> Vec<WatchEvent> {
        self.watch(|poll| (0..4).for_each(|_| poll(now)))
    }

    /// The names of the files that were loaded or held, oldest first.
    pub fn loaded(&self) -> Vec<String> {
        self.workspace.loads(&HistoryQuery::default()).unwrap().into_iter().rev().map(|load| load.file.name).collect()
    }

    pub fn exported(&self) -> usize {
        let folders = fs::read_dir(&self.out).into_iter().flatten();
        folders.filter(|folder| folder.as_ref().unwrap().path().join("canonical.csv").exists()).count()
    }

    pub fn inbox(&self) -> Vec<InboxItem> {
        self.workspace.automation().unwrap().inbox
    }

    /// Why each file in the inbox waits.
    pub fn waiting(&self) -> Vec<Code> {
        self.inbox().iter().map(|item| item.problem.code).collect()
    }

    pub fn log(&self) -> Vec<Value> {
        let files = fs::read_dir(self.workspace.store.logs_dir()).unwrap();
        let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        files.sort();
        let text: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
