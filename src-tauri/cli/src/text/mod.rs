//! Words, figures and tables for a person at a terminal.

pub mod load;

use console::{Alignment, measure_text_width, pad_str};
use serde::Serialize;
use vouch_engine::view::{FieldSource, Stamp};

/// A vendor's text may hold escape sequences, which a terminal would obey.
pub fn harmless(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\n' => '\n',
        '\t' | '\r' => ' ',
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}

/// A whole number or a decimal, with commas between its thousands.
pub fn figure(number: impl ToString) -> String {
    let mut text = number.to_string();
    let start = usize::from(text.starts_with(['-', '+']));
    let mut at = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
    while at > start + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// Such as "1 row" or "2 rows".
pub fn count(number: u64, one: &str) -> String {
    format!("{} {one}{}", figure(number), if number == 1 { "" } else { "s" })
}

/// A variant of one of the engine's enums, such as "set aside".
pub fn word(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().replace('_', " ")
}

/// A time to the minute, in the zone where it was recorded.
pub fn when(time: &str) -> String {
    time.get(..16).unwrap_or(time).replace('T', " ")
}

pub fn stamp(Stamp { at, by, reason }: &Stamp) -> String {
    format!("{} by {by}{}", when(at), reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default())
}

pub fn field_source(source: &FieldSource) -> String {
    match source {
        FieldSource::Columns { headings } => headings.join(" + "),
        FieldSource::Fixed { value } => format!("always \"{value}\""),
        FieldSource::Title => "the title".into(),
        FieldSource::Unused => "left blank".into(),
    }
}

/// Aligned columns. One whose heading starts with `>` holds figures. With no headings there is no heading line.
pub fn table<R: IntoIterator<Item = String>>(headings: &[&str], rows: impl IntoIterator<Item = R>) -> String {
    let mut lines: Vec<Vec<String>> = Vec::new();
    if !headings.is_empty() {
        lines.push(headings.iter().map(|heading| heading.trim_start_matches('>').to_owned()).collect());
    }
    let one_line = |cell: String| harmless(&cell).replace('\n', " ");
    lines.extend(rows.into_iter().map(|row| row.into_iter().map(one_line).collect()));
    let mut widths = vec![0; lines.iter().map(Vec::len).max().unwrap_or(0)];
    for (column, cell) in lines.iter().flat_map(|line| line.iter().enumerate()) {
        widths[column] = widths[column].max(measure_text_width(cell));
    }
    let aligned = |line: &Vec<String>| {
        let cells = line.iter().enumerate().map(|(column, cell)| {
            let figures = headings.get(column).is_some_and(|heading| heading.starts_with('>'));
            pad_str(cell, widths[column], if figures { Alignment::Right } else { Alignment::Left }, None)
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    lines.iter().map(aligned).collect::<Vec<_>>().join("\n")
}

/// A table, or a sentence on what to do if it has no rows.
pub fn table_or<R: IntoIterator<Item = String>>(
    empty: &str,
    headings: &[&str],
    rows: impl IntoIterator<Item = R>,
) -> String {
    let mut rows = rows.into_iter().peekable();
    if rows.peek().is_none() { empty.to_owned() } else { table(headings, rows) }
}

/// Labels beside their values. A blank value is left out.
pub fn facts<L: ToString>(facts: impl IntoIterator<Item = (L, String)>) -> String {
    let filled = facts.into_iter().filter(|(_, value)| !value.is_empty());
    table(&[], filled.map(|(label, value)| [label.to_string(), value]))
}

pub fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// A heading over indented lines, or nothing if there are none.
pub fn section(heading: &str, body: impl AsRef<str>) -> String {
    let body = lines(body.as_ref().lines().map(|line| format!("  {line}")));
    if body.is_empty() { body } else { format!("{heading}\n{body}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_grouped_without_being_changed() {
        let cases =
            [("0", "0"), ("999.5000", "999.5000"), ("-1000", "-1,000"), ("1234567.89", "1,234,567.89"), ("", "")];
        for (plain, grouped) in cases {
            assert_eq!(figure(plain), grouped);
        }
    }

    #[test]
    fn a_table_aligns_figures_right_and_keeps_each_row_on_one_line() {
        let rows = [["Zoë\nL.", "5.00"], ["\u{1b}[2J", "125.00"]].map(|row| row.map(String::from));
        assert_eq!(table(&["Name", ">Pay"], rows), "Name       Pay\nZoë L.    5.00\n\u{fffd}[2J    125.00");
    }
}
