//! Turning the passphrase on or off, or changing it.

use std::path::Path;

use rusqlite::Connection;

use super::database::connection;
use super::database::connection::{CIPHER_FORMAT, PAGE_BYTES, Unfinished};
use super::database::migrate::{APPLICATION_ID, BACKUPS};
use super::{Sql, Store};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};

/// A copy of `from` under another passphrase or none, which is to take the place of `target`.
pub(crate) fn convert(from: &Connection, target: &Path, passphrase: Option<&str>) -> Result<Unfinished> {
    let new = Unfinished::new(target)?;
    let version: i64 = from.query_row("PRAGMA user_version", [], |row| row.get(0))?;
    from.execute("ATTACH DATABASE ? AS new KEY ?", (new.path.to_string_lossy(), passphrase.unwrap_or_default()))?;
    let format = match passphrase {
        Some(_) => {
            format!("PRAGMA new.cipher_compatibility = {CIPHER_FORMAT}; PRAGMA new.cipher_page_size = {PAGE_BYTES}")
        }
        None => format!("PRAGMA new.page_size = {PAGE_BYTES}"),
    };
    let copied = from.execute_batch(&format!(
        "{format}; PRAGMA new.journal_mode = OFF; PRAGMA new.synchronous = OFF;
         SELECT sqlcipher_export('new');
         PRAGMA new.application_id = {APPLICATION_ID}; PRAGMA new.user_version = {version};"
    ));
    copied.and(from.execute_batch("DETACH DATABASE new"))?;
    Ok(new)
}

/// Copies of the backups that Vouch made unasked, under the passphrase `to`. One that opens neither without a
/// passphrase nor with `from` is left as it is.
pub(crate) fn convert_backups(dir: &Path, from: Option<&str>, to: Option<&str>, job: &Job) -> Result<Vec<Unfinished>> {
    let entries = std::fs::read_dir(dir.join(BACKUPS)).into_iter().flatten().flatten();
    let paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    let mut converted = Vec::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "vouch")) {
        job.check()?;
        match connection::unlock(path, from) {
            Ok((_, encrypted)) if from.filter(|_| encrypted) == to => {}
            Ok((sql, _)) => converted.push(convert(&sql, path, to)?),
            Err(problem) if matches!(problem.code, Code::Passphrase | Code::Damaged) => {}
            Err(problem) => return Err(problem),
        }
    }
    Ok(converted)
}

impl Store {
    /// Writes the database anew beside itself and then swaps the two, so a failure leaves it as it was. `amend` may
    /// change the new one first.
    pub fn set_passphrase(
        &self,
        passphrase: Option<&str>,
        job: &Job,
        amend: impl FnOnce(Sql<'_>) -> Result<()>,
    ) -> Result<()> {
        if passphrase.is_some_and(|passphrase| passphrase.contains('\0')) {
            return Err(Problem::usage("That passphrase has a character that cannot be used."));
        }
        let mut exclusive = self.exclusive()?;
        let old = exclusive.pool.passphrase.clone();
        if old.as_deref() == passphrase {
            return Ok(());
        }
        job.step("Rewriting the workspace", 0, 0)?;
        self.remove_unfinished();
        let database = self.database();
        let new = convert(&connection::open(&database, old.as_deref())?, &database, passphrase)?;
        let sql = new.open(passphrase)?;
        amend(Sql(&sql))?;
        sql.execute_batch("PRAGMA journal_mode = WAL")?;
        drop(sql);
        let backups = convert_backups(self.dir(), old.as_deref(), passphrase, job)?;
        job.check()?;
        // The last connection to close folds the log in. One that is left would be replayed into the new file.
        if connection::beside(&database, "-wal").exists() {
            let message =
                "Another program has the workspace's database open, or the disk is full. Nothing was changed.";
            return Err(Problem::new(Code::Database, message));
        }
        new.finish()?;
        exclusive.pool.passphrase = passphrase.map(str::to_owned);
        backups.into_iter().try_for_each(Unfinished::finish)
    }
}
