//! What has changed in the workspace since a draft or a held load was checked.

use serde_json::json;

use crate::ledger::Ledger;
use crate::ledger::loads::StoredLoad;
use crate::model::data::{LoadStatus, TableVersion};
use crate::model::problem::Result;
use crate::rules::Tables;

/// A sentence for each newer table, and one if the source was edited. Nothing, once the load is committed.
pub(crate) fn outdated(ledger: &Ledger, load: &StoredLoad) -> Result<Vec<String>> {
    if !matches!(load.state.status, LoadStatus::Draft | LoadStatus::Held) {
        return Ok(Vec::new());
    }
    let newer = |TableVersion { kind, version, file_name, .. }: TableVersion| {
        let kind = json!(kind);
        let kind = kind.as_str().unwrap_or_default();
        format!("{file_name} became version {version} of the {kind} table after this file was read.")
    };
    let tables = ledger.current_tables(&Tables::used_by(&load.record_type))?;
    let mut changes: Vec<String> = tables.into_iter().filter(|it| !load.state.tables.contains(it)).map(newer).collect();

    let source = ledger.source(&load.state.source)?.filter(|source| source.record_type == load.record_type.name);
    if let Some((source, then)) = source.zip(load.recipe.source_then.as_ref())
        && source.settings != then.settings
    {
        changes.push(format!("The settings of {} were changed after this file was read.", source.name));
    }
    Ok(changes)
}
