//! Record types, and the parsing of single values. No I/O.

use std::sync::Arc;

use rust_decimal::Decimal;

use crate::cells::Line;
use crate::problem::Result;
use crate::view::{DateOrder, DecimalMark, FieldKind, TypeDraft, TypeInfo};

/// What a field means to the pipeline, which never goes by a field's or a type's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Person,
    PersonName,
    PeriodStart,
    PeriodEnd,
    Run,
    Pay,
    Hours,
    Jurisdiction,
    Locality,
    EarningCode,
    Department,
    PayDate,
    Ssn,
    Currency,
    Amount,
    /// Derived: the id of the rule in force.
    Rule,
    /// Derived: the amount in the base currency.
    BaseAmount,
}

#[derive(Debug, Clone)]
pub(crate) struct Field {
    pub name: String,
    pub title: String,
    pub kind: FieldKind,
    pub role: Option<Role>,
    pub required: bool,
    /// Names a person or an account: left out of logs and notes, and masked on request.
    pub personal: bool,
    /// An SSN or bank number: masked on screen and in reports too.
    pub secret: bool,
    /// No two rows of a file may share a value.
    pub unique: bool,
    /// The decimal places that it is rounded to.
    pub places: Option<u32>,
    pub aliases: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct RecordType {
    pub name: String,
    pub version: u32,
    /// The type file, as given.
    pub json: String,
    /// A record's values come in this order: the fields that are read from a file, then the derived ones.
    pub columns: Vec<Field>,
    pub field_count: usize,
    /// Positions in `columns`. Empty for a type without a key.
    pub key: Vec<usize>,
    /// The numbers that are totalled and summed, derived ones included.
    pub amounts: Vec<usize>,
    /// The columns that the report totals by.
    pub breakdowns: Vec<usize>,
    pub max_reject_rate: Decimal,
    pub default_decimal: Option<DecimalMark>,
    /// A changed record is taken without a question.
    pub merges_unasked: bool,
}

/// One column of `canonical.csv`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OutputColumn {
    Value(usize),
    Checksum,
    RowIndex,
}

impl RecordType {
    pub fn parse(json: &str, fallback_name: &str, version: u32) -> Result<Self> {
        unimplemented!()
    }
    pub fn built_in() -> &'static [Arc<Self>] {
        unimplemented!()
    }
    pub fn fields(&self) -> &[Field] {
        &self.columns[..self.field_count]
    }
    /// The position of a field or derived column.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|field| field.name == name)
    }
    pub fn role(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|field| field.role == Some(role))
    }
    /// Whether its records belong to a person, a period and a run.
    pub fn pays_people(&self) -> bool {
        unimplemented!()
    }
    pub fn output_columns(&self) -> Vec<(&str, OutputColumn)> {
        unimplemented!()
    }
    pub fn info(&self) -> TypeInfo {
        unimplemented!()
    }
    /// The record's checksum. `scratch` only saves an allocation.
    pub fn checksum(&self, values: Line<'_>, scratch: &mut Vec<u8>) -> [u8; 32] {
        unimplemented!()
    }
    /// A value of the column at `position` as it may be shown on screen or in a report.
    pub fn shown(&self, position: usize, value: &str) -> String {
        unimplemented!()
    }
}

/// The type file for a filled-in form.
pub(crate) fn type_file(draft: &TypeDraft) -> Result<String> {
    unimplemented!()
}

/// Masks whatever looks like an SSN or a bank number in any text.
pub(crate) fn mask_text(text: &str) -> std::borrow::Cow<'_, str> {
    unimplemented!()
}
/// Masks a whole personal value, keeping the last four digits of a number.
pub(crate) fn mask_value(value: &str) -> String {
    unimplemented!()
}
/// None if it is not a date, or could be two and `order` does not say which.
pub(crate) fn parse_date(text: &str, order: Option<DateOrder>) -> Option<chrono::NaiveDate> {
    unimplemented!()
}
/// The two halves of a date range, as written, wherever in `text` it is.
pub(crate) fn find_date_range(text: &str) -> Option<(&str, &str)> {
    unimplemented!()
}
/// An exact amount. `clock` also reads `7:30` as 7.5. None if it is not a number, or is ambiguous under `Mixed`.
pub(crate) fn parse_number(text: &str, mark: DecimalMark, clock: bool) -> Option<Decimal> {
    unimplemented!()
}
/// The two-letter code of a state, DC or territory, from its code or name.
pub(crate) fn state_code(text: &str) -> Option<&'static str> {
    unimplemented!()
}
/// Reads back an amount that Vouch wrote; blank is None. Fast.
pub(crate) fn stored_amount(text: &str) -> Option<Decimal> {
    unimplemented!()
}
/// Rounds half up to the field's places, and appends the canonical text (`2450.50`, `80.00`, `5.5833`).
pub(crate) fn write_amount(field: &Field, amount: Decimal, out: &mut String) {
    unimplemented!()
}
