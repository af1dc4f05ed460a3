//! Keeps this process's drafts from being swept away.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::store::Claim;

/// The drafts that this process has open, by `loads.id`.
#[derive(Clone, Default)]
pub(crate) struct Drafts(Arc<Mutex<HashMap<i64, Claim>>>);

impl Drafts {
    pub(super) fn claims(&self) -> MutexGuard<'_, HashMap<i64, Claim>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
