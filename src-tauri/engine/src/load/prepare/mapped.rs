//! Reads the start of a file, gives it its shape, and matches its columns to a type's fields.

use super::columns::Columns;
use super::shaping::{Shaped, shape};
use crate::mapping::{FileColumns, KnownHeadings, Memory, Settled};
use crate::model::data::{ColumnAccount, FieldMatch, IngestOptions, Origin, ReadOptions, Settings};
use crate::model::plan::Plan;
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::RecordType;
use crate::read::Original;
use crate::shape::{MappedFile, Table, no_rows};

/// A file whose columns are matched to a type's fields.
pub(crate) struct Mapped {
    pub table: Table,
    pub plan: Plan,
    /// A name for each column that no other has.
    pub columns: Vec<String>,
    /// Without samples.
    pub fields: Vec<FieldMatch>,
    pub extra_columns: Vec<String>,
    pub accounts: Vec<ColumnAccount>,
    pub notes: Vec<String>,
    /// A sentence for each saved setting that was used.
    pub saved_settings: Vec<String>,
}

impl Mapped {
    pub fn file<'a>(&'a self, original: &'a dyn Original, record_type: &'a RecordType) -> MappedFile<'a> {
        MappedFile { original, table: &self.table, record_type, plan: &self.plan, columns: &self.columns }
    }
}

/// Detects and maps, `options.change.run` included. Fails with the first question or refusal.
pub(crate) fn map(
    original: &dyn Original,
    record_type: &RecordType,
    options: &IngestOptions,
    saved: &Settings,
    last_columns: &[String],
) -> Result<Mapped> {
    let memory = Memory { settings: saved, columns: last_columns };
    let known = known_headings(record_type, options, memory);
    let plain = detect(original, options, saved, &known)?;
    let Shaped { table, question, .. } = shape(plain, record_type, options, memory)?;
    question.map_or(Ok(()), Err)?;
    let layout = FileColumns::new(&table.headers, &table.titles, &table.sample);
    let columns = Columns { table: &table, layout: &layout, record_type, options, memory };
    let Settled { mut matching, accounts, notes, .. } = columns.settle(Some(original))?;
    // No answer about its columns would make an empty file load.
    if table.is_all_in_sample && table.sample.rows().all(|row| row.is_blank()) {
        return Err(no_rows());
    }
    if let Some(problem) = matching.question.or_else(|| unexpected_columns(options, &matching.extra_columns)) {
        return Err(problem);
    }
    if table.steps().next().is_some() {
        matching.plan.settings.shape = Some(table.steps().map(|info| info.step.clone()).collect());
    }
    Ok(Mapped {
        table,
        plan: matching.plan,
        columns: layout.names,
        fields: matching.fields,
        extra_columns: matching.extra_columns,
        accounts,
        notes,
        saved_settings: matching.saved_settings,
    })
}

/// Finds the plain table. Only Unicode proves itself, so the source's encoding outranks a guess at any other.
pub(crate) fn detect(
    original: &dyn Original,
    options: &IngestOptions,
    saved: &Settings,
    known: &KnownHeadings,
) -> Result<Table> {
    let table = Table::detect(original, &options.read, &|cell| known.has(cell))?;
    let is_unicode = |name: &str| name.to_lowercase().starts_with("utf");
    let is_a_guess = table.readings.iter().any(|reading| {
        reading.setting == "encoding" && reading.origin == Origin::Detected && !is_unicode(&reading.value)
    });
    let Some(encoding) = saved.encoding.clone().filter(|saved| is_a_guess && !is_unicode(saved)) else {
        return Ok(table);
    };
    let read = ReadOptions { encoding: Some(encoding), ..options.read.clone() };
    let mut table = Table::detect(original, &read, &|cell| known.has(cell))?;
    for reading in table.readings.iter_mut().filter(|reading| reading.setting == "encoding") {
        (reading.origin, reading.evidence) =
            (Origin::Saved, "It was chosen for an earlier file from this source.".into());
    }
    Ok(table)
}

/// What helps to find the heading row of a file that is read as this type, with these settings.
pub(crate) fn known_headings(record_type: &RecordType, options: &IngestOptions, memory: Memory<'_>) -> KnownHeadings {
    let mut known = KnownHeadings::default();
    known.add_type(record_type);
    known.add_settings(&options.settings);
    known.add_settings(memory.settings);
    known
}

/// The refusal of a strict load.
pub(crate) fn unexpected_columns(options: &IngestOptions, extra_columns: &[String]) -> Option<Problem> {
    (options.strict && !extra_columns.is_empty()).then(|| {
        let names: Vec<String> = extra_columns.iter().map(|name| format!("\"{name}\"")).collect();
        Problem::new(Code::UnexpectedColumn, format!("Nothing is read from {}.", names.join(", ")))
            .hint("Use --map FIELD=HEADER, or leave out --strict.")
    })
}
