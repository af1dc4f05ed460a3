//! Whether a file's hours still include its breaks, going by the clock times beside them.

use super::figures::{Figures, ONE};
use super::file_columns::FileColumns;
use super::nature::Nature;
use crate::model::values::read_clock_time;

const HOUR: i64 = 3_600;
/// Hours are rounded, to a tenth at most.
const SLACK: i64 = 180;

/// Whether `column` holds breaks, and wherever it has one the hours are the whole time from clock-in to clock-out.
pub(super) fn is_left_in(layout: &FileColumns, hours: &[usize], column: usize) -> bool {
    let (phrase, breaks) = (&layout.phrases[column], layout.figures(column));
    if hours.is_empty()
        || Nature::of(phrase) != Some(Nature::Break)
        || phrase.has_any("start end in out scheduled")
        || breaks.is_zero()
    {
        return false;
    }
    let rows: Vec<usize> = (0..layout.rows.len()).filter(|&row| breaks.0[row] != 0).collect();
    let times = |at: usize| {
        let seconds = |&row: &usize| Some(read_clock_time(layout.cell(row, at))?.seconds);
        rows.iter().map(seconds).collect::<Option<Vec<i64>>>()
    };
    let clocks: Vec<Vec<i64>> = (0..layout.len())
        .filter(|&at| layout.phrases[at].has_any("in out start end clock") && !layout.phrases[at].has("break"))
        .filter_map(times)
        .collect();
    let worked = Figures::sum(hours.iter().map(|&at| layout.figures(at)));
    let spans_the_hours = |clock_in: &[i64], clock_out: &[i64]| {
        rows.iter().zip(clock_in.iter().zip(clock_out)).all(|(&row, (start, end))| {
            // A time without AM or PM may be twelve hours out.
            let worked = worked.0[row] % (12 * ONE) * HOUR / ONE;
            (end - start - worked + SLACK).rem_euclid(12 * HOUR) <= 2 * SLACK
        })
    };
    clocks
        .iter()
        .enumerate()
        .any(|(at, clock_in)| clocks[at + 1..].iter().any(|clock_out| spans_the_hours(clock_in, clock_out)))
}

/// Whether its heading says that the break is not paid.
pub(super) fn is_unpaid(layout: &FileColumns, column: usize) -> bool {
    layout.phrases[column].has("non") || ["lunch", "meal"].iter().any(|meal| layout.folded[column].contains(meal))
}
