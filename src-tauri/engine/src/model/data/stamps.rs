//! Times and periods, as most other data has them.

use serde::{Deserialize, Serialize};

/// Who did something, when, and why.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Stamp {
    pub at: String,
    pub by: String,
    pub reason: Option<String>,
}

/// Both days are part of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Period {
    pub start: String,
    pub end: String,
}
