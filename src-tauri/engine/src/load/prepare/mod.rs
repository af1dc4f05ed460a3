//! Everything that is settled about a file before its rows are staged.

mod habits;
mod labels;
mod preview;
mod sift;
mod sums;
mod survey;
mod suspects;
#[cfg(test)]
mod tests;
mod total_row;
mod totals;

use std::sync::Arc;

use crate::mapping;
use crate::mapping::{FileColumns, KnownHeadings, Memory, Plan};
use crate::model::data::{FieldMatch, IngestOptions, Settings};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};
use crate::model::relay::relay;
use crate::model::types::RecordType;
use crate::model::values::trim;
use crate::read::{Batch, Ending, Original, Table};

pub(crate) use self::preview::{Masker, Trial, title_rows, try_first_rows};
pub(crate) use self::sift::Sifter;
pub(crate) use self::survey::{Survey, survey};

/// How many rows [`Table::sample`] has when the file has more.
const FULL_SAMPLE: usize = 200;
/// How far reading may run ahead. A batch is about a mebibyte at most.
const WAITING_BATCHES: usize = 8;

/// A file whose columns are matched to a type's fields.
pub(crate) struct Mapped {
    pub table: Table,
    pub plan: Plan,
    /// A name for each column that no other has.
    pub columns: Vec<String>,
    /// Without samples.
    pub fields: Vec<FieldMatch>,
    pub extra_columns: Vec<String>,
    /// A sentence for each saved setting that was used.
    pub saved_settings: Vec<String>,
}

/// Detects and maps, `options.change.run` included. Quick. Fails with the first question or refusal.
pub(crate) fn map(
    original: &dyn Original,
    record_type: &Arc<RecordType>,
    options: &IngestOptions,
    saved: &Settings,
    last_columns: &[String],
) -> Result<Mapped> {
    let memory = Memory { settings: saved, columns: last_columns };
    let known = known_headings(record_type, options, memory);
    let table = Table::detect(original, &options.read, &|cell| known.has(cell))?;
    let layout = FileColumns::new(&table.headers, &table.titles, &table.sample);
    let matching = mapping::match_fields(&layout, record_type, options, memory)?;
    // No answer about its columns would make an empty file load.
    if is_all_in_the_sample(&table) && table.sample.rows().all(|row| trim(row.cells.joined()).is_empty()) {
        return Err(no_rows());
    }
    if let Some(problem) = matching.question.or_else(|| unexpected_columns(options, &matching.extra_columns)) {
        return Err(problem);
    }
    Ok(Mapped {
        table,
        plan: matching.plan,
        columns: layout.names,
        fields: matching.fields,
        extra_columns: matching.extra_columns,
        saved_settings: matching.saved_settings,
    })
}

pub(crate) fn is_all_in_the_sample(table: &Table) -> bool {
    table.sample.len() < FULL_SAMPLE
}

/// Hands over every row below the headings, while the next are read on another thread.
fn each_batch(
    original: &dyn Original,
    table: &Table,
    (job, step): (&Job, &str),
    mut take: impl FnMut(&Batch) -> Result<()>,
) -> Result<Ending> {
    relay(
        WAITING_BATCHES,
        |pass| table.read(original, &mut |batch, done| pass((batch, done))),
        |(batch, done): (Batch, u64)| take(&batch).and_then(|()| job.step(step, done, 1000)),
    )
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

fn no_rows() -> Problem {
    Problem::new(Code::EmptyFile, "The file has headings, and no rows of data below them.")
}
