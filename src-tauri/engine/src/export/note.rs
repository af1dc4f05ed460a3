//! The note to the vendor: what to correct, by row number and heading, without personal data.

use std::fmt::Write;

use super::personal::{has_slipped, has_words};
use super::wording;
use crate::ledger::Ledger;
use crate::ledger::loads::{LoadState, Quarantined, StoredLoad};
use crate::model::data::{Fault, TotalOutcome};
use crate::model::line_id::LineId;
use crate::model::problem::{Code, Result};
use crate::model::types::Field;
use crate::model::values::mask_text;

/// A note is for reading; the quarantine file lists every row.
const MOST_RUNS: usize = 40;
const MOST_EXAMPLES: usize = 3;

/// The rows with one fault under one heading.
struct Group {
    code: Code,
    heading: String,
    request: String,
    rows: u64,
    runs: Vec<(u64, u64)>,
    examples: Vec<String>,
}

/// The whole note, ready to paste.
pub(crate) fn vendor_note(ledger: &Ledger, load: &StoredLoad) -> Result<String> {
    let (state, requests) = (&load.state, requests(ledger, load)?);
    let name = mask_text(&state.file.name);
    let period = state.period.as_ref().map(|period| format!(" for {}", wording::period(period))).unwrap_or_default();
    if requests.is_empty() {
        return Ok(format!(
            "Hello,\n\nWe checked {name}{period}, and there is nothing for you to correct.\n\nThank you.\n"
        ));
    }
    let mut note = format!("Hello,\n\nWe checked {name}{period}, and need your help with the following.\n\n");
    for (at, request) in requests.iter().enumerate() {
        let _ = writeln!(note, "{}. {request}\n", at + 1);
    }
    let _ = write!(
        note,
        "Row numbers are those that a spreadsheet shows. Please send the corrected file the usual way, and leave \
         personal details out of your reply.\n\nThank you.\n\nThe file's SHA-256 is {}.\n",
        state.file.sha256
    );
    Ok(note)
}

/// One paragraph for each thing that the vendor can put right.
pub(super) fn requests(ledger: &Ledger, load: &StoredLoad) -> Result<Vec<String>> {
    let mut requests = Requests::default();
    ledger.each_quarantined(load, &mut |row| {
        requests.observe(load, &row);
        Ok(())
    })?;
    Ok(requests.paragraphs(&load.state))
}

/// Gathers those paragraphs from a walk of the quarantine, which writing it takes anyway.
#[derive(Default)]
pub(super) struct Requests(Vec<Group>);

impl Requests {
    pub fn observe(&mut self, load: &StoredLoad, row: &Quarantined<'_>) {
        let slipped = has_slipped(row.faults);
        // Once cells have slipped, their other faults only follow from that.
        let telling = |fault: &&Fault| !slipped || has_slipped(std::slice::from_ref(fault));
        for fault in row.faults.iter().filter(telling).filter(|_| row.dismissed.is_none()) {
            let Some(usual) = request(fault.code) else { continue };
            let heading = heading(load, fault);
            let at = self.0.iter().position(|group| group.code == fault.code && group.heading == heading);
            let at = at.unwrap_or_else(|| {
                let form =
                    field(load, fault).and_then(|it| it.example.as_ref()).filter(|_| fault.code == Code::Pattern);
                let request = form.map_or_else(|| usual.into(), |form| format!("Please write it like {form}."));
                self.0.push(Group {
                    code: fault.code,
                    heading,
                    request,
                    rows: 0,
                    runs: Vec::new(),
                    examples: Vec::new(),
                });
                self.0.len() - 1
            });
            self.0[at].add(LineId::from(row.row.index).row(), example(load, fault));
        }
    }

    pub fn paragraphs(mut self, state: &LoadState) -> Vec<String> {
        self.0.sort_by_key(|group| std::cmp::Reverse(group.rows));
        about_the_file(state).into_iter().chain(self.0.iter().map(Group::paragraph)).collect()
    }
}

impl Group {
    fn add(&mut self, row: u64, example: Option<&str>) {
        let has_room = self.runs.len() < MOST_RUNS;
        match self.runs.last_mut() {
            Some((_, last)) if *last == row => return,
            Some((_, last)) if *last + 1 == row => *last = row,
            _ if has_room => self.runs.push((row, row)),
            _ => {}
        }
        self.rows += 1;
        if let Some(quoted) = example.filter(|_| self.examples.len() < MOST_EXAMPLES).map(|it| format!("\"{it}\""))
            && !self.examples.contains(&quoted)
        {
            self.examples.push(quoted);
        }
    }

    fn paragraph(&self) -> String {
        let rows =
            format!("{} {}", if self.rows == 1 { "Row" } else { "Rows" }, wording::row_runs(&self.runs, self.rows));
        let heading = if self.heading.is_empty() { String::new() } else { format!(", {}", self.heading) };
        let examples =
            if self.examples.is_empty() { String::new() } else { format!(" ({})", self.examples.join(", ")) };
        format!("{rows}{heading}: {}{examples}. {}", self.code.title(), self.request)
    }
}

fn about_the_file(state: &LoadState) -> Vec<String> {
    let mut requests = Vec::new();
    if state.holds.iter().any(|hold| hold.code == Code::Truncated) {
        requests.push("The file looks cut short. Please send it again, or confirm that it is whole.".into());
    }
    for total in state.control_totals.iter().filter(|total| total.outcome != TotalOutcome::Agrees).take(MOST_RUNS) {
        let (stated, counted) = (wording::amount(&total.stated), wording::amount(&total.counted));
        let ask = match total.outcome {
            TotalOutcome::Unchecked => {
                "Some amounts cannot be read, so please confirm the total once they are corrected."
            }
            _ => "Please confirm which is right.",
        };
        requests.push(format!(
            "{}: your total is {stated}, but the rows come to {counted}. {ask}",
            mask_text(&total.label)
        ));
    }
    requests
}

fn field<'l>(load: &'l StoredLoad, fault: &Fault) -> Option<&'l Field> {
    load.record_type.columns.get(load.record_type.position(fault.field.as_deref()?)?)
}

/// The vendor knows its own headings, not Vouch's fields.
fn heading(load: &StoredLoad, fault: &Fault) -> String {
    let Some(field) = field(load, fault) else {
        return String::new();
    };
    let headings: Vec<&str> =
        fault.columns.iter().filter_map(|&at| load.plan.headers.get(at)).map(|it| it.trim()).collect();
    if headings.is_empty() { field.title.clone() } else { mask_text(&wording::list(&headings)).into() }
}

/// A faulty value may be something personal in the wrong column, so it is quoted only where it cannot be a name or
/// a number that identifies someone.
fn example<'f>(load: &StoredLoad, fault: &'f Fault) -> Option<&'f str> {
    let field = field(load, fault)?;
    let value = fault.value.trim();
    let is_about_the_value =
        matches!(fault.code, Code::DateParse | Code::UnknownJurisdiction | Code::AmbiguousNumber | Code::NumberParse);
    let is_harmless = !has_words(value)
        && value.chars().filter(|letter| letter.is_numeric()).count() <= 8
        && !value.contains(|letter: char| letter == '*' || letter.is_control());
    (is_about_the_value && is_harmless && !field.personal && (1..=20).contains(&value.len())).then_some(value)
}

/// None for what only the admin can settle, such as a table that lacks a rate.
fn request(code: Code) -> Option<&'static str> {
    Some(match code {
        Code::Dismissed
        | Code::NoRule
        | Code::NoFxRate
        | Code::NoFringeRate
        | Code::IncompleteSum
        | Code::ConflictsWithFix => {
            return None;
        }
        Code::Required => "Please fill it in.",
        Code::DateParse => "Please send the right date, written like the others.",
        Code::NumberParse => "Please send the amount in figures.",
        Code::AmbiguousNumber => "Please write it with its cents, as in 1,250.00.",
        Code::PeriodReversed => "Please correct the start or the end.",
        Code::Negative => "Please correct it, or confirm that it is an adjustment.",
        Code::UnknownJurisdiction => "Please send the state's two-letter code.",
        Code::DuplicateKey => "Please confirm whether these are repeats or separate lines.",
        Code::RaggedRow => "Please look for a stray or missing separator.",
        Code::UnclosedQuote => "Please close or remove it.",
        Code::DamagedId => "Please export the file again with this column as text.",
        Code::FormulaNoValue => "Please send values in place of formulas.",
        Code::Ssn | Code::Ein | Code::RoutingNumber => "Please check it against your records.",
        Code::FringeMismatch => "Please check it against the union's rates.",
        _ => "Please correct it.",
    })
}
