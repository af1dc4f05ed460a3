//! A paycheck's hours, by kind.

use rust_decimal::Decimal;

use super::labels::{HoursKind, Label};
use super::pay::Pay;
use super::rows::RegisterRow;
use super::tokens::{Figure, Role, number_cell};
use crate::model::rows::CellPlace;
use crate::shape::steps::lines::Cell;

#[derive(Debug, Clone, Default)]
pub(super) struct Hours {
    lines: Vec<HoursLine>,
    /// Several columns are headed as hours, and nothing says which were worked.
    pub is_in_doubt: bool,
}

#[derive(Debug, Clone)]
struct HoursLine {
    kind: HoursKind,
    value: Decimal,
    origin: CellPlace,
}

impl Hours {
    /// The hours of each line, or where the block has only their total, that.
    pub fn of(rows: &[RegisterRow], pay: &Pay) -> Self {
        let last = pay.total_below().map_or(pay.rows.end, |total| total + 1);
        let own_rows = (pay.rows.start..last).filter(|at| !pay.uncounted_rows.contains(at));
        let figures_of = |at: usize| rows[at].tokens.figures.iter().map(move |figure| (at, figure));
        let mut found: Vec<(usize, &Figure)> =
            own_rows.flat_map(figures_of).filter(|(_, figure)| matches!(figure.role, Role::Hours(_))).collect();
        if found.is_empty() {
            found = pay.rows.clone().flat_map(|at| beside_labels(&rows[at]).map(move |figure| (at, figure))).collect();
        }
        // Beside columns of regular hours and overtime, a column of plain hours may be their sum.
        let has_kinds = found.iter().any(|(_, figure)| matches!(figure.role, Role::Hours(Some(_))));
        let usual = if has_kinds { HoursKind::Other } else { HoursKind::Regular };
        let is_in_doubt = !has_kinds
            && found
                .windows(2)
                .any(|pair| pair[0].0 == pair[1].0 && pair.iter().all(|it| it.1.role == Role::Hours(None)));
        let (mut lines, mut total) = (Vec::new(), None);
        for (at, figure) in found {
            let label = rows[at].tokens.label_of(figure).or_else(|| label_below(rows, at, figure));
            let by_heading = if let Role::Hours(kind) = figure.role { kind } else { None };
            // Some registers print the code of other hours after them, as in `8.00 V`.
            let mut after = rows[at].tokens.worded().filter(|text| text.column.abs_diff(figure.column + 1) <= 1);
            let code = after.find(|text| text.cell.text.len() <= 4).map(|text| &text.label);
            let kind = by_heading.or(label.and_then(Label::hours_kind)).or(code.and_then(Label::hours_kind));
            let line = HoursLine { kind: kind.unwrap_or(usual), value: figure.value, origin: figure.origin };
            let says_total = |label: &Label| label.is_gross() || label.says_total() && label.hours_kind().is_none();
            match label {
                Some(label) if label.is_net() || label.is_withheld() && rows[at].tokens.figures.len() == 1 => {}
                _ if pay.total_row.is_some_and(|total| total.row == at) || label.is_some_and(says_total) => {
                    total = total.or(Some(line))
                }
                _ => lines.push(line),
            }
        }
        Self { lines: if lines.is_empty() { Vec::from_iter(total) } else { lines }, is_in_doubt }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The sum of some kinds, placed where the first of them is. None if there are none.
    pub fn sum(&self, kinds: &[HoursKind]) -> Option<Cell> {
        let lines = || self.lines.iter().filter(|line| kinds.contains(&line.kind));
        Some(number_cell(lines().map(|line| line.value).sum(), lines().next()?.origin))
    }
}

/// The first figure after each label such as "Reg hrs:".
fn beside_labels(row: &RegisterRow) -> impl Iterator<Item = &Figure> {
    let tokens = &row.tokens;
    let is_of_hours = |label: &Label| label.says_hours() && !label.says_rate() && !label.is_of_another_time();
    let labels = (0..tokens.texts.len())
        .filter(move |&at| tokens.texts[at].has_a_figure && is_of_hours(&tokens.texts[at].label));
    let figures = labels.filter_map(|at| tokens.figures.iter().find(|figure| figure.label == Some(at)));
    figures.filter(|figure| figure.role != Role::OtherTime)
}

/// A report that is dumped into a workbook may put a label a row below its figures.
fn label_below<'a>(rows: &'a [RegisterRow], at: usize, figure: &Figure) -> Option<&'a Label> {
    let below = &rows.get(at + 1)?.tokens;
    let text = below.worded().next().filter(|text| text.column < figure.column && !text.has_a_figure)?;
    Some(&text.label).filter(|label| label.is_an_earning())
}
