//! Rows that a person dismissed, or accepted as adjustments, in earlier loads. Sending them again does not ask again.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::earlier_fixes::{related_fixed_loads, replaced_loads};
use crate::check::{Checked, Validator};
use crate::ledger::Ledger;
use crate::ledger::loads::{Inherited, RowAsSent, State, StoredLoad, Tag};
use crate::model::problem::Result;
use crate::model::types::RecordType;
use crate::model::values::clean;
use crate::read::Row;

/// By the hash of a row's values as sent, and its occurrence among the rows with those values.
#[derive(Default)]
pub(crate) struct StandingDecisions(HashMap<(u64, u32), Inherited>);

impl StandingDecisions {
    pub fn find(ledger: &Ledger, load: &StoredLoad) -> Result<Self> {
        let mut decisions = HashMap::new();
        let fixed = related_fixed_loads(ledger, load)?;
        let replaced = if fixed.is_empty() { HashSet::new() } else { replaced_loads(ledger, load)? };
        for earlier in fixed {
            let id = &earlier.state.id;
            for tag in [Tag::Quarantined, Tag::Fixed] {
                ledger.each_outcome(earlier.revision, tag, &mut |outcome| {
                    let note = outcome.note()?;
                    let Some(sent) = note.as_sent else { return Ok(()) };
                    let mut inherited = Inherited { load: id.clone(), ..Inherited::default() };
                    match outcome.state {
                        State::Dismissed => inherited.dismissed = note.remark,
                        State::Accepted if replaced.contains(id) => {
                            (inherited.adjustment, inherited.values) = (true, note.edits.unwrap_or_default().values);
                        }
                        // An adjustment takes no other's place, so accepting it again would count it twice.
                        State::Accepted => inherited.dismissed = Some("It counts already, as an adjustment".into()),
                        _ => return Ok(()),
                    }
                    let values = sent.values.iter().map(|(name, value)| (name.as_str(), value.as_str()));
                    decisions.insert((hash_values(values), sent.occurrence), inherited);
                    Ok(())
                })?;
            }
        }
        Ok(Self(decisions))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn consult(&self, identity: (u64, u32)) -> Option<Inherited> {
        self.0.get(&identity).cloned()
    }
}

/// The same whatever the order of the fields.
fn hash_values<'v>(values: impl Iterator<Item = (&'v str, &'v str)>) -> u64 {
    values.fold(0, |sum: u64, named| {
        let mut hasher = DefaultHasher::new();
        named.hash(&mut hasher);
        sum.wrapping_add(hasher.finish())
    })
}

/// A row's fields that are not blank, as a later file's row is compared with it.
pub(super) struct SentValues<'a> {
    record_type: &'a RecordType,
    checked: &'a Checked,
    /// The position and text of each field that cannot be read.
    unread: Vec<(usize, String)>,
}

impl<'a> SentValues<'a> {
    pub fn new(record_type: &'a RecordType, validator: &Validator, row: Row<'_>, checked: &'a Checked) -> Self {
        let blank = (0..record_type.field_count)
            .filter(|&at| !checked.faults.is_empty() && checked.values.line().get(at).is_empty());
        let unread = blank.map(|at| (at, clean(&validator.input(row, at)).to_owned())).collect();
        Self { record_type, checked, unread }
    }

    fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let (fields, values) = (self.record_type.fields(), self.checked.values.line());
        let read = fields.iter().enumerate().map(move |(at, field)| (field.name.as_str(), values.get(at)));
        let unread = self.unread.iter().map(|(at, text)| (fields[*at].name.as_str(), text.as_str()));
        read.chain(unread).filter(|(_, value)| !value.is_empty())
    }

    pub fn hash(&self) -> u64 {
        hash_values(self.iter())
    }

    pub fn to_stored(&self, occurrence: u32) -> RowAsSent {
        RowAsSent { values: self.iter().map(|(name, value)| (name.into(), value.into())).collect(), occurrence }
    }
}
