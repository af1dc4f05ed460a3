//! A row to a record, or to all of its reasons. No I/O.

use std::collections::BTreeMap;
use std::sync::Arc;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::cells::Cells;
use crate::mapping::Plan;
use crate::problem::Result;
use crate::read::Row;
use crate::rules::Tables;
use crate::schema::RecordType;
use crate::view::{DateOrder, DecimalMark, Fault, Reading, Settings};

/// How a file writes dates and numbers. None means that nothing in it depends on the answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Formats {
    pub date_order: Option<DateOrder>,
    pub decimal: Option<DecimalMark>,
    /// `date_order` and `decimal`, with their evidence.
    pub readings: Vec<Reading>,
}

/// What a file's cells prove about its dates and numbers.
pub(crate) struct Evidence {}

impl Evidence {
    pub fn new(record_type: &RecordType, plan: &Plan) -> Self {
        unimplemented!()
    }
    /// Takes each row that is not set aside.
    pub fn observe(&mut self, row: Row<'_>) {
        unimplemented!()
    }
    /// Fails with `ERR_AMBIGUOUS_DATE` or `ERR_AMBIGUOUS_NUMBER`, with choices and a hint.
    pub fn settle(&self, given: &Settings, saved: &Settings) -> Result<Formats> {
        unimplemented!()
    }
}

/// What a person has changed in one row.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edits {
    /// By field: text that takes the place of the file's. A number or date that proves its own form is read so;
    /// any other is read as the file's are. Any edit lifts `ERR_RAGGED_ROW` from a short row. A long row, or one with
    /// an unclosed quote, needs every required field that comes from a column.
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

#[derive(Clone)]
pub(crate) struct Validator {}

impl Validator {
    /// Fails with `ERR_USAGE` if a fixed value is not one that its field can have.
    pub fn new(
        record_type: Arc<RecordType>,
        plan: &Plan,
        formats: &Formats,
        tables: Arc<Tables>,
        adjustment: bool,
    ) -> Result<Self> {
        unimplemented!()
    }
    /// Fills `checked`, whose buffers are used again for each row.
    pub fn check(&mut self, row: Row<'_>, edits: Option<&Edits>, checked: &mut Checked) {
        unimplemented!()
    }
    /// The text that the field at `position` is read from, before any conversion.
    pub fn input(&self, row: Row<'_>, position: usize) -> String {
        unimplemented!()
    }
}
