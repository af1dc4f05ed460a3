//! Finds the columns of in and out times, breaks and dates, by their headings and their values.

use crate::model::headings::fold;
use crate::model::values::read_clock_time;
use crate::model::word_lists::{WordList, word_lists};
use crate::read::Row;
use crate::shape::cells::{Content, has_a_digit};
use crate::shape::outline::Outline;
use crate::shape::steps::day_headings::DayHeading;
use crate::shape::steps::shift::{Shift, TimeFormat, is_no_work, times_in_one_cell};

word_lists!(WORDS, "shapes.txt": in_headings, out_headings);

/// The columns of one stretch of work, or of one break. They are the same where one cell lists all of a day's times.
#[derive(Debug, Clone, Copy)]
pub(super) struct TimePair {
    pub start: usize,
    pub end: usize,
}

impl TimePair {
    fn shift(self, row: Row<'_>) -> Option<Shift<'_>> {
        Shift::of_cells(row.cells.get(self.start), row.cells.get(self.end)).ok().flatten()
    }

    pub fn overlaps(self, other: Self, row: Row<'_>, format: TimeFormat) -> bool {
        self.shift(row).zip(other.shift(row)).is_some_and(|(one, other)| one.overlaps(other, format))
    }
}

/// The columns that the headings and the values point to.
pub(super) struct Found {
    pub ins: Vec<usize>,
    pub outs: Vec<usize>,
    pub breaks: Vec<usize>,
    pub dates: Vec<usize>,
}

fn holds_times(outline: &Outline, column: usize) -> bool {
    let is_a_time = |cell: &str| read_clock_time(cell).is_some() || is_no_work(cell);
    outline.mostly(column, is_a_time)
}

/// Whether a break's column says when it starts or ends, and not how long it is.
pub(super) fn is_a_break_time(outline: &Outline, column: usize) -> bool {
    outline.phrases[column].has_any("start end in out")
}

pub(super) fn find(outline: &Outline) -> Found {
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
            && !names_a_weekday(&outline.headers[column])
    };
    let outs: Vec<usize> = all().filter(is_a_punch).filter(|&at| says(at, &WORDS.out_headings)).collect();
    // Beside "Time Out", a plain "Time" is the in punch.
    let is_in = |at: &usize| {
        !outs.contains(at)
            && (says(*at, &WORDS.in_headings) || outline.phrases[*at].words == ["time"] && outs.contains(&(at + 1)))
    };
    let ins: Vec<usize> = all().filter(is_a_punch).filter(is_in).collect();
    let is_numbered = |at: &usize| outline.phrases[*at].has_any("clock time") && has_a_digit(&outline.headers[*at]);
    let by_turns: Vec<usize> = all().filter(is_a_punch).filter(is_numbered).collect();
    let lists_times =
        |&column: &usize| outline.mostly(column, |cell| times_in_one_cell(cell, TimeFormat::Certain).is_some());
    let (ins, outs) = match all().filter(|&at| !outline.phrases[at].has_any("scheduled break")).rfind(lists_times) {
        _ if ins.first().is_some_and(|&first| holds_times(outline, first)) => without_schedule(outline, ins, outs),
        Some(column) => (vec![column], vec![column]),
        None if by_turns.first().is_some_and(|&first| holds_times(outline, first)) => {
            by_turns.chunks_exact(2).map(|pair| (pair[0], pair[1])).unzip()
        }
        None => (Vec::new(), Vec::new()),
    };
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

/// Leaves out a pair such as "On duty" and "Off duty" that covers the same hours as "Clock in" and "Clock out" do.
fn without_schedule(outline: &Outline, ins: Vec<usize>, outs: Vec<usize>) -> (Vec<usize>, Vec<usize>) {
    if ins.len() != outs.len() {
        return (ins, outs);
    }
    let pairs: Vec<TimePair> = ins.iter().zip(&outs).map(|(&start, &end)| TimePair { start, end }).collect();
    let format = TimeFormat::of(ins.iter().chain(&outs).flat_map(|&column| outline.values(column)));
    let says = |pair: &TimePair, words: &str| outline.phrases[pair.start].has_any(words);
    let mut signs = ["actual", "clock check", "in"].into_iter();
    let Some(sign) = signs.find(|sign| pairs.iter().any(|pair| says(pair, sign))) else { return (ins, outs) };
    let is_a_schedule = |pair: &TimePair| {
        let punched = || pairs.iter().filter(|other| says(other, sign));
        let overlapping = outline.records().filter(|&row| punched().any(|other| pair.overlaps(*other, row, format)));
        let worked = outline.records().filter(|&row| punched().any(|other| other.shift(row).is_some()));
        !says(pair, sign) && overlapping.count() * 2 > worked.count()
    };
    pairs.iter().filter(|pair| !is_a_schedule(pair)).map(|pair| (pair.start, pair.end)).unzip()
}

/// "Mon In" is one day's of several, and no stretch of the row's own day.
fn names_a_weekday(heading: &str) -> bool {
    heading.split([' ', '_']).filter_map(DayHeading::of).any(|day| !day.is_only_a_number())
}
