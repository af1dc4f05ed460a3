//! What is owed, on the command line and in a workspace that the first release exported from.

use std::fs;

use crate::sandbox::{Sandbox, assert_says, fixtures, parse_csv};

fn owed(sandbox: &Sandbox, source: &str) -> Vec<String> {
    let rows = parse_csv(&sandbox.text(&format!("owed --source {source}")));
    rows.iter().map(|row| format!("{} {}", row["employee_id"], row["gross_pay"])).collect()
}

fn first_release() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    fs::create_dir(sandbox.path("workspace")).unwrap();
    fs::copy(fixtures().join("workspaces/0.1.0/owed/vouch.db"), sandbox.path("workspace/vouch.db")).unwrap();
    sandbox
}

#[test]
fn a_workspace_of_the_first_release_gives_the_changes_that_it_gave_there() {
    let sandbox = first_release();
    assert_eq!(owed(&sandbox, "replaced"), ["101 100.00", "103 -1500.00"]);
    assert_eq!(owed(&sandbox, "settled"), [""; 0]);
    for load in [2, 4, 6, 7] {
        sandbox.expect("ok", &format!("export {load} --out {load}"));
        let then = fs::read_to_string(fixtures().join(format!("workspaces/0.1.0/owed/changes-{load}.csv"))).unwrap();
        let now = sandbox.read(&format!("{load}/changes.csv"));
        assert!(then.lines().count() > 1 && then.lines().count() == now.lines().count(), "{now}");
        // A later release may add columns at the end.
        then.lines().zip(now.lines()).for_each(|(then, now)| assert!(now.starts_with(then), "{then} is now {now}"));
    }
    assert_eq!(parse_csv(&sandbox.text("owed")).len(), 0);
    sandbox.expect("ok", "verify");
}

#[test]
fn an_export_by_the_first_release_can_be_taken_back_and_outlasts_a_restore() {
    let sandbox = first_release();
    fs::copy(sandbox.path("workspace/vouch.db"), sandbox.path("old.vouch")).unwrap();
    assert_says(sandbox.text("handovers"), &["load-5", "Exported load 5"]);
    sandbox.expect("ok", "take-back load-5 --reason 'never uploaded'");
    let all = ["101 1000.00", "102 2000.00", "103 1500.00"];
    assert_eq!(owed(&sandbox, "settled"), all);
    sandbox.expect("ok", "export 4 --out paid");

    assert_says(
        sandbox.text("restore old.vouch --dry-run"),
        &["Exported load 4", "no passphrase", "Nothing was changed"],
    );
    assert_eq!(sandbox.expect("ok", "restore old.vouch")["handovers"][0]["of"], "load 4");
    assert_eq!(owed(&sandbox, "settled"), all);
    assert_eq!(owed(&sandbox, "replaced"), [""; 0]);
    sandbox.expect("ok", "verify");
}

#[test]
fn the_next_periods_load_and_the_history_recall_a_difference_until_it_is_written_off() {
    let sandbox = Sandbox::with(&["period-1.csv", "period-2-busy.csv"]);
    assert_eq!(sandbox.expect("loaded", "ingest period-1.csv --out out")["pay_from"], "canonical.csv");
    sandbox.expect("ok", "fix 1 2 gross_pay=2112.00 --reason shift");
    assert_says(&sandbox.expect("loaded", "ingest period-2-busy.csv")["warnings"], &["112.00", "vouch export 1"]);
    assert_says(sandbox.text("loads"), &["exported, difference owed"]);
    sandbox.expect("ok", "export-period --to-read --out read");
    assert_says(&sandbox.expect("ok", "loads")["warnings"], &["112.00"]);

    sandbox.expect("ok", "write-off --load 1 --reason 'paid by check'");
    assert!(!sandbox.text("loads").contains("owed"));
    assert_says(sandbox.text("handovers"), &["Settled elsewhere: load 1", "paid by check"]);
}
