//! Files in, rows out.

mod headings;
mod json;
mod mutations;
mod pdf_writer;
mod printed;
mod text;
mod workbooks;
mod writers;

use super::Ending;
use crate::model::data::ReadOptions;
use crate::model::problem::Result;
use crate::shape::Table;

fn is_heading(cell: &str) -> bool {
    let known = "id,name,employee id,start,end,period start,period end,hours,gross,gross pay,state,regular hours";
    known.split(',').any(|name| name.eq_ignore_ascii_case(cell))
}

/// A file as read, with `|` between cells, and `!` after a row that has an unclosed quote.
#[derive(Debug)]
struct Read {
    table: Table,
    rows: Vec<String>,
    /// Each row's number and line.
    places: Vec<(u64, u64)>,
    ending: Ending,
}

impl Read {
    fn headers(&self) -> String {
        self.table.headers.join("|")
    }

    fn setting(&self, name: &str) -> &str {
        &self.table.readings.iter().find(|reading| reading.setting == name).unwrap().value
    }
}

fn read_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Read> {
    let bytes = bytes.as_ref().to_vec();
    let table = Table::detect(&bytes, options, &is_heading)?;
    let (mut rows, mut places) = (Vec::new(), Vec::new());
    let ending = table.read(&bytes, &mut |batch, _| {
        for row in batch.rows() {
            rows.push(row.cells.to_strings().join("|") + if row.unclosed_quote { "!" } else { "" });
            places.push((row.index, row.line));
        }
        Ok(())
    })?;
    Ok(Read { table, rows, places, ending })
}

fn read(bytes: impl AsRef<[u8]>) -> Read {
    read_with(bytes, &ReadOptions::default()).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> crate::Problem {
    read_with(bytes, &ReadOptions::default()).unwrap_err()
}
