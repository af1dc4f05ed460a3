//! Taking a file in.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::automation::log::{JobLog, MOST_REJECTIONS, Subject};
use crate::ledger::loads::{LoadState, State, Tag};
use crate::ledger::{DEFAULT_SOURCE, Ledger};
use crate::load::commit::Decision;
use crate::load::{Staged, Staging, commit, source_and_type, stage};
use crate::model::data::{ChangeAnswer, IngestOptions, Load, LoadStatus};
use crate::store::{Claim, StoredOriginal};
use crate::{Code, Job, Result, Severity, Workspace};

/// The drafts that this process has open, by `loads.id`.
#[derive(Clone, Default)]
pub(crate) struct Drafts(Arc<Mutex<HashMap<i64, Claim>>>);

impl Drafts {
    fn claims(&self) -> MutexGuard<'_, HashMap<i64, Claim>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What the log can say of a file before its rows are read.
fn subject(ledger: &Ledger, file: &Path, options: &IngestOptions, original: &Result<StoredOriginal>) -> Subject {
    let known = source_and_type(ledger, options).ok();
    Subject {
        correlation_id: uuid::Uuid::new_v4().to_string(),
        source: known
            .as_ref()
            .map_or(options.source.as_deref().unwrap_or(DEFAULT_SOURCE), |(source, _)| &source.name)
            .into(),
        file_name: file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        file_sha256: original.as_ref().map(|original| original.file.sha256.clone()).unwrap_or_default(),
        record_type: known.as_ref().map(|(_, record_type)| record_type.name.clone()).unwrap_or_default(),
        type_version: known.map_or(0, |(_, record_type)| record_type.version),
    }
}

/// Logs the first of a load's quarantined rows, and how it ended.
fn finish_log(ledger: &Ledger, log: &JobLog, outcome: &Result<Load>) {
    let rejections = |load: &Load| -> Result<()> {
        let (revision, mut logged) = (ledger.revision_of(ledger.load_key(&load.id)?)?, 0);
        for (first_row, _) in ledger.pages(revision, Tag::Quarantined)? {
            for outcome in ledger.outcomes_page(revision, first_row)?.iter().filter(|it| it.state == State::Quarantined)
            {
                for fault in outcome.note()?.faults {
                    let heading = fault.columns.first().and_then(|&column| load.headers.get(column));
                    log.row_rejected(outcome.row, heading.map_or("", String::as_str), &fault);
                    logged += 1;
                }
                if logged >= MOST_REJECTIONS {
                    return Ok(());
                }
            }
        }
        Ok(())
    };
    // The log never fails a load.
    let _ = outcome.as_ref().ok().filter(|load| !load.already_loaded).map(rejections);
    log.finish(outcome.as_ref());
}

/// Queues any alert in the transaction that stores the load, so that a crash cannot lose it.
fn alert(ledger: &Ledger, load: &LoadState) -> Result<()> {
    ledger.queue_alert(&Subject::of(load), Ok(&load.clone().into_view()))
}

fn already_loaded(ledger: &Ledger, load: i64) -> Result<Load> {
    Ok(Load { already_loaded: true, ..ledger.view_by_id(load)? })
}

impl Workspace {
    /// Stages a file, then commits or holds it. A question or a refusal is an error, and stores no load.
    pub fn ingest(&self, file: &Path, options: &IngestOptions, job: &Job) -> Result<Load> {
        let _flusher = self.store.flush_meanwhile();
        let original = self.store.keep_original(file, job);
        let ledger = self.store.ledger()?;
        let subject = subject(&ledger, file, options, &original);
        let log = JobLog::start(&self.store, subject.clone());
        let outcome = original.and_then(|original| {
            let correlation_id = &subject.correlation_id;
            let staging = Staging { original: &original, options, correlation_id, in_place_of: None, announce: true };
            match stage(&ledger, &staging, job)? {
                Staged::Already(load) => already_loaded(&ledger, load),
                Staged::Draft(draft, _claim) => {
                    let (load, assessment) = *draft;
                    let decision = Decision { answer: &ChangeAnswer::default(), release: None, on_stored: &alert };
                    commit::commit(&ledger, &load, decision, Some(assessment), job)
                }
            }
        });
        finish_log(&ledger, &log, &outcome);
        if let Err(problem) = &outcome {
            // Neither may hide the problem itself, and what is not swept now is swept by the next load.
            let _ = ledger.write(|| ledger.queue_alert(&subject, Err(problem)));
            let _ = ledger.sweep();
        }
        outcome
    }

    /// Checks every row and returns a draft, which may have `holds` and a `question`; or the earlier load of the same
    /// bytes. Staging again in place of a draft carries its fixes over. A draft lasts until the process ends.
    pub fn stage(&self, file: &Path, options: &IngestOptions, in_place_of: Option<&str>, job: &Job) -> Result<Load> {
        let _flusher = self.store.flush_meanwhile();
        let original = self.store.keep_original(file, job);
        let ledger = self.store.ledger()?;
        let subject = subject(&ledger, file, options, &original);
        let earlier = match in_place_of.map(|id| ledger.load(id)) {
            Some(Err(problem)) if problem.code == Code::NotFound => None,
            earlier => earlier.transpose()?.filter(|earlier| earlier.state.status == LoadStatus::Draft),
        };
        let outcome = original.and_then(|original| {
            let (correlation_id, in_place_of) = (&subject.correlation_id, earlier.as_ref());
            match stage(
                &ledger,
                &Staging { original: &original, options, correlation_id, in_place_of, announce: false },
                job,
            )? {
                Staged::Already(load) => already_loaded(&ledger, load),
                Staged::Draft(draft, claim) => {
                    self.drafts.claims().insert(draft.0.id, claim);
                    let paid_warning = ledger.paid_warning(&draft.0, draft.1.pending())?;
                    Ok(Load { paid_warning, ..draft.0.state.into_view() })
                }
            }
        });
        match &outcome {
            Ok(_) => earlier.iter().try_for_each(|earlier| self.discard(&earlier.state.id))?,
            // A draft is logged when it is committed, and a question is the person's to answer there and then.
            Err(problem) if problem.code.severity() == Severity::Refused => {
                JobLog::start(&self.store, subject).finish(Err(problem))
            }
            Err(_) => {}
        }
        outcome
    }

    /// Commits a draft or a held load. If the gate holds it, it is stored as held unless `release` gives a reason.
    /// `change` adds to what it was staged with.
    pub fn commit(&self, load: &str, change: &ChangeAnswer, release: Option<&str>, job: &Job) -> Result<Load> {
        let ledger = self.store.ledger()?;
        let load = ledger.load(load)?;
        let log = JobLog::start(&self.store, Subject::of(&load.state));
        let outcome =
            commit::commit(&ledger, &load, Decision { answer: change, release, on_stored: &alert }, None, job);
        finish_log(&ledger, &log, &outcome);
        if outcome.is_ok() {
            self.drafts.claims().remove(&load.id);
        }
        outcome
    }

    /// Throws a draft away. Anything else is left as it is.
    pub fn discard(&self, load: &str) -> Result<()> {
        let ledger = self.store.ledger()?;
        match ledger.load_key(load) {
            Ok(id) => drop(self.drafts.claims().remove(&id)),
            Err(problem) if problem.code == Code::NotFound => {}
            Err(problem) => return Err(problem),
        }
        ledger.sweep()
    }
}
