//! Excel's binary workbooks. Record numbers are those of Microsoft's [MS-XLSB].

use std::io::{BufRead, BufReader, Read};

use super::collector::Collector;
use super::package::{Package, Part, sheet_part};
use super::refusals::{damaged, unreadable};
use super::style::{error_name, truth};
use super::xlsx::Shared;
use crate::model::problem::Result;
use crate::read::{CellKind, Original, limits};

const ROW: u32 = 0;
const SHARED_STRING: u32 = 19;
const FORMAT: u32 = 44;
const CELL_STYLE: u32 = 47;
const RICH_TEXT_CELL: u32 = 62;
const END_OF_CELLS: u32 = 146;
const WORKBOOK_PROPERTIES: u32 = 153;
const SHEET: u32 = 156;
const BEGIN_CELL_STYLES: u32 = 617;
const END_CELL_STYLES: u32 = 618;

pub(super) fn walk(original: &dyn Original, grid: &mut Collector<'_>) -> Result<()> {
    let mut package = Package::open(original)?;
    let main = package.main_part()?.unwrap_or_default();
    let relations = package.relations(&main)?;
    let (mut shared, mut sheets) = (Shared::default(), Vec::new());
    let mut records = Records::new(package.small_part(&main)?);
    while let Some((kind, mut fields)) = records.next()? {
        match kind {
            WORKBOOK_PROPERTIES => grid.dates_from_1904 = fields.u32()? & 1 == 1,
            SHEET => {
                let (hidden, _tab) = (fields.u32()? != 0, fields.u32()?);
                sheets.push((fields.text()?, fields.text()?, hidden));
            }
            _ => {}
        }
    }
    drop(records);
    if let Some(name) = package.related(&relations, "styles", "xl/styles.bin") {
        let (mut records, mut for_cells) = (Records::new(package.small_part(&name)?), false);
        while let Some((kind, mut fields)) = records.next()? {
            match kind {
                FORMAT => shared.styles.add_format(u16::from_le_bytes(fields.bytes()?).into(), &fields.text()?),
                BEGIN_CELL_STYLES | END_CELL_STYLES => for_cells = kind == BEGIN_CELL_STYLES,
                CELL_STYLE if for_cells => shared.styles.add_cell_style(fields.u32()? >> 16),
                _ => {}
            }
        }
    }
    if let Some(name) = package.related(&relations, "sharedStrings", "xl/sharedstrings.bin") {
        let mut records = Records::new(package.part(&name)?);
        while let Some((kind, mut fields)) = records.next()? {
            if kind == SHARED_STRING {
                shared.add_string(&fields.rich_text()?)?;
            }
        }
    }
    for (id, name, hidden) in sheets {
        if let Some(part) = sheet_part(&relations, &id)?
            && grid.sheet(&name, hidden)?
        {
            read_sheet(Records::new(package.part(part)?), &shared, grid)?;
        }
    }
    Ok(())
}

fn read_sheet(mut records: Records<'_>, shared: &Shared, grid: &mut Collector<'_>) -> Result<()> {
    let (mut row, mut next_column, mut whole) = (0, 0, false);
    while grid.is_open() {
        grid.progress(records.position, records.size);
        let Some((kind, mut fields)) = records.next()? else {
            return if whole { Ok(()) } else { Err(damaged("it stops before its end")) };
        };
        let (kind, column) = match kind {
            ROW => {
                (row, next_column) = (u64::from(fields.u32()?) + 1, 0);
                if fields.bytes::<8>().is_ok_and(|flags| flags[7] & 0x10 != 0) {
                    grid.hide(row);
                }
                continue;
            }
            1..=11 | RICH_TEXT_CELL => (kind, fields.u32()? as usize),
            // The short forms of the first seven leave out the column.
            12..=18 => (kind - 11, next_column),
            _ => {
                whole |= kind == END_OF_CELLS;
                continue;
            }
        };
        next_column = column.saturating_add(1);
        let style = shared.styles.get(fields.u32()? as usize & 0xff_ffff);
        match kind {
            2 => grid.number(row, column, packed_number(fields.u32()?), style),
            3 | 11 => grid.cell(row, column, CellKind::Error, error_name(fields.bytes::<1>()?[0])),
            4 | 10 => grid.cell(row, column, CellKind::Text, truth(fields.bytes()? != [0])),
            5 | 9 => grid.number(row, column, f64::from_le_bytes(fields.bytes()?), style),
            6 | 8 => grid.cell(row, column, CellKind::Text, &fields.text()?),
            7 => grid.cell(row, column, CellKind::Text, shared.string(Some(fields.u32()? as usize))?),
            RICH_TEXT_CELL => grid.cell(row, column, CellKind::Text, &fields.rich_text()?),
            _ => {}
        }
    }
    Ok(())
}

/// Thirty bits of an integer or a float, and whether it is in hundredths.
fn packed_number(bits: u32) -> f64 {
    let value = if bits & 2 == 0 { f64::from_bits(u64::from(bits & !3) << 32) } else { f64::from(bits as i32 >> 2) };
    if bits & 1 == 0 { value } else { value / 100.0 }
}

struct Records<'p> {
    size: u64,
    position: u64,
    source: BufReader<Part<'p>>,
    body: Vec<u8>,
}

impl<'p> Records<'p> {
    fn new(part: Part<'p>) -> Self {
        Self { size: part.size, position: 0, source: BufReader::new(part), body: Vec::new() }
    }

    fn next(&mut self) -> Result<Option<(u32, Fields<'_>)>> {
        if self.source.fill_buf().map_err(|error| unreadable(&error))?.is_empty() {
            return Ok(None);
        }
        let (kind, len) = (self.short_number(2)?, self.short_number(4)? as usize);
        if len > limits::MARKUP_BYTES {
            return Err(limits::cell_too_long());
        }
        self.body.resize(len, 0);
        self.source.read_exact(&mut self.body).map_err(|error| unreadable(&error))?;
        self.position += len as u64 + 2;
        Ok(Some((kind, Fields(&self.body))))
    }

    /// Seven bits to a byte, in at most `most` bytes.
    fn short_number(&mut self, most: u32) -> Result<u32> {
        let (mut number, mut byte) = (0, [0]);
        for place in 0..most {
            self.source.read_exact(&mut byte).map_err(|error| unreadable(&error))?;
            number |= u32::from(byte[0] & 0x7f) << (7 * place);
            if byte[0] < 0x80 {
                break;
            }
        }
        Ok(number)
    }
}

/// What is still unread of a record.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or_else(|| damaged("a record is too short"))?;
        self.0 = rest;
        Ok(*bytes)
    }

    fn u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn text(&mut self) -> Result<String> {
        let len = (self.u32()? as usize).saturating_mul(2);
        let (units, rest) = self.0.split_at_checked(len).ok_or_else(|| damaged("a record is too short"))?;
        self.0 = rest;
        let text = encoding_rs::UTF_16LE.decode_without_bom_handling_and_without_replacement(units);
        text.map(Into::into).ok_or_else(|| damaged("a cell's text cannot be read"))
    }

    fn rich_text(&mut self) -> Result<String> {
        self.bytes::<1>()?;
        self.text()
    }
}
