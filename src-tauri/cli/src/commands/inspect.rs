//! `inspect` and `cat`: looking at a file.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};
use vouch_engine::view::{FieldMatch, FieldSource, Inspection};
use vouch_engine::{Result, Workspace};

use crate::answer::Answer;
use crate::context::Context;
use crate::options::{FileArgs, ReadArgs, character};
use crate::text::{self, count, field_source, lines, section, table, word};

#[derive(Args)]
pub struct Inspect {
    /// The vendor's file
    file: PathBuf,
    #[command(flatten)]
    about: FileArgs,
}

impl Inspect {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let seen = context.workspace()?.inspect(&self.file, &self.about.options()?, false)?;
        let reading = |setting: &str| seen.readings.iter().find(|it| it.setting == setting).map(|it| it.value.as_str());
        let mark = |setting: &str| reading(setting).and_then(|value| character(value).ok());
        let mapping: Map<String, Value> =
            seen.fields.iter().filter_map(|field| Some((field.field.clone(), mapped(field)?))).collect();
        let answer = described(&seen)
            .with("format", reading("format"))
            .with("encoding", reading("encoding"))
            .with("delimiter", mark("delimiter"))
            .with("quote", mark("quote"))
            .with("sheet", reading("sheet"))
            .with("sheets", &seen.sheets)
            .with("header_row", seen.header_row)
            .with("headers", &seen.headers)
            .with("type", &seen.record_type.name)
            .with("mapping", mapping)
            .with("extra_columns", &seen.extra_columns)
            .with("column_accounts", &seen.column_accounts)
            .with("codes", &seen.codes)
            .with("title_period", &seen.title_period)
            .with("readings", &seen.readings)
            .with("notes", &seen.notes);
        Ok(match seen.question {
            Some(question) => answer.found(question),
            None => answer,
        })
    }
}

fn mapped(field: &FieldMatch) -> Option<Value> {
    let mut entry = match field.source.as_ref()? {
        FieldSource::Columns { headings } => json!({ "columns": headings }),
        FieldSource::Fixed { value } => json!({ "columns": [], "value": value }),
        FieldSource::Title => json!({ "columns": [], "title": true }),
        FieldSource::Unused => return None,
    };
    entry["confidence"] = json!(field.confidence);
    entry["applied"] = json!(field.applied);
    entry["reason"] = json!(field.reason);
    Some(entry)
}

fn described(seen: &Inspection) -> Answer {
    let fields = seen.fields.iter().filter(|field| field.required || field.source.is_some()).map(|field| {
        let example = field.samples.first().map(|sample| match &sample.fault {
            Some(_) => format!("{} (faulty)", sample.before),
            None if sample.before == sample.after => sample.after.clone(),
            None => format!("{} -> {}", sample.before, sample.after),
        });
        [
            field.field.clone(),
            field.source.as_ref().map_or_else(|| "(missing)".to_owned(), field_source),
            field.confidence.map(word).unwrap_or_default(),
            example.unwrap_or_default(),
            field.reason.clone(),
        ]
    });
    let accounts = seen.column_accounts.iter().map(|it| format!("{}: {}. {}", it.column, it.usage.label(), it.detail));
    let codes = seen.codes.iter().map(|it| {
        let suggested = if it.applied || it.kind.is_none() { "" } else { " (suggested)" };
        format!("{} under {}: {}{suggested}", it.code, it.column, it.kind.map_or("not known", |kind| kind.label()))
    });
    let source = &seen.source;
    let changes = (source.renamed.iter().map(|it| format!("{} is gone, and {} is new.", it.from, it.to)))
        .chain(source.added.iter().map(|heading| format!("New: {heading}")))
        .chain(source.dropped.iter().map(|heading| format!("Gone: {heading}")));
    Answer::ok(format!("{} ({}), as {}.", seen.file_name, count(seen.bytes, "byte"), seen.record_type.name))
        .and_say(text::load::readings(&seen.readings))
        .and_say(table(&["Field", "From", "Match", "Example", "Why"], fields))
        .and_say(section("Number columns", lines(accounts)))
        .and_say(section("Earning codes", lines(codes)))
        .and_say(section("Columns that are not used", seen.extra_columns.join(", ")))
        .and_say(section("Since this source's last file", lines(changes)))
        .and_say(section("Notes", lines(seen.notes.clone())))
}

#[derive(Args)]
pub struct Cat {
    /// The vendor's file
    file: PathBuf,
    #[command(flatten)]
    read: ReadArgs,
}

impl Cat {
    pub fn run(self, context: &Context) -> Result<Answer> {
        context.csv(|out| Workspace::cat(&self.file, &self.read.into(), out))
    }
}
