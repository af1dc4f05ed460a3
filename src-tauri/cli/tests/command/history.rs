//! The commands that look back, and those that write what is stored.

mod owed;

use serde_json::json;

use crate::made_up::payroll;
use crate::sandbox::{Sandbox, assert_says, parse_csv};

fn two_loads() -> Sandbox {
    let sandbox = Sandbox::with(&["clean.csv"]);
    sandbox.write("april.csv", payroll(4, 60).replace(",80,TX\nQX000001", ",999,TX\nQX000001") + "X,Y,soon,,1,1,TX\n");
    sandbox.expect("loaded", "ingest clean.csv --source acme");
    sandbox.expect("loaded", "ingest april.csv --source harbor");
    sandbox
}

#[test]
fn the_history_narrows_by_source_employee_and_period() {
    let sandbox = two_loads();
    for (words, want) in
        [("", &["2", "1"][..]), ("--source acme", &["1"]), ("--employee Núñez", &["1"]), ("--from 2025-04-01", &["2"])]
    {
        let loads = sandbox.expect("ok", &format!("loads {words}"))["loads"].clone();
        assert_eq!(loads.as_array().unwrap().iter().map(|load| &load["load_id"]).collect::<Vec<_>>(), want, "{words}");
    }
    let hit = sandbox.expect("ok", "search --employee 00977")["records"][0].clone();
    assert_eq!((&hit["load"], &hit["row"]), (&json!("1"), &json!(3)));
    assert_says(sandbox.text("trace 1 3"), &["Row 3 of clean.csv is accepted", "Zoë Lindqvist", "7.25", "current"]);
    assert_eq!(sandbox.expect("usage", "show 9")["code"], "ERR_NOT_FOUND");
}

#[test]
fn rows_come_a_page_at_a_time() {
    let sandbox = two_loads();
    assert_eq!(sandbox.expect("ok", "rows 2 --state accepted")["next"], 52);
    let last = sandbox.expect("ok", "rows 2 --state accepted --from 52");
    assert_eq!((last["rows"].as_array().unwrap().len(), &last["next"]), (10, &json!(null)));
    assert_says(sandbox.text("rows 2 --state quarantined"), &["62", "soon"]);
    assert_says(sandbox.text("vendor-note 2"), &["62"]);
}

#[test]
fn a_finding_can_be_marked_as_checked() {
    let sandbox = two_loads();
    let groups = sandbox.expect("ok", "findings 2")["findings"].clone();
    let hours = groups.as_array().unwrap().iter().find(|group| group["code"] == "WARN_IMPOSSIBLE_HOURS").unwrap();
    sandbox.expect("ok", &format!("findings 2 --check {} --note 'back pay'", hours["findings"][0]["id"]));
    assert_says(sandbox.text("findings 2"), &["More hours than the period has", "QX000000", "back pay"]);
    assert_says(&sandbox.expect("ok", "audit --load 2 --limit 1")["entries"], &["back pay"]);
}

#[test]
fn a_period_a_bundle_and_further_formats_are_written() {
    let sandbox = two_loads();
    let period = sandbox.expect("ok", "export-period --from 2025-03-01 --to 2025-03-31 --out march");
    assert_eq!((&period["records"], &period["totals"]["gross_pay"]), (&json!(4), &json!("18250.75")));

    let files = sandbox.expect("ok", "export 1 --out out --format pdf,xlsx --format markdown --mask")["files"].clone();
    assert_says(files, &[".pdf", ".xlsx", ".md"]);
    assert_ne!(parse_csv(&sandbox.read("out/canonical.csv"))[0]["employee_name"], "José Núñez");
    assert_says(&sandbox.expect("needs_answer", "export 2 --out out")["message"], &["--force"]);

    sandbox.expect("ok", "bundle 1 evidence.zip");
    assert_says(String::from_utf8_lossy(&std::fs::read(sandbox.path("evidence.zip")).unwrap()), &["SHA256SUMS"]);
}
