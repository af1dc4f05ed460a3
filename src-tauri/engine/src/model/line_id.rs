//! Which line of a file: a row, and a part of it where one row gives several lines.

use std::fmt;
use std::str::FromStr;

/// A line's identity, as one number that sorts in file order.
///
/// Where no row of a file is split, that number is the row's. Otherwise every line has `SPLIT + row * PARTS + part`,
/// which JavaScript can still hold exactly. These numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineId(u64);

const SPLIT: u64 = 1_000_000_000_000_000;
const PARTS: u64 = 10_000;

impl LineId {
    /// In a file whose rows are split: the line that the cell in `column` gives, or else the row as a whole.
    pub(crate) fn split(row: u64, column: Option<usize>) -> Self {
        Self(SPLIT + row * PARTS + column.map_or(0, |column| column as u64 + 1))
    }

    /// As the `row` or `index` of a load's line.
    pub fn number(self) -> u64 {
        self.0
    }

    /// The row that a spreadsheet shows.
    #[inline]
    pub fn row(self) -> u64 {
        self.0.checked_sub(SPLIT).map_or(self.0, |rest| rest / PARTS)
    }

    pub(crate) fn is_split(self) -> bool {
        self.0 >= SPLIT
    }

    /// The column whose cell gives this part of the row.
    pub fn column(self) -> Option<usize> {
        (self.0.checked_sub(SPLIT)? % PARTS).checked_sub(1).map(|column| column as usize)
    }
}

impl From<u64> for LineId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

/// Reads a row's number, or a cell such as `D5`.
impl FromStr for LineId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let letters = &text[..text.len() - digits.len()];
        let column = || (0..PARTS as usize - 1).find(|&column| column_letters(column).eq_ignore_ascii_case(letters));
        let line = match digits.parse::<u64>() {
            Ok(row) if letters.is_empty() => Some(Self(row)),
            Ok(row) if row <= u32::MAX.into() => column().map(|column| Self::split(row, Some(column))),
            _ => None,
        };
        line.ok_or_else(|| "give a row such as 5, or a cell such as D5".into())
    }
}

/// What follows the word "row": `5`, or `5 (column D)`.
impl fmt::Display for LineId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.column() {
            Some(column) => write!(out, "{} (column {})", self.row(), column_letters(column)),
            None => self.row().fmt(out),
        }
    }
}

/// A column as a spreadsheet names it: A for 0, and AA for 26.
pub(crate) fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    (column / 26).checked_sub(1).map_or_else(|| last.to_string(), |before| format!("{}{last}", column_letters(before)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_sort_in_file_order_and_name_their_place() {
        let lines = [(5, None), (5, Some(0)), (5, Some(26)), (5, Some(1999)), (6, None), (1 << 32, Some(3))];
        let lines = lines.map(|(row, column)| LineId::split(row, column));
        assert!(lines.is_sorted() && lines[5].number() < 1 << 53);
        let named = ["5", "5 (column A)", "5 (column AA)", "5 (column BXX)", "6", "4294967296 (column D)"];
        assert_eq!(lines.map(|line| line.to_string()), named);
        assert_eq!((LineId::from(7).row(), LineId::from(7).column()), (7, None));
        assert_eq!(["7", "aa5", "D"].map(|text| text.parse().ok()), [Some(LineId::from(7)), Some(lines[2]), None]);
    }
}
