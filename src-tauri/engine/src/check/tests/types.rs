//! Permits, production costs and a user's own type, through the same validator.

use std::sync::Arc;

use super::File;
use crate::model::data::TableKind::{Accounts, Fringes, Fx};
use crate::model::types::RecordType;
use crate::rules::tests::tables;

const COSTS: &str =
    "cost_code|vendor_id|description|amount|currency|union_category|jurisdiction|transaction_date|fringe_amount";
const DERIVED: &str = "amount|account_name|line|fx_rate|fx_date|amount_base|fringe_expected";

fn costs(lines: &[&str]) -> File {
    let fringes = "union_category,jurisdiction,effective_start,effective_end,pension_rate,health_rate,vacation_rate
        IATSE,CA,2024-08-01,2025-08-01,0.06,9%,0.04";
    let accounts = "cost_code,account_name,line\n2050.03.01.07,Art,BTL";
    let fx = "date,currency,rate\n2025-03-14,EUR,1.0889\n2025-03-17,EUR,1.0903";
    let tables = Arc::new(tables(&[(Accounts, accounts), (Fringes, fringes), (Fx, fx)]));
    File { tables, ..File::new(&RecordType::built_in()[3], COSTS, lines) }
}

#[test]
fn permits_fold_ids_and_keep_codes_as_text() {
    let lines = [" bld-1 |03/14/2026|009-122-04|0|02143|ROOF", "b2|03/14/2026||||", "b3|03/14/2026||-1|2143|Pool"];
    let headings = "permit_id|issue_date|parcel_apn|permit_fee|site_zip|permit_type";
    let mut file = File::new(&RecordType::built_in()[2], headings, &lines);
    file.plan.settings.allowed.insert("permit_type".into(), vec!["Roof".into(), "Solar".into()]);
    assert_eq!(file.outcomes(headings)[..2], ["BLD-1|2026-03-14|009-122-04|0.00|02143|Roof", "B2|2026-03-14||||"]);
    insta::assert_snapshot!(file.messages());
}

#[test]
fn costs_gain_their_account_rate_and_fringe() {
    let file = costs(&[
        "2050.03.01.07|V1|Paint|1 234,56 €|eur|||2025-03-15|",
        "2050.03.01.07|V2|Dresser|1,000.00|USD|iatse|California|2025-03-14|190.01",
        "2050.03.01.07|V3|Refund|($50.00)|USD||||",
    ]);
    let right = [
        "1234.56|Art|below|1.0889|2025-03-14|1344.31|",
        "1000.00|Art|below|1||1000.00|190.00",
        "-50.00|Art|below|1||-50.00|",
    ];
    assert_eq!(file.outcomes(DERIVED), right);
    assert_eq!(file.tables.describe(&file.record_type, 0, "2050.03.01.07"), "Art");
}

#[test]
fn each_fault_of_a_cost_is_named() {
    let file = costs(&[
        "2050.3.1.7|V1|Paint|1,250|USD||||",
        "9999.01.01.01|V1|Paint|10.00|$||||",
        "2050.03.01.07|V1|Paint|10.00|EUR|||2025-03-25|",
        "2050.03.01.07|V1|Paint|£10.00|EUR|IATSE|||",
        "2050.03.01.07|V2|Dresser|1000.00|USD|IATSE|CA|2025-03-14|190.02",
        "2050.03.01.07|V2|Dresser|1000.00|USD|IATSE|CA|2025-08-01|190.00",
    ]);
    insta::assert_snapshot!(file.messages());
}

#[test]
fn without_tables_a_code_is_checked_for_form_and_no_rate_is_made_up() {
    let lines = ["9999.01.01.01|V1|Paint|10.00|USD||||", "9999.01.01.01|V1|Paint|10.00|EUR|IATSE|CA|2025-03-14|"];
    let file = File { tables: Arc::default(), ..costs(&lines) };
    assert_eq!(file.outcomes(DERIVED), ["10.00|||1||10.00|", "ERR_NO_FRINGE_RATE ERR_NO_FX_RATE"]);
    assert!(file.tables.notes(&file.record_type)[0].contains("form alone"));
}

#[test]
fn an_own_type_applies_every_constraint() {
    let json = r#"{"missingValues": ["", "-"], "primaryKey": "id", "fields": [
        {"name": "id", "constraints": {"pattern": "C[0-9]+", "minLength": 3, "maxLength": 4}},
        {"name": "count", "type": "integer", "constraints": {"minimum": 1, "maximum": 2000}},
        {"name": "size", "type": "number", "constraints": {"enum": [0.5, 1]}},
        {"name": "due", "type": "date", "constraints": {"minimum": "2025-01-01", "maximum": "2025-12-31"}},
        {"name": "paid", "type": "boolean"},
        {"name": "country", "constraints": {"enum": ["DE", "NA"]}}]}"#;
    let headings = "id|count|size|due|paid|country";
    let lines = [
        "C01|1,200|.50|Jan 1, 2025|YES|NA",
        "C002|7.0|-|-|0|de",
        "-|0|2|2024-12-31|maybe|XX",
        "C1|1.5|1|2026-01-01||",
        "xC001|2001||||",
    ];
    let file = File::new(&Arc::new(RecordType::parse(json, "own", 1).unwrap()), headings, &lines);
    assert_eq!(file.outcomes(headings)[..2], ["C01|1200|0.5|2025-01-01|true|NA", "C002|7|||false|DE"]);
    insta::assert_snapshot!(file.messages());
}

#[test]
fn an_own_type_has_long_integers_and_exponents() {
    let json = r#"{"fields": [{"name": "id", "type": "integer"}, {"name": "size", "type": "number"}]}"#;
    let lines = ["123456789012345678901|1.5E3", "1.23457E+17|2e-3", "1|1e15"];
    let file = File::new(&Arc::new(RecordType::parse(json, "own", 1).unwrap()), "id|size", &lines);
    assert_eq!(file.outcomes("id|size"), ["123456789012345678901|1500", "ERR_NUMBER_PARSE", "ERR_NUMBER_PARSE"]);
}
