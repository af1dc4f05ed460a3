//! What the log says of real loads, and what it never says.

use std::fs;

use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};

use super::*;
use crate::automation::watch::site::{Site, fixture};
use crate::model::data::ChannelKind;
use crate::model::job::Job;

fn events<'a>(log: &'a [Value], event: &str) -> Vec<&'a Value> {
    log.iter().filter(|line| line["event"] == event).collect()
}

#[test]
fn every_line_of_a_load_says_which_load_it_is() {
    let site = Site::new();
    let load = site.ingest(&fixture("personal.csv")).unwrap();
    let log = site.log();
    assert_eq!((&log[0]["event"], log.len()), (&json!("csv.job.started"), 6));
    assert_eq!((&log[5]["event"], &log[5]["status"]), (&json!("csv.job.finished"), &json!("loaded")));
    for line in &log {
        assert!(line["time"].as_str().unwrap().ends_with('Z'));
        let said = ["correlation_id", "source", "file_name", "file_sha256", "type_version"].map(|name| &line[name]);
        assert_eq!(json!(said), json!([load.correlation_id, "personal", "personal.csv", load.file.sha256, 1]));
    }
    let rejected = events(&log, "csv.row.rejected").into_iter().find(|line| line["row"] == 6).unwrap();
    let said = ["level", "column", "code", "value_shape"].map(|name| &rejected[name]);
    assert_eq!(json!(said), json!(["warning", "gross_pay", "ERR_NUMBER_PARSE", "***-**-####"]));
}

#[test]
fn a_failed_file_is_critical_and_says_where() {
    let site = Site::new();
    site.ingest(&fixture("hours-only.csv")).unwrap_err();
    let broken = site.drop.join("broken.csv");
    fs::write(&broken, b"\xEF\xBB\xBFid,name\n1,Jos\xE9\n").unwrap();
    site.ingest(&broken).unwrap_err();
    let log = site.log();
    let failed = events(&log, "csv.file.failed");
    assert_eq!(json!([failed[0]["level"], failed[0]["missing_headers"]]), json!(["critical", ["gross_pay"]]));
    assert_eq!(json!([failed[1]["code"], failed[1]["byte_offset"]]), json!(["ERR_ENCODING", 16]));
    assert_eq!(events(&log, "csv.job.finished").len(), 2);
}

#[test]
fn a_load_logs_a_thousand_rejections_at_most() {
    let site = Site::new();
    let mut text = "employee_id,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction\n".to_owned();
    text.extend((0..1_500).map(|id| format!("E{id},2025-03-03,2025-03-16,tbd,80,CA\n")));
    fs::write(site.drop.join("many.csv"), text).unwrap();
    let load = site.ingest(&site.drop.join("many.csv")).unwrap();
    let log = site.log();
    assert_eq!((load.rows.quarantined, events(&log, "csv.row.rejected").len()), (1_500, 1_000));
    assert!(log.iter().all(|line| line["correlation_id"] == load.correlation_id));
}

#[test]
fn no_name_ssn_or_routing_number_is_in_a_log_or_an_alert() {
    let site = Site::new();
    let receivers =
        [ChannelKind::Slack, ChannelKind::Pagerduty, ChannelKind::Webhook].map(|kind| site.channel(kind, &[]));
    site.ingest(&fixture("personal.csv")).unwrap();
    site.ingest(&fixture("clean.csv")).unwrap();
    site.put("pay_123_45_6789_011000015.csv", "personal.csv");
    let shifted = fs::read_to_string(fixture("clean.csv")).unwrap().replace("2450.50", "José Núñez");
    fs::write(site.drop.join("shifted.csv"), shifted.replace("TX", "Lindqvist")).unwrap();
    site.watch_at(Utc::now());
    site.watch_at(Utc::now() + TimeDelta::hours(2));
    assert_eq!(receivers.each_ref().map(|receiver| receiver.received().len()), [3, 2, 3]);

    let all = json!([site.log(), receivers.map(|receiver| receiver.received())]).to_string();
    let numbers = ["123-45-6789", "123_45_6789", "666-12-3456", "234-56-7890", "12-3456789", "011000015", "011000016"];
    for personal in numbers.iter().chain(&["José", "Núñez", "Zoë", "Lindqvist", "Renée", "Côté", "Jürgen", "Müller"])
    {
        assert!(!all.contains(personal), "{personal} in {all}");
    }
    assert!(!json!(site.log()).to_string().contains("hush"));
}

#[test]
fn a_field_that_the_layer_does_not_know_is_reduced_to_its_shape() {
    let site = Site::new();
    let log = JobLog::start(&site.workspace.store, Subject::default());
    tracing::dispatcher::with_default(&log.dispatch, || {
        tracing::info!(name = "Zoë", ssn = 123_456_789_u64, "Paid {}", "Zoë")
    });
    let line = &site.log()[1];
    assert_eq!(json!([line["name"], line["ssn"], line["message"]]), json!(["Aaa", "#########", "Aaaa Aaa"]));
}

#[test]
fn verify_finds_a_closed_day_that_was_changed_or_removed() {
    let site = Site::new();
    site.ingest(&fixture("clean.csv")).unwrap();
    let verify = || site.workspace.verify(&Job::default()).map(|found| (found.log_days, found.problems)).unwrap();
    let ledger = site.workspace.store.ledger().unwrap();
    close_days(&ledger, Utc::now() - TimeDelta::hours(1)).unwrap();
    assert_eq!(verify(), (0, vec![]));
    for _ in 0..2 {
        close_days(&ledger, Utc::now() + TimeDelta::days(2)).unwrap();
    }
    assert_eq!((verify(), ledger.audit_details("log.closed").unwrap().len()), ((1, vec![]), 1));

    let file = fs::read_dir(site.workspace.store.logs_dir()).unwrap().next().unwrap().unwrap().path();
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("loaded", "failed")).unwrap();
    assert!(verify().1[0].contains("was changed"));
    fs::remove_file(&file).unwrap();
    assert!(verify().1[0].contains("is missing"));
}
