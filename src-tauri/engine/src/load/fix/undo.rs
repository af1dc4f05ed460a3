//! Withdrawing a load. Each of its records then takes its version from the latest load or fix that remains.

use std::ops::ControlFlow;

use serde_json::json;

use crate::ledger::books::{Wanted, visible};
use crate::ledger::loads::StoredLoad;
use crate::ledger::{Ledger, stamp};
use crate::load::answers::checked_reason;
use crate::load::commit::changes::Changes;
use crate::load::remember::unteach_source;
use crate::model::data::{ChangePreview, LoadStatus};
use crate::model::job::Job;
use crate::model::problem::{Problem, Result};

fn check_stands(load: &StoredLoad) -> Result<()> {
    match load.state.status {
        LoadStatus::Held | LoadStatus::Loaded => Ok(()),
        LoadStatus::Draft => Err(Problem::usage("Nothing of this file is loaded yet, so there is nothing to undo.")),
        LoadStatus::Undone => Err(Problem::usage(format!("Load {} is undone already.", load.state.id))),
    }
}

pub(crate) fn preview(ledger: &Ledger, load: &StoredLoad, listed: usize, job: &Job) -> Result<ChangePreview> {
    check_stands(load)?;
    let mut changes = Changes::listing(listed);
    let segments = ledger.book_segments(&load.book(), None)?;
    for run in
        segments.chunk_by(|one, other| one.run == other.run).filter(|run| run.iter().any(|it| it.load == load.id))
    {
        let now = visible(run.to_vec(), |segment| segment.active);
        let after = visible(run.to_vec(), |segment| segment.active && segment.load != load.id);
        let _ = ledger.differences(&run[0].run, &now, &after, Wanted::All, &mut |difference| {
            changes.add(&load.record_type, difference.before.as_ref(), difference.after.as_ref());
            job.check().map(ControlFlow::Continue)
        })?;
    }
    let mut preview = changes.finish(&load.record_type);
    if ledger.is_exported(load)? && !load.record_type.merges_unasked {
        let warning = "This load was exported, and may be paid already. Undoing it here takes no money back: export it \
                       afterwards, and changes.csv lists the differences.";
        preview.paid_warning = Some(warning.into());
    }
    Ok(preview)
}

pub(crate) fn undo(ledger: &Ledger, load: i64, reason: &str) -> Result<()> {
    let reason = checked_reason(reason)?;
    ledger.write(|| {
        let mut load = ledger.load_by_id(load)?;
        check_stands(&load)?;
        if load.state.status == LoadStatus::Loaded {
            unteach_source(ledger, &load, &load.recipe.steps)?;
        }
        (load.state.status, load.state.undone, load.state.question) =
            (LoadStatus::Undone, Some(stamp(Some(reason))), None);
        ledger.withdraw(load.id, None)?;
        ledger.save_load(&mut load)?;
        let summary = format!("Undid load {}, {} from {}.", load.state.id, load.state.file.name, load.state.source);
        ledger.audit_load("load.undone", load.id, &summary, json!({ "load": load.state.id, "reason": reason }))
    })
}
