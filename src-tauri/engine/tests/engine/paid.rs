//! What `changes.csv` and the warnings say once pay has gone out, through chains of corrections.

mod owed;

use vouch_engine::view::FixAction;

use crate::payroll::{act, options, replacing, set};
use crate::scratch::{Scratch, lenient};

const FIRST: [&str; 2] = ["E1,100,8,TX", "E2,200,8,TX"];

fn exported(rows: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch.pay(rows, &options());
    assert_eq!(scratch.changes("1"), None);
    scratch
}

#[test]
fn someone_dropped_by_a_load_that_was_never_exported_is_still_taken_back() {
    let replaced = exported(&FIRST);
    replaced.pay(&["E1,110,8,TX"], &replacing("1"));
    replaced.pay(&["E1,120,8,TX"], &replacing("2"));
    let dismissed = exported(&FIRST);
    dismissed.mend(&act("1", 3, FixAction::Dismiss)).unwrap();
    dismissed.pay(&["E1,120,8,TX"], &replacing("1"));
    for (scratch, load) in [(replaced, "3"), (dismissed, "2")] {
        for _ in 0..2 {
            assert_eq!(scratch.changes(load).unwrap(), ["E1 20.00", "E2 -200.00"]);
        }
        scratch.assert_sound();
    }
}

#[test]
fn a_fix_that_changes_no_record_does_not_repeat_the_last_payment() {
    let scratch = exported(&["E1,100,8,TX", "E2,x,8,TX", "E3,y,8,TX"]);
    scratch.mend(&set("1", 3, "gross_pay", "500")).unwrap();
    assert_eq!(scratch.changes("1").unwrap(), ["E2 500.00"]);
    scratch.mend(&act("1", 4, FixAction::Dismiss)).unwrap();
    assert_eq!(scratch.changes("1").unwrap(), Vec::<String>::new());
}

#[test]
fn pay_that_was_undone_twice_is_taken_back_once() {
    let scratch = exported(&FIRST[..1]);
    scratch.take_back("1");
    scratch.pay(&FIRST[..1], &options());
    assert_eq!(scratch.changes("2").unwrap(), Vec::<String>::new());
    scratch.take_back("2");
    assert_eq!(scratch.changes("2").unwrap(), ["E1 -100.00"]);
    assert_eq!(scratch.changes("1"), None);
    scratch.assert_sound();
}

#[test]
fn a_file_that_went_out_under_the_wrong_source_says_so_under_the_right_one() {
    let scratch = exported(&FIRST);
    scratch.take_back("1");
    let notes = scratch.pay(&FIRST, &lenient("payroll", "other")).notes;
    assert!(notes[0].starts_with("This very file was exported as load 1 from acme"), "{notes:?}");
}

#[test]
fn pay_that_a_replacement_retired_goes_out_once_when_that_is_undone() {
    let scratch = Scratch::new();
    scratch.pay(&FIRST[..1], &options());
    scratch.pay(&FIRST[1..], &replacing("1"));
    assert_eq!(scratch.changes("2"), None);
    scratch.take_back("2");
    assert_eq!(scratch.changes("2").unwrap(), ["E1 100.00", "E2 -200.00"]);
    assert_eq!(scratch.changes("1").unwrap(), Vec::<String>::new());
}

#[test]
fn fixing_an_id_does_not_bring_back_the_replaced_loads_record() {
    let scratch = exported(&FIRST[..1]);
    scratch.pay(&FIRST, &replacing("1"));
    scratch.changes("2");
    scratch.mend(&set("2", 2, "employee_id", "E4")).unwrap();
    assert_eq!(scratch.paid(), ["E2 200.00 TX", "E4 100.00 TX"]);
    assert_eq!(scratch.changes("2").unwrap(), ["E1 -100.00", "E4 100.00"]);
}
