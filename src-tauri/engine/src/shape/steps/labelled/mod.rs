//! Labelled figures: a register or a run of pay stubs, printed as a block for each person.
//!
//! Each row is read as texts and figures (`tokens`), and the headings in force say what each figure is (`roles`). The
//! rows are cut into blocks where a person or a total is named (`people`, `blocks`), and each block gives its gross pay,
//! proved by its parts (`pay`). `step` finds the way of cutting that explains the first rows best.

mod blocks;
mod dates;
mod hours;
mod labels;
mod pay;
mod people;
mod roles;
mod rows;
mod step;
#[cfg(test)]
mod tests;
mod tokens;

pub(super) use self::step::{fit, recognise};
