//! Reads the line above a block or a group of rows, such as `Employee: Ada Quill (101)`, as named values.

use std::sync::LazyLock;

use regex::Regex;

use super::lines::Cell;
use crate::model::headings::{Phrase, fold, is_known};
use crate::model::values::{find_date_range, trim};
use crate::read::Row;
use crate::shape::cells::{filled, has_a_digit, is_written_date};

pub(super) const ID: &str = "Employee ID";
pub(super) const NAME: &str = "Employee name";
pub(super) const PERIOD: &str = "Pay period";
pub(super) const GROUP: &str = "Group";
const DATE: &str = "Date";

/// One value of a caption, with the heading of the column that it goes to.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct CaptionValue {
    pub heading: String,
    pub cell: Cell,
    /// The caption says what it is, or its form does.
    pub is_labelled: bool,
}

/// What a text without a label is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unlabelled {
    Person,
    Group,
}

pub(super) fn read_caption(row: Row<'_>, unlabelled: Unlabelled) -> Vec<CaptionValue> {
    static GAPS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\s{2,}|\s\|\s|;\s").expect("a fixed pattern"));
    let mut pieces =
        filled(row.cells).flat_map(|(column, cell)| GAPS.split(cell).map(move |piece| (column, piece))).peekable();
    let mut values: Vec<CaptionValue> = Vec::new();
    while let Some((mut column, piece)) = pieces.next() {
        let (label, mut value) = split_label(piece);
        if value.is_empty()
            && let Some(next) = pieces.next_if(|(_, next)| !next.ends_with(':'))
        {
            (column, value) = next;
        }
        for (heading, text) in name_values(label, value, unlabelled) {
            let is_labelled = !label.is_empty() || heading == PERIOD || heading == DATE;
            if !text.is_empty() && values.iter().all(|earlier| earlier.heading != heading) {
                values.push(CaptionValue { heading, cell: Cell::from_part_of(row, column, text), is_labelled });
            }
        }
    }
    values
}

/// `Employee: Ada`, `Pay date 3/21/2025`, or a label alone, whose value is in the next cell.
fn split_label(piece: &str) -> (&str, &str) {
    let is_a_label = |text: &str| {
        let words = Phrase::new(text).words;
        !words.is_empty() && words.iter().all(|word| is_known(word))
    };
    let before_digits = piece.find(|c: char| c.is_ascii_digit()).map(|at| piece.split_at(at));
    match (piece.split_once(':'), before_digits) {
        (Some((label, value)), _) if !has_a_digit(label) => (trim(label), trim(value)),
        (_, Some((label, value))) if label.ends_with([' ', '#']) && is_a_label(label) => (trim(label), value),
        (_, None)
            if is_a_label(piece) && Phrase::new(piece).has_any("employee name id period date week department") =>
        {
            (piece, "")
        }
        _ => ("", piece),
    }
}

/// The columns that one labelled value goes to.
fn name_values(label: &str, value: &str, unlabelled: Unlabelled) -> Vec<(String, String)> {
    let phrase = Phrase::new(label);
    let has_only = |list: &str| phrase.words.iter().all(|word| list.split(' ').any(|listed| listed == word));
    let named = |heading: &str, text: &str| (heading.to_owned(), text.to_owned());
    if let Some((start, end)) = find_date_range(value) {
        return vec![named(PERIOD, &format!("{start} to {end}"))];
    }
    let is_a_person = match label {
        "" if is_written_date(value) => return vec![named(DATE, value)],
        "" => unlabelled == Unlabelled::Person,
        _ if is_written_date(value) => false,
        _ => has_only("employee member user name full id file badge timesheet") && !phrase.words.is_empty(),
    };
    match (is_a_person, label) {
        (true, _) => {
            let Person { id, name } = Person::of(value);
            vec![named(ID, id), named(NAME, name)]
        }
        (false, "") => vec![named(GROUP, without_count(value))],
        (false, _) => vec![named(label, value)],
    }
}

/// A label without the count of its lines: `Kitchen` for `Kitchen (2)`.
pub(super) fn without_count(label: &str) -> &str {
    count_in(label).map_or(label, |(rest, _)| rest)
}

/// `Kitchen (2)`, `Kitchen (2 employees)` or `Kitchen - 2 items`, as its label and its count.
pub(super) fn count_in(label: &str) -> Option<(&str, u64)> {
    static COUNT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(.*\S)\s*(?:[(\[]([0-9]{1,6})(?: \w+)?[)\]]|[-–:] ([0-9]{1,6}) [a-z]+)$")
            .expect("a fixed pattern")
    });
    let found = COUNT.captures(label)?;
    Some((found.get(1)?.as_str(), found.get(2).or(found.get(3))?.as_str().parse().ok()?))
}

/// Either part may be blank.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Person<'a> {
    pub id: &'a str,
    pub name: &'a str,
}

impl<'a> Person<'a> {
    /// `Ada Quill (101)`, `101 - Ada Quill`, `Quill, Ada #E-7`, or just one of the two.
    pub fn of(text: &'a str) -> Self {
        let tidy = |part: &'a str| part.trim_matches([' ', '-', '–', ':', ',', '(', ')', '[', ']', '#', '*']);
        let text = text.trim_end_matches("(continued)").trim_end();
        let (first, last) = (text.split_once(' '), text.rsplit_once([' ', '(', '[', '#']));
        match (first, last) {
            (None, _) if has_a_digit(text) && !text.contains(['(', '@']) => Self { id: tidy(text), name: "" },
            (Some((id, name)), _) if has_a_digit(id) => Self { id: tidy(id), name: tidy(name) },
            (_, Some((name, id))) if has_a_digit(id) => {
                Self { id: tidy(id), name: tidy(tidy(name).trim_end_matches("ID")) }
            }
            _ => Self { id: "", name: text.trim_start_matches(['*', ' ']) },
        }
    }
}

/// The columns that captions add to a table, and the values that are in force.
#[derive(Debug, Default)]
pub(super) struct CaptionColumns {
    pub headings: Vec<String>,
    pub cells: Vec<Cell>,
}

impl CaptionColumns {
    pub fn add_columns(&mut self, values: &[CaptionValue]) {
        for value in values {
            if self.position(&value.heading).is_none() {
                self.headings.push(value.heading.clone());
                self.cells.push(Cell::default());
            }
        }
    }

    pub fn position(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|known| fold(known) == fold(heading))
    }

    /// Puts a caption's values in force. Another person's name or id ends both of the last person's, so that nobody's
    /// lines are ever given to the person before.
    pub fn set(&mut self, values: &[CaptionValue]) {
        if values.iter().any(|value| value.heading == ID || value.heading == NAME) {
            for at in [ID, NAME].map(|heading| self.position(heading)).into_iter().flatten() {
                self.cells[at] = Cell::default();
            }
        }
        for value in values {
            if let Some(at) = self.position(&value.heading) {
                self.cells[at] = value.cell.clone();
            }
        }
    }
}
