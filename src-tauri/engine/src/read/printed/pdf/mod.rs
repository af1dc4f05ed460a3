//! A PDF's pages as words with their places. hayro interprets the file.

mod document;
mod ink;
mod lines;
mod refusals;
mod streams;

pub(super) use self::document::Document;
