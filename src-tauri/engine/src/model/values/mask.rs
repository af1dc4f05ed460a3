//! Hides SSNs and bank numbers, wherever they turn up.

use std::borrow::Cow;

use super::identifiers::could_be_secret;

/// Masks whatever looks like an SSN or a bank number in any text.
pub(crate) fn mask_text(text: &str) -> Cow<'_, str> {
    mask_where(text, |digits| (9..=17).contains(&digits.len()))
}

/// As [`mask_text`], for a column in which long numbers are expected.
pub(crate) fn mask_id(text: &str) -> Cow<'_, str> {
    mask_where(text, could_be_secret)
}

/// Masks a whole personal value, keeping the last four digits of a number.
pub(crate) fn mask_value(value: &str) -> String {
    let value = super::clean(value);
    let is_place = |letter: char| letter.is_ascii_digit() || matches!(letter, 'X' | 'x' | '*');
    let places = value.chars().filter(|&letter| is_place(letter)).count();
    let is_number = value.chars().all(|letter| is_place(letter) || matches!(letter, '-' | ' ' | '.'));
    if !is_number || !(7..=34).contains(&places) {
        return if value.is_empty() { String::new() } else { "****".into() };
    }
    let mut hidden = 0;
    let mask = |letter: char| {
        hidden += usize::from(is_place(letter));
        if is_place(letter) && hidden <= places - 4 { '*' } else { letter }
    };
    value.chars().map(mask).collect()
}

/// A value as a message shows it: masked, on one line, not too long, and in quotation marks.
pub(crate) fn quoted(value: &str) -> String {
    const LONGEST: usize = 60;
    let masked = mask_text(value);
    let mut letters = masked.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(LONGEST).collect();
    format!("\"{start}{}\"", if letters.next().is_some() { "…" } else { "" })
}

/// Masks every `123-45-6789`, and each plain run of digits for which `is_secret` holds.
fn mask_where(text: &str, is_secret: impl Fn(&[u8]) -> bool) -> Cow<'_, str> {
    let (mut masked, mut copied, mut at) = (String::new(), 0, 0);
    let bytes = text.as_bytes();
    while bytes.len() >= at + 9 {
        let run = digits_at(bytes, at);
        if run == 0 {
            at += 1;
            continue;
        }
        let plain =
            (run >= 9 && is_secret(&bytes[at..at + run]) && !is_part_of_more(bytes, at, at + run)).then_some(run);
        let Some(length) = plain.or_else(|| grouped_ssn(&text[at..])) else {
            at += run;
            continue;
        };
        let last_four = at + length - 4;
        masked.push_str(&text[copied..at]);
        masked.extend(text[at..last_four].chars().map(|letter| if letter.is_ascii_digit() { '*' } else { letter }));
        (copied, at) = (last_four, at + length);
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(masked + &text[copied..]) }
}

fn digits_at(bytes: &[u8], at: usize) -> usize {
    bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The length of the groups of three, two and four digits that `text` starts with.
fn grouped_ssn(text: &str) -> Option<usize> {
    let mut rest = text;
    for size in [3, 2, 4] {
        if size != 3 {
            rest = rest.strip_prefix(['-', ' ', '.', '/', '_', '\u{a0}', '‐', '‑', '‒', '–', '—', '−'])?;
        }
        rest = rest.get(size..).filter(|_| digits_at(rest.as_bytes(), 0) == size)?;
    }
    Some(text.len() - rest.len())
}

/// Whether the digits are the dollars or the fraction of an amount, or a stretch of a checksum.
fn is_part_of_more(bytes: &[u8], start: usize, end: usize) -> bool {
    let is_fraction = matches!(bytes[..start], [.., b'0'..=b'9', b'.']);
    let has_cents = bytes.get(end) == Some(&b'.') && digits_at(bytes, end + 1) == 2;
    let hex_before = bytes[..start].iter().rev().take(32).take_while(|byte| byte.is_ascii_hexdigit()).count();
    let hex_from = bytes[start..].iter().take(32).take_while(|byte| byte.is_ascii_hexdigit()).count();
    is_fraction || has_cents || hex_before + hex_from >= 32
}

const LONGEST_SHAPE: usize = 40;

/// Masks SSNs and bank numbers in the name of a file or source, where `_` stands for a space or a dash.
pub(crate) fn mask_name(name: &str) -> String {
    let spaced = name.replace('_', " ");
    match mask_text(&spaced) {
        masked if masked == spaced => name.to_owned(),
        masked => masked.into_owned(),
    }
}

/// What a value looks like without what it says: `02/30/2025` is `##/##/####`, and `tbd` is `aaa`.
pub(crate) fn mask_shape(value: &str) -> String {
    let mut shape: String = value
        .chars()
        .take(LONGEST_SHAPE)
        .map(|letter| match letter {
            _ if letter.is_numeric() => '#',
            _ if letter.is_uppercase() => 'A',
            _ if letter.is_alphabetic() => 'a',
            _ if letter == ' ' || letter.is_ascii_punctuation() => letter,
            _ => '?',
        })
        .collect();
    if value.chars().nth(LONGEST_SHAPE).is_some() {
        shape.push('…');
    }
    shape
}
