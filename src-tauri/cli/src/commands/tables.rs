//! `tables`: rules, the roster, accounts, fringes and exchange rates.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use vouch_engine::view::{DateOrder, TableKind, TableOptions, TablePreview, TableVersion};
use vouch_engine::{Code, Problem, Result, Workspace};

use super::NewFile;
use crate::answer::{Answer, hinted};
use crate::context::Context;
use crate::options::{Pair, ReadArgs, distinct, one_of, pair};
use crate::text::{self, count, figure, table, table_or, when, word};

#[derive(Args)]
pub struct Tables {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Args)]
struct Kind {
    /// Which table
    #[arg(ignore_case = true, value_parser = one_of::<TableKind>(&["rules", "roster", "accounts", "fringes", "fx"]))]
    kind: TableKind,
}

#[derive(Args)]
struct Which {
    #[command(flatten)]
    of: Kind,
    /// This version [default: the latest]
    #[arg(long, value_name = "N")]
    version: Option<u32>,
}

#[derive(Subcommand)]
enum Action {
    /// Make a file the new version of a table
    Import {
        #[command(flatten)]
        of: Kind,
        /// A CSV file or a workbook
        file: PathBuf,
        /// Whether the month or the day comes first
        #[arg(long, value_name = "ORDER", ignore_case = true, value_parser = one_of::<DateOrder>(&["mdy", "dmy"]))]
        date_order: Option<DateOrder>,
        /// The currency that exchange rates convert to [default: USD]
        #[arg(long, value_name = "CODE")]
        base_currency: Option<String>,
        /// Read one of the table's columns from this heading; COLUMN= leaves it blank
        #[arg(long, value_name = "COLUMN=HEADER", value_parser = pair)]
        map: Vec<Pair>,
        /// Say what would be read, ignored and lost, and import nothing
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        read: ReadArgs,
    },
    /// Make an earlier version the one in use again
    Reuse {
        #[command(flatten)]
        of: Kind,
        /// The version
        version: u32,
    },
    /// Print a table's rows
    Show {
        #[command(flatten)]
        which: Which,
        /// Only the rows that hold this text
        #[arg(long, value_name = "TEXT")]
        search: Option<String>,
    },
    /// Write a table as CSV
    Export {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        to: NewFile,
    },
    /// Write a blank table, to fill in and import
    Template {
        #[command(flatten)]
        of: Kind,
        #[command(flatten)]
        to: NewFile,
    },
    /// Say which rule applies in a place on a day, and why
    Rule {
        /// A state's code or name
        state: String,
        /// The first day of the pay period
        date: String,
        /// A city or county
        #[arg(long, value_name = "NAME")]
        locality: Option<String>,
    },
}

impl Tables {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        match self.action {
            None => Ok(listed(workspace.tables()?)),
            Some(Action::Import { of: Kind { kind }, file, date_order, base_currency, map, dry_run, read }) => {
                let options = TableOptions { read: read.into(), date_order, base_currency, columns: distinct(map)? };
                let preview = workspace.preview_table(kind, &file, &options)?;
                if dry_run {
                    return Ok(previewed(preview));
                }
                Ok(imported(workspace.import_mapped_table(kind, &file, &options)?).warn(preview.warnings))
            }
            Some(Action::Reuse { of: Kind { kind }, version }) => {
                let preview = workspace.preview_table_version(kind, version)?;
                Ok(imported(workspace.reuse_table(kind, version)?).warn(preview.warnings))
            }
            Some(Action::Show { which, search }) => {
                let found = which.find(workspace)?;
                let search = search.unwrap_or_default();
                let page = workspace.table_rows(found.kind, found.version, &search, 0, found.rows as usize)?;
                let headings: Vec<&str> = page.columns.iter().map(String::as_str).collect();
                let answer = Answer::ok(table(&headings, page.rows.clone())).and_say(&found.note);
                Ok(answer.with("table", found).with("headers", page.columns).with("rows", page.rows))
            }
            Some(Action::Export { which, to }) => {
                let TableVersion { kind, version, .. } = which.find(workspace)?;
                let what = format!("version {version} of the {} table", word(kind));
                to.write(&what, |file| workspace.export_table(kind, Some(version), file))
            }
            Some(Action::Template { of: Kind { kind }, to }) => {
                to.write(&format!("a blank {} table", word(kind)), |file| workspace.export_table(kind, None, file))
            }
            Some(Action::Rule { state, date, locality }) => {
                let rule = workspace.rule_at(&state, &locality.unwrap_or_default(), &date)?;
                Ok(Answer::ok(text::load::rule(&rule)).with("rule", rule))
            }
        }
    }
}

impl Which {
    fn find(&self, workspace: &Workspace) -> Result<TableVersion> {
        let fits =
            |it: &TableVersion| it.kind == self.of.kind && self.version.is_none_or(|number| number == it.version);
        workspace.tables()?.into_iter().find(fits).ok_or_else(|| {
            let version = self.version.map(|number| format!("version {number} of the ")).unwrap_or_default();
            let problem = Problem::new(Code::NotFound, format!("There is no {version}{} table.", word(self.of.kind)));
            hinted(problem, "`vouch tables` lists them, and `vouch tables import` adds one.")
        })
    }
}

fn imported(new: TableVersion) -> Answer {
    let (rows, kind) = (count(new.rows, "row"), word(new.kind));
    let said = format!("Imported {} ({rows}) as version {} of the {kind} table.", new.file_name, new.version);
    Answer::ok(said).and_say(&new.note).with("table", new)
}

fn previewed(preview: TablePreview) -> Answer {
    let columns = preview.columns.iter().map(|it| [it.name.clone(), it.heading.clone().unwrap_or_default()]);
    let ignored = preview.ignored.iter().map(|heading| ["(ignored)".to_owned(), heading.clone()]);
    let answer =
        Answer::ok(format!("This was a dry run: nothing was imported. It has {}.", count(preview.rows, "row")))
            .and_say(table(&["Column", "Read from"], columns.chain(ignored)))
            .warn(preview.warnings.clone())
            .with("dry_run", true)
            .with("preview", &preview);
    preview.problem.into_iter().fold(answer, Answer::stopped_by)
}

fn listed(versions: Vec<TableVersion>) -> Answer {
    let rows = versions.iter().map(|it| {
        let imported = format!("{} by {}", when(&it.imported_at), it.imported_by);
        [word(it.kind), it.version.to_string(), figure(it.rows), imported, it.file_name.clone()]
    });
    let empty = "No tables yet. To add one: vouch tables import KIND FILE";
    Answer::ok(table_or(empty, &["Table", ">Version", ">Rows", "Imported", "File"], rows)).with("tables", versions)
}
