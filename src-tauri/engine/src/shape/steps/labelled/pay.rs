//! A block's gross pay: the figure that it prints, proved by the earnings above it.

use std::ops::Range;

use rust_decimal::Decimal;

use super::labels::Label;
use super::rows::RegisterRow;
use super::tokens::{Figure, Role, Tokens, number_cell};
use crate::shape::steps::lines::Cell;

/// Among more earnings than this, a sum that leaves two out could agree by chance.
const MOST_PARTS_SEARCHED: usize = 12;

/// One paycheck's worth of a block. A sound block has one.
#[derive(Debug)]
pub(super) struct Pay {
    /// Positions among the block's rows.
    pub rows: Range<usize>,
    pub gross: Gross,
    /// Where the total stands, if it has parts and is on none of their rows.
    pub total_row: Option<TotalRow>,
    /// The rows of earnings that the total does not count, such as memos.
    pub uncounted_rows: Vec<usize>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct TotalRow {
    pub row: usize,
    is_below_its_parts: bool,
}

impl Pay {
    pub fn total_below(&self) -> Option<usize> {
        self.total_row.filter(|total| total.is_below_its_parts).map(|total| total.row)
    }
}

#[derive(Debug, Clone)]
pub(super) struct Gross {
    pub value: Decimal,
    pub proof: Proof,
    /// The value, or where it is in doubt a sentence that says why, which no field will take for a number.
    pub cell: Cell,
}

impl Gross {
    pub fn in_doubt(self, why: &str) -> Self {
        let cell = Cell { text: why.to_owned(), origin: self.cell.origin, ..Cell::default() };
        Self { proof: Proof::Doubtful, cell, ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Proof {
    /// It is printed, and the earnings add up to it.
    Parts,
    /// It is printed beside its label, with no earnings to check it by.
    Label,
    /// It is the sum of lines that are all known to be earnings.
    Sum,
    Doubtful,
}

#[derive(Debug, Clone, Copy)]
struct Entry<'a> {
    row: usize,
    figure: &'a Figure,
    kind: EntryKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum EntryKind {
    Gross,
    Total,
    /// Its label names a kind of pay, or it is hours times a rate.
    Earning,
    Repayment,
    /// Its label is not known.
    Named,
    Unlabelled,
}

impl Entry<'_> {
    fn is_labelled_total(&self) -> bool {
        matches!(self.kind, EntryKind::Gross | EntryKind::Total)
    }
}

/// Some earnings, and the total that is printed for them.
#[derive(Debug, Default)]
struct Run<'a> {
    parts: Vec<Entry<'a>>,
    total: Option<Entry<'a>>,
}

fn cents(value: Decimal) -> Decimal {
    value.round_dp(2)
}

fn sum<'a>(entries: impl IntoIterator<Item = &'a Entry<'a>>) -> Decimal {
    cents(entries.into_iter().map(|entry| entry.figure.value).sum())
}

pub(super) fn pays(rows: &[RegisterRow]) -> Vec<Pay> {
    let entries: Vec<Entry<'_>> = rows.iter().enumerate().flat_map(|(at, row)| entries(at, &row.tokens)).collect();
    let runs = runs(&entries);
    let start = |run: &Run<'_>| run.parts.iter().chain(&run.total).map(|entry| entry.row).min().unwrap_or(0);
    let pay = |(nth, run): (usize, &Run<'_>)| {
        let rows = if nth == 0 { 0 } else { start(run) }..runs.get(nth + 1).map_or(rows.len(), start);
        run.pay(rows)
    };
    runs.iter().enumerate().filter_map(pay).collect()
}

/// A row's earning or total, and its gross if that is another figure.
fn entries(row: usize, tokens: &Tokens) -> impl Iterator<Item = Entry<'_>> {
    let with_role = |role: Role| tokens.figures.iter().find(move |figure| figure.role == role);
    let gross = labelled(tokens, Label::is_gross).or(with_role(Role::Gross).filter(|figure| {
        tokens.label_of(figure).is_none_or(|label| !label.is_withheld() && !label.is_net() && !label.says_hours())
    }));
    let earning = with_role(Role::Earnings).filter(|figure| gross.is_none_or(|gross| !std::ptr::eq(gross, *figure)));
    let earning = earning.and_then(|figure| {
        let hours = tokens.figures.iter().find(|figure| matches!(figure.role, Role::Hours(_)));
        let product = hours.zip(with_role(Role::Rate)).map(|(hours, rate)| hours.value * rate.value);
        let kind = match tokens.label_of(figure) {
            Some(label) if label.is_net() => return None,
            Some(label) if label.is_repaid() => EntryKind::Repayment,
            _ if product.is_some_and(|product| (product - figure.value).abs() < Decimal::ONE)
                && tokens.label_of(figure).is_none_or(|label| !label.says_total()) =>
            {
                EntryKind::Earning
            }
            Some(label) if label.is_withheld() => return None,
            Some(label) if label.is_an_earning() => EntryKind::Earning,
            Some(label) if label.says_total() => EntryKind::Total,
            Some(_) => EntryKind::Named,
            None => EntryKind::Unlabelled,
        };
        Some(Entry { row, figure, kind })
    });
    // A column of gross pay may list the earnings under each person's gross.
    let gross = gross.map(|figure| {
        let is_beside_its_label = tokens.figures.iter().all(|other| {
            other.label != figure.label
                || other.column >= figure.column
                || matches!(other.role, Role::Hours(_) | Role::Rate)
        });
        let is_a_part = earning.is_none()
            && is_beside_its_label
            && tokens.label_of(figure).is_some_and(|it| it.is_an_earning() && !it.is_gross());
        Entry { row, figure, kind: if is_a_part { EntryKind::Earning } else { EntryKind::Gross } }
    });
    earning.into_iter().chain(gross)
}

/// The amount beside a label. Of several, the headings must say which is this period's.
pub(super) fn labelled(tokens: &Tokens, is_the_label: fn(&Label) -> bool) -> Option<&Figure> {
    let label = tokens.texts.iter().position(|text| text.has_a_figure && is_the_label(&text.label))?;
    let beside: Vec<&Figure> = tokens.figures.iter().filter(|figure| figure.label == Some(label)).collect();
    let is_money = |figure: &&&Figure| !matches!(figure.role, Role::Hours(_) | Role::Rate | Role::OtherTime);
    let money: Vec<&Figure> = beside.iter().filter(is_money).copied().collect();
    match (&beside[..], &money[..]) {
        // The headings of another table may be above it.
        ([only], []) if only.role != Role::OtherTime && tokens.texts[label].cell.text.ends_with(':') => Some(only),
        (_, [only]) => Some(only),
        (_, [first, ..]) if first.role != Role::Unknown => Some(first),
        _ => None,
    }
}

fn runs<'a>(entries: &[Entry<'a>]) -> Vec<Run<'a>> {
    let last_labelled_total = entries.iter().rposition(Entry::is_labelled_total);
    let (mut runs, mut parts) = (Vec::<Run<'a>>::new(), Vec::<Entry<'a>>::new());
    for (at, &entry) in entries.iter().enumerate() {
        let value = cents(entry.figure.value);
        let is_unlabelled_total = entry.kind == EntryKind::Unlabelled
            && last_labelled_total.is_none_or(|last| last < at)
            && counted_parts(&parts, value).is_some();
        if !entry.is_labelled_total() && !is_unlabelled_total {
            // Below the total, the same column may go on with taxes whose labels are not known.
            let awaits_parts = runs.last().is_none_or(|last| last.parts.is_empty());
            if awaits_parts || !parts.is_empty() || entry.kind == EntryKind::Earning {
                parts.push(entry);
            }
            continue;
        }
        let earlier = || runs.iter().filter_map(|run| run.total.as_ref());
        let covers_all = !runs.is_empty() && value == sum(earlier()) + sum(&parts);
        let repeats =
            runs.last().is_some_and(|last| sum(&last.total) == value && (last.parts.is_empty() || parts.is_empty()));
        if covers_all && (runs.len() > 1 || !parts.is_empty()) {
            let own = |run: Run<'a>| if run.parts.is_empty() { Vec::from_iter(run.total) } else { run.parts };
            let all = runs.drain(..).flat_map(own).chain(parts.drain(..)).collect();
            runs.push(Run { parts: all, total: Some(entry) });
        } else if let Some(last) = runs.last_mut().filter(|_| repeats) {
            if last.parts.is_empty() && !parts.is_empty() {
                *last = Run { parts: std::mem::take(&mut parts), total: Some(entry) };
            }
        } else if runs.is_empty()
            || entry.kind == EntryKind::Gross
            || parts.iter().any(|it| it.kind == EntryKind::Earning)
        {
            runs.push(Run { parts: std::mem::take(&mut parts), total: Some(entry) });
        }
    }
    match runs.last_mut() {
        // The total stands above its parts.
        Some(last) if last.parts.is_empty() && counted_parts(&parts, sum(&last.total)).is_some() => last.parts = parts,
        Some(_) if !parts.iter().any(|part| part.kind == EntryKind::Earning) => {}
        _ => runs.push(Run { parts, total: None }),
    }
    runs
}

/// Which of the parts make up a total: all, the last few (which sum up those before), or all but one or two.
fn counted_parts(parts: &[Entry<'_>], total: Decimal) -> Option<Vec<bool>> {
    let count = parts.len();
    let try_without = |is_left_out: &dyn Fn(usize) -> bool| {
        let counted: Vec<bool> = (0..count).map(|at| !is_left_out(at)).collect();
        let kept = parts.iter().zip(&counted).filter(|(_, counted)| **counted).map(|(part, _)| part);
        (counted.contains(&true) && sum(kept) == total).then_some(counted)
    };
    let searched = if count <= MOST_PARTS_SEARCHED { count } else { 0 };
    try_without(&|_| false)
        .or_else(|| {
            (1..count.min(100))
                .find_map(|first| try_without(&|at| at < first).filter(|_| sum(&parts[..first]) <= total))
        })
        .or_else(|| (0..searched).find_map(|one| try_without(&|at| at == one)))
        .or_else(|| (0..searched).find_map(|one| (0..one).find_map(|two| try_without(&|at| at == one || at == two))))
}

impl Run<'_> {
    fn pay(&self, rows: Range<usize>) -> Option<Pay> {
        let origin = self.total.or(self.parts.first().copied())?.figure.origin;
        let printed = self.total.map(|total| cents(total.figure.value));
        let counted = printed.and_then(|total| counted_parts(&self.parts, total));
        let is_counted = |at: &usize| counted.as_ref().is_none_or(|counted| counted[*at]);
        let parts = || (0..self.parts.len()).filter(is_counted).map(|at| &self.parts[at]);
        let is_known = |part: &Entry<'_>| matches!(part.kind, EntryKind::Earning | EntryKind::Repayment);
        let all = sum(&self.parts);
        let is_half = |part: &Entry<'_>| !all.is_zero() && cents(part.figure.value) * Decimal::TWO == all;
        let may_hide_a_total = self.parts.iter().any(is_half);
        let (proof, doubt) = match printed {
            Some(_) if counted.is_some() => (Proof::Parts, String::new()),
            Some(_) if self.parts.is_empty() => (Proof::Label, String::new()),
            Some(printed) => (Proof::Doubtful, format!("{printed}, but its earnings add up to {all}")),
            None if self.parts.iter().all(is_known) && !may_hide_a_total => (Proof::Sum, String::new()),
            None => (Proof::Doubtful, format!("not printed, and perhaps {all}")),
        };
        // A reimbursement is no part of gross pay, unless the register itself calls the sum gross.
        let is_called_gross = self.total.is_some_and(|total| total.kind == EntryKind::Gross);
        let repaid = sum(parts().filter(|part| part.kind == EntryKind::Repayment && !is_called_gross));
        let value = printed.unwrap_or(all) - repaid;
        let cell = match proof {
            Proof::Doubtful => Cell { text: doubt, origin, ..Cell::default() },
            _ => number_cell(value, origin),
        };
        let total_row = self.total.zip(self.parts.last()).and_then(|(total, last)| {
            let is_apart = self.parts.iter().all(|part| part.row != total.row);
            is_apart.then_some(TotalRow { row: total.row, is_below_its_parts: last.row < total.row })
        });
        Some(Pay {
            rows,
            gross: Gross { value, proof, cell },
            total_row,
            uncounted_rows: (0..self.parts.len()).filter(|at| !is_counted(at)).map(|at| self.parts[at].row).collect(),
        })
    }
}

/// The net pay of some rows, if they give just one.
pub(super) fn net(rows: &[RegisterRow]) -> Option<&Figure> {
    let beside_labels: Vec<&Figure> = rows.iter().filter_map(|row| labelled(&row.tokens, Label::is_net)).collect();
    let under_headings = rows.iter().flat_map(|row| &row.tokens.figures).filter(|figure| figure.role == Role::Net);
    let mut found = if beside_labels.is_empty() { under_headings.collect() } else { beside_labels };
    // A check for nothing is printed where all of the pay is deposited.
    found.retain(|figure| !figure.value.is_zero());
    found.first().copied().filter(|first| found.iter().all(|other| other.value == first.value))
}

/// Whether a gross is labelled twice on one row, or has several amounts that nothing tells apart.
pub(super) fn has_grosses_side_by_side(tokens: &Tokens) -> bool {
    let is_a_gross = |figure: &&Figure| {
        tokens.label_of(figure).is_some_and(Label::is_gross)
            && matches!(figure.role, Role::Earnings | Role::Gross | Role::Other | Role::Unknown)
    };
    tokens.figures.iter().filter(is_a_gross).count() > 1
}
