//! File locks by which processes share a workspace.

pub(super) mod claims;
mod exclusive;
pub(super) mod write_lock;
