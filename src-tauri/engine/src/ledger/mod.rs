//! The workspace's SQLite database. All of its SQL is in this folder.

pub(crate) mod arrivals;
mod audit;
pub(crate) mod automation;
mod backup;
pub(crate) mod blocks;
mod claims;
mod connection;
mod encryption;
mod exclusive;
mod exported;
mod failure;
mod flush;
pub(crate) mod keys;
pub(crate) mod layers;
pub(crate) mod loads;
mod migrate;
mod originals;
pub(crate) mod outbox;
pub(crate) mod outcomes;
mod packing;
pub(crate) mod pages;
pub(crate) mod private;
pub(crate) mod recipe;
pub(crate) mod records;
mod reference;
mod rows;
mod seal;
mod settings;
mod sources;
pub(crate) mod stack;
mod store;
#[cfg(test)]
mod tests;
mod transaction;
mod types;
mod verify;
mod write_lock;

pub(crate) use self::{
    audit::stamp,
    claims::Claim,
    originals::StoredOriginal,
    sources::{DEFAULT_SOURCE, StoredSource},
    store::Store,
    transaction::Ledger,
};
