//! Progress and cancellation for long work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::problem::{Code, Problem, Result};

/// How far one step of a job has come.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Progress {
    /// The step in the admin's words, such as "Checking rows".
    pub step: String,
    pub done: u64,
    /// Zero when the amount of work is not known.
    pub total: u64,
}

/// A handle on running work. Clones share one cancellation.
#[derive(Clone, Default)]
pub struct Job {
    cancelled: Arc<AtomicBool>,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Job {
    /// A job that tells `listener` of its progress, often and from any thread.
    pub fn reporting(listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { cancelled: Arc::default(), listener: Some(Arc::new(listener)) }
    }

    /// Asks the work to stop, which it does with `ERR_CANCELLED`.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the job is cancelled.
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Problem::new(Code::Cancelled, "Cancelled. Nothing was changed."));
        }
        Ok(())
    }

    /// Reports progress, and fails once the job is cancelled.
    pub(crate) fn step(&self, step: &str, done: u64, total: u64) -> Result<()> {
        if let Some(listener) = &self.listener {
            listener(Progress { step: step.to_owned(), done, total });
        }
        self.check()
    }
}
