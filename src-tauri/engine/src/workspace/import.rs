//! Taking a file in.

use std::path::Path;

use crate::view::{ChangeAnswer, IngestOptions, Load};
use crate::{Job, Result, Workspace};

/// The drafts that this process has open.
#[derive(Clone, Default)]
pub(crate) struct Drafts {}

impl Workspace {
    /// Stages a file, then commits or holds it. A question or a refusal is an error, and stores no load.
    pub fn ingest(&self, file: &Path, options: &IngestOptions, job: &Job) -> Result<Load> {
        unimplemented!()
    }
    /// Checks every row and returns a draft, which may have `holds` and a `question`; or the earlier load of the same
    /// bytes. Staging again in place of a draft carries its fixes over. A draft lasts until the process ends.
    pub fn stage(&self, file: &Path, options: &IngestOptions, in_place_of: Option<&str>, job: &Job) -> Result<Load> {
        unimplemented!()
    }
    /// Commits a draft or a held load. If the gate holds it, it is stored as held unless `release` gives a reason.
    /// `change` adds to what it was staged with; a new run or adjustment mode stages it again, under a new id.
    pub fn commit(&self, load: &str, change: &ChangeAnswer, release: Option<&str>, job: &Job) -> Result<Load> {
        unimplemented!()
    }
    /// Throws a draft away.
    pub fn discard(&self, load: &str) -> Result<()> {
        unimplemented!()
    }
}
