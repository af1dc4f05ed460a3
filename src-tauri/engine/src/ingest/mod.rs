//! The one pipeline: inspect, filter, stage, reconcile totals, gate, commit.
//!
//! `stage` reads a file into a draft, `pass` checks its rows, `weigh` sets it against what is stored, and `commit`
//! publishes it. A fix is the same pass over the same rows, with the fix applied.

mod again;
pub(crate) mod cautions;
pub(crate) mod changes;
pub(crate) mod commit;
pub(crate) mod corrections;
mod doubts;
pub(crate) mod findings;
pub(crate) mod fix;
mod gate;
pub(crate) mod grid;
mod inherit;
mod judge;
mod pass;
pub(crate) mod prepare;
mod question;
mod readers;
mod repeats;
pub(crate) mod search;
mod sorter;
pub(crate) mod stage;
mod sums;
mod tally;
pub(crate) mod trace;
pub(crate) mod undo;
mod weigh;

pub(crate) use stage::source_and_type;

/// Such as "1 row" or "2 rows".
fn counted(count: u64, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}
