//! The limit on what a fix lists.

pub(crate) use crate::ledger::CHANGES_STORED;
