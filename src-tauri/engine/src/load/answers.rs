//! What a person says about a load: her reason, and what a file that changes stored pay is.

use crate::ledger::Ledger;
use crate::mapping::Input;
use crate::model::data::{ChangeAnswer, Settings};
use crate::model::problem::{Problem, Result};
use crate::model::types::{RecordType, Role};

/// A reason as it is audited.
pub(crate) fn checked_reason(reason: &str) -> Result<&str> {
    Some(reason.trim()).filter(|reason| !reason.is_empty()).ok_or_else(|| {
        Problem::usage("Give a reason. It goes into the audit trail.").advice(
            "reason",
            "TEXT",
            "to give it in a few words",
        )
    })
}

/// An answer with its load's id as it is stored, or why it cannot be meant.
pub(super) fn checked_answer(ledger: &Ledger, record_type: &RecordType, answer: &ChangeAnswer) -> Result<ChangeAnswer> {
    let mut answer = answer.clone();
    if let Some(id) = &mut answer.replaces {
        *id = ledger.load(id)?.state.id;
    }
    match &answer.run {
        Some(_) if record_type.role(Role::Run).is_none() => {
            Err(Problem::usage(format!("{} records have no pay runs.", record_type.title)))
        }
        Some(run) if run.trim().is_empty() => Err(Problem::usage("An extra run needs a name, such as bonus.")),
        _ => Ok(answer),
    }
}

pub(super) fn gives_its_run(record_type: &RecordType, given: &Settings) -> bool {
    record_type.role(Role::Run).is_some_and(|at| given.mapping.contains_key(&record_type.columns[at].name))
}

/// The corrected file of a bonus or an adjustment is one too, unless it is said to be something else. As regular pay it
/// would take the place of everyone's wages.
pub(super) fn follow_replaced(ledger: &Ledger, change: &mut ChangeAnswer) -> Result<()> {
    if let Some(id) = change.replaces.as_deref().filter(|_| change.run.is_none() && !change.adjustment) {
        let named = ledger.load(id)?;
        if let Some(Input::Fixed(run)) = named.record_type.role(Role::Run).and_then(|at| named.plan.inputs.get(at)) {
            change.run = Some(run.clone());
        }
        change.adjustment = named.state.options.change.adjustment;
    }
    Ok(())
}
