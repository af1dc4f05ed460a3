//! The steps that say where the headings are: nowhere, below some records, or on several rows.

use super::step::{Fitted, Need, Unchanged};
use crate::model::data::{ShapeStep, StepKind};
use crate::model::headings::{Phrase, is_known};
use crate::model::line_id::column_letters;
use crate::model::problem::Result;
use crate::model::values::trim;
use crate::read::Row;
use crate::shape::cells::{Content, filled, filled_texts, is_value};
use crate::shape::headings::first_record_above;
use crate::shape::outline::{Outline, misfit};

fn file_rows(outline: &Outline) -> Vec<Row<'_>> {
    outline.head.rows.rows().filter(|row| !row.is_blank()).collect()
}

fn unchanged(step: &ShapeStep, evidence: String, headers: Vec<String>, starts_after: u64) -> Fitted {
    Fitted { starts_after: Some(starts_after), ..Fitted::new(step.clone(), evidence, headers, Unchanged) }
}

/// Whether two rows hold the same kinds of things, wherever both are filled.
fn are_alike(one: Row<'_>, other: Row<'_>) -> bool {
    let pairs = one.cells.iter().zip(other.cells.iter()).map(|(one, other)| (Content::of(one), Content::of(other)));
    let both: Vec<_> = pairs.filter(|(one, other)| *one != Content::Blank && *other != Content::Blank).collect();
    both.len() * 2 > filled(one.cells).count() && both.iter().all(|(one, other)| one == other)
}

/// The row that was taken for the headings is like the rows below it, and none of its words is a heading.
pub(super) fn has_none(outline: &Outline) -> Option<Need> {
    let first = outline.head.rows.rows().find(|row| row.index == outline.header_row)?;
    let below: Vec<Row<'_>> = outline.records().take(20).collect();
    let is_a_heading = |(column, cell): (usize, &str)| {
        let words = Phrase::new(cell).words;
        let recurs = below.iter().any(|row| trim(row.cells.get(column)) == cell);
        !is_value(cell)
            && !words.is_empty()
            && words.iter().all(|word| is_known(word) && word.len() > 1)
            && (cell.len() > 2 || words == ["id"])
            && !recurs
    };
    let has_figures = first.cells.iter().any(|cell| Content::of(cell) == Content::Figure);
    let is_a_record = has_figures
        && outline.best_headings_row == outline.header_row
        && outline.known_headings < 2
        && !filled(first.cells).take(2).any(is_a_heading)
        && below.iter().filter(|row| are_alike(first, **row)).count() * 2 >= below.len();
    is_a_record.then_some(Need::Certain)
}

pub(super) fn fit_none(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let rows = file_rows(outline);
    let found = rows.iter().position(|row| row.index == outline.header_row).unwrap_or(0);
    let is_a_record = |row: &&Row<'_>| filled(row.cells).count() >= 2 && filled_texts(row.cells).any(is_value);
    let first = rows[..found].iter().rev().take_while(is_a_record).last().unwrap_or(&rows[found]);
    let width = outline.width().max(first.cells.len());
    let evidence =
        format!("Row {} is a record like those below it. The columns are named by their letters.", first.index);
    Ok(unchanged(step, evidence, (0..width).map(column_letters).collect(), first.index - 1))
}

/// The headings, and the first record above them.
fn record_above(outline: &Outline) -> Option<(Row<'_>, Row<'_>)> {
    let rows = file_rows(outline);
    let headings = rows.iter().position(|row| row.index == outline.best_headings_row)?;
    Some((rows[headings], rows[first_record_above(&rows, headings)?]))
}

pub(super) fn has_records_above(outline: &Outline) -> Option<Need> {
    // With a heading row of its own above it, the record is part of another table.
    let is_first =
        |record: Row<'_>| record.index <= outline.header_row || filled(record.cells).count() > outline.width();
    record_above(outline).filter(|(_, record)| is_first(*record)).map(|_| Need::Certain)
}

pub(super) fn fit_records_above(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let Some((headings, record)) = record_above(outline) else {
        return Ok(Fitted::new(
            step.clone(),
            "No record stands above the headings.".into(),
            outline.headers.clone(),
            Unchanged,
        ));
    };
    let evidence = format!(
        "The headings are on row {}, and the records begin above them, on row {}.",
        headings.index, record.index
    );
    Ok(unchanged(step, evidence, headings.cells.to_strings(), record.index - 1))
}

/// The neighbouring rows of words, with several cells each, among which the headings were found.
fn heading_rows(outline: &Outline) -> Vec<Row<'_>> {
    let is_words = |row: &Row<'_>| {
        // Days are headings too where each spans several columns, as above "In" and "Out".
        let spans = |column: usize, cell: &str| {
            Content::of(cell) == Content::Date && trim(row.cells.get(column + 1)).is_empty()
        };
        let has_days =
            row.index <= outline.header_row && filled(row.cells).filter(|&(at, cell)| spans(at, cell)).count() >= 2;
        let is_a_heading =
            |(at, cell): (usize, &str)| has_days && spans(at, cell) || !is_value(cell) && !cell.ends_with(':');
        filled(row.cells).count() >= 2 && filled(row.cells).all(is_a_heading)
    };
    let rows: Vec<Row<'_>> = outline.head.rows.rows().collect();
    let mut runs = rows.chunk_by(|one, other| is_words(one) && is_words(other));
    runs.find(|run| run.iter().any(|row| row.index == outline.header_row)).unwrap_or_default().to_vec()
}

pub(super) fn has_rows(outline: &Outline, count: usize) -> Option<Need> {
    (heading_rows(outline).len() == count).then_some(Need::IfFieldsLack)
}

pub(super) fn fit_rows(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let count = if step.kind == StepKind::TwoHeadingRows { 2 } else { 3 };
    let rows = heading_rows(outline);
    let Some(rows) = rows.len().checked_sub(count).map(|spare| &rows[spare..]) else {
        return Err(misfit(format!("The file has no {count} rows of headings, one under another.")));
    };
    let width = rows.iter().map(|row| row.cells.len()).fold(outline.width(), usize::max);
    // A merged cell holds its text in its first column. It spans those that have a heading lower down, until a cell
    // of its own row or of one above it begins another.
    let mut spanning = vec![""; count];
    let mut headers = Vec::new();
    for column in 0..width {
        let cells: Vec<&str> = rows.iter().map(|row| trim(row.cells.get(column))).collect();
        let highest = cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let is_one_heading = spanning[highest..].iter().all(|text| text.is_empty()) || highest == 0;
        if is_one_heading {
            spanning.fill("");
        }
        spanning[highest..].copy_from_slice(&cells[highest..]);
        let mut words: Vec<&str> = spanning.iter().copied().filter(|text| !text.is_empty()).collect();
        words.dedup();
        headers.push(words.join(" "));
    }
    let (first, last) = (rows[0].index, rows[count - 1].index);
    Ok(unchanged(step, format!("Rows {first} to {last} are joined into one heading for each column."), headers, last))
}
