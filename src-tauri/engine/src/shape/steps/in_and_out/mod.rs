//! In and out times on a row, with any unpaid breaks, into hours.

mod columns;

use rust_decimal::Decimal;

use self::columns::{Found, TimePair, find, is_a_break_time};
use super::lines::{Cell, Lines};
use super::shift::{HOURS, NoHours, Shift, TimeFormat, WORK_DATE, hours_cell, is_no_work, times_in_one_cell, times_of};
use super::step::{Fitted, Need, Reshaper, RowWidth, with_headings};
use crate::model::data::{AsideKind, ColumnUse, DecimalMark, ShapeStep};
use crate::model::headings::Phrase;
use crate::model::problem::Result;
use crate::model::rows::{Aside, Mark};
use crate::model::values::{ClockTime, clean, parse_number, quoted, read_clock_time};
use crate::model::word_lists::word_lists;
use crate::read::Row;
use crate::shape::cells::{Content, is_vacant};
use crate::shape::outline::{Outline, is_heading_row, misfit, says_total};

word_lists!(WORDS, "shapes.txt": yes, no);

const NO_PUNCHES: Aside = Aside { kind: AsideKind::Blank, label: "Days without punches" };

/// A column with the length of a break.
struct BreakLength {
    column: usize,
    /// What a bare number counts.
    seconds_each: i64,
    /// The seconds that "Yes" stands for, under a heading such as "30 min lunch taken?".
    if_taken: Option<i64>,
}

struct InAndOut {
    headers: Vec<String>,
    width: RowWidth,
    format: TimeFormat,
    work: Vec<TimePair>,
    break_times: Vec<TimePair>,
    break_lengths: Vec<BreakLength>,
    /// A column that says whether the break is paid.
    break_kind: Option<usize>,
    start_date: Option<usize>,
    end_date: Option<usize>,
    adds_date: bool,
    /// A column in which the file has worked out each row's hours itself, perhaps with a break that it does not show.
    own_hours: Option<usize>,
}

impl InAndOut {
    /// None if neither column has a time.
    fn stretch(&self, row: Row<'_>, pair: TimePair, is_dated: bool) -> Result<Option<i64>, NoHours> {
        let date = |column: Option<usize>| {
            column.map(|at| clean(row.cells.get(at))).filter(|date| is_dated && !date.is_empty())
        };
        let (start, end) = (row.cells.get(pair.start), row.cells.get(pair.end));
        if pair.start == pair.end {
            return times_in_one_cell(start, self.format)
                .or_else(|| (!is_no_work(start)).then_some(Err(NoHours::OddCount)))
                .transpose();
        }
        let dated = |Shift { start, end }| Shift {
            start: ClockTime { date: start.date.or(date(self.start_date)), ..start },
            end: ClockTime { date: end.date.or(date(self.end_date)), ..end },
        };
        Shift::of_cells(start, end)?.map(|shift| dated(shift).seconds(self.format)).transpose()
    }

    fn unpaid_break(&self, row: Row<'_>) -> Result<i64, NoHours> {
        let kind = self.break_kind.map(|column| Phrase::new(row.cells.get(column)));
        if kind.is_some_and(|kind| kind.has("paid") && !kind.has("non")) {
            return Ok(0);
        }
        let mut seconds = 0;
        for &pair in &self.break_times {
            seconds += self.stretch(row, pair, false)?.unwrap_or(0);
        }
        for BreakLength { column, seconds_each, if_taken } in &self.break_lengths {
            let cell = clean(row.cells.get(*column));
            let bare = parse_number(cell, DecimalMark::Mixed, false).map(|count| count * Decimal::from(*seconds_each));
            let spelled = || parse_number(cell, DecimalMark::Mixed, true).map(|hours| hours * Decimal::from(3600));
            let length = bare.or_else(spelled).and_then(|length| i64::try_from(length.round()).ok());
            let length = match cell {
                _ if is_vacant(cell) || WORDS.no.has(cell) => Some(0),
                _ if WORDS.yes.has(cell) => *if_taken,
                _ => length.filter(|length| (0..=86_400).contains(length)),
            };
            seconds += length.ok_or_else(|| NoHours::NotABreak(quoted(cell)))?;
        }
        Ok(seconds)
    }

    /// None for a row without any punch.
    fn seconds(&self, row: Row<'_>) -> Result<Option<i64>, NoHours> {
        let mut worked = None;
        for &pair in &self.work {
            if let Some(seconds) = self.stretch(row, pair, self.work.len() == 1)? {
                *worked.get_or_insert(0) += seconds;
            }
        }
        let Some(worked) = worked else { return Ok(None) };
        let overlaps_a_later = |(nth, pair): (usize, &TimePair)| {
            self.work[nth + 1..].iter().any(|later| pair.overlaps(*later, row, self.format))
        };
        if self.work.iter().enumerate().any(overlaps_a_later) {
            return Err(NoHours::Overlap);
        }
        let paid = worked - self.unpaid_break(row)?;
        if paid < 0 { Err(NoHours::BreakTooLong) } else { Ok(Some(paid)) }
    }

    /// The day on which the shift starts.
    fn work_date(&self, row: Row<'_>) -> Cell {
        let columns = self.work.iter().flat_map(|pair| [pair.start, pair.end]);
        let mut in_a_time =
            columns.filter_map(|at| Some(Cell::from_part_of(row, at, read_clock_time(row.cells.get(at))?.date?)));
        self.start_date.map(|column| Cell::of(row, column)).or_else(|| in_a_time.next()).unwrap_or_default()
    }
}

impl Reshaper for InAndOut {
    fn take(&mut self, row: Row<'_>, out: &mut Lines) -> Result<()> {
        let is_a_total = says_total(row);
        let seconds = if is_a_total { self.seconds(row).or(Ok(None)) } else { self.seconds(row) };
        let is_no_shift = seconds.is_err() && is_heading_row(&self.headers, row);
        if self.width.is_ragged(row) || is_no_shift {
            out.pass_ragged(row, self.width.columns);
            return Ok(());
        }
        let date = self.work_date(row);
        let own = self.own_hours.filter(|&column| hours_in(row, column).is_some_and(|hours| !hours.is_zero()));
        let is_dated = Content::of(&date.text) == Content::Date;
        let hours = match (seconds, own) {
            (Ok(seconds), Some(column)) if seconds.is_some() || is_dated => Cell::of(row, column),
            (Ok(None), None) if is_dated => {
                out.set_aside(row, &NO_PUNCHES);
                return Ok(());
            }
            // It may be a total or a note, which is told like any other.
            (Ok(None), own) => {
                out.copy(row, 0..self.width.columns);
                (0..usize::from(self.adds_date)).for_each(|_| out.blank());
                out.copy(row, own);
                out.end(row, None);
                return Ok(());
            }
            (Ok(Some(seconds)), _) => hours_cell(Ok(seconds), row.origin(self.work[0].start)),
            (Err(why), _) => hours_cell(Err(why), row.origin(self.work[0].start)),
        };
        out.copy(row, 0..self.width.columns);
        if self.adds_date {
            out.cell(&date);
        }
        out.cell(&hours);
        out.end(row, Some(Mark::Record));
        Ok(())
    }
}

fn hours_in(row: Row<'_>, column: usize) -> Option<Decimal> {
    parse_number(clean(row.cells.get(column)), DecimalMark::Mixed, true)
}

pub(super) fn recognise(outline: &Outline) -> Option<Need> {
    let Found { ins, outs, .. } = find(outline);
    (ins.len() == outs.len() && !ins.is_empty()).then_some(Need::IfFieldsLack)
}

fn break_length(outline: &Outline, column: usize) -> BreakLength {
    let phrase = &outline.phrases[column];
    // No break is five hours long, so such figures are minutes.
    let is_many = |cell: &str| parse_number(cell, DecimalMark::Mixed, false) >= Some(Decimal::from(5));
    let says_minutes = phrase.has("minutes") || outline.headers[column].to_lowercase().contains("min");
    let is_minutes = says_minutes || !phrase.has("hours") && outline.values(column).any(is_many);
    let minutes = outline.headers[column].split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse::<u8>().ok());
    BreakLength {
        column,
        if_taken: minutes.filter(|_| says_minutes).map(|minutes| i64::from(minutes) * 60),
        seconds_each: if phrase.has("seconds") {
            1
        } else if is_minutes {
            60
        } else {
            3600
        },
    }
}

/// A column such as "Total" whose figures are, in most rows, the time between the punches or a break less than that.
fn own_hours(step: &InAndOut, outline: &Outline) -> Option<usize> {
    let is_borne_out = |&column: &usize| {
        let shortfall =
            |row: Row<'_>| Some(Decimal::from(step.seconds(row).ok()??) / Decimal::from(3600) - hours_in(row, column)?);
        let shortfalls: Vec<Decimal> = outline.records().filter_map(shortfall).collect();
        let near =
            shortfalls.iter().filter(|hours| (Decimal::new(-25, 2)..=Decimal::new(15, 1)).contains(hours)).count();
        near > 0 && near * 4 >= shortfalls.len() * 3
    };
    let may_be = |&column: &usize| {
        let phrase = &outline.phrases[column];
        phrase.has_any("total hours duration work net paid")
            && !phrase.has_any("scheduled regular billable in out start end")
    };
    (0..outline.width()).filter(may_be).rfind(is_borne_out)
}

pub(super) fn fit(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let (found, mut step) = (find(outline), step.clone());
    let mut settle = |usage, found: Vec<usize>| -> Result<Vec<usize>> {
        let columns = outline.chosen(&step, usage)?.unwrap_or(found);
        outline.record(&mut step, usage, &columns);
        Ok(columns)
    };
    let (ins, outs) = (settle(ColumnUse::In, found.ins)?, settle(ColumnUse::Out, found.outs)?);
    let (breaks, dates) = (settle(ColumnUse::Break, found.breaks)?, settle(ColumnUse::Date, found.dates)?);
    let (break_times, lengths): (Vec<usize>, Vec<usize>) = breaks.iter().partition(|&&at| is_a_break_time(outline, at));
    if ins.is_empty() || ins.len() != outs.len() || break_times.len() % 2 == 1 {
        return Err(misfit("Choose one column of out times for each column of in times, and both ends of each break."));
    }
    let is_dated = !dates.is_empty()
        || outline.values(ins[0]).any(|cell| read_clock_time(cell).is_some_and(|it| it.date.is_some()));
    let has_work_date =
        dates.first().is_some_and(|&at| outline.phrases[at].words.iter().all(|word| word == "work" || word == "date"));
    let mut reshaper = InAndOut {
        headers: outline.headers.clone(),
        width: RowWidth::of(outline),
        format: TimeFormat::of(ins.iter().chain(&outs).flat_map(|&column| outline.values(column)).flat_map(times_of)),
        work: ins.iter().zip(&outs).map(|(&start, &end)| TimePair { start, end }).collect(),
        break_times: break_times.chunks_exact(2).map(|pair| TimePair { start: pair[0], end: pair[1] }).collect(),
        break_lengths: lengths.iter().map(|&column| break_length(outline, column)).collect(),
        break_kind: outline.phrases.iter().position(|phrase| phrase.has("break") && phrase.has("type")),
        start_date: dates.first().copied(),
        end_date: dates.get(1).copied(),
        adds_date: is_dated && !has_work_date,
        own_hours: None,
    };
    reshaper.own_hours = own_hours(&reshaper, outline);
    let unit = |length: &BreakLength| match length.seconds_each {
        1 => "seconds",
        60 => "minutes",
        _ => "hours",
    };
    let less = match reshaper.break_lengths.first() {
        _ if breaks.is_empty() => ", with no break taken off".to_owned(),
        Some(length) => format!(", less {} in {}", outline.listed(&breaks), unit(length)),
        None => format!(", less the break between {}", outline.listed(&breaks)),
    };
    let hours = match reshaper.own_hours {
        Some(column) => format!("those under {}, which the clock times bear out", outline.listed(&[column])),
        None if ins == outs => {
            format!("the time between the punches under {}, in and out by turns{less}", outline.listed(&ins))
        }
        None => format!("the time from {} to {}{less}", outline.listed(&ins), outline.listed(&outs)),
    };
    let lacks_half = |cell: &str| read_clock_time(cell).is_some_and(|time| !time.is_certain);
    let is_unsure = reshaper.format == TimeFormat::Unknown && outs.iter().any(|&at| outline.values(at).any(lacks_half));
    let note = match is_unsure {
        true => "The times do not say AM or PM, so each stretch is taken to be under 12 hours.",
        false => "A shift past midnight belongs to the day on which it starts.",
    };
    let evidence = format!("The hours are {hours}. {note}");
    let headers = with_headings(&outline.headers, if reshaper.adds_date { &[WORK_DATE, HOURS] } else { &[HOURS] });
    Ok(Fitted::new(step, evidence, headers, reshaper))
}
