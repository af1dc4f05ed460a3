//! What the current records of a period come to, by source and run.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Write;

use rust_decimal::Decimal;
use serde::Serialize;

use super::current::Selection;
use super::delimited::Delimited;
use crate::ledger::Ledger;
use crate::ledger::books::Version;
use crate::model::data::Load;
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::{RecordType, Role};
use crate::model::values::{stored_amount, write_amount};

/// The records of one source and, for pay, of one period and run.
#[derive(Debug, Clone, Default, Serialize)]
pub(super) struct Subtotal {
    pub source: String,
    pub period_start: String,
    pub period_end: String,
    pub run: String,
    pub records: u64,
    pub totals: BTreeMap<String, String>,
}

/// What a selection comes to.
#[derive(Debug, Default)]
pub(super) struct PeriodTotals {
    pub subtotals: Vec<Subtotal>,
    pub records: u64,
    pub totals: BTreeMap<String, String>,
    /// Those that the records came from, oldest first.
    pub loads: Vec<Load>,
}

/// Sums by the position of the amount in the latest type, and then by currency.
#[derive(Default)]
struct Sums(BTreeMap<usize, BTreeMap<String, Decimal>>);

impl Sums {
    fn add(&mut self, at: usize, currency: &str, amount: Decimal) -> Result<()> {
        let sums = self.0.entry(at).or_default();
        match sums.get_mut(currency) {
            Some(sum) => {
                let too_large = || Problem::new(Code::Limit, "The amounts are too large to add up.");
                *sum = sum.checked_add(amount).ok_or_else(too_large)?;
            }
            None => drop(sums.insert(currency.into(), amount)),
        }
        Ok(())
    }

    /// Named as in [`Load::totals`], but converted amounts too by their currency unless all loads had `one_base`.
    fn named(&self, record_type: &RecordType, one_base: bool) -> BTreeMap<String, String> {
        let mut named = BTreeMap::new();
        for (&at, sums) in &self.0 {
            let field = &record_type.columns[at];
            for (currency, &sum) in sums {
                let is_plain = currency.is_empty() || (one_base && field.role == Some(Role::BaseAmount));
                let name = if is_plain { field.name.clone() } else { format!("{}.{currency}", field.name) };
                write_amount(field, sum, named.entry(name).or_default());
            }
        }
        named
    }
}

pub(super) fn add_up(ledger: &Ledger, selection: &Selection<'_>, job: &Job) -> Result<PeriodTotals> {
    let latest = &selection.record_type;
    let mut groups: Vec<(Subtotal, Sums)> = Vec::new();
    let (mut all, mut totals) = (Sums::default(), PeriodTotals::default());
    let mut base_currencies: HashMap<i64, String> = HashMap::new();
    selection.each(&mut |source, Version { record_type, values, load, .. }| {
        if totals.records.is_multiple_of(8192) {
            job.step("Adding up", totals.records, 0)?;
        }
        totals.records += 1;
        if !base_currencies.contains_key(&load) {
            let view = ledger.view_by_id(load)?;
            base_currencies.extend([(load, ledger.tables(&view.tables)?.base_currency().to_owned())]);
            totals.loads.push(view);
        }
        let of = |role| values.at(record_type.role(role));
        let (start, end, run) = (of(Role::PeriodStart), of(Role::PeriodEnd), of(Role::Run));
        let is_same = |(last, _): &(Subtotal, Sums)| {
            last.source == source && last.period_start == start && last.period_end == end && last.run == run
        };
        if !groups.last().is_some_and(is_same) {
            let (source, period_start, period_end, run) = (source.into(), start.into(), end.into(), run.into());
            groups.push((Subtotal { source, period_start, period_end, run, ..Subtotal::default() }, Sums::default()));
        }
        let Some((subtotal, sums)) = groups.last_mut() else { return Ok(()) };
        subtotal.records += 1;
        for &at in &latest.amounts {
            let field = &latest.columns[at];
            let Some(amount) = stored_amount(values.at(record_type.position(&field.name))) else { continue };
            let converted = base_currencies.get(&load).filter(|_| field.role == Some(Role::BaseAmount));
            let currency = converted.map_or_else(|| of(Role::Currency), String::as_str);
            sums.add(at, currency, amount)?;
            all.add(at, currency, amount)?;
        }
        Ok(())
    })?;
    totals.loads.sort_by_key(|load| (load.id.len(), load.id.clone()));
    let one_base = base_currencies.values().collect::<BTreeSet<_>>().len() == 1;
    totals.totals = all.named(latest, one_base);
    totals.subtotals =
        groups.into_iter().map(|(line, sums)| Subtotal { totals: sums.named(latest, one_base), ..line }).collect();
    Ok(totals)
}

pub(super) fn write_totals(totals: &PeriodTotals, by_run: bool, out: &mut dyn Write) -> Result<()> {
    let names: BTreeSet<&String> = totals.totals.keys().collect();
    let labels = if by_run { 4 } else { 1 };
    let mut csv = Delimited::csv(out);
    ["source", "period_start", "period_end", "run"].iter().take(labels).for_each(|heading| csv.text(heading));
    csv.text("records");
    csv.row(&names)?;
    let total = Subtotal {
        source: "Total".into(),
        records: totals.records,
        totals: totals.totals.clone(),
        ..Subtotal::default()
    };
    for line in totals.subtotals.iter().chain([&total]) {
        [&line.source, &line.period_start, &line.period_end, &line.run].iter().take(labels).for_each(|it| csv.text(it));
        csv.count(line.records);
        csv.row(names.iter().map(|&name| line.totals.get(name).map_or("", String::as_str)))?;
    }
    csv.finish()
}
