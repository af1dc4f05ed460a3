//! Chooses the sheets with the data, or asks. A sheet of pay is left out only by a person.

use super::candidate::Candidate;
use crate::model::data::{Origin, ReadOptions, Reading, SheetChoice};
use crate::model::problem::{Code, Problem, Result};
use crate::read::{IsHeading, Sheet, empty, reading};
use crate::shape::cells::Content;
use crate::shape::headings::Headings;

/// Joins the names of several sheets. No spreadsheet allows it in a name.
const BETWEEN_NAMES: &str = "/";

pub(in crate::shape) struct Chosen {
    pub index: usize,
    pub headings: Headings,
    /// The other sheets that are read, in the workbook's order.
    pub later: Vec<(usize, Headings)>,
    pub reading: Reading,
    /// What the source should remember. None where there was nothing to choose.
    pub choice: Option<SheetChoice>,
}

/// The names in the `sheet` option or reading, in the form in which names are compared.
pub(crate) fn sheet_names(joined: &str) -> impl Iterator<Item = String> {
    joined.split(BETWEEN_NAMES).map(folded)
}

fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

pub(in crate::shape) fn choose(
    sheets: &[Sheet],
    options: &ReadOptions,
    saved: Option<&SheetChoice>,
    is_heading: IsHeading<'_>,
) -> Result<Chosen> {
    let mut all = Vec::new();
    for (index, sheet) in sheets.iter().enumerate() {
        if let Ok(Some(headings)) = Headings::find(&sheet.head.rows, options.header_row, is_heading) {
            all.push(Candidate::new(index, sheet, headings, !all.is_empty()));
        }
    }
    let is_among = |names: &[String], sheet: &Sheet| names.iter().any(|name| folded(name) == folded(&sheet.name));
    let usual = saved.map(|saved| all.iter().filter(|it| it.rows > 0 && is_among(&saved.taken, it.sheet)));
    let usual: Vec<&Candidate<'_>> = usual.into_iter().flatten().collect();
    let (taken, origin, evidence) = match (&options.sheet, saved.filter(|_| !usual.is_empty())) {
        (Some(given), _) => (named(sheets, given)?, Origin::Given, "That is your choice.".to_owned()),
        (None, Some(saved)) => {
            let is_new =
                |it: &&Candidate<'_>| !is_among(&saved.taken, it.sheet) && !is_among(&saved.left_out, it.sheet);
            let new: Vec<_> = all.iter().filter(is_new).filter(|it| may_add_pay(it, usual[0])).collect();
            if !new.is_empty() {
                return Err(new_sheets_question(&usual, &new));
            }
            let evidence = "That was the choice for an earlier file from this source.".to_owned();
            (usual.iter().map(|it| it.index).collect(), Origin::Saved, evidence)
        }
        (None, None) => detect(sheets, &all).map(|(index, evidence)| (vec![index], Origin::Detected, evidence))?,
    };
    let headings = |&index: &usize| {
        let Sheet { name, head, problem, .. } = &sheets[index];
        problem.clone().map_or(Ok(()), Err)?;
        let empty = || Problem::new(Code::EmptyFile, format!("The sheet \"{name}\" is empty."));
        let headings = Headings::find(&head.rows, options.header_row, is_heading)?.ok_or_else(empty)?;
        headings.require_columns(is_heading).map(|()| (index, headings))
    };
    let mut later = taken.iter().map(headings).collect::<Result<Vec<_>>>()?;
    let (index, headings) = later.remove(0);

    let names: Vec<String> = taken.iter().map(|&index| sheets[index].name.clone()).collect();
    let others = || all.iter().filter(|other| !taken.contains(&other.index) && other.rows > 0);
    let evidence = match quoted(others().map(|other| &other.sheet.name)) {
        others if others.is_empty() => evidence,
        others => format!("{evidence} Not read: {others}."),
    };
    let label = format!("{} {}", if later.is_empty() { "Sheet" } else { "Sheets" }, quoted(names.iter()));
    let reading = reading("sheet", &label, &names.join(BETWEEN_NAMES), origin, evidence);
    let choice = match origin {
        Origin::Given => {
            Some(SheetChoice { taken: names, left_out: others().map(|it| it.sheet.name.clone()).collect() })
        }
        Origin::Saved => saved.cloned(),
        _ => None,
    };
    Ok(Chosen { index, headings, later, reading, choice })
}

/// The positions of the sheets that an option names, in the workbook's order. Never none.
fn named(sheets: &[Sheet], given: &str) -> Result<Vec<usize>> {
    let find = |name: &str| {
        let loosely = || sheets.iter().position(|sheet| folded(&sheet.name) == folded(name));
        sheets.iter().position(|sheet| sheet.name == name).or_else(loosely).ok_or_else(|| {
            let names = quoted(sheets.iter().map(|sheet| &sheet.name));
            Problem::usage(format!("The workbook has no sheet \"{name}\". Its sheets are {names}."))
        })
    };
    let mut found = find(given).map(|one| vec![one]).or_else(|_| given.split(BETWEEN_NAMES).map(find).collect())?;
    found.sort_unstable();
    found.dedup();
    Ok(found)
}

fn quoted<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
}

/// Whether a sheet's first record is like that of one with headings, so that it may go on from it.
fn goes_on(sheet: &Candidate<'_>, from: &Candidate<'_>) -> bool {
    sheet.pattern.iter().filter(|content| **content != Content::Blank).count() >= 4 && sheet.pattern == from.pattern
}

/// Whether a sheet may hold records that the one which is read does not.
fn may_add_pay(sheet: &Candidate<'_>, read: &Candidate<'_>) -> bool {
    let has_like_headings = sheet.headings.known >= 2 && sheet.headings.known * 3 >= read.headings.known * 2;
    sheet.records > 0 && (has_like_headings || goes_on(sheet, read) || sheet.has_pay() && !sheet.restates(read))
}

fn detect(sheets: &[Sheet], all: &[Candidate<'_>]) -> Result<(usize, String)> {
    let most = all.iter().map(|sheet| sheet.headings.known).max().unwrap_or(0);
    if let Some(problem) = sheets.iter().find_map(|sheet| sheet.problem.clone()).filter(|_| most < 2) {
        return Err(problem);
    }
    let mut rivals: Vec<&Candidate<'_>> = all.iter().collect();
    let mut narrow = |keep: &dyn Fn(&Candidate<'_>) -> bool| {
        if rivals.iter().any(|sheet| keep(sheet)) {
            rivals.retain(|sheet| keep(sheet));
        }
    };
    let follows_the_best =
        |sheet: &Candidate<'_>| all.iter().any(|best| best.headings.known == most && goes_on(sheet, best));
    narrow(&|sheet| most < 2 || sheet.headings.known * 3 >= most * 2 || follows_the_best(sheet));
    narrow(&|sheet| sheet.rows > 0);
    narrow(&|sheet| sheet.records > 0);
    narrow(&|sheet| !sheet.sheet.hidden);
    let Some(&first) = rivals.first() else {
        // Either all is blank, or the row given for the headings is: reading the first sheet with rows says which.
        return sheets
            .iter()
            .position(|sheet| sheet.head.rows.len() > 0)
            .map(|at| (at, String::new()))
            .ok_or_else(empty);
    };
    let is_a_rival = |sheet: &&Candidate<'_>| {
        rivals.iter().any(|rival| rival.index == sheet.index) || sheet.has_pay() && !sheet.restates(first)
    };
    let rivals: Vec<&Candidate<'_>> = all.iter().filter(is_a_rival).filter(|sheet| sheet.rows > 0).collect();
    if rivals.iter().any(|rival| rival.index != first.index) {
        let names = quoted(rivals.iter().map(|rival| &rival.sheet.name));
        return Err(question(format!("Several sheets have data: {names}. Which should be loaded?"), &rivals));
    }
    let is_alone = all.iter().all(|other| other.index == first.index || other.rows == 0);
    let evidence = if is_alone { "It is the only sheet with a table." } else { "Its table fits best." };
    Ok((
        first.index,
        if first.sheet.hidden { format!("It is hidden in the workbook. {evidence}") } else { evidence.into() },
    ))
}

fn joined(sheets: &[&Candidate<'_>]) -> String {
    sheets.iter().map(|it| it.sheet.name.as_str()).collect::<Vec<_>>().join(BETWEEN_NAMES)
}

fn new_sheets_question(usual: &[&Candidate<'_>], new: &[&Candidate<'_>]) -> Problem {
    let names = |sheets: &[&Candidate<'_>]| quoted(sheets.iter().map(|it| &it.sheet.name));
    let what = if new.len() == 1 { "a new sheet that looks" } else { "new sheets that look" };
    let message = format!("This workbook has {what} like pay: {}. Which sheets should be loaded?", names(new));
    let question = question(message, &[usual, new].concat());
    match usual {
        [_] => question,
        _ => question.choice("sheet", &joined(usual), "The same as before", &names(usual)),
    }
}

fn question(message: String, rivals: &[&Candidate<'_>]) -> Problem {
    let question = rivals.iter().fold(Problem::new(Code::AmbiguousSheet, message), |question, rival| {
        let names = rival.headings.names.iter().map(|name| name.trim());
        let headings: Vec<&str> = names.filter(|name| !name.is_empty()).take(4).collect();
        let rows = match rival.rows {
            1 => "1 row".to_owned(),
            rows @ ..=200 => format!("{rows} rows"),
            _ => "More than 200 rows".to_owned(),
        };
        // A sheet without headings starts with a record, which may be personal.
        let example = if rival.headings.known < 2 { rows } else { format!("{rows} under {}", headings.join(", ")) };
        let hidden = if rival.sheet.hidden { ", hidden in the workbook" } else { "" };
        question.choice("sheet", &rival.sheet.name, &rival.sheet.name, &format!("{example}{hidden}"))
    });
    let label = if rivals.len() == 2 { "Both" } else { "All of them" };
    question.choice("sheet", &joined(rivals), label, "One below another, as one load")
}
