//! The store: making and upgrading it, taking turns, claims and originals.

use std::io::{Read, Seek, SeekFrom};

use sha2::{Digest, Sha256};
use tempfile::{TempDir, tempdir};

use super::Store;
use super::database::migrate::MIGRATIONS;
use super::database::{connection, migrate};
use crate::ledger::upkeep::open;
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};
use crate::read::Original;

fn store() -> (TempDir, Store) {
    let dir = tempdir().unwrap();
    let store = open(dir.path(), None).unwrap();
    (dir, store)
}

fn count(store: &Store, table: &str) -> u64 {
    store
        .connect()
        .unwrap()
        .connection()
        .query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))
        .unwrap()
}

fn code<T>(result: Result<T>) -> Option<Code> {
    result.err().map(|problem| problem.code)
}

/// Two and a half chunks.
fn long_file() -> Vec<u8> {
    (0..327_680).flat_map(|number: u64| number.to_le_bytes()).collect()
}

#[test]
fn several_openers_make_one_workspace_and_lose_no_write() {
    let dir = tempdir().unwrap();
    let path = dir.path().join("new");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let ledger = open(&path, None).unwrap().ledger().unwrap();
                for _ in 0..25 {
                    let add = || ledger.put_setting("count", &(ledger.setting::<u32>("count")?.unwrap_or(0) + 1));
                    ledger.write_staged(add).unwrap();
                }
            });
        }
    });
    assert_eq!(open(&path, None).unwrap().ledger().unwrap().setting("count").unwrap(), Some(100));
}

#[test]
fn a_failed_write_leaves_nothing_and_a_reader_does_not_wait_for_it() {
    let (_dir, store) = store();
    let ledger = store.ledger().unwrap();
    let outcome: Result<()> = ledger.write(|| {
        ledger.put_setting("name", &1)?;
        assert_eq!(store.ledger()?.setting::<u32>("name")?, None);
        assert_eq!(code(store.ledger()?.put_setting("other", &2)), Some(Code::Database));
        Err(Problem::usage("No."))
    });
    assert_eq!(code(outcome), Some(Code::Usage));
    assert_eq!(ledger.setting::<u32>("name").unwrap(), None);
    ledger.put_setting("name", &3).unwrap();
}

#[test]
fn the_database_has_large_pages_and_a_log_with_or_without_a_passphrase() {
    for passphrase in [None, Some("it's a secret")] {
        let dir = tempdir().unwrap();
        let ledger = open(dir.path(), passphrase).unwrap().ledger().unwrap();
        let mode: String = ledger.db().connection().query_row("PRAGMA journal_mode", [], |row| row.get(0)).unwrap();
        let pages: i64 = ledger.db().connection().query_row("PRAGMA page_count", [], |row| row.get(0)).unwrap();
        let bytes = std::fs::metadata(ledger.store().database()).unwrap().len();
        assert_eq!((mode.as_str(), bytes as i64), ("wal", pages * connection::PAGE_BYTES));
        assert_eq!(ledger.store().is_encrypted(), passphrase.is_some());
    }
}

#[test]
fn an_encrypted_workspace_needs_its_own_passphrase() {
    let dir = tempdir().unwrap();
    drop(open(dir.path(), Some("right")).unwrap());
    assert_eq!(code(open(dir.path(), None)), Some(Code::Passphrase));
    assert_eq!(code(open(dir.path(), Some("wrong"))), Some(Code::Passphrase));
    assert_eq!(code(open(dir.path(), Some("right"))), None);
}

#[test]
fn the_plain_copy_that_a_killed_change_of_passphrase_left_goes_even_while_the_workspace_stays_locked() {
    let dir = tempdir().unwrap();
    drop(open(dir.path(), Some("right")).unwrap());
    let (left, backup) = (dir.path().join("vouch.db.unfinished"), dir.path().join("mine.vouch.unfinished"));
    [&left, &backup].iter().for_each(|file| std::fs::write(file, "SQLite format 3").unwrap());
    assert_eq!(code(open(dir.path(), None)), Some(Code::Passphrase));
    assert_eq!((left.exists(), backup.exists()), (false, true));
}

#[test]
fn a_newer_workspace_is_refused_untouched() {
    let (dir, store) = store();
    let ledger = store.ledger().unwrap();
    ledger.db().connection().pragma_update(None, "user_version", MIGRATIONS.len() + 1).unwrap();
    assert_eq!(code(ledger.put_setting("name", &1)), Some(Code::NewerWorkspace));
    let database = store.database();
    drop((ledger, store));
    let before = std::fs::read(&database).unwrap();
    assert_eq!(code(open(dir.path(), None)), Some(Code::NewerWorkspace));
    assert!(std::fs::read(&database).unwrap() == before);
}

#[test]
fn an_upgrade_is_backed_up_first_and_is_whole_or_nothing() {
    for passphrase in [None, Some("secret")] {
        let dir = tempdir().unwrap();
        let database = dir.path().join("old.db");
        migrate::create(&database, passphrase, &["CREATE TABLE a (x)"], |_| Ok(())).unwrap();
        let sql = connection::open(&database, passphrase).unwrap();
        assert!(migrate::upgrade(&sql, dir.path(), passphrase, &["", "CREATE TABLE b (x)", "nonsense"]).is_err());
        assert_eq!(migrate::version(&sql, 9).unwrap(), 1);
        migrate::upgrade(&sql, dir.path(), passphrase, &["", "CREATE TABLE b (x)"]).unwrap();
        assert_eq!(migrate::version(&sql, 9).unwrap(), 2);

        let backup = std::fs::read_dir(dir.path().join(migrate::BACKUPS)).unwrap().next().unwrap().unwrap().path();
        let (backup, encrypted) = connection::unlock(&backup, passphrase).unwrap();
        assert_eq!((migrate::version(&backup, 9).unwrap(), encrypted), (1, passphrase.is_some()));
    }
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_a_workspace() {
    use std::os::unix::fs::PermissionsExt;
    let dir = tempdir().unwrap();
    std::fs::set_permissions(dir.path(), PermissionsExt::from_mode(0o755)).unwrap();
    let store = open(dir.path(), None).unwrap();
    let _original = store.keep_bytes(&b"a,b\n".to_vec(), &Job::default()).unwrap();
    let mut paths = vec![dir.path().to_owned()];
    while let Some(path) = paths.pop() {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
        paths.extend(std::fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
    }
}

#[test]
fn a_claim_lasts_as_long_as_any_holder() {
    let (_dir, store) = store();
    let (first, second) = (store.claim("draft/1").unwrap(), store.claim("draft/1").unwrap());
    assert!(!store.is_claimed("draft/2"));
    drop(first);
    assert!(store.is_claimed("draft/1"));
    drop(second);
    assert!(!store.is_claimed("draft/1"));
}

#[test]
fn an_original_reads_back_from_anywhere_and_is_kept_once() {
    let (_dir, store) = store();
    let bytes = long_file();
    let keep = || store.keep_bytes(&bytes, &Job::default()).unwrap();
    let (original, twin) = std::thread::scope(|scope| {
        let other = scope.spawn(keep);
        (keep(), other.join().unwrap())
    });
    assert_eq!((twin.id, keep().id), (original.id, original.id));
    assert_eq!(original.file.sha256, hex::encode(Sha256::digest(&bytes)));
    assert_eq!((count(&store, "originals"), count(&store, "original_chunks")), (1, 3));

    let mut reader = original.open().unwrap();
    for from in [0, (1 << 20) - 3, bytes.len() - 1, bytes.len()] {
        let mut rest = Vec::new();
        reader.seek(SeekFrom::End(from as i64 - bytes.len() as i64)).unwrap();
        reader.read_to_end(&mut rest).unwrap();
        assert!(rest == bytes[from..]);
    }
    assert_eq!(store.keep_bytes(&Vec::new(), &Job::default()).unwrap().open().unwrap().read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_changed_original_is_never_read_as_if_it_were_whole() {
    let (_dir, store) = store();
    let original = store.keep_bytes(&b"1001,2450.50\n".to_vec(), &Job::default()).unwrap();
    let changed = lz4_flex::block::compress(b"1001,9450.50\n");
    store.connect().unwrap().connection().execute("UPDATE original_chunks SET data = ?", [changed]).unwrap();
    let error = original.open().unwrap().read_to_end(&mut Vec::new()).unwrap_err();
    assert_eq!(Problem::from(error).code, Code::Damaged);
}

#[test]
fn the_audit_chain_only_grows() {
    let (_dir, store) = store();
    let ledger = store.ledger().unwrap();
    ledger.audit("test.ran", None, "Ran.", serde_json::Value::Null).unwrap();
    for change in
        ["UPDATE audit SET user = 'x'", "DELETE FROM audit", "INSERT OR REPLACE INTO audit SELECT * FROM audit"]
    {
        assert!(
            ledger.db().connection().execute(change, []).unwrap_err().to_string().contains("append-only"),
            "{change}"
        );
    }
}
