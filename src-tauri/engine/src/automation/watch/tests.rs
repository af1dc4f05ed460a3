//! Watched folders, polled by hand so that no test depends on timing.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, SystemTime};

use chrono::{TimeDelta, Utc};

use super::arrivals::{Arrival, Stage};
use super::site::{Site, fixture};
use crate::model::data::{ChangeAnswer, ChannelKind, DateOrder, IngestOptions, WatchEvent, WatchedFolder};
use crate::model::job::Job;
use crate::model::problem::Code;

fn age(site: &Site, name: &str, seconds: u64) {
    let file = File::options().write(true).open(site.drop.join(name)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
}

fn attempts(site: &Site) -> usize {
    site.log().iter().filter(|line| line["event"] == "csv.job.started").count()
}

#[test]
fn a_file_written_slowly_is_loaded_once_and_whole() {
    let site = Site::new();
    let text = fs::read_to_string(fixture("clean.csv")).unwrap();
    let mut file = File::create(site.drop.join("pay.csv")).unwrap();
    site.watch(|poll| {
        for line in text.split_inclusive('\n') {
            file.write_all(line.as_bytes()).unwrap();
            // It holds still for one poll, which is not enough.
            (0..2).for_each(|_| poll(Utc::now()));
            assert!(site.loaded().is_empty());
        }
        (0..5).for_each(|_| poll(Utc::now()));
    });
    assert_eq!((site.workspace.load("1").unwrap().rows.accepted, attempts(&site), site.exported()), (4, 1, 1));
    assert_eq!(fs::read_to_string(site.drop.join("pay.csv")).unwrap(), text);
    assert_eq!(fs::read_dir(&site.drop).unwrap().count(), 1);
}

#[test]
fn a_renamed_copy_is_skipped_and_new_content_under_an_old_name_is_taken() {
    let site = Site::new();
    let events = site.watch(|poll| {
        for (name, content) in [("pay.csv", "period-1.csv"), ("copy.csv", "period-1.csv"), ("pay.csv", "period-3.csv")]
        {
            site.put(name, content);
            (0..3).for_each(|_| poll(Utc::now()));
        }
    });
    assert!(events.contains(&WatchEvent::Skipped { file: "copy.csv".into() }));
    assert_eq!((site.loaded(), site.exported()), (vec!["pay.csv".to_owned(); 2], 2));
}

#[test]
fn files_are_taken_oldest_first_and_scratch_files_never() {
    let site = Site::new();
    site.put("a.csv", "period-3.csv");
    site.put("b.csv", "period-1.csv");
    age(&site, "b.csv", 60);
    for scratch in ["~$pay.xlsx", ".~lock.pay.csv#", "pay.csv.part", "PAY.TMP", "pay.csv.crdownload", "Thumbs.db"] {
        site.put(scratch, "clean.csv");
    }
    site.watch_at(Utc::now());
    assert_eq!((site.loaded(), site.waiting()), (vec!["b.csv".into(), "a.csv".into()], vec![]));
}

#[test]
fn a_done_file_ends_the_wait_unless_it_is_left_from_an_earlier_file() {
    let site = Site::new();
    site.put("pay.csv", "clean.csv");
    fs::write(site.drop.join("pay.csv.done"), "").unwrap();
    age(&site, "pay.csv.done", 60);
    site.watch(|poll| {
        poll(Utc::now());
        assert!(site.loaded().is_empty());
        age(&site, "pay.csv.done", 0);
        poll(Utc::now());
    });
    assert_eq!(site.loaded(), ["pay.csv"]);
}

#[test]
fn a_checksum_beside_a_file_is_checked() {
    let site = Site::new();
    site.put("pay.csv", "clean.csv");
    let right = crate::automation::log::sha256_of(File::open(fixture("clean.csv")).unwrap()).unwrap();
    for stated in ["0".repeat(64), "none".into()] {
        fs::write(site.drop.join("pay.csv.sha256"), stated).unwrap();
        site.watch_at(Utc::now());
        assert_eq!((site.inbox()[0].problem.code, site.loaded().len()), (Code::ChecksumMismatch, 0));
    }
    fs::write(site.drop.join("pay.csv.sha256"), format!("{} *pay.csv\r\n", right.to_uppercase())).unwrap();
    site.watch_at(Utc::now());
    assert_eq!((site.inbox(), site.exported()), (vec![], 1));
}

#[test]
fn a_held_file_waits_without_being_tried_again_and_is_exported_once_released() {
    let site = Site::new();
    site.put("pay.csv", "2-bad-in-50.csv");
    (0..3).for_each(|hours| drop(site.watch_at(Utc::now() + TimeDelta::hours(hours))));
    let item = &site.inbox()[0];
    assert_eq!((item.problem.code, attempts(&site), site.exported()), (Code::RejectRate, 1, 0));
    site.workspace
        .commit(item.load.as_ref().unwrap(), &ChangeAnswer::default(), Some("Checked"), &Job::default())
        .unwrap();
    assert!(site.inbox().is_empty());
    site.watch_at(Utc::now());
    assert_eq!((site.exported(), fs::read_dir(&site.out).unwrap().count()), (1, 1));
}

#[test]
fn a_question_waits_until_a_person_answers_it() {
    let site = Site::new();
    site.put("a.csv", "either-date.csv");
    let next_week =
        fs::read_to_string(fixture("either-date.csv")).unwrap().replace("03/0", "04/0").replace("03/1", "04/1");
    fs::write(site.drop.join("b.csv"), next_week).unwrap();
    site.watch_at(Utc::now());
    assert_eq!(site.inbox().iter().map(|item| item.problem.code).collect::<Vec<_>>(), [Code::AmbiguousDate; 2]);

    let mut options = IngestOptions { source: Some("Acme".into()), ..IngestOptions::default() };
    options.settings.date_order = Some(DateOrder::Mdy);
    site.workspace.ingest(&site.drop.join("a.csv"), &options, &Job::default()).unwrap();
    site.workspace.retry_inbox_item(site.inbox()[0].id, &Job::default()).unwrap();
    site.watch_at(Utc::now());
    assert_eq!((site.waiting(), site.exported()), (vec![], 2));
}

#[test]
fn a_file_that_changes_stored_pay_is_a_question_unattended_too() {
    let site = Site::new();
    for content in ["clean.csv", "corrected.csv"] {
        site.put("pay.csv", content);
        site.watch_at(Utc::now());
    }
    assert_eq!((site.inbox()[0].problem.code, site.exported()), (Code::ChangesRecords, 1));
}

#[test]
fn a_file_that_repeats_exported_pay_alerts() {
    let site = Site::new();
    let receiver = site.channel(ChannelKind::Webhook, &[]);
    let text = fs::read_to_string(fixture("clean.csv")).unwrap();
    for (lines, alerts) in [(3, 0), (5, 1)] {
        fs::write(site.drop.join("pay.csv"), text.split_inclusive('\n').take(lines).collect::<String>()).unwrap();
        site.watch_at(Utc::now());
        assert_eq!(receiver.received().len(), alerts);
    }
    assert_eq!((receiver.received()[0]["code"].as_str(), site.exported()), (Some("WARN_ALREADY_LOADED"), 2));
}

#[test]
fn a_dismissed_file_stays_dismissed_until_it_is_sent_again() {
    let site = Site::new();
    site.put("pay.csv", "empty.csv");
    site.watch_at(Utc::now());
    site.workspace.dismiss_inbox_item(site.inbox()[0].id).unwrap();
    site.watch_at(Utc::now());
    assert!(site.inbox().is_empty());
    age(&site, "pay.csv", 0);
    site.watch_at(Utc::now());
    assert_eq!(site.inbox().len(), 1);
}

#[test]
fn neither_an_undo_nor_a_new_name_for_the_source_lets_a_file_in_again() {
    let site = Site::new();
    site.put("pay.csv", "clean.csv");
    site.watch_at(Utc::now());
    site.workspace.undo("1", "Wrong file", &Job::default()).unwrap();
    site.workspace.rename_source("Acme", "Acme Ltd").unwrap();
    site.watch_at(Utc::now());
    assert_eq!(site.loaded().len(), 1);
    assert_eq!(site.workspace.automation().unwrap().folders[0].folder.source, "Acme Ltd");
}

#[test]
fn a_folder_that_goes_away_is_reported_once_and_watched_again() {
    let site = Site::new();
    let receiver = site.channel(ChannelKind::Webhook, &[]);
    let trouble = || site.workspace.automation().unwrap().folders[0].trouble.is_some();
    let events = site.watch(|poll| {
        fs::remove_dir(&site.drop).unwrap();
        for (minutes, alerts) in [(0, 0), (6, 1), (60, 1)] {
            poll(Utc::now() + TimeDelta::minutes(minutes));
            assert_eq!((trouble(), receiver.received().len()), (true, alerts));
        }
        fs::create_dir(&site.drop).unwrap();
        site.put("pay.csv", "clean.csv");
        (0..3).for_each(|_| poll(Utc::now()));
    });
    assert_eq!(events.iter().filter(|event| matches!(event, WatchEvent::Trouble { .. })).count(), 1);
    assert_eq!((trouble(), site.exported()), (false, 1));
}

#[test]
fn an_export_that_failed_is_made_good() {
    let site = Site::new();
    fs::write(&site.out, "in the way").unwrap();
    site.put("pay.csv", "clean.csv");
    site.watch_at(Utc::now());
    assert!(site.workspace.automation().unwrap().folders[0].trouble.is_some());
    fs::remove_file(&site.out).unwrap();
    site.watch_at(Utc::now());
    assert_eq!((attempts(&site), site.exported()), (1, 1));
}

#[test]
fn an_export_that_was_killed_once_it_was_recorded_is_finished() {
    let site = Site::new();
    site.put("pay.csv", "clean.csv");
    site.watch_at(Utc::now());
    let load = site.workspace.load("1").unwrap();
    let folder = Path::new(&load.exports[0].folder);
    let canonical = fs::read(folder.join("canonical.csv")).unwrap();
    // As a kill would leave things, beside what an earlier kill left.
    let [earlier, latest] = [".vouch-partial-a", ".vouch-partial-b"].map(|name| folder.join(name));
    [&earlier, &latest].iter().for_each(|staging| fs::create_dir(staging).unwrap());
    fs::write(earlier.join("canonical.csv"), &canonical[..100]).unwrap();
    for name in ["canonical.csv", "report.json"] {
        fs::rename(folder.join(name), latest.join(name)).unwrap();
    }
    let ledger = site.workspace.store.ledger().unwrap();
    [&earlier, &latest].iter().for_each(|it| ledger.sql().insert_staging_folder(it.to_str().unwrap()).unwrap());
    let arrival = ledger.arrival("Acme", &load.file.sha256).unwrap().unwrap();
    ledger.put_arrival(&mut Arrival { stage: Stage::Taking, load: None, ..arrival }).unwrap();

    site.watch_at(Utc::now());
    assert_eq!(fs::read(folder.join("canonical.csv")).unwrap(), canonical);
    assert_eq!((earlier.exists(), latest.exists(), site.workspace.load("1").unwrap().exports.len()), (false, false, 1));
}

#[test]
#[cfg(target_os = "linux")]
fn a_waiting_file_whose_name_is_not_unicode_can_be_tried_again() {
    let site = Site::new();
    let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"caf\xE9.csv");
    fs::write(site.drop.join(name), "").unwrap();
    site.watch_at(Utc::now());
    site.workspace.retry_inbox_item(site.inbox()[0].id, &Job::default()).unwrap();
    assert_eq!((site.inbox()[0].gone, attempts(&site)), (false, 2));
}

#[test]
fn the_output_folder_must_be_outside_the_watched_one() {
    let site = Site::new();
    for inside in [site.drop.clone(), site.drop.join("out"), site.out.join("../drop/deep/out")] {
        let (path, output) = (site.drop.display().to_string(), Some(inside.display().to_string()));
        let refused = site.workspace.save_watched_folder(&WatchedFolder { path, source: "Acme".into(), output });
        assert_eq!(refused.unwrap_err().code, Code::Usage);
    }
}

#[test]
fn a_file_from_after_the_backup_waits_for_a_person_once_that_is_restored() {
    let (site, job) = (Site::new(), Job::default());
    let backup = site.drop.with_file_name("copy.vouch");
    site.workspace.backup(&backup, &job).unwrap();
    site.put("pay.csv", "clean.csv");
    site.watch_at(Utc::now());
    site.workspace.restore(&backup, None, &job).unwrap();
    site.watch_at(Utc::now());
    assert_eq!((site.inbox()[0].problem.code, site.loaded().len(), site.exported()), (Code::MayBePaid, 0, 1));

    site.workspace.retry_inbox_item(site.inbox()[0].id, &job).unwrap();
    assert!(site.workspace.load("2").unwrap().paid_warning.is_some());
}

#[test]
fn a_folder_that_is_watched_again_for_another_source_pays_nothing_twice() {
    let site = Site::new();
    site.put("pay.csv", "clean.csv");
    site.watch_at(Utc::now());
    let (path, output) = (site.drop.display().to_string(), Some(site.out.display().to_string()));
    site.workspace.save_watched_folder(&WatchedFolder { path, source: "Other".into(), output }).unwrap();
    site.watch_at(Utc::now());
    assert_eq!((site.inbox()[0].problem.code, site.loaded().len(), site.exported()), (Code::MayBePaid, 1, 1));
}

/// A period's file for this many people, the first of whom gets `first_pay`.
fn payroll(period: &str, people: u32, first_pay: u32) -> String {
    let row = |person| format!("E{person},{period},{}.00,80,TX\n", if person == 1 { first_pay } else { 2000 });
    let rows: String = (1..=people).map(row).collect();
    format!("employee_id,pay_period_start,pay_period_end,gross_pay,hours_worked,tax_jurisdiction\n{rows}")
}

#[test]
fn findings_alert_and_wait_in_the_inbox_until_they_are_checked() {
    let site = Site::new();
    let receiver = site.channel(ChannelKind::Webhook, &[]);
    fs::write(site.drop.join("pay.csv"), payroll("2025-03-03,2025-03-16", 3, 200)).unwrap();
    site.watch_at(Utc::now());
    assert_eq!((site.inbox()[0].problem.code, site.exported()), (Code::BelowMinimumWage, 1));
    assert_eq!(receiver.received()[0]["code"], "WARN_BELOW_MINIMUM_WAGE");

    let finding = site.workspace.load("1").unwrap().review.groups[0].findings[0].id.clone();
    site.workspace.check_finding("1", &finding, "tipped work").unwrap();
    site.watch_at(Utc::now());
    assert_eq!((site.inbox(), site.exported(), receiver.received().len()), (vec![], 1, 1));
}

#[test]
fn a_file_that_stalls_at_a_rows_end_is_not_exported_until_the_rest_has_come() {
    let site = Site::new();
    fs::write(site.drop.join("first.csv"), payroll("2025-03-03,2025-03-16", 10, 2000)).unwrap();
    site.watch_at(Utc::now());
    fs::write(site.drop.join("second.csv"), payroll("2025-03-17,2025-03-30", 6, 2000)).unwrap();
    site.watch_at(Utc::now());
    assert_eq!((site.inbox()[0].problem.code, site.exported()), (Code::Truncated, 1));

    fs::write(site.drop.join("second.csv"), payroll("2025-03-17,2025-03-30", 10, 2000)).unwrap();
    site.watch_at(Utc::now());
    assert_eq!((site.waiting(), site.exported()), (vec![Code::AlreadyLoaded], 2));
    assert_eq!(site.workspace.load("3").unwrap().exports[0].files.iter().find(|name| *name == "changes.csv"), None);
}
