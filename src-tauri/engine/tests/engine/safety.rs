//! Encrypting and restoring a workspace that stays open meanwhile, as the window's does.

use std::sync::atomic::{AtomicBool, Ordering};

use vouch_engine::view::{ReadOptions, TableKind};
use vouch_engine::{Code, Job, Workspace};

use crate::scratch::{Scratch, lenient};

const PASSPHRASE: Option<&str> = Some("correct horse");

fn payroll(month: u32) -> String {
    format!(
        "employee_id,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction\n\
         E1,2025-{month:02}-01,2025-{month:02}-15,2000.00,80,TX\n"
    )
}

fn assert_sound(workspace: &Workspace, loads: u64) {
    let found = workspace.verify(&Job::default()).unwrap();
    assert_eq!((found.problems, found.loads), (Vec::new(), loads));
}

#[test]
fn readers_and_an_open_draft_carry_on_across_a_new_passphrase() {
    let (scratch, job) = (Scratch::new(), Job::default());
    let workspace = &scratch.workspace;
    scratch.ingest(payroll(1), &lenient("payroll", "acme")).unwrap();
    let draft =
        workspace.stage(&scratch.file("next.csv", payroll(2)), &lenient("payroll", "acme"), None, &job).unwrap();
    let done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                assert_eq!(workspace.sources().unwrap()[0].loads, 1);
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
        });
        let outcome = workspace.set_passphrase(PASSPHRASE, &job);
        done.store(true, Ordering::Relaxed);
        outcome.unwrap();
    });
    workspace.commit(&draft.id, &Default::default(), None, &job).unwrap();
    assert_sound(&Workspace::open(workspace.dir(), PASSPHRASE).unwrap(), 2);
}

#[test]
fn a_restore_is_refused_during_an_import_and_forgets_what_was_cached() {
    let (scratch, job) = (Scratch::new(), Job::default());
    let workspace = &scratch.workspace;
    let backup = scratch.file("copy.vouch", "");
    workspace.backup(&backup, &job).unwrap();
    let rule_after_importing = |id: &str| {
        let headings = "rule_id,level,state,locality,effective_start,effective_end,minimum_wage";
        let file = scratch.file("rules.csv", format!("{headings}\n{id},federal,US,,2009-07-24,,7.25\n"));
        workspace.import_table(TableKind::Rules, &file, &ReadOptions::default(), None, None).unwrap();
        workspace.rule_at("TX", "", "2025-01-01").unwrap().rule_id
    };
    assert_eq!(rule_after_importing("FIRST"), "FIRST");

    let draft =
        workspace.stage(&scratch.file("next.csv", payroll(1)), &lenient("payroll", "acme"), None, &job).unwrap();
    assert!(workspace.restore(&backup, None, &job).unwrap_err().message.contains("being imported"));
    workspace.discard(&draft.id).unwrap();
    workspace.restore(&backup, None, &job).unwrap();
    assert_eq!(rule_after_importing("SECOND"), "SECOND");
    assert_sound(workspace, 0);
}

#[test]
fn cancelled_work_changes_nothing_and_leaves_nothing() {
    let (scratch, cancelled) = (Scratch::new(), Job::default());
    let workspace = &scratch.workspace;
    let backup = scratch.file("copy.vouch", "");
    workspace.backup(&backup, &Job::default()).unwrap();
    let bytes = std::fs::read(&backup).unwrap();
    scratch.ingest(payroll(1), &lenient("payroll", "acme")).unwrap();
    cancelled.cancel();
    for outcome in [
        workspace.backup(&backup, &cancelled),
        workspace.set_passphrase(PASSPHRASE, &cancelled),
        workspace.restore(&backup, None, &cancelled).map(drop),
    ] {
        assert_eq!(outcome.unwrap_err().code, Code::Cancelled);
    }
    assert!(!workspace.is_encrypted() && std::fs::read(&backup).unwrap() == bytes);
    assert_eq!(std::fs::read_dir(backup.parent().unwrap()).unwrap().count(), 3);
    assert_sound(workspace, 1);
}
