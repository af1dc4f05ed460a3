//! Exports, through the public facade, with every file read back by another reader.

mod bundle;
mod files;
mod folders;
mod formats;
mod layouts;
mod periods;
mod reports;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rust_decimal::Decimal;
use tempfile::TempDir;
use vouch_engine::view::{
    ChangeAnswer, ExportFormat, ExportOptions, Exported, FixAction, FixRequest, IngestOptions, Load, ReadOptions,
    RowChoice, TableKind,
};
use vouch_engine::{Job, Result, Workspace};

const HEADINGS: &str =
    "employee_id,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction,employee_name";
const EVERY_FORMAT: [ExportFormat; 4] =
    [ExportFormat::Pdf, ExportFormat::Markdown, ExportFormat::Xlsx, ExportFormat::Parquet];

type Rows = Vec<BTreeMap<String, String>>;

/// A new workspace, and a folder to export to.
struct Desk {
    workspace: Workspace,
    dir: TempDir,
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/cases/files").join(name)
}

/// Loads whatever rows are good.
fn lenient() -> IngestOptions {
    let mut options = IngestOptions::default();
    options.settings.max_reject_rate = Some("1".into());
    options
}

impl Desk {
    fn new() -> Self {
        let dir = TempDir::new().unwrap();
        let desk = Self { workspace: Workspace::open(&dir.path().join("workspace"), None).unwrap(), dir };
        desk.table(TableKind::Rules, "rules.csv");
        desk
    }

    fn table(&self, kind: TableKind, name: &str) {
        self.workspace.import_table(kind, &fixture(name), &ReadOptions::default(), None, None).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    fn ingest(&self, name: &str, options: &IngestOptions) -> Load {
        self.workspace.ingest(&fixture(name), options, &Job::default()).unwrap()
    }

    fn load(&self, name: &str) -> Load {
        self.ingest(name, &lenient())
    }

    fn load_text(&self, text: &str, options: &IngestOptions) -> Load {
        fs::write(self.path("typed.csv"), text).unwrap();
        self.workspace.ingest(&self.path("typed.csv"), options, &Job::default()).unwrap()
    }

    fn load_costs(&self) -> Load {
        self.table(TableKind::Accounts, "accounts.csv");
        self.table(TableKind::Fx, "fx.csv");
        self.table(TableKind::Fringes, "fringes.csv");
        self.ingest("costs.csv", &IngestOptions { record_type: Some("production-costs".into()), ..lenient() })
    }

    fn replace(&self, load: &Load, name: &str) -> Load {
        let change = ChangeAnswer { replaces: Some(load.id.clone()), ..ChangeAnswer::default() };
        self.ingest(name, &IngestOptions { change, ..lenient() })
    }

    fn fix(&self, load: &Load, row: u64, field: &str, value: &str, reason: &str) {
        let request = FixRequest {
            load: load.id.clone(),
            rows: RowChoice::Rows { rows: vec![row] },
            action: FixAction::Set { values: [(field.into(), value.into())].into() },
            reason: reason.into(),
            merge: false,
            save_value_map: false,
        };
        self.workspace.fix(&request, &Job::default()).unwrap();
    }

    /// Plain options for the folder `out`.
    fn out(&self) -> ExportOptions {
        self.to("out")
    }

    fn to(&self, folder: &str) -> ExportOptions {
        ExportOptions { folder: self.path(folder).display().to_string(), ..ExportOptions::default() }
    }

    fn export_with(&self, load: &Load, options: &ExportOptions) -> Result<Exported> {
        self.workspace.export(&load.id, options, &Job::default())
    }

    fn export(&self, load: &Load) -> Exported {
        self.export_with(load, &self.out()).unwrap()
    }

    fn export_all(&self, load: &Load) -> Exported {
        self.export_with(load, &ExportOptions { formats: EVERY_FORMAT.into(), ..self.out() }).unwrap()
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn rows(&self, name: &str) -> Rows {
        parse(&self.text(name))
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    /// Everything in a folder, hidden or not, by name.
    fn listing(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

fn parse(text: &str) -> Rows {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(|row| row.unwrap()).collect()
}

fn by_employee(mut rows: Rows) -> Rows {
    rows.sort_by_key(|row| row["employee_id"].clone());
    rows
}

fn column<'r>(rows: &'r Rows, name: &str) -> Vec<&'r str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}
