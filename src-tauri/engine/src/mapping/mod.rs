//! Columns to fields: aliases, suggestions and saved sources.

mod calendar;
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
mod work_date;

pub(crate) use self::draft::draft_type;
pub(crate) use self::file_columns::FileColumns;
pub(crate) use self::heading::KnownHeadings;
pub(crate) use self::matching::{Matching, Memory, match_fields};
pub(crate) use self::propose::{best_type, differences, likeness};
pub(crate) use self::settings::settings_to_save;
pub(crate) use crate::model::plan::{Input, Plan};
#[cfg(test)]
use crate::shape::TitlePeriod;
