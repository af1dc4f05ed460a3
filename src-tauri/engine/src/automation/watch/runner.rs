//! The background runner: looks at the watched folders, loads what has arrived, and sees to alerts, logs and publishing.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use chrono::{DateTime, TimeDelta, Utc};

use super::arrivals::answer;
use super::folder::{STILL_POLLS, Tracker};
use super::intake::Intake;
use super::{expected, listening};
use crate::automation::alert;
use crate::automation::alert::{Alert, inert};
use crate::automation::publishing::{self, DATABASE};
use crate::model::data::{Notifier, WatchEvent, WatchOptions, WatchedFolder};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};
use crate::store::Store;

/// How long a folder may be out of reach before anyone is told. Network shares blink.
const PATIENCE: TimeDelta = TimeDelta::minutes(5);
/// The pause before a load or export that failed through no fault of the file's is tried again.
const PAUSE: TimeDelta = TimeDelta::minutes(1);
const PUBLISH_PAUSE: TimeDelta = TimeDelta::minutes(10);

/// Runs until the job is cancelled, or for one pass.
pub(crate) fn run(
    store: &Store,
    options: &WatchOptions,
    desktop: Option<Notifier>,
    tell: &dyn Fn(WatchEvent),
    job: &Job,
) -> Result<()> {
    let mut watcher = Watcher::new(store, options, desktop, tell, job);
    if options.once {
        return watcher.run_once(options.poll);
    }
    let mut listener = listening::Listener::new();
    let mut next_poll = Instant::now();
    while job.check().is_ok() {
        let timed = Instant::now() >= next_poll;
        let heard = listener.wait(if timed { Duration::ZERO } else { Duration::from_millis(100) });
        for path in &heard.written {
            watcher.trackers.values_mut().for_each(|tracker| tracker.forget(path));
        }
        if timed || heard.marker {
            watcher.poll(Utc::now(), timed);
            listener.follow(watcher.trackers.keys().map(|(folder, _)| PathBuf::from(folder)).collect());
            // Counted from the end, so that two looks are never closer than this.
            next_poll = Instant::now() + options.poll;
        }
    }
    Ok(())
}

/// One runner's memory between polls.
pub(crate) struct Watcher<'a> {
    store: &'a Store,
    only: Option<WatchedFolder>,
    once: bool,
    desktop: Option<Notifier<'a>>,
    tell: &'a dyn Fn(WatchEvent),
    job: &'a Job,
    /// By folder and source.
    trackers: HashMap<(String, String), Tracker>,
    /// What failed lately, by path, and when.
    paused: HashMap<PathBuf, (DateTime<Utc>, Problem)>,
    /// What was last told of each place, so that a lasting trouble is told once.
    told: BTreeMap<String, Problem>,
    polls: u32,
    chores_at: Option<DateTime<Utc>>,
    publish_failed_at: Option<DateTime<Utc>>,
}

impl<'a> Watcher<'a> {
    pub fn new(
        store: &'a Store,
        options: &WatchOptions,
        desktop: Option<Notifier<'a>>,
        tell: &'a dyn Fn(WatchEvent),
        job: &'a Job,
    ) -> Self {
        Self {
            store,
            only: options.only.clone(),
            once: options.once,
            desktop,
            tell,
            job,
            trackers: HashMap::new(),
            paused: HashMap::new(),
            told: BTreeMap::new(),
            polls: 0,
            chores_at: None,
            publish_failed_at: None,
        }
    }

    /// Fails with the first trouble of a folder or the database, after doing all that could be done.
    fn run_once(&mut self, poll: Duration) -> Result<()> {
        for pass in 0..=STILL_POLLS {
            if pass > 0 {
                std::thread::sleep(poll);
            }
            self.poll(Utc::now(), true);
            self.job.check()?;
            if self.unsettled().is_empty() {
                break;
            }
        }
        for file in self.unsettled() {
            (self.tell)(WatchEvent::Unsettled { file });
        }
        expected::check(self.store, Utc::now())?;
        self.store.ledger()?.queue_digest(Utc::now(), true)?;
        self.deliver(Utc::now());
        self.told.values().next().cloned().map_or(Ok(()), Err)
    }

    fn unsettled(&self) -> Vec<String> {
        let pending = self.trackers.values().flat_map(Tracker::pending);
        pending.filter(|(found, _)| !self.paused.contains_key(&found.path)).map(|(found, _)| found.name()).collect()
    }

    /// One look at everything. Nothing that goes wrong ends the watching.
    pub fn poll(&mut self, now: DateTime<Utc>, timed: bool) {
        self.polls = self.polls.saturating_add(timed.into());
        self.paused.retain(|_, (at, _)| (now - *at).abs() < PAUSE);
        let begun = Instant::now();
        let outcome = self.work(now, timed);
        self.note("", outcome.err());
        // What the loads queued is stamped later than `now`.
        self.deliver(now + begun.elapsed());
    }

    fn work(&mut self, now: DateTime<Utc>, timed: bool) -> Result<()> {
        let store = self.store;
        let setup = store.ledger()?.setup()?;
        let folders = self.only.clone().map_or(setup.folders, |only| vec![only]);
        self.trackers.retain(|(path, source), _| folders.iter().any(|it| it.path == *path && it.source == *source));
        let changed = Cell::new(false);
        let outer = self.tell;
        let tell = |event: WatchEvent| {
            changed.set(changed.get() || matches!(event, WatchEvent::Loaded { .. } | WatchEvent::Waiting { .. }));
            outer(event);
        };
        self.settle(now, &tell)?;
        for folder in &folders {
            let trouble = self.take_from(folder, now, timed, &tell).err();
            self.job.check()?;
            let text = format!("The watched folder of {}, or a file in it, cannot be used.", inert(&folder.source));
            self.report(&folder.path, &folder.source, &text, trouble, now)?;
        }
        // Files that came while Vouch was closed get their chance first.
        if self.polls > STILL_POLLS {
            expected::check(store, now)?;
        }
        let failed_lately = self.publish_failed_at.is_some_and(|at| (now - at).abs() < PUBLISH_PAUSE);
        if (changed.get() || !failed_lately) && publishing::is_behind(store)? {
            // A slow database must not keep an alert waiting.
            self.deliver(Utc::now().max(now));
            let trouble = publishing::publish_unattended(store, now, self.job).err();
            self.publish_failed_at = trouble.is_some().then_some(now);
            self.note(DATABASE, trouble);
        }
        if self.chores_at.is_none_or(|at| (now - at).abs() >= PATIENCE) {
            self.chores_at = Some(now);
            crate::automation::log::close_days(&store.ledger()?, now)?;
        }
        Ok(())
    }

    fn take_from(
        &mut self,
        folder: &WatchedFolder,
        now: DateTime<Utc>,
        timed: bool,
        tell: &dyn Fn(WatchEvent),
    ) -> Result<()> {
        let key = (folder.path.clone(), folder.source.clone());
        let tracker = self.trackers.entry(key.clone()).or_default();
        tracker.look(Path::new(&folder.path), timed)?;
        let mut trouble = None;
        for (found, whole) in tracker.pending() {
            // A later file waits for an earlier one, unless a single pass would then leave it behind.
            if !whole && self.once && self.polls > STILL_POLLS {
                continue;
            } else if !whole {
                break;
            }
            if let Some((_, problem)) = self.paused.get(&found.path) {
                trouble = Some(problem.clone());
                continue;
            }
            let taken = Intake::begin(self.store, now, tell, self.job).and_then(|intake| intake.take(folder, &found));
            self.job.check()?;
            match taken {
                Ok(true) => self.trackers.entry(key.clone()).or_default().handled(&found.path),
                Ok(false) => break,
                Err(problem) => {
                    self.paused.insert(found.path, (now, problem.clone()));
                    trouble = Some(problem);
                }
            }
            // Each load is exported before the next can supersede it.
            self.settle(now, tell)?;
        }
        trouble.map_or(Ok(()), Err)
    }

    /// Exports what has been loaded and not yet exported, oldest first.
    fn settle(&mut self, now: DateTime<Utc>, tell: &dyn Fn(WatchEvent)) -> Result<()> {
        let ledger = self.store.ledger()?;
        for arrival in ledger.open_arrivals()? {
            let output = arrival.output.clone().unwrap_or_default();
            if self.paused.contains_key(Path::new(&output)) || answer(&ledger, &arrival)?.is_none() {
                continue;
            }
            let trouble = Intake::begin(self.store, now, tell, self.job)?.settle(arrival.id).err();
            self.job.check()?;
            if let Some(problem) = &trouble {
                self.paused.insert(PathBuf::from(&output), (now, problem.clone()));
            }
            let text = format!("A file from {} is loaded, but cannot be exported.", inert(&arrival.source));
            self.report(&output, &arrival.source, &text, trouble, now)?;
        }
        Ok(())
    }

    /// Stores how a folder is doing, for the window to show and for one alert if it lasts.
    fn report(
        &mut self,
        place: &str,
        source: &str,
        text: &str,
        trouble: Option<Problem>,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let ledger = self.store.ledger()?;
        match &trouble {
            Some(problem) => {
                let alert = Alert::urgent(problem.code, source, &format!("{text} Vouch will keep trying."), now);
                ledger.report_trouble(place, problem, alert, if self.once { TimeDelta::zero() } else { PATIENCE })?;
            }
            None => ledger.clear_trouble(place)?,
        }
        self.note(place, trouble);
        Ok(())
    }

    fn note(&mut self, place: &str, trouble: Option<Problem>) {
        match trouble.filter(|problem| problem.code != Code::Cancelled) {
            Some(problem) => {
                if self.told.insert(place.into(), problem.clone()).as_ref() != Some(&problem) {
                    (self.tell)(WatchEvent::Trouble { problem });
                }
            }
            None => drop(self.told.remove(place)),
        }
    }

    fn deliver(&self, now: DateTime<Utc>) {
        for problem in alert::deliver(self.store, now, self.desktop, alert::TIMEOUT) {
            (self.tell)(WatchEvent::Trouble { problem });
        }
    }
}
