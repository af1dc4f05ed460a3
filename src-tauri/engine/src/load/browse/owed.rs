//! The differences that are still to be paid or taken back, by the load that brought each about.

use std::collections::BTreeMap;

use crate::ledger::Ledger;
use crate::ledger::books::{Book, PayRun};
use crate::ledger::handovers::Due;
use crate::load::commit::changes::Changes;
use crate::model::data::{Period, UnpaidDifference};
use crate::model::problem::Result;

/// For one source or all, oldest first. A load that has simply not been exported yet is no difference.
pub(crate) fn unpaid_differences(ledger: &Ledger, source: Option<&str>) -> Result<Vec<UnpaidDifference>> {
    let wanted = source.map(|name| ledger.source(name)).transpose()?.map(|source| source.map(|source| source.id));
    let mut found = Vec::new();
    for book in ledger.books()?.iter().filter(|book| wanted.is_none_or(|id| id == Some(book.source))) {
        found.extend(of_book(ledger, book)?);
    }
    Ok(found)
}

/// How many of a group's records are listed.
const LISTED: usize = 200;

struct Group {
    changes: Changes,
    period: Option<Period>,
    /// The run of its latest difference.
    run: String,
}

fn of_book(ledger: &Ledger, book: &Book) -> Result<Vec<UnpaidDifference>> {
    let Some(record_type) = ledger.type_by_name(&book.record_type)?.filter(|it| !it.merges_unasked) else {
        return Ok(Vec::new());
    };
    let account = ledger.account(book)?;
    let runs = account.runs_with_history()?;
    let due = Due::matching(account, runs, Box::new(|_, _| true));
    let mut groups: BTreeMap<Option<i64>, Group> = BTreeMap::new();
    due.each(&mut |difference| {
        let group = groups.entry(due.account.cause(&difference)).or_insert_with(|| Group {
            changes: Changes::listing(LISTED),
            period: None,
            run: String::new(),
        });
        group.changes.add(&record_type, difference.before.as_ref(), difference.after.as_ref());
        if group.run != difference.run {
            difference.run.clone_into(&mut group.run);
            // Runs come in order of their first day.
            group.period =
                PayRun::from_key(difference.run).map(|PayRun { start, end, .. }| match group.period.take() {
                    Some(period) => Period { start: period.start, end: period.end.max(end) },
                    None => Period { start, end },
                });
        }
        Ok(())
    })?;
    let mut found = Vec::new();
    for (cause, Group { changes, period, .. }) in groups {
        let load = cause.map(|id| ledger.load_by_id(id)).transpose()?;
        if let Some(load) = &load
            && ledger.paid_warning(load, None)?.is_none()
        {
            continue;
        }
        found.push(UnpaidDifference {
            source: ledger.source_by_id(book.source)?.name,
            record_type: book.record_type.clone(),
            load: load.map(|load| load.state.id),
            period,
            changes: changes.finish(&record_type),
        });
    }
    Ok(found)
}
