//! One load's outputs: which files it gets, and the record that they were written.

use super::changes::changes;
use super::folder::{Contents, Folder};
use super::quarantine::Quarantine;
use super::records::Records;
use super::report::LoadReport;
use super::staging::Staging;
use super::workbook::Workbook;
use super::{CANONICAL, CHANGES, PARQUET, QUARANTINE, REPORT_JSON, WORKBOOK, layout, note, parquet, report, wording};
use crate::ledger::Ledger;
use crate::ledger::loads::StoredLoad;
use crate::model::data::{ExportFormat, ExportOptions, Exported, Load, LoadStatus};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};

/// Writes a load's outputs to a folder, and records that it did.
pub(crate) fn export(ledger: &Ledger, id: &str, options: &ExportOptions, job: &Job) -> Result<Exported> {
    // Another process may export or fix the load meanwhile. Then the files must say so, and are written afresh.
    let (mut overtaken, mut tries) = (false, 1);
    loop {
        match attempt(ledger, id, options, job, &mut overtaken) {
            Err(_) if std::mem::take(&mut overtaken) && tries < 3 => tries += 1,
            outcome => return outcome,
        }
    }
}

fn attempt(ledger: &Ledger, id: &str, options: &ExportOptions, job: &Job, overtaken: &mut bool) -> Result<Exported> {
    let (view, load, folder, staging, mut exported) = ledger.snapshot(|| {
        let load = stored(ledger, id)?;
        let view = &ledger.view(&load)?;
        let superseded = wording::superseded(view);
        if let Some(why) = superseded.as_ref().filter(|_| !options.force) {
            let unpaid = match ledger.is_exported(load.id)? {
                true => "",
                false => " It was never exported, so export the period to get any of its records that still stand.",
            };
            return Err(Problem::new(Code::Superseded, format!("{why}{unpaid}"))
                .advice("export_period", "", "for all that stands now")
                .advice("force", "true", "to export this load as it was"));
        }
        let mut folder =
            Folder::claim(options, &folder_name(view), contents(view, options.mask), Some(&view.file.sha256))?;
        let mut staging = Staging::inside(folder.path())?;
        let mut exported = Exported { folder: folder.shown(), ..Exported::default() };
        exported.warnings.extend(view.paid_warning.clone().into_iter().chain(superseded));

        let mut report = write_data(ledger, &load, view, options, &mut staging, &mut exported, job)?;
        job.step("Writing the report", 0, 0)?;
        report.outputs = staging.outputs.clone();
        report::write(&report.document(), &options.formats, &mut staging)?;
        folder.list(&staging.outputs);
        staging.write_bytes(REPORT_JSON, report.json(Some(&folder.contents)).as_bytes())?;
        exported.files = staging.names();
        Ok((view.clone(), load, folder, staging, exported))
    })?;
    job.check()?;

    let pay = exported.files.iter().any(|name| name == CANONICAL || name == CHANGES);
    let files = staging.hashes();
    let kept = folder.publish(staging, ledger, || {
        let now = ledger.load_by_id(load.id)?;
        let figures = |view: &Load| (state(view, false), view.superseded_by.clone(), view.paid_warning.clone());
        if figures(&ledger.view(&now)?) != figures(&view) {
            *overtaken = true;
            let message = format!("Load {id} was changed or exported meanwhile. Nothing was written; export it again.");
            return Err(Problem::new(Code::Database, message));
        }
        ledger.record_export(&now, &exported.folder, &files, pay)
    })?;
    exported.warnings.extend(kept);
    Ok(exported)
}

/// A load that is held, loaded or undone.
pub(super) fn stored(ledger: &Ledger, id: &str) -> Result<StoredLoad> {
    let load = ledger.load(id)?;
    if load.state.status == LoadStatus::Draft {
        return Err(Problem::usage("This file has only been checked. Load it before you export it."));
    }
    Ok(load)
}

/// Writes every file but the reports, and returns what those are to say.
fn write_data(
    ledger: &Ledger,
    load: &StoredLoad,
    view: &Load,
    options: &ExportOptions,
    staging: &mut Staging,
    exported: &mut Exported,
    job: &Job,
) -> Result<LoadReport> {
    let layouts = layout::chosen(ledger, &options.layouts, &load.record_type)?;
    let wants = |format| options.formats.contains(&format);
    let records =
        (view.status == LoadStatus::Loaded).then(|| Records::accepted(ledger, load, job).masked(options.mask));
    let quarantine =
        (view.status != LoadStatus::Undone).then_some(Quarantine { ledger, load, masked: options.mask, job });
    let changed = view.paid_warning.is_some() && view.status != LoadStatus::Held;
    let changes = changed.then(|| changes(ledger, load, job).masked(options.mask));

    if let Some(records) = &records {
        exported.records = staging.write(CANONICAL, |out| records.write_csv(out))?;
        exported.totals = view.totals.clone();
    }
    let requests = match &quarantine {
        Some(quarantine) => staging.write(QUARANTINE, |out| quarantine.write_csv(out))?,
        None => note::requests(ledger, load)?,
    };
    let report = LoadReport::gather(ledger, load, requests, options.mask)?;
    if let Some(changes) = &changes {
        staging.write(CHANGES, |out| changes.write_csv(out))?;
    }
    if wants(ExportFormat::Xlsx) {
        let summary = report.summary();
        let workbook = Workbook {
            summary: &summary,
            records: records.as_ref(),
            changes: changes.as_ref(),
            quarantine: quarantine.as_ref(),
            findings: view.review.ran.then_some(report.view.review.groups.as_slice()),
        };
        let scratch = staging.path().to_owned();
        staging.write(WORKBOOK, |out| workbook.write(&scratch, out))?;
    }
    match &records {
        Some(records) => {
            if wants(ExportFormat::Parquet) {
                staging.write(PARQUET, |out| parquet::write(records, out))?;
            }
            for layout in &layouts {
                staging.write(&layout.file_name, |out| layout.write(records, out))?;
            }
        }
        None if wants(ExportFormat::Parquet) || !layouts.is_empty() => exported.warnings.push(format!(
            "Load {} is {}, so it has no records to write as Parquet or in a layout.",
            view.id,
            wording::status(view.status).to_lowercase()
        )),
        None => {}
    }
    Ok(report)
}

fn folder_name(view: &Load) -> String {
    let source: String = view.source.chars().take(40).collect();
    let period = view.period.as_ref().map(|period| format!(" {}", wording::period(period))).unwrap_or_default();
    format!("{source}{period} load {}", view.id)
}

fn contents(view: &Load, masked: bool) -> Contents {
    Contents {
        of: format!("load {}", view.id),
        id: view.correlation_id.clone(),
        state: state(view, masked),
        held_file: (view.status == LoadStatus::Held).then(|| view.file.sha256.clone()),
        files: Vec::new(),
    }
}

/// Changes whenever the load's rows may have. Fixes are only ever added, or marked as undone.
fn state(view: &Load, masked: bool) -> String {
    let undone = view.fixes.iter().filter(|fix| fix.undone.is_some()).count();
    let (status, masked) = (wording::status(view.status).to_lowercase(), if masked { ", masked" } else { "" });
    format!("{status}, {} accepted, {} fixes, {undone} undone{masked}", view.rows.accepted, view.fixes.len())
}
