//! Control totals: what the vendor says a file comes to, against what its rows do.

use rust_decimal::Decimal;

use crate::model::data::{
    AsideGroup, AsideKind, ControlTotal, DecimalMark, Manifest, Reconciliation, RowCounts, TotalOutcome,
};
use crate::model::problem::{Problem, Result};
use crate::model::types::RecordType;
use crate::model::values::{parse_number, stored_amount};

/// One total of a manifest.
pub(crate) struct StatedTotal<'m> {
    field: &'m str,
    currency: Option<&'m str>,
    amount: Decimal,
}

/// Fails if a total is of no amount, or cannot be read.
pub(crate) fn stated_totals<'m>(record_type: &RecordType, manifest: &'m Manifest) -> Result<Vec<StatedTotal<'m>>> {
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
        let amount = parse_number(text, DecimalMark::Mixed, false).ok_or_else(unreadable)?;
        Ok(StatedTotal { field, currency, amount })
    };
    manifest.totals.iter().map(stated).collect()
}

/// What a load's rows come to.
#[derive(Clone, Copy)]
pub(crate) struct Counted<'a> {
    pub record_type: &'a RecordType,
    pub rows: &'a RowCounts,
    pub money: &'a [Reconciliation],
    pub set_aside: &'a [AsideGroup],
}

impl Counted<'_> {
    /// The totals that the file states, as they stand after any fixes, and then those of the manifest.
    pub fn control_totals(self, in_the_file: &[ControlTotal], manifest: &Manifest) -> Result<Vec<ControlTotal>> {
        let mut totals: Vec<ControlTotal> = in_the_file.iter().map(|total| after_fixes(total, self)).collect();
        totals.extend(manifest.rows.map(|stated| row_count(stated, self)));
        for stated in stated_totals(self.record_type, manifest)? {
            totals.push(manifest_total(stated, self)?);
        }
        Ok(totals)
    }
}

fn amount(text: &str) -> Decimal {
    stored_amount(text).unwrap_or_default()
}

/// What the rows of one amount may be said to come to, the likeliest first: as they now are or as they were sent, each
/// without and with the rows that a filter left out.
fn candidates(money: &Reconciliation, counted: Counted<'_>) -> [Decimal; 4] {
    let name =
        money.currency.as_ref().map_or_else(|| money.field.clone(), |currency| format!("{}.{currency}", money.field));
    let filtered = counted.set_aside.iter().filter_map(|group| group.amounts.get(&name)).map(|text| amount(text));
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
fn after_fixes(total: &ControlTotal, counted: Counted<'_>) -> ControlTotal {
    let mut money = counted.money.iter().filter(|money| Some(&money.field) == total.field.as_ref());
    match (money.next(), money.next(), stored_amount(&total.stated)) {
        (Some(money), None, Some(stated)) if total.outcome != TotalOutcome::Agrees && counted.rows.fixed > 0 => {
            let (field, readable) = (total.field.as_deref(), money.unreadable == 0);
            ControlTotal {
                row: total.row,
                ..compare(total.label.clone(), field, stated, &candidates(money, counted), readable)
            }
        }
        _ => total.clone(),
    }
}

fn row_count(stated: u64, counted: Counted<'_>) -> ControlTotal {
    let filtered: u64 =
        counted.set_aside.iter().filter(|group| group.kind == AsideKind::Filtered).map(|group| group.count).sum();
    let candidates = [counted.rows.read, counted.rows.read + filtered].map(Decimal::from);
    compare("The vendor's count of rows".into(), None, stated.into(), &candidates, true)
}

fn manifest_total(total: StatedTotal<'_>, counted: Counted<'_>) -> Result<ControlTotal> {
    let StatedTotal { field, currency, amount: stated } = total;
    let in_currency = |money: &Reconciliation| {
        currency.is_none_or(|wanted| money.currency.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(wanted)))
    };
    let lines: Vec<_> = counted.money.iter().filter(|money| money.field == field && in_currency(money)).collect();
    let title =
        counted.record_type.fields().iter().find(|known| known.name == field).map_or(field, |known| &known.title);
    let label =
        format!("The vendor's total of {title}{}", currency.map(|code| format!(" in {code}")).unwrap_or_default());
    match lines[..] {
        [] => Ok(compare(label, Some(field), stated, &[], true)),
        [money] => Ok(compare(label, Some(field), stated, &candidates(money, counted), money.unreadable == 0)),
        _ => Err(Problem::usage(format!("The file has several currencies, so a total of {title} must name one."))
            .advice("expect_total", &format!("{field}.USD=AMOUNT"), "to name it")),
    }
}
