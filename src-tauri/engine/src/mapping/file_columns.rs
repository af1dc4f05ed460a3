//! One file's columns as mapping sees them: their names, their words and their first values.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::figures::Figures;
use super::profile::{Profile, any_number};
use super::unheaded::{Inferred, are_letters, infer};
use crate::model::cells::{Cells, Line};
use crate::model::column_names::column_names;
use crate::model::headings::{Phrase, fold};
use crate::model::values::{clean, read_date};
use crate::read::Batch;
pub(super) use crate::shape::full_rows;
use crate::shape::{TitlePeriod, title_payday};

/// Enough rows to tell days of work from paydays.
const DATED_ROWS: usize = 60;

#[derive(Default)]
pub(crate) struct FileColumns {
    /// As written.
    pub(super) headers: Vec<String>,
    /// A name for each column that no other has.
    pub names: Vec<String>,
    pub title_period: TitlePeriod,
    pub(super) title_payday: Option<String>,
    pub(super) folded: Vec<String>,
    pub(super) phrases: Vec<Phrase>,
    /// For a file without headings, what each column's values show it to be.
    pub(super) inferred: Vec<Option<Inferred>>,
    /// The records that the columns are judged by.
    pub(super) rows: Vec<Cells>,
    pub(super) profiles: Vec<Profile>,
    figures: Vec<OnceCell<Figures>>,
    /// For each column, the different dates among its first values, as written.
    pub(super) days: Vec<BTreeSet<String>>,
}

impl FileColumns {
    pub fn new(headers: &[String], titles: &Batch, sample: &Batch) -> Self {
        let unread = Self {
            headers: headers.to_vec(),
            names: column_names(headers),
            title_period: TitlePeriod::find(titles.rows().map(|row| row.cells)),
            title_payday: title_payday(titles.rows().map(|row| row.cells)),
            folded: headers.iter().map(|header| fold(header)).collect(),
            phrases: headers.iter().map(|header| Phrase::new(header)).collect(),
            ..Self::default()
        };
        let mut layout = unread.with_rows(likely_records(headers, sample));
        if are_letters(headers) {
            let cells: Vec<Vec<&str>> = (0..layout.len()).map(|column| layout.cells(column).collect()).collect();
            layout.inferred = infer(&cells, &layout.profiles);
            let phrase = |inferred: &Option<Inferred>| inferred.map(|it| Phrase::new(it.heading)).unwrap_or_default();
            layout.phrases = layout.inferred.iter().map(phrase).collect();
        }
        layout
    }

    /// The same columns, judged by other rows.
    pub fn with_rows(&self, rows: Vec<Cells>) -> Self {
        let cells = |at: usize| rows.iter().map(move |row| clean(row.line().get(at)));
        let days = |at| cells(at).take(DATED_ROWS).filter(|cell| read_date(cell).fits()).map(str::to_owned).collect();
        Self {
            headers: self.headers.clone(),
            names: self.names.clone(),
            title_period: self.title_period.clone(),
            title_payday: self.title_payday.clone(),
            folded: self.folded.clone(),
            phrases: self.phrases.clone(),
            inferred: self.inferred.clone(),
            profiles: (0..self.len()).map(|at| Profile::of(cells(at))).collect(),
            days: (0..self.len()).map(days).collect(),
            figures: vec![OnceCell::new(); self.len()],
            rows,
        }
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> &str {
        clean(self.rows[row].line().get(column))
    }

    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        (0..self.rows.len()).map(move |row| self.cell(row, column))
    }

    pub(super) fn figures(&self, column: usize) -> &Figures {
        self.figures[column].get_or_init(|| Figures::of(self.cells(column)))
    }

    /// Whether there are rows, and none has anything in this column.
    pub(super) fn is_blank(&self, column: usize) -> bool {
        !self.rows.is_empty() && self.profiles[column].filled == 0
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

/// The well-filled rows, and the sparser ones with a figure where those have figures, such as a person's later lines.
fn likely_records(headers: &[String], sample: &Batch) -> Vec<Cells> {
    let full = full_rows(headers, sample);
    let is_number = |row: &Line<'_>, at: usize| any_number(clean(row.get(at)), true).is_some();
    let numbers: Vec<usize> = (0..headers.len()).filter(|&at| full.iter().any(|row| is_number(row, at))).collect();
    let is_a_sparse_record = |row: &Line<'_>| {
        let mut filled = row.iter().map(clean).filter(|cell| !cell.is_empty());
        filled.next().is_some_and(|label| !label.to_lowercase().contains("total"))
            && filled.count() >= 2
            && numbers.iter().any(|&at| is_number(row, at))
    };
    let is_full = |row: &Line<'_>| full.iter().any(|other| std::ptr::eq(other.joined(), row.joined()));
    let rows = sample.rows().map(|row| row.cells);
    rows.filter(|row| is_full(row) || is_a_sparse_record(row)).map(|row| row.iter().collect()).collect()
}
