//! JSON and JSON Lines. Each list of records is a sheet, whose headings are the records' keys.

mod document;
mod flatten;
mod keys;
mod parser;
mod value;

pub(super) use self::document::Json;
