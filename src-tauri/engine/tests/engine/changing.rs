//! Files that change stored pay: questions, merges, replacements, undos, and what was exported before.

use vouch_engine::view::*;
use vouch_engine::{Code, Job};

use crate::payroll::{act, file, merging, options, replacing, set};
use crate::scratch::{Scratch, lenient};

const FIRST: [&str; 2] = ["E1,100,8,TX", "E2,200,8,TX"];

fn loaded() -> Scratch {
    let scratch = Scratch::new();
    scratch.pay(&FIRST, &options());
    scratch
}

#[test]
fn the_question_shows_an_example_and_every_answer() {
    let question = loaded().ingest(file(&["E1,150,8,TX", "E2,200,8,CA"]), &options()).unwrap_err();
    assert!(
        question.message.contains("add a line for 1 person who is already in this period, from load 1."),
        "{question}"
    );
    assert!(question.message.ends_with("For E1, Gross pay would go from 100.00 to 150.00."), "{question}");
    let answers: Vec<&str> = question.choices.iter().map(|choice| choice.option.as_str()).collect();
    assert_eq!(answers, ["merge", "replaces", "run", "adjustment"]);
}

#[test]
fn a_merge_says_where_two_lines_both_stand() {
    let scratch = loaded();
    let load = scratch.pay(&["E2,200,8,CA"], &merging());
    assert_eq!(load.notes, ["A stored line and a new one both stand in the same period for E2."]);
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 CA", "E2 200.00 TX"]);
}

#[test]
fn each_answer_can_be_previewed_and_leaves_the_draft_as_it_was() {
    let scratch = loaded();
    let draft = scratch.draft(&file(&["E1,150,8,TX"]), &options());
    assert_eq!(draft.question.as_ref().unwrap().code, Code::ChangesRecords);
    let seen = |change: ChangeAnswer| {
        let it = scratch.workspace.preview(&draft.id, &Intent::Commit { change }, &Job::default()).unwrap();
        (it.inserted, it.updated, it.retired, it.differences["gross_pay"].clone())
    };
    let run = ChangeAnswer { run: Some("Bonus".into()), ..Default::default() };
    assert_eq!(seen(run.clone()), (1, 0, 0, "150.00".into()));
    assert_eq!(seen(ChangeAnswer { adjustment: true, ..Default::default() }), (1, 0, 0, "150.00".into()));
    assert_eq!(seen(merging().change), (0, 1, 0, "50.00".into()));
    assert_eq!(seen(replacing("1").change), (0, 1, 1, "-150.00".into()));
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 TX"]);

    scratch.workspace.commit(&draft.id, &run, None, &Job::default()).unwrap();
    assert_eq!(scratch.paid(), ["E1 150.00 TX", "E1 100.00 TX", "E2 200.00 TX"]);
    scratch.assert_sound();
}

#[test]
fn a_commit_sees_what_was_loaded_since_its_draft_was_staged() {
    let scratch = Scratch::new();
    let [changed, same] = [&["E1,150,8,TX"][..], &FIRST].map(|rows| scratch.draft(&file(rows), &options()));
    scratch.pay(&FIRST, &options());
    let commit = |draft: &Load| scratch.workspace.commit(&draft.id, &ChangeAnswer::default(), None, &Job::default());
    assert_eq!(commit(&changed).unwrap_err().code, Code::ChangesRecords);
    assert!(commit(&same).unwrap().already_loaded);
    assert_eq!(scratch.workspace.loads(&HistoryQuery::default()).unwrap().len(), 1);
}

#[test]
fn a_quarantined_row_keeps_its_predecessor_whatever_is_wrong_with_it() {
    for faulty in
        ["E2,tbd,8,TX", "E2,200,8,ZZ", "E2,tbd,8,CA", ",200,8,TX", "E2,1,200.00,8,TX", "E2,\"200,8,TX", "e2,-1,8,TX"]
    {
        let scratch = loaded();
        let load = scratch.pay(&["E1,110,8,TX", faulty, "E3,300,8,TX"], &replacing("1"));
        assert_eq!((load.rows.quarantined, load.rows.retired), (1, 0), "{faulty}");
        assert_eq!(scratch.paid(), ["E1 110.00 TX", "E2 200.00 TX", "E3 300.00 TX"], "{faulty}");
    }
}

#[test]
fn fixing_a_replacements_row_retires_the_predecessor_that_it_kept() {
    let scratch = loaded();
    scratch.pay(&["E1,100,8,TX", "E2,200,8,ZZ"], &replacing("1"));
    scratch.mend(&set("2", 3, "tax_jurisdiction", "CA")).unwrap();
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 CA"]);
    scratch.workspace.undo_fix("2", &Job::default()).unwrap();
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 TX"]);
}

#[test]
fn what_was_replaced_is_neither_replaced_again_nor_fixed() {
    let scratch = loaded();
    scratch.pay(&["E1,110,8,TX"], &replacing("1"));
    let again = scratch.ingest(file(&["E1,120,8,TX"]), &replacing("1")).unwrap_err();
    assert_eq!(again.message, "Load 2 has replaced load 1. Change load 2, or undo it first.");
    assert_eq!(scratch.mend(&set("1", 3, "gross_pay", "250")).unwrap_err(), again);
    assert!(scratch.pay(&["E1,110,8,TX"], &replacing("1")).already_loaded);
    // The first file is skipped, unless it is said to replace the second.
    assert!(scratch.pay(&FIRST, &options()).already_loaded);
    assert_eq!(scratch.pay(&FIRST, &replacing("2")).id, "3");
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 TX"]);
}

#[test]
fn only_the_same_source_can_replace_a_load() {
    let other = IngestOptions { source: Some("other".into()), ..replacing("1") };
    assert_eq!(loaded().ingest(file(&FIRST), &other).unwrap_err().code, Code::Usage);
}

#[test]
fn options_that_change_nothing_still_skip_the_same_bytes() {
    let mut options = options();
    options.settings.null_words = Some(vec!["none".into()]);
    options.read.encoding = Some("windows-1252".into());
    assert!(loaded().pay(&FIRST, &options).already_loaded);
}

#[test]
fn a_load_that_repeats_a_corrected_one_is_superseded_with_it() {
    let scratch = loaded();
    scratch.pay(&["E2,200,8,TX", "E1,100,8,TX"], &options());
    scratch.pay(&["E1,150,8,TX"], &merging());
    let superseded = |id| scratch.workspace.load(id).unwrap().superseded_by;
    assert_eq!([superseded("1"), superseded("2")], [["3"], ["3"]]);
    scratch.take_back("3");
    assert!(superseded("1").is_empty());
}

#[test]
fn changes_are_measured_against_what_was_exported() {
    let scratch = loaded();
    assert_eq!(scratch.changes("1"), None);
    assert_eq!(scratch.changes("1").unwrap(), Vec::<String>::new());
    // The second load is never exported, so the third is measured against the first.
    scratch.pay(&["E1,150,8,TX"], &merging());
    scratch.pay(&["E1,170,8,TX", "E3,5,1,TX"], &merging());
    for _ in 0..2 {
        assert_eq!(scratch.changes("3").unwrap(), ["E1 70.00", "E3 5.00"]);
    }
    scratch.mend(&act("3", 3, FixAction::Dismiss)).unwrap();
    assert_eq!(scratch.changes("3").unwrap(), ["E3 -5.00"]);
    assert!(scratch.take_back("3").paid_warning.is_some());
    assert_eq!(scratch.changes("3").unwrap(), ["E1 -20.00"]);
    assert_eq!(scratch.changes("2").unwrap(), Vec::<String>::new());
    scratch.assert_sound();
}

#[test]
fn other_people_or_another_run_raise_no_warning_about_exported_pay() {
    let scratch = loaded();
    scratch.changes("1");
    assert_eq!(scratch.pay(&["E3,300,8,TX"], &options()).paid_warning, None);
    let bonus = IngestOptions { change: ChangeAnswer { run: Some("bonus".into()), ..Default::default() }, ..options() };
    assert_eq!(scratch.pay(&["E1,50,0,TX"], &bonus).paid_warning, None);
    assert!(scratch.pay(&["E1,100,8,CA"], &merging()).paid_warning.is_some());
}

#[test]
fn a_file_without_keys_that_mostly_repeats_a_load_is_a_question() {
    let costs = |lines: &[&str]| {
        let lines: String = lines.iter().map(|line| format!("2050.03.01.07,V1,{line},USD\n")).collect();
        format!("cost_code,vendor_id,description,amount,currency\n{lines}")
    };
    let (scratch, mut options) = (Scratch::new(), lenient("production-costs", "film"));
    scratch.ingest(costs(&["Paint,10.00", "Paint,10.00", "Rope,5.00", "Tape,2.00"]), &options).unwrap();
    scratch.ingest(costs(&["Paint,10.00", "Nails,1.00"]), &options).unwrap();
    let corrected = costs(&["Paint,10.00", "Paint,10.00", "Rope,tbd"]);
    let question = scratch.ingest(&corrected, &options).unwrap_err();
    assert_eq!(question.message, "Load 1 already has 2 of this file's 2 rows, which would then count twice.");
    options.change.replaces = Some("1".into());
    scratch.ingest(&corrected, &options).unwrap();
    let mut left: Vec<String> =
        scratch.records("production-costs", None).iter().map(|it| it["description"].clone()).collect();
    left.sort();
    assert_eq!(left, ["Nails", "Paint", "Paint", "Paint", "Rope"]);
}

#[test]
fn the_replacement_of_a_bonus_or_an_adjustment_leaves_regular_pay_alone() {
    let bonus = ChangeAnswer { run: Some("bonus".into()), ..Default::default() };
    for change in [bonus, ChangeAnswer { adjustment: true, ..Default::default() }] {
        for answers_later in [false, true] {
            let scratch = loaded();
            scratch.pay(&["E1,20,0,TX"], &IngestOptions { change: change.clone(), ..options() });
            if answers_later {
                let draft = scratch.draft(&file(&["E1,25,0,TX"]), &options());
                scratch.workspace.commit(&draft.id, &replacing("2").change, None, &Job::default()).unwrap();
            } else {
                scratch.pay(&["E1,25,0,TX"], &replacing("2"));
            }
            let mut paid = scratch.paid();
            paid.sort();
            assert_eq!(paid, ["E1 100.00 TX", "E1 25.00 TX", "E2 200.00 TX"]);
        }
    }
}

#[test]
fn a_replacement_that_names_another_periods_load_is_a_question() {
    let scratch = loaded();
    let later = |rows: &[&str]| file(rows).replace("03-03,2025-03-16", "03-17,2025-03-30");
    scratch.ingest(later(&["E1,100,8,TX"]), &options()).unwrap();
    assert_eq!(scratch.ingest(later(&["E1,150,8,TX"]), &replacing("1")).unwrap_err().code, Code::ChangesRecords);
}

#[test]
fn an_id_in_another_letter_case_is_a_question() {
    assert_eq!(loaded().ingest(file(&["e1,100,8,TX"]), &options()).unwrap_err().code, Code::ChangesRecords);
}
