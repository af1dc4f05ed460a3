//! What can be wrong with one value.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::model::types::Bound;
use crate::model::values::Readings;

#[derive(Debug, Clone, Copy)]
pub(super) enum Flaw {
    Blank,
    NoFormulaValue,
    /// Clock times give no hours. The cell says why.
    MissingPunch,
    ErrorValue,
    /// With what it would be in each order, or with each mark.
    Date(Readings<NaiveDate>),
    Number(Readings<Decimal>),
    /// A real date, in a year that is surely a slip of the keys.
    UnlikelyYear(i32),
    MoneyAsHours,
    /// `8.75` in a column where the point comes before the minutes.
    TooManyMinutes,
    /// Its mark is neither a debit's nor a credit's.
    UnknownSign,
    NotWhole,
    TooLarge,
    Shortened,
    NotBoolean,
    DamagedId,
    UnknownState,
    UnknownCurrency,
    Ssn(&'static str),
    Ein(&'static str),
    RoutingNumber(&'static str),
    Pattern,
    /// With the position of the list that lacks it.
    NotInList(usize),
    Below(Bound),
    Above(Bound),
    TooShort(usize),
    TooLong(usize),
}

/// Whether it is what a spreadsheet writes in a text file in place of a value that it could not work out or show.
#[inline]
pub(super) fn is_error_value(text: &str) -> bool {
    const ERRORS: [&str; 10] =
        ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];
    text.starts_with('#') && ERRORS.contains(&text)
}
