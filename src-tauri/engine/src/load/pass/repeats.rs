//! Rows that share a key: quarantined, kept side by side, or added up.

use std::collections::{BTreeSet, HashMap};
use std::str::FromStr;

use rust_decimal::Decimal;

use super::partial_keys::Doubts;
use super::validators::columns_of;
use crate::ledger::books::{Entry, Kind, push_occurrence};
use crate::ledger::loads::StoredLoad;
use crate::load::sums::amounts_of;
use crate::model::cells::{Cells, Line};
use crate::model::data::{Fault, Repeats};
use crate::model::problem::{Code, Result};
use crate::model::types::{RecordType, Role};
use crate::model::values::{quoted, write_amount};

/// What other rows mean for a row.
#[derive(Debug, Clone)]
pub(crate) enum Decision {
    Duplicate {
        other: u64,
        count: u64,
    },
    /// A field that must be unique has the same value in another row.
    Shared {
        field: usize,
        other: u64,
    },
    /// It would be added to this quarantined row.
    Incomplete(u64),
    AddedTo(u64),
    /// It is the first of this many rows, which come to these values.
    Sum(Box<Cells>, u64),
}

impl Decision {
    /// None if the row is still accepted.
    pub fn fault(&self, load: &StoredLoad, values: Line<'_>) -> Option<Fault> {
        let record_type = &load.record_type;
        let whole_row = |code, message| Fault { code, field: None, columns: Vec::new(), value: String::new(), message };
        match *self {
            Self::Duplicate { other, count } => {
                let filled = record_type.key.iter().filter(|&&at| !columns_of(&load.plan, at).is_empty());
                let titles: Vec<&str> = filled.map(|&at| record_type.columns[at].title.as_str()).collect();
                let others = if count > 2 { format!(" and {} more have", count - 2) } else { " has".into() };
                let key = if titles.is_empty() { "key".into() } else { titles.join(", ") };
                let remedy = Code::DuplicateKey.remedy();
                Some(whole_row(Code::DuplicateKey, format!("Row {other}{others} the same {key}. {remedy}")))
            }
            Self::Shared { field: at, other } => {
                let (field, value) = (&record_type.columns[at], record_type.shown(at, values.get(at)));
                let message = format!("{}: {} is in row {other} too, and must be unique.", field.title, quoted(&value));
                let columns = columns_of(&load.plan, at).to_vec();
                Some(Fault { code: Code::DuplicateKey, field: Some(field.name.clone()), columns, value, message })
            }
            Self::Incomplete(other) => Some(whole_row(
                Code::IncompleteSum,
                format!(
                    "It belongs in a sum with row {other}, which has a problem. Fix that row, and this one follows."
                ),
            )),
            Self::AddedTo(_) | Self::Sum(..) => None,
        }
    }
}

/// What reading the rows one by one has left to settle.
pub(crate) struct Repeated {
    pub repeats: Repeats,
    /// Quarantined rows without a whole key, which may belong in a sum.
    pub doubts: Doubts,
    /// By row: the first rows with a value that should have been unique.
    pub refused: HashMap<u64, Decision>,
}

/// Settles one key after another.
pub(crate) struct Settler<'a> {
    record_type: &'a RecordType,
    repeated: &'a Repeated,
    pub decisions: Vec<(u64, Decision)>,
    /// The fields, other than amounts, in which the rows of some sum differ.
    pub differing: BTreeSet<usize>,
}

type Emit<'a> = dyn FnMut(&Entry<'_>) -> Result<()> + 'a;

/// Without what only sorting needs.
#[inline]
fn record(entry: Entry<'_>) -> Entry<'_> {
    Entry { exact: "", row_hash: 0, ..entry }
}

impl<'a> Settler<'a> {
    pub fn new(record_type: &'a RecordType, repeated: &'a Repeated) -> Self {
        let decisions = repeated.refused.iter().map(|(&row, decision)| (row, decision.clone())).collect();
        Self { record_type, repeated, decisions, differing: BTreeSet::new() }
    }

    #[inline]
    fn is_sound(&self, entry: &Entry<'_>) -> bool {
        entry.kind == Kind::Carry
            && (self.repeated.refused.is_empty() || !self.repeated.refused.contains_key(&entry.row))
    }

    /// Takes every entry with one key, and gives the records that they make.
    #[inline]
    pub fn settle<'e>(
        &mut self,
        mut group: impl ExactSizeIterator<Item = Entry<'e>>,
        emit: &mut Emit<'_>,
    ) -> Result<()> {
        let Some(first) = group.next() else { return Ok(()) };
        if group.len() == 0 && (self.repeated.doubts.is_empty() || first.adjustment) {
            return if self.is_sound(&first) { emit(&record(first)) } else { Ok(()) };
        }
        let mut members: Vec<Entry<'_>> = std::iter::once(first).chain(group).collect();
        members.sort_by_key(|member| member.row);
        let mut copies: HashMap<u64, u32> = HashMap::new();
        members.iter().for_each(|member| *copies.entry(member.row_hash).or_default() += 1);
        members.iter_mut().for_each(|member| member.identical_rows = u32::from(copies[&member.row_hash] > 1));
        let currency = self.record_type.role(Role::Currency);
        let one_currency = members.iter().all(|member| member.values.at(currency) == first.values.at(currency));
        match self.repeated.repeats {
            Repeats::Keep => self.keep(&members, emit),
            Repeats::Sum if one_currency => self.sum(&members, emit),
            Repeats::Quarantine | Repeats::Sum => {
                let count = members.len() as u64;
                for (at, member) in members.iter().enumerate() {
                    let other = members[usize::from(at == 0)].row;
                    self.decisions.push((member.row, Decision::Duplicate { other, count }));
                }
                Ok(())
            }
        }
    }

    /// A faulty row keeps its place, so that fixing it moves no other record.
    fn keep(&self, members: &[Entry<'_>], emit: &mut Emit<'_>) -> Result<()> {
        for (occurrence, member) in members.iter().enumerate().filter(|(_, member)| self.is_sound(member)) {
            let mut key = member.key.to_owned();
            push_occurrence(occurrence, &mut key);
            emit(&Entry { key: &key, ..record(*member) })?;
        }
        Ok(())
    }

    fn sum(&mut self, members: &[Entry<'_>], emit: &mut Emit<'_>) -> Result<()> {
        let (record_type, first) = (self.record_type, members[0]);
        let faulty = members.iter().find(|member| !self.is_sound(member)).map(|member| member.row);
        if let Some(faulty) = faulty.or_else(|| self.repeated.doubts.find(|at| first.values.get(at), false)) {
            let sound: Vec<u64> =
                members.iter().filter(|member| self.is_sound(member)).map(|member| member.row).collect();
            self.decisions.extend(sound.into_iter().map(|row| (row, Decision::Incomplete(faulty))));
            return Ok(());
        }
        if members.len() == 1 {
            return emit(&record(first));
        }
        let mut sums = vec![Decimal::ZERO; record_type.amounts.len()];
        for member in members {
            let mut exact = member.exact.split_whitespace().map(|text| Decimal::from_str(text).ok());
            for (sum, rounded) in sums.iter_mut().zip(amounts_of(record_type, member.values)) {
                *sum = sum.saturating_add(exact.next().flatten().unwrap_or(rounded));
            }
        }
        let mut values = Cells::default();
        for (at, field) in record_type.columns.iter().enumerate() {
            let mut filled = members.iter().map(|member| member.values.get(at)).filter(|value| !value.is_empty());
            match (filled.next(), record_type.amounts.iter().position(|&amount| amount == at)) {
                (None, _) => {}
                (Some(_), Some(index)) => write_amount(field, sums[index], &mut values.text),
                (Some(value), None) => {
                    values.text.push_str(value);
                    self.differing.extend(filled.any(|other| other != value).then_some(at));
                }
            }
            values.end_cell();
        }
        emit(&Entry {
            values: values.line(),
            foreign_currency: members.iter().any(|member| member.foreign_currency),
            identical_rows: members.iter().map(|member| member.identical_rows).sum(),
            ..record(first)
        })?;
        self.decisions.extend(members[1..].iter().map(|member| (member.row, Decision::AddedTo(first.row))));
        self.decisions.push((first.row, Decision::Sum(Box::new(values), members.len() as u64)));
        Ok(())
    }
}
