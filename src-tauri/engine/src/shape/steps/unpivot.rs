//! Turns a column for each day, earning code or person into lines. Blank and zero cells give none.

use super::lines::{Cell, Lines};
use super::shift::{Shift, TimeFormat, hours_cell, is_no_work, times_in_one_cell, times_of};
use super::step::{Fitted, LineLayout, Reshaper, RowWidth, with_headings};
use crate::model::data::{AsideKind, DecimalMark, ShapeStep};
use crate::model::problem::Result;
use crate::model::rows::{Aside, CellPlace, Covers, Mark};
use crate::model::values::{clean, parse_number};
use crate::read::{CellKind, Row};
use crate::shape::cells::{Content, filled, is_vacant};
use crate::shape::outline::{Outline, says_total};

const NO_FIGURES: Aside = Aside { kind: AsideKind::Blank, label: "Rows with only blanks and zeros" };
const HEADING: Aside = Aside { kind: AsideKind::RepeatedHeading, label: "Repeated headings" };

/// What the columns that become lines stand for.
pub(super) trait Across {
    /// What the `nth` of them stands for in this row: a cell for each new column.
    fn keys(&self, row: Row<'_>, nth: usize, out: &mut Lines);

    /// Whether a row is the headings again, which may give the columns another meaning from there on.
    fn take_headings(&mut self, row: Row<'_>) -> bool;
}

/// Columns that stand for the same thing in every row.
pub(super) struct FixedKeys {
    pub columns: Vec<usize>,
    pub headings: Vec<String>,
    pub keys: Vec<Vec<Cell>>,
}

impl Across for FixedKeys {
    fn keys(&self, _: Row<'_>, nth: usize, out: &mut Lines) {
        self.keys[nth].iter().for_each(|cell| out.cell(cell));
    }

    fn take_headings(&mut self, row: Row<'_>) -> bool {
        self.columns.iter().zip(&self.headings).all(|(&column, heading)| row.cells.get(column).trim() == heading.trim())
    }
}

/// The columns of a wide table, and what its lines are to have.
pub(super) struct WideTable<'a> {
    pub columns: Vec<usize>,
    /// For those of `columns` that hold in times, the column of out times. Empty if none does.
    pub outs: Vec<Option<usize>>,
    /// The headings of what a column stands for, and then that of its figure.
    pub new_headings: &'a [&'a str],
    /// Whether the figures are hours.
    pub is_hours: bool,
}

struct Unpivot<A> {
    across: A,
    width: RowWidth,
    columns: Vec<usize>,
    outs: Vec<Option<usize>>,
    time_format: TimeFormat,
    /// The column with each row's total of them.
    total: Option<usize>,
    /// The other columns, which every line repeats.
    kept: Vec<usize>,
    /// Those of `kept` that hold amounts. Only a row's first line has them, or they would be counted once for each.
    amounts: Vec<usize>,
    key_count: usize,
}

fn is_nothing(row: Row<'_>, column: usize) -> bool {
    let cell = clean(row.cells.get(column));
    !matches!(row.kind(column), CellKind::Error | CellKind::FormulaNoValue)
        && (is_no_work(cell) || parse_number(cell, DecimalMark::Mixed, true).is_some_and(|it| it.is_zero()))
}

impl<A: Across> Unpivot<A> {
    fn out_column(&self, nth: usize) -> Option<usize> {
        self.outs.get(nth).copied().flatten()
    }

    /// A line with a row's total, and no key.
    fn write_total(&self, row: Row<'_>, out: &mut Lines) {
        out.copy(row, self.kept.iter().copied());
        (0..self.key_count).for_each(|_| out.blank());
        out.copy(row, self.total);
    }

    fn write_part(&self, row: Row<'_>, nth: usize, is_first: bool, out: &mut Lines) {
        for &column in &self.kept {
            if is_first || !self.amounts.contains(&column) {
                out.copy(row, [column]);
            } else {
                out.text("0", CellKind::Text, row.origin(column));
            }
        }
        self.across.keys(row, nth, out);
        let column = self.columns[nth];
        let cell = row.cells.get(column);
        let seconds = match self.out_column(nth) {
            Some(end) => Shift::of_cells(cell, row.cells.get(end)).transpose().map(|it| it?.seconds(self.time_format)),
            None => times_in_one_cell(cell, self.time_format),
        };
        match seconds {
            Some(seconds) => out.cell(&hours_cell(seconds, row.origin(column))),
            None => out.copy(row, [column]),
        }
        out.end_part(row, Some(column), Some(Mark::Record));
    }
}

impl<A: Across> Reshaper for Unpivot<A> {
    fn take(&mut self, row: Row<'_>, out: &mut Lines) -> Result<()> {
        let has_something = |&nth: &usize| match self.out_column(nth) {
            Some(end) => !matches!(Shift::of_cells(row.cells.get(self.columns[nth]), row.cells.get(end)), Ok(None)),
            None => !is_nothing(row, self.columns[nth]),
        };
        let parts: Vec<usize> = (0..self.columns.len()).filter(has_something).collect();
        let total = self.total.filter(|&column| !is_nothing(row, column));
        let has_a_label = self.kept.iter().any(|&at| !self.amounts.contains(&at) && !is_vacant(row.cells.get(at)));
        if self.across.take_headings(row) {
            out.set_aside(row, &HEADING);
        } else if self.width.is_too_long(row) {
            out.pass_ragged(row, self.width.columns);
        } else if says_total(row) || !has_a_label && total.is_some() && parts.len() > 1 {
            // The totals of the columns are no lines. The total of them all is checked like any other.
            self.write_total(row, out);
            out.end(row, None);
        } else if parts.is_empty() && total.is_none() {
            let is_a_line = !row.kinds.is_empty() || !self.width.is_ragged(row);
            if is_a_line && filled(row.cells).next().is_some() {
                out.set_aside(row, &NO_FIGURES)
            } else {
                out.pass(row)
            }
        } else if self.total.is_some() && self.width.is_ragged(row) {
            // Without its last cell, its total would be taken for one of its parts.
            out.copy(row, self.kept.iter().copied());
            out.end(row, Some(Mark::Record));
        } else {
            parts.iter().enumerate().for_each(|(count, &nth)| self.write_part(row, nth, count == 0, out));
            if let Some(column) = self.total.filter(|&column| !is_vacant(row.cells.get(column))) {
                for &kept in &self.kept {
                    if self.amounts.contains(&kept) { out.blank() } else { out.copy(row, [kept]) }
                }
                (0..self.key_count).for_each(|_| out.blank());
                out.copy(row, [column]);
                // Parts are in order, so a total to the left of them is numbered as the column after the last.
                out.end_part(
                    row,
                    Some(column.max(self.columns[self.columns.len() - 1] + 1)),
                    Some(Mark::Total(Covers::OwnRow)),
                );
            }
        }
        Ok(())
    }
}

pub(super) fn unpivot(
    step: ShapeStep,
    outline: &Outline,
    evidence: String,
    wide: WideTable<'_>,
    across: impl Across + 'static,
) -> Fitted {
    let others = || (0..outline.width()).filter(|&at| !wide.columns.contains(&at) && !wide.outs.contains(&Some(at)));
    let sum_words = if wide.is_hours {
        "total grand hours work week weekly period"
    } else {
        "total grand gross pay earnings amount"
    };
    let is_a_sum = |&column: &usize| {
        let words = &outline.phrases[column].words;
        let is_allowed =
            |word: &String| sum_words.split(' ').any(|it| it == word) || word.bytes().all(|byte| byte.is_ascii_digit());
        outline.phrases[column].has_any("total hours gross week")
            && words.iter().all(is_allowed)
            && !outline.holds(column, Content::Date)
            && !outline.holds(column, Content::Text)
    };
    // The sums of single weeks stand among the days, and the sum of them all comes last.
    let sums: Vec<usize> = others().filter(is_a_sum).collect();
    let has_a_number = |&column: &usize| outline.headers[column].contains(|c: char| c.is_ascii_digit());
    let total = sums.iter().copied().rfind(|column| !has_a_number(column));
    let kept: Vec<usize> = others().filter(|column| !sums.contains(column)).collect();
    let is_an_amount = |&column: &usize| {
        outline.holds(column, Content::Figure)
            && outline.phrases[column].has_any(
                "hours pay gross amount earnings wages total overtime regular leave holiday tips bonus cost net",
            )
            && !outline.phrases[column].has_any("rate id code date period")
    };
    let headers = with_headings(kept.iter().map(|&column| &outline.headers[column]), wide.new_headings);
    let checked = total.map(|column| format!(" {} is checked against them.", outline.listed(&[column])));
    let reshaper = Unpivot {
        across,
        width: RowWidth::of(outline),
        amounts: kept.iter().copied().filter(is_an_amount).collect(),
        key_count: wide.new_headings.len() - 1,
        time_format: TimeFormat::of(
            wide.columns.iter().chain(wide.outs.iter().flatten()).flat_map(|&at| outline.values(at)).flat_map(times_of),
        ),
        columns: wide.columns,
        outs: wide.outs,
        total,
        kept,
    };
    let fitted = Fitted::new(step, evidence + &checked.unwrap_or_default(), headers, reshaper);
    Fitted { layout: LineLayout::SplitRows, ..fitted }
}

/// Text that is taken from a column's heading.
pub(super) fn from_heading(outline: &Outline, column: usize, text: impl Into<String>) -> Cell {
    let origin = CellPlace { row: outline.header_row as u32, column: column as u16 };
    Cell { text: text.into(), kind: CellKind::Text, origin }
}
