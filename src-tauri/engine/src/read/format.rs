//! What a file is, judged by its content and never by its name.

use encoding_rs::Encoding;
use infer::MatcherType;

use crate::model::problem::{Code, Problem, Result};

pub(super) fn is_pdf(opening: &[u8]) -> bool {
    opening.strip_prefix(b"\xef\xbb\xbf").unwrap_or(opening).trim_ascii_start().starts_with(b"%PDF-")
}

/// Refuses the opening bytes of anything that is not text.
pub(super) fn require_text(opening: &[u8], encoding_given: bool) -> Result<()> {
    if opening.starts_with(b"{\\rtf") {
        return Err(unsupported("a word-processor document"));
    }
    if Encoding::for_bom(opening).is_some() {
        return Ok(());
    }
    let zeros = opening.iter().filter(|&&byte| byte == 0).count();
    let controls = opening.iter().filter(|byte| matches!(byte, 2..=8 | 14..=25)).count();
    // Some signatures are two letters, with which a heading may start as well.
    if let Some(kind) = infer::get(opening).filter(|_| zeros + controls > 1) {
        let name = kind.extension().to_uppercase();
        return Err(match kind.matcher_type() {
            MatcherType::Image => unsupported(&format!("an image ({name}), which has no columns to read")),
            MatcherType::Archive if matches!(kind.extension(), "gz" | "bz2" | "xz" | "7z" | "rar" | "tar" | "zst") => {
                archive(&name)
            }
            _ => unsupported(&format!("of the kind {name}, which is not a table")),
        });
    }
    if !encoding_given && (controls * 50 > opening.len() || zeros * 3 > opening.len()) {
        let message = "This file is neither a workbook nor readable text. If it is UTF-16 text without a byte-order \
                       mark, choose that encoding. Otherwise ask the vendor for a CSV or Excel export.";
        return Err(Problem::new(Code::UnsupportedFile, message).advice("encoding", "utf-16le", "if it is UTF-16"));
    }
    Ok(())
}

pub(super) fn unsupported(what: &str) -> Problem {
    Problem::new(Code::UnsupportedFile, format!("This file is {what}. Ask the vendor for a CSV or Excel export."))
}

pub(super) fn archive(kind: &str) -> Problem {
    Problem::new(Code::UnsupportedFile, format!("This file is a {kind} archive. Unpack it, and load the file inside."))
}

pub(crate) fn empty() -> Problem {
    Problem::new(Code::EmptyFile, "The file is empty. The vendor's export may have failed.")
}
