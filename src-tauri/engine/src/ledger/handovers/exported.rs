//! What has been exported, and so what exporting a load would change or repeat.

use std::collections::{BTreeSet, HashSet};

use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::ledger::books::{Book, Difference, Entry, Kind, PayRun, Segment, Stack, head, in_run, visible};
use crate::ledger::loads::StoredLoad;
use crate::ledger::{Ledger, stamp};
use crate::model::data::{ExportRecord, LoadStatus, Period};
use crate::model::problem::Result;
use crate::store::json::{from_json, to_json};

/// How a load stands to what the next system has.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// It touches nothing that was exported.
    Clear,
    /// It changes or repeats other loads' exported records.
    Overlaps,
    /// It was exported, and has been fixed or undone since.
    Altered,
    /// It was exported as it now is.
    Exported,
}

/// What an export's changes were measured against, so that the same revision gets the same changes again.
#[derive(Serialize, Deserialize)]
struct Baseline {
    revision: i64,
    segments: Vec<i64>,
}

impl Ledger {
    pub(crate) fn exports_of(&self, load: i64) -> Result<Vec<ExportRecord>> {
        let mut select = self.sql().0.prepare_cached("SELECT record FROM exports WHERE load = ? ORDER BY id")?;
        select.query_and_then([load], |row| from_json(&row.get::<_, String>(0)?, "an export"))?.collect()
    }

    /// Whether the next system has some of a load's records.
    pub fn is_exported(&self, load: i64) -> Result<bool> {
        let select = "SELECT 1 FROM layers JOIN segments ON layer = layers.id WHERE load = ? AND exported";
        Ok(self.sql().0.prepare_cached(select)?.exists([load])?)
    }

    /// `pending` is a further layer that committing the load would publish.
    pub fn paid_warning(&self, load: &StoredLoad, pending: Option<i64>) -> Result<Option<String>> {
        if load.record_type.merges_unasked {
            return Ok(None);
        }
        let what = if load.record_type.pays_people() { "pay" } else { "records" };
        let warning = match (self.standing(load, pending)?, load.state.status) {
            (Standing::Clear, _) | (Standing::Exported, LoadStatus::Undone) => return Ok(None),
            (Standing::Overlaps, _) => format!(
                "This load changes or repeats {what} that went out in an earlier export, and may be paid already. \
                 Pay only the differences, which the export lists in changes.csv."
            ),
            (Standing::Altered, LoadStatus::Undone) => "This load was exported before it was undone, and may be paid \
                 already. Its export now lists what to take back, in changes.csv."
                .into(),
            (Standing::Altered, _) => {
                "This load was fixed after it was exported, and may be paid already. Pay only the \
                 differences, which the export lists in changes.csv."
                    .into()
            }
            (Standing::Exported, _) => "This load was exported before, and may be paid already.".into(),
        };
        Ok(Some(warning))
    }

    /// The segments that a load's export speaks for. Beside its own, those of the loads through which it replaces an
    /// exported one, since what they dropped must still be taken back. An undo also speaks for what else has been
    /// withdrawn in its runs, which would otherwise seem to be paid still.
    fn due(&self, load: &StoredLoad, segments: &[Segment]) -> Result<HashSet<i64>> {
        let ids = |wanted: &dyn Fn(&Segment) -> bool| segments.iter().filter(|it| wanted(it)).map(|it| it.id).collect();
        if load.state.status == LoadStatus::Undone {
            let runs: HashSet<&str> =
                segments.iter().filter(|it| it.load == load.id).map(|it| it.run.as_str()).collect();
            let was_exported = self.is_exported(load.id)?;
            return Ok(ids(&|it| it.load == load.id || was_exported && !it.active && runs.contains(it.run.as_str())));
        }
        let (mut chain, mut reached) = (vec![load.id], 1);
        let mut replaces = load.state.options.change.replaces.clone();
        while let Some(id) = replaces {
            let replaced = self.load(&id)?;
            chain.push(replaced.id);
            if self.is_exported(replaced.id)? {
                reached = chain.len();
            }
            replaces = replaced.state.options.change.replaces;
        }
        Ok(ids(&|it| chain[..reached].contains(&it.load)))
    }

    fn standing(&self, load: &StoredLoad, pending: Option<i64>) -> Result<Standing> {
        let segments = self.book_segments(&load.book(), None)?;
        let due = self.due(load, &segments)?;
        let (mut own, others): (Vec<_>, Vec<_>) = segments.into_iter().partition(|segment| segment.load == load.id);
        if own.iter().any(|segment| segment.exported) {
            let settled = own.iter().all(|segment| segment.exported == segment.active);
            return Ok(if settled { Standing::Exported } else { Standing::Altered });
        }
        own.extend(others.iter().filter(|segment| due.contains(&segment.id) && !segment.exported).cloned());
        own.retain(|segment| segment.active);
        if matches!(load.state.status, LoadStatus::Draft | LoadStatus::Held) {
            for layer in [load.recipe.layer].into_iter().chain(pending) {
                own.extend(self.layer_segments(load, layer, None)?);
            }
        }
        for segment in own {
            let run = in_run(&others, &segment.run);
            if self.overlaps(segment, visible(run, |other| other.exported))? {
                return Ok(Standing::Overlaps);
            }
        }
        Ok(Standing::Clear)
    }

    /// Whether `exported` has a record with one of the segment's keys or, for pay, for one of its people. A later load's
    /// retirement of one counts too, since the export of that load's undo is what brings the record back.
    fn overlaps(&self, segment: Segment, exported: Vec<Segment>) -> Result<bool> {
        if exported.is_empty() {
            return Ok(false);
        }
        let (by_person, position) = (segment.record_type.pays_people(), segment.position);
        let (mut own, mut theirs) = (Stack::open(self, vec![segment], "")?, Stack::open(self, exported, "")?);
        while let Some(key) = own.key() {
            let subject = if by_person { head(key) } else { key };
            theirs.seek(subject)?;
            while theirs.key().is_some_and(|other| subject == if by_person { head(other) } else { other }) {
                let is_retired =
                    |(above, entry): (&Segment, Entry<'_>)| entry.kind == Kind::Retire && above.position > position;
                if theirs.has_winner() || theirs.entries().any(is_retired) {
                    return Ok(true);
                }
                theirs.advance()?;
            }
            match theirs.key() {
                Some(next) if by_person => own.seek(head(next))?,
                Some(next) => own.seek(next)?,
                None => break,
            }
        }
        Ok(false)
    }

    /// The segments that a load's changes are measured against. A load that is exported again as it is gets the
    /// same changes as before.
    fn baseline(&self, load: &StoredLoad, segments: &[Segment]) -> Result<(Standing, HashSet<i64>)> {
        let standing = self.standing(load, None)?;
        let select = "SELECT baseline FROM exports WHERE load = ? AND pay ORDER BY id DESC LIMIT 1";
        let last: Option<Option<String>> = self.sql().0.query_row(select, [load.id], |row| row.get(0)).optional()?;
        let baseline = match last.flatten().map(|json| from_json::<Baseline>(&json, "an export")).transpose()? {
            Some(last) if standing == Standing::Exported && last.revision == load.revision => {
                last.segments.into_iter().collect()
            }
            _ => segments.iter().filter(|segment| segment.exported).map(|segment| segment.id).collect(),
        };
        Ok((standing, baseline))
    }

    /// The lines of `changes.csv` for a load whose view has a `paid_warning`: what exporting it now, or its undo,
    /// changes in what was exported.
    pub fn each_difference(&self, load: &StoredLoad, take: &mut dyn FnMut(Difference<'_>) -> Result<()>) -> Result<()> {
        let segments = self.book_segments(&load.book(), None)?;
        let (_, baseline) = self.baseline(load, &segments)?;
        let before = |segment: &Segment| baseline.contains(&segment.id);
        let due = self.due(load, &segments)?;
        let is_due = |segment: &Segment| due.contains(&segment.id);
        let after = |segment: &Segment| if is_due(segment) { segment.active } else { before(segment) };
        self.compare(&segments, &is_due, &before, &after, take)
    }

    /// Inside a `write`: records and audits that a load's files (name, SHA-256) were written. `pay` says whether its
    /// records or changes were among them.
    pub fn record_export(&self, load: &StoredLoad, folder: &str, files: &[(String, String)], pay: bool) -> Result<()> {
        if load.state.status == LoadStatus::Draft {
            return Ok(());
        }
        self.check_unchanged(load)?;
        let mut kept = None;
        if pay {
            let segments = self.book_segments(&load.book(), None)?;
            let (standing, baseline) = self.baseline(load, &segments)?;
            let ids: Vec<i64> = segments.iter().map(|segment| segment.id).filter(|id| baseline.contains(id)).collect();
            let has_changes = standing != Standing::Clear && !load.record_type.merges_unasked;
            kept = has_changes.then(|| to_json(&Baseline { revision: load.revision, segments: ids })).transpose()?;
            let due = if has_changes { self.due(load, &segments)? } else { HashSet::new() };
            let marked = segments.iter().filter(|segment| segment.load == load.id || due.contains(&segment.id));
            for other in self.mark_exported(marked)?.into_iter().filter(|&other| other != load.id) {
                let (id, by) = (self.load_by_id(other)?.state.id, &load.state.id);
                let summary = format!("Exported load {by}, whose changes include those of load {id}.");
                self.audit_load("load.exported_with_another", other, &summary, json!({ "load": by }))?;
            }
        }
        let names = files.iter().map(|(name, _)| name.clone()).collect();
        let record = ExportRecord { stamp: stamp(None), folder: folder.into(), files: names };
        let insert = "INSERT INTO exports (load, record, pay, baseline) VALUES (?, ?, ?, ?)";
        self.sql().0.execute(insert, params![load.id, to_json(&record)?, pay, kept])?;
        let hashes: serde_json::Map<_, _> = files.iter().map(|(name, hash)| (name.clone(), json!(hash))).collect();
        let summary = format!("Exported load {} to {folder}.", load.state.id);
        self.audit_load("load.exported", load.id, &summary, json!({ "folder": folder, "files": hashes }))
    }

    /// Inside a `write`: notes that these books' current records in a period were exported. Returns a warning if some
    /// had been before.
    pub fn record_period_export(&self, books: &[Book], period: Option<&Period>) -> Result<Option<String>> {
        let in_period = |segment: &Segment| match (PayRun::from_key(&segment.run), period) {
            (Some(run), Some(period)) => run.start <= period.end && period.start <= run.end,
            _ => true,
        };
        let mut again = false;
        for book in books {
            let mut segments = self.book_segments(book, None)?;
            segments.retain(in_period);
            again |= segments.iter().any(|segment| segment.exported && !segment.record_type.merges_unasked);
            for load in self.mark_exported(segments.iter())? {
                let summary =
                    format!("Exported a period that load {} has records in.", self.load_by_id(load)?.state.id);
                self.audit_load("load.exported_in_period", load, &summary, json!({ "period": period }))?;
            }
        }
        Ok(again.then(|| "Some of these records went out in an earlier export, and may be paid already.".into()))
    }

    /// Returns the loads that this changes, whose seals must be renewed.
    fn mark_exported<'s>(&self, segments: impl Iterator<Item = &'s Segment>) -> Result<BTreeSet<i64>> {
        let mut update = self.sql().0.prepare_cached("UPDATE segments SET exported = ? WHERE id = ?")?;
        let mark = |segment: &Segment| Ok(update.execute((segment.active, segment.id)).map(|_| segment.load)?);
        segments.filter(|segment| segment.exported != segment.active).map(mark).collect()
    }

    /// The undone loads of some bytes, in any source, whose pay went out and has not been taken back.
    pub fn undone_and_exported(&self, original: i64) -> Result<Vec<i64>> {
        let select =
            "SELECT DISTINCT loads.id FROM loads JOIN layers ON load = loads.id JOIN segments ON layer = layers.id
                      WHERE original = ? AND status = 'undone' AND exported ORDER BY 1";
        Ok(self.sql().0.prepare(select)?.query_map([original], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }
}
