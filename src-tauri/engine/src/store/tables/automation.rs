//! What unattended work keeps: arrivals, troubles and alerts. Times are seconds since 1970, UTC.

use rusqlite::{Params, params};

use super::sql::Sql;
use crate::model::problem::Result;

/// A row of `arrivals`.
pub(crate) struct ArrivalRow {
    pub id: i64,
    pub source: String,
    pub state: String,
    /// JSON.
    pub detail: String,
}

impl Sql<'_> {
    /// The id and the salt of `publisher`.
    pub fn publisher(self) -> Result<([u8; 16], [u8; 16])> {
        Ok(self.0.query_row("SELECT id, salt FROM publisher", [], |row| row.try_into())?)
    }

    pub fn arrival(self, source: &str, sha256: &str) -> Result<Option<ArrivalRow>> {
        Ok(self.arrivals_where("source = ?1 AND sha256 = ?2", [source, sha256])?.pop())
    }

    /// Oldest first.
    pub fn open_arrivals(self) -> Result<Vec<ArrivalRow>> {
        self.arrivals_where("state <> 'done'", [])
    }

    fn arrivals_where(self, condition: &str, values: impl Params) -> Result<Vec<ArrivalRow>> {
        self.rows(
            &format!("SELECT id, source, state, detail FROM arrivals WHERE {condition} ORDER BY id"),
            values,
            |row| {
                let (id, source, state, detail) = row.try_into()?;
                Ok(ArrivalRow { id, source, state, detail })
            },
        )
    }

    /// Returns the row's id.
    pub fn put_arrival(self, source: &str, sha256: &str, state: &str, detail: &str) -> Result<i64> {
        let upsert = "INSERT INTO arrivals (source, sha256, state, detail) VALUES (?1, ?2, ?3, ?4)
                      ON CONFLICT DO UPDATE SET state = ?3, detail = ?4 RETURNING id";
        self.value(upsert, [source, sha256, state, detail])
    }

    pub fn delete_arrival(self, id: i64) -> Result<()> {
        self.run("DELETE FROM arrivals WHERE id = ?", [id]).map(drop)
    }

    pub fn rename_arrivals_source(self, name: &str, new_name: &str) -> Result<()> {
        self.run("UPDATE OR REPLACE arrivals SET source = ?2 WHERE source = ?1", [name, new_name]).map(drop)
    }

    /// The problem as JSON, since when, and whether it was alerted.
    pub fn trouble(self, place: &str) -> Result<Option<(String, i64, bool)>> {
        Ok(self
            .rows("SELECT problem, since, alerted FROM troubles WHERE place = ?", [place], |row| row.try_into())?
            .pop())
    }

    pub fn put_trouble(self, place: &str, problem: &str, since: i64, alerted: bool) -> Result<()> {
        let upsert = "INSERT OR REPLACE INTO troubles (place, problem, since, alerted) VALUES (?, ?, ?, ?)";
        self.run(upsert, (place, problem, since, alerted)).map(drop)
    }

    pub fn delete_trouble(self, place: &str) -> Result<()> {
        self.run("DELETE FROM troubles WHERE place = ?", [place]).map(drop)
    }

    /// Notes the time of an alert, unless the last with its source and code is within `quiet` seconds. Says if it did.
    pub fn note_alert(self, source: &str, code: &str, at: i64, quiet: i64) -> Result<bool> {
        // `abs`, so that a clock that was set far ahead once does not silence a source until then.
        let upsert = "INSERT INTO last_alerts (source, code, at) VALUES (?1, ?2, ?3)
                      ON CONFLICT DO UPDATE SET at = ?3 WHERE abs(?3 - at) >= ?4";
        Ok(self.run(upsert, (source, code, at, quiet))? > 0)
    }

    pub fn insert_digest_line(self, at: i64, held_back: bool, line: &str) -> Result<()> {
        self.run("INSERT INTO digest_lines (at, held_back, line) VALUES (?, ?, ?)", (at, held_back, line)).map(drop)
    }

    /// Whether there is a line from `cutoff` or earlier or, with `any_routine`, one that was not held back.
    pub fn digest_is_due(self, cutoff: i64, any_routine: bool) -> Result<bool> {
        self.exists("SELECT 1 FROM digest_lines WHERE at <= ?1 OR (?2 AND NOT held_back)", (cutoff, any_routine))
    }

    /// Deletes every line, and returns them oldest first.
    pub fn take_digest_lines(self) -> Result<Vec<String>> {
        let lines = self.column("SELECT line FROM digest_lines ORDER BY id", [])?;
        self.run("DELETE FROM digest_lines", [])?;
        Ok(lines)
    }

    pub fn insert_delivery(self, channel: &str, alert: &str, at: i64) -> Result<()> {
        let insert = "INSERT INTO outbox (channel, alert, queued_at, due_at) VALUES (?1, ?2, ?3, ?3)";
        self.run(insert, (channel, alert, at)).map(drop)
    }

    /// The id, alert and count of attempts of a channel's oldest delivery that is due.
    pub fn due_delivery(self, channel: &str, now: i64) -> Result<Option<(i64, String, u32)>> {
        let select = "SELECT id, alert, attempts FROM outbox
                      WHERE channel = ?1 AND state = 'waiting' AND due_at <= ?2 ORDER BY id LIMIT 1";
        Ok(self.rows(select, (channel, now), |row| row.try_into())?.pop())
    }

    pub fn begin_attempt(self, delivery: i64, due_again: i64) -> Result<()> {
        self.run("UPDATE outbox SET due_at = ?2, attempts = attempts + 1 WHERE id = ?1", [delivery, due_again])
            .map(drop)
    }

    pub fn end_attempt(self, delivery: i64, state: &str, due: i64, error: Option<&str>, now: i64) -> Result<()> {
        let update = "UPDATE outbox SET state = ?2, due_at = ?3, error = ?4, tried_at = ?5 WHERE id = ?1";
        self.run(update, params![delivery, state, due, error, now]).map(drop)
    }

    pub fn postpone_deliveries(self, channel: &str, until: i64) -> Result<()> {
        let update = "UPDATE outbox SET due_at = ?2 WHERE channel = ?1 AND state = 'waiting' AND due_at < ?2";
        self.run(update, (channel, until)).map(drop)
    }

    pub fn hasten_deliveries(self, channel: &str) -> Result<()> {
        let update =
            "UPDATE outbox SET due_at = iif(state = 'waiting', queued_at, due_at), error = NULL WHERE channel = ?";
        self.run(update, [channel]).map(drop)
    }

    pub fn delete_deliveries(self, channel: &str) -> Result<()> {
        self.run("DELETE FROM outbox WHERE channel = ?", [channel]).map(drop)
    }

    /// How many of a channel's alerts wait, when one was last sent, and the last attempt's error.
    pub fn delivery_history(self, channel: &str) -> Result<(u64, Option<i64>, Option<String>)> {
        let select = "SELECT count(*) FILTER (WHERE state = 'waiting'), max(tried_at) FILTER (WHERE state = 'sent'),
                             (SELECT error FROM outbox WHERE channel = ?1 ORDER BY tried_at DESC, id DESC LIMIT 1)
                      FROM outbox WHERE channel = ?1";
        Ok(self.0.query_row(select, [channel], |row| row.try_into())?)
    }
}
