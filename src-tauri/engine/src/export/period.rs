//! The current records of a period across sources, with their totals.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Write;

use rust_decimal::Decimal;
use serde::Serialize;
use serde_json::json;

use super::current::Selection;
use super::delimited::Delimited;
use super::folder::{Contents, Folder};
use super::records::{Column, Part};
use super::report::PeriodReport;
use super::staging::Staging;
use super::workbook::Workbook;
use super::{CANONICAL, PARQUET, REPORT_JSON, TOTALS, WORKBOOK, layout, parquet, report, wording};
use crate::ledger::Ledger;
use crate::ledger::books::{Book, Version};
use crate::model::data::{ExportFormat, ExportOptions, Exported, FieldKind, HistoryQuery, Load};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::{RecordType, Role};
use crate::model::values::{stored_amount, write_amount};

pub(super) const PAID_ALREADY: &str = "may be paid already";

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

/// Writes the selected records to a folder, and records that they were exported.
pub(crate) fn export(ledger: &Ledger, query: &HistoryQuery, options: &ExportOptions, job: &Job) -> Result<Exported> {
    if query.employee.as_deref().is_some_and(|text| !text.trim().is_empty()) {
        return Err(Problem::usage(
            "A period is exported whole. Clear the search for a person or value, and export again.",
        ));
    }
    let (selection, revisions, folder, staging, mut exported) = ledger.snapshot(|| {
        let selection = Selection::new(ledger, query)?;
        let layouts = layout::chosen(ledger, &options.layouts, &selection.record_type)?;
        let info = selection.record_type.info();
        let days = wording::days(selection.from.as_deref(), selection.to.as_deref());
        let tally = tally(ledger, &selection, job)?;
        if tally.records == 0 {
            return Err(Problem::new(Code::NotFound, format!("There are no current {} for {days}.", info.plural)));
        }
        let revisions = revisions(ledger, &selection)?;
        let sources: Vec<&str> = selection.books.iter().map(|(name, _)| name.as_str()).collect();
        let contents = Contents {
            of: format!("the {} for {days}", info.plural),
            id: format!("{} {days}: {}", info.name, sources.join(", ")),
            state: format!("revisions {revisions:?}{}", if options.mask { ", masked" } else { "" }),
            ..Contents::default()
        };
        let mut folder = Folder::claim(options, &format!("{} {days}", info.title), contents, None)?;
        let mut staging = Staging::inside(folder.path())?;

        let mut records = selection.records(job)?;
        for (name, part) in [("source", Part::Source), ("load_id", Part::Load)] {
            let mut name = name.to_owned();
            while records.columns.iter().any(|column| column.name == name) {
                name.insert_str(0, "vouch_");
            }
            records.columns.push(Column::added(&name, FieldKind::String, part));
        }
        let records = records.masked(options.mask);
        staging.write(CANONICAL, |out| records.write_csv(out))?;
        staging.write(TOTALS, |out| write_totals(&tally, info.pays_people, out))?;
        let mut report = PeriodReport::gather(ledger, &selection, &tally)?;
        if options.formats.contains(&ExportFormat::Xlsx) {
            let (summary, scratch) = (report.summary(), staging.path().to_owned());
            let workbook = Workbook {
                summary: &summary,
                records: Some(&records),
                changes: None,
                quarantine: None,
                findings: None,
            };
            staging.write(WORKBOOK, |out| workbook.write(&scratch, out))?;
        }
        if options.formats.contains(&ExportFormat::Parquet) {
            staging.write(PARQUET, |out| parquet::write(&records, out))?;
        }
        for layout in &layouts {
            staging.write(&layout.file_name, |out| layout.write(&records, out))?;
        }
        report.outputs = staging.outputs.clone();
        report::write(&report.document(), &options.formats, &mut staging)?;
        folder.list(&staging.outputs);
        staging.write_bytes(REPORT_JSON, report.json(&folder.contents).as_bytes())?;
        let warnings = report.warnings();
        drop((records, report));
        let exported = Exported {
            folder: folder.shown(),
            files: staging.names(),
            warnings,
            records: tally.records,
            totals: tally.totals,
        };
        Ok((selection, revisions, folder, staging, exported))
    })?;
    job.check()?;

    let books: Vec<Book> = selection.books.iter().map(|(_, book)| book.clone()).collect();
    let summary = format!("Exported {} to {}.", folder.contents.of, exported.folder);
    let detail = json!({
        "record_type": selection.record_type.name, "from": selection.from, "to": selection.to,
        "sources": selection.books.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        "records": exported.records, "totals": exported.totals, "folder": exported.folder, "files": staging.outputs,
    });
    let kept = folder.publish(staging, ledger, || {
        if self::revisions(ledger, &selection)? != revisions {
            let message = "The records changed during the export. Nothing was written; export them again.";
            return Err(Problem::new(Code::Database, message));
        }
        // The report's own warning names the loads, so the ledger's is for when there is none.
        let again = ledger.record_period_export(&books, selection.period().as_ref())?;
        if !exported.warnings.iter().any(|warning| warning.contains(PAID_ALREADY)) {
            exported.warnings.extend(again);
        }
        ledger.audit("period.exported", None, &summary, detail)
    })?;
    exported.warnings.extend(kept);
    Ok(exported)
}

fn revisions(ledger: &Ledger, selection: &Selection<'_>) -> Result<Vec<u64>> {
    selection.books.iter().map(|(_, book)| ledger.revision(book)).collect()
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

fn tally(ledger: &Ledger, selection: &Selection<'_>, job: &Job) -> Result<PeriodTotals> {
    let latest = &selection.record_type;
    let mut groups: Vec<(Subtotal, Sums)> = Vec::new();
    let (mut all, mut tally) = (Sums::default(), PeriodTotals::default());
    let mut base_currencies: HashMap<i64, String> = HashMap::new();
    selection.each(&mut |source, Version { record_type, values, load, .. }| {
        if tally.records.is_multiple_of(8192) {
            job.step("Adding up", tally.records, 0)?;
        }
        tally.records += 1;
        if !base_currencies.contains_key(&load) {
            let view = ledger.view_by_id(load)?;
            base_currencies.extend([(load, ledger.tables(&view.tables)?.base_currency().to_owned())]);
            tally.loads.push(view);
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
    tally.loads.sort_by_key(|load| (load.id.len(), load.id.clone()));
    let one_base = base_currencies.values().collect::<BTreeSet<_>>().len() == 1;
    tally.totals = all.named(latest, one_base);
    tally.subtotals =
        groups.into_iter().map(|(line, sums)| Subtotal { totals: sums.named(latest, one_base), ..line }).collect();
    Ok(tally)
}

fn write_totals(tally: &PeriodTotals, by_run: bool, out: &mut dyn Write) -> Result<()> {
    let names: BTreeSet<&String> = tally.totals.keys().collect();
    let labels = if by_run { 4 } else { 1 };
    let mut csv = Delimited::csv(out);
    ["source", "period_start", "period_end", "run"].iter().take(labels).for_each(|heading| csv.text(heading));
    csv.text("records");
    csv.row(&names)?;
    let total = Subtotal {
        source: "Total".into(),
        records: tally.records,
        totals: tally.totals.clone(),
        ..Subtotal::default()
    };
    for line in tally.subtotals.iter().chain([&total]) {
        [&line.source, &line.period_start, &line.period_end, &line.run].iter().take(labels).for_each(|it| csv.text(it));
        csv.count(line.records);
        csv.row(names.iter().map(|&name| line.totals.get(name).map_or("", String::as_str)))?;
    }
    csv.finish()
}
