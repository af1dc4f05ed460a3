//! Blocks: a small table for each person or each pay date, one under another, with a caption above it.

use super::caption::{CaptionColumns, CaptionValue, GROUP, ID, NAME, PERIOD, Unlabelled, read_caption};
use super::lines::Lines;
use super::step::{Fitted, Need, Reshaper, RowWidth, with_headings};
use crate::model::data::{AsideKind, ShapeStep};
use crate::model::headings::fold;
use crate::model::problem::Result;
use crate::model::rows::Aside;
use crate::model::values::{find_date_range, quoted, trim};
use crate::read::{Batch, Row};
use crate::shape::cells::{Content, filled, filled_texts, has_a_digit};
use crate::shape::outline::{Outline, is_heading_row, misfit, says_total};
use crate::shape::rows::labels::is_footer;

const CAPTION: Aside = Aside { kind: AsideKind::Title, label: "Captions of blocks" };
const HEADING: Aside = Aside { kind: AsideKind::RepeatedHeading, label: "Repeated headings" };
/// More rows than this between two blocks are not all a caption.
const MOST_CAPTION_ROWS: usize = 12;

struct Blocks {
    headers: Vec<String>,
    width: RowWidth,
    /// What each cell of the first record holds.
    contents: Vec<Content>,
    unlabelled: Unlabelled,
    /// For each column of the first block, where the present block has it.
    order: Vec<Option<usize>>,
    captions: CaptionColumns,
    /// The rows since the last record or headings that may be a caption.
    waiting: Batch,
    /// Every caption that was read, where the step is only being tried.
    seen: Option<Vec<Vec<CaptionValue>>>,
    has_reordered: bool,
}

/// `Employee: Ada`, or `Pay date` with the date beside it.
fn starts_with_a_label(row: Row<'_>) -> bool {
    let is_a_label =
        |first: &str| Content::of(first) == Content::Text && (first.contains(':') || filled(row.cells).count() <= 2);
    filled_texts(row.cells).next().is_some_and(is_a_label)
        && read_caption(row, Unlabelled::Group).first().is_some_and(|value| value.is_labelled)
}

fn is_a_range(row: Row<'_>) -> bool {
    find_date_range(row.cells.joined()).is_some()
}

impl Blocks {
    fn new(outline: &Outline) -> Self {
        let has_a_figure = |row: &Row<'_>| row.cells.iter().any(|cell| Content::of(cell) == Content::Figure);
        let first = outline.records().find(|row| has_a_figure(row) && !starts_with_a_label(*row)).unwrap_or_default();
        let has_people = (0..outline.width()).any(|at| outline.names_people(at) && outline.values(at).next().is_some());
        Self {
            headers: outline.headers.clone(),
            width: RowWidth::of(outline),
            contents: (0..outline.width()).map(|column| Content::of(first.cells.get(column))).collect(),
            unlabelled: if has_people { Unlabelled::Group } else { Unlabelled::Person },
            order: (0..outline.width()).map(Some).collect(),
            captions: CaptionColumns::default(),
            waiting: Batch::default(),
            seen: None,
            has_reordered: false,
        }
    }

    /// Runs the step over the first lines, to learn what their captions say.
    fn tried(outline: &Outline) -> Result<Self> {
        let mut trial = Self { seen: Some(Vec::new()), ..Self::new(outline) };
        let mut lines = Lines::default();
        outline.lines.rows().try_for_each(|row| trial.take(row, &mut lines))?;
        Ok(trial)
    }

    /// A row that has figures and dates just where the first record does is one, whatever its words. So is any other
    /// with such a cell, unless it begins with a label.
    fn is_a_record(&self, row: Row<'_>) -> bool {
        let columns = self.order.iter().zip(&self.contents).filter_map(|(at, content)| Some(((*at)?, *content)));
        let values = columns.filter(|(_, content)| matches!(content, Content::Figure | Content::Date));
        let fits: Vec<bool> = values.map(|(at, content)| Content::of(row.cells.get(at)) == content).collect();
        let has_a_value =
            || filled(row.cells).skip(1).any(|(_, cell)| Content::of(cell) != Content::Text && has_a_digit(cell));
        match starts_with_a_label(row) {
            true => fits.len() >= 2 && fits.iter().all(|fits| *fits),
            false if filled(row.cells).nth(1).is_none() => fits.contains(&true) && !is_a_range(row),
            false => fits.contains(&true) || has_a_value() && filled(row.cells).count() > 2,
        }
    }

    /// The values of some rows that stand together. Of those without a label, only the last row's are meant: the
    /// others are the titles of a page.
    fn caption<'r>(&self, rows: impl DoubleEndedIterator<Item = Row<'r>>) -> Vec<CaptionValue> {
        let mut values: Vec<CaptionValue> = Vec::new();
        let mut has_a_subject = false;
        for row in rows.rev().filter(|row| !filled_texts(row.cells).take(1).any(is_footer)) {
            let own = read_caption(row, self.unlabelled);
            let names_one = own.iter().any(|value| [ID, NAME, GROUP].contains(&value.heading.as_str()));
            for value in own.into_iter().filter(|value| value.is_labelled || !has_a_subject) {
                match values.iter_mut().find(|later| later.heading == value.heading) {
                    Some(later) if value.is_labelled && !later.is_labelled => *later = value,
                    Some(_) => {}
                    None => values.push(value),
                }
            }
            has_a_subject |= names_one;
        }
        values
    }

    /// Puts the waiting rows in force. Above headings they are a caption. Above a record only labelled ones are, since
    /// the others may be faulty records.
    fn end_caption(&mut self, is_above_headings: bool, out: &mut Lines) {
        let waiting = self.waiting.take();
        let is_caption = |row: &Row<'_>| {
            !row.is_blank()
                && !says_total(*row)
                && (is_above_headings || read_caption(*row, self.unlabelled).iter().any(|value| value.is_labelled))
        };
        let values = self.caption(waiting.rows().filter(is_caption));
        for row in waiting.rows() {
            if is_caption(&row) { out.set_aside(row, &CAPTION) } else { out.pass(row) }
        }
        self.captions.set(&values);
        if let Some(seen) = self.seen.as_mut().filter(|_| !values.is_empty()) {
            seen.push(values);
        }
    }

    /// Finds the first block's columns in another block's headings.
    fn align(&mut self, headings: Row<'_>) -> Result<()> {
        let folded: Vec<String> = headings.cells.iter().map(fold).collect();
        let find = |(own, header): (usize, &String)| {
            let header = fold(header);
            // The lower of two heading rows has only the end of each joined heading.
            let is_in_place = folded
                .get(own)
                .map_or(header.is_empty(), |cell| *cell == header || cell.len() > 1 && header.ends_with(cell));
            if is_in_place { Some(own) } else { folded.iter().position(|cell| *cell == header && !cell.is_empty()) }
        };
        self.order = self.headers.iter().enumerate().map(find).collect();
        self.has_reordered |= self.order.iter().enumerate().any(|(own, at)| at.is_some_and(|at| at != own));
        match filled(headings.cells).find(|(column, _)| !self.order.contains(&Some(*column))) {
            Some((_, heading)) => Err(misfit(format!(
                "The block on row {} has a column {} that the first block lacks, and its figures would be lost. Save \
                 each kind of block as a file of its own.",
                headings.index,
                quoted(heading)
            ))),
            None => Ok(()),
        }
    }
}

impl Reshaper for Blocks {
    fn take(&mut self, row: Row<'_>, out: &mut Lines) -> Result<()> {
        if is_heading_row(&self.headers, row) {
            self.end_caption(true, out);
            out.set_aside(row, &HEADING);
            return self.align(row);
        }
        let is_a_total = says_total(row);
        if !is_a_total && !self.is_a_record(row) && self.waiting.len() < MOST_CAPTION_ROWS {
            self.waiting.push(row);
            return Ok(());
        }
        self.end_caption(false, out);
        let is_complete = self.order.iter().all(Option::is_some);
        if row.is_blank() || !is_a_total && is_complete && self.width.is_ragged(row) {
            out.pass_ragged(row, self.width.columns);
            return Ok(());
        }
        for at in &self.order {
            match at {
                Some(at) => out.copy(row, [*at]),
                None => out.blank(),
            }
        }
        if !is_a_total {
            self.captions.cells.iter().for_each(|cell| out.cell(cell));
        }
        out.end(row, None);
        Ok(())
    }

    fn finish(&mut self, out: &mut Lines) -> Result<()> {
        self.waiting.rows().for_each(|row| out.pass(row));
        Ok(())
    }
}

/// The caption of the first block, which stands among the titles. `later` are the other blocks' captions.
fn first_caption(blocks: &Blocks, outline: &Outline, later: &[Vec<CaptionValue>]) -> Vec<CaptionValue> {
    let mut values = blocks.caption(outline.titles.rows().filter(|row| !row.is_blank() && !says_total(*row)));
    let is_usual = |value: &CaptionValue| {
        later
            .iter()
            .flatten()
            .any(|other| fold(&other.heading) == fold(&value.heading) && (value.is_labelled || !other.is_labelled))
    };
    let is_a_person = |value: &CaptionValue| [ID, NAME].contains(&value.heading.as_str());
    values.retain(|value| is_usual(value) || value.is_labelled && is_a_person(value));
    values
}

pub(super) fn recognise(outline: &Outline) -> Option<Need> {
    let trial = Blocks::tried(outline).ok()?;
    let later = trial.seen.as_deref().unwrap_or_default();
    let first = first_caption(&trial, outline, later);
    let all = || first.iter().chain(later.iter().flatten());
    let has_own = |heading: &str| outline.headers.iter().any(|header| fold(header) == fold(heading));
    let varies =
        |value: &CaptionValue| all().any(|other| other.heading == value.heading && other.cell.text != value.cell.text);
    let is_telling = |value: &CaptionValue| {
        let is_a_person = trial.unlabelled == Unlabelled::Person && [ID, NAME].contains(&value.heading.as_str());
        let is_a_period = value.heading == PERIOD && !outline.phrases.iter().any(|phrase| phrase.has("period"));
        value.is_labelled && varies(value) && (is_a_person || is_a_period)
    };
    if trial.has_reordered || all().any(is_telling) {
        return Some(Need::Certain);
    }
    let adds_something = all().any(|value| !has_own(&value.heading) && value.heading != GROUP);
    adds_something.then_some(Need::IfFieldsLack)
}

pub(super) fn fit(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let later = Blocks::tried(outline)?.seen.unwrap_or_default();
    let mut blocks = Blocks::new(outline);
    let mut first = first_caption(&blocks, outline, &later);
    if later.is_empty() && first.is_empty() {
        // A file of one block has no other caption to tell which of its titles are one.
        first = blocks.caption(outline.titles.rows().filter(|row| !row.is_blank()));
    }
    std::iter::once(&first).chain(&later).for_each(|caption| blocks.captions.add_columns(caption));
    blocks.captions.set(&first);
    let added: Vec<&str> = blocks.captions.headings.iter().map(String::as_str).collect();
    let example: Vec<String> = later
        .first()
        .unwrap_or(&first)
        .iter()
        .map(|it| format!("{} {}", it.heading, quoted(trim(&it.cell.text))))
        .collect();
    let evidence = match &example[..] {
        [] => "The blocks are put together, each column under its own heading.".to_owned(),
        _ => format!(
            "The blocks are put together, and each line takes what its caption says, such as {}.",
            example.join(" and ")
        ),
    };
    let headers = with_headings(&outline.headers, &added);
    Ok(Fitted::new(step.clone(), evidence, headers, blocks))
}
