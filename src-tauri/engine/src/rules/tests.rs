//! Tests of importing reference tables and of looking things up in them.

use std::fmt::Write;

use chrono::{Days, NaiveDate};
use proptest::prelude::*;

use super::{Standing, StoredTable, TableMapping, Tables};
use crate::model::cells::Cells;
use crate::model::data::TableKind;
use crate::model::data::TableKind::{Accounts, Fringes, Fx, Roster, Rules};
use crate::model::problem::{Code, Result};
use crate::model::values::tests::seeded;
use crate::read::Row;

const RULES: &str = "rule_id,level,state,locality,effective_start,effective_end,minimum_wage";
const FRINGES: &str =
    "union_category,jurisdiction,effective_start,effective_end,pension_rate,health_rate,vacation_rate";

/// Reads lines of cells, split at semicolons if there are any and else at commas.
fn parse(kind: TableKind, text: &str, base: Option<&str>) -> Result<StoredTable> {
    let separator = if text.contains(';') { ';' } else { ',' };
    let lines: Vec<Cells> = text.lines().map(|line| line.trim().split(separator).collect()).collect();
    let rows = lines.iter().zip(1..).skip(1).map(|(cells, index)| Row { index, cells: cells.line(), ..Row::default() });
    let headers = lines[0].line().to_strings();
    StoredTable::parse(&TableMapping::new(kind, &headers, &Default::default())?, &rows.collect::<Vec<_>>(), None, base)
}

pub(crate) fn tables(texts: &[(TableKind, &str)]) -> Tables {
    let mut tables = Tables::default();
    for &(kind, text) in texts {
        tables.add(kind, &parse(kind, text, None).unwrap()).unwrap();
    }
    tables
}

fn day(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

#[test]
fn the_starter_rules_are_a_table_that_would_import() {
    let (starter, note) = StoredTable::starter_rules();
    assert_eq!(parse(Rules, include_str!("../../assets/rules/us-minimum-wage.csv"), None).unwrap(), starter);
    assert!(note.contains("not legal advice"));
    let guide = include_str!("../../../../docs/reference-tables.md");
    for [.., source] in starter.cells::<9>() {
        assert!(guide.contains(&format!("| `{source}` |")), "the guide does not credit {source}");
    }
}

#[test]
fn a_look_up_says_why() {
    let mut tables = Tables::default();
    tables.add(Rules, &StoredTable::starter_rules().0).unwrap();
    let questions = [
        ("wa", "City of SEATTLE", "2025-03-03"),
        ("California", "San José", "March 3, 2025"),
        ("WA", "Spokane", "2025-03-03"),
        ("CA", "", "2024-12-31"),
        ("TN", "", "2025-03-03"),
        ("us", "", "2025-03-03"),
        ("TN", "", "2009-07-23"),
        ("ZZ", "", "2025-03-03"),
        ("CA", "", "03/04/2025"),
    ];
    let mut text = String::new();
    for (state, locality, date) in questions {
        match tables.rules.as_ref().unwrap().explain(state, locality, date) {
            Ok(rule) => writeln!(text, "{} at {}: {}", rule.rule_id, rule.minimum_wage, rule.why),
            Err(problem) => writeln!(text, "{}: {}", problem.code.as_str(), problem.message),
        }
        .unwrap();
    }
    insta::assert_snapshot!(text);
}

#[test]
fn a_table_as_people_save_it_equals_a_clean_one() {
    let clean =
        format!("{RULES}\nFED,federal,US,,2009-07-24,,7.25\nSEA,municipal,WA,Seattle,2025-01-01,2026-01-31,20.70");
    let saved = "Minimum Wage;Notes;RULE ID;Level;State;City;Effective Start;Effective End;
        $7,25;;FED;Federal;USA;;24.07.2009
        ;;;;;;;;
        Minimum Wage;Notes;RULE ID;Level;State;City;Effective Start;Effective End;
        20,7;checked; SEA ;City;Washington;Seattle;1.1.2025;31.01.2026;";
    assert_eq!(parse(Rules, saved, None).unwrap(), parse(Rules, &clean, None).unwrap());
}

#[test]
fn a_faulty_table_is_refused_with_its_cause() {
    let faulty = [
        (Rules, RULES, ""),
        (Rules, "rule_id,level,state,effective_start", "A,state,CA,2025-01-01"),
        (Rules, RULES, "A,state,CA,,2024-01-01,2025-01-02,16\nB,state,California,,2025-01-01,,16.5"),
        (Rules, RULES, "A,municipal,WA,Seattle,2025-01-01,,20\nB,municipal,WA,SEATTLE,2020-01-01,,16"),
        (Rules, RULES, "A,state,CA,,2024-01-01,,16\nA,state,NY,,2024-01-01,,15"),
        (Rules, RULES, "A,state,CA,,2025-01-01,2025-01-01,16"),
        (Rules, RULES, "A,state,CA,Oakland,2025-01-01,,16"),
        (Rules, RULES, "A,municipal,CA,,2025-01-01,,16"),
        (Rules, RULES, "A,federal,CA,,2025-01-01,,16"),
        (Rules, RULES, "A,galactic,CA,,2025-01-01,,16"),
        (Rules, RULES, "A,state,Califrnia,,2025-01-01,,16"),
        (Rules, RULES, "A,state,CA,,2025-02-30,,16"),
        (Rules, RULES, "A,state,CA,,07/01/2025,,16"),
        (Rules, RULES, "A,state,CA,,2025-01-01,,"),
        (Rules, RULES, "A,state,CA,,2025-01-01,,-16"),
        (Rules, RULES, "A,state,CA,,2025-01-01,,16,50"),
        (Roster, "employee_id,Employee ID", "1,2"),
        (Roster, "employee_id", "1.23457E+17"),
        (Accounts, "cost_code,account_name,line", "1,Art,middle"),
        (Accounts, "cost_code,account_name,line", "1,Art,below\n1,Art,above"),
        (Fringes, FRINGES, "IATSE,CA,2024-08-01,,6,9,4"),
        (Fringes, FRINGES, "IATSE,CA,2024-08-01,,6%,9%,4%\niatse,California,2025-08-01,,7%,9%,4%"),
        (Fx, "date,currency,rate", "2025-03-14,EUR,0"),
        (Fx, "date;currency;rate", "2025-03-14;EUR;1,089"),
        (Fx, "date,currency,rate", "2025-03-14,USD,0.92"),
        (Fx, "date,currency,rate", "2025-03-14,EUR,1.089\n2025-03-14,eur,1.09"),
        (Fx, "date,EUR,GBP", "2025-03-14,1.0889,1.2935"),
    ];
    let mut text = String::new();
    for (kind, headings, rows) in faulty {
        let problem = parse(kind, &format!("{headings}\n{rows}"), None).unwrap_err();
        writeln!(text, "{}: {}", problem.code.as_str(), problem.message).unwrap();
    }
    insta::assert_snapshot!(text);
}

#[test]
fn an_end_that_was_meant_as_the_last_day_is_pointed_out() {
    let note = |end| {
        let text = format!("{RULES}\nA,state,CA,,2024-01-01,{end},16\nB,state,CA,,2025-01-01,,16.5");
        parse(Rules, &text, None).unwrap().note(&TableMapping::new(Rules, &[], &Default::default()).unwrap())
    };
    assert!(note("2024-12-31").contains("California on December 31, 2024"));
    assert_eq!(note("2025-01-01"), "");
}

#[test]
fn a_page_has_the_rows_with_every_word() {
    let table = StoredTable::starter_rules().0;
    let page = table.page("seattle MUNICIPAL", 1, 2);
    let all: Vec<_> = table.rows.iter().filter(|row| row[3] == "Seattle").cloned().collect();
    assert_eq!((page.total, &page.rows[..]), (all.len() as u64, &all[1..3]));
}

#[test]
fn one_day_of_employment_in_a_period_is_enough() {
    let text = "Employee ID,Hire Date,Term Date
        412,,
        A7,2025-03-16,
        8,2025-03-17,
        9,2020-01-01,2025-03-03
        10,2020-01-01,2025-03-02
        11,2020-01-01,2021-01-01
        11,2025-01-01,
        12,2025-01-01,2021-01-01";
    let roster = tables(&[(Roster, text)]).roster.unwrap();
    let standing = |id| roster.standing(id, day("2025-03-03"), day("2025-03-16"));
    assert_eq!(["00412", "a7", "9", "11", "12"].map(standing), [Standing::Employed; 5]);
    let others = [Standing::NotYetHired(day("2025-03-17")), Standing::Left(day("2025-03-02")), Standing::Unknown];
    assert_eq!(["8", "10", "13"].map(standing), others);
}

#[test]
fn an_exchange_rate_lasts_seven_days() {
    let rates = tables(&[(Fx, "date,currency,rate\n2025-03-14,EUR,1.089\n2025-03-13,EUR,1.083")]).fx.unwrap();
    let rate = |on| rates.on("EUR", day(on)).map(|(day, rate)| format!("{day} {rate}")).unwrap_or_default();
    let found = ["2025-03-12", "2025-03-13", "2025-03-21", "2025-03-22"].map(rate);
    assert_eq!(found, ["", "2025-03-13 1.083", "2025-03-14 1.089", ""]);
}

#[test]
fn the_ecb_file_is_crossed_through_the_euro() {
    let file = "Date,USD,JPY,CYP,GBP,\n2025-03-14,1.0889,161.88,N/A,0.84183,\n2025-03-13,N/A,160.64,N/A,0.83778,";
    let rates = |base| -> Vec<String> { parse(Fx, file, base).unwrap().rows.iter().map(|row| row.join(" ")).collect() };
    assert_eq!(
        rates(None),
        ["2025-03-14 EUR 1.0889", "2025-03-14 JPY 0.00672658759575", "2025-03-14 GBP 1.29349156005"]
    );
    assert_eq!(rates(Some("eur"))[0], "2025-03-14 USD 0.918357975939");
    assert_eq!(parse(Fx, file, Some("CAD")).unwrap_err().code, Code::BadTable);
    assert_eq!(parse(Fx, file, Some("dollars")).unwrap_err().code, Code::Usage);
}

const PLACES: [(&str, &str, &str); 6] = [
    ("federal", "US", ""),
    ("state", "CA", ""),
    ("state", "WA", ""),
    ("municipal", "WA", "Seattle"),
    ("municipal", "CA", "Oakland"),
    ("municipal", "TX", "Austin"),
];

proptest! {
    #![proptest_config(seeded(300))]

    /// Each rule is a place, a first day and perhaps a number of days.
    #[test]
    fn look_up_agrees_with_a_brute_force_search(
        rules in prop::collection::vec((0..PLACES.len(), 0u64..30, prop::option::weighted(0.85, 1u64..8)), 1..10),
    ) {
        let date = |number| day("2024-12-20") + Days::new(number);
        let covers = |&(_, start, days): &(usize, u64, Option<u64>), on| start <= on && days.is_none_or(|days| on < start + days);
        let mut text = RULES.to_owned();
        for (id, &(place, start, days)) in rules.iter().enumerate() {
            let ((level, state, locality), end) = (PLACES[place], days.map(|days| date(start + days).to_string()));
            write!(text, "\n{id},{level},{state},{locality},{},{},10", date(start), end.unwrap_or_default()).unwrap();
        }
        let count = |place, on| rules.iter().filter(|rule| rule.0 == place && covers(rule, on)).count();
        if (0..PLACES.len()).any(|place| (0..40).any(|on| count(place, on) > 1)) {
            prop_assert_eq!(parse(Rules, &text, None).unwrap_err().code, Code::RuleOverlap);
            return Ok(());
        }
        let table = tables(&[(Rules, &text)]).rules.unwrap();
        for state in ["US", "CA", "WA", "TX", "NY"] {
            for (locality, on) in ["", "Seattle", "Oakland", "Austin"].into_iter().flat_map(|name| (0..40).map(move |on| (name, on))) {
                let search = |place| rules.iter().position(|rule| PLACES[rule.0] == place && covers(rule, on));
                let right = [("municipal", state, locality), ("state", state, ""), PLACES[0]].into_iter().find_map(search);
                let found = table.in_force(state, locality, date(on), &mut String::new());
                prop_assert_eq!(found.map(|rule| rule.id.clone()), right.map(|id| id.to_string()));
            }
        }
    }
}
