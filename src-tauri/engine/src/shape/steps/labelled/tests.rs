//! Registers in the layouts that payroll services print, and the lines that they give. Every person is made up.

use crate::model::data::{Origin, ReadOptions, ShapeStep, StepKind};
use crate::model::line_id::LineId;
use crate::model::problem::Result;
use crate::model::rows::Mark;
use crate::shape::{Need, Table};

fn plain(text: &str) -> (Vec<u8>, Table) {
    let bytes = text.trim_start_matches('\n').as_bytes().to_vec();
    let table = Table::detect(&bytes, &ReadOptions::default(), &|_| false).unwrap();
    (bytes, table)
}

fn need(text: &str) -> Option<Need> {
    let mut steps = plain(text).1.recognised_steps().into_iter();
    steps.find(|(step, _)| step.kind == StepKind::LabelledFigures).map(|(_, need)| need)
}

/// Each line's cells under these headings, with `|` between. Also checks that every row of the file is handed on once.
fn lines(text: &str, headings: &str) -> Result<Vec<String>> {
    let (bytes, table) = plain(text);
    let step = ShapeStep { kind: StepKind::LabelledFigures, ..ShapeStep::default() };
    let table = table.with_step(&step, Origin::Given)?;
    let column = |heading: &str| {
        let found = table.headers.iter().position(|header| header == heading);
        found.unwrap_or_else(|| panic!("no {heading} in {:?}", table.headers))
    };
    let columns: Vec<usize> = headings.split('|').map(column).collect();
    let (mut lines, mut rows) = (Vec::new(), Vec::new());
    table.read(&bytes, &mut |batch, _| {
        rows.extend(batch.rows().map(|row| LineId::from(row.index).row()));
        let kept = batch.rows().filter(|row| !row.is_blank() && !matches!(row.mark, Some(Mark::Aside(_))));
        lines.extend(kept.map(|row| columns.iter().map(|&at| row.cells.get(at)).collect::<Vec<_>>().join("|")));
        Ok(())
    })?;
    assert!(rows.into_iter().eq(1..=text.trim_start_matches('\n').lines().count() as u64), "a row is lost");
    Ok(lines)
}

fn check(text: &str, headings: &str, want: &[&str]) {
    assert_eq!(lines(text, headings).unwrap(), want);
    assert!(need(text).is_some());
}

const SIDE_BY_SIDE: &str = "
Payroll Details
Description      Hours      Rate      Amount    Tax            Amount    Net Pay    Liability     Amount
Employee: Quill, Ada
Regular          72.00   25.0000    1,800.00    FED FIT        200.00   1,800.00    FED FUTA       12.00
Overtime          2.00   37.5000       75.00    CO SIT          75.00
Vacation          8.00   25.0000      200.00                   275.00
                 82.00              2,075.00
Employee: Holiday, Bo
Salary                              3,000.00    FED FIT        400.00   2,500.00    FED FUTA       18.00
                                    3,000.00    CO SIT         100.00
Company Totals:
Regular          72.00             $1,800.00    FED FIT       $600.00  $4,300.00
Overtime          2.00                $75.00    CO SIT        $175.00
Vacation          8.00               $200.00
Salary                             $3,000.00
                 82.00             $5,075.00
Pay Period from: 04/21/2025 to: 05/04/2025
";

#[test]
fn the_unlabelled_sum_under_the_earnings_is_the_gross() {
    check(
        SIDE_BY_SIDE,
        "Employee name|Period start|Period end|State|Gross pay|Hours worked|Leave hours|Net pay",
        &[
            "Quill, Ada|04/21/2025|05/04/2025|CO|2075.00|74.00|8.00|1800.00",
            "Holiday, Bo|04/21/2025|05/04/2025|CO|3000.00|0||2500.00",
            "Grand total||||5075.00|||4300.00",
        ],
    );
    assert_eq!(need(SIDE_BY_SIDE), Some(Need::Certain));
}

#[test]
fn a_gross_that_its_earnings_do_not_bear_out_is_no_number() {
    let lines = lines(&SIDE_BY_SIDE.replace("2,075.00", "2,057.00"), "Employee name|Gross pay").unwrap();
    assert_eq!(lines[0], "Quill, Ada|not printed, and perhaps 4132.00");
}

#[test]
fn pay_under_a_name_that_was_not_seen_is_nobodys() {
    let lines = lines(&SIDE_BY_SIDE.replace("Employee: Holiday", "Emplye - Holiday"), "Employee name|Gross pay");
    assert_eq!(lines.unwrap(), ["Quill, Ada|2075.00", "|3000.00", "Grand total|5075.00"]);
}

#[test]
fn footers_with_two_periods_are_refused() {
    let twice = format!("{SIDE_BY_SIDE}{}", SIDE_BY_SIDE.replace("04/21/2025", "05/05/2025"));
    assert!(lines(&twice, "Gross pay").unwrap_err().message.contains("a file of its own"));
}

#[test]
fn an_id_below_the_name_and_a_reimbursement_beside_the_earnings() {
    let journal = "
PAYROLL JOURNAL
EMPLOYEE NAME      DESCRIPTION        RATE    HOURS    EARNINGS   REIMB & OTHER   WITHHOLDINGS                 NET PAY
**** 100 OFFICE
Quill, Ada         Regular           25.00    80.00    2,000.00                   Social Security   124.00     Check Amt       0.00
12                 Mileage                                                40.00   NY Income Tax      90.00     Chkg 4410   1,826.00
                   EMPLOYEE TOTAL             80.00    2,000.00           40.00                     214.00     Net Pay     1,826.00
Page, Grant        Line Cook         20.00    30.00      600.00                   Social Security    43.40     Check Amt     626.60
7                  Bonus                                 100.00                   NY Income Tax      30.00
                   EMPLOYEE TOTAL             30.00      700.00                                      73.40     Net Pay       626.60
100 OFFICE TOTALS
2 Person(s)        Regular                   110.00    2,600.00                   Social Security   167.40
                   Bonus                                 100.00
                   100 OFFICE TOTAL          110.00    2,700.00           40.00                     287.40     Net Pay     2,452.60
Period Start - End Date  03/03/25 - 03/16/25
";
    check(
        journal,
        "Employee ID|Employee name|Period end|State|Gross pay|Hours worked|Net pay",
        &[
            "12|Quill, Ada|03/16/25|NY|2000.00|80.00|1826.00",
            "7|Page, Grant|03/16/25|NY|700.00|30.00|626.60",
            "Subtotal||||2700.00||2452.60",
        ],
    );
}

#[test]
fn a_column_of_gross_among_columns_for_each_kind_of_pay() {
    let register = "
Payroll Register                                  Period Ending: 03/16/2025     Pay Date: 03/21/2025
PERSONNEL          HOURS                          EARNINGS                              GROSS    STATUTORY DEDUCTIONS     NET PAY
                     Reg     O/T   Hours 3&4           Reg       O/T   Earnings 3&4              Federal      State
QUILL, ADA         72.00    2.00      8.00 V      1,800.00     75.00       200.00 V
File: 000412                                                                         2,075.00    200.00 FIT   75.00 CO       0.00
Rate: 25.0000
TERN, BO           80.00                          1,600.00
File: 000977                                                                         1,600.00    150.00 FIT   60.00 CO   1,390.00
Rate: 20.0000
COMPANY TOTAL     152.00    2.00      8.00        3,400.00     75.00       200.00    3,675.00    350.00      135.00
";
    check(
        register,
        "Employee ID|Employee name|Period end|Pay date|Gross pay|Hours worked|Leave hours",
        &[
            "000412|QUILL, ADA|03/16/2025|03/21/2025|2075.00|74.00|8.00",
            "000977|TERN, BO|03/16/2025|03/21/2025|1600.00|80.00|",
            "Grand total||||3675.00||",
        ],
    );
}

#[test]
fn headings_that_come_again_beside_each_name() {
    let register = "
Pay Period: 03/03/2025 to 03/16/2025
Quill, Ada           Code      Hours    Rate     Amount    Code     Taxable    Amount    Type       Regular
Emp Id    412        REG       80.00   25.00   2,000.00    FITW    2,000.00    200.00    Net       1,676.00
Salary               401ER                        60.00    SS      2,000.00    124.00    Dir Dep   1,676.00
                     Totals    80.00           2,000.00    Totals              324.00
Tern, Bo             Code      Hours    Rate     Amount    Code     Taxable    Amount    Type       Regular
Emp Id    977        REG       70.00   20.00   1,400.00    FITW    1,550.00    100.00    Net       1,353.90
                     OT         5.00   30.00     150.00    SS      1,550.00     96.10    Dir Dep   1,353.90
                     Totals    75.00           1,550.00    Totals              196.10
";
    check(
        register,
        "Employee ID|Employee name|Period start|Gross pay|Hours worked|Overtime hours|Net pay",
        &["412|Quill, Ada|03/03/2025|2000.00|80.00||1676.00", "977|Tern, Bo|03/03/2025|1550.00|75.00|5.00|1353.90"],
    );
}

fn stub(name: &str, period: &str, [hours, pay, year]: [&str; 3]) -> String {
    format!(
        "Harbor Joinery
12 Quay Street
{name:<30}          Pay period:  {period}
Line Cook
Earnings                Rate      Hours    This period    Year to date
Regular                20.00   {hours:>8}    {pay:>11}    {year:>12}
Bonus                                                           500.00
Gross Pay                                  {pay:>11}    {year:>12}
Taxes
Federal income tax                              100.00          900.00
Paid family                                       5.00           45.00
Total                                           105.00          945.00
Net Pay                                         695.00        8,000.00
Time off                          Hours        Balance
Vacation                           4.00          40.00
\u{c}"
    )
}

#[test]
fn each_stub_has_its_own_period_and_never_gives_the_year_to_date() {
    let stubs = [
        stub("Ada Quill", "03/03/2025 - 03/16/2025", ["40.00", "800.00", "9,600.00"]),
        stub("Bo Van der Tern", "03/03/2025 - 03/16/2025", ["60.00", "1,200.00", "7,000.00"]),
        stub("Cy Marsh", "03/17/2025 - 03/30/2025", ["50.00", "1,000.00", "5,000.00"]),
    ];
    check(
        stubs.concat().trim_end(),
        "Employee name|Period start|Gross pay|Hours worked|Leave hours",
        &[
            "Ada Quill|03/03/2025|800.00|40.00|",
            "Bo Van der Tern|03/03/2025|1200.00|60.00|",
            "Cy Marsh|03/17/2025|1000.00|50.00|",
        ],
    );
}

#[test]
fn figures_beside_their_labels_need_no_headings() {
    let report = "
WEEKLY PAYROLL        PERIOD 03/03/2025 THRU 03/09/2025
EMPLOYEE: 00412 QUILL, ADA          DEPT: 10
  REG HRS:   40.00     OT HRS:   2.00     GROSS:    1,075.00     YTD GROSS:   9,000.00
  FED TAX:  100.00     FICA:    82.24     NET PAY:    892.76     YTD NET:     7,000.00
EMPLOYEE: 00977 TERN, BO            DEPT: 20
  REG HRS:   30.00     OT HRS:   0.00     GROSS:      600.00     YTD GROSS:   4,000.00
  FED TAX:   40.00     FICA:    45.90     NET PAY:    514.10     YTD NET:     3,000.00
REPORT TOTALS                             GROSS:    1,657.00
";
    check(
        report,
        "Employee ID|Employee name|Gross pay|Hours worked|Net pay",
        &["00412|QUILL, ADA|1075.00|42.00|892.76", "00977|TERN, BO|600.00|30.00|514.10", "Grand total||1657.00||"],
    );
}

#[test]
fn nameless_lines_below_a_persons_row_end_with_the_gross() {
    let journal = "
Last Name,First Name,Job,Pay Type,Hours,Rate,Amount,Employee Taxes,Net Pay
Quill,Ada,Server,Regular,30.00,20.00,600.00,150.00,850.00
,,Cook,Regular,10.00,25.00,250.00,,
,,Totals,Regular,40.00,21.25,850.00,,
,,,Bonus,,,150.0,,
,,,Gross,,,1000.00,,
Tern,Bo,Cook,Regular,20.00,25.00,500,50.00,450.00
,,Totals,Gross,,,500,,
";
    let want = ["Quill, Ada|1000.00|40.00|850.00", "Tern, Bo|500|20.00|450.00"];
    check(journal, "Employee name|Gross pay|Hours worked|Net pay", &want);
}

#[test]
fn a_block_goes_on_over_a_page_and_a_reimbursement_is_no_pay() {
    let register = "
Harbor Joinery
Earnings            Hours      Rate     Current         YTD     Taxes        Current
Ada Quill (412)
Regular             80.00     25.00    2,000.00    8,000.00     Federal       200.00
Harbor Joinery
Earnings            Hours      Rate     Current         YTD     Taxes        Current
Ada Quill (412) (continued)
Mileage                                   40.00       90.00     Medicare       29.00
Total               80.00              2,040.00    8,090.00     Net pay     1,811.00
Bo Tern (977)
Regular                                            3,000.00
Cy Marsh (31)
Regular             10.00     20.00      200.00      400.00     Federal        20.00
Total               10.00                200.00      400.00     Net pay       180.00
";
    check(register, "Employee ID|Employee name|Gross pay", &["412|Ada Quill|2000.00", "31|Cy Marsh|200.00"]);
}

#[test]
fn a_table_is_no_register() {
    for table in [
        "Name,Code,Hours,Amount\nAda Quill,Regular,80,900.00\nBo Tern,Regular,7,80.00\nTotal,,87,980.00\n",
        "Name,Hours,Gross,Net\nAda Quill,80,900.00,700.00\nBo Tern,70,800.00,650.00\nTotal,150,1700.00,1350.00\n",
        "Name,Code,Hours,Amount\nAda Quill,Regular,80,900.00\nAda Quill,Federal tax,,90.00\nBo Tern,Regular,7,80.00\n",
    ] {
        assert_eq!(need(table), None, "{table}");
    }
}

#[test]
fn a_gross_may_stand_above_its_earnings_and_the_total_above_the_people() {
    let details = "
From Mar 03, 2025 to Mar 16, 2025
Name          Pay type          Hours     Gross pay     Employee taxes     Net pay
Total                          120.00     $2,800.00           -$300.00   $2,500.00
              Regular Pay      112.00     $2,600.00
              Vacation Pay       8.00       $200.00
Quill, Ada                      80.00     $2,000.00           -$200.00   $1,800.00
              Regular Pay       72.00     $1,800.00
              Vacation Pay       8.00       $200.00
Tern, Bo                        40.00       $800.00           -$100.00     $700.00
              Regular Pay       40.00       $800.00
";
    check(
        details,
        "Employee name|Period end|Gross pay|Hours worked|Net pay",
        &[
            "Grand total||2800.00||2500.00",
            "Quill, Ada|Mar 16, 2025|2000.00|72.00|1800.00",
            "Tern, Bo|Mar 16, 2025|800.00|40.00|700.00",
        ],
    );
}

#[test]
fn people_side_by_side_and_timecards_are_left_to_other_steps() {
    let across = "
,Ada Quill,,Bo Tern,
,Hours,Amount,Hours,Amount
\"Staff Wages, Levies\",,,,
Regular,80.00,2000.00,40.00,800.00
Total Gross Pay,80.00,2000.00,40.00,800.00
Federal tax,,200.00,,100.00
Net Pay,,1800.00,,700.00
";
    let timecard = "
Employee: Ada Quill,,,
Date,Hours,Rate,Amount
3/3/2025,8.00,20.00,160.00
3/4/2025,7.00,20.00,140.00
Total,15.00,,300.00
";
    assert_eq!([need(across), need(timecard)], [None, None]);
}

#[test]
fn a_department_below_the_name_is_no_person_and_dashes_are_no_labels() {
    let journal = "
Employee Information    Description    Hours      Rate        Total    Description       Amount
Ada Quill               Regular        80.00    $25.00    $2,000.00    Net Pay        $1,676.00
Front Desk              Gross             --        --    $2,000.00    Check Amount   $1,676.00
Bo Tern                 Regular        80.00    $40.00    $3,200.00    Net Pay        $2,695.40
Back Kitchen            Gross             --        --    $3,200.00    Check Amount   $2,695.40
";
    check(journal, "Employee name|Gross pay|Net pay", &["Ada Quill|2000.00|1676.00", "Bo Tern|3200.00|2695.40"]);
}
