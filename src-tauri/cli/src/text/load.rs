//! A load, and a change to the records, in words.

use std::collections::BTreeMap;

use vouch_engine::view::LineId;
use vouch_engine::view::{ChangePreview, Load, LoadStatus, Period, Reading, RecordChange, RuleInfo, TotalOutcome};

use super::{count, facts, figure, lines, section, table, word};

/// How many rows or findings of one kind a summary names.
const EXAMPLES: usize = 3;
/// How many changed records a preview names.
const CHANGES: usize = 20;

pub fn period(period: Option<&Period>) -> String {
    period.map(|period| format!("{} to {}", period.start, period.end)).unwrap_or_default()
}

pub fn totals(totals: &BTreeMap<String, String>) -> String {
    totals.iter().map(|(field, sum)| format!("{field} {}", figure(sum))).collect::<Vec<_>>().join("; ")
}

fn is_zero(amount: &str) -> bool {
    !amount.contains(|digit| matches!(digit, '1'..='9'))
}

fn record_counts(inserted: u64, updated: u64, unchanged: u64, retired: u64) -> String {
    let [inserted, updated, unchanged, retired] = [inserted, updated, unchanged, retired].map(figure);
    format!("{inserted} new, {updated} updated, {unchanged} unchanged, {retired} retired")
}

/// The counts and the money, reconciled.
pub fn figures(load: &Load) -> String {
    let rows = &load.rows;
    let mut counts = format!(
        "{} read = {} accepted + {} quarantined",
        figure(rows.read),
        figure(rows.accepted),
        figure(rows.quarantined)
    );
    for (number, what) in [(rows.set_aside, "set aside"), (rows.fixed, "fixed"), (rows.dismissed, "dismissed")] {
        if number > 0 {
            counts += &format!("; {} {what}", figure(number));
        }
    }
    let mut all = vec![
        ("Source".to_owned(), format!("{} ({})", load.source, load.record_type.name)),
        ("Period".to_owned(), period(load.period.as_ref())),
        ("Rows".to_owned(), counts),
    ];
    if load.status == LoadStatus::Loaded && !load.already_loaded {
        all.push(("Records".to_owned(), record_counts(rows.inserted, rows.updated, rows.unchanged, rows.retired)));
    }
    for money in &load.money {
        let mut sum = format!("{} accepted", figure(&money.accepted));
        if !is_zero(&money.quarantined) {
            sum += &format!(" + {} quarantined", figure(&money.quarantined));
        }
        if money.unreadable > 0 {
            sum += &format!("; {} unreadable", count(money.unreadable, "amount"));
        }
        let currency = money.currency.as_ref().map(|code| format!(" ({code})")).unwrap_or_default();
        all.push((format!("{}{currency}", money.title), sum));
    }
    facts(all)
}

/// Quarantined rows, by cause.
pub fn faults(load: &Load) -> String {
    let groups = load.faults.iter().map(|group| {
        let field = load.record_type.fields.iter().find(|field| Some(&field.name) == group.field.as_ref());
        let field = field.map(|field| format!(" ({})", field.title)).unwrap_or_default();
        let heading = format!("{}{field}: {} [{}]", group.code.title(), count(group.rows, "row"), group.code.as_str());
        // A field's fault starts with its column's name.
        let joint = if group.field.is_some() { ',' } else { ':' };
        let examples = group
            .examples
            .iter()
            .take(EXAMPLES)
            .map(|it| format!("  Row {}{joint} {}", LineId::from(it.row), it.message));
        lines(std::iter::once(heading).chain(examples))
    });
    section("Quarantined", lines(groups))
}

pub fn findings(load: &Load) -> String {
    let groups = load.review.groups.iter().map(|group| {
        let heading = format!("{}: {} [{}]", group.code.title(), figure(group.count), group.code.as_str());
        let examples = group.findings.iter().take(EXAMPLES).map(|it| format!("  {}: {}", it.subject, it.message));
        lines(std::iter::once(heading).chain(examples))
    });
    section("Worth a look", lines(groups))
}

/// A file with a subtotal for each person has thousands, so those that agree are only counted.
pub fn control_totals(load: &Load) -> String {
    let (agree, others): (Vec<_>, Vec<_>) =
        load.control_totals.iter().partition(|total| total.outcome == TotalOutcome::Agrees);
    let named = others.iter().take(EXAMPLES).map(|total| {
        let (stated, counted) = (figure(&total.stated), figure(&total.counted));
        format!("{}: stated {stated}, counted {counted} ({})", total.label, word(total.outcome))
    });
    let all = load.control_totals.len();
    let tally = (all > 0).then(|| format!("Agreeing with the rows: {} of {}", figure(agree.len()), figure(all)));
    section("The vendor's totals", lines(tally.into_iter().chain(named)))
}

pub fn saved_settings(load: &Load) -> String {
    section("Saved settings that were used", lines(load.saved_settings.clone()))
}

pub fn readings(readings: &[Reading]) -> String {
    let rows = readings.iter().map(|reading| [reading.label.clone(), word(reading.origin), reading.evidence.clone()]);
    section("Read as", table(&[], rows))
}

pub fn rule(rule: &RuleInfo) -> String {
    let end = rule.effective_end.as_ref().map(|end| format!(", and before {end}")).unwrap_or_default();
    facts([
        ("Rule", format!("{} ({})", rule.rule_id, rule.level)),
        ("Minimum wage", rule.minimum_wage.clone()),
        ("In force", format!("from {}{end}", rule.effective_start)),
        ("Verified through", rule.verified_through.clone().unwrap_or_default()),
        ("Source", rule.source.clone()),
        ("Why", rule.why.clone()),
    ])
}

/// Such as `gross_pay 1980.00 -> 1985.00`, for each value that differs.
pub fn differences(before: &BTreeMap<String, String>, after: &BTreeMap<String, String>) -> String {
    let fields = after.keys().chain(before.keys().filter(|field| !after.contains_key(*field)));
    let differing = fields.filter(|field| !field.starts_with("row_")).filter_map(|field| {
        let [old, new] = [before, after].map(|values| values.get(field).map_or("", String::as_str));
        let [old_shown, new_shown] = [old, new].map(|value| if value.is_empty() { "blank" } else { value });
        (old != new).then(|| format!("{field} {old_shown} -> {new_shown}"))
    });
    differing.collect::<Vec<_>>().join(", ")
}

pub fn preview(preview: &ChangePreview) -> String {
    let change = |RecordChange { label, before, after }: &RecordChange| match (before, after) {
        (Some(before), Some(after)) => [label.clone(), differences(before, after)],
        (None, _) => [label.clone(), "new".to_owned()],
        (_, None) => [label.clone(), "retired".to_owned()],
    };
    lines([
        facts([
            ("Records", record_counts(preview.inserted, preview.updated, preview.unchanged, preview.retired)),
            ("Difference", totals(&preview.differences)),
        ]),
        section("Changes", table(&[], preview.changes.iter().take(CHANGES).map(change))),
        if preview.changes.len() > CHANGES { "  and more".to_owned() } else { String::new() },
        lines(preview.notes.clone()),
    ])
}
