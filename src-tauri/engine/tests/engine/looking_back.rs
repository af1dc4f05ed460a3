//! Searches, traces and lists of changes hide nothing, and no row is a dead end.

use vouch_engine::view::*;
use vouch_engine::{Code, Job};

use crate::payroll::{act, file, options, set};
use crate::scratch::Scratch;

#[test]
fn a_search_overlooks_accents_and_apostrophes_and_finds_quarantined_rows() {
    let (scratch, job) = (Scratch::new(), Job::default());
    let headings = "employee_id,employee_name,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction";
    let rows =
        [("E1,José Núñez", "TX"), ("E2,Zoë O’Brien", "TX"), ("E3,Søren Lee-Park", "Narnia"), ("E4,Quill, Ada", "TX")];
    let rows = rows.map(|(who, state)| format!("{who},2025-03-03,2025-03-16,900,8,{state}\n"));
    scratch.ingest(format!("{headings}\n{}", rows.concat()), &options()).unwrap();
    for (words, records, quarantined) in [
        ("Nunez", vec![2], vec![]),
        ("NÚÑEZ, jose", vec![2], vec![]),
        ("Zoe", vec![3], vec![]),
        ("obrien", vec![3], vec![]),
        ("o'brien", vec![3], vec![]),
        ("soren park", vec![], vec![4]),
        ("ada quill", vec![], vec![5]),
        ("nobody", vec![], vec![]),
    ] {
        let (query, workspace) =
            (HistoryQuery { employee: Some(words.into()), ..Default::default() }, &scratch.workspace);
        let found: Vec<u64> = workspace.search(&query, &job).unwrap().iter().map(|hit| hit.row).collect();
        let held: Vec<u64> =
            workspace.search_quarantined(&query, &job).unwrap().iter().map(|it| it.row.index).collect();
        assert_eq!(workspace.loads(&query).unwrap().len(), found.len() + held.len(), "{words}");
        assert_eq!((found, held), (records, quarantined), "{words}");
    }
}

#[test]
fn a_trace_has_the_fixes_that_were_made_before_loading() {
    let scratch = Scratch::new();
    let draft = scratch.draft(&file(&["E1,100,8,TX", "E2,200,8,TX"]), &options());
    scratch.mend(&set(&draft.id, 2, "gross_pay", "150")).unwrap();
    let load = scratch.workspace.commit(&draft.id, &Default::default(), None, &Job::default()).unwrap();
    scratch.mend(&set(&load.id, 2, "gross_pay", "175")).unwrap();
    let changes = |row| -> Vec<String> {
        let fixes = scratch.workspace.trace(&load.id, row).unwrap().fixes;
        fixes.iter().flat_map(|fix| &fix.changes).map(|it| format!("{} to {}", it.old, it.new)).collect()
    };
    assert_eq!(changes(2), ["100 to 150", "150 to 175"]);
    assert_eq!(changes(3), [""; 0]);
}

#[test]
fn a_fix_of_many_rows_is_listed_and_reported_whole() {
    let (scratch, job) = (Scratch::new(), Job::default());
    let rows: Vec<String> = (0..250).map(|n| format!("E{n},100,8,Nowhere {}", n / 50)).collect();
    let load = scratch.pay(&rows.iter().map(String::as_str).collect::<Vec<_>>(), &options());
    let rows =
        RowChoice::SameFault { code: Code::UnknownJurisdiction, field: load.faults[0].field.clone(), value: None };
    let fixed = scratch.mend(&FixRequest { rows, ..set(&load.id, 0, "tax_jurisdiction", "TX") }).unwrap();

    let all = scratch.workspace.fix_changes(&load.id, 1).unwrap();
    assert_eq!(all[..200], fixed.fixes[0].changes);
    assert_eq!((all.len(), all[249].row, all[249].old.as_str()), (250, 251, "Nowhere 4"));
    let listed = |most| scratch.workspace.preview_listing(&load.id, &Intent::Undo, most, &job).unwrap().changes.len();
    assert_eq!((listed(None), listed(Some(400))), (200, 250));

    let folder = tempfile::tempdir().unwrap();
    let to = ExportOptions { folder: folder.path().display().to_string(), ..Default::default() };
    scratch.workspace.export(&load.id, &to, &job).unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("report.html").contains("202–251") && read("report.html").contains("Nowhere 4"));
    assert_eq!(read("report.json").matches("Nowhere 4").count(), 50);
}

#[test]
fn a_move_to_another_state_is_listed_as_one_change() {
    let scratch = Scratch::new();
    let first = scratch.pay(&["E1,100,8,CA", "E2,200,8,CA"], &options());
    let draft = scratch.draft(&file(&["E1,100,8,TX", "E3,300,8,CA"]), &options());
    let intent = Intent::Commit { change: ChangeAnswer { replaces: Some(first.id), ..Default::default() } };
    let preview = scratch.workspace.preview(&draft.id, &intent, &Job::default()).unwrap();
    let listed = preview.changes.iter().map(|it| {
        let [before, after] = [&it.before, &it.after].map(|it| it.as_ref().map_or("-", |it| &it["tax_jurisdiction"]));
        format!("{} {before} {after}", it.label)
    });
    assert_eq!(listed.collect::<Vec<_>>(), ["E1 CA TX", "E2 CA -", "E3 - CA"]);
}

#[test]
fn a_stored_loads_repeated_rows_can_be_kept_or_added_up_and_that_undone() {
    let (scratch, job) = (Scratch::new(), Job::default());
    let rows = ["E1,100,8,TX", "E1,50,4,TX", "E2,200,8,TX"];
    let (id, workspace) = (scratch.pay(&rows, &options()).id, &scratch.workspace);
    for (repeats, paid) in [
        (Repeats::Keep, vec!["E1 100.00 TX", "E1 50.00 TX", "E2 200.00 TX"]),
        (Repeats::Sum, vec!["E1 150.00 TX", "E2 200.00 TX"]),
    ] {
        let outcome = workspace.settle_repeats(&id, repeats, "two checks", false, &job).unwrap();
        assert_eq!((outcome.accepted, outcome.load.totals["gross_pay"].as_str()), (2, "350.00"));
        assert_eq!(scratch.paid(), paid);
        assert!(scratch.pay(&rows, &options()).already_loaded);
        assert_eq!(workspace.undo_fix(&id, &job).unwrap().rows.quarantined, 2);
        assert_eq!(scratch.paid(), ["E2 200.00 TX"]);
    }
    scratch.assert_sound();
}

#[test]
fn an_accepted_row_can_be_dismissed_and_brought_back_after_other_fixes() {
    let (scratch, job) = (Scratch::new(), Job::default());
    let id = scratch.pay(&["E1,100,8,TX", "E2,200,8,TX"], &options()).id;
    scratch.mend(&act(&id, 2, FixAction::Dismiss)).unwrap();
    scratch.mend(&set(&id, 3, "gross_pay", "250")).unwrap();
    assert_eq!(scratch.paid(), ["E2 250.00 TX"]);
    let reinstate = |row| scratch.workspace.reinstate(&id, &[row], "ours after all", false, &job);
    assert_eq!(reinstate(3).unwrap_err().message, "Row 3 is not dismissed or set aside.");
    assert_eq!(reinstate(2).unwrap().load.rows.dismissed, 0);
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 250.00 TX"]);
    scratch.assert_sound();
}

#[test]
fn a_layouts_filler_is_written_as_typed_and_a_formula_is_not() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX"], &options());
    let fixed = |text: &str| LayoutColumn { heading: text.into(), column: None, fixed: text.into() };
    let layout = Layout {
        name: "bank".into(),
        record_type: "payroll".into(),
        columns: ["-", "--", "-A1"].map(fixed).into(),
        date_format: "YYYY-MM-DD".into(),
        delimiter: ",".into(),
        encoding: "utf-8".into(),
    };
    assert_eq!(scratch.workspace.preview_layout(&layout).unwrap(), "-,--,'-A1\n".repeat(2));
}
