//! Empties the outbox, and decides when a failed alert is tried again.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};

use super::channel;
use super::channel::Failure;
use super::outbox::{Attempt, Delivery};
use crate::model::data::{Channel, ChannelKind, Notifier};
use crate::model::problem::{Code, Problem, Result};
use crate::store::Store;

/// How long a receiver has to answer.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(10);
const FIRST_WAIT: TimeDelta = TimeDelta::seconds(30);
const LONGEST_WAIT: TimeDelta = TimeDelta::hours(1);
const GIVE_UP_AFTER: TimeDelta = TimeDelta::days(7);

/// Sends what is due, and returns what went wrong. Channels go side by side and each stops at its first failure, so
/// dead ones cost one `timeout` in all.
pub(crate) fn deliver(store: &Store, now: DateTime<Utc>, desktop: Option<Notifier>, timeout: Duration) -> Vec<Problem> {
    let channels = store.ledger().and_then(|ledger| {
        ledger.queue_digest(now, false)?;
        Ok(ledger.setup()?.channels)
    });
    let channels = match channels {
        Ok(channels) => channels,
        Err(problem) => return vec![problem],
    };
    std::thread::scope(|scope| {
        let senders: Vec<_> = channels
            .iter()
            // Desktop alerts wait for the window.
            .filter(|channel| channel.kind != ChannelKind::Desktop || desktop.is_some())
            .map(|channel| scope.spawn(move || drain(store, channel, now, desktop, timeout)))
            .collect();
        senders.into_iter().filter_map(|sender| sender.join().ok()?.err()).collect()
    })
}

fn drain(
    store: &Store,
    channel: &Channel,
    now: DateTime<Utc>,
    desktop: Option<Notifier>,
    timeout: Duration,
) -> Result<()> {
    let ledger = store.ledger()?;
    let begun = std::time::Instant::now();
    let mut outcome = Ok(());
    loop {
        // A long queue must not leave its last alerts with a lease that has run out already.
        let now = now + Duration::from_secs(begun.elapsed().as_secs());
        let Some(delivery) = ledger.lease_delivery(&channel.name, now)? else { return outcome };
        let attempt = match channel::send(channel, &delivery.alert, desktop, timeout) {
            Ok(()) => Attempt::Sent,
            Err(failure) => after_failure(&delivery, failure, now),
        };
        ledger.end_attempt(&channel.name, delivery.id, &attempt, now)?;
        let unsent = |error, next| {
            Err(Problem::new(Code::Network, format!("An alert did not reach \"{}\": {error} {next}", channel.name)))
        };
        match attempt {
            Attempt::Sent => {}
            Attempt::Again { error, .. } => return unsent(error, "It will be tried again."),
            Attempt::Dropped { error } => outcome = unsent(error, "It will not be tried again."),
        }
        if outcome.is_err() && begun.elapsed() >= timeout {
            return outcome;
        }
    }
}

fn after_failure(delivery: &Delivery, failure: Failure, now: DateTime<Utc>) -> Attempt {
    if !failure.may_pass || now - delivery.alert.time > GIVE_UP_AFTER {
        return Attempt::Dropped { error: failure.text };
    }
    let doubled = FIRST_WAIT * (1 << delivery.attempts.saturating_sub(1).min(10));
    let asked = TimeDelta::seconds(failure.retry_after.unwrap_or(0).into());
    Attempt::Again { at: now + doubled.max(asked).min(LONGEST_WAIT), error: failure.text }
}
