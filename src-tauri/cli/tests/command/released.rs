//! What each release wrote and answered, in `fixtures/workspaces`, which every later release must still do.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, VOUCH, answer, case_files, files_in, fixtures, parse_csv};
use crate::surface::{Usage, keys, lost_keys, usage};

const PASSPHRASE: &str = "made-up passphrase";
const TYPES: [&str; 3] = ["payroll", "permits", "orders"];

fn releases() -> Vec<PathBuf> {
    let folders = fs::read_dir(fixtures().join("workspaces")).unwrap().map(|entry| entry.unwrap().path());
    let releases: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert!(!releases.is_empty());
    releases
}

fn recorded<T: DeserializeOwned>(release: &Path, name: &str) -> T {
    serde_json::from_slice(&fs::read(release.join(name)).unwrap()).unwrap()
}

/// With every file of the acceptance cases, and a folder to watch with a good file and a doubtful one.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    for file in files_in(&case_files()) {
        fs::copy(&file, sandbox.path(&file.file_name().unwrap().to_string_lossy())).unwrap();
    }
    fs::create_dir(sandbox.path("drop")).unwrap();
    for (file, name) in [("period-1.csv", "clean.csv"), ("either-date.csv", "either-date.csv")] {
        fs::copy(sandbox.path(file), sandbox.path("drop").join(name)).unwrap();
        sandbox.write(&format!("drop/{name}.done"), "");
    }
    sandbox
}

/// Runs a script, each line of which is the status that must come and a command. Returns each line with its answer.
fn run(binary: impl AsRef<OsStr>, sandbox: &Sandbox, script: &Path) -> Vec<(String, Value)> {
    let script = fs::read_to_string(script).unwrap();
    let lines = script.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let answer_to = |line: &str| {
        let words = shlex::split(line).unwrap();
        let answer = answer(&sandbox.program(&binary).args(&words[1..]).arg("--json").output().unwrap());
        assert_eq!(answer["status"], words[0], "{line}: {answer}");
        (line.to_owned(), answer)
    };
    lines.map(answer_to).collect()
}

/// The answers to both of a release's scripts, starting from nothing.
fn answer_keys(binary: impl AsRef<OsStr>, release: &Path) -> Vec<(String, BTreeSet<String>)> {
    let sandbox = sandbox();
    let answers = ["before.txt", "after.txt"].into_iter().flat_map(|name| run(&binary, &sandbox, &release.join(name)));
    answers.map(|(line, answer)| (line, keys(&answer))).collect()
}

/// By path: the data files that `after.txt` exports from a stored workspace.
fn exports(binary: impl AsRef<OsStr>, release: &Path, database: &str) -> BTreeMap<String, String> {
    let mut sandbox = sandbox();
    // A workspace that is plain ignores it.
    sandbox.variables.insert("VOUCH_PASSPHRASE", PASSPHRASE.into());
    fs::create_dir(sandbox.path("workspace")).unwrap();
    fs::copy(release.join(database), sandbox.path("workspace/vouch.db")).unwrap();
    run(binary, &sandbox, &release.join("after.txt"));
    let is_data = |path: &PathBuf| path.ends_with("canonical.csv") || path.ends_with("quarantine.csv");
    let named = |path: PathBuf| {
        let folder = path.parent().unwrap().file_name().unwrap().display();
        (format!("{folder}/{}", path.file_name().unwrap().display()), fs::read_to_string(&path).unwrap())
    };
    files_in(&sandbox.path("kept")).into_iter().filter(is_data).map(named).collect()
}

/// A later release may add columns, and word a message better.
#[track_caller]
fn assert_same_rows(then: &str, now: &str, name: &str) {
    let (then, now) = (parse_csv(then), parse_csv(now));
    assert_eq!(then.len(), now.len(), "{name}");
    for (then, now) in then.iter().zip(&now) {
        let mut kept = then.iter().filter(|(column, _)| *column != "error_message");
        assert!(kept.all(|(column, value)| now.get(column) == Some(value)), "{name}: {then:?} is now {now:?}");
    }
}

#[test]
fn each_releases_commands_and_flags_are_still_there() {
    let now = usage(VOUCH);
    for (command, words) in releases().iter().flat_map(|release| recorded::<Usage>(release, "usage.json")) {
        let now = now.get(&command).unwrap_or_else(|| panic!("{command} is gone"));
        assert_eq!(words.difference(now).collect::<Vec<_>>(), [""; 0], "{command}");
    }
}

#[test]
fn each_releases_commands_answer_with_the_same_status_and_keys() {
    for release in releases() {
        let (then, now): (Vec<(String, BTreeSet<String>)>, _) =
            (recorded(&release, "keys.json"), answer_keys(VOUCH, &release));
        assert_eq!(then.len(), now.len());
        for ((line, then), (_, now)) in then.iter().zip(&now) {
            assert_eq!(lost_keys(then, now), [""; 0], "{line}");
        }
    }
}

#[test]
fn each_releases_loads_are_fixed_undone_and_exported_with_the_same_checksums() {
    for release in releases() {
        let then: BTreeMap<String, String> = recorded(&release, "exports.json");
        assert!(then.values().any(|text| text.contains("row_checksum")));
        for database in ["plain.db", "encrypted.db"] {
            assert_eq!(fs::read(release.join(database)).unwrap().starts_with(b"SQLite format"), database == "plain.db");
            let now = exports(VOUCH, &release, database);
            then.iter().for_each(|(name, then)| assert_same_rows(then, &now[name], name));
        }
    }
}

#[test]
fn the_earliest_workspace_opens_verifies_and_can_be_worked_on() {
    for release in releases().iter().filter(|release| release.join("vouch.db").exists()) {
        let sandbox = Sandbox::with(&["clean.csv", "corrected.csv"]);
        fs::create_dir(sandbox.path("workspace")).unwrap();
        fs::copy(release.join("vouch.db"), sandbox.path("workspace/vouch.db")).unwrap();
        assert_eq!(sandbox.expect("ok", "verify")["loads"], 6);
        for name in TYPES {
            let then = fs::read_to_string(release.join(format!("{name}.csv"))).unwrap();
            assert_same_rows(&then, &sandbox.text(&format!("records --type {name}")), name);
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
#[ignore = "writes this release's fixtures"]
fn record_this_release() {
    let binary = std::env::var_os("VOUCH_RELEASED").unwrap_or_else(|| OsString::from(VOUCH));
    let release = fixtures().join("workspaces").join(env!("CARGO_PKG_VERSION"));
    let sandbox = sandbox();
    run(&binary, &sandbox, &release.join("before.txt"));
    fs::copy(sandbox.path("workspace/vouch.db"), release.join("plain.db")).unwrap();
    let encrypted = sandbox.program(&binary).args(["passphrase", "set"]).env("VOUCH_PASSPHRASE", PASSPHRASE).output();
    assert!(encrypted.unwrap().status.success());
    fs::copy(sandbox.path("workspace/vouch.db"), release.join("encrypted.db")).unwrap();

    // One entry a line.
    let write = |name: &str, json: Value| {
        let text = match json {
            Value::Object(all) => {
                let entries: Vec<_> = all.iter().map(|(key, value)| format!("{}: {value}", json!(key))).collect();
                format!("{{\n{}\n}}\n", entries.join(",\n"))
            }
            Value::Array(all) => {
                format!("[\n{}\n]\n", all.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n"))
            }
            other => other.to_string(),
        };
        fs::write(release.join(name), text).unwrap();
    };
    write("usage.json", json!(usage(&binary)));
    write("keys.json", json!(answer_keys(&binary, &release)));
    write("exports.json", json!(exports(&binary, &release, "plain.db")));
}
