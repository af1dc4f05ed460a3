//! What names a book, and a run within one.

/// The records of one type from one source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Book {
    pub source: i64,
    pub record_type: String,
}

/// A period and run.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PayRun {
    pub start: String,
    pub end: String,
    pub run: String,
}
