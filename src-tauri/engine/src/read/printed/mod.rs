//! Reports that are made for the eye: PDF, and text whose columns are lined up with spaces. Both become pages of words
//! with their places, and share the finding of columns.

mod columns;
mod layout;
mod page;
mod pdf;
mod phrases;
mod picture;
mod report;
mod typed;

pub(crate) use self::report::PageChoice;
pub(super) use self::report::{Medium, Report};
pub(super) use self::typed::is_aligned;
