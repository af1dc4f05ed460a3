//! `layouts`: the shapes of file that the next system wants.

use clap::{Args, Subcommand};
use vouch_engine::view::{Layout, LayoutColumn};
use vouch_engine::{Result, Workspace};

use super::named;
use crate::answer::Answer;
use crate::context::Context;
use crate::options::{character, pair};
use crate::text::{facts, section, table_or};

#[derive(Args)]
pub struct Layouts {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Show a layout, and the first lines that it would write
    Show {
        /// The layout
        name: String,
    },
    /// Save a layout, in place of any of that name
    Save {
        /// The layout's name
        name: String,
        /// In order: COLUMN, HEADING=COLUMN to rename it, or HEADING:=TEXT for fixed text
        #[arg(value_name = "COLUMN", required = true, value_parser = column)]
        columns: Vec<LayoutColumn>,
        /// The record type whose columns these are
        #[arg(long = "type", value_name = "NAME", default_value = "payroll")]
        record_type: String,
        /// How dates are written
        #[arg(long, value_name = "FORMAT", default_value = "YYYY-MM-DD")]
        date_format: String,
        /// What separates the cells: one character, or tab
        #[arg(long, value_name = "CHAR", default_value = ",", value_parser = character)]
        delimiter: char,
        /// The file's encoding
        #[arg(long, value_name = "NAME", default_value = "utf-8")]
        encoding: String,
    },
    /// Remove a layout
    Remove {
        /// The layout
        name: String,
    },
}

fn column(text: &str) -> Result<LayoutColumn, &'static str> {
    let (heading, value) = if text.contains('=') { pair(text)? } else { (text.to_owned(), text.to_owned()) };
    Ok(match heading.strip_suffix(':') {
        Some(heading) => LayoutColumn { heading: heading.to_owned(), column: None, fixed: value },
        None => LayoutColumn { heading, column: Some(value), fixed: String::new() },
    })
}

impl Layouts {
    pub fn run(self, context: &Context) -> Result<Answer> {
        let workspace = context.workspace()?;
        match self.action {
            None => {
                let layouts = workspace.layouts()?;
                let rows = layouts.iter().map(|layout| {
                    let headings: Vec<&str> = layout.columns.iter().map(|column| column.heading.as_str()).collect();
                    [layout.name.clone(), layout.record_type.clone(), headings.join(", ")]
                });
                let empty = "No layouts yet. To save one: vouch layouts save NAME COLUMN...";
                Ok(Answer::ok(table_or(empty, &["Layout", "Type", "Columns"], rows)).with("layouts", layouts))
            }
            Some(Action::Show { name }) => shown(workspace, &name),
            Some(Action::Save { name, columns, record_type, date_format, delimiter, encoding }) => {
                let layout = Layout { name, record_type, columns, date_format, delimiter: delimiter.into(), encoding };
                workspace.save_layout(&layout)?;
                let said = format!("Saved the layout {}. To write it, add --layout to an export.", layout.name);
                Ok(Answer::ok(said).with("layout", layout))
            }
            Some(Action::Remove { name }) => {
                workspace.remove_layout(&name)?;
                Ok(Answer::ok(format!("Removed the layout {name}.")))
            }
        }
    }
}

fn shown(workspace: &Workspace, name: &str) -> Result<Answer> {
    let layout = named(workspace.layouts()?, "layout", name, |layout| &layout.name)?;
    let preview = workspace.preview_layout(&layout)?;
    let from = |column: &LayoutColumn| column.column.clone().unwrap_or_else(|| format!("always \"{}\"", column.fixed));
    let about = [
        ("Layout", layout.name.clone()),
        ("Type", layout.record_type.clone()),
        ("Dates", layout.date_format.clone()),
        ("Delimiter", format!("{:?}", layout.delimiter)),
        ("Encoding", layout.encoding.clone()),
    ];
    Ok(Answer::ok(facts(about))
        .and_say(section("Columns", facts(layout.columns.iter().map(|column| (&column.heading, from(column))))))
        .and_say(section("First lines, masked", &preview))
        .with("layout", &layout)
        .with("preview", preview))
}
