//! Fixing and tracing the lines of files that are not plain tables. Every name and figure is made up.

use vouch_engine::view::*;
use vouch_engine::{Code, Job};

use crate::payroll::{file, options, set};
use crate::scratch::Scratch;
use crate::shapes::from_suggestions;

const WIDE: &str = "Employee ID,Name,3/17/2025,3/18/2025,3/19/2025\n101,Ada Quill,8,7x,6\n102,Bo Tern,4,5,\n";

fn load_wide(scratch: &Scratch) -> Load {
    let mut options = from_suggestions("timesheet", "clock");
    options.settings.max_reject_rate = Some("1".into());
    scratch.ingest(WIDE, &options).unwrap()
}

fn hours(scratch: &Scratch) -> Vec<String> {
    let records = scratch.records("timesheet", None);
    let mut lines: Vec<String> = records
        .iter()
        .map(|it| format!("{} {} {}", it["employee_id"], &it["work_date"][8..], it["hours_worked"]))
        .collect();
    lines.sort();
    lines
}

fn line(scratch: &Scratch, meant: &str) -> vouch_engine::Result<u64> {
    scratch.workspace.find_line("1", meant.parse().unwrap())
}

fn outcomes(load: &Load) -> Vec<TotalOutcome> {
    load.control_totals.iter().map(|total| total.outcome).collect()
}

#[test]
fn one_cell_of_a_wide_row_is_quarantined_fixed_and_traced_on_its_own() {
    let scratch = Scratch::new();
    let load = load_wide(&scratch);
    assert_eq!((load.rows.accepted, load.rows.quarantined), (4, 1));
    assert_eq!(hours(&scratch), ["101 17 8.00", "101 19 6.00", "102 17 4.00", "102 18 5.00"]);

    // A row's number is enough where it has only one faulty line.
    let faulty = line(&scratch, "2").unwrap();
    assert_eq!(Ok(faulty), line(&scratch, "D2"));
    assert_eq!(line(&scratch, "3").unwrap_err().message, "Row 3 gives several lines. Name one by its cell: C3, D3.");

    let fixed = scratch.mend(&set("1", faulty, "hours_worked", "7")).unwrap();
    assert_eq!((fixed.totals["hours_worked"].as_str(), fixed.rows.quarantined), ("30.00", 0));
    assert!(fixed.fixes[0].summary.contains("row 2 (column D)"), "{}", fixed.fixes[0].summary);
    let row = scratch.workspace.trace("1", faulty).unwrap().row;
    let sent = row.cells.iter().position(|cell| cell == "7x").unwrap();
    assert_eq!((row.origins[sent].as_str(), row.values["hours_worked"].as_str()), ("D2", "7.00"));
    scratch.assert_sound();
}

#[test]
fn a_page_of_split_lines_starts_at_the_row_asked_for() {
    let scratch = Scratch::new();
    load_wide(&scratch);
    let query = RowQuery { filter: RowFilter::Accepted, from: 3, backwards: false, limit: 10 };
    let page = scratch.workspace.rows("1", &query).unwrap();
    let names: Vec<String> = page.rows.iter().map(|row| LineId::from(row.index).to_string()).collect();
    assert_eq!((names, page.more_before), (vec!["3 (column C)".to_owned(), "3 (column D)".to_owned()], true));
}

#[test]
fn a_corrected_quarantine_file_finds_its_cell_of_a_wide_row() {
    let scratch = Scratch::new();
    load_wide(&scratch);
    let folder = scratch.path("out");
    let options = ExportOptions { folder: folder.display().to_string(), ..Default::default() };
    scratch.workspace.export("1", &options, &Job::default()).unwrap();
    let sent = std::fs::read_to_string(folder.join("quarantine.csv")).unwrap();
    let corrected = scratch.file("corrected.csv", sent.replace(",7x", ",7.5"));
    scratch.workspace.apply_corrections(&corrected, &[], "from the vendor", false, &Job::default()).unwrap();
    assert_eq!(hours(&scratch)[..3], ["101 17 8.00", "101 18 7.50", "101 19 6.00"]);
}

#[test]
fn a_row_can_be_set_aside_and_the_ruling_taken_back() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX", "E2,200,8,TX", "MEMO,5,1,TX"], &options());
    let load = scratch.workspace.set_aside("1", &[4], "a note", true, &Job::default()).unwrap().load;
    assert_eq!((load.rows.read, load.rows.accepted, load.totals["gross_pay"].as_str()), (2, 2, "300.00"));
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 TX"]);
    assert_eq!(scratch.workspace.set_aside("1", &[4], "again", true, &Job::default()).unwrap_err().code, Code::Usage);

    scratch.workspace.undo_fix("1", &Job::default()).unwrap();
    assert_eq!(scratch.paid(), ["E1 100.00 TX", "E2 200.00 TX", "MEMO 5.00 TX"]);
    scratch.assert_sound();
}

#[test]
fn a_row_that_was_taken_for_a_total_can_be_made_a_record() {
    let scratch = Scratch::new();
    let draft = scratch.draft(&file(&["E1,100,8,TX", "E2,200,8,TX", "Grand Total,250,8,TX"]), &options());
    assert_eq!((draft.rows.accepted, draft.holds[0].code), (2, Code::ControlTotal));
    let load = scratch.workspace.reinstate(&draft.id, &[4], "her real id", false, &Job::default()).unwrap().load;
    assert_eq!((load.rows.accepted, load.totals["gross_pay"].as_str(), load.holds.len()), (3, "550.00", 0));
}

#[test]
fn a_groups_total_is_checked_again_after_a_fix() {
    let scratch = Scratch::new();
    let text = "Pay period 03/17/2025 - 03/23/2025\nEmployee,Gross Pay,Hours Worked\nKitchen (2),3000.00,150.00\n\
                Ada Quill,1600.00,80.00\nBo Tern,1400.00,70.00\nBar (2),2100.00,100.00\nCy Marsh,1200.00,60.00\n\
                Di Fenn,9OO.00,40.00\n";
    let draft = scratch.draft(text, &from_suggestions("payroll", "acme"));
    assert!(draft.holds.iter().any(|hold| hold.code == Code::ControlTotal), "{:?}", draft.holds);

    let wrong = scratch.mend(&set(&draft.id, 8, "gross_pay", "800")).unwrap();
    assert!(outcomes(&wrong).contains(&TotalOutcome::Differs), "{:?}", wrong.control_totals);
    let right = scratch.mend(&set(&draft.id, 8, "gross_pay", "900")).unwrap();
    assert!(right.holds.is_empty() && !outcomes(&right).contains(&TotalOutcome::Differs), "{:?}", right.control_totals);
}
