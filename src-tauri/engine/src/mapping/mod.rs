//! Columns to fields: aliases, suggestions and saved sources.

use serde::{Deserialize, Serialize};

use crate::view::Settings;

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
