//! Puts a flaw into words that name its column, the value and the remedy.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::flaws::Flaw;
use super::reader::Reader;
use crate::model::data::{Fault, FieldKind};
use crate::model::problem::Code;
use crate::model::types::{Bound, Form};
use crate::model::values::{Convention, Readings, mask_text, mask_value, quoted, spoken_date};

/// A fault keeps no more of a value than this many characters.
const LONGEST_VALUE: usize = 200;
const MOST_LISTED: usize = 8;

impl Reader {
    /// A fault in `columns`, whose message goes on from the value with `what`.
    #[cold]
    pub fn fault(&self, code: Code, written: &str, columns: &[usize], what: &str) -> Fault {
        let value = if self.field.personal { mask_value(written) } else { mask_text(written).into_owned() };
        let label = if columns.is_empty() { self.field.title.clone() } else { self.feed.headings(columns) };
        Fault {
            code,
            field: Some(self.field.name.clone()),
            columns: columns.to_vec(),
            message: if value.is_empty() {
                format!("{label} {what}")
            } else {
                format!("{label}: {} {what}", quoted(&value))
            },
            value: value.chars().take(LONGEST_VALUE).collect(),
        }
    }

    #[cold]
    pub fn flaw(&self, flaw: Flaw, written: &str, columns: &[usize]) -> Fault {
        let is_hashes = written.len() > 2 && written.bytes().all(|byte| byte == b'#');
        let (code, what): (Code, String) = match flaw {
            Flaw::Blank if self.field.is_clock() => {
                (Code::Required, "is blank. Fill it in, or say that a blank means zero for this source.".into())
            }
            Flaw::Blank => (Code::Required, "is blank. Fill it in.".into()),
            Flaw::NoFormulaValue => (
                Code::FormulaNoValue,
                "is a formula with no stored value. Open the workbook in Excel and save it, or enter the value.".into(),
            ),
            Flaw::MissingPunch => (Code::MissingPunch, format!("cannot be worked out. {written}. Enter the hours.")),
            Flaw::ErrorValue => (self.unreadable(), "is a spreadsheet's error, not a value. Enter the value.".into()),
            Flaw::Date(_) | Flaw::Number(_) | Flaw::DamagedId if is_hashes => {
                (self.unreadable(), "is what a spreadsheet shows when a column is too narrow. Enter the value.".into())
            }
            Flaw::Date(readings) => (Code::DateParse, self.date_words(readings)),
            Flaw::UnlikelyYear(year) => (Code::DateParse, format!("is in the year {year}. Correct the year.")),
            Flaw::Number(readings) => self.number_words(readings, written),
            Flaw::MoneyAsHours => (Code::NumberParse, "is money, not hours. Check which column has the hours.".into()),
            Flaw::UnknownSign => {
                (Code::NumberParse, "is marked as neither a debit nor a credit. Enter it with its sign.".into())
            }
            Flaw::TooManyMinutes => {
                (Code::NumberParse, "is not hours and minutes, as its column is. Enter it like 7:30.".into())
            }
            Flaw::NotWhole => (Code::NumberParse, "is not a whole number. Enter it without a fraction.".into()),
            Flaw::TooLarge => (Code::NumberParse, "is too large to be a real amount. Correct it.".into()),
            Flaw::Shortened => {
                (Code::NumberParse, "is in scientific notation, which may have lost digits. Enter it in full.".into())
            }
            Flaw::NotBoolean => {
                let (yes, no) = (self.field.true_values.first(), self.field.false_values.first());
                let words: Vec<&str> = yes.into_iter().chain(no).map(String::as_str).collect();
                (Code::BooleanParse, format!("is not a yes or a no. Enter {}.", words.join(" or ")))
            }
            Flaw::DamagedId => {
                (Code::DamagedId, "is a long id whose last digits a spreadsheet has lost. Enter the full id.".into())
            }
            Flaw::UnknownState => {
                (Code::UnknownJurisdiction, "is not a known state. Enter its two-letter code or its full name.".into())
            }
            Flaw::UnknownCurrency => {
                (Code::NotInList, "does not name one currency. Enter a three-letter code, such as USD.".into())
            }
            Flaw::Ssn(why) => (Code::Ssn, format!("is not a possible SSN: {why}. Check the employee's record.")),
            Flaw::Ein(why) => (Code::Ein, format!("is not a possible EIN: {why}. Check the employer's record.")),
            Flaw::RoutingNumber(why) => {
                (Code::RoutingNumber, format!("is not a possible routing number: {why}. Check the bank's details."))
            }
            Flaw::Pattern => (Code::Pattern, self.pattern_words(written)),
            Flaw::NotInList(which) => {
                let list = &self.lists[which];
                let more = if list.len() > MOST_LISTED { ", and so on" } else { "" };
                let first = list[..list.len().min(MOST_LISTED)].join(", ");
                (Code::NotInList, format!("is not one of the allowed values ({first}{more}). Correct it, or allow it."))
            }
            Flaw::Below(Bound::Date(day)) => (Code::OutOfRange, format!("is before {}. Correct it.", spoken_date(day))),
            Flaw::Above(Bound::Date(day)) => (Code::OutOfRange, format!("is after {}. Correct it.", spoken_date(day))),
            Flaw::Below(least) => (Code::OutOfRange, format!("is below the minimum of {least}. Correct it.")),
            Flaw::Above(most) => (Code::OutOfRange, format!("is above the maximum of {most}. Correct it.")),
            Flaw::TooShort(fewest) => (Code::OutOfRange, format!("has fewer than {fewest} characters. Correct it.")),
            Flaw::TooLong(most) => (Code::OutOfRange, format!("has more than {most} characters. Shorten it.")),
        };
        // The text of a formula is no value, and may quote anything. Nor is the reason for a missing punch.
        self.fault(
            code,
            if matches!(flaw, Flaw::NoFormulaValue | Flaw::MissingPunch) { "" } else { written },
            columns,
            &what,
        )
    }

    /// The code for a cell that holds no value of the field's kind.
    fn unreadable(&self) -> Code {
        match self.field.kind {
            FieldKind::Number | FieldKind::Integer => Code::NumberParse,
            FieldKind::Date => Code::DateParse,
            FieldKind::Boolean => Code::BooleanParse,
            FieldKind::String if self.field.form == Some(Form::Identifier) => Code::DamagedId,
            FieldKind::String => Code::FormulaNoValue,
        }
    }

    fn date_words(&self, readings: Readings<NaiveDate>) -> String {
        const REMEDY: &str = "Enter it like 2025-03-16.";
        match (readings.fits(), self.convention) {
            (false, _) if self.feed.is_range() => "is not a range of two real dates. Enter the date.".into(),
            (false, _) => format!("is not a real date. {REMEDY}"),
            (true, Some(Convention::American)) => {
                format!("is not a real date with the month first, as the others have it. {REMEDY}")
            }
            (true, Some(Convention::European)) => {
                format!("is not a real date with the day first, as the others have it. {REMEDY}")
            }
            (true, None) => format!("can be read as more than one date. {REMEDY}"),
        }
    }

    fn number_words(&self, readings: Readings<Decimal>, written: &str) -> (Code, String) {
        let what = match (readings.american, readings.european) {
            (Some(_), Some(_)) if self.field.personal => "can be read two ways. Enter it without separators.".into(),
            (Some(point), Some(comma)) => {
                let (point, comma) = (point.normalize(), comma.normalize());
                let what = format!("could be {point} or {comma}. Enter it with its cents, or set the decimal mark.");
                return (Code::AmbiguousNumber, what);
            }
            (None, Some(_)) => "is not a number with a decimal point, as the others are. Correct it.".into(),
            (Some(_), None) => "is not a number with a decimal comma, as the others are. Correct it.".into(),
            _ if self.field.is_clock() && written.contains(':') => {
                "is not hours and minutes. Enter it like 7:30 or 7.5.".into()
            }
            _ => "is not a number. Enter it in figures.".into(),
        };
        (Code::NumberParse, what)
    }

    fn pattern_words(&self, written: &str) -> String {
        let Some(pattern) = &self.field.constraints.pattern else { return String::new() };
        let is_digits = written.bytes().all(|byte| byte.is_ascii_digit());
        if is_digits && ["0", "00"].iter().any(|zeros| pattern.is_match(&format!("{zeros}{written}"))) {
            return "is too short: a spreadsheet may have dropped its leading zero. Enter it in full.".into();
        }
        match &self.field.example {
            Some(example) => format!("is not in the expected form. Enter it like {example}."),
            None => {
                let source = pattern.as_str().strip_prefix("^(?:").and_then(|inner| inner.strip_suffix(")$"));
                format!("does not match the pattern {}. Correct it.", source.unwrap_or(pattern.as_str()))
            }
        }
    }
}
