//! A column for each day, or a pair of columns with each day's in and out times.

use chrono::NaiveDate;

use super::day_headings::{DayHeading, dates};
use super::lines::{Cell, Lines};
use super::shift::{HOURS, WORK_DATE};
use super::step::{Fitted, Need};
use super::unpivot::{Across, WideTable, unpivot};
use crate::model::data::{DateOrder, ShapeStep};
use crate::model::headings::Phrase;
use crate::model::problem::Result;
use crate::model::rows::CellPlace;
use crate::model::values::{clean, parse_date, quoted, spoken_date, trim};
use crate::read::{CellKind, Row};
use crate::shape::cells::{Content, filled_texts};
use crate::shape::outline::{KnownDays, Outline, misfit};
use crate::shape::title::{TitlePeriod, labelled_dates};

/// A column that is headed by a day.
struct DayColumn {
    column: usize,
    heading: DayHeading,
    written: Cell,
    /// The column of out times, where its own are in times.
    out: Option<usize>,
}

/// A column that gives each row its own week.
#[derive(Clone, Copy)]
struct WeekColumn {
    column: usize,
    is_the_end: bool,
}

struct Days {
    columns: Vec<DayColumn>,
    week_column: Option<WeekColumn>,
    of_the_file: KnownDays,
    /// For rows without a week of their own.
    dates: Option<Vec<NaiveDate>>,
}

fn dates_of(columns: &[DayColumn], known: &KnownDays) -> Option<Vec<NaiveDate>> {
    dates(&columns.iter().map(|day| day.heading.clone()).collect::<Vec<_>>(), known)
}

impl Across for Days {
    fn keys(&self, row: Row<'_>, nth: usize, out: &mut Lines) {
        let own = self.week_column.map(|WeekColumn { column, is_the_end }| {
            let week = KnownDays::of_cell(clean(row.cells.get(column)), is_the_end);
            dates_of(&self.columns, &KnownDays { order: self.of_the_file.order, ..week })
        });
        let written = &self.columns[nth].written;
        match own.as_ref().unwrap_or(&self.dates) {
            Some(days) => out.text(&days[nth].to_string(), CellKind::Text, written.origin),
            // Where the other lines have dates this is none, so the line is quarantined.
            None => out.text(&format!("Under {}", written.text), CellKind::Text, written.origin),
        }
    }

    fn take_headings(&mut self, row: Row<'_>) -> bool {
        let heading = |day: &DayColumn| {
            let cell = trim(row.cells.get(day.column));
            let is_no_figure = |heading: &DayHeading| {
                cell == day.written.text
                    || cell.contains('/')
                    || !heading.is_only_a_number() && Content::of(cell) != Content::Figure
            };
            DayHeading::of(split_direction(cell).0).filter(is_no_figure)
        };
        let Some(headings) = self.columns.iter().map(heading).collect::<Option<Vec<_>>>() else { return false };
        // A row of weekdays under the dates adds nothing to them.
        if headings[0].detail() >= self.columns[0].heading.detail() {
            for (day, heading) in self.columns.iter_mut().zip(headings) {
                (day.heading, day.written) = (heading.on(&day.heading), Cell::of(row, day.column));
            }
            self.dates = dates_of(&self.columns, &self.of_the_file);
        }
        true
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    In,
    Out,
}

/// `Mon In` as its day and its direction.
fn split_direction(heading: &str) -> (&str, Option<Direction>) {
    let Some((day, last)) = heading.rsplit_once([' ', '_']) else { return (heading, None) };
    let day = day.trim_end_matches("Time").trim_end_matches([' ', '-']);
    match Phrase::new(last) {
        last if last.has_any("in start") => (day, Some(Direction::In)),
        last if last.has_any("out end finish") => (day, Some(Direction::Out)),
        _ => (heading, None),
    }
}

fn day_columns(row: u64, cells: &[String]) -> Vec<DayColumn> {
    let mut days: Vec<DayColumn> = Vec::new();
    let mut awaits_its_out = false;
    for (column, cell) in cells.iter().enumerate() {
        let (day, direction) = split_direction(trim(cell));
        let Some(heading) = DayHeading::of(day) else { continue };
        match days.last_mut() {
            Some(last) if awaits_its_out && direction == Some(Direction::Out) => last.out = Some(column),
            _ => {
                let origin = CellPlace { row: row as u32, column: column as u16 };
                let written = Cell { text: trim(cell).to_owned(), kind: CellKind::Text, origin };
                days.push(DayColumn { column, heading, written, out: None });
            }
        }
        awaits_its_out = direction == Some(Direction::In);
    }
    days
}

/// The days in the headings, or in the row above or below them if that has their dates.
fn find(outline: &Outline) -> Vec<DayColumn> {
    let own = day_columns(outline.header_row, &outline.headers);
    let detail = |days: &[DayColumn]| days.iter().map(|day| day.heading.detail()).min().unwrap_or(0);
    let near = outline.head.rows.rows().filter(|row| row.index.abs_diff(outline.header_row) == 1);
    let mut others = near.map(|row| day_columns(row.index, &row.cells.to_strings()));
    let says_more = |days: &Vec<DayColumn>| {
        let is_a_date =
            |day: &DayColumn| day.written.text.contains('/') || Content::of(&day.written.text) != Content::Figure;
        days.len() >= 2
            && days.iter().map(|day| day.column).eq(own.iter().map(|day| day.column))
            && days.iter().all(is_a_date)
            && detail(days) > detail(&own).max(1)
    };
    let Some(dated) = others.find(says_more) else { return own };
    let join = |(dated, own): (DayColumn, DayColumn)| DayColumn {
        out: own.out,
        heading: dated.heading.on(&own.heading),
        ..dated
    };
    dated.into_iter().zip(own).map(join).collect()
}

/// The period in the title, else a week or a month that it names, else what a person has given.
fn known_days(outline: &Outline) -> KnownDays {
    let TitlePeriod { start, end, .. } = TitlePeriod::find(outline.titles.rows().map(|row| row.cells));
    let titles = || outline.titles.rows().map(|row| filled_texts(row.cells).collect::<Vec<_>>().join(" "));
    let week =
        || titles().flat_map(|title| labelled_dates(&title)).find(|(label, _)| label.has("week")).map(|(_, date)| date);
    let month = || {
        let first_day = |words: &[&str]| {
            let is_a_month = words[0].len() >= 3 && words[0].chars().all(char::is_alphabetic) && words[1].len() == 4;
            parse_date(&format!("1 {} {}", words[0], words[1]), Some(DateOrder::Dmy)).filter(|_| is_a_month)
        };
        titles().find_map(|title| {
            title
                .split([' ', ',', '-'])
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .windows(2)
                .find_map(first_day)
        })
    };
    match (start, end) {
        (None, None) if outline.given_days.start.is_some() || outline.given_days.end.is_some() => {
            outline.given_days.clone()
        }
        (None, None) => {
            KnownDays { start: week().or_else(|| Some(month()?.to_string())), ..outline.given_days.clone() }
        }
        (start, end) => KnownDays { start, end, from_year: None, order: outline.given_days.order },
    }
}

pub(super) fn recognise(outline: &Outline) -> Option<Need> {
    let days = find(outline);
    let fewest = match days.iter().map(|day| day.heading.detail()).min()? {
        _ if days.iter().any(|day| day.heading.is_only_a_number()) => 7,
        // "Sat" and "Sun" alone are rates of pay beside the ordinary hours.
        0 => 3,
        _ => 2,
    };
    (days.len() >= fewest).then_some(Need::IfFieldsLack)
}

pub(super) fn fit(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let columns = find(outline);
    let (Some(first), Some(last)) = (columns.first(), columns.last()) else {
        return Err(misfit("No heading is a date or a day of the week."));
    };
    let range = format!("{} to {}", quoted(&first.written.text), quoted(&last.written.text));
    let is_a_week = |&column: &usize| {
        let phrase = &outline.phrases[column];
        phrase.has_any("week period") && outline.holds(column, Content::Date) && first.heading.detail() < 3
    };
    let week_column = (0..outline.width()).find(is_a_week);
    let week_column = week_column.map(|column| WeekColumn { column, is_the_end: outline.phrases[column].has("end") });
    let of_the_file = known_days(outline);
    let dates = dates_of(&columns, &of_the_file);
    let evidence = match (&dates, week_column) {
        (_, Some(_)) => format!("Each figure under {range} becomes a line for its day in that row's week."),
        (Some(dates), _) => {
            format!("Each figure under {range} becomes a line for its day, from {}.", spoken_date(dates[0]))
        }
        (None, _) => format!("Each figure under {range} becomes a line. The file does not say which dates those are."),
    };
    let wide = WideTable {
        columns: columns.iter().map(|day| day.column).collect(),
        outs: columns.iter().map(|day| day.out).collect(),
        new_headings: &[if dates.is_some() || week_column.is_some() { WORK_DATE } else { "Column" }, HOURS],
        is_hours: true,
    };
    Ok(unpivot(step.clone(), outline, evidence, wide, Days { columns, week_column, of_the_file, dates }))
}
