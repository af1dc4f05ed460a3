//! Fixing a load's rows: each fix is a step in its recipe, and makes a new revision.

mod apply;
pub(crate) mod corrections;
mod request;
pub(crate) mod undo;

pub(crate) use self::apply::take_back;
pub(crate) use self::request::{fix, reinstate, replay, settle_repeats};
