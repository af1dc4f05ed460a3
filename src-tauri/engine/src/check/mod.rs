//! A row to a record, or to all of its reasons. No I/O.

mod amounts;
mod checks;
mod day_numbers;
mod evidence;
mod feed;
mod flaws;
mod reader;
mod shape;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use self::checks::Checks;
use self::reader::{Memory, Reader, Value};
use self::shape::{Fit, Shape, Widths};
use crate::mapping::Plan;
use crate::model::cells::Cells;
use crate::model::data::{DateOrder, DecimalMark, Fault, Reading};
use crate::model::problem::Result;
use crate::model::types::RecordType;
use crate::read::Row;
use crate::rules::Tables;

pub(crate) use self::evidence::Evidence;

/// How a file writes dates and numbers. None means that nothing in it depends on the answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Formats {
    pub date_order: Option<DateOrder>,
    pub decimal: Option<DecimalMark>,
    /// `date_order` and `decimal`, with their evidence.
    pub readings: Vec<Reading>,
    /// How wide a text file's ordinary rows are.
    pub widths: Option<Widths>,
}

/// What a person has changed in one row.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edits {
    /// By field: text that takes the place of the file's. A number or date that proves its own form is read so;
    /// any other is read as the file's are. Any edit lifts `ERR_RAGGED_ROW` from a short row. A long row, or one with
    /// an unclosed quote, needs every required field that comes from a column, and its optional fields are blank
    /// unless they are given.
    pub values: BTreeMap<String, String>,
    /// Negative amounts are allowed.
    pub adjustment: bool,
}

/// One row, checked. It is a record when it has no faults.
#[derive(Debug, Clone, Default)]
pub(crate) struct Checked {
    /// One for each column of the type, in canonical form: blank where the value is blank or cannot be read. A value
    /// that was read and then refused, such as a negative amount, is there. A row whose cells may have slipped
    /// (too long, or an unclosed quote) has its values read as they lie, but no amounts.
    pub values: Cells,
    /// One for each of the type's `amounts`, before rounding. Blank is zero; None cannot be read.
    pub amounts: Vec<Option<Decimal>>,
    pub faults: Vec<Fault>,
    /// How many values were rounded.
    pub rounded: u32,
    /// Pay carried a currency sign other than `$`.
    pub foreign_currency: bool,
}

/// What is the same for every row of a file.
struct Setup {
    record_type: Arc<RecordType>,
    /// One for each field.
    readers: Vec<Reader>,
    shape: Shape,
    checks: Checks,
    adjustment: bool,
}

/// Checks the rows of one file. Each thread takes a clone.
#[derive(Clone)]
pub(crate) struct Validator {
    setup: Arc<Setup>,
    memories: Vec<Memory>,
    /// The current row's, one for each column.
    values: Vec<Value>,
    scratch: String,
}

impl Validator {
    /// Fails with `ERR_USAGE` if a fixed value is not one that its field can have.
    pub fn new(
        record_type: Arc<RecordType>,
        plan: &Plan,
        formats: &Formats,
        tables: Arc<Tables>,
        adjustment: bool,
    ) -> Result<Self> {
        let reader = |position| Reader::new(&record_type, position, plan, formats, &tables);
        let readers = (0..record_type.field_count).map(reader).collect::<Result<Vec<_>>>()?;
        let memories = vec![Memory::default(); readers.len()];
        let (shape, checks) = (Shape::new(&record_type, plan, formats.widths), Checks::new(&record_type, tables));
        let setup = Arc::new(Setup { record_type, readers, shape, checks, adjustment });
        Ok(Self { setup, memories, values: Vec::new(), scratch: String::new() })
    }

    /// Fills `checked`, whose buffers are used again for each row.
    pub fn check(&mut self, row: Row<'_>, edits: Option<&Edits>, checked: &mut Checked) {
        let setup = &*self.setup;
        checked.values.clear();
        checked.faults.clear();
        (checked.rounded, checked.foreign_currency) = (0, false);
        self.values.clear();

        let as_read = setup.shape.fit(&row);
        let fit = setup.vouched(as_read, edits);
        let is_retyped = fit == Fit::Whole && matches!(as_read, Fit::Long | Fit::UnclosedQuote);
        for (reader, memory) in setup.readers.iter().zip(&mut self.memories) {
            let value = match edits.and_then(|edits| reader.edit(&row, edits)) {
                Some(typed) => reader.read_typed(typed, checked),
                None if is_retyped && reader.is_left_out(edits) => reader.read_typed("", checked),
                None if fit == Fit::Short && reader.feed.is_cut_off(&row) => Value::Unread,
                None => reader.read(&row, memory, checked),
            };
            checked.values.end_cell();
            self.values.push(value);
        }
        let adjustment = setup.adjustment || edits.is_some_and(|edits| edits.adjustment);
        setup.checks.run(&setup.readers, &row, adjustment, &mut self.values, &mut self.scratch, checked);

        checked.amounts.clear();
        checked.amounts.extend(setup.record_type.amounts.iter().map(|&position| self.values[position].amount()));
        if fit != Fit::Whole {
            if fit != Fit::Short {
                // Whatever else looks wrong is only the cells having slipped.
                checked.faults.clear();
                checked.amounts.fill(None);
                (checked.rounded, checked.foreign_currency) = (0, false);
            }
            let needed = setup.unconfirmed(edits).map(|reader| reader.field.title.as_str());
            checked.faults.insert(0, setup.shape.fault(&row, fit, &needed.collect::<Vec<_>>()));
        }
    }

    /// The text that the field at `position` is read from, before any conversion.
    pub fn input(&self, row: Row<'_>, position: usize) -> String {
        self.setup.readers.get(position).map(|reader| reader.feed.written(&row)).unwrap_or_default()
    }
}

impl Setup {
    /// Whether the row's cells are under their headings, or a person has vouched for them.
    #[inline]
    fn vouched(&self, as_read: Fit, edits: Option<&Edits>) -> Fit {
        match as_read {
            fit if edits.is_none_or(|edits| edits.values.is_empty()) => fit,
            Fit::Short => Fit::Whole,
            _ if self.unconfirmed(edits).next().is_none() => Fit::Whole,
            fit => fit,
        }
    }

    /// The required fields that come from a column, and that no edit gives.
    fn unconfirmed<'a>(&'a self, edits: Option<&'a Edits>) -> impl Iterator<Item = &'a Reader> {
        self.readers.iter().filter(move |reader| reader.field.required && reader.is_left_out(edits))
    }
}
