//! Headings in, mappings out. Every name and figure is made up.

mod memory;
mod proposals;
mod suggestions;

use std::sync::Arc;

use super::{FileColumns, KnownHeadings, Matching, Memory, match_fields};
use crate::model::data::{Confidence, FieldSource, IngestOptions, ReadOptions, Settings};
use crate::model::types::RecordType;
use crate::shape::Table;

fn built_in(name: &str) -> &'static Arc<RecordType> {
    RecordType::built_in().iter().find(|record_type| record_type.name == name).unwrap()
}

/// A file with `|` between its cells, whose headings are on the first line that has one.
fn table(text: &str) -> Table {
    let header_row = text.lines().position(|line| line.contains('|')).unwrap_or(0) as u64 + 1;
    let options = ReadOptions { delimiter: Some('|'), header_row: Some(header_row), ..ReadOptions::default() };
    Table::detect(&format!("{text}\n").into_bytes(), &options, &|cell| KnownHeadings::default().has(cell)).unwrap()
}

fn layout(text: &str) -> FileColumns {
    let table = table(text);
    FileColumns::new(&table.headers, &table.titles, &table.sample)
}

fn matched_as(record_type: &str, text: &str, options: &IngestOptions) -> Matching {
    let memory = Memory { settings: &Settings::default(), columns: &[] };
    match_fields(&layout(text), built_in(record_type), options, memory).unwrap()
}

fn matched(text: &str) -> Matching {
    matched_as("payroll", text, &IngestOptions::default())
}

/// What a field is read from: `A+B`, `=value`, `title` or nothing, with `?` after it if it is only likely.
fn read_from(matching: &Matching, field: &str) -> String {
    let found = matching.fields.iter().find(|found| found.field == field).unwrap();
    let source = match &found.source {
        Some(FieldSource::Columns { headings }) => headings.join("+"),
        Some(FieldSource::Fixed { value }) => format!("={value}"),
        Some(FieldSource::Title) => "title".into(),
        Some(FieldSource::Unused) | None => String::new(),
    };
    source + if found.confidence == Some(Confidence::Likely) { "?" } else { "" }
}

fn columns(headings: &[&str]) -> FieldSource {
    FieldSource::Columns { headings: headings.iter().map(|heading| (*heading).to_owned()).collect() }
}

fn mapping(pairs: &[(&str, FieldSource)]) -> Settings {
    let mapping = pairs.iter().map(|(field, source)| ((*field).to_owned(), source.clone())).collect();
    Settings { mapping, ..Settings::default() }
}

fn giving(pairs: &[(&str, FieldSource)]) -> IngestOptions {
    IngestOptions { settings: mapping(pairs), ..IngestOptions::default() }
}
