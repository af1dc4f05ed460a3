//! The steps that turn a report's rows into plain lines. `registry` lists them, and `step` says what one is.

mod blocks;
mod caption;
pub(super) mod chain;
mod codes_across;
mod day_headings;
mod days_across;
mod fill_down;
mod group_rows;
mod group_sign;
mod headings;
mod in_and_out;
mod labelled;
pub(super) mod lines;
mod pairing;
mod people_across;
mod punch_log;
pub(super) mod registry;
mod shift;
pub(super) mod step;
#[cfg(test)]
mod tests;
mod unpivot;
