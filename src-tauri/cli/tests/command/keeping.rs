//! Sources, reference tables, record types, layouts and settings.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_says, parse_csv};

#[test]
fn a_source_can_be_renamed_edited_and_passed_to_a_colleague() {
    let sandbox = Sandbox::with(&["renamed-1.csv", "renamed-2.csv"]);
    sandbox.expect("loaded", "ingest renamed-1.csv --source acme --map 'gross_pay=Col Q'");
    sandbox.expect("ok", "sources rename ACME 'Acme West'");
    sandbox.expect("ok", "sources edit 'acme west' --null n/a --value-map tax_jurisdiction:Calif.=CA");
    assert_says(sandbox.text("sources show 'Acme West'"), &["1 load.", "Col Q", "n/a", "Calif. -> CA"]);
    assert_eq!(sandbox.expect("ok", "loads")["loads"][0]["source"], "Acme West");
    sandbox.expect("already_loaded", "ingest renamed-1.csv --source 'Acme West'");

    sandbox.expect("ok", "sources export 'Acme West' acme.json");
    assert_says(&sandbox.expect("usage", "sources import acme.json")["message"], &["already a source"]);
    sandbox.expect("ok", "sources import acme.json --name theirs --workspace colleague");
    sandbox.expect("loaded", "ingest renamed-2.csv --source theirs --workspace colleague");
    sandbox.expect("ok", "verify");
    sandbox.expect("ok", "verify --workspace colleague");
}

#[test]
fn a_source_refuses_what_it_must_not_save() {
    let sandbox = Sandbox::with(&["clean.csv"]);
    sandbox.expect("loaded", "ingest clean.csv --source acme");
    let before = sandbox.expect("ok", "sources");
    for (words, said) in [
        ("edit acme --map gros=Pay", "no field \"gros\""),
        ("edit acme --set pay_period_start=2025-03-03", "differs from file to file"),
        ("edit acme --max-reject-rate 5", "fraction from 0 to 1"),
        ("edit acme --extra-key department", "cannot change after its first load"),
        ("rename acme Default", "kept for files that name no source"),
        ("rename acme ' '", "needs a name"),
        ("show nobody", "no source called"),
    ] {
        assert_says(sandbox.expect("usage", &format!("sources {words}"))["message"].as_str().unwrap(), &[said]);
    }
    assert_eq!(sandbox.expect("refused", "sources import clean.csv")["code"], "ERR_BAD_SETTINGS");
    assert_eq!(sandbox.expect("ok", "sources"), before);
}

#[test]
fn a_table_goes_from_a_template_to_a_version_and_back_to_a_file() {
    let sandbox = Sandbox::with(&[]);
    sandbox.expect("ok", "tables template accounts blank.csv");
    assert_eq!(sandbox.read("blank.csv").trim_end(), "\u{feff}cost_code,account_name,line");
    sandbox.write(
        "typed.csv",
        "Accounts for season 2\n\nCost Code;Account Name;Line\n1100.01.00.00;=Écriture;Above\n;;\n",
    );
    assert_eq!(sandbox.expect("ok", "tables import accounts typed.csv")["table"]["rows"], 1);
    sandbox.expect("ok", "tables export accounts again.csv");
    assert_says(sandbox.read("again.csv"), &["1100.01.00.00,'=Écriture,above"]);
    assert_eq!(sandbox.expect("ok", "tables import accounts again.csv")["table"]["version"], 2);
    assert_eq!(sandbox.expect("ok", "tables show accounts --version 1")["rows"][0][1], "=Écriture");
    sandbox.expect("usage", "tables show accounts --version 3");
    sandbox.expect("usage", "tables show roster");
    sandbox.expect("ok", "verify");
}

#[test]
fn the_rule_for_a_place_follows_the_latest_table() {
    let sandbox = Sandbox::with(&["rules.csv"]);
    assert_eq!(sandbox.expect("ok", "tables rule California 2025-03-03")["rule"]["minimum_wage"], "16.50");
    sandbox.expect("ok", "tables import rules rules.csv");
    assert_says(sandbox.text("tables rule TX 2025-03-03"), &["FED", "7.25"]);
    assert_eq!(sandbox.expect("ok", "tables")["tables"].as_array().unwrap().len(), 2);
}

#[test]
fn a_users_type_is_versioned_and_travels_with_its_source() {
    let sandbox = Sandbox::with(&[]);
    let schema = |extra: &str| {
        format!(r#"{{"fields": [{{"name": "ticket", "type": "string"}}{extra}], "primaryKey": "ticket"}}"#)
    };
    sandbox.write("tickets.json", schema(r#", {"name": "fee", "type": "number"}"#));
    sandbox.write("march.csv", "ticket,fee\nA1,5.00\n");
    for _ in 0..2 {
        assert_eq!(sandbox.expect("ok", "types import tickets.json")["type"]["version"], 1);
    }
    sandbox.expect("loaded", "ingest march.csv --type tickets --source desk");
    sandbox.expect("ok", "sources export desk desk.json");
    sandbox.write("tickets.json", schema(r#", {"name": "fee", "type": "number"}, {"name": "paid", "type": "date"}"#));
    assert_eq!(sandbox.expect("ok", "types import tickets.json")["type"]["version"], 2);
    assert_says(sandbox.text("types show Tickets"), &["Version 2", "paid"]);
    assert_eq!(sandbox.expect("ok", "show 1")["load"]["record_type"]["version"], 1);

    sandbox.expect("ok", "sources import desk.json --workspace colleague");
    assert_eq!(sandbox.expect("loaded", "ingest march.csv --source desk --workspace colleague")["type"], "tickets");
}

#[test]
fn a_saved_layout_shapes_an_export() {
    let sandbox = Sandbox::with(&["clean.csv"]);
    let columns = "Co:=ACM 'File #=employee_id' pay_period_end";
    sandbox.expect("ok", &format!("layouts save next {columns} --date-format MM/DD/YYYY"));
    let files = sandbox.expect("loaded", "ingest clean.csv --out out --layout next")["files"].clone();
    let file = files.as_array().unwrap().iter().filter_map(|file| file.as_str()).find(|file| file.contains("next"));
    let rows = parse_csv(&sandbox.read(&format!("out/{}", file.unwrap())));
    assert_eq!(json!(rows[0]), json!({ "Co": "ACM", "File #": "00412", "pay_period_end": "03/16/2025" }));
    assert_says(sandbox.text("layouts show next"), &["always \"ACM\"", "03/16/2025"]);
    sandbox.expect("ok", "layouts remove next");
    assert_eq!(sandbox.expect("ok", "layouts")["layouts"], json!([]));
}

#[test]
fn settings_are_checked_saved_and_audited() {
    let sandbox = Sandbox::with(&[]);
    for bad in ["--time-zone Mars/Olympus", "--retention-years 0", "--pay-change-amount lots"] {
        sandbox.expect("usage", &format!("settings {bad}"));
    }
    let saved = sandbox.expect("ok", "settings --time-zone asia/tokyo --pay-change-percent 30%")["settings"].clone();
    assert_eq!((&saved["time_zone"], &saved["pay_change_percent"]), (&json!("Asia/Tokyo"), &json!("30")));
    let entries = sandbox.expect("ok", "audit")["entries"].clone();
    assert_eq!((&entries[0]["action"], &entries[0]["number"]), (&json!("preferences.changed"), &json!(2)));
    assert_says(&entries[0]["shown_at"], &["JST"]);
    assert!(sandbox.expect("ok", "settings --time-zone ''")["settings"]["time_zone"].is_null());
}
