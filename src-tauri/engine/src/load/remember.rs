//! What a source remembers from its loads and their fixes.

use crate::check::Formats;
use crate::ledger::loads::{Step, StoredLoad};
use crate::ledger::{DEFAULT_SOURCE, Ledger, StoredSource};
use crate::mapping::{self, Plan};
use crate::model::data::{Fix, Settings};
use crate::model::problem::Result;
use crate::model::types::RecordType;

/// Inside a `write`: makes the load's source if it is new and, for a commit, has it remember how the file was read.
pub(super) fn save_source(ledger: &Ledger, load: &mut StoredLoad, remember: bool) -> Result<()> {
    let new = || StoredSource {
        name: load.state.source.clone(),
        record_type: load.record_type.name.clone(),
        ..Default::default()
    };
    let mut source = if load.source == 0 { new() } else { ledger.source_by_id(load.source)? };
    if remember && !source.name.eq_ignore_ascii_case(DEFAULT_SOURCE) {
        if source.record_type != load.record_type.name {
            source = StoredSource { id: source.id, ..new() };
        }
        let (formats, remember) = (&load.recipe.formats, load.state.options.remember);
        source.settings = settings_to_save(&load.record_type, &source.settings, &load.plan, formats, remember);
        load.recipe.steps.iter().for_each(|step| learn(&mut source.settings, step));
        (source.columns, source.readings) = (load.recipe.columns.clone(), load.state.readings.clone());
    }
    load.source = ledger.save_source(&source)?;
    Ok(())
}

pub(super) fn teach_source(ledger: &Ledger, load: &StoredLoad, made: &Fix) -> Result<()> {
    let mut source = ledger.source_by_id(load.source)?;
    if let Some(step) = load.recipe.steps.iter().find(|step| step.id == made.id && step.value_map.is_some())
        && !source.name.eq_ignore_ascii_case(DEFAULT_SOURCE)
    {
        learn(&mut source.settings, step);
        ledger.save_source(&source)?;
    }
    Ok(())
}

/// Adds a fix's value map, if it has one, to a source's settings.
fn learn(settings: &mut Settings, step: &Step) {
    if let Some((field, written, meant)) = step.value_map.clone() {
        settings.value_maps.entry(field).or_default().insert(written, meant);
    }
}

/// The settings that a source has once this load is committed.
pub(super) fn settings_to_save(
    record_type: &RecordType,
    saved: &Settings,
    plan: &Plan,
    formats: &Formats,
    remember: bool,
) -> Settings {
    let settings = mapping::settings_to_save(record_type, saved, plan, remember);
    Settings {
        date_order: formats.date_order.or(settings.date_order),
        decimal: formats.decimal.or(settings.decimal),
        ..settings
    }
}
