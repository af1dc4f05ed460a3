//! Record types, preferences and the audit chain.

use std::path::Path;

use rust_decimal::Decimal;

use crate::ledger::Ledger;
use crate::model::data::{AuditEntry, DecimalMark, Preferences, TypeDraft, TypeInfo};
use crate::model::types::{RecordType, type_file};
use crate::model::values::parse_number;
use crate::{Problem, Result, Workspace};

const LONGEST_RETENTION: u32 = 100;

impl Workspace {
    /// The latest version of every record type, the built-in ones first.
    pub fn types(&self) -> Result<Vec<TypeInfo>> {
        Ok(self.store.ledger()?.all_types()?.iter().map(|known| known.info()).collect())
    }

    /// Makes a type from a form, or the next version of the type of that name.
    pub fn save_type(&self, draft: &TypeDraft) -> Result<TypeInfo> {
        let json = type_file(draft)?;
        self.keep_type(|ledger| ledger.type_from_json(&json, &draft.name))
    }

    /// The same from a Table Schema file.
    pub fn import_type(&self, file: &Path) -> Result<TypeInfo> {
        self.keep_type(|ledger| ledger.type_from_file(file))
    }

    fn keep_type(&self, read: impl FnOnce(&Ledger) -> Result<std::sync::Arc<RecordType>>) -> Result<TypeInfo> {
        let ledger = self.store.ledger()?;
        ledger.write(|| {
            let record_type = read(&ledger)?;
            ledger.keep_type(&record_type)?;
            Ok(record_type.info())
        })
    }

    /// The settings of the whole workspace.
    pub fn preferences(&self) -> Result<Preferences> {
        self.store.ledger()?.preferences()
    }

    /// Checks and saves them. A change is audited.
    pub fn set_preferences(&self, preferences: &Preferences) -> Result<()> {
        if !(1..=LONGEST_RETENTION).contains(&preferences.retention_years) {
            return Err(Problem::usage(format!("History is kept for 1 to {LONGEST_RETENTION} years.")));
        }
        let filled = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        self.store.ledger()?.save_preferences(&Preferences {
            pay_change_percent: threshold(preferences.pay_change_percent.trim().trim_end_matches('%'), "percentage")?,
            pay_change_amount: threshold(&preferences.pay_change_amount, "amount")?,
            retention_years: preferences.retention_years,
            time_zone: filled(&preferences.time_zone).map(|name| time_zone(name.trim())).transpose()?,
            export_folder: filled(&preferences.export_folder),
        })
    }

    /// Newest first, from the entry before `before`.
    pub fn audit(&self, load: Option<&str>, before: Option<u64>, limit: usize) -> Result<Vec<AuditEntry>> {
        let ledger = self.store.ledger()?;
        let load = load.map(|load| ledger.load(load)).transpose()?;
        ledger.audit_page(load.map(|load| load.id), before, limit)
    }
}

fn threshold(text: &str, what: &str) -> Result<String> {
    match parse_number(text.trim(), DecimalMark::Point, false) {
        Some(number) if number >= Decimal::ZERO => Ok(number.normalize().to_string()),
        _ => Err(Problem::usage(format!("The pay change {what} must be a number of zero or more, not \"{text}\"."))),
    }
}

fn time_zone(name: &str) -> Result<String> {
    let typed = name.replace(' ', "_");
    let zone = chrono_tz::TZ_VARIANTS.iter().find(|zone| zone.name().eq_ignore_ascii_case(&typed));
    zone.map(|zone| zone.name().to_owned()).ok_or_else(|| {
        Problem::usage(format!("\"{name}\" is not a time zone. Give a name such as America/Los_Angeles or UTC."))
    })
}
