//! Everything that is settled about a file before its rows are staged.

use std::sync::Arc;

use crate::job::Job;
use crate::mapping::Plan;
use crate::problem::Result;
use crate::read::{Ending, Original, Row, Table};
use crate::schema::RecordType;
use crate::validate::Formats;
use crate::view::{AsideKind, ControlTotal, FieldMatch, IngestOptions, Settings};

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
) -> Result<Mapped> {
    unimplemented!()
}

/// What one look at every row has shown.
pub(crate) struct Survey {
    pub formats: Formats,
    pub sifter: Sifter,
    /// The totals that the file itself states.
    pub control_totals: Vec<ControlTotal>,
    pub ending: Ending,
}

/// The first pass. Fails with `ERR_EMPTY_FILE` if no row could be a record, or with a question about formats.
pub(crate) fn survey(
    original: &dyn Original,
    record_type: &Arc<RecordType>,
    mapped: &Mapped,
    given: &Settings,
    saved: &Settings,
    job: &Job,
) -> Result<Survey> {
    unimplemented!()
}

/// Tells the rows that cannot be records. It keeps no state from row to row, so threads can share it.
pub(crate) struct Sifter {}

impl Sifter {
    /// Why the row is set aside, with the label of its group, such as "Totals" or "Type is Deduction".
    pub fn sift(&self, row: Row<'_>) -> Option<(AsideKind, String)> {
        unimplemented!()
    }
}

/// The settings that a source has once this load is committed.
pub(crate) fn settings_to_save(
    record_type: &RecordType,
    saved: &Settings,
    plan: &Plan,
    formats: &Formats,
    remember: bool,
) -> Settings {
    unimplemented!()
}
