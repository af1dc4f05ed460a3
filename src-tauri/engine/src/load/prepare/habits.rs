//! What each column's first values are like, so that a row which is unlike them stands out.

use crate::mapping::{Plan, full_rows};
use crate::model::cells::Line;
use crate::model::data::FieldKind;
use crate::model::types::RecordType;
use crate::model::values::{clean, find_date_range, read_date, read_number};
use crate::read::Table;

const ROWS: usize = 50;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Habit {
    /// Mapped as a number, or filled with numbers alone.
    pub is_amount: bool,
    /// Mapped as a date, or a date in every record.
    pub is_dated: bool,
    has_digits: bool,
    most_words: usize,
}

/// The columns that are mapped to fields of these kinds.
pub(super) fn columns_of(record_type: &RecordType, plan: &Plan, kinds: &[FieldKind]) -> Vec<usize> {
    let fields = record_type.fields().iter().zip(&plan.inputs).filter(|(field, _)| kinds.contains(&field.kind));
    fields.flat_map(|(_, input)| input.columns()).copied().collect()
}

impl Habit {
    /// One for each column. `numbers` are those mapped to numbers.
    pub fn all(record_type: &RecordType, table: &Table, plan: &Plan, numbers: &[usize]) -> Vec<Self> {
        let dates = columns_of(record_type, plan, &[FieldKind::Date]);
        let mut rows = full_rows(&table.headers, &table.sample);
        // A page's title can be as well filled as a record, but has no amount.
        let has_amount = |row: &Line<'_>| numbers.iter().any(|&column| is_figure(row.get(column)));
        if rows.iter().any(has_amount) {
            rows.retain(has_amount);
        }
        rows.truncate(ROWS);
        let habit = |column: usize| {
            let cells = || rows.iter().map(|row| clean(row.get(column))).filter(|cell| !cell.is_empty());
            let all = |test: fn(&str) -> bool| cells().next().is_some() && cells().all(test);
            let is_spare = !plan.inputs.iter().any(|input| input.columns().contains(&column));
            let is_written_date = |cell: &str| is_a_date(cell) && !read_number(cell, false).fits();
            Self {
                is_amount: numbers.contains(&column) || is_spare && all(is_figure),
                // One row short, since a total may be among them.
                is_dated: dates.contains(&column)
                    || is_spare && cells().count() + 1 >= rows.len() && all(is_written_date),
                has_digits: all(has_a_digit),
                most_words: cells().map(|cell| cell.split_whitespace().count()).max().unwrap_or(0),
            }
        };
        (0..table.headers.len()).map(habit).collect()
    }

    /// Whether text is nothing like the column's values.
    pub fn is_unlike(self, text: &str) -> bool {
        let words = text.split_whitespace().count();
        text.chars().any(char::is_alphabetic)
            && (self.has_digits && !has_a_digit(text) && text.len() > 2
                || self.most_words <= 1 && words > 1
                || words > self.most_words + 2
                || text.split_once(':').is_some_and(|(name, _)| !has_a_digit(name)))
    }
}

pub(super) fn has_a_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether a cell is meant as a number, even one that is badly written.
#[inline]
pub(super) fn is_figure(cell: &str) -> bool {
    let is_an_iso_date = matches!(cell.as_bytes(), [_, _, _, _, b'-', _, _, b'-', ..]);
    has_a_digit(cell)
        && !is_an_iso_date
        && (!cell.bytes().any(|byte| byte.is_ascii_alphabetic() || byte == b'/')
            || read_number(clean(cell), true).fits())
}

pub(super) fn is_a_date(cell: &str) -> bool {
    read_date(clean(cell)).fits() || find_date_range(cell).is_some()
}
