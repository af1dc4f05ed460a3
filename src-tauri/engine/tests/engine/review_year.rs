//! A seeded year of made-up pay: an ordinary one raises little, and each mistake planted in it is found.

use std::collections::BTreeSet;

use chrono::{Days, NaiveDate};
use vouch_engine::Code;
use vouch_engine::view::{Load, Repeats, TableKind};

use crate::review::import;
use crate::scratch::{Scratch, lenient};

const PEOPLE: usize = 200;
const PERIODS: u64 = 26;

/// A linear congruential generator, so that the year is the same on every machine.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % sides
    }
}

#[derive(Clone)]
struct Line {
    id: usize,
    start: NaiveDate,
    code: &'static str,
    pay: String,
    hours: u64,
    ssn: usize,
}

/// People get raises, work overtime, take unpaid days, and now and then leave and are replaced.
fn year() -> Vec<Vec<Line>> {
    let mut dice = Dice(2025);
    let mut staff: Vec<(usize, u64)> = (1..=PEOPLE).map(|id| (id, 1800 + dice.roll(4000))).collect();
    let mut next_id = PEOPLE + 1;
    let period = |period: u64| {
        let start = NaiveDate::from_ymd_opt(2025, 1, 6).unwrap() + Days::new(14 * period);
        if period % 4 == 3 {
            staff[20 + dice.roll(180) as usize].0 = next_id;
            next_id += 1;
        }
        let mut lines = Vec::new();
        for (id, rate) in &mut staff {
            if dice.roll(26) == 0 {
                *rate += *rate * (2 + dice.roll(7)) / 100;
            }
            let line = |code, hours: u64, rate: u64| {
                let pay = format!("{}.{:02}", hours * rate / 100, hours * rate % 100);
                Line { id: *id, start, code, pay, hours, ssn: *id }
            };
            lines.push(line("REG", if dice.roll(25) == 0 { 72 } else { 80 }, *rate));
            if dice.roll(5) == 0 {
                lines.push(line("OT", 1 + dice.roll(10), *rate * 3 / 2));
            }
        }
        lines
    };
    (0..PERIODS).map(period).collect()
}

fn load(scratch: &Scratch, lines: &[Line], source: &str) -> Load {
    let mut text =
        "employee_id,pay_period_start,pay_period_end,earning_code,gross_pay,hours_worked,tax_jurisdiction,ssn\n"
            .to_owned();
    for Line { id, start, code, pay, hours, ssn } in lines {
        text.push_str(&format!("{id},{start},{},{code},{pay},{hours},CA,123-45-{ssn:04}\n", *start + Days::new(13)));
    }
    let mut options = lenient("payroll", source);
    options.settings.repeats = Some(Repeats::Keep);
    scratch.ingest(text, &options).unwrap()
}

fn subjects(load: &Load, code: Code) -> Vec<&str> {
    let groups = load.review.groups.iter().filter(|group| group.code == code);
    groups.flat_map(|group| &group.findings).map(|finding| finding.subject.as_str()).collect()
}

#[test]
fn an_ordinary_year_flags_under_one_paycheck_in_a_hundred() {
    let (scratch, mut flagged, mut codes) = (Scratch::new(), 0, BTreeSet::new());
    for (period, lines) in year().iter().enumerate() {
        let review = load(&scratch, lines, "acme").review;
        flagged += review.groups.iter().map(|group| group.count).sum::<u64>();
        codes.extend(review.groups.iter().map(|group| group.code));
        let recent = review.comparison.unwrap().recent;
        assert_eq!(recent.len(), (period + 1).min(8));
        assert!(recent.iter().all(|period| period.totals.headcount == PEOPLE as u64));
    }
    println!("{flagged} of {} paychecks were flagged", PEOPLE as u64 * PERIODS);
    assert!(flagged * 100 < PEOPLE as u64 * PERIODS, "{flagged}");
    assert_eq!(codes, BTreeSet::from([Code::PayChange, Code::NewEmployee, Code::MissingEmployee]));
}

#[test]
fn each_mistake_planted_in_the_year_is_found() {
    type Plant = fn(&mut Vec<Line>);
    let plants: [(Code, &str, Plant); 11] = [
        (Code::PayChange, "Employee 1", |lines| lines[0].pay = lines[0].pay.replace('.', "0.")),
        (Code::BelowMinimumWage, "Employee 1", |lines| lines[0].pay = "1000.00".into()),
        (Code::MissingEmployee, "Employee 2", |lines| lines.retain(|line| line.id != 2)),
        (Code::NewEmployee, "Employee 900", |lines| lines.push(Line { id: 900, ssn: 900, ..lines[0].clone() })),
        (Code::NotOnRoster, "Employee 901", |lines| lines.push(Line { id: 901, ssn: 901, ..lines[0].clone() })),
        (Code::SharedSsn, "Employee 902", |lines| lines.push(Line { id: 902, ..lines[0].clone() })),
        (Code::ImpossibleHours, "Employee 1", |lines| lines[0].hours = 800),
        (Code::PartlyQuarantined, "Employee 1", |lines| {
            lines.push(Line { code: "PTO", pay: "tbd".into(), ..lines[0].clone() })
        }),
        (Code::IdenticalRows, "Employee 1", |lines| lines.push(lines[0].clone())),
        (Code::Currency, "Employee 1", |lines| lines[0].pay.insert(0, '€')),
        (Code::OverlappingPeriod, "Employee 1", |lines| lines[0].start = lines[0].start - Days::new(7)),
    ];
    let (scratch, mut year) = (Scratch::new(), year());
    let roster: String = (1..=900).map(|id| format!("{id}\n")).collect();
    import(&scratch, TableKind::Roster, &format!("employee_id\n{roster}"));
    let rules = "rule_id,level,state,locality,effective_start,effective_end,minimum_wage,verified_through\n\
                 CA-25,state,CA,,2025-01-01,,16.50,2025-12-15\n";
    import(&scratch, TableKind::Rules, rules);
    for (period, lines) in year[..24].iter_mut().enumerate() {
        let planted = plants.get(period / 2).filter(|_| period % 2 == 1);
        planted.iter().for_each(|(.., plant)| plant(lines));
        let load = load(&scratch, lines, "acme");
        if let Some((code, subject, _)) = planted {
            assert!(subjects(&load, *code).contains(subject), "{code:?} in {:#?}", load.review.groups);
        }
    }
    let twice = load(&scratch, &year[23], "acme again");
    let groups: Vec<_> = twice.review.groups.iter().map(|group| (group.code, group.count)).collect();
    assert_eq!(groups, [(Code::AlreadyLoaded, year[23].len() as u64)]);
    let last = load(&scratch, &year[25], "acme");
    assert_eq!(subjects(&last, Code::PeriodGap), ["December 8 to December 21, 2025"]);
    assert_eq!(subjects(&last, Code::RulesStale), ["California (CA-25)"]);
}
