//! What goes into the check of one line, and what comes out.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::model::cells::Cells;
use crate::model::data::{DateOrder, DecimalMark, Fault, Reading};
use crate::shape::Widths;

/// How a file writes dates and numbers. None means that nothing in it depends on the answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Formats {
    pub date_order: Option<DateOrder>,
    pub decimal: Option<DecimalMark>,
    /// `date_order` and `decimal`, with their evidence.
    pub readings: Vec<Reading>,
    /// How wide a text file's ordinary rows are.
    pub widths: Option<Widths>,
    /// The order of the dates in a column of work days that is checked, and not read into the records.
    #[serde(default)]
    pub work_day_order: Option<DateOrder>,
    /// Employee ids are written as a data frame writes whole numbers, `40110.0`, and are read without the `.0`.
    #[serde(default)]
    pub ids_are_floats: bool,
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

/// What was read, as far as the checks across fields need to know.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Value {
    Blank,
    /// It has a fault, so no other check should build on it.
    Unread,
    Text,
    Date(NaiveDate),
    /// Before rounding, with the currency sign that it carried.
    Number(Decimal, Option<&'static str>),
}

impl Value {
    #[inline]
    pub fn amount(self) -> Option<Decimal> {
        match self {
            Value::Blank => Some(Decimal::ZERO),
            Value::Number(amount, _) => Some(amount),
            Value::Unread | Value::Text | Value::Date(_) => None,
        }
    }
}
