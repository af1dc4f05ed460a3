//! All that a load's report is made from.

use std::sync::Arc;

use super::keeping::Keeping;
use super::redact::redacted;
use crate::export::staging::Output;
use crate::ledger::Ledger;
use crate::ledger::loads::StoredLoad;
use crate::model::data::{AuditEntry, Load};
use crate::model::problem::Result;
use crate::model::types::RecordType;

pub(in crate::export) struct LoadReport {
    /// With nothing in it that the report may not show.
    pub view: Load,
    /// Exactly as they were hashed.
    pub entries: Vec<AuditEntry>,
    pub keeping: Keeping,
    /// The files that are written beside it.
    pub outputs: Vec<Output>,
    pub(super) record_type: Arc<RecordType>,
    pub(super) masked: bool,
    pub(super) requests: Vec<String>,
}

impl LoadReport {
    pub fn gather(ledger: &Ledger, load: &StoredLoad, requests: Vec<String>, masked: bool) -> Result<Self> {
        let mut view = ledger.view(load)?;
        for fix in &mut view.fixes {
            fix.changes = ledger.fix_changes(load, fix)?;
        }
        let view = redacted(&view, &load.record_type, masked);
        let changes =
            view.fixes.iter().map(|fix| &fix.stamp).chain([&view.begun]).chain(&view.committed).chain(&view.undone);
        let days = changes.map(|stamp| &stamp.at).chain(view.period.as_ref().map(|period| &period.end));
        Ok(Self {
            keeping: Keeping::gather(ledger, days)?,
            entries: ledger.audit_of_load(load.id)?,
            outputs: Vec::new(),
            record_type: Arc::clone(&load.record_type),
            masked,
            requests,
            view,
        })
    }
}
