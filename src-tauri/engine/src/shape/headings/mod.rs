//! The row or two that name a table's columns.

mod find;
mod pair;

pub(super) use self::find::{Headings, first_record_above};
