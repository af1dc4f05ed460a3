//! Alerts that wait to be delivered.

use chrono::{DateTime, TimeDelta, Utc};
use rusqlite::{OptionalExtension, params};

use super::{Alert, DigestLine, News};
use crate::automation::log::Subject;
use crate::automation::setup::Trouble;
use crate::ledger::Ledger;
use crate::model::data::{ChannelKind, Load};
use crate::model::problem::{Problem, Result};
use crate::store::json::{from_json, to_json};

/// How long one alert speaks for its source and code.
const QUIET: TimeDelta = TimeDelta::minutes(15);
/// How long a digest gathers lines.
const DIGEST_AFTER: TimeDelta = TimeDelta::hours(1);
/// How long one process has an alert to itself. If it dies meanwhile, the alert falls due again.
const LEASE: TimeDelta = TimeDelta::minutes(2);

/// One alert on its way to one channel.
pub(crate) struct Delivery {
    pub id: i64,
    pub alert: Alert,
    /// This one included.
    pub attempts: u32,
}

/// How an attempt ended.
pub(crate) enum Attempt {
    Sent,
    Again { at: DateTime<Utc>, error: String },
    Dropped { error: String },
}

/// How a channel's alerts have fared.
pub(crate) struct ChannelHistory {
    pub waiting: u64,
    pub last_sent_at: Option<DateTime<Utc>>,
    pub last_error: Option<String>,
}

impl Ledger {
    /// Inside the `write` that stores a load, or one of its own for a refusal or a question: queues whatever alert the
    /// outcome calls for.
    pub fn queue_alert(&self, subject: &Subject, outcome: Result<&Load, &Problem>) -> Result<()> {
        match News::of(subject, outcome, Utc::now()) {
            Some(news) => self.queue(&news),
            None => Ok(()),
        }
    }

    pub fn queue(&self, news: &News) -> Result<()> {
        if self.setup()?.channels.is_empty() {
            return Ok(());
        }
        self.write(|| match news {
            News::Urgent(alert) if self.begin_quiet(alert)? => self.address(alert),
            News::Urgent(alert) => self.add_to_digest(&DigestLine::held_back(alert), true),
            News::Routine(line) => self.add_to_digest(line, false),
        })
    }

    /// False if the alert's source and code are in their quiet time already.
    fn begin_quiet(&self, alert: &Alert) -> Result<bool> {
        // `abs`, so that a clock that was set far ahead once does not silence a source until then.
        let changed = self.sql().execute(
            "INSERT INTO last_alerts (source, code, at) VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET at = ?3 WHERE abs(?3 - at) >= ?4",
            params![
                alert.source,
                alert.code.map_or("", |code| code.as_str()),
                alert.time.timestamp(),
                QUIET.num_seconds()
            ],
        )?;
        Ok(changed > 0)
    }

    fn address(&self, alert: &Alert) -> Result<()> {
        // A digest is not worth waking anyone for.
        let wants = |kind| alert.code.is_some() || kind != ChannelKind::Pagerduty;
        for channel in self.setup()?.channels.iter().filter(|channel| wants(channel.kind)) {
            self.sql().execute(
                "INSERT INTO outbox (channel, alert, queued_at, due_at) VALUES (?1, ?2, ?3, ?3)",
                params![channel.name, to_json(alert)?, alert.time.timestamp()],
            )?;
        }
        Ok(())
    }

    fn add_to_digest(&self, line: &DigestLine, held_back: bool) -> Result<()> {
        let values = params![line.time.timestamp(), held_back, to_json(line)?];
        self.sql().execute("INSERT INTO digest_lines (at, held_back, line) VALUES (?1, ?2, ?3)", values)?;
        Ok(())
    }

    /// Turns the waiting lines into one alert, if the first has waited long enough. A run that is `ending` may not be
    /// back until tomorrow, so it does not leave its quarantined rows waiting.
    pub fn queue_digest(&self, now: DateTime<Utc>, ending: bool) -> Result<()> {
        let ripe = || -> Result<bool> {
            let sql = "SELECT EXISTS (SELECT 1 FROM digest_lines WHERE at <= ?1 OR (?2 AND NOT held_back))";
            Ok(self.sql().query_row(sql, ((now - DIGEST_AFTER).timestamp(), ending), |row| row.get(0))?)
        };
        if !ripe()? {
            return Ok(());
        }
        self.write(|| {
            if !ripe()? {
                return Ok(());
            }
            let mut query = self.sql().prepare("SELECT line FROM digest_lines ORDER BY id")?;
            let lines = query.query_map([], |row| row.get::<_, String>(0))?;
            let lines = lines.map(|line| from_json(&line?, "a digest")).collect::<Result<Vec<DigestLine>>>()?;
            self.sql().execute("DELETE FROM digest_lines", [])?;
            self.address(&Alert::digest(lines, now))
        })
    }

    /// Notes that a place does not work, and alerts once when that has lasted for `patience`.
    pub fn report_trouble(&self, place: &str, problem: &Problem, alert: Alert, patience: TimeDelta) -> Result<()> {
        let now = alert.time.timestamp();
        let due = |known: &Trouble| !known.alerted && now - known.since >= patience.num_seconds();
        if self.trouble(place)?.is_some_and(|known| known.problem == *problem && !due(&known)) {
            return Ok(());
        }
        self.write(|| {
            let known = self.trouble(place)?;
            let (since, alerted) = known.map_or((now, false), |known| (known.since, known.alerted));
            let mut trouble = Trouble { problem: problem.clone(), since, alerted };
            if due(&trouble) {
                trouble.alerted = true;
                self.queue(&News::Urgent(alert))?;
            }
            self.put_trouble(place, &trouble)
        })
    }

    /// The oldest alert that is due on a channel, which no other process will take for a while.
    pub fn lease_delivery(&self, channel: &str, now: DateTime<Utc>) -> Result<Option<Delivery>> {
        let due = || -> Result<Option<(i64, String, u32)>> {
            let mut query = self.sql().prepare_cached(
                "SELECT id, alert, attempts FROM outbox
                 WHERE channel = ?1 AND state = 'waiting' AND due_at <= ?2 ORDER BY id LIMIT 1",
            )?;
            let values = params![channel, now.timestamp()];
            Ok(query.query_row(values, |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?))).optional()?)
        };
        if due()?.is_none() {
            return Ok(None);
        }
        self.write(|| {
            let Some((id, alert, attempts)) = due()? else { return Ok(None) };
            self.sql().execute(
                "UPDATE outbox SET due_at = ?2, attempts = attempts + 1 WHERE id = ?1",
                [id, (now + LEASE).timestamp()],
            )?;
            Ok(Some(Delivery { id, alert: from_json(&alert, "an alert")?, attempts: attempts + 1 }))
        })
    }

    pub fn end_attempt(&self, channel: &str, delivery: i64, attempt: &Attempt, now: DateTime<Utc>) -> Result<()> {
        let (state, due, error) = match attempt {
            Attempt::Sent => ("sent", now, None),
            Attempt::Again { at, error } => ("waiting", *at, Some(error)),
            Attempt::Dropped { error } => ("dropped", now, Some(error)),
        };
        self.write(|| {
            self.sql().execute(
                "UPDATE outbox SET state = ?2, due_at = ?3, error = ?4, tried_at = ?5 WHERE id = ?1",
                params![delivery, state, due.timestamp(), error, now.timestamp()],
            )?;
            // The alerts behind it wait too, so a channel that is down costs one time-out and not one for each.
            self.sql().execute(
                "UPDATE outbox SET due_at = ?2 WHERE channel = ?1 AND state = 'waiting' AND due_at < ?2",
                params![channel, due.timestamp()],
            )?;
            Ok(())
        })
    }

    /// Inside a `write`: a channel whose address was put right gets its waiting alerts at once.
    pub fn hasten_deliveries(&self, channel: &str) -> Result<()> {
        self.sql().execute(
            "UPDATE outbox SET due_at = iif(state = 'waiting', queued_at, due_at), error = NULL WHERE channel = ?1",
            [channel],
        )?;
        Ok(())
    }

    /// Inside a `write`.
    pub fn forget_deliveries(&self, channel: &str) -> Result<()> {
        self.sql().execute("DELETE FROM outbox WHERE channel = ?1", [channel])?;
        Ok(())
    }

    pub fn channel_history(&self, channel: &str) -> Result<ChannelHistory> {
        Ok(self.sql().query_row(
            "SELECT count(*) FILTER (WHERE state = 'waiting'), max(tried_at) FILTER (WHERE state = 'sent'),
                    (SELECT error FROM outbox WHERE channel = ?1 ORDER BY tried_at DESC, id DESC LIMIT 1)
             FROM outbox WHERE channel = ?1",
            [channel],
            |row| {
                Ok(ChannelHistory {
                    waiting: row.get(0)?,
                    last_sent_at: row.get::<_, Option<i64>>(1)?.and_then(|at| DateTime::from_timestamp(at, 0)),
                    last_error: row.get(2)?,
                })
            },
        )?)
    }
}
