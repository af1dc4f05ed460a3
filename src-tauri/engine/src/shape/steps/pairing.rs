//! Pairs one person's punches into stretches of work. A punch that has no partner is never given one.

use super::shift::NoHours;
use crate::model::values::SECONDS_IN_A_DAY;

/// A second swipe this soon after the first, in the same direction, is the same punch.
const SAME_PUNCH: i64 = 2 * 60;
/// Work that is taken up again this soon is the same shift, also past midnight.
const LONGEST_BREAK: i64 = 2 * 3600;
/// Past these hours a punch is more likely missing. Where punches do not say which they are, a long stretch may be the
/// time between two night shifts.
const LONGEST_STRETCH: i64 = 24;
const LONGEST_UNMARKED_STRETCH: i64 = 14;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Direction {
    /// First, so that at one moment a stretch ends before the next begins.
    Out,
    In,
    Unmarked,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Punch {
    pub row: u32,
    pub person: u32,
    /// Seconds since a fixed day, by the clock on the wall.
    pub time: i64,
    /// The seconds by which that clock is ahead of UTC, where the file says.
    pub offset: i32,
    /// Which of the file's dates it has.
    pub date: u32,
    pub direction: Direction,
    pub outcome: Outcome,
}

/// What became of a punch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    /// It begins a stretch. `date` is that of the shift's first punch.
    Starts {
        out_row: u32,
        seconds: u32,
        date: u32,
    },
    Ends,
    Repeats,
    Lacks(Lack),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lack {
    In,
    Out,
    OneInTheDay,
    LongUnmarked,
}

impl From<Lack> for NoHours {
    fn from(lack: Lack) -> Self {
        match lack {
            Lack::In => Self::NoIn,
            Lack::Out => Self::NoOut,
            Lack::OneInTheDay => Self::OddCount,
            Lack::LongUnmarked => Self::TooLong(LONGEST_UNMARKED_STRETCH),
        }
    }
}

impl Punch {
    pub fn instant(&self) -> i64 {
        self.time - i64::from(self.offset)
    }
}

/// Gives each of one person's punches its outcome. They are in order of time.
pub(super) fn pair(punches: &mut [Punch]) {
    let mut distinct: Vec<usize> = Vec::with_capacity(punches.len());
    for at in 0..punches.len() {
        let repeats = |&last: &usize| {
            punches[last].direction == punches[at].direction
                && punches[at].instant() - punches[last].instant() <= SAME_PUNCH
        };
        if distinct.last().is_some_and(repeats) { punches[at].outcome = Outcome::Repeats } else { distinct.push(at) }
    }
    if punches.iter().any(|punch| punch.direction == Direction::Unmarked) {
        alternate(punches, &distinct);
    }
    // The end and the date of the last stretch.
    let mut shift: Option<(i64, u32)> = None;
    let mut rest = distinct
        .iter()
        .copied()
        .filter(|&at| punches[at].direction != Direction::Unmarked)
        .collect::<Vec<_>>()
        .into_iter()
        .peekable();
    while let Some(at) = rest.next() {
        let start = punches[at];
        let ends_it = |&next: &usize| {
            start.direction == Direction::In
                && punches[next].direction == Direction::Out
                && punches[next].instant() - start.instant() <= LONGEST_STRETCH * 3600
        };
        let Some(next) = rest.next_if(ends_it) else {
            punches[at].outcome = Outcome::Lacks(if start.direction == Direction::In { Lack::Out } else { Lack::In });
            continue;
        };
        let end = punches[next];
        let date =
            shift.filter(|(ended, _)| start.instant() - ended <= LONGEST_BREAK).map_or(start.date, |(_, date)| date);
        punches[at].outcome =
            Outcome::Starts { out_row: end.row, seconds: (end.instant() - start.instant()) as u32, date };
        punches[next].outcome = Outcome::Ends;
        shift = Some((end.instant(), date));
    }
}

/// Takes each day's unmarked punches for in and out by turns, if there is an even number of them.
fn alternate(punches: &mut [Punch], distinct: &[usize]) {
    let days: Vec<&[usize]> = distinct
        .chunk_by(|&one, &other| {
            punches[one].time.div_euclid(SECONDS_IN_A_DAY) == punches[other].time.div_euclid(SECONDS_IN_A_DAY)
        })
        .collect();
    for day in days {
        let by_turns = |nth: usize| if nth.is_multiple_of(2) { Direction::In } else { Direction::Out };
        if day.iter().all(|&at| punches[at].direction != Direction::Unmarked) {
            continue;
        }
        let agrees = day
            .iter()
            .enumerate()
            .all(|(nth, &at)| [by_turns(nth), Direction::Unmarked].contains(&punches[at].direction));
        let is_too_long =
            |pair: &[usize]| punches[pair[1]].instant() - punches[pair[0]].instant() > LONGEST_UNMARKED_STRETCH * 3600;
        let lack = if day.len() % 2 == 1 || !agrees {
            Some(Lack::OneInTheDay)
        } else {
            day.chunks_exact(2).any(is_too_long).then_some(Lack::LongUnmarked)
        };
        for (nth, &at) in day.iter().enumerate() {
            match lack {
                Some(lack) => {
                    (punches[at].direction, punches[at].outcome) = (Direction::Unmarked, Outcome::Lacks(lack))
                }
                None => punches[at].direction = by_turns(nth),
            }
        }
    }
}
