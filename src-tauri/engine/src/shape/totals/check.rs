//! Checks every total and count that a file states against the rows that it covers.

use std::collections::HashMap;
use std::rc::Rc;

use super::amounts::AmountColumn;
use super::reader::{EnteredAmounts, FigureReader};
use super::sums::{Position, Span};
use super::total::Total;
use super::walk::TotalsWalk;
use super::{counts, listing};
use crate::model::data::{ControlTotal, DecimalMark, TotalOutcome};
use crate::model::headings::fold;
use crate::model::job::Job;
use crate::model::line_id::LineId;
use crate::model::problem::Result;
use crate::model::rows::Mark;
use crate::read::Row;
use crate::shape::cells::filled;
use crate::shape::rows::classifier::{RowKind, TOTAL};
use crate::shape::rows::labels::{TotalLabel, is_of_another_time, total_label};
use crate::shape::rows::survey::{MappedFile, RowSurvey};

const STEP: &str = "Checking the file's totals";

/// Also sets aside, in `survey`, the rows that their figures show to be totals.
pub(crate) fn check_totals(
    file: MappedFile<'_>,
    survey: &mut RowSurvey,
    mark: Option<DecimalMark>,
    entered: &EnteredAmounts,
    job: &Job,
) -> Result<Vec<ControlTotal>> {
    if !survey.has_totals {
        return Ok(Vec::new());
    }
    let columns = AmountColumn::all(file.record_type, file.plan);
    let reader = FigureReader { classifier: &survey.classifier, columns, mark, entered };
    let mut walk = TotalsWalk::new(&reader, survey.unlabelled_total);
    let is_a_record = |title: &Row<'_>| survey.classifier.ruling(*title) == Some(Mark::Record);
    file.table.titles.rows().filter(is_a_record).for_each(|row| walk.see(row));
    file.table.each_batch(file.original, job, STEP, |batch| {
        batch.rows().for_each(|row| walk.see(row));
        Ok(())
    })?;
    walk.finish();

    let TotalsWalk { start, now, mut totals, mut unlisted, mut notes, proven, count_footers, rows, .. } = walk;
    let whole_file = Span { from: &start, to: &now };
    try_rows_below(&reader, &mut totals, whole_file);
    try_subjects(file, &reader, &mut totals, &proven, job)?;
    notes.extend(drop_other_years(&mut totals));
    totals.extend(totals_in_the_title(file, &reader, whole_file));

    let mut listed = listing::list(file, &reader.columns, totals, &mut unlisted);
    listed.extend(counts::check(&count_footers, rows, &mut unlisted));
    survey.ending.notes.extend(notes.into_iter().chain(unlisted.notes()));
    survey.classifier.rulings.extend(proven.into_iter().map(|line| (line, Mark::Aside(&TOTAL))));
    // A last line that agrees with all the rows shows that none is missing, even if it is short and has no line end.
    survey.ending.cut_short &= !listed.iter().any(|total| {
        total.row == Some(survey.last_line) && total.field.is_some() && total.outcome == TotalOutcome::Agrees
    });
    Ok(listed)
}

/// Tries the totals that do not agree against the rows below them, and marks those that cover the whole file.
fn try_rows_below(reader: &FigureReader<'_>, totals: &mut [Total], whole_file: Span<'_>) {
    let mut unsettled: Vec<&mut Total> = totals.iter_mut().filter(|total| !total.is_settled).collect();
    let places: Vec<Rc<Position>> = unsettled.iter().map(|total| total.at.clone()).collect();
    let stand_above = places.first().is_some_and(|first| first.rows == 0);
    for (total, from) in unsettled.iter_mut().zip(&places) {
        total.is_of_the_file &= from.rows == whole_file.to.rows;
        if total.agrees {
            continue;
        }
        let next = places.get(places.partition_point(|place| place.rows <= from.rows));
        let below = Span { from, to: next.map_or(whole_file.to, |next| next) };
        if total.try_rows(&reader.columns, whole_file) {
            total.is_of_the_file = true;
        } else if stand_above && !total.try_rows(&reader.columns, below) {
            total.is_of_the_file = total.label == TotalLabel::Grand || places.len() == 1;
            let rows = if total.is_of_the_file { whole_file } else { below };
            total.assume_rows(rows);
        }
    }
}

/// Tries the rest against the rows that have the value they name, as "Total EUR" and "Kitchen total" do.
fn try_subjects(
    file: MappedFile<'_>,
    reader: &FigureReader<'_>,
    totals: &mut [Total],
    proven: &[u64],
    job: &Job,
) -> Result<()> {
    let is_open = |total: &Total| !total.agrees && !total.is_settled;
    let start = Position::start(reader.columns.len());
    // For each subject, the sums of its rows by the column in which it is found.
    let subjects = totals.iter().filter(|total| is_open(total)).flat_map(|total| &total.subjects);
    let mut found: HashMap<String, HashMap<usize, Position>> =
        subjects.map(|subject| (subject.clone(), HashMap::new())).collect();
    if found.is_empty() {
        return Ok(());
    }
    file.table.each_batch(file.original, job, STEP, |batch| {
        for row in batch.rows().filter(|row| proven.binary_search(&row.index).is_err()) {
            let kind @ (RowKind::Record | RowKind::Filtered(_)) = reader.classifier.kind_of(row) else { continue };
            for (column, cell) in filled(row.cells) {
                if let Some(by_column) = found.get_mut(&fold(cell)) {
                    reader.count(row, kind, by_column.entry(column).or_insert_with(|| start.clone()));
                }
            }
        }
        Ok(())
    })?;
    for total in totals.iter_mut().filter(|total| is_open(total)) {
        let subjects = std::mem::take(&mut total.subjects);
        let mut candidates = subjects.iter().filter_map(|subject| found.get(subject)).flat_map(HashMap::values);
        total.is_of_the_file &= !candidates.any(|to| total.try_rows(&reader.columns, Span { from: &start, to }));
    }
    Ok(())
}

/// Where a total agrees with the whole file, one that names an earlier year is there for comparison. Gives a note for
/// each.
fn drop_other_years(totals: &mut Vec<Total>) -> Vec<String> {
    let Some(own) = totals.iter().find(|total| total.agrees && total.is_of_the_file) else { return Vec::new() };
    let own_year = own.year.unwrap_or(u16::MAX);
    let others = totals.extract_if(.., |total| !total.agrees && total.year.is_some_and(|year| year < own_year));
    let note = |total: Total| {
        format!("A total on row {} is of another year, so it was not checked.", LineId::from(total.line))
    };
    others.map(note).collect()
}

/// "Total gross: $1,500.00" above the headings is a total of the whole file.
fn totals_in_the_title(file: MappedFile<'_>, reader: &FigureReader<'_>, whole_file: Span<'_>) -> Vec<Total> {
    let mut totals = Vec::new();
    for row in file.table.titles.rows().filter(|row| reader.classifier.ruling(*row).is_none()) {
        let Some((_, label)) = filled(row.cells).next() else { continue };
        // "Total Pay 2025" names a report, and a payroll's cost has the employer's taxes in it.
        let has_figure = label.contains([':', '=', '$', '.']) || filled(row.cells).count() > 1;
        let is_cost = reader.classifier.is_of_pay && label.to_lowercase().contains("cost");
        let says_total = has_figure && !is_cost && total_label(label).is_some() && !is_of_another_time(label);
        let mut total = reader.total(row, TotalLabel::Grand, whole_file.to);
        if says_total && reader.take_loose_figure(row, &mut total) {
            total.settle(&reader.columns, whole_file);
            totals.push(Total { is_of_the_file: true, ..total });
        }
    }
    totals
}
