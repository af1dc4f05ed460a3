//! OpenDocument spreadsheets.

use std::io::Read;

use super::collector::Collector;
use super::package::Package;
use super::refusals::protected;
use super::style::{Style, truth};
use super::xml::{Node, Tag, Xml, append};
use super::xml2003::put_moment;
use crate::model::problem::Result;
use crate::read::{CellKind, Original, format, limits};

enum Value {
    Text(CellKind, String),
    Number(f64, Style),
    Moment(String),
}

/// A cell, and the columns that repeat it.
struct Run {
    column: usize,
    repeats: usize,
    value: Value,
}

pub(super) fn walk(original: &dyn Original, grid: &mut Collector<'_>) -> Result<()> {
    let mut package = Package::open(original)?;
    let mut manifest = Xml::new(package.small_part("meta-inf/manifest.xml")?);
    while let Some(node) = manifest.next()? {
        if matches!(node, Node::Open(tag) if tag.name() == "encryption-data") {
            return Err(protected());
        }
    }
    drop(manifest);
    let part = package.part("content.xml")?;
    let size = part.size;
    let (mut xml, mut is_spreadsheet, mut row) = (Xml::new(part), false, 0_u64);
    // Later sheets are passed over too, since only the part's end checks it against its checksum.
    while let Some(node) = xml.next()?.filter(|_| !grid.has_failed()) {
        let Node::Open(tag) = node else { continue };
        match tag.name() {
            "spreadsheet" => is_spreadsheet = true,
            "table" if is_spreadsheet => {
                grid.sheet(&tag.get("name").unwrap_or_default(), false)?;
                row = 0;
            }
            "table-row" if grid.is_open() => {
                let repeats = u64::from(tag.count("number-rows-repeated")?.unwrap_or(1).max(1));
                let hidden = tag.get("visibility").is_some_and(|visibility| visibility != "visible");
                let runs = read_row(&mut xml, row + 1, grid)?;
                if !runs.is_empty() && row + repeats > limits::SHEET_ROWS {
                    grid.fail(limits::too_many_rows());
                }
                for copy in row + 1..=row + repeats {
                    if runs.is_empty() || !grid.is_open() {
                        break;
                    }
                    if hidden {
                        grid.hide(copy);
                    }
                    runs.iter().for_each(|run| run.put(copy, grid));
                }
                row += repeats;
                grid.progress(xml.position(), size);
            }
            // Charts and links to other files keep tables of their own.
            "shapes" | "dde-links" | "table-row" => xml.skip()?,
            _ => {}
        }
    }
    if is_spreadsheet {
        Ok(())
    } else {
        Err(format::unsupported("an OpenDocument text or drawing, and not a spreadsheet"))
    }
}

impl Run {
    fn put(&self, row: u64, grid: &mut Collector<'_>) {
        for column in self.column..self.column + self.repeats {
            match &self.value {
                Value::Text(kind, text) => grid.cell(row, column, *kind, text),
                Value::Number(number, style) => grid.number(row, column, *number, style),
                Value::Moment(moment) => put_moment(grid, row, column, moment, &Style::Date),
            }
        }
    }
}

fn read_row(xml: &mut Xml<impl Read>, row: u64, grid: &mut Collector<'_>) -> Result<Vec<Run>> {
    let (mut runs, mut column, mut bytes) = (Vec::new(), 0_usize, 0);
    while let Some(node) = xml.next()? {
        match node {
            Node::Open(tag) if matches!(tag.name(), "table-cell" | "covered-table-cell") => {
                let repeats = tag.count("number-columns-repeated")?.unwrap_or(1).max(1) as usize;
                let stored = Stored::of(&tag);
                let shown = shown_text(xml)?;
                bytes += shown.len() + stored.value.len();
                let end = column.saturating_add(repeats);
                match stored.value(shown) {
                    None => {}
                    Some(_) if end > limits::COLUMNS => grid.fail(limits::too_many_columns(row)),
                    Some(_) if bytes > 2 * limits::ROW_BYTES => grid.fail(limits::row_too_long(row)),
                    Some(value) => runs.push(Run { column, repeats, value }),
                }
                column = end;
            }
            Node::Close(tag) if tag.local_name().into_inner() == "table-row" => break,
            _ => {}
        }
    }
    Ok(runs)
}

/// A cell's paragraphs, without its comments and drawings.
fn shown_text(xml: &mut Xml<impl Read>) -> Result<String> {
    let (mut text, mut depth, mut paragraphs) = (String::new(), 0, 0);
    while let Some(node) = xml.next()? {
        match node {
            Node::Open(tag) if depth == 0 && !matches!(tag.name(), "p" | "h") => xml.skip()?,
            Node::Open(tag) => {
                match tag.name() {
                    _ if depth == 0 => {
                        append(&mut text, if paragraphs > 0 { "\n" } else { "" })?;
                        paragraphs += 1;
                    }
                    "s" => append(
                        &mut text,
                        &" ".repeat((tag.count("c")?.unwrap_or(1) as usize).min(limits::ROW_BYTES + 1)),
                    )?,
                    "tab" => append(&mut text, "\t")?,
                    "line-break" => append(&mut text, "\n")?,
                    _ => {}
                }
                depth += 1;
            }
            Node::Close(_) if depth == 0 => break,
            Node::Close(_) => depth -= 1,
            Node::Text(piece) if depth > 0 => append(&mut text, &piece)?,
            _ => {}
        }
    }
    Ok(text)
}

/// What a cell's attributes say that it holds.
#[derive(Default)]
struct Stored {
    kind: String,
    value: String,
    currency: String,
    formula: Option<String>,
}

impl Stored {
    fn of(tag: &Tag<'_>) -> Self {
        let mut stored = Self::default();
        for (name, value) in tag.attributes() {
            match name {
                // LibreOffice gives a second type, and only that one tells of an error.
                "value-type" if stored.kind != "error" => stored.kind = value.into_owned(),
                "value" | "date-value" | "time-value" | "boolean-value" | "string-value" => {
                    stored.value = value.into_owned()
                }
                "currency" => stored.currency = value.into_owned(),
                "formula" => stored.formula = Some(value.trim_start_matches("of:").to_owned()),
                _ => {}
            }
        }
        stored
    }

    fn value(self, shown: String) -> Option<Value> {
        let typed = match self.kind.as_str() {
            "float" | "percentage" | "currency" => {
                let style = Style::of_literal(&self.currency).unwrap_or_else(|| Style::of_shown(&shown));
                self.value.parse().ok().map(|number| Value::Number(number, style))
            }
            "time" => days(&self.value).map(|days| Value::Number(days, Style::Time)),
            "date" if !self.value.is_empty() => Some(Value::Moment(self.value.clone())),
            "boolean" => Some(Value::Text(CellKind::Text, truth(self.value == "true").to_owned())),
            "error" if !shown.is_empty() => Some(Value::Text(CellKind::Error, shown.clone())),
            _ => None,
        };
        let text = if shown.is_empty() { self.value } else { shown };
        typed.or(match self.formula {
            _ if !text.is_empty() => Some(Value::Text(CellKind::Text, text)),
            Some(formula) if self.kind != "string" => Some(Value::Text(CellKind::FormulaNoValue, formula)),
            _ => None,
        })
    }
}

/// A length of time such as `PT36H30M00S`, in days.
fn days(duration: &str) -> Option<f64> {
    let (sign, rest) = duration.strip_prefix('-').map_or((1.0, duration), |rest| (-1.0, rest));
    let mut seconds = 0.0;
    for part in rest.strip_prefix('P')?.replace('T', "").split_inclusive(['D', 'H', 'M', 'S']) {
        let (number, unit) = part.split_at_checked(part.len() - 1)?;
        let unit =
            [("D", 86_400.0), ("H", 3600.0), ("M", 60.0), ("S", 1.0)].into_iter().find(|(name, _)| *name == unit)?;
        seconds += number.parse::<f64>().ok()? * unit.1;
    }
    Some(sign * seconds / 86_400.0)
}
