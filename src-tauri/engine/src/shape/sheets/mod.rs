//! Which of a workbook's sheets are read, and how several become one table.

mod candidate;
mod choice;
mod stack;

pub(super) use self::choice::choose;
pub(crate) use self::choice::sheet_names;
pub(super) use self::stack::Stack;
