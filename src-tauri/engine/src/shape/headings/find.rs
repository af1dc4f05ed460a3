//! Finds the headings among a table's first rows.

use std::collections::BTreeMap;

use super::pair::{Pair, count_known};
use crate::model::data::{Origin, Reading};
use crate::model::problem::{Code, Problem, Result};
use crate::model::word_lists::word_lists;
use crate::read::{Batch, IsHeading, Row, reading};
use crate::shape::cells::{Content, filled_texts, is_value};
use crate::shape::rows::labels::total_label;

word_lists!(WORDS, "heading-rows.txt": of_time_cards);

/// How many rows that are not blank may be the headings.
const CANDIDATES: usize = 100;

/// The headings, and the last row that they take.
pub(in crate::shape) struct Headings {
    pub row: u64,
    pub names: Vec<String>,
    /// How many of them the caller knows.
    pub known: usize,
    /// The row of better headings, which were passed over because records stand above them.
    pub displaced: Option<u64>,
    pub reading: Reading,
}

impl Headings {
    /// Refuses what Excel saves of a file that it opened with the wrong separator.
    pub fn require_columns(&self, is_heading: IsHeading<'_>) -> Result<()> {
        let mut names = self.names.iter().filter(|name| !name.trim().is_empty());
        match (names.next(), names.next()) {
            (Some(only), None) if count_known(only.split([',', ';', '\t', '|']), is_heading) >= 3 => Err(Problem::new(
                Code::UnsupportedFile,
                "Each row is in a single cell, with its separators still in it. In Excel, split the column with Data, \
                 Text to Columns, or load the file as the vendor sent it.",
            )),
            _ => Ok(()),
        }
    }

    /// On the row that is `given`, or else the likeliest. None if every row is blank.
    pub fn find(first_rows: &Batch, given: Option<u64>, is_heading: IsHeading<'_>) -> Result<Option<Self>> {
        let rows: Vec<Row<'_>> = first_rows.rows().filter(|row| !row.is_blank() && !is_sep_line(row)).collect();
        if rows.is_empty() {
            return Ok(None);
        }
        let mut displaced = None;
        let (mut at, origin) = match given {
            None => {
                let best = choose(&rows, is_heading);
                let record = first_record_above(&rows, best);
                displaced = record.map(|_| rows[best].index);
                (record.map_or(best, |record| record.saturating_sub(1)), Origin::Detected)
            }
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
        let joined = match pair(at).filter(|pair| given.is_none() && data_follows && pair.lower_continues()) {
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
        let known = count_known(names.iter().map(String::as_str), is_heading);
        let evidence = match (origin, known) {
            (Origin::Given, _) => "You chose this row.".to_owned(),
            (_, 0 | 1) => "It is the first row that is as wide as the table.".to_owned(),
            _ => format!("{known} of its cells are headings that Vouch knows."),
        };
        Ok(Some(Headings {
            row,
            names,
            known,
            displaced,
            reading: reading("header_row", &label, &row.to_string(), origin, evidence),
        }))
    }
}

fn is_sep_line(row: &Row<'_>) -> bool {
    row.index == 1 && row.cells.joined().len() <= 8 && row.cells.joined().to_lowercase().starts_with("sep=")
}

fn choose(rows: &[Row<'_>], is_heading: IsHeading<'_>) -> usize {
    let is_heading = &|cell: &str| is_heading(cell) || WORDS.of_time_cards.has(cell);
    let candidates = &rows[..rows.len().min(CANDIDATES)];
    let known: Vec<usize> = candidates
        .iter()
        .map(|row| {
            let values = filled_texts(row.cells).filter(|cell| is_value(cell)).count();
            // "Name:" with the name beside it is a caption.
            let mut pairs = filled_texts(row.cells).zip(filled_texts(row.cells).skip(1));
            let is_a_caption =
                pairs.any(|(label, value)| label.ends_with(':') && !value.ends_with(':') && !is_heading(value));
            if is_a_caption || values * 3 > filled_texts(row.cells).count() {
                0
            } else {
                count_known(filled_texts(row.cells), is_heading)
            }
        })
        .collect();
    let first_wide = first_wide(rows).min(candidates.len() - 1);
    let most = known.iter().copied().max().unwrap_or(0);
    if most < 2 {
        return first_wide;
    }
    // Take the earliest row that is nearly as good as the best. Otherwise a later section's headings could win, and
    // make titles of all the rows above them.
    let is_better = |at: usize, later: usize| known.get(later).is_some_and(|&later| later > known[at]);
    // One row under labels of its own, such as the period's dates, belongs to the title.
    let shares = |at: usize| {
        filled_texts(rows[at].cells)
            .any(|cell| filled_texts(rows[at + 2].cells).any(|it| it.eq_ignore_ascii_case(cell)))
    };
    let beaten = |at: usize| is_better(at, at + 1) || is_better(at, at + 2) && !shares(at);
    let best = (0..known.len()).find(|&at| known[at] >= 2 && known[at] * 4 >= most * 3 && !beaten(at)).unwrap_or(0);
    // A record can hold words such as "Regular" and "Salary", and a footer "Hours" and "Gross".
    let looks_like_data = filled_texts(rows[best].cells).any(is_value) || best + 1 == rows.len();
    let earlier_headings = !filled_texts(rows[first_wide].cells).any(is_value)
        && filled_texts(rows[first_wide].cells).count() >= filled_texts(rows[best].cells).count();
    if first_wide < best && most < 4 && looks_like_data && earlier_headings { first_wide } else { best }
}

/// The first row above `headings` that is filled in just as one of the rows below them is. Such a row is a record,
/// as when a sort has moved the headings down, and must not be set aside as a title. Both are positions in `rows`.
pub(in crate::shape) fn first_record_above(rows: &[Row<'_>], headings: usize) -> Option<usize> {
    let width = filled_texts(rows[headings].cells).count();
    let pattern = |row: &Row<'_>| -> Vec<Content> {
        (0..rows[headings].cells.len()).map(|column| Content::of(row.cells.get(column))).collect()
    };
    let below: Vec<_> = rows[headings + 1..].iter().take(20).map(pattern).collect();
    let is_record = |row: &Row<'_>| {
        let (pattern, values) = (pattern(row), filled_texts(row.cells).filter(|cell| is_value(cell)).count());
        let has_a_figure = pattern.contains(&Content::Figure);
        filled_texts(row.cells).count() * 4 > width * 3
            && (values >= 3 && below.is_empty() || values + usize::from(has_a_figure) >= 3 && below.contains(&pattern))
    };
    // A page's title comes again with the headings, and may have labels such as "Check Date:" between its values.
    let next_page = rows[headings + 1..].iter().position(|row| row.cells == rows[headings].cells).map(|at| at + 1);
    let is_title = |at: usize| {
        filled_texts(rows[at].cells).filter(|cell| cell.ends_with(':')).count() >= 2
            || filled_texts(rows[at].cells).take(1).any(|label| total_label(label).is_some())
            || next_page.is_some_and(|page| rows[at + page].cells == rows[at].cells)
    };
    (0..headings).find(|&at| is_record(&rows[at]) && !is_title(at))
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
        *cells_by_span.entry(span(row)).or_default() += filled_texts(row.cells).count();
    }
    let width = cells_by_span.into_iter().max_by_key(|&(_, cells)| cells).map_or(1, |(span, _)| span);
    rows.iter()
        .position(|row| span(row) >= width - width / 4 && filled_texts(row.cells).count() * 2 > width)
        .unwrap_or(0)
}
