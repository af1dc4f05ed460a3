//! When a quarantined row may hold personal data where none is expected.

use crate::model::data::Fault;
use crate::model::problem::Code;

/// Whether a row's cells may lie under the wrong headings, so that any of them may be personal.
pub(super) fn has_slipped(faults: &[Fault]) -> bool {
    faults.iter().any(|fault| matches!(fault.code, Code::RaggedRow | Code::UnclosedQuote))
}

/// Whether a faulty value has more letters than a state's code, and so may be a name in the wrong column.
pub(super) fn has_words(value: &str) -> bool {
    value.chars().filter(|letter| letter.is_alphabetic()).count() > 2
}
