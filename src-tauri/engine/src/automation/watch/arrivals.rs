//! The files that watched folders have offered, known by their content.

use chrono::{DateTime, Utc};
use rusqlite::{Params, params};
use serde::{Deserialize, Serialize};

use crate::ledger::Ledger;
use crate::model::data::{FileInfo, Load};
use crate::model::problem::{Problem, Result};
use crate::store::json::{from_json, to_json};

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
}

impl Ledger {
    fn arrivals_where(&self, condition: &str, values: impl Params) -> Result<Vec<Arrival>> {
        let sql = format!("SELECT id, source, state, detail FROM arrivals WHERE {condition} ORDER BY id");
        let mut query = self.sql().prepare_cached(&sql)?;
        let mut rows = query.query(values)?;
        let mut arrivals = Vec::new();
        while let Some(row) = rows.next()? {
            let stage = match row.get::<_, String>(2)?.as_str() {
                "taking" => Stage::Taking,
                "waiting" => Stage::Waiting,
                _ => Stage::Done,
            };
            let detail = from_json(&row.get::<_, String>(3)?, "a watched folder's file")?;
            arrivals.push(Arrival { id: row.get(0)?, source: row.get(1)?, stage, ..detail });
        }
        Ok(arrivals)
    }

    pub fn arrival(&self, source: &str, sha256: &str) -> Result<Option<Arrival>> {
        Ok(self.arrivals_where("source = ?1 AND sha256 = ?2", [source, sha256])?.pop())
    }

    /// Those that are not done, oldest first.
    pub fn open_arrivals(&self) -> Result<Vec<Arrival>> {
        self.arrivals_where("state <> 'done'", [])
    }

    /// Stores it durably, and gives it its id.
    pub fn put_arrival(&self, arrival: &mut Arrival) -> Result<()> {
        let state = match arrival.stage {
            Stage::Taking => "taking",
            Stage::Waiting => "waiting",
            Stage::Done => "done",
        };
        arrival.id = self.write(|| {
            Ok(self.sql().query_row(
                "INSERT INTO arrivals (source, sha256, state, detail) VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT DO UPDATE SET state = ?3, detail = ?4 RETURNING id",
                params![arrival.source, arrival.file.sha256, state, to_json(arrival)?],
                |row| row.get(0),
            )?)
        })?;
        Ok(())
    }

    pub fn forget_arrival(&self, id: i64) -> Result<()> {
        self.write(|| Ok(self.sql().execute("DELETE FROM arrivals WHERE id = ?1", [id]).map(drop)?))
    }

    /// The held, loaded and undone loads of these bytes in any source, each with its `loads.id`, oldest first.
    pub fn loads_of_bytes(&self, sha256: &str) -> Result<Vec<(i64, Load)>> {
        let mut query = self.sql().prepare_cached(
            "SELECT loads.id FROM loads JOIN originals ON originals.id = loads.original
             WHERE originals.sha256 = ?1 AND loads.number IS NOT NULL ORDER BY loads.id",
        )?;
        let ids = query.query_map([sha256], |row| row.get(0))?.collect::<rusqlite::Result<Vec<i64>>>()?;
        ids.into_iter().map(|id| Ok((id, self.view_by_id(id)?))).collect()
    }
}
