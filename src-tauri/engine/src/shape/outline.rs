//! A table's headings and first lines, which are all that is known of it before it is read whole.

use std::sync::{Arc, OnceLock};

use super::cells::{Content, filled, is_vacant};
use super::rows::labels::{may_be_a_name, may_say_total, total_label};
use crate::model::column_names::column_names;
use crate::model::data::{ColumnUse, DateOrder, ShapeStep};
use crate::model::headings::{Phrase, fold};
use crate::model::line_id::column_letters;
use crate::model::problem::{Code, Problem, Result};
use crate::model::values::{find_date_range, quoted, trim};
use crate::read::{Batch, Head, Row};

#[derive(Debug, Clone)]
pub(super) struct Outline {
    /// The file's own first rows, before any step.
    pub head: Arc<Head>,
    /// The last row above the lines.
    pub header_row: u64,
    /// The row of the likeliest headings, which is further down where records stand above it.
    pub best_headings_row: u64,
    /// How many of the headings the caller knows.
    pub known_headings: usize,
    pub headers: Vec<String>,
    pub phrases: Vec<Phrase>,
    pub titles: Batch,
    pub lines: Batch,
    /// The period that a person has typed, or the year of the pay calendar.
    pub given_days: KnownDays,
    pub cache: Cache,
}

/// What is written or given about the days that a table is about. Either date may be missing.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct KnownDays {
    pub start: Option<String>,
    pub end: Option<String>,
    /// A year that the days are in or not long after. Only their weekdays can tell which.
    pub from_year: Option<i32>,
    /// What a person has said of the order of day and month.
    pub order: Option<DateOrder>,
}

impl KnownDays {
    /// From a cell with a range, or else with the date of one end.
    pub(super) fn of_cell(cell: &str, is_the_end: bool) -> Self {
        match find_date_range(cell) {
            Some((start, end)) => Self { start: Some(start), end: Some(end), ..Self::default() },
            None if is_the_end => Self { end: Some(cell.to_owned()), ..Self::default() },
            None => Self { start: Some(cell.to_owned()), ..Self::default() },
        }
    }
}

/// What every step asks of an outline, worked out once.
#[derive(Debug, Clone, Default)]
pub(super) struct Cache {
    /// Positions in `lines`.
    records: OnceLock<Vec<usize>>,
    contents: OnceLock<Vec<Option<Content>>>,
}

impl Outline {
    pub fn width(&self) -> usize {
        self.headers.len()
    }

    /// Whether its columns are named by their letters.
    pub fn has_no_headings(&self) -> bool {
        self.headers.iter().enumerate().all(|(column, heading)| *heading == column_letters(column))
    }

    /// A name for each column that no other has.
    pub fn names(&self) -> Vec<String> {
        column_names(&self.headers)
    }

    /// The lines that may be records: not blank, set aside, repeated headings or labelled as totals.
    pub fn records(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        let may_be_one = |row: Row<'_>| {
            row.mark.is_none()
                && row.cells.joined().chars().any(char::is_alphanumeric)
                && !says_total(row)
                && !is_heading_row(&self.headers, row)
        };
        let find = || (0..self.lines.len()).filter(|&at| may_be_one(self.lines.row(at))).collect();
        self.cache.records.get_or_init(find).iter().map(|&at| self.lines.row(at))
    }

    /// A column's cells that are not blank, in the lines that may be records and have several cells.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let rows = self.records().filter(|row| filled(row.cells).nth(1).is_some());
        rows.map(move |row| trim(row.cells.get(column))).filter(|cell| !is_vacant(cell))
    }

    /// Whether a column has values, and three in four of them pass a test.
    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let (count, passing) = self
            .values(column)
            .take(60)
            .fold((0, 0), |(count, passing), cell| (count + 1, passing + usize::from(test(cell))));
        count > 0 && passing * 4 >= count * 3
    }

    /// Whether three in four of a column's values are of this kind.
    pub fn holds(&self, column: usize, content: Content) -> bool {
        let usual = |column: usize| {
            let all: Vec<Content> = self.values(column).take(60).map(Content::of).collect();
            let is_usual = |content: &Content| all.iter().filter(|it| *it == content).count() * 4 >= all.len() * 3;
            [Content::Text, Content::Figure, Content::Date].into_iter().find(is_usual).filter(|_| !all.is_empty())
        };
        self.cache.contents.get_or_init(|| (0..self.width()).map(usual).collect())[column] == Some(content)
    }

    /// Whether a column's heading says that it holds people's ids or names.
    pub fn names_people(&self, column: usize) -> bool {
        let phrase = &self.phrases[column];
        let allowed =
            "employee member user person name first last middle full id code badge card file payroll email login";
        let says_who =
            phrase.has_any("employee member user name first last badge file email login") || phrase.words == ["id"];
        says_who && phrase.words.iter().all(|word| allowed.split(' ').any(|allowed| allowed == word))
    }

    /// The columns that a step names for one use, or None if it leaves them to be found.
    pub fn chosen(&self, step: &ShapeStep, usage: ColumnUse) -> Result<Option<Vec<usize>>> {
        let names = self.names();
        let find = |heading: &String| {
            let alike = || names.iter().position(|name| fold(name) == fold(heading));
            names.iter().position(|name| name == heading).or_else(alike).ok_or_else(|| {
                misfit(format!("The shape uses the column {}, which this file does not have.", quoted(heading)))
            })
        };
        step.columns.get(&usage).map(|headings| headings.iter().map(find).collect()).transpose()
    }

    /// Has a step name its columns for one use, so that it reads the next file alike.
    pub fn record(&self, step: &mut ShapeStep, usage: ColumnUse, columns: &[usize]) {
        let names = self.names();
        step.columns.insert(usage, columns.iter().map(|&column| names[column].clone()).collect());
    }

    /// Some columns' names for a sentence.
    pub fn listed(&self, columns: &[usize]) -> String {
        let names = self.names();
        columns.iter().map(|&column| quoted(&names[column])).collect::<Vec<_>>().join(" and ")
    }
}

/// Why a step cannot be applied to a file.
pub(super) fn misfit(why: impl Into<String>) -> Problem {
    Problem::new(Code::Shape, why)
}

/// Whether one of a row's first cells is the label of a total.
pub(super) fn says_total(row: Row<'_>) -> bool {
    may_say_total(row.cells.joined())
        && filled(row.cells).take(3).any(|(_, cell)| total_label(cell).is_some() && !may_be_a_name(cell))
}

/// Whether most of a row's cells are headings of the table, in any order.
pub(super) fn is_heading_row(headers: &[String], row: Row<'_>) -> bool {
    let is_heading = |cell: &str| headers.iter().any(|header| trim(header).eq_ignore_ascii_case(cell));
    if !filled(row.cells).take(3).any(|(_, cell)| is_heading(cell)) {
        return false;
    }
    let (cells, headings) = filled(row.cells)
        .fold((0, 0), |(cells, headings), (_, cell)| (cells + 1, headings + usize::from(is_heading(cell))));
    headings >= 2 && headings * 2 > cells
}
