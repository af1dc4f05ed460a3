//! An open workspace, and its pool of connections.

use std::any::Any;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::ThreadId;

use rusqlite::Connection;

use super::connection::Unfinished;
use super::migrate::MIGRATIONS;
use super::{connection, migrate};
use crate::model::problem::{Problem, Result};
use crate::store::locks::write_lock::Queue;
use crate::store::{Sql, files};

pub(crate) const DATABASE: &str = "vouch.db";
pub(crate) const LOCKS: &str = "locks";
/// Each idle connection keeps its cache, so only a few are kept.
const IDLE_CONNECTIONS: usize = 6;

/// An open workspace: it lends connections, to any thread.
#[derive(Clone)]
pub(crate) struct Store {
    pub(crate) shared: Arc<Shared>,
}

pub(crate) struct Shared {
    dir: PathBuf,
    pub pool: Mutex<Pool>,
    /// Signalled when a connection comes back.
    pub returned: Condvar,
    pub cache: Cache,
    /// The thread whose turn it is to write.
    pub writer: Mutex<Option<ThreadId>>,
    /// Every process that has the workspace open shares a lock on this. It comes last, to outlive the connections.
    pub presence: File,
}

pub(crate) struct Pool {
    pub idle: Vec<Link>,
    pub lent: usize,
    /// Only if the database is encrypted.
    pub passphrase: Option<String>,
}

/// A connection, with its own place in the writers' queue.
pub(crate) struct Link {
    pub sql: Connection,
    pub queue: Queue,
}

/// Whatever a later layer has parsed from committed rows. It is emptied whenever row ids may be given out again.
pub(crate) type Cache = Mutex<Option<Box<dyn Any + Send>>>;

/// Nothing behind these locks can be left half changed, so another thread's panic does not spoil it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store {
    /// A new workspace is encrypted if there is a passphrase, and gets its first rows from `fill`. A plain one needs no
    /// passphrase and ignores it.
    pub fn open_or_create(
        dir: &Path,
        passphrase: Option<&str>,
        fill: impl FnOnce(Sql<'_>) -> Result<()>,
    ) -> Result<Self> {
        let store = Self::enter(dir)?;
        let passphrase = passphrase.filter(|passphrase| !passphrase.is_empty());
        let database = store.database();
        let queue = store.queue()?;
        if !store.unfinished_files().is_empty() {
            // Whatever else makes such a file holds the writer's turn, or has the workspace to itself.
            let _turn = queue.wait()?;
            store.remove_unfinished();
        }
        if !database.exists() {
            let _turn = queue.wait()?;
            if !database.exists() {
                migrate::create(&database, passphrase, MIGRATIONS, |sql| fill(Sql(sql)))?;
            }
        }
        let (sql, encrypted) = connection::unlock(&database, passphrase)?;
        let passphrase = passphrase.filter(|_| encrypted);
        if migrate::version(&sql, MIGRATIONS.len())? < MIGRATIONS.len() {
            let _turn = queue.wait()?;
            migrate::upgrade(&sql, store.dir(), passphrase, MIGRATIONS)?;
        }
        *lock(&store.shared.pool) =
            Pool { idle: vec![Link { sql, queue }], lent: 0, passphrase: passphrase.map(str::to_owned) };
        Ok(store)
    }

    /// Makes the folder and shows this process as present in it, without a look at the database.
    pub(crate) fn enter(dir: &Path) -> Result<Self> {
        let dir = std::path::absolute(dir).map_err(|error| Problem::file("use the folder", dir, &error))?;
        if dir.is_file() {
            return Err(Problem::usage(format!("{} is a file, and a workspace is a folder.", dir.display())));
        }
        files::create_dir(&dir)?;
        files::adopt_dir(&dir);
        files::create_dir(&dir.join(LOCKS))?;
        let presence = files::lock_file(&dir.join(LOCKS).join("open"))?;
        presence.lock_shared()?;
        let pool = Mutex::new(Pool { idle: Vec::new(), lent: 0, passphrase: None });
        let shared =
            Shared { dir, pool, returned: Condvar::new(), cache: Mutex::default(), writer: Mutex::default(), presence };
        Ok(Self { shared: Arc::new(shared) })
    }

    /// Removes the copies of the database that a killed process left half made, which may be unencrypted.
    pub(crate) fn remove_unfinished(&self) {
        for file in self.unfinished_files() {
            let _ = std::fs::remove_file(file);
        }
    }

    /// A backup that a person is writing into the workspace's folder, or is looking at, is not among them.
    fn unfinished_files(&self) -> Vec<PathBuf> {
        let files = |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().flatten();
        let copies =
            files(self.dir().to_owned()).filter(|file| file.file_name().to_string_lossy().starts_with(DATABASE));
        let is_abandoned =
            |name: &str| name.split_once(Unfinished::ENDING).is_some_and(|(target, _)| !self.is_claimed(target));
        let all = copies.chain(files(self.dir().join(migrate::BACKUPS)));
        all.filter(|file| is_abandoned(&file.file_name().to_string_lossy())).map(|file| file.path()).collect()
    }

    pub fn dir(&self) -> &Path {
        &self.shared.dir
    }

    pub fn logs_dir(&self) -> PathBuf {
        self.dir().join("logs")
    }

    pub fn is_encrypted(&self) -> bool {
        lock(&self.shared.pool).passphrase.is_some()
    }

    pub(crate) fn take_back(&self, link: Option<Link>) {
        let mut pool = lock(&self.shared.pool);
        pool.lent -= 1;
        if let Some(link) = link.filter(|link| link.sql.is_autocommit() && pool.idle.len() < IDLE_CONNECTIONS) {
            pool.idle.push(link);
        }
        self.shared.returned.notify_all();
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.dir().join(DATABASE)
    }

    pub(crate) fn queue(&self) -> Result<Queue> {
        Queue::join(&self.dir().join(LOCKS))
    }
}
