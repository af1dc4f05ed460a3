//! Why a workbook cannot be read, and what to do about it.

use crate::model::problem::{Code, Problem};

pub(super) fn damaged(why: impl std::fmt::Display) -> Problem {
    let message = format!(
        "This workbook is damaged or cut short ({why}). Fetch it again, or open it in Excel and save a new copy."
    );
    Problem::new(Code::UnsupportedFile, message)
}

/// A failure to read part of a workbook. Ours and the disk's pass through; the rest are faults of the file.
pub(super) fn unreadable(error: &std::io::Error) -> Problem {
    match error.get_ref().and_then(|inner| inner.downcast_ref::<Problem>()) {
        Some(problem) => problem.clone(),
        None => damaged(error),
    }
}

pub(super) fn protected() -> Problem {
    let message = "This workbook is protected with a password. Open it in Excel, save a copy without the password, \
                   and load the copy.";
    Problem::new(Code::PasswordProtected, message)
}
