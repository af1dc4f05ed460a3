//! Importing a reference table with open eyes.

use vouch_engine::Code;
use vouch_engine::view::*;

use crate::payroll::options;
use crate::scratch::Scratch;

fn mapped(columns: &[(&str, &str)]) -> TableOptions {
    let columns = columns.iter().map(|&(column, heading)| (column.into(), heading.into())).collect();
    TableOptions { columns, ..Default::default() }
}

fn headings(preview: &TablePreview) -> Vec<&str> {
    preview.columns.iter().take(4).map(|column| column.heading.as_deref().unwrap_or("-")).collect()
}

#[test]
fn a_rosters_dates_are_found_under_an_hr_systems_headings() {
    let scratch = Scratch::new();
    let text = "Employee ID,Name,Original Hire Date,Rehire Date,Date of Termination,Termination Reason\n\
                E1,Ada Park,2020-01-06,,2025-01-31,Moved\n";
    let (file, plain) = (scratch.file("staff.csv", text), TableOptions::default());
    let preview = scratch.workspace.preview_table(TableKind::Roster, &file, &plain).unwrap();
    assert_eq!(headings(&preview), ["Employee ID", "Name", "Original Hire Date", "Date of Termination"]);
    assert_eq!(preview.ignored, ["Rehire Date", "Termination Reason"]);
    assert_eq!(preview.warnings, [""; 0]);

    scratch.workspace.import_mapped_table(TableKind::Roster, &file, &plain).unwrap();
    let load = scratch.pay(&["E1,100,8,TX"], &options());
    assert!(load.review.groups.iter().any(|group| group.code == Code::NotOnRoster));
}

#[test]
fn columns_that_are_not_known_are_listed_and_can_be_chosen() {
    let scratch = Scratch::new();
    let file = scratch.file("staff.csv", "Badge,Name,Joined,Gone\nE1,Ada Park,2020-01-06,2025-01-31\n");
    let preview = |columns| scratch.workspace.preview_table(TableKind::Roster, &file, &mapped(columns));
    assert_eq!(preview(&[]).unwrap().problem.unwrap().code, Code::BadTable);

    let partly = preview(&[("employee_id", "Badge"), ("employee_name", "")]).unwrap();
    assert_eq!((headings(&partly), partly.rows), (vec!["Badge", "-", "-", "-"], 1));
    assert_eq!(partly.ignored, ["Name", "Joined", "Gone"]);
    assert!(partly.warnings[1].contains("people who have left will not be flagged"));

    let all = [("employee_id", "badge"), ("hire_date", "Joined"), ("termination_date", "Gone")];
    assert_eq!(preview(&all).unwrap().warnings, [""; 0]);
    assert_eq!(preview(&[("hire_date", "Begun")]).unwrap_err().message, "The file has no column \"Begun\".");
    assert!(scratch.workspace.tables().unwrap().iter().all(|table| table.kind != TableKind::Roster));
}

#[test]
fn gaps_and_lost_places_are_told_first_and_an_earlier_version_can_be_used_again() {
    let scratch = Scratch::new();
    let text = "rule_id,level,state,locality,effective_start,effective_end,minimum_wage\n\
                US,federal,US,,2009-07-24,,7.25\n\
                CA-24,state,CA,,2024-01-01,2024-12-01,16.00\n\
                CA-25,state,CA,,2025-01-01,,16.50\n";
    let (file, plain, workspace) = (scratch.file("rules.csv", text), TableOptions::default(), &scratch.workspace);
    let [gaps, lost] = &workspace.preview_table(TableKind::Rules, &file, &plain).unwrap().warnings[..] else {
        panic!()
    };
    assert!(gaps.ends_with("California from December 1, 2024 until January 1, 2025."), "{gaps}");
    let (count, which) = lost.split_once(" places lose their rule: ").unwrap();
    assert!(count.parse::<u32>().unwrap() > 30 && which.contains("Alaska") && !which.contains("California"), "{lost}");

    let level = || workspace.rule_at("WA", "", "2025-03-03").unwrap().level;
    workspace.import_mapped_table(TableKind::Rules, &file, &plain).unwrap();
    assert_eq!(level(), "federal");
    assert_eq!(workspace.reuse_table(TableKind::Rules, 1).unwrap().version, 3);
    assert_eq!(level(), "state");
    assert_eq!(workspace.reuse_table(TableKind::Rules, 9).unwrap_err().code, Code::NotFound);
    scratch.assert_sound();
}
