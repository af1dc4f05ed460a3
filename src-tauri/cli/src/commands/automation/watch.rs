//! `watch` and `inbox`: taking files as they arrive, and the ones that wait for a person.

use std::cell::RefCell;
use std::time::Duration;

use clap::{Args, Subcommand, ValueHint};
use vouch_engine::view::{InboxItem, WatchEvent, WatchOptions, WatchedFolder};
use vouch_engine::{Job, Result};

use super::followed_up;
use crate::answer::{Answer, hinted, usage};
use crate::context::Context;
use crate::output::{tell, to_stdout};
use crate::text::{count, figure, harmless, lines, table_or, when};

#[derive(Args)]
pub struct Watch {
    /// The folder to watch [default: the saved folders]
    #[arg(requires = "source", value_hint = ValueHint::DirPath)]
    dir: Option<String>,
    /// The source that its files come from
    #[arg(long, value_name = "NAME", requires = "dir")]
    source: Option<String>,
    /// Export each load to a subfolder of this folder
    #[arg(long, value_name = "DIR", requires = "dir", value_hint = ValueHint::DirPath)]
    out: Option<String>,
    /// Handle what is there now, then exit
    #[arg(long)]
    once: bool,
    /// The time between two looks; a file must hold still for two of them [default: 3]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    poll: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give from 0.1 to 3600 seconds")
}

impl Watch {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        context.warn_if_not_encrypted()?;
        let only = self.dir.zip(self.source).map(|(path, source)| WatchedFolder { path, source, output: self.out });
        let options = WatchOptions { only, once: self.once, poll: self.poll.unwrap_or(WatchOptions::default().poll) };
        if options.once {
            let events = RefCell::new(Vec::new());
            let ended = workspace.watch(&options, None, &|event| events.borrow_mut().push(event), &context.job());
            return Ok(summed_up(events.into_inner(), ended));
        }
        let saved = workspace.automation()?;
        let folders = if options.only.is_some() { 1 } else { saved.folders.len() };
        if folders == 0 && saved.channels.is_empty() && saved.postgres.is_none() {
            return Err(hinted(usage("No folder is saved."), "Name one, or save one with `vouch folders add`."));
        }
        tell(&format!("Watching {}. Press Ctrl+C to stop.", count(folders as u64, "folder")));
        let report = |event| match event {
            _ if context.json => print(&serde_json::json!(event).to_string()),
            WatchEvent::Trouble { problem } => tell(&format!("Warning: {problem}")),
            _ => print(&harmless(&sentence(&event))),
        };
        workspace.watch(&options, None, &report, &Job::default()).map(|()| Answer::default())
    }
}

/// The watching matters more than the telling, so a closed output does not end it.
fn print(line: &str) {
    let _ = to_stdout(|out| Ok(writeln!(out, "{line}")?));
}

/// Ends as the first file that is left waiting would have, unless something worse happened.
fn summed_up(events: Vec<WatchEvent>, ended: Result<()>) -> Answer {
    let (failure, mut waiting, mut warnings, mut said) = (ended.err(), None, Vec::new(), Vec::new());
    for event in &events {
        match event {
            WatchEvent::Trouble { problem } if failure.as_ref() == Some(problem) => {}
            WatchEvent::Trouble { problem } => warnings.push(problem.message.clone()),
            _ => said.push(sentence(event)),
        }
        // Findings never stop a load, so they do not change the exit status.
        if let WatchEvent::Waiting { item } = event
            && item.problem.code.severity() != vouch_engine::Severity::Finding
        {
            let hint = format!("To go on, use `vouch inbox`, or `vouch ingest` with {}.", item.path);
            waiting.get_or_insert_with(|| hinted(item.problem.clone(), hint));
        }
    }
    let text = if said.is_empty() && failure.is_none() { "No new files.".into() } else { lines(said) };
    let answer = Answer::ok(text).warn(warnings).with("events", events);
    match failure.or(waiting) {
        Some(problem) => answer.stopped_by(problem),
        None => answer,
    }
}

fn sentence(event: &WatchEvent) -> String {
    match event {
        WatchEvent::Loaded { file, source, load, rows } => {
            let (accepted, quarantined) = (figure(rows.accepted), figure(rows.quarantined));
            format!("Loaded {file} from {source} as load {load}: {accepted} accepted, {quarantined} quarantined.")
        }
        WatchEvent::Exported { load, folder, warnings } => {
            let warnings = warnings.iter().map(|warning| format!("Warning: {warning}"));
            lines(std::iter::once(format!("Wrote the files of load {load} to {folder}.")).chain(warnings))
        }
        WatchEvent::Skipped { file } => format!("Skipped {file}: the same content has come before."),
        WatchEvent::Waiting { item } => {
            let code = item.problem.code;
            format!(
                "{} waits in the inbox as number {}: {}. [{}]",
                item.file.name,
                item.id,
                code.title(),
                code.as_str()
            )
        }
        WatchEvent::Unsettled { file } => format!("Left {file}, which is still being written."),
        WatchEvent::Trouble { problem } => problem.message.clone(),
    }
}

#[derive(Args)]
pub struct Inbox {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Try a file again, with its source's settings and the tables as they are now
    Retry {
        /// Its number in the inbox
        number: u64,
    },
    /// Take a file off the inbox without loading it
    Dismiss {
        /// Its number in the inbox
        number: u64,
    },
}

impl Inbox {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        match self.action {
            None => {
                let items = workspace.automation()?.inbox;
                Ok(Answer::ok(inbox(&items)).with("inbox", items))
            }
            Some(Action::Retry { number }) => {
                let events = workspace.retry_inbox_item(number, &context.job());
                Ok(followed_up(context, events.map(|events| summed_up(events, Ok(())))))
            }
            Some(Action::Dismiss { number }) => {
                workspace.dismiss_inbox_item(number)?;
                Ok(Answer::ok(format!("Dismissed number {number}. The file stays in its folder.")))
            }
        }
    }
}

pub fn inbox(items: &[InboxItem]) -> String {
    let rows = items.iter().map(|item| {
        let file = if item.gone { format!("{} (changed or removed since)", item.path) } else { item.path.clone() };
        let (load, why) = (item.load.clone().unwrap_or_default(), item.problem.code.title().to_owned());
        [item.id.to_string(), when(&item.arrived_at), item.source.clone(), load, why, file]
    });
    table_or("Nothing is waiting.", &[">Number", "Arrived", "Source", ">Load", "Why", "File"], rows)
}
