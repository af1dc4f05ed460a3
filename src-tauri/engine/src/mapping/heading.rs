//! What each column is called, and which headings Vouch knows.

use std::collections::{HashMap, HashSet};

use super::meanings::Meaning;
use crate::model::data::{FieldSource, Settings};
use crate::model::headings::{Phrase, fold};
use crate::model::types::RecordType;

/// A name for each column that no other has: `Gross#1` and `Gross#2` for twins, and `Column 7` for no heading.
pub(super) fn column_names(headers: &[String]) -> Vec<String> {
    let mut counts = HashMap::<String, usize>::new();
    for header in headers {
        *counts.entry(header.trim().to_lowercase()).or_default() += 1;
    }
    let mut used: HashSet<String> = counts.keys().cloned().collect();
    let mut seen = HashMap::<String, usize>::new();
    let name = |(at, header): (usize, &String)| {
        let (header, lower) = (header.trim(), header.trim().to_lowercase());
        let mut name = if header.is_empty() {
            format!("Column {}", at + 1)
        } else if counts.get(&lower) == Some(&1) {
            return header.to_owned();
        } else {
            let nth = seen.entry(lower).or_default();
            *nth += 1;
            format!("{header}#{nth}")
        };
        while !used.insert(name.to_lowercase()) {
            name.push('#');
        }
        name
    };
    headers.iter().enumerate().map(name).collect()
}

/// The headings that some types and sources would know, which tell the heading row from a title.
#[derive(Default)]
pub(crate) struct KnownHeadings {
    folded: HashSet<String>,
    meanings: Vec<Meaning>,
}

impl KnownHeadings {
    /// Longer text is prose, and not worth taking apart.
    const LONGEST: usize = 60;
    const CLEAR: i32 = 60;

    pub fn add_type(&mut self, record_type: &RecordType) {
        for field in record_type.fields() {
            self.add([&field.name, &field.title].into_iter().chain(&field.aliases));
            if field.required {
                self.meanings.extend(Meaning::of_the_trade(field));
            }
        }
    }

    pub fn add_settings(&mut self, settings: &Settings) {
        for source in settings.mapping.values() {
            if let FieldSource::Columns { headings } = source {
                self.add(headings);
            }
        }
        self.add(settings.only.iter().flat_map(|only| only.keys()));
    }

    pub fn add<'a>(&mut self, headings: impl IntoIterator<Item = &'a String>) {
        self.folded.extend(headings.into_iter().map(|heading| fold(heading)).filter(|folded| !folded.is_empty()));
    }

    pub fn has(&self, cell: &str) -> bool {
        if !cell.chars().any(char::is_alphabetic) {
            return false;
        }
        self.folded.contains(&fold(cell))
            || cell.len() <= Self::LONGEST && {
                let phrase = Phrase::new(cell);
                self.meanings.iter().any(|meaning| meaning.score(&phrase) >= Self::CLEAR)
            }
    }
}
