//! Valid files of each format, damaged at random, never panic, hang or lose a row.

use std::io::{Cursor, Read as _};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::{Read, read_with, writers};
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
