//! The workspaces in `fixtures/workspaces`, one made by each release, which every later release must open.

use std::fs;

use crate::sandbox::{Sandbox, fixtures, parse_csv};

const TYPES: [&str; 3] = ["payroll", "permits", "orders"];

#[test]
fn each_releases_workspace_opens_verifies_and_can_be_worked_on() {
    let folders = fs::read_dir(fixtures().join("workspaces")).unwrap().map(|entry| entry.unwrap().path());
    let releases: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert!(!releases.is_empty());
    for release in releases {
        let sandbox = Sandbox::with(&["clean.csv", "corrected.csv"]);
        fs::create_dir(sandbox.path("workspace")).unwrap();
        fs::copy(release.join("vouch.db"), sandbox.path("workspace/vouch.db")).unwrap();
        assert_eq!(sandbox.expect("ok", "verify")["loads"], 6);
        for name in TYPES {
            let then = parse_csv(&fs::read_to_string(release.join(format!("{name}.csv"))).unwrap());
            let now = parse_csv(&sandbox.text(&format!("records --type {name}")));
            assert!(!then.is_empty() && then.len() == now.len());
            // A later release may add columns.
            for (then, now) in then.iter().zip(&now) {
                assert!(then.iter().all(|(column, value)| now[column] == *value), "{then:?} is now {now:?}");
            }
        }
        for load in 1..=6 {
            sandbox.expect("ok", &format!("bundle {load} {load}.zip"));
        }
        sandbox.expect("already_loaded", "ingest clean.csv --source acme");
        sandbox.expect("loaded", "release 3 --reason 'long after'");
        sandbox.expect("ok", "undo 2 --reason 'long after'");
        assert_eq!(parse_csv(&sandbox.text("records --source acme")).len(), 4);
        sandbox.expect("ok", "verify");
    }
}

/// See `fixtures/workspaces/README.md`.
#[test]
#[ignore = "writes this release's fixture"]
fn make_this_releases_workspace() {
    let sandbox = Sandbox::with(&[
        "clean.csv",
        "corrected.csv",
        "faults.csv",
        "european.csv",
        "permits.csv",
        "orders.csv",
        "orders.schema.json",
        "rules.csv",
    ]);
    for (status, words) in [
        ("ok", "tables import rules rules.csv"),
        ("ok", "settings --time-zone America/Los_Angeles"),
        ("loaded", "ingest clean.csv --source acme --out out"),
        ("loaded", "ingest corrected.csv --source acme --merge"),
        ("ok", "fix 2 2 hours_worked=79 --reason 'left early'"),
        ("held", "ingest faults.csv --source harbor"),
        ("ok", "dismiss 3 3 --reason 'not ours'"),
        ("loaded", "ingest european.csv"),
        ("ok", "undo 4 --reason 'the same as load 1'"),
        ("loaded", "ingest permits.csv --type permits --source town --max-reject-rate 1"),
        ("loaded", "ingest orders.csv --type orders.schema.json --source shop --max-reject-rate 1"),
    ] {
        sandbox.expect(status, words);
    }
    let release = fixtures().join("workspaces").join(env!("CARGO_PKG_VERSION"));
    fs::create_dir_all(&release).unwrap();
    for name in TYPES {
        fs::write(release.join(format!("{name}.csv")), sandbox.text(&format!("records --type {name}"))).unwrap();
    }
    fs::copy(sandbox.path("workspace/vouch.db"), release.join("vouch.db")).unwrap();
}
