//! Tells a person when they are needed.

pub(crate) mod channel;
mod delivery;
mod message;
pub(crate) mod outbox;
#[cfg(test)]
pub(crate) mod receiver;
#[cfg(test)]
mod tests;

pub(crate) use self::delivery::{TIMEOUT, deliver};
pub(crate) use self::message::{Alert, DigestLine, News, inert};
