//! What says that a file's pay is in another currency.

use super::settled::{Context, Settled};
use super::words::WORDS;
use crate::model::terms::PayCurrency;
use crate::model::types::Role;
use crate::model::values::currency_code;

/// A currency in the pay's own heading, as in `Gross (EUR)`, or else a column of currencies.
pub(super) fn of_pay(cx: &Context<'_>, settled: &Settled) -> Option<PayCurrency> {
    let (layout, pay) = (cx.layout, settled.columns_of(cx.record_type, Role::Pay));
    let mut words = pay.iter().flat_map(|&column| {
        layout.headers[column].split(|letter: char| letter.is_whitespace() || "()[]_-,".contains(letter))
    });
    let is_a_mark =
        |word: &&str| WORDS.common_currencies.has(word) || word.len() > 1 && !word.chars().all(char::is_alphabetic);
    if let Some(code) = words.find_map(|word| currency_code(Some(word).filter(is_a_mark)?)) {
        return (code != "USD").then(|| PayCurrency::Foreign(code.to_owned()));
    }
    let holds_currencies = |&column: &usize| {
        let (phrase, profile) = (&layout.phrases[column], &layout.profiles[column]);
        let is_headed =
            phrase.has("currency") && !phrase.has_any("billable client bank base") && !profile.holds_numbers();
        // `ALL` and `TOP` are codes of currencies too, so a rarer one needs a heading that could mean it.
        let is_abbreviated = WORDS.currency_headings.has(&layout.folded[column])
            && layout.cells(column).any(|cell| currency_code(cell).is_some());
        (is_headed || is_abbreviated || profile.mostly(profile.currencies)) && cx.is_spare(settled, column)
    };
    (0..layout.len()).filter(|_| !pay.is_empty()).find(holds_currencies).map(PayCurrency::Column)
}
