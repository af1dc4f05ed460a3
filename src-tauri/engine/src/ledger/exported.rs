//! What has been exported, and so what exporting a load would change or repeat.

use std::collections::{BTreeSet, HashSet};

use rusqlite::{OptionalExtension, params};
use serde_json::json;

use super::keys::head;
use super::layers::{Segment, in_run, visible};
use super::loads::StoredLoad;
use super::records::{Book, Difference, PayRun};
use super::settings::{from_json, to_json};
use super::stack::Stack;
use super::{Ledger, stamp};
use crate::problem::Result;
use crate::view::{ExportRecord, LoadStatus, Period};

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

impl Ledger {
    pub(super) fn exports_of(&self, load: i64) -> Result<Vec<ExportRecord>> {
        let mut select = self.sql().prepare_cached("SELECT record FROM exports WHERE load = ? ORDER BY id")?;
        select.query_and_then([load], |row| from_json(&row.get::<_, String>(0)?, "an export"))?.collect()
    }

    /// Whether the next system has some of a load's records.
    pub fn is_exported(&self, load: i64) -> Result<bool> {
        let select = "SELECT 1 FROM layers JOIN segments ON layer = layers.id WHERE load = ? AND exported";
        Ok(self.sql().prepare_cached(select)?.exists([load])?)
    }

    /// `pending` is a further layer that committing the load would publish.
    pub fn paid_warning(&self, load: &StoredLoad, pending: Option<i64>) -> Result<Option<String>> {
        if load.record_type.merges_unasked {
            return Ok(None);
        }
        let what = if load.record_type.pays_people() { "pay" } else { "records" };
        let warning = match (self.standing(load, pending)?, load.view.status) {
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

    fn standing(&self, load: &StoredLoad, pending: Option<i64>) -> Result<Standing> {
        let (mut own, others): (Vec<_>, Vec<_>) =
            self.book_segments(&load.book(), None)?.into_iter().partition(|segment| segment.load == load.id);
        if own.iter().any(|segment| segment.exported) {
            let settled = own.iter().all(|segment| segment.exported == segment.active);
            return Ok(if settled { Standing::Exported } else { Standing::Altered });
        }
        own.retain(|segment| segment.active);
        if matches!(load.view.status, LoadStatus::Draft | LoadStatus::Held) {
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

    /// Whether `exported` has a record with one of the segment's keys or, for pay, for one of its people.
    fn overlaps(&self, segment: Segment, exported: Vec<Segment>) -> Result<bool> {
        if exported.is_empty() {
            return Ok(false);
        }
        let by_person = segment.record_type.pays_people();
        let (mut own, mut theirs) = (Stack::open(self, vec![segment], "")?, Stack::open(self, exported, "")?);
        while let Some(key) = own.key() {
            let subject = if by_person { head(key) } else { key };
            theirs.seek(subject)?;
            while theirs.key().is_some_and(|other| subject == if by_person { head(other) } else { other }) {
                if theirs.has_winner() {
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
        let last: Option<Option<String>> = self.sql().query_row(select, [load.id], |row| row.get(0)).optional()?;
        let baseline = match last.flatten() {
            Some(json) if standing == Standing::Exported => from_json(&json, "an export")?,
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
        let after = |segment: &Segment| if segment.load == load.id { segment.active } else { before(segment) };
        self.compare(&segments, load.id, &before, &after, take)
    }

    /// Inside a `write`: records and audits that a load's files (name, SHA-256) were written. `pay` says whether its
    /// records or changes were among them.
    pub fn record_export(&self, load: &StoredLoad, folder: &str, files: &[(String, String)], pay: bool) -> Result<()> {
        if load.view.status == LoadStatus::Draft {
            return Ok(());
        }
        self.check_unchanged(load)?;
        let mut kept = None;
        if pay {
            let segments = self.book_segments(&load.book(), None)?;
            let (standing, baseline) = self.baseline(load, &segments)?;
            let ids: Vec<i64> = segments.iter().map(|segment| segment.id).filter(|id| baseline.contains(id)).collect();
            kept =
                (standing != Standing::Clear && !load.record_type.merges_unasked).then(|| to_json(&ids)).transpose()?;
            self.mark_exported(segments.iter().filter(|segment| segment.load == load.id))?;
        }
        let names = files.iter().map(|(name, _)| name.clone()).collect();
        let record = ExportRecord { stamp: stamp(None), folder: folder.into(), files: names };
        let insert = "INSERT INTO exports (load, record, pay, baseline) VALUES (?, ?, ?, ?)";
        self.sql().execute(insert, params![load.id, to_json(&record)?, pay, kept])?;
        let hashes: serde_json::Map<_, _> = files.iter().map(|(name, hash)| (name.clone(), json!(hash))).collect();
        let summary = format!("Exported load {} to {folder}.", load.view.id);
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
            self.mark_exported(segments.iter())?;
            let marked = segments.iter().filter(|segment| segment.exported != segment.active);
            for load in marked.map(|segment| segment.load).collect::<BTreeSet<_>>() {
                let summary = format!("Exported a period that load {} has records in.", self.bare_load(load)?.view.id);
                self.audit_load("load.exported_in_period", load, &summary, json!({ "period": period }))?;
            }
        }
        Ok(again.then(|| "Some of these records went out in an earlier export, and may be paid already.".into()))
    }

    fn mark_exported<'s>(&self, mut segments: impl Iterator<Item = &'s Segment>) -> Result<()> {
        let mut update = self.sql().prepare_cached("UPDATE segments SET exported = ? WHERE id = ?")?;
        Ok(segments.try_for_each(|segment| update.execute((segment.active, segment.id)).map(drop))?)
    }
}
