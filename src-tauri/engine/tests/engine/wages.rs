//! Which minimum wage pay is tested against, and when a rule is doubted. All people and pay are made up.

use vouch_engine::view::{Load, TableKind};
use vouch_engine::{Code, Job};

use crate::payroll::options;
use crate::review::import;
use crate::scratch::Scratch;

const HEADINGS: &str = "rule_id,level,state,locality,effective_start,effective_end,minimum_wage";

/// Each line is a state, a locality, and the pay for 100 hours.
fn load(scratch: &Scratch, period: &str, lines: &[&str]) -> Load {
    let lines: String = (1..).zip(lines).map(|(id, line)| format!("{id},{period},100,{line}\n")).collect();
    let headings = "employee_id,pay_period_start,pay_period_end,hours_worked,tax_jurisdiction,locality,gross_pay";
    scratch.ingest(format!("{headings}\n{lines}"), &options()).unwrap()
}

fn subjects(load: &Load, code: Code) -> Vec<&str> {
    let groups = load.review.groups.iter().filter(|group| group.code == code);
    groups.flat_map(|group| &group.findings).map(|finding| finding.subject.as_str()).collect()
}

#[test]
fn pay_is_tested_against_the_highest_rate_of_any_authority_on_any_day() {
    let scratch = Scratch::new();
    let rules = "CA-24,state,CA,,2024-01-01,2025-01-01,16.00\nCA-25,state,CA,,2025-01-01,,17.40\n\
                 OAK,municipal,CA,Oakland,2024-01-01,,17.34\n";
    import(&scratch, TableKind::Rules, &format!("{HEADINGS}\n{rules}"));
    let load = load(&scratch, "2024-12-30,2025-01-12", &["CA,Oakland,1735", "CA,Oakland,1740", "CA,,1700"]);
    assert_eq!(subjects(&load, Code::BelowMinimumWage), ["Employee 3", "Employee 1"]);
    assert!(load.review.groups[0].findings[0].message.contains("$17.40 from January 1, 2025"));
    let rule_ids: Vec<String> = scratch.records("payroll", None).iter().map(|it| it["rule_id"].clone()).collect();
    assert_eq!(rule_ids, ["OAK", "OAK", "CA-24"]);
}

#[test]
fn a_place_finds_its_rule_under_its_usual_names_and_any_other_is_pointed_out_once() {
    let scratch = Scratch::new();
    let lines = [
        "NY,NYC,1600",
        "NY,Staten Island,1600",
        "OR,\"Portland, OR\",1500",
        "CA,Okland,2000",
        "CA,OKLAND,2000",
        "TX,Waco,900",
    ];
    let first = load(&scratch, "2025-03-03,2025-03-16", &lines);
    assert_eq!(subjects(&first, Code::BelowMinimumWage).len(), 3);
    assert_eq!(subjects(&first, Code::UnknownLocality), ["Okland, CA"]);
    assert_eq!(subjects(&load(&scratch, "2025-03-17,2025-03-30", &lines), Code::UnknownLocality), [""; 0]);
}

#[test]
fn a_rule_is_stale_once_a_rise_is_likely_or_if_it_was_never_verified() {
    let lines = ["CA,,2500", "TX,,2500", "IL,,2500", "VT,,2500", "CA,Oakland,2500"];
    let stale = |period| {
        let load = load(&Scratch::new(), period, &lines);
        subjects(&load, Code::RulesStale).iter().map(|it| it.split(" (").next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(stale("2026-11-30,2026-12-13"), ["Oakland, CA"]);
    assert_eq!(stale("2027-02-01,2027-02-14"), ["Oakland, CA", "Vermont"]);
    assert_eq!(stale("2028-02-07,2028-02-20").len(), 5);
}

#[test]
fn a_load_names_the_tables_that_a_replay_used() {
    let scratch = Scratch::new();
    assert_eq!(load(&scratch, "2001-03-05,2001-03-18", &["TX,,900"]).rows.quarantined, 1);
    import(&scratch, TableKind::Rules, &format!("{HEADINGS}\nOLD,federal,US,,1997-09-01,,5.15\n"));
    let replayed = scratch.workspace.replay("1", "older rules", false, &Job::default()).unwrap().load;
    assert_eq!(
        (replayed.rows.accepted, replayed.tables.iter().map(|it| it.version).collect::<Vec<_>>()),
        (1, vec![1, 2])
    );
}
