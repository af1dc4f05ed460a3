//! A column for each day.

use chrono::NaiveDate;

use super::day_headings::{Anchor, DayHeading, dates};
use super::lines::{Cell, Lines};
use super::step::{Fitted, Need};
use super::unpivot::{Across, WideTable, unpivot};
use crate::model::data::{DateOrder, ShapeStep};
use crate::model::problem::Result;
use crate::model::rows::CellPlace;
use crate::model::values::{clean, find_date_range, parse_date, spoken_date, trim};
use crate::read::{CellKind, Row};
use crate::shape::cells::{Content, is_a_date};
use crate::shape::outline::{Outline, misfit};
use crate::shape::title::TitlePeriod;

/// A date that ties the headings to the calendar, as it is written.
#[derive(Clone)]
struct WrittenAnchor {
    text: String,
    anchor: fn(NaiveDate) -> Anchor,
}

struct Days {
    columns: Vec<usize>,
    headings: Vec<DayHeading>,
    written: Vec<Cell>,
    /// A column that gives each row its own week, with which end of the week that is.
    week_column: Option<(usize, fn(NaiveDate) -> Anchor)>,
    in_the_title: Option<WrittenAnchor>,
    /// For rows without a week of their own.
    dates: Option<Vec<NaiveDate>>,
    is_dated: bool,
}

impl Days {
    /// None also where the anchor can be read two ways, and the headings fit both.
    fn dates_from(&self, written: Option<&WrittenAnchor>) -> Option<Vec<NaiveDate>> {
        let Some(WrittenAnchor { text, anchor }) = written else { return dates(&self.headings, None) };
        let under = |order| {
            let day = parse_date(text, Some(order))?;
            let days = dates(&self.headings, Some(anchor(day)))?;
            let distance = days.iter().map(|it| (*it - day).num_days().abs()).min()?;
            Some((distance, days))
        };
        match (under(DateOrder::Mdy), under(DateOrder::Dmy)) {
            (Some(one), Some(other)) if one.0 == other.0 && one.1 != other.1 => None,
            (one, other) => {
                one.into_iter().chain(other).min().map(|(_, days)| days).or_else(|| dates(&self.headings, None))
            }
        }
    }
}

impl Across for Days {
    fn keys(&self, row: Row<'_>, nth: usize, out: &mut Lines) {
        let own = self.week_column.map(|(column, anchor)| {
            let text = clean(row.cells.get(column));
            self.dates_from(Some(&match find_date_range(text) {
                Some((start, _)) => WrittenAnchor { text: start, anchor: Anchor::Start },
                None => WrittenAnchor { text: text.to_owned(), anchor },
            }))
        });
        match own.as_ref().unwrap_or(&self.dates).as_ref().filter(|_| self.is_dated) {
            Some(days) => out.text(&days[nth].to_string(), CellKind::Text, self.written[nth].origin),
            // Under "Work date" this is no date, so the line is quarantined.
            None => out.cell(&self.written[nth]),
        }
    }

    fn take_headings(&mut self, row: Row<'_>) -> bool {
        let heading = |(&column, written): (&usize, &Cell)| {
            let cell = trim(row.cells.get(column));
            DayHeading::of(cell).filter(|heading| {
                cell == written.text
                    || !heading.is_only_a_number() && Content::of(cell) != Content::Figure
                    || cell.contains('/')
            })
        };
        let Some(headings) = self.columns.iter().zip(&self.written).map(heading).collect() else { return false };
        self.headings = headings;
        self.written = self.columns.iter().map(|&column| Cell::of(row, column)).collect();
        self.dates = self.dates_from(self.in_the_title.as_ref());
        true
    }
}

/// The columns that are headed by a day, from this row's cells.
fn day_columns(headers: &[String]) -> (Vec<usize>, Vec<DayHeading>) {
    let days = headers.iter().enumerate().filter_map(|(column, heading)| Some((column, DayHeading::of(heading)?)));
    days.unzip()
}

/// The row of the days: that of the headings, or the one above or below it if that says more, as a row of dates does
/// beside a row of weekdays.
fn day_row(outline: &Outline) -> (u64, Vec<String>) {
    let is_near = |row: &Row<'_>| row.index.abs_diff(outline.header_row) == 1;
    let says_more = |row: &Row<'_>| {
        let (columns, headings) = day_columns(&row.cells.to_strings());
        let own = day_columns(&outline.headers);
        columns.len() >= 2
            && columns.len() >= own.0.len()
            && columns.iter().all(|&at| {
                is_a_date(row.cells.get(at)) && Content::of(row.cells.get(at)) == Content::Date
                    || row.cells.get(at).contains('/')
            })
            && (dates(&headings, None).is_some() || !outline.headers[own.0.first().copied().unwrap_or(0)].contains('/'))
            && dates(&own.1, None).is_none()
    };
    let other = outline.head.rows.rows().filter(is_near).find(says_more);
    other.map_or((outline.header_row, outline.headers.clone()), |row| (row.index, row.cells.to_strings()))
}

pub(super) fn recognise(outline: &Outline) -> Option<Need> {
    let (columns, headings) = day_columns(&day_row(outline).1);
    let fewest = if headings.iter().any(DayHeading::is_only_a_number) { 7 } else { 2 };
    let is_named = |&column: &usize| column < outline.width();
    // "Sat" and "Sun" alone are rates of pay beside the ordinary hours.
    let is_a_week = columns.len() > 2 || dates(&headings, None).is_some();
    (columns.len() >= fewest && is_a_week && columns.iter().all(is_named)).then_some(Need::IfFieldsLack)
}

pub(super) fn fit(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let (row, cells) = day_row(outline);
    let (columns, headings) = day_columns(&cells[..cells.len().min(outline.width())]);
    let (Some(&first), Some(&last)) = (columns.first(), columns.last()) else {
        return Err(misfit("No heading is a date or a day of the week."));
    };
    let is_a_week = |&column: &usize| {
        !columns.contains(&column)
            && outline.phrases[column].has_any("week period date")
            && !outline.phrases[column].has_any("pay check hire birth")
            && outline.holds(column, Content::Date)
            || outline.phrases[column].has("period") && outline.holds(column, Content::Date)
    };
    let end_of = |column: usize| if outline.phrases[column].has("end") { Anchor::End } else { Anchor::Start };
    let title = TitlePeriod::find(outline.titles.rows().map(|row| row.cells));
    let start = title.start.map(|text| WrittenAnchor { text, anchor: Anchor::Start });
    let written = |&column: &usize| Cell {
        text: trim(&cells[column]).to_owned(),
        kind: CellKind::Text,
        origin: CellPlace { row: row as u32, column: column as u16 },
    };
    let mut days = Days {
        written: columns.iter().map(written).collect(),
        week_column: (0..outline.width())
            .find(is_a_week)
            .map(|column| (column, end_of(column)))
            .filter(|_| dates(&headings, None).is_none()),
        in_the_title: start.or(title.end.map(|text| WrittenAnchor { text, anchor: Anchor::End })),
        columns: columns.clone(),
        headings,
        dates: None,
        is_dated: false,
    };
    days.dates = days.dates_from(days.in_the_title.as_ref());
    days.is_dated = days.dates.is_some() || days.week_column.is_some();
    let range = format!("\"{}\" to \"{}\"", trim(&cells[first]), trim(&cells[last]));
    let evidence = match &days.dates {
        Some(dates) => format!("Each figure under {range} becomes a line for its day, from {}.", spoken_date(dates[0])),
        None if days.is_dated => format!("Each figure under {range} becomes a line for its day in that row's week."),
        None => format!("Each figure under {range} becomes a line. The file does not say which dates those are."),
    };
    let new_headings = &[if days.is_dated { "Work date" } else { "Column" }, "Hours worked"];
    Ok(unpivot(step.clone(), outline, evidence, WideTable { columns, new_headings, is_hours: true }, days))
}
