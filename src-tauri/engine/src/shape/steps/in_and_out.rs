//! In and out times on a row, with any unpaid breaks, into hours.

use rust_decimal::Decimal;

use super::lines::{Cell, Lines};
use super::shift::{HOURS, NoHours, Shift, TimeFormat, WORK_DATE, hours_cell};
use super::step::{Fitted, Need, Reshaper, RowWidth, with_headings};
use crate::model::data::{AsideKind, ColumnUse, DecimalMark, ShapeStep};
use crate::model::headings::{Phrase, fold};
use crate::model::problem::Result;
use crate::model::rows::{Aside, Mark};
use crate::model::values::{ClockTime, clean, parse_number, quoted, read_clock_time};
use crate::model::word_lists::{WordList, word_lists};
use crate::read::Row;
use crate::shape::cells::{Content, is_vacant};
use crate::shape::outline::{Outline, is_heading_row, misfit, says_total};

word_lists!(WORDS, "shapes.txt": no_hours, in_headings, out_headings);

const NO_PUNCHES: Aside = Aside { kind: AsideKind::Blank, label: "Days without punches" };

/// The columns of one stretch of work, or of one break.
#[derive(Debug, Clone, Copy)]
struct TimePair {
    start: usize,
    end: usize,
}

/// A column with the length of a break.
struct BreakLength {
    column: usize,
    /// What a bare number counts.
    seconds_each: i64,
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
}

fn time_in(row: Row<'_>, column: usize) -> Result<Option<ClockTime<'_>>, NoHours> {
    let cell = clean(row.cells.get(column));
    if is_vacant(cell) || WORDS.no_hours.has(cell) {
        return Ok(None);
    }
    read_clock_time(cell).map(Some).ok_or_else(|| NoHours::NotATime(quoted(cell)))
}

impl InAndOut {
    /// None if neither column has a time.
    fn stretch(&self, row: Row<'_>, pair: TimePair, is_dated: bool) -> Result<Option<i64>, NoHours> {
        let date = |column: Option<usize>| {
            column.map(|at| clean(row.cells.get(at))).filter(|date| is_dated && !date.is_empty())
        };
        match (time_in(row, pair.start)?, time_in(row, pair.end)?) {
            (None, None) => Ok(None),
            (None, Some(_)) => Err(NoHours::NoIn),
            (Some(_), None) => Err(NoHours::NoOut),
            (Some(start), Some(end)) => {
                let start = ClockTime { date: start.date.or(date(self.start_date)), ..start };
                let end = ClockTime { date: end.date.or(date(self.end_date)), ..end };
                Shift { start, end }.seconds(self.format).map(Some)
            }
        }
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
        for BreakLength { column, seconds_each } in &self.break_lengths {
            let cell = clean(row.cells.get(*column));
            let bare = parse_number(cell, DecimalMark::Mixed, false).map(|count| count * Decimal::from(*seconds_each));
            let spelled = || parse_number(cell, DecimalMark::Mixed, true).map(|hours| hours * Decimal::from(3600));
            let length = bare.or_else(spelled).and_then(|length| i64::try_from(length.round()).ok());
            let length = if is_vacant(cell) { Some(0) } else { length.filter(|length| (0..=86_400).contains(length)) };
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
        let seconds = self.seconds(row);
        let is_no_shift = !matches!(seconds, Ok(Some(_))) && (says_total(row) || is_heading_row(&self.headers, row));
        if self.width.is_ragged(row) || is_no_shift {
            out.pass_ragged(row, self.width.columns);
            return Ok(());
        }
        let date = self.work_date(row);
        match seconds.transpose() {
            None if Content::of(&date.text) == Content::Date => out.set_aside(row, &NO_PUNCHES),
            None => {
                out.copy(row, 0..self.width.columns);
                out.end(row, None);
            }
            Some(seconds) => {
                out.copy(row, 0..self.width.columns);
                if self.adds_date {
                    out.cell(&date);
                }
                out.cell(&hours_cell(seconds, row.origin(self.work[0].start)));
                out.end(row, Some(Mark::Record));
            }
        }
        Ok(())
    }
}

/// The columns that the headings and the values point to.
struct Found {
    ins: Vec<usize>,
    outs: Vec<usize>,
    breaks: Vec<usize>,
    dates: Vec<usize>,
}

fn holds_times(outline: &Outline, column: usize) -> bool {
    let is_a_time = |cell: &str| read_clock_time(cell).is_some() || WORDS.no_hours.has(cell);
    outline.mostly(column, is_a_time)
}

/// Whether a break's column says when it starts or ends, and not how long it is.
fn is_a_break_time(outline: &Outline, column: usize) -> bool {
    outline.phrases[column].has_any("start end in out")
}

fn find(outline: &Outline) -> Found {
    let all = || 0..outline.width();
    let says = |column: usize, list: &WordList| {
        list.has_any(&outline.phrases[column].words)
            || list.has(&fold(&outline.headers[column]))
            || list.iter().any(|word| word.len() > 5 && fold(&outline.headers[column]).ends_with(word))
    };
    let is_a_punch = |&column: &usize| {
        let is_empty =
            outline.values(column).next().is_none() && !outline.phrases[column].has_any("date location note");
        (holds_times(outline, column) || is_empty)
            && !outline.phrases[column].has_any("break scheduled period hours duration original")
    };
    let outs: Vec<usize> = all().filter(is_a_punch).filter(|&at| says(at, &WORDS.out_headings)).collect();
    // Beside "Time Out", a plain "Time" is the in punch.
    let is_in = |at: &usize| {
        !outs.contains(at)
            && (says(*at, &WORDS.in_headings) || outline.phrases[*at].words == ["time"] && outs.contains(&(at + 1)))
    };
    let ins: Vec<usize> = all().filter(is_a_punch).filter(is_in).collect();
    let is_unpaid_break = |&column: &usize| {
        let phrase = &outline.phrases[column];
        phrase.has("break")
            && !phrase.has_any("type code count id scheduled flag penalty premium")
            && (!phrase.has("paid") || phrase.has("non"))
    };
    let (times, mut lengths): (Vec<usize>, Vec<usize>) =
        all().filter(is_unpaid_break).partition(|&at| is_a_break_time(outline, at));
    if let Some(&unpaid) = lengths.iter().find(|&&column| outline.phrases[column].has("non")) {
        lengths = vec![unpaid];
    }
    let is_a_date = |&column: &usize| {
        outline.holds(column, Content::Date)
            && !holds_times(outline, column)
            && !outline.phrases[column].has_any("period week pay check hire birth approved")
    };
    let (ends, starts): (Vec<usize>, Vec<usize>) =
        all().filter(is_a_date).partition(|&at| says(at, &WORDS.out_headings));
    let dates = starts.first().into_iter().chain(ends.first().filter(|_| !starts.is_empty())).copied().collect();
    // A length beside the times of a break is the same break.
    let breaks =
        if lengths.iter().any(|&at| outline.phrases[at].has("non")) || times.len() < 2 { lengths } else { times };
    Found { ins, outs, breaks, dates }
}

pub(super) fn recognise(outline: &Outline) -> Option<Need> {
    let Found { ins, outs, .. } = find(outline);
    (ins.len() == outs.len() && ins.first().is_some_and(|&first| holds_times(outline, first)))
        .then_some(Need::IfFieldsLack)
}

fn break_length(outline: &Outline, column: usize) -> BreakLength {
    let phrase = &outline.phrases[column];
    // No break is five hours long, so such figures are minutes.
    let is_many = |cell: &str| parse_number(cell, DecimalMark::Mixed, false) >= Some(Decimal::from(5));
    let says_minutes = phrase.has("minutes") || outline.headers[column].to_lowercase().contains("min");
    let is_minutes = says_minutes || !phrase.has("hours") && outline.values(column).any(is_many);
    BreakLength {
        column,
        seconds_each: if phrase.has("seconds") {
            1
        } else if is_minutes {
            60
        } else {
            3600
        },
    }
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
    let reshaper = InAndOut {
        headers: outline.headers.clone(),
        width: RowWidth::of(outline),
        format: TimeFormat::of(ins.iter().chain(&outs).flat_map(|&column| outline.values(column))),
        work: ins.iter().zip(&outs).map(|(&start, &end)| TimePair { start, end }).collect(),
        break_times: break_times.chunks_exact(2).map(|pair| TimePair { start: pair[0], end: pair[1] }).collect(),
        break_lengths: lengths.iter().map(|&column| break_length(outline, column)).collect(),
        break_kind: outline.phrases.iter().position(|phrase| phrase.has("break") && phrase.has("type")),
        start_date: dates.first().copied(),
        end_date: dates.get(1).copied(),
        adds_date: is_dated && !has_work_date,
    };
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
    let evidence = format!(
        "The hours are the time from {} to {}{less}. A shift past midnight belongs to the day on which it starts.",
        outline.listed(&ins),
        outline.listed(&outs)
    );
    let headers = with_headings(&outline.headers, if reshaper.adds_date { &[WORK_DATE, HOURS] } else { &[HOURS] });
    Ok(Fitted::new(step, evidence, headers, reshaper))
}
