//! Commands that write files for people and for the next system.

use clap::Args;
use vouch_engine::view::{ExportOptions, Exported};
use vouch_engine::{Result, Workspace};

use super::NewFile;
use crate::answer::{Answer, usage};
use crate::context::Context;
use crate::options::{OutputArgs, QueryArgs};
use crate::text::{self, facts, figure};

/// Adds what an export wrote to an answer.
pub(super) fn written(answer: Answer, Exported { folder, files, warnings, pay_from, .. }: Exported) -> Answer {
    let said = format!("Wrote {} to {folder}", files.join(", "));
    let advice = pay_from.as_ref().filter(|_| !warnings.is_empty()).map(|file| format!("Pay from {file}."));
    let answer = answer.and_say(said).and_say(advice.unwrap_or_default()).warn(warnings);
    answer.with("folder", folder).with("files", files).with("pay_from", pay_from)
}

fn answer(exported: Exported) -> Answer {
    let figures = facts([("Records", figure(exported.records)), ("Totals", text::load::totals(&exported.totals))]);
    written(Answer::ok(figures).with("records", exported.records).with("totals", &exported.totals), exported)
}

fn required(output: OutputArgs) -> Result<ExportOptions> {
    output.options().ok_or_else(|| usage("Say where to write the files, with --out DIR."))
}

#[derive(Args)]
#[command(mut_arg("out", |out| out.required(true)))]
pub struct Export {
    /// The load's number
    load: String,
    #[command(flatten)]
    output: OutputArgs,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let exported = context.workspace()?.export(&self.load, &required(self.output)?, &context.job())?;
        Ok(answer(exported).with("load_id", self.load))
    }
}

#[derive(Args)]
#[command(mut_arg("out", |out| out.required(true)))]
pub struct ExportPeriod {
    #[command(flatten)]
    query: QueryArgs,
    /// Write a copy to read, which hands nothing out for payment
    #[arg(long)]
    to_read: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl ExportPeriod {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let export = if self.to_read { Workspace::export_period_to_read } else { Workspace::export_period };
        export(context.workspace()?, &self.query.into(), &required(self.output)?, &context.job()).map(answer)
    }
}

#[derive(Args)]
pub struct Records {
    #[command(flatten)]
    query: QueryArgs,
}

impl Records {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        context.csv(|out| workspace.records(&self.query.into(), out))
    }
}

#[derive(Args)]
pub struct Bundle {
    /// The load's number
    load: String,
    #[command(flatten)]
    to: NewFile,
}

impl Bundle {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let what = format!("the evidence for load {}", self.load);
        self.to.write(&what, |zip| context.workspace()?.bundle(&self.load, zip, &context.job()))
    }
}

#[derive(Args)]
pub struct VendorNote {
    /// The load's number
    load: String,
}

impl VendorNote {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let note = context.workspace()?.vendor_note(&self.load)?;
        Ok(Answer::ok(&note).with("note", note))
    }
}
