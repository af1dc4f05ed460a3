//! The pay period and the pay date, wherever a register prints them.

use std::sync::LazyLock;

use regex::Regex;

use super::tokens::Tokens;
use crate::model::headings::Phrase;
use crate::model::values::find_date_range;
use crate::shape::cells::{has_a_digit, is_written_date};
use crate::shape::steps::lines::Cell;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DateKind {
    Start,
    End,
    Paid,
}

impl DateKind {
    pub const ALL: [Self; 3] = [Self::Start, Self::End, Self::Paid];

    fn of_label(label: &str) -> Option<Self> {
        let mut phrase = Phrase::new(label);
        phrase.words.drain(..phrase.words.len().saturating_sub(3));
        let is_of_the_period = phrase.has_any("period week pay");
        if phrase.has_any("hire birth ytd run printed termination") {
            None
        } else if is_of_the_period && phrase.has("start") {
            Some(Self::Start)
        } else if is_of_the_period && phrase.has("end") {
            Some(Self::End)
        } else {
            (phrase.has_any("pay check payment deposit") && phrase.has_any("date day")).then_some(Self::Paid)
        }
    }
}

/// The dates of each kind that are known, as written.
#[derive(Debug, Clone, Default)]
pub(super) struct Dates([Option<Cell>; 3]);

impl Dates {
    pub fn get(&self, kind: DateKind) -> Option<&Cell> {
        self.0[kind as usize].as_ref()
    }

    pub fn set(&mut self, kind: DateKind, cell: Cell) {
        self.0[kind as usize] = Some(cell);
    }
}

/// Finds dates beside their labels, and below them.
#[derive(Debug, Clone, Default)]
pub(super) struct DateReader {
    /// The columns whose latest heading names a date.
    columns: Vec<(usize, DateKind)>,
}

impl DateReader {
    pub fn read(&mut self, tokens: &Tokens) -> Dates {
        static DATE: LazyLock<Regex> = LazyLock::new(|| {
            let forms = r"[0-9]{1,4}[/.-][0-9]{1,2}[/.-][0-9]{2,4}|[A-Za-z]{3,9}\.? [0-9]{1,2},? [0-9]{4}";
            Regex::new(&format!(r"\b(?:{forms}|[0-9]{{1,2}}[ -][A-Za-z]{{3,9}}[ -][0-9]{{4}})\b"))
                .expect("a fixed pattern")
        });
        let mut dates = Dates::default();
        let line = tokens.texts.iter().map(|text| text.cell.text.as_str()).collect::<Vec<_>>().join(" ");
        if !DATE.is_match(&line) {
            let is_short = |words: usize| (1..=4).contains(&words);
            let labels =
                tokens.texts.iter().filter(|it| is_short(it.label.words().len()) && !has_a_digit(&it.cell.text));
            let labels = labels.filter(|text| text.label.trade_words() > 0 && !text.has_a_figure);
            let columns: Vec<_> =
                labels.filter_map(|it| Some((it.column, DateKind::of_label(&it.cell.text)?))).collect();
            if !columns.is_empty() {
                self.columns = columns;
            }
            return dates;
        }
        let holder = |date: &str| {
            let text = tokens.texts.iter().find(|text| text.cell.text.contains(date)).unwrap_or(&tokens.texts[0]);
            (text.column, Cell { text: date.to_owned(), ..text.cell.clone() })
        };
        let mut label_starts = 0;
        for found in DATE.find_iter(&line).filter(|found| is_written_date(found.as_str())) {
            let (column, cell) = holder(found.as_str());
            let is_alone = tokens.texts.iter().any(|text| text.cell.text == found.as_str());
            let above = || self.columns.iter().find(|(at, _)| is_alone && *at == column).map(|(_, kind)| *kind);
            if let Some(kind) = DateKind::of_label(&line[label_starts..found.start()]).or_else(above) {
                dates.set(kind, cell);
            }
            label_starts = found.end();
        }
        if let Some((start, end)) = find_date_range(&line) {
            let before = line.split(start.as_str()).next().unwrap_or_default();
            let label = Phrase::new(DATE.split(before).last().unwrap_or_default());
            // A report's filter, such as "Check dates 1/1/2025 to 3/31/2025", is no period.
            if label.has_any("period week") || !label.has_any("check pay paid hire ytd year date") {
                dates.set(DateKind::Start, holder(&start).1);
                dates.set(DateKind::End, holder(&end).1);
            }
        }
        dates
    }
}
