//! Chooses the sheet with the data, or asks.

use super::grid::Surveyed;
use crate::model::data::{Origin, Reading};
use crate::model::problem::{Code, Problem, Result};
use crate::read::header::{Head, Headings, is_value};
use crate::read::{IsHeading, format, reading};

pub(in crate::read) struct Chosen {
    pub index: usize,
    pub names: Vec<String>,
    pub head: Head,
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
    /// Of its first record: which cells are filled, and whether with a figure.
    shape: Vec<(usize, bool)>,
}

pub(super) fn choose(mut sheets: Vec<Surveyed>, given: Option<&str>, is_heading: IsHeading<'_>) -> Result<Chosen> {
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let (index, origin, evidence) = match given {
        Some(given) => (named(&names, given)?, Origin::Given, "You chose this sheet.".to_owned()),
        None => {
            let (index, evidence) = detect(&sheets, is_heading)?;
            (index, Origin::Detected, evidence)
        }
    };
    let Surveyed { name, head, problem, .. } = sheets.swap_remove(index);
    problem.map_or(Ok(()), Err)?;
    let empty = || Problem::new(Code::EmptyFile, format!("The sheet \"{name}\" is empty."));
    let headings = head.headings(is_heading)?.ok_or_else(empty)?;
    headings.require_columns(is_heading)?;
    let reading = reading("sheet", &format!("Sheet \"{name}\""), &name, origin, evidence);
    Ok(Chosen { index, names, head, headings, reading })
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

fn detect(sheets: &[Surveyed], is_heading: IsHeading<'_>) -> Result<(usize, String)> {
    let mut all = Vec::new();
    for (index, sheet) in sheets.iter().enumerate() {
        let Ok(Some(headings)) = sheet.head.headings(is_heading) else { continue };
        let below = || sheet.head.rows.rows().filter(|row| row.index > headings.row && !row.is_blank());
        let records = below().filter(|row| {
            row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                && row.cells.joined().bytes().any(|byte| byte.is_ascii_digit())
        });
        // A sheet that goes on from another may have no headings, and then its first row is a record too.
        let first = sheet.head.rows.rows().find(|row| row.index >= headings.row && row.cells.iter().any(is_value));
        let cells = first.iter().flat_map(|row| row.cells.iter()).enumerate().filter(|(_, cell)| !cell.is_empty());
        let shape = cells.map(|(at, cell)| (at, is_value(cell))).collect();
        let own = usize::from(headings.known < 2 && first.is_some_and(|row| row.index == headings.row));
        let (rows, records) = (below().count(), records.count());
        let (rows, records) = if all.is_empty() { (rows, records) } else { (rows + own, records + own) };
        all.push(Candidate { index, hidden: sheet.hidden, rows, records, shape, headings });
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
        sheet.shape.len() >= 4 && all.iter().any(|best| best.headings.known == most && best.shape == sheet.shape)
    };
    narrow(&|sheet| most < 2 || sheet.headings.known * 3 >= most * 2 || goes_on(sheet));
    narrow(&|sheet| sheet.rows > 0);
    narrow(&|sheet| sheet.records > 0);
    narrow(&|sheet| !sheet.hidden);
    match rivals[..] {
        // Either all is blank, or the row given for the headings is: reading the first sheet with rows says which.
        [] => sheets
            .iter()
            .position(|sheet| sheet.head.rows.len() > 0)
            .map(|at| (at, String::new()))
            .ok_or_else(format::empty),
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

fn question(sheets: &[Surveyed], rivals: &[&Candidate]) -> Problem {
    let names = quoted(rivals.iter().map(|rival| &sheets[rival.index].name));
    let message = format!("Several sheets have data: {names}. Which one should be loaded?");
    let question = Problem::new(Code::AmbiguousSheet, message).hint("Name it with --sheet.");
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
