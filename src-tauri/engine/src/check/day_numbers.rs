//! Bare numbers in a column of dates, which are read as Excel's days since 1900 unless the file casts doubt on that.

use crate::model::problem::{Code, Problem, Result};
use crate::model::values::{day_number, read_date, spoken_date};

/// Two-digit years that a vendor's file is likely to have.
const LIKELY_YEARS: std::ops::RangeInclusive<&str> = "15"..="39";

#[derive(Default)]
pub(super) struct DayNumbers {
    first: Option<String>,
    /// One of them can be nothing else.
    is_proven: bool,
}

impl DayNumbers {
    #[inline]
    pub fn see(&mut self, text: &str) {
        if !self.is_proven && day_number(text).is_some() {
            self.first.get_or_insert_with(|| text.to_owned());
            self.is_proven =
                text.len() > 5 || !LIKELY_YEARS.contains(&&text[3..]) || !read_date(&format!("0{text}")).fits();
        }
    }

    pub fn check(&self, counts_from_1904: bool) -> Result<()> {
        let Some((text, date)) = self.first.as_ref().and_then(|text| Some((text, day_number(text)?))) else {
            return Ok(());
        };
        let other = match (counts_from_1904, self.is_proven) {
            (true, _) => "four years later, since this workbook counts its days from 1904".to_owned(),
            (false, false) => format!("the date 0{text} without its zero"),
            (false, true) => return Ok(()),
        };
        let message = format!(
            "\"{text}\" could be Excel's number for {}, or {other}. Ask for a file with the dates written out.",
            spoken_date(date)
        );
        Err(Problem::new(Code::UnsupportedFile, message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_number_is_not_trusted_in_a_workbook_that_counts_from_1904() {
        let mut numbers = DayNumbers::default();
        numbers.see("2025-03-03");
        assert!(numbers.check(true).is_ok());
        numbers.see("44257");
        assert!(numbers.check(false).is_ok());
        assert!(numbers.check(true).unwrap_err().message.contains("March 2, 2021, or four years later"));
    }
}
