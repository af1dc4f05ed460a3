//! What a file's own totals and counts prove, and when they hold it. Every name and figure is made up.

use vouch_engine::Code;
use vouch_engine::view::Load;

use crate::payroll::{file, options};
use crate::scratch::Scratch;

fn is_held(load: &Load) -> bool {
    load.holds.iter().any(|hold| hold.code == Code::ControlTotal)
}

fn draft(rows: &[&str], footer: &str) -> Load {
    Scratch::new().draft(&format!("{}{footer}\n", file(rows)), &options())
}

#[test]
fn a_total_of_hours_may_differ_only_by_what_rounding_explains() {
    // Each line is 7 hours 20 minutes, and the vendor added them up before rounding.
    let thirds = ["E1,100,7.33,TX", "E2,100,7.33,TX", "E3,100,7.33,TX"];
    assert!(!is_held(&draft(&thirds, ",,Total,300.00,22.00,")));
    assert!(is_held(&draft(&thirds, ",,Total,300.00,22.05,")));
    assert!(is_held(&draft(&thirds, ",,Total,300.01,21.99,")));
    assert!(is_held(&draft(&["E1,100,7.25,TX", "E2,100,7.25,TX", "E3,100,7.50,TX"], ",,Total,300.00,22.01,")));
}

#[test]
fn a_total_of_another_year_proves_nothing() {
    let rows = ["E1,100,8,TX", "E2,200,8,TX"];
    let load = draft(&rows, ",,Total,300.00,16,\n,,Total last year,9000.00,400,");
    assert_eq!((is_held(&load), load.rows.accepted, load.rows.quarantined), (false, 2, 0));
    assert!(is_held(&draft(&rows, ",,Total,9000.00,400,")));
}

#[test]
fn each_count_covers_its_own_part_or_all_rows_so_far() {
    let with_counts = |first: u8, second: u8| {
        let more = "2025-03-03,2025-03-16,E3,300,8,TX";
        draft(&["E1,100,8,TX", "E2,200,8,TX"], &format!("Record count: {first}\n{more}\nRecord count: {second}"))
    };
    let held = [(2, 1), (2, 3), (2, 2), (3, 3)].map(|(first, second)| !with_counts(first, second).holds.is_empty());
    assert_eq!(held, [false, false, true, true]);
}

#[test]
fn a_total_with_an_id_is_told_by_its_words_and_its_sums() {
    let accepted = |last: &str| {
        let rows = ["E1,Ada Quill,100,8", "E2,Bo Tern,200,8", last];
        let rows: String = rows.iter().map(|row| format!("{row},2025-03-03,2025-03-16,TX\n")).collect();
        let headings = "employee_id,name,gross_pay,hours_worked,pay_period_start,pay_period_end,tax_jurisdiction";
        Scratch::new().draft(&format!("{headings}\n{rows}"), &options()).rows.accepted
    };
    let last_rows = ["99999,Company Totals,300,16", "ALL,All staff,300,16", "E3,Cy Marsh,300,16", "E3,Total,250,8"];
    assert_eq!(last_rows.map(accepted), [2, 2, 3, 3]);
}
