//! Takes one file from arrival to export, in steps that a kill cannot lose or double.
//!
//! An arrival is stored before its load and closed after its export. Whatever is still open is finished by `settle`,
//! which goes by the ledger's own loads and exports.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::Path;

use chrono::{DateTime, Utc};

use super::arrivals::{Arrival, Stage, answer, begun, is_exported};
use super::concerns;
use super::folder::Found;
use super::inbox::{is_gone, item, location, waiting};
use crate::automation::alert::{Alert, News, inert};
use crate::automation::log::{JobLog, Subject, sha256_of};
use crate::automation::logged;
use crate::automation::setup::same_name;
use crate::export;
use crate::export::recovery;
use crate::ledger::Ledger;
use crate::model::data::{
    ExportOptions, FieldSource, FileInfo, IngestOptions, Load, LoadStatus, WatchEvent, WatchedFolder,
};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result, Severity};
use crate::model::values::mask_name;
use crate::store::{Store, files};

/// The right to take files, which one watcher has at a time. The system takes it back from one that is killed.
pub(crate) struct Intake<'a> {
    store: &'a Store,
    job: &'a Job,
    tell: &'a dyn Fn(WatchEvent),
    now: DateTime<Utc>,
    _turn: File,
}

impl<'a> Intake<'a> {
    /// Waits for its turn.
    pub fn begin(store: &'a Store, now: DateTime<Utc>, tell: &'a dyn Fn(WatchEvent), job: &'a Job) -> Result<Self> {
        let path = store.dir().join("locks").join("watch");
        let turn = files::options().create(true).truncate(false).write(true).open(&path);
        let turn = turn.map_err(|error| Problem::file("open", &path, &error))?;
        loop {
            match turn.try_lock() {
                Ok(()) => return Ok(Self { store, job, tell, now, _turn: turn }),
                Err(TryLockError::WouldBlock) => std::thread::sleep(std::time::Duration::from_millis(50)),
                Err(TryLockError::Error(error)) => return Err(Problem::file("lock", &path, &error)),
            }
            job.check()?;
        }
    }

    fn ledger(&self) -> Result<Ledger> {
        self.store.ledger()
    }

    /// Loads a file unless its content is known. False if it has changed since it was seen.
    pub(super) fn take(&self, folder: &WatchedFolder, found: &Found) -> Result<bool> {
        let sha256 = hash(&found.path, u64::MAX)?;
        let stated_sha256 = found.stated_sha256(&sha256)?;
        if Found::at(&found.path).as_ref() != Some(found) {
            return Ok(false);
        }
        let ledger = self.ledger()?;
        let loads = ledger.loads_of_bytes(&sha256)?;
        let latest = |status| {
            let mut loads = loads.iter().rev().map(|(_, load)| load);
            loads.find(|load| load.status == status && same_name(&load.source, &folder.source))
        };
        let loaded = loads.iter().filter(|(_, load)| load.status == LoadStatus::Loaded);
        let mut arrival = Arrival {
            source: folder.source.clone(),
            file: FileInfo { name: found.name(), sha256, bytes: found.look.bytes },
            path: found.path.to_string_lossy().into_owned(),
            modified: found.look.modified.into(),
            output: folder.output.clone(),
            arrived_at: self.now,
            stated_sha256,
            after_load: loaded.map(|(id, _)| *id).max().unwrap_or(0),
            ..Arrival::default()
        };
        let known = ledger.arrival(&folder.source, &arrival.file.sha256)?;
        let is_new = match &known {
            Some(known) if known.stage == Stage::Taking => {
                if answer(&ledger, known)?.is_some() {
                    return Ok(true);
                }
                true
            }
            Some(known) if known.stage == Stage::Waiting => {
                let mismatched = known.problem.as_ref().is_some_and(|problem| problem.code == Code::ChecksumMismatch);
                mismatched && known.path == arrival.path && known.stated_sha256 != arrival.stated_sha256
            }
            // Such as an empty file, which is the same bytes every time: sent again after it was dismissed, it is news.
            Some(known) if known.problem.is_some() && known.load.is_none() => arrival.modified > known.modified,
            // A salaried file without dates may repeat byte for byte, and skipping it would leave everyone unpaid.
            Some(known) => {
                latest(LoadStatus::Loaded).is_some_and(has_typed_period) && arrival.modified > known.modified
            }
            None => latest(LoadStatus::Loaded)
                .is_none_or(|load| has_typed_period(load) && begun(load).is_some_and(|at| arrival.modified > at)),
        };
        if !is_new {
            match known {
                // The inbox follows a waiting file that was renamed or sent again.
                Some(known) if known.stage == Stage::Waiting && is_gone(&known) => {
                    let (path, file, modified) = (arrival.path, arrival.file, arrival.modified);
                    ledger.put_arrival(&mut Arrival { path, file, modified, ..known })?;
                }
                Some(_) => {}
                // Remembered, so that undoing its load does not let it in again.
                None => ledger.put_arrival(&mut Arrival { stage: Stage::Done, ..arrival })?,
            }
            (self.tell)(WatchEvent::Skipped { file: found.name() });
            return Ok(true);
        }
        self.close_unfinished_copies(&ledger, &arrival, &found.path)?;
        match latest(LoadStatus::Held) {
            Some(held) => self.hold(&mut arrival, held)?,
            None => match reason_to_ask(&ledger, &arrival, &loads)? {
                Some(question) => self.refuse(&arrival, &question).and_then(|()| self.wait(&mut arrival, question))?,
                None => self.load(&mut arrival, &found.path)?,
            },
        }
        Ok(true)
    }

    /// A file that stalled halfway was refused or held for it. Once the rest has come, that is nothing to look at.
    fn close_unfinished_copies(&self, ledger: &Ledger, whole: &Arrival, path: &Path) -> Result<()> {
        for part in ledger.open_arrivals()? {
            let shorter = part.stage == Stage::Waiting && part.path == whole.path && part.file.bytes < whole.file.bytes;
            if shorter && answer(ledger, &part)?.is_none() && hash(path, part.file.bytes)? == part.file.sha256 {
                ledger.put_arrival(&mut Arrival { stage: Stage::Done, ..part })?;
            }
        }
        Ok(())
    }

    fn load(&self, arrival: &mut Arrival, path: &Path) -> Result<()> {
        (arrival.stage, arrival.load, arrival.problem) = (Stage::Taking, None, None);
        self.ledger()?.put_arrival(arrival)?;
        let mut options = IngestOptions { source: Some(arrival.source.clone()), ..IngestOptions::default() };
        options.manifest.sha256 = arrival.stated_sha256.clone();
        let outcome = match arrival.stated_sha256.as_deref() {
            Some("") => Err(self.refuse_blank_checksum(arrival)?),
            _ => logged::ingest(self.store, path, &options, self.job),
        };
        match outcome {
            Ok(load) => {
                // It was written to between the last look and the load. What was loaded is what counts.
                if load.file.sha256 != arrival.file.sha256 {
                    self.ledger()?.forget_arrival(arrival.id)?;
                    arrival.file = load.file.clone();
                    self.ledger()?.put_arrival(arrival)?;
                }
                if load.status == LoadStatus::Held {
                    return self.hold(arrival, &load);
                }
                let file = arrival.file.name.clone();
                if load.already_loaded {
                    arrival.stage = Stage::Done;
                    (self.tell)(WatchEvent::Skipped { file });
                    return self.ledger()?.put_arrival(arrival);
                }
                (self.tell)(WatchEvent::Loaded { file, source: load.source, load: load.id, rows: load.rows });
                Ok(())
            }
            // The fault is not the file's, so it is tried again.
            Err(problem) if problem.code.severity() == Severity::Failed => Err(problem),
            Err(problem) => self.wait(arrival, problem),
        }
    }

    fn refuse_blank_checksum(&self, arrival: &Arrival) -> Result<Problem> {
        let message =
            format!("The .sha256 file beside {} holds no checksum, so it cannot be checked.", arrival.file.name);
        let problem = Problem::new(Code::ChecksumMismatch, message);
        self.refuse(arrival, &problem).map(|()| problem)
    }

    /// Logs and alerts as the pipeline would, which never sees this file.
    fn refuse(&self, arrival: &Arrival, problem: &Problem) -> Result<()> {
        let subject = Subject {
            correlation_id: uuid::Uuid::new_v4().to_string(),
            source: arrival.source.clone(),
            file_name: arrival.file.name.clone(),
            file_sha256: arrival.file.sha256.clone(),
            ..Subject::default()
        };
        JobLog::start(self.store, subject.clone()).finish(Err(problem));
        self.ledger()?.queue_alert(&subject, Err(problem))
    }

    fn hold(&self, arrival: &mut Arrival, load: &Load) -> Result<()> {
        arrival.load = Some(load.id.clone());
        let why = load.holds.first().cloned().unwrap_or_else(|| Problem::new(Code::RejectRate, "The load is held."));
        // The quarantine file and report are a courtesy: if they cannot be written, the inbox still leads to them.
        let exported = if load.exports.is_empty() { self.export(arrival, load) } else { Ok(()) };
        if let Err(problem) = exported.and_then(|()| recovery::sweep(&self.ledger()?)) {
            (self.tell)(WatchEvent::Trouble { problem });
        }
        self.wait(arrival, why)
    }

    fn wait(&self, arrival: &mut Arrival, problem: Problem) -> Result<()> {
        (arrival.stage, arrival.problem) = (Stage::Waiting, Some(problem));
        self.ledger()?.put_arrival(arrival)?;
        if let Some(item) = item(arrival) {
            (self.tell)(WatchEvent::Waiting { item: Box::new(item) });
        }
        Ok(())
    }

    fn export(&self, arrival: &Arrival, load: &Load) -> Result<()> {
        let Some(folder) = arrival.output.clone() else { return Ok(()) };
        let options = ExportOptions { folder, subfolder: true, ..ExportOptions::default() };
        let exported = export::load::export(&self.ledger()?, &load.id, &options, self.job)?;
        (self.tell)(WatchEvent::Exported {
            load: load.id.clone(),
            folder: exported.folder,
            warnings: exported.warnings,
        });
        Ok(())
    }

    /// Exports and closes an arrival whose bytes have been loaded, by this watcher, a killed one or a person.
    pub(super) fn settle(&self, id: i64) -> Result<()> {
        let ledger = self.ledger()?;
        let Some(mut arrival) = ledger.open_arrivals()?.into_iter().find(|arrival| arrival.id == id) else {
            return Ok(());
        };
        let Some(load) = answer(&ledger, &arrival)? else { return Ok(()) };
        if load.status == LoadStatus::Loaded
            && same_name(&load.source, &arrival.source)
            && !is_exported(&ledger, &load)?
        {
            if let Some(problem) =
                concerns::cut_short(&load).filter(|_| arrival.output.is_some() && !is_known_whole(&arrival))
            {
                self.alert(
                    &ledger,
                    problem.code,
                    &load,
                    "lacks many of the last period's people, and was not exported",
                )?;
                (arrival.load, arrival.export_refused) = (Some(load.id), true);
                return self.wait(&mut arrival, problem);
            }
            // The export's own warning has no reader here. Before it, so that a kill cannot come between the two.
            if load.paid_warning.is_some() && arrival.output.is_some() {
                let what = "repeats or changes pay that was exported before. Check changes.csv before paying from it";
                self.alert(&ledger, Code::AlreadyLoaded, &load, what)?;
            }
            match self.export(&arrival, &load) {
                Err(problem) if problem.code.severity() != Severity::Failed => {
                    self.alert(&ledger, problem.code, &load, "was loaded but not exported")?;
                    (arrival.load, arrival.export_refused) = (Some(load.id), true);
                    return self.wait(&mut arrival, problem);
                }
                other => other?,
            }
        }
        recovery::sweep(&ledger)?;
        // A file that waited was loaded or exported by a person, who has seen its findings.
        let is_unseen = arrival.stage == Stage::Taking && load.status == LoadStatus::Loaded;
        if let Some(problem) = concerns::findings(&load).filter(|_| is_unseen) {
            self.alert(
                &ledger,
                problem.code,
                &load,
                "has findings to check before anyone is paid. It is in the inbox",
            )?;
            (arrival.load, arrival.has_findings) = (Some(load.id), true);
            return self.wait(&mut arrival, problem);
        }
        ledger.put_arrival(&mut Arrival { stage: Stage::Done, load: Some(load.id), problem: None, ..arrival })
    }

    fn alert(&self, ledger: &Ledger, code: Code, load: &Load, what: &str) -> Result<()> {
        let text = format!("Load {} from {} {what}.", load.id, inert(&load.source));
        let (load_id, correlation_id) = (Some(load.id.clone()), load.correlation_id.clone());
        ledger.queue(&News::Urgent(Alert {
            load_id,
            correlation_id,
            ..Alert::urgent(code, &load.source, &text, self.now)
        }))
    }

    /// Tries a waiting file again, as its source and the tables now are.
    pub fn retry(&self, id: u64) -> Result<()> {
        let mut arrival = waiting(&self.ledger()?, id)?;
        let path = location(&arrival);
        if arrival.has_findings {
            return Err(Problem::usage("That file is loaded. Check its findings, or dismiss it from the inbox."));
        }
        arrival.confirmed_whole = arrival.export_refused;
        if !std::mem::take(&mut arrival.export_refused) {
            let found = Found::at(&path).filter(|_| hash(&path, u64::MAX).is_ok_and(|now| now == arrival.file.sha256));
            let Some(found) = found else {
                let message = format!("{} has been changed or removed since it arrived.", arrival.file.name);
                return Err(Problem::new(Code::NotFound, message));
            };
            arrival.stated_sha256 = found.stated_sha256(&arrival.file.sha256)?;
            let mut before = arrival.clone();
            if let Err(problem) = self.load(&mut arrival, &path) {
                self.ledger()?.put_arrival(&mut before)?;
                return Err(problem);
            }
        }
        self.ledger()?.put_arrival(&mut arrival)?;
        self.settle(arrival.id)
    }

    /// Takes a file off the inbox for good. A held load stays in the history.
    pub fn dismiss(&self, id: u64) -> Result<()> {
        let ledger = self.ledger()?;
        ledger.write(|| {
            let arrival = waiting(&ledger, id)?;
            let name = mask_name(&arrival.file.name);
            let detail = serde_json::json!({"source": arrival.source, "file_sha256": arrival.file.sha256});
            ledger.audit("inbox.dismissed", None, &format!("Dismissed {name} from the inbox."), detail)?;
            ledger.put_arrival(&mut Arrival { stage: Stage::Done, modified: arrival.modified.max(self.now), ..arrival })
        })
    }
}

/// Why a file that is new to its source may have been paid all the same. `loads` are those of its bytes.
fn reason_to_ask(ledger: &Ledger, arrival: &Arrival, loads: &[(i64, Load)]) -> Result<Option<Problem>> {
    let name = mask_name(&arrival.file.name);
    let ask = |why: String| Ok(Some(Problem::new(Code::MayBePaid, format!("{why} It may be paid already."))));
    if ledger.last_restore()?.is_some_and(|restore| arrival.modified <= restore.at) {
        return ask(format!("{name} is older than the last restore, and the backup did not know of it."));
    }
    for (_, load) in loads.iter().filter(|(_, load)| !same_name(&load.source, &arrival.source)) {
        if load.status == LoadStatus::Loaded || is_exported(ledger, load)? {
            return ask(format!("{name} is the same file as load {} from {}.", load.id, load.source));
        }
    }
    Ok(None)
}

/// Whether its sender or a person has said that all of it is there.
fn is_known_whole(arrival: &Arrival) -> bool {
    arrival.confirmed_whole
        || arrival.stated_sha256.is_some()
        || Found::at(&location(arrival)).is_some_and(|found| found.is_marked_done())
}

fn hash(path: &Path, bytes: u64) -> Result<String> {
    File::open(path).and_then(|file| sha256_of(file.take(bytes))).map_err(|error| Problem::file("read", path, &error))
}

fn has_typed_period(load: &Load) -> bool {
    let mut period = load.record_type.fields.iter().filter(|field| field.period);
    period.any(|field| matches!(load.options.settings.mapping.get(&field.name), Some(FieldSource::Fixed { .. })))
}
