//! Workbooks, and the web pages and XML that pass for them. Each format's reader fills the same [`Collector`].
//!
//! Only the values of xls come from calamine. Its other readers keep back what a payroll needs: the format that gives
//! an id its leading zeros, hidden rows, and a bound on memory.

mod collector;
mod html;
mod ods;
mod package;
mod style;
mod xls;
mod xlsb;
mod xlsx;
mod xml;
mod xml2003;

use encoding_rs::Encoding;

use self::collector::{Collector, Purpose};
use self::package::Package;
use super::encoding::Decoded;
use super::{Ending, Original, Sheet, Sink, format, reading};
use crate::model::data::{Origin, ReadOptions, Reading};
use crate::model::problem::{Code, Problem, Result};

#[derive(Debug, Clone, Copy)]
pub(super) enum Format {
    Xlsx,
    Xlsb,
    Xls,
    Ods,
    Html(&'static Encoding),
    Xml2003(&'static Encoding),
}

impl Format {
    /// The workbook that starts with these bytes, if they are not text.
    pub fn of_container(original: &dyn Original, opening: &[u8]) -> Result<Option<Self>> {
        if opening.starts_with(b"\xd0\xcf\x11\xe0") {
            return Ok(Some(Self::Xls));
        }
        if !opening.starts_with(b"PK\x03\x04") && !opening.starts_with(b"PK\x05\x06") {
            return Ok(None);
        }
        let mut package = Package::open(original)?;
        let main = package.main_part()?;
        match main.as_deref() {
            Some(part) if part.starts_with("word/") => Err(format::unsupported("a Word document")),
            Some(part) if part.starts_with("ppt/") => Err(format::unsupported("a PowerPoint presentation")),
            Some(part) if part.ends_with(".bin") => Ok(Some(Self::Xlsb)),
            Some(_) => Ok(Some(Self::Xlsx)),
            None if package.has("meta-inf/manifest.xml") => Ok(Some(Self::Ods)),
            None if package.has("index/document.iwa") => Err(Problem::new(
                Code::UnsupportedFile,
                "This file is an Apple Numbers document. In Numbers choose File, Export To, Excel, and load that.",
            )),
            None => Err(format::archive("ZIP")),
        }
    }

    /// The markup that this text is, if it is not delimited.
    pub fn of_text(original: &dyn Original, encoding: &'static Encoding) -> Result<Option<Self>> {
        let mut text = String::new();
        Decoded::new(original, encoding)?.fill(&mut text, 1)?;
        text.make_ascii_lowercase();
        let text = text.trim_start();
        let starts = |marks: &[&str]| marks.iter().any(|mark| text.starts_with(mark));
        if text.starts_with('<')
            && text.contains("office:spreadsheet")
            && text.contains("workbook")
            && !text.contains("<html")
        {
            Ok(Some(Self::Xml2003(encoding)))
        } else if text.starts_with('<')
            && ["<html", "<!doctype html", "<tr>", "<tr "].iter().any(|tag| text.contains(tag))
        {
            Ok(Some(Self::Html(encoding)))
        } else if starts(&["<?xml"]) {
            Err(format::unsupported("XML that is not a spreadsheet"))
        } else if starts(&["mime-version:"]) {
            Err(format::unsupported("an email or a web archive"))
        } else if starts(&["{", "["]) && is_json(text) {
            Err(format::unsupported("JSON, which is not a table"))
        } else {
            Ok(None)
        }
    }

    pub fn reading(self) -> Reading {
        let (label, value) = match self {
            Self::Xlsx => ("Excel workbook", "xlsx"),
            Self::Xlsb => ("Excel binary workbook", "xlsb"),
            Self::Xls => ("Excel 97-2003 workbook", "xls"),
            Self::Ods => ("OpenDocument spreadsheet", "ods"),
            Self::Html(_) => ("Web page table", "html"),
            Self::Xml2003(_) => ("XML Spreadsheet 2003", "xml"),
        };
        reading("format", label, value, Origin::Detected, "That is what the file holds, whatever its name says.")
    }

    /// The first rows of each sheet.
    pub fn survey(self, original: &dyn Original, options: &ReadOptions) -> Result<Vec<Sheet>> {
        let mut sheets = Vec::new();
        self.walk(original, Collector::new(Purpose::Survey { sheets: &mut sheets, header_row: options.header_row }))?;
        Ok(sheets)
    }

    /// Hands over the rows of the sheet at `sheet` below row `after`, padded to `width`.
    pub fn scan(
        self,
        original: &dyn Original,
        sheet: usize,
        after: u64,
        width: usize,
        sink: Sink<'_>,
    ) -> Result<Ending> {
        self.walk(original, Collector::new(Purpose::Read { sheet, after, width, sink }))
    }

    fn walk(self, original: &dyn Original, mut grid: Collector<'_>) -> Result<Ending> {
        match self {
            Self::Xlsx => xlsx::walk(original, &mut grid),
            Self::Xlsb => xlsb::walk(original, &mut grid),
            Self::Xls => xls::walk(original, &mut grid),
            Self::Ods => ods::walk(original, &mut grid),
            Self::Html(encoding) => html::walk(original, encoding, &mut grid),
            Self::Xml2003(encoding) => xml2003::walk(original, encoding, &mut grid),
        }?;
        grid.finish()
    }
}

/// Whether `text` is a JSON document, or the opening of a long one.
fn is_json(text: &str) -> bool {
    let parsed = serde_json::from_str::<serde::de::IgnoredAny>(text);
    text.contains("\":") && parsed.err().is_none_or(|error| error.is_eof())
}

fn damaged(why: impl std::fmt::Display) -> Problem {
    let message = format!(
        "This workbook is damaged or cut short ({why}). Fetch it again, or open it in Excel and save a new copy."
    );
    Problem::new(Code::UnsupportedFile, message)
}

/// A failure to read part of a workbook. Ours and the disk's pass through; the rest are faults of the file.
fn unreadable(error: &std::io::Error) -> Problem {
    match error.get_ref().and_then(|inner| inner.downcast_ref::<Problem>()) {
        Some(problem) => problem.clone(),
        None => damaged(error),
    }
}

fn protected() -> Problem {
    let message = "This workbook is protected with a password. Open it in Excel, save a copy without the password, \
                   and load the copy.";
    Problem::new(Code::PasswordProtected, message)
}
