//! A file's text in, its lines out, for each step. Every name and figure is made up.

use crate::model::data::{Origin, ReadOptions, ShapeStep, StepKind, StepKind::*};
use crate::model::line_id::{LineId, column_letters};
use crate::model::rows::{Covers, Mark};
use crate::shape::{Need, Table};

fn plain(text: &str) -> (Vec<u8>, Table) {
    let known = "id,employee id,employee,name,date,hours,gross,gross pay,hours worked";
    let is_heading = |cell: &str| known.split(',').any(|name| name.eq_ignore_ascii_case(cell));
    let bytes = format!("{text}\n").into_bytes();
    let table = Table::detect(&bytes, &ReadOptions::default(), &is_heading).unwrap();
    (bytes, table)
}

fn shaped(kind: StepKind, text: &str) -> (Vec<u8>, Table) {
    let (bytes, table) = plain(text);
    assert!(kind == CodesAcross || need(kind, text).is_some(), "{kind:?} is not recognised in {text:?}");
    (bytes, table.with_step(&ShapeStep { kind, ..ShapeStep::default() }, Origin::Given).unwrap())
}

fn need(kind: StepKind, text: &str) -> Option<Need> {
    plain(text).1.recognised_steps().into_iter().find(|(step, _)| step.kind == kind).map(|(_, need)| need)
}

/// The headings, then each line that is not blank. `-` is a row that is set aside, and `=` begins a total.
fn lines(kind: StepKind, text: &str) -> Vec<String> {
    let (bytes, table) = shaped(kind, text);
    let (mut lines, mut numbers) = (vec![table.headers.join(",")], Vec::new());
    let take = &mut |batch: crate::read::Batch, _| {
        numbers.extend(batch.rows().map(|row| row.index));
        lines.extend(batch.rows().filter(|row| !row.is_blank()).map(|row| {
            let cells = row.cells.to_strings().join(",").trim_end_matches(',').to_owned();
            match row.mark {
                Some(Mark::Aside(_)) => "-".to_owned(),
                Some(Mark::Total(Covers::Group { .. })) => format!("=below {cells}"),
                Some(Mark::Total(_)) => format!("= {cells}"),
                _ => cells,
            }
        }));
        Ok(())
    };
    table.read(&bytes, take).unwrap();
    assert!(numbers.is_sorted_by(|one, next| one < next), "lines out of order: {numbers:?}");
    let mut rows: Vec<u64> = numbers.iter().map(|&number| LineId::from(number).row()).collect();
    rows.dedup();
    assert_eq!(rows, (table.header_row + 1..=text.lines().count() as u64).collect::<Vec<_>>(), "a row is lost");
    lines
}

fn check(kind: StepKind, cases: &[(&str, &str)]) {
    let wrong = |&(text, want): &(&str, &str)| {
        let got = lines(kind, text).join(" | ");
        (got != want).then(|| format!("{text}\n  gave {got}\n  want {want}"))
    };
    let wrong: Vec<String> = cases.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n\n"));
}

fn check_not(kind: StepKind, texts: &[&str]) {
    texts.iter().for_each(|text| assert_eq!(need(kind, text), None, "{text:?}"));
}

#[test]
fn a_first_row_like_the_others_is_a_record() {
    check(
        NoHeadings,
        &[
            ("101,Ada,80\n102,Bo,70", "A,B,C | 101,Ada,80 | 102,Bo,70"),
            (
                "Harbor Bakery\nAda Quill,3/3/2025,8\nBo Tern,3/3/2025,7",
                "A,B,C | Ada Quill,3/3/2025,8 | Bo Tern,3/3/2025,7",
            ),
            ("E1,Regular,80,900.00\nE2,Regular,70,800.00", "A,B,C,D | E1,Regular,80,900.00 | E2,Regular,70,800.00"),
        ],
    );
    check_not(
        NoHeadings,
        &["Who,What\nAda,8", "Name,3/3/2025,3/4/2025\nAda,8,8", "Name,1,2,3\nAda,8,8,8", "ID,2024,2025\n7,1,2"],
    );
}

#[test]
fn records_above_the_headings_are_kept() {
    check(
        RecordsAbove,
        &[(
            "Ada,900.00,80\nName,Gross,Hours\nBo,800.00,70",
            "Name,Gross,Hours | Ada,900.00,80 | Name,Gross,Hours | Bo,800.00,70",
        )],
    );
    check_not(
        RecordsAbove,
        &["Total,1700.00,150\nName,Gross,Hours\nBo,800.00,70", "Period,3/3/2025,3/9/2025\nName,Gross,Hours\nBo,8,7"],
    );
}

#[test]
fn headings_over_three_rows_are_joined() {
    let text = ",Current,,,Year to date\n,Earnings,,Total,Earnings\nName,Regular,Overtime,Hours,Gross\nAda,1,2,3,4";
    check(
        ThreeHeadingRows,
        &[(
            text,
            "Name,Current Earnings Regular,Current Earnings Overtime,Current Total Hours,Year to date Earnings Gross | Ada,1,2,3,4",
        )],
    );
}

#[test]
fn a_day_that_spans_two_columns_heads_both() {
    let (_, table) = shaped(TwoHeadingRows, "Name,3/3/2025,,3/4/2025,\n,In,Out,In,Out\nAda,8:00,16:00,9:00,17:00");
    assert_eq!(table.headers, ["Name", "3/3/2025 In", "3/3/2025 Out", "3/4/2025 In", "3/4/2025 Out"]);
}

#[test]
fn a_group_is_told_by_its_count_its_indent_its_blanks_or_its_sums() {
    let kitchen = "Employee,Gross,Hours,Group | =below Kitchen,30,15 | Ada,16,8,Kitchen | Bo,14,7,Kitchen | =below Bar,12,6 | Cy,12,6,Bar";
    check(
        GroupRows,
        &[
            ("Employee,Gross,Hours\nKitchen,30,15\nAda,16,8\nBo,14,7\nBar,12,6\nCy,12,6", kitchen),
            (
                "Employee,Gross\nKitchen (2),31\nAda,16\nBo,14\nBar (1),12\nCy,12",
                "Employee,Gross,Group | =below Kitchen (2),31 | Ada,16,Kitchen | Bo,14,Kitchen | =below Bar (1),12 | Cy,12,Bar",
            ),
            (
                "Employee,Gross\nKitchen,30\n  Ada,15\n  Bo,15",
                "Employee,Gross,Group | =below Kitchen,30 |   Ada,15,Kitchen |   Bo,15,Kitchen",
            ),
            (
                "Name,Date,Hours\nAda,,15\n,3/3/2025,8\n,3/4/2025,7\nBo,,6\n,3/3/2025,6",
                "Name,Date,Hours | =below Ada,,15 | Ada,3/3/2025,8 | Ada,3/4/2025,7 | =below Bo,,6 | Bo,3/3/2025,6",
            ),
            (
                "Date,Hours\nAda Quill (101)\n3/3/2025,8\nBo Tern (102)\n3/3/2025,6\nTotal,14",
                "Date,Hours,Employee ID,Employee name | - | 3/3/2025,8,101,Ada Quill | - | 3/3/2025,6,102,Bo Tern | Total,14",
            ),
            (
                "Site,Name,Gross\nAll,All,30\nWest,All,30\nWest,Ada,16\nWest,Bo,14",
                "Site,Name,Gross | =below All,All,30 | =below West,All,30 | West,Ada,16 | West,Bo,14",
            ),
            (
                "ID,Gross\nE1,5\nKitchen,30\nE2,16\nE3,14",
                "ID,Gross,Group | E1,5 | =below Kitchen,30 | E2,16,Kitchen | E3,14,Kitchen",
            ),
        ],
    );
}

#[test]
fn people_whose_figures_add_up_by_chance_are_no_groups() {
    check_not(
        GroupRows,
        &[
            "Name,Hours\nAda,80\nBo,40\nCy,40\nDi,80\nEd,40\nFlo,40",
            "ID,Gross\n101,30\n102,16\n103,14\n104,12\n105,12",
            "Name,Gross\nAda (101),30\nBo (102),30\nCy (103),12",
            "ID,Team,Gross,Hours\n101,,900,80\n102,Bar,900,80\n103,,500,40\n104,Bar,500,40",
            "Name,Shift,Hours\nAda,All,8\nBo,Day,7\nCy,Day,6",
        ],
    );
}

#[test]
fn a_name_is_filled_down_only_where_the_file_has_that_pattern() {
    let text = "ID,Name,State,Date,Hours,Period hours\n1,Ada,TX,3/3/2025,8,15\n,,,3/4/2025,7,\n2,Bo,CA,3/3/2025,6,11\n,,,3/4/2025,5,\n,Cy,,3/5/2025,4,\n,,,,30,";
    let want = "ID,Name,State,Date,Hours,Period hours | 1,Ada,TX,3/3/2025,8,15 | 1,Ada,,3/4/2025,7 | 2,Bo,CA,3/3/2025,6,11 | 2,Bo,,3/4/2025,5 | ,Cy,,3/5/2025,4 | ,,,,30";
    check(FillDown, &[(text, want)]);
    check_not(
        FillDown,
        &[
            "ID,Date,Hours\n1,3/3/2025,8\n1,3/4/2025,8\n,3/5/2025,6\n2,3/3/2025,8\n,3/4/2025,8",
            "ID,Job,Hours\n1,a,8\n,b,8\n2,c,8\n3,d,8",
        ],
    );
}

#[test]
fn each_block_takes_its_caption() {
    check(
        Blocks,
        &[
            (
                "Report\nEmployee: Ada Quill (101)\nDate,Hours\n3/3/2025,8\nTotal,8\n\nEmployee: Bo Tern\nHours,Date\n6,3/4/2025",
                "Date,Hours,Employee ID,Employee name | 3/3/2025,8,101,Ada Quill | Total,8 | - | - | 3/4/2025,6,,Bo Tern",
            ),
            (
                "Report\nAda Quill\nDate,Hours\n3/3/2025,8\nReport\nBo Tern\nDate,Hours\n3/4/2025,6\nDate,Hours\n3/5/2025,5",
                "Date,Hours,Employee name | 3/3/2025,8,Ada Quill | - | - | - | 3/4/2025,6,Bo Tern | - | 3/5/2025,5,Bo Tern",
            ),
            (
                "Pay period 3/3/2025 - 3/16/2025\nID,Gross\n1,900\nPay period 3/17/2025 - 3/30/2025\nID,Gross\n1,800",
                "ID,Gross,Pay period | 1,900,3/3/2025 to 3/16/2025 | - | - | 1,800,3/17/2025 to 3/30/2025",
            ),
            (
                "ID:,31,Name:,Ada\nDate,Job,Site,Hours\n3/3/2025,a,b,8\nID:,33,Name:,Bo\n3/3/2025,a,b,7",
                "Date,Job,Site,Hours,Employee ID,Employee name | 3/3/2025,a,b,8,31,Ada | - | 3/3/2025,a,b,7,33,Bo",
            ),
        ],
    );
    let (_, table) = plain("Employee: Ada\nDate,Hours\n3/3/2025,8\nEmployee: Bo\nDate,Hours,Overtime\n3/3/2025,8,2");
    let refusal = table.with_step(&ShapeStep { kind: Blocks, ..ShapeStep::default() }, Origin::Given).unwrap_err();
    assert!(refusal.message.contains("\"Overtime\" that the first block lacks"), "{}", refusal.message);
}

#[test]
fn each_day_becomes_a_line_and_the_total_a_check() {
    let ada = "Name,Work date,Hours worked | Ada,2025-03-03,8 | Ada,2025-03-05,7.5";
    check(
        DaysAcross,
        &[
            ("Name,3/3/2025,3/4/2025,3/5/2025\nAda,8,0,7.5", ada),
            ("Week of March 3 2025\nName,Mon,Tue,Wed\nAda,8,,7.5", ada),
            ("Week of March 3 2025\nName,Mon Reg,Mon OT,Tue Reg,Tue OT,Wed Reg,Wed OT\nAda,8,,,,,7.5", ada),
            ("Week ending 3/9/2025\nName,Mon,Tue,Wed,Thu,Fri,Sat,Sun\nAda,8,,7.5,,,,", ada),
            ("Hours for March 2025\nName,1,2,3,4,5,6,7\nAda,,,8,,7.5,,", ada),
            (
                "Name,Mon,Tue,Wed\n,3/3/2025,3/4/2025,3/5/2025\nAda,8,,7.5",
                "Name,Work date,Hours worked | - | Ada,2025-03-03,8 | Ada,2025-03-05,7.5",
            ),
            ("Period 3/3/2025 - 3/16/2025\nName,Mon,Tue,Wed\nAda,8,,", "Name,Column,Hours worked | Ada,Under Mon,8"),
            (
                "Week of March 3 2025\nName,Mon In,Mon Out,Tue In,Tue Out,Wed In,Wed Out\nAda,9am,5pm,,,9am,",
                "Name,Work date,Hours worked | Ada,2025-03-03,8:00 | Ada,2025-03-05,No out punch",
            ),
            ("Name,03/03/2025,04/03/2025,05/03/2025\nAda,8,OFF,7.5", ada),
            ("Period 3/3/2025 - 3/16/2025\nName,Mon 3/3,Tue 3/4,Wed 3/5\nAda,8,,7.5", ada),
            ("Week ending March 9 2025\nName,Mon,Tues,Wednesday\nAda,8,-,7.5", ada),
            (
                "Name,Mon,Tue,Wed,Total\nAda,8,,7.5,15.5\nBo,,,,0\nTotal,8,0,7.5,15.5",
                "Name,Column,Hours worked | Ada,Under Mon,8 | Ada,Under Wed,7.5 | = Ada,,15.5 | - | Total,,15.5",
            ),
            (
                "Name,Week starting,Mon,Tue,Wed,Bonus\nAda,2025-03-10,8,9:00-17:30,,50",
                "Name,Week starting,Bonus,Work date,Hours worked | Ada,2025-03-10,50,2025-03-10,8 | Ada,2025-03-10,0,2025-03-11,8:30",
            ),
            (
                "Name,3/3/2025,3/4/2025\nAda,8,\nName,3/10/2025,3/11/2025\nAda,,7",
                "Name,Work date,Hours worked | Ada,2025-03-03,8 | - | Ada,2025-03-11,7",
            ),
        ],
    );
    check_not(DaysAcross, &["Name,Ord,Sat,Sun,Total\nAda,8,2,2,12", "Name,1,2,3\nAda,8,8,8"]);
}

#[test]
fn each_code_becomes_a_line() {
    let want = "ID,Earning code,Gross pay | 1,Regular,900.00 | 1,Bonus,50 | = 1,,950.00";
    check(CodesAcross, &[("ID,Regular,Overtime,Bonus,Total\n1,900.00,0,50,950.00", want)]);
}

#[test]
fn people_across_the_columns_become_lines() {
    check(
        PeopleAcross,
        &[
            (
                "Item,Total,Ada Quill,*Bo Tern\nHours,15,8,7\nBonus,5,5,\nGross pay,30,16,14",
                "Employee name,Hours,Bonus,Gross pay | = Total,15,5,30 | Ada Quill,8,5,16 | Bo Tern,7,0,14 | - | - | -",
            ),
            (
                ",Ada (E-1),,Bo (E-2),\n,Hours,Amount,Hours,Amount\nOvertime Wages,2,6,,\nTotal Gross Pay,10,22,7,14\nNet Pay,10,20,7,13",
                "Employee ID,Employee name,Overtime Hours,Overtime Wages,Total Hours,Total Gross Pay,Net Pay | E-1,Ada,2,6,10,22,20 | E-2,Bo,0,0,7,14,13 | - | - | - | -",
            ),
            (
                "Date,Ada Quill,Bo Tern,Total\n3/3/2025,8,,8",
                "Date,Employee name,Hours worked | 3/3/2025,Ada Quill,8 | = 3/3/2025,,8",
            ),
        ],
    );
    check_not(
        PeopleAcross,
        &[
            "Day,Date,Hours,Overtime,Total\nMon,3/3/2025,8,1,9\nTotal hours,,8,1,9\nGross pay,,80,15,95",
            "Code,Hours,Amount\nRegular,8,16\nOvertime,2,6",
            "Name,Date,Roof,Yard\nAda,3/3/2025,1,2",
        ],
    );
}

/// The last cell of each line.
fn hours(kind: StepKind, text: &str) -> String {
    let last = |line: &String| line.rsplit(',').next().unwrap().to_owned();
    lines(kind, text)[1..].iter().map(last).collect::<Vec<_>>().join(" | ")
}

#[test]
fn in_and_out_times_give_hours_or_say_why_not() {
    let cases = [
        (
            "ID,In,Out,Break\n1,9:00 AM,5:30 PM,30\n1,10:00 PM,6:30 AM,0:45\n1,9am,,\n1,,5pm,",
            "8:00 | 7:45 | No out punch | No in punch",
        ),
        (
            "ID,Start,End,Break\n1,0900,1730,0.5\n1,2200,0600,1\n1,0900,0930,1",
            "8:00 | 7:00 | The break is longer than the shift",
        ),
        (
            "ID,In,Out\n1,9:00,5:00\n1,8:00,12:00\n1,8:00,late\n1,8:00,8:00",
            "8:00 | 4:00 | \"late\" is not a time of day | 0:00",
        ),
        (
            "ID,In,Lunch Out,Lunch In,Out\n1,8:00,12:00,12:30,17:00\n1,8:00,12:00,,17:00\n1,8:00,,,12:00",
            "8:30 | No out punch | 4:00",
        ),
        ("ID,Punch 1,Punch 2,Punch 3,Punch 4\n1,8:00,12:00,13:00,17:00\n1,8:00,12:00,13:00,", "8:00 | No out punch"),
        (
            "ID,Record\n1,08:00;12:00;13:00;17:00\n1,08:0016:30\n1,9am - 1pm\n1,08:00",
            "8:00 | 8:30 | 4:00 | This day has an odd number of punches",
        ),
        (
            "ID,In,Out,Total\n1,8:00,17:00,8.50\n1,8:00,12:00,\n1,8:00,,8\nTotal,,,12.50",
            "8.50 | 4:00 | No out punch | 12.50",
        ),
        ("ID,In,Out,In,Out\n1,8:00,12:00,13:00,17:15:30", "8:15:30"),
        ("ID,In,Out,In,Out\n1,8:00,14:00,13:00,17:00", "Two stretches of work overlap"),
        ("ID,On duty,Off duty,Clock In,Clock Out\n1,09:00,17:00,09:15,17:00", "7:45"),
        ("ID,Clock In,Clock Out,OT Start,OT End\n1,09:00,17:00,18:00,20:00", "10:00"),
        ("ID,In,Lunch Start,Lunch End,Out\n1,8:00,12:30,1:00,4:30", "8:00"),
        ("ID,Start,Finish,30 min lunch taken?\n1,8:00 AM,4:30 PM,Yes\n1,8:00 AM,1:00 PM,No", "8:00 | 5:00"),
        ("ID,In,Out,Break minutes,Break type\n1,8:00,17:00,15,Paid\n1,8:00,17:00,30,Unpaid", "9:00 | 8:30"),
        (
            "ID,Clock in,Clock out\n1,3/4/2025 22:00,3/5/2025 6:00\n1,3/4/2025 8:00,3/5/2025 17:00",
            "8:00 | The punches are more than 24 hours apart",
        ),
        ("ID,Start,End\n1,2025-03-08T22:00:00-05:00,2025-03-09T06:00:00-04:00", "7:00"),
        ("ID,Date,In,Out\n1,3/3/2025,8:00,16:00\n1,3/4/2025,,", "8:00 | -"),
    ];
    for (text, want) in cases {
        assert_eq!(hours(InAndOut, text), want, "{text}");
    }
}

#[test]
fn punches_are_paired_and_none_is_guessed() {
    let cases = [
        ("1,3/3/2025 8:00,In\n2,3/3/2025 9:00,In\n1,3/3/2025 12:00,Out\n2,3/3/2025 10:30,Out", "4:00 | 1:30 | - | -"),
        ("1,3/3/2025 17:00,Out\n1,3/3/2025 8:01,In\n1,3/3/2025 8:00,In", "- | - | 9:00"),
        (
            "1,3/3/2025 8:00,In\n1,3/4/2025 8:00,In\n1,3/4/2025 16:00,Out\n1,3/5/2025 16:00,Out",
            "No out punch | 8:00 | - | No in punch",
        ),
        ("1,3/3/2025 8:00,In\n1,3/4/2025 17:00,Out", "No out punch | No in punch"),
        (
            "1,3/3/2025 8:00,In\n1,3/3/2025 12:00,Out\n1,3/3/2025 13:00,In\n1,3/3/2025 14:00,Door",
            "4:00 | - | No out punch | \"Door\" says neither in nor out",
        ),
        ("1,3/3/2025 8:00,\n1,3/3/2025 16:00,\n1,3/4/2025 8:00,", "8:00 | - | This day has an odd number of punches"),
        (
            "1,3/3/2025 6:00,\n1,3/3/2025 22:00,",
            "The punches are more than 14 hours apart | The punches are more than 14 hours apart",
        ),
    ];
    for (rows, want) in cases {
        assert_eq!(hours(PunchLog, &format!("Badge,Time,Status\n{rows}")), want, "{rows}");
    }
    let night = "Badge,Date,Time,Status\n1,3/3/2025,22:00,In\n1,3/4/2025,2:00,Break start\n1,3/4/2025,2:30,Break end\n1,3/4/2025,6:00,Out";
    assert_eq!(lines(PunchLog, night)[3], "1,3/4/2025,2:30,Break end,3/3/2025,06:00:00,3:30");
}

#[test]
fn every_cell_of_a_line_knows_where_it_came_from() {
    let origins = |kind, text| {
        let (_, table) = shaped(kind, text);
        let line = table.sample.rows().next_back().unwrap();
        let name = |column| format!("{}{}", column_letters(line.origin(column).column.into()), line.origin(column).row);
        (0..line.cells.len()).map(name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(origins(DaysAcross, "Name,3/3/2025,3/4/2025\nAda,8,7"), "A2 C1 C2");
    assert_eq!(origins(PeopleAcross, "Item,Ada Quill,Bo Tern\nHours,8,7\nGross pay,16,14"), "C1 C2 C3");
    assert_eq!(origins(Blocks, "Employee: Ada\nDate,Hours\n3/3/2025,8\nEmployee: Bo\n3/3/2025,7"), "A5 B5 A4");
    assert_eq!(origins(PunchLog, "Badge,Time,Status\n1,3/3/2025 8:00,In\n1,3/3/2025 12:00,Out"), "A2 B2 C2 B2 B3 B2");
}
