//! A register's rows, each read in the light of those above it.

use super::dates::{DateReader, Dates};
use super::roles::Roles;
use super::tokens::Tokens;
use crate::read::Row;

#[derive(Debug, Clone)]
pub(super) struct RegisterRow {
    pub tokens: Tokens,
    pub dates: Dates,
    pub has_headings: bool,
}

#[derive(Debug, Default)]
pub(super) struct RowReader {
    roles: Roles,
    dates: DateReader,
}

impl RowReader {
    pub fn read(&mut self, row: Row<'_>) -> RegisterRow {
        let mut tokens = Tokens::of(row);
        // Net pay comes last in a block whose sections are one below another.
        let ends_a_block = tokens.texts.iter().any(|text| text.label.is_net() && text.has_a_figure);
        let has_headings = self.roles.read(&mut tokens);
        if ends_a_block {
            self.roles.end_section();
        }
        RegisterRow { dates: self.dates.read(&tokens), tokens, has_headings }
    }
}
