//! Joins headings that take two rows, where the upper one changes what the lower one means.

use std::collections::BTreeSet;

use crate::model::word_lists::{WordList, word_lists};
use crate::read::{IsHeading, Row};
use crate::shape::cells::is_value;

word_lists!(WORDS, "heading-rows.txt": running, spans, other_times, other_kinds, companions, never_figures);

/// How many different cells are known headings.
pub(super) fn count_known<'a>(cells: impl Iterator<Item = &'a str>, is_heading: IsHeading<'_>) -> usize {
    let names: BTreeSet<_> = cells.map(str::trim).filter(|cell| (1..200).contains(&cell.len())).collect();
    names.into_iter().filter(|name| !is_value(name) && is_heading(name)).count()
}

/// Two neighbouring rows, and the headings that they would make together.
pub(super) struct Pair<'a> {
    upper: Vec<&'a str>,
    lower: Vec<&'a str>,
    pub names: Vec<String>,
    is_heading: IsHeading<'a>,
}

impl<'a> Pair<'a> {
    pub fn new(upper: &Row<'a>, lower: &Row<'a>, is_heading: IsHeading<'a>) -> Self {
        let width = upper.cells.len().max(lower.cells.len());
        let cells = |row: &Row<'a>| (0..width).map(|at| row.cells.get(at).trim()).collect::<Vec<_>>();
        let (upper, lower) = (cells(upper), cells(lower));
        let mut names = Vec::with_capacity(width);
        // A merged cell holds its text in its first column, and leaves the others blank.
        let mut group = "";
        for (&above, &below) in upper.iter().zip(&lower) {
            if !above.is_empty() || below.is_empty() {
                group = if below.is_empty() { "" } else { above };
            }
            let both = format!("{group} {below}");
            let joins = || {
                lower.iter().filter(|other| **other == below).count() > 1
                    || is_running(group)
                    || qualifies(group, &WORDS.other_times)
                    || is_heading(&both) && !(group.contains(' ') && below.contains(' '))
                    || (!above.is_empty() && qualifies(group, &WORDS.other_kinds))
                    || qualifies(below, &WORDS.other_kinds) && !below.contains(' ')
                    || !is_heading(below)
            };
            names.push(match (group, below) {
                (_, "") => above.to_owned(),
                _ if !group.is_empty() && group != below && joins() => both,
                _ => below.to_owned(),
            });
        }
        Self { upper, lower, names, is_heading }
    }

    fn knows_more_than(&self, row: &[&str]) -> bool {
        count_known(self.names.iter().map(String::as_str), self.is_heading)
            > count_known(row.iter().copied(), self.is_heading)
    }

    /// Whether the upper row is part of the headings that were found on the lower.
    pub fn upper_belongs(&self) -> bool {
        let named = || self.upper.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let first = self.lower.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let is_title = named().all(|(at, _)| at <= first)
            || named().any(|(_, cell)| is_value(cell) || cell.ends_with(':') || cell.split_whitespace().count() > 4);
        let distinct = |cells: Vec<&str>| cells.into_iter().collect::<BTreeSet<_>>().len();
        named().any(|(at, cell)| {
            at > first && is_running(cell) && (qualifies(cell, &WORDS.running) || qualifies(cell, &WORDS.other_times))
        }) || !is_title
            && (distinct(self.names.iter().map(String::as_str).collect()) > distinct(self.lower.clone())
                || self.knows_more_than(&self.lower)
                || named().any(|(at, cell)| {
                    let is_a_label =
                        is_running(cell) || qualifies(cell, &WORDS.other_times) || qualifies(cell, &WORDS.other_kinds);
                    self.lower[at].is_empty() || is_a_label && !WORDS.never_figures.has_any(words(self.lower[at]))
                }))
    }

    /// Whether the lower row is part of the headings that were found on the upper. A record must never be taken for
    /// one, so a single digit rules it out.
    pub fn lower_continues(&self) -> bool {
        let named = || self.lower.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let first = self.upper.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let under_a_merge = self.lower[first].is_empty() && named().any(|(at, _)| self.upper[at].is_empty());
        let marks_a_column = self.lower[first].is_empty() && named().any(|(_, cell)| is_running(cell));
        named().all(|(_, cell)| !cell.bytes().any(|byte| byte.is_ascii_digit()))
            && (marks_a_column || named().count() >= 2 && (under_a_merge || self.knows_more_than(&self.upper)))
    }
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether a cell speaks of a running total, such as the year's to date.
fn is_running(cell: &str) -> bool {
    let has = |wanted: &str| words(cell).any(|word| word.eq_ignore_ascii_case(wanted));
    WORDS.running.has_any(words(cell)) || WORDS.spans.has_any(words(cell)) && has("to") && has("date")
}

/// Whether a cell has one of these words, and none that would make it a name.
fn qualifies(cell: &str, list: &WordList) -> bool {
    let allowed = [list, &WORDS.running, &WORDS.other_times, &WORDS.other_kinds, &WORDS.companions];
    list.has_any(words(cell)) && words(cell).all(|word| allowed.iter().any(|list| list.has(word)))
}
