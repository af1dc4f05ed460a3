//! The sections on what became of each row: the counts, the reasons for quarantine, and people's fixes.

use std::collections::HashMap;

use rust_decimal::{Decimal, RoundingStrategy};

use super::document::{Cell, Section, Style, figures, words};
use super::{LoadReport, money};
use crate::export::wording;
use crate::ledger::CHANGES_STORED;
use crate::model::data::{AsideGroup, CellChange, FaultGroup};
use crate::model::line_id::LineId;

const MOST_RUNS: usize = 60;

fn percent(fraction: Decimal) -> String {
    let percent = fraction.saturating_mul(Decimal::ONE_HUNDRED);
    match percent.round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero) {
        rounded if rounded.is_zero() && !fraction.is_zero() => "under 0.01%".into(),
        rounded => format!("{}%", rounded.normalize()),
    }
}

pub(super) fn counts(report: &LoadReport) -> Section {
    let (view, rows, mut section) = (&report.view, &report.view.rows, Section::new("Rows"));
    let share = |count: u64| Decimal::from(count).checked_div(rows.read.into()).map(percent).unwrap_or_default();
    let line = |label: Cell, count: u64| vec![label, Cell::count(count), share(count).into()];
    let among =
        |count: u64, what: &str| if count == 0 { String::new() } else { format!("{} {what}", wording::count(count)) };
    section.totalled(
        [words("Outcome"), figures("Rows"), figures("Share")],
        [
            line(Cell::from("Accepted").detail(among(rows.fixed, "with a fix")), rows.accepted),
            line(Cell::from("Quarantined").detail(among(rows.dismissed, "dismissed by a person")), rows.quarantined),
            line("Read".into(), rows.read),
        ],
    );
    let threshold = view.settings.max_reject_rate.as_ref().unwrap_or(&view.record_type.max_reject_rate);
    let threshold = threshold.parse().map_or_else(|_| threshold.clone(), percent);
    section.note(format!("The limit on quarantined rows was {threshold}. A load with more is held."));
    if view.committed.is_some() {
        let [new, changed, same, retired] =
            [rows.inserted, rows.updated, rows.unchanged, rows.retired].map(wording::count);
        let plural = &view.record_type.plural;
        section.text(format!("Stored {plural}: {new} new, {changed} changed, {same} unchanged and {retired} retired."));
    }
    if !view.set_aside.is_empty() {
        section.heading("Set aside, and not counted as read");
        let row = |group: &AsideGroup| {
            let amounts = money::labelled(&report.record_type, &group.amounts);
            let amounts: Vec<String> =
                amounts.iter().map(|(label, sum)| format!("{label} {}", wording::amount(sum))).collect();
            let runs = wording::row_runs(&group.rows[..group.rows.len().min(MOST_RUNS)], group.count);
            vec![Cell::from(&group.label).detail(amounts.join(", ")), runs.into(), Cell::count(group.count)]
        };
        section.table([words("What"), words("Row numbers"), figures("Rows")], view.set_aside.iter().map(row));
    }
    section
}

pub(super) fn reasons(report: &LoadReport) -> Section {
    let (view, mut section) = (&report.view, Section::new("Why rows were quarantined"));
    let row = |group: &FaultGroup| {
        let field = group.field.as_ref().map(|field| report.title_of(field)).unwrap_or_default();
        let reason = Cell::styled(Style::Strong, group.code.title()).detail(field).detail(group.code.as_str());
        let examples: Vec<String> =
            group.examples.iter().map(|it| format!("Row {}, {}", LineId::from(it.row), it.message)).collect();
        vec![reason, examples.join("\n").into(), Cell::count(group.rows)]
    };
    section.table([words("Reason"), words("Examples"), figures("Rows")], view.faults.iter().map(row));
    if view.faults.iter().map(|group| group.rows).sum::<u64>() > view.rows.quarantined {
        section.note("A row with several faults is counted under each.");
    }
    if view.faults.iter().any(|group| group.rows > group.examples.len() as u64) {
        section.note("The quarantine file has every row, with all of its reasons.");
    }
    section
}

/// The rows in which one field went from one value to another.
struct AlikeChanges<'a> {
    first: &'a CellChange,
    runs: Vec<(u64, u64)>,
    count: u64,
}

/// Groups changes, so that a fix of thousands of rows takes a few lines. No line lists more than `MOST_RUNS` runs.
fn alike(changes: &[CellChange]) -> Vec<AlikeChanges<'_>> {
    let (mut groups, mut open) = (Vec::<AlikeChanges<'_>>::new(), HashMap::new());
    for change in changes {
        let at = open.entry((&change.field, &change.old, &change.new)).or_insert(usize::MAX);
        if groups.get(*at).is_none_or(|group| group.runs.len() == MOST_RUNS) {
            *at = groups.len();
            groups.push(AlikeChanges { first: change, runs: Vec::new(), count: 0 });
        }
        let group = &mut groups[*at];
        group.count += 1;
        match group.runs.last_mut() {
            // Only whole rows make a run, and not the parts of one.
            Some((_, last)) if *last + 1 == change.row && !LineId::from(change.row).is_split() => *last = change.row,
            _ => group.runs.push((change.row, change.row)),
        }
    }
    groups
}

pub(super) fn fixes(report: &LoadReport) -> Section {
    let mut section = Section::new("Fixes");
    for fix in &report.view.fixes {
        section.heading(if fix.undone.is_some() {
            format!("{} (taken back)", fix.summary)
        } else {
            fix.summary.clone()
        });
        let undone = fix.undone.as_ref().map(|stamp| report.keeping.when(stamp));
        section.facts([
            ("Made", report.keeping.when(&fix.stamp).into()),
            ("Reason", fix.stamp.reason.clone().unwrap_or_default().into()),
            ("Taken back", undone.unwrap_or_default().into()),
        ]);
        let shown = |value: &str| if value.is_empty() { "(blank)".to_owned() } else { value.to_owned() };
        let row = |AlikeChanges { first, runs, count }| {
            let (old, new) = (shown(&first.old), Cell::styled(Style::Strong, shown(&first.new)));
            vec![wording::row_runs(&runs, count).into(), report.title_of(&first.field).into(), old.into(), new]
        };
        let changes = alike(&fix.changes).into_iter();
        section.table([words("Row"), words("Field"), words("Was"), words("Now")], changes.map(row));
        if fix.undone.is_some() && fix.changes.len() == CHANGES_STORED {
            section.note(format!("These are the first {CHANGES_STORED} changes of a fix that no longer counts."));
        }
    }
    section
}
