//! The commands for unattended work, and `automation`, which shows all that they have set up.

mod alerts;
mod folders;
mod postgres;
mod watch;

use clap::Subcommand;
use vouch_engine::Result;

use crate::answer::Answer;
use crate::context::Context;
use crate::text::section;

#[derive(Subcommand)]
pub enum Command {
    /// Show what runs unattended, and how it is doing
    Automation,
    /// Load the files that arrive in a folder, send alerts and publish
    Watch(watch::Watch),
    /// List, add and remove watched folders
    Folders(folders::Folders),
    /// List, try again or dismiss the watched files that wait for a person
    Inbox(watch::Inbox),
    /// List, add, test and remove the channels that alerts go to
    Alerts(alerts::Alerts),
    /// Say when a source's files are due, so that a late one alerts
    Expect(alerts::Expect),
    /// Sync the records, quarantined rows and audit chain to PostgreSQL
    Publish(postgres::Publish),
    /// Show, save, test or forget the database to publish to
    Postgres(postgres::Postgres),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Answer> {
        match self {
            Self::Automation => overview(context),
            Self::Watch(command) => command.run(context),
            Self::Folders(command) => command.run(context),
            Self::Inbox(command) => command.run(context),
            Self::Alerts(command) => command.run(context),
            Self::Expect(command) => command.run(context),
            Self::Publish(command) => command.run(context),
            Self::Postgres(command) => command.run(context),
        }
    }
}

fn overview(context: &Context) -> Result<Answer> {
    let now = context.workspace()?.automation()?;
    Ok(Answer::ok(section("Inbox", watch::inbox(&now.inbox)))
        .and_say(section("Watched folders", folders::list(&now.folders)))
        .and_say(section("Alert channels", alerts::channels(&now.channels)))
        .and_say(section("Expected files", alerts::expected(&now.expected)))
        .and_say(section("PostgreSQL", postgres::status(now.postgres.as_ref())))
        .and_say(section("Logs", now.logs_folder.as_deref().unwrap_or_default()))
        .with_all(now))
}

/// After a command that may have changed a load: sends its alerts, and publishes if that is switched on. Trouble with
/// either is only a warning.
pub fn followed_up(context: &Context, outcome: Result<Answer>) -> Answer {
    let problems = context.opened().map(|workspace| workspace.catch_up(&context.job())).unwrap_or_default();
    outcome.unwrap_or_else(Answer::from).warn(problems.into_iter().map(|problem| problem.message))
}
