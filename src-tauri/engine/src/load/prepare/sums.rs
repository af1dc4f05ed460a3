//! Running sums of the columns that a file's totals are checked against.

use rust_decimal::Decimal;

use crate::mapping::Plan;
use crate::model::data::DecimalMark;
use crate::model::types::RecordType;
use crate::model::values::{clean, is_absurd, parse_number, plain_number, read_number, round_half_up, same_words};
use crate::read::{CellKind, Row};

/// A column of the file that is, or is a part of, one of the type's amounts.
pub(super) struct AmountColumn {
    pub column: usize,
    /// Its field's position.
    pub field: usize,
    /// It is all of that field.
    pub is_whole: bool,
    pub is_clock: bool,
    places: Option<u32>,
    /// The null words and the value map: what the vendor writes, and what it means.
    spellings: Vec<(String, String)>,
}

impl AmountColumn {
    pub fn all(record_type: &RecordType, plan: &Plan) -> Vec<Self> {
        let mut all = Vec::new();
        for &position in &record_type.amounts {
            let (field, columns) =
                (&record_type.columns[position], plan.inputs.get(position).map(|input| input.columns()));
            let columns = columns.unwrap_or_default();
            let meanings = plan.settings.value_maps.get(&field.name).into_iter().flatten();
            let blanks = plan.settings.null_words.iter().flatten().chain(&field.missing_values);
            let spellings: Vec<(String, String)> = meanings
                .map(|(written, meant)| (written.clone(), meant.clone()))
                .chain(blanks.map(|word| (word.clone(), String::new())))
                .collect();
            all.extend(columns.iter().map(|&column| Self {
                column,
                field: position,
                is_whole: columns.len() == 1,
                is_clock: field.is_clock(),
                places: field.places,
                spellings: spellings.clone(),
            }));
        }
        all
    }

    fn text<'a>(&'a self, row: Row<'a>) -> &'a str {
        let cell = clean(row.cells.get(self.column));
        self.spellings.iter().find(|(written, _)| same_words(written, cell)).map_or(cell, |(_, meant)| meant)
    }

    /// A record's amount. Blank is zero, and None cannot be read.
    #[inline]
    pub fn amount(&self, row: Row<'_>, mark: Option<DecimalMark>) -> Option<Decimal> {
        let text = self.text(row);
        match row.kind(self.column) {
            CellKind::FormulaNoValue | CellKind::Error => None,
            _ if text.is_empty() => Some(Decimal::ZERO),
            CellKind::Number => plain_number(text),
            _ => parse_number(text, mark.unwrap_or(DecimalMark::Mixed), self.is_clock),
        }
        .filter(|amount| !is_absurd(*amount))
    }

    /// What a total's cell may mean. Where no row depends on the decimal mark, `1,250` may still be either.
    pub fn stated(&self, row: Row<'_>, mark: Option<DecimalMark>) -> [Option<Decimal>; 2] {
        let text = self.text(row);
        if text.is_empty() {
            return [None, None];
        }
        self.amount(row, mark).map_or_else(|| self.readings(text), |amount| [Some(amount), None])
    }

    /// What a figure is with a decimal point, and with a decimal comma.
    pub fn readings(&self, text: &str) -> [Option<Decimal>; 2] {
        let readings = read_number(text.trim_matches(['*', ' ']), self.is_clock);
        [readings.first, readings.second].map(|reading| reading.filter(|amount| !is_absurd(*amount)))
    }

    /// Whether a sum is the stated figure, once both are rounded as the field is or the vendor has.
    pub fn agrees(&self, stated: Decimal, counted: Decimal) -> bool {
        let places = self.places.map_or(stated.scale(), |places| places.min(stated.scale())).max(2);
        round_half_up(stated, places) == round_half_up(counted, places)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Sum {
    pub amount: Decimal,
    pub unreadable: u64,
}

/// One column's sums: of the records, and of the rows that a filter leaves out.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sums {
    kept: Sum,
    filtered: Sum,
}

impl Sums {
    #[inline]
    pub fn add(&mut self, amount: Option<Decimal>, is_filtered: bool) {
        let sum = if is_filtered { &mut self.filtered } else { &mut self.kept };
        match amount {
            Some(amount) => sum.amount = sum.amount.saturating_add(amount),
            None => sum.unreadable += 1,
        }
    }

    /// What the rows since `earlier` come to: without the filtered ones, then with them.
    pub fn since(self, earlier: Self) -> [Sum; 2] {
        let between = |now: Sum, then: Sum| Sum {
            amount: now.amount.saturating_sub(then.amount),
            unreadable: now.unreadable - then.unreadable,
        };
        let (kept, filtered) = (between(self.kept, earlier.kept), between(self.filtered, earlier.filtered));
        let all = Sum {
            amount: kept.amount.saturating_add(filtered.amount),
            unreadable: kept.unreadable + filtered.unreadable,
        };
        [kept, all]
    }
}
