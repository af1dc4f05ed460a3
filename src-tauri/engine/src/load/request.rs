//! What a load is asked to do, with its source and type looked up.

use std::sync::Arc;

use super::answers;
use super::source::source_and_type;
use crate::check;
use crate::ledger::books::Book;
use crate::ledger::loads::StoredLoad;
use crate::ledger::{Ledger, StoredSource};
use crate::model::data::IngestOptions;
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::RecordType;
use crate::store::StoredOriginal;

/// One file to stage.
pub(crate) struct Staging<'a> {
    pub original: &'a StoredOriginal,
    pub options: &'a IngestOptions,
    pub correlation_id: &'a str,
    /// A draft whose fixes carry over.
    pub in_place_of: Option<&'a StoredLoad>,
    /// It is meant to be committed at once, so the audit chain hears that it has begun.
    pub announce: bool,
}

pub(super) struct Request {
    pub source: StoredSource,
    pub record_type: Arc<RecordType>,
    pub options: IngestOptions,
}

impl Request {
    /// Fails if the options cannot be meant as given, or the file is not the one that the manifest describes.
    pub fn new(ledger: &Ledger, staging: &Staging<'_>) -> Result<Self> {
        let (source, record_type) = source_and_type(ledger, staging.options)?;
        let mut options = staging.options.clone();
        options.change = answers::checked_answer(ledger, &record_type, &options.change)?;
        if !answers::gives_its_run(&record_type, &options.settings) {
            answers::follow_replaced(ledger, &mut options.change)?;
        }
        check_manifest(&record_type, &options, staging.original)?;
        Ok(Self { source, record_type, options })
    }

    pub fn book(&self) -> Book {
        Book { source: self.source.id, record_type: self.record_type.name.clone() }
    }
}

fn check_manifest(record_type: &RecordType, options: &IngestOptions, original: &StoredOriginal) -> Result<()> {
    check::stated_totals(record_type, &options.manifest)?;
    match options.manifest.sha256.as_deref().map(str::trim) {
        Some(stated) if !stated.eq_ignore_ascii_case(&original.file.sha256) => {
            let message = format!("The file's SHA-256 is {}, and the vendor's is {stated}.", original.file.sha256);
            Err(Problem::new(Code::ChecksumMismatch, message))
        }
        _ => Ok(()),
    }
}
