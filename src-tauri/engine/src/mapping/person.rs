//! Who each row is about, where a file has no employee id or its id column is not one.

use std::collections::HashSet;

use super::file_columns::FileColumns;
use super::meanings::{LIKELY, Meaning};
use super::suggestion::{Pick, Suggestion};
use super::words::WORDS;

/// The columns that best tell people apart without an id.
pub(super) struct Identity {
    pub columns: Vec<usize>,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Email,
    Username,
    Name,
}

impl Identity {
    /// An email or a username is better than a name, since no two people share one. It must be there for everyone.
    pub fn find(layout: &FileColumns) -> Option<Self> {
        let names = full_name(layout);
        let covers_everyone = |column: usize| {
            let named = names.as_ref().map(|names| values(layout, names)).unwrap_or_default();
            let own = values(layout, &[column]);
            layout.profiles[column].filled > 0
                && own.iter().zip(&named).all(|(own, name)| !own.is_empty() || name.is_empty())
                && distinct(&own) >= distinct(&named)
        };
        let headed = |word: &str, list| {
            (0..layout.len())
                .find(|&at| layout.phrases[at].has(word) && layout.phrases[at].is_within(list) && covers_everyone(at))
        };
        let one = |column: Option<usize>, kind| column.map(|column| Self { columns: vec![column], kind });
        one(headed("email", &WORDS.email_headings), Kind::Email)
            .or_else(|| one(headed("login", &WORDS.login_headings), Kind::Username))
            .or_else(|| names.clone().map(|columns| Self { columns, kind: Kind::Name }))
    }

    /// Whether the rows show that a column is not the employee's id: it is mostly blank, or many people share a
    /// value. Unless its heading `is_clear`, a value that changes from one of a person's rows to the next shows it too,
    /// and so does a person without one.
    pub fn contradicts(&self, layout: &FileColumns, column: usize, is_clear: bool) -> bool {
        let people = values(layout, &self.columns);
        let is_an_id = |cell: &str| cell.chars().any(|letter| letter.is_alphanumeric() && letter != '0');
        let rows = || people.iter().zip(layout.cells(column)).filter(|(person, _)| !person.is_empty());
        let with_an_id: Vec<(&String, &str)> = rows().filter(|(_, id)| is_an_id(id)).collect();
        let have_an_id: HashSet<&String> = with_an_id.iter().map(|(person, _)| *person).collect();
        let people = have_an_id.len();
        let ids = with_an_id.iter().map(|(_, id)| id).collect::<HashSet<_>>().len();
        if with_an_id.len() * 2 < rows().count() {
            return true;
        }
        let some_have_none = rows().any(|(person, _)| !have_an_id.contains(person));
        match is_clear {
            true => ids == 1 && people > 2,
            false => people > 0 && (ids * 4 <= people * 3 || ids * 2 >= people * 3 || some_have_none),
        }
    }

    pub fn as_id(&self, layout: &FileColumns) -> Suggestion {
        let (what, risk) = match self.kind {
            Kind::Email => ("email address", "Someone whose address changes would count as a new employee."),
            Kind::Username => ("username", "Someone whose username changes would count as a new employee."),
            Kind::Name => {
                ("name", "Two people with one name would count as one, and a respelled name as a new employee.")
            }
        };
        let columns = layout.quoted(&self.columns, " and ");
        let reason =
            format!("No column has an id for each employee, so the {what} under {columns} stands for one. {risk}");
        Suggestion { pick: Pick::Columns(self.columns.clone()), score: LIKELY, reason }
    }
}

pub(super) fn first_and_last_name(layout: &FileColumns) -> Option<Vec<usize>> {
    let part = |which: &str| {
        layout.phrases.iter().position(|phrase| {
            phrase.has(which) && phrase.words.iter().all(|word| word == which || WORDS.around_name_parts.has(word))
        })
    };
    Some(vec![part("first")?, part("last")?])
}

/// Whether a column has far fewer values than the file has first and last names.
pub(super) fn is_shared_by_several(layout: &FileColumns, column: usize) -> bool {
    let people = first_and_last_name(layout).map_or(0, |names| distinct(&values(layout, &names)));
    people > 1 && distinct(&values(layout, &[column])) * 2 <= people
}

/// The column of whole names, or else those of first and last names.
fn full_name(layout: &FileColumns) -> Option<Vec<usize>> {
    let score = |at: usize| Meaning::named("person name").score(&layout.phrases[at]);
    let holds_names = |&at: &usize| {
        let profile = &layout.profiles[at];
        // A name may come with a number, as in `Ada Quill (E-130)`.
        let has_words =
            layout.cells(at).filter(|cell| cell.chars().filter(|letter| letter.is_alphabetic()).count() > 1);
        score(at) >= LIKELY && profile.mostly(has_words.count()) && !is_shared_by_several(layout, at)
    };
    let whole = (0..layout.len()).rev().filter(holds_names).max_by_key(|&at| score(at));
    let in_two = || first_and_last_name(layout).filter(|names| names.iter().any(|&at| layout.profiles[at].filled > 0));
    whole.map(|column| vec![column]).or_else(in_two)
}

/// Each row's text in some columns, in lower case.
fn values(layout: &FileColumns, columns: &[usize]) -> Vec<String> {
    let text = |row: usize| columns.iter().map(|&column| layout.cell(row, column).to_lowercase()).collect();
    (0..layout.rows.len()).map(text).collect()
}

fn distinct(values: &[String]) -> usize {
    values.iter().filter(|value| !value.is_empty()).collect::<HashSet<_>>().len()
}
