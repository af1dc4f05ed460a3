//! The audit chain and its check, backups, and the passphrase.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use vouch_engine::view::{RestorePreview, Verification};
use vouch_engine::{Code, Problem, Result, Workspace};

use super::NewFile;
use super::owed::handover_table;
use crate::answer::{Answer, hinted, usage};
use crate::context::{Context, PASSPHRASE, ask_secret, can_ask, variable};
use crate::text::{count, facts, figure, lines, section, table_or};

const NEW_PASSPHRASE: &str = "VOUCH_NEW_PASSPHRASE";
const BACKUP_PASSPHRASE: &str = "VOUCH_BACKUP_PASSPHRASE";

#[derive(Args)]
pub struct Audit {
    /// Only this load's entries
    #[arg(long, value_name = "LOAD")]
    load: Option<String>,
    /// Only the entries before this one
    #[arg(long, value_name = "N")]
    before: Option<u64>,
    /// At most this many [default: all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

impl Audit {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let entries =
            context.workspace()?.audit(self.load.as_deref(), self.before, self.limit.unwrap_or(usize::MAX))?;
        let rows = entries.iter().map(|entry| {
            let load = entry.load.clone().unwrap_or_default();
            [entry.number.to_string(), entry.shown_at.clone(), entry.user.clone(), load, entry.summary.clone()]
        });
        let text = table_or("No such entries.", &[">Entry", "When", "Who", ">Load", "What"], rows);
        Ok(Answer::ok(text).with("entries", entries))
    }
}

pub fn verify(context: &Context) -> Result<Answer> {
    let found = match context.workspace().and_then(|workspace| workspace.verify(&context.job())) {
        Err(problem) if problem.code == Code::Damaged => {
            Verification { problems: vec![problem.message], ..Verification::default() }
        }
        other => other?,
    };
    let checked = facts([
        ("Audit entries", figure(found.audit_entries)),
        ("Originals", figure(found.originals)),
        ("Loads", figure(found.loads)),
        ("Closed logs", figure(found.log_days)),
        ("Head of the chain", found.head.clone()),
    ]);
    let answer = Answer::ok(section("Checked", checked)).with_all(&found);
    let Some(first) = found.problems.first() else {
        return Ok(answer.and_say("Everything is as it was written."));
    };
    let problem =
        Problem::new(Code::Damaged, format!("Found {}. {first}", count(found.problems.len() as u64, "problem")));
    Ok(answer.and_say(section("Problems", lines(found.problems.clone()))).found(hinted(
        problem,
        "`vouch restore FILE` puts a backup in its place, and keeps this workspace as evidence.",
    )))
}

#[derive(Args)]
pub struct Backup {
    #[command(flatten)]
    to: NewFile,
}

impl Backup {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        let encrypted = workspace.is_encrypted();
        let what = if encrypted { "an encrypted backup" } else { "a backup, which is not encrypted," };
        Ok(self.to.write(what, |file| workspace.backup(file, &context.job()))?.with("encrypted", encrypted))
    }
}

#[derive(Args)]
#[command(after_help = "If the backup's passphrase is not the workspace's, put it in VOUCH_BACKUP_PASSPHRASE.")]
pub struct Restore {
    /// The backup
    file: PathBuf,
    /// Say what would be lost and which passphrase would apply, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Restore {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let dir = context.dir()?;
        // Opening a workspace that is not there would make one, only to displace it.
        let is_new = std::fs::read_dir(&dir).map_or(true, |mut entries| entries.next().is_none());
        let workspace = match (!is_new).then(|| context.workspace()).transpose() {
            Err(problem) if matches!(problem.code, Code::Damaged | Code::Passphrase | Code::NewerWorkspace) => None,
            opened => opened?,
        };
        let mut passphrase = variable(BACKUP_PASSPHRASE).or_else(|| variable(PASSPHRASE));
        let preview = match workspace {
            Some(workspace) => {
                asking_again(context, &mut passphrase, |given| workspace.preview_restore(&self.file, given))?
            }
            None => RestorePreview::default(),
        };
        let unknown = section("Handovers that the backup does not know of", handover_table("", &preview.handovers));
        let answer = Answer::ok(unknown).and_say(lines(preview.notes.clone())).with_all(&preview);
        if self.dry_run {
            let unopened =
                workspace.is_none().then_some("There is no workspace here that can be opened to compare it with.");
            return Ok(answer.and_say(unopened.unwrap_or_default()).and_say("Nothing was changed."));
        }
        let kept = asking_again(context, &mut passphrase, |given| match workspace {
            Some(workspace) => workspace.restore(&self.file, given, &context.job()).map(Some),
            None => Workspace::restore_into(&dir, &self.file, given, &context.job()),
        })?;
        let kept = kept.map(|path| path.display().to_string());
        Ok(answer
            .and_say(format!("Restored the workspace from {}.", self.file.display()))
            .and_say(
                kept.as_ref().map(|path| format!("The one that it displaced is kept as {path}")).unwrap_or_default(),
            )
            .with("displaced", kept))
    }
}

/// Runs `work`, and once more with a typed passphrase if the backup needs one and a person is there to ask.
fn asking_again<T>(
    context: &Context,
    passphrase: &mut Option<String>,
    work: impl Fn(Option<&str>) -> Result<T>,
) -> Result<T> {
    match work(passphrase.as_deref()) {
        Err(problem) if problem.code == Code::Passphrase && can_ask() => {
            context.clear_progress();
            work(Some(passphrase.insert(ask_secret("The backup's passphrase")?)))
        }
        outcome => outcome,
    }
}

#[derive(Args)]
pub struct Passphrase {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Encrypt the workspace or change its passphrase, to VOUCH_NEW_PASSPHRASE or what you type
    Set,
    /// Decrypt the workspace
    Remove,
}

impl Passphrase {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        let mut answer = Answer::default();
        match self.action {
            None => {}
            Some(Action::Set) => {
                workspace.set_passphrase(Some(&new_passphrase(workspace)?), &context.job())?;
                let warning = "A lost passphrase cannot be recovered. Backups that you made earlier are as they were.";
                answer = answer.warn([warning.to_owned()]);
            }
            Some(Action::Remove) => workspace.set_passphrase(None, &context.job())?,
        }
        let encrypted = workspace.is_encrypted();
        let state = if encrypted { "The workspace is encrypted." } else { "The workspace is not encrypted." };
        Ok(answer.and_say(state).with("encrypted", encrypted))
    }
}

/// Never from an option, which other users could read in the list of processes.
fn new_passphrase(workspace: &Workspace) -> Result<String> {
    let given = variable(NEW_PASSPHRASE).or_else(|| variable(PASSPHRASE).filter(|_| !workspace.is_encrypted()));
    match given {
        Some(passphrase) => Ok(passphrase),
        None if can_ask() => {
            let typed = ask_secret("New passphrase")?;
            if ask_secret("The same again")? == typed {
                Ok(typed)
            } else {
                Err(usage("The two passphrases differ. Nothing was changed."))
            }
        }
        None => Err(usage(format!("Put the new passphrase in {NEW_PASSPHRASE}, or run this at a terminal."))),
    }
}
