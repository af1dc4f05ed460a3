//! Looks at one folder, and says which of its files have finished arriving. It only ever reads.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::model::problem::{Problem, Result};
use crate::model::values::mask_id;

/// How many looks after the first must find a file unchanged.
pub(super) const STILL_POLLS: u32 = 2;

/// The endings of downloads in progress, editors' scratch files, and the markers beside a file.
const IGNORED_ENDINGS: &[&str] = &[
    ".tmp",
    ".temp",
    ".part",
    ".partial",
    ".filepart",
    ".crdownload",
    ".download",
    ".swp",
    ".lock",
    "~",
    ".done",
    ".sha256",
];

/// What changes when a file is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Look {
    pub bytes: u64,
    pub modified: SystemTime,
}

impl Look {
    /// None for a folder, or for a file that has just gone.
    pub fn at(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self { bytes: metadata.len(), modified: metadata.modified().ok()? })
    }
}

/// A file as it was last seen.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Found {
    pub path: PathBuf,
    pub look: Look,
    /// The `.sha256` file beside it. When that changes, the file is looked at afresh.
    pub checksum: Option<(PathBuf, Look)>,
}

impl Found {
    pub fn at(path: &Path) -> Option<Self> {
        let checksum = companions(path, "sha256").into_iter().find_map(|path| Look::at(&path).map(|look| (path, look)));
        Some(Self { path: path.to_owned(), look: Look::at(path)?, checksum })
    }

    /// As it may be shown.
    pub fn name(&self) -> String {
        mask_id(&self.path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
    }

    /// A marker left from last night's file of the same name says nothing about tonight's.
    pub fn is_marked_done(&self) -> bool {
        let mut markers = companions(&self.path, "done").into_iter().filter_map(|path| Look::at(&path));
        markers.any(|marker| marker.modified >= self.look.modified)
    }

    /// What the `.sha256` file says: `actual` if it lists that, else its first checksum, else blank.
    pub fn stated_sha256(&self, actual: &str) -> Result<Option<String>> {
        let Some((path, _)) = &self.checksum else { return Ok(None) };
        let mut bytes = Vec::new();
        fs::File::open(path)
            .and_then(|file| file.take(1 << 16).read_to_end(&mut bytes))
            .map_err(|error| Problem::file("read", path, &error))?;
        // PowerShell writes UTF-16 with a byte-order mark, which `decode` honours.
        let text = encoding_rs::UTF_8.decode(&bytes).0.to_lowercase();
        let sums: Vec<_> =
            text.split(|letter: char| !letter.is_ascii_hexdigit()).filter(|run| run.len() == 64).collect();
        Ok(Some(if sums.contains(&actual) { actual } else { sums.first().copied().unwrap_or_default() }.to_owned()))
    }
}

/// `pay.csv.done` and `pay.done`, in either letter case.
fn companions(path: &Path, ending: &str) -> Vec<PathBuf> {
    let spellings = [ending.to_owned(), ending.to_uppercase()];
    let beside = |ending: &String| {
        let mut appended = path.as_os_str().to_owned();
        appended.push(format!(".{ending}"));
        [PathBuf::from(appended), path.with_extension(ending)]
    };
    spellings.iter().flat_map(beside).collect()
}

fn is_ignored(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with(['.', '~'])
        || matches!(name.as_str(), "thumbs.db" | "desktop.ini")
        || IGNORED_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

struct Tracked {
    found: Found,
    still: u32,
    handled: bool,
}

/// What one watcher remembers of one folder. All that must outlive the process is in the ledger.
#[derive(Default)]
pub(super) struct Tracker {
    files: HashMap<PathBuf, Tracked>,
}

impl Tracker {
    /// Only a `timed` look counts towards holding still; one that an event brought forward may come at once.
    pub fn look(&mut self, folder: &Path, timed: bool) -> Result<()> {
        let mut before = std::mem::take(&mut self.files);
        let trouble = |error| Problem::file("open the folder", folder, &error);
        for entry in fs::read_dir(folder).map_err(trouble)? {
            let entry = entry.map_err(trouble)?;
            if is_ignored(&entry.file_name().to_string_lossy()) {
                continue;
            }
            let Some(found) = Found::at(&entry.path()) else { continue };
            let tracked = match before.remove(&found.path) {
                Some(known) if known.found == found => {
                    Tracked { still: known.still.saturating_add(timed.into()), ..known }
                }
                _ => Tracked { found, still: 0, handled: false },
            };
            self.files.insert(entry.path(), tracked);
        }
        Ok(())
    }

    /// The files not yet handled, oldest first, each with whether it has finished arriving.
    pub fn pending(&self) -> Vec<(Found, bool)> {
        let open = self.files.values().filter(|tracked| !tracked.handled);
        let mut pending: Vec<_> = open
            .map(|tracked| (tracked.found.clone(), tracked.still >= STILL_POLLS || tracked.found.is_marked_done()))
            .collect();
        pending.sort_by(|(one, _), (other, _)| (one.look.modified, &one.path).cmp(&(other.look.modified, &other.path)));
        pending
    }

    pub fn handled(&mut self, path: &Path) {
        if let Some(tracked) = self.files.get_mut(path) {
            tracked.handled = true;
        }
    }

    /// For a file that was written to, which its size and time may not show.
    pub fn forget(&mut self, path: &Path) {
        self.files.remove(path);
    }
}
