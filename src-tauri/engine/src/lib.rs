//! Vouch's engine: reads a vendor's file, checks every row, and keeps the result where an auditor can follow it.
//!
//! [`Workspace`] is the way in. What it takes and returns is in [`view`].

mod alert;
mod cells;
mod export;
mod ingest;
mod job;
mod ledger;
mod log;
mod mapping;
mod problem;
mod read;
mod relay;
mod review;
mod rules;
mod schema;
mod validate;
pub mod view;
mod watch;
mod workspace;

pub use job::{Job, Progress};
pub use problem::{Choice, Code, Problem, Result, Severity};
pub use workspace::Workspace;
