//! What a key says of the value under it.

use super::value::Scalar;
use crate::model::word_lists::{WordList, word_lists};

word_lists!(WORDS, "json-keys.txt": wrappers, generic, labels, identifiers, people, details);

/// The last word of `periodStart`, `period_start` or `PERIOD START`.
fn last_word(key: &str) -> &str {
    let word = key.rsplit(|mark: char| !mark.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or(key);
    let capital =
        word.as_bytes().windows(2).rposition(|two| two[0].is_ascii_lowercase() && two[1].is_ascii_uppercase());
    &word[capital.map_or(0, |before| before + 1)..]
}

fn ends_in(list: &WordList, key: &str) -> bool {
    list.has(last_word(key))
}

pub(super) fn is_wrapper(key: &str) -> bool {
    key.is_empty() || WORDS.wrappers.has(key)
}

pub(super) fn is_generic(key: &str) -> bool {
    WORDS.generic.has(key)
}

pub(super) fn names_its_owner(key: &str) -> bool {
    ends_in(&WORDS.labels, key)
}

pub(super) fn lists_people(key: &str) -> bool {
    ends_in(&WORDS.people, key)
}

pub(super) fn lists_details(key: &str) -> bool {
    ends_in(&WORDS.details, key)
}

/// A figure that could be added up, and so must appear only once.
pub(super) fn is_quantity(key: &str, scalar: &Scalar) -> bool {
    scalar.is_figure() && !ends_in(&WORDS.identifiers, key) && !key.ends_with('#') && !WORDS.people.has(key)
}

/// Some services list records as an object, each under its id or its date.
pub(super) fn is_an_id(key: &str) -> bool {
    let digits = key.bytes().filter(u8::is_ascii_digit).count();
    key.ends_with(|mark: char| mark.is_ascii_digit()) && digits * 2 >= key.len()
}

/// The name of one item of a list: `employee` for `employees`.
pub(super) fn singular(key: &str) -> String {
    match key.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => key.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'u'])).unwrap_or(key).to_owned(),
    }
}
