//! From a draft to a held or committed load, all at once or not at all.

pub(crate) mod changes;
pub(crate) mod diff;
pub(crate) mod findings;
pub(crate) mod question;

use serde_json::json;

use self::diff::{Verdict, Weighing, weigh};
use self::findings::{keep_marks, review_again};
use super::pass::earlier_fixes::StandingFixes;
use super::reload::Repeat;
use super::{counted, fix, pass, prepare, reload, stage};
use crate::automation::log::Subject;
use crate::ledger::keys::Keyer;
use crate::ledger::layers::Effects;
use crate::ledger::loads::StoredLoad;
use crate::ledger::{DEFAULT_SOURCE, Ledger, StoredSource, stamp};
use crate::mapping::Input;
use crate::model::data::{ChangeAnswer, ChangePreview, Confidence, FieldSource, Load, LoadStatus, Origin, Settings};
use crate::model::job::Job;
use crate::model::problem::{Problem, Result};
use crate::model::types::{RecordType, Role};

/// How a load that is not committed stands to its book.
pub(crate) struct Assessment {
    /// `loads.id` of a load of the same bytes with the same result.
    pub(super) already: Option<i64>,
    verdict: Verdict,
}

impl Assessment {
    /// The layer of records that a commit would retire.
    pub fn pending(&self) -> Option<i64> {
        self.verdict.pending
    }
}

/// What the logs and alerts say about a load.
pub(crate) fn subject(load: &Load) -> Subject {
    Subject {
        correlation_id: load.correlation_id.clone(),
        source: load.source.clone(),
        file_name: load.file.name.clone(),
        file_sha256: load.file.sha256.clone(),
        record_type: load.record_type.name.clone(),
        type_version: load.record_type.version,
    }
}

/// A reason as it is audited.
pub(crate) fn checked_reason(reason: &str) -> Result<&str> {
    Some(reason.trim()).filter(|reason| !reason.is_empty()).ok_or_else(|| {
        Problem::usage("Give a reason. It goes into the audit trail.").hint("Add --reason with a few words.")
    })
}

/// An answer with its load's id as it is stored, or why it cannot be meant.
pub(super) fn checked_answer(ledger: &Ledger, record_type: &RecordType, answer: &ChangeAnswer) -> Result<ChangeAnswer> {
    let mut answer = answer.clone();
    if let Some(id) = &mut answer.replaces {
        *id = ledger.bare_load(ledger.load_key(id)?)?.view.id;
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
        let named = ledger.bare_load(ledger.load_key(id)?)?;
        if let Some(Input::Fixed(run)) = named.record_type.role(Role::Run).and_then(|at| named.plan.inputs.get(at)) {
            change.run = Some(run.clone());
        }
        change.adjustment = named.view.options.change.adjustment;
    }
    Ok(())
}

/// Weighs a load that is not committed, and puts the counts, any question and, if asked, the review in its view.
pub(super) fn assess(ledger: &Ledger, load: &mut StoredLoad, with_review: bool, job: &Job) -> Result<Assessment> {
    let repeat = reload::repeat(ledger, load)?;
    let verdict = weigh(ledger, load, Weighing::default(), job)?;
    let (rows, counts) = (&mut load.view.rows, &verdict.preview);
    (rows.inserted, rows.updated) = (counts.inserted, counts.updated);
    (rows.unchanged, rows.retired) = (counts.unchanged, counts.retired);
    let already;
    (already, load.view.question) = match repeat {
        Repeat::None => (None, verdict.question.clone()),
        Repeat::Of(twin) => (Some(twin), None),
        Repeat::Question(question) => (None, Some(question)),
    };
    if with_review && already.is_none() {
        review_again(ledger, load, job)?;
    }
    Ok(Assessment { already, verdict })
}

/// The source's id, which it may have been given since the load was staged.
fn source_id(ledger: &Ledger, load: &StoredLoad) -> Result<i64> {
    Ok(if load.source == 0 { ledger.source(&load.view.source)?.map_or(0, |source| source.id) } else { load.source })
}

/// Brings a load up to date with an answer and with its book, and says whether either was news.
fn refresh(ledger: &Ledger, load: &mut StoredLoad, answer: &ChangeAnswer, job: &Job) -> Result<bool> {
    let answer = checked_answer(ledger, &load.record_type, answer)?;
    let change = &mut load.view.options.change;
    let before = change.clone();
    *change = ChangeAnswer {
        merge: before.merge || answer.merge,
        replaces: answer.replaces.or_else(|| before.replaces.clone()),
        run: answer.run.or_else(|| before.run.clone()),
        adjustment: before.adjustment || answer.adjustment,
    };
    if change.replaces != before.replaces && !gives_its_run(&load.record_type, &load.view.options.settings) {
        follow_replaced(ledger, change)?;
    }
    let (answered, mut revise) =
        (*change != before, (&change.run, change.adjustment) != (&before.run, before.adjustment));
    if let Some((value, at)) = change.run.clone().zip(load.record_type.role(Role::Run)).filter(|_| revise) {
        let (name, source) = (&load.record_type.columns[at].name, FieldSource::Fixed { value: value.clone() });
        load.plan.inputs[at] = Input::Fixed(value);
        load.plan.settings.mapping.insert(name.clone(), source.clone());
        load.view.settings = load.plan.settings.clone();
        for field in load.view.fields.iter_mut().filter(|field| field.field == *name) {
            (field.source, field.confidence, field.applied) = (Some(source.clone()), Some(Confidence::Sure), true);
            (field.origin, field.reason) = (Origin::Given, "Named as an extra run.".into());
        }
    }
    load.source = source_id(ledger, load)?;
    let book_revision = ledger.revision(&load.book())?;
    let moved = std::mem::replace(&mut load.recipe.book_revision, book_revision) != book_revision;
    if moved && !revise {
        let keyer = Keyer::new(&load.record_type, load.plan.settings.extra_key.as_deref());
        revise = !load.recipe.inherited.is_empty() || !StandingFixes::find(ledger, load, &keyer)?.is_empty();
    }
    if revise {
        pass::revise(ledger, load, job)?;
    }
    Ok(answered || moved)
}

/// Runs `work` on a copy of a load, and drops any revision that it made and did not save.
pub(super) fn on_a_copy<T>(
    ledger: &Ledger,
    stored: &StoredLoad,
    work: impl FnOnce(&mut StoredLoad) -> Result<T>,
) -> Result<T> {
    let _claim = ledger.claim_load(stored.id)?;
    let mut load = stored.clone();
    let result = work(&mut load);
    if load.revision != stored.revision {
        // If this fails, the next sweep does it.
        let _ = ledger.remove_revision(load.revision);
    }
    result
}

fn check_open(load: &StoredLoad) -> Result<()> {
    match load.view.status {
        LoadStatus::Draft | LoadStatus::Held => Ok(()),
        LoadStatus::Loaded => Err(Problem::usage(format!("Load {} is loaded already.", load.view.id))),
        LoadStatus::Undone => Err(Problem::usage(format!("Load {} was undone. Load its file again.", load.view.id))),
    }
}

/// What committing a draft or held load with this answer would do.
pub(crate) fn preview(ledger: &Ledger, stored: &StoredLoad, answer: &ChangeAnswer, job: &Job) -> Result<ChangePreview> {
    check_open(stored)?;
    on_a_copy(ledger, stored, |load| {
        refresh(ledger, load, answer, job)?;
        let repeat = reload::repeat(ledger, load)?;
        let Verdict { mut preview, pending, question, .. } =
            weigh(ledger, load, Weighing { in_full: true, ..Weighing::default() }, job)?;
        preview.paid_warning = ledger.paid_warning(load, pending)?;
        pending.into_iter().try_for_each(|layer| ledger.remove_layer(layer))?;
        let question = if let Repeat::Question(question) = repeat { Some(question) } else { question };
        preview.notes.extend(question.map(|question| format!("That does not settle it. {}", question.message)));
        Ok(preview)
    })
}

/// A person's say on a draft or held load.
#[derive(Clone, Copy)]
pub(crate) struct Decision<'a> {
    pub answer: &'a ChangeAnswer,
    /// The reason for letting it through the gate.
    pub release: Option<&'a str>,
}

/// Commits or holds a load. `fresh` is the assessment that staging has just made of it, in a load that was announced.
pub(crate) fn commit(
    ledger: &Ledger,
    stored: &StoredLoad,
    decision: Decision<'_>,
    mut fresh: Option<Assessment>,
    job: &Job,
) -> Result<Load> {
    check_open(stored)?;
    let release = decision.release.map(checked_reason).transpose()?;
    let announced = fresh.is_some() || stored.view.status == LoadStatus::Held;
    // No lock is held while the load is weighed. It goes round again only when another load got in first.
    loop {
        let done = on_a_copy(ledger, stored, |load| {
            let news = refresh(ledger, load, decision.answer, job)?;
            let Assessment { already, verdict } = match fresh.take().filter(|_| !news) {
                Some(assessment) => assessment,
                None => assess(ledger, load, news, job)?,
            };
            if let Some(twin) = already {
                ledger.remove_draft(load.id)?;
                return Ok(Some((twin, true)));
            }
            let held = !load.view.holds.is_empty() && release.is_none();
            match &load.view.question {
                _ if held && stored.view.status == LoadStatus::Held => return Ok(Some((load.id, false))),
                Some(question) if !held => return Err(question.clone()),
                _ => job.step("Saving", 0, 0)?,
            }
            ledger.write(|| {
                ledger.check_unchanged(stored)?;
                if source_id(ledger, load)? != load.source
                    || ledger.revision(&load.book())? != load.recipe.book_revision
                {
                    return Ok(None);
                }
                keep_marks(&ledger.bare_load(load.id)?.view.review, &mut load.view.review);
                if !announced {
                    stage::announce(ledger, load)?;
                }
                store(ledger, load, (!held).then_some(&verdict), release)?;
                Ok(Some((load.id, false)))
            })
        })?;
        if let Some((id, already_loaded)) = done {
            return Ok(Load { already_loaded, ..ledger.load_by_id(id)?.view });
        }
    }
}

/// Inside a `write`: publishes the load if there is a verdict, and holds it if not.
fn store(ledger: &Ledger, load: &mut StoredLoad, verdict: Option<&Verdict>, release: Option<&str>) -> Result<()> {
    let was_draft = load.view.status == LoadStatus::Draft;
    save_source(ledger, load, verdict.is_some())?;
    let view = &mut load.view;
    view.status = LoadStatus::Held;
    if let Some(Verdict { preview, pending, effects, .. }) = verdict {
        (view.status, view.committed, view.released) =
            (LoadStatus::Loaded, Some(stamp(release)), !view.holds.is_empty());
        view.notes.extend(preview.notes.iter().cloned());
        load.recipe.notes.extend(preview.notes.iter().cloned());
        ledger.publish(load.recipe.layer, None, effects)?;
        pending.iter().try_for_each(|&layer| ledger.publish(layer, None, &Effects::default()))?;
    }
    ledger.save_load(load)?;

    let view = &load.view;
    if was_draft {
        view.fixes.iter().filter(|fix| fix.undone.is_none()).try_for_each(|made| fix::audit(ledger, load, made))?;
        findings::audit_checks(ledger, load, |_| true)?;
    }
    let (id, name, source) = (&view.id, &view.file.name, &view.source);
    let counts =
        format!("{} accepted and {} quarantined", counted(view.rows.accepted, "row", "rows"), view.rows.quarantined);
    let (action, summary) = match (view.status, view.released) {
        (LoadStatus::Held, _) => ("load.held", format!("Held {name} from {source} as load {id}, with {counts}.")),
        (_, true) => ("load.released", format!("Released load {id}, {name} from {source}, with {counts}.")),
        (_, false) => ("load.committed", format!("Loaded {name} from {source} as load {id}, with {counts}.")),
    };
    let detail = json!({
        "load": id,
        "file": view.file,
        "rows": view.rows,
        "totals": view.totals,
        "holds": view.holds.iter().map(|hold| hold.code).collect::<Vec<_>>(),
        "answer": view.options.change,
        "reason": release,
        "correlation_id": view.correlation_id,
    });
    ledger.audit_load(action, load.id, &summary, detail)?;
    ledger.queue_alert(&subject(view), Ok(view))
}

/// Inside a `write`: makes the load's source if it is new and, for a commit, has it remember how the file was read.
fn save_source(ledger: &Ledger, load: &mut StoredLoad, remember: bool) -> Result<()> {
    let new = || StoredSource {
        name: load.view.source.clone(),
        record_type: load.record_type.name.clone(),
        ..Default::default()
    };
    let mut source = if load.source == 0 { new() } else { ledger.source_by_id(load.source)? };
    if remember && !source.name.eq_ignore_ascii_case(DEFAULT_SOURCE) {
        if source.record_type != load.record_type.name {
            source = StoredSource { id: source.id, ..new() };
        }
        let (formats, remember) = (&load.recipe.formats, load.view.options.remember);
        source.settings = prepare::settings_to_save(&load.record_type, &source.settings, &load.plan, formats, remember);
        load.recipe.steps.iter().for_each(|step| fix::learn(&mut source.settings, step));
        (source.columns, source.readings) = (load.recipe.columns.clone(), load.view.readings.clone());
    }
    load.source = ledger.save_source(&source)?;
    Ok(())
}
