//! What a number format makes of a stored number: a date, a length of time, a padded id, money or just a number.

use std::collections::HashMap;
use std::fmt::Write;

use chrono::{Datelike, NaiveDate};

use crate::model::values::currency_code;
use crate::read::CellKind;

/// 1899-12-30 in days of the common era. Serial dates count from it, once past the leap day that 1900 never had.
const DAY_ZERO: i32 = 693_594;

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) enum Style {
    #[default]
    Number,
    /// Money other than US dollars: its code, or its sign where several currencies share that.
    Currency(&'static str),
    /// The format gives the number its sign or its unit, as `0.00" Cr"` and `0" min"` do.
    Suffixed(&'static str),
    Date,
    Time,
    /// An id's layout, as `000-00-0000` gives it: None for each digit that is always shown, among fixed characters.
    Padded(Vec<Option<char>>),
}

/// The first section of a format's code, which is the one for positive numbers.
#[derive(Default)]
struct Section {
    /// What it says outside quotes and brackets, in lower case.
    tokens: String,
    /// The text that it shows as it is, and what it names in brackets such as `[$CAD]`.
    literal: String,
    /// How it lays out a whole number.
    layout: Vec<Option<char>>,
    /// It has `[h]` or the like.
    counts_time: bool,
}

impl Section {
    fn of(code: &str) -> Self {
        let mut section = Self::default();
        let mut marks = code.chars();
        while let Some(mark) = marks.next() {
            match mark {
                ';' => break,
                '"' => marks.by_ref().take_while(|&mark| mark != '"').for_each(|mark| section.show(mark)),
                '\\' => marks.next().into_iter().for_each(|mark| section.show(mark)),
                '_' | '*' => drop(marks.next()),
                '[' => section.bracket(&marks.by_ref().take_while(|&mark| mark != ']').collect::<String>()),
                _ => {
                    section.tokens.push(mark.to_ascii_lowercase());
                    match mark {
                        '0' => section.layout.push(None),
                        // Before the zeros, these only make room for a longer number.
                        '#' | '?' if !section.layout.contains(&None) => {}
                        '#' | '?' | '.' | ',' => section.layout.push(Some(mark)),
                        _ => section.show(mark),
                    }
                }
            }
        }
        section
    }

    fn show(&mut self, mark: char) {
        self.literal.push(mark);
        self.layout.push(Some(mark));
    }

    fn bracket(&mut self, inner: &str) {
        self.counts_time |= !inner.is_empty() && inner.chars().all(|mark| "hmsHMS".contains(mark));
        let Some(money) = inner.strip_prefix('$') else { return };
        // The number is Windows' own for a country, which is all that tells one dollar from another.
        self.literal.push_str(match money.split_once('-').unwrap_or((money, "")) {
            ("$", "1009" | "C0C" | "en-CA" | "fr-CA") => "CAD",
            ("$", "C09" | "en-AU") => "AUD",
            ("$", "1409" | "en-NZ") => "NZD",
            ("$", "1004" | "4809" | "en-SG") => "SGD",
            ("$", "80A" | "es-MX") => "MXN",
            (sign, _) => sign,
        });
    }

    /// The layout of an id. With text other than a prefix and hyphens, only its zeros are kept.
    fn padding(&self) -> Option<Vec<Option<char>>> {
        let zeros = self.layout.iter().filter(|place| place.is_none()).count();
        if !(2..=30).contains(&zeros) || self.tokens.contains(['.', ',', '%', '/']) || self.tokens.contains("e+") {
            return None;
        }
        let mut digits = self.layout.iter().skip_while(|place| place.is_some_and(|it| it.is_ascii_alphanumeric()));
        let has_a_gap = self.tokens.starts_with(['#', '?']) && self.layout.contains(&Some('-'));
        let is_plain = digits.all(|place| place.is_none_or(|mark| mark == '-')) && !has_a_gap;
        Some(if is_plain { self.layout.clone() } else { vec![None; zeros] })
    }
}

impl Style {
    pub fn of_code(code: &str) -> Self {
        let section = Section::of(code);
        let tokens = section.tokens.replace("am/pm", "").replace("a/p", "");
        let is_clock_or_calendar =
            tokens.chars().all(|mark| !mark.is_ascii_alphabetic() || "ymdhsegbatz".contains(mark));
        if section.counts_time {
            Self::Time
        } else if is_clock_or_calendar && tokens.contains(['y', 'd']) {
            Self::Date
        } else if is_clock_or_calendar && tokens.contains(['h', 's']) {
            Self::Time
        } else if is_clock_or_calendar && tokens.contains('m') {
            Self::Date
        } else {
            Self::of_literal(&section.literal).or_else(|| section.padding().map(Self::Padded)).unwrap_or_default()
        }
    }

    /// For a file that stores each number as it is shown, and not its format.
    pub fn of_shown(shown: &str) -> Self {
        let is_padded = shown.starts_with('0') && shown.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        if is_padded {
            Self::of_code(&shown.replace(|mark: char| mark.is_ascii_digit(), "0"))
        } else if shown.contains(|mark: char| !mark.is_ascii() || mark.is_ascii_alphabetic()) {
            let literal = shown.replace(|mark: char| mark.is_ascii_digit() || ".,".contains(mark), "");
            Self::of_literal(&literal).unwrap_or_default()
        } else {
            Self::Number
        }
    }

    /// What the text that is shown beside a number makes of it.
    pub fn of_literal(literal: &str) -> Option<Self> {
        let words = || literal.split(|mark: char| mark.is_whitespace() || "()-+".contains(mark));
        words().find_map(|word| match word.trim_end_matches('.').to_lowercase().as_str() {
            "cr" => Some(Self::Suffixed("CR")),
            "min" | "mins" | "minutes" => Some(Self::Suffixed("min")),
            "sec" | "secs" | "seconds" => Some(Self::Suffixed("sec")),
            "¥" | "￥" => Some(Self::Currency("¥")),
            "kr" => Some(Self::Currency("kr")),
            // A word such as "all" or "top" is a currency's code only in capitals.
            _ if word.bytes().all(|byte| byte.is_ascii_alphabetic()) && word != word.to_uppercase() => None,
            _ => currency_code(word).filter(|code| *code != "USD").map(Self::Currency),
        })
    }

    /// The formats that a workbook names by number alone.
    fn built_in(id: u32) -> Self {
        match id {
            14..=17 | 22 | 27..=31 | 36 | 50..=54 | 57 | 58 => Self::Date,
            18..=21 | 32..=35 | 45..=47 | 55 | 56 => Self::Time,
            _ => Self::Number,
        }
    }
}

/// An Excel workbook's formats, and the one that each cell style uses.
#[derive(Default)]
pub(super) struct Styles {
    formats: HashMap<u32, Style>,
    cells: Vec<Style>,
}

impl Styles {
    /// Excel itself stops at about 65,000 of either.
    const MOST: usize = 1 << 20;

    pub fn add_format(&mut self, id: u32, code: &str) {
        if self.formats.len() < Self::MOST && code.len() <= 1024 {
            self.formats.insert(id, Style::of_code(code));
        }
    }

    pub fn add_cell_style(&mut self, format: u32) {
        if self.cells.len() < Self::MOST {
            self.cells.push(self.formats.get(&format).cloned().unwrap_or_else(|| Style::built_in(format)));
        }
    }

    pub fn get(&self, index: usize) -> &Style {
        self.cells.get(index).unwrap_or(&Style::Number)
    }
}

/// The serial number of a day in the 1900 system.
pub(super) fn serial(day: NaiveDate) -> f64 {
    let days = day.num_days_from_ce() - DAY_ZERO;
    f64::from(if days <= 60 { days - 1 } else { days })
}

/// Appends a stored number as text.
pub(super) fn write(value: f64, style: &Style, from_1904: bool, out: &mut String) -> CellKind {
    match style {
        _ if !value.is_finite() => {
            out.push_str("#NUM!");
            CellKind::Error
        }
        // Past that it is a moment of which only the time is shown.
        Style::Time if value.abs() < 10_000.0 => {
            let seconds = (value.abs() * 86_400.0).round() as u64;
            out.push_str(if value < 0.0 && seconds > 0 { "-" } else { "" });
            let _ = write!(out, "{}:{:02}", seconds / 3600, seconds / 60 % 60);
            if !seconds.is_multiple_of(60) {
                let _ = write!(out, ":{:02}", seconds % 60);
            }
            CellKind::Duration
        }
        Style::Date | Style::Time if (1.0..2_957_000.0).contains(&value) => {
            let seconds = (value * 86_400.0).round() as i64;
            let (days, time) = ((seconds / 86_400) as i32, seconds % 86_400);
            let shift = if from_1904 { 1462 } else { i32::from(days <= 60) };
            let day = NaiveDate::from_num_days_from_ce_opt(DAY_ZERO + days + shift).unwrap_or_default();
            let _ = write!(out, "{day}");
            if time > 0 {
                let _ = write!(out, " {:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60);
            }
            CellKind::Date
        }
        Style::Padded(layout) if value.fract() == 0.0 && (0.0..1e15).contains(&value) => {
            let places = layout.iter().filter(|place| place.is_none()).count();
            let digits = format!("{:0places$}", value as u64);
            // Digits beyond the layout's go to its first place.
            let (mut rest, mut take) = (digits.as_str(), digits.len() + 1 - places);
            for place in layout {
                if let Some(mark) = place {
                    out.push(*mark);
                } else {
                    out.push_str(&rest[..take]);
                    (rest, take) = (&rest[take..], 1);
                }
            }
            if places == layout.len() { CellKind::Number } else { CellKind::Text }
        }
        Style::Currency(suffix) | Style::Suffixed(suffix) if value >= 0.0 || *suffix != "CR" => {
            write_number(value, out);
            out.extend([" ", suffix]);
            CellKind::Number
        }
        _ => {
            write_number(value, out);
            CellKind::Number
        }
    }
}

/// Fifteen digits are all that a spreadsheet keeps; those after them are the noise of binary fractions.
fn write_number(value: f64, out: &mut String) {
    let size = value.abs();
    if size >= 1e15 {
        // Its last digits are lost, and written in full it would pass for a sound id.
        out.push_str(&format!("{value:.14E}").replace('E', "E+"));
    } else if value.fract() == 0.0 {
        out.push_str(itoa::Buffer::new().format(value as i64));
    } else if size < 5e-13 {
        out.push('0');
    } else {
        let whole_digits = (size as u64).checked_ilog10().map_or(0, |log| log as usize + 1);
        let places = (15 - whole_digits).min(12);
        let _ = write!(out, "{value:.places$}");
        if places > 0 {
            out.truncate(out.trim_end_matches('0').trim_end_matches('.').len());
        }
    }
}

/// The error value that the binary formats store as `code`.
pub(super) fn error_name(code: u8) -> &'static str {
    match code {
        0x00 => "#NULL!",
        0x07 => "#DIV/0!",
        0x0f => "#VALUE!",
        0x17 => "#REF!",
        0x1d => "#NAME?",
        0x24 => "#NUM!",
        _ => "#N/A",
    }
}

pub(super) fn truth(value: bool) -> &'static str {
    if value { "TRUE" } else { "FALSE" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_their_format_means_them() {
        let cases = [
            (0.1 + 0.2, "General", "0.3"),
            (2450.4999999999995, "#,##0.00", "2450.5"),
            (1000.125, "0.00", "1000.125"),
            (-1e-17, "General", "0"),
            (1200.0, "0.00E+00", "1200"),
            (7.5, "0.0\" hrs\"", "7.5"),
            (-30.0, "[Red]\\(0\\);0", "-30"),
            (1.234567890123457e17, "0", "1.23456789012346E+17"),
            (412.0, "00000", "00412"),
            (1234567.0, "00000", "1234567"),
            (4.5, "00000", "4.5"),
            (12345678.0, "000\\-00\\-0000", "012-34-5678"),
            (7.0, "\"E\"0000", "E0007"),
            (45719.0, "m/d/yyyy", "2025-03-03"),
            (45719.999999999, "[$-409]d\\-mmm\\-yy;@", "2025-03-04"),
            (45719.75, "yyyy-mm-dd h:mm AM/PM", "2025-03-03 18:00:00"),
            (59.0, "d mmm", "1900-02-28"),
            (1e12, "m/d/yy", "1000000000000"),
            (80.0 / 24.0, "[h]:mm", "80:00"),
            (37.75 / 24.0, "h:mm", "37:45"),
            (-90.5 / 1440.0, "[h]:mm:ss", "-1:30:30"),
            (5.0, "Standard", "5"),
            (412.0, "#00000", "00412"),
            (412.0, "??00000_)", "00412"),
            (412.0, "\"00\"000", "00412"),
            (412.0, "0000\" (left)\"", "0412"),
            (412.0, "##\\-0000", "0412"),
            (412.0, "#,#00", "412"),
            (2450.5, "[$CAD]\\ #,##0.00", "2450.5 CAD"),
            (2450.5, "[$$-1009]#,##0.00", "2450.5 CAD"),
            (2450.5, "\"C$\"#,##0.00", "2450.5 CAD"),
            (-2450.5, "#,##0.00\\ [$€-407];\\-#,##0.00\\ [$€-407]", "-2450.5 EUR"),
            (2450.5, "_-£* #,##0.00_-", "2450.5 GBP"),
            (2450.5, "[$$-409]#,##0.00", "2450.5"),
            (2450.5, "[$USD] #,##0.00", "2450.5"),
            (30.0, "0.00\" Cr\"", "30 CR"),
            (-30.0, "0.00\" Dr\";0.00\" Cr\"", "-30"),
            (45.0, "0\" min\"", "45 min"),
        ];
        for (value, code, want) in cases {
            let mut text = String::new();
            write(value, &Style::of_code(code), false, &mut text);
            assert_eq!(text, want, "{value} as {code}");
        }
    }

    #[test]
    fn a_number_as_shown_gives_its_padding_and_currency_and_is_never_a_time() {
        let cases = [
            (0.5, "0.50 h", "0.5"),
            (0.25, "0,25\u{a0}Std", "0.25"),
            (0.5, "0.5 d", "0.5"),
            (412.0, "00412", "00412"),
            (12345678.0, "012-34-5678", "012-34-5678"),
            (1980.0, "CAD 1,980.00", "1980 CAD"),
            (1980.0, "1.980,00\u{a0}€", "1980 EUR"),
            (-30.0, "30.00 Cr", "-30"),
        ];
        for (value, shown, want) in cases {
            let mut text = String::new();
            write(value, &Style::of_shown(shown), false, &mut text);
            assert_eq!(text, want, "{value} shown as {shown}");
        }
    }
}
