//! Columns to fields: aliases, suggestions and saved sources.

mod draft;
mod file_columns;
mod heading;
mod matching;
mod meanings;
mod parts;
mod profile;
mod propose;
mod questions;
mod renames;
mod settings;
mod suggest;
#[cfg(test)]
mod tests;
mod title;

use serde::{Deserialize, Serialize};

use crate::model::data::Settings;

pub(crate) use self::draft::draft_type;
pub(crate) use self::file_columns::{FileColumns, full_rows};
pub(crate) use self::heading::KnownHeadings;
pub(crate) use self::matching::{Matching, Memory, match_fields};
pub(crate) use self::propose::{best_type, differences, likeness};
pub(crate) use self::settings::settings_to_save;
pub(crate) use self::title::TitlePeriod;

/// Where one field's text comes from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    None,
    /// Several are added up (numbers) or joined with a space (text).
    Columns(Vec<usize>),
    /// One half of the date range in this column.
    RangeStart(usize),
    RangeEnd(usize),
    /// Typed by a person.
    Fixed(String),
    /// A date from the title, as written there.
    Title(String),
}

impl Input {
    /// The columns that it reads.
    pub fn columns(&self) -> &[usize] {
        match self {
            Self::Columns(columns) => columns,
            Self::RangeStart(column) | Self::RangeEnd(column) => std::slice::from_ref(column),
            Self::None | Self::Fixed(_) | Self::Title(_) => &[],
        }
    }
}

/// How one file's columns become one type's fields. It is stored with the load, so that a fix reads a row alike.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// One for each field of the type.
    pub inputs: Vec<Input>,
    pub headers: Vec<String>,
    /// Column positions, each with the values of the rows to take.
    pub only: Vec<(usize, Vec<String>)>,
    /// The settings in force, with the mapping as applied.
    pub settings: Settings,
}
