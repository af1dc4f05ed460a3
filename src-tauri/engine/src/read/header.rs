//! Finds the headings among a table's first rows, and joins those that take two rows.

use std::collections::{BTreeMap, BTreeSet};

use super::{Batch, IsHeading, Row, limits, reading};
use crate::model::data::{Origin, Reading};
use crate::model::problem::{Code, Problem, Result};

/// How many rows that are not blank may be the headings.
const CANDIDATES: usize = 100;

/// Words that make a column below them a different figure from the one that its own heading names.
const RUNNING: &str = "ytd qtd mtd cumulative";
const OTHER_TIMES: &str = "year quarter month prior previous last annual";
const OTHER_KINDS: &str = "regular reg overtime ot holiday sick vacation home net";
/// The words that may stand beside those. With any other, as in "Holiday Inn", the cell is a name.
const BESIDE: &str = "to date as of through fiscal calendar period check week pay hours hrs time earnings wages \
    total totals amount amounts address";

/// Headings that no such label can be meant for. A "Quarter 1" above one is a title.
const NO_FIGURES: &str = "id name start end begin beginning ending";

/// A table's first rows.
pub(super) struct Head {
    pub rows: Batch,
    given: Option<u64>,
    filled: usize,
}

/// The headings, and the last row that they take.
pub(super) struct Headings {
    pub row: u64,
    pub names: Vec<String>,
    /// How many of them the caller knows.
    pub known: usize,
    pub reading: Reading,
}

impl Headings {
    /// Refuses what Excel saves of a file that it opened with the wrong separator.
    pub fn require_columns(&self, is_heading: IsHeading<'_>) -> Result<()> {
        let mut names = self.names.iter().filter(|name| !name.trim().is_empty());
        match (names.next(), names.next()) {
            (Some(only), None) if known(only.split([',', ';', '\t', '|']), is_heading) >= 3 => Err(Problem::new(
                Code::UnsupportedFile,
                "Each row is in a single cell, with its separators still in it. In Excel, split the column with Data, \
                 Text to Columns, or load the file as the vendor sent it.",
            )),
            _ => Ok(()),
        }
    }
}

impl Head {
    pub fn new(given: Option<u64>) -> Self {
        Self { rows: Batch::default(), given, filled: 0 }
    }

    /// Keeps the rows that it needs, and says whether it needs more.
    pub fn add(&mut self, batch: &Batch) -> bool {
        for row in batch.rows() {
            self.rows.push(row);
            self.filled += usize::from(!row.is_blank() && row.index > self.given.unwrap_or(0));
            if self.filled >= CANDIDATES + 200 || row.index > limits::HEADER_ROW + 200 || self.size() > 16 << 20 {
                return false;
            }
        }
        true
    }

    /// About how many bytes it holds.
    pub fn size(&self) -> usize {
        self.rows.cells.text.len() + 5 * self.rows.cells.len() + 24 * self.rows.len()
    }

    /// None if every row is blank.
    pub fn headings(&self, is_heading: IsHeading<'_>) -> Result<Option<Headings>> {
        let rows: Vec<Row<'_>> = self.rows.rows().filter(|row| !row.is_blank() && !is_sep_line(row)).collect();
        if rows.is_empty() {
            return Ok(None);
        }
        let (mut at, origin) = match self.given {
            None => (choose(&rows, is_heading), Origin::Detected),
            Some(given) => {
                let missing =
                    || Problem::usage(format!("Row {given} is blank or past the end, so it has no headings."));
                (rows.iter().position(|row| row.index == given).ok_or_else(missing)?, Origin::Given)
            }
        };
        let pair = |upper: usize| {
            let (upper, lower) = (rows.get(upper)?, rows.get(upper + 1)?);
            (upper.index + 1 == lower.index).then(|| Pair::new(upper, lower, is_heading))
        };
        let data_follows = rows.get(at + 2).is_some_and(|row| row.cells.iter().any(is_value));
        let joined = match pair(at).filter(|pair| self.given.is_none() && data_follows && pair.lower_continues()) {
            Some(pair) => {
                at += 1;
                Some(pair.names)
            }
            None => at.checked_sub(1).and_then(pair).filter(Pair::upper_belongs).map(|pair| pair.names),
        };
        let row = rows[at].index;
        let label = match joined {
            Some(_) => format!("Headings on rows {} and {row}", row - 1),
            None => format!("Headings on row {row}"),
        };
        let names = joined.unwrap_or_else(|| rows[at].cells.to_strings());
        let known = known(names.iter().map(String::as_str), is_heading);
        let evidence = match (origin, known) {
            (Origin::Given, _) => "You chose this row.".to_owned(),
            (_, 0 | 1) => "It is the first row that is as wide as the table.".to_owned(),
            _ => format!("{known} of its cells are headings that Vouch knows."),
        };
        Ok(Some(Headings {
            row,
            names,
            known,
            reading: reading("header_row", &label, &row.to_string(), origin, evidence),
        }))
    }
}

fn is_sep_line(row: &Row<'_>) -> bool {
    row.index == 1 && row.cells.joined().len() <= 8 && row.cells.joined().to_lowercase().starts_with("sep=")
}

/// A number, an amount, a date or a time, rather than a name for something.
pub(super) fn is_value(cell: &str) -> bool {
    let digits = cell.bytes().filter(u8::is_ascii_digit).count();
    digits > 0 && digits >= cell.chars().filter(|letter| letter.is_alphabetic()).count()
}

fn filled<'a>(row: &Row<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    row.cells.iter().map(str::trim).filter(|cell| !cell.is_empty())
}

/// How many different cells are known headings.
fn known<'a>(cells: impl Iterator<Item = &'a str>, is_heading: IsHeading<'_>) -> usize {
    let names: BTreeSet<_> = cells.map(str::trim).filter(|cell| (1..200).contains(&cell.len())).collect();
    names.into_iter().filter(|name| !is_value(name) && is_heading(name)).count()
}

fn choose(rows: &[Row<'_>], is_heading: IsHeading<'_>) -> usize {
    let candidates = &rows[..rows.len().min(CANDIDATES)];
    let known: Vec<usize> = candidates
        .iter()
        .map(|row| {
            let values = filled(row).filter(|cell| is_value(cell)).count();
            if values * 3 > filled(row).count() { 0 } else { known(filled(row), is_heading) }
        })
        .collect();
    let first_wide = first_wide(rows).min(candidates.len() - 1);
    let most = known.iter().copied().max().unwrap_or(0);
    if most < 2 {
        return first_wide;
    }
    // The earliest that is nearly as good, or a later section's headings would make titles of the rows above them.
    let is_better = |at: usize, later: usize| known.get(later).is_some_and(|&later| later > known[at]);
    // One row under labels of its own, such as the period's dates, belongs to the title.
    let shares =
        |at: usize| filled(&rows[at]).any(|cell| filled(&rows[at + 2]).any(|it| it.eq_ignore_ascii_case(cell)));
    let beaten = |at: usize| is_better(at, at + 1) || is_better(at, at + 2) && !shares(at);
    let best = (0..known.len()).find(|&at| known[at] >= 2 && known[at] * 4 >= most * 3 && !beaten(at)).unwrap_or(0);
    if let Some(record) = first_record_above(rows, best) {
        return record.saturating_sub(1);
    }
    // A record can hold words such as "Regular" and "Salary", and a footer "Hours" and "Gross".
    let looks_like_data = filled(&rows[best]).any(is_value) || best + 1 == rows.len();
    let earlier_headings =
        !filled(&rows[first_wide]).any(is_value) && filled(&rows[first_wide]).count() >= filled(&rows[best]).count();
    if first_wide < best && most < 4 && looks_like_data && earlier_headings { first_wide } else { best }
}

/// The first row above `headings` that is filled in just as one of the rows below them is. Such a row is a record,
/// as when a sort has moved the headings down, and must not be set aside as a title.
fn first_record_above(rows: &[Row<'_>], headings: usize) -> Option<usize> {
    let shape = |row: &Row<'_>| -> Vec<(usize, bool)> {
        let cells = row.cells.iter().map(str::trim).enumerate();
        cells.filter(|(_, cell)| !cell.is_empty()).map(|(at, cell)| (at, is_value(cell))).collect()
    };
    let width = filled(&rows[headings]).count();
    let is_record =
        |shape: &[(usize, bool)]| shape.len() * 4 > width * 3 && shape.iter().filter(|cell| cell.1).count() >= 3;
    let below: Vec<_> = rows[headings + 1..].iter().take(20).map(shape).collect();
    // A page's title comes again with the headings, and may have labels such as "Check Date:" between its values.
    let next_page = rows[headings + 1..].iter().position(|row| row.cells == rows[headings].cells).map(|at| at + 1);
    let is_title = |at: usize| {
        filled(&rows[at]).filter(|cell| cell.ends_with(':')).count() >= 2
            || next_page.is_some_and(|page| rows[at + page].cells == rows[at].cells)
    };
    (0..headings).find(|&at| {
        let shape = shape(&rows[at]);
        is_record(&shape) && (below.is_empty() || below.contains(&shape)) && !is_title(at)
    })
}

/// The first row that spans most of the table and is mostly filled.
fn first_wide(rows: &[Row<'_>]) -> usize {
    let span = |row: &Row<'_>| {
        let mut columns = (0..row.cells.len()).filter(|&at| !row.cells.get(at).trim().is_empty());
        let first = columns.next().unwrap_or(0);
        columns.next_back().unwrap_or(first) + 1 - first
    };
    let mut cells_by_span = BTreeMap::<usize, usize>::new();
    for row in rows {
        *cells_by_span.entry(span(row)).or_default() += filled(row).count();
    }
    let width = cells_by_span.into_iter().max_by_key(|&(_, cells)| cells).map_or(1, |(span, _)| span);
    rows.iter().position(|row| span(row) >= width - width / 4 && filled(row).count() * 2 > width).unwrap_or(0)
}

/// Two neighbouring rows, and the headings that they would make together.
struct Pair<'a> {
    upper: Vec<&'a str>,
    lower: Vec<&'a str>,
    names: Vec<String>,
    is_heading: IsHeading<'a>,
}

impl<'a> Pair<'a> {
    fn new(upper: &Row<'a>, lower: &Row<'a>, is_heading: IsHeading<'a>) -> Self {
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
                    || qualifies(group, OTHER_TIMES)
                    || is_heading(&both) && !(group.contains(' ') && below.contains(' '))
                    || (!above.is_empty() && qualifies(group, OTHER_KINDS))
                    || qualifies(below, OTHER_KINDS) && !below.contains(' ')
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
        known(self.names.iter().map(String::as_str), self.is_heading) > known(row.iter().copied(), self.is_heading)
    }

    /// Whether the upper row is part of the headings that were found on the lower.
    fn upper_belongs(&self) -> bool {
        let named = || self.upper.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let first = self.lower.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let is_title = named().all(|(at, _)| at <= first)
            || named().any(|(_, cell)| is_value(cell) || cell.ends_with(':') || cell.split_whitespace().count() > 4);
        let distinct = |cells: Vec<&str>| cells.into_iter().collect::<BTreeSet<_>>().len();
        named().any(|(at, cell)| at > first && is_running(cell) && qualifies(cell, &format!("{RUNNING} {OTHER_TIMES}")))
            || !is_title
                && (distinct(self.names.iter().map(String::as_str).collect()) > distinct(self.lower.clone())
                    || self.knows_more_than(&self.lower)
                    || named().any(|(at, cell)| {
                        let is_a_label =
                            is_running(cell) || qualifies(cell, OTHER_TIMES) || qualifies(cell, OTHER_KINDS);
                        self.lower[at].is_empty()
                            || is_a_label && !words(self.lower[at]).any(|word| is_in(NO_FIGURES, word))
                    }))
    }

    /// Whether the lower row is part of the headings that were found on the upper. A record must never be taken for
    /// one, so a single digit rules it out.
    fn lower_continues(&self) -> bool {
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

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Whether a cell speaks of a running total, such as the year's to date.
fn is_running(cell: &str) -> bool {
    let has = |list| words(cell).any(|word| is_in(list, word));
    has(RUNNING) || has("year quarter month") && has("to") && has("date")
}

/// Whether a cell has one of these words, and none that would make it a name.
fn qualifies(cell: &str, list: &str) -> bool {
    words(cell).any(|word| is_in(list, word))
        && words(cell).all(|word| [list, OTHER_TIMES, OTHER_KINDS, BESIDE].iter().any(|list| is_in(list, word)))
}
