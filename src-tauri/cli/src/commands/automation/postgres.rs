//! `publish` and `postgres`: syncing to a database, and the one that is saved.

use clap::{Args, Subcommand};
use vouch_engine::Result;
use vouch_engine::view::{PostgresSettings, PostgresStatus, PublishOptions};

use crate::answer::Answer;
use crate::context::{Context, variable};
use crate::text::{facts, figure, table, when};

/// Not an option, which any user of the machine could read in the list of processes.
const URL: &str = "VOUCH_DATABASE_URL";

#[derive(Args)]
#[command(after_help = "The database is the one at VOUCH_DATABASE_URL, or else the one saved by `vouch postgres set`.")]
pub struct Publish {
    /// Only the records of this type
    #[arg(long = "type", value_name = "NAME")]
    record_type: Option<String>,
    /// Publish names, SSNs and bank numbers in full
    #[arg(long)]
    personal: bool,
}

impl Publish {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let options = PublishOptions { url: variable(URL), record_type: self.record_type, personal: self.personal };
        let published = context.workspace()?.publish(&options, &context.job())?;
        let tables = published.records.iter().chain([&published.errors, &published.audit]);
        let rows = tables.map(|it| [it.table.clone(), figure(it.rows), figure(it.written), figure(it.removed)]);
        Ok(Answer::ok(format!("Published to {} as workspace {}.", published.database, published.workspace_id))
            .and_say(table(&["Table", ">Rows", ">Written", ">Removed"], rows))
            .with_all(&published))
    }
}

#[derive(Args)]
pub struct Postgres {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Save the database at VOUCH_DATABASE_URL, or keep the saved one; an option left out is switched off
    Set {
        /// Publish after each load, fix and undo
        #[arg(long)]
        after_each_load: bool,
        /// Publish names, SSNs and bank numbers in full
        #[arg(long)]
        personal: bool,
    },
    /// Check that the saved database can be published to
    Test,
    /// Forget the saved database; what was published stays there
    Remove,
}

impl Postgres {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        match self.action {
            None => {}
            Some(Action::Set { after_each_load, personal }) => {
                let url = variable(URL).unwrap_or_default();
                workspace.save_postgres(&PostgresSettings { url, personal, after_each_load })?;
            }
            Some(Action::Test) => {
                workspace.test_postgres(&context.job())?;
                return Ok(Answer::ok("The database answers, and Vouch may publish to it."));
            }
            Some(Action::Remove) => workspace.remove_postgres()?,
        }
        let saved = workspace.automation()?.postgres;
        Ok(Answer::ok(status(saved.as_ref())).with("postgres", saved))
    }
}

pub fn status(saved: Option<&PostgresStatus>) -> String {
    let Some(saved) = saved else {
        return format!("No database is saved. To save the one at {URL}: vouch postgres set");
    };
    facts([
        ("Database", saved.database.clone()),
        ("Publishes", if saved.after_each_load { "after each load" } else { "when asked" }.into()),
        ("Personal values", if saved.personal { "in full" } else { "masked" }.into()),
        ("Last published", saved.last_published_at.as_deref().map(when).unwrap_or_default()),
        ("Trouble", saved.trouble.as_ref().map(|problem| problem.message.clone()).unwrap_or_default()),
    ])
}
