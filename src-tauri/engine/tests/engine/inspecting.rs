//! Previewing a dropped file: its source, its type and its samples. Every name and figure is made up.

use vouch_engine::view::{FieldSource, IngestOptions, Inspection, ReadOptions, Sample};
use vouch_engine::{Code, Job, Workspace};

use crate::scratch::Scratch;

const HEAD: &str = "Emp No,Period Start,Period End,Gross,Total Hours,Work State";

/// A week's pay for these employees.
fn week(head: &str, day: u32, ids: &[&str]) -> String {
    let row = |id: &&str| format!("{id},2025-03-{day:02},2025-03-{:02},800.00,40,TX\n", day + 6);
    format!("{head}\n{}", ids.iter().map(row).collect::<String>())
}

fn from(source: &str) -> IngestOptions {
    IngestOptions { source: Some(source.into()), ..IngestOptions::default() }
}

fn dropped(scratch: &Scratch, text: &str) -> Inspection {
    scratch.workspace.inspect(&scratch.file("dropped.csv", text), &IngestOptions::default(), true).unwrap()
}

fn samples<'a>(inspection: &'a Inspection, field: &str) -> &'a [Sample] {
    &inspection.fields.iter().find(|found| found.field == field).unwrap().samples
}

#[test]
fn a_vendors_next_file_is_recognised_and_another_clients_is_asked_about() {
    let scratch = Scratch::new();
    let first = dropped(&scratch, &week(HEAD, 3, &["A1", "A2"]));
    assert_eq!((first.source.name, first.recognised, first.question), (None, false, None));
    scratch.ingest(week(HEAD, 3, &["A1", "A2"]), &from("bakery")).unwrap();

    let next = dropped(&scratch, &week(HEAD, 10, &["A1", "A2", "A3"]));
    assert_eq!((next.source.name.as_deref(), next.source.ask, next.recognised), (Some("bakery"), false, true));
    assert!(next.source.reason.ends_with("it knows 2 of the 3 employees here."), "{}", next.source.reason);

    let strangers = dropped(&scratch, &week(HEAD, 10, &["A1", "B1", "B2"]));
    assert_eq!((strangers.source.ask, strangers.recognised), (true, false));

    scratch.ingest(week(HEAD, 3, &["B1", "B2"]), &from("cafe")).unwrap();
    let next = dropped(&scratch, &week(HEAD, 10, &["B1", "B2"]));
    assert_eq!((next.source.candidates, next.source.ask), (vec!["cafe".into(), "bakery".into()], false));
}

#[test]
fn a_renamed_column_is_shown_and_asked_about_once() {
    let scratch = Scratch::new();
    scratch.ingest(week(HEAD, 3, &["A1"]), &from("bakery")).unwrap();
    let head = HEAD.replace("Gross", "Total Earnings");
    let renamed = dropped(&scratch, &week(&head, 10, &["A1"]));
    assert_eq!((renamed.source.name.as_deref(), renamed.recognised), (Some("bakery"), false));
    assert_eq!([renamed.source.added, renamed.source.dropped], [["Total Earnings"], ["Gross"]]);
    assert_eq!([&renamed.source.renamed[0].from, &renamed.source.renamed[0].to], ["Gross", "Total Earnings"]);

    assert_eq!(scratch.ingest(week(&head, 10, &["A1"]), &from("bakery")).unwrap_err().code, Code::MissingHeader);
    scratch.ingest(week(&head, 10, &["A1"]), &IngestOptions { accept_suggestions: true, ..from("bakery") }).unwrap();
    assert!(dropped(&scratch, &week(&head, 17, &["A1"])).recognised);
}

#[test]
fn a_type_is_proposed_only_when_asked_for() {
    let scratch = Scratch::new();
    let permits = "Building permits issued\n\nPermit No,Date Issued,Fee\nb-1,03/14/2026,10.00\n";
    let proposed = dropped(&scratch, permits);
    assert_eq!((proposed.record_type.name.as_str(), proposed.header_row, proposed.question), ("permits", 3, None));
    let plain = scratch.workspace.inspect(&scratch.file("p.csv", permits), &IngestOptions::default(), false).unwrap();
    assert_eq!(plain.record_type.name, "payroll");
    let offered = plain.question.unwrap().choices.pop().unwrap();
    assert_eq!((offered.option.as_str(), offered.value.as_str()), ("record_type", "permits"));
}

#[test]
fn samples_show_each_conversion_and_no_secret() {
    let text = "Pay period: 03/03/2025 - 03/16/2025\nEmp No,Gross,Reg Hours,OT Hours,Work State,SSN,Bank Account\n\
                1,\"$1,200.5\",40,2:30,texas,123456789,5550001\n2,1.00,1,,TX,,\n3,2.00,1,,TX,,\n4,3.00,1,,TX,,\n5,tbd,1,,TX,,\n";
    let seen = dropped(&Scratch::new(), text);
    let first = |field| (samples(&seen, field)[0].before.as_str(), samples(&seen, field)[0].after.as_str());
    assert_eq!(first("gross_pay"), ("$1,200.5", "1200.50"));
    assert_eq!(first("hours_worked"), ("40 + 2:30", "42.50"));
    assert_eq!(first("pay_period_end"), ("03/16/2025", "2025-03-16"));
    assert_eq!(first("tax_jurisdiction"), ("texas", "TX"));
    assert!(samples(&seen, "gross_pay")[2].fault.is_some());
    let shown = serde_json::to_string(&seen).unwrap();
    assert!(!shown.contains("12345") && !shown.contains("123-45") && !shown.contains("5550001"), "{shown}");
}

#[test]
fn the_date_order_is_asked_for_only_if_no_later_row_could_prove_it() {
    let scratch = Scratch::new();
    let file = |rows: usize| format!("{HEAD}\n{}", "A1,03/04/2025,03/10/2025,800.00,40,TX\n".repeat(rows));
    assert_eq!(dropped(&scratch, &file(3)).question.unwrap().code, Code::AmbiguousDate);
    assert_eq!(dropped(&scratch, &file(300)).question, None);
}

#[test]
fn a_fixed_value_that_cannot_be_right_is_refused_in_the_preview() {
    let scratch = Scratch::new();
    let mut options = IngestOptions::default();
    options.settings.mapping.insert("tax_jurisdiction".into(), FieldSource::Fixed { value: "Narnia".into() });
    let file = scratch.file("a.csv", week(HEAD, 3, &["A1"]));
    assert_eq!(scratch.workspace.inspect(&file, &options, false).unwrap_err().code, Code::Usage);
}

#[test]
fn a_columns_values_are_counted_over_the_whole_file_whatever_the_filter() {
    let scratch = Scratch::new();
    let text = week(HEAD, 3, &["A1"; 300]) + "A2,2025-03-03,2025-03-09,1.00,1, Calif.\n" + HEAD + "\nTotal,,,1.00,,\n";
    let mut options = IngestOptions::default();
    options.settings.only = Some([("Work State".into(), vec!["TX".into()])].into());
    let values = scratch.workspace.column_values(&scratch.file("a.csv", text), &options, "Work State", &Job::default());
    assert_eq!(values.unwrap(), [("TX".into(), 300), ("Calif.".into(), 1)]);
}

#[test]
fn a_drafted_type_never_takes_the_name_of_another() {
    let scratch = Scratch::new();
    let draft = scratch.workspace.draft_type(&scratch.file("Permits.csv", "A,B\n1,x\n"), &ReadOptions::default());
    assert_eq!(draft.unwrap().name, "permits-2");
}

#[test]
fn cat_writes_the_table_from_its_headings_on() {
    let (scratch, mut out) = (Scratch::new(), Vec::new());
    let file = scratch.file("a.txt", "Register\n\nEmp No;Gross\n007;1,5\n");
    Workspace::cat(&file, &ReadOptions::default(), &mut out).unwrap();
    assert_eq!(String::from_utf8(out).unwrap().lines().collect::<Vec<_>>(), ["Emp No,Gross", "007,\"1,5\""]);
}
