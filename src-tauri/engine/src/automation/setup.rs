//! What is set up to run unattended, and what is keeping it from running.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::ledger::Ledger;
use crate::ledger::catalog::UNAUDITED_SETTING;
use crate::model::data::{Channel, ExpectedFile, PostgresSettings, WatchedFolder};
use crate::model::problem::{Problem, Result};
use crate::store::json::{from_json, to_json};

/// The automation settings, secrets included.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Setup {
    pub folders: Vec<WatchedFolder>,
    pub expected: Vec<Expectation>,
    pub channels: Vec<Channel>,
    pub postgres: Option<PostgresSettings>,
    pub published: Option<Publication>,
}

/// The last publish of every type to the saved database.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Publication {
    pub at: DateTime<Utc>,
    /// What the workspace held then, to tell whether another is owed.
    pub state: String,
}

/// An expected file, and how far its deadlines have been checked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Expectation {
    pub file: ExpectedFile,
    /// Deadlines before this are nobody's fault.
    pub set_up_at: DateTime<Utc>,
    pub checked_at: Option<DateTime<Utc>>,
    /// No file had come by then.
    pub missed: bool,
}

/// Something that has not worked since some time.
pub(crate) struct Trouble {
    pub problem: Problem,
    pub since: i64,
    pub alerted: bool,
}

/// Names of sources and channels are the same in any letter case.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

impl Ledger {
    pub fn setup(&self) -> Result<Setup> {
        Ok(self.setting(UNAUDITED_SETTING)?.unwrap_or_default())
    }

    /// Reads, changes and stores the settings in one transaction.
    pub fn change_setup<T>(&self, change: impl FnOnce(&mut Setup) -> Result<T>) -> Result<T> {
        self.write(|| {
            let mut setup = self.setup()?;
            let answer = change(&mut setup)?;
            self.put_setting(UNAUDITED_SETTING, &setup)?;
            Ok(answer)
        })
    }

    /// Inside a `write`. Without this a watched folder would start a new source under the old name, and load every
    /// file again.
    pub fn automation_source_renamed(&self, name: &str, new_name: &str) -> Result<()> {
        self.sql().rename_arrivals_source(name, new_name)?;
        self.change_setup(|setup| {
            let folders = setup.folders.iter_mut().map(|folder| &mut folder.source);
            let expected = setup.expected.iter_mut().map(|expected| &mut expected.file.source);
            for source in folders.chain(expected).filter(|source| same_name(source, name)) {
                *source = new_name.to_owned();
            }
            Ok(())
        })
    }

    pub fn trouble(&self, place: &str) -> Result<Option<Trouble>> {
        self.sql()
            .trouble(place)?
            .map(|(problem, since, alerted)| {
                Ok(Trouble { problem: from_json(&problem, "a note of trouble")?, since, alerted })
            })
            .transpose()
    }

    /// Inside a `write`.
    pub fn put_trouble(&self, place: &str, trouble: &Trouble) -> Result<()> {
        self.sql().put_trouble(place, &to_json(&trouble.problem)?, trouble.since, trouble.alerted)
    }

    /// Takes the write lock only if there is something to clear.
    pub fn clear_trouble(&self, place: &str) -> Result<()> {
        if self.trouble(place)?.is_some() {
            self.write(|| self.sql().delete_trouble(place))?;
        }
        Ok(())
    }
}
