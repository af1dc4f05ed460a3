//! What a person should know before a table takes the place of the one in use.

use std::collections::BTreeMap;

use super::stored::{StoredTable, optional_date};
use crate::model::data::TableKind;
use crate::model::values::{mask_id, spoken_date, state_name};

/// How many gaps, places or people a warning names.
const NAMED: usize = 5;

/// From a first day up to an end that is not covered. Both are ISO dates, and a blank is open.
struct Span<'a> {
    start: &'a str,
    end: &'a str,
}

/// Whatever a table has rows for, such as a place or a person.
struct Subject<'a> {
    name: String,
    /// In order of their starts.
    spans: Vec<Span<'a>>,
}

impl Subject<'_> {
    fn is_open_ended(&self) -> bool {
        self.spans.iter().any(|span| span.end.is_empty())
    }
}

impl StoredTable {
    /// The checks that this table cannot serve, the days that it leaves out, and what `in_use` has and it lacks.
    pub fn warnings(&self, kind: TableKind, in_use: Option<&StoredTable>) -> Vec<String> {
        let subjects = self.subjects(kind);
        let lost = in_use.and_then(|in_use| losses(kind, &in_use.subjects(kind), &subjects));
        self.blank_columns(kind).into_iter().chain(gaps(&subjects)).chain(lost).collect()
    }

    fn blank_columns(&self, kind: TableKind) -> Vec<String> {
        let needs: &[(&str, &str)] = match kind {
            TableKind::Roster => &[
                ("hire_date", "Nobody has a hire date, so pay from before someone started will not be flagged."),
                ("termination_date", "Nobody has a termination date, so people who have left will not be flagged."),
            ],
            _ => &[],
        };
        let blank = needs.iter().filter(|(column, _)| self.rows.iter().all(|row| self.cell(row, column).is_empty()));
        blank.map(|(_, warning)| (*warning).to_owned()).collect()
    }

    fn cell<'a>(&self, row: &'a [String], column: &str) -> &'a str {
        self.columns.iter().position(|name| name == column).and_then(|at| row.get(at)).map_or("", String::as_str)
    }

    /// By a key that does not depend on letter case or leading zeros.
    fn subjects(&self, kind: TableKind) -> BTreeMap<String, Subject<'_>> {
        let mut subjects = BTreeMap::new();
        for row in &self.rows {
            let cell = |column| self.cell(row, column);
            let name = match kind {
                TableKind::Rules if cell("level") == "federal" => "the United States".to_owned(),
                TableKind::Rules if cell("level") == "state" => {
                    state_name(cell("state")).unwrap_or(cell("state")).into()
                }
                TableKind::Rules => format!("{} ({})", cell("locality"), cell("state")),
                TableKind::Roster => cell("employee_id").to_owned(),
                TableKind::Accounts => cell("cost_code").to_owned(),
                TableKind::Fringes => format!("{} ({})", cell("union_category"), cell("jurisdiction")),
                TableKind::Fx => cell("currency").to_owned(),
            };
            let key = name.trim_start_matches('0').to_lowercase();
            let subject = subjects.entry(key).or_insert(Subject { name, spans: Vec::new() });
            subject.spans.push(Span { start: cell("effective_start"), end: cell("effective_end") });
        }
        subjects.values_mut().for_each(|subject| subject.spans.sort_by_key(|span| span.start));
        subjects
    }
}

fn gaps(subjects: &BTreeMap<String, Subject<'_>>) -> Option<String> {
    let day = |iso: &str| optional_date(iso).ok().flatten().map(spoken_date).unwrap_or_default();
    let mut found = Vec::new();
    for Subject { name, spans } in subjects.values() {
        let apart = spans.windows(2).filter(|pair| !pair[0].end.is_empty() && pair[0].end < pair[1].start);
        found.extend(apart.map(|pair| format!("{name} from {} until {}", day(pair[0].end), day(pair[1].start))));
    }
    (!found.is_empty()).then(|| {
        format!("It has gaps, since an end is the first day that a row does not cover: {}.", first_few(&found))
    })
}

fn losses(
    kind: TableKind,
    before: &BTreeMap<String, Subject<'_>>,
    after: &BTreeMap<String, Subject<'_>>,
) -> Option<String> {
    let is_lost = |(key, old): &(&String, &Subject<'_>)| {
        after.get(*key).is_none_or(|new| old.is_open_ended() && !new.is_open_ended())
    };
    let lost: Vec<String> = before.iter().filter(is_lost).map(|(_, old)| mask_id(&old.name).into_owned()).collect();
    let (one, several) = match kind {
        TableKind::Rules => ("place loses its rule", "places lose their rule"),
        TableKind::Roster => ("person drops off the roster", "people drop off the roster"),
        TableKind::Accounts => ("cost code is no longer known", "cost codes are no longer known"),
        TableKind::Fringes => ("union loses its rates", "unions lose their rates"),
        TableKind::Fx => ("currency loses its rates", "currencies lose their rates"),
    };
    let what = if lost.len() == 1 { one } else { several };
    (!lost.is_empty()).then(|| format!("{} {what}: {}.", lost.len(), first_few(&lost)))
}

fn first_few(all: &[String]) -> String {
    let more = if all.len() > NAMED { format!(" and {} more", all.len() - NAMED) } else { String::new() };
    format!("{}{more}", all[..all.len().min(NAMED)].join("; "))
}
