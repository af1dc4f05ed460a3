//! A load's seal: one hash of all that is stored about it, which each of its audit entries carries.

use serde_json::Value;

use crate::ledger::Ledger;
use crate::model::job::Job;
use crate::model::problem::Result;
use crate::store::tables::seals::part_names;

impl Ledger {
    /// Inside the `write` that changed a load, after the change: an audit entry with the load's seal.
    pub fn audit_load(&self, action: &str, load: i64, summary: &str, mut detail: Value) -> Result<()> {
        detail["seal"] = self.sql().seal(load)?;
        self.audit(action, Some(load), summary, detail)
    }

    /// Adds a sentence for each stored row, record or figure of a load that is not as it was written. Returns how many
    /// loads there are.
    pub fn verify_loads(&self, problems: &mut Vec<String>, job: &Job) -> Result<u64> {
        self.snapshot(|| {
            let loads = self.sql().sealed_loads()?;
            for (done, &load) in loads.iter().enumerate() {
                job.step("Checking loads", done as u64, loads.len() as u64)?;
                self.verify_load(load, problems, job)?;
            }
            Ok(loads.len() as u64)
        })
    }

    fn verify_load(&self, load: i64, problems: &mut Vec<String>, job: &Job) -> Result<()> {
        let entries = self.audit_of_load(load)?;
        let sealed = entries.iter().rev().find_map(|entry| {
            let seal = serde_json::from_str::<Value>(&entry.detail).ok()?.get("seal")?.clone();
            Some((entry, seal))
        });
        let number = self.sql().load_number(load)?;
        let (number, entry, written) = match (number, sealed) {
            (Some(number), Some((entry, seal))) => (number, entry, seal),
            (None, Some((entry, _))) => {
                problems.push(format!("The load of audit entry {} is missing: \"{}\"", entry.number, entry.summary));
                return Ok(());
            }
            (number, None) => {
                problems.push(format!("Load {} has no audit entry.", number.unwrap_or(load)));
                return Ok(());
            }
        };
        // A recipe that is no longer JSON fails the seal's own queries.
        let found = self.sql().seal(load).unwrap_or_default();
        let mut wrong: Vec<&str> = part_names().into_iter().filter(|name| found[name] != written[name]).collect();
        for name in self.sql().damaged_parts(load, job)? {
            wrong.extend((!wrong.contains(&name)).then_some(name));
        }
        let sentence =
            |name| format!("The stored {name} of load {number} are not as audit entry {} sealed them.", entry.number);
        problems.extend(wrong.into_iter().map(sentence));
        Ok(())
    }
}
