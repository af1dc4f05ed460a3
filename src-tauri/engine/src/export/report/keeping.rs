//! How every report ends: the files that it vouches for, the audit chain's head, and how long to keep it all.

use chrono::{DateTime, Months, NaiveDate};
use chrono_tz::Tz;
use serde_json::{Value, json};

use super::document::{Cell, Section, Style, words};
use crate::export::staging::Output;
use crate::export::wording;
use crate::ledger::{Ledger, stamp};
use crate::model::data::{AuditEntry, Stamp};
use crate::model::problem::Result;

/// The `format` of `report.json`. Keys are only ever added within one.
const JSON_FORMAT: u32 = 1;

pub(in crate::export) struct Keeping {
    /// The chain's last entry before this report was written.
    pub head: Option<AuditEntry>,
    written: Stamp,
    years: u32,
    keep_until: Option<NaiveDate>,
    zone: Option<Tz>,
}

impl Keeping {
    /// The retention period runs from the latest of `days`, which are ISO dates or times.
    pub(super) fn gather<'d>(ledger: &Ledger, days: impl IntoIterator<Item = &'d String>) -> Result<Self> {
        let preferences = ledger.preferences()?;
        let latest = days.into_iter().filter_map(|text| text.get(..10)?.parse::<NaiveDate>().ok()).max();
        let years = preferences.retention_years;
        Ok(Self {
            head: ledger.audit_head()?,
            written: stamp(None),
            years,
            keep_until: latest.and_then(|day| day.checked_add_months(Months::new(years.saturating_mul(12)))),
            zone: preferences.time_zone.and_then(|zone| zone.parse().ok()),
        })
    }

    /// In the workspace's time zone, else in the one that it was recorded in.
    pub(super) fn time(&self, at: &str) -> String {
        match (DateTime::parse_from_rfc3339(at), self.zone) {
            (Ok(time), Some(zone)) => time.with_timezone(&zone).format("%Y-%m-%d %H:%M:%S %Z").to_string(),
            (Ok(time), None) => time.format("%Y-%m-%d %H:%M:%S UTC%:z").to_string(),
            (Err(_), _) => at.into(),
        }
    }

    /// Such as "2025-03-17 09:30:00 PDT by ana".
    pub(super) fn when(&self, stamp: &Stamp) -> String {
        format!("{} by {}", self.time(&stamp.at), stamp.by)
    }

    pub(super) fn add_to(&self, section: &mut Section, outputs: &[Output]) {
        if !outputs.is_empty() {
            section.heading("Files written with this report");
            let row = |file: &Output| vec![file.name.as_str().into(), Cell::styled(Style::Mono, &file.sha256)];
            section.table([words("File"), words("SHA-256")], outputs.iter().map(row));
        }
        section.heading("Keeping this record");
        let head = self.head.as_ref().map(|head| {
            Cell::styled(Style::Mono, &head.hash).detail(format!(
                "Entry {}, the last before this report. If the workspace's chain no longer has this hash, its history \
                 has been changed.",
                head.number
            ))
        });
        let until = self.keep_until.map(|day| format!(", until {day} at least")).unwrap_or_default();
        let years = wording::counted(self.years.into(), "year", "years");
        section.facts([
            ("Head of the audit chain", head.unwrap_or_default()),
            ("Keep for", Cell::from(format!("{years}{until}")).detail("Vouch itself deletes no history.")),
            (
                "Report written",
                format!("{}, with Vouch {}", self.when(&self.written), env!("CARGO_PKG_VERSION")).into(),
            ),
        ]);
    }

    /// The keys that every `report.json` has.
    pub(super) fn json(&self) -> Value {
        json!({
            "format": JSON_FORMAT,
            "vouch_version": env!("CARGO_PKG_VERSION"),
            "written": self.written,
            "audit_head": self.head.as_ref().map(|head| json!({ "number": head.number, "hash": head.hash })),
            "retention": { "years": self.years, "until": self.keep_until },
        })
    }
}

/// The keys of several objects in one, as the text of a file.
pub(super) fn merged<const N: usize>(objects: [Value; N]) -> String {
    let keys = objects.into_iter().flat_map(|object| match object {
        Value::Object(keys) => keys,
        _ => serde_json::Map::new(),
    });
    format!("{:#}\n", Value::Object(keys.collect()))
}
