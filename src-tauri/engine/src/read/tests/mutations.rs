//! Valid files of each format, damaged at random, never panic, hang or lose a row.

use std::io::{Cursor, Read as _};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::{Read, pdf_writer, read_with, writers};
use crate::model::data::ReadOptions;
use crate::model::problem::Severity;

/// Where, how many bytes to take out, and what to put in.
type Edit = (Index, usize, Vec<u8>);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let marks = prop::sample::select(b"\"\"',,;\t\\\r\n\n<>&/= 09\0\xff".to_vec());
    let bytes = prop::collection::vec(prop_oneof![3 => marks, 1 => any::<u8>()], 0..3);
    prop::collection::vec((any::<Index>(), 0..3_usize, bytes), 1..4)
}

fn mutate(bytes: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for (at, remove, insert) in edits {
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..(at + remove).min(bytes.len()), insert.iter().copied());
    }
    bytes
}

/// Damages one part of an archive, which damage to the archive itself would seldom reach.
fn mutate_part(archive: &[u8], which: &Index, edits: &[Edit]) -> Vec<u8> {
    let mut zip = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    let mut parts = Vec::new();
    for index in 0..zip.len() {
        let (name, mut bytes) = (zip.name_for_index(index).unwrap().unwrap().into_owned(), Vec::new());
        zip.by_index(index).unwrap().read_to_end(&mut bytes).unwrap();
        if !name.contains("theme") && !name.starts_with("docProps") {
            parts.push((name, bytes));
        }
    }
    let which = which.index(parts.len());
    parts[which].1 = mutate(&parts[which].1, edits);
    writers::zipped(&parts)
}

/// The file is refused with a reason, or every row from the first to the last is accounted for once.
fn check(bytes: &[u8]) -> Option<Read> {
    match read_with(bytes, &ReadOptions::default()) {
        Err(problem) => {
            assert!(matches!(problem.code.severity(), Severity::Refused | Severity::NeedsAnswer), "{problem:?}");
            None
        }
        Ok(file) => {
            let titles = file.table.titles.rows().map(|row| row.index);
            let numbers: Vec<u64> =
                titles.chain([file.table.header_row]).chain(file.places.iter().map(|place| place.0)).collect();
            assert!(numbers.iter().copied().eq(1..=numbers.len() as u64), "{numbers:?}");
            Some(file)
        }
    }
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn damage_to_one_line_of_text_leaves_the_other_rows_whole(
        delimiter in prop::sample::select(vec![",", ";", "\t", "|"]),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        quote in prop::sample::select(vec!["", "\""]),
        victim in 1..9_usize,
        edits in edits(),
    ) {
        let cells = |n: usize| [format!("E{n}"), format!("Ada {n}"), "2025-03-03".into(), "80".into(), format!("{n}00.50")];
        let line = |n: usize| cells(n).map(|cell| format!("{quote}{cell}{quote}")).join(delimiter).into_bytes();
        let mut lines: Vec<Vec<u8>> = (0..9).map(line).collect();
        lines[0] = writers::HEADERS.replace('|', delimiter).into_bytes();
        lines[victim] = mutate(&lines[victim], &edits);
        lines.push(Vec::new());
        if let Some(file) = check(&lines.join(line_end.as_bytes())) {
            for n in (1..9).filter(|&n| n != victim) {
                prop_assert!(file.rows.contains(&cells(n).join("|")), "row {} of {:?}", n, file.rows);
            }
        }
    }

    #[test]
    fn any_text_is_read_or_refused(text in "[a1é,;\t|\"' \\\\\r\n:#=]{0,60}") {
        check(text.as_bytes());
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_damaged_workbook_is_read_or_refused(edits in edits(), which in any::<Index>()) {
        for (_, bytes) in writers::every_workbook() {
            let damaged = check(&mutate(&bytes, &edits));
            if bytes.starts_with(b"PK") {
                // An archive has checksums, so one that is still read is read whole.
                if let Some(file) = damaged.filter(|file| file.setting("format") != "text") {
                    prop_assert_eq!(file.rows.len(), writers::ROWS.len());
                }
                check(&mutate_part(&bytes, &which, &edits));
            }
        }
        check(&writers::compound("Workbook", &mutate(&writers::xls_records(), &edits)));
    }
}

/// Each person's id, name, hours and gross.
fn people() -> impl Strategy<Value = Vec<[String; 4]>> {
    let person = (
        "[0-9]{1,6}",
        "[A-Z][a-z]{2,7},?( [A-Z][a-z]{3,7}){1,2}",
        "[1-9]?[0-9]\\.[0-9]{2}",
        "([1-9],[0-9]{2})?[1-9]\\.[0-9]{2}",
    );
    prop::collection::vec(person.prop_map(|(id, name, hours, gross)| [id, name, hours, gross]), 2..12)
}

fn as_pdf(people: &[[String; 4]]) -> Vec<u8> {
    let rows: Vec<[&str; 4]> = people.iter().map(|person| person.each_ref().map(String::as_str)).collect();
    pdf_writer::pdf(&rows.chunks(6).map(|rows| pdf_writer::table(rows, 0.0)).collect::<Vec<_>>())
}

fn as_json(people: &[[String; 4]]) -> Vec<u8> {
    let record = |[id, name, hours, gross]: &[String; 4]| {
        format!(r#"{{"id": "{id}", "name": "{name}", "time": {{"hours": {hours}}}, "gross": "{gross}"}}"#)
    };
    format!(r#"{{"data": [{}]}}"#, people.iter().map(record).collect::<Vec<_>>().join(",\n")).into_bytes()
}

fn as_printed_text(people: &[[String; 4]]) -> Vec<u8> {
    let headings = ["id", "name", "hours", "gross pay"].map(String::from);
    let line = |[id, name, hours, gross]: &[String; 4]| format!("{id:>6}  {name:<28}{hours:>6} {gross:>10}\n");
    std::iter::once(&headings).chain(people).map(line).collect::<String>().into_bytes()
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn people_who_are_printed_or_sent_as_json_are_read_back(people in people()) {
        for bytes in [as_pdf(&people), as_json(&people), as_printed_text(&people)] {
            let mut rows = check(&bytes).unwrap().rows;
            rows.retain(|row| row.starts_with(|first: char| first.is_ascii_digit()));
            prop_assert_eq!(rows, people.iter().map(|person| person.join("|")).collect::<Vec<_>>());
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_damaged_pdf_json_or_report_is_read_or_refused(people in people(), edits in edits()) {
        for bytes in [as_pdf(&people[..2]), as_json(&people), as_printed_text(&people)] {
            check(&mutate(&bytes, &edits));
        }
    }
}
