//! Keeping a load's review up to date, and people's marks on its findings.

use serde_json::json;

use crate::ledger::loads::StoredLoad;
use crate::ledger::{Ledger, stamp};
use crate::model::data::{Finding, LoadStatus, Review};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};
use crate::review::review;

pub(crate) fn review_again(ledger: &Ledger, load: &mut StoredLoad, job: &Job) -> Result<()> {
    let mut found = Review::default();
    if !load.state.options.no_review {
        found = review(ledger, load, &*ledger.tables(&load.state.tables)?, job)?;
    }
    let earlier = std::mem::replace(&mut load.state.review, found);
    keep_marks(&earlier, &mut load.state.review);
    Ok(())
}

/// A finding stays checked for as long as it says the same.
pub(crate) fn keep_marks(from: &Review, to: &mut Review) {
    for marked in from.groups.iter().flat_map(|group| &group.findings).filter(|finding| finding.checked.is_some()) {
        let findings = to.groups.iter_mut().flat_map(|group| &mut group.findings);
        let same = findings.filter(|finding| finding.id == marked.id && finding.found == marked.found);
        same.for_each(|finding| finding.checked.clone_from(&marked.checked));
    }
}

/// Marks a finding as checked.
pub(crate) fn check(ledger: &Ledger, load: i64, finding: &str, note: &str) -> Result<()> {
    let note = Some(note.trim()).filter(|note| !note.is_empty());
    let note = note.ok_or_else(|| Problem::usage("Say what you checked. The note goes into the audit trail."))?;
    ledger.write(|| {
        let mut load = ledger.load_by_id(load)?;
        let mut findings = load.state.review.groups.iter_mut().flat_map(|group| &mut group.findings);
        let Some(found) = findings.find(|found| found.id == finding) else {
            return Err(Problem::new(Code::NotFound, format!("Load {} has no finding {finding}.", load.state.id)));
        };
        found.checked = Some(stamp(Some(note)));
        ledger.save_load(&mut load)?;
        // A draft's marks are audited when it is held or committed.
        audit_checks(ledger, &load, |found| found.id == finding && load.state.status != LoadStatus::Draft)
    })
}

/// Inside a `write`, after the load is saved: an audit entry for each of these findings that is checked.
pub(crate) fn audit_checks(ledger: &Ledger, load: &StoredLoad, these: impl Fn(&Finding) -> bool) -> Result<()> {
    for group in &load.state.review.groups {
        for finding in group.findings.iter().filter(|finding| finding.checked.is_some() && these(finding)) {
            let summary = format!("Checked a finding of load {}: {}.", load.state.id, group.code.title());
            let detail =
                json!({ "finding": finding.id, "code": group.code, "rows": finding.rows, "checked": finding.checked });
            ledger.audit_load("finding.checked", load.id, &summary, detail)?;
        }
    }
    Ok(())
}
