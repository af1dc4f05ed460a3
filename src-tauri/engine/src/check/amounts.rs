//! Reads a number field: one cell, or the sum of several.

use rust_decimal::Decimal;

use super::feed::Cell;
use super::flaws::{Flaw, is_error_value};
use super::line::{Checked, Value};
use super::reader::Reader;
use crate::model::data::FieldKind;
use crate::model::values::{
    Readings, Side, Written, is_absurd, plain_number, round_half_up, stored_amount, write_amount,
};
use crate::read::{CellKind, Row};

impl Reader {
    #[inline]
    pub fn number(&self, cell: Cell<'_>) -> Result<(Decimal, Option<&'static str>), Flaw> {
        self.figures(cell).or_else(|flaw| Ok((self.with_exponent(cell.text).ok_or(flaw)??, None)))
    }

    #[inline]
    fn figures(&self, cell: Cell<'_>) -> Result<(Decimal, Option<&'static str>), Flaw> {
        let Some(written) = Written::of(cell.text, self.field.is_clock()).filter(|_| cell.kind != CellKind::Date)
        else {
            return Err(Flaw::Number(Readings::certain(None)));
        };
        if self.field.is_clock() && written.currency.is_some() {
            return Err(Flaw::MoneyAsHours);
        }
        let amount = match (cell.kind, self.side) {
            (CellKind::Number, _) => written.with_point(),
            _ if cell.is_typed => written.readings().sole().or_else(|| written.readings().under(self.side)),
            (_, Some(Side::First)) => written.with_point(),
            (_, Some(Side::Second)) => written.with_comma(),
            (_, None) => written.readings().sole(),
        };
        match amount {
            Some(amount) if is_absurd(amount) && !self.may_be_long => Err(Flaw::TooLarge),
            Some(amount) => Ok((amount, written.currency)),
            None => Err(Flaw::Number(written.readings())),
        }
    }

    /// A spreadsheet shows 2450.50 as `2.45E+03`, so an exponent is read only where no place that counts is lost.
    #[cold]
    fn with_exponent(&self, text: &str) -> Option<Result<Decimal, Flaw>> {
        let (digits, exponent) = text.split_once(['e', 'E'])?;
        let (digits, exponent) = (stored_amount(&digits.replace(',', "."))?, exponent.parse::<i8>().ok()?);
        let places = i64::from(digits.scale()) - i64::from(exponent);
        let needed = if self.field.kind == FieldKind::Integer { Some(0) } else { self.field.places };
        Some(match plain_number(&format!("{digits}e{exponent}")) {
            _ if needed.is_some_and(|needed| places < i64::from(needed)) => Err(Flaw::Shortened),
            Some(amount) if !is_absurd(amount) => Ok(amount),
            _ => Err(Flaw::TooLarge),
        })
    }

    #[inline]
    pub fn write_number(
        &self,
        amount: Decimal,
        sign: Option<&'static str>,
        checked: &mut Checked,
    ) -> Result<Value, Flaw> {
        if self.field.kind == FieldKind::Integer && !amount.is_integer() {
            return Err(Flaw::NotWhole);
        }
        if self.field.places.is_some_and(|places| amount.scale() > places) {
            checked.rounded += u32::from(self.rounded(amount) != amount);
        }
        write_amount(&self.field, amount, &mut checked.values.text);
        Ok(Value::Number(amount, sign))
    }

    /// The amount as its record has it.
    pub fn rounded(&self, amount: Decimal) -> Decimal {
        self.field.places.map_or(amount, |places| round_half_up(amount, places))
    }

    /// Adds up its columns, each as its term says. A blank counts as zero unless all are.
    pub fn sum(&self, row: &Row<'_>, checked: &mut Checked) -> Value {
        let (mut total, mut sign, faults) = (None, None, checked.faults.len());
        for &column in &self.feed.columns {
            let cell = self.feed.cell(row, column);
            let term = self.feed.term(column);
            let read = match cell.kind {
                _ if term.is_some_and(|term| !term.counts_in(row.cells)) => Ok((Decimal::ZERO, None)),
                _ if cell.is_blank() => continue,
                CellKind::FormulaNoValue => Err(Flaw::NoFormulaValue),
                _ if cell.kind == CellKind::Error || is_error_value(cell.text) => Err(Flaw::ErrorValue),
                _ => self.number(cell).and_then(|(figure, sign)| match term {
                    Some(term) => Ok((term.applied_to(figure, row.cells).ok_or(Flaw::UnknownSign)?, sign)),
                    None => Ok((figure, sign)),
                }),
            };
            match read {
                Ok((amount, its_sign)) => {
                    total = Some(amount.saturating_add(total.unwrap_or_default()));
                    sign = its_sign.filter(|&its_sign| its_sign != "$" && its_sign != "USD").or(sign).or(its_sign);
                }
                Err(flaw) => checked.faults.push(self.flaw(flaw, cell.text, &[column])),
            }
        }
        match total {
            _ if checked.faults.len() > faults => Value::Unread,
            None => self.blank(checked),
            Some(total) => {
                let start = checked.values.text.len();
                let read = if is_absurd(total) { Err(Flaw::TooLarge) } else { self.write_number(total, sign, checked) };
                let may_fail = read.is_err() || self.is_constrained;
                self.finish(read, start, &if may_fail { total.to_string() } else { String::new() }, checked)
            }
        }
    }
}
