//! Tells a group's row from the lines below it.

use rust_decimal::Decimal;

use super::caption::{count_in, without_count};
use crate::model::data::{DecimalMark, GroupSign};
use crate::model::values::{clean, parse_number, trim};
use crate::read::Row;
use crate::shape::cells::{Content, filled, has_a_digit, is_vacant, is_value};
use crate::shape::outline::Outline;
use crate::shape::rows::labels::is_footer;

/// The signs, from the plainest to the weakest.
pub(super) const SIGNS: [GroupSign; 6] =
    [GroupSign::All, GroupSign::Count, GroupSign::Indent, GroupSign::NoDetails, GroupSign::NoId, GroupSign::Sums];

/// A group's own row.
#[derive(Debug, Clone, Copy)]
pub(super) struct GroupRow {
    /// The column of its label.
    pub label: usize,
    pub depth: u16,
}

#[derive(Clone)]
pub(super) struct GroupFinder {
    pub sign: GroupSign,
    /// The columns of figures that a group's row may add up.
    pub amounts: Vec<usize>,
    /// The other columns that every line fills.
    pub details: Vec<usize>,
    pub ids: Option<IdColumn>,
    /// How far the lines' labels are indented.
    indent: usize,
    /// By amount column, what the present group's lines have still to come to. None between groups.
    owed: Option<Vec<Decimal>>,
}

fn figure(row: Row<'_>, column: usize) -> Decimal {
    let read = |mark| parse_number(clean(row.cells.get(column)), mark, true);
    read(DecimalMark::Point).or_else(|| read(DecimalMark::Comma)).unwrap_or_default()
}

fn indent(row: Row<'_>, column: usize) -> usize {
    row.cells.get(column).chars().take_while(|letter| letter.is_whitespace()).count()
}

fn says_all(cell: &str) -> bool {
    trim(cell).trim_matches(['(', ')', '<', '>']).eq_ignore_ascii_case("all")
}

/// A column in which the lines have an id or a date.
#[derive(Clone, Copy)]
pub(super) struct IdColumn {
    pub column: usize,
    /// Most have no space in them, so "Dept 1" is none.
    is_one_word: bool,
}

impl IdColumn {
    fn accepts(self, cell: &str) -> bool {
        has_a_digit(cell) && !(self.is_one_word && trim(cell).contains(' '))
    }
}

/// The columns that the lines fill and the first row, which would be a group's, does not. The lines are the rows that
/// are filled in the commonest other way. If they have a date, that alone is enough to tell them by.
fn find_details(outline: &Outline, amounts: &[usize]) -> Vec<usize> {
    let pattern = |row: Row<'_>| -> Vec<usize> {
        filled(row.cells)
            .filter(|(at, cell)| *at < outline.width() && !is_vacant(cell) && !amounts.contains(at))
            .map(|(at, _)| at)
            .collect()
    };
    let patterns: Vec<Vec<usize>> = outline.records().map(pattern).collect();
    let Some(first) = patterns.first() else { return Vec::new() };
    let others = patterns.iter().filter(|pattern| pattern.iter().any(|column| !first.contains(column)));
    let commonest = others.max_by_key(|pattern| patterns.iter().filter(|other| other == pattern).count());
    let details: Vec<usize> =
        commonest.into_iter().flatten().copied().filter(|column| !first.contains(column)).collect();
    details.iter().find(|&&column| outline.holds(column, Content::Date)).map_or(details.clone(), |&date| vec![date])
}

impl GroupFinder {
    pub fn new(sign: GroupSign, outline: &Outline, details: Option<Vec<usize>>) -> Self {
        let is_amount = |&column: &usize| {
            let phrase = &outline.phrases[column];
            outline.holds(column, Content::Figure)
                && !phrase.has_any("id code rate percent zip year in out start end")
                && !outline.names_people(column)
        };
        let amounts: Vec<usize> = (0..outline.width()).filter(is_amount).collect();
        let details = details.unwrap_or_else(|| find_details(outline, &amounts));
        let first_filled = |row: &Row<'_>| filled(row.cells).next().map_or(0, |(column, _)| column);
        let indent = outline.records().map(|row| indent(row, first_filled(&row))).max().unwrap_or(0);
        let id_column = |column: usize| {
            let cells = || outline.values(column);
            let is_one_word = cells().filter(|id| has_a_digit(id) && !id.contains(' ')).count() * 2 >= cells().count();
            let ids = IdColumn { column, is_one_word };
            let is_mostly_ids = cells().filter(|cell| ids.accepts(cell)).count() * 2 >= cells().count().max(1);
            ((outline.names_people(column) || column == 0) && is_mostly_ids).then_some(ids)
        };
        Self { sign, amounts, details, ids: (0..outline.width()).find_map(id_column), indent, owed: None }
    }

    pub fn has_figures(&self, row: Row<'_>) -> bool {
        self.amounts.iter().any(|&column| Content::of(row.cells.get(column)) == Content::Figure)
    }

    /// Takes each row that may be a record, in turn.
    pub fn group_row(&mut self, row: Row<'_>) -> Option<GroupRow> {
        let (label, text) = filled(row.cells).next()?;
        let is_words = !self.amounts.contains(&label) || filled(row.cells).nth(1).is_none();
        let depth = match self.sign {
            GroupSign::All => filled(row.cells).find(|(_, cell)| says_all(cell)).map(|(column, _)| column)?,
            _ if !is_words || is_footer(text) && !self.has_figures(row) => return None,
            GroupSign::Count => count_in(text).map(|_| label * 100 + indent(row, label))?,
            GroupSign::Indent => Some(indent(row, label)).filter(|&own| own < self.indent)?,
            GroupSign::NoDetails => {
                // A label in a column of details may be a faulty line, unless it has nothing else.
                let lacks =
                    |&column: &usize| is_vacant(row.cells.get(column)) || column == label && !self.has_figures(row);
                let is_bare = filled(row.cells).nth(1).is_none();
                // Times or dates beside a label make it a line, though it may have no figures.
                let mut others =
                    filled(row.cells).filter(|(column, _)| *column != label && !self.amounts.contains(column));
                if !self.has_figures(row) && others.any(|(_, cell)| is_value(cell)) {
                    return None;
                }
                (is_bare || !self.details.is_empty() && self.details.iter().all(lacks))
                    .then_some(label * 100 + indent(row, label))?
            }
            GroupSign::NoId => self.ids.filter(|ids| !ids.accepts(row.cells.get(ids.column))).map(|_| 0)?,
            GroupSign::Sums => self.begins_a_sum(row).then_some(0)?,
        };
        Some(GroupRow { label, depth: u16::try_from(depth).unwrap_or(u16::MAX) })
    }

    /// A group ends once its lines come to its figures, and the next row with any figure begins another.
    fn begins_a_sum(&mut self, row: Row<'_>) -> bool {
        let figures: Vec<Decimal> = self.amounts.iter().map(|&column| figure(row, column)).collect();
        match &mut self.owed {
            _ if figures.iter().all(Decimal::is_zero) => false,
            None => self.owed.replace(figures).is_none(),
            Some(owed) => {
                owed.iter_mut().zip(figures).for_each(|(owed, figure)| *owed = owed.saturating_sub(figure));
                // A column such as an average never adds up, so two are enough.
                if owed.iter().filter(|owed| owed.is_zero()).count() >= owed.len().min(2)
                    && owed.iter().all(|owed| *owed <= Decimal::ZERO)
                {
                    self.owed = None;
                }
                false
            }
        }
    }

    /// Each number of its first lines that come to a row's figures: to all of them, or to two where it has more.
    fn lines_that_add_up(&self, row: Row<'_>, lines: &[Row<'_>]) -> impl Iterator<Item = usize> {
        let stated: Vec<usize> =
            self.amounts.iter().copied().filter(|&column| !figure(row, column).is_zero()).collect();
        let mut owed: Vec<Decimal> = stated.iter().map(|&column| figure(row, column)).collect();
        let adds_up = move |(before, line): (usize, &Row<'_>)| {
            owed.iter_mut().zip(&stated).for_each(|(owed, &column)| *owed = owed.saturating_sub(figure(*line, column)));
            let agreeing = owed.iter().filter(|owed| owed.round_dp(2).is_zero()).count();
            (agreeing >= stated.len().clamp(1, 2)).then_some(before + 1)
        };
        lines.iter().enumerate().filter_map(adds_up)
    }

    /// How well the first lines bear this sign out.
    pub fn evidence(&self, outline: &Outline) -> GroupEvidence {
        let mut finder = self.clone();
        let rows: Vec<(Row<'_>, Option<GroupRow>)> =
            outline.records().map(|row| (row, finder.group_row(row))).collect();
        let mut evidence =
            GroupEvidence { leads: rows.first().is_some_and(|(_, group)| group.is_some()), ..GroupEvidence::default() };
        for (at, &(row, group)) in rows.iter().enumerate() {
            let Some(group) = group else { continue };
            let below =
                rows[at + 1..].iter().take_while(|(_, other)| other.is_none_or(|other| other.depth > group.depth));
            let lines: Vec<Row<'_>> = below.filter(|(_, other)| other.is_none()).map(|(row, _)| *row).collect();
            let is_cut_off = !outline.head.is_whole
                && lines.last().is_none_or(|last| Some(last.index) == rows.last().map(|(row, _)| row.index));
            let count = count_in(trim(row.cells.get(group.label))).map(|(_, count)| count as usize);
            // Where a group does not take in all the rows below it, it must still be found, so that it is not paid.
            let covered = match self.sign {
                GroupSign::Count | GroupSign::NoId => self.lines_that_add_up(row, &lines).next(),
                _ => self.lines_that_add_up(row, &lines).find(|&count| count == lines.len()),
            };
            let differ = |lines: &[Row<'_>]| {
                self.amounts.iter().any(|&at| lines.iter().any(|line| figure(*line, at) != figure(lines[0], at)))
            };
            let is_whole = !is_cut_off || covered.is_some();
            evidence.groups += usize::from(is_whole);
            evidence.empty += usize::from(lines.is_empty() && is_whole);
            evidence.with_figures += usize::from(self.has_figures(row) && is_whole);
            evidence.with_an_id +=
                usize::from(self.ids.is_some_and(|ids| ids.accepts(without_count(row.cells.get(ids.column)))));
            evidence.agreeing += usize::from(covered.is_some());
            evidence.agreeing_over_several += usize::from(covered > Some(1));
            evidence.agreeing_over_unlike += usize::from(covered.is_some_and(|count| differ(&lines[..count])));
            evidence.counted += usize::from(count.is_some() && (count == Some(lines.len()) || count == covered));
        }
        evidence
    }
}

/// Counts of groups.
#[derive(Debug, Default)]
pub(super) struct GroupEvidence {
    /// The first row is a group's.
    pub leads: bool,
    pub groups: usize,
    pub empty: usize,
    pub with_figures: usize,
    /// Its row has an id, as a record does.
    pub with_an_id: usize,
    /// Its figures are the sums of its lines'.
    pub agreeing: usize,
    pub agreeing_over_several: usize,
    /// The same, of lines that differ from each other. Two halves of a full week often make a whole by chance.
    pub agreeing_over_unlike: usize,
    /// Its label has the number of its lines.
    pub counted: usize,
}
