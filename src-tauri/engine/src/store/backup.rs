//! A backup is one file: a copy of the database, with the logs in a table of their own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::database::connection::{Unfinished, beside};
use super::database::migrate::MIGRATIONS;
use super::database::pool::{DATABASE, lock};
use super::database::{connection, migrate};
use super::{Db, Store, encryption, files};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};

/// A restore that is about to take effect.
pub(crate) struct Restoring<'a> {
    pub restored: Db,
    /// The database that it displaces, if that can be read.
    pub displaced: Option<Db>,
    /// Where that will be kept.
    pub kept: Option<&'a Path>,
}

impl Store {
    /// Lends an up-to-date copy of a backup, and says whether the backup is encrypted.
    pub fn read_backup<T>(
        &self,
        file: &Path,
        passphrase: Option<&str>,
        read: impl FnOnce(Db, bool) -> Result<T>,
    ) -> Result<T> {
        self.refuse_own_file(file)?;
        let own = lock(&self.shared.pool).passphrase.clone();
        let given = passphrase.filter(|passphrase| !passphrase.is_empty()).or(own.as_deref());
        let name = format!("{DATABASE}-{}", uuid::Uuid::new_v4().simple());
        let _in_use = self.claim(&name)?;
        let copy = Unfinished::new(&self.dir().join(name))?;
        let (sql, encrypted) = open_copy(file, &copy, given)?;
        migrate::apply(&sql, MIGRATIONS, migrate::version(&sql, MIGRATIONS.len())?)?;
        read(Db::unpooled(self, sql)?, encrypted)
    }

    /// Other processes may go on writing meanwhile. The backup has the workspace's passphrase.
    pub fn backup(&self, file: &Path, job: &Job) -> Result<()> {
        self.refuse_own_file(file)?;
        let db = self.connect()?;
        let passphrase = lock(&self.shared.pool).passphrase.clone();
        let new = Unfinished::new(file)?;
        let fill = || {
            new.copy(db.connection(), passphrase.as_deref(), job)?;
            pack_logs(&new.open(passphrase.as_deref())?, &self.logs_dir())
        };
        fill().map_err(|problem| match problem.code {
            Code::DiskFull => Problem::file("write", file, &std::io::ErrorKind::StorageFull.into()),
            _ => problem,
        })?;
        new.finish()
    }

    /// Stops a file that a person named from taking the database's place.
    pub fn refuse_own_file(&self, file: &Path) -> Result<()> {
        let own = ["", "-wal", "-shm"].map(|ending| beside(&self.database(), ending).canonicalize().ok());
        if file.canonicalize().is_ok_and(|file| own.contains(&Some(file))) {
            return Err(Problem::usage(format!("{} is the workspace's own database.", file.display())));
        }
        Ok(())
    }

    /// Returns where the database that it displaced is kept, if there was one. The workspace takes the backup's
    /// passphrase, or keeps its own if the backup has none. `amend` may change the restored database before it takes
    /// the place of the old one.
    pub fn restore(
        &self,
        file: &Path,
        passphrase: Option<&str>,
        job: &Job,
        amend: impl FnOnce(Restoring<'_>) -> Result<()>,
    ) -> Result<Option<PathBuf>> {
        self.refuse_own_file(file)?;
        let mut exclusive = self.exclusive()?;
        if self.has_claims() {
            return Err(Problem::usage("A file is being imported. Load it or start over, then restore the backup."));
        }
        self.remove_unfinished();
        let own = exclusive.pool.passphrase.clone();
        let given = passphrase.filter(|passphrase| !passphrase.is_empty()).or(own.as_deref());
        let database = self.database();

        job.step("Reading the backup", 0, 0)?;
        let copy = Unfinished::new(&beside(&database, "-backup"))?;
        let (sql, encrypted) = open_copy(file, &copy, given)?;
        let passphrase = if encrypted { given } else { own.as_deref() };
        job.step("Restoring the workspace", 0, 0)?;
        let new = encryption::convert(&sql, &database, passphrase)?;
        drop((sql, copy));

        let kept = database.exists().then(|| migrate::backup_path(self.dir(), "before-restore")).transpose()?;
        let sql = new.open(passphrase)?;
        migrate::apply(&sql, MIGRATIONS, migrate::version(&sql, MIGRATIONS.len())?)?;
        // With a journal, so that `amend` can roll back.
        sql.execute_batch("PRAGMA journal_mode = MEMORY")?;
        let displaced = kept.as_ref().and_then(|_| connection::unlock(&database, own.as_deref().or(given)).ok());
        let displaced = displaced.filter(|(old, _)| migrate::version(old, MIGRATIONS.len()) == Ok(MIGRATIONS.len()));
        amend(Restoring {
            restored: Db::unpooled(self, sql)?,
            displaced: displaced.map(|(old, _)| Db::unpooled(self, old)).transpose()?,
            kept: kept.as_deref(),
        })?;
        job.check()?;
        let sql = new.open(passphrase)?;
        unpack_logs(&sql, &self.logs_dir())?;
        sql.execute_batch("PRAGMA journal_mode = WAL")?;
        drop(sql);

        if let Some(kept) = &kept {
            set_aside(&database, kept)?;
        }
        for ending in ["-wal", "-shm"] {
            let _ = fs::remove_file(beside(&database, ending));
        }
        new.finish()?;
        exclusive.pool.passphrase = passphrase.map(str::to_owned);
        if passphrase.is_some() {
            let backups = encryption::convert_backups(self.dir(), own.as_deref(), passphrase, &Job::default());
            // The displaced database may be too damaged to copy, which must not fail the restore that cures it.
            backups.into_iter().flatten().try_for_each(Unfinished::finish)?;
        }
        Ok(kept)
    }
}

/// Checks a backup by way of a copy, since SQLite writes beside a file that it opens.
fn open_copy(file: &Path, copy: &Unfinished, passphrase: Option<&str>) -> Result<(Connection, bool)> {
    for ending in ["", "-wal"] {
        let from = beside(file, ending);
        if ending.is_empty() || from.exists() {
            let mut source = fs::File::open(&from).map_err(|error| Problem::file("read", &from, &error))?;
            let mut target = files::options().write(true).create(true).open(beside(&copy.path, ending))?;
            std::io::copy(&mut source, &mut target).map_err(|error| Problem::file("copy", &from, &error))?;
        }
    }
    let name = file.display();
    let unusable = || {
        Problem::new(Code::BadSettings, format!("{name} is not a whole backup of a workspace. Nothing was changed."))
    };
    let bytes = fs::metadata(&copy.path)?.len();
    if bytes == 0 || bytes % connection::PAGE_BYTES as u64 != 0 {
        return Err(unusable());
    }
    let check = || {
        let (sql, encrypted) = connection::unlock(&copy.path, passphrase)?;
        migrate::version(&sql, MIGRATIONS.len())?;
        let state: String = sql.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if state == "ok" { Ok((sql, encrypted)) } else { Err(unusable()) }
    };
    check().map_err(|problem| match problem.code {
        Code::Damaged | Code::Database => unusable(),
        Code::Passphrase => Problem::new(
            Code::Passphrase,
            format!("{name} is encrypted, and needs the passphrase that it was made with."),
        )
        .advice("backup_passphrase", "", "to give it"),
        _ => problem,
    })
}

/// Leaves the database where it is too, so that no crash finds the workspace without one.
fn set_aside(database: &Path, kept: &Path) -> Result<()> {
    for ending in ["", "-wal"] {
        let (from, to) = (beside(database, ending), beside(kept, ending));
        if from.exists() {
            fs::hard_link(&from, &to)
                .or_else(|_| fs::copy(&from, &to).map(drop))
                .map_err(|error| Problem::file("write", &to, &error))?;
        }
    }
    Ok(())
}

fn pack_logs(sql: &Connection, folder: &Path) -> Result<()> {
    sql.execute_batch("CREATE TABLE backed_up_logs (name TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT")?;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| entry.path().is_file()) {
        let content = fs::read(entry.path()).map_err(|error| Problem::file("read", &entry.path(), &error))?;
        sql.execute("INSERT INTO backed_up_logs VALUES (?, ?)", (entry.file_name().to_string_lossy(), content))?;
    }
    Ok(())
}

/// A log that has only grown since the backup stays as it is. One that differs is kept under another name.
fn unpack_logs(sql: &Connection, folder: &Path) -> Result<()> {
    if !sql.table_exists(None, "backed_up_logs")? {
        return Ok(());
    }
    {
        let mut select = sql.prepare("SELECT name, content FROM backed_up_logs")?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let (name, content): (String, Vec<u8>) = row.try_into()?;
            // A backup is only a file, and its names must not lead out of the folder.
            let Some(path) = Path::new(&name).file_name().map(|name| folder.join(name)) else { continue };
            let failed = |error| Problem::file("write", &path, &error);
            match fs::read(&path) {
                Ok(present) if present.starts_with(&content) => continue,
                Ok(_) => {
                    let ending = chrono::Local::now().format(".displaced-%Y-%m-%d-%H%M%S").to_string();
                    fs::rename(&path, beside(&path, &ending)).map_err(failed)?;
                }
                Err(_) => files::create_dir(folder)?,
            }
            let file = files::options().write(true).create_new(true).open(&path);
            file.and_then(|mut file| file.write_all(&content)).map_err(failed)?;
        }
    }
    Ok(sql.execute_batch("DROP TABLE backed_up_logs")?)
}
