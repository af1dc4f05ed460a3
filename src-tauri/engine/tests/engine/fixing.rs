//! Fixing rows, before and after their load.

mod reach;

use std::collections::BTreeMap;

use vouch_engine::view::*;
use vouch_engine::{Code, Job};

use crate::payroll::{act, file, merging, options, set};
use crate::scratch::Scratch;

fn money(load: &Load) -> [&str; 5] {
    let it = &load.money[0];
    [&it.in_file, &it.fixes, &it.rounding, &it.accepted, &it.quarantined].map(String::as_str)
}

fn repeats(repeats: Repeats) -> IngestOptions {
    let mut options = options();
    options.settings.repeats = Some(repeats);
    options
}

#[test]
fn a_bulk_fix_opens_the_gate_and_teaches_the_source() {
    let (scratch, plain) = (Scratch::new(), IngestOptions { source: Some("acme".into()), ..Default::default() });
    let draft = scratch.draft(&file(&["E1,100,8,Tex-Mex", "E2,200,8,Tex-Mex", "E3,300,8,TX"]), &plain);
    assert_eq!(draft.holds[0].message, "2 of 3 rows have a problem. That is 66.67%, and a load may have 2%.");
    let (code, field) = (draft.faults[0].code, draft.faults[0].field.clone());
    let rows = RowChoice::SameFault { code, field, value: Some("Tex-Mex".into()) };
    let fixed = scratch
        .mend(&FixRequest { rows, save_value_map: true, ..set(&draft.id, 0, "tax_jurisdiction", "TX") })
        .unwrap();
    assert_eq!((fixed.holds.len(), fixed.rows.fixed, fixed.fixes[0].rows), (0, 2, 2));

    let load = scratch.workspace.commit(&draft.id, &ChangeAnswer::default(), None, &Job::default()).unwrap();
    assert_eq!((load.status, load.released), (LoadStatus::Loaded, false));
    assert_eq!(scratch.pay(&["E4,400,8,Tex-Mex"], &plain).rows.accepted, 1);
    scratch.assert_sound();
}

#[test]
fn the_money_reconciles_through_fixes_and_the_original_stays() {
    let scratch = Scratch::new();
    let load = scratch.pay(&["E1,1000.005,8,TX", "E2,tbd,8,TX", "E3,-30.00,8,TX"], &options());
    assert_eq!((money(&load), load.money[0].unreadable), (["970.005", "0.00", "0.005", "1000.01", "-30.00"], 1));
    scratch.mend(&set("1", 3, "gross_pay", "200")).unwrap();
    let load = scratch.mend(&act("1", 4, FixAction::Adjustment)).unwrap();
    assert_eq!((money(&load), load.money[0].unreadable), (["970.005", "200.00", "0.005", "1170.01", "0.00"], 0));
    assert_eq!(
        load.fixes[0].changes,
        [CellChange { row: 3, field: "gross_pay".into(), old: "tbd".into(), new: "200".into() }]
    );
    let row = &scratch.grid("1", RowFilter::Fixed)[0];
    assert_eq!((row.cells[3].as_str(), row.values["gross_pay"].as_str()), ("tbd", "200.00"));
}

#[test]
fn a_fix_made_before_the_commit_can_be_taken_back_after_it() {
    let scratch = Scratch::new();
    let draft = scratch.draft(&file(&["E1,100,8,TX", "E2,tbd,8,TX"]), &options());
    scratch.mend(&set(&draft.id, 3, "gross_pay", "200")).unwrap();
    scratch.workspace.commit(&draft.id, &ChangeAnswer::default(), None, &Job::default()).unwrap();
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 TX"]);
    let load = scratch.workspace.undo_fix("1", &Job::default()).unwrap();
    assert!(load.fixes[0].undone.is_some());
    assert_eq!(scratch.paid(), ["E1 100.00 TX"]);
    assert_eq!(scratch.workspace.undo_fix("1", &Job::default()).unwrap_err().code, Code::Usage);
}

#[test]
fn staging_again_keeps_the_fixes_made_so_far() {
    let scratch = Scratch::new();
    let path = scratch.file("vendor.csv", file(&["E1,tbd,8,TX", "E1,50,8,TX"]));
    let draft = scratch.workspace.stage(&path, &options(), None, &Job::default()).unwrap();
    scratch.mend(&set(&draft.id, 2, "gross_pay", "100")).unwrap();
    let again = scratch.workspace.stage(&path, &repeats(Repeats::Sum), Some(&draft.id), &Job::default()).unwrap();
    assert_eq!((again.totals["gross_pay"].as_str(), again.fixes.len()), ("150.00", 1));
    assert_eq!(scratch.workspace.load(&draft.id).unwrap_err().code, Code::NotFound);
}

#[test]
fn the_other_rows_of_a_key_follow_a_fix() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX", "E1,100,8,TX"], &options());
    let load = scratch.mend(&act("1", 3, FixAction::Dismiss)).unwrap();
    assert_eq!((load.rows.accepted, load.rows.quarantined, load.rows.dismissed), (1, 1, 1));
    scratch.pay(&["E2,10,1,TX", "E2,20,1,ZZ", "E2,30,1,TX", "E3,5,1,TX"], &repeats(Repeats::Sum));
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E3 5.00 TX"]);
    scratch.mend(&set("2", 3, "tax_jurisdiction", "TX")).unwrap();
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 60.00 TX", "E3 5.00 TX"]);
}

#[test]
fn a_slip_cannot_take_away_stored_pay() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX", "E2,200,8,TX", "E3,tbd,8,TX"], &options());
    let into_twin = FixAction::Set { values: BTreeMap::from([("employee_id".into(), "E1".into())]) };
    for request in [set("1", 2, "gross_pay", "1O0"), set("1", 3, "employee_id", "E1"), act("1", 4, into_twin)] {
        assert_eq!(scratch.mend(&request).unwrap_err().code, Code::Usage);
    }
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 TX"]);
    assert!(scratch.workspace.load("1").unwrap().fixes.is_empty());
}

#[test]
fn a_fix_that_meets_another_loads_pay_is_a_question() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,tbd,8,TX", "E2,200,8,ZZ"], &options());
    scratch.pay(&["E1,150,8,TX", "E2,200,8,TX"], &options());
    for request in [set("1", 2, "gross_pay", "100"), set("1", 3, "tax_jurisdiction", "CA")] {
        assert_eq!(scratch.mend(&request).unwrap_err().code, Code::ChangesRecords);
    }
    scratch.mend(&FixRequest { merge: true, ..set("1", 2, "gross_pay", "100") }).unwrap();
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 TX"]);
}

#[test]
fn a_corrected_key_survives_a_resend_and_is_given_to_nobody_else() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX", ",200,8,TX"], &options());
    scratch.mend(&set("1", 2, "tax_jurisdiction", "CA")).unwrap();
    scratch.mend(&set("1", 3, "employee_id", "E2")).unwrap();
    let resent = scratch.pay(&["E1,100.00,8,TX", ",200.00,8,TX"], &options());
    assert_eq!((resent.rows.unchanged, resent.rows.inserted), (2, 0));
    assert_eq!(scratch.pay(&[",999,8,TX"], &options()).faults[0].code, Code::Required);
    assert_eq!(scratch.paid(), ["E1 100.00 CA", "E2 200.00 TX"]);
}

#[test]
fn a_conflict_ends_when_a_person_enters_the_figure() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX"], &options());
    scratch.mend(&set("1", 2, "gross_pay", "110")).unwrap();
    let load = scratch.pay(&["E1,120,8,TX"], &merging());
    let said = &load.faults[0].examples[0].message;
    assert!(
        said.starts_with("Gross pay: the vendor now sends \"120\", but a person corrected it to \"110.00\" in load 1."),
        "{said}"
    );
    scratch.mend(&set("2", 2, "gross_pay", "120")).unwrap();
    assert_eq!(scratch.paid(), ["E1 120.00 TX"]);
    let trace = scratch.workspace.trace("2", 2).unwrap();
    let versions: Vec<_> =
        trace.versions.iter().map(|it| (it.event.as_str(), it.values["gross_pay"].as_str(), it.current)).collect();
    assert_eq!(versions, [("Loaded", "100.00", false), ("Fixed", "110.00", false), ("Fixed", "120.00", true)]);
    assert_eq!(trace.rule.unwrap().state, "TX");
}

#[test]
fn a_fix_of_one_of_two_equal_rows_is_kept_for_that_one_alone() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX", "E1,100,8,TX"], &repeats(Repeats::Keep));
    scratch.mend(&set("1", 3, "gross_pay", "150")).unwrap();
    assert_eq!(scratch.pay(&["E1,100.00,8,TX", "E1,100.00,8,TX"], &options()).rows.unchanged, 2);
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E1 150.00 TX"]);
}

#[test]
fn a_masked_value_that_comes_back_unchanged_stays_the_true_one() {
    let scratch = Scratch::new();
    scratch
        .ingest(file(&["E1,tbd,8,TX,123-45-6789"]).replace("jurisdiction\n", "jurisdiction,ssn\n"), &options())
        .unwrap();
    let row = scratch.grid("1", RowFilter::All).remove(0);
    assert!(!format!("{row:?}").contains("123-45"));
    let mut values = row.inputs;
    values.insert("gross_pay".into(), "100".into());
    assert_eq!(scratch.workspace.try_fix("1", 2, &values).unwrap().state, RowState::Accepted);
    scratch.mend(&act("1", 2, FixAction::Set { values })).unwrap();
    assert!(scratch.records("payroll", None)[0]["ssn"].starts_with("123"));
}

#[test]
fn a_total_that_could_not_be_checked_agrees_once_its_row_is_fixed() {
    let (scratch, mut options) = (Scratch::new(), options());
    options.manifest.totals.insert("gross_pay".into(), "300.00".into());
    let load = scratch.pay(&["E1,100,8,TX", "E2,tbd,8,TX"], &options);
    assert_eq!((load.status, load.control_totals[0].outcome), (LoadStatus::Held, TotalOutcome::Unchecked));
    assert_eq!(scratch.mend(&set("1", 3, "gross_pay", "199")).unwrap().control_totals[0].difference, "1.00");
    assert!(scratch.mend(&set("1", 3, "gross_pay", "200")).unwrap().holds.is_empty());
    assert!(scratch.paid().is_empty());
}

#[test]
fn a_quarantine_file_that_a_spreadsheet_only_saved_again_changes_nothing() {
    let scratch = Scratch::new();
    let load = scratch.pay(&["007,-12.00,8,TX", "008,1,200.00,8,TX", "009,5,8,TX", "009,5,8,TX"], &options());
    let returned = |rows: [&str; 3]| {
        let headings = file(&[]).replace('\n', ",row_index,error_code,file_sha256,batch_id\n");
        let rows = rows
            .iter()
            .zip(2..)
            .map(|(row, index)| format!("3/3/2025,3/16/2025,{row},{index},X,{},1\n", load.file.sha256));
        scratch.file("quarantine.csv", headings + &rows.collect::<String>())
    };
    let resaved = scratch.workspace.corrections(&returned(["7,-12,8,TX", "8,1,200,8", "9,5,8,TX"])).unwrap().unwrap();
    assert_eq!(resaved.faulty, []);
    let others: Vec<_> = resaved.others.iter().map(|it| (it.row, it.new.as_str())).collect();
    assert_eq!(others, [(2, "7"), (4, "9")]);

    let path = returned(["7,12,8,TX", "8,1200,8,TX", "9,5,8,TX"]);
    scratch.workspace.apply_corrections(&path, &[], "from the vendor", false, &Job::default()).unwrap();
    assert_eq!(scratch.paid(), ["007 12.00 TX", "008 1200.00 TX"]);
    assert_eq!(scratch.ingest(std::fs::read(path).unwrap(), &options()).unwrap_err().code, Code::Usage);
}

#[test]
fn both_ends_of_a_reversed_period_are_taken_from_a_quarantine_file() {
    let scratch = Scratch::new();
    let good = file(&["E1,100,8,TX"]);
    let load = scratch.ingest(good.replace("03-03,2025-03-16", "03-16,2025-03-03"), &options()).unwrap();
    let marks = format!("TX,2,X,{},1", load.file.sha256);
    let returned = good.replacen('\n', ",row_index,error_code,file_sha256,batch_id\n", 1).replace("TX", &marks);
    let path = scratch.file("quarantine.csv", returned);
    let fixed = scratch.workspace.apply_corrections(&path, &[], "swapped", false, &Job::default()).unwrap();
    assert_eq!(fixed.load.period, Some(Period { start: "2025-03-03".into(), end: "2025-03-16".into() }));
}
