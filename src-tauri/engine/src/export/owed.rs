//! What is owed among the records that a query selects: printing it, and writing it off.

use std::io::Write;

use super::changes::changes;
use super::current::Selection;
use super::wording;
use crate::ledger::Ledger;
use crate::model::data::{HistoryQuery, WriteOff};
use crate::model::job::Job;
use crate::model::problem::{Problem, Result};

/// Prints it in the columns of `changes.csv`.
pub(crate) fn print(ledger: &Ledger, query: &HistoryQuery, out: &mut dyn Write) -> Result<()> {
    let job = Job::default();
    ledger.snapshot(|| {
        let selection = Selection::new(ledger, query)?;
        let dues = selection.dues(|_| true)?;
        let lines = changes(ledger, &selection.record_type, &job, |take| {
            dues.iter().try_for_each(|due| due.each(&mut |difference| take(&due.account.book, difference)))
        });
        lines.write_csv(out).map(drop)
    })
}

/// Returns the new handover's id.
pub(crate) fn write_off(ledger: &Ledger, request: &WriteOff, reason: &str) -> Result<String> {
    ledger.write(|| {
        let load = request.load.as_deref().map(|id| ledger.load(id)).transpose()?;
        let mut query = request.query.clone();
        if let Some(load) = &load {
            query.source.get_or_insert_with(|| load.state.source.clone());
            query.record_type.get_or_insert_with(|| load.record_type.name.clone());
        }
        let selection = Selection::new(ledger, &query)?;
        let days = selection.period().map(|_| wording::days(selection.from.as_deref(), selection.to.as_deref()));
        let whose = match &load {
            Some(load) => Some(format!("load {}", load.state.id)),
            None if request.lost_in_restore => Some("loads from after a backup".into()),
            None => query.source.clone(),
        };
        let parts: Vec<String> =
            [query.employee.clone(), whose, days].into_iter().flatten().filter(|it| !it.trim().is_empty()).collect();
        if parts.is_empty() {
            return Err(Problem::usage("Say what was settled elsewhere: a load, a source, a person or a period."));
        }
        let (id, lost) = (load.map(|load| load.id), request.lost_in_restore);
        let dues = selection.dues(move |cause| if id.is_some() || lost { cause == id } else { true })?;
        ledger.write_off(&dues, &parts.join(", "), id, reason)
    })
}
