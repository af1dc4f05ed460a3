//! Row filters, and the question when a saved one meets a value that nobody has ruled on.

use std::collections::BTreeMap;

use super::earning_codes::{Style, kind_of_job};
use super::questions;
use super::settled::{Context, Settled};
use crate::model::data::CodeKind;
use crate::model::problem::{Code, Problem};
use crate::model::types::Role;
use crate::model::values::{quoted, same_words, trim};

/// A column with more values than this is no list of kinds, and its values are not remembered.
pub(super) const MOST_VALUES: usize = 500;

type Filters = Option<BTreeMap<String, Vec<String>>>;

pub(super) fn apply(cx: &Context<'_>, settled: &mut Settled) {
    add_answers(cx, settled);
    let settings = settled.matching.plan.settings.clone();
    settled.matching.plan.only = resolve(cx, settled, &settings.only);
    settled.matching.plan.except = resolve(cx, settled, &settings.except);
    let plan = &settled.matching.plan;
    let columns: Vec<usize> = plan.only.iter().chain(&plan.except).map(|(column, _)| *column).collect();
    let met = columns.into_iter().filter_map(|column| Some((cx.key(column), meet_values(cx, settled, column)?)));
    let met = met.collect();
    settled.settings_mut().filter_values = met;
}

fn is_given(cx: &Context<'_>, column: usize) -> bool {
    [&cx.given.only, &cx.given.except].into_iter().flatten().any(|filters| cx.entry(filters, column).is_some())
}

/// Writes the answers about new values into the saved filters.
fn add_answers(cx: &Context<'_>, settled: &mut Settled) {
    let settings = &mut settled.matching.plan.settings;
    for (filters, lists_taken) in [(&mut settings.only, true), (&mut settings.except, false)] {
        for (heading, values) in filters.iter_mut().flatten().filter(|(_, values)| !values.is_empty()) {
            let [column] = cx.layout.find(heading)[..] else { continue };
            let answers = cx.entry(&cx.given.columns.filter_values, column).filter(|_| !is_given(cx, column));
            for (value, is_taken) in answers.into_iter().flatten() {
                if *is_taken == lists_taken && !values.iter().any(|listed| same_words(listed, value)) {
                    values.push(value.clone());
                }
            }
        }
    }
}

fn resolve(cx: &Context<'_>, settled: &mut Settled, filters: &Filters) -> Vec<(usize, Vec<String>)> {
    let mut resolved = Vec::new();
    for (heading, values) in filters.iter().flatten().filter(|(_, values)| !values.is_empty()) {
        match cx.layout.find(heading)[..] {
            [column] => {
                settled.mark_as_used(&cx.layout.names[column]);
                resolved.push((column, values.clone()));
            }
            ref found => settled.ask(questions::filter(cx.layout, heading, found)),
        }
    }
    resolved
}

/// The values that the column's filter has now met. A filter that is given with the file covers all that the file
/// has, and so does one that was saved without its values.
fn meet_values(cx: &Context<'_>, settled: &mut Settled, column: usize) -> Option<BTreeMap<String, bool>> {
    let fields = cx.record_type.fields().iter().zip(&settled.matching.proposed);
    let mut readers = fields.filter(|(_, input)| input.columns().contains(&column)).map(|(field, _)| field);
    // A filter by person names the people that it means, and a source keeps no list of the others.
    if cx.layout.looks_secret(column)
        || cx.layout.profiles[column].ssns > 0
        || readers.any(|field| field.personal || field.role == Some(Role::Person))
    {
        return None;
    }
    let asks = !is_given(cx, column) && cx.entry(&cx.memory.settings.columns.filter_values, column).is_some();
    let mut met = cx.entry(&settled.settings().filter_values, column).cloned().unwrap_or_default();
    let plan = settled.matching.plan.clone();
    let listed = |filters: &[(usize, Vec<String>)], value: &str| {
        let (_, values) = filters.iter().find(|(filtered, _)| *filtered == column)?;
        Some(values.iter().any(|listed| same_words(trim(listed), value)))
    };
    let is_taken = |value: &str| listed(&plan.only, value) != Some(false) && listed(&plan.except, value) != Some(true);
    let is_a_job = Style::of(cx.layout, column, cx.record_type.role(Role::Pay).is_some()) == Some(Style::Job);
    for value in cx.layout.cells(column) {
        if met.len() > MOST_VALUES {
            return None;
        }
        if met.keys().any(|known| same_words(known, value)) {
            continue;
        }
        let is_named = [&plan.only, &plan.except].into_iter().any(|filters| listed(filters, value) == Some(true));
        // New customers come every week, and "all except" is meant to take them.
        let is_new_work = is_a_job && is_taken(value) && kind_of_job(value) == Some(CodeKind::Work);
        if asks && !is_named && !is_new_work {
            settled.ask(new_value(cx, column, value));
        } else {
            met.insert(value.to_owned(), true);
        }
    }
    Some(met.into_keys().map(|value| (value.clone(), is_taken(&value))).collect())
}

fn new_value(cx: &Context<'_>, column: usize, value: &str) -> Problem {
    let shown = if value.is_empty() { "a blank".to_owned() } else { quoted(value) };
    let message = format!(
        "Rows are chosen by {}, and this file has {shown} there, which no earlier file had. Are those rows taken?",
        cx.quoted(column)
    );
    let answer = |word: &str| format!("{}:{value}={word}", cx.key(column));
    Problem::new(Code::UnknownValue, message)
        .choice("filter_value", &answer("take"), "Take them", "They are loaded, now and in later files.")
        .choice("filter_value", &answer("skip"), "Set them aside", "They are listed in the report, and not loaded.")
}
