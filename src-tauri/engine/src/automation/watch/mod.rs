//! Watched folders.

mod arrivals;
mod concerns;
pub(crate) mod expected;
mod folder;
pub(crate) mod inbox;
pub(crate) mod intake;
mod listening;
mod places;
mod runner;
#[cfg(test)]
pub(crate) mod site;
#[cfg(test)]
mod tests;

pub(crate) use self::places::{checked, same_place};
pub(crate) use self::runner::run;
