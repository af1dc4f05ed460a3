//! The options that say how columns count toward their fields.

use clap::Args;
use serde::de::DeserializeOwned;
use vouch_engine::view::{CodeKind, ColumnSettings, Unit};

/// An answer about one value of one column.
#[derive(Clone)]
struct Ruling<T> {
    heading: String,
    value: String,
    answer: T,
}

fn word<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_value(text.trim().to_lowercase().into()).ok()
}

fn ruling<T>(text: &str, answer: impl Fn(&str) -> Option<T>) -> Option<Ruling<T>> {
    let (heading, rest) = text.split_once(':')?;
    let (value, said) = rest.rsplit_once('=')?;
    Some(Ruling { heading: heading.trim().to_owned(), value: value.trim().to_owned(), answer: answer(said)? })
}

fn code(text: &str) -> Result<Ruling<CodeKind>, &'static str> {
    ruling(text, word).ok_or("it must look like \"Pay Code:V=leave\", and end in work, leave, other-pay or not-pay")
}

fn filter_value(text: &str) -> Result<Ruling<bool>, &'static str> {
    let is_taken = |said: &str| [("take", true), ("skip", false)].into_iter().find(|it| it.0 == said).map(|it| it.1);
    ruling(text, is_taken).ok_or("it must look like Type:Salary=take or Type:Tax=skip")
}

fn unit(text: &str) -> Result<(String, Unit), &'static str> {
    let unit = |said: &str| if said.eq_ignore_ascii_case("hours") { Some(Unit::Plain) } else { word(said) };
    let parsed = text.rsplit_once('=').and_then(|(heading, said)| Some((heading.trim().to_owned(), unit(said)?)));
    parsed.ok_or("it must look like Duration=seconds, and end in seconds, minutes, milliseconds, hours-and-minutes, cents or plain")
}

fn field_and_heading(text: &str) -> Result<(String, String), &'static str> {
    let (field, heading) = text.split_once('=').ok_or("it must look like amount=Credit")?;
    Ok((field.trim().to_owned(), heading.to_owned()))
}

#[derive(Args)]
pub struct ColumnArgs {
    /// Take a column off a field, as credits are taken off debits
    #[arg(long, value_name = "FIELD=HEADER", value_parser = field_and_heading)]
    subtract: Vec<(String, String)>,
    /// Take a field's sign from a column of DR and CR
    #[arg(long, value_name = "FIELD=HEADER", value_parser = field_and_heading)]
    sign: Vec<(String, String)>,
    /// What a column counts: seconds, minutes, milliseconds, hours-and-minutes, cents or plain
    #[arg(long, value_name = "HEADER=UNIT", value_parser = unit)]
    unit: Vec<(String, Unit)>,
    /// What an earning code is: work, leave, other-pay or not-pay; the code * is any other
    #[arg(long, value_name = "HEADER:CODE=KIND", value_parser = code)]
    code: Vec<Ruling<CodeKind>>,
    /// A column that is no part of any figure
    #[arg(long, value_name = "HEADER")]
    leave_out: Vec<String>,
    /// Whether a saved filter takes the rows with a value that is new to it
    #[arg(long, value_name = "HEADER:VALUE=take|skip", value_parser = filter_value)]
    filter_value: Vec<Ruling<bool>>,
}

impl From<ColumnArgs> for ColumnSettings {
    fn from(args: ColumnArgs) -> Self {
        let mut settings = Self {
            units: args.unit.into_iter().collect(),
            signs: args.sign.into_iter().collect(),
            left_out: args.leave_out.into_iter().map(|heading| (heading, String::new())).collect(),
            ..Self::default()
        };
        for (field, heading) in args.subtract {
            settings.subtract.entry(field).or_default().extend(Some(heading).filter(|heading| !heading.is_empty()));
        }
        for Ruling { heading, value, answer } in args.code {
            settings.codes.get_or_insert_default().entry(heading).or_default().insert(value, answer);
        }
        for Ruling { heading, value, answer } in args.filter_value {
            settings.filter_values.entry(heading).or_default().insert(value, answer);
        }
        settings
    }
}
