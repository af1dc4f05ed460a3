//! The files that watched folders have offered, known by their content.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::concerns;
use crate::automation::setup::same_name;
use crate::ledger::Ledger;
use crate::model::data::{FileInfo, Load, LoadStatus};
use crate::model::problem::{Problem, Result};
use crate::store::json::{from_json, to_json};
use crate::store::tables::automation::ArrivalRow;

/// How far a file has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Written before the load begins, and kept until its export is done, so that a kill anywhere between is made good.
    #[default]
    Taking,
    /// In the inbox.
    Waiting,
    Done,
}

/// One content, for one source.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Arrival {
    #[serde(skip)]
    pub id: i64,
    #[serde(skip)]
    pub source: String,
    #[serde(skip)]
    pub stage: Stage,
    pub file: FileInfo,
    pub path: String,
    pub modified: DateTime<Utc>,
    pub output: Option<String>,
    pub arrived_at: DateTime<Utc>,
    /// What the `.sha256` file beside it said.
    pub stated_sha256: Option<String>,
    /// The `loads.id` of the last load that had these bytes before it arrived. Only a later one answers for it.
    pub after_load: i64,
    /// The id that people see.
    pub load: Option<String>,
    pub problem: Option<Problem>,
    /// It is loaded, and waits because its export raised a question.
    pub export_refused: bool,
    /// A person has said that it is whole, although it looks cut short.
    #[serde(default)]
    pub confirmed_whole: bool,
    /// It is loaded and exported, and waits until a person has checked its findings.
    #[serde(default)]
    pub has_findings: bool,
}

fn from_row(row: ArrivalRow) -> Result<Arrival> {
    let stage = match row.state.as_str() {
        "taking" => Stage::Taking,
        "waiting" => Stage::Waiting,
        _ => Stage::Done,
    };
    Ok(Arrival { id: row.id, source: row.source, stage, ..from_json(&row.detail, "a watched folder's file")? })
}

impl Ledger {
    pub fn arrival(&self, source: &str, sha256: &str) -> Result<Option<Arrival>> {
        self.sql().arrival(source, sha256)?.map(from_row).transpose()
    }

    /// Those that are not done, oldest first.
    pub fn open_arrivals(&self) -> Result<Vec<Arrival>> {
        self.sql().open_arrivals()?.into_iter().map(from_row).collect()
    }

    /// Stores it durably, and gives it its id.
    pub fn put_arrival(&self, arrival: &mut Arrival) -> Result<()> {
        let state = match arrival.stage {
            Stage::Taking => "taking",
            Stage::Waiting => "waiting",
            Stage::Done => "done",
        };
        arrival.id =
            self.write(|| self.sql().put_arrival(&arrival.source, &arrival.file.sha256, state, &to_json(arrival)?))?;
        Ok(())
    }

    pub fn forget_arrival(&self, id: i64) -> Result<()> {
        self.write(|| self.sql().delete_arrival(id))
    }

    /// The held, loaded and undone loads of these bytes in any source, each with its `loads.id`, oldest first.
    pub fn loads_of_bytes(&self, sha256: &str) -> Result<Vec<(i64, Load)>> {
        self.sql().loads_of_bytes(sha256)?.into_iter().map(|id| Ok((id, self.view_by_id(id)?))).collect()
    }
}

pub(super) fn begun(load: &Load) -> Option<DateTime<Utc>> {
    load.begun.at.parse().ok()
}

/// Wherever its records went, a second export could pay them twice.
pub(super) fn is_exported(ledger: &Ledger, load: &Load) -> Result<bool> {
    ledger.is_exported(&ledger.load(&load.id)?)
}

/// The load that has dealt with an arrival's bytes since it arrived.
pub(super) fn answer(ledger: &Ledger, arrival: &Arrival) -> Result<Option<Load>> {
    for (id, load) in ledger.loads_of_bytes(&arrival.file.sha256)?.into_iter().rev() {
        let own = arrival.load.as_ref() == Some(&load.id);
        let answers = match load.status {
            // Only a person can decide that a file belongs to another source.
            _ if arrival.stage == Stage::Taking && !same_name(&load.source, &arrival.source) => false,
            LoadStatus::Loaded if arrival.export_refused => own && is_exported(ledger, &load)?,
            LoadStatus::Loaded if arrival.has_findings => own && concerns::unchecked_findings(&load).is_empty(),
            LoadStatus::Loaded => own || id > arrival.after_load,
            LoadStatus::Undone => own || begun(&load).is_some_and(|at| at > arrival.arrived_at),
            LoadStatus::Held | LoadStatus::Draft => false,
        };
        if answers {
            return Ok(Some(load));
        }
    }
    Ok(None)
}
