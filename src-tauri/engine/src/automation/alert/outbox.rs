//! Alerts that wait to be delivered.

use chrono::{DateTime, TimeDelta, Utc};

use super::{Alert, DigestLine, News};
use crate::automation::log::Subject;
use crate::automation::setup::Trouble;
use crate::ledger::Ledger;
use crate::model::data::{ChannelKind, Load};
use crate::model::problem::{Problem, Result};
use crate::store::json::{from_json, to_json};

/// After an alert, others with its source and code go to the digest for this long.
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
            News::Urgent(alert) if self.begin_quiet(alert)? => self.queue_for_channels(alert),
            News::Urgent(alert) => self.add_to_digest(&DigestLine::held_back(alert), true),
            News::Routine(line) => self.add_to_digest(line, false),
        })
    }

    /// False if the alert's source and code are in their quiet time already.
    fn begin_quiet(&self, alert: &Alert) -> Result<bool> {
        let code = alert.code.map_or("", |code| code.as_str());
        self.sql().note_alert(&alert.source, code, alert.time.timestamp(), QUIET.num_seconds())
    }

    fn queue_for_channels(&self, alert: &Alert) -> Result<()> {
        // A digest is not worth waking anyone for.
        let wants = |kind| alert.code.is_some() || kind != ChannelKind::Pagerduty;
        for channel in self.setup()?.channels.iter().filter(|channel| wants(channel.kind)) {
            self.sql().insert_delivery(&channel.name, &to_json(alert)?, alert.time.timestamp())?;
        }
        Ok(())
    }

    fn add_to_digest(&self, line: &DigestLine, held_back: bool) -> Result<()> {
        self.sql().insert_digest_line(line.time.timestamp(), held_back, &to_json(line)?)
    }

    /// Turns the waiting lines into one alert, if the first has waited long enough. A run that is `ending` may not be
    /// back until tomorrow, so it does not leave its quarantined rows waiting.
    pub fn queue_digest(&self, now: DateTime<Utc>, ending: bool) -> Result<()> {
        let is_due = || self.sql().digest_is_due((now - DIGEST_AFTER).timestamp(), ending);
        if !is_due()? {
            return Ok(());
        }
        self.write(|| {
            if !is_due()? {
                return Ok(());
            }
            let lines = self.sql().take_digest_lines()?;
            let lines = lines.iter().map(|line| from_json(line, "a digest")).collect::<Result<Vec<DigestLine>>>()?;
            self.queue_for_channels(&Alert::digest(lines, now))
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
        let due = || self.sql().due_delivery(channel, now.timestamp());
        if due()?.is_none() {
            return Ok(None);
        }
        self.write(|| {
            let Some((id, alert, attempts)) = due()? else { return Ok(None) };
            self.sql().begin_attempt(id, (now + LEASE).timestamp())?;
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
            self.sql().end_attempt(delivery, state, due.timestamp(), error.map(String::as_str), now.timestamp())?;
            // The alerts behind it wait too, so a channel that is down costs one time-out and not one for each.
            self.sql().postpone_deliveries(channel, due.timestamp())
        })
    }

    /// Inside a `write`: a channel whose address was put right gets its waiting alerts at once.
    pub fn hasten_deliveries(&self, channel: &str) -> Result<()> {
        self.sql().hasten_deliveries(channel)
    }

    /// Inside a `write`.
    pub fn forget_deliveries(&self, channel: &str) -> Result<()> {
        self.sql().delete_deliveries(channel)
    }

    pub fn channel_history(&self, channel: &str) -> Result<ChannelHistory> {
        let (waiting, last_sent_at, last_error) = self.sql().delivery_history(channel)?;
        Ok(ChannelHistory {
            waiting,
            last_sent_at: last_sent_at.and_then(|at| DateTime::from_timestamp(at, 0)),
            last_error,
        })
    }
}
