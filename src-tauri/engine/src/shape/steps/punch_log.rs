//! One punch on each row, in any order, paired into hours. Each pair becomes a line on the row of its in punch.

use std::collections::HashMap;

use super::caption::ID;
use super::lines::{Cell, Lines};
use super::pairing::{Direction, Lack, Outcome, Punch, pair};
use super::shift::{HOURS, NoHours, WORK_DATE, day_count, hours_cell};
use super::step::{Fitted, Need, Reshaper, RowWidth, with_headings};
use crate::model::data::{AsideKind, ColumnUse, DateOrder, ShapeStep};
use crate::model::headings::fold;
use crate::model::problem::Result;
use crate::model::rows::{Aside, CellPlace, Mark};
use crate::model::values::{ClockTime, SECONDS_IN_A_DAY, clean, quoted, read_clock_time};
use crate::model::word_lists::word_lists;
use crate::read::{CellKind, Row};
use crate::shape::cells::{Content, is_vacant};
use crate::shape::outline::{Outline, is_heading_row, misfit, says_total};

word_lists!(WORDS, "shapes.txt": in_punches, out_punches, unmarked_punches, badge_headings);

const OUT: Aside = Aside { kind: AsideKind::Filler, label: "Out punches, counted with their in punch" };
const REPEAT: Aside = Aside { kind: AsideKind::Filler, label: "Punches repeated within two minutes" };

struct Columns {
    person: Vec<usize>,
    date: Option<usize>,
    time: usize,
    direction: Option<usize>,
}

/// Numbers each distinct text, so that a million punches need not each hold theirs.
#[derive(Default)]
struct Interner {
    numbers: HashMap<String, u32>,
    texts: Vec<String>,
}

impl Interner {
    fn number(&mut self, text: &str) -> u32 {
        self.numbers.get(text).copied().unwrap_or_else(|| {
            self.texts.push(text.to_owned());
            *self.numbers.entry(text.to_owned()).or_insert(self.texts.len() as u32 - 1)
        })
    }
}

struct PunchLog {
    headers: Vec<String>,
    width: RowWidth,
    columns: Columns,
    people: Interner,
    dates: Interner,
    directions: HashMap<String, Option<Direction>>,
    /// In order of row, once they are paired.
    punches: Vec<Punch>,
    /// The next of them to be taken. None until they are paired.
    next: Option<usize>,
}

/// None for a word that is not known, which must not be taken for either.
fn direction(cell: &str) -> Option<Direction> {
    match fold(cell) {
        word if WORDS.in_punches.has(&word) => Some(Direction::In),
        word if WORDS.out_punches.has(&word) => Some(Direction::Out),
        word => (word.is_empty() || WORDS.unmarked_punches.has(&word)).then_some(Direction::Unmarked),
    }
}

impl PunchLog {
    fn moment<'r>(&self, row: Row<'r>) -> Option<(&'r str, ClockTime<'r>)> {
        let time = read_clock_time(row.cells.get(self.columns.time))?;
        Some((time.date.or_else(|| Some(clean(row.cells.get(self.columns.date?))))?, time))
    }

    /// Puts each punch on the calendar, and pairs them.
    fn settle(&mut self) {
        let days = |order| self.dates.texts.iter().map(|date| day_count(date, order)).collect::<Vec<_>>();
        // The order that reads the most dates, and then puts them closest together. It serves only to sort the punches:
        // the lines keep their dates as written.
        let misfit = |days: &Vec<Option<i64>>| {
            let read = || days.iter().flatten();
            (days.len() - read().count(), read().max().zip(read().min()).map(|(last, first)| last - first))
        };
        let days = [DateOrder::Mdy, DateOrder::Dmy].map(days).into_iter().min_by_key(misfit).unwrap_or_default();
        self.punches.retain(|punch| days[punch.date as usize].is_some());
        for punch in &mut self.punches {
            punch.time += days[punch.date as usize].unwrap_or(0) * SECONDS_IN_A_DAY;
        }
        self.punches.sort_unstable_by_key(|punch| (punch.person, punch.instant(), punch.direction, punch.row));
        self.punches.chunk_by_mut(|one, other| one.person == other.person).for_each(pair);
        self.punches.sort_unstable_by_key(|punch| punch.row);
    }

    fn write(&self, row: Row<'_>, date: &str, out_punch: &Cell, seconds: Result<i64, NoHours>, out: &mut Lines) {
        let time = row.origin(self.columns.time);
        out.copy(row, 0..self.width.columns);
        out.text(date, CellKind::Text, self.columns.date.map_or(time, |column| row.origin(column)));
        out.cell(out_punch);
        out.cell(&hours_cell(seconds, time));
        out.end(row, Some(Mark::Record));
    }

    /// Why a row that is meant as a punch was none.
    fn flaw(&self, row: Row<'_>) -> NoHours {
        let cell = |column: usize| quoted(clean(row.cells.get(column)));
        match (self.moment(row), self.columns.direction) {
            (Some(_), Some(column)) if direction(row.cells.get(column)).is_none() => NoHours::NoDirection(cell(column)),
            (Some((date, _)), _) => NoHours::NotADate(quoted(date)),
            (None, _) => NoHours::NotATime(cell(self.columns.time)),
        }
    }
}

impl Reshaper for PunchLog {
    fn look_ahead(&mut self, row: Row<'_>) {
        let Some((date, time)) = self.moment(row).filter(|_| !self.width.is_ragged(row)) else { return };
        let word = self.columns.direction.map_or("", |column| row.cells.get(column));
        let known = self.directions.get(word).copied();
        let Some(direction) =
            known.unwrap_or_else(|| *self.directions.entry(word.to_owned()).or_insert(direction(word)))
        else {
            return;
        };
        let person =
            self.columns.person.iter().map(|&column| clean(row.cells.get(column))).collect::<Vec<_>>().join("\0");
        self.punches.push(Punch {
            row: row.index as u32,
            person: self.people.number(&person),
            time: time.seconds,
            offset: time.offset.unwrap_or(0) as i32,
            date: self.dates.number(date),
            direction,
            outcome: Outcome::Lacks(Lack::Out),
        });
    }

    fn take(&mut self, row: Row<'_>, out: &mut Lines) -> Result<()> {
        if self.next.is_none() {
            self.settle();
        }
        let next = self.next.get_or_insert(0);
        let Some(&punch) = self.punches.get(*next).filter(|punch| u64::from(punch.row) == row.index) else {
            let is_meant = [self.columns.time]
                .iter()
                .chain(&self.columns.person)
                .filter(|&&at| !is_vacant(row.cells.get(at)))
                .count()
                > 1
                || self.columns.direction.is_some_and(|column| !is_vacant(row.cells.get(column)));
            if !is_meant || self.width.is_ragged(row) || says_total(row) || is_heading_row(&self.headers, row) {
                out.pass_ragged(row, self.width.columns);
            } else {
                self.write(
                    row,
                    self.moment(row).map_or("", |(date, _)| date),
                    &Cell::default(),
                    Err(self.flaw(row)),
                    out,
                );
            }
            return Ok(());
        };
        *next += 1;
        match punch.outcome {
            Outcome::Ends => out.set_aside(row, &OUT),
            Outcome::Repeats => out.set_aside(row, &REPEAT),
            Outcome::Lacks(lack) => {
                self.write(row, &self.dates.texts[punch.date as usize], &Cell::default(), Err(lack.into()), out)
            }
            Outcome::Starts { out_row, seconds, date } => {
                let found = self.punches.binary_search_by_key(&out_row, |punch| punch.row);
                let time = found.map_or(0, |at| self.punches[at].time).rem_euclid(SECONDS_IN_A_DAY);
                let out_punch = Cell {
                    text: format!("{:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60),
                    kind: CellKind::Text,
                    origin: CellPlace { row: out_row, column: row.origin(self.columns.time).column },
                };
                self.write(row, &self.dates.texts[date as usize], &out_punch, Ok(seconds.into()), out);
            }
        }
        Ok(())
    }
}

/// The columns that the headings and the values point to, by use.
fn find(outline: &Outline, usage: ColumnUse) -> Vec<usize> {
    let all = || 0..outline.width();
    let is_a_time = |&column: &usize| {
        let phrase = &outline.phrases[column];
        let is_written_so = |cell: &str| cell.contains(':') && read_clock_time(cell).is_some();
        outline.mostly(column, is_written_so)
            && !phrase.has_any("hours duration total scheduled modified created period")
            && outline.values(column).any(|cell| read_clock_time(cell).is_some_and(|time| time.seconds > 0))
    };
    match usage {
        ColumnUse::Time => all().filter(is_a_time).collect(),
        ColumnUse::Date => {
            let is_a_date = |&at: &usize| {
                outline.holds(at, Content::Date)
                    && !is_a_time(&at)
                    && !outline.phrases[at].has_any("period pay check hire birth")
            };
            all().find(is_a_date).into_iter().collect()
        }
        ColumnUse::Direction => {
            let says = |&column: &usize| {
                let has = |wanted| outline.values(column).any(|cell| direction(cell) == Some(wanted));
                let is_digits = outline.holds(column, Content::Figure);
                let is_headed = outline.phrases[column].has_any("in out status state clock")
                    || outline.headers[column].to_lowercase().contains("direction");
                // At a large employer the first rows are all of one morning or one evening.
                let is_plain = is_headed && !is_digits && (has(Direction::In) || has(Direction::Out));
                outline.mostly(column, |cell| direction(cell).is_some())
                    && (is_plain || has(Direction::In) && has(Direction::Out))
                    && (is_headed || !is_digits || outline.has_no_headings())
            };
            all().find(says).into_iter().collect()
        }
        _ => {
            let is_filled = |&column: &usize| outline.values(column).count() * 10 >= outline.records().count() * 8;
            let people: Vec<usize> = all()
                .filter(|&at| {
                    outline.names_people(at)
                        || outline.phrases[at].has_any("pin")
                        || WORDS.badge_headings.has(&fold(&outline.headers[at]))
                })
                .filter(is_filled)
                .collect();
            if outline.has_no_headings() {
                return vec![0];
            }
            // An id, unless it is the punch's own, and else every part of the name.
            let repeats = |&column: &usize| {
                outline
                    .values(column)
                    .enumerate()
                    .any(|(at, cell)| outline.values(column).take(at).any(|other| other == cell))
            };
            // Where nobody punches twice in the first rows, only a bare "ID" is taken for the punch's own.
            let any_repeats = people.iter().any(repeats);
            let is_a_persons =
                |at: &usize| if any_repeats { repeats(at) } else { outline.phrases[*at].words != ["id"] };
            let people: Vec<usize> = people.into_iter().filter(is_a_persons).collect();
            let id = people.iter().copied().find(|&at| !outline.phrases[at].has_any("name first last"));
            id.map_or(people, |id| vec![id])
        }
    }
}

pub(super) fn recognise(outline: &Outline) -> Option<Need> {
    let [time] = find(outline, ColumnUse::Time)[..] else { return None };
    let is_dated = outline.mostly(time, |cell| read_clock_time(cell).is_some_and(|time| time.date.is_some()));
    let has_direction = !find(outline, ColumnUse::Direction).is_empty();
    let has_people = !find(outline, ColumnUse::Person).is_empty();
    // Beside a date, a "Time" of 8:00 may be a length of time. In and out, or a clock's own heading, says that it is not.
    let says_clock = outline.phrases[time].has("clock")
        || outline
            .values(time)
            .any(|cell| read_clock_time(cell).is_some_and(|it| it.is_certain && it.seconds >= 15 * 3600));
    let has_days = is_dated || !find(outline, ColumnUse::Date).is_empty();
    match (has_people && has_days, has_direction) {
        (true, true) if !is_dated && outline.phrases[time].words == ["time"] => Some(Need::Certain),
        (true, _) if has_direction || is_dated || says_clock => Some(Need::IfFieldsLack),
        _ => None,
    }
}

pub(super) fn fit(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let mut step = step.clone();
    let mut settle = |usage| -> Result<Vec<usize>> {
        let columns = outline.chosen(&step, usage)?.unwrap_or_else(|| find(outline, usage));
        outline.record(&mut step, usage, &columns);
        Ok(columns)
    };
    let (person, times) = (settle(ColumnUse::Person)?, settle(ColumnUse::Time)?);
    let (date, direction) = (settle(ColumnUse::Date)?.first().copied(), settle(ColumnUse::Direction)?.first().copied());
    let (Some(&time), false) = (times.first(), person.is_empty()) else {
        return Err(misfit("Choose the column that says whose punch it is, and the one with its time."));
    };
    let how = match direction {
        Some(column) => format!("as {} says", outline.listed(&[column])),
        None => "by turns within each day, since nothing says which is in and which is out".to_owned(),
    };
    let evidence = format!(
        "The punches under {} are paired for each {}, {how}. A punch without a partner is quarantined.",
        outline.listed(&[time]),
        outline.listed(&person)
    );
    let mut headers = outline.headers.clone();
    if let ([column], true) = (&person[..], outline.has_no_headings()) {
        headers[*column] = ID.to_owned();
    }
    let reshaper = PunchLog {
        headers: outline.headers.clone(),
        width: RowWidth::of(outline),
        columns: Columns { person, date, time, direction },
        people: Interner::default(),
        dates: Interner::default(),
        directions: HashMap::new(),
        punches: Vec::new(),
        next: None,
    };
    let headers = with_headings(&headers, &[WORK_DATE, "Out punch", HOURS]);
    Ok(Fitted { looks_ahead: true, ..Fitted::new(step, evidence, headers, reshaper) })
}
