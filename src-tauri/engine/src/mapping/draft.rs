//! A first draft of a record type, from a file's headings and first rows.

use std::collections::HashSet;

use super::file_columns::{FileColumns, full_rows};
use super::profile::{any_date, any_number};
use super::words::WORDS;
use crate::model::data::{FieldDraft, FieldKind, TypeDraft};
use crate::model::headings::Phrase;
use crate::model::values::{mask_text, mask_value};
use crate::read::Batch;

const SAMPLES: usize = 3;
/// Columns that Vouch itself adds to its outputs.
const RESERVED: [&str; 2] = ["row_index", "row_checksum"];

/// A field for each column. The first id that is filled and different in every row is the key.
pub(crate) fn draft_type(file_stem: &str, layout: &FileColumns, sample: &Batch) -> TypeDraft {
    let rows = full_rows(&layout.headers, sample);
    let mut used: HashSet<String> = RESERVED.map(str::to_owned).into();
    let mut fields: Vec<FieldDraft> = Vec::new();
    for column in (0..layout.len()).filter(|&column| !layout.is_void(column)) {
        let phrase = &layout.phrases[column];
        let values: Vec<&str> = rows.iter().map(|row| row.get(column).trim()).filter(|cell| !cell.is_empty()).collect();
        let kind = kind(phrase, &values);
        let is_key = !fields.iter().any(|field| field.in_key)
            && phrase.has("id")
            && !layout.looks_secret(column)
            && !values.is_empty()
            && values.iter().collect::<HashSet<_>>().len() == rows.len();
        let is_secret = layout.looks_secret(column) || layout.profiles[column].ssns > 0;
        let is_a_name = phrase.has("name") && (phrase.words.len() == 1 || phrase.has_one_of(&WORDS.name_qualifiers));
        let mut seen = HashSet::new();
        let shown = |value: &&str| if is_secret { mask_value(value) } else { mask_text(value).into_owned() };
        fields.push(FieldDraft {
            name: unused(identifier(&layout.names[column], '_', "field"), &mut used),
            title: layout.names[column].clone(),
            kind,
            required: is_key,
            in_key: is_key,
            personal: is_secret || is_a_name || phrase.has_one_of(&WORDS.personal),
            allowed: Vec::new(),
            minimum: None,
            maximum: None,
            pattern: None,
            samples: values.iter().filter(|value| seen.insert(**value)).take(SAMPLES).map(shown).collect(),
        });
    }
    // `orders-2025-03.csv` is one of many files of orders.
    let name = file_stem.trim_end_matches(|c: char| !c.is_alphabetic());
    TypeDraft { name: identifier(name, '-', "records"), fields }
}

/// Text unless every value is of one other kind. Ids and codes are text whatever they look like.
fn kind(phrase: &Phrase, values: &[&str]) -> FieldKind {
    let all = |test: &dyn Fn(&str) -> bool| !values.is_empty() && values.iter().all(|value| test(value));
    // One typo must not make text of a column, since then no check would ever find that typo.
    let most = |test: &dyn Fn(&str) -> bool| values.iter().filter(|value| test(value)).count() * 4 > values.len() * 3;
    let is_number = |value: &str| any_number(value, false).is_some();
    let has_cents = |value: &str| matches!(value.as_bytes(), [.., b'.' | b',', _, _]);
    let is_digits = |value: &str| value.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let is_padded = |value: &&str| value.len() > 1 && value.starts_with('0') && is_digits(value);
    let is_yes_or_no = |value: &str| WORDS.yes.has(value) || WORDS.no.has(value);
    if most(&|value| any_date(value) && (phrase.has("date") || !is_number(value))) {
        FieldKind::Date
    } else if all(&is_yes_or_no) {
        FieldKind::Boolean
    } else if phrase.has_one_of(&WORDS.identifiers)
        || values.iter().any(is_padded)
        || !(all(&is_number) || most(&|value| is_number(value) && has_cents(value)))
    {
        FieldKind::String
    } else if all(&is_digits) && phrase.has_one_of(&WORDS.counted) {
        FieldKind::Integer
    } else {
        // Whole amounts today may have cents tomorrow.
        FieldKind::Number
    }
}

/// Lower-case letters and digits with `between` for the rest, beginning with a letter.
fn identifier(text: &str, between: char, fallback: &str) -> String {
    let lower = text.to_lowercase().replace('#', " no ").replace('%', " percent ");
    let pieces: Vec<&str> =
        lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|piece| !piece.is_empty()).collect();
    let name: String = pieces.join(&between.to_string()).chars().take(48).collect();
    match name.chars().next() {
        Some(first) if first.is_ascii_alphabetic() => name,
        Some(_) => format!("{fallback}{between}{name}"),
        None => fallback.to_owned(),
    }
}

fn unused(name: String, used: &mut HashSet<String>) -> String {
    let mut candidate = name.clone();
    let mut nth = 1;
    while !used.insert(candidate.clone()) {
        nth += 1;
        candidate = format!("{name}_{nth}");
    }
    candidate
}
