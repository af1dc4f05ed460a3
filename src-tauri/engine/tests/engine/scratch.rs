//! A new workspace in a temporary folder, with files beside it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use tempfile::TempDir;
use vouch_engine::view::{HistoryQuery, IngestOptions, Load};
use vouch_engine::{Job, Result, Workspace};

pub struct Scratch {
    pub workspace: Workspace,
    folder: TempDir,
}

impl Scratch {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { workspace: Workspace::open(&folder.path().join("workspace"), None).unwrap(), folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn ingest(&self, bytes: impl AsRef<[u8]>, options: &IngestOptions) -> Result<Load> {
        self.workspace.ingest(&self.file("vendor.csv", bytes), options, &Job::default())
    }

    /// The current records of a type, each by column.
    pub fn records(&self, record_type: &str, source: Option<&str>) -> Vec<BTreeMap<String, String>> {
        let (record_type, source) = (Some(record_type.into()), source.map(str::to_owned));
        let mut text = Vec::new();
        self.workspace.records(&HistoryQuery { record_type, source, ..HistoryQuery::default() }, &mut text).unwrap();
        csv::Reader::from_reader(&text[..]).deserialize().map(|record| record.unwrap()).collect()
    }
}

/// Options that let any share of faulty rows through the gate.
pub fn lenient(record_type: &str, source: &str) -> IngestOptions {
    let mut options = IngestOptions {
        record_type: Some(record_type.into()),
        source: Some(source.into()),
        ..IngestOptions::default()
    };
    options.settings.max_reject_rate = Some("1".into());
    options
}
