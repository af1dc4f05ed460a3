//! Connections, transactions and migrations.

pub(super) mod connection;
mod failure;
mod flush;
pub(super) mod migrate;
pub(crate) mod pool;
pub(crate) mod transaction;
