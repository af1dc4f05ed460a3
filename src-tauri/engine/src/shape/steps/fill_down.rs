//! Fill down: a person who is named only on the first of their lines.

use super::lines::{Cell, Lines};
use super::step::{Fitted, Need, Reshaper, RowWidth};
use crate::model::data::{ColumnUse, ShapeStep};
use crate::model::problem::Result;
use crate::model::values::trim;
use crate::read::Row;
use crate::shape::cells::{Content, filled};
use crate::shape::outline::{Outline, is_heading_row, misfit, says_total};

struct FillDown {
    headers: Vec<String>,
    width: RowWidth,
    columns: Vec<usize>,
    /// The columns that hold no amounts. A row with none of them filled may be a total, and is given to nobody.
    details: Vec<usize>,
    /// One for each of `columns`, while a person's lines go on.
    above: Option<Vec<Cell>>,
}

fn is_blank(row: Row<'_>, column: usize) -> bool {
    trim(row.cells.get(column)).is_empty()
}

impl Reshaper for FillDown {
    fn take(&mut self, row: Row<'_>, out: &mut Lines) -> Result<()> {
        if self.width.is_ragged(row) || row.is_blank() || says_total(row) {
            self.above = None;
        } else if !self.columns.iter().all(|&column| is_blank(row, column)) {
            // One blank beside another name is a fault, and not the same person. Headings leave the person as they were.
            if !is_heading_row(&self.headers, row) {
                self.above = Some(self.columns.iter().map(|&column| Cell::of(row, column)).collect());
            }
        } else if let Some(above) = self.above.as_ref().filter(|_| !self.details.iter().all(|&at| is_blank(row, at))) {
            for column in 0..self.width.columns {
                match self.columns.iter().position(|&filled| filled == column) {
                    Some(at) => out.cell(&above[at]),
                    None => out.copy(row, [column]),
                }
            }
            out.end(row, None);
            return Ok(());
        }
        out.pass(row);
        Ok(())
    }

    fn interrupt(&mut self) {
        self.above = None;
    }
}

fn details(outline: &Outline, columns: &[usize]) -> Vec<usize> {
    let is_a_detail = |at: &usize| {
        !columns.contains(at)
            && (!outline.holds(*at, Content::Figure) || outline.phrases[*at].has_any("id code in out time"))
    };
    (0..outline.width()).filter(is_a_detail).collect()
}

/// The columns that name a person, and those of words and dates that are filled on just the same lines. None unless
/// the first lines all keep to that pattern.
fn find(outline: &Outline) -> Option<Vec<usize>> {
    let people: Vec<usize> =
        (0..outline.width()).filter(|&at| outline.names_people(at) && outline.values(at).next().is_some()).collect();
    let details = details(outline, &people);
    let is_a_line = |row: &Row<'_>| filled(row.cells).nth(1).is_some() && !details.iter().all(|&at| is_blank(*row, at));
    let rows: Vec<Row<'_>> = outline.records().filter(is_a_line).collect();
    let is_first = |row: &Row<'_>| !people.iter().all(|&column| is_blank(*row, column));
    let firsts: Vec<&Row<'_>> = rows.iter().filter(|row| is_first(row)).collect();
    let who = |row: &Row<'_>| people.iter().map(|&column| trim(row.cells.get(column)).to_owned()).collect::<Vec<_>>();
    let with_more = rows.windows(2).filter(|pair| is_first(&pair[0]) && !is_first(&pair[1])).count();
    let is_the_pattern = rows.first().is_some_and(is_first)
        && rows.len() - firsts.len() >= 2
        && (with_more >= 2 || with_more == firsts.len())
        && with_more * 4 >= firsts.len()
        && firsts.windows(2).all(|pair| who(pair[0]) != who(pair[1]));
    let goes_with_them = |at: &usize| {
        let is_words = !outline.holds(*at, Content::Figure) || outline.phrases[*at].has_any("id code");
        is_words
            && firsts.iter().all(|row| !is_blank(**row, *at))
            && rows.iter().all(|row| is_first(row) || is_blank(*row, *at))
    };
    is_the_pattern.then(|| (0..outline.width()).filter(|at| people.contains(at) || goes_with_them(at)).collect())
}

pub(super) fn recognise(outline: &Outline) -> Option<Need> {
    find(outline).map(|_| Need::IfFieldsLack)
}

pub(super) fn fit(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let people = || (0..outline.width()).filter(|&column| outline.names_people(column)).collect();
    let columns = outline.chosen(step, ColumnUse::FilledDown)?.or_else(|| find(outline)).unwrap_or_else(people);
    if columns.is_empty() {
        return Err(misfit("Choose the columns whose values are to be filled down."));
    }
    let mut step = step.clone();
    outline.record(&mut step, ColumnUse::FilledDown, &columns);
    let evidence = format!("A line with nothing under {} takes what the line above it has.", outline.listed(&columns));
    let (headers, width, details) = (outline.headers.clone(), RowWidth::of(outline), details(outline, &columns));
    Ok(Fitted::new(step, evidence, headers.clone(), FillDown { headers, width, columns, details, above: None }))
}
