//! What scripts and people rely on: the shape of the JSON, exit statuses, pipes and plain words.

use std::io::Read;

use serde_json::json;

use crate::made_up::payroll;
use crate::sandbox::{Sandbox, assert_says};

#[test]
fn ingest_gives_the_promised_json() {
    let sandbox = Sandbox::with(&["clean.csv"]);
    let result = sandbox.expect("loaded", "ingest clean.csv --no-review");
    let bytes = sandbox.read("clean.csv");
    let sha256 = hex::encode(<sha2::Sha256 as sha2::Digest>::digest(&bytes));
    assert_eq!(result["load_id"], "1");
    assert_eq!(result["file"], json!({ "name": "clean.csv", "sha256": sha256, "bytes": bytes.len() }));
    assert_eq!(result["totals"], json!({ "gross_pay": "18250.75", "hours_worked": "270.25" }));
    assert_eq!(result["findings"], json!([]));
    let counts = ["read", "accepted", "quarantined", "set_aside", "inserted", "updated", "unchanged", "retired"];
    assert_eq!(counts.map(|name| result["rows"][name].as_u64().unwrap()), [4, 4, 0, 0, 4, 0, 0, 0]);
}

#[test]
fn inspect_gives_the_promised_json_even_for_headings_alone() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("headings.csv", "employee_id;Reg Hours;O/T Hours\n");
    let result = sandbox.expect("problems", "inspect headings.csv");
    assert_eq!(result["code"], "ERR_MISSING_HEADER");
    assert_eq!(json!([result["delimiter"], result["quote"], result["header_row"]]), json!([";", "\"", 1]));
    assert_eq!(result["headers"], json!(["employee_id", "Reg Hours", "O/T Hours"]));
    assert_eq!(result["mapping"]["employee_id"]["confidence"], "sure");
    let hours = &result["mapping"]["hours_worked"];
    assert_eq!((&hours["columns"], &hours["confidence"]), (&json!(["Reg Hours", "O/T Hours"]), &json!("likely")));
}

#[test]
fn cat_prints_values_untouched_and_makes_no_workspace() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("tabs.txt", b"id\tname\n007\t Ren\xe9e, =Jr\n");
    assert_eq!(sandbox.text("cat tabs.txt --delimiter tab --encoding windows-1252"), "id,name\n007,\" Renée, =Jr\"\n");
    let table = sandbox.expect("ok", "cat tabs.txt --delimiter '\\t' --encoding windows-1252");
    assert_eq!(table, json!({ "status": "ok", "headers": ["id", "name"], "rows": [["007", " Renée, =Jr"]] }));
    assert!(!sandbox.path("workspace").exists());
}

#[test]
fn a_dry_run_answers_as_a_load_would_and_leaves_nothing() {
    let sandbox = Sandbox::with(&["clean.csv", "faults.csv", "corrected.csv"]);
    let head = sandbox.expect("ok", "verify")["head"].clone();
    let result = sandbox.expect("ok", "ingest clean.csv --source acme --dry-run --out out");
    assert_eq!(json!([result["load_id"], result["rows"]["inserted"], result["dry_run"]]), json!([null, 4, true]));
    assert_eq!(sandbox.expect("held", "ingest faults.csv --dry-run")["code"], "HOLD_REJECT_RATE");
    assert_eq!(sandbox.expect("ok", "verify")["head"], head);
    assert_eq!(sandbox.expect("ok", "sources")["sources"], json!([]));
    assert!(!sandbox.path("out").exists());

    assert_eq!(sandbox.expect("loaded", "ingest clean.csv")["load_id"], "1");
    sandbox.expect("already_loaded", "ingest clean.csv --dry-run");
    assert_eq!(sandbox.expect("needs_answer", "ingest corrected.csv --dry-run")["code"], "ERR_CHANGES_RECORDS");
}

#[test]
fn wrong_usage_is_exit_two_with_or_without_json() {
    let sandbox = Sandbox::with(&["clean.csv"]);
    for (words, said) in [
        ("ingest", "<FILE>"),
        ("injest clean.csv", "injest"),
        ("ingest clean.csv --map gross_pay", "equals sign"),
        ("ingest clean.csv --date-order ymd", "mdy"),
        ("ingest clean.csv --delimiter ab", "one character"),
        ("ingest clean.csv --header-row 0", "--header-row"),
        ("ingest clean.csv --set gross_pay=1 --map gross_pay=Pay", "gross_pay is given twice"),
        ("ingest clean.csv --max-reject-rate -1", "-1"),
        ("ingest clean.csv --type payrol", "payroll"),
        ("ingest clean.csv --format pdf", "--out"),
        ("export 1", "--out"),
        ("undo 1", "--reason"),
        ("loads --workspace clean.csv", "a workspace is a folder"),
    ] {
        assert_says(&sandbox.expect("usage", words)["message"], &[said]);
        let output = sandbox.command(words).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{words}");
        assert_says(String::from_utf8_lossy(&output.stderr), &[said]);
    }
    assert_says(&sandbox.expect("failed", "ingest missing.csv")["message"], &["missing.csv"]);
    assert_eq!(sandbox.expect("ok", "loads")["loads"], json!([]));
}

#[test]
fn a_person_reads_the_result_on_one_stream_and_what_to_do_on_the_other() {
    let sandbox = Sandbox::with(&["faults.csv", "clean.csv"]);
    assert_says(sandbox.text("loads"), &["vouch ingest FILE"]);
    let output = sandbox.command("ingest faults.csv").output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_says(
        out,
        &["Held faults.csv as load 1", "11 read = 2 accepted + 9 quarantined", "Not a real date", "Row 7"],
    );
    assert_says(error, &["HOLD_REJECT_RATE", "vouch release 1 --reason TEXT"]);
    assert_says(
        sandbox.text("ingest clean.csv --out out"),
        &["Loaded clean.csv as load 2", "18,250.75", "report.html"],
    );
}

#[test]
fn a_vendors_text_cannot_drive_the_terminal() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("march.csv", payroll(3, 100).replacen(",TX", ",\u{1b}]0;owned\u{7}", 1));
    for words in ["ingest march.csv", "rows 1", "trace 1 2", "inspect march.csv"] {
        let text = sandbox.text(words);
        assert!(text.contains("owned") && !text.contains(['\u{1b}', '\u{7}']), "{words}: {text}");
    }
}

#[test]
fn a_reader_that_stops_early_is_no_failure() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("march.csv", payroll(3, 3000));
    sandbox.expect("loaded", "ingest march.csv");
    for words in ["cat march.csv", "records", "records --json", "rows 1 --limit 3000", "completions zsh", "man"] {
        let mut child = sandbox.command(words).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()), "{words}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_does_not_fit_on_the_disk_is_a_failure() {
    let sandbox = Sandbox::with(&["clean.csv"]);
    for words in ["cat clean.csv", "records", "loads --json"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = sandbox.command(words).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(6), "{words}");
        assert_says(String::from_utf8_lossy(&output.stderr), &["the disk is full"]);
    }
}

#[test]
fn the_manual_the_completions_and_the_docs_have_every_command() {
    let sandbox = Sandbox::with(&[]);
    let help = sandbox.text("--help");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|it| *it != "help").collect();
    assert!(commands.contains(&"ingest"));
    let docs = std::fs::read_to_string(crate::sandbox::fixtures().join("../docs/command-line.md")).unwrap();
    let (manual, script) = (sandbox.text("man").replace("\\-", "-"), sandbox.text("completions bash"));
    for command in commands {
        assert_says(&manual, &[&format!(".SS \"vouch {command}")]);
        assert_says(&script, &[command]);
        assert_says(&docs, &[&format!("`{command}")]);
    }
    for option in sandbox.text("ingest --help").split_whitespace().filter(|word| word.starts_with("--")) {
        assert_says(&manual, &[option]);
        assert_says(&docs, &[option]);
    }
}
