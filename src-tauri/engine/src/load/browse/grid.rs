//! A load's rows as a person sees them, with personal values masked.

use std::collections::BTreeMap;

use crate::check::{Checked, has_slipped};
use crate::ledger::Ledger;
use crate::ledger::loads::{Note, Outcome, State, StoredLoad, Tag};
use crate::load::commit::changes::shown_values;
use crate::load::pass::validators::{Readers, columns_of};
use crate::model::cells::Line;
use crate::model::data::{GridRow, RowFilter, RowPage, RowQuery, RowState};
use crate::model::line_id::{LineId, column_letters};
use crate::model::problem::{Code, Problem, Result};
use crate::model::rows::CellPlace;
use crate::model::types::RecordType;
use crate::model::values::mask_text;
use crate::read::Row;

const LONGEST_PAGE: usize = 1_000;
const MOST_NAMED: usize = 14;

/// The note of a row that a person may change.
pub(crate) fn fixable(outcome: Outcome<'_>) -> Result<Note> {
    let note = outcome.note()?;
    if outcome.state == State::SetAside {
        let why = note.remark.unwrap_or_default();
        return Err(Problem::usage(format!(
            "Row {} is set aside ({why}). Bring it back as a record before you fix it.",
            LineId::from(outcome.row)
        )));
    }
    Ok(note)
}

/// By position of field: the text that is validated, with any fix in it.
pub(crate) fn inputs(load: &StoredLoad, readers: &mut Readers, row: Row<'_>, note: &Note) -> Vec<String> {
    let validator = readers.get(note.replay);
    let edited = |name: &String| note.edits.as_ref()?.values.get(name).cloned();
    let fields = load.record_type.fields().iter().enumerate();
    fields.map(|(at, field)| edited(&field.name).unwrap_or_else(|| validator.input(row, at))).collect()
}

/// What a person typed, by position of field. A masked value that comes back as it was shown stands for the true one.
pub(crate) fn unmasked(
    record_type: &RecordType,
    inputs: &[String],
    typed: &BTreeMap<String, String>,
) -> Result<BTreeMap<usize, String>> {
    let value = |(name, text): (&String, &String)| {
        let fields = record_type.fields();
        let Some(at) = fields.iter().position(|field| field.name.eq_ignore_ascii_case(name.trim())) else {
            let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
            return Err(Problem::new(
                Code::NotFound,
                format!("There is no field {name}. The fields are {}.", names.join(", ")),
            ));
        };
        Ok((at, if *text == record_type.shown(at, &inputs[at]) { &inputs[at] } else { text }.clone()))
    };
    typed.iter().map(value).collect()
}

fn shown(
    load: &StoredLoad,
    readers: &mut Readers,
    row: Row<'_>,
    state: State,
    values: Line<'_>,
    note: Note,
) -> GridRow {
    let record_type = &load.record_type;
    let is_aligned = state != State::SetAside && !has_slipped(&note.faults);
    let cell = |(column, text): (usize, &str)| {
        let fields =
            (0..record_type.field_count).filter(|&at| is_aligned && columns_of(&load.plan, at).contains(&column));
        match fields.max_by_key(|&at| record_type.columns[at].secret) {
            Some(at) => record_type.shown(at, text),
            None => mask_text(text).into_owned(),
        }
    };
    let inputs = if state == State::SetAside { Vec::new() } else { inputs(load, readers, row, &note) };
    let input = |(at, text): (usize, &String)| (record_type.columns[at].name.clone(), record_type.shown(at, text));
    GridRow {
        index: row.index,
        line: row.line,
        state: match state {
            State::Accepted | State::Added => RowState::Accepted,
            State::Quarantined => RowState::Quarantined,
            State::Dismissed => RowState::Dismissed,
            State::SetAside => RowState::SetAside,
        },
        cells: row.cells.iter().enumerate().map(cell).collect(),
        origins: row.origins.iter().map(cell_name).collect(),
        inputs: inputs.iter().enumerate().map(input).collect(),
        values: shown_values(record_type, values),
        faults: note.faults,
        edited: note.edits.map(|edits| edits.values.into_keys().collect()).unwrap_or_default(),
        note: note.remark,
    }
}

fn cell_name(place: &CellPlace) -> String {
    if place.row == 0 { String::new() } else { format!("{}{}", column_letters(place.column.into()), place.row) }
}

/// Whether a load, given the first and last line of each of its pages, is of a file in which a row gives several lines.
fn splits_rows(pages: &[(u64, u64)]) -> bool {
    pages.first().is_some_and(|(first, _)| LineId::from(*first).is_split())
}

/// The line that a person means by a row. Where a row gives several, that is its only record or its only faulty one.
pub(crate) fn find_line(ledger: &Ledger, load: &StoredLoad, meant: LineId) -> Result<u64> {
    let pages = ledger.pages(load.revision, Tag::Any)?;
    if meant.is_split() || !splits_rows(&pages) {
        return Ok(meant.number());
    }
    let row = meant.row();
    let mut lines = Vec::new();
    for &(first, _) in
        pages.iter().filter(|(first, last)| (LineId::from(*first).row()..=LineId::from(*last).row()).contains(&row))
    {
        let page = ledger.outcomes_page(load.revision, first)?;
        lines.extend(page.iter().map(|it| (LineId::from(it.row), it.state)).filter(|(line, _)| line.row() == row));
    }
    let narrowings: [fn(State) -> bool; 2] = [|state| state != State::SetAside, State::is_quarantined];
    for keep in narrowings {
        if lines.iter().any(|(_, state)| keep(*state)) {
            lines.retain(|(_, state)| keep(*state));
        }
    }
    match lines[..] {
        [] => Ok(meant.number()),
        [(line, _)] => Ok(line.number()),
        _ => {
            let cell = |(line, _): &(LineId, State)| Some(format!("{}{row}", column_letters(line.column()?)));
            let cells: Vec<String> = lines.iter().filter_map(cell).take(MOST_NAMED).collect();
            Err(Problem::usage(format!("Row {row} gives several lines. Name one by its cell: {}.", cells.join(", "))))
        }
    }
}

fn fits(filter: &RowFilter, outcome: Outcome<'_>) -> Result<bool> {
    Ok(match filter {
        RowFilter::All => true,
        RowFilter::Accepted => outcome.state.is_accepted(),
        RowFilter::Quarantined => outcome.state.is_quarantined(),
        RowFilter::SetAside => outcome.state == State::SetAside,
        RowFilter::Fixed => outcome.note()?.is_fixed(),
        RowFilter::Fault { code, field } => {
            outcome.state == State::Quarantined
                && outcome.note()?.faults.iter().any(|it| (it.code, &it.field) == (*code, field))
        }
        RowFilter::Rows { rows } => rows.contains(&outcome.row),
    })
}

/// The numbers of up to `limit` rows that fit, from `from` on in one direction.
fn find(
    ledger: &Ledger,
    load: &StoredLoad,
    filter: &RowFilter,
    from: u64,
    backwards: bool,
    limit: usize,
) -> Result<Vec<u64>> {
    let tag = match filter {
        RowFilter::All | RowFilter::Rows { .. } => Tag::Any,
        RowFilter::Accepted => Tag::Accepted,
        RowFilter::Quarantined => Tag::Quarantined,
        RowFilter::SetAside => Tag::SetAside,
        RowFilter::Fixed => Tag::Fixed,
        RowFilter::Fault { code, .. } => Tag::Fault(*code),
    };
    let reach = if backwards { 0..=from } else { from..=u64::MAX };
    let mut pages = ledger.pages(load.revision, tag)?;
    pages.retain(|(first, last)| reach.contains(first) || reach.contains(last));
    if let RowFilter::Rows { rows } = filter {
        pages.retain(|(first, last)| rows.iter().any(|row| (first..=last).contains(&row)));
    }
    if backwards {
        pages.reverse();
    }
    let mut found = Vec::new();
    for (first_row, _) in pages {
        let page = ledger.outcomes_page(load.revision, first_row)?;
        for outcome in (0..page.len()).map(|at| page.get(if backwards { page.len() - 1 - at } else { at })) {
            if reach.contains(&outcome.row) && fits(filter, outcome)? {
                found.push(outcome.row);
                if found.len() == limit {
                    return Ok(found);
                }
            }
        }
    }
    Ok(found)
}

pub(crate) fn page(ledger: &Ledger, load: &StoredLoad, query: &RowQuery) -> Result<RowPage> {
    let (RowQuery { filter, backwards, .. }, limit) = (query, query.limit.min(LONGEST_PAGE));
    let from = match LineId::from(query.from) {
        row if !row.is_split() && splits_rows(&ledger.pages(load.revision, Tag::Any)?) => {
            LineId::split(query.from.min(u32::MAX.into()), None).number()
        }
        line => line.number(),
    };
    let mut numbers = find(ledger, load, filter, from, *backwards, limit + 1)?;
    let more_ahead = numbers.len() > limit;
    numbers.truncate(limit);
    numbers.sort_unstable();
    let behind = if *backwards { from.checked_add(1) } else { from.checked_sub(1) };
    let more_behind = behind
        .map(|from| find(ledger, load, filter, from, !backwards, 1))
        .transpose()?
        .is_some_and(|it| !it.is_empty());
    let (more_before, more_after) = if *backwards { (more_ahead, more_behind) } else { (more_behind, more_ahead) };
    Ok(RowPage { rows: rows(ledger, load, &numbers)?, more_before, more_after })
}

/// The rows with these numbers, which are in order.
pub(crate) fn rows(ledger: &Ledger, load: &StoredLoad, numbers: &[u64]) -> Result<Vec<GridRow>> {
    let (mut readers, mut rows) = (Readers::new(ledger, load)?, Vec::new());
    ledger.these_rows(load, numbers, &mut |row, outcome| {
        rows.push(shown(load, &mut readers, row, outcome.state, outcome.values, outcome.note()?));
        Ok(())
    })?;
    Ok(rows)
}

/// How a row would come out on its own with these values.
pub(crate) fn try_fix(
    ledger: &Ledger,
    load: &StoredLoad,
    number: u64,
    typed: &BTreeMap<String, String>,
) -> Result<GridRow> {
    let (record_type, mut readers, mut tried) = (&load.record_type, Readers::new(ledger, load)?, None);
    ledger.these_rows(load, &[number], &mut |row, outcome| {
        let mut note = fixable(outcome)?;
        let values = unmasked(record_type, &inputs(load, &mut readers, row, &note), typed)?;
        let edits = note.edits.get_or_insert_default();
        edits.values.extend(values.into_iter().map(|(at, value)| (record_type.columns[at].name.clone(), value)));
        let mut checked = Checked::default();
        readers.get(note.replay).check(row, Some(edits), &mut checked);
        // A conflict lasts until a person has entered its field.
        note.faults.retain(|it| {
            it.code == Code::ConflictsWithFix && it.field.as_ref().is_some_and(|it| !edits.values.contains_key(it))
        });
        note.faults.splice(..0, checked.faults);
        let state = if note.faults.is_empty() { State::Accepted } else { State::Quarantined };
        tried = Some(shown(load, &mut readers, row, state, checked.values.line(), Note { remark: None, ..note }));
        Ok(())
    })?;
    tried.ok_or_else(crate::ledger::loads::overtaken)
}
