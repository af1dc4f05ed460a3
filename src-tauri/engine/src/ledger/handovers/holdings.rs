//! What a destination has of one run, as it is stored.

use serde::{Deserialize, Serialize};

use crate::ledger::books::{Book, Segment};

/// A stack of segments by their ids, lowest first. The highest segment that has a key says what the destination has.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Holdings {
    /// The book's segments as they stood when the run was last settled whole, so that nothing had to be copied.
    pub book: Vec<i64>,
    /// Above those, the account's own segments with what has been settled since.
    pub own: Vec<i64>,
}

impl Holdings {
    pub fn of_book(segments: &[Segment]) -> Self {
        Self { book: segments.iter().map(|segment| segment.id).collect(), own: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.book.is_empty() && self.own.is_empty()
    }

    /// With more of the account's own segments on top.
    pub fn with(&self, own: Vec<i64>) -> Self {
        Self { book: self.book.clone(), own: [self.own.clone(), own].concat() }
    }
}

/// What one handover did to one run.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct RunChange {
    pub book: Book,
    pub run: String,
    pub before: Holdings,
    pub after: Holdings,
}
