//! Small made-up payroll files, and short ways to load, fix and export them.

use std::collections::BTreeMap;

use vouch_engine::view::*;
use vouch_engine::{Job, Result};

use crate::scratch::{Scratch, lenient};

/// Each row is `employee_id,gross_pay,hours_worked,tax_jurisdiction`, in one period.
pub fn file(rows: &[&str]) -> String {
    let rows: String = rows.iter().map(|row| format!("2025-03-03,2025-03-16,{row}\n")).collect();
    format!("pay_period_start,pay_period_end,employee_id,gross_pay,hours_worked,tax_jurisdiction\n{rows}")
}

pub fn options() -> IngestOptions {
    lenient("payroll", "acme")
}

pub fn merging() -> IngestOptions {
    IngestOptions { change: ChangeAnswer { merge: true, ..Default::default() }, ..options() }
}

pub fn replacing(load: &str) -> IngestOptions {
    IngestOptions { change: ChangeAnswer { replaces: Some(load.into()), ..Default::default() }, ..options() }
}

pub fn set(load: &str, row: u64, field: &str, value: &str) -> FixRequest {
    act(load, row, FixAction::Set { values: BTreeMap::from([(field.into(), value.into())]) })
}

pub fn act(load: &str, row: u64, action: FixAction) -> FixRequest {
    let rows = RowChoice::Rows { rows: vec![row] };
    FixRequest { load: load.into(), rows, action, reason: "checked".into(), merge: false, save_value_map: false }
}

impl Scratch {
    pub fn pay(&self, rows: &[&str], options: &IngestOptions) -> Load {
        self.ingest(file(rows), options).unwrap()
    }

    pub fn draft(&self, text: &str, options: &IngestOptions) -> Load {
        self.workspace.stage(&self.file("vendor.csv", text), options, None, &Job::default()).unwrap()
    }

    pub fn mend(&self, request: &FixRequest) -> Result<Load> {
        self.workspace.fix(request, &Job::default()).map(|outcome| outcome.load)
    }

    pub fn take_back(&self, load: &str) -> Load {
        self.workspace.undo(load, "wrong file", &Job::default()).unwrap()
    }

    /// The current records, each as "E1 100.00 TX".
    pub fn paid(&self) -> Vec<String> {
        let line =
            |it: &BTreeMap<_, _>| format!("{} {} {}", it["employee_id"], it["gross_pay"], it["tax_jurisdiction"]);
        self.records("payroll", None).iter().map(line).collect()
    }

    /// Exports a load, and gives its `changes.csv`, if it has one, as "E1 -5.00".
    pub fn changes(&self, load: &str) -> Option<Vec<String>> {
        let folder = tempfile::tempdir().unwrap();
        let options = ExportOptions { folder: folder.path().display().to_string(), force: true, ..Default::default() };
        self.workspace.export(load, &options, &Job::default()).unwrap();
        let mut changes = csv::Reader::from_path(folder.path().join("changes.csv")).ok()?;
        let line = |it: BTreeMap<String, String>| format!("{} {}", it["employee_id"], it["gross_pay"]);
        Some(changes.deserialize().map(|record| line(record.unwrap())).collect())
    }

    pub fn grid(&self, load: &str, filter: RowFilter) -> Vec<GridRow> {
        self.workspace.rows(load, &RowQuery { filter, from: 0, backwards: false, limit: 100 }).unwrap().rows
    }

    pub fn assert_sound(&self) {
        assert_eq!(self.workspace.verify(&Job::default()).unwrap().problems, Vec::<String>::new());
    }
}
