//! Publishing to PostgreSQL, when asked and after each load.

use chrono::Local;
use serde_json::json;

use crate::automation::publishing::{self, DATABASE, none_saved};
use crate::automation::setup::Setup;
use crate::export::postgres;
use crate::export::postgres::Address;
use crate::model::data::{PostgresSettings, PostgresStatus, PublishOptions, Published};
use crate::{Job, Result, Workspace};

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
        publishing::publish(&self.store, options, job)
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
}
