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
    matching.plan.settings.sheets = table.sheet_choice.clone().or(matching.plan.settings.sheets);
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

/// Finds the plain table, reading the file as the source's earlier ones were where the options do not say otherwise.
pub(crate) fn detect(
    original: &dyn Original,
    options: &IngestOptions,
    saved: &Settings,
    known: &KnownHeadings,
) -> Result<Table> {
    let (mut read, mut remembered) = (options.read.clone(), Vec::new());
    if read.column_edges.is_none() && saved.column_edges.is_some() {
        read.column_edges.clone_from(&saved.column_edges);
        remembered.push("column_edges");
    }
    let sheets = options.settings.sheets.as_ref().or(saved.sheets.as_ref());
    let detect = |read: &ReadOptions| Table::detect_as_before(original, read, sheets, &|cell| known.has(cell));
    let mut table = detect(&read)?;
    // Only Unicode proves itself, so the source's encoding outranks a guess at any other.
    let is_unicode = |name: &str| name.to_lowercase().starts_with("utf");
    let is_a_guess = table.readings.iter().any(|reading| {
        reading.setting == "encoding" && reading.origin == Origin::Detected && !is_unicode(&reading.value)
    });
    if let Some(encoding) = saved.encoding.clone().filter(|saved| is_a_guess && !is_unicode(saved)) {
        table = detect(&ReadOptions { encoding: Some(encoding), ..read })?;
        remembered.push("encoding");
    }
    for reading in table.readings.iter_mut().filter(|reading| remembered.contains(&reading.setting.as_str())) {
        (reading.origin, reading.evidence) =
            (Origin::Saved, "That was the choice for an earlier file from this source.".into());
    }
    Ok(table)
}

/// Whether a source's files are read in a way that a person chose, and so otherwise than detection alone would.
pub(crate) fn remembers_reading(saved: &Settings) -> bool {
    saved.encoding.is_some() || saved.sheets.is_some() || saved.column_edges.is_some()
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
            .advice("map", "FIELD=HEADER", "to read a column")
            .advice("strict", "false", "to load the file as it is")
    })
}
