//! What a cell looks like, before anything is known of its column.

use crate::model::cells::Line;
use crate::model::values::{clean, find_date_range, read_date, read_number, trim};

/// A row's cells that are not blank, trimmed, each with its column.
pub(super) fn filled(cells: Line<'_>) -> impl Iterator<Item = (usize, &str)> + Clone {
    cells.iter().map(trim).enumerate().filter(|(_, cell)| !cell.is_empty())
}

pub(super) fn filled_texts(cells: Line<'_>) -> impl Iterator<Item = &str> + Clone {
    filled(cells).map(|(_, cell)| cell)
}

/// Blank, or what a report writes in place of a blank.
pub(super) fn is_vacant(cell: &str) -> bool {
    !cell.chars().any(char::is_alphanumeric) || trim(cell).eq_ignore_ascii_case("n/a")
}

/// A number, an amount, a date or a time, rather than a name for something.
pub(super) fn is_value(cell: &str) -> bool {
    let digits = cell.bytes().filter(u8::is_ascii_digit).count();
    digits > 0 && digits >= cell.chars().filter(|letter| letter.is_alphabetic()).count()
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

/// A date that could not be a number as well, as a spreadsheet's count of days is.
pub(super) fn is_written_date(cell: &str) -> bool {
    is_a_date(cell) && !read_number(clean(cell), false).fits()
}

/// The broad kind of a cell's content. Rows of one table have the same kinds in the same columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Blank,
    Date,
    Figure,
    Text,
}

impl Content {
    pub fn of(cell: &str) -> Self {
        match clean(cell) {
            cell if is_vacant(cell) => Self::Blank,
            cell if !has_a_digit(cell) => Self::Text,
            cell if is_written_date(cell) => Self::Date,
            cell if is_figure(cell) => Self::Figure,
            _ => Self::Text,
        }
    }
}
