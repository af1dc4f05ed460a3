//! The section in which the amounts reconcile, and every table of totals. No figure adds one currency to another.

use std::collections::BTreeMap;

use super::LoadReport;
use super::document::{Cell, Column, Section, Style, Tone, figures, words};
use crate::export::wording;
use crate::model::data::{Breakdown, ControlTotal, Reconciliation, TotalOutcome};
use crate::model::types::{RecordType, Role};
use crate::model::values::stored_amount;

/// More columns of amounts than this do not fit across a page.
const MOST_FIGURE_COLUMNS: usize = 4;
const MOST_AGREEING: usize = 30;
const MOST_LINES: usize = 500;

pub(super) type Totals = BTreeMap<String, String>;

/// A total's field and currency. A field's own name may have a point in it.
fn split<'n>(record_type: &RecordType, name: &'n str) -> (&'n str, Option<&'n str>) {
    let parts = name.rsplit_once('.').filter(|_| record_type.position(name).is_none());
    parts.map_or((name, None), |(field, currency)| (field, Some(currency)))
}

/// The title of a field or a total, such as "Amount (EUR)".
pub(super) fn title(record_type: &RecordType, name: &str) -> String {
    let (field, currency) = split(record_type, name);
    let title = record_type.position(field).map_or(field, |at| &record_type.columns[at].title);
    currency.map_or_else(|| title.to_owned(), |currency| format!("{title} ({currency})"))
}

pub(super) fn is_zero(amount: &str) -> bool {
    stored_amount(amount).is_none_or(|amount| amount.is_zero())
}

/// Whether a total is the zero of a lesser amount in one currency, such as no fringes in euros, and so only clutter.
fn is_idle(record_type: &RecordType, name: &str, totals: &Totals) -> bool {
    let (field, currency) = split(record_type, name);
    currency.is_some() && record_type.position(field) != record_type.role(Role::Amount) && is_zero(&totals[name])
}

/// Totals with their titles, in the order of the type's fields.
pub(super) fn labelled(record_type: &RecordType, totals: &Totals) -> Vec<(String, String)> {
    let mut names: Vec<&String> = totals.keys().filter(|name| !is_idle(record_type, name, totals)).collect();
    names.sort_by_key(|name| record_type.position(split(record_type, name).0));
    names.into_iter().map(|name| (title(record_type, name), totals[name].clone())).collect()
}

/// Adds tables of `lines`, each some leading cells and their totals; the last line is the sum of the others. A field
/// has one column, with a line in it for each currency.
pub(super) fn add_totals(
    record_type: &RecordType,
    leading: &dyn Fn() -> Vec<Column>,
    lines: &[(Vec<Cell>, &Totals)],
    section: &mut Section,
) {
    let cell = |field: &str, totals: &Totals| {
        let shown = |(name, sum): (&String, &String)| match split(record_type, name) {
            (of, _) if of != field || is_idle(record_type, name, totals) => None,
            (_, Some(currency)) => Some(format!("{} {currency}", wording::amount(sum))),
            (_, None) => Some(wording::amount(sum)),
        };
        Cell::from(totals.iter().filter_map(shown).collect::<Vec<_>>().join("\n"))
    };
    let amounts = record_type.amounts.iter().map(|&at| &record_type.columns[at]);
    let fields: Vec<_> =
        amounts.filter(|field| lines.iter().any(|line| !cell(&field.name, line.1).text.is_empty())).collect();

    for fields in fields.chunks(MOST_FIGURE_COLUMNS).chain(fields.is_empty().then_some(&[][..])) {
        let mut columns = leading();
        columns.extend(fields.iter().map(|field| figures(&field.title)));
        let row = |(cells, totals): &(Vec<Cell>, &Totals)| {
            cells.iter().cloned().chain(fields.iter().map(|field| cell(&field.name, totals))).collect()
        };
        section.totalled(columns, lines.iter().map(row));
    }
}

pub(super) fn rule_breakdown(report: &LoadReport) -> Option<&Breakdown> {
    let rule = &report.record_type.columns[report.record_type.role(Role::Rule)?].name;
    report.view.breakdowns.iter().find(|breakdown| &breakdown.column == rule && !breakdown.lines.is_empty())
}

pub(super) fn add_breakdown(report: &LoadReport, breakdown: &Breakdown, section: &mut Section) {
    let name = |value: &str| Cell::styled(Style::Strong, if value.is_empty() { "(none)" } else { value });
    let lines = breakdown.lines.iter().take(MOST_LINES);
    let mut lines: Vec<_> =
        lines.map(|it| (vec![name(&it.value).detail(&it.detail), Cell::count(it.rows)], &it.totals)).collect();
    let records = breakdown.lines.iter().map(|line| line.rows).sum();
    lines.push((vec!["All accepted".into(), Cell::count(records)], &report.view.totals));
    let leading = || vec![words(&breakdown.title), figures(wording::capital(&report.view.record_type.plural))];
    add_totals(&report.record_type, &leading, &lines, section);
    if breakdown.lines.len() > MOST_LINES {
        section.note(format!("These are the first {MOST_LINES} lines. report.json has them all."));
    }
}

pub(super) fn reconciled(report: &LoadReport) -> Section {
    let (view, mut section) = (&report.view, Section::new("Amounts, reconciled"));
    let is_used = |it: &&Reconciliation| {
        it.currency.is_none()
            || it.unreadable > 0
            || ![&it.in_file, &it.accepted, &it.quarantined].into_iter().all(|it| is_zero(it))
    };
    for amounts in view.money.iter().filter(is_used).collect::<Vec<_>>().chunks(MOST_FIGURE_COLUMNS) {
        add_reconciliation(amounts, &mut section);
    }
    for amount in view.money.iter().filter(|amount| amount.unreadable > 0) {
        let (title, rows) =
            (amount_title(amount), wording::counted(amount.unreadable, "quarantined row", "quarantined rows"));
        section.note(format!("{title} cannot be read in {rows}, so the figures above leave that out."));
    }
    if view.rounded_cells > 0 {
        section.note(format!("{} rounded, half up.", wording::counted(view.rounded_cells, "cell was", "cells were")));
    }
    if !view.control_totals.is_empty() {
        add_control_totals(&view.control_totals, &mut section);
    } else if !view.money.is_empty() {
        section.note("The vendor stated no totals to check these against.");
    }
    for breakdown in view.breakdowns.iter().filter(|it| Some(*it) != rule_breakdown(report)) {
        if breakdown.lines.iter().any(|line| !line.value.is_empty()) {
            section.heading(format!("By {}", breakdown.title.to_lowercase()));
            add_breakdown(report, breakdown, &mut section);
        }
    }
    if view.money.is_empty() {
        section.title = "Totals".into();
    }
    section
}

fn amount_title(amount: &Reconciliation) -> String {
    match amount.currency.as_deref() {
        None => amount.title.clone(),
        Some("") => format!("{} (no currency)", amount.title),
        Some(currency) => format!("{} ({currency})", amount.title),
    }
}

fn add_reconciliation(amounts: &[&Reconciliation], section: &mut Section) {
    let row = |label: &str, part: fn(&Reconciliation) -> &String| {
        std::iter::once(label.into()).chain(amounts.iter().map(|it| Cell::amount(part(it)))).collect::<Vec<Cell>>()
    };
    let any = |part: fn(&Reconciliation) -> &String| amounts.iter().any(|it| !is_zero(part(it)));
    let mut rows = vec![row("In the file, as sent", |it| &it.in_file)];
    rows.extend(any(|it| &it.fixes).then(|| row("Plus fixes", |it| &it.fixes)));
    rows.extend(any(|it| &it.rounding).then(|| row("Plus rounding", |it| &it.rounding)));
    rows.extend([row("Less quarantined", |it| &it.quarantined), row("Accepted", |it| &it.accepted)]);
    let columns: Vec<Column> =
        std::iter::once(words("")).chain(amounts.iter().map(|it| figures(amount_title(it)))).collect();
    section.totalled(columns, rows);
}

fn add_control_totals(totals: &[ControlTotal], section: &mut Section) {
    section.heading("The vendor's own totals");
    let (agreeing, others): (Vec<_>, Vec<_>) = totals.iter().partition(|total| total.outcome == TotalOutcome::Agrees);
    // The last are the grand totals.
    let unlisted = agreeing.len().saturating_sub(MOST_AGREEING);
    let row = |total: &&ControlTotal| {
        let outcome = match total.outcome {
            TotalOutcome::Agrees => Cell::styled(Style::Toned(Tone::Good), "Agrees"),
            TotalOutcome::Differs => Cell::styled(Style::Toned(Tone::Bad), "Differs"),
            TotalOutcome::Unchecked => Cell::styled(Style::Toned(Tone::Bad), "Cannot be checked"),
        };
        let [stated, counted, difference] =
            [&total.stated, &total.counted, &total.difference].map(|it| Cell::amount(it));
        vec![total.label.as_str().into(), stated, counted, difference, outcome]
    };
    let columns = [words("Total"), figures("Stated"), figures("Counted"), figures("Difference"), words("Outcome")];
    section.table(columns, others.iter().chain(&agreeing[unlisted..]).map(row));
    if unlisted > 0 {
        section.note(format!("{} too.", wording::counted(unlisted as u64, "more total agrees", "more totals agree")));
    }
    if others.iter().any(|total| total.outcome == TotalOutcome::Unchecked) {
        section.note("A total cannot be checked while an amount that it covers cannot be read.");
    }
}

impl LoadReport {
    /// A field's title, from its name.
    pub(super) fn title_of(&self, field: &str) -> String {
        title(&self.record_type, field)
    }
}
