//! What a person is asked when the columns do not settle a field.

use super::file_columns::FileColumns;
use crate::model::data::{FieldMatch, FieldSource};
use crate::model::headings::fold;
use crate::model::problem::{Code, Problem};
use crate::model::types::Field;

const MOST_CHOICES: usize = 3;

/// "a", "a and b", "a, b and c".
pub(super) fn listed<S: AsRef<str>>(items: &[S]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, before)) if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => items.concat(),
    }
}

fn offer(problem: Problem, layout: &FileColumns, field: &str, title: &str, column: usize) -> Problem {
    let name = &layout.names[column];
    let example = format!("{title} is read from column {} of the file.", column + 1);
    problem.choice("map", &format!("{field}={name}"), &format!("{title} is \"{name}\""), &example)
}

/// The fields that wait for an answer, each with the columns that could serve it.
pub(super) fn missing(layout: &FileColumns, waiting: &[(&FieldMatch, Vec<usize>)]) -> Option<Problem> {
    if waiting.is_empty() {
        return None;
    }
    let (proposed, unmatched): (Vec<&FieldMatch>, Vec<&FieldMatch>) = waiting
        .iter()
        .map(|(field, _)| *field)
        .partition(|field| field.source.as_ref().is_some_and(|source| *source != FieldSource::Unused));
    let (mut sentences, mut problem) = (Vec::new(), Problem::new(Code::MissingHeader, ""));
    if !unmatched.is_empty() {
        let titles: Vec<&str> = unmatched.iter().map(|field| field.title.as_str()).collect();
        let names: Vec<&str> = unmatched.iter().map(|field| field.field.as_str()).collect();
        sentences.push(format!("No column was found for {}.", listed(&titles)));
        // A reason that names a column says why that one was passed over.
        sentences.extend(unmatched.iter().map(|field| field.reason.clone()).filter(|reason| reason.starts_with('"')));
        let purpose = format!("to give {}", listed(&names));
        problem = problem.advice("map", "FIELD=HEADER", &purpose).advice("set", "FIELD=VALUE", &purpose);
    }
    if !proposed.is_empty() {
        for alike in proposed.chunk_by(|one, next| one.reason == next.reason) {
            let titles: Vec<&str> = alike.iter().map(|field| field.title.as_str()).collect();
            let need = if alike.len() == 1 { "needs" } else { "need" };
            sentences.push(format!("{} {need} confirming. {}", listed(&titles), alike[0].reason));
        }
        let names: Vec<&str> = proposed.iter().map(|field| field.field.as_str()).collect();
        problem = problem.advice("accept_suggestions", "true", &format!("to confirm {}", listed(&names))).advice(
            "map",
            "FIELD=HEADER",
            "to choose otherwise",
        );
    }
    problem.message = sentences.join(" ");
    for (field, near) in waiting {
        problem.fields.push(field.field.clone());
        let suggested = match &field.source {
            Some(FieldSource::Columns { headings }) if headings.len() == 1 => layout.find(&headings[0]),
            _ => Vec::new(),
        };
        for &column in suggested.iter().chain(near).take(MOST_CHOICES) {
            problem = offer(problem, layout, &field.field, &field.title, column);
        }
    }
    Some(problem)
}

pub(super) fn twins(layout: &FileColumns, field: &Field, columns: &[usize]) -> Problem {
    let places: Vec<String> = columns.iter().map(|at| (at + 1).to_string()).collect();
    let first = columns.first().copied().unwrap_or(0);
    let message = format!(
        "Columns {} are each headed \"{}\". Which one is {}?",
        listed(&places),
        layout.headers[first].trim(),
        field.title
    );
    let mut problem = Problem::new(Code::DuplicateHeader, message);
    problem.fields.push(field.name.clone());
    columns.iter().fold(problem, |problem, &column| offer(problem, layout, &field.name, &field.title, column))
}

pub(super) fn no_such_column(layout: &FileColumns, field: &Field, heading: &str) -> Problem {
    let mut problem = Problem::new(
        Code::MissingHeader,
        format!("The file has no column \"{heading}\" for {}.", field.title),
    )
    .advice("map", &format!("{}=HEADER", field.name), "to choose another");
    problem.fields.push(field.name.clone());
    match nearest(layout, heading) {
        Some(column) => {
            problem.message += &format!(" The nearest is {}.", layout.quoted(&[column], ""));
            offer(problem, layout, &field.name, &field.title, column)
        }
        None => problem,
    }
}

pub(super) fn gone(field: &Field, saved: &[String]) -> Problem {
    let (headings, title) = (saved.join("\" and \""), &field.title);
    let message =
        format!("\"{headings}\" is gone since the last file. Choose another column for {title}, or leave it blank.");
    let mut problem = Problem::new(Code::MissingHeader, message)
        .advice("map", &format!("{}=HEADER", field.name), "to choose another column")
        .advice("map", &format!("{}=", field.name), "to blank it in the records that this file has");
    problem.fields.push(field.name.clone());
    problem
}

pub(super) fn no_title_period(field: &Field) -> Problem {
    let mut problem = Problem::new(Code::MissingHeader, format!("The title does not give {}.", field.title))
        .advice("set", &format!("{}=DATE", field.name), "to give it")
        .advice("map", &format!("{}=HEADER", field.name), "to give it");
    problem.fields.push(field.name.clone());
    problem
}

/// A filter that cannot be applied would let in the rows that it was there to keep out.
pub(super) fn filter(layout: &FileColumns, heading: &str, found: &[usize]) -> Problem {
    let problem = if found.is_empty() {
        Problem::new(Code::MissingHeader, format!("Rows are chosen by \"{heading}\", and the file has no such column."))
    } else {
        let message = format!("Rows are chosen by \"{heading}\", which could be {}.", layout.quoted(found, " or "));
        Problem::new(Code::DuplicateHeader, message)
    };
    problem.advice("only", "HEADER=VALUE", "to name the column")
}

fn nearest(layout: &FileColumns, heading: &str) -> Option<usize> {
    let wanted = fold(heading);
    let likeness = |at: usize| strsim::sorensen_dice(&wanted, &layout.folded[at]);
    (0..layout.len()).filter(|&at| likeness(at) >= 0.5).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)))
}
