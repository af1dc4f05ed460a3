//! Fixing a load's rows: each fix is a step in its recipe, and makes a new revision.

mod apply;
pub(crate) mod corrections;
mod reach;
mod request;
mod resaved;
mod rulings;
pub(crate) mod undo;

pub(crate) use self::apply::take_back;
pub(crate) use self::request::{fix, replay, settle_repeats};
pub(crate) use self::rulings::{reinstate, set_aside};
