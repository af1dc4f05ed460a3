//! Checks that a watched folder and its output folder cannot feed on each other.

use std::path::{Component, Path, PathBuf};

use crate::model::data::WatchedFolder;
use crate::model::problem::{Problem, Result};

/// Where a path really leads, even if its last parts are not there yet.
fn resolved(path: &str) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            part => real.push(part),
        }
        if real.has_root() {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}

pub(crate) fn same_place(one: &str, other: &str) -> bool {
    resolved(one) == resolved(other)
}

/// The folder with whole paths, as it is to be used, or what is wrong with it.
pub(crate) fn checked(folder: &WatchedFolder, workspace_dir: &Path) -> Result<WatchedFolder> {
    let whole = |path: &str| match std::path::absolute(path) {
        Ok(path) => Ok(path.components().collect::<PathBuf>().to_string_lossy().into_owned()),
        Err(_) => Err(Problem::usage("Choose the folder to watch.")),
    };
    let path = whole(&folder.path)?;
    let output = folder.output.as_deref().filter(|output| !output.trim().is_empty()).map(whole).transpose()?;
    let source = folder.source.trim().to_owned();
    if source.is_empty() {
        return Err(Problem::usage("Choose the source that this folder's files come from."));
    }
    if resolved(&path).starts_with(resolved(&workspace_dir.to_string_lossy())) {
        return Err(Problem::usage("That is Vouch's own folder. Choose the folder where the vendor's files arrive."));
    }
    if output.as_deref().is_some_and(|output| resolved(output).starts_with(resolved(&path))) {
        let message = "The output folder must be outside the watched folder, which Vouch never writes to.";
        return Err(Problem::usage(message).advice("out", "DIR", "to choose another"));
    }
    Ok(WatchedFolder { path, source, output })
}
