//! Records that are written out in each shape are read back the same. Every name and figure is made up.

use std::collections::BTreeMap;
use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use vouch_engine::view::{FieldSource, IngestOptions, LoadStatus, PayCalendar, PayFrequency, TotalOutcome};

use crate::scratch::Scratch;

const NAMES: [&str; 5] = ["Ada Quill", "Bo Tern", "Cy Marsh", "Di Fenn", "Ed Holt"];
/// The days of one week of March 2025, from Monday.
const DAYS: std::ops::Range<usize> = 17..22;

/// One day's work, in quarters of an hour.
#[derive(Debug, Clone, Copy)]
struct Shift {
    day: usize,
    start: usize,
    length: usize,
}

/// Each person's shifts.
type Week = Vec<Vec<Shift>>;

fn weeks() -> impl Strategy<Value = Week> {
    let days = prop::sample::subsequence(DAYS.collect::<Vec<_>>(), 2..=DAYS.len());
    // A person starts at about one time all week, which for some is late at night.
    let person =
        (days, 20..92usize, prop::collection::vec(9..42usize, DAYS.len())).prop_map(|(days, start, lengths)| {
            days.into_iter().zip(lengths).map(|(day, length)| Shift { day, start, length }).collect::<Vec<_>>()
        });
    prop::collection::vec(person, 2..=NAMES.len())
}

fn hours(quarters: usize) -> String {
    format!("{}.{:02}", quarters / 4, quarters % 4 * 25)
}

fn date(day: usize) -> String {
    format!("03/{day}/2025")
}

fn twelve_hour(quarters: usize) -> String {
    let hour = quarters / 4 % 24;
    format!("{}:{:02} {}", (hour + 11) % 12 + 1, quarters % 4 * 15, if hour < 12 { "AM" } else { "PM" })
}

fn sum<'a>(shifts: impl IntoIterator<Item = &'a Shift>) -> String {
    hours(shifts.into_iter().map(|shift| shift.length).sum())
}

fn on(shifts: &[Shift], day: usize) -> String {
    shifts.iter().find(|shift| shift.day == day).map(|shift| hours(shift.length)).unwrap_or_default()
}

/// A heading, then for each person what `opening` gives, a line for each shift, and what `closing` gives.
fn by_person(
    week: &Week,
    heading: &str,
    opening: impl Fn(usize, &[Shift]) -> String,
    line: impl Fn(usize, usize, Shift) -> String,
    closing: impl Fn(&[Shift]) -> String,
) -> String {
    let mut text = heading.to_owned();
    for (person, shifts) in week.iter().enumerate() {
        text += &opening(person, shifts);
        shifts.iter().enumerate().for_each(|(nth, &shift)| writeln!(text, "{}", line(person, nth, shift)).unwrap());
        text += &closing(shifts);
    }
    text
}

/// The week in each shape, with the step that it needs.
fn timesheets(week: &Week) -> Vec<(&'static str, String)> {
    let who = |person: usize| format!("{},{}", 101 + person, NAMES[person]);
    let label = |person: usize| format!("{} ({})", NAMES[person], 101 + person);
    let worked = |shift: Shift| format!("{},{}", date(shift.day), hours(shift.length));
    let (no_opening, no_closing) = (|_: usize, _: &[Shift]| String::new(), |_: &[Shift]| String::new());
    let everyone = || 0..week.len();
    let mut punches = Vec::new();
    for (person, shifts) in week.iter().enumerate() {
        for &Shift { day, start, length } in shifts {
            let stamp = |at: usize| format!("2025-03-{} {:02}:{:02}", day + at / 96, at / 4 % 24, at % 4 * 15);
            punches.extend([(stamp(start), person, "In"), (stamp(start + length), person, "Out")]);
        }
    }
    punches.sort();
    let punches = punches.iter().rev().map(|(time, person, way)| format!("{},{time},{way}\n", who(*person)));
    let cells =
        |cell: &dyn Fn(usize) -> String, all: std::ops::Range<usize>| all.map(cell).collect::<Vec<_>>().join(",");
    let days_across =
        everyone().map(|at| format!("{},{},{}\n", who(at), cells(&|day| on(&week[at], day), DAYS), sum(&week[at])));
    let people_across = DAYS.map(|day| format!("{},{}\n", date(day), cells(&|at| on(&week[at], day), everyone())));
    vec![
        (
            "group-rows",
            by_person(
                week,
                "Employee ID,Name,Date,Hours\n",
                |person, shifts| format!("{},,{}\n", who(person), sum(shifts)),
                |_, _, shift| format!(",,{}", worked(shift)),
                no_closing,
            ),
        ),
        (
            "fill-down",
            by_person(
                week,
                "Employee ID,Name,Date,Hours\n",
                no_opening,
                |person, nth, shift| format!("{},{}", if nth == 0 { who(person) } else { ",".into() }, worked(shift)),
                no_closing,
            ),
        ),
        (
            "blocks",
            by_person(
                week,
                "Timecards\n",
                |person, _| format!("\nEmployee: {}\nDate,Hours,Job\n", label(person)),
                |_, _, shift| format!("{},Roof", worked(shift)),
                |shifts| format!("Total,{},\n", sum(shifts)),
            ),
        ),
        (
            "in-and-out",
            by_person(
                week,
                "Employee ID,Name,Date,Time In,Time Out,Unpaid Break (min)\n",
                no_opening,
                |person, _, Shift { day, start, length }| {
                    format!(
                        "{},{},{},{},30",
                        who(person),
                        date(day),
                        twelve_hour(start),
                        twelve_hour(start + length + 2)
                    )
                },
                no_closing,
            ),
        ),
        ("punch-log", format!("Employee ID,Name,Timestamp,Status\n{}", punches.collect::<String>())),
        ("days-across", format!("Employee ID,Name,{},Total\n{}", cells(&date, DAYS), days_across.collect::<String>())),
        ("people-across", format!("Date,{}\n{}", cells(&label, everyone()), people_across.collect::<String>())),
    ]
}

/// The week's pay at 21.00 an hour, as registers without days.
fn registers(week: &Week) -> Vec<(&'static str, String)> {
    let quarters = |person: usize| week[person].iter().map(|shift| shift.length).sum::<usize>();
    let pay = |quarters: usize| hours(quarters * 21);
    let everyone = || 0..week.len();
    let all: usize = everyone().map(quarters).sum();
    let row = |cell: &dyn Fn(usize) -> String| everyone().map(cell).collect::<Vec<_>>().join(",");
    let headless = everyone()
        .map(|at| format!("{},2025-03-17,2025-03-23,${},{},TX\n", 101 + at, pay(quarters(at)), hours(quarters(at))));
    let summary = format!(
        "Pay period 03/17/2025 - 03/23/2025\nItem,{},Total\nHours,{},{}\nGross pay,{},{}\n",
        row(&|at| format!("{} ({})", NAMES[at], 101 + at)),
        row(&|at| hours(quarters(at))),
        hours(all),
        row(&|at| pay(quarters(at))),
        pay(all),
    );
    vec![("no-headings", headless.collect()), ("people-across", summary)]
}

pub fn from_suggestions(record_type: &str, source: &str) -> IngestOptions {
    let (record_type, source) = (Some(record_type.into()), Some(source.into()));
    let mut options = IngestOptions { record_type, source, accept_suggestions: true, ..IngestOptions::default() };
    options.settings.mapping.insert("tax_jurisdiction".into(), FieldSource::Fixed { value: "TX".into() });
    let first_day = Some("2025-03-17".into());
    options.settings.calendar =
        Some(PayCalendar { frequency: PayFrequency::Weekly, first_day, ..PayCalendar::default() });
    options
}

/// The hours that a file loads, by id and any work date.
fn read_back(scratch: &Scratch, record_type: &str, step: &str, text: &str) -> BTreeMap<String, String> {
    let source = format!("{record_type} {step}");
    let load = scratch.ingest(text, &from_suggestions(record_type, &source));
    let load = load.unwrap_or_else(|problem| panic!("{problem}\n{text}"));
    let steps: Vec<&str> =
        load.readings.iter().filter(|it| it.setting == "shape").map(|it| it.value.as_str()).collect();
    assert_eq!(
        (load.status, load.rows.quarantined, &steps[..]),
        (LoadStatus::Loaded, 0, &[step][..]),
        "{:?}\n{text}",
        load.holds
    );
    assert_eq!(text.contains("Total") || step == "group-rows", !load.control_totals.is_empty(), "{text}");
    assert!(load.control_totals.iter().all(|total| total.outcome == TotalOutcome::Agrees));
    let line = |record: &BTreeMap<String, String>| {
        (format!("{} {}", record["employee_id"], record["work_date"]), record["hours_worked"].clone())
    };
    scratch.records(record_type, Some(&source)).iter().map(line).collect()
}

proptest! {
    #![proptest_config(Config { cases: 8, rng_seed: RngSeed::Fixed(12), failure_persistence: None, max_shrink_iters: 8, ..Config::default() })]

    #[test]
    fn records_in_each_shape_are_read_back_the_same(week in weeks()) {
        let scratch = Scratch::new();
        let shifts = week.iter().enumerate().flat_map(|(person, shifts)| shifts.iter().map(move |shift| (person, shift)));
        let by_day: BTreeMap<_, _> =
            shifts.map(|(person, shift)| (format!("{} 2025-03-{}", 101 + person, shift.day), hours(shift.length))).collect();
        for (step, text) in timesheets(&week) {
            prop_assert_eq!(&read_back(&scratch, "timesheet", step, &text), &by_day, "{}", text);
        }
        let by_person: BTreeMap<_, _> =
            week.iter().enumerate().map(|(person, shifts)| (format!("{} ", 101 + person), sum(shifts))).collect();
        for (step, text) in registers(&week) {
            prop_assert_eq!(&read_back(&scratch, "payroll", step, &text), &by_person, "{}", text);
        }
    }
}

#[test]
fn a_punch_log_is_recognised_though_its_first_rows_are_all_of_one_morning() {
    let punches = |time: &str, way: &str| -> String {
        (1000..1500).map(|badge| format!("{badge},2025-03-17 {time},{way}\n")).collect()
    };
    let text = format!("Badge,Timestamp,Status\n{}{}", punches("08:00", "In"), punches("16:30", "Out"));
    let hours = read_back(&Scratch::new(), "timesheet", "punch-log", &text);
    assert_eq!((hours.len(), hours["1499 2025-03-17"].as_str()), (500, "8.50"));
}
