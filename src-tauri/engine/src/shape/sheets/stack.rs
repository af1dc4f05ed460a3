//! Reads several sheets as one. Each later sheet's rows are numbered on from the last, and its cells are put under the
//! first sheet's headings.

use crate::model::headings::{Phrase, fold, is_known};
use crate::model::problem::Result;
use crate::read::{Batch, CellKind, Ending, Extent, Grid, Head, Original, Row, Sink};
use crate::shape::cells::{filled, is_a_date};
use crate::shape::headings::Headings;
use crate::shape::outline::says_total;

/// The heading of the sheets' names, where each is a person's.
const NAME: &str = "Employee name";

#[derive(Debug, Clone, Default)]
pub(in crate::shape) struct Stack {
    /// None where only one sheet is read.
    sheets: Vec<StackedSheet>,
    /// Those of the first sheet, and then any that only later ones have.
    headers: Vec<String>,
    /// The column that is given each row's sheet's name.
    name_column: Option<usize>,
}

#[derive(Debug, Clone)]
struct StackedSheet {
    index: usize,
    name: String,
    /// Zero if it goes on from another without headings of its own.
    header_row: u64,
    /// For each column of the table, its own column that goes there.
    columns: Vec<Option<usize>>,
}

impl Stack {
    /// Adds to the first sheet's headings those that only the later sheets have.
    pub fn new(grid: &Grid, first: usize, headings: &mut Headings, later: Vec<(usize, Headings)>) -> Self {
        if later.is_empty() {
            return Self::default();
        }
        let sheet = |index: usize, header_row: u64, columns: Vec<Option<usize>>| StackedSheet {
            index,
            name: grid.sheets[index].name.trim().to_owned(),
            header_row,
            columns,
        };
        let in_place: Vec<Option<usize>> = (0..headings.names.len()).map(Some).collect();
        let mut sheets = vec![sheet(first, headings.row, in_place.clone())];
        for (index, own) in later {
            let has_headings = own.known >= 2 || own.names == headings.names;
            sheets.push(match has_headings {
                true => sheet(index, own.row, arrange(&mut headings.names, &own.names)),
                false => sheet(index, 0, in_place.clone()),
            });
        }
        let titles = grid.sheets[first].head.rows.rows().filter(|row| row.index < headings.row);
        let says_who = |label: &str| Phrase::new(label).has_any("employee name member user id badge email");
        let names_people = titles.flat_map(|row| row.cells.iter()).any(says_who)
            || headings.names.iter().any(|heading| says_who(heading));
        let is_a_sheet_each = !names_people && sheets.iter().all(|sheet| may_be_a_person(&sheet.name));
        let name_column = is_a_sheet_each.then_some(headings.names.len());
        headings.names.extend(name_column.map(|_| NAME.to_owned()));
        Self { sheets, headers: headings.names.clone(), name_column }
    }

    /// The first rows of all of them.
    pub fn head(&self, grid: &Grid, first: usize) -> Head {
        let mut head = grid.sheets[first].head.clone();
        let Some((top, later)) = self.sheets.split_first() else { return head };
        head.rows = self.moved(top, &head.rows, 0, 0);
        for sheet in later {
            let own = &grid.sheets[sheet.index].head;
            let last_row = head.rows.rows().next_back().map_or(0, |row| row.index);
            head.is_whole = head.is_whole && head.add(&self.moved(sheet, &own.rows, last_row, 0)) && own.is_whole;
        }
        head
    }

    pub fn scan(&self, grid: &Grid, original: &dyn Original, extent: Extent, sink: Sink<'_>) -> Result<Ending> {
        if self.sheets.is_empty() {
            return grid.scan(original, extent, sink);
        }
        let (count, mut last_row) = (self.sheets.len() as u64, 0);
        let (mut ending, mut starts) = (Ending::default(), Vec::new());
        for (nth, sheet) in (0_u64..).zip(&self.sheets) {
            let (before, name) = (last_row, &sheet.name);
            let own = grid.scan(original, Extent { sheet: sheet.index, after: 0, ..extent }, &mut |rows, done| {
                last_row = rows.rows().next_back().map_or(last_row, |row| before + row.index);
                sink(self.moved(sheet, &rows, before, extent.after), (1000 * nth + done) / count)
            })?;
            starts.extend((nth > 0).then(|| format!("row 1 of \"{name}\" is row {}", before + 1)));
            ending.notes.extend(own.notes.iter().map(|note| format!("On the sheet \"{name}\": {note}")));
            ending.cut_short |= own.cut_short;
            ending.dates_from_1904 |= own.dates_from_1904;
        }
        ending.notes.push(format!("The sheets were read one below another, so {}.", starts.join(", and ")));
        Ok(ending)
    }

    /// A sheet's rows, numbered on from row `before`, without those up to row `after`.
    fn moved(&self, sheet: &StackedSheet, rows: &Batch, before: u64, after: u64) -> Batch {
        let is_in_place =
            self.name_column.is_none() && sheet.columns.iter().enumerate().all(|(at, own)| *own == Some(at));
        let mut moved = Batch::default();
        for row in rows.rows().filter(|row| before + row.index > after) {
            let index = before + row.index;
            if is_in_place || row.index < sheet.header_row || row.is_blank() {
                moved.push(Row { index, ..row });
                continue;
            }
            if row.index == sheet.header_row {
                self.headers.iter().for_each(|heading| moved.push_cell(CellKind::Text, heading));
            } else {
                let is_named = filled(row.cells).nth(1).is_some() && !says_total(row);
                for at in 0..self.headers.len() {
                    match sheet.columns.get(at).copied().flatten() {
                        Some(own) => moved.push_cell(row.kind(own), row.cells.get(own)),
                        None if is_named && self.name_column == Some(at) => {
                            moved.push_cell(CellKind::Text, &sheet.name)
                        }
                        None => moved.push_cell(CellKind::Text, ""),
                    }
                }
                // Cells past its last heading stay, past the table's.
                let end = filled(row.cells).last().map_or(0, |(last, _)| last + 1);
                for spare in sheet.columns.iter().flatten().count()..end {
                    moved.push_cell(row.kind(spare), row.cells.get(spare));
                }
            }
            moved.end_row(index, row.line, false);
        }
        moved
    }
}

/// For each of the table's headings, the sheet's own column with it. Adds those that the table lacks.
fn arrange(headers: &mut Vec<String>, own: &[String]) -> Vec<Option<usize>> {
    let mut columns: Vec<Option<usize>> = vec![None; headers.len()];
    for (column, name) in own.iter().enumerate() {
        match (0..headers.len()).find(|&at| columns[at].is_none() && fold(&headers[at]) == fold(name)) {
            Some(at) => columns[at] = Some(column),
            None => {
                headers.push(name.clone());
                columns.push(Some(column));
            }
        }
    }
    columns
}

/// Not "Sheet2", "Week 1", "Hourly" or "March".
fn may_be_a_person(sheet: &str) -> bool {
    sheet.starts_with(char::is_alphabetic)
        && !sheet.contains(|mark: char| mark.is_ascii_digit())
        && !Phrase::new(sheet).words.iter().all(|word| is_known(word))
        && !is_a_date(&format!("{sheet} 1, 2025"))
}
