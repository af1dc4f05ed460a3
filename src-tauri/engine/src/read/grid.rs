//! A file of any format, opened as rows of cells.

use super::head::{Head, Sheet};
use super::json::Json;
use super::original::{Original, opening};
use super::printed::{Medium, PageChoice, Report};
use super::scan::{Ending, Extent, IsHeading, Sink, reading};
use super::sheet::Format;
use super::text::Delimited;
use super::{encoding, format, limits};
use crate::model::data::{Origin, PagePicture, ReadOptions, Reading};
use crate::model::problem::{Problem, Result};

/// How a file is written, and its first rows.
#[derive(Debug)]
pub(crate) struct Grid {
    /// `format`, then whichever of `encoding`, `delimiter`, `quote`, `line_ends` and `column_edges` the format has.
    pub readings: Vec<Reading>,
    pub sheets: Vec<Sheet>,
    reader: Reader,
}

#[derive(Debug)]
enum Reader {
    Delimited(Delimited),
    Workbook(Format),
    Printed(Report),
    Json(Json),
}

impl Grid {
    /// Quick whatever the file's size, except for JSON. `is_heading` only helps to tell a separator from punctuation.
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
        if format::is_pdf(&opening) {
            return Self::printed(original, Medium::Pdf, None, options);
        }
        format::require_text(&opening, options.encoding.is_some())?;
        let (encoding, encoding_reading) = encoding::detect(original, options.encoding.as_deref())?;
        if let Some(format) = Format::of_text(original, encoding)? {
            return workbook(format, Some(encoding_reading));
        }
        if options.delimiter.is_none()
            && let Some(json) = Json::open(original, encoding)?
        {
            let (readings, sheets) =
                (vec![json.reading(), encoding_reading], json.sheets(original, options.header_row)?);
            return Ok(Self { readings, sheets, reader: Reader::Json(json) });
        }
        let Some((delimited, dialect_readings)) = Delimited::detect(original, encoding, options, is_heading)? else {
            return Self::printed(original, Medium::Text(encoding), Some(encoding_reading), options);
        };
        let evidence = "The file is plain text, with a row on each line.";
        let mut readings = vec![reading("format", "Text file", "text", Origin::Detected, evidence), encoding_reading];
        readings.extend(dialect_readings);
        Self::with_one_sheet(original, Reader::Delimited(delimited), readings, options)
    }

    fn printed(
        original: &dyn Original,
        medium: Medium,
        encoding: Option<Reading>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let report = Report::open(original, medium, options.column_edges.as_deref().filter(|edges| !edges.is_empty()))?;
        let readings = [Some(report.format_reading()), encoding, Some(report.columns_reading())];
        Self::with_one_sheet(original, Reader::Printed(report), readings.into_iter().flatten().collect(), options)
    }

    fn with_one_sheet(
        original: &dyn Original,
        reader: Reader,
        readings: Vec<Reading>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let (grid, mut head) = (Self { readings, sheets: Vec::new(), reader }, Head::new(options.header_row));
        let all = Extent { sheet: 0, after: 0, width: 0, least_cells: 0 };
        grid.scan(original, all, &mut |batch, _| Ok(head.add(&batch)))?;
        Ok(Self { sheets: vec![Sheet { name: String::new(), hidden: false, head, problem: None }], ..grid })
    }

    /// Whether separators part its cells, so that a row may have too few or too many.
    pub fn is_delimited(&self) -> bool {
        matches!(self.reader, Reader::Delimited(_))
    }

    /// Whether a person knows its sheets by name.
    pub fn has_named_sheets(&self) -> bool {
        match self.reader {
            Reader::Workbook(format) => !matches!(format, Format::Html(_)),
            _ => self.sheets.len() > 1,
        }
    }

    /// Whether its columns were found by where its text stands, so that only a total can prove them.
    pub fn is_printed(&self) -> bool {
        matches!(self.reader, Reader::Printed(_))
    }

    /// None unless it is printed.
    pub fn page(&self, original: &dyn Original, choice: PageChoice) -> Result<Option<PagePicture>> {
        match &self.reader {
            Reader::Printed(report) => report.page(original, choice),
            _ => Ok(None),
        }
    }

    /// Hands over rows in order, blank ones too.
    pub fn scan(&self, original: &dyn Original, extent: Extent, sink: Sink<'_>) -> Result<Ending> {
        let Extent { sheet, after, width, least_cells } = extent;
        match &self.reader {
            Reader::Delimited(delimited) => delimited.scan(original, after, least_cells, sink),
            Reader::Workbook(format) => format.scan(original, sheet, after, width, sink),
            Reader::Printed(report) => report.scan(original, after, sink),
            Reader::Json(json) => json.scan(original, sheet, after, sink),
        }
    }
}
