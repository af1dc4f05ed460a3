//! Reads the figures of a file's records and of its totals.

use std::collections::BTreeMap;
use std::rc::Rc;

use rust_decimal::Decimal;

use super::amounts::{AmountColumn, Stated};
use super::sums::{Position, Sum};
use super::total::Total;
use crate::model::data::DecimalMark;
use crate::read::{CellKind, Row};
use crate::shape::cells::{filled, has_a_digit};
use crate::shape::rows::classifier::{RowClassifier, RowKind};
use crate::shape::rows::labels::{Measure, TotalLabel, measure, subjects, year_in};
use crate::shape::rows::survey::trailer_figure;

/// By line, and then by position of field: the amounts that a person has entered in place of the file's.
pub(crate) type EnteredAmounts = BTreeMap<u64, BTreeMap<usize, Decimal>>;

pub(super) struct FigureReader<'a> {
    pub classifier: &'a RowClassifier,
    pub columns: Vec<AmountColumn>,
    pub mark: Option<DecimalMark>,
    pub entered: &'a EnteredAmounts,
}

/// The figure of a total that stands under no amount column.
struct LooseFigure {
    column: usize,
    stated: Stated,
}

impl FigureReader<'_> {
    /// Moves `position` past a record, or a row that a filter leaves out.
    #[inline]
    pub fn count(&self, row: Row<'_>, kind: RowKind, position: &mut Position) {
        let (has_slipped, entered) = (self.classifier.has_slipped(row), self.entered.get(&row.index));
        let as_sent = |column: &AmountColumn| column.amount(row, self.mark).filter(|_| !has_slipped);
        position.rows += 1;
        for (column, sums) in self.columns.iter().zip(&mut position.sums) {
            let amount = match entered.and_then(|entered| entered.get(&column.field)) {
                Some(&whole) => Some(self.share(column, whole, as_sent)),
                None => as_sent(column),
            };
            let cell = Sum {
                amount: amount.unwrap_or_default(),
                unreadable: amount.is_none().into(),
                rounded: amount.is_some_and(|amount| column.may_be_rounded(amount)).into(),
            };
            let sum = if kind == RowKind::Record { &mut sums.kept } else { &mut sums.filtered };
            *sum = sum.plus(cell);
        }
    }

    /// One column's share of an amount that was entered for its whole field. The change goes to the field's first
    /// unreadable column, or else to its first.
    fn share(
        &self,
        column: &AmountColumn,
        whole: Decimal,
        as_sent: impl Fn(&AmountColumn) -> Option<Decimal>,
    ) -> Decimal {
        let parts = || self.columns.iter().filter(|part| part.field == column.field);
        let changed = parts().find(|part| as_sent(part).is_none()).or(parts().next());
        if changed.is_some_and(|changed| changed.column == column.column) {
            whole - parts().filter(|part| part.column != column.column).filter_map(&as_sent).sum::<Decimal>()
        } else {
            as_sent(column).unwrap_or_default()
        }
    }

    /// A total with the figures that stand under the amount columns.
    pub fn total(&self, row: Row<'_>, label: TotalLabel, at: &Position) -> Total {
        Total {
            line: row.index,
            label,
            stated: self.columns.iter().map(|column| column.stated(row, self.mark)).collect(),
            subjects: self.labels(row).flat_map(subjects).collect(),
            year: self.labels(row).next().and_then(year_in),
            at: Rc::new(at.clone()),
            counted: Vec::new(),
            agrees: false,
            is_of_the_file: false,
            is_settled: false,
        }
    }

    /// The first few cells of a total that are not its amounts.
    pub fn labels<'r>(&self, row: Row<'r>) -> impl Iterator<Item = &'r str> {
        let is_amount = |column: usize| self.columns.iter().any(|amount| amount.column == column);
        filled(row.cells).filter(move |(column, _)| !is_amount(*column)).take(3).map(|(_, cell)| cell)
    }

    /// Gives a total the figure of a row such as "Total gross: $1,500.00" or "Total,1500.00", in place of any other.
    /// Says whether there is one.
    pub fn take_loose_figure(&self, row: Row<'_>, total: &mut Total) -> bool {
        let Some(LooseFigure { column, stated }) = self.loose_figure(row) else { return false };
        total.stated.fill(Stated::default());
        total.stated[column] = stated;
        !stated.is_empty()
    }

    fn loose_figure(&self, row: Row<'_>) -> Option<LooseFigure> {
        let mut cells: Vec<(usize, &str)> = filled(row.cells).take(4).collect();
        // A sentence is seldom in quotes, so its figure's own commas may have split it.
        let whole = cells.iter().map(|(_, cell)| *cell).collect::<Vec<_>>().join(",");
        if cells.first().is_some_and(|(_, first)| first.ends_with(|last: char| last.is_ascii_digit())) {
            cells = vec![(0, &whole)];
        }
        let (label, figure) = match cells[..] {
            _ if trailer_figure(row).is_some() => ("Total", trailer_figure(row)?),
            [(_, text)] => text.split_once([':', '=']).or_else(|| text.rsplit_once(' '))?,
            [(_, label), (column, figure)] if !self.classifier.holds_amounts(column) => (label, figure),
            _ => return None,
        };
        let measure = measure(label)?;
        // A plain "Total: 12" may be a count.
        let is_meant = measure != Measure::Unsaid || figure.contains(['.', ',', '$', '€', '£']);
        let has_money = self.columns.iter().any(|column| !column.is_clock);
        let is_clock = measure == Measure::Hours || measure == Measure::Unsaid && !has_money;
        let column = self.columns.iter().position(|column| column.is_clock == is_clock)?;
        let amounts = &self.columns[column];
        (is_meant && amounts.is_whole).then(|| LooseFigure { column, stated: amounts.stated_in(figure) })
    }

    /// Whether a total has a cell that is meant as a figure, and cannot be read.
    pub fn has_an_unreadable_figure(&self, row: Row<'_>, total: &Total) -> bool {
        self.columns.iter().zip(&total.stated).any(|(amounts, stated)| {
            stated.is_empty()
                && (has_a_digit(row.cells.get(amounts.column))
                    || matches!(row.kind(amounts.column), CellKind::FormulaNoValue | CellKind::Error))
        })
    }
}
