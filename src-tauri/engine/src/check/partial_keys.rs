//! Which records a quarantined row may be about, going by what can be read of it.

use std::collections::{BTreeMap, HashMap};

use crate::model::cells::Line;
use crate::model::data::{Fault, FieldKind};
use crate::model::people::person;
use crate::model::problem::Code;
use crate::model::types::{RecordType, Role};
use crate::model::values::clean;
use crate::read::Row;

/// Positions of fields, each with its value.
type Known = Vec<(usize, String)>;

/// Whether a row's cells may lie under the wrong headings.
pub(crate) fn has_slipped(faults: &[Fault]) -> bool {
    faults.iter().any(|fault| matches!(fault.code, Code::RaggedRow | Code::UnclosedQuote))
}

pub(crate) fn is_faulty(record_type: &RecordType, position: usize, faults: &[Fault]) -> bool {
    let field = &record_type.columns[position];
    let in_period = matches!(field.role, Some(Role::PeriodStart | Role::PeriodEnd));
    faults
        .iter()
        .any(|fault| fault.field.as_ref() == Some(&field.name) || in_period && fault.code == Code::PeriodReversed)
}

/// Any part of a key may have lost its zeros or its letter case, as an id may.
fn folded(value: &str) -> String {
    person(value).to_uppercase()
}

/// What can be read of the keys of quarantined rows.
#[derive(Default)]
pub(crate) struct PartialKeys {
    /// The field that best says whose record it is, and the others that are compared.
    anchor: Option<usize>,
    fields: Vec<usize>,
    /// By the anchor's value, or None where that cannot be read: what is known of each row, and the row.
    rows: HashMap<Option<String>, BTreeMap<Known, u64>>,
}

impl PartialKeys {
    pub fn new(record_type: &RecordType, fields: Vec<usize>) -> Self {
        let is_name =
            |at: &usize| record_type.columns[*at].required && record_type.columns[*at].kind == FieldKind::String;
        let anchor =
            record_type.role(Role::Person).or(fields.iter().copied().find(is_name)).or(fields.first().copied());
        Self { anchor, fields, rows: HashMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn add(&mut self, record_type: &RecordType, row: Row<'_>, values: Line<'_>, faults: &[Fault]) {
        let mut note = |anchor, known| {
            self.rows.entry(anchor).or_default().entry(known).or_insert(row.index);
        };
        if has_slipped(faults) {
            // Any of its cells may be the anchor, and an unclosed quote joins several into one.
            let cells = row
                .cells
                .iter()
                .flat_map(|cell| cell.split([',', ';', '\t', '|', '"']))
                .chain([values.at(self.anchor)]);
            return cells
                .map(clean)
                .filter(|cell| !cell.is_empty())
                .for_each(|cell| note(Some(folded(cell)), Vec::new()));
        }
        let known = |at: usize| (!is_faulty(record_type, at, faults)).then(|| (at, folded(values.get(at))));
        note(
            self.anchor.and_then(known).map(|(_, value)| value),
            self.fields.iter().filter_map(|&at| known(at)).collect(),
        );
    }

    /// A quarantined row that may be about the record with these values. With `nameless`, also one whose anchor cannot
    /// be read.
    pub fn find<'v>(&self, value: impl Fn(usize) -> &'v str, nameless: bool) -> Option<u64> {
        let anchors = [Some(self.anchor.map(|at| folded(value(at)))), nameless.then_some(None)];
        let mut rows = anchors.iter().flatten().filter_map(|anchor| self.rows.get(anchor)).flatten();
        rows.find(|(known, _)| known.iter().all(|(at, known)| *known == folded(value(*at)))).map(|(_, &row)| row)
    }
}
