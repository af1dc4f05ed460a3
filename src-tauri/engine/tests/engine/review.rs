//! Each finding of the review, and what must not raise it. All people and figures are made up.

use vouch_engine::view::{IngestOptions, Load, Preferences, ReadOptions, Repeats, TableKind};
use vouch_engine::{Code, Job};

use crate::scratch::{Scratch, lenient};

const FIRST: &str = "2025-03-03,2025-03-16";
const SECOND: &str = "2025-03-17,2025-03-30";
const THIRD: &str = "2025-03-31,2025-04-13";

/// Each line is an id, pay and hours, and then perhaps an earning code, a department and an SSN.
fn file(periods: &[(&str, &[&str])]) -> String {
    let mut text = "pay_period_start,pay_period_end,tax_jurisdiction,".to_owned();
    text.push_str("employee_id,gross_pay,hours_worked,earning_code,department,ssn\n");
    for (dates, lines) in periods {
        for line in *lines {
            text.push_str(&format!("{dates},TX,{line}{}\n", ",".repeat(5 - line.matches(',').count())));
        }
    }
    text
}

fn load_with(scratch: &Scratch, dates: &str, lines: &[&str], change: impl FnOnce(&mut IngestOptions)) -> Load {
    let mut options = lenient("payroll", "acme");
    change(&mut options);
    scratch.ingest(file(&[(dates, lines)]), &options).unwrap()
}

fn load(scratch: &Scratch, dates: &str, lines: &[&str]) -> Load {
    load_with(scratch, dates, lines, |_| {})
}

fn counts(load: &Load) -> Vec<(Code, u64)> {
    load.review.groups.iter().map(|group| (group.code, group.count)).collect()
}

pub fn import(scratch: &Scratch, kind: TableKind, text: &str) {
    let file = scratch.file("table.csv", text);
    scratch.workspace.import_table(kind, &file, &ReadOptions::default(), None, None).unwrap();
}

#[test]
fn findings_come_by_money_at_stake_with_both_figures_and_their_rows() {
    let scratch = Scratch::new();
    let first = load(&scratch, FIRST, &["1,2000,80", "2,1600,80", "3,2400,80"]);
    assert_eq!(counts(&first), []);
    let second = load(&scratch, SECOND, &["4,1800,80", "001,20000,80", "2,1600,80"]);
    assert_eq!(counts(&second), [(Code::PayChange, 1), (Code::MissingEmployee, 1), (Code::NewEmployee, 1)]);
    let change = &second.review.groups[0].findings[0];
    assert_eq!((change.found.value.as_str(), change.expected.value.as_str()), ("$20,000.00", "$2,000.00"));
    assert_eq!((change.at_stake.as_str(), &change.rows, &change.other_rows), ("18000.00", &vec![3], &vec![2]));
    assert_eq!(change.other_load, Some(first.id));
    assert_eq!(
        change.message,
        "Pay for March 17 to March 30, 2025 is up $18,000.00 (900%) from March 3 to March 16, 2025. \
         The hours are the same."
    );
}

#[test]
fn a_change_is_of_the_total_and_above_both_thresholds() {
    let first = ["1,2000,80", "2,2000,80", "3,200,10", "4,1000,40,REG", "4,1000,40,PTO"];
    let second = ["1,2500,80", "2,2500.01,80", "3,300,10", "4,2000,80,REG"];
    for (percent, amount, changes) in [("25", "100", 1), ("10", "50", 3)] {
        let scratch = Scratch::new();
        let (pay_change_percent, pay_change_amount) = (percent.into(), amount.into());
        let preferences = Preferences { pay_change_percent, pay_change_amount, ..Preferences::default() };
        scratch.workspace.set_preferences(&preferences).unwrap();
        load(&scratch, FIRST, &first);
        assert_eq!(counts(&load(&scratch, SECOND, &second)), [(Code::PayChange, changes)]);
    }
}

#[test]
fn a_partial_merge_is_judged_with_the_lines_that_it_joins() {
    let scratch = Scratch::new();
    let staff = ["1,1900,76,REG", "1,100,4,PTO", "2,1600,80", "3,2400,80"];
    load(&scratch, FIRST, &staff);
    load(&scratch, SECOND, &staff);
    let merged = load_with(&scratch, SECOND, &["1,125,5,PTO"], |options| options.change.merge = true);
    assert_eq!(counts(&merged), []);
    let totals = merged.review.comparison.unwrap().current.totals;
    assert_eq!((totals.headcount, totals.gross.unwrap().as_str()), (3, "6025.00"));
}

#[test]
fn a_replacement_is_not_compared_with_what_it_replaces() {
    let scratch = Scratch::new();
    load(&scratch, FIRST, &["1,2000,80", "2,1600,80"]);
    let wrong = load(&scratch, "2025-03-18,2025-03-31", &["1,2000,80", "2,1600,80"]);
    let right = load_with(&scratch, SECOND, &["1,2000,80"], |options| options.change.replaces = Some(wrong.id));
    assert_eq!(counts(&right), [(Code::MissingEmployee, 1)]);
}

#[test]
fn extra_runs_adjustments_and_undone_loads_are_not_regular_pay() {
    let scratch = Scratch::new();
    let staff = ["1,2000,80", "2,1600,80"];
    load(&scratch, FIRST, &staff);
    let bonus = load_with(&scratch, "2025-01-01,2025-03-31", &["1,9000,0"], |options| {
        options.change.run = Some("bonus".into())
    });
    assert_eq!((counts(&bonus), bonus.review.comparison), (vec![], None));
    for dates in [FIRST, SECOND] {
        assert_eq!(counts(&load_with(&scratch, dates, &["1,-900,-8"], |options| options.change.adjustment = true)), []);
    }
    let undone = load_with(&scratch, SECOND, &["1,9,1", "7,900,8"], |options| options.change.merge = true);
    scratch.workspace.undo(&undone.id, "wrong file", &Job::default()).unwrap();
    assert_eq!(counts(&load(&scratch, THIRD, &staff)), [(Code::PeriodGap, 1)]);
}

#[test]
fn the_periods_of_one_file_are_compared_with_each_other() {
    let periods: [(&str, &[&str]); 4] = [
        (THIRD, &["1,2000,80,,Bakery", "2,9600,80,,Shop", "5,900,40,,Shop"]),
        (FIRST, &["1,2000,80,,Bakery", "2,1600,80,,Shop"]),
        (SECOND, &["1,2000,80,,Bakery", "2,1600,80,,Shop"]),
        // Someone who joined in the middle of a period makes no gap, and leaves nobody missing.
        ("2025-03-24,2025-03-30", &["5,900,40,,Shop"]),
    ];
    let load = Scratch::new().ingest(file(&periods), &lenient("payroll", "acme")).unwrap();
    assert_eq!(counts(&load), [(Code::PayChange, 1), (Code::NewEmployee, 1)]);
    assert_eq!(load.review.groups[0].findings[0].rows, [3, 8]);
    let comparison = load.review.comparison.unwrap();
    let gross: Vec<_> = comparison.recent.into_iter().map(|period| period.totals.gross.unwrap()).collect();
    assert_eq!(gross, ["3600.00", "3600.00", "12500.00"]);
    let shop = &comparison.by_department[1];
    assert_eq!((shop.name.as_str(), shop.current.headcount, shop.current.hours.as_str()), ("Shop", 2, "120.00"));
    assert_eq!(shop.previous.gross.as_deref(), Some("1600.00"));
}

#[test]
fn weekly_and_monthly_staff_of_one_source_are_kept_apart() {
    let scratch = Scratch::new();
    let (weekly, monthly) = (["1,800,40"], ["2,6000,160", "3,5000,160"]);
    load(&scratch, "2025-02-01,2025-02-28", &monthly);
    load(&scratch, "2025-02-22,2025-02-28", &weekly);
    assert_eq!(counts(&load(&scratch, "2025-03-01,2025-03-07", &weekly)), []);
    assert_eq!(counts(&load(&scratch, "2025-03-01,2025-03-31", &monthly)), []);
}

#[test]
fn the_same_paycheck_is_known_under_another_source_or_run() {
    let scratch = Scratch::new();
    load(&scratch, FIRST, &["1,2000,80", "2,1600,80", "3,2400,80"]);
    let lines = ["1,1500,60,REG", "1,500,20,PTO", "2,1700,80"];
    let other = load_with(&scratch, FIRST, &lines, |options| options.source = Some("other".into()));
    assert_eq!(counts(&other), [(Code::AlreadyLoaded, 2)]);
    assert!(other.review.groups[0].findings[0].message.ends_with("under the source \"acme\"."));
    let again = load_with(&scratch, FIRST, &["3,2400,80"], |options| options.change.run = Some("late".into()));
    assert_eq!(counts(&again), [(Code::AlreadyLoaded, 1)]);
}

#[test]
fn a_shared_ssn_is_found_across_periods_and_stays_masked() {
    let scratch = Scratch::new();
    let lines = ["1,900,40,,,123-45-6789", "2,900,40,,,XXX-XX-1111", "3,900,40,,,XXX-XX-1111"];
    assert_eq!(counts(&load(&scratch, FIRST, &lines)), []);
    let second = load(&scratch, SECOND, &["9,900,40,,,123456789", lines[1], lines[2]]);
    assert!(counts(&second).contains(&(Code::SharedSsn, 1)));
    let shown = serde_json::to_string(&second.review).unwrap();
    assert!(shown.contains("***-**-6789") && !shown.contains("123-45"));
}

#[test]
fn the_roster_and_the_rules_are_consulted() {
    let scratch = Scratch::new();
    let roster = "employee_id,hire_date,termination_date\n1,2020-01-01,\n2,2025-03-17,\n3,,2025-03-02\n5,,2025-03-03\n";
    import(&scratch, TableKind::Roster, roster);
    let rules = "rule_id,level,state,locality,effective_start,effective_end,minimum_wage,verified_through\n\
                 FED,federal,,,2009-07-24,,7.25,2024-03-02\n";
    import(&scratch, TableKind::Rules, rules);
    let load = load(&scratch, FIRST, &["1,270.64,37.33", "2,900,40", "3,900,40", "4,900,40", "5,289.99,40"]);
    assert_eq!(counts(&load), [(Code::NotOnRoster, 3), (Code::BelowMinimumWage, 1), (Code::RulesStale, 1)]);
    assert_eq!(load.review.groups[1].findings[0].found.value, "$7.24");
}

#[test]
fn identical_rows_are_counted_whether_kept_or_added() {
    for repeats in [Repeats::Keep, Repeats::Sum] {
        let lines = ["1,900,40", "1,900,40", "2,900,40", "2,800,40"];
        let load = load_with(&Scratch::new(), FIRST, &lines, |options| options.settings.repeats = Some(repeats));
        assert_eq!(counts(&load), [(Code::IdenticalRows, 2)], "{repeats:?}");
    }
}

#[test]
fn a_type_without_pay_has_the_findings_that_need_none() {
    let scratch = Scratch::new();
    let hours = |dates: &str, lines: &[&str]| {
        let lines: String = lines.iter().map(|line| format!("{dates},TX,{line}\n")).collect();
        let text = format!("pay_period_start,pay_period_end,tax_jurisdiction,employee_id,hours_worked\n{lines}");
        scratch.ingest(text, &lenient("timesheet", "clock")).unwrap()
    };
    hours(FIRST, &["1,80", "2,336"]);
    let second = hours(SECOND, &["1,336.5"]);
    assert_eq!(counts(&second), [(Code::MissingEmployee, 1), (Code::ImpossibleHours, 1)]);
    assert_eq!(second.review.comparison.unwrap().current.totals.gross, None);
}

#[test]
fn the_largest_findings_are_kept_and_all_are_counted() {
    let lines: Vec<String> = (1..=500).map(|id| format!("{id},{id},80")).collect();
    let load = load(&Scratch::new(), FIRST, &lines.iter().map(String::as_str).collect::<Vec<_>>());
    let group = &load.review.groups[0];
    assert_eq!((group.code, group.count, group.at_stake.as_str()), (Code::BelowMinimumWage, 500, "164750.00"));
    let stakes: Vec<_> = group.findings.iter().map(|finding| finding.at_stake.clone()).collect();
    assert_eq!(stakes, (380..580).rev().map(|owed| format!("{owed}.00")).collect::<Vec<_>>());
}

#[test]
fn a_small_file_after_a_large_period_counts_the_missing_in_one_finding() {
    let scratch = Scratch::new();
    let lines: Vec<String> = (1..=6000).map(|id| format!("{id},1000,80,,Shop")).collect();
    load(&scratch, FIRST, &lines.iter().map(String::as_str).collect::<Vec<_>>());
    let small = load(&scratch, SECOND, &["7,1000,80,,Shop", "5999,3000,80,,Shop", "new,900,80"]);
    assert_eq!(counts(&small), [(Code::MissingEmployee, 5998), (Code::PayChange, 1), (Code::NewEmployee, 1)]);
    let missing = &small.review.groups[0];
    assert_eq!((missing.findings.len(), missing.at_stake.as_str()), (1, "5998000.00"));
    let shop = small.review.comparison.unwrap().by_department.pop().unwrap();
    assert_eq!((shop.current.headcount, shop.previous.headcount, shop.previous.hours.as_str()), (2, 6000, "480000.00"));
}
