//! Several processes in one workspace at once.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::made_up::payroll;
use crate::sandbox::{Sandbox, answer, parse_csv};

const PEOPLE: usize = 2500;

fn at_once(sandbox: &Sandbox, commands: &[&str]) -> Vec<Value> {
    let started: Vec<_> = commands.iter().map(|words| sandbox.command(words).arg("--json").spawn().unwrap()).collect();
    started.into_iter().map(|child| answer(&child.wait_with_output().unwrap())).collect()
}

fn statuses(results: &[Value]) -> Vec<&str> {
    let mut statuses: Vec<_> = results.iter().map(|result| result["status"].as_str().unwrap()).collect();
    statuses.sort();
    statuses
}

#[test]
fn four_loads_at_once_lose_and_double_nothing() {
    for _ in 0..3 {
        let sandbox = Sandbox::with(&[]);
        for month in 1..=3 {
            sandbox.write(&format!("{month}.csv"), payroll(month, PEOPLE));
        }
        let results = at_once(
            &sandbox,
            &["ingest 1.csv --out a", "ingest 1.csv --out b", "ingest 2.csv --out c", "ingest 3.csv --out d"],
        );
        assert_eq!(statuses(&results), ["already_loaded", "loaded", "loaded", "loaded"], "{results:?}");
        assert_eq!(results[0]["load_id"], results[1]["load_id"]);
        assert_eq!(sandbox.expect("ok", "loads")["loads"].as_array().unwrap().len(), 3);

        let written = ["a", "b", "c", "d"].map(|out| parse_csv(&sandbox.read(&format!("{out}/canonical.csv"))));
        let written: BTreeSet<_> = written.iter().flatten().map(|row| row["row_checksum"].clone()).collect();
        assert_eq!(written.len(), 3 * PEOPLE);
        assert!(sandbox.records("row_checksum") == Vec::from_iter(written));
        sandbox.expect("ok", "verify");
    }
}

#[test]
fn of_two_files_for_the_same_pay_one_loads_and_the_other_is_a_question() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("first.csv", payroll(1, PEOPLE));
    sandbox.write("second.csv", payroll(1, PEOPLE).replace(",80,", ",79,"));
    let results = at_once(&sandbox, &["ingest first.csv", "ingest second.csv"]);
    assert_eq!(statuses(&results), ["loaded", "needs_answer"], "{results:?}");
    let hours = sandbox.records("hours_worked");
    assert_eq!((hours.len(), hours.first()), (PEOPLE, hours.last()));
}

#[test]
fn a_check_and_a_backup_during_a_load_each_see_one_moment() {
    let sandbox = Sandbox::with(&["clean.csv"]);
    sandbox.write("large.csv", payroll(1, 4 * PEOPLE));
    sandbox.expect("loaded", "ingest clean.csv");
    let mut load = sandbox.command("ingest large.csv").spawn().unwrap();
    loop {
        assert_eq!(statuses(&at_once(&sandbox, &["verify", "backup copy.vouch --force"])), ["ok", "ok"]);
        sandbox.expect("ok", "restore copy.vouch --workspace other");
        let loads = sandbox.expect("ok", "verify --workspace other")["loads"].as_u64().unwrap() as usize;
        assert_eq!(parse_csv(&sandbox.text("records --workspace other")).len(), 4 + (loads - 1) * 4 * PEOPLE);
        if let Some(status) = load.try_wait().unwrap() {
            break assert!(status.success());
        }
    }
}
