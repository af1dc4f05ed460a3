//! Checks a reference table as a person saved it, and puts it into its stored form.

use super::ecb;
use super::fx::DEFAULT_BASE_CURRENCY;
use super::matching::TableMapping;
use super::sheet::Sheet;
use super::stored::StoredTable;
use super::tables::Tables;
use super::wages::one_day_gaps;
use crate::model::data::{DateOrder, TableKind};
use crate::model::problem::{Code, Problem, Result};
use crate::model::values::{currency_code, quoted, trim};
use crate::read::Row;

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

    /// What to say beside a version that was imported from a file.
    pub fn note(&self, mapping: &TableMapping<'_>) -> String {
        if let Some(base) = &self.base_currency {
            return format!("Each rate is the {base} for one unit of its currency.");
        }
        let unread: Vec<String> = mapping.ignored().iter().take(10).map(|heading| quoted(heading)).collect();
        let unread = (!unread.is_empty()).then(|| format!("Not read: {}.", unread.join(", ")));
        let gaps = (mapping.kind == TableKind::Rules).then(|| one_day_gaps(self)).flatten();
        gaps.into_iter().chain(unread).collect::<Vec<_>>().join(" ")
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
