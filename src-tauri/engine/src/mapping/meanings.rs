//! How well a heading's words say what a field means.
//!
//! A heading must have every word of one pattern. Each further word costs a little if it is harmless and more if it
//! is unknown. Any other word of the vocabulary rules the heading out, which is why `YTD Gross` is never gross pay.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use crate::model::headings::{Phrase, is_telling, words};
use crate::model::types::{Field, Role};
use crate::model::word_lists::WordList;

/// A heading that leaves no doubt by itself.
pub(super) const CLEAR: i32 = 70;
/// Worth proposing.
pub(super) const LIKELY: i32 = 40;
/// Worth offering when a person is asked.
pub(super) const POSSIBLE: i32 = 20;

const HARMLESS_COST: i32 = 2;
const UNKNOWN_COST: i32 = 15;
const ALTERNATIVE_COST: i32 = 10;

const FILE: &str = include_str!("../../assets/words/meanings.txt");

/// By the name of its section in the file.
static MEANINGS: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
    let names = FILE.lines().filter_map(|line| line.strip_prefix('[')?.strip_suffix(']'));
    names.map(|name| (name, Meaning::parse(&WordList::section(FILE, name)))).collect()
});

#[derive(Debug, Clone)]
struct Pattern {
    /// For each word wanted, the words that will do.
    slots: Vec<Vec<String>>,
    score: i32,
    ordered: bool,
}

/// The ways in which headings say one thing.
#[derive(Debug, Clone)]
pub(super) struct Meaning {
    patterns: Vec<Pattern>,
    harmless: Vec<&'static str>,
}

impl Meaning {
    /// The meaning in one section of the file.
    pub fn named(section: &str) -> &'static Self {
        &MEANINGS[section]
    }

    /// What the trade calls this field, if it is one that the trade knows.
    pub fn of_the_trade(field: &Field) -> Option<&'static Self> {
        if let Some(meaning) = MEANINGS.get(format!("field {}", words(&field.name).join(" ")).as_str()) {
            return Some(meaning);
        }
        Some(Self::named(match field.role? {
            Role::Person => "person",
            Role::PersonName => "person name",
            Role::PeriodStart => "period start",
            Role::PeriodEnd => "period end",
            Role::Run => "run",
            Role::Pay => "pay",
            Role::Hours => "hours",
            Role::Jurisdiction => "jurisdiction",
            Role::Locality => "locality",
            Role::EarningCode => "earning code",
            Role::Department => "department",
            Role::PayDate => "pay date",
            Role::Ssn => "ssn",
            Role::Currency => "currency",
            Role::Amount => "amount",
            _ => return None,
        }))
    }

    /// The trade's meaning, or else one made from the field's own names.
    pub fn of(field: &Field) -> Cow<'static, Self> {
        Self::of_the_trade(field).map(Cow::Borrowed).unwrap_or_else(|| {
            let pattern = |words: Vec<String>, score| Pattern {
                slots: words.into_iter().map(|word| vec![word]).collect(),
                score,
                ordered: false,
            };
            let names = [&field.name, &field.title].into_iter().chain(&field.aliases);
            let mut patterns: Vec<Pattern> = names.map(|name| pattern(words(name), 80)).collect();
            // A plain `Date` may be its `order_date`.
            patterns.extend(
                words(&field.name)
                    .pop()
                    .map(|last| pattern(vec![last], if field.required { LIKELY } else { POSSIBLE })),
            );
            patterns.retain(|pattern| !pattern.slots.is_empty());
            Cow::Owned(Self { patterns, harmless: vec!["id", "code", "name", "total", "current"] })
        })
    }

    fn parse(entries: &WordList) -> Self {
        let pattern = |text: &str| {
            let (wanted, score) = text.trim_start_matches('>').rsplit_once(' ')?;
            Some(Pattern {
                slots: wanted.split(' ').map(|slot| slot.split('|').map(str::to_owned).collect()).collect(),
                score: score.parse().ok()?,
                ordered: text.starts_with('>'),
            })
        };
        let harmless =
            entries.iter().filter_map(|entry| entry.strip_prefix("harmless:")).flat_map(str::split_whitespace);
        Self { patterns: entries.iter().filter_map(pattern).collect(), harmless: harmless.collect() }
    }

    /// From 0 to 100.
    pub fn score(&self, phrase: &Phrase) -> i32 {
        let best = |words: &[String]| {
            let fit = |pattern: &Pattern| self.fit(pattern, words);
            self.patterns.iter().filter_map(fit).max().unwrap_or(0)
        };
        // In `Gross / Net YTD` the last word may belong to both sides.
        let sides = if phrase.has_any("ytd qtd mtd net home rate") { &[] } else { phrase.alternatives.as_slice() };
        sides.iter().map(|side| best(side) - ALTERNATIVE_COST).fold(best(&phrase.words), i32::max).max(0)
    }

    /// Whether a word could be part of a heading with this meaning.
    pub fn expects(&self, word: &str) -> bool {
        !is_telling(word)
            || self.is_harmless(word)
            || self
                .patterns
                .iter()
                .filter(|pattern| pattern.score >= CLEAR)
                .flat_map(|pattern| &pattern.slots)
                .any(|slot| slot.iter().any(|wanted| wanted == word))
    }

    fn is_harmless(&self, word: &str) -> bool {
        self.harmless.contains(&word)
    }

    fn fit(&self, pattern: &Pattern, words: &[String]) -> Option<i32> {
        let mut used = Vec::new();
        for slot in &pattern.slots {
            used.push((0..words.len()).find(|at| !used.contains(at) && slot.contains(&words[*at]))?);
        }
        if pattern.ordered && !used.is_sorted() {
            return None;
        }
        let mut score = pattern.score;
        for word in (0..words.len()).filter(|at| !used.contains(at)).map(|at| &words[at]) {
            score -= match (self.is_harmless(word), is_telling(word)) {
                (true, _) => HARMLESS_COST,
                (false, false) => UNKNOWN_COST,
                (false, true) => return None,
            };
        }
        Some(score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::headings::is_known;

    #[test]
    fn every_pattern_parses_and_is_made_of_words_in_their_usual_spelling() {
        for (name, meaning) in MEANINGS.iter() {
            let written = WordList::section(FILE, name).iter().filter(|entry| !entry.starts_with("harmless:")).count();
            assert_eq!(meaning.patterns.len(), written, "{name}");
            let wanted = meaning.patterns.iter().flat_map(|pattern| pattern.slots.iter().flatten());
            for word in wanted.map(String::as_str).chain(meaning.harmless.iter().copied()) {
                assert!(is_known(word), "{word}");
                assert_eq!(words(word), [word]);
            }
        }
    }
}
