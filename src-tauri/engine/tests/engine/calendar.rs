//! Lines that have a date and no period, and dates that disagree with their period. All people and figures are made up.

use vouch_engine::view::*;
use vouch_engine::{Code, Result};

use crate::payroll::set;
use crate::scratch::{Scratch, lenient};

pub fn fixed(mut options: IngestOptions, field: &str, value: &str) -> IngestOptions {
    options.settings.mapping.insert(field.into(), FieldSource::Fixed { value: value.into() });
    options
}

/// Every suggestion is accepted, and everyone works in Texas.
pub fn accepting(record_type: &str) -> IngestOptions {
    fixed(IngestOptions { accept_suggestions: true, ..lenient(record_type, "clock") }, "tax_jurisdiction", "TX")
}

/// From Monday, March 3, 2025.
pub fn every(frequency: PayFrequency, record_type: &str) -> IngestOptions {
    let mut options = accepting(record_type);
    options.settings.calendar =
        Some(PayCalendar { frequency, first_day: Some("2025-03-03".into()), pays_current: false });
    options
}

pub fn weekly() -> IngestOptions {
    every(PayFrequency::Weekly, "timesheet")
}

/// March 3 to March 16, 2025.
pub fn typed(record_type: &str) -> IngestOptions {
    fixed(fixed(accepting(record_type), "pay_period_start", "2025-03-03"), "pay_period_end", "2025-03-16")
}

/// Some fields of the current records, with spaces between.
pub fn stored(scratch: &Scratch, record_type: &str, fields: &[&str]) -> Vec<String> {
    let line = |record: &std::collections::BTreeMap<String, String>| {
        fields.iter().map(|field| record[*field].as_str()).collect::<Vec<_>>().join(" ")
    };
    scratch.records(record_type, None).iter().map(line).collect()
}

pub fn faults(load: &Load) -> Vec<(Code, u64)> {
    load.faults.iter().map(|group| (group.code, group.rows)).collect()
}

fn days(text: &str, options: &IngestOptions) -> Result<Vec<String>> {
    let scratch = Scratch::new();
    assert_eq!(faults(&scratch.ingest(text, options)?), []);
    Ok(stored(&scratch, "timesheet", &["work_date"]))
}

#[test]
fn a_corrected_work_date_moves_its_line_to_that_days_period() {
    let scratch = Scratch::new();
    let load = scratch
        .ingest("Employee ID,Date,Hours\n1,2025-03-07,8\n1,2025-03-32,6\n1,,5\n2,2025-03-08,4\n", &weekly())
        .unwrap();
    assert_eq!(faults(&load), [(Code::Required, 1), (Code::DateParse, 1)]);
    scratch.mend(&set("1", 3, "work_date", "2025-03-12")).unwrap();
    assert_eq!(
        stored(&scratch, "timesheet", &["employee_id", "pay_period_start", "pay_period_end", "hours_worked"]),
        ["1 2025-03-03 2025-03-09 8.00", "2 2025-03-03 2025-03-09 4.00", "1 2025-03-10 2025-03-16 6.00"]
    );
    scratch.assert_sound();
}

#[test]
fn other_days_add_unasked_and_raise_no_finding_while_a_repeated_day_is_a_question() {
    let scratch = Scratch::new();
    scratch.ingest("Employee ID,Date,Pay Code,Hours\n1,2025-03-03,REG,8\n", &weekly()).unwrap();
    let saved = lenient("timesheet", "clock");
    let next = scratch.ingest("Employee ID,Date,Pay Code,Hours\n1,2025-03-04,REG,8\n", &saved).unwrap();
    assert_eq!((next.rows.inserted, next.review.groups.len()), (1, 0));
    for line in ["1,2025-03-04,REG,9", "1,2025-03-04,OT,1"] {
        let asked = scratch.ingest(format!("Employee ID,Date,Pay Code,Hours\n{line}\n"), &saved).unwrap_err();
        assert_eq!(asked.code, Code::ChangesRecords, "{line}");
    }
    assert_eq!(stored(&scratch, "timesheet", &["work_date", "hours_worked"]), ["2025-03-03 8.00", "2025-03-04 8.00"]);
}

#[test]
fn days_are_a_question_where_the_whole_period_is_stored() {
    let scratch = Scratch::new();
    scratch.ingest("Employee ID,Hours\n1,80\n", &typed("timesheet")).unwrap();
    let by_day =
        scratch.ingest("Employee ID,Date,Hours\n1,2025-03-04,8\n", &every(PayFrequency::Biweekly, "timesheet"));
    assert_eq!(by_day.unwrap_err().code, Code::ChangesRecords);
}

#[test]
fn a_payday_or_one_end_gives_the_period() {
    let period = |heading: &str, date: &str, pays_current| {
        let (scratch, mut options) = (Scratch::new(), every(PayFrequency::Biweekly, "payroll"));
        options.settings.calendar.as_mut().unwrap().pays_current = pays_current;
        let load =
            scratch.ingest(format!("Employee ID,{heading},Gross Pay,Hours\n1,{date},1600,80\n"), &options).unwrap();
        load.period.as_ref().map(|it| format!("{} {}", it.start, it.end)).ok_or(faults(&load))
    };
    let first = Ok("2025-03-03 2025-03-16".to_owned());
    assert_eq!(period("Check Date", "2025-03-21", false), first);
    assert_eq!(period("Date", "2025-03-21", false), first);
    assert_eq!(period("Check Date", "2025-03-14", true), first);
    assert_eq!(period("Period Ending", "2025-03-16", false), first);
    assert_eq!(period("Period Start", "2025-03-03", false), first);
    assert_eq!(period("Period Ending", "2025-03-09", false), Err(vec![(Code::OutsidePeriod, 1)]));
}

#[test]
fn a_title_with_one_date_is_enough_for_a_calendar() {
    for title in ["P/E Date: 03/16/2025", "Week ending 3/16/2025", "Check Date: 03/21/2025"] {
        let text = format!("Payroll register\n{title}\n\nEmployee ID,Gross Pay,Hours\n1,1600,80\n2,1500,75\n");
        let period = Scratch::new().ingest(text, &every(PayFrequency::Biweekly, "payroll")).unwrap().period.unwrap();
        assert_eq!((period.start.as_str(), period.end.as_str()), ("2025-03-03", "2025-03-16"), "{title}");
    }
}

#[test]
fn without_a_calendar_the_question_offers_one() {
    let asked = Scratch::new().ingest("Employee ID,Date,Hours\n1,2025-03-04,8\n", &accepting("timesheet")).unwrap_err();
    assert_eq!(asked.code, Code::MissingHeader);
    assert!(asked.message.contains("the pay calendar can give its period"), "{}", asked.message);
}

#[test]
fn a_day_outside_a_typed_period_is_quarantined_whether_or_not_it_is_recorded() {
    let text = "Employee ID,Date,Hours\n1,03/04/2025,8\n1,03/14/2025,8\n1,04/03/2025,7\n";
    for repeats in [None, Some(Repeats::Sum)] {
        let mut options = typed("timesheet");
        options.settings.repeats = repeats;
        options.settings.date_order = repeats.is_none().then_some(DateOrder::Mdy);
        let load = Scratch::new().ingest(text, &options).unwrap();
        assert_eq!((faults(&load), load.totals["hours_worked"].as_str()), (vec![(Code::OutsidePeriod, 1)], "16.00"));
    }
}

#[test]
fn a_plain_date_beside_a_periods_pay_is_no_work_date() {
    let scratch = Scratch::new();
    let load = scratch
        .ingest("Employee ID,Date,Gross Pay,Hours\n1,2025-03-21,1600,80\n2,2025-03-22,200,10\n", &typed("payroll"));
    assert_eq!(faults(&load.unwrap()), []);
    assert_eq!(stored(&scratch, "payroll", &["work_date"]), ["", ""]);
}

#[test]
fn several_paydays_under_one_typed_period_are_a_question() {
    let text = "Employee ID,Check Date,Gross Pay,Hours\n1,03/21/2025,1600,80\n2,04/18/2025,1500,75\n";
    let scratch = Scratch::new();
    assert_eq!(scratch.ingest(text, &typed("payroll")).unwrap_err().code, Code::SeveralPaydays);
    let load = scratch.ingest(text, &IngestOptions { one_period: true, ..typed("payroll") }).unwrap();
    assert_eq!(load.totals["gross_pay"], "3100.00");
}

#[test]
fn a_work_date_joins_the_records_only_when_a_new_source_accepts_it() {
    let text = |id| format!("Employee ID,Work Date,Hours\n{id},2025-03-04,8\n");
    let scratch = Scratch::new();
    scratch.ingest(text(1), &IngestOptions { accept_suggestions: false, ..typed("timesheet") }).unwrap();
    scratch.ingest(text(2), &typed("timesheet")).unwrap();
    scratch.ingest(text(3), &IngestOptions { source: Some("new".into()), ..typed("timesheet") }).unwrap();
    assert_eq!(stored(&scratch, "timesheet", &["employee_id", "work_date"]), ["1 ", "2 ", "3 2025-03-04"]);
}

#[test]
fn a_day_is_read_however_a_time_clock_writes_it() {
    let expected = ["2025-03-04", "2025-03-05", "2025-03-06"];
    for (heading, cells) in [
        ("Date", ["03/04/2025", "03/05/2025", "03/06/2025"]),
        ("Date", ["04/03/2025", "05/03/2025", "06/03/2025"]),
        ("Date", ["25/03/04", "25/03/05", "25/03/06"]),
        ("Date", ["Tue 3/4/2025", "Wed 3/5/2025", "Thu 3/6/2025"]),
        ("Clock In", ["2025-03-04 08:00", "2025-03-05 22:15", "2025-03-06T07:30:00"]),
        ("Entry Date", ["2025-03-04", "2025-03-05", "2025-03-06"]),
        ("Day,Month,Year", ["4,3,25", "5,March,2025", "6.0,3.0,2025.0"]),
    ] {
        let lines: String = cells.iter().map(|cell| format!("1,{cell},8\n")).collect();
        assert_eq!(days(&format!("Employee ID,{heading},Hours\n{lines}"), &weekly()).unwrap(), expected, "{cells:?}");
    }
}

#[test]
fn days_that_make_sense_both_ways_are_a_question() {
    for lines in ["1,03/04/2025,8\n1,03/05/2025,8\n", "1,01/01/2025,160\n1,02/01/2025,152\n1,03/01/2025,168\n"] {
        let asked = days(&format!("Employee ID,Date,Hours\n{lines}"), &weekly()).unwrap_err();
        assert_eq!(asked.code, Code::AmbiguousDate, "{lines}");
    }
}

#[test]
fn a_wrong_answer_about_the_order_of_dates_is_remarked_on() {
    let text = "Employee ID,Period Start,Period End,Hours\n1,03/03/2025,03/09/2025,40\n";
    for (order, expected) in [(DateOrder::Mdy, vec![]), (DateOrder::Dmy, vec![Code::LongPeriod])] {
        let mut options = accepting("timesheet");
        options.settings.date_order = Some(order);
        let groups = Scratch::new().ingest(text, &options).unwrap().review.groups;
        assert_eq!(groups.iter().map(|group| group.code).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_title_settles_the_order_where_only_one_gives_a_usual_period() {
    let end = |title: &str| {
        let text = format!("Hours\nPay period {title}\n\nEmployee ID,Hours\n1,40\n2,38\n");
        let load = Scratch::new().ingest(text, &accepting("timesheet"));
        load.map(|load| load.period.unwrap().end).map_err(|problem| problem.code)
    };
    assert_eq!(end("03/03/2025 - 03/09/2025"), Ok("2025-03-09".into()));
    assert_eq!(end("03/03/2025 - 09/03/2025"), Ok("2025-03-09".into()));
    assert_eq!(end("01/03/2025 - 01/06/2025"), Err(Code::AmbiguousDate));
}

#[test]
fn a_week_outside_a_typed_period_is_quarantined() {
    let text = "Employee ID,W/E,Gross Pay,Hours\n1,03/14/2025,800,40\n2,03/28/2025,700,35\n";
    let load = Scratch::new().ingest(text, &typed("payroll")).unwrap();
    assert_eq!((faults(&load), load.totals["gross_pay"].as_str()), (vec![(Code::OutsidePeriod, 1)], "800.00"));
}
