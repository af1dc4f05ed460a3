//! A file of any format, opened as rows of cells.

use super::head::{Head, Sheet};
use super::original::{Original, opening};
use super::scan::{Ending, Extent, IsHeading, Sink, reading};
use super::sheet::Format;
use super::text::Delimited;
use super::{encoding, format, limits};
use crate::model::data::{Origin, ReadOptions, Reading};
use crate::model::problem::{Problem, Result};

/// How a file is written, and its first rows.
#[derive(Debug)]
pub(crate) struct Grid {
    /// `format`, then whichever of `encoding`, `delimiter`, `quote` and `line_ends` the format has.
    pub readings: Vec<Reading>,
    pub sheets: Vec<Sheet>,
    reader: Reader,
}

#[derive(Debug)]
enum Reader {
    Delimited(Delimited),
    Workbook(Format),
}

impl Grid {
    /// Quick whatever the file's size. `is_heading` only helps to tell a separator from punctuation.
    pub fn open(original: &dyn Original, options: &ReadOptions, is_heading: IsHeading<'_>) -> Result<Self> {
        if original.len() > limits::FILE_BYTES {
            return Err(limits::file_too_large());
        }
        if options.header_row.is_some_and(|row| !(1..=limits::HEADER_ROW).contains(&row)) {
            return Err(Problem::usage("The row of the headings must be between 1 and 10,000."));
        }
        let workbook = |format: Format, encoding: Option<Reading>| {
            let readings = std::iter::once(format.reading()).chain(encoding).collect();
            Ok(Self { readings, sheets: format.survey(original, options)?, reader: Reader::Workbook(format) })
        };
        let opening = opening(original, 8192)?;
        if let Some(format) = Format::of_container(original, &opening)? {
            return workbook(format, None);
        }
        format::require_text(&opening, options.encoding.is_some())?;
        let (encoding, encoding_reading) = encoding::detect(original, options.encoding.as_deref())?;
        if let Some(format) = Format::of_text(original, encoding)? {
            return workbook(format, Some(encoding_reading));
        }
        let (delimited, dialect_readings) = Delimited::detect(original, encoding, options, is_heading)?;
        let mut head = Head::new(options.header_row);
        delimited.scan(original, 0, 0, &mut |batch, _| Ok(head.add(&batch)))?;
        let evidence = "The file is plain text, with a row on each line.";
        let mut readings = vec![reading("format", "Text file", "text", Origin::Detected, evidence), encoding_reading];
        readings.extend(dialect_readings);
        let sheets = vec![Sheet { name: String::new(), hidden: false, head, problem: None }];
        Ok(Self { readings, sheets, reader: Reader::Delimited(delimited) })
    }

    /// Whether separators part its cells, so that a row may have too few or too many.
    pub fn is_delimited(&self) -> bool {
        matches!(self.reader, Reader::Delimited(_))
    }

    /// Whether a person knows its sheets by name.
    pub fn has_named_sheets(&self) -> bool {
        matches!(self.reader, Reader::Workbook(format) if !matches!(format, Format::Html(_)))
    }

    /// Hands over rows in order, blank ones too.
    pub fn scan(&self, original: &dyn Original, extent: Extent, sink: Sink<'_>) -> Result<Ending> {
        let Extent { sheet, after, width, least_cells } = extent;
        match &self.reader {
            Reader::Delimited(delimited) => delimited.scan(original, after, least_cells, sink),
            Reader::Workbook(format) => format.scan(original, sheet, after, width, sink),
        }
    }
}
