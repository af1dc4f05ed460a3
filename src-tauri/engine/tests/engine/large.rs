//! Files of several pages and blocks: paging, repeats far apart, and cancelling.

use std::sync::{Arc, OnceLock};

use vouch_engine::view::*;
use vouch_engine::{Code, Job};

use crate::payroll::{file, merging, options};
use crate::scratch::Scratch;

/// Rows 2 to 6001, of which every thousandth is faulty, with the employees out of order.
fn large() -> String {
    let row =
        |at: u32| format!("{},{},8,TX", at * 7919 % 6007 + 1, if at.is_multiple_of(1000) { "tbd" } else { "100" });
    let rows: Vec<String> = (1..=6000).map(row).collect();
    file(&rows.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn the_grid_pages_both_ways_under_any_filter() {
    let scratch = Scratch::new();
    scratch.ingest(large(), &options()).unwrap();
    let page = |filter, from, backwards| {
        let page = scratch.workspace.rows("1", &RowQuery { filter, from, backwards, limit: 3 }).unwrap();
        (page.more_before, page.rows.iter().map(|row| row.index).collect::<Vec<_>>(), page.more_after)
    };
    assert_eq!(page(RowFilter::All, 0, false), (false, vec![2, 3, 4], true));
    assert_eq!(page(RowFilter::All, 2048, false), (true, vec![2048, 2049, 2050], true));
    assert_eq!(page(RowFilter::Accepted, u64::MAX, true), (true, vec![5998, 5999, 6000], false));
    assert_eq!(page(RowFilter::Quarantined, 3002, false), (true, vec![4001, 5001, 6001], false));
    let fault = RowFilter::Fault { code: Code::NumberParse, field: Some("gross_pay".into()) };
    assert_eq!(page(fault, 3001, true), (false, vec![1001, 2001, 3001], true));
    assert_eq!(page(RowFilter::Rows { rows: vec![5000, 7] }, 0, false), (false, vec![7, 5000], false));
    assert_eq!(page(RowFilter::SetAside, 0, false), (false, vec![], false));
}

#[test]
fn rows_far_apart_meet_by_their_key() {
    let scratch = Scratch::new();
    let load = scratch.ingest(large() + "2025-03-03,2025-03-16,1913,100,8,TX\n", &options()).unwrap();
    let repeated = scratch.grid("1", RowFilter::Fault { code: Code::DuplicateKey, field: None });
    assert_eq!(repeated.iter().map(|row| row.index).collect::<Vec<_>>(), [2, 6002]);
    assert_eq!((load.rows.inserted, load.totals["gross_pay"].as_str()), (5993, "599300.00"));
    let rows = scratch.pay(&["10,100,8,TX", "1913,1,8,TX", "999,150,8,TX"], &merging()).rows;
    assert_eq!((rows.unchanged, rows.inserted, rows.updated), (1, 1, 1));
    assert_eq!(scratch.paid().len(), 5994);
}

#[test]
fn a_load_that_is_cancelled_at_any_step_leaves_nothing() {
    let scratch = Scratch::new();
    let path = scratch.file("vendor.csv", large());
    for step in
        ["Keeping the original", "Checking rows", "Looking for repeats", "Comparing with what is stored", "Saving"]
    {
        let job = Arc::new(OnceLock::<Job>::new());
        let heard = job.clone();
        let job = job.get_or_init(|| {
            Job::reporting(move |progress| heard.get().filter(|_| progress.step == step).map_or((), Job::cancel))
        });
        assert_eq!(scratch.workspace.ingest(&path, &options(), job).unwrap_err().code, Code::Cancelled, "{step}");
    }
    let checked = scratch.workspace.verify(&Job::default()).unwrap();
    assert_eq!((checked.loads, checked.originals, checked.problems.len()), (0, 0, 0));
    assert_eq!(scratch.ingest(large(), &options()).unwrap().id, "1");
}
