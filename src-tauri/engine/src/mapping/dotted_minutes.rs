//! Hours that a time clock writes with a point before the minutes, so that `8.45` is eight and three quarters.

use super::figures::{Figures, ONE};
use super::file_columns::FileColumns;
use crate::model::values::{SECONDS_IN_A_DAY, read_clock_time};

const HUNDREDTH: i64 = ONE / 100;
/// The unpaid breaks, in minutes, that a clock may have taken off a shift.
const USUAL_BREAKS: [i64; 4] = [0, 30, 45, 60];
/// Fewer figures than this could all end in .15, .30 or .45 by chance.
const FEWEST_QUARTERS: usize = 4;

/// What says that a column's figures are hours and minutes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// They are the time between the clock times in these two columns, and are not as decimals.
    ClockTimes { start: usize, end: usize },
    /// Every fraction is .15, .30 or .45.
    Quarters,
}

pub(super) fn find(layout: &FileColumns, column: usize) -> Option<Sign> {
    let figures = layout.figures(column);
    let fractions: Vec<i64> = figures.nonzero().map(|figure| figure.abs() % ONE).filter(|it| *it > 0).collect();
    let could_be_minutes = fractions.iter().all(|fraction| fraction % HUNDREDTH == 0 && fraction / HUNDREDTH < 60);
    let has_its_own_unit = layout.cells(column).any(|cell| cell.contains(|it: char| it == ':' || it.is_alphabetic()));
    if fractions.is_empty() || !could_be_minutes || has_its_own_unit {
        return None;
    }
    let clocks: Vec<usize> = (0..layout.len()).filter(|&at| layout.cells(at).any(|cell| cell.contains(':'))).collect();
    // A shift's end is the next time after its start, or the one after a break's two.
    let mut pairs = (0..clocks.len()).flat_map(|at| [1, 3].map(|step| Some((clocks[at], *clocks.get(at + step)?))));
    if let Some((start, end)) = pairs.find_map(|pair| pair.filter(|&(start, end)| agree(layout, figures, start, end))) {
        return Some(Sign::ClockTimes { start, end });
    }
    let are_quarters = fractions.iter().all(|fraction| (fraction / HUNDREDTH) % 15 == 0);
    let vary = fractions.iter().any(|fraction| *fraction != fractions[0]);
    (are_quarters && vary && fractions.len() >= FEWEST_QUARTERS).then_some(Sign::Quarters)
}

/// Whether most figures with a fraction fit the shift as hours and minutes, and none does only as a decimal.
fn agree(layout: &FileColumns, figures: &Figures, start: usize, end: usize) -> bool {
    let (mut with_a_fraction, mut as_minutes) = (0, 0);
    for (row, &figure) in figures.0.iter().enumerate().filter(|(_, figure)| **figure % ONE != 0) {
        let seconds = |column| read_clock_time(layout.cell(row, column)).map(|time| time.seconds);
        let Some((from, to)) = seconds(start).zip(seconds(end)) else { continue };
        let shift = (to - from).rem_euclid(SECONDS_IN_A_DAY) / 60;
        let fits = |minutes: i64| USUAL_BREAKS.iter().any(|unpaid| (shift - unpaid - minutes).abs() <= 1);
        match (fits(figure / ONE * 60 + figure % ONE / HUNDREDTH), fits(figure / HUNDREDTH * 60 / 100)) {
            (false, true) => return false,
            (true, false) => as_minutes += 1,
            _ => {}
        }
        with_a_fraction += 1;
    }
    as_minutes * 2 > with_a_fraction
}
