//! The one pipeline: inspect, filter, stage, reconcile totals, gate, commit.
//!
//! `stage` reads a file into a draft, `pass` checks its rows, and `commit` compares it with what is stored and
//! publishes it. A fix is the same pass over the same rows, with the fix applied.

pub(crate) mod answers;
mod audit;
pub(crate) mod browse;
pub(crate) mod commit;
pub(crate) mod fix;
pub(crate) mod notes;
mod pass;
pub(crate) mod prepare;
mod reload;
mod remember;
pub(crate) mod stage;
mod sums;

pub(crate) use self::stage::source_and_type;

/// Such as "1 row" or "2 rows".
fn counted(count: u64, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}
