//! Ids, states, currencies and masking.

use proptest::prelude::*;

use crate::model::types::RecordType;
use crate::model::values::{
    clean, currency_code, is_damaged_id, mask_text, mask_value, state_code, write_ein, write_routing_number, write_ssn,
};

/// A blank right answer means that the text is refused.
fn check(write: fn(&str, &mut String) -> Result<(), &'static str>, cases: &[(&str, &str)]) {
    for (text, right) in cases {
        let mut out = String::new();
        assert_eq!((write(text, &mut out).is_ok(), out.as_str()), (!right.is_empty(), *right), "{text}");
    }
}

#[test]
fn ssns_itins_and_masked_values() {
    check(write_ssn, &["123-45-6789", "123456789", "123 45 6789"].map(|text| (text, "123-45-6789")));
    check(write_ssn, &["XXX-XX-4321", "***-**-4321", "xxxxx4321", "****4321"].map(|text| (text, "XXX-XX-4321")));
    check(write_ssn, &[("912-70-1234", "912-70-1234"), ("900-50-0001", "900-50-0001")]);
    let impossible = ["000-12-3456", "666-12-3456", "900-12-3456", "912-93-1234", "123-00-4567", "123-45-0000"];
    check(write_ssn, &impossible.map(|text| (text, "")));
    check(write_ssn, &["12345678", "1234567890", "123-45-678X", "none"].map(|text| (text, "")));
}

#[test]
fn eins_and_routing_numbers() {
    check(
        write_ein,
        &[("123456789", "12-3456789"), ("01-2345678", "01-2345678"), ("07-3456789", ""), ("96-1234567", "")],
    );
    check(write_routing_number, &[("011000015", "011000015"), ("0110-0001-5", "011000015")]);
    check(write_routing_number, &["011000016", "11000015", "000000000", "500000005"].map(|text| (text, "")));
}

#[test]
fn only_a_spreadsheets_notation_is_a_damaged_id() {
    for text in ["1.23457E+17", "1,23457E+17", "1E+15", "1.2e+11", "1.23457E17", "123457E+12", "########"] {
        assert!(is_damaged_id(text), "{text}");
    }
    for text in ["12E4", "1E5", "E+17", "1.5", "00123", "1.2E", "2050.03.01.07"] {
        assert!(!is_damaged_id(text), "{text}");
    }
}

#[test]
fn guards_against_spreadsheets_come_off() {
    let cases =
        [("=\"00123\"", "00123"), ("\u{feff} 7 ", "7"), ("'=1+2", "=1+2"), ("'t Hooft", "'t Hooft"), ("=\"", "=\"")];
    for (cell, value) in cases {
        assert_eq!(clean(cell), value);
    }
}

#[test]
fn states_go_by_code_or_full_name() {
    for text in [
        "NY",
        "ny",
        "N.Y.",
        "New York",
        "NEW  YORK",
        "US-NY",
        "NY - New York",
        "New York (NY)",
        "State of New York",
        "new-york",
    ] {
        assert_eq!(state_code(text), Some("NY"), "{text}");
    }
    for (text, code) in
        [("Washington", "WA"), ("Washington, D.C.", "DC"), ("puerto rico", "PR"), ("West Virginia", "WV")]
    {
        assert_eq!(state_code(text), Some(code), "{text}");
    }
    for text in ["", "ZZ", "US", "Calif.", "NY - New Jersey", "NY/NJ", "N/A", "06", "é"] {
        assert_eq!(state_code(text), None, "{text}");
    }
}

#[test]
fn a_currency_is_a_code_or_a_sign_that_only_one_has() {
    let codes =
        ["usd", "AED", "ZWG", "€", "C$", "$", "¥", "XYZ", "dollars"].map(|text| currency_code(text).unwrap_or(""));
    assert_eq!(codes, ["USD", "AED", "ZWG", "EUR", "CAD", "", "", "", ""]);
}

#[test]
fn ssns_and_bank_numbers_are_masked_in_any_text() {
    let cases = [
        ("123-45-6789", "***-**-6789"),
        ("SSN 123 45 6789, bank 011000015.", "SSN *** ** 6789, bank *****0015."),
        ("acct:000123456789012", "acct:***********9012"),
    ];
    for (text, masked) in cases {
        assert_eq!(mask_text(text), masked);
    }
    for text in ["2025-03-16", "20250316", "123456789.00", "0.123456789", "02143-1234", &"a123456789".repeat(6)] {
        assert_eq!(mask_text(text), text);
    }
    assert_eq!(
        ["123-45-6789", "12-3456789", "Ada Quill", ""].map(mask_value),
        ["***-**-6789", "**-***6789", "****", ""]
    );
}

#[test]
fn an_id_is_shown_unless_it_could_be_an_ssn() {
    let payroll = &RecordType::built_in()[0];
    let shown = |name, value| payroll.shown(payroll.position(name).unwrap(), value);
    assert_eq!(shown("employee_id", "000000412"), "000000412");
    assert_eq!(shown("employee_id", "123456789"), "*****6789");
    assert_eq!(shown("ssn", "123-45-6789"), "***-**-6789");
    assert_eq!(shown("employee_name", "Ada Quill"), "Ada Quill");
}

proptest! {
    #![proptest_config(super::seeded(1_000))]

    #[test]
    fn no_ssn_survives_masking(before in "\\PC{0,6}", ssn in "[0-9]{3}-[0-9]{2}-[0-9]{4}", after in "\\PC{0,6}") {
        let text = format!("{before} x{ssn}x {after}");
        prop_assert!(!mask_text(&text).contains(&ssn));
        prop_assert!(!mask_value(&text).contains(&ssn));
    }
}
