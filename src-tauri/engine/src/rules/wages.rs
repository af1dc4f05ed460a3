//! Minimum-wage rules: which one is in force in a place on a day.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::stored::{StoredTable, bad_table, number, optional_date};
use super::window::{Timeline, Window};
use crate::model::data::RuleInfo;
use crate::model::problem::{Code, Problem, Result};
use crate::model::values::{quoted, read_date, spoken_date, state_code, state_name, trim};

/// The code that stands for the whole country.
pub(crate) const FEDERAL: &str = "US";

#[derive(Debug, Clone)]
pub(crate) struct Rule {
    pub id: String,
    pub minimum_wage: Decimal,
    pub verified_through: Option<NaiveDate>,
    state: String,
    locality: String,
    window: Window,
    source: String,
}

impl Rule {
    fn new([id, level, state, locality, start, end, wage, verified, source]: [&str; 9]) -> Result<Self> {
        let owner = format!("The rule {}", quoted(id));
        let is_national = state.is_empty() || state == FEDERAL;
        let misfit = match (level, is_national, locality.is_empty()) {
            ("federal", false, _) | ("federal", _, false) => Some("is federal, so it can have no state or locality"),
            ("state" | "municipal", true, _) => Some("is not federal, so it needs a state"),
            ("state", _, false) => Some("has a locality, so its level must be municipal"),
            ("municipal", _, true) => Some("is municipal, so it needs a locality"),
            _ => None,
        };
        if let Some(misfit) = misfit {
            return Err(bad_table(format!("{owner} {misfit}.")));
        }
        Ok(Self {
            id: id.to_owned(),
            minimum_wage: number(wage)?,
            verified_through: optional_date(verified)?,
            state: if is_national { FEDERAL } else { state }.to_owned(),
            locality: locality.to_owned(),
            window: Window::new(start, end, &owner)?,
            source: source.to_owned(),
        })
    }

    fn level(&self) -> &'static str {
        match (self.state == FEDERAL, self.locality.is_empty()) {
            (true, _) => "federal",
            (false, true) => "state",
            (false, false) => "municipal",
        }
    }

    /// Such as "Seattle, WA", "Texas" or "United States".
    pub fn place(&self) -> String {
        if self.locality.is_empty() {
            name_of(&self.state).into()
        } else {
            format!("{}, {}", self.locality, self.state)
        }
    }

    pub(super) fn summary(&self) -> String {
        format!("{}: ${} an hour from {}", self.place(), self.minimum_wage, spoken_date(self.window.start))
    }

    pub fn info(&self) -> RuleInfo {
        RuleInfo {
            rule_id: self.id.clone(),
            level: self.level().into(),
            state: self.state.clone(),
            locality: self.locality.clone(),
            effective_start: self.window.start.to_string(),
            effective_end: self.window.end.map(|end| end.to_string()),
            minimum_wage: self.minimum_wage.to_string(),
            verified_through: self.verified_through.map(|day| day.to_string()),
            source: self.source.clone(),
            why: String::new(),
        }
    }
}

/// Warns of rules that end the day before the next starts. Whoever wrote them took the end for the last day covered.
pub(super) fn one_day_gaps(table: &StoredTable) -> Option<String> {
    let rules: Vec<Rule> = table.cells().filter_map(|cells| Rule::new(cells).ok()).collect();
    let starts: HashSet<_> = rules.iter().map(|rule| (rule.place(), rule.window.start)).collect();
    let (rule, end) = rules.iter().find_map(|rule| {
        let (place, end) = (rule.place(), rule.window.end?);
        (!starts.contains(&(place.clone(), end)) && starts.contains(&(place, end.succ_opt()?))).then_some((rule, end))
    })?;
    Some(format!(
        "No rule of its own covers {} on {}, because an end is the first day that a rule does not cover. If that is \
         not meant, end {} and any like it a day later, and import the table again.",
        rule.place(),
        spoken_date(end),
        quoted(&rule.id)
    ))
}

fn name_of(code: &str) -> &str {
    if code == FEDERAL { "United States" } else { state_name(code).unwrap_or(code) }
}

/// Positions in the table's rules.
#[derive(Debug, Default)]
struct State {
    own: Timeline<usize>,
    /// By their names as [`fold`] writes them.
    localities: HashMap<String, Timeline<usize>>,
}

/// Rules without overlaps.
#[derive(Debug, Default)]
pub(crate) struct RuleTable {
    rules: Vec<Rule>,
    ids: HashMap<String, usize>,
    /// By [`slot`], since there is a look-up for every row.
    states: Vec<Option<State>>,
}

/// A number for each pair of letters.
#[inline]
fn slot(code: &str) -> Option<usize> {
    let &[first, second] = code.as_bytes() else { return None };
    let place = |letter: u8| letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_uppercase() - b'A'));
    Some(place(first)? * 26 + place(second)?)
}

/// Writes a locality so that "City of San José" and "SAN JOSE" are one.
fn fold(locality: &str, folded: &mut String) {
    folded.clear();
    let letters = locality.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase);
    folded.extend(letters.map(|letter| match letter {
        'à'..='å' => 'a',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        letter => letter,
    }));
    if folded.starts_with("cityof") {
        folded.drain(.."cityof".len());
    }
}

impl RuleTable {
    pub(super) fn new(stored: &StoredTable) -> Result<Self> {
        let mut table = Self::default();
        table.states.resize_with(26 * 26, || None);
        for cells in stored.cells() {
            let (rule, position) = (Rule::new(cells)?, table.rules.len());
            let slot = slot(&rule.state).ok_or_else(|| Problem::damaged("a rule's state cannot be read"))?;
            let state = table.states[slot].get_or_insert_default();
            let mut locality = String::new();
            fold(&rule.locality, &mut locality);
            let timeline =
                if rule.locality.is_empty() { &mut state.own } else { state.localities.entry(locality).or_default() };
            if let Err((&other, day)) = timeline.insert(rule.window, position) {
                let (one, other) = (quoted(&table.rules[other].id), quoted(&rule.id));
                let (place, day) = (rule.place(), spoken_date(day));
                let message = format!(
                    "The rules {one} and {other} both cover {place} on {day}. End the earlier one on the day that the \
                     later one starts."
                );
                return Err(Problem::new(Code::RuleOverlap, message));
            }
            if table.ids.insert(rule.id.clone(), position).is_some() {
                return Err(bad_table(format!("Two rules have the id {}. Give each its own.", quoted(&rule.id))));
            }
            table.rules.push(rule);
        }
        Ok(table)
    }

    pub fn by_id(&self, id: &str) -> Option<&Rule> {
        self.ids.get(id).map(|&position| &self.rules[position])
    }

    /// Whether any rule has this two-letter code, in any letter case.
    pub fn has_state(&self, code: &str) -> bool {
        self.state(code).is_some()
    }

    #[inline]
    fn state(&self, code: &str) -> Option<&State> {
        self.states.get(slot(code)?)?.as_ref()
    }

    /// The highest authority in force: municipal, then state, then federal. `scratch` only saves an allocation.
    #[inline]
    pub fn in_force(&self, code: &str, locality: &str, day: NaiveDate, scratch: &mut String) -> Option<&Rule> {
        let state = self.state(code);
        let municipal = state.filter(|state| !locality.is_empty() && !state.localities.is_empty()).and_then(|state| {
            fold(locality, scratch);
            state.localities.get(scratch.as_str())?.on(day)
        });
        let position = municipal.or_else(|| state?.own.on(day)).or_else(|| self.state(FEDERAL)?.own.on(day))?;
        Some(&self.rules[*position])
    }

    /// Which rule applies, and why. The place and date are as a person typed them.
    pub fn explain(&self, state: &str, locality: &str, date: &str) -> Result<RuleInfo> {
        let (state, locality) = (trim(state), trim(locality));
        let code = state_code(state).map_or_else(|| state.to_ascii_uppercase(), str::to_owned);
        if code != FEDERAL && state_name(&code).is_none() && !self.has_state(&code) {
            let message = format!("{} is not a known state. Enter its two-letter code or its name.", quoted(state));
            return Err(Problem::new(Code::UnknownJurisdiction, message));
        }
        let readings = read_date(date);
        let day = readings.sole().ok_or_else(|| {
            let what = if readings.fits() { "can be read two ways" } else { "is not a real date" };
            Problem::new(Code::DateParse, format!("{} {what}. Write it like 2025-03-16.", quoted(date)))
        })?;
        let (name, when) = (name_of(&code), spoken_date(day));
        let rule = self.in_force(&code, locality, day, &mut String::new()).ok_or_else(|| {
            Problem::new(Code::NoRule, format!("The table has no rule for {name} on {when}, not even a federal one."))
        })?;
        let why = match (rule.level(), locality.is_empty()) {
            ("municipal", _) => {
                format!("{} has a rule of its own on {when}, which outranks the state's.", rule.locality)
            }
            ("state", true) => format!("{name} has a rule of its own on {when}, which outranks the federal one."),
            ("state", false) => format!("The table has no rule for {locality} on {when}, so that of {name} applies."),
            _ if code == FEDERAL => format!("This is the federal rule on {when}."),
            _ => format!("The table has no rule for {name} on {when}, so the federal one applies."),
        };
        Ok(RuleInfo { why, ..rule.info() })
    }
}
