//! Several lines for one person, and who a person is. All people and figures are made up.

use vouch_engine::view::*;
use vouch_engine::{Code, Job};

use crate::calendar::{accepting, faults, stored, typed, weekly};
use crate::payroll::{act, options};
use crate::scratch::{Scratch, lenient};

#[test]
fn a_days_lines_are_added_as_sent_and_each_stays_traceable() {
    let scratch = Scratch::new();
    let lines = "1,2025-03-04,Roof,7:20\n1,2025-03-04,Yard,7:20\n1,2025-03-04,Shop,7:20\n1,2025-03-05,Roof,18:25 min\n";
    let load = scratch.ingest(format!("Employee ID,Date,Project,Hours\n{lines}"), &weekly()).unwrap();
    assert_eq!((load.rows.accepted, load.rows.inserted), (4, 2));
    assert_eq!(stored(&scratch, "timesheet", &["hours_worked"]), ["22.00", "0.3069"]);
    let trace = scratch.workspace.trace("1", 4).unwrap();
    assert_eq!((trace.row.cells[2].as_str(), trace.versions.len()), ("Shop", 1));
}

#[test]
fn a_line_sent_twice_holds_back_its_day_alone_until_it_is_dismissed() {
    let scratch = Scratch::new();
    let lines = "1,2025-03-04,Roof,4\n1,2025-03-04,Roof,4\n1,2025-03-04,Roof,3\n1,2025-03-05,Roof,4\n";
    let load = scratch.ingest(format!("Employee ID,Date,Project,Hours\n{lines}"), &weekly()).unwrap();
    assert_eq!(faults(&load), [(Code::DuplicateKey, 2), (Code::IncompleteSum, 1)]);
    scratch.mend(&act("1", 3, FixAction::Dismiss)).unwrap();
    assert_eq!(stored(&scratch, "timesheet", &["hours_worked"]), ["7.00", "4.00"]);
}

#[test]
fn lines_for_a_whole_period_are_added_only_where_a_job_or_code_tells_them_apart() {
    for (second_line, gross) in [
        ("1,Ada Quill,Prep,400.00,20,330.10", "1200.00"),
        ("1,Ada Quill,Cook,850.00,42,690.55", "0.00"),
        ("1,Bo Tern,Prep,400.00,20,330.10", "0.00"),
    ] {
        let text = format!(
            "Employee ID,Name,Job,Gross Pay,Hours,Take Home\n1,Ada Quill,Cook,800.00,40,650.25\n{second_line}\n"
        );
        assert_eq!(Scratch::new().ingest(text, &typed("payroll")).unwrap().totals["gross_pay"], gross, "{second_line}");
    }
}

#[test]
fn the_preview_proposes_the_sum() {
    let scratch = Scratch::new();
    let file =
        scratch.file("jobs.csv", "Employee ID,Job,Gross Pay,Hours\n1,Cook,800,40\n1,Prep,400,20\n2,Cook,800,40\n");
    let mut options = IngestOptions { accept_suggestions: false, ..typed("payroll") };
    let proposal = scratch.workspace.inspect(&file, &options, false).unwrap().several_lines.unwrap();
    assert!(proposal.contains("Rows 2 and 3") && proposal.contains("\"Job\""), "{proposal}");
    assert_eq!(
        faults(&scratch.workspace.stage(&file, &options, None, &Job::default()).unwrap()),
        [(Code::DuplicateKey, 2)]
    );
    options.settings.add_lines = Some(true);
    assert_eq!(scratch.workspace.inspect(&file, &options, false).unwrap().several_lines, None);
    assert_eq!(scratch.workspace.ingest(&file, &options, &Job::default()).unwrap().rows.inserted, 2);
}

#[test]
fn more_than_a_days_hours_on_one_day_is_a_finding() {
    let text = "Employee ID,Date,Project,Hours\n1,2025-03-04,Roof,14\n1,2025-03-04,Yard,12\n2,2025-03-04,Roof,14\n2,2025-03-05,Roof,14\n";
    let groups = Scratch::new().ingest(text, &weekly()).unwrap().review.groups;
    assert_eq!(groups.iter().map(|group| (group.code, group.count)).collect::<Vec<_>>(), [(Code::ImpossibleHours, 1)]);
}

#[test]
fn two_spellings_of_one_id_are_a_repeated_key() {
    for pair in [["00412,100,8,TX", "412,100,8,TX"], ["e7,100,8,TX", "E7,50,4,OK"]] {
        let scratch = Scratch::new();
        let load = scratch.pay(&[pair[0], "9,100,8,TX", pair[1]], &options());
        assert_eq!(faults(&load), [(Code::DuplicateKey, 2)]);
        assert_eq!(scratch.paid(), ["9 100.00 TX"]);
        scratch.mend(&act("1", 4, FixAction::Dismiss)).unwrap();
        assert_eq!(scratch.paid().len(), 2);
        scratch.assert_sound();
    }
}

#[test]
fn a_data_frames_ids_lose_their_point_unless_fractions_are_part_of_the_ids() {
    for (ids, expected) in [(["401.0", "402.0"], ["401", "402"]), (["401.0", "401.1"], ["401.0", "401.1"])] {
        let scratch = Scratch::new();
        let text =
            format!("Employee ID,Hours Worked\n{},6.499999999999999\n{},1.1102230246251565e-16\n", ids[0], ids[1]);
        assert_eq!(scratch.ingest(text, &typed("timesheet")).unwrap().totals["hours_worked"], "6.50");
        assert_eq!(stored(&scratch, "timesheet", &["employee_id"]), expected);
    }
}

#[test]
fn a_sum_must_keep_its_fields_constraints() {
    let scratch = Scratch::new();
    let fields = r#"[{"name": "job"}, {"name": "units", "type": "number", "constraints": {"maximum": 10}}]"#;
    let type_file = scratch.file("jobs.json", format!(r#"{{"fields": {fields}, "primaryKey": "job"}}"#));
    let mut options = lenient(type_file.to_str().unwrap(), "shop");
    options.settings.repeats = Some(Repeats::Sum);
    let load = scratch.ingest("job,units\nA,6\nB,5\nA,6\nB,5\n", &options).unwrap();
    assert_eq!((faults(&load), load.totals["units"].as_str()), (vec![(Code::OutOfRange, 2)], "10"));
}

fn named(period: &str, names: [&str; 3]) -> String {
    let lines: String = (1..).zip(names).map(|(id, name)| format!("{id},\"{name}\",{period},900,40\n")).collect();
    format!("Employee ID,Name,Period Start,Period End,Gross Pay,Hours\n{lines}")
}

#[test]
fn one_new_name_is_a_finding_and_a_file_of_them_is_a_question() {
    let (scratch, mut options) = (Scratch::new(), accepting("payroll"));
    scratch.ingest(named("2025-03-03,2025-03-16", ["Ada Quill", "Bo Tern", "Cy Marsh"]), &options).unwrap();
    let load =
        scratch.ingest(named("2025-03-17,2025-03-30", ["QUILL, ADA", "Bo T. Tern", "Cy Holt"]), &options).unwrap();
    assert_eq!(load.review.groups.iter().map(|it| (it.code, it.count)).collect::<Vec<_>>(), [(Code::NameChange, 1)]);

    let strangers = named("2025-03-31,2025-04-13", ["Di Fenn", "Ed Lark", "Flo Ives"]);
    let unnamed = IngestOptions { source: None, ..options.clone() };
    let preview = scratch.workspace.inspect(&scratch.file("other.csv", &strangers), &unnamed, true).unwrap();
    assert!(preview.source.ask && !preview.recognised, "{}", preview.source.reason);
    assert_eq!(scratch.ingest(&strangers, &options).unwrap_err().code, Code::OtherPeople);
    options.change.merge = true;
    assert_eq!(scratch.ingest(&strangers, &options).unwrap().review.groups[0].count, 3);
}

#[test]
fn a_faulty_column_that_nothing_needs_can_be_left_out() {
    let scratch = Scratch::new();
    let text = "Employee ID,SSN,Gross Pay,Hours\n1,123-45-67,900,40\n2,1.23E+08,tbd,40\n";
    let mut options = typed("payroll");
    options.settings.max_reject_rate = None;
    let draft = scratch.draft(text, &options);
    let offered: Vec<_> =
        draft.faults.iter().map(|group| (group.field.as_deref().unwrap(), group.can_be_left_out)).collect();
    assert_eq!(offered, [("ssn", true), ("gross_pay", false)]);
    assert_eq!(draft.holds[0].choices.iter().map(|choice| choice.value.as_str()).collect::<Vec<_>>(), ["ssn="]);
    options.settings.mapping.insert("ssn".into(), FieldSource::Unused);
    assert_eq!(scratch.draft(text, &options).rows.accepted, 1);
}

#[test]
fn a_manifest_is_checked_against_a_file_that_was_loaded_before() {
    let (scratch, rows) = (Scratch::new(), ["1,100,8,TX", "2,150,8,TX"]);
    scratch.pay(&rows, &options());
    let again = |total: &str| {
        let manifest = Manifest { totals: [("gross_pay".into(), total.into())].into(), ..Manifest::default() };
        scratch.ingest(crate::payroll::file(&rows), &IngestOptions { manifest, ..options() })
    };
    assert!(again("250").unwrap().already_loaded);
    assert_eq!(again("350").unwrap_err().code, Code::ControlTotal);
}

#[test]
fn minutes_after_a_point_are_proved_by_the_clock_times_or_asked_about() {
    let hours = |headings: &str, lines: &[&str]| {
        let lines: String = (4..).zip(lines).map(|(day, line)| format!("1,2025-03-0{day},{line}\n")).collect();
        let load = Scratch::new().ingest(format!("Employee ID,Date,{headings}\n{lines}"), &weekly());
        load.map(|load| load.totals["hours_worked"].clone()).map_err(|problem| problem.code)
    };
    let with_times = "In Time,Out Time,Hours Worked";
    assert_eq!(hours(with_times, &["09:00,17:45,8.45", "09:00,17:30,8.30"]), Ok("17.25".into()));
    assert_eq!(hours(with_times, &["09:00,17:27,8.45", "09:00,17:18,8.30"]), Ok("16.75".into()));
    assert_eq!(hours("Hours", &["8.45", "8.30", "7.15", "7.45"]), Err(Code::UnexplainedColumn));
    assert_eq!(hours("Hours", &["8.45", "8.30", "7.15", "7.75"]), Ok("31.65".into()));
}
