//! The exports of the first release, which kept no handovers and only flagged the segments that it had exported.
//!
//! The flags are sealed, and are never changed again. Each load that has some reads as one handover to the plain files.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::holdings::{Holdings, RunChange};
use super::stored::{Destination, Detail, Effect, Occasion, StoredHandover};
use crate::ledger::Ledger;
use crate::ledger::books::{Segment, in_run, visible};
use crate::ledger::loads::StoredLoad;
use crate::model::data::Stamp;
use crate::model::problem::Result;
use crate::store::json::from_json;

const NAME_PREFIX: &str = "load-";

/// What an export's `changes.csv` was measured against.
#[derive(Deserialize)]
struct Baseline {
    revision: i64,
    segments: Vec<i64>,
}

/// The name of the handover of the load with this number.
pub(super) fn name_for(load: impl std::fmt::Display) -> String {
    format!("{NAME_PREFIX}{load}")
}

/// Those of one run's segments that are flagged and `wanted`.
pub(super) fn flagged(run: &[Segment], wanted: impl Fn(&Segment) -> bool) -> Holdings {
    Holdings::of_book(&visible(run.to_vec(), |segment| segment.exported && wanted(segment)))
}

impl Ledger {
    /// Oldest first.
    pub(super) fn first_release_handovers(&self) -> Result<Vec<StoredHandover>> {
        let mut handovers = Vec::new();
        for id in self.load_ids()? {
            if !self.sql().has_exported_segment(id)? {
                continue;
            }
            let state = self.load_by_id(id)?.state;
            let entries = self.audit_of_load(id)?;
            let entry = entries.into_iter().find(|entry| entry.action.starts_with("load.exported"));
            let stamp = entry.map_or(state.begun, |entry| Stamp { at: entry.at, by: entry.user, reason: None });
            let export = self.exports_of(id)?.into_iter().next();
            let occasion = Occasion::Export { of: format!("load {}", state.id), folder: export.map(|it| it.folder) };
            handovers.push(StoredHandover {
                id: None,
                name: name_for(state.id),
                destination: Destination::files(),
                subject: None,
                takes_back: None,
                detail: Detail { occasion, stamp, state: String::new(), in_full: true },
            });
        }
        Ok(handovers)
    }

    /// What a load's flagged segments add to those of the loads before it.
    pub(super) fn first_release_effect(&self, name: &str) -> Result<Effect> {
        let load = self.load(name.trim_start_matches(NAME_PREFIX))?;
        let segments = self.book_segments(&load.book(), None)?;
        let runs = segments.chunk_by(|one, other| one.run == other.run);
        let runs = runs.filter(|run| run.iter().any(|segment| segment.exported && segment.load == load.id));
        let change = |run: &[Segment]| RunChange {
            book: load.book(),
            run: run[0].run.clone(),
            before: flagged(run, |segment| segment.load < load.id),
            after: flagged(run, |segment| segment.load <= load.id),
        };
        Ok(Effect { runs: runs.map(change).collect(), loads: BTreeSet::from([load.id]) })
    }

    /// What the load's `changes.csv` listed in these runs, if the first release wrote one for the load as it now is.
    pub(super) fn first_release_changes(&self, load: &StoredLoad, runs: &[String]) -> Result<Option<Vec<RunChange>>> {
        let baseline = self.sql().last_export_baseline(load.id)?;
        let baseline = baseline.map(|json| from_json::<Baseline>(&json, "an export")).transpose()?;
        let Some(baseline) = baseline.filter(|baseline| baseline.revision == load.revision) else { return Ok(None) };
        let segments = self.book_segments(&load.book(), None)?;
        let top = segments.iter().filter(|segment| segment.load == load.id).map(|segment| segment.position).max();
        let change = |run: &String| {
            let segments = in_run(&segments, run);
            let was_out = |segment: &Segment| baseline.segments.contains(&segment.id);
            let after = flagged(&segments, |segment| Some(segment.position) <= top || was_out(segment));
            RunChange {
                book: load.book(),
                run: run.clone(),
                before: Holdings::of_book(&visible(segments, was_out)),
                after,
            }
        };
        Ok(Some(runs.iter().map(change).collect()))
    }
}
