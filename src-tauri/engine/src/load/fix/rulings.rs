//! A person's word on what a row is: bringing a dismissed or set-aside one back, and setting one aside.

use std::collections::BTreeMap;

use super::apply::{Proposal, apply};
use crate::ledger::Ledger;
use crate::ledger::loads::{Action, Part, Ruling, State, Step, StoredLoad};
use crate::load::named_rows;
use crate::model::data::FixOutcome;
use crate::model::job::Job;
use crate::model::line_id::LineId;
use crate::model::problem::{Problem, Result};
use crate::model::values::mask_text;

/// One step in which each row has the action that suits its state, or else why it has none.
fn step_for(
    ledger: &Ledger,
    load: &StoredLoad,
    rows: &[u64],
    action: impl Fn(State) -> Result<Action, &'static str>,
) -> Result<(Step, String)> {
    let mut rows = rows.to_vec();
    rows.sort_unstable();
    rows.dedup();
    let mut parts: Vec<Part> = Vec::new();
    ledger.these_rows(load, &rows, &mut |_, outcome| {
        let action =
            action(outcome.state).map_err(|why| Problem::usage(format!("Row {} {why}.", LineId::from(outcome.row))))?;
        match parts.last_mut() {
            Some(part) if part.action == action => part.rows.push(outcome.row),
            _ => parts.push(Part { rows: vec![outcome.row], action }),
        }
        Ok(())
    })?;
    Ok((Step { parts, ..Step::default() }, named_rows(&rows)))
}

/// Brings rows back, to be accepted or quarantined as their values deserve.
pub(crate) fn reinstate(
    ledger: &Ledger,
    load: &StoredLoad,
    rows: &[u64],
    reason: &str,
    merge: bool,
    job: &Job,
) -> Result<FixOutcome> {
    let (step, which) = step_for(ledger, load, rows, |state| match state {
        // Any step on a row lifts its dismissal.
        State::Dismissed => Ok(Action::Set(BTreeMap::new())),
        State::SetAside => Ok(Action::Rule(Ruling::Record)),
        _ => Err("is not dismissed or set aside"),
    })?;
    apply(
        ledger,
        load,
        Proposal { step, summary: format!("Brought back {which}"), changes: Vec::new(), reason, merge },
        job,
    )
}

/// Says that rows are no records at all, as a total or a note is. They then count in none of the file's totals.
pub(crate) fn set_aside(
    ledger: &Ledger,
    load: &StoredLoad,
    rows: &[u64],
    reason: &str,
    merge: bool,
    job: &Job,
) -> Result<FixOutcome> {
    let (step, which) = step_for(ledger, load, rows, |state| match state {
        State::SetAside => Err("is set aside already"),
        _ => Ok(Action::Rule(Ruling::NoRecord(mask_text(reason.trim()).into_owned()))),
    })?;
    let proposal = Proposal { step, summary: format!("Set aside {which}"), changes: Vec::new(), reason, merge };
    Ok(FixOutcome { quarantined: 0, ..apply(ledger, load, proposal, job)? })
}
