//! The daily log of loads.

mod closing;
mod job;
mod layer;
#[cfg(test)]
mod tests;

pub(crate) use self::closing::{close_days, sha256_of, verify};
pub(crate) use self::job::{JobLog, MOST_REJECTIONS, Subject};
