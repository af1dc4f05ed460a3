//! Group rows: `Kitchen (2)`, or an employee's name, above the lines that belong to it. The label is filled down, and
//! the figures are control totals.

use super::caption::{CaptionColumns, CaptionValue, NAME, Unlabelled, read_caption, without_count};
use super::group_sign::{GroupFinder, GroupRow, SIGNS};
use super::lines::{Cell, Lines};
use super::step::{Fitted, Need, Reshaper, RowWidth, with_headings};
use crate::model::cells::Cells;
use crate::model::data::{AsideKind, ColumnUse, GroupSign, ShapeStep};
use crate::model::problem::Result;
use crate::model::rows::{Aside, Covers, Mark};
use crate::model::values::{quoted, trim};
use crate::read::Row;
use crate::shape::cells::{Content, filled, is_vacant, is_written_date};
use crate::shape::outline::{Outline, is_heading_row, misfit, says_total};

const LABEL: Aside = Aside { kind: AsideKind::Title, label: "Names of groups" };

struct GroupRows {
    headers: Vec<String>,
    width: RowWidth,
    finder: GroupFinder,
    /// The columns that only groups' rows fill, each with the present group's cell.
    own_columns: Vec<(usize, Cell)>,
    /// For the labels that stand in a column which the lines use for something else.
    captions: CaptionColumns,
    /// The depth of the groups that are people, if the lines do not say whose they are.
    depth_of_people: Option<u16>,
}

impl GroupRows {
    fn may_be_a_record(&self, row: Row<'_>) -> bool {
        row.cells.joined().chars().any(char::is_alphanumeric) && !says_total(row) && !is_heading_row(&self.headers, row)
    }

    /// What a group's label adds to its lines, where it has no column of its own.
    fn caption(&self, row: Row<'_>, group: GroupRow) -> Vec<CaptionValue> {
        if self.finder.sign == GroupSign::All || self.own_columns.iter().any(|(column, _)| *column == group.label) {
            return Vec::new();
        }
        let text = trim(row.cells.get(group.label));
        let text = if self.finder.sign == GroupSign::Count { without_count(text) } else { text };
        let cells: Cells = (0..=group.label).map(|column| if column == group.label { text } else { "" }).collect();
        let unlabelled = if self.depth_of_people == Some(group.depth) { Unlabelled::Person } else { Unlabelled::Group };
        read_caption(Row { cells: cells.line(), ..row }, unlabelled)
    }

    fn begin_group(&mut self, row: Row<'_>, group: GroupRow) {
        self.captions.set(&self.caption(row, group));
        for (column, cell) in self.own_columns.iter_mut().filter(|(column, _)| *column >= group.label) {
            *cell = Cell::of(row, *column);
            if self.finder.sign == GroupSign::Count {
                cell.text.truncate(without_count(&cell.text).len());
            }
        }
    }
}

impl Reshaper for GroupRows {
    fn take(&mut self, row: Row<'_>, out: &mut Lines) -> Result<()> {
        if !self.may_be_a_record(row) || self.width.is_too_long(row) {
            out.pass_ragged(row, self.width.columns);
        } else if let Some(group) = self.finder.group_row(row) {
            self.begin_group(row, group);
            let total = Mark::Total(Covers::Group { depth: group.depth });
            out.pass(Row { mark: Some(if self.finder.has_figures(row) { total } else { Mark::Aside(&LABEL) }), ..row });
        } else if self.width.is_ragged(row) || filled(row.cells).nth(1).is_none() {
            out.pass(row);
        } else {
            // A row of figures alone may be a total that does not say so, and must not be given to anyone.
            let is_a_line = filled(row.cells).any(|(column, _)| !self.finder.amounts.contains(&column));
            for column in 0..self.width.columns {
                match self.own_columns.iter().find(|(own, _)| *own == column) {
                    Some((_, cell)) if is_a_line && is_vacant(row.cells.get(column)) => out.cell(cell),
                    _ => out.copy(row, [column]),
                }
            }
            self.captions.cells.iter().filter(|_| is_a_line).for_each(|cell| out.cell(cell));
            out.end(row, None);
        }
        Ok(())
    }
}

/// The sign by which the first lines fall into groups, if there is one.
fn find(outline: &Outline) -> Option<(GroupFinder, Need)> {
    SIGNS.into_iter().find_map(|sign| {
        let finder = GroupFinder::new(sign, outline, None);
        let seen = finder.evidence(outline);
        let mostly_agree = seen.agreeing * 2 >= seen.with_figures;
        let lacks_a_day_or_an_id = finder
            .details
            .iter()
            .any(|&at| outline.holds(at, Content::Date) || finder.ids.is_some_and(|ids| ids.column == at));
        let is_proved = match sign {
            GroupSign::Count => seen.counted * 2 > seen.groups && (seen.groups > 1 && seen.leads || seen.agreeing > 0),
            GroupSign::NoId => seen.agreeing_over_several > 0 && mostly_agree,
            // Only the sums say so, so every group but the odd one must agree.
            GroupSign::Sums => {
                seen.with_an_id == 0
                    && seen.groups > 1
                    && seen.agreeing_over_unlike > 0
                    && seen.agreeing + seen.groups / 4 >= seen.groups
            }
            GroupSign::NoDetails if seen.with_figures > 0 => {
                let by_sums = seen.agreeing_over_unlike > 0 && seen.with_an_id == 0;
                seen.leads
                    && mostly_agree
                    && (lacks_a_day_or_an_id && (seen.agreeing > 1 || seen.agreeing_over_several > 0) || by_sums)
            }
            _ => seen.leads && mostly_agree,
        };
        let need = if seen.with_figures > 0 { Need::Certain } else { Need::IfFieldsLack };
        (seen.groups > 0 && seen.empty * 2 < seen.groups && is_proved).then_some((finder, need))
    })
}

pub(super) fn recognise(outline: &Outline) -> Option<Need> {
    find(outline).map(|(_, need)| need)
}

pub(super) fn fit(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let details = outline.chosen(step, ColumnUse::Detail)?.filter(|columns| !columns.is_empty());
    let finder = match step.told_by.or(details.as_ref().map(|_| GroupSign::NoDetails)) {
        Some(sign) => GroupFinder::new(sign, outline, details),
        None => find(outline).map(|(finder, _)| finder).ok_or_else(|| {
            misfit("Nothing tells the rows of groups from their lines: no count, indent, blank detail or sum.")
        })?,
    };
    let mut step = ShapeStep { told_by: Some(finder.sign), ..step.clone() };
    if finder.sign == GroupSign::NoDetails {
        outline.record(&mut step, ColumnUse::Detail, &finder.details);
    }
    let mut trial = finder.clone();
    let (mut groups, mut lines) = (Vec::new(), Vec::new());
    for row in outline.records() {
        match trial.group_row(row) {
            Some(group) => groups.push((row, group)),
            None => lines.push(row),
        }
    }
    let is_blank_in = |column: usize, row: &Row<'_>| is_vacant(row.cells.get(column));
    let is_own = |&column: &usize| {
        !finder.amounts.contains(&column)
            && lines.iter().filter(|row| is_blank_in(column, row)).count() * 10 >= lines.len() * 9
            && !groups.iter().all(|(row, _)| is_blank_in(column, row))
    };
    let own_columns: Vec<(usize, Cell)> = (0..outline.width()).filter(is_own).map(|at| (at, Cell::default())).collect();
    let unheaded =
        own_columns.iter().map(|(column, _)| *column).rfind(|&column| trim(&outline.headers[column]).is_empty());
    let holds_people =
        |column: usize| outline.names_people(column) && !lines.iter().any(|row| is_written_date(row.cells.get(column)));
    let lines_have_people = (0..outline.width()).any(|at| holds_people(at) && outline.values(at).next().is_some());
    let mut reshaper = GroupRows {
        headers: outline.headers.clone(),
        width: RowWidth::of(outline),
        depth_of_people: groups.iter().map(|(_, group)| group.depth).max().filter(|_| !lines_have_people),
        finder,
        own_columns,
        captions: CaptionColumns::default(),
    };
    for &(row, group) in &groups {
        reshaper.captions.add_columns(&reshaper.caption(row, group));
    }
    let evidence = match groups.first() {
        None => "The first rows have no groups.".to_owned(),
        Some((row, group)) => {
            let figures = if reshaper.finder.has_figures(*row) {
                " Its figures are checked against theirs, and are not paid."
            } else {
                ""
            };
            let label = quoted(trim(row.cells.get(group.label)));
            format!("Row {}, {label}, stands for the rows below it.{figures}", row.index)
        }
    };
    let added: Vec<&str> = reshaper.captions.headings.iter().map(String::as_str).collect();
    let mut headers = with_headings(&outline.headers, &added);
    if let Some(column) = unheaded.filter(|_| !lines_have_people) {
        headers[column] = NAME.to_owned();
    }
    // A pivot table has one heading for the people and for their days.
    let has_days_first = !lines.is_empty() && lines.iter().all(|row| is_written_date(row.cells.get(0)));
    if has_days_first && groups.iter().all(|(_, group)| group.label == 0) && !outline.phrases[0].has("date") {
        headers[0] = "Date".to_owned();
    }
    Ok(Fitted::new(step, evidence, headers, reshaper))
}
