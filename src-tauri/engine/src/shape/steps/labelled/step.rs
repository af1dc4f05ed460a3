//! Learns from a register's first rows how to cut it, and writes a line for each person and each total.

use std::collections::HashSet;

use super::blocks::{Block, Cutter, Line};
use super::dates::{DateKind, Dates};
use super::labels::{HoursKind, Label, Scope};
use super::pay::Proof;
use super::people::Sign;
use super::rows::{RegisterRow, RowReader};
use crate::model::data::{AsideKind, ShapeStep};
use crate::model::problem::Result;
use crate::model::rows::{Aside, Mark};
use crate::model::values::quoted;
use crate::read::{Batch, CellKind, Row};
use crate::shape::outline::{Outline, misfit};
use crate::shape::steps::caption::{ID, NAME};
use crate::shape::steps::lines::{Cell, Lines};
use crate::shape::steps::step::{Fitted, LineLayout, Need, Reshaper};

const IN_A_BLOCK: Aside = Aside { kind: AsideKind::Title, label: "Other rows of a person's block" };
const AROUND_BLOCKS: Aside = Aside { kind: AsideKind::Title, label: "Titles, headings and summaries" };

/// A column of the new table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Column {
    Id,
    Name,
    Date(DateKind),
    State,
    Gross,
    Worked,
    Hours(HoursKind),
    Net,
}

impl Column {
    fn heading(self) -> &'static str {
        match self {
            Self::Id => ID,
            Self::Name => NAME,
            Self::Date(DateKind::Start) => "Period start",
            Self::Date(DateKind::End) => "Period end",
            Self::Date(DateKind::Paid) => "Pay date",
            Self::State => "State",
            Self::Gross => "Gross pay",
            Self::Worked => "Hours worked",
            Self::Hours(HoursKind::Regular) => "Regular hours",
            Self::Hours(HoursKind::Overtime) => "Overtime hours",
            Self::Hours(HoursKind::Leave) => "Leave hours",
            Self::Hours(HoursKind::Other) => "Other hours",
            Self::Net => "Net pay",
        }
    }
}

/// Where a register prints one kind of date.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Placement {
    /// Above the people that it is for.
    Above,
    InEachBlock,
    /// At the foot of a page. It can then serve only if the whole file has the same.
    Below,
}

/// The first rows, cut by one sign.
struct Trial {
    sign: Sign,
    titles: HashSet<String>,
    blocks: Vec<Block>,
}

impl Trial {
    /// The sign that gives the most different people a gross, with the least left unexplained.
    fn best(outline: &Outline) -> Option<Self> {
        let mut reader = RowReader::default();
        let rows: Vec<RegisterRow> = outline.head.rows.rows().map(|row| reader.read(row)).collect();
        let is_telling =
            |label: &Label| label.is_gross() || label.is_net() || label.says_total() || label.is_withheld();
        if !rows.iter().flat_map(|row| &row.tokens.texts).any(|text| text.has_a_figure && is_telling(&text.label)) {
            return None;
        }
        let firsts = |rows: &[RegisterRow]| -> HashSet<String> {
            rows.iter().filter_map(|row| Some(row.tokens.worded().next()?.cell.text.clone())).collect()
        };
        // A pay stub names its person above its headings, so only texts that come again are titles.
        let (top, rest) = rows.split_at(rows.iter().position(|row| row.has_headings).unwrap_or(0));
        let later = firsts(rest);
        let titles: HashSet<String> = firsts(top).into_iter().filter(|text| later.contains(text)).collect();
        let trials = Sign::candidates(&rows).into_iter().rev().map(|sign| {
            let mut cutter = Cutter::new(sign.clone(), titles.clone());
            let mut blocks: Vec<Block> = rows.iter().filter_map(|row| cutter.take(row.clone())).collect();
            blocks.extend(Some(cutter.finish()).filter(|_| outline.head.is_whole));
            Self { sign, titles: titles.clone(), blocks }
        });
        trials.filter(|trial| trial.sound().next().is_some()).max_by_key(Self::score)
    }

    fn lines(&self) -> impl Iterator<Item = &Line> + Clone {
        self.blocks.iter().flat_map(|block| &block.lines).filter(|line| line.scope.is_none())
    }

    /// The lines with a person and a gross that is not in doubt.
    fn sound(&self) -> impl Iterator<Item = &Line> + Clone {
        let has_a_gross = |line: &Line| line.gross.as_ref().is_some_and(|gross| gross.proof != Proof::Doubtful);
        self.lines().filter(move |line| line.identity.shown().is_some() && has_a_gross(line))
    }

    /// A wrong sign, such as a job's title, cuts each block in two. It so finds twice the people, and proves none.
    fn score(&self) -> (isize, usize) {
        let people = |only_proved: bool| {
            let is_proved = |line: &Line| line.gross.as_ref().is_some_and(|gross| gross.proof == Proof::Parts);
            let lines = self.sound().filter(|line| !only_proved || is_proved(line));
            let names: HashSet<&str> = lines.filter_map(|line| line.identity.shown()).map(|it| &*it.text).collect();
            names.len() as isize
        };
        let strays = self.blocks.iter().filter(|block| block.has_stray_figures).count();
        let disagreements = self.blocks.iter().flat_map(|block| &block.lines).filter(|line| line.disagrees).count();
        let faults = (self.lines().count() - self.sound().count() + strays + disagreements) as isize;
        let fully_known = self.sound().filter(|line| line.identity.id.is_some() && line.identity.name.is_some());
        (2 * people(false) + 3 * people(true) - 4 * faults, fully_known.count())
    }

    fn people(&self) -> impl Iterator<Item = &Block> + Clone {
        self.blocks.iter().filter(|block| block.is_a_person && !block.lines.is_empty())
    }

    /// None if no such date is printed. Otherwise the first is given too.
    fn placement(&self, kind: DateKind) -> Option<(Placement, Cell)> {
        let (at, first) = self.blocks.iter().enumerate().find_map(|(at, block)| Some((at, block.dates.get(kind)?)))?;
        let placement = if !self.blocks[..=at].iter().any(|block| block.is_a_person && !block.lines.is_empty()) {
            Placement::Above
        } else if self.people().all(|block| block.dates.get(kind).is_some()) {
            Placement::InEachBlock
        } else {
            Placement::Below
        };
        Some((placement, first.clone()))
    }

    fn columns(&self) -> Vec<Column> {
        let all = |test: fn(&Line) -> bool| self.sound().all(test);
        let any = |test: fn(&Line) -> bool| self.sound().any(test);
        // What was taken for an id is none if two names share it.
        let identities = || {
            self.sound()
                .map(|it| (it.identity.id.as_ref().map(|id| &id.text), it.identity.shown().map(|name| &name.text)))
        };
        let are_distinct =
            identities().map(|(id, _)| id).collect::<HashSet<_>>().len() == identities().collect::<HashSet<_>>().len();
        let has_names = any(|line| line.identity.name.is_some());
        let has_hours = any(|line| !line.hours.is_empty());
        let mut columns = Vec::new();
        columns.extend((all(|line| line.identity.id.is_some()) && are_distinct || !has_names).then_some(Column::Id));
        columns.extend(has_names.then_some(Column::Name));
        columns.extend(DateKind::ALL.into_iter().filter(|&kind| self.placement(kind).is_some()).map(Column::Date));
        columns.extend(any(|line| line.state.is_some()).then_some(Column::State));
        columns.push(Column::Gross);
        if has_hours {
            columns.push(Column::Worked);
            columns.extend(
                [HoursKind::Regular, HoursKind::Overtime, HoursKind::Leave, HoursKind::Other].map(Column::Hours),
            );
        }
        columns.extend(all(|line| line.net.is_some()).then_some(Column::Net));
        columns
    }

    fn evidence(&self) -> String {
        let example = self.sound().find_map(|line| Some((line.identity.shown()?, line.gross.as_ref()?)));
        let Some((person, gross)) = example else { return String::new() };
        let proof = match gross.proof {
            Proof::Parts => "is printed there, and the earnings add up to it",
            Proof::Label => "is printed beside its label",
            Proof::Sum | Proof::Doubtful => "is the sum of the earnings",
        };
        let (person, gross) = (quoted(&person.text), gross.value);
        format!(
            "Each person's block becomes one line. For {person} the gross pay, {gross}, {proof}. Year-to-date figures are left out."
        )
    }
}

/// A register has several rows of figures for a person, and a net pay or a gross by that name. A table of earnings
/// with the name on each person's first line has neither, and is left to other steps, as a
/// timecard with a row for each day is.
pub(in crate::shape::steps) fn recognise(outline: &Outline) -> Option<Need> {
    let trial = Trial::best(outline)?;
    let (lines, sound) = (trial.lines().count(), trial.sound().count());
    let has_blocks = trial.people().filter(|block| block.further_rows > 0).count() * 4 >= trial.people().count() * 3;
    let has_net = trial.sound().filter(|line| line.net.is_some()).count() * 2 > sound;
    let is_tall = trial.people().any(|block| block.further_rows > 1);
    let is_a_timecard = trial.people().filter(|block| block.has_days).count() * 2 > trial.people().count();
    (sound * 2 > lines && has_blocks && !is_a_timecard).then_some(if has_net && is_tall {
        Need::Certain
    } else {
        Need::IfFieldsLack
    })
}

pub(in crate::shape::steps) fn fit(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let trial =
        Trial::best(outline).ok_or_else(|| misfit("No person's name has a block with a gross pay below it."))?;
    let (columns, mut dates) = (trial.columns(), Dates::default());
    let placements = DateKind::ALL.map(|kind| {
        let (placement, first) = trial.placement(kind)?;
        dates.set(kind, first);
        Some(placement)
    });
    let (headers, evidence) = (columns.iter().map(|column| column.heading().to_owned()).collect(), trial.evidence());
    let cutter = Cutter::new(trial.sign, trial.titles);
    let register =
        Register { reader: RowReader::default(), cutter, waiting: Batch::default(), columns, placements, dates };
    Ok(Fitted {
        layout: LineLayout::OtherColumns,
        starts_after: Some(0),
        ..Fitted::new(step.clone(), evidence, headers, register)
    })
}

struct Register {
    reader: RowReader,
    cutter: Cutter,
    /// The rows of the block that has not ended yet.
    waiting: Batch,
    columns: Vec<Column>,
    /// For each kind of date.
    placements: [Option<Placement>; 3],
    /// Those in force.
    dates: Dates,
}

impl Reshaper for Register {
    fn take(&mut self, row: Row<'_>, out: &mut Lines) -> Result<()> {
        if let Some(block) = self.cutter.take(self.reader.read(row)) {
            self.write(&block, out)?;
        }
        self.waiting.push(row);
        Ok(())
    }

    fn finish(&mut self, out: &mut Lines) -> Result<()> {
        let block = self.cutter.finish();
        self.write(&block, out)
    }
}

impl Register {
    fn write(&mut self, block: &Block, out: &mut Lines) -> Result<()> {
        let dates = self.dates_for(block)?;
        let rows = std::mem::take(&mut self.waiting);
        debug_assert_eq!(rows.len(), block.row_count);
        let mut lines = block.lines.iter().peekable();
        for (at, row) in rows.rows().enumerate() {
            match lines.next_if(|line| line.row <= at) {
                Some(line) => {
                    self.columns
                        .iter()
                        .for_each(|&column| out.cell(&self.cell(line, column, &dates).unwrap_or_default()));
                    out.end(row, line.scope.is_none().then_some(Mark::Record));
                }
                None if row.is_blank() => out.pass(row),
                None => out.set_aside(row, if block.is_a_person { &IN_A_BLOCK } else { &AROUND_BLOCKS }),
            }
        }
        Ok(())
    }

    /// A block's dates. Those that it prints further down are for the blocks after it.
    fn dates_for(&mut self, block: &Block) -> Result<Dates> {
        let mut own = Dates::default();
        for (kind, placement) in DateKind::ALL.into_iter().zip(self.placements) {
            let (printed, in_force) = (block.dates.get(kind), self.dates.get(kind));
            let date = match placement {
                None => None,
                Some(Placement::Above) => block.opening_dates.get(kind).or(in_force),
                Some(Placement::InEachBlock) => printed,
                Some(Placement::Below) => match printed.zip(in_force).filter(|(new, old)| new.text != old.text) {
                    Some((new, old)) => {
                        let (new, old) = (quoted(&new.text), quoted(&old.text));
                        return Err(misfit(format!(
                            "One page is dated {old} and another {new}. Load each pay period from a file of its own."
                        )));
                    }
                    None => in_force,
                },
            };
            date.into_iter().for_each(|date| own.set(kind, date.clone()));
            printed.into_iter().for_each(|date| self.dates.set(kind, date.clone()));
        }
        Ok(own)
    }

    fn cell(&self, line: &Line, column: Column, dates: &Dates) -> Option<Cell> {
        let text = |text: &str, kind| Some(Cell { text: text.to_owned(), kind, ..Cell::default() });
        match (column, line.scope) {
            (Column::Gross, _) => line.gross.as_ref().map(|gross| gross.cell.clone()),
            (Column::Net, _) => line.net.clone(),
            // The check of totals finds which lines these cover.
            (_, Some(Scope::Group)) if column == self.columns[0] => text("Subtotal", CellKind::Text),
            (_, Some(Scope::WholeFile)) if column == self.columns[0] => text("Grand total", CellKind::Text),
            (_, Some(_)) => None,
            (Column::Id, None) => line.identity.id.clone(),
            (Column::Name, None) => line.identity.name.clone(),
            (Column::Date(kind), None) => dates.get(kind).cloned(),
            (Column::State, None) => line.state.clone(),
            (Column::Worked, None) if line.hours.is_in_doubt => text("in several columns of hours", CellKind::Text),
            // A salary is printed without hours.
            (Column::Worked, None) => {
                line.hours.sum(&[HoursKind::Regular, HoursKind::Overtime]).or(text("0", CellKind::Number))
            }
            (Column::Hours(kind), None) => line.hours.sum(&[kind]),
        }
    }
}
