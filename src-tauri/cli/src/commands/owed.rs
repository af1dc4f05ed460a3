//! Commands about what was handed out for payment, and what is still owed.

use clap::Args;
use vouch_engine::Result;
use vouch_engine::view::{self, Handover, HandoverKind, UnpaidDifference};

use crate::answer::Answer;
use crate::context::Context;
use crate::options::QueryArgs;
use crate::text::{self, table_or, when};

/// A sentence for each difference that is still to be handed out, for one source or all.
pub(super) fn reminders(differences: &[UnpaidDifference]) -> impl Iterator<Item = String> {
    differences.iter().map(|UnpaidDifference { source, load, period, changes, .. }| {
        let period =
            period.as_ref().map(|period| format!(", {}", text::load::period(Some(period)))).unwrap_or_default();
        let advice = match load {
            Some(load) => format!("To hand it out: vouch export {load} --out DIR"),
            None => "A restore took away the load that settled it. Load that file again.".into(),
        };
        format!(
            "A difference is still owed for {source}{period}: {}. {advice}",
            text::load::totals(&changes.differences)
        )
    })
}

pub(super) fn handover_table(if_none: &str, handovers: &[Handover]) -> String {
    let rows = handovers.iter().map(|handover| {
        let (what, place) = match handover.kind {
            HandoverKind::WriteOff => ("Settled elsewhere:", &handover.stamp.reason),
            _ => ("Exported", &handover.folder),
        };
        [
            handover.id.clone(),
            when(&handover.stamp.at),
            handover.sources.join(", "),
            format!("{what} {}{}", handover.of, if handover.taken_back.is_some() { " (taken back)" } else { "" }),
            place.clone().unwrap_or_default(),
        ]
    });
    table_or(if_none, &[">Handover", "When", "Source", "What", "Folder or reason"], rows)
}

#[derive(Args)]
pub struct Owed {
    #[command(flatten)]
    query: QueryArgs,
}

impl Owed {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        context.csv(|out| workspace.owed(&self.query.into(), out))
    }
}

pub fn handovers(context: &Context) -> Result<Answer> {
    let handovers = context.workspace()?.handovers()?;
    Ok(Answer::ok(handover_table("Nothing has been handed out.", &handovers)).with("handovers", handovers))
}

#[derive(Args)]
pub struct TakeBack {
    /// The handover, as `vouch handovers` lists it
    handover: String,
    /// Why, for the audit trail
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

impl TakeBack {
    pub fn run(self, context: &Context) -> Result<Answer> {
        context.workspace()?.take_back_handover(&self.handover, &self.reason)?;
        let said = format!("Took back handover {}. What it settled is owed again: see `vouch owed`.", self.handover);
        Ok(Answer::ok(said).with("handover", self.handover))
    }
}

#[derive(Args)]
pub struct WriteOff {
    /// Only what this load, its fixes or its undo brought about
    #[arg(long, value_name = "LOAD")]
    load: Option<String>,
    /// Only pay from loads that a restore has taken away
    #[arg(long, conflicts_with = "load")]
    lost_in_restore: bool,
    #[command(flatten)]
    query: QueryArgs,
    /// How it was settled, for the audit trail
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

impl WriteOff {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let Self { load, lost_in_restore, query, reason } = self;
        let request = view::WriteOff { load, lost_in_restore, query: query.into(), reason };
        let handover = context.workspace()?.write_off(&request)?;
        let said =
            format!("Marked as settled elsewhere. If that was a mistake: vouch take-back {handover} --reason TEXT");
        Ok(Answer::ok(said).with("handover", handover))
    }
}
