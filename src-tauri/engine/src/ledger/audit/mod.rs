//! The audit chain, and the checking of everything else against it.

pub(crate) mod chain;
mod seal;
mod verify;
