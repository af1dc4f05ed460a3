//! Excel 97-2003 workbooks. calamine reads the values, and the records of Microsoft's [MS-XLS] give the number
//! formats and hidden rows that it leaves out.

use std::collections::{HashMap, HashSet};
use std::io::{BufReader, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, Reader, SheetVisible, Xls, XlsError, XlsOptions};

use super::collector::Collector;
use super::refusals::{damaged, protected, unreadable};
use super::style::{Style, Styles, truth};
use crate::model::problem::Result;
use crate::read::{CellKind, Original, format, limits};

const FORMULA: u16 = 0x0006;
const END: u16 = 0x000a;
const PASSWORD: u16 = 0x002f;
const SHEET: u16 = 0x0085;
const NUMBERS: u16 = 0x00bd;
const CELL_STYLE: u16 = 0x00e0;
const NUMBER: u16 = 0x0203;
const ROW: u16 = 0x0208;
const PACKED_NUMBER: u16 = 0x027e;
const FORMAT: u16 = 0x041e;
const BEGIN: u16 = 0x0809;

pub(super) fn walk(original: &dyn Original, grid: &mut Collector<'_>) -> Result<()> {
    let stream = workbook_stream(original)?;
    let (styles, starts) = read_globals(&stream)?;
    let mut options = XlsOptions::default();
    options.max_cells = limits::XLS_CELLS;
    let source = BufReader::new(original.open()?);
    let opened = catch_unwind(AssertUnwindSafe(|| Xls::new_with_options(source, options)));
    let mut workbook = match opened {
        Ok(Ok(workbook)) => workbook,
        Ok(Err(XlsError::CellLimitExceeded { .. })) => return Err(limits::xls_too_large()),
        Ok(Err(XlsError::Io(error))) => return Err(unreadable(&error)),
        Ok(Err(_)) | Err(_) => return Err(damaged("its records cannot be read")),
    };
    grid.dates_from_1904 = workbook.has_1904_epoch();
    for (sheet, start) in workbook.sheets_metadata().to_vec().into_iter().zip(starts) {
        if !grid.sheet(&sheet.name, sheet.visible != SheetVisible::Visible)? {
            continue;
        }
        let looks = Looks::read(stream.get(start..).unwrap_or_default(), &styles)?;
        let range = workbook.worksheet_range(&sheet.name).map_err(|_| damaged("a sheet is missing"))?;
        let (top, left) = range.start().unwrap_or_default();
        for (down, across, value) in range.used_cells() {
            let (row, column) = (u64::from(top) + down as u64 + 1, left as usize + across);
            if looks.hidden.contains(&row) {
                grid.hide(row);
            }
            let style = looks.styles.get(&(row, column)).copied().unwrap_or(&Style::Number);
            match value {
                Data::Int(number) => grid.number(row, column, *number as f64, style),
                Data::Float(number) => grid.number(row, column, *number, style),
                Data::DateTime(moment) => grid.number(row, column, moment.as_f64(), style),
                Data::Bool(value) => grid.cell(row, column, CellKind::Text, truth(*value)),
                Data::Error(error) => grid.cell(row, column, CellKind::Error, &error.to_string()),
                Data::String(text) => grid.cell(row, column, CellKind::Text, text),
                other => grid.cell(row, column, CellKind::Text, &other.to_string()),
            }
            if !grid.is_open() {
                break;
            }
            grid.progress(down as u64, range.height() as u64);
        }
    }
    Ok(())
}

/// Other Office documents, and protected workbooks of every kind, come in the same container.
fn workbook_stream(original: &dyn Original) -> Result<Vec<u8>> {
    let mut container =
        cfb::CompoundFile::open(BufReader::new(original.open()?)).map_err(|error| unreadable(&error))?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| container.is_stream(name)) else {
        return Err(if container.is_stream("EncryptedPackage") {
            protected()
        } else if container.is_stream("WordDocument") {
            format::unsupported("a Word document")
        } else {
            format::unsupported("an Office document or an email, and not a workbook")
        });
    };
    if original.len() > limits::WORKBOOK_MEMORY as u64 {
        return Err(limits::xls_too_large());
    }
    let mut bytes = Vec::new();
    let read = container.open_stream(name).and_then(|stream| stream.take(original.len()).read_to_end(&mut bytes));
    read.map_err(|error| unreadable(&error))?;
    Ok(bytes)
}

fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, len) = (word(stream, 0)?, usize::from(word(stream, 2)?));
        let (body, rest) = stream.get(4..)?.split_at_checked(len)?;
        stream = rest;
        Some((kind, body))
    })
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    bytes.get(at..)?.first_chunk().copied().map(u16::from_le_bytes)
}

/// The cell styles, and where each sheet's records start.
fn read_globals(stream: &[u8]) -> Result<(Styles, Vec<usize>)> {
    let (mut styles, mut starts, mut cell_formats) = (Styles::default(), Vec::new(), Vec::new());
    let mut since_97 = true;
    for (kind, body) in records(stream).take_while(|&(kind, _)| kind != END) {
        match kind {
            PASSWORD => return Err(protected()),
            BEGIN => since_97 = word(body, 0) != Some(0x0500),
            SHEET if starts.len() == limits::SHEETS => return Err(limits::too_many_sheets()),
            SHEET => starts.push(body.first_chunk().map_or(0, |start| u32::from_le_bytes(*start) as usize)),
            CELL_STYLE => cell_formats.push(word(body, 2).unwrap_or(0)),
            FORMAT => {
                let wide = since_97 && body.get(4).is_some_and(|flags| flags & 1 == 1);
                let encoding = if wide { encoding_rs::UTF_16LE } else { encoding_rs::WINDOWS_1252 };
                let code = body.get(if since_97 { 5 } else { 3 }..).unwrap_or_default();
                styles.add_format(word(body, 0).unwrap_or(0).into(), &encoding.decode_without_bom_handling(code).0);
            }
            _ => {}
        }
    }
    cell_formats.into_iter().for_each(|format| styles.add_cell_style(format.into()));
    Ok((styles, starts))
}

/// How one sheet shows its values.
#[derive(Default)]
struct Looks<'s> {
    hidden: HashSet<u64>,
    /// By row and column, where it is not that of a plain number.
    styles: HashMap<(u64, usize), &'s Style>,
}

impl<'s> Looks<'s> {
    fn read(stream: &[u8], styles: &'s Styles) -> Result<Self> {
        let (mut looks, mut depth) = (Self::default(), 0);
        for (kind, body) in records(stream) {
            let (row, column) = (u64::from(word(body, 0).unwrap_or(0)) + 1, usize::from(word(body, 2).unwrap_or(0)));
            let cells = match kind {
                END if depth <= 1 => return Ok(looks),
                // A chart's records stand among its sheet's, between a pair of their own.
                BEGIN | END => {
                    depth += if kind == BEGIN { 1 } else { -1 };
                    0
                }
                ROW if body.get(12).is_some_and(|flags| flags & 0x20 != 0) => {
                    looks.hidden.insert(row);
                    0
                }
                NUMBER | PACKED_NUMBER | FORMULA if depth == 1 => 1,
                NUMBERS if depth == 1 => body.len().saturating_sub(6) / 6,
                _ => 0,
            };
            for cell in 0..cells {
                let style = styles.get(word(body, 4 + 6 * cell).unwrap_or(0).into());
                if *style != Style::Number {
                    looks.styles.insert((row, column + cell), style);
                }
            }
        }
        Err(damaged("it stops before its end"))
    }
}
