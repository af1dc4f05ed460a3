//! Publishing to PostgreSQL, and knowing when the saved database is behind.

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::json;

use super::alert::Alert;
use super::setup::{Publication, same_name};
use crate::export::postgres::{self, Address};
use crate::ledger::Ledger;
use crate::model::data::{PublishOptions, Published};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};
use crate::store::Store;

/// The place under which the saved database's trouble is kept. A folder's is its whole path.
pub(crate) const DATABASE: &str = "postgres";

pub(crate) fn none_saved() -> Problem {
    Problem::usage("No database is set up to publish to.").advice("database_url", "", "to give its URL")
}

/// Changes when a load is committed, held, fixed or undone, and when a source is renamed.
fn state(ledger: &Ledger) -> Result<String> {
    let revisions = ledger.books()?.iter().map(|book| ledger.revision(book)).collect::<Result<Vec<_>>>()?;
    let sources: Vec<_> = ledger.all_sources()?.into_iter().map(|source| source.name).collect();
    Ok(json!([revisions, ledger.load_ids()?.len(), sources]).to_string())
}

/// Makes the database show this workspace's current records, quarantined rows and audit chain.
pub(crate) fn publish(store: &Store, options: &PublishOptions, job: &Job) -> Result<Published> {
    let ledger = store.ledger()?;
    let given = options.url.as_deref().map(str::trim).filter(|url| !url.is_empty());
    let saved = ledger.setup()?.postgres.filter(|saved| given.is_none_or(|url| url == saved.url));
    let url = given.or(saved.as_ref().map(|saved| saved.url.as_str())).ok_or_else(none_saved)?;
    let personal = options.personal || saved.as_ref().is_some_and(|saved| saved.personal);
    let only = options.record_type.as_deref().map(|name| type_named(&ledger, name)).transpose()?;
    let state = state(&ledger)?;
    let published = postgres::publish(&ledger, &Address::parse(url)?, only.as_deref(), personal, job)?;
    ledger.write(|| {
        if published.records.iter().chain([&published.errors]).any(|table| table.written + table.removed > 0) {
            let detail = json!({"database": published.database, "personal": personal, "tables": published.records});
            ledger.audit("database.published", None, &format!("Published to {}.", published.database), detail)?;
        }
        if saved.is_none() || only.is_some() {
            return Ok(());
        }
        ledger.change_setup(|setup| {
            if setup.postgres == saved {
                setup.published = Some(Publication { at: Utc::now(), state });
            }
            ledger.clear_trouble(DATABASE)
        })
    })?;
    Ok(published)
}

fn type_named(ledger: &Ledger, name: &str) -> Result<String> {
    let names: Vec<_> = ledger.all_types()?.iter().map(|known| known.name.clone()).collect();
    names.iter().find(|known| same_name(known, name)).cloned().ok_or_else(|| {
        Problem::new(Code::NotFound, format!("No record type is named \"{name}\". There are: {}.", names.join(", ")))
    })
}

/// Whether publishing after each load is switched on, and the database is behind.
pub(crate) fn is_behind(store: &Store) -> Result<bool> {
    let ledger = store.ledger()?;
    let setup = ledger.setup()?;
    Ok(setup.postgres.is_some_and(|saved| saved.after_each_load)
        && setup.published.map(|published| published.state) != Some(state(&ledger)?))
}

/// Nobody sees it fail, so the failure is kept for the window, and alerts once.
pub(crate) fn publish_unattended(store: &Store, now: DateTime<Utc>, job: &Job) -> Result<()> {
    let Err(problem) = publish(store, &PublishOptions::default(), job) else { return Ok(()) };
    if problem.code != Code::Cancelled {
        let text = "PostgreSQL is behind: Vouch could not publish to it. The loads are safe, and it will try again.";
        let alert = Alert::urgent(problem.code, "", text, now);
        store.ledger()?.report_trouble(DATABASE, &problem, alert, TimeDelta::zero())?;
    }
    Err(problem)
}
