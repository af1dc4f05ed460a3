//! A heading taken apart into words, each in its usual spelling: `RegHrs` is "regular hours".

mod vocabulary;

use self::vocabulary::VOCABULARY;
use super::word_lists::WordList;

/// Past this a heading is a paragraph, and only its beginning is read.
const LONGEST_HEADING: usize = 120;
const LONGEST_RUN: usize = 40;

/// A heading without its letter case, spaces and punctuation. The signs that change its meaning stay, since
/// `Employee #` is not `Employee` and `Hours %` is not `Hours`.
pub(crate) fn fold(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric() || "#%$?".contains(*c)).flat_map(char::to_lowercase).collect()
}

pub(crate) fn is_known(word: &str) -> bool {
    VOCABULARY.spellings.contains_key(word)
}

/// Whether a word says what a column is, and so what it is not.
pub(crate) fn is_telling(word: &str) -> bool {
    is_known(word) && !VOCABULARY.neutral.has(word)
}

/// The words of one heading.
#[derive(Debug, Clone, Default)]
pub(crate) struct Phrase {
    pub words: Vec<String>,
    /// For `Application/Permit Number`, the words on each side of the slash.
    pub alternatives: Vec<Vec<String>>,
}

impl Phrase {
    pub fn new(heading: &str) -> Self {
        let heading: String = heading.chars().take(LONGEST_HEADING).collect();
        let sides: Vec<&str> = heading.split('/').collect();
        // `O/T` and `Pay/Hr` are one term each.
        let offers_a_choice = sides.len() == 2 && sides.iter().all(|side| side.trim().len() > 4);
        let mut alternatives: Vec<_> = sides.into_iter().filter(|_| offers_a_choice).map(words).collect();
        // In `Earning/Deduction Code` the last word belongs to both sides.
        if let [first, second] = &mut alternatives[..]
            && let ([_], [_, last]) = (&first[..], &second[..])
            && ["code", "type"].contains(&last.as_str())
        {
            first.push(last.clone());
        }
        Self { words: words(&heading), alternatives }
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    /// Whether it has one of the words in a list with spaces between.
    pub fn has_any(&self, list: &str) -> bool {
        list.split(' ').any(|word| self.has(word))
    }

    pub fn has_one_of(&self, list: &WordList) -> bool {
        list.has_any(&self.words)
    }

    /// Whether every word that Vouch knows is in the list.
    pub fn known_words_are_in(&self, list: &WordList) -> bool {
        self.words.iter().all(|word| !is_known(word) || list.has(word))
    }

    /// Whether it has words, and every one is in the list.
    pub fn is_within(&self, list: &WordList) -> bool {
        !self.words.is_empty() && self.words.iter().all(|word| list.has(word))
    }
}

pub(crate) fn words(text: &str) -> Vec<String> {
    let pieces = pieces(text);
    let mut words: Vec<String> = Vec::new();
    for piece in pieces.iter().filter(|piece| !VOCABULARY.ignored.has(piece)) {
        match spell(piece) {
            Some(spelled) => words.extend(spelled.into_iter().flat_map(|run| run.split(' ')).map(str::to_owned)),
            None => words.push(piece.clone()),
        }
    }
    // `PAY_END_DT` is a date, and `DT Hrs` is double time.
    let is_date = words.len() > 1 && words.last().is_some_and(|last| last == "dt") && !words.contains(&"hours".into());
    for word in words.iter_mut().filter(|word| *word == "dt") {
        *word = if is_date { "date" } else { "doubletime" }.to_owned();
    }
    // `ST Hours` is straight time, and `Work St` is a state.
    let is_a_part = words.iter().any(|word| ["hours", "pay", "earnings", "amount"].contains(&word.as_str()));
    for word in words.iter_mut().filter(|word| *word == "st") {
        *word = if is_a_part { "regular" } else { "state" }.to_owned();
    }
    for (phrase, meaning) in &VOCABULARY.phrases {
        let length = phrase.split(' ').count();
        if let Some(at) = words.windows(length).position(|run| run.iter().map(String::as_str).eq(phrase.split(' '))) {
            words.splice(at..at + length, meaning.split(' ').map(str::to_owned));
        }
    }
    words
}

/// Splits at punctuation, capitals and digits, and joins initials: `O/T Hours2` is "ot", "hours", "2".
fn pieces(text: &str) -> Vec<String> {
    let chars: Vec<char> = text.chars().collect();
    let mut pieces: Vec<String> = Vec::new();
    let mut open = false;
    for (at, &c) in chars.iter().enumerate() {
        let sign = match c {
            '#' | '№' => Some("number"),
            '$' => Some("amount"),
            '%' => Some("percent"),
            '?' => Some("flag"),
            _ => None,
        };
        pieces.extend(sign.map(str::to_owned));
        if !c.is_alphanumeric() {
            open = false;
            continue;
        }
        let before = at.checked_sub(1).map_or(' ', |before| chars[before]);
        let starts_a_word =
            c.is_uppercase() && (before.is_lowercase() || chars.get(at + 1).is_some_and(|after| after.is_lowercase()));
        if !open || starts_a_word || c.is_numeric() != before.is_numeric() {
            pieces.push(String::new());
        }
        open = true;
        if let Some(piece) = pieces.last_mut() {
            piece.extend(c.to_lowercase().map(unaccented));
        }
    }
    let is_initial = |piece: &String| piece.len() == 1 && piece.chars().all(char::is_alphabetic);
    pieces.chunk_by(|a, b| is_initial(a) && is_initial(b)).map(<[String]>::concat).collect()
}

fn unaccented(c: char) -> char {
    match c {
        'à' | 'á' | 'â' | 'ä' => 'a',
        'è' | 'é' | 'ê' => 'e',
        'í' | 'î' => 'i',
        'ó' | 'ô' | 'ö' => 'o',
        'ú' | 'ü' => 'u',
        other => other,
    }
}

/// One known word, several run together (`issueddate`), or one with a typo (`Emplyee`).
fn spell(piece: &str) -> Option<Vec<&'static str>> {
    if let Some(word) = VOCABULARY.spellings.get(piece) {
        return Some(vec![word]);
    }
    if !piece.is_ascii() || !(4..=LONGEST_RUN).contains(&piece.len()) {
        return None;
    }
    run_together(piece).or_else(|| mistyped(piece).map(|word| vec![word]))
}

/// The fewest known spellings that make up the whole piece.
fn run_together(piece: &str) -> Option<Vec<&'static str>> {
    let mut best: Vec<Option<Vec<&'static str>>> = vec![None; piece.len() + 1];
    best[0] = Some(Vec::new());
    for end in 2..=piece.len() {
        best[end] = (0..end - 1)
            .filter_map(|start| {
                let before = best[start].as_ref()?;
                let part = &piece[start..end];
                let word = if part == "dt" { "dt" } else { *VOCABULARY.spellings.get(part)? };
                Some([before.as_slice(), &[word]].concat())
            })
            .min_by_key(Vec::len);
    }
    best.pop().flatten()
}

fn mistyped(piece: &str) -> Option<&'static str> {
    if piece.len() < 7 {
        return None;
    }
    // Typos in the first two letters are rare, and looking for them would be slow.
    let start = &piece[..2];
    let mut near = VOCABULARY
        .spellings
        .range(start..)
        .take_while(|(spelling, _)| spelling.starts_with(start))
        .filter(|(spelling, _)| strsim::osa_distance(spelling, piece) == 1)
        .map(|(_, word)| *word);
    let first = near.next()?;
    near.all(|word| word == first).then_some(first)
}
