//! Exchange rates into one base currency, by day.

use std::collections::{BTreeMap, HashMap};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::stored::{StoredTable, bad_table, date, number};
use crate::model::problem::Result;
use crate::model::values::spoken_date;

pub(super) const DEFAULT_BASE_CURRENCY: &str = "USD";
/// Banks publish no rate at weekends and on holidays, so one from this many days before will do.
pub(crate) const FX_DAYS_BACK: i64 = 7;

#[derive(Debug)]
pub(crate) struct ExchangeRates {
    pub(super) base: String,
    rates: HashMap<String, BTreeMap<NaiveDate, Decimal>>,
}

impl ExchangeRates {
    pub(super) fn new(table: &StoredTable) -> Result<Self> {
        let base = table.base_currency.as_deref().unwrap_or(DEFAULT_BASE_CURRENCY);
        let mut rates: HashMap<String, BTreeMap<NaiveDate, Decimal>> = HashMap::new();
        for [day, currency, rate] in table.cells() {
            let (day, rate) = (date(day)?, number(rate)?);
            if currency == base && rate != Decimal::ONE {
                return Err(bad_table(format!(
                    "The table gives {base} a rate of {rate}, but {base} is the base currency. Say which currency the \
                     rates are in."
                )));
            }
            let earlier = rates.entry(currency.to_owned()).or_default().insert(day, rate);
            if let Some(earlier) = earlier.filter(|&earlier| earlier != rate) {
                let day = spoken_date(day);
                return Err(bad_table(format!("{currency} has two rates on {day}: {earlier} and {rate}. Remove one.")));
            }
        }
        Ok(Self { base: base.to_owned(), rates })
    }

    /// The rate of that day, or the latest in the seven days before it, with its own date.
    pub fn on(&self, currency: &str, day: NaiveDate) -> Option<(NaiveDate, Decimal)> {
        let (&found, &rate) = self.rates.get(currency)?.range(..=day).next_back()?;
        ((day - found).num_days() <= FX_DAYS_BACK).then_some((found, rate))
    }
}
