//! Files that the desktop asks Vouch to open: "Open with", the command line, or a second instance.

use std::ffi::OsString;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tauri::{AppHandle, Emitter, Manager};

use crate::engine::lock;
use crate::window;

/// They wait here until the page takes them, since it may not be listening yet.
#[derive(Default)]
pub struct OpenedFiles(Mutex<Vec<PathBuf>>);

impl OpenedFiles {
    pub fn add(&self, files: Vec<PathBuf>) {
        lock(&self.0).extend(files);
    }

    pub fn take(&self) -> Vec<PathBuf> {
        mem::take(&mut lock(&self.0))
    }
}

/// The files on a command line that was typed in `folder`.
pub fn named_by(args: impl IntoIterator<Item = impl Into<OsString>>, folder: &Path) -> Vec<PathBuf> {
    let args = args.into_iter().skip(1).map(Into::<OsString>::into);
    args.filter(|arg| !arg.as_encoded_bytes().starts_with(b"-") || folder.join(arg).is_file())
        .map(|arg| folder.join(arg))
        .collect()
}

/// Queues files for the running window, and brings it forward.
pub fn announce(app: &AppHandle, files: Vec<PathBuf>) {
    if !files.is_empty() {
        app.state::<OpenedFiles>().add(files);
        let _ = app.emit("files-pending", ());
    }
    window::raise(app);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_found_from_where_the_command_was_typed() {
        let folder = std::env::temp_dir().join("typed-here");
        let elsewhere = std::env::temp_dir().join("april.csv");
        let args = ["vouch-app", "march.csv", "--flag", elsewhere.to_str().unwrap()];
        assert_eq!(named_by(args, &folder), [folder.join("march.csv"), elsewhere.clone()]);
    }
}
