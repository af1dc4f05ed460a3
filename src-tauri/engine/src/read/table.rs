//! How a file is laid out, and its rows.

use std::io::{self, Write};

use super::header::{Head, Headings};
use super::original::opening;
use super::sheet::{Chosen, Format};
use super::text::Delimited;
use super::{Batch, IsHeading, Original, encoding, format, limits, reading};
use crate::model::data::{Origin, ReadOptions, Reading};
use crate::model::problem::{Problem, Result};

/// How a file is laid out.
#[derive(Debug, Clone)]
pub(crate) struct Table {
    /// `format`, then `encoding`, `delimiter`, `quote` and `line_ends` or else `sheet`, then `header_row`.
    /// A web page or XML spreadsheet has an `encoding` too.
    pub readings: Vec<Reading>,
    pub sheets: Vec<String>,
    pub header_row: u64,
    /// As written, with two-row headings joined. The empty heading after a trailing delimiter is kept.
    pub headers: Vec<String>,
    /// Every row above the data other than the heading row itself, blank ones and a `sep=` line too.
    pub titles: Batch,
    /// The first rows below the headings, up to 200.
    pub sample: Batch,
    /// Up to five rows with text outside ASCII, from what detection saw.
    pub accented: Batch,
    layout: Layout,
}

#[derive(Debug, Clone)]
enum Layout {
    Delimited(Delimited),
    /// The sheet at this position.
    Sheet(Format, usize),
}

/// What is known once the last row is read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Ending {
    /// The last row is short, or inside a quote, and has no line end.
    pub cut_short: bool,
    /// Such as that hidden rows were read.
    pub notes: Vec<String>,
    pub dates_from_1904: bool,
}

impl Table {
    /// Quick whatever the file's size. `is_heading` says whether a cell is a heading that the caller knows, which
    /// helps to choose the heading row and the sheet. A file of headings alone is fine here.
    pub fn detect(original: &dyn Original, options: &ReadOptions, is_heading: IsHeading<'_>) -> Result<Self> {
        if original.len() > limits::FILE_BYTES {
            return Err(limits::file_too_large());
        }
        if options.header_row.is_some_and(|row| !(1..=limits::HEADER_ROW).contains(&row)) {
            return Err(Problem::usage("The row of the headings must be between 1 and 10,000."));
        }
        let opening = opening(original, 8192)?;
        if let Some(format) = Format::of_container(original, &opening)? {
            return Ok(Self::of_sheet(format, None, format.choose(original, options, is_heading)?));
        }
        format::require_text(&opening, options.encoding.is_some())?;
        let (encoding, encoding_reading) = encoding::detect(original, options.encoding.as_deref())?;
        if let Some(format) = Format::of_text(original, encoding)? {
            return Ok(Self::of_sheet(format, Some(encoding_reading), format.choose(original, options, is_heading)?));
        }
        let (delimited, dialect_readings) = Delimited::detect(original, encoding, options, is_heading)?;
        let mut head = Head::new(options.header_row);
        delimited.scan(original, 0, 0, &mut |batch, _| Ok(head.add(&batch)))?;
        let evidence = "The file is plain text, with a row on each line.";
        let mut readings = vec![reading("format", "Text file", "text", Origin::Detected, evidence), encoding_reading];
        readings.extend(dialect_readings);
        let headings = head.headings(is_heading)?.ok_or_else(format::empty)?;
        // A separator that was chosen, even wrongly, still gets its preview.
        if options.delimiter.is_none() {
            headings.require_columns(is_heading)?;
        }
        Ok(Self::new(Layout::Delimited(delimited), readings, &head, headings))
    }

    fn of_sheet(format: Format, encoding: Option<Reading>, chosen: Chosen) -> Self {
        let Chosen { index, names, head, mut headings, reading } = chosen;
        // A column with values and no heading is still a column, and must not make its rows look too long.
        let below = head.rows.rows().filter(|row| row.index > headings.row);
        let width = below.map(|row| row.cells.len()).fold(headings.names.len(), usize::max);
        headings.names.resize(width, String::new());
        let has_sheets = !matches!(format, Format::Html(_));
        let readings =
            [Some(format.reading()), encoding, has_sheets.then_some(reading)].into_iter().flatten().collect();
        let table = Self::new(Layout::Sheet(format, index), readings, &head, headings);
        Self { sheets: if has_sheets { names } else { Vec::new() }, ..table }
    }

    fn new(layout: Layout, mut readings: Vec<Reading>, head: &Head, headings: Headings) -> Self {
        let (mut titles, mut sample, mut accented) = (Batch::default(), Batch::default(), Batch::default());
        for row in head.rows.rows() {
            if row.index < headings.row {
                titles.push(row);
            } else if row.index > headings.row && sample.len() < 200 {
                sample.push_padded(row, if row.kinds.is_empty() { 0 } else { headings.names.len() });
            }
            if accented.len() < 5 && !row.cells.joined().is_ascii() {
                accented.push(row);
            }
        }
        readings.push(headings.reading);
        let (header_row, headers) = (headings.row, headings.names);
        Self { readings, sheets: Vec::new(), header_row, headers, titles, sample, accented, layout }
    }

    /// Hands over every row below the headings, blank ones too, with the fraction read so far in thousandths.
    pub fn read(&self, original: &dyn Original, take: &mut dyn FnMut(Batch, u64) -> Result<()>) -> Result<Ending> {
        let sink = &mut |batch, done| take(batch, done).map(|()| true);
        match &self.layout {
            Layout::Delimited(delimited) => {
                let width = self.headers.iter().rposition(|name| !name.trim().is_empty()).map_or(0, |at| at + 1);
                delimited.scan(original, self.header_row, width, sink)
            }
            Layout::Sheet(format, sheet) => format.scan(original, *sheet, self.header_row, self.headers.len(), sink),
        }
    }
}

/// Writes the headings and every row that is not blank as UTF-8 comma CSV, with the values untouched.
pub(crate) fn write_csv(table: &Table, original: &dyn Original, out: &mut dyn Write) -> Result<Ending> {
    let failed = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => Problem::from(error),
        other => Problem::from(io::Error::other(format!("{other:?}"))),
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(out);
    writer.write_record(&table.headers).map_err(failed)?;
    let ending = table.read(original, &mut |batch, _| {
        batch
            .rows()
            .filter(|row| !row.is_blank())
            .try_for_each(|row| writer.write_record(row.cells.iter()).map_err(failed))
    })?;
    writer.flush()?;
    Ok(ending)
}
