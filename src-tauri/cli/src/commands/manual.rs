//! Shell completions and the manual page, both made from the parser.

use std::io;

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use vouch_engine::Result;

use crate::Cli;
use crate::answer::Answer;
use crate::context::Context;
use crate::output::to_stdout;

const ENVIRONMENT: &str = "\
.SH ENVIRONMENT
.TP
VOUCH_WORKSPACE
The workspace's folder.
.TP
VOUCH_PASSPHRASE
The passphrase of an encrypted workspace.
.TP
VOUCH_NEW_PASSPHRASE
The passphrase that \\fBvouch passphrase set\\fR gives it.
.TP
VOUCH_BACKUP_PASSPHRASE
The passphrase of the backup that \\fBvouch restore\\fR reads.
.TP
VOUCH_DATABASE_URL
The PostgreSQL database that \\fBvouch publish\\fR writes to.
";

#[derive(Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, context: &Context) -> Result<Answer> {
        // Into memory first, because clap_complete panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "vouch", &mut script);
        verbatim(context, &script)
    }
}

/// One page for every command, since a package installs one file.
pub fn man(context: &Context) -> Result<Answer> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let (mut page, man) = (Vec::new(), Man::new(command.clone()));
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    page.extend(b".SH COMMANDS\n");
    describe_commands(&command, &mut page)?;
    page.extend(ENVIRONMENT.as_bytes());
    page.extend(b".SH \"EXIT STATUS\"\n");
    for (status, meaning) in crate::EXIT_STATUSES.lines().filter_map(|line| line.trim().split_once("  ")) {
        page.extend(format!(".TP\n{status}\n{meaning}\n").as_bytes());
    }
    verbatim(context, &page)
}

fn describe_commands(parent: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let mut own = command.clone().mut_args(|option| {
            let everywhere = option.is_global_set() || option.get_id() == "help";
            option.hide(everywhere)
        });
        let usage = own.render_usage().to_string();
        let usage = usage.trim_start_matches("Usage: ").lines().next().unwrap_or_default();
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        page.extend(format!(".SS \"{}\"\n{about}.\n", usage.replace('-', "\\-")).as_bytes());
        let mut options = Vec::new();
        Man::new(own).render_options_section(&mut options)?;
        // Its own headings would end the section that this is in.
        for line in String::from_utf8_lossy(&options).lines().filter(|line| !line.starts_with(".SH")) {
            page.extend(format!("{line}\n").as_bytes());
        }
        describe_commands(command, page)?;
    }
    Ok(())
}

fn verbatim(context: &Context, text: &[u8]) -> Result<Answer> {
    if !context.json {
        to_stdout(|out| Ok(out.write_all(text)?))?;
    }
    Ok(Answer::default().with("text", String::from_utf8_lossy(text)))
}
