//! What has changed in a known vendor's columns, for the fields that were read from them.

use super::file_columns::FileColumns;
use super::meanings::{LIKELY, Meaning};
use super::parts::{Measure, kinds, parts};
use super::suggest::Adviser;
use super::suggestion::{Pick, Suggestion};
use crate::model::data::Renamed;
use crate::model::headings::{Phrase, fold, words};
use crate::model::types::Field;

/// How alike two headings must be for one to be the other respelled.
const ALIKE: f64 = 0.6;

/// One file beside the last one from its source.
pub(super) struct Changes<'a> {
    layout: &'a FileColumns,
    /// The last file's column names, folded. Empty if there was none.
    last: Vec<String>,
}

impl<'a> Changes<'a> {
    pub fn new(layout: &'a FileColumns, last_columns: &[String]) -> Self {
        Self { layout, last: last_columns.iter().map(|name| fold(name)).collect() }
    }

    pub fn has_history(&self) -> bool {
        !self.last.is_empty()
    }

    /// Without a last file, every column is new.
    pub fn is_new(&self, column: usize) -> bool {
        !self.last.contains(&fold(&self.layout.names[column]))
    }

    /// A saved sum with the parts that have appeared since. Some systems only write `Double time` when there is some.
    pub fn grown(&self, field: &Field, saved: &[usize]) -> Option<Suggestion> {
        let all = parts(self.layout, Measure::of(field.role).filter(|_| self.has_history())?);
        let new: Vec<usize> = all.iter().copied().filter(|at| self.is_new(*at) && !saved.contains(at)).collect();
        // A plain `Hours` may have been the regular ones all along.
        let is_a_part = |at: &usize| all.contains(at) || self.layout.phrases[*at].words == ["hours"];
        if new.is_empty() || !saved.iter().any(is_a_part) {
            return None;
        }
        let names = |columns: &[usize]| self.layout.quoted(columns, " and ");
        let reason = format!("{} is new since the last file. Add it to {}?", names(&new), names(saved));
        Some(Suggestion { pick: Pick::Columns([saved, &new].concat()), score: 100, reason })
    }

    /// The saved headings with a stand-in for each one that is gone, where there is one.
    pub fn repaired(
        &self,
        adviser: &Adviser<'_>,
        (position, field): (usize, &Field),
        saved: &[String],
        taken: &[bool],
    ) -> Option<(Suggestion, Vec<Renamed>)> {
        let meaning = Meaning::of(field);
        let parts = Measure::of(field.role).map(|measure| parts(self.layout, measure)).unwrap_or_default();
        let mut columns: Vec<usize> = Vec::new();
        let (mut sentences, mut renamed) = (Vec::new(), Vec::new());
        for heading in saved {
            if let [column] = self.layout.find(heading)[..] {
                columns.push(column);
                continue;
            }
            let old = Phrase::new(heading);
            let weigh = |at: usize| {
                if parts.contains(&at) && !kinds(&old).is_empty() {
                    // `OT` may become `Overtime Hours`, and never `Regular Hours`, however alike the spelling.
                    let is_same_part = kinds(&old) == kinds(&self.layout.phrases[at]);
                    return if is_same_part { 100 + self.resemblance(field, &meaning, heading, at) } else { 0 };
                }
                let by_meaning = if saved.len() == 1 { adviser.score(position, at) } else { 0 };
                let by_meaning = if by_meaning >= LIKELY { by_meaning } else { 0 };
                by_meaning + self.resemblance(field, &meaning, heading, at)
            };
            let free = (0..self.layout.len()).filter(|at| !taken[*at] && self.is_new(*at) && !columns.contains(at));
            match free.map(|at| (weigh(at), at)).filter(|(weight, _)| *weight > 0).max() {
                Some((_, column)) => {
                    let to = self.layout.names[column].clone();
                    sentences.push(format!("\"{heading}\" is gone and \"{to}\" is new. Same thing?"));
                    renamed.push(Renamed { field: field.name.clone(), from: heading.clone(), to });
                    columns.push(column);
                }
                None => sentences.push(format!("\"{heading}\" is gone. Go on without it?")),
            }
        }
        columns.dedup();
        let suggestion = Suggestion { score: 100, reason: sentences.join(" "), pick: Pick::Columns(columns.clone()) };
        (!columns.is_empty()).then_some((suggestion, renamed))
    }

    /// Above zero if a column is spelled like the old one or stands in its place, and no word says that it is
    /// something else: `Net Pay` in the place of `Gross` is no renaming.
    fn resemblance(&self, field: &Field, meaning: &Meaning, old: &str, column: usize) -> i32 {
        let (phrase, profile) = (&self.layout.phrases[column], &self.layout.profiles[column]);
        let old_words = words(old);
        let contradicts = phrase.words.iter().any(|word| !old_words.contains(word) && !meaning.expects(word));
        if contradicts || profile.filled > 0 && !profile.mostly(profile.fitting(field)) {
            return 0;
        }
        let alike = strsim::sorensen_dice(&old_words.concat(), &phrase.words.concat());
        let in_its_place = self.last.len() == self.layout.len() && self.last[column] == fold(old);
        (if alike >= ALIKE { (alike * 50.0) as i32 } else { 0 }) + if in_its_place { 20 } else { 0 }
    }
}
