//! What a step does to the current records, for a person to see first.

use std::collections::{BTreeMap, HashMap};

use crate::check::{Sums, currency};
use crate::ledger::books::Version;
use crate::model::cells::Line;
use crate::model::data::{ChangePreview, RecordChange};
use crate::model::types::{RecordType, Role};
use crate::model::values::stored_amount;

/// A record's non-blank values by column, as they may be shown.
pub(crate) fn shown_values(record_type: &RecordType, values: Line<'_>) -> BTreeMap<String, String> {
    let filled = record_type.columns.iter().zip(values.iter()).enumerate().filter(|(_, (_, value))| !value.is_empty());
    filled.map(|(at, (field, value))| (field.name.clone(), record_type.shown(at, value))).collect()
}

/// Who or what a record is, such as "00977 Zoë Lindqvist".
pub(crate) fn label(version: &Version<'_>) -> String {
    let record_type = version.record_type;
    let positions = match record_type.role(Role::Person) {
        Some(person) => [person].into_iter().chain(record_type.role(Role::PersonName)).collect(),
        None if record_type.key.is_empty() => (0..record_type.field_count.min(3)).collect(),
        None => record_type.key.clone(),
    };
    let parts: Vec<String> = positions.into_iter().map(|at| record_type.shown(at, version.values.get(at))).collect();
    parts.join(" ").trim_end().to_owned()
}

/// A version's value of a column of `record_type`, which may be another version of its own type.
pub(crate) fn value_in<'v>(record_type: &RecordType, version: &Version<'v>, position: usize) -> &'v str {
    if std::ptr::eq(record_type, &**version.record_type) {
        return version.values.get(position);
    }
    version.values.at(version.record_type.position(&record_type.columns[position].name))
}

pub(crate) struct Changes {
    pub preview: ChangePreview,
    sums: Sums,
    most_listed: usize,
}

impl Changes {
    pub fn listing(most_listed: usize) -> Self {
        Self { preview: ChangePreview::default(), sums: Sums::default(), most_listed }
    }

    /// Takes a record that is inserted, updated or retired.
    pub fn add(&mut self, record_type: &RecordType, before: Option<&Version<'_>>, after: Option<&Version<'_>>) {
        let preview = &mut self.preview;
        let (count, subject) = match (before, after) {
            (None, None) => return,
            (None, Some(after)) => (&mut preview.inserted, after),
            (Some(_), Some(after)) => (&mut preview.updated, after),
            (Some(before), None) => (&mut preview.retired, before),
        };
        *count += 1;
        if preview.changes.len() < self.most_listed {
            let shown = |version: &Version<'_>| shown_values(version.record_type, version.values);
            preview.changes.push(RecordChange {
                label: label(subject),
                before: before.map(shown),
                after: after.map(shown),
            });
        }
        for (version, is_gone) in [(before, true), (after, false)] {
            let Some(version) = version else { continue };
            let amounts = record_type.amounts.iter().map(|&at| {
                let amount = stored_amount(value_in(record_type, version, at)).unwrap_or_default();
                if is_gone { -amount } else { amount }
            });
            self.sums.add(currency(version.record_type.role(Role::Currency), version.values), amounts);
        }
    }

    pub fn finish(self, record_type: &RecordType) -> ChangePreview {
        let changes = join_moves(record_type, self.preview.changes);
        ChangePreview { differences: self.sums.named(record_type), changes, ..self.preview }
    }
}

/// The place is part of a record's key, so pay that moves to another is one record retired and one inserted. To a person
/// it is one change, and is listed as one.
fn join_moves(record_type: &RecordType, changes: Vec<RecordChange>) -> Vec<RecordChange> {
    let is_place = |at: usize| matches!(record_type.columns[at].role, Some(Role::Jurisdiction | Role::Locality));
    let rest: Vec<&String> =
        record_type.key.iter().filter(|&&at| !is_place(at)).map(|&at| &record_type.columns[at].name).collect();
    if rest.len() == record_type.key.len() {
        return changes;
    }
    let mut joined: Vec<RecordChange> = Vec::new();
    // By the rest of the key, and by whether it is inserted: where a change that has no other half yet is listed.
    let mut unpaired = HashMap::<_, usize>::new();
    for change in changes {
        if let (Some(values), None) | (None, Some(values)) = (&change.before, &change.after) {
            let key: Vec<Option<String>> = rest.iter().map(|name| values.get(*name).cloned()).collect();
            let is_inserted = change.after.is_some();
            if let Some(other) = unpaired.remove(&(key.clone(), !is_inserted)) {
                let other = &mut joined[other];
                other.before = other.before.take().or(change.before);
                other.after = other.after.take().or(change.after);
                continue;
            }
            unpaired.insert((key, is_inserted), joined.len());
        }
        joined.push(change);
    }
    joined
}
