//! Checks each total in a file against the rows that it covers.
//!
//! A report does not say which rows those are. A total agrees if its figures are those of the rows since the last
//! total, of the last few groups, of its section, of the whole file, or of the rows that have the value it names.

use std::collections::HashMap;
use std::rc::Rc;

use rust_decimal::Decimal;

use super::habits::{has_a_digit, is_figure};
use super::labels::{Measure, TotalLabel, measure, subjects, total_label};
use super::sift::{Seen, Sifter, filled};
use super::sums::{AmountColumn, Sums};
use super::total_row::{Mark, Total};
use super::{Mapped, each_batch};
use crate::model::data::{ControlTotal, DecimalMark, TotalOutcome};
use crate::model::headings::fold;
use crate::model::job::Job;
use crate::model::problem::Result;
use crate::model::types::RecordType;
use crate::model::values::write_amount;
use crate::read::{CellKind, Original, Row};

const STEP: &str = "Checking the file's totals";
/// How many totals that agree, and how many that do not, are listed one by one.
const MOST_AGREEING: usize = 20;
const MOST_DIFFERING: usize = 200;
/// How many groups back a total of totals is looked for.
const MOST_GROUPS: usize = 5_000;

pub(super) struct File<'a> {
    pub original: &'a dyn Original,
    pub record_type: &'a RecordType,
    pub mapped: &'a Mapped,
    pub sifter: &'a Sifter,
    pub mark: Option<DecimalMark>,
}

#[derive(Default)]
pub(super) struct Checked {
    pub totals: Vec<ControlTotal>,
    pub notes: Vec<String>,
    /// The rows that looked like records, and have turned out to be totals.
    pub proven: Vec<u64>,
}

/// Where a run of rows begins.
struct Group {
    at: Rc<Mark>,
    /// It follows a total of totals, so the next such total begins here.
    is_major: bool,
}

struct TotalsWalk<'a> {
    file: &'a File<'a>,
    columns: Vec<AmountColumn>,
    now: Mark,
    /// Where each group that no larger total has covered yet begins. The last is where the latest total stands.
    groups: Vec<Group>,
    /// Where the rows since the last blank row, title or headings begin.
    section: Rc<Mark>,
    /// The id of the latest rows, and where they begin.
    latest: (String, Mark),
    proven: Vec<u64>,
    totals: Vec<Total>,
    /// Totals that are only counted, once enough are listed.
    unlisted: [u64; 2],
    listed: [usize; 2],
    notes: Vec<String>,
}

/// `last` is the row of the last record, if it could be a total that does not say so.
pub(super) fn check(file: &File<'_>, last: Option<u64>, job: &Job) -> Result<Checked> {
    if AmountColumn::all(file.record_type, &file.mapped.plan).is_empty() {
        return Ok(Checked::default());
    }
    let (mut tally, doubts_hints) = TotalsWalk::walk(file, last, false, job)?;
    if doubts_hints {
        // Where some rows that say "Total" add up, one that does not is a wrong total and no record.
        (tally, _) = TotalsWalk::walk(file, last, true, job)?;
    }
    let start = tally.groups[0].at.clone();
    tally.look_ahead(&start);
    tally.look_by_subject(job)?;
    tally.check_titles(&start);
    Ok(tally.report())
}

/// The one amount in a row such as "TRAILER,120,4500.75".
pub(super) fn trailer_figure(row: Row<'_>) -> Option<&str> {
    let mut cells = filled(row.cells).map(|(_, cell)| cell);
    cells.next().filter(|label| label.eq_ignore_ascii_case("trailer"))?;
    let mut amounts = cells.filter(|cell| is_figure(cell) && matches!(cell.as_bytes(), [.., b'.' | b',', _, _]));
    amounts.next().filter(|_| amounts.next().is_none())
}

fn add(file: &File<'_>, columns: &[AmountColumn], sums: &mut [Sums], row: Row<'_>, is_filtered: bool) {
    let has_slipped = file.sifter.has_slipped(row);
    for (column, sums) in columns.iter().zip(sums) {
        sums.add(column.amount(row, file.mark).filter(|_| !has_slipped), is_filtered);
    }
}

impl<'a> TotalsWalk<'a> {
    /// Also says whether some rows that plainly say "Total" were proven by their figures, and others not.
    fn walk(file: &'a File<'a>, last: Option<u64>, trusts_hints: bool, job: &Job) -> Result<(Self, bool)> {
        let columns = AmountColumn::all(file.record_type, &file.mapped.plan);
        let start = Rc::new(Mark { rows: 0, sums: vec![Sums::default(); columns.len()] });
        let mut tally = TotalsWalk {
            file,
            columns,
            now: (*start).clone(),
            groups: vec![Group { at: start.clone(), is_major: true }],
            section: start.clone(),
            latest: (String::new(), (*start).clone()),
            proven: Vec::new(),
            totals: Vec::new(),
            unlisted: [0; 2],
            listed: [0; 2],
            notes: Vec::new(),
        };
        let (mut in_a_break, mut last_said, mut outcomes) = (false, false, [false; 2]);
        each_batch(file.original, &file.mapped.table, (job, STEP), |batch| {
            for row in batch.rows() {
                let seen = if file.sifter.placed_as(row).is_some() { Seen::Blank } else { file.sifter.look(row) };
                let said = (seen == Seen::Record).then(|| file.sifter.hint_of_a_total(row)).flatten();
                let hint = said.filter(|_| !tally.is_its_own(row, last_said));
                if let Some(label) = hint.or((Some(row.index) == last).then_some(TotalLabel::Grand)) {
                    let is_plain = hint.is_some_and(|label| label != TotalLabel::Named);
                    let is_proven = trusts_hints && is_plain || tally.adds_up(row, label);
                    outcomes[usize::from(is_proven)] |= is_plain;
                    if is_proven {
                        tally.proven.push(row.index);
                        tally.total(row, label);
                        continue;
                    }
                }
                match seen {
                    Seen::Total(label) => tally.total(row, label),
                    Seen::Footer if trailer_figure(row).is_some() => tally.total(row, TotalLabel::Grand),
                    Seen::Record | Seen::Filtered(_) => {
                        if std::mem::take(&mut in_a_break) {
                            tally.section = Rc::new(tally.now.clone());
                        }
                        let id = file.sifter.id(row);
                        if id != tally.latest.0 {
                            tally.latest = (id, tally.now.clone());
                        }
                        tally.now.rows += 1;
                        last_said = said.is_some();
                        add(file, &tally.columns, &mut tally.now.sums, row, seen != Seen::Record);
                    }
                    _ => in_a_break = true,
                }
            }
            Ok(())
        })?;
        Ok((tally, outcomes == [true; 2]))
    }

    fn read_total(&self, row: Row<'_>, label: TotalLabel) -> Total {
        let is_amount = |column: usize| self.columns.iter().any(|amount| amount.column == column);
        let texts = filled(row.cells).filter(|(column, _)| !is_amount(*column)).take(3);
        Total {
            row: row.index,
            label,
            stated: self.columns.iter().map(|column| column.stated(row, self.file.mark)).collect(),
            subjects: texts.flat_map(|(_, cell)| subjects(cell)).filter(|subject| !subject.is_empty()).collect(),
            at: Rc::new(self.now.clone()),
            counted: Vec::new(),
            agrees: false,
            is_of_the_file: false,
        }
    }

    /// The figure in "Total gross: $1,500.00" or "Total,1500.00", with the amount column that it is the total of.
    fn loose_figure(&self, row: Row<'_>) -> Option<(usize, [Option<Decimal>; 2])> {
        let mut cells: Vec<(usize, &str)> = filled(row.cells).take(4).collect();
        // A sentence is seldom in quotes, so its figure's own commas may have split it.
        let whole = cells.iter().map(|(_, cell)| *cell).collect::<Vec<_>>().join(",");
        if cells.first().is_some_and(|(_, first)| first.ends_with(|last: char| last.is_ascii_digit())) {
            cells = vec![(0, &whole)];
        }
        let (label, figure) = match cells[..] {
            _ if trailer_figure(row).is_some() => ("Total", trailer_figure(row)?),
            [(_, text)] => text.split_once([':', '=']).or_else(|| text.rsplit_once(' '))?,
            [(_, label), (column, figure)] if !self.file.sifter.holds_amounts(column) => (label, figure),
            _ => return None,
        };
        let measure = measure(label)?;
        // A plain "Total: 12" may be a count.
        let is_meant = measure != Measure::Unsaid || figure.contains(['.', ',', '$', '€', '£']);
        let has_money = self.columns.iter().any(|column| !column.is_clock);
        let is_clock = measure == Measure::Hours || measure == Measure::Unsaid && !has_money;
        let at = self.columns.iter().position(|column| column.is_clock == is_clock)?;
        (is_meant && self.columns[at].is_whole).then(|| (at, self.columns[at].readings(figure)))
    }

    /// Whether a row that says "Total" is a record whatever its figures: it begins an id like the last one, or goes on
    /// from a record that said the same.
    fn is_its_own(&self, row: Row<'_>, last_said: bool) -> bool {
        let (id, latest) = (self.file.sifter.id(row), &self.latest.0);
        let is_an_id = !id.is_empty() && total_label(&id).is_none() && (has_a_digit(&id) || !has_a_digit(latest));
        if id == *latest { last_said } else { is_an_id }
    }

    /// Whether a row's amounts are the sums of some rows above it. Two people may simply be paid the same, so one row is
    /// enough only if this one has no id of its own.
    fn adds_up(&self, row: Row<'_>, label: TotalLabel) -> bool {
        let mut total = self.read_total(row, label);
        let id = self.file.sifter.id(row);
        let has_no_id =
            id.is_empty() || id == self.latest.0 || total_label(&id).is_some_and(|it| it != TotalLabel::Named);
        let parts = self.groups.iter().rev().take(2).map(|group| &*group.at).chain([&self.latest.1, &*self.section]);
        let mut starts = parts.filter(|_| label != TotalLabel::Grand).chain([&*self.groups[0].at]);
        total.stated.iter().flatten().flatten().any(|stated| !stated.is_zero())
            && starts.any(|from| {
                self.now.rows - from.rows > u64::from(!has_no_id)
                    && total.try_rows(&self.columns, &from.sums, &self.now.sums)
            })
    }

    /// Takes "Total gross: $1,500.00" above the headings for a total of the whole file.
    fn check_titles(&mut self, start: &Mark) {
        for row in self.file.mapped.table.titles.rows() {
            let Some((_, label)) = filled(row.cells).next() else { continue };
            // "Total Pay 2025" names a report, and a payroll's cost has the employer's taxes in it.
            let has_figure = label.contains([':', '=', '$', '.']) || filled(row.cells).count() > 1;
            let is_cost = self.file.sifter.is_of_pay && label.to_lowercase().contains("cost");
            let says_total = has_figure && !is_cost && total_label(label).is_some();
            let Some((at, figure)) = self.loose_figure(row).filter(|(_, it)| says_total && *it != [None, None]) else {
                continue;
            };
            let mut total = self.read_total(row, TotalLabel::Grand);
            total.stated.fill([None, None]);
            (total.stated[at], total.is_of_the_file) = (figure, true);
            if !total.try_rows(&self.columns, &start.sums, &self.now.sums) {
                total.assume_rows(&start.sums, &self.now.sums);
            }
            self.totals.insert(0, total);
        }
    }

    fn total(&mut self, row: Row<'_>, label: TotalLabel) {
        let mut total = self.read_total(row, label);
        if total.stated_columns().next().is_none()
            && let Some((at, figure)) = self.loose_figure(row)
        {
            total.stated[at] = figure;
        }
        let is_unreadable = |(amount, stated): (&AmountColumn, &[Option<Decimal>; 2])| {
            *stated == [None, None]
                && (has_a_digit(row.cells.get(amount.column))
                    || matches!(row.kind(amount.column), CellKind::FormulaNoValue | CellKind::Error))
        };
        if self.notes.is_empty() && self.columns.iter().zip(&total.stated).any(is_unreadable) {
            self.notes.push(format!("A total on row {} has no readable figure, so it was not checked.", row.index));
        }
        if total.stated_columns().next().is_none() {
            return;
        }
        let at = total.at.clone();
        let (groups, columns) = (&self.groups, &self.columns);
        let nearest = groups.iter().rposition(|group| group.at.rows < at.rows).unwrap_or(0);
        let follows_a_total = groups.last().is_some_and(|group| group.at.rows == at.rows);
        // Straight after the subtotals, a plain "Total" is of all of them.
        let may_be_a_part = label != TotalLabel::Grand && !(label == TotalLabel::Plain && follows_a_total);
        let found = (nearest.saturating_sub(MOST_GROUPS)..=nearest)
            .rev()
            .filter(|&group| may_be_a_part || label == TotalLabel::Plain && groups[group].is_major)
            .chain([0])
            .find(|&group| total.try_rows(columns, &groups[group].at.sums, &at.sums));
        let may_be_a_section = matches!(label, TotalLabel::Part | TotalLabel::Named);
        let may_be_of_one = may_be_a_part && self.file.sifter.id(row) == self.latest.0;
        if found.is_none()
            && !(may_be_a_section && total.try_rows(columns, &self.section.sums, &at.sums))
            && !(may_be_of_one && total.try_rows(columns, &self.latest.1.sums, &at.sums))
        {
            total.assume_rows(&groups[if may_be_a_part { nearest } else { 0 }].at.sums, &at.sums);
        }
        total.is_of_the_file = found.map_or(!total.agrees && (nearest == 0 || !may_be_a_part), |group| group == 0);
        self.groups.truncate(found.unwrap_or(nearest) + 1);
        self.groups.push(Group { at, is_major: follows_a_total });
        self.keep(total);
    }

    /// A file may have a subtotal for each of 100,000 people. The first of each outcome are listed, and the latest.
    fn keep(&mut self, total: Total) {
        let outcome = |total: &Total| usize::from(total.holds_the_load());
        if let Some(last) = self.totals.last().map(outcome) {
            // Totals that stand above their rows all differ until the rows are read, so none of them is let go.
            let stand_above = self.totals[0].at.rows == 0;
            if self.listed[last] < [MOST_AGREEING, MOST_DIFFERING][last] || stand_above {
                self.listed[last] += 1;
            } else {
                self.unlisted[last] += 1;
                self.totals.pop();
            }
        }
        self.totals.push(total);
    }

    /// Tries the totals that do not agree against the rows below them, and marks those that cover the whole file.
    fn look_ahead(&mut self, start: &Mark) {
        let stand_above = self.totals.first().is_some_and(|first| first.at.rows == 0);
        let places: Vec<Rc<Mark>> = self.totals.iter().map(|total| total.at.clone()).collect();
        for total in &mut self.totals {
            let at = total.at.clone();
            total.is_of_the_file &= at.rows == self.now.rows;
            if total.agrees {
                continue;
            }
            let next = places.get(places.partition_point(|place| place.rows <= at.rows)).map_or(&self.now, |next| next);
            if total.try_rows(&self.columns, &start.sums, &self.now.sums) {
                total.is_of_the_file = true;
            } else if stand_above && !total.try_rows(&self.columns, &at.sums, &next.sums) {
                total.is_of_the_file = total.label == TotalLabel::Grand || places.len() == 1;
                let (from, to) = if total.is_of_the_file { (start, &self.now) } else { (&*at, next) };
                total.assume_rows(&from.sums, &to.sums);
            }
        }
    }

    /// Tries the rest against the rows that have the value they name, as "Total EUR" and "Kitchen total" do.
    fn look_by_subject(&mut self, job: &Job) -> Result<()> {
        let none = vec![Sums::default(); self.columns.len()];
        let open = || self.totals.iter().filter(|total| !total.agrees);
        // For each subject, its sums by the column in which it is found.
        let mut found: HashMap<String, HashMap<usize, Vec<Sums>>> =
            open().flat_map(|total| &total.subjects).map(|subject| (subject.clone(), HashMap::new())).collect();
        if found.is_empty() {
            return Ok(());
        }
        let file = self.file;
        each_batch(file.original, &file.mapped.table, (job, STEP), |batch| {
            for row in batch.rows() {
                let seen @ (Seen::Record | Seen::Filtered(_)) = file.sifter.look(row) else { continue };
                if self.proven.binary_search(&row.index).is_ok() {
                    continue;
                }
                for (column, cell) in filled(row.cells) {
                    if let Some(by_column) = found.get_mut(&fold(cell)) {
                        let sums = by_column.entry(column).or_insert_with(|| none.clone());
                        add(file, &self.columns, sums, row, seen != Seen::Record);
                    }
                }
            }
            Ok(())
        })?;
        for total in self.totals.iter_mut().filter(|total| !total.agrees) {
            let subjects = std::mem::take(&mut total.subjects);
            let mut candidates = subjects.iter().filter_map(|subject| found.get(subject)).flat_map(HashMap::values);
            total.is_of_the_file &= !candidates.any(|sums| total.try_rows(&self.columns, &none, sums));
        }
        Ok(())
    }

    fn report(mut self) -> Checked {
        let mut totals = Vec::new();
        let mut listed = [0; 2];
        for (nth, total) in self.totals.iter().enumerate() {
            let outcome = usize::from(total.holds_the_load());
            if listed[outcome] >= [MOST_AGREEING, MOST_DIFFERING][outcome] && nth + 1 < self.totals.len() {
                self.unlisted[outcome] += 1;
                continue;
            }
            listed[outcome] += 1;
            totals.extend(total.stated_columns().map(|at| self.describe(total, at)));
        }
        for (count, verb) in self.unlisted.into_iter().zip(["agree with", "do not agree with"]) {
            if count > 0 {
                self.notes.push(format!("Subtotals that {verb} their rows and are not listed: {count}."));
            }
        }
        Checked { totals, notes: self.notes, proven: self.proven }
    }

    fn describe(&self, total: &Total, at: usize) -> ControlTotal {
        let (column, counted) = (&self.columns[at], total.counted[at]);
        let field = &self.file.record_type.columns[column.field];
        let nearest = total.stated[at].iter().flatten().min_by_key(|stated| (*stated - counted.amount).abs());
        let stated = nearest.copied().unwrap_or_default();
        let agrees = total.fits(&self.columns, at, counted);
        let written = |amount: Decimal| {
            let mut text = String::new();
            write_amount(field, amount, &mut text);
            text
        };
        ControlTotal {
            label: format!("Row {}, {}", total.row, self.file.mapped.columns[column.column]),
            row: Some(total.row),
            field: (total.is_of_the_file && column.is_whole).then(|| field.name.clone()),
            stated: written(stated),
            counted: written(counted.amount),
            difference: written(if agrees { Decimal::ZERO } else { stated - counted.amount }),
            outcome: match (counted.unreadable, agrees) {
                (1.., _) => TotalOutcome::Unchecked,
                (0, true) => TotalOutcome::Agrees,
                (0, false) => TotalOutcome::Differs,
            },
        }
    }
}

/// A footer's count of rows, beside the records with or without the filtered rows.
pub(super) fn row_count(row: u64, stated: u64, records: u64, filtered: u64) -> ControlTotal {
    let counted = if stated == records { records } else { records + filtered };
    ControlTotal {
        label: format!("Row {row}, number of rows"),
        row: Some(row),
        field: None,
        stated: stated.to_string(),
        counted: counted.to_string(),
        difference: (i128::from(stated) - i128::from(counted)).to_string(),
        outcome: if stated == counted { TotalOutcome::Agrees } else { TotalOutcome::Differs },
    }
}
