//! Publishing to PostgreSQL, when asked and after each load.

use chrono::{DateTime, Local, TimeDelta, Utc};
use serde_json::json;

use crate::automation::alert::Alert;
use crate::automation::setup::{Publication, Setup, same_name};
use crate::export::postgres;
use crate::export::postgres::Address;
use crate::ledger::Ledger;
use crate::model::data::{PostgresSettings, PostgresStatus, PublishOptions, Published};
use crate::{Code, Job, Problem, Result, Workspace};

/// The place under which the saved database's trouble is kept. A folder's is its whole path.
pub(crate) const DATABASE: &str = "postgres";

fn none_saved() -> Problem {
    Problem::usage("No database is set up to publish to.")
        .hint("Put its URL in the VOUCH_DATABASE_URL environment variable.")
}

/// Changes when a load is committed, held, fixed or undone, and when a source is renamed.
fn state(ledger: &Ledger) -> Result<String> {
    let revisions = ledger.books()?.iter().map(|book| ledger.revision(book)).collect::<Result<Vec<_>>>()?;
    let sources: Vec<_> = ledger.all_sources()?.into_iter().map(|source| source.name).collect();
    Ok(json!([revisions, ledger.load_ids()?.len(), sources]).to_string())
}

impl Workspace {
    /// Saves where and how to publish.
    pub fn save_postgres(&self, settings: &PostgresSettings) -> Result<()> {
        let ledger = self.store.ledger()?;
        ledger.change_setup(|setup| {
            let saved = setup.postgres.take();
            let url = match settings.url.trim() {
                "" => saved.as_ref().ok_or_else(none_saved)?.url.clone(),
                url => url.to_owned(),
            };
            let PostgresSettings { personal, after_each_load, .. } = *settings;
            let database = Address::parse(&url)?.shown();
            if saved.is_none_or(|saved| saved.url != url || saved.personal != personal) {
                setup.published = None;
                ledger.clear_trouble(DATABASE)?;
            }
            setup.postgres = Some(PostgresSettings { url, personal, after_each_load });
            let detail = json!({"database": database, "personal": personal, "after_each_load": after_each_load});
            ledger.audit("database.saved", None, &format!("Set up publishing to {database}."), detail)
        })
    }

    /// Forgets the saved database. What was published stays there.
    pub fn remove_postgres(&self) -> Result<()> {
        let ledger = self.store.ledger()?;
        ledger.change_setup(|setup| {
            let database = Address::parse(&setup.postgres.take().ok_or_else(none_saved)?.url)?.shown();
            setup.published = None;
            ledger.clear_trouble(DATABASE)?;
            ledger.audit(
                "database.removed",
                None,
                &format!("Stopped publishing to {database}."),
                json!({"database": database}),
            )
        })
    }

    /// Checks that the saved database can be reached and written to. It changes nothing.
    pub fn test_postgres(&self, job: &Job) -> Result<()> {
        let saved = self.store.ledger()?.setup()?.postgres.ok_or_else(none_saved)?;
        postgres::test(&Address::parse(&saved.url)?, job)
    }

    /// Makes the database show this workspace's current records, quarantined rows and audit chain.
    pub fn publish(&self, options: &PublishOptions, job: &Job) -> Result<Published> {
        let ledger = self.store.ledger()?;
        let given = options.url.as_deref().map(str::trim).filter(|url| !url.is_empty());
        let saved = ledger.setup()?.postgres.filter(|saved| given.is_none_or(|url| url == saved.url));
        let url = given.or(saved.as_ref().map(|saved| saved.url.as_str())).ok_or_else(none_saved)?;
        let personal = options.personal || saved.as_ref().is_some_and(|saved| saved.personal);
        let only = options.record_type.as_deref().map(|name| self.type_named(name)).transpose()?;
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

    fn type_named(&self, name: &str) -> Result<String> {
        let names: Vec<_> = self.types()?.into_iter().map(|info| info.name).collect();
        names.iter().find(|known| same_name(known, name)).cloned().ok_or_else(|| {
            Problem::new(
                Code::NotFound,
                format!("No record type is named \"{name}\". There are: {}.", names.join(", ")),
            )
        })
    }

    pub(super) fn postgres_status(&self, setup: &Setup) -> Result<Option<PostgresStatus>> {
        let Some(saved) = &setup.postgres else { return Ok(None) };
        Ok(Some(PostgresStatus {
            database: Address::parse(&saved.url)?.shown(),
            personal: saved.personal,
            after_each_load: saved.after_each_load,
            last_published_at: setup
                .published
                .as_ref()
                .map(|published| published.at.with_timezone(&Local).to_rfc3339()),
            trouble: self.store.ledger()?.trouble(DATABASE)?.map(|trouble| trouble.problem),
        }))
    }

    /// Whether publishing after each load is switched on, and the database is behind.
    pub(crate) fn publish_is_owed(&self) -> Result<bool> {
        let ledger = self.store.ledger()?;
        let setup = ledger.setup()?;
        Ok(setup.postgres.is_some_and(|saved| saved.after_each_load)
            && setup.published.map(|published| published.state) != Some(state(&ledger)?))
    }

    /// Nobody sees it fail, so the failure is kept for the window, and alerts once.
    pub(crate) fn publish_unattended(&self, now: DateTime<Utc>, job: &Job) -> Result<()> {
        let Err(problem) = self.publish(&PublishOptions::default(), job) else { return Ok(()) };
        if problem.code != Code::Cancelled {
            let text =
                "PostgreSQL is behind: Vouch could not publish to it. The loads are safe, and it will try again.";
            let alert = Alert::urgent(problem.code, "", text, now);
            self.store.ledger()?.report_trouble(DATABASE, &problem, alert, TimeDelta::zero())?;
        }
        Err(problem)
    }
}
