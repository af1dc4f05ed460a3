//! A source's settings: what may be saved, what a waiting load may not overwrite, and which source a file is from.

mod reading;

use vouch_engine::view::*;
use vouch_engine::{Job, Result};

use crate::payroll::{file, options};
use crate::scratch::Scratch;

fn with_net(start: &str, end: &str, state: &str) -> String {
    let headings = "employee_id,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction,Other";
    format!("{headings}\nE1,{start},{end},900,8,TX,700\nE2,{start},{end},800,8,{state},600\n")
}

fn from(source: &str) -> IngestOptions {
    IngestOptions { source: Some(source.into()), ..Default::default() }
}

fn column(heading: &str) -> FieldSource {
    FieldSource::Columns { headings: vec![heading.into()] }
}

impl Scratch {
    fn settings(&self) -> Settings {
        self.workspace.sources().unwrap().remove(0).settings
    }

    fn edit_source(&self, edit: impl FnOnce(&mut Settings)) -> Result<()> {
        let mut settings = self.settings();
        edit(&mut settings);
        self.workspace.update_source("acme", &settings)
    }

    fn proposed(&self, text: &str) -> SourceProposal {
        self.workspace.inspect(&self.file("dropped.csv", text), &IngestOptions::default(), true).unwrap().source
    }
}

#[test]
fn an_edit_of_a_source_outlasts_a_draft_or_a_held_load_that_was_read_before_it() {
    for is_held in [false, true] {
        let (scratch, job) = (Scratch::new(), Job::default());
        scratch.ingest(with_net("2025-03-03", "2025-03-16", "TX"), &from("acme")).unwrap();
        let mut given = from("acme");
        given.settings.null_words = Some(vec!["none".into()]);
        let text = with_net("2025-03-17", "2025-03-30", if is_held { "Narnia" } else { "TX" });
        let waiting = if is_held { scratch.ingest(text, &given).unwrap() } else { scratch.draft(&text, &given) };
        assert_eq!(scratch.workspace.outdated(&waiting.id).unwrap(), [""; 0]);

        scratch.edit_source(|it| drop(it.mapping.insert("gross_pay".into(), column("Other")))).unwrap();
        let said = scratch.workspace.outdated(&waiting.id).unwrap();
        assert_eq!(said, ["The settings of acme were changed after this file was read."]);
        let load = scratch.workspace.commit(&waiting.id, &Default::default(), Some("late"), &job).unwrap();
        assert!(load.status == LoadStatus::Loaded && load.notes.contains(&said[0]));

        // What the load itself was told is remembered beside the edit.
        assert_eq!(scratch.settings().null_words, given.settings.null_words);
        let next = scratch.ingest(with_net("2025-03-31", "2025-04-13", "TX"), &from("acme")).unwrap();
        assert_eq!(next.totals["gross_pay"], "1300.00");
        scratch.assert_sound();
    }
}

#[test]
fn a_draft_knows_when_a_table_or_its_file_has_changed() {
    let scratch = Scratch::new();
    let (text, workspace) = (file(&["E1,100,8,TX"]), &scratch.workspace);
    let draft = scratch.draft(&text, &options());
    let roster = scratch.file("staff.csv", "employee_id,name\nE2,Ada Park\n");
    workspace.import_table(TableKind::Roster, &roster, &ReadOptions::default(), None, None).unwrap();
    let said = "staff.csv became version 1 of the roster table after this file was read.";
    assert_eq!(workspace.outdated(&draft.id).unwrap(), [said]);

    for (now, has_changed) in [(text.clone(), false), (text.replace("100", "900"), true), (text + "\n", true)] {
        assert_eq!(workspace.file_has_changed(&draft.id, &scratch.file("vendor.csv", now)).unwrap(), has_changed);
    }
}

#[test]
fn an_edit_that_would_spoil_every_file_is_refused() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX"], &options());
    let map = |field: &str, source| scratch.edit_source(|it| drop(it.mapping.insert(field.into(), source)));
    let state = |value: &str| map("tax_jurisdiction", FieldSource::Fixed { value: value.into() });
    let meaning = |to: &str| {
        let map = [("Lone Star".to_owned(), to.to_owned())].into();
        scratch.edit_source(|it| drop(it.value_maps.insert("tax_jurisdiction".into(), map)))
    };
    let rate = |rate: &str| scratch.edit_source(|it| it.max_reject_rate = Some(rate.into()));
    let before = scratch.settings();
    for (outcome, says) in [
        (map("gross_pay", FieldSource::Unused), "Gross pay is required"),
        (state("Narnia"), "\"Narnia\""),
        (meaning("Narnia"), "\"Narnia\""),
        (rate("1.5"), "from 0% to 100%, and not 150%"),
        (rate("2,5"), "and not \"2,5\""),
    ] {
        let message = outcome.unwrap_err().message;
        assert!(message.contains(says), "{message}");
    }
    assert_eq!(scratch.settings(), before);
    [state("Texas"), meaning("TX"), map("department", FieldSource::Unused)].into_iter().for_each(Result::unwrap);
}

#[test]
fn a_new_version_of_a_type_keeps_its_name_and_its_sources() {
    let scratch = Scratch::new();
    let (orders, workspace) =
        ("Order,Buyer,Amount,Memo\nA1,Ada Park,\"1,500.00\",rush\nA2,Bo Tern,20.00,\n", &scratch.workspace);
    let mut form = workspace.draft_type(&scratch.file("orders.csv", orders), &ReadOptions::default()).unwrap();
    form.fields[1].personal = true;
    form.fields[2].maximum = Some("a lot".into());
    assert!(workspace.save_type(&form).unwrap_err().message.starts_with("A limit of Amount must be a number"));
    form.fields[2].maximum = Some("1,000".into());
    workspace.save_type(&form).unwrap();

    let load = scratch.ingest(orders, &crate::scratch::lenient("orders", "acme")).unwrap();
    assert_eq!((load.rows.accepted, load.rows.quarantined), (1, 1));
    let shown = format!("{:?}", scratch.grid(&load.id, RowFilter::All));
    assert!(shown.contains("rush") && !shown.contains("Ada") && !shown.contains("Tern"), "{shown}");

    form.name = "ORDERS".into();
    form.fields.pop();
    let saved = workspace.save_type(&form).unwrap();
    assert_eq!((saved.name.as_str(), saved.version), ("orders", 2));
    assert_eq!(workspace.save_type(&form).unwrap().version, 2);
    scratch.edit_source(|it| it.null_words = Some(vec!["none".into()])).unwrap();
    assert_eq!(scratch.settings().mapping.len(), 3);
}

#[test]
fn a_source_whose_first_file_is_on_hold_is_proposed_again() {
    let scratch = Scratch::new();
    let text = file(&["E1,100,8,TX", "E2,100,8,Narnia"]);
    assert_eq!(scratch.ingest(&text, &from("acme")).unwrap().status, LoadStatus::Held);
    for again in [text.clone(), text.replace("Narnia", "TX")] {
        assert_eq!(scratch.proposed(&again).name.as_deref(), Some("acme"));
    }
}

#[test]
fn of_two_sources_with_one_layout_the_one_that_knows_the_people_is_taken() {
    let scratch = Scratch::new();
    scratch.pay(&["E1,100,8,TX", "E2,100,8,TX"], &from("acme"));
    scratch.pay(&["B1,100,8,TX", "B2,100,8,TX"], &from("bakery"));
    let proposal = scratch.proposed(&file(&["B1,200,8,TX", "B2,200,8,TX"]));
    assert_eq!((proposal.name.as_deref(), proposal.ask), (Some("bakery"), false));
    assert!(scratch.proposed(&file(&["E1,200,8,TX", "B2,200,8,TX"])).ask);
    assert!(scratch.proposed(&file(&["X1,200,8,TX", "X2,200,8,TX"])).ask);
}
