//! Running unattended: watched folders, the inbox, expected files and alerts.

use std::cell::RefCell;
use std::path::Path;

use chrono::{Local, Utc};
use serde_json::json;

use crate::automation::alert::{Alert, channel};
use crate::automation::setup::{Expectation, same_name};
use crate::automation::watch::intake::Intake;
use crate::automation::watch::{expected, inbox};
use crate::automation::{alert, log, publishing, watch};
use crate::ledger::StoredSource;
use crate::model::data::{
    Automation, Channel, ChannelStatus, ExpectedFile, FolderStatus, Notifier, WatchEvent, WatchOptions, WatchedFolder,
};
use crate::{Code, Job, Problem, Result, Workspace};

impl Workspace {
    /// What is set up to run unattended, and what waits for a person.
    pub fn automation(&self) -> Result<Automation> {
        let ledger = self.store.ledger()?;
        let setup = ledger.setup()?;
        let folder = |folder: &WatchedFolder| {
            let output = folder.output.as_deref().map(|output| ledger.trouble(output)).transpose()?.flatten();
            let trouble = ledger.trouble(&folder.path)?.or(output).map(|trouble| trouble.problem);
            Ok(FolderStatus { folder: folder.clone(), trouble })
        };
        let channel = |channel: &Channel| {
            let history = ledger.channel_history(&channel.name)?;
            Ok(ChannelStatus {
                name: channel.name.clone(),
                kind: channel.kind,
                host: channel::host(channel),
                waiting: history.waiting,
                last_sent_at: history.last_sent_at.map(|at| at.with_timezone(&Local).to_rfc3339()),
                trouble: history.last_error,
            })
        };
        let logs = self.store.logs_dir();
        Ok(Automation {
            inbox: inbox::items(&ledger)?,
            folders: setup.folders.iter().map(folder).collect::<Result<_>>()?,
            expected: setup
                .expected
                .iter()
                .map(|file| expected::status(&ledger, file, Utc::now()))
                .collect::<Result<_>>()?,
            channels: setup.channels.iter().map(channel).collect::<Result<_>>()?,
            postgres: self.postgres_status(&setup)?,
            logs_folder: logs.is_dir().then(|| logs.to_string_lossy().into_owned()),
        })
    }

    /// Loads what arrives in the watched folders, sends alerts and publishes, until the job is cancelled. Without
    /// `desktop`, desktop notifications wait for a watcher that has one.
    pub fn watch(
        &self,
        options: &WatchOptions,
        desktop: Option<Notifier>,
        tell: &dyn Fn(WatchEvent),
        job: &Job,
    ) -> Result<()> {
        let only = options.only.as_ref().map(|folder| self.checked_folder(folder)).transpose()?;
        watch::run(&self.store, &WatchOptions { only, ..options.clone() }, desktop, tell, job)
    }

    /// What a watcher would do after a load, for a program that runs none: publishes if that is switched on, sends the
    /// alerts that are due and closes past days' logs. Returns what went wrong, none of which fails the load.
    pub fn catch_up(&self, job: &Job) -> Vec<Problem> {
        let deliver = || alert::deliver(&self.store, Utc::now(), None, alert::TIMEOUT);
        let mut problems = deliver();
        let publish = |owed| if owed { publishing::publish_unattended(&self.store, Utc::now(), job) } else { Ok(()) };
        if let Err(problem) = publishing::is_behind(&self.store).and_then(publish) {
            problems.push(problem);
            problems.extend(deliver());
        }
        problems.extend(self.store.ledger().and_then(|ledger| log::close_days(&ledger, Utc::now())).err());
        problems
    }

    /// A source's name as it is saved, or as it will be by its first load.
    fn source_name(&self, name: &str) -> Result<String> {
        let name = StoredSource::checked_name(name)?;
        Ok(self.store.ledger()?.source(name)?.map_or_else(|| name.to_owned(), |source| source.name))
    }

    fn checked_folder(&self, folder: &WatchedFolder) -> Result<WatchedFolder> {
        let folder = watch::checked(folder, self.dir())?;
        Ok(WatchedFolder { source: self.source_name(&folder.source)?, ..folder })
    }

    /// Adds a watched folder, or changes the one at that path.
    pub fn save_watched_folder(&self, folder: &WatchedFolder) -> Result<()> {
        let folder = self.checked_folder(folder)?;
        let path = Path::new(&folder.path);
        std::fs::read_dir(path).map_err(|error| Problem::file("open the folder", path, &error))?;
        let ledger = self.store.ledger()?;
        ledger.change_setup(|setup| {
            let summary = format!("Set up a watched folder for {}.", folder.source);
            ledger.audit("folder.saved", None, &summary, json!(folder))?;
            put(&mut setup.folders, folder, |one, other| watch::same_place(&one.path, &other.path));
            Ok(())
        })
    }

    /// The saved folder that a path leads to, which saving that path would replace.
    pub fn watched_folder(&self, path: &str) -> Result<Option<WatchedFolder>> {
        let mut folders = self.automation()?.folders.into_iter().map(|status| status.folder);
        Ok(folders.find(|folder| watch::same_place(&folder.path, path)))
    }

    /// Stops watching a folder. Its files stay known, so watching it again loads none of them twice.
    pub fn remove_watched_folder(&self, path: &str) -> Result<()> {
        let ledger = self.store.ledger()?;
        ledger.change_setup(|setup| {
            let missing = format!("{path} is not a watched folder.");
            let folder = take(&mut setup.folders, |folder| watch::same_place(&folder.path, path), missing)?;
            ledger.clear_trouble(&folder.path)?;
            ledger.audit(
                "folder.removed",
                None,
                &format!("Stopped watching a folder for {}.", folder.source),
                json!(folder),
            )
        })
    }

    /// Tries a file in the inbox again, as its source and the reference tables now are.
    pub fn retry_inbox_item(&self, id: u64, job: &Job) -> Result<Vec<WatchEvent>> {
        let events = RefCell::new(Vec::new());
        Intake::begin(&self.store, Utc::now(), &|event| events.borrow_mut().push(event), job)?.retry(id)?;
        Ok(events.into_inner())
    }

    /// Takes a file off the inbox without loading it.
    pub fn dismiss_inbox_item(&self, id: u64) -> Result<()> {
        Intake::begin(&self.store, Utc::now(), &drop, &Job::default())?.dismiss(id)
    }

    /// Sets when a source's files are due.
    pub fn save_expected_file(&self, file: &ExpectedFile) -> Result<()> {
        let file = ExpectedFile { source: self.source_name(&file.source)?, ..expected::checked(file)? };
        let ledger = self.store.ledger()?;
        ledger.change_setup(|setup| {
            ledger.audit(
                "schedule.saved",
                None,
                &format!("Set when files from {} are due.", file.source),
                json!(file),
            )?;
            let expected = Expectation { file, set_up_at: Utc::now(), checked_at: None, missed: false };
            put(&mut setup.expected, expected, |one, other| same_name(&one.file.source, &other.file.source));
            Ok(())
        })
    }

    /// Stops expecting files from a source.
    pub fn remove_expected_file(&self, source: &str) -> Result<()> {
        let ledger = self.store.ledger()?;
        ledger.change_setup(|setup| {
            let missing = format!("No file is expected from \"{source}\".");
            let file = take(&mut setup.expected, |expected| same_name(&expected.file.source, source), missing)?.file;
            ledger.audit(
                "schedule.removed",
                None,
                &format!("Stopped expecting files from {}.", file.source),
                json!(file),
            )
        })
    }

    /// Adds a channel, or changes the one of that name.
    pub fn save_channel(&self, channel: &Channel) -> Result<()> {
        let mut channel = channel::checked(channel)?;
        let ledger = self.store.ledger()?;
        ledger.change_setup(|setup| {
            // Its waiting alerts go by the name as it was first spelt.
            if let Some(saved) = setup.channels.iter().find(|saved| same_name(&saved.name, &channel.name)) {
                channel.name = saved.name.clone();
            }
            let detail = json!({"name": channel.name, "kind": channel.kind, "host": channel::host(&channel)});
            ledger.audit("channel.saved", None, &format!("Set up the alert channel {}.", channel.name), detail)?;
            ledger.hasten_deliveries(&channel.name)?;
            put(&mut setup.channels, channel, |one, other| one.name == other.name);
            Ok(())
        })
    }

    /// Removes a channel, with the alerts that still wait for it.
    pub fn remove_channel(&self, name: &str) -> Result<()> {
        let ledger = self.store.ledger()?;
        ledger.change_setup(|setup| {
            let name = take_channel(&mut setup.channels, name)?.name;
            ledger.forget_deliveries(&name)?;
            ledger.audit("channel.removed", None, &format!("Removed the alert channel {name}."), json!({"name": name}))
        })
    }

    /// Sends a test alert now, past the outbox.
    pub fn test_channel(&self, name: &str, desktop: Option<Notifier>) -> Result<()> {
        let channel = take_channel(&mut self.store.ledger()?.setup()?.channels, name)?;
        channel::send(&channel, &Alert::test(Utc::now()), desktop, alert::TIMEOUT)
            .map_err(|failure| Problem::new(Code::Network, failure.text))
    }
}

fn put<T>(list: &mut Vec<T>, item: T, same: impl Fn(&T, &T) -> bool) {
    match list.iter_mut().find(|saved| same(saved, &item)) {
        Some(saved) => *saved = item,
        None => list.push(item),
    }
}

fn take<T>(list: &mut Vec<T>, wanted: impl Fn(&T) -> bool, missing: String) -> Result<T> {
    let position = list.iter().position(wanted).ok_or_else(|| Problem::new(Code::NotFound, missing))?;
    Ok(list.remove(position))
}

fn take_channel(channels: &mut Vec<Channel>, name: &str) -> Result<Channel> {
    take(channels, |channel| same_name(&channel.name, name), format!("No alert channel is named \"{name}\"."))
}
