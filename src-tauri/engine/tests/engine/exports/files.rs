//! `canonical.csv`, `quarantine.csv` and `changes.csv`.

use sha2::{Digest, Sha256};
use vouch_engine::Code;
use vouch_engine::view::LoadStatus;

use super::*;

#[test]
fn the_canonical_file_has_the_records_in_file_order() {
    let desk = Desk::new();
    let load = desk.load("clean.csv");
    let exported = desk.export(&load);
    assert_eq!(exported.files, ["canonical.csv", "quarantine.csv", "report.html", "report.json"]);
    assert_eq!(desk.listing("out"), exported.files);
    assert_eq!((exported.records, exported.totals["gross_pay"].as_str()), (4, "18250.75"));
    assert!(exported.warnings.is_empty());

    let text = desk.text("out/canonical.csv");
    assert_eq!(text.lines().next().unwrap(), load.record_type.columns.join(","));
    assert!(text.lines().nth(1).unwrap().starts_with("00412,2025-03-03,2025-03-16,2450.50,80.00,CA,CA-25,"));
    let rows = parse(&text);
    assert_eq!(column(&rows, "row_index"), ["2", "3", "4", "5"]);
    assert_eq!(rows[0]["employee_name"], "José Núñez");
    assert!(column(&rows, "row_checksum").iter().all(|checksum| hex::decode(checksum).unwrap().len() == 32));
}

#[test]
fn a_held_load_gets_its_quarantine_and_report_only() {
    let desk = Desk::new();
    let load = desk.ingest("faults.csv", &IngestOptions::default());
    assert_eq!(load.status, LoadStatus::Held);
    let exported =
        desk.export_with(&load, &ExportOptions { formats: vec![ExportFormat::Parquet], ..desk.out() }).unwrap();
    assert_eq!(desk.listing("out"), ["quarantine.csv", "report.html", "report.json"]);
    assert!(exported.warnings[0].contains("is held"));

    assert!(desk.text("out/quarantine.csv").starts_with(
        "\u{FEFF}employee_id,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction,row_index,\
         error_code,rejection_reason,source_line,extra_cells,payload_sha256,file_sha256,batch_id,quarantined_at\n"
    ));
    let rows = desk.rows("out/quarantine.csv");
    assert_eq!(column(&rows, "row_index"), ["3", "4", "5", "6", "7", "8", "9", "10", "11"]);
    assert_eq!(rows[0]["employee_id"], "  ");
    assert_eq!((rows[2]["gross_pay"].as_str(), rows[2]["error_code"].as_str()), ("-5.00", "ERR_NEGATIVE"));
    assert!(rows[4]["rejection_reason"].contains("2025-02-30"));
    assert_eq!((&rows[0]["file_sha256"], &rows[0]["batch_id"]), (&load.file.sha256, &load.id));
}

#[test]
fn a_quarantined_row_keeps_every_reason_and_every_cell() {
    let desk = Desk::new();
    let text = format!(
        "{HEADINGS}\nE1,2025-03-03,2025-03-16,x,80,ZZ,\"Ann\nAsh\"\nE2,2025-03-03,2025-03-16,5,80,CA,Bell,Bo,Jr\n"
    );
    desk.export(&desk.load_text(&text, &IngestOptions::default()));
    let rows = desk.rows("out/quarantine.csv");
    assert_eq!(rows[0]["error_code"], "ERR_NUMBER_PARSE;ERR_UNKNOWN_JURISDICTION");
    assert_eq!(column(&rows, "employee_name"), ["Ann\nAsh", "Bell"]);
    assert_eq!(column(&rows, "extra_cells"), ["", r#"["Bo","Jr"]"#]);
    assert_eq!((column(&rows, "row_index"), column(&rows, "source_line")), (vec!["2", "3"], vec!["2", "4"]));
}

#[test]
fn text_is_never_a_formula() {
    let desk = Desk::new();
    desk.export(&desk.load("formulas.csv"));
    assert_eq!(column(&desk.rows("out/canonical.csv"), "employee_name"), ["'=1+2", "<b id=x>Bo</b>"]);
    assert_eq!(column(&desk.rows("out/quarantine.csv"), "employee_name"), ["'@Cy"]);
}

#[test]
fn files_hold_true_values_unless_they_are_masked() {
    let desk = Desk::new();
    let load = desk.load("personal.csv");
    desk.export(&load);
    assert_eq!(column(&desk.rows("out/canonical.csv"), "ssn"), ["123-45-6789"]);
    assert_eq!(desk.rows("out/quarantine.csv")[0]["ssn"], "666-12-3456");

    desk.export_with(&load, &ExportOptions { mask: true, ..desk.to("masked") }).unwrap();
    let (kept, rejected) = (desk.rows("masked/canonical.csv"), desk.rows("masked/quarantine.csv"));
    let cells =
        ["employee_id", "gross_pay", "ssn", "routing_number", "row_checksum"].map(|name| kept[0][name].as_str());
    assert_eq!(cells, ["E1", "2000.00", "***-**-6789", "*****0015", ""]);
    assert_eq!(column(&rejected, "payload_sha256"), [""; 4]);
    assert_eq!(rejected[3]["gross_pay"], "***-**-7890");
}

#[test]
fn masking_hides_names_wherever_they_are() {
    let desk = Desk::new();
    let text = format!(
        "{HEADINGS},Home\nE1,2025-03-03,2025-03-16,80,80,CA,Ann Quill,Elm Street\nE2,2025-03-03,2025-03-16,x,80,CA,Bo Quill,Elm Street\n\
         E3,Cy Quill,2025-03-03,2025-03-16,2000,80,CA,,Elm Street\nE4,2025-03-03,2025-03-16,Di Quill,80,CA,,\n"
    );
    let load = desk.load_text(&text, &lenient());
    desk.fix(&load, 2, "employee_name", "Anne Quill", "Anne Quill asked");
    let options = ExportOptions { mask: true, formats: vec![ExportFormat::Markdown], ..desk.out() };
    for name in desk.export_with(&load, &options).unwrap().files {
        let text = desk.text(&format!("out/{name}"));
        assert!(!text.contains("Quill") && !text.contains("Elm"), "{name}: {text}");
    }
}

#[test]
fn a_replacement_of_exported_pay_comes_with_the_differences() {
    let desk = Desk::new();
    let first = desk.load("clean.csv");
    desk.export_with(&first, &desk.to("first")).unwrap();
    let exported = desk.export(&desk.replace(&first, "corrected.csv"));
    assert!(exported.warnings[0].contains("may be paid already"));
    let rows = by_employee(desk.rows("out/changes.csv"));
    assert_eq!(column(&rows, "employee_id"), ["00977", "01450", "02000"]);
    assert_eq!(column(&rows, "gross_pay"), ["15.00", "-1700.00", "900.00"]);
    assert_eq!(column(&rows, "hours_worked"), ["0.00", "-37.75", "40.00"]);

    assert_eq!(desk.export_with(&first, &desk.to("again")).unwrap_err().code, Code::Superseded);
    assert!(!desk.path("again").exists());
    let forced = desk.export_with(&first, &ExportOptions { force: true, ..desk.to("again") }).unwrap();
    assert!(forced.warnings.iter().any(|warning| warning.contains("no longer current")));
}

#[test]
fn a_replacement_of_pay_that_never_left_has_no_differences() {
    let desk = Desk::new();
    let exported = desk.export(&desk.replace(&desk.load("clean.csv"), "corrected.csv"));
    assert!(exported.warnings.is_empty() && !desk.path("out/changes.csv").exists());
}

#[test]
fn an_undone_load_leaves_only_what_to_take_back() {
    let desk = Desk::new();
    let load = desk.load("clean.csv");
    desk.export_all(&load);
    desk.workspace.undo(&load.id, "wrong client", &Job::default()).unwrap();
    desk.export(&load);
    assert_eq!(desk.listing("out"), ["changes.csv", "report.html", "report.json"]);
    assert_eq!(
        column(&by_employee(desk.rows("out/changes.csv")), "gross_pay"),
        ["-2450.50", "-1980.00", "-12120.25", "-1700.00"]
    );
}

#[test]
fn the_audit_chain_has_the_hash_of_each_file() {
    let desk = Desk::new();
    let load = desk.load("clean.csv");
    let exported = desk.export_all(&load);
    let entry = desk.workspace.audit(Some(&load.id), None, 1).unwrap().remove(0);
    for name in &exported.files {
        let sha256 = hex::encode(Sha256::digest(fs::read(desk.path("out").join(name)).unwrap()));
        assert!(entry.detail.contains(&sha256), "{name}");
    }
    assert_eq!(desk.workspace.load(&load.id).unwrap().exports[0].files, exported.files);
}

#[test]
fn a_draft_cannot_be_exported() {
    let desk = Desk::new();
    let draft = desk.workspace.stage(&fixture("clean.csv"), &lenient(), None, &Job::default()).unwrap();
    assert_eq!(desk.export_with(&draft, &desk.out()).unwrap_err().code, Code::Usage);
}
