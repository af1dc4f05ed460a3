//! The account of what was handed out: what settles a difference, what does not, and what a restore keeps.

use std::collections::BTreeMap;
use std::path::Path;

use vouch_engine::view::*;
use vouch_engine::{Code, Job, Result};

use crate::payroll::{merging, options, replacing, set};
use crate::scratch::{Scratch, lenient};

const FIRST: [&str; 2] = ["E1,1000,8,TX", "E2,2000,8,TX"];
const NONE: [&str; 0] = [];

/// Each line as its values in these two columns, such as "E1 -5.00".
fn lines(csv: &[u8], [who, amount]: [&str; 2]) -> Vec<String> {
    let line = |row: BTreeMap<String, String>| format!("{} {}", row[who], row[amount]);
    csv::Reader::from_reader(csv).deserialize().map(|row| line(row.unwrap())).collect()
}

fn in_file(exported: &Exported, name: &str) -> Vec<String> {
    lines(&std::fs::read(Path::new(&exported.folder).join(name)).unwrap(), ["employee_id", "gross_pay"])
}

impl Scratch {
    fn owed_by(&self, columns: [&str; 2]) -> Vec<String> {
        let mut csv = Vec::new();
        self.workspace.owed(&HistoryQuery::default(), &mut csv).unwrap();
        lines(&csv, columns)
    }

    fn owed(&self) -> Vec<String> {
        self.owed_by(["employee_id", "gross_pay"])
    }

    fn out(&self) -> ExportOptions {
        ExportOptions { folder: self.path("out").display().to_string(), subfolder: true, ..ExportOptions::default() }
    }

    fn export(&self, load: &str) -> Result<Exported> {
        self.workspace.export(load, &self.out(), &Job::default())
    }

    fn export_days(&self, from: &str, to: &str, options: &ExportOptions) -> Exported {
        let query = HistoryQuery { from: Some(from.into()), to: Some(to.into()), ..HistoryQuery::default() };
        self.workspace.export_period(&query, options, &Job::default()).unwrap()
    }

    /// Each as its load and its change of gross pay.
    fn differences(&self) -> Vec<String> {
        let line = |it: UnpaidDifference| {
            format!("{} {}", it.load.as_deref().unwrap_or("none"), it.changes.differences["gross_pay"])
        };
        self.workspace.unpaid_differences(None).unwrap().into_iter().map(line).collect()
    }
}

/// Load 1 is paid, and load 2 gives E1 300 more.
fn corrected() -> Scratch {
    let scratch = Scratch::new();
    scratch.pay(&FIRST, &options());
    assert_eq!((scratch.owed().len(), scratch.differences().len()), (2, 0));
    assert_eq!(scratch.export("1").unwrap().pay_from.unwrap(), "canonical.csv");
    scratch.pay(&["E1,1300,8,TX"], &merging());
    assert_eq!(scratch.differences(), ["2 300.00"]);
    scratch
}

#[test]
fn a_periods_export_hands_out_a_difference_once_and_a_copy_to_read_never_does() {
    let scratch = corrected();
    let to_read = scratch.workspace.export_period_to_read(&HistoryQuery::default(), &scratch.out(), &Job::default());
    let masked = scratch.export_days("2025-03-01", "2025-03-31", &ExportOptions { mask: true, ..scratch.out() });
    for exported in [to_read.unwrap(), masked] {
        assert!(exported.pay_from.is_none() && exported.warnings[0].ends_with("Do not pay from this copy."));
    }
    scratch.workspace.bundle("2", &scratch.path("2.zip"), &Job::default()).unwrap();
    assert_eq!(scratch.owed(), ["E1 300.00"]);

    let paid = scratch.export_days("2025-03-01", "2025-03-31", &scratch.out());
    assert_eq!(in_file(&paid, paid.pay_from.as_ref().unwrap()), ["E1 300.00"]);
    // She may not have paid yet, so exporting again must not empty the file.
    let again = scratch.export_days("2025-03-01", "2025-03-31", &scratch.out());
    assert_eq!((&again.folder, again.pay_from.is_none()), (&paid.folder, true));
    assert_eq!(in_file(&again, "changes.csv"), ["E1 300.00"]);
    assert_eq!(in_file(&scratch.export("2").unwrap(), "changes.csv"), NONE);
    assert_eq!(scratch.owed(), NONE);
    scratch.assert_sound();
}

#[test]
fn a_period_whose_pay_was_all_undone_still_lists_what_to_take_back() {
    let scratch = corrected();
    scratch.take_back("2");
    scratch.take_back("1");
    let exported = scratch.export_days("2025-03-01", "2025-03-31", &scratch.out());
    assert_eq!(in_file(&exported, "changes.csv"), ["E1 -1000.00", "E2 -2000.00"]);
}

#[test]
fn a_periods_export_leaves_the_costs_of_other_days_owed() {
    let scratch = Scratch::new();
    let fields = r#"[{"name": "day", "type": "date"}, {"name": "amount", "type": "number", "places": 2}]"#;
    let schema = scratch.file("costs.json", format!(r#"{{"name": "outlays", "fields": {fields}}}"#));
    scratch
        .ingest("day,amount\n2025-03-14,10.00\n2025-04-14,20.00\n", &lenient(schema.to_str().unwrap(), "film"))
        .unwrap();
    assert_eq!(scratch.export_days("2025-03-01", "2025-03-31", &scratch.out()).pay_from.unwrap(), "canonical.csv");
    assert_eq!(scratch.owed_by(["day", "amount"]), ["2025-04-14 20.00"]);
    let april = scratch.export_days("2025-04-01", "2025-04-30", &scratch.out());
    assert_eq!((april.pay_from.unwrap(), april.warnings), ("canonical.csv".into(), vec![]));
    assert_eq!(scratch.owed_by(["day", "amount"]), NONE);
    scratch.assert_sound();
}

#[test]
fn a_superseded_load_hands_out_what_it_still_stands_for_and_is_refused_once_nothing_is_owed() {
    let scratch = Scratch::new();
    scratch.pay(&FIRST, &options());
    scratch.pay(&["E1,1300,8,TX"], &merging());
    let exported = scratch.export("1").unwrap();
    assert_eq!(in_file(&exported, exported.pay_from.as_ref().unwrap()), ["E2 2000.00"]);
    assert_eq!(scratch.export("2").unwrap().pay_from.unwrap(), "canonical.csv");

    scratch.pay(&["E1,1400,8,TX"], &merging());
    assert_eq!(scratch.export("2").unwrap_err().code, Code::Superseded);
}

#[test]
fn a_replaced_load_that_is_forced_out_counts_as_paid_as_it_was() {
    let scratch = Scratch::new();
    scratch.pay(&FIRST, &options());
    scratch.pay(&["E1,1300,8,TX"], &replacing("1"));
    assert_eq!(scratch.changes("1"), None);
    assert_eq!(scratch.owed(), ["E1 300.00", "E2 -2000.00"]);
}

#[test]
fn taking_a_handover_back_leaves_what_later_ones_paid() {
    let scratch = corrected();
    scratch.export("2").unwrap();
    let take_back = |id, reason| scratch.workspace.take_back_handover(id, reason).map_err(|problem| problem.code);
    assert_eq!((take_back("1", " "), take_back("9", "why")), (Err(Code::Usage), Err(Code::NotFound)));
    assert_eq!((take_back("1", "never uploaded"), take_back("1", "again")), (Ok(()), Err(Code::Usage)));
    assert_eq!(scratch.owed(), ["E1 1000.00", "E2 2000.00"]);
    assert!(!scratch.workspace.loads(&HistoryQuery::default()).unwrap()[1].exported);
    let first = scratch.workspace.handovers().unwrap().pop().unwrap();
    assert_eq!(first.taken_back.unwrap().reason.unwrap(), "never uploaded");
    assert!(scratch.workspace.audit(None, None, 1).unwrap()[0].detail.contains("never uploaded"));
    scratch.assert_sound();
}

#[test]
fn a_difference_that_was_settled_elsewhere_is_not_handed_out() {
    let scratch = corrected();
    scratch.mend(&set("1", 3, "gross_pay", "2112")).unwrap();
    assert_eq!(scratch.differences(), ["1 112.00", "2 300.00"]);
    let request = WriteOff { load: Some("1".into()), reason: "paid by check".into(), ..WriteOff::default() };
    assert_eq!(scratch.workspace.write_off(&WriteOff { load: None, ..request.clone() }).unwrap_err().code, Code::Usage);
    let handover = scratch.workspace.write_off(&request).unwrap();
    assert_eq!(scratch.workspace.write_off(&request).unwrap_err().code, Code::NotFound);
    assert_eq!(scratch.owed(), ["E1 300.00"]);
    scratch.workspace.take_back_handover(&handover, "the check bounced").unwrap();
    assert_eq!(scratch.owed(), ["E1 300.00", "E2 112.00"]);
    scratch.assert_sound();
}

#[test]
fn a_restore_forgets_neither_what_was_paid_nor_which_numbers_were_used() {
    let scratch = corrected();
    let (workspace, backup) = (&scratch.workspace, scratch.path("copy.vouch"));
    workspace.backup(&backup, &Job::default()).unwrap();
    scratch.export("2").unwrap();
    scratch.pay(&["E7,700,8,TX"], &lenient("payroll", "newer"));
    scratch.export("3").unwrap();

    let preview = workspace.preview_restore(&backup, None).unwrap();
    assert_eq!(preview.handovers.iter().map(|it| it.of.as_str()).collect::<Vec<_>>(), ["load 3", "load 2"]);
    assert!(preview.notes[0].starts_with("Load 3 came after") && preview.notes[2].contains("no passphrase"));
    workspace.restore(&backup, None, &Job::default()).unwrap();
    assert_eq!(scratch.differences(), ["none -700.00"]);
    assert_eq!(scratch.export("2").unwrap().pay_from, None);

    let again = scratch.pay(&["E7,700,8,TX"], &lenient("payroll", "newer"));
    assert_eq!((again.id.as_str(), again.paid_warning.is_some()), ("4", true));
    assert_eq!((scratch.export("4").unwrap().pay_from, scratch.owed().len()), (None, 0));
    scratch.assert_sound();
}

#[test]
fn a_replacement_that_a_restore_took_away_is_not_blamed_on_the_load_that_it_replaced() {
    let scratch = Scratch::new();
    let backup = scratch.path("copy.vouch");
    scratch.pay(&FIRST, &options());
    scratch.export("1").unwrap();
    scratch.workspace.backup(&backup, &Job::default()).unwrap();
    scratch.pay(&["E1,1100,8,TX"], &replacing("1"));
    scratch.export("2").unwrap();
    scratch.workspace.restore(&backup, None, &Job::default()).unwrap();
    assert_eq!(scratch.differences(), ["none 1900.00"]);
    scratch.pay(&["E1,1150,8,TX"], &replacing("1"));
    assert_eq!(scratch.differences(), ["3 50.00"]);
}

#[test]
fn differences_that_were_handed_out_are_never_written_over() {
    let scratch = Scratch::new();
    let into_one_folder = ExportOptions { subfolder: false, ..scratch.out() };
    let export = || scratch.workspace.export("1", &into_one_folder, &Job::default()).unwrap();
    scratch.pay(&FIRST, &options());
    export();
    scratch.mend(&set("1", 2, "gross_pay", "1100")).unwrap();
    export();
    assert!(!export().warnings.iter().any(|warning| warning.contains("is kept as")));
    scratch.mend(&set("1", 3, "gross_pay", "2050")).unwrap();
    let last = export();
    assert!(last.warnings.last().unwrap().contains("kept as changes (earlier).csv"));
    assert_eq!([in_file(&last, "changes (earlier).csv"), in_file(&last, "changes.csv")], [["E1 100.00"], ["E2 50.00"]]);
}
