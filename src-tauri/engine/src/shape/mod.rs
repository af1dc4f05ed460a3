//! A grid to a table of lines. This is the only layer that says what a row is.
//!
//! It works twice on each file. Before mapping, [`Table`] finds the sheet and the headings, and applies the steps of a
//! shape. After mapping, when it is known which columns hold amounts, [`survey_rows`] and [`check_totals`] tell the
//! records from titles, totals and footers.

mod cells;
mod headings;
mod outline;
mod rows;
mod sheets;
mod steps;
mod table;
mod title;
mod totals;
mod width;

pub(crate) use self::outline::KnownDays;
pub(crate) use self::rows::classifier::RowClassifier;
pub(crate) use self::rows::column_style::full_rows;
pub(crate) use self::rows::survey::{MappedFile, RowSurvey, no_rows, survey_rows};
pub(crate) use self::sheets::sheet_names;
pub(crate) use self::steps::registry::step_choices;
pub(crate) use self::steps::step::Need;
pub(crate) use self::table::{Table, write_csv};
pub(crate) use self::title::{TitlePeriod, title_payday};
pub(crate) use self::totals::{EnteredAmounts, check_totals};
pub(crate) use self::width::{Fit, WidthCounts, WidthRules, Widths};
