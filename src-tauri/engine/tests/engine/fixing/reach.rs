//! How far a fix reaches: into later files, into other people's pay, and back out of the source when it is undone.

use vouch_engine::view::*;
use vouch_engine::{Code, Job};

use crate::payroll::{act, file, merging, options, replacing, set};
use crate::scratch::{Scratch, lenient};

fn adjusting() -> IngestOptions {
    IngestOptions { change: ChangeAnswer { adjustment: true, ..Default::default() }, ..options() }
}

/// The same rows in other bytes.
fn resent(rows: &[&str], blank_lines: usize) -> String {
    file(rows) + &"\n".repeat(blank_lines)
}

#[test]
fn a_fix_of_an_adjustment_reaches_only_the_file_that_replaces_it() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX"], &options());
    scratch.pay(&["E1,50,0,TX"], &adjusting());
    scratch.mend(&set("2", 2, "gross_pay", "75")).unwrap();
    scratch.pay(&["E1,50,8,TX"], &replacing("1"));
    scratch.ingest(resent(&["E1,50,0,TX"], 1), &replacing("2")).unwrap();
    assert_eq!(scratch.paid(), ["E1 50.00 TX", "E1 75.00 TX"]);
}

#[test]
fn undoing_a_remembered_fix_or_its_load_takes_the_value_map_out_of_the_source() {
    let scratch = Scratch::new();
    let maps = || scratch.workspace.sources().unwrap()[0].settings.value_maps.len();
    scratch.pay(&["E1,100,8,Golden"], &options());
    let remember = FixRequest { save_value_map: true, ..set("1", 2, "tax_jurisdiction", "CA") };
    scratch.mend(&remember).unwrap();
    assert_eq!(maps(), 1);
    scratch.workspace.undo_fix("1", &Job::default()).unwrap();
    assert_eq!(maps(), 0);
    scratch.mend(&remember).unwrap();
    scratch.take_back("1");
    assert_eq!(maps(), 0);
    scratch.assert_sound();
}

#[test]
fn a_fix_that_would_change_someone_elses_pay_says_whose_first() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX", "E2,200,8,TX", "E3,300,8,TX"], &options());
    scratch.pay(&["E1,100,8,TX", ",200,8,TX"], &replacing("1"));
    let fix = set("2", 3, "employee_id", "E2");
    let question = scratch.mend(&fix).unwrap_err();
    assert!(question.code == Code::ChangesRecords && question.message.contains("For E3, the record would go"));
    assert_eq!(scratch.paid().len(), 3);
    scratch.mend(&FixRequest { merge: true, ..fix }).unwrap();
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 TX"]);

    scratch.pay(&["E9,900,8,TX"], &merging());
    let question = scratch.mend(&set("3", 2, "employee_id", "E1")).unwrap_err();
    assert!(question.message.contains("from 100.00 to 900.00"), "{question}");
}

#[test]
fn fixing_a_row_without_a_key_that_the_vendor_also_resent_is_a_question() {
    let scratch = Scratch::new();
    let schema = r#"{"name": "outlays", "fields": [{"name": "what"}, {"name": "amount", "type": "number"}]}"#;
    let options = lenient(scratch.file("outlays.json", schema).to_str().unwrap(), "film");
    scratch.ingest("what,amount\nLights,10\nCrane,tbd\n", &options).unwrap();
    scratch.ingest("what,amount\nCRANE,20\n", &options).unwrap();
    assert!(scratch.mend(&set("1", 3, "amount", "20")).unwrap_err().message.starts_with("Load 2 already has"));
    scratch.mend(&set("1", 3, "amount", "25")).unwrap();
}

#[test]
fn a_sum_replaces_the_lines_that_were_kept_apart() {
    let scratch = Scratch::new();
    let rows = ["E1,100,8,TX", "E1,50,4,TX", "E1,5,1,TX", "E2,200,8,TX"];
    for (blank_lines, repeats) in [Repeats::Keep, Repeats::Sum].into_iter().enumerate() {
        let mut options = merging();
        options.settings.repeats = Some(repeats);
        scratch.ingest(resent(&rows, blank_lines), &options).unwrap();
    }
    assert_eq!(scratch.paid(), ["E1 155.00 TX", "E2 200.00 TX"]);
    scratch.take_back("2");
    assert_eq!(scratch.paid().len(), 4);
}

#[test]
fn a_quarantine_file_that_a_spreadsheet_saved_gives_what_was_typed_into_it() {
    let scratch = Scratch::new();
    let sent = "employee_id,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction\n\
        00412,2025-03-02,2025-03-08,\"1,000.25\",8,TX\n\
        00413,2025-03-02,2025-03-08,\"2,000.25\",8,TX\n\
        ,2025-03-02,2025-03-08,100.00,8,TX\n\
        00500,2025-03-02,soon,100.00,8,TX\n\
        00600,2025-03-02,2025-03-08,\"1.250,50\",8,TX\n\
        00700,2025-03-02,2025-03-08,100.00,8,Golden\n";
    let load = scratch.ingest(sent, &options()).unwrap();
    assert_eq!(load.rows.quarantined, 4);
    let mut returned = "employee_id,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction,row_index,error_code,file_sha256,batch_id\n".to_owned();
    for row in [
        "108,3/2/2025,3/8/2025,100,8,TX,4",
        "500,3/2/2025,3/8/2025,100,8,TX,5",
        "600,3/2/2025,3/8/2025,1250.5,8,TX,6",
        "700,3/2/2025,3/8/2025,100,8,Silver,7",
    ] {
        returned += &format!("{row},ERR,{},1\n", load.file.sha256);
    }
    let path = scratch.file("returned.csv", returned);
    let preview = scratch.workspace.corrections(&path).unwrap().unwrap();
    let taken: Vec<&str> = preview.faulty.iter().map(|change| change.new.as_str()).collect();
    assert_eq!((taken, preview.others), (vec!["00108", "2025-03-08", "1250.5", "Silver"], vec![]));
    assert!(matches!(&preview.still_faulty[..], [only] if only.starts_with("Row 7 will stay quarantined")));
    let outcome = scratch.workspace.apply_corrections(&path, &[], "from the vendor", false, &Job::default()).unwrap();
    assert_eq!((outcome.accepted, outcome.quarantined), (3, 1));
}

#[test]
fn an_ssn_in_a_files_name_or_in_a_reason_is_never_stored_whole() {
    let scratch = Scratch::new();
    let path = scratch.file("pay 123-45-6789.csv", file(&["E1,100,8,TX", "E2,x,8,TX"]));
    scratch.workspace.ingest(&path, &options(), &Job::default()).unwrap();
    scratch.mend(&FixRequest { reason: "SSN 123456789 left".into(), ..act("1", 3, FixAction::Dismiss) }).unwrap();
    let rows = scratch.grid("1", RowFilter::All);
    let load = scratch.workspace.undo("1", "it is 123-45-6789's", &Job::default()).unwrap();
    assert_eq!(load.file.name, "pay ***-**-6789.csv");
    let shown = format!("{load:?} {rows:?} {:?}", scratch.workspace.audit(None, None, 99).unwrap());
    assert!(!shown.contains("123-45-") && !shown.contains("123456789"), "{shown}");
    scratch.assert_sound();
}

#[test]
fn a_dismissal_and_an_accepted_negative_outlast_the_file_being_sent_again() {
    let rows = ["E1,100,8,TX", "E1,100,8,TX", "E2,tbd,8,TX", "E3,-30,0,TX"];
    let scratch = Scratch::new();
    scratch.pay(&rows, &options());
    for (row, action) in [(3, FixAction::Dismiss), (4, FixAction::Dismiss), (5, FixAction::Adjustment)] {
        scratch.mend(&act("1", row, action)).unwrap();
    }
    for (blank_lines, answer) in [(1, replacing("1")), (2, merging())] {
        let rows = scratch.ingest(resent(&rows, blank_lines), &answer).unwrap().rows;
        assert_eq!(rows.quarantined, rows.dismissed);
        assert_eq!(scratch.paid(), ["E1 100.00 TX", "E3 -30.00 TX"]);
    }
    // A figure that the vendor has put right is no longer the row that was dismissed.
    scratch.pay(&["E2,200,8,TX"], &merging());
    assert_eq!(scratch.paid().len(), 3);
    scratch.assert_sound();
}

#[test]
fn a_negative_is_accepted_again_when_the_replacement_is_named_only_at_the_commit() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX", "E3,-30,0,TX"], &options());
    scratch.mend(&act("1", 3, FixAction::Adjustment)).unwrap();
    let draft = scratch.draft(&file(&["E1,110,8,TX", "E3,-30,0,TX"]), &options());
    let load = scratch.workspace.commit(&draft.id, &replacing("1").change, None, &Job::default()).unwrap();
    assert_eq!((load.rows.accepted, scratch.paid()), (2, vec!["E1 110.00 TX".into(), "E3 -30.00 TX".into()]));
}

#[test]
fn a_correction_whose_ids_lost_their_zeros_replaces_the_stored_lines() {
    let scratch = Scratch::new();
    scratch.pay(&["00412,2000,8,TX", "00412,50,1,CA", "413,2100,8,TX"], &options());
    let rows = ["412,2300,8,TX", "00413,2100,8,TX"];
    assert_eq!(scratch.ingest(file(&rows), &options()).unwrap_err().code, Code::ChangesRecords);
    assert_eq!(scratch.pay(&rows, &merging()).rows.retired, 2);
    assert_eq!(scratch.paid(), ["00412 50.00 CA", "412 2300.00 TX", "00413 2100.00 TX"]);
    scratch.take_back("2");
    assert_eq!(scratch.paid(), ["00412 50.00 CA", "00412 2000.00 TX", "413 2100.00 TX"]);
}
