//! One file's columns as mapping sees them: their names, their words and their first values.

use std::collections::BTreeSet;

use super::profile::Profile;
use crate::model::column_names::column_names;
use crate::model::headings::{Phrase, fold};
use crate::model::values::{clean, read_date};
use crate::read::Batch;
use crate::shape::TitlePeriod;
pub(super) use crate::shape::full_rows;

/// Enough rows to tell what a column holds.
const PROFILED_ROWS: usize = 60;

pub(crate) struct FileColumns {
    /// As written.
    pub(super) headers: Vec<String>,
    /// A name for each column that no other has.
    pub names: Vec<String>,
    pub title_period: TitlePeriod,
    pub(super) folded: Vec<String>,
    pub(super) phrases: Vec<Phrase>,
    pub(super) profiles: Vec<Profile>,
    /// For each column, the different dates among its first values, as written.
    pub(super) days: Vec<BTreeSet<String>>,
}

impl FileColumns {
    pub fn new(headers: &[String], titles: &Batch, sample: &Batch) -> Self {
        let rows = full_rows(headers, sample);
        let profile = |at| Profile::of(rows.iter().take(PROFILED_ROWS).map(|row| row.get(at)));
        let days = |at| {
            let cells = rows.iter().take(PROFILED_ROWS).map(|row| clean(row.get(at)));
            cells.filter(|cell| read_date(cell).fits()).map(str::to_owned).collect()
        };
        let phrases: Vec<Phrase> = headers.iter().map(|header| Phrase::new(header)).collect();
        Self {
            headers: headers.to_vec(),
            names: column_names(headers),
            title_period: TitlePeriod::find(titles.rows().map(|row| row.cells)),
            folded: headers.iter().map(|header| fold(header)).collect(),
            phrases,
            profiles: (0..headers.len()).map(profile).collect(),
            days: (0..headers.len()).map(days).collect(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    /// The columns that a person or a source means by `heading`: one, none, or twins.
    pub fn find(&self, heading: &str) -> Vec<usize> {
        if let Some(at) = self.names.iter().position(|name| name == heading.trim()) {
            return vec![at];
        }
        let wanted = fold(heading);
        if wanted.is_empty() {
            return Vec::new();
        }
        let headed: Vec<usize> = (0..self.len()).filter(|&at| self.folded[at] == wanted).collect();
        if headed.is_empty() { (0..self.len()).filter(|&at| fold(&self.names[at]) == wanted).collect() } else { headed }
    }

    /// Every column with the same heading as this one, itself included.
    pub(super) fn twins(&self, column: usize) -> Vec<usize> {
        let is_twin = |at: usize| at == column || !self.folded[at].is_empty() && self.folded[at] == self.folded[column];
        (0..self.len()).filter(|&at| is_twin(at)).collect()
    }

    /// The column after a trailing delimiter, or an empty one between two others.
    pub(super) fn is_void(&self, column: usize) -> bool {
        self.headers[column].trim().is_empty() && self.profiles[column].filled == 0
    }

    /// Whether a column's name or heading is a secret's, so that its cells are masked before it is mapped.
    pub fn looks_secret(&self, column: usize) -> bool {
        let phrase = &self.phrases[column];
        phrase.has_any("ssn itin tin routing") || phrase.has_any("bank deposit") && phrase.has_any("account id")
    }

    /// The columns' names in quotation marks, with `between` between them.
    pub(super) fn quoted(&self, columns: &[usize], between: &str) -> String {
        columns.iter().map(|&at| format!("\"{}\"", self.names[at])).collect::<Vec<_>>().join(between)
    }
}
