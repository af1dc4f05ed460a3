//! Chooses the sheet with the data, or asks.

use super::cells::{Content, is_value};
use super::headings::Headings;
use crate::model::data::{Origin, ReadOptions, Reading};
use crate::model::problem::{Code, Problem, Result};
use crate::read::{IsHeading, Sheet, empty, reading};

pub(super) struct Chosen {
    pub index: usize,
    pub headings: Headings,
    pub reading: Reading,
}

/// A sheet that has headings.
struct Candidate {
    index: usize,
    headings: Headings,
    hidden: bool,
    /// The rows seen below the headings, and those of them with several cells and a digit.
    rows: usize,
    records: usize,
    /// What each cell of its first record holds, up to the last that is filled.
    pattern: Vec<Content>,
}

pub(super) fn choose(sheets: &[Sheet], options: &ReadOptions, is_heading: IsHeading<'_>) -> Result<Chosen> {
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let (index, origin, evidence) = match &options.sheet {
        Some(given) => (named(&names, given)?, Origin::Given, "You chose this sheet.".to_owned()),
        None => {
            let (index, evidence) = detect(sheets, options.header_row, is_heading)?;
            (index, Origin::Detected, evidence)
        }
    };
    let Sheet { name, head, problem, .. } = &sheets[index];
    problem.clone().map_or(Ok(()), Err)?;
    let empty = || Problem::new(Code::EmptyFile, format!("The sheet \"{name}\" is empty."));
    let headings = Headings::find(&head.rows, options.header_row, is_heading)?.ok_or_else(empty)?;
    headings.require_columns(is_heading)?;
    let reading = reading("sheet", &format!("Sheet \"{name}\""), name, origin, evidence);
    Ok(Chosen { index, headings, reading })
}

fn named(names: &[String], given: &str) -> Result<usize> {
    let loosely = || names.iter().position(|name| name.trim().to_lowercase() == given.trim().to_lowercase());
    names.iter().position(|name| name == given).or_else(loosely).ok_or_else(|| {
        Problem::usage(format!("The workbook has no sheet \"{given}\". Its sheets are {}.", quoted(names.iter())))
    })
}

fn quoted<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
}

fn detect(sheets: &[Sheet], header_row: Option<u64>, is_heading: IsHeading<'_>) -> Result<(usize, String)> {
    let mut all = Vec::new();
    for (index, sheet) in sheets.iter().enumerate() {
        let Ok(Some(headings)) = Headings::find(&sheet.head.rows, header_row, is_heading) else { continue };
        let below = || sheet.head.rows.rows().filter(|row| row.index > headings.row && !row.is_blank());
        let records = below().filter(|row| {
            row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                && row.cells.joined().bytes().any(|byte| byte.is_ascii_digit())
        });
        // A sheet that goes on from another may have no headings, and then its first row is a record too.
        let first = sheet.head.rows.rows().find(|row| row.index >= headings.row && row.cells.iter().any(is_value));
        let mut pattern: Vec<Content> = first.iter().flat_map(|row| row.cells.iter()).map(Content::of).collect();
        while pattern.pop_if(|last| *last == Content::Blank).is_some() {}
        let own = usize::from(headings.known < 2 && first.is_some_and(|row| row.index == headings.row));
        let (rows, records) = (below().count(), records.count());
        let (rows, records) = if all.is_empty() { (rows, records) } else { (rows + own, records + own) };
        all.push(Candidate { index, hidden: sheet.hidden, rows, records, pattern, headings });
    }
    let most = all.iter().map(|sheet| sheet.headings.known).max().unwrap_or(0);
    if let Some(problem) = sheets.iter().find_map(|sheet| sheet.problem.clone()).filter(|_| most < 2) {
        return Err(problem);
    }
    let mut rivals: Vec<&Candidate> = all.iter().collect();
    let mut narrow = |keep: &dyn Fn(&Candidate) -> bool| {
        if rivals.iter().any(|sheet| keep(sheet)) {
            rivals.retain(|sheet| keep(sheet));
        }
    };
    let goes_on = |sheet: &Candidate| {
        sheet.pattern.iter().filter(|content| **content != Content::Blank).count() >= 4
            && all.iter().any(|best| best.headings.known == most && best.pattern == sheet.pattern)
    };
    narrow(&|sheet| most < 2 || sheet.headings.known * 3 >= most * 2 || goes_on(sheet));
    narrow(&|sheet| sheet.rows > 0);
    narrow(&|sheet| sheet.records > 0);
    narrow(&|sheet| !sheet.hidden);
    match rivals[..] {
        // Either all is blank, or the row given for the headings is: reading the first sheet with rows says which.
        [] => sheets.iter().position(|sheet| sheet.head.rows.len() > 0).map(|at| (at, String::new())).ok_or_else(empty),
        [first, ..] if rivals.len() == 1 || first.rows == 0 => {
            let others = all.iter().filter(|other| other.index != first.index && other.rows > 0);
            let evidence = match quoted(others.map(|other| &sheets[other.index].name)) {
                others if others.is_empty() => "It is the only sheet with a table.".to_owned(),
                others => format!("Its table fits best. Not read: {others}."),
            };
            Ok((first.index, if first.hidden { format!("It is hidden in the workbook. {evidence}") } else { evidence }))
        }
        _ => Err(question(sheets, &rivals)),
    }
}

fn question(sheets: &[Sheet], rivals: &[&Candidate]) -> Problem {
    let names = quoted(rivals.iter().map(|rival| &sheets[rival.index].name));
    let message = format!("Several sheets have data: {names}. Which one should be loaded?");
    let question = Problem::new(Code::AmbiguousSheet, message);
    rivals.iter().fold(question, |question, rival| {
        let name = &sheets[rival.index].name;
        let headings: Vec<&str> =
            rival.headings.names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).take(4).collect();
        let rows = match rival.rows {
            1 => "1 row".to_owned(),
            rows @ ..=200 => format!("{rows} rows"),
            _ => "More than 200 rows".to_owned(),
        };
        // A sheet without headings starts with a record, which may be personal.
        let example = if rival.headings.known < 2 { rows } else { format!("{rows} under {}", headings.join(", ")) };
        question.choice("sheet", name, name, &example)
    })
}
