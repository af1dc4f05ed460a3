//! Lists of words that are kept in data files under `assets/words`, and parsed once.
//!
//! A file has sections, each headed `[name]`. Commas or line ends separate a section's entries, so an entry may be a
//! phrase. A line that starts with `#` is a comment.

/// The entries of one section, in the file's order.
#[derive(Debug)]
pub(crate) struct WordList(Vec<&'static str>);

impl WordList {
    /// The section `name` of a file that is built into Vouch.
    pub fn section(file: &'static str, name: &str) -> Self {
        let heading = format!("[{name}]");
        let lines = file.lines().map(str::trim).skip_while(|line| *line != heading).skip(1);
        let lines = lines.take_while(|line| !line.starts_with('[')).filter(|line| !line.starts_with('#'));
        let entries: Vec<_> =
            lines.flat_map(|line| line.split(',')).map(str::trim).filter(|entry| !entry.is_empty()).collect();
        debug_assert!(!entries.is_empty(), "no word list {name}");
        Self(entries)
    }

    /// Whatever the case of the letters A to Z.
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|entry| entry.eq_ignore_ascii_case(word))
    }

    pub fn has_any<S: AsRef<str>>(&self, words: impl IntoIterator<Item = S>) -> bool {
        words.into_iter().any(|word| self.has(word.as_ref()))
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }
}

/// `word_lists!(WORDS, "row-labels.txt": totals, footers)` declares `WORDS`, with a [`WordList`] for each section named.
macro_rules! word_lists {
    ($name:ident, $file:literal: $($section:ident),+ $(,)?) => {
        struct Lists {
            $($section: $crate::model::word_lists::WordList,)+
        }

        static $name: std::sync::LazyLock<Lists> = std::sync::LazyLock::new(|| {
            let file = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/words/", $file));
            Lists { $($section: $crate::model::word_lists::WordList::section(file, stringify!($section)),)+ }
        });
    };
}
pub(crate) use word_lists;
