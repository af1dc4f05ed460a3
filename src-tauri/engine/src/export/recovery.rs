//! Clears up after exports that were killed, whose hidden folders hold unmasked pay.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::REPORT_JSON;
use super::staging::{EARLIER, copy_hashed};
use crate::ledger::Ledger;
use crate::model::problem::{Problem, Result};

/// Finishes each killed export that was recorded, and rolls back each that was not.
pub(crate) fn sweep(ledger: &Ledger) -> Result<()> {
    for name in ledger.sql().staging_folders()?.into_iter().filter(|name| !ledger.store().is_claimed(name)) {
        let staging = Path::new(&name);
        // A share that is out of reach may come back.
        let Some(folder) = staging.parent().filter(|folder| folder.exists()) else { continue };
        // In the writer's turn, so that two processes do not both move the files.
        ledger.write_staged(|| {
            if staging.exists() {
                let files = if is_recorded(ledger, staging)? { staging.to_owned() } else { staging.join(EARLIER) };
                move_into(&files, folder)?;
                fs::remove_dir_all(staging).map_err(|error| Problem::file("remove", staging, &error))?;
            }
            ledger.sql().delete_staging_folder(&name)
        })?;
    }
    Ok(())
}

/// `report.json` is the last file to be moved, and no two exports write the same one.
fn is_recorded(ledger: &Ledger, staging: &Path) -> Result<bool> {
    let report = File::open(staging.join(REPORT_JSON)).and_then(|mut file| copy_hashed(&mut file, &mut io::sink()));
    let Ok(sha256) = report else { return Ok(false) };
    let details = [ledger.audit_details("load.exported")?, ledger.audit_details("period.exported")?].concat();
    Ok(details.iter().any(|detail| detail.contains(&sha256)))
}

/// A file that reached its place and was then taken away is not written again, since it may have been paid from.
fn move_into(from: &Path, folder: &Path) -> Result<()> {
    let mut names: Vec<_> = fs::read_dir(from)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|it| it.path().is_file())
        .map(|it| it.file_name())
        .collect();
    names.sort_by_key(|name| name == REPORT_JSON);
    for name in names {
        let to = folder.join(&name);
        if !to.exists() {
            fs::rename(from.join(&name), &to).map_err(|error| Problem::file("write", &to, &error))?;
        }
    }
    Ok(())
}
