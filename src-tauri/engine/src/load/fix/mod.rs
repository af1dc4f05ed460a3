//! Fixing a load's rows: each fix is a step in its recipe, and makes a new revision.

pub(crate) mod corrections;
pub(crate) mod undo;

use std::collections::BTreeMap;

use serde_json::json;

use super::browse::grid;
use super::commit::diff::{Weighing, weigh};
use super::commit::findings::{keep_marks, review_again};
use super::commit::{assess, checked_reason, on_a_copy};
use super::pass::validators::Readers;
use super::{counted, pass, prepare, reload};
use crate::check::Formats;
use crate::ledger::loads::StoredLoad;
use crate::ledger::outcomes::{State, Tag};
use crate::ledger::recipe::{Action, Part, Rereading, Step};
use crate::ledger::{DEFAULT_SOURCE, Ledger, stamp};
use crate::model::data::{
    CellChange, Fault, Fix, FixAction, FixOutcome, FixRequest, IngestOptions, Load, LoadStatus, RowChoice, Settings,
};
use crate::model::job::Job;
use crate::model::problem::{Problem, Result};
use crate::model::values::clean;
use crate::rules::Tables;

const CHANGES_LISTED: usize = 200;

/// A fix that is ready to be made.
pub(super) struct Proposal<'a> {
    pub step: Step,
    pub summary: String,
    pub changes: Vec<CellChange>,
    pub reason: &'a str,
    pub merge: bool,
}

pub(crate) fn fix(ledger: &Ledger, load: &StoredLoad, request: &FixRequest, job: &Job) -> Result<FixOutcome> {
    let record_type = &load.record_type;
    let mut rows = match &request.rows {
        RowChoice::Rows { rows } => rows.clone(),
        RowChoice::SameFault { code, field, value } => {
            let fits = |fault: &Fault| {
                (fault.code, &fault.field) == (*code, field) && value.as_ref().is_none_or(|it| *it == fault.value)
            };
            quarantined_rows(ledger, load, Tag::Fault(*code), |faults| faults.iter().any(fits))?
        }
    };
    rows.sort_unstable();
    rows.dedup();
    let typed = if let FixAction::Set { values } = &request.action { values.clone() } else { BTreeMap::new() };
    let (mut readers, mut changes, mut parts) = (Readers::new(ledger, load)?, Vec::new(), Vec::<Part>::new());
    let (mut titles, mut first_old) = (Vec::new(), None);
    ledger.these_rows(load, &rows, &mut |row, outcome| {
        let inputs = grid::inputs(load, &mut readers, row, &grid::fixable(outcome)?);
        let values = grid::unmasked(record_type, &inputs, &typed)?;
        for (at, new) in values.iter().filter(|(at, new)| inputs[**at] != **new) {
            let field = &record_type.columns[*at];
            first_old.get_or_insert_with(|| (field.name.clone(), clean(&inputs[*at]).to_owned(), new.clone()));
            titles.extend((!titles.contains(&field.title)).then(|| field.title.clone()));
            if changes.len() < CHANGES_LISTED {
                let (old, new) = (record_type.shown(*at, &inputs[*at]), record_type.shown(*at, new));
                changes.push(CellChange { row: row.index, field: field.name.clone(), old, new });
            }
        }
        let action = match &request.action {
            FixAction::Set { .. } => Action::Set(
                values.into_iter().map(|(at, value)| (record_type.columns[at].name.clone(), value)).collect(),
            ),
            FixAction::Dismiss => Action::Dismiss(request.reason.trim().to_owned()),
            FixAction::Adjustment => Action::Adjustment,
        };
        match parts.last_mut() {
            Some(part) if part.action == action => part.rows.push(row.index),
            _ => parts.push(Part { rows: vec![row.index], action }),
        }
        Ok(())
    })?;

    let which = if let [row] = rows[..] { format!("row {row}") } else { counted(rows.len() as u64, "row", "rows") };
    let summary = match request.action {
        FixAction::Set { .. } if typed.is_empty() => {
            return Err(Problem::usage("Say which field to change, and to what."));
        }
        FixAction::Set { .. } if titles.is_empty() => format!("Confirmed the values of {which}"),
        FixAction::Set { .. } => format!("Changed {} in {which}", titles.join(", ")),
        FixAction::Dismiss => format!("Dismissed {which}"),
        FixAction::Adjustment => format!("Accepted {which} as an adjustment"),
    };
    let is_one_value = rows.len() == 1 || matches!(request.rows, RowChoice::SameFault { value: Some(_), .. });
    let value_map = first_old.filter(|_| request.save_value_map);
    if value_map.as_ref().is_some_and(|(_, old, _)| old.is_empty() || titles.len() > 1 || !is_one_value) {
        return Err(Problem::usage("A value map turns one value that is not blank into another, in one field."));
    }
    let step = Step { id: 0, parts, value_map };
    apply(ledger, load, Proposal { step, summary, changes, reason: &request.reason, merge: request.merge }, job)
}

/// The rows that are quarantined and not dismissed, among the pages with a tag, whose faults fit.
fn quarantined_rows(ledger: &Ledger, load: &StoredLoad, tag: Tag, fits: impl Fn(&[Fault]) -> bool) -> Result<Vec<u64>> {
    let mut rows = Vec::new();
    ledger.each_outcome(load.revision, tag, &mut |outcome| {
        if outcome.state == State::Quarantined && fits(&outcome.note()?.faults) {
            rows.push(outcome.row);
        }
        Ok(())
    })?;
    Ok(rows)
}

/// Reads a load's quarantined rows again, with its source's settings and the tables as they are now.
pub(crate) fn replay(ledger: &Ledger, load: &StoredLoad, reason: &str, merge: bool, job: &Job) -> Result<FixOutcome> {
    let record_type = &load.record_type;
    let source = ledger.source(&load.view.source)?.filter(|source| source.record_type == record_type.name);
    let mut settings = source.map(|source| source.settings).unwrap_or_default();
    for (at, _) in reload::typed(record_type, &load.plan) {
        let name = &record_type.columns[at].name;
        settings.mapping.extend(load.plan.settings.mapping.get(name).map(|typed| (name.clone(), typed.clone())));
    }
    let options = IngestOptions { settings, strict: false, ..load.view.options.clone() };
    let original = ledger.store().original(load.original)?;
    let plan = prepare::map(&original, record_type, &options, &load.plan.settings, &load.recipe.columns)?.plan;
    // What the file proved about its dates and numbers holds for all of its rows.
    let proved = load.recipe.formats.clone();
    let (date_order, decimal) =
        (proved.date_order.or(plan.settings.date_order), proved.decimal.or(plan.settings.decimal));
    let tables = ledger.current_tables(&Tables::used_by(record_type))?;
    let (then, now) = (ledger.tables(&load.view.tables)?, ledger.tables(&tables)?);
    if then.base_currency() != now.base_currency() {
        let (id, then, now) = (&load.view.id, then.base_currency(), now.base_currency());
        return Err(Problem::usage(format!(
            "Load {id} is converted to {then}, and the exchange rates are now in {now}. Import rates in {then}, or \
             load its file again as a replacement."
        )));
    }
    let versions: Vec<String> =
        tables.iter().map(|table| format!("{} (version {})", table.file_name, table.version)).collect();
    let with = if versions.is_empty() { String::new() } else { format!(" and {}", versions.join(", ")) };
    let rows = quarantined_rows(ledger, load, Tag::Quarantined, |_| true)?;
    let summary =
        format!("Checked {} again with the source's settings{with}", counted(rows.len() as u64, "row", "rows"));
    let action = Action::Replay(Rereading { plan, formats: Formats { date_order, decimal, ..proved }, tables }.into());
    let step = Step { parts: vec![Part { rows, action }], ..Step::default() };
    apply(ledger, load, Proposal { step, summary, changes: Vec::new(), reason, merge }, job)
}

pub(super) fn apply(ledger: &Ledger, stored: &StoredLoad, proposal: Proposal<'_>, job: &Job) -> Result<FixOutcome> {
    let Proposal { mut step, summary, mut changes, reason, merge } = proposal;
    let mut rows: Vec<u64> = step.parts.iter().flat_map(|part| part.rows.iter().copied()).collect();
    rows.sort_unstable();
    if rows.is_empty() {
        return Err(Problem::usage(format!("Load {} has no such rows to fix.", stored.view.id)));
    }
    step.id = stored.view.fixes.iter().map(|fix| fix.id).max().unwrap_or(0) + 1;
    changes.truncate(CHANGES_LISTED);
    let stamp = stamp(Some(checked_reason(reason)?));
    let made = Fix { id: step.id, stamp, summary, rows: rows.len() as u64, changes, undone: None };
    let may_drop = step.parts.iter().any(|part| matches!(part.action, Action::Dismiss(_)));

    let mut changed = stored.clone();
    changed.recipe.steps.push(step);
    changed.view.fixes.push(made.clone());
    let mut accepted = 0;
    let check = |load: &StoredLoad| {
        if !may_drop && load.view.committed.is_some() {
            check_nothing_dropped(ledger, stored, load)?;
        }
        ledger.these_rows(load, &rows, &mut |_, outcome| {
            accepted += u64::from(outcome.state.is_accepted());
            Ok(())
        })
    };
    let load = remake(ledger, (stored, &changed), &made, merge, check, job)?;
    Ok(FixOutcome { load, accepted, quarantined: rows.len() as u64 - accepted })
}

/// A slip of the keyboard must not take away pay that is stored, whether in the row that is fixed or in another.
fn check_nothing_dropped(ledger: &Ledger, before: &StoredLoad, after: &StoredLoad) -> Result<()> {
    for (first_row, _) in ledger.pages(after.revision, Tag::Quarantined)? {
        let [was, is] = [before, after].map(|load| ledger.outcomes_page(load.revision, first_row));
        let (was, is) = (was?, is?);
        if let Some((_, dropped)) =
            was.iter().zip(is.iter()).find(|(was, is)| was.state.is_accepted() && !is.state.is_accepted())
        {
            let why = dropped.note()?.faults.into_iter().next().map(|fault| fault.message).unwrap_or_default();
            return Err(Problem::usage(format!("Row {} is loaded, and that would quarantine it. {why}", dropped.row)));
        }
    }
    Ok(())
}

/// Takes back a load's latest fix.
pub(crate) fn take_back(ledger: &Ledger, stored: &StoredLoad, job: &Job) -> Result<Load> {
    let mut changed = stored.clone();
    let step = changed.recipe.steps.pop();
    let Some(made) = changed.view.fixes.iter_mut().find(|fix| step.as_ref().is_some_and(|step| step.id == fix.id))
    else {
        return Err(Problem::usage(format!("Load {} has no fix to undo.", stored.view.id)));
    };
    made.undone = Some(stamp(None));
    let made = made.clone();
    remake(ledger, (stored, &changed), &made, true, |_| Ok(()), job)
}

/// Checks the rows again under a changed recipe, and saves the result if `check` lets it.
fn remake(
    ledger: &Ledger,
    (stored, changed): (&StoredLoad, &StoredLoad),
    made: &Fix,
    merge: bool,
    check: impl FnOnce(&StoredLoad) -> Result<()>,
    job: &Job,
) -> Result<Load> {
    let status = stored.view.status;
    if status == LoadStatus::Undone {
        return Err(Problem::usage(format!("Load {} was undone, so it cannot be changed.", stored.view.id)));
    }
    reload::check_not_replaced(ledger, stored)?;
    let save = |load: &mut StoredLoad| {
        keep_marks(&ledger.bare_load(load.id)?.view.review, &mut load.view.review);
        ledger.save_load(load)?;
        if status == LoadStatus::Draft { Ok(()) } else { audit(ledger, load, made) }
    };
    on_a_copy(ledger, changed, |load| {
        pass::revise(ledger, load, job)?;
        check(load)?;
        if status != LoadStatus::Loaded {
            assess(ledger, load, true, job)?;
            return ledger.write(|| ledger.check_unchanged(stored).and_then(|()| save(load)));
        }
        review_again(ledger, load, job)?;
        // A fix made before the commit is part of the load's own layer, so taking it back needs a new one.
        let withdraws = made.undone.is_some() && ledger.has_layer(load.id, made.id)?;
        loop {
            let book_revision = ledger.revision(&load.book())?;
            let how = Weighing { previous: Some(stored), merge, in_full: false };
            let verdict = (!withdraws).then(|| weigh(ledger, load, how, job)).transpose()?;
            if let Some(question) = verdict.as_ref().and_then(|verdict| verdict.question.clone()) {
                return Err(question);
            }
            let saved = ledger.write(|| {
                ledger.check_unchanged(stored)?;
                if ledger.revision(&load.book())? != book_revision {
                    return Ok(false);
                }
                match verdict.and_then(|verdict| Some((verdict.pending?, verdict.effects))) {
                    Some((layer, effects)) => ledger.publish(layer, Some(made.id), &effects)?,
                    None => ledger.withdraw(load.id, Some(made.id))?,
                }
                teach_source(ledger, load, made)?;
                save(load).map(|()| true)
            })?;
            if saved {
                return Ok(());
            }
        }
    })?;
    Ok(ledger.load_by_id(stored.id)?.view)
}

/// Adds a fix's value map, if it has one, to a source's settings.
pub(super) fn learn(settings: &mut Settings, step: &Step) {
    if let Some((field, written, meant)) = step.value_map.clone() {
        settings.value_maps.entry(field).or_default().insert(written, meant);
    }
}

fn teach_source(ledger: &Ledger, load: &StoredLoad, made: &Fix) -> Result<()> {
    let mut source = ledger.source_by_id(load.source)?;
    if let Some(step) = load.recipe.steps.iter().find(|step| step.id == made.id && step.value_map.is_some())
        && !source.name.eq_ignore_ascii_case(DEFAULT_SOURCE)
    {
        learn(&mut source.settings, step);
        ledger.save_source(&source)?;
    }
    Ok(())
}

/// Inside a `write`, after the load is saved.
pub(super) fn audit(ledger: &Ledger, load: &StoredLoad, made: &Fix) -> Result<()> {
    let (action, summary) = match made.undone {
        None => ("load.fixed", format!("{} of load {}.", made.summary, load.view.id)),
        Some(_) => ("fix.undone", format!("Took back fix {} of load {}: {}.", made.id, load.view.id, made.summary)),
    };
    ledger.audit_load(
        action,
        load.id,
        &summary,
        json!({ "fix": made, "rows": load.view.rows, "totals": load.view.totals }),
    )
}
