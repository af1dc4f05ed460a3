//! Files and folders that only their owner can read. On Windows they take the rights of the user's own folder.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;

use crate::model::problem::{Problem, Result};

/// Makes a folder, and any above it that are missing.
pub(crate) fn create_dir(path: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(|error| Problem::file("make the folder", path, &error))
}

/// Closes an empty folder to other users. One that holds anything may be shared on purpose, and is left alone.
pub(crate) fn adopt_dir(path: &Path) {
    #[cfg(unix)]
    if std::fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none()) {
        // This fails in a folder of someone else's, where the files' own rights still protect them.
        let _ = std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    }
    #[cfg(not(unix))]
    let _ = path;
}

/// Options under which a new file is its owner's alone.
pub(crate) fn options() -> OpenOptions {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Opens a file to be locked, making it if need be.
pub(crate) fn lock_file(path: &Path) -> Result<File> {
    options().read(true).write(true).create(true).open(path).map_err(|error| Problem::file("open", path, &error))
}

/// Renames a finished file, so that after a power cut `to` is either all of it or what it was before.
pub(crate) fn put_in_place(from: &Path, to: &Path) -> Result<()> {
    let failed = |error| Problem::file("write", to, &error);
    OpenOptions::new().write(true).open(from).and_then(|file| file.sync_all()).map_err(failed)?;
    std::fs::rename(from, to).map_err(failed)?;
    // Windows cannot open a folder, and some file systems cannot sync one.
    if let Some(folder) = to.parent().and_then(|folder| File::open(folder).ok()) {
        let _ = folder.sync_all();
    }
    Ok(())
}

/// Writes a small file, which appears whole or not at all.
pub(crate) fn write_whole(path: &Path, content: &[u8]) -> Result<()> {
    let failed = |error| Problem::file("write", path, &error);
    let absolute = std::path::absolute(path).map_err(failed)?;
    let mut file = tempfile::NamedTempFile::new_in(absolute.parent().unwrap_or(&absolute))
        // Its own error names the temporary file, which nobody asked for.
        .map_err(|error| failed(error.kind().into()))?;
    file.as_file_mut().write_all(content).map_err(failed)?;
    put_in_place(&file.into_temp_path(), path)
}

/// Reads a small file as text. None if it is not text, or is longer than `limit` bytes.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::file("read", path, &error))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    Ok((!malformed && bytes.len() as u64 <= limit).then(|| text.into_owned()))
}
