//! `watch` as a real process, which is written to, raced and killed.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::{Duration, Instant};

use serde_json::json;

use super::receiver::Receiver;
use crate::made_up::{Dice, payroll};
use crate::sandbox::{Sandbox, assert_says, case_files, files_in, parse_csv};

const WATCH: &str = "watch drop --source Acme --out out --poll 0.1";

/// Killed when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn site(files: &[&str]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    fs::create_dir(sandbox.path("drop")).unwrap();
    sandbox
}

fn deliver(sandbox: &Sandbox, file: &str) {
    fs::copy(case_files().join(file), sandbox.path("drop").join(file)).unwrap();
}

/// Twelve months, each marked as done.
fn a_year_of(people: usize) -> Sandbox {
    let sandbox = site(&[]);
    for month in 1..=12 {
        sandbox.write(&format!("drop/{month:02}.csv"), payroll(month, people));
        sandbox.write(&format!("drop/{month:02}.done"), "");
    }
    sandbox
}

fn assert_each_month_came_once(sandbox: &Sandbox, people: usize) {
    let loads = sandbox.json("loads");
    let names: Vec<_> = loads["loads"].as_array().unwrap().iter().rev().map(|load| &load["file"]["name"]).collect();
    assert_eq!(json!(names), json!((1..=12).map(|month| format!("{month:02}.csv")).collect::<Vec<_>>()));
    assert_eq!(sandbox.records("row_checksum").len(), 12 * people);
    let exports = files_in(&sandbox.path("out")).into_iter().filter(|file| file.ends_with("canonical.csv"));
    let exported: Vec<_> = exports.map(|file| parse_csv(&fs::read_to_string(file).unwrap()).len()).collect();
    assert_eq!(exported, [people; 12]);
    assert_eq!(sandbox.json("inbox")["inbox"], json!([]));
    sandbox.expect("ok", "verify");
}

#[test]
fn killing_the_watcher_loses_and_doubles_nothing() {
    let trial = a_year_of(150);
    let begun = Instant::now();
    trial.expect("ok", &format!("{WATCH} --once"));
    let one_file = begun.elapsed() / 12;

    let (sandbox, mut dice) = (a_year_of(150), Dice(7));
    sandbox.expect("ok", "loads");
    for _ in 0..40 {
        let _watcher = Running(sandbox.command(WATCH).spawn().unwrap());
        std::thread::sleep(one_file * dice.below(1_500) as u32 / 1_000);
    }
    sandbox.expect("ok", &format!("{WATCH} --once"));
    assert_each_month_came_once(&sandbox, 150);
}

#[test]
fn two_watchers_take_each_file_once() {
    let sandbox = a_year_of(20);
    for watcher in [(); 2].map(|()| sandbox.command(WATCH).arg("--once").spawn().unwrap()) {
        assert!(watcher.wait_with_output().unwrap().status.success());
    }
    assert_each_month_came_once(&sandbox, 20);
}

#[test]
fn a_running_watcher_takes_a_file_that_is_finished_later() {
    let sandbox = site(&[]);
    sandbox.text("folders add drop --source Acme --out out");
    // So long a poll that only the system's event can bring the load about.
    let mut watcher = Running(sandbox.command("watch --poll 600 --json").spawn().unwrap());
    let text = payroll(3, 30);
    for end in [200, 900, text.len()] {
        sandbox.write("drop/pay.csv", &text[..end]);
        std::thread::sleep(Duration::from_millis(300));
    }
    sandbox.write("drop/pay.csv.done", "");
    let mut events = BufReader::new(watcher.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_says(events.next().unwrap(), &[r#""kind":"loaded""#, r#""accepted":30"#]);
    assert_says(events.next().unwrap(), &[r#""kind":"exported""#]);
}

#[test]
fn a_single_pass_says_what_waits_and_sends_its_alerts_and_digest() {
    let (sandbox, receiver) = (site(&[]), Receiver::answering(&[]));
    sandbox.text(&format!("alerts add Team --kind webhook --url {}", receiver.url));
    deliver(&sandbox, "1-bad-in-50.csv");
    deliver(&sandbox, "either-date.csv");
    let once = format!("{WATCH} --once");
    assert_eq!(sandbox.expect("needs_answer", &once)["code"], "ERR_AMBIGUOUS_DATE");
    let alerts = receiver.received();
    assert_eq!(json!([alerts[0]["file_name"], alerts[1]["severity"]]), json!(["either-date.csv", "warning"]));

    sandbox.expect("ok", &once);
    assert_says(sandbox.text("inbox"), &["either-date.csv", "The dates can be read two ways"]);
    sandbox.expect("needs_answer", "inbox retry 2");
    sandbox.expect("ok", "inbox dismiss 2");
    sandbox.expect("usage", "inbox dismiss 2");
    assert_eq!(receiver.received().len(), 2);
    sandbox.expect("failed", "watch nowhere --source Acme --once");
    sandbox.expect("usage", "watch drop --source Acme --out drop/out --once");
}

#[test]
fn a_load_by_hand_alerts_and_a_dead_channel_does_not_fail_it() {
    let (sandbox, receiver) = (site(&["empty.csv", "clean.csv"]), Receiver::answering(&["500 Oops", "404 No"]));
    sandbox.text(&format!("alerts add Team --kind slack --url {}", receiver.url));
    assert_says(&sandbox.expect("refused", "ingest empty.csv")["warnings"], &["It will be tried again"]);
    sandbox.expect("loaded", "ingest clean.csv --source Acme --out out");
    assert_eq!(sandbox.json("alerts")["channels"][0]["waiting"], 1);
    assert_says(sandbox.expect("failed", "alerts test Team"), &["404"]);
    sandbox.expect("ok", "alerts test team");

    sandbox.text("sources export Acme out/source.json");
    for file in [files_in(&sandbox.path("out")), files_in(&sandbox.path("workspace/logs"))].concat() {
        assert!(!fs::read_to_string(&file).unwrap().contains("hush"), "{file:?}");
    }
}
