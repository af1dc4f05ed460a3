//! Figures whose meaning is given by a code in a column before them, as `Hours 3 Code` gives that of `Hours 3 Amount`.

use super::file_columns::FileColumns;
use super::words::WORDS;
use crate::model::headings::Phrase;

/// A code is followed by a rate, hours and an amount at most.
const REACH: usize = 3;

#[derive(Debug, Clone, Copy)]
pub(super) struct Pair {
    pub code: usize,
    pub figure: usize,
    pub is_hours: bool,
    /// It is the first of a numbered series, and so holds the regular part.
    pub is_first: bool,
}

pub(super) fn pairs(layout: &FileColumns) -> Vec<Pair> {
    let is_code = |phrase: &Phrase| phrase.has_one_of(&WORDS.kinds_of_code);
    let mut pairs = Vec::new();
    for (code, heading) in layout.phrases.iter().enumerate().filter(|(_, phrase)| is_code(phrase)) {
        let Some(slot) = slot(heading).filter(|_| !heading.has_one_of(&WORDS.not_earnings)) else { continue };
        if !heading.has_any("hours earnings pay wage") {
            continue;
        }
        let after = layout.phrases.iter().enumerate().skip(code + 1).take(REACH);
        for (figure, phrase) in after.take_while(|(_, phrase)| !is_code(phrase) && self::slot(phrase) == Some(slot)) {
            let is_hours = phrase.has_any("hours units");
            if (is_hours || phrase.has_one_of(&WORDS.money)) && !phrase.has_one_of(&WORDS.not_earnings) {
                pairs.push(Pair { code, figure, is_hours, is_first: slot == "1" });
            }
        }
    }
    pairs
}

/// The word that ties a code to its figures: a number, or "other".
fn slot(phrase: &Phrase) -> Option<&str> {
    phrase
        .words
        .iter()
        .map(String::as_str)
        .find(|word| *word == "other" || word.bytes().all(|byte| byte.is_ascii_digit()))
}
