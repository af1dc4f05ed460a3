//! Currency codes and signs.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::model::word_lists::word_lists;

word_lists!(WORDS, "currencies.txt": codes, signs, dollars, yen, crowns);

/// The three-letter code for a code in any letter case, or for a sign that only one currency has.
pub(crate) fn currency_code(text: &str) -> Option<&'static str> {
    currency_mark(text).filter(|mark| mark.len() == 3 && mark.is_ascii())
}

/// As [`currency_code`], but a sign that several currencies share stands for itself.
pub(super) fn currency_mark(text: &str) -> Option<&'static str> {
    static CODES: LazyLock<BTreeSet<&str>> = LazyLock::new(|| WORDS.codes.iter().collect());
    if let &[a, b, c] = text.as_bytes()
        && let Ok(capitals) = str::from_utf8(&[a, b, c].map(|byte| byte.to_ascii_uppercase()))
        && let Some(code) = CODES.get(capitals)
    {
        return Some(code);
    }
    let mut signs = WORDS.signs.iter().filter_map(|entry| entry.split_once(' '));
    signs.find(|(sign, _)| sign.eq_ignore_ascii_case(text)).map(|(_, mark)| mark)
}

/// Whether an amount in the currency `code` may carry this mark.
pub(crate) fn sign_suits(mark: &str, code: &str) -> bool {
    match mark {
        "$" => WORDS.dollars.has(code),
        "¥" => WORDS.yen.has(code),
        "kr" => WORDS.crowns.has(code),
        mark => mark == code,
    }
}
