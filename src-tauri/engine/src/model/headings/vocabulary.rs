//! The words of headings, from `assets/words/headings.txt`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::model::word_lists::WordList;

const FILE: &str = include_str!("../../../assets/words/headings.txt");

pub(super) struct Vocabulary {
    /// Each spelling, with the word or words that it stands for.
    pub spellings: BTreeMap<&'static str, &'static str>,
    /// Runs of words, each with what replaces it.
    pub phrases: Vec<(&'static str, &'static str)>,
    pub neutral: WordList,
    pub ignored: WordList,
}

pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let section = |name| WordList::section(FILE, name);
    let replacements = |name| section(name).iter().filter_map(|entry| entry.split_once(" = ")).collect::<Vec<_>>();
    let mut spellings = BTreeMap::new();
    for entry in section("spellings").iter() {
        let usual = entry.split(' ').next().unwrap_or(entry);
        spellings.extend(entry.split(' ').map(|spelling| (spelling, usual)));
    }
    spellings.extend(replacements("shorthand"));
    Vocabulary { spellings, phrases: replacements("phrases"), neutral: section("neutral"), ignored: section("ignored") }
});
