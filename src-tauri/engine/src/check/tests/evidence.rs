//! When a file proves its date order and its decimal mark, and when a person is asked.

use std::fmt::Write;

use super::File;
use crate::mapping::Input;
use crate::model::data::DateOrder::{Dmy, Mdy};
use crate::model::data::DecimalMark::{Comma, Mixed, Point};
use crate::model::problem::Code;

fn file(lines: impl Iterator<Item = String>) -> File {
    File::payroll("", &lines.collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>())
}

fn with_ends(ends: &[&str]) -> File {
    file(ends.iter().map(|end| format!("E1|2020-01-01|{end}|1|1|CA")))
}

fn with_pay(pay: &[&str]) -> File {
    file(pay.iter().map(|pay| format!("E1|2025-03-03|2025-03-16|{pay}|1|CA")))
}

#[test]
fn proof_of_the_order_takes_two_rows_or_the_only_one() {
    let cases: [(&[&str], _); 11] = [
        (&["17/03/25", "30/03/25", "03/04/25"], Ok(Some(Dmy))),
        (&["25/03/2003", "25/03/2016"], Ok(Some(Dmy))),
        (&["25/03/03", "25/03/16"], Err(Code::AmbiguousDate)),
        (&["2025-03-04", "03/03/2025", "junk"], Ok(None)),
        (&["03/16/2025"], Ok(Some(Mdy))),
        (&["03/04/2025", "16/03/2025", "17/03/2025"], Ok(Some(Dmy))),
        (&["03/16/2025", "03/17/2025", "16/03/2025", "03/04/2025"], Ok(Some(Mdy))),
        (&["16/03/2025", "03/03/2025"], Ok(Some(Dmy))),
        (&["03/04/2025", "03/04/2025", "13/04/2025"], Err(Code::AmbiguousDate)),
        (&["03/16/2025", "16/03/2025"], Err(Code::AmbiguousDate)),
        (&["03/16/2025", "03/17/2025", "16/03/2025", "17/03/2025"], Err(Code::AmbiguousDate)),
    ];
    for (ends, right) in cases {
        let found = with_ends(ends).formats().map(|formats| formats.date_order).map_err(|problem| problem.code);
        assert_eq!(found, right, "{ends:?}");
    }
}

#[test]
fn the_mark_is_proved_likewise() {
    let cases: [(&[&str], _); 7] = [
        (&["1250", "980"], Ok(None)),
        (&["1,250", "9.50", "$8.25"], Ok(Some(Point))),
        (&["1.980", "72,5", "1.234,56"], Ok(Some(Comma))),
        (&["1.50", "2.50", "3.50", "12,5"], Ok(Some(Point))),
        (&["1,250", "980"], Err(Code::AmbiguousNumber)),
        (&["1,250", "9.50"], Err(Code::AmbiguousNumber)),
        (&["1.50", "2.50", "3.50", "1,5", "2,5"], Err(Code::AmbiguousNumber)),
    ];
    for (pay, right) in cases {
        let found = with_pay(pay).formats().map(|formats| formats.decimal).map_err(|problem| problem.code);
        assert_eq!(found, right, "{pay:?}");
    }
}

#[test]
fn a_saved_order_holds_until_a_file_proves_the_opposite() {
    let mut file = with_ends(&["03/04/2025", "16/03/2025"]);
    file.saved.date_order = Some(Mdy);
    assert_eq!(file.outcomes("pay_period_end"), ["2025-03-04", "ERR_DATE_PARSE"]);

    let mut file = with_ends(&["16/03/2025", "17/03/2025"]);
    file.saved.date_order = Some(Mdy);
    assert_eq!(file.formats().unwrap_err().code, Code::AmbiguousDate);
    file.plan.settings.date_order = Some(Mdy);
    assert_eq!(file.outcomes(""), ["ERR_DATE_PARSE"; 2]);
}

#[test]
fn mixed_lets_each_cell_speak() {
    let mut file = with_pay(&["1,234.56", "1.234,56", "1,250"]);
    file.saved.decimal = Some(Mixed);
    assert_eq!(file.outcomes("gross_pay"), ["1234.56", "1234.56", "ERR_AMBIGUOUS_NUMBER"]);
}

#[test]
fn slipped_rows_prove_nothing() {
    let file = with_ends(&["03/04/2025", "16/03/2025|x", "17/03/2025|x"]);
    assert_eq!(file.formats().unwrap_err().code, Code::AmbiguousDate);
}

#[test]
fn a_title_speaks_for_the_file_and_typed_dates_only_for_each_other() {
    let period = |input: fn(String) -> Input, start: &str, end: &str| {
        File::payroll("|pay_date", &["E1|||1|1|CA|04/03/2025", "E2|||1|1|CA|04/03/2025"])
            .feed("pay_period_start", input(start.into()))
            .feed("pay_period_end", input(end.into()))
    };
    let titled = period(Input::Title, "03/10/2025", "03/23/2025");
    assert_eq!(titled.outcomes("pay_period_start|pay_date"), ["2025-03-10|2025-04-03"; 2]);

    let mut typed = period(Input::Fixed, "03/10/2025", "03/23/2025");
    assert_eq!(typed.formats().unwrap_err().code, Code::AmbiguousDate);
    typed.saved.date_order = Some(Dmy);
    assert_eq!(typed.outcomes("pay_period_start|pay_date"), ["2025-03-10|2025-03-04"; 2]);

    let unclear = period(Input::Fixed, "03/04/2025", "03/10/2025").feed("pay_date", Input::None);
    assert_eq!(unclear.formats().unwrap_err().code, Code::AmbiguousDate);
}

#[test]
fn questions_and_evidence_quote_the_file() {
    let saved = |mut file: File| {
        (file.saved.date_order, file.saved.decimal) = (Some(Mdy), Some(Point));
        file
    };
    let files = [
        with_ends(&["03/04/2025"]),
        with_ends(&["03/16/2025", "16/03/2025"]),
        with_ends(&["250316"]),
        saved(with_ends(&["16/03/2025"])),
        with_pay(&["1,250"]),
        with_pay(&["1.50", "2,50"]),
        saved(with_pay(&["1.980", "2,50", "3,50"])),
        with_ends(&["16/03/2025"]),
        saved(with_pay(&["1,250.00"])),
    ];
    let mut text = String::new();
    for file in files {
        match file.formats() {
            Ok(formats) => {
                formats.readings.iter().for_each(|one| writeln!(text, "{}: {}", one.label, one.evidence).unwrap())
            }
            Err(question) => {
                writeln!(text, "{}", question.message).unwrap();
                question.choices.iter().for_each(|one| writeln!(text, "  {}: {}", one.label, one.example).unwrap());
            }
        }
    }
    insta::assert_snapshot!(text);
}
