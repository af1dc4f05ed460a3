//! Commands that correct what was loaded.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use vouch_engine::view::LineId;
use vouch_engine::view::{
    CellChange, FixAction, FixOutcome, FixRequest, GridRow, Intent, Load, LoadStatus, Repeats, RowChoice, RowFilter,
    RowQuery,
};
use vouch_engine::{Code, Problem, Result};

use super::history::why;
use super::ingest::{previewed, summary, with_outputs};
use crate::answer::{Answer, hinted, usage};
use crate::context::Context;
use crate::options::{OutputArgs, Pair, distinct, one_of, pair};
use crate::text::{count, figure, section, table};

/// What every correction takes.
#[derive(Args)]
struct Because {
    /// Why, for the audit chain
    #[arg(long, value_name = "TEXT")]
    reason: String,
    /// Allow it to change pay that another load stored
    #[arg(long)]
    merge: bool,
}

impl Because {
    fn request(self, load: String, rows: RowChoice, action: FixAction) -> FixRequest {
        FixRequest { load, rows, action, reason: self.reason, merge: self.merge, save_value_map: false }
    }
}

fn changed(headline: String, load: &Load) -> Answer {
    let holds: Vec<Code> =
        load.holds.iter().filter(|_| load.status == LoadStatus::Held).map(|hold| hold.code).collect();
    let answer = summary(headline, load).with("load_status", load.status).with("holds", holds);
    match load.status {
        LoadStatus::Held => {
            answer.and_say(format!("The load is still held. To commit it: vouch release {} --reason TEXT", load.id))
        }
        _ => answer,
    }
}

fn validated(FixOutcome { load, accepted, quarantined }: &FixOutcome) -> Answer {
    let (rows, id) = (count(accepted + quarantined, "row"), &load.id);
    let headline = format!(
        "Validated {rows} of load {id} again: {} accepted, {} quarantined.",
        figure(accepted),
        figure(quarantined)
    );
    changed(headline, load).with("accepted", accepted).with("quarantined", quarantined)
}

fn row(context: &Context, load: &str, row: u64) -> Result<GridRow> {
    let query = RowQuery { filter: RowFilter::Rows { rows: vec![row] }, from: row, backwards: false, limit: 1 };
    let found = context.workspace()?.rows(load, &query)?.rows.pop();
    found.ok_or_else(|| Problem::new(Code::NotFound, format!("Load {load} has no row {}.", LineId::from(row))))
}

#[derive(Args)]
pub struct Fix {
    /// The load's number
    load: String,
    /// The row, as a spreadsheet numbers it, or a cell such as D5 where one row gives several lines
    row: LineId,
    /// The new values
    #[arg(value_name = "FIELD=VALUE", value_parser = pair, required = true)]
    values: Vec<Pair>,
    #[command(flatten)]
    because: Because,
    /// Also fix every row that has this row's faulty value in that field
    #[arg(long)]
    same_fault: bool,
    /// Save that as a value map, for the source's later files
    #[arg(long, requires = "same_fault")]
    remember: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl Fix {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let (values, line) = (distinct(self.values)?, context.workspace()?.find_line(&self.load, self.row)?);
        let rows = if self.same_fault {
            let mut faults = row(context, &self.load, line)?.faults.into_iter();
            let fault = faults
                .find(|fault| fault.field.as_ref().is_some_and(|field| values.contains_key(field)))
                .ok_or_else(|| usage(format!("Row {} has no fault in a field that is given.", self.row)))?;
            RowChoice::SameFault { code: fault.code, field: fault.field, value: Some(fault.value) }
        } else {
            RowChoice::Rows { rows: vec![line] }
        };
        let request = self.because.request(self.load, rows, FixAction::Set { values });
        let request = FixRequest { save_value_map: self.remember, ..request };
        let outcome = context.workspace()?.fix(&request, &context.job())?;
        let answer = still_faulty(context, validated(&outcome), &outcome, &[line])?;
        with_outputs(context, answer, &outcome.load, self.output)
    }
}

/// A script must not take a fix that left its row in quarantine for a success.
fn still_faulty(context: &Context, answer: Answer, outcome: &FixOutcome, rows: &[u64]) -> Result<Answer> {
    for &index in rows.iter().filter(|_| outcome.quarantined > 0) {
        let row = row(context, &outcome.load.id, index)?;
        if let Some(fault) = row.faults.first() {
            return Ok(answer.found(Problem::new(
                fault.code,
                format!("Row {} is quarantined. {}", LineId::from(index), why(&row)),
            )));
        }
    }
    Ok(answer)
}

#[derive(Args)]
pub struct RowsWithReason {
    /// The load's number
    load: String,
    /// The rows, as a spreadsheet numbers them, or cells such as D5
    #[arg(value_name = "ROW", required = true, value_delimiter = ',')]
    rows: Vec<LineId>,
    #[command(flatten)]
    because: Because,
    #[command(flatten)]
    output: OutputArgs,
}

impl RowsWithReason {
    /// In order, each once.
    fn lines(&self, context: &Context) -> Result<Vec<u64>> {
        let workspace = context.workspace()?;
        let lines: Result<BTreeSet<u64>> = self.rows.iter().map(|&row| workspace.find_line(&self.load, row)).collect();
        Ok(lines?.into_iter().collect())
    }

    pub fn dismiss(self, context: &Context) -> Result<Answer> {
        let rows = self.lines(context)?;
        let headline = format!("Dismissed {} of load {}.", count(rows.len() as u64, "row"), self.load);
        let request = self.because.request(self.load, RowChoice::Rows { rows }, FixAction::Dismiss);
        let load = context.workspace()?.fix(&request, &context.job())?.load;
        with_outputs(context, changed(headline, &load), &load, self.output)
    }

    pub fn set_aside(self, context: &Context) -> Result<Answer> {
        let rows = self.lines(context)?;
        let headline = format!("Set aside {} of load {}.", count(rows.len() as u64, "row"), self.load);
        let Because { reason, merge } = self.because;
        let load = context.workspace()?.set_aside(&self.load, &rows, &reason, merge, &context.job())?.load;
        with_outputs(context, changed(headline, &load), &load, self.output)
    }

    pub fn reinstate(self, context: &Context) -> Result<Answer> {
        let rows = self.lines(context)?;
        let Because { reason, merge } = self.because;
        let outcome = context.workspace()?.reinstate(&self.load, &rows, &reason, merge, &context.job())?;
        let answer = still_faulty(context, validated(&outcome), &outcome, &rows)?;
        with_outputs(context, answer, &outcome.load, self.output)
    }

    pub fn adjust(self, context: &Context) -> Result<Answer> {
        let rows = self.lines(context)?;
        let request = self.because.request(self.load, RowChoice::Rows { rows: rows.clone() }, FixAction::Adjustment);
        let outcome = context.workspace()?.fix(&request, &context.job())?;
        let answer = still_faulty(context, validated(&outcome), &outcome, &rows)?;
        with_outputs(context, answer, &outcome.load, self.output)
    }
}

#[derive(Args)]
pub struct Corrections {
    /// The edited quarantine file
    file: PathBuf,
    /// Why, for the audit chain
    #[arg(long, value_name = "TEXT", required_unless_present = "dry_run")]
    reason: Option<String>,
    /// Allow it to change pay that another load stored
    #[arg(long)]
    merge: bool,
    /// Also take the change to this cell, which was not faulty
    #[arg(long, value_name = "ROW:FIELD")]
    take: Vec<String>,
    /// List the changes, and take none
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl Corrections {
    /// What `ingest` makes of a quarantine file.
    pub(super) fn dropped_in(file: PathBuf, merge: bool, dry_run: bool, output: OutputArgs) -> Self {
        let reason = format!("Corrected in {}", file.file_name().unwrap_or_default().display());
        Self { file, reason: Some(reason), merge, take: Vec::new(), dry_run, output }
    }

    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        let found = workspace.corrections(&self.file)?.ok_or_else(|| {
            let problem = usage(format!("{} is not a quarantine file that Vouch wrote.", self.file.display()));
            hinted(problem, "To load a vendor's file: vouch ingest FILE")
        })?;
        let cell = |change: &CellChange| format!("{}:{}", LineId::from(change.row), change.field);
        if let Some(stray) =
            self.take.iter().find(|&it| !found.others.iter().chain(&found.faulty).any(|c| cell(c) == *it))
        {
            return Err(usage(format!(
                "The file does not change the cell {stray}. --dry-run lists those that it does."
            )));
        }
        let (chosen, left): (Vec<_>, Vec<_>) = found.others.into_iter().partition(|it| self.take.contains(&cell(it)));
        let taken: Vec<_> = found.faulty.iter().chain(&chosen).cloned().collect();
        let listed = |changes: &[CellChange]| {
            table(&[], changes.iter().map(|it| [cell(it), format!("{} -> {}", it.old, it.new)]))
        };
        let explained = |answer: Answer| {
            answer
                .and_say(section(if self.dry_run { "Changes to take" } else { "Changes taken" }, listed(&taken)))
                .and_say(section("Not taken without --take, since a spreadsheet may have made them", listed(&left)))
                .warn(found.unmatched.iter().chain(&found.still_faulty).cloned())
                .with("taken", &taken)
                .with("not_taken", &left)
        };
        match self.reason.as_deref().filter(|_| !self.dry_run) {
            Some(reason) => {
                let outcome = workspace.apply_corrections(&self.file, &chosen, reason, self.merge, &context.job())?;
                with_outputs(context, explained(validated(&outcome)), &outcome.load, self.output)
            }
            None => {
                let headline = format!("{} is from load {}. This was a dry run.", found.file_name, found.load);
                Ok(explained(Answer::ok(headline).with("load_id", &found.load).with("dry_run", true)))
            }
        }
    }
}

#[derive(Args)]
pub struct Replay {
    /// The load's number
    load: String,
    #[command(flatten)]
    because: Because,
    #[command(flatten)]
    output: OutputArgs,
}

impl Replay {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let Because { reason, merge } = self.because;
        let outcome = context.workspace()?.replay(&self.load, &reason, merge, &context.job())?;
        with_outputs(context, validated(&outcome), &outcome.load, self.output)
    }
}

#[derive(Args)]
pub struct SettleRepeats {
    /// The load's number
    load: String,
    /// Keep each row, or add them up
    #[arg(ignore_case = true, value_parser = one_of::<Repeats>(&["keep", "sum"]))]
    how: Repeats,
    #[command(flatten)]
    because: Because,
    #[command(flatten)]
    output: OutputArgs,
}

impl SettleRepeats {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let Because { reason, merge } = self.because;
        let outcome = context.workspace()?.settle_repeats(&self.load, self.how, &reason, merge, &context.job())?;
        with_outputs(context, validated(&outcome), &outcome.load, self.output)
    }
}

#[derive(Args)]
pub struct Unfix {
    /// The load's number
    load: String,
    #[command(flatten)]
    output: OutputArgs,
}

impl Unfix {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let load = context.workspace()?.undo_fix(&self.load, &context.job())?;
        with_outputs(
            context,
            changed(format!("Took back the latest fix of load {}.", load.id), &load),
            &load,
            self.output,
        )
    }
}

#[derive(Args)]
pub struct Undo {
    /// The load's number
    load: String,
    /// Why, for the audit chain
    #[arg(long, value_name = "TEXT", required_unless_present = "dry_run")]
    reason: Option<String>,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl Undo {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        let Some(reason) = self.reason.filter(|_| !self.dry_run) else {
            return workspace.preview(&self.load, &Intent::Undo, &context.job()).map(previewed);
        };
        let load = workspace.undo(&self.load, &reason, &context.job())?;
        let mut answer = Answer::ok(format!("Withdrew load {} ({}). Its history stays.", load.id, load.file.name))
            .warn(load.paid_warning.clone())
            .with("load_id", &load.id);
        if load.paid_warning.is_some() && self.output.out.is_none() {
            answer = answer.and_say(format!("For the differences in changes.csv: vouch export {} --out DIR", load.id));
        }
        with_outputs(context, answer, &load, self.output)
    }
}
