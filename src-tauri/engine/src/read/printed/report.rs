//! A printed report as rows of cells.

use encoding_rs::Encoding;

use super::layout::{Evidence, Layout, Numbering, Placed};
use super::page::Page;
use super::pdf::Document;
use super::picture;
use super::typed::{self, CHARACTER_WIDTH};
use crate::model::data::{Origin, PagePicture, Reading};
use crate::model::problem::{Problem, Result};
use crate::model::rows::Batch;
use crate::read::scan::{Ending, Sink, reading};
use crate::read::{Original, limits};

/// How many pages with text are looked at to learn the layout.
const SAMPLE_PAGES: usize = 10;

#[derive(Debug, Clone, Copy)]
pub(in crate::read) enum Medium {
    Pdf,
    Text(&'static Encoding),
}

#[derive(Debug)]
pub(in crate::read) struct Report {
    medium: Medium,
    layout: Layout,
    /// Known for a PDF only.
    page_count: Option<u32>,
}

/// Which page to show.
#[derive(Debug, Clone, Copy)]
pub(crate) enum PageChoice {
    Number(u32),
    WithRow(u64),
}

impl Medium {
    /// The points in one unit of a column's edge, as a person gives it.
    fn edge_unit(self) -> f32 {
        match self {
            Self::Pdf => 1.0,
            Self::Text(_) => CHARACTER_WIDTH,
        }
    }

    /// Says whether the file may have been cut inside its last line.
    fn each_page(self, original: &dyn Original, take: &mut dyn FnMut(Page, u64) -> Result<bool>) -> Result<bool> {
        match self {
            Self::Pdf => Document::open(original)?.each_page(take).map(|()| false),
            Self::Text(encoding) => typed::each_page(original, encoding, take),
        }
    }
}

impl Report {
    /// `edges` are the columns' edges, where a person has placed them.
    pub fn open(original: &dyn Original, medium: Medium, edges: Option<&[u32]>) -> Result<Self> {
        if edges.is_some_and(|edges| edges.len() >= limits::COLUMNS || !edges.is_sorted_by(|left, right| left < right))
        {
            return Err(Problem::usage("The columns' edges must rise from left to right, and be fewer than 2,000."));
        }
        let mut pages = Vec::new();
        let mut keep = |page: Page, _| {
            pages.extend(Some(page).filter(|page| !page.lines.is_empty()));
            Ok(pages.len() < SAMPLE_PAGES)
        };
        let (numbering, page_count) = match medium {
            Medium::Pdf => {
                let document = Document::open(original)?;
                document.check()?;
                document.each_page(&mut keep)?;
                (Numbering::Free, Some(document.page_count()))
            }
            Medium::Text(_) => medium.each_page(original, &mut keep).map(|_| (Numbering::ByLine, None))?,
        };
        let edges = edges.map(|edges| edges.iter().map(|&edge| edge as f32 * medium.edge_unit()).collect());
        let mut layout = Layout::learn(pages, edges, numbering);
        if layout.edges.len() >= limits::COLUMNS {
            return Err(limits::too_many_columns(1));
        }
        // Whole units, so that the same edges given back read the file in the same way.
        layout.edges.iter_mut().for_each(|edge| *edge = (*edge / medium.edge_unit()).round() * medium.edge_unit());
        layout.edges.dedup();
        Ok(Self { medium, layout, page_count })
    }

    pub fn format_reading(&self) -> Reading {
        let (label, value, evidence) = match self.page_count {
            Some(1) => ("PDF", "pdf", "It has one page, with text.".to_owned()),
            Some(pages) => ("PDF", "pdf", format!("It has {pages} pages, with text.")),
            None => ("Printed report", "fixed-width", "The file is plain text, lined up with spaces.".to_owned()),
        };
        reading("format", label, value, Origin::Detected, evidence)
    }

    pub fn columns_reading(&self) -> Reading {
        let (origin, evidence) = match self.layout.evidence {
            Evidence::Given => (Origin::Given, "You placed these columns."),
            Evidence::TypedRule => (Origin::Detected, "The dashes under the headings mark them."),
            Evidence::Gutters => (Origin::Detected, "The text lines up in them, down the first pages."),
        };
        let edges: Vec<String> = self.edges().iter().map(u32::to_string).collect();
        let label = if edges.is_empty() { "One column".to_owned() } else { format!("{} columns", edges.len() + 1) };
        reading("column_edges", &label, &edges.join(","), origin, evidence)
    }

    fn edges(&self) -> Vec<u32> {
        self.layout.edges.iter().map(|edge| (edge / self.medium.edge_unit()).round() as u32).collect()
    }

    /// The rows of each page, which a blank row parts from the last where the file's own lines do not number them.
    fn rows(&self, page: &mut Page) -> Vec<Vec<Placed>> {
        let mut rows = self.layout.rows(page);
        if matches!(self.medium, Medium::Pdf) && page.number > 1 {
            rows.insert(0, Vec::new());
        }
        rows
    }

    /// Hands over the rows below row `after`, a page at a time.
    pub fn scan(&self, original: &dyn Original, after: u64, sink: Sink<'_>) -> Result<Ending> {
        let mut index = 0;
        let mut ends = RowEnds::default();
        let is_unended = self.medium.each_page(original, &mut |mut page, done| {
            let mut batch = Batch::default();
            for row in self.rows(&mut page) {
                index += 1;
                ends.add(&row);
                if index > after {
                    self.write(&row, &mut batch);
                    batch.end_row(index, index, false);
                }
            }
            if batch.len() == 0 { Ok(true) } else { sink(batch, done) }
        })?;
        Ok(Ending { cut_short: is_unended && ends.is_last_short(), ..Ending::default() })
    }

    fn write(&self, row: &[Placed], batch: &mut Batch) {
        let mut phrases = row.iter().peekable();
        for column in 0..=self.layout.edges.len() {
            let mut separator = "";
            while let Some(phrase) = phrases.next_if(|phrase| phrase.column == column) {
                batch.cells.text.extend([std::mem::replace(&mut separator, " "), &phrase.text]);
            }
            batch.cells.end_cell();
        }
    }

    /// The chosen page, or the last if there are fewer.
    pub fn page(&self, original: &dyn Original, choice: PageChoice) -> Result<Option<PagePicture>> {
        let (mut last_row, mut found) = (0, None);
        self.medium.each_page(original, &mut |mut page, done| {
            let (first_row, rows) = (last_row + 1, self.rows(&mut page));
            last_row += rows.len() as u64;
            let is_chosen = match choice {
                PageChoice::Number(number) => page.number >= number,
                PageChoice::WithRow(row) => last_row >= row,
            };
            let is_last = self.page_count.map_or(done == 1000, |count| page.number == count);
            if is_chosen || is_last {
                let numbered = (first_row..).zip(rows);
                found = Some(PagePicture {
                    number: page.number,
                    is_last,
                    width: page.width,
                    height: page.height,
                    texts: numbered
                        .flat_map(|(row, all)| all.into_iter().map(move |it| picture::text(row, it)))
                        .collect(),
                    rules: picture::rules(&page),
                    column_edges: self.edges(),
                    edge_unit: self.medium.edge_unit(),
                });
            }
            Ok(!is_chosen)
        })?;
        Ok(found)
    }
}

/// Where the last two rows with text end. Figures are set right, so a row that was cut ends before the one above it.
#[derive(Default)]
struct RowEnds {
    before: f32,
    last: f32,
    last_ends_in_a_digit: bool,
    last_phrases: usize,
}

impl RowEnds {
    fn add(&mut self, row: &[Placed]) {
        if let Some(phrase) = row.last() {
            let last_ends_in_a_digit = phrase.text.ends_with(|mark: char| mark.is_ascii_digit() || ".,".contains(mark));
            *self = Self { before: self.last, last: phrase.span.end, last_ends_in_a_digit, last_phrases: row.len() };
        }
    }

    fn is_last_short(&self) -> bool {
        self.last_phrases > 2 && self.last_ends_in_a_digit && self.last < self.before
    }
}
