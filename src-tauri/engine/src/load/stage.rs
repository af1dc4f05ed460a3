//! From a file to a draft.

use std::sync::Arc;

use super::commit::Assessment;
use super::fix::corrections;
use super::notes::{cautions, changed_readings};
use super::pass::{Pass, Sifted, gate};
use super::prepare::{Mapped, Survey};
use super::reload::Twin;
use super::{answers, audit, commit, pass, prepare, reload};
use crate::ledger::books::Book;
use crate::ledger::loads::{Action, LoadState, PackedRows, Recipe, StoredLoad};
use crate::ledger::{DEFAULT_SOURCE, Ledger, StoredSource, stamp};
use crate::model::data::{AsideKind, IngestOptions, Reading, Settings};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::RecordType;
use crate::model::values::trim;
use crate::read::Batch;
use crate::rules::Tables;
use crate::store::{Claim, StoredOriginal};

const DEFAULT_TYPE: &str = "payroll";

/// The source that options name, saved or not, and the type of the file. The source has only the settings that apply.
pub(crate) fn source_and_type(ledger: &Ledger, options: &IngestOptions) -> Result<(StoredSource, Arc<RecordType>)> {
    let name = StoredSource::checked_name(options.source.as_deref().unwrap_or(DEFAULT_SOURCE))?;
    let mut source =
        ledger.source(name)?.unwrap_or_else(|| StoredSource { name: name.into(), ..StoredSource::default() });
    let is_named = !source.name.eq_ignore_ascii_case(DEFAULT_SOURCE);
    let usual = Some(source.record_type.as_str()).filter(|saved| is_named && !saved.is_empty());
    let record_type = ledger.find_type(options.record_type.as_deref().or(usual).unwrap_or(DEFAULT_TYPE))?;
    if let Some(usual) = usual.filter(|usual| *usual != record_type.name)
        && !ledger.standing_loads(&Book { source: source.id, record_type: usual.into() }, None)?.is_empty()
    {
        let (name, wanted) = (&source.name, &record_type.name);
        let message = format!("The source {name} sends {usual} files. Give its {wanted} files a source of their own.");
        return Err(Problem::usage(message));
    }
    if usual != Some(&record_type.name) {
        source = StoredSource {
            id: source.id,
            name: source.name,
            record_type: record_type.name.clone(),
            ..Default::default()
        };
    }
    Ok((source, record_type))
}

/// One file to stage.
pub(crate) struct Staging<'a> {
    pub original: &'a StoredOriginal,
    pub options: &'a IngestOptions,
    pub correlation_id: &'a str,
    /// A draft whose fixes carry over.
    pub in_place_of: Option<&'a StoredLoad>,
    /// It is meant to be committed at once, so the audit chain hears that it has begun.
    pub announce: bool,
}

pub(crate) enum Staged {
    /// `loads.id` of the load that has these bytes.
    Already(i64),
    Draft(Box<(StoredLoad, Assessment)>, Claim),
}

pub(crate) fn stage(ledger: &Ledger, staging: &Staging<'_>, job: &Job) -> Result<Staged> {
    let original = staging.original;
    let (source, record_type) = source_and_type(ledger, staging.options)?;
    let book = Book { source: source.id, record_type: record_type.name.clone() };
    let mut options = staging.options.clone();
    options.change = answers::checked_answer(ledger, &record_type, &options.change)?;
    if !answers::gives_its_run(&record_type, &options.settings) {
        answers::follow_replaced(ledger, &mut options.change)?;
    }
    check_manifest(&record_type, &options, original)?;
    let (mapped, options, saved) = match reload::find_twin(ledger, &book, original, &record_type, &options)? {
        Twin::Same(twin) => return Ok(Staged::Already(twin.id)),
        Twin::Reread(again) => *again,
        Twin::None => {
            let mapped = prepare::map(original, &record_type, &options, &source.settings, &source.columns)?;
            (mapped, options, source.settings.clone())
        }
    };
    if corrections::is_quarantine_file(&mapped.plan.headers) {
        let message = "This is a quarantine file that Vouch wrote. It corrects the load that it came from, and is no \
                       load of its own.";
        return Err(Problem::usage(message));
    }
    gate::threshold(&record_type, &mapped.plan.settings)?;
    check_key(ledger, &book, &record_type, &mapped.plan.settings)?;
    let survey = prepare::survey(original, &record_type, &mapped, &options.settings, &saved, job)?;

    let mut load = draft(ledger, staging, &source, record_type, options, &mapped, &survey)?;
    ledger.sweep()?;
    let claim = ledger.begin_draft(&mut load)?;
    let id = load.id;
    let checked = (|| {
        if staging.announce {
            audit::announce(ledger, &load)?;
        }
        pass::check(ledger, &mut load, |pass| feed(original, &mapped, &survey, pass), job)?;
        let assessment = commit::assess(ledger, &mut load, true, job)?;
        ledger.write_staged(|| ledger.save_load(&mut load))?;
        Ok(assessment)
    })();
    match checked {
        Ok(Assessment { already: Some(twin), .. }) => ledger.remove_draft(id).map(|()| Staged::Already(twin)),
        Ok(assessment) => Ok(Staged::Draft((load, assessment).into(), claim)),
        Err(problem) => {
            // If this fails too, the next sweep does it.
            let _ = ledger.remove_draft(id);
            Err(problem)
        }
    }
}

fn check_manifest(record_type: &RecordType, options: &IngestOptions, original: &StoredOriginal) -> Result<()> {
    gate::stated_totals(record_type, &options.manifest)?;
    match options.manifest.sha256.as_deref().map(str::trim) {
        Some(stated) if !stated.eq_ignore_ascii_case(&original.file.sha256) => {
            let message = format!("The file's SHA-256 is {}, and the vendor's is {stated}.", original.file.sha256);
            Err(Problem::new(Code::ChecksumMismatch, message))
        }
        _ => Ok(()),
    }
}

/// Stored records are found by their keys, so what makes a key cannot change once there are some.
fn check_key(ledger: &Ledger, book: &Book, record_type: &RecordType, settings: &Settings) -> Result<()> {
    let key = |record_type: &RecordType, settings: &Settings| {
        let own = record_type.key.iter().map(|&at| record_type.columns[at].name.clone());
        own.chain(settings.extra_key.iter().flatten().cloned()).fold(Vec::new(), |mut names, name| {
            names.extend((!names.contains(&name)).then_some(name));
            names
        })
    };
    let now = key(record_type, settings);
    if let Some(name) = now.iter().find(|name| record_type.fields().iter().all(|field| field.name != **name)) {
        return Err(Problem::usage(format!("{name} cannot be part of the key, because it is not a field.")));
    }
    let Some(&last) = ledger.standing_loads(book, None)?.first() else { return Ok(()) };
    let last = ledger.load_by_id(last)?;
    let then = key(&last.record_type, &last.plan.settings);
    if then == now {
        return Ok(());
    }
    let by = if then.is_empty() { "no key".into() } else { then.join(", ") };
    Err(Problem::usage(format!("This source's records are stored by {by}. Another key needs a new source.")))
}

fn draft(
    ledger: &Ledger,
    staging: &Staging<'_>,
    source: &StoredSource,
    record_type: Arc<RecordType>,
    options: IngestOptions,
    mapped: &Mapped,
    survey: &Survey,
) -> Result<StoredLoad> {
    let readings: Vec<Reading> = mapped.table.readings.iter().chain(&survey.formats.readings).cloned().collect();
    let mut recipe = Recipe {
        formats: survey.formats.clone(),
        columns: mapped.columns.clone(),
        cut_short: survey.ending.cut_short,
        file_totals: survey.control_totals.clone(),
        notes: survey.ending.notes.iter().cloned().chain(changed_readings(&source.readings, &readings)).collect(),
        ..Recipe::default()
    };
    recipe.notes.extend(cautions(ledger, staging.original, source, &record_type, &options, mapped)?);
    let mut state = LoadState {
        source: source.name.clone(),
        record_type: record_type.info(),
        file: staging.original.file.clone(),
        correlation_id: staging.correlation_id.into(),
        begun: stamp(None),
        options,
        settings: mapped.plan.settings.clone(),
        saved_settings: mapped.saved_settings.clone(),
        readings,
        headers: mapped.plan.headers.clone(),
        fields: mapped.fields.clone(),
        extra_columns: mapped.extra_columns.clone(),
        tables: ledger.current_tables(&Tables::used_by(&record_type))?,
        ..LoadState::default()
    };
    if let Some(earlier) = staging.in_place_of.filter(|earlier| !earlier.recipe.steps.is_empty()) {
        let rows_of = |load: &LoadState| {
            let shapes_rows = |reading: &&Reading| matches!(reading.setting.as_str(), "sheet" | "quote" | "delimiter");
            let readings: Vec<String> = load.readings.iter().filter(shapes_rows).map(|it| it.value.clone()).collect();
            (load.file.sha256.clone(), load.record_type.name.clone(), readings)
        };
        if rows_of(&earlier.state) == rows_of(&state) {
            // A replay has nothing to add to a file that has just been read afresh.
            recipe.steps = earlier.recipe.steps.clone();
            recipe.steps.retain(|step| !step.parts.iter().any(|part| matches!(part.action, Action::Replay(_))));
            state.fixes = earlier.state.fixes.clone();
            state.fixes.retain(|fix| recipe.steps.iter().any(|step| step.id == fix.id));
        } else if earlier.original == staging.original.id {
            recipe.notes.push("The fixes made so far were left behind, because the file's rows are read anew.".into());
        }
    }
    state.review = staging.in_place_of.map(|earlier| earlier.state.review.clone()).unwrap_or_default();
    let (source, original, plan) = (source.id, staging.original.id, mapped.plan.clone());
    Ok(StoredLoad { id: 0, source, original, record_type, revision: 0, plan, recipe, state })
}

/// Reads the file's rows, those above its headings first.
fn feed(original: &StoredOriginal, mapped: &Mapped, survey: &Survey, pass: &mut Pass<'_>) -> Result<()> {
    let mut hand_on =
        |rows: Batch, aside, thousandths| pass(Sifted { packed: PackedRows::new(&rows), rows, aside, thousandths });
    let titles = mapped.table.titles.rows().map(|row| match row.cells.iter().all(|cell| trim(cell).is_empty()) {
        true => Some((AsideKind::Blank, "Blank rows".to_owned())),
        false => Some((AsideKind::Title, "Above the headings".to_owned())),
    });
    hand_on(mapped.table.titles.clone(), titles.collect(), 0)?;
    let read = mapped.table.read(original, &mut |rows, thousandths| {
        let aside = rows.rows().map(|row| survey.sifter.sift(row)).collect();
        hand_on(rows, aside, thousandths)
    });
    read.map(drop)
}
