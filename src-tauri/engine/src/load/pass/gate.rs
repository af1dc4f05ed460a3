//! The gate: what holds a load back until a person releases it.

use std::str::FromStr;

use rust_decimal::Decimal;

use crate::ledger::loads::{LoadState, StoredLoad};
use crate::load::counted;
use crate::model::data::{AsideKind, ControlTotal, DecimalMark, Manifest, Reconciliation, Settings, TotalOutcome};
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::RecordType;
use crate::model::values::{parse_number, stored_amount};

/// The share of a load's rows that may be quarantined.
pub(crate) fn threshold(record_type: &RecordType, settings: &Settings) -> Result<Decimal> {
    let Some(text) = &settings.max_reject_rate else { return Ok(record_type.max_reject_rate) };
    let rate = Decimal::from_str(text.trim()).ok().filter(|rate| (Decimal::ZERO..=Decimal::ONE).contains(rate));
    rate.ok_or_else(|| {
        Problem::usage(format!("The threshold is a fraction from 0 to 1, such as 0.02, and not {text}."))
    })
}

/// The manifest's totals, each with its field and any currency.
pub(crate) fn stated_totals<'m>(
    record_type: &RecordType,
    manifest: &'m Manifest,
) -> Result<Vec<(&'m str, Option<&'m str>, Decimal)>> {
    let fields = record_type.amounts.iter().filter_map(|&at| record_type.fields().get(at));
    let names: Vec<&str> = fields.map(|field| field.name.as_str()).collect();
    let stated = |(name, text): (&'m String, &String)| {
        let (field, currency) = match name.rsplit_once('.') {
            Some((field, currency)) if !names.contains(&name.as_str()) => (field, Some(currency)),
            _ => (name.as_str(), None),
        };
        if !names.contains(&field) {
            let known = names.join(", ");
            return Err(Problem::usage(format!("{name} is not an amount that can be totalled. These are: {known}.")));
        }
        let unreadable =
            || Problem::usage(format!("The expected total \"{text}\" is not clear. Write it like 1250.00."));
        Ok((field, currency, parse_number(text, DecimalMark::Mixed, false).ok_or_else(unreadable)?))
    };
    manifest.totals.iter().map(stated).collect()
}

/// Sets a load's control totals and, unless it is past the gate already, its holds.
pub(crate) fn judge(load: &mut StoredLoad) -> Result<()> {
    let state = &load.state;
    let mut totals: Vec<ControlTotal> = load.recipe.file_totals.iter().map(|total| after_fixes(total, state)).collect();
    totals.extend(state.options.manifest.rows.map(|stated| row_count(stated, state)));
    for (field, currency, stated) in stated_totals(&load.record_type, &state.options.manifest)? {
        totals.push(manifest_total(field, currency, stated, state)?);
    }

    let mut holds = Vec::new();
    if load.recipe.cut_short {
        let message = "The file stops in the middle of its last row, so some rows may be missing.";
        holds.push(Problem::new(Code::Truncated, message));
    }
    holds.extend(total_hold(&totals));
    let threshold = threshold(&load.record_type, &load.plan.settings)?;
    let (open, read) = (state.rows.quarantined - state.rows.dismissed, state.rows.read);
    if Decimal::from(open) > threshold * Decimal::from(read) {
        let percent = |share: Decimal| (share * Decimal::ONE_HUNDRED).round_dp(2).normalize();
        let (rate, most) = (percent(Decimal::from(open) / Decimal::from(read)), percent(threshold));
        let (rows, have) = (counted(read, "row", "rows"), if open == 1 { "has" } else { "have" });
        let message = format!("{open} of {rows} {have} a problem. That is {rate}%, and a load may have {most}%.");
        holds.push(Problem::new(Code::RejectRate, message));
    }
    load.state.control_totals = totals;
    if load.state.committed.is_none() {
        load.state.holds = holds;
    }
    Ok(())
}

fn total_hold(totals: &[ControlTotal]) -> Option<Problem> {
    let mut wrong = totals.iter().filter(|total| total.outcome != TotalOutcome::Agrees);
    let ControlTotal { label, stated, counted: found, difference, outcome, .. } = wrong.next()?;
    let mut message = match outcome {
        TotalOutcome::Unchecked => format!(
            "{label} is {stated}, and cannot be checked because a quarantined amount is unreadable. The other rows \
             come to {found}, a difference of {difference}."
        ),
        _ => format!("{label} is {stated}, but the rows come to {found}, a difference of {difference}."),
    };
    if let more @ 1.. = wrong.count() {
        message += &format!(" {} not agree either.", counted(more as u64, "other total does", "other totals do"));
    }
    Some(Problem::new(Code::ControlTotal, message))
}

fn amount(text: &str) -> Decimal {
    stored_amount(text).unwrap_or_default()
}

/// What the rows of one amount may be said to come to, the likeliest first: as they now are or as they were sent, each
/// without and with the rows that a filter left out.
fn candidates(money: &Reconciliation, state: &LoadState) -> [Decimal; 4] {
    let name =
        money.currency.as_ref().map_or_else(|| money.field.clone(), |currency| format!("{}.{currency}", money.field));
    let filtered = state.set_aside.iter().filter_map(|group| group.amounts.get(&name)).map(|text| amount(text));
    let filtered = filtered.fold(Decimal::ZERO, Decimal::saturating_add);
    let (now, sent) = (amount(&money.accepted).saturating_add(amount(&money.quarantined)), amount(&money.in_file));
    [now, sent, now.saturating_add(filtered), sent.saturating_add(filtered)]
}

fn compare(
    label: String,
    field: Option<&str>,
    stated: Decimal,
    candidates: &[Decimal],
    readable: bool,
) -> ControlTotal {
    let found = candidates.iter().find(|&&found| found == stated).or(candidates.first()).copied().unwrap_or_default();
    let outcome = match (readable, found == stated) {
        (false, _) => TotalOutcome::Unchecked,
        (true, true) => TotalOutcome::Agrees,
        (true, false) => TotalOutcome::Differs,
    };
    let (counted, difference) = (found.to_string(), stated.saturating_sub(found).to_string());
    ControlTotal {
        label,
        row: None,
        field: field.map(Into::into),
        stated: stated.to_string(),
        counted,
        difference,
        outcome,
    }
}

/// A total in the file that did not agree may do so once its rows are fixed.
fn after_fixes(total: &ControlTotal, state: &LoadState) -> ControlTotal {
    let mut money = state.money.iter().filter(|money| Some(&money.field) == total.field.as_ref());
    match (money.next(), money.next(), stored_amount(&total.stated)) {
        (Some(money), None, Some(stated)) if total.outcome != TotalOutcome::Agrees && state.rows.fixed > 0 => {
            let (field, readable) = (total.field.as_deref(), money.unreadable == 0);
            ControlTotal {
                row: total.row,
                ..compare(total.label.clone(), field, stated, &candidates(money, state), readable)
            }
        }
        _ => total.clone(),
    }
}

fn row_count(stated: u64, state: &LoadState) -> ControlTotal {
    let filtered: u64 =
        state.set_aside.iter().filter(|group| group.kind == AsideKind::Filtered).map(|group| group.count).sum();
    let candidates = [state.rows.read, state.rows.read + filtered].map(Decimal::from);
    compare("The vendor's count of rows".into(), None, stated.into(), &candidates, true)
}

fn manifest_total(field: &str, currency: Option<&str>, stated: Decimal, state: &LoadState) -> Result<ControlTotal> {
    let in_currency = |money: &Reconciliation| {
        currency.is_none_or(|wanted| money.currency.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(wanted)))
    };
    let lines: Vec<_> = state.money.iter().filter(|money| money.field == field && in_currency(money)).collect();
    let title = state.record_type.fields.iter().find(|known| known.name == field).map_or(field, |known| &known.title);
    let label =
        format!("The vendor's total of {title}{}", currency.map(|code| format!(" in {code}")).unwrap_or_default());
    match lines[..] {
        [] => Ok(compare(label, Some(field), stated, &[], true)),
        [money] => Ok(compare(label, Some(field), stated, &candidates(money, state), money.unreadable == 0)),
        _ => Err(Problem::usage(format!("The file has several currencies, so a total of {title} must name one."))
            .hint(format!("Give it as --expect-total {field}.USD=AMOUNT."))),
    }
}
