//! Puts the hash of each finished day's log into the audit chain, and checks it later.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::ledger::Ledger;
use crate::model::problem::{Problem, Result};

const ACTION: &str = "log.closed";

/// Lets a line that was stamped just before midnight reach its file.
const GRACE: TimeDelta = TimeDelta::minutes(5);

#[derive(Serialize, Deserialize)]
struct Closed {
    day: NaiveDate,
    sha256: String,
}

fn closed(ledger: &Ledger) -> Result<BTreeMap<NaiveDate, String>> {
    let details = ledger.audit_details(ACTION)?;
    let days = details.iter().filter_map(|detail| serde_json::from_str::<Closed>(detail).ok());
    Ok(days.map(|closed| (closed.day, closed.sha256)).collect())
}

pub(crate) fn sha256_of(mut bytes: impl Read) -> io::Result<String> {
    let mut hash = Sha256::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match bytes.read(&mut buffer) {
            Ok(0) => return Ok(hex::encode(hash.finalize())),
            Ok(count) => hash.update(&buffer[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

fn hash(logs: &Path, day: NaiveDate) -> io::Result<String> {
    sha256_of(fs::File::open(logs.join(format!("{day}.jsonl")))?)
}

/// Closes every day before `now` that has a log and is still open.
pub(crate) fn close_days(ledger: &Ledger, now: DateTime<Utc>) -> Result<()> {
    let folder = ledger.store().logs_dir();
    let Ok(entries) = fs::read_dir(&folder) else { return Ok(()) };
    let done = closed(ledger)?;
    let mut days: Vec<NaiveDate> = entries
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.strip_suffix(".jsonl")?.parse().ok())
        .filter(|day| *day < (now - GRACE).date_naive() && !done.contains_key(day))
        .collect();
    days.sort();
    for day in days {
        let sha256 = hash(&folder, day).map_err(|error| Problem::file("read a log in", &folder, &error))?;
        ledger.write(|| {
            // Another process may have closed it since.
            if closed(ledger)?.contains_key(&day) {
                return Ok(());
            }
            ledger.audit(ACTION, None, &format!("Closed the log of {day}."), serde_json::json!(Closed { day, sha256 }))
        })?;
    }
    Ok(())
}

/// Adds a sentence for each closed day whose log is not as it was. Returns how many days there are.
pub(crate) fn verify(ledger: &Ledger, problems: &mut Vec<String>) -> Result<u64> {
    let days = closed(ledger)?;
    for (day, sha256) in &days {
        match hash(&ledger.store().logs_dir(), *day) {
            Ok(found) if found == *sha256 => {}
            Ok(_) => problems.push(format!("The log of {day} was changed after that day was closed.")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                problems.push(format!("The log of {day} is missing."));
            }
            Err(error) => problems.push(format!("The log of {day} cannot be read: {error}.")),
        }
    }
    Ok(days.len() as u64)
}
