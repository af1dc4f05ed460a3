//! Why a PDF cannot be read, and what to do about it.

use std::fmt::Display;

use crate::model::problem::{Code, Problem};

const ASK: &str = "Ask the vendor for a CSV or Excel export, or for the PDF as their payroll program saves it, in \
                   which you can select the text.";

pub(super) fn damaged(why: impl Display) -> Problem {
    let message =
        format!("This PDF is damaged or cut short ({why}). Fetch it again, or ask the vendor for a new copy.");
    Problem::new(Code::UnsupportedFile, message)
}

pub(super) fn protected() -> Problem {
    let message = "This PDF is protected with a password. Open it, save or print a copy to PDF without the password, \
                   and load the copy.";
    Problem::new(Code::PasswordProtected, message)
}

pub(super) fn scanned(page: u32) -> Problem {
    let message =
        format!("Page {page} of this PDF is a scan or a picture. Vouch does not guess figures from pictures. {ASK}");
    Problem::new(Code::UnsupportedFile, message)
}

pub(super) fn without_text() -> Problem {
    Problem::new(Code::UnsupportedFile, format!("This PDF has no text to read. {ASK}"))
}

pub(super) fn unnamed_letters(page: u32) -> Problem {
    let message = format!(
        "Page {page} of this PDF draws its letters without saying which they are, so its figures cannot be read. {ASK}"
    );
    Problem::new(Code::UnsupportedFile, message)
}
