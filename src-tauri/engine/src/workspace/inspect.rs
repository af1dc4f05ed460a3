//! Looking at a file without storing anything.

use std::path::Path;

use crate::view::{IngestOptions, Inspection, ReadOptions, TypeDraft};
use crate::{Job, Result, Workspace};

impl Workspace {
    /// Previews a file from its first rows. With `propose`, a source and a type that are not given are proposed.
    pub fn inspect(&self, file: &Path, options: &IngestOptions, propose: bool) -> Result<Inspection> {
        unimplemented!()
    }
    /// The distinct values of one column with their counts, commonest first, for a row filter or a value map.
    pub fn column_values(
        &self,
        file: &Path,
        options: &IngestOptions,
        column: &str,
        job: &Job,
    ) -> Result<Vec<(String, u64)>> {
        unimplemented!()
    }
    /// A form for a new type, filled in from a file.
    pub fn draft_type(&self, file: &Path, read: &ReadOptions) -> Result<TypeDraft> {
        unimplemented!()
    }
    /// Writes the table as read, as UTF-8 comma CSV.
    pub fn cat(file: &Path, read: &ReadOptions, out: &mut dyn std::io::Write) -> Result<()> {
        unimplemented!()
    }
}
