//! A row as texts and figures, from left to right. One cell may hold several, as `Net pay: 1,444.46` does.

use rust_decimal::Decimal;

use super::labels::{HoursKind, Label};
use crate::model::rows::CellPlace;
use crate::model::values::read_number;
use crate::read::{CellKind, Row};
use crate::shape::cells::{filled, is_vacant};
use crate::shape::steps::lines::Cell;

/// No pay is this large, and sums of smaller figures cannot overflow.
const LARGEST: i64 = 1_000_000_000_000;

#[derive(Debug, Clone)]
pub(super) struct Text {
    pub column: usize,
    pub cell: Cell,
    pub label: Label,
    /// A figure comes next on the row.
    pub has_a_figure: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Figure {
    pub column: usize,
    pub value: Decimal,
    pub origin: CellPlace,
    /// The nearest text on its left that has words, as a position among the row's texts.
    pub label: Option<usize>,
    pub form: Form,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Decimal,
    /// It may as well be an id or a check's number, so it is among the row's texts too.
    Whole,
    /// `80.00h`, or `7:30`.
    Duration,
}

/// What the heading above a figure makes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Role {
    /// No heading is above it.
    #[default]
    Unknown,
    /// Each kind of pay in turn, and often their total.
    Earnings,
    Gross,
    Net,
    /// Of one kind, if the heading says which.
    Hours(Option<HoursKind>),
    Rate,
    /// The year to date, or the like.
    OtherTime,
    /// A tax or a deduction.
    Withheld,
    Other,
}

impl Figure {
    pub fn cell(&self) -> Cell {
        number_cell(self.value, self.origin)
    }
}

pub(super) fn number_cell(value: Decimal, origin: CellPlace) -> Cell {
    Cell { text: value.to_string(), kind: CellKind::Number, origin }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Tokens {
    pub texts: Vec<Text>,
    pub figures: Vec<Figure>,
}

impl Tokens {
    pub fn of(row: Row<'_>) -> Self {
        let mut tokens = Self::default();
        for (column, cell) in filled(row.cells).filter(|(_, cell)| !is_vacant(cell)) {
            let is_whole = cell.bytes().all(|byte| byte.is_ascii_digit());
            let stored = Some(cell).filter(|_| is_whole || row.kind(column) == CellKind::Number);
            if let Some(value) = stored.and_then(|cell| cell.parse::<Decimal>().ok()) {
                tokens.add_figure(row, column, value, if is_whole { Form::Whole } else { Form::Decimal });
                if is_whole {
                    tokens.add_text(row, column, &mut vec![cell]);
                }
                continue;
            }
            let mut words = Vec::new();
            for word in cell.split_whitespace().filter(|word| *word != "$") {
                match figure(word, word.len() == cell.len()) {
                    Some((value, form)) => {
                        tokens.add_text(row, column, &mut words);
                        tokens.add_figure(row, column, value, form);
                    }
                    None => words.push(word),
                }
            }
            tokens.add_text(row, column, &mut words);
        }
        tokens
    }

    fn add_text(&mut self, row: Row<'_>, column: usize, words: &mut Vec<&str>) {
        if !words.is_empty() {
            let text = std::mem::take(words).join(" ");
            let label = Label::new(&text);
            self.texts.push(Text { column, cell: Cell::from_part_of(row, column, text), label, has_a_figure: false });
        }
    }

    fn add_figure(&mut self, row: Row<'_>, column: usize, value: Decimal, form: Form) {
        if value.abs() >= Decimal::from(LARGEST) {
            return;
        }
        if let Some(before) = self.texts.last_mut() {
            before.has_a_figure = true;
        }
        let label = self.texts.iter().rposition(|text| !text.label.words().is_empty());
        self.figures.push(Figure { column, value, origin: row.origin(column), label, form, role: Role::Unknown });
    }

    pub fn label_of(&self, figure: &Figure) -> Option<&Label> {
        figure.label.map(|at| &self.texts[at].label)
    }

    /// The texts that have words.
    pub fn worded(&self) -> impl Iterator<Item = &Text> + Clone {
        self.texts.iter().filter(|text| !text.label.words().is_empty())
    }
}

/// A word that can only be an amount or a number of hours. `7:30` beside other words is more likely a time of day.
fn figure(word: &str, is_alone: bool) -> Option<(Decimal, Form)> {
    let word = word.trim_end_matches('*');
    if !word.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let hours = word.strip_suffix('h').or(word.strip_suffix("hrs"));
    let form = match hours {
        Some(_) => Form::Duration,
        None if is_alone && word.matches(':').count() == 1 => Form::Duration,
        None if word.contains(['.', '$']) && !word.ends_with('.') || is_alone && word.contains(',') => Form::Decimal,
        None => return None,
    };
    let readings = read_number(hours.unwrap_or(word), form == Form::Duration);
    Some((readings.american.or(readings.european)?, form))
}
