//! Finishes an export that was killed after it was recorded and before all of its files were in place.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::staging::{copy_hashed, is_staging};
use crate::ledger::Ledger;
use crate::model::problem::{Problem, Result};

/// The particulars of an export's audit entry.
#[derive(Deserialize)]
struct Recorded {
    folder: PathBuf,
    /// Each file's SHA-256, by its name.
    files: BTreeMap<String, String>,
}

/// Moves the very files that the load's latest export recorded into place, and clears away what killed attempts left.
/// A file that reached its place and was then taken away is not written again, since it may have been paid from.
pub(crate) fn finish_export(ledger: &Ledger, load: &str) -> Result<()> {
    let entries = ledger.audit_of_load(ledger.load_key(load)?)?;
    let Some(entry) = entries.iter().rfind(|entry| entry.action == "load.exported") else { return Ok(()) };
    let Recorded { folder, files } =
        serde_json::from_str(&entry.detail).map_err(|_| Problem::damaged("the record of an export cannot be read"))?;
    let left = fs::read_dir(&folder).into_iter().flatten().flatten().filter(is_staging);
    for staging in left.map(|entry| entry.path()) {
        for (name, sha256) in &files {
            let (from, to) = (staging.join(name), folder.join(name));
            if !to.exists() && hash(&from).is_ok_and(|found| found == *sha256) {
                fs::rename(&from, &to).map_err(|error| Problem::file("write", &to, &error))?;
            }
        }
        let _ = fs::remove_dir_all(staging);
    }
    Ok(())
}

fn hash(path: &Path) -> io::Result<String> {
    copy_hashed(&mut File::open(path)?, &mut io::sink())
}
