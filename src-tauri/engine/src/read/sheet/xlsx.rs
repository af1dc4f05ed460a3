//! Excel workbooks in XML: xlsx and xlsm.

use std::cell::OnceCell;
use std::io::Read;

use super::collector::Collector;
use super::package::{Package, sheet_part};
use super::refusals::damaged;
use super::style::{Styles, truth};
use super::xml::{Node, Tag, Xml};
use crate::model::cells::Cells;
use crate::model::problem::Result;
use crate::read::{CellKind, Original, limits};

/// What every sheet's cells refer to.
#[derive(Default)]
pub(super) struct Shared {
    strings: Cells,
    pub styles: Styles,
}

impl Shared {
    pub fn add_string(&mut self, text: &str) -> Result<()> {
        if self.strings.text.len() + 4 * self.strings.len() > limits::WORKBOOK_MEMORY {
            return Err(limits::too_much_text());
        }
        self.strings.push(text);
        Ok(())
    }

    pub fn string(&self, index: Option<usize>) -> Result<&str> {
        let index = index.filter(|&index| index < self.strings.len());
        index.map(|index| self.strings.line().get(index)).ok_or_else(|| damaged("a cell's text is missing"))
    }
}

pub(super) fn walk(original: &dyn Original, grid: &mut Collector<'_>) -> Result<()> {
    let mut package = Package::open(original)?;
    let main = package.main_part()?.unwrap_or_default();
    let relations = package.relations(&main)?;
    let (mut shared, mut sheets, mut recalculates) = (Shared::default(), Vec::new(), false);
    let mut xml = Xml::new(package.small_part(&main)?);
    while let Some(node) = xml.next()? {
        let Node::Open(tag) = node else { continue };
        match tag.name() {
            "workbookPr" => grid.dates_from_1904 |= tag.is_set("date1904"),
            "calcPr" => recalculates = tag.is_set("fullCalcOnLoad"),
            "sheet" => {
                let text = |name| tag.get(name).unwrap_or_default().into_owned();
                sheets.push((text("name"), text("id"), tag.get("state").is_some_and(|state| state != "visible")));
            }
            _ => {}
        }
    }
    drop(xml);
    if let Some(name) = package.related(&relations, "styles", "xl/styles.xml") {
        read_styles(&mut Xml::new(package.small_part(&name)?), &mut shared.styles)?;
    }
    if let Some(name) = package.related(&relations, "sharedStrings", "xl/sharedstrings.xml") {
        let (mut xml, mut text) = (Xml::new(package.part(&name)?), String::new());
        while let Some(node) = xml.next()? {
            if matches!(node, Node::Open(tag) if tag.name() == "si") {
                text.clear();
                rich_text(&mut xml, "si", &mut text)?;
                shared.add_string(&text)?;
            }
        }
    }
    let parts = sheets.iter().filter_map(|(_, id, _)| sheet_part(&relations, id).ok().flatten()).collect();
    let zeros = Zeros { original, parts, recalculates, are_results: OnceCell::new() };
    for (name, id, hidden) in &sheets {
        if let Some(part) = sheet_part(&relations, id)?
            && grid.sheet(name, *hidden)?
        {
            let part = package.part(part)?;
            let size = part.size;
            read_sheet(&mut Xml::new(part), size, &shared, &zeros, grid)?;
        }
    }
    Ok(())
}

/// Says whether a formula's stored 0 is its result. A program that writes formulas without working them out stores 0
/// for each, and asks Excel to calculate on opening. Others ask that too, and any other result shows that they did.
struct Zeros<'a> {
    original: &'a dyn Original,
    /// The part that holds each sheet.
    parts: Vec<&'a str>,
    recalculates: bool,
    are_results: OnceCell<bool>,
}

impl Zeros<'_> {
    fn are_results(&self) -> bool {
        !self.recalculates || *self.are_results.get_or_init(|| self.has_another_result().unwrap_or(false))
    }

    fn has_another_result(&self) -> Result<bool> {
        let mut package = Package::open(self.original)?;
        for part in &self.parts {
            let (mut xml, mut is_a_formula) = (Xml::new(package.part(part)?), false);
            while let Some(node) = xml.next()? {
                let Node::Open(tag) = node else { continue };
                match tag.name() {
                    "c" => is_a_formula = false,
                    "f" => is_a_formula = true,
                    "v" if is_a_formula => {
                        let mut value = String::new();
                        xml.text(&mut value)?;
                        if value.trim().parse::<f64>().is_ok_and(|value| value != 0.0) {
                            return Ok(true);
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(false)
    }
}

fn read_styles(xml: &mut Xml<impl Read>, styles: &mut Styles) -> Result<()> {
    while let Some(node) = xml.next()? {
        let Node::Open(tag) = node else { continue };
        match tag.name() {
            "numFmt" => {
                styles.add_format(tag.count("numFmtId")?.unwrap_or(0), &tag.get("formatCode").unwrap_or_default())
            }
            "xf" => styles.add_cell_style(tag.count("numFmtId")?.unwrap_or(0)),
            // These hold the same elements, to which no cell refers.
            "cellStyleXfs" | "dxfs" | "extLst" => xml.skip()?,
            _ => {}
        }
    }
    Ok(())
}

/// Appends the runs of text up to the end of the element `end`, without their phonetic guides.
fn rich_text(xml: &mut Xml<impl Read>, end: &str, out: &mut String) -> Result<()> {
    while let Some(node) = xml.next()? {
        match node {
            Node::Open(tag) if tag.name() == "t" => xml.text(out)?,
            Node::Open(tag) if tag.name() == "rPh" => xml.skip()?,
            Node::Close(tag) if tag.local_name().into_inner() == end => break,
            _ => {}
        }
    }
    unescape(out);
    Ok(())
}

/// Excel writes a character that XML cannot hold as `_x000D_`.
fn unescape(text: &mut String) {
    if !text.contains("_x") {
        return;
    }
    let (mut plain, mut rest) = (String::new(), text.as_str());
    while let Some((before, after)) = rest.split_once("_x") {
        plain.push_str(before);
        let hex = after.get(..5).and_then(|code| code.strip_suffix('_')).filter(|hex| !hex.starts_with('+'));
        match hex.and_then(|hex| u32::from_str_radix(hex, 16).ok()).and_then(char::from_u32) {
            Some(letter) => {
                plain.push(letter);
                rest = &after[5..];
            }
            None => {
                plain.push_str("_x");
                rest = after;
            }
        }
    }
    *text = plain + rest;
}

/// The cell being read. Its buffers serve every cell in turn.
#[derive(Default)]
struct Cell {
    column: usize,
    style: usize,
    kind: String,
    value: String,
    has_value: bool,
    /// With its `=`, or empty.
    formula: String,
}

fn read_sheet(
    xml: &mut Xml<impl Read>,
    size: u64,
    shared: &Shared,
    zeros: &Zeros<'_>,
    grid: &mut Collector<'_>,
) -> Result<()> {
    let (mut row, mut next_column, mut cell) = (0, 0, Cell::default());
    while grid.is_open() {
        match xml.next()? {
            Some(Node::Open(tag)) => match tag.name() {
                "row" => {
                    (row, next_column) = (tag.count("r")?.map_or(row + 1, u64::from), 0);
                    if tag.is_set("hidden") {
                        grid.hide(row);
                    }
                    grid.progress(xml.position(), size);
                }
                "c" => {
                    cell.start(&tag, next_column, &mut row)?;
                    next_column = cell.column + 1;
                }
                "v" => {
                    cell.has_value = true;
                    cell.value.clear();
                    xml.text(&mut cell.value)?;
                }
                "is" => {
                    cell.has_value = true;
                    cell.value.clear();
                    rich_text(xml, "is", &mut cell.value)?;
                }
                "f" => {
                    cell.formula.push('=');
                    xml.text(&mut cell.formula)?;
                }
                "extLst" => xml.skip()?,
                _ => {}
            },
            Some(Node::Close(tag)) if tag.local_name().into_inner() == "c" => cell.put(row, shared, zeros, grid)?,
            Some(_) => {}
            // Reading on to the end is what checks the part against its checksum.
            None => break,
        }
    }
    Ok(())
}

impl Cell {
    fn start(&mut self, tag: &Tag<'_>, column: usize, row: &mut u64) -> Result<()> {
        (self.column, self.style, self.has_value) = (column, 0, false);
        self.kind.clear();
        self.value.clear();
        self.formula.clear();
        for (name, value) in tag.attributes() {
            match name {
                "r" => (*row, self.column) = place(&value, *row).ok_or_else(|| damaged("a cell has no place"))?,
                "s" => self.style = value.parse().unwrap_or(0),
                "t" => self.kind.push_str(&value),
                _ => {}
            }
        }
        Ok(())
    }

    fn put(&mut self, row: u64, shared: &Shared, zeros: &Zeros<'_>, grid: &mut Collector<'_>) -> Result<()> {
        let (column, value) = (self.column, self.value.trim());
        let is_text = matches!(self.kind.as_str(), "str" | "inlineStr");
        let no_result = || {
            !self.has_value
                || (value.is_empty() && !is_text)
                || (value == "0" && self.kind != "b" && !zeros.are_results())
        };
        match self.kind.as_str() {
            _ if !self.formula.is_empty() && no_result() => {
                grid.cell(row, column, CellKind::FormulaNoValue, &self.formula)
            }
            _ if value.is_empty() && !is_text => {}
            "s" => grid.cell(row, column, CellKind::Text, shared.string(value.parse().ok())?),
            "b" => grid.cell(row, column, CellKind::Text, truth(value == "1" || value == "true")),
            "e" => grid.cell(row, column, CellKind::Error, value),
            "d" => super::xml2003::put_moment(grid, row, column, value, shared.styles.get(self.style)),
            "inlineStr" => grid.cell(row, column, CellKind::Text, &self.value),
            _ => match value.parse() {
                Ok(number) if !is_text => grid.number(row, column, number, shared.styles.get(self.style)),
                _ => {
                    unescape(&mut self.value);
                    grid.cell(row, column, CellKind::Text, &self.value);
                }
            },
        }
        Ok(())
    }
}

/// The row and column of a reference such as `AB12`.
fn place(reference: &str, row: u64) -> Option<(u64, usize)> {
    let (letters, digits) = reference.split_at(reference.bytes().take_while(u8::is_ascii_alphabetic).count());
    let add = |column: usize, letter: u8| column.saturating_mul(26).saturating_add(usize::from(letter & 0x1f));
    let column = letters.bytes().fold(0, add).checked_sub(1)?;
    Some((if digits.is_empty() { row } else { u64::from(digits.parse::<u32>().ok()?) }, column))
}
