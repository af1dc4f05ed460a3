//! Reads several sheets as one. Each later sheet's rows are numbered on from the last, and its cells are put under the
//! first sheet's headings.

use crate::model::headings::fold;
use crate::model::problem::Result;
use crate::read::{Batch, CellKind, Ending, Extent, Grid, Head, Original, Row, Sink};
use crate::shape::cells::filled;
use crate::shape::headings::Headings;

/// The sheets after the first.
#[derive(Debug, Clone, Default)]
pub(in crate::shape) struct Stack {
    later: Vec<LaterSheet>,
    /// Those of the first sheet, and then any that only later ones have.
    headers: Vec<String>,
}

#[derive(Debug, Clone)]
struct LaterSheet {
    index: usize,
    /// Zero if it goes on from another without headings of its own.
    header_row: u64,
    /// For each column of the table, its own column that goes there.
    columns: Vec<Option<usize>>,
}

impl Stack {
    /// Adds the headings that only the later sheets have to `headers`.
    pub fn new(headers: &mut Vec<String>, later: Vec<(usize, Headings)>) -> Self {
        let mut sheet = |(index, headings): (usize, Headings)| {
            if headings.known < 2 {
                return LaterSheet { index, header_row: 0, columns: Vec::new() };
            }
            let mut columns: Vec<Option<usize>> = vec![None; headers.len()];
            for (own, name) in headings.names.iter().enumerate() {
                match (0..headers.len()).find(|&at| columns[at].is_none() && fold(&headers[at]) == fold(name)) {
                    Some(at) => columns[at] = Some(own),
                    None => {
                        headers.push(name.clone());
                        columns.push(Some(own));
                    }
                }
            }
            LaterSheet { index, header_row: headings.row, columns }
        };
        let later = later.into_iter().map(&mut sheet).collect();
        Self { later, headers: headers.clone() }
    }

    /// The first rows of all of them.
    pub fn head(&self, grid: &Grid, first: usize) -> Head {
        let mut head = grid.sheets[first].head.clone();
        for sheet in &self.later {
            let own = &grid.sheets[sheet.index].head;
            let last_row = head.rows.rows().next_back().map_or(0, |row| row.index);
            head.is_whole = head.is_whole && head.add(&self.moved(sheet, &own.rows, last_row, 0)) && own.is_whole;
        }
        head
    }

    pub fn scan(&self, grid: &Grid, original: &dyn Original, extent: Extent, sink: Sink<'_>) -> Result<Ending> {
        if self.later.is_empty() {
            return grid.scan(original, extent, sink);
        }
        let (count, mut last_row) = (self.later.len() as u64 + 1, 0);
        let mut ending = grid.scan(original, Extent { after: 0, ..extent }, &mut |rows, done| {
            last_row = rows.rows().next_back().map_or(last_row, |row| row.index);
            sink(rows.rows().filter(|row| row.index > extent.after).collect(), done / count)
        })?;
        let mut starts = Vec::new();
        for (nth, sheet) in (1..).zip(&self.later) {
            let before = last_row;
            let own = grid.scan(original, Extent { sheet: sheet.index, after: 0, ..extent }, &mut |rows, done| {
                last_row = rows.rows().next_back().map_or(last_row, |row| before + row.index);
                sink(self.moved(sheet, &rows, before, extent.after), (1000 * nth + done) / count)
            })?;
            let name = &grid.sheets[sheet.index].name;
            starts.push(format!("row 1 of \"{name}\" is row {}", before + 1));
            ending.notes.extend(own.notes.iter().map(|note| format!("On the sheet \"{name}\": {note}")));
            ending.cut_short |= own.cut_short;
        }
        ending.notes.push(format!("The sheets were read one below another, so {}.", starts.join(", and ")));
        Ok(ending)
    }

    /// A later sheet's rows, numbered on from row `before`, without those up to row `after`.
    fn moved(&self, sheet: &LaterSheet, rows: &Batch, before: u64, after: u64) -> Batch {
        let is_in_place = sheet.columns.iter().enumerate().all(|(at, own)| *own == Some(at));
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
                // Cells past its last heading stay, past the table's.
                let end = filled(row.cells).last().map_or(0, |(last, _)| last + 1);
                let spare = (sheet.columns.iter().flatten().count()..end).map(Some);
                let columns = (0..self.headers.len()).map(|at| sheet.columns.get(at).copied().flatten()).chain(spare);
                for own in columns {
                    moved.push_cell(own.map_or(CellKind::Text, |own| row.kind(own)), row.cells.at(own));
                }
            }
            moved.end_row(index, row.line, false);
        }
        moved
    }
}
