//! The lines that one load writes to the log.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use tracing::{Dispatch, Span, dispatcher};
use tracing_subscriber::layer::SubscriberExt;

use super::layer;
use crate::ledger::loads::LoadState;
use crate::model::data::{Fault, Load, LoadStatus};
use crate::model::problem::{Code, Problem, Severity};
use crate::store::Store;

/// A file with a million bad rows must not write a million lines.
pub(crate) const MOST_REJECTIONS: u64 = 1_000;

/// The log of one load. Its methods never fail, and may be called from any thread.
pub(crate) struct JobLog {
    /// Its own subscriber, since one process may have several workspaces open.
    pub(super) dispatch: Dispatch,
    span: Span,
    rejections: AtomicU64,
    begun: Instant,
}

/// What every line of one load's log says.
#[derive(Debug, Clone, Default)]
pub(crate) struct Subject {
    pub correlation_id: String,
    pub source: String,
    pub file_name: String,
    /// Empty if the file could not be read.
    pub file_sha256: String,
    pub record_type: String,
    pub type_version: u32,
}

impl Subject {
    pub fn of(load: &LoadState) -> Self {
        Self {
            correlation_id: load.correlation_id.clone(),
            source: load.source.clone(),
            file_name: load.file.name.clone(),
            file_sha256: load.file.sha256.clone(),
            record_type: load.record_type.name.clone(),
            type_version: load.record_type.version,
        }
    }
}

impl JobLog {
    /// Writes `csv.job.started`.
    pub fn start(store: &Store, subject: Subject) -> Self {
        let layer = layer::MaskedLines { folder: store.logs_dir(), hide_names: store.is_encrypted() };
        let dispatch = Dispatch::new(tracing_subscriber::registry().with(layer));
        let span = dispatcher::with_default(&dispatch, || {
            let span = tracing::info_span!(
                parent: None,
                "load",
                correlation_id = subject.correlation_id,
                source = subject.source,
                file_name = subject.file_name,
                file_sha256 = subject.file_sha256,
                record_type = subject.record_type,
                type_version = subject.type_version,
            );
            tracing::info!(parent: &span, event = "csv.job.started");
            span
        });
        Self { dispatch, span, rejections: AtomicU64::new(0), begun: Instant::now() }
    }

    /// `column` is the heading of the faulty cell.
    pub fn row_rejected(&self, row: u64, column: &str, fault: &Fault) {
        if self.rejections.fetch_add(1, Ordering::Relaxed) >= MOST_REJECTIONS {
            return;
        }
        dispatcher::with_default(&self.dispatch, || {
            tracing::warn!(
                parent: &self.span,
                event = "csv.row.rejected",
                row,
                column,
                field = fault.field.as_deref(),
                code = fault.code.as_str(),
                value_shape = fault.value,
            );
        });
    }

    /// Writes `csv.file.failed` for an `Err` or a held load, then `csv.job.finished`.
    pub fn finish(&self, outcome: Result<&Load, &Problem>) {
        let load = outcome.ok();
        let held = load.filter(|load| load.status != LoadStatus::Loaded).and_then(|load| load.holds.first());
        let problem = outcome.err().or(held);
        dispatcher::with_default(&self.dispatch, || {
            // A problem's message quotes the file, so only its code and position are logged.
            if let Some(problem) = problem {
                let missing = (problem.code == Code::MissingHeader).then(|| problem.fields.join(","));
                tracing::error!(
                    parent: &self.span,
                    event = "csv.file.failed",
                    code = problem.code.as_str(),
                    reason = problem.code.title(),
                    byte_offset = problem.offset,
                    missing_headers = missing,
                );
            }
            tracing::info!(
                parent: &self.span,
                event = "csv.job.finished",
                status = status(outcome),
                load_id = load.map(|load| load.id.as_str()),
                rows_read = load.map(|load| load.rows.read),
                rows_accepted = load.map(|load| load.rows.accepted),
                rows_quarantined = load.map(|load| load.rows.quarantined),
                rows_set_aside = load.map(|load| load.rows.set_aside),
                duration_ms = u64::try_from(self.begun.elapsed().as_millis()).ok(),
            );
        });
    }
}

/// The command line's word for an outcome.
fn status(outcome: Result<&Load, &Problem>) -> &'static str {
    match outcome {
        Ok(load) if load.already_loaded => "already_loaded",
        Ok(load) => match load.status {
            LoadStatus::Draft => "checked",
            LoadStatus::Held => "held",
            LoadStatus::Loaded => "loaded",
            LoadStatus::Undone => "undone",
        },
        Err(problem) => match problem.code.severity() {
            Severity::NeedsAnswer => "needs_answer",
            Severity::Held => "held",
            Severity::Refused => "refused",
            _ => "failed",
        },
    }
}
