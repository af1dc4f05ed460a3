//! Seeded property tests of the promises that hold for every file. All rows are made up.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use rust_decimal::Decimal;
use vouch_engine::Severity;
use vouch_engine::view::{DateOrder, DecimalMark, IngestOptions, Load, LoadStatus, Repeats};
use vouch_engine::view::{RowFilter, RowQuery, RowState};

use crate::scratch::{Scratch, lenient};

const HEADINGS: [&str; 7] = [
    "employee_id",
    "pay_period_start",
    "pay_period_end",
    "gross_pay",
    "hours_worked",
    "tax_jurisdiction",
    "employee_name",
];
const IN_ORDER: [usize; 7] = [0, 1, 2, 3, 4, 5, 6];

type Line = [String; 7];

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2025),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// Good lines, each for another employee.
fn good_lines() -> impl Strategy<Value = Vec<Line>> {
    let names = vec!["José Núñez", "O'Neil, Zoë", "Ann \"Jo\" Lee", "A;B|C", "Two\nLines", "Tab\tbed", "=1+2", ""];
    let line = (0i64..2_000_000, 0i64..9_000, select(vec!["CA", "tx", "New York"]), select(names));
    prop::collection::vec(line, 1..12).prop_map(|lines| {
        let line = |(id, (cents, hours, state, name)): (usize, (i64, i64, &str, &str))| {
            let (id, pay, hours) = (format!("{id:04}"), Decimal::new(cents, 2), Decimal::new(hours, 2));
            [&id, "03/03/2025", "03/16/2025", &pay.to_string(), &hours.to_string(), state, name].map(str::to_owned)
        };
        lines.into_iter().enumerate().map(line).collect()
    })
}

/// The same with some cells spoiled, or taken from another line so that keys repeat.
fn faulty_lines() -> impl Strategy<Value = Vec<Line>> {
    let junk = prop_oneof![
        select(vec!["", "0000", "-5.00", "02/30/2025", "ZZ", "1.005"]).prop_map(str::to_owned),
        "\\PC{0,6}"
    ];
    (good_lines(), prop::collection::vec((any::<Index>(), 0usize..7, junk), 0..6)).prop_map(|(mut lines, changes)| {
        for (line, cell, junk) in changes {
            line.get_mut(&mut lines)[cell] = junk;
        }
        lines
    })
}

fn written(lines: &[Line], order: &[usize], delimiter: u8) -> String {
    let mut csv = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    for line in std::iter::once(&HEADINGS.map(str::to_owned)).chain(lines) {
        csv.write_record(order.iter().map(|&at| &line[at])).unwrap();
    }
    String::from_utf8(csv.into_inner().unwrap()).unwrap()
}

/// Leaves nothing about formats to ask.
fn answered(repeats: Repeats) -> IngestOptions {
    let mut options = lenient("payroll", "vendor");
    (options.settings.date_order, options.settings.decimal) = (Some(DateOrder::Mdy), Some(DecimalMark::Point));
    options.settings.repeats = Some(repeats);
    options
}

fn any_repeats() -> impl Strategy<Value = Repeats> {
    select(vec![Repeats::Quarantine, Repeats::Keep, Repeats::Sum])
}

/// The counts agree with each other and with the rows that can be listed, and the money adds up.
fn assert_reconciles(scratch: &Scratch, load: &Load) {
    let counts = &load.rows;
    assert_eq!(counts.read, counts.accepted + counts.quarantined);
    let query = RowQuery { filter: RowFilter::All, from: 0, backwards: false, limit: 200 };
    let rows = scratch.workspace.rows(&load.id, &query).unwrap().rows;
    let count = |state| rows.iter().filter(|row| row.state == state).count() as u64;
    let listed = [RowState::Accepted, RowState::Quarantined, RowState::SetAside].map(count);
    assert_eq!(listed, [counts.accepted, counts.quarantined, counts.set_aside]);
    assert!(rows.iter().all(|row| row.faults.is_empty() == (row.state != RowState::Quarantined)));
    for money in &load.money {
        let sum = |figures: &[&String]| figures.iter().map(|text| text.parse::<Decimal>().unwrap()).sum::<Decimal>();
        assert_eq!(sum(&[&money.in_file, &money.fixes, &money.rounding]), sum(&[&money.accepted, &money.quarantined]));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_row_is_accepted_or_quarantined(lines in faulty_lines(), repeats in any_repeats()) {
        let scratch = Scratch::new();
        let load = scratch.ingest(written(&lines, &IN_ORDER, b','), &answered(repeats)).unwrap();
        prop_assert_eq!(load.rows.read, lines.len() as u64);
        assert_reconciles(&scratch, &load);
    }

    #[test]
    fn any_bytes_reconcile_or_get_a_message(
        lines in good_lines(),
        damage in prop::collection::vec((any::<Index>(), 0usize..12, prop::collection::vec(
            prop_oneof![3 => select(&b",;\"'\r\n\t.-0 "[..]), 1 => any::<u8>()], 0..6,
        )), 1..6),
        repeats in any_repeats(),
    ) {
        let mut bytes = written(&lines, &IN_ORDER, b',').into_bytes();
        for (at, removed, inserted) in damage {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), inserted);
        }
        let scratch = Scratch::new();
        match scratch.ingest(&bytes, &answered(repeats)) {
            Ok(load) => assert_reconciles(&scratch, &load),
            Err(problem) => {
                prop_assert!(matches!(problem.code.severity(), Severity::Refused | Severity::NeedsAnswer), "{}", problem);
                prop_assert!(scratch.records("payroll", None).is_empty());
            }
        }
    }

    #[test]
    fn another_delimiter_encoding_or_column_order_gives_the_same_checksums(
        lines in good_lines(),
        order in Just(IN_ORDER.to_vec()).prop_shuffle(),
        delimiter in select(&b",;\t|"[..]),
        encoding in select(vec!["utf-8", "windows-1252", "macintosh", "utf-16le", "utf-16be"]),
    ) {
        let text = written(&lines, &order, delimiter);
        let bytes: Vec<u8> = match encoding {
            "utf-16le" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => encoding_rs::Encoding::for_label(encoding.as_bytes()).unwrap().encode(&text).0.into_owned(),
        };
        let (scratch, mut stated) = (Scratch::new(), lenient("payroll", "other"));
        stated.read.encoding = Some(encoding.into());
        scratch.ingest(written(&lines, &IN_ORDER, b','), &lenient("payroll", "plain")).unwrap();
        scratch.ingest(bytes, &stated).unwrap();
        let checksums = |source| -> BTreeSet<String> {
            scratch.records("payroll", Some(source)).into_iter().map(|record| record["row_checksum"].clone()).collect()
        };
        prop_assert_eq!(checksums("plain").len(), lines.len());
        prop_assert_eq!(checksums("plain"), checksums("other"));
    }

    #[test]
    fn a_second_load_changes_nothing(lines in faulty_lines(), repeats in any_repeats()) {
        let (scratch, options) = (Scratch::new(), answered(repeats));
        let text = written(&lines, &IN_ORDER, b',');
        let first = scratch.ingest(&text, &options).unwrap();
        prop_assert_eq!(first.status, LoadStatus::Loaded);
        let records = scratch.records("payroll", None);

        let again = scratch.ingest(&text, &options).unwrap();
        prop_assert!(again.already_loaded);
        prop_assert_eq!((&again.id, &again.rows), (&first.id, &first.rows));
        prop_assert_eq!(&scratch.records("payroll", None), &records);

        // Other bytes with the same rows are a new load, in which no record is new.
        let resaved = scratch.ingest(written(&lines, &IN_ORDER, b';'), &options).unwrap().rows;
        prop_assert_eq!((resaved.inserted, resaved.updated, resaved.retired), (0, 0, 0));
        prop_assert_eq!(&scratch.records("payroll", None), &records);
    }
}
