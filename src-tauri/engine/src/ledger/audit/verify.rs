//! Checking that everything stored is as it was written. Everything else is compared with the audit chain.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::chain;
use super::chain::{LOAD_KEY, NO_HASH};
use crate::ledger::Ledger;
use crate::ledger::catalog::UNAUDITED_SETTING;
use crate::ledger::catalog::reference::{kind_name, particulars};
use crate::ledger::catalog::sources::masked;
use crate::model::data::{Settings, Verification};
use crate::model::job::Job;
use crate::model::problem::{Code, Result};
use crate::store::tables::catalog::TypeRow;

/// What the chain last said of each thing, as the detail of its entry.
#[derive(Default)]
struct Audited {
    tables: BTreeMap<(String, u64), Value>,
    types: Vec<Value>,
    sources: BTreeMap<i64, Value>,
    /// The hash of each setting.
    settings: BTreeMap<String, Value>,
    /// The hash of each handover.
    handovers: BTreeMap<String, Value>,
}

impl Audited {
    fn note(&mut self, action: &str, detail: Value) {
        if let Some(name) = detail["handover"]["name"].as_str() {
            self.handovers.insert(name.to_owned(), detail["handover"]["sha256"].clone());
        }
        match action {
            "table.imported" => {
                let key = (text(&detail["kind"]).to_owned(), detail["version"].as_u64().unwrap_or_default());
                self.tables.insert(key, detail);
            }
            "type.saved" => self.types.push(detail),
            "source.created" | "source.changed" | "source.renamed" => {
                self.sources.insert(detail["source_key"].as_i64().unwrap_or_default(), detail);
            }
            _ => {
                if let Some(name) = detail["setting"]["name"].as_str() {
                    self.settings.insert(name.to_owned(), detail["setting"]["sha256"].clone());
                }
            }
        }
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Runs one check. Damage that stops it is one more thing found, and the other checks go on.
fn attempt<T: Default>(
    what: &str,
    problems: &mut Vec<String>,
    check: impl FnOnce(&mut Vec<String>) -> Result<T>,
) -> Result<T> {
    match check(problems) {
        Err(problem) if matches!(problem.code, Code::Damaged | Code::Database) => {
            problems.push(format!("{what} could not be checked. {problem}"));
            Ok(T::default())
        }
        other => other,
    }
}

impl Ledger {
    /// Inside a `snapshot`. It leaves the logs to the caller.
    pub fn verify(&self, job: &Job) -> Result<Verification> {
        let mut found = Verification::default();
        let mut chain = Audited::default();
        let problems = &mut found.problems;
        job.step("Checking the database", 0, 0)?;
        attempt("The database file", problems, |problems| self.sql().verify_file(problems))?;
        (found.audit_entries, found.head) =
            attempt("The audit chain", problems, |problems| self.verify_chain(&mut chain, problems, job))?;
        attempt("The reference tables", problems, |problems| self.verify_tables(&mut chain, problems))?;
        attempt("The record types", problems, |problems| self.verify_types(&mut chain, problems))?;
        attempt("The sources", problems, |problems| self.verify_sources(&mut chain, problems))?;
        attempt("The settings", problems, |problems| self.verify_settings(&mut chain, problems))?;
        found.originals = attempt("The originals", problems, |problems| self.db().verify_originals(problems, job))?;
        found.loads = attempt("The loads", problems, |problems| self.verify_loads(problems, job))?;
        attempt("The handovers", problems, |problems| self.verify_handovers(chain.handovers, problems, job))?;
        Ok(found)
    }

    /// Returns how many entries there are, and the last one's hash.
    fn verify_chain(&self, chain: &mut Audited, problems: &mut Vec<String>, job: &Job) -> Result<(u64, String)> {
        let last = self.sql().last_audit_number()?;
        let missing = |from: u64, to: u64| {
            if from == to {
                format!("Audit entry {from} is missing.")
            } else {
                format!("Audit entries {from} to {to} are missing.")
            }
        };
        let (mut count, mut previous, mut head) = (0, 0, NO_HASH.to_owned());
        self.sql().each_audit_entry(|entry, load| {
            job.step("Checking the audit chain", count, last)?;
            let number = entry.number;
            let detail: Value = serde_json::from_str(&entry.detail).unwrap_or_default();
            if number > previous + 1 {
                problems.push(missing(previous + 1, number - 1));
            }
            if chain::hash(&entry) != entry.hash || load != detail[LOAD_KEY].as_i64() {
                problems.push(format!("Audit entry {number} was changed after it was written."));
            } else if number == previous + 1 && entry.previous_hash != head {
                problems.push(format!("Audit entry {number} does not follow the entry before it."));
            }
            chain.note(&entry.action, detail);
            (count, previous, head) = (count + 1, number, entry.hash);
            Ok(())
        })?;
        if last > previous {
            problems.push(missing(previous + 1, last));
        }
        Ok((count, head))
    }

    fn verify_tables(&self, chain: &mut Audited, problems: &mut Vec<String>) -> Result<()> {
        for table in self.table_versions()? {
            let (kind, version) = (kind_name(table.kind), table.version);
            let content = self.sql().table_content(&kind, version)?.unwrap_or_default();
            let said = chain.tables.remove(&(kind.clone(), version.into()));
            let as_imported = said == Some(particulars(&table, &content));
            if !as_imported {
                problems.push(format!("Version {version} of the {kind} table is not as it was imported."));
            }
        }
        let gone = chain.tables.keys();
        problems.extend(gone.map(|(kind, version)| format!("Version {version} of the {kind} table is missing.")));
        Ok(())
    }

    fn verify_types(&self, chain: &mut Audited, problems: &mut Vec<String>) -> Result<()> {
        for TypeRow { name, version, sha256, json } in self.sql().all_type_rows()? {
            let is_this = |said: &Value| said["name"] == name && said["version"] == version && said["sha256"] == sha256;
            let said = chain.types.iter().position(is_this).map(|at| chain.types.remove(at));
            if said.is_none() || hex::encode(Sha256::digest(json)) != sha256 {
                problems.push(format!("Version {version} of the record type {name} is not as it was saved."));
            }
        }
        for said in &chain.types {
            problems.push(format!(
                "Version {} of the record type {} is missing.",
                said["version"],
                text(&said["name"])
            ));
        }
        Ok(())
    }

    fn verify_sources(&self, chain: &mut Audited, problems: &mut Vec<String>) -> Result<()> {
        // Compared as parsed, so that a setting added in a later release does not look like a change.
        let parsed = |settings: Value| serde_json::from_value::<Settings>(masked(settings)).ok();
        for source in self.all_sources()? {
            let as_saved = chain.sources.remove(&source.id).is_some_and(|said| {
                (said["source"] == source.name && said["record_type"] == source.record_type)
                    && parsed(said["settings"].clone()) == parsed(masked(json!(source.settings)))
            });
            if !as_saved || self.source(&source.name)?.is_none_or(|found| found.id != source.id) {
                problems.push(format!("The source {} is not as it was last saved.", source.name));
            }
        }
        problems.extend(chain.sources.values().map(|said| format!("The source {} is missing.", text(&said["source"]))));
        Ok(())
    }

    fn verify_settings(&self, chain: &mut Audited, problems: &mut Vec<String>) -> Result<()> {
        for (name, value) in self.sql().all_settings()?.into_iter().filter(|(name, _)| name != UNAUDITED_SETTING) {
            if chain.settings.remove(&name).is_none_or(|said| said != hex::encode(Sha256::digest(value))) {
                problems.push(format!("The workspace's {name} are not as they were last saved."));
            }
        }
        problems.extend(chain.settings.keys().map(|name| format!("The workspace's {name} are missing.")));
        Ok(())
    }
}
