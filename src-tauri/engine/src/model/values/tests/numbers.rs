//! Amounts and hours.

use proptest::prelude::*;
use rust_decimal::Decimal;

use crate::model::data::DecimalMark;
use crate::model::data::DecimalMark::{Comma, Mixed, Point};
use crate::model::types::{RecordType, Role};
use crate::model::values::{parse_number, read_number, stored_amount, write_amount};

fn check(mark: DecimalMark, clock: bool, cases: &[(&str, &str)]) {
    let read = |text| parse_number(text, mark, clock).map(|number| number.normalize().to_string()).unwrap_or_default();
    let misread: Vec<_> =
        cases.iter().filter(|(text, right)| read(text) != *right).map(|(text, _)| (text, read(text))).collect();
    assert!(misread.is_empty(), "{misread:?}");
}

fn written(role: Role, amount: &str) -> String {
    let payroll = &RecordType::built_in()[0];
    let mut text = String::new();
    write_amount(&payroll.columns[payroll.role(role).unwrap()], amount.parse().unwrap(), &mut text);
    text
}

#[test]
fn every_spelling_of_one_amount_speaks_for_itself() {
    let spellings = [
        "1234.5",
        "1234.50",
        "1,234.50",
        "1234,50",
        "1.234,50",
        "1 234,50",
        "1\u{a0}234,50",
        "1\u{202f}234.50",
        "1'234.50",
        "$1,234.50",
        "$ 1,234.50 ",
        "1.234,50 €",
        "€1.234,50",
        "USD 1234.50",
        "1234.50 usd",
        "US$1,234.50",
        "+1234.50",
        "1234.50+",
        "0001234.50",
        "=\"1234.50\"",
        "'1234.50",
        "1,234.50 DR",
        "\u{202a}$1,234.50\u{202c}",
        "1.234,50 kr.",
    ];
    check(Mixed, false, &spellings.map(|text| (text, "1234.5")));
    let negatives = [
        "-1234.50",
        "(1,234.50)",
        "($1,234.50)",
        "$(1,234.50)",
        "-$1,234.50",
        "$-1,234.50",
        "1234.50-",
        "1.234,50-",
        "−1234.50",
        "–1234.50",
        "- 1234.50",
        "1,234.50 CR",
        "'-1234.50",
        "<1,234.50>",
        "(1.234,50 €)",
    ];
    check(Mixed, false, &negatives.map(|text| (text, "-1234.5")));
    check(Mixed, false, &[(".5", "0.5"), ("80.", "80"), ("0,125", "0.125"), ("$ -", "0"), ("-0.00", "0")]);
    check(Mixed, false, &[("1,234,567", "1234567"), ("12,34,567.00", "1234567"), ("1234.567", "1234.567")]);
}

#[test]
fn three_places_depend_on_the_mark() {
    check(Point, false, &[("1,250", "1250"), ("1.980", "1.98"), ("72,5", ""), ("1.234,50", "")]);
    check(Comma, false, &[("1,250", "1.25"), ("1.980", "1980"), ("72.5", ""), ("1,234.50", "")]);
    check(Mixed, false, &[("1,250", ""), ("1.980", ""), ("$1,250", "")]);
}

#[test]
fn what_is_not_an_amount_is_refused() {
    let texts = [
        "",
        "-",
        ".",
        "$",
        "NaN",
        "Infinity",
        "1e3",
        "1.23457E+17",
        "1_000",
        "0x10",
        "1,2,3.4",
        "12,34.56",
        "1,2345.00",
        "1.2.3",
        "12 34",
        "--5",
        "(-5)",
        "(5",
        "5)",
        "5-5",
        "10%",
        "1O0",
        "12 apples",
        "$5 €",
        "$$5",
        "7:30",
        "3/4",
        "123-45-6789",
        "2025-03-16",
        "1000000000000000",
        "99999999999999999999999999999999",
        "١٢٣",
        "<5",
    ];
    for mark in [Point, Comma, Mixed] {
        check(mark, false, &texts.map(|text| (text, "")));
    }
}

#[test]
fn a_colon_means_minutes_and_a_point_does_not() {
    let hours = [
        ("7:30", "7.5"),
        ("07:30:00", "7.5"),
        ("7.30", "7.3"),
        ("40:15", "40.25"),
        ("123:45", "123.75"),
        ("0:06", "0.1"),
        ("-1:30", "-1.5"),
        ("(1:30)", "-1.5"),
        ("7h 30m", "7.5"),
        ("7h30", "7.5"),
        ("7 hrs 30 mins", "7.5"),
        ("7.5 hrs", "7.5"),
        ("90 min", "1.5"),
        ("8 Hours", "8"),
        (":30", "0.5"),
        ("PT7H30M", "7.5"),
        ("07:30:00.0000000", "7.5"),
        ("7 hours and 30 minutes", "7.5"),
    ];
    check(Point, true, &hours);
    check(
        Point,
        true,
        &["7:60", "7:5", "7:", "7:30 AM", "7:30:00:00", "7.5:30", "8 days", "7:30.0", "1.07:30:00", "9-5"]
            .map(|text| (text, "")),
    );
}

#[test]
fn rounding_is_half_up_and_the_text_has_one_form() {
    let pay = [("1000.125", "1000.13"), ("2.675", "2.68"), ("-0.005", "-0.01"), ("-0.004", "0.00"), ("7", "7.00")];
    for (amount, text) in pay.into_iter().chain([("0.05", "0.05"), ("1234.5649999999999999", "1234.56")]) {
        assert_eq!(written(Role::Pay, amount), text);
    }
    for (amount, text) in [("80", "80.00"), ("5.58333", "5.5833"), ("0.00005", "0.0001"), ("7.1250", "7.125")] {
        assert_eq!(written(Role::Hours, amount), text);
    }
}

proptest! {
    #![proptest_config(super::seeded(2_000))]

    #[test]
    fn a_written_amount_reads_back(cents in -99_999_999_999i64..99_999_999_999) {
        let amount = Decimal::new(cents, 2);
        let text = written(Role::Pay, &amount.to_string());
        prop_assert_eq!(stored_amount(&text), Some(amount));
        prop_assert_eq!(parse_number(&text.replace('.', ","), Mixed, false), Some(amount));
    }

    #[test]
    fn no_text_panics(text in "([0-9]{1,12}|[-.,:() $€−'+<>]|h|min|CR|PT|\\PC){0,10}", clock: bool) {
        let readings = read_number(&text, clock);
        let has_an_exponent = text.contains(['e', 'E']);
        prop_assert!(parse_number(&text, Point, clock).is_none_or(|it| has_an_exponent || readings.american == Some(it)));
    }
}
