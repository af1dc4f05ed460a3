//! Lines to records or faults; repeats, control totals and the gate. No I/O.
//!
//! [`Evidence`] first sees every line, and settles how the file writes dates and numbers. A [`Validator`] then checks
//! each line by itself.

mod amounts;
mod checks;
mod day_numbers;
mod evidence;
mod feed;
mod flaws;
mod line;
mod periods;
mod reader;
#[cfg(test)]
mod tests;
mod validator;
mod wording;
mod work_days;

pub(crate) use self::evidence::Evidence;
pub(crate) use self::line::{Checked, Edits, Formats};
pub(crate) use self::validator::Validator;
