//! A checked reference table in the form in which it is kept.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::columns::template;
use super::matching::TableMapping;
use super::sheet::Sheet;
use super::{DEFAULT_BASE_CURRENCY, Tables, ecb};
use crate::model::data::{DateOrder, TableKind, TablePage};
use crate::model::people::searchable;
use crate::model::problem::{Code, Problem, Result};
use crate::model::values::{currency_code, parse_date, quoted, stored_amount, trim};
use crate::read::Row;

const STARTER_RULES: &str = include_str!("../../assets/rules/us-minimum-wage.csv");
const STARTER_NOTE: &str = include_str!("../../assets/rules/us-minimum-wage.txt");

/// A checked table in its stored form: its kind's own columns, ISO dates and plain numbers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredTable {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// For exchange rates.
    pub base_currency: Option<String>,
}

pub(super) fn bad_table(message: impl Into<String>) -> Problem {
    Problem::new(Code::BadTable, message)
}

impl StoredTable {
    /// Checks a table as a person saved it. Overlaps are `ERR_RULE_OVERLAP`, and other faults `ERR_BAD_TABLE`.
    pub fn parse(
        mapping: &TableMapping<'_>,
        rows: &[Row<'_>],
        date_order: Option<DateOrder>,
        base_currency: Option<&str>,
    ) -> Result<Self> {
        let TableMapping { kind, headers, .. } = *mapping;
        let base = (kind == TableKind::Fx).then(|| base(base_currency)).transpose()?;
        let mut sheet = Sheet::new(headers, rows)?;
        let rows = match base.zip(ecb::CurrencyColumns::of(headers)) {
            Some((base, layout)) => layout.rows(&mut sheet, base, date_order)?,
            None => own_rows(mapping, &mut sheet, date_order)?,
        };
        if rows.is_empty() {
            return Err(Problem::new(Code::EmptyFile, "The table has headings and no rows."));
        }
        let table = Self::of(kind, rows, base);
        Tables::default().add(kind, &table)?;
        Ok(table)
    }

    fn of(kind: TableKind, rows: Vec<Vec<String>>, base_currency: Option<&str>) -> Self {
        let columns = template(kind).into_iter().map(str::to_owned).collect();
        Self { columns, rows, base_currency: base_currency.map(str::to_owned) }
    }

    /// The rules that ship with Vouch, and a note of their sources and limits.
    pub fn starter_rules() -> (Self, &'static str) {
        // The file is in the stored form already, which a test checks.
        let rows = STARTER_RULES.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect();
        (Self::of(TableKind::Rules, rows, None), STARTER_NOTE.trim_end())
    }

    /// What to say beside a version that was imported from a file.
    pub fn note(&self, mapping: &TableMapping<'_>) -> String {
        if let Some(base) = &self.base_currency {
            return format!("Each rate is the {base} for one unit of its currency.");
        }
        let unread: Vec<String> = mapping.ignored().iter().take(10).map(|heading| quoted(heading)).collect();
        let unread = (!unread.is_empty()).then(|| format!("Not read: {}.", unread.join(", ")));
        let gaps = (mapping.kind == TableKind::Rules).then(|| super::wages::one_day_gaps(self)).flatten();
        gaps.into_iter().chain(unread).collect::<Vec<_>>().join(" ")
    }

    /// The rows that have every word of `search` somewhere.
    pub fn page(&self, search: &str, from: usize, limit: usize) -> TablePage {
        let words: Vec<String> = search.split_whitespace().map(searchable).collect();
        let is_match = |row: &&Vec<String>| {
            words.is_empty() || {
                let text = searchable(&row.join(" "));
                words.iter().all(|word| text.contains(word))
            }
        };
        let matches: Vec<&Vec<String>> = self.rows.iter().filter(is_match).collect();
        TablePage {
            columns: self.columns.clone(),
            total: matches.len() as u64,
            rows: matches.into_iter().skip(from).take(limit).cloned().collect(),
        }
    }

    /// Each row's first `N` cells.
    pub(super) fn cells<const N: usize>(&self) -> impl Iterator<Item = [&str; N]> {
        self.rows.iter().map(|row| std::array::from_fn(|at| row.get(at).map_or("", String::as_str)))
    }
}

fn base(given: Option<&str>) -> Result<&'static str> {
    let given = given.map(trim).filter(|given| !given.is_empty()).unwrap_or(DEFAULT_BASE_CURRENCY);
    currency_code(given).ok_or_else(|| {
        Problem::usage(format!("The base currency {} is not a three-letter code such as USD.", quoted(given)))
    })
}

fn own_rows(mapping: &TableMapping<'_>, sheet: &mut Sheet<'_>, order: Option<DateOrder>) -> Result<Vec<Vec<String>>> {
    mapping.check()?;
    let found = &mapping.found;
    let used: Vec<_> = found.iter().filter_map(|(column, at)| Some(((*at)?, column.holds))).collect();
    sheet.settle(&used, order)?;
    let cells = |row: &Row<'_>| -> Result<Vec<String>> {
        let blank = || Ok(String::new());
        found
            .iter()
            .map(|(column, at)| at.map_or_else(blank, |at| sheet.value(row, at, column.holds, column.need)))
            .collect()
    };
    sheet.rows.iter().map(cells).collect()
}

pub(super) fn date(stored: &str) -> Result<NaiveDate> {
    parse_date(stored, None).ok_or_else(|| Problem::damaged("a date in a reference table cannot be read"))
}

pub(super) fn optional_date(stored: &str) -> Result<Option<NaiveDate>> {
    (!stored.is_empty()).then(|| date(stored)).transpose()
}

pub(super) fn number(stored: &str) -> Result<Decimal> {
    stored_amount(stored).ok_or_else(|| Problem::damaged("a number in a reference table cannot be read"))
}
