//! One run of the checks over a load's rows, which makes a revision of it.
//!
//! Three threads read, judge and store the rows. The sorted spills are then merged into the revision's layer, and the
//! rows whose key is repeated have their outcomes amended.

pub(crate) mod earlier_fixes;
pub(crate) mod figures;
pub(crate) mod gate;
pub(crate) mod line_checker;
pub(crate) mod partial_keys;
pub(crate) mod repeats;
pub(crate) mod sorter;
pub(crate) mod validators;

use self::figures::Figures;
use self::line_checker::Judge;
use self::repeats::{Decision, Repeated, Settler};
use self::sorter::Sorter;
use crate::ledger::Ledger;
use crate::ledger::books::{Block, Cutter, LayerWriter, Stack};
use crate::ledger::loads::{Outcomes, PackedOutcomes, PackedRows, State, StoredLoad, Tag};
use crate::model::data::AsideKind;
use crate::model::job::Job;
use crate::model::problem::Result;
use crate::model::relay::relay;
use crate::read::Batch;

/// How many pages are stored in one turn, so that other writers never wait long.
const PAGES_IN_A_TURN: usize = 16;
/// Lets reading go on while a spill is sorted.
const PAGES_WAITING: usize = 40;

/// Consecutive rows, with those that cannot be records picked out.
pub(super) struct Sifted {
    pub rows: Batch,
    /// One for each row.
    pub aside: Vec<Option<(AsideKind, String)>>,
    /// Unless they are stored already.
    pub packed: Option<PackedRows>,
    pub thousandths: u64,
}

enum Judged {
    Page(Option<PackedRows>, Outcomes),
    Spill(Sorter),
}

pub(super) type Pass<'a> = dyn FnMut(Sifted) -> Result<()> + 'a;

/// Checks a load's stored rows again, as its recipe now says. Nothing is in force until the load is saved.
pub(super) fn revise(ledger: &Ledger, load: &mut StoredLoad, job: &Job) -> Result<()> {
    let (store, earlier) = (ledger.store(), load.clone());
    let feed = |pass: &mut Pass<'_>| {
        let ledger = store.ledger()?;
        let pages = ledger.pages(earlier.revision, Tag::Any)?;
        for (done, &(first_row, _)) in pages.iter().enumerate() {
            let (rows, outcomes) = ledger.page(&earlier, first_row)?;
            let mut aside = vec![None; rows.len()];
            for (at, outcome) in outcomes.iter().enumerate().filter(|(_, outcome)| outcome.state == State::SetAside) {
                let note = outcome.note()?;
                aside[at] = note.aside.zip(note.remark);
            }
            pass(Sifted { rows, aside, packed: None, thousandths: (done * 1000 / pages.len()) as u64 })?;
        }
        if pages.is_empty() { Err(crate::ledger::loads::overtaken()) } else { Ok(()) }
    };
    check(ledger, load, feed, job)
}

/// Makes a new revision of `load` from the rows that `feed` passes on, and puts its figures in the load's state.
pub(super) fn check(
    ledger: &Ledger,
    load: &mut StoredLoad,
    feed: impl FnOnce(&mut Pass<'_>) -> Result<()> + Send,
    job: &Job,
) -> Result<()> {
    load.revision = ledger.begin_revision(load.id)?;
    load.recipe.book_revision = ledger.revision(&load.book())?;
    let mut judge = Judge::new(ledger, load)?;
    let spills = judge_rows(ledger, load, &mut judge, feed, job)?;
    let Judge { mut figures, repeated, inherited, mut fingerprints, .. } = judge;
    let (layer, settler) = merge(ledger, load, &spills, &repeated, job)?;
    spills.into_iter().try_for_each(|spill| ledger.remove_layer(spill))?;
    amend(ledger, load, settler.decisions, &mut figures, job)?;
    if !fingerprints.is_empty() {
        fingerprints.sort_unstable();
        ledger.put_fingerprints(load.revision, &fingerprints)?;
    }

    let tables = ledger.tables(&load.state.tables)?;
    let differing: Vec<&str> =
        settler.differing.iter().map(|&at| load.record_type.columns[at].title.as_str()).collect();
    let sums = (!differing.is_empty()).then(|| {
        format!("Some rows that were added up differ in {}. Each sum has its first row's.", differing.join(", "))
    });
    load.state.notes = load.recipe.notes.iter().cloned().chain(tables.notes(&load.record_type)).chain(sums).collect();
    (load.recipe.layer, load.recipe.inherited) = (layer, inherited);
    figures.finish(&tables, &mut load.state)?;
    gate::judge(load)
}

/// Returns the layers that the records were spilled into.
fn judge_rows(
    ledger: &Ledger,
    load: &StoredLoad,
    judge: &mut Judge<'_>,
    feed: impl FnOnce(&mut Pass<'_>) -> Result<()> + Send,
    job: &Job,
) -> Result<Vec<i64>> {
    let (mut pages, mut spills) = (Vec::new(), Vec::new());
    let store = |pages: &mut Vec<(Option<PackedRows>, PackedOutcomes)>| {
        ledger.write_staged(|| {
            pages.drain(..).try_for_each(|(rows, outcomes)| {
                rows.iter().try_for_each(|rows| ledger.put_rows(load.id, rows))?;
                ledger.put_outcomes(load.revision, &outcomes)
            })
        })
    };
    relay(
        PAGES_WAITING,
        |pass| {
            relay(4, feed, |Sifted { rows, aside, packed, thousandths }| {
                job.step("Checking rows", thousandths, 1000)?;
                for (row, aside) in rows.rows().zip(aside) {
                    match aside {
                        None => judge.read(row)?,
                        Some((kind, label)) => judge.set_aside(row, kind, label)?,
                    }
                }
                pass(Judged::Page(packed, judge.outcomes.take()))?;
                if judge.sorter.is_full() { pass(Judged::Spill(judge.sorter.take())) } else { Ok(()) }
            })?;
            pass(Judged::Spill(judge.sorter.take()))
        },
        |judged| {
            job.check()?;
            match judged {
                Judged::Page(rows, outcomes) => pages.extend(outcomes.pack().map(|outcomes| (rows, outcomes))),
                Judged::Spill(sorter) => spills.push(sorter.spill(LayerWriter::new(ledger, load.id, load.revision))?),
            }
            if pages.len() >= PAGES_IN_A_TURN { store(&mut pages) } else { Ok(()) }
        },
    )?;
    store(&mut pages)?;
    Ok(spills)
}

/// Merges the spills into one layer, settling the rows that share a key on the way.
fn merge<'a>(
    ledger: &Ledger,
    load: &'a StoredLoad,
    spills: &[i64],
    repeated: &'a Repeated,
    job: &Job,
) -> Result<(i64, Settler<'a>)> {
    let (store, width) = (ledger.store(), load.record_type.columns.len());
    let mut segments = Vec::new();
    for &spill in spills {
        segments.extend(ledger.layer_segments(load, spill, None)?);
    }
    segments.sort_by(|one, other| one.run.cmp(&other.run));
    let (mut done, total) = (0, segments.iter().map(|segment| segment.entries).sum());
    let mut writer = LayerWriter::new(ledger, load.id, load.revision);
    let settler = relay(
        8,
        |pass| {
            let ledger = store.ledger()?;
            let mut settler = Settler::new(&load.record_type, repeated);
            let (mut cutter, mut group) = (Cutter::new(width, pass), Block::new(width));
            for run in segments.chunk_by(|one, other| one.run == other.run) {
                let mut stack = Stack::open(&ledger, run.to_vec(), "")?;
                while stack.key().is_some() {
                    if let Some(entry) = stack.last_of_its_key().filter(|_| group.len() == 0) {
                        settler.settle(std::iter::once(entry), &mut |record| cutter.push(&run[0].run, record))?;
                        stack.advance()?;
                        continue;
                    }
                    stack.entries().for_each(|(_, entry)| group.push(&entry));
                    stack.advance()?;
                    if stack.key() != Some(group.key(0)) {
                        settler.settle(group.iter(), &mut |record| cutter.push(&run[0].run, record))?;
                        group.clear();
                    }
                }
            }
            cutter.flush()?;
            Ok(settler)
        },
        |(run, block): (String, Block)| {
            done += block.len() as u64;
            job.step("Looking for repeats", done, total)?;
            writer.add((run, block))
        },
    )?;
    Ok((writer.finish()?, settler))
}

/// Writes the pages again that have a row whose outcome depends on other rows.
fn amend(
    ledger: &Ledger,
    load: &StoredLoad,
    mut decisions: Vec<(u64, Decision)>,
    figures: &mut Figures,
    job: &Job,
) -> Result<()> {
    decisions.sort_by_key(|(row, _)| *row);
    let mut decisions = decisions.into_iter().peekable();
    let mut amended = Outcomes::new(load.record_type.columns.len());
    for (first_row, last_row) in ledger.pages(load.revision, Tag::Any)? {
        if decisions.peek().is_none_or(|(row, _)| *row > last_row) {
            continue;
        }
        job.check()?;
        for outcome in ledger.outcomes_page(load.revision, first_row)?.iter() {
            let (mut state, mut note, mut sum) = (outcome.state, outcome.note()?, None);
            while let Some((row, decision)) = decisions.next_if(|(row, _)| *row == outcome.row) {
                if let Some(fault) = decision.fault(load, outcome.values) {
                    if std::mem::replace(&mut state, State::Quarantined) == State::Accepted {
                        figures.refuse(outcome.values);
                    }
                    figures.fault(row, &fault);
                    note.faults.push(fault);
                } else if let Decision::AddedTo(first) = decision {
                    figures.add_up(outcome.values, None);
                    (state, note.added_to, note.remark) =
                        (State::Added, Some(first), Some(format!("Added to row {first}")));
                } else if let Decision::Sum(values, rows) = decision {
                    figures.add_up(outcome.values, Some(values.line()));
                    (sum, note.remark) = (Some(values), Some(format!("The sum of {rows} rows")));
                }
            }
            amended.push(outcome.row, state, sum.as_ref().map_or(outcome.values, |sum| sum.line()), Some(&note))?;
        }
        amended
            .take()
            .pack()
            .iter()
            .try_for_each(|page| ledger.write_staged(|| ledger.put_outcomes(load.revision, page)))?;
    }
    Ok(())
}
