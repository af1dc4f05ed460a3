//! One run of the checks over a load's rows, which makes a revision of it.
//!
//! Three threads read, check and store the rows. The sorted spills are then merged into the revision's layer, and the
//! rows whose key is repeated have their outcomes amended.

pub(crate) mod earlier_decisions;
pub(crate) mod earlier_fixes;
mod figures;
pub(crate) mod line_checker;
mod merge;
mod recheck;
mod sorter;
#[cfg(test)]
mod tests;
pub(crate) mod validators;

use self::figures::Figures;
use self::line_checker::LineChecker;
use self::merge::merge;
use self::sorter::Sorter;
use crate::check::{self, Counted, Decision};
use crate::ledger::Ledger;
use crate::ledger::books::LayerWriter;
use crate::ledger::loads::{Outcomes, PackedOutcomes, PackedRows, State, StoredLoad, Tag};
use crate::model::data::AsideKind;
use crate::model::data::ControlTotal;
use crate::model::job::Job;
use crate::model::line_id::LineId;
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

/// What the checking thread hands to the one that stores.
enum Output {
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
            let aside = outcomes.iter().map(|outcome| outcome.aside_as_read()).collect::<Result<_>>()?;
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
    let mut checker = LineChecker::new(ledger, load)?;
    let spills = check_lines(ledger, load, &mut checker, feed, job)?;
    let LineChecker { mut figures, repeated, inherited, mut fingerprints, .. } = checker;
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
    let file_totals = recheck::file_totals(ledger, load, job)?;
    apply_gate(load, &file_totals)
}

/// What a load's rows come to, as its last pass counted them.
pub(super) fn counted(load: &StoredLoad) -> Counted<'_> {
    let state = &load.state;
    Counted { record_type: &load.record_type, rows: &state.rows, money: &state.money, set_aside: &state.set_aside }
}

/// Sets a load's control totals and, unless it is past the gate already, its holds.
fn apply_gate(load: &mut StoredLoad, file_totals: &[ControlTotal]) -> Result<()> {
    for group in &mut load.state.faults {
        group.can_be_left_out = check::can_be_left_out(&load.record_type, &load.plan, group);
    }
    let totals = counted(load).control_totals(file_totals, &load.state.options.manifest)?;
    if load.state.committed.is_none() {
        let threshold = check::threshold(&load.record_type, &load.plan.settings)?;
        load.state.holds = check::holds(load.recipe.cut_short, &totals, &load.state.rows, threshold);
        check::offer_to_leave_out(&mut load.state.holds, &load.record_type, &load.state.faults);
    }
    load.state.control_totals = totals;
    Ok(())
}

/// Returns the layers that the records were spilled into.
fn check_lines(
    ledger: &Ledger,
    load: &StoredLoad,
    checker: &mut LineChecker<'_>,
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
                    checker.take(row, aside)?;
                }
                pass(Output::Page(packed, checker.outcomes.take()))?;
                if checker.sorter.is_full() { pass(Output::Spill(checker.sorter.take())) } else { Ok(()) }
            })?;
            pass(Output::Spill(checker.sorter.take()))
        },
        |output| {
            job.check()?;
            match output {
                Output::Page(rows, outcomes) => pages.extend(outcomes.pack().map(|outcomes| (rows, outcomes))),
                Output::Spill(sorter) => spills.push(sorter.spill(LayerWriter::new(ledger, load.id, load.revision))?),
            }
            if pages.len() >= PAGES_IN_A_TURN { store(&mut pages) } else { Ok(()) }
        },
    )?;
    store(&mut pages)?;
    Ok(spills)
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
                if let Some(fault) = decision.fault(&load.record_type, &load.plan, outcome.values) {
                    if std::mem::replace(&mut state, State::Quarantined) == State::Accepted {
                        figures.refuse(outcome.values);
                    }
                    figures.fault(row, &fault);
                    note.faults.push(fault);
                } else if let Decision::AddedTo(first) = decision {
                    figures.add_up(outcome.values, None);
                    (state, note.added_to, note.remark) =
                        (State::Added, Some(first), Some(format!("Added to row {}", LineId::from(first))));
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
