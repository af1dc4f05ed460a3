//! Excel's XML Spreadsheet 2003.

use std::collections::HashMap;
use std::io::Read;

use chrono::{NaiveDate, NaiveTime, Timelike};
use encoding_rs::Encoding;

use super::collector::Collector;
use super::style::{Style, serial, truth};
use super::xml::{Node, Tag, Xml};
use crate::model::problem::Result;
use crate::read::encoding::Decoded;
use crate::read::{CellKind, Original, limits};

pub(super) fn walk(original: &dyn Original, encoding: &'static Encoding, grid: &mut Collector<'_>) -> Result<()> {
    let mut xml = Xml::new(Decoded::new(original, encoding)?.into_utf8());
    let (mut styles, mut style_id) = (HashMap::<String, Style>::new(), String::new());
    // A cell without a style of its own takes its row's, or else its column's.
    let (mut row_style, mut column_styles) = (None, Vec::<Option<Style>>::new());
    let (mut row, mut last_row, mut next_column) = (0, 0, 0_usize);
    let mut text = String::new();
    while !grid.is_finished() {
        let Some(node) = xml.next()? else { break };
        let Node::Open(tag) = node else { continue };
        let style_in = |tag: &Tag<'_>, name| tag.get(name).map(|id| styles.get(&*id).cloned().unwrap_or_default());
        match tag.name() {
            "Style" if styles.len() < 1 << 16 => {
                style_id = tag.get("ID").unwrap_or_default().chars().take(256).collect();
                let inherited = style_in(&tag, "Parent").unwrap_or_default();
                styles.insert(style_id.clone(), inherited);
            }
            "NumberFormat" => {
                let style = match &*tag.get("Format").unwrap_or_default() {
                    name if name.ends_with(" Date") => Style::Date,
                    name if name.ends_with(" Time") => Style::Time,
                    code => Style::of_code(code),
                };
                styles.insert(style_id.clone(), style);
            }
            "Worksheet" => {
                grid.sheet(&tag.get("Name").unwrap_or_default(), false)?;
                (last_row, column_styles) = (0, Vec::new());
            }
            "Column" => {
                let first = tag.count("Index")?.map_or(column_styles.len(), |index| index.saturating_sub(1) as usize);
                let end = first.saturating_add(tag.count("Span")?.unwrap_or(0) as usize).saturating_add(1);
                column_styles.resize(first.min(limits::COLUMNS), None);
                column_styles.resize(end.min(limits::COLUMNS), style_in(&tag, "StyleID"));
            }
            "Row" if grid.is_open() => {
                row = tag.count("Index")?.map_or(last_row + 1, u64::from);
                last_row = row + u64::from(tag.count("Span")?.unwrap_or(0));
                (next_column, row_style) = (0, style_in(&tag, "StyleID"));
                if tag.is_set("Hidden") {
                    grid.hide(row);
                }
                grid.progress(xml.position(), original.len());
            }
            "Cell" => {
                let column = tag.count("Index")?.map_or(next_column, |index| index.saturating_sub(1) as usize);
                next_column = column.saturating_add(tag.count("MergeAcross")?.unwrap_or(0) as usize).saturating_add(1);
                let inherited = || row_style.clone().or_else(|| column_styles.get(column).cloned().flatten());
                let style = style_in(&tag, "StyleID").or_else(inherited).unwrap_or_default();
                let formula = tag.get("Formula").map(|formula| formula.into_owned());
                let kind = read_data(&mut xml, &mut text)?;
                match (kind.as_str(), formula, text.trim().parse()) {
                    (_, Some(formula), _) if text.is_empty() && kind != "String" => {
                        grid.cell(row, column, CellKind::FormulaNoValue, &formula);
                    }
                    ("Number", _, Ok(number)) => grid.number(row, column, number, &style),
                    ("Boolean", _, Ok(number)) => grid.cell(row, column, CellKind::Text, truth(number != 0.0)),
                    ("DateTime", ..) => put_moment(grid, row, column, text.trim(), &style),
                    ("Error", ..) => grid.cell(row, column, CellKind::Error, &text),
                    _ => grid.cell(row, column, CellKind::Text, &text),
                }
            }
            "Row" | "WorksheetOptions" | "ExcelWorkbook" | "PivotCache" | "PivotTable" => xml.skip()?,
            _ => {}
        }
    }
    Ok(())
}

/// Reads the rest of a cell, leaving its value in `text`, and gives the value's type.
fn read_data(xml: &mut Xml<impl Read>, text: &mut String) -> Result<String> {
    let mut kind = String::new();
    text.clear();
    while let Some(node) = xml.next()? {
        match node {
            Node::Open(tag) if tag.name() == "Data" => {
                kind = tag.get("Type").unwrap_or_default().into_owned();
                xml.text(text)?;
            }
            // A comment has data of its own.
            Node::Open(_) => xml.skip()?,
            Node::Close(_) => break,
            _ => {}
        }
    }
    Ok(kind)
}

/// Puts a moment written as in ISO 8601. A length of time is written as a moment soon after the start of 1900.
pub(super) fn put_moment(grid: &mut Collector<'_>, row: u64, column: usize, moment: &str, style: &Style) {
    let (day, time) = match moment.split_once('T') {
        Some(both) => both,
        None if moment.contains(':') => ("1899-12-31", moment),
        None => (moment, "00:00:00"),
    };
    let (Ok(day), Ok(time)) = (day.parse::<NaiveDate>(), time.trim_end_matches('Z').parse::<NaiveTime>()) else {
        return grid.cell(row, column, CellKind::Text, moment);
    };
    let seconds = f64::from(time.num_seconds_from_midnight()) + f64::from(time.nanosecond()) / 1e9;
    let days = serial(day).max(0.0) + seconds / 86_400.0;
    if (*style == Style::Time && days < 10_000.0) || (0.0..1.0).contains(&serial(day)) {
        grid.number(row, column, days, &Style::Time);
    } else if seconds == 0.0 {
        grid.cell(row, column, CellKind::Date, &day.to_string());
    } else {
        grid.cell(row, column, CellKind::Date, &format!("{day} {}", time.format("%H:%M:%S")));
    }
}
