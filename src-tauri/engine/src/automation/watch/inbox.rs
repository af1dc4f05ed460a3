//! The files from watched folders that wait for a person.

use std::path::{Path, PathBuf};

use chrono::{DateTime, Local, SecondsFormat, Utc};

use super::arrivals::{Arrival, Stage, answer};
use super::folder::Look;
use crate::ledger::Ledger;
use crate::model::data::InboxItem;
use crate::model::problem::{Code, Problem, Result};

/// Where a file is. A name that is not Unicode, as an old file server may give, was stored with marks in it.
pub(super) fn location(arrival: &Arrival) -> PathBuf {
    let stored = Path::new(&arrival.path);
    let folder = stored.parent().filter(|_| arrival.path.contains(char::REPLACEMENT_CHARACTER));
    let mut beside =
        folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten().map(|it| it.path());
    beside.find(|path| path.to_string_lossy() == arrival.path).unwrap_or_else(|| stored.to_owned())
}

pub(super) fn is_gone(arrival: &Arrival) -> bool {
    Look::at(&location(arrival))
        .is_none_or(|look| look.bytes != arrival.file.bytes || DateTime::<Utc>::from(look.modified) != arrival.modified)
}

pub(super) fn item(arrival: &Arrival) -> Option<InboxItem> {
    Some(InboxItem {
        id: arrival.id.unsigned_abs(),
        source: arrival.source.clone(),
        path: arrival.path.clone(),
        file: arrival.file.clone(),
        arrived_at: arrival.arrived_at.with_timezone(&Local).to_rfc3339_opts(SecondsFormat::Secs, false),
        load: arrival.load.clone(),
        problem: arrival.problem.clone()?,
        gone: is_gone(arrival),
    })
}

fn all_waiting(ledger: &Ledger) -> Result<Vec<Arrival>> {
    let mut waiting = Vec::new();
    for arrival in ledger.open_arrivals()? {
        if arrival.stage == Stage::Waiting && answer(ledger, &arrival)?.is_none() {
            waiting.push(arrival);
        }
    }
    Ok(waiting)
}

pub(super) fn waiting(ledger: &Ledger, id: u64) -> Result<Arrival> {
    let found = all_waiting(ledger)?.into_iter().find(|arrival| arrival.id.unsigned_abs() == id);
    found.ok_or_else(|| Problem::new(Code::NotFound, format!("Nothing in the inbox has the number {id}.")))
}

/// What waits for a person, oldest first. An item is gone from it as soon as its bytes are loaded.
pub(crate) fn items(ledger: &Ledger) -> Result<Vec<InboxItem>> {
    Ok(all_waiting(ledger)?.iter().filter_map(item).collect())
}
