//! What a source remembers of how its files are read: their sheets, and the columns of their pages.

use rust_xlsxwriter::{Format, Workbook};
use vouch_engine::view::{IngestOptions, LoadStatus, Origin};
use vouch_engine::{Code, Job};

use crate::scratch::Scratch;

const HEADINGS: [&str; 6] =
    ["employee_id", "pay_period_start", "pay_period_end", "gross_pay", "hours_worked", "tax_jurisdiction"];

/// A workbook for one week of March, with one made-up person on each sheet, paid in this number format.
fn workbook(week: u32, sheets: &[(&str, &str)], format: &str) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let (start, end) = (format!("2025-03-{:02}", 7 * week - 4), format!("2025-03-{:02}", 7 * week + 2));
    for &(name, id) in sheets {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 0, HEADINGS).unwrap().write_row(1, 0, [id, &start, &end, "", "40", "TX"]).unwrap();
        sheet.write_with_format(1, 3, 900.5, &Format::new().set_num_format(format)).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

fn options(sheet: Option<&str>) -> IngestOptions {
    let mut options = IngestOptions { source: Some("acme".into()), accept_suggestions: true, ..Default::default() };
    options.read.sheet = sheet.map(str::to_owned);
    options
}

const TWO: [(&str, &str); 2] = [("Hourly", "101"), ("Salaried", "201")];

#[test]
fn sheets_that_were_loaded_one_by_one_are_all_taken_next_time_and_a_new_one_is_a_question() {
    let (scratch, first) = (Scratch::new(), workbook(1, &TWO, "0.00"));
    assert_eq!(scratch.ingest(&first, &options(None)).unwrap_err().code, Code::AmbiguousSheet);
    for sheet in ["Salaried", "Hourly"] {
        assert_eq!(scratch.ingest(&first, &options(Some(sheet))).unwrap().status, LoadStatus::Loaded);
    }
    assert!(scratch.ingest(&first, &options(Some("Hourly"))).unwrap().already_loaded);

    let second = scratch.file("second.xlsx", workbook(2, &TWO, "0.00"));
    let dropped = scratch.workspace.inspect(&second, &IngestOptions::default(), true).unwrap();
    assert!(dropped.recognised, "{:?} {:?}", dropped.source, dropped.question);
    assert_eq!(scratch.workspace.ingest(&second, &options(None), &Job::default()).unwrap().rows.accepted, 2);
    assert_eq!(scratch.records("payroll", None).len(), 4);

    let three = [TWO[0], TWO[1], ("Temps", "301")];
    let question = scratch.ingest(workbook(3, &three, "0.00"), &options(None)).unwrap_err();
    assert!(question.message.contains("a new sheet that looks like pay: \"Temps\""), "{question:?}");
    let as_before = question.choices.iter().find(|choice| choice.label == "The same as before").unwrap();
    scratch.ingest(workbook(3, &three, "0.00"), &options(Some(&as_before.value))).unwrap();
    assert_eq!(scratch.ingest(workbook(4, &three, "0.00"), &options(None)).unwrap().rows.accepted, 2);
}

#[test]
fn another_sheet_with_the_same_paycheck_is_not_added_unasked() {
    let (scratch, file) = (Scratch::new(), workbook(1, &[("Detail", "101"), ("Copy", "101")], "0.00"));
    scratch.ingest(&file, &options(Some("Detail"))).unwrap();
    assert!(scratch.ingest(&file, &options(Some("Copy"))).unwrap().already_loaded);
}

#[test]
fn pay_that_is_formatted_in_another_currency_is_a_finding() {
    let load = Scratch::new().ingest(workbook(1, &TWO[..1], "[$CAD] #,##0.00"), &options(None)).unwrap();
    assert!(load.review.groups.iter().any(|group| group.code == Code::Currency), "{:?}", load.review.groups);
}

/// One space is all that parts the name from the state.
fn report(period: &str, total: &str) -> String {
    format!(
        "Pay period: {period}\n\
         Emp No   Name      State     Hours   Gross Pay   SSN\n\
         101      Ada Quill TX        80.00    2,000.00   123-45-6789\n\
         102      Bo Tern   TX        70.00    1,400.00   234-56-7891\n{total}"
    )
}

#[test]
fn moved_columns_are_remembered_and_the_page_shows_where_a_row_is() {
    let (scratch, mut moved) = (Scratch::new(), options(None));
    moved.read.column_edges = Some(vec![8, 19, 27, 36, 48]);
    let load = scratch.ingest(report("03/03/2025 - 03/16/2025", ""), &moved).unwrap();
    assert_eq!(load.rows.accepted, 2);
    assert!(load.notes.iter().any(|note| note.contains("unproved")), "{:?}", load.notes);
    let page = scratch.workspace.original_page(&load.id, 3).unwrap().unwrap();
    let cells: Vec<_> = page.texts.iter().filter(|text| text.row == 3).map(|text| (text.column, &*text.text)).collect();
    assert_eq!(cells, [(0, "101"), (1, "Ada Quill"), (2, "TX"), (3, "80.00"), (4, "2,000.00"), (5, "***-**-6789")]);

    let next = report("03/17/2025 - 03/30/2025", "Total                       150.00    3,400.00\n");
    let load = scratch.ingest(next, &options(None)).unwrap();
    let columns = load.readings.iter().find(|reading| reading.setting == "column_edges").unwrap();
    assert_eq!((columns.origin, columns.value.as_str()), (Origin::Saved, "8,19,27,36,48"));
    assert!(load.notes.iter().all(|note| !note.contains("unproved")), "{:?}", load.notes);
}
