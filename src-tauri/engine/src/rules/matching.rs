//! Which of a file's columns serves each column of a reference table.

use std::collections::{BTreeMap, BTreeSet};

use super::columns::{Column, Need, bare, columns, template};
use super::ecb;
use crate::model::data::{TableColumn, TableKind};
use crate::model::problem::{Code, Problem, Result};
use crate::model::values::{quoted, same_words, trim};

pub(crate) struct TableMapping<'a> {
    pub(super) kind: TableKind,
    pub(super) headers: &'a [String],
    /// Each of the table's columns, and where the file has it. Empty for the European Central Bank's history file,
    /// which has a layout of its own.
    pub(super) found: Vec<(&'static Column, Option<usize>)>,
    /// Two headings that could be the same column.
    clash: Option<Problem>,
}

impl<'a> TableMapping<'a> {
    /// `chosen` gives a heading by column, or a blank to leave the column out. The others are found by their names.
    pub fn new(kind: TableKind, headers: &'a [String], chosen: &BTreeMap<String, String>) -> Result<Self> {
        let mut mapping = Self { kind, headers, found: Vec::new(), clash: None };
        if let Some(name) = chosen.keys().find(|name| !template(kind).contains(&name.as_str())) {
            let all = template(kind).join(", ");
            return Err(Problem::usage(format!("This table has no column {}. It has {all}.", quoted(name))));
        }
        if kind == TableKind::Fx && ecb::CurrencyColumns::of(headers).is_some() {
            return Ok(mapping);
        }
        let is_taken = |heading: &str| chosen.values().any(|taken| same_words(trim(taken), trim(heading)));
        for column in columns(kind) {
            let position = match chosen.get(column.name).map(|heading| trim(heading)) {
                Some("") => None,
                Some(wanted) => {
                    let fitting = mapping.fitting(|heading| same_words(trim(heading), wanted));
                    if fitting.is_empty() {
                        return Err(Problem::usage(format!("The file has no column {}.", quoted(wanted))));
                    }
                    mapping.only(column, &fitting)
                }
                None => {
                    let [named, aliased, worded] = [Column::is_named, Column::has_alias, Column::has_words]
                        .map(|fits| mapping.fitting(|heading| !is_taken(heading) && fits(column, heading)));
                    match (&named[..], &aliased[..], &worded[..]) {
                        ([], [], &[only]) => Some(only),
                        ([], aliased, _) => mapping.only(column, aliased),
                        (named, ..) => mapping.only(column, named),
                    }
                }
            };
            mapping.found.push((column, position));
        }
        Ok(mapping)
    }

    fn fitting(&self, fits: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.headers.len()).filter(|&at| fits(&self.headers[at])).collect()
    }

    fn only(&mut self, column: &Column, fitting: &[usize]) -> Option<usize> {
        let &[one, other, ..] = fitting else { return fitting.first().copied() };
        let (one, other, name) = (quoted(&self.headers[one]), quoted(&self.headers[other]), column.name);
        let message = format!("Both {one} and {other} could be {name}. Choose one, or remove the other.");
        let problem = Problem::new(Code::BadTable, message).advice("map", &format!("{name}=HEADER"), "to choose");
        self.clash.get_or_insert(problem);
        None
    }

    /// Fails unless each column that the table needs has one place in the file.
    pub(super) fn check(&self) -> Result<()> {
        self.clash.clone().map_or(Ok(()), Err)?;
        let lacking = self.found.iter().filter(|(column, at)| at.is_none() && column.need != Need::Nothing);
        let lacking: Vec<&str> = lacking.map(|(column, _)| column.name).collect();
        let Some((last, others)) = lacking.split_last() else { return Ok(()) };
        let lacking = if others.is_empty() { (*last).to_owned() } else { format!("{} or {last}", others.join(", ")) };
        let all = template(self.kind).join(", ");
        let message = format!("The table has no column headed {lacking}. Its headings should be {all}.");
        Err(Problem::new(Code::BadTable, message).advice("map", "COLUMN=HEADER", "for another heading"))
    }

    /// The headings that a person can choose from.
    pub fn headings(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        self.headers.iter().map(|it| trim(it)).filter(|it| !it.is_empty() && seen.insert(*it)).map(Into::into).collect()
    }

    pub fn columns(&self) -> Vec<TableColumn> {
        let view = |&(column, at): &(&Column, Option<usize>)| TableColumn {
            name: column.name.into(),
            required: column.need != Need::Nothing,
            heading: at.map(|at| trim(&self.headers[at]).to_owned()),
        };
        self.found.iter().map(view).collect()
    }

    /// The headings of the columns that nothing is read from.
    pub fn ignored(&self) -> Vec<String> {
        let is_read = |at: usize| self.found.is_empty() || self.found.iter().any(|(_, found)| *found == Some(at));
        let unread = self.headers.iter().enumerate().filter(|(at, heading)| !is_read(*at) && !bare(heading).is_empty());
        unread.map(|(_, heading)| trim(heading).to_owned()).collect()
    }
}
