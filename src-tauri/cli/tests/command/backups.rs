//! Backing up and restoring.

use std::fs;

use crate::made_up::payroll;
use crate::sandbox::{Sandbox, assert_says, files_in};

fn backed_up() -> Sandbox {
    let sandbox = Sandbox::with(&["clean.csv"]);
    sandbox.expect("loaded", "ingest clean.csv --source acme");
    sandbox.expect("ok", "backup copy.vouch");
    sandbox
}

#[test]
fn a_restore_goes_back_in_time_and_can_itself_be_taken_back() {
    let sandbox = backed_up();
    sandbox.write("april.csv", payroll(4, 10));
    sandbox.expect("loaded", "ingest april.csv");
    let displaced = sandbox.expect("ok", "restore copy.vouch")["displaced"].as_str().unwrap().to_owned();
    assert_eq!(sandbox.records("employee_id").len(), 4);
    assert_eq!(sandbox.expect("ok", "audit --limit 1")["entries"][0]["action"], "workspace.restored");
    sandbox.expect("ok", "verify");

    sandbox.expect("ok", &format!("restore '{displaced}'"));
    assert_eq!(sandbox.records("employee_id").len(), 14);
    assert_eq!(sandbox.expect("ok", "verify")["loads"], 2);
}

#[test]
fn a_backup_alone_rebuilds_a_workspace_with_its_logs() {
    let sandbox = backed_up();
    let logs = |workspace: &str| -> Vec<_> {
        files_in(&sandbox.path(workspace).join("logs")).iter().map(|log| fs::read(log).unwrap()).collect()
    };
    assert!(sandbox.expect("ok", "restore copy.vouch --workspace new")["displaced"].is_null());
    assert_eq!(sandbox.text("records --workspace new"), sandbox.text("records"));
    assert!(!logs("new").is_empty() && logs("new") == logs("workspace"));
    sandbox.expect("ok", "verify --workspace new");
    sandbox.expect("already_loaded", "ingest clean.csv --source acme --workspace new");
}

#[test]
fn a_workspace_that_cannot_be_opened_can_be_restored() {
    let sandbox = backed_up();
    for damaged in [&b"SQLite format 3\0 and then nonsense"[..], &[7; 40_000], &[]] {
        sandbox.write("workspace/vouch.db", damaged);
        assert_ne!(sandbox.json("loads")["status"], "ok");
        let restored = sandbox.expect("ok", "restore copy.vouch");
        assert_eq!(fs::read(restored["displaced"].as_str().unwrap()).unwrap(), damaged);
        assert_eq!(sandbox.expect("ok", "verify")["loads"], 1);
    }
}

#[test]
fn what_is_not_a_whole_backup_is_refused_and_changes_nothing() {
    let sandbox = backed_up();
    let whole = fs::read(sandbox.path("copy.vouch")).unwrap();
    let head = sandbox.expect("ok", "verify")["head"].clone();
    for content in [&whole[..whole.len() - (32 << 10)], &whole[..1000], &[], sandbox.read("clean.csv").as_bytes()] {
        sandbox.write("bad.vouch", content);
        assert_says(&sandbox.expect("refused", "restore bad.vouch")["message"], &["not a whole backup"]);
    }
    assert_says(&sandbox.expect("failed", "restore missing.vouch")["message"], &["missing.vouch", "not there"]);
    assert_eq!(sandbox.expect("ok", "verify")["head"], head);
}

#[test]
fn a_backup_never_replaces_a_file_unasked_nor_the_database_at_all() {
    let sandbox = backed_up();
    assert_says(&sandbox.expect("needs_answer", "backup copy.vouch")["message"], &["--force"]);
    sandbox.expect("ok", "backup copy.vouch --force");
    sandbox.expect("usage", "backup workspace/vouch.db --force");
    sandbox.expect("failed", "backup no/such/folder/copy.vouch");
    sandbox.expect("ok", "verify");
}

#[test]
fn a_workspace_that_another_process_has_open_is_not_replaced() {
    let sandbox = backed_up();
    let open = vouch_engine::Workspace::open(&sandbox.path("workspace"), None).unwrap();
    assert_says(&sandbox.expect("failed", "restore copy.vouch")["message"], &["Another Vouch window or command"]);
    drop(open);
    sandbox.expect("ok", "restore copy.vouch");
}
