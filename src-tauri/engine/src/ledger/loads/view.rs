//! A load as the window, the command line and reports see it.

use super::recipe::Action;
use super::state::{LoadState, StoredLoad};
use crate::ledger::Ledger;
use crate::model::data::{Load, TableVersion};
use crate::model::problem::Result;

impl Ledger {
    /// A load's own state, with what later loads and exports mean for it.
    pub fn view(&self, load: &StoredLoad) -> Result<Load> {
        self.snapshot(|| {
            Ok(Load {
                superseded_by: self.superseded_by(load.id)?,
                exports: self.exports_of(load.id)?,
                paid_warning: self.paid_warning(load, None)?,
                tables: tables_used(load),
                ..load.state.clone().into_view()
            })
        })
    }

    /// The view of the load with this `loads.id`, as it is stored now.
    pub fn view_by_id(&self, id: i64) -> Result<Load> {
        self.snapshot(|| self.view(&self.load_by_id(id)?))
    }
}

/// The versions that the load was checked against, and then any newer ones that a replay used for some of its rows.
fn tables_used(load: &StoredLoad) -> Vec<TableVersion> {
    let mut tables = load.state.tables.clone();
    for part in load.recipe.steps.iter().flat_map(|step| &step.parts) {
        let Action::Replay(replay) = &part.action else { continue };
        let newer: Vec<_> = replay.tables.iter().filter(|version| !tables.contains(version)).cloned().collect();
        tables.extend(newer);
    }
    tables
}

impl LoadState {
    /// The view of a load that no other load and no export bears on.
    pub fn into_view(self) -> Load {
        Load {
            id: self.id,
            status: self.status,
            source: self.source,
            record_type: self.record_type,
            file: self.file,
            correlation_id: self.correlation_id,
            begun: self.begun,
            committed: self.committed,
            released: self.released,
            undone: self.undone,
            options: self.options,
            settings: self.settings,
            saved_settings: self.saved_settings,
            readings: self.readings,
            notes: self.notes,
            headers: self.headers,
            fields: self.fields,
            extra_columns: self.extra_columns,
            column_accounts: self.column_accounts,
            tables: self.tables,
            period: self.period,
            rows: self.rows,
            totals: self.totals,
            money: self.money,
            rounded_cells: self.rounded_cells,
            control_totals: self.control_totals,
            holds: self.holds,
            question: self.question,
            faults: self.faults,
            set_aside: self.set_aside,
            breakdowns: self.breakdowns,
            review: self.review,
            fixes: self.fixes,
            already_loaded: false,
            superseded_by: Vec::new(),
            exports: Vec::new(),
            paid_warning: None,
        }
    }
}
