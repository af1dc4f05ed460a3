//! The current records of a period across sources, with their totals.

use serde_json::json;

use super::current::Selection;
use super::folder::{Contents, Folder};
use super::period_totals::{add_up, write_totals};
use super::records::{Column, Part};
use super::report::PeriodReport;
use super::staging::Staging;
use super::workbook::Workbook;
use super::{CANONICAL, PARQUET, REPORT_JSON, TOTALS, WORKBOOK, layout, parquet, report, wording};
use crate::ledger::Ledger;
use crate::ledger::books::Book;
use crate::model::data::{ExportFormat, ExportOptions, Exported, FieldKind, HistoryQuery};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};

/// Writes the selected records to a folder, and records that they were exported.
pub(crate) fn export(ledger: &Ledger, query: &HistoryQuery, options: &ExportOptions, job: &Job) -> Result<Exported> {
    if query.employee.as_deref().is_some_and(|text| !text.trim().is_empty()) {
        return Err(Problem::usage(
            "A period is exported whole. Clear the search for a person or value, and export again.",
        ));
    }
    let (selection, revisions, folder, staging, names_paid_loads, mut exported) = ledger.snapshot(|| {
        let selection = Selection::new(ledger, query)?;
        let layouts = layout::chosen(ledger, &options.layouts, &selection.record_type)?;
        let info = selection.record_type.info();
        let days = wording::days(selection.from.as_deref(), selection.to.as_deref());
        let tally = add_up(ledger, &selection, job)?;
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
        let names_paid_loads = tally.loads.iter().any(|load| load.paid_warning.is_some());
        drop((records, report));
        let exported = Exported {
            folder: folder.shown(),
            files: staging.names(),
            warnings,
            records: tally.records,
            totals: tally.totals,
        };
        Ok((selection, revisions, folder, staging, names_paid_loads, exported))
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
        if !names_paid_loads {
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
