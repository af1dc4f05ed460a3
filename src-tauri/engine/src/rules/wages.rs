//! Minimum-wage rules: which one is in force in a place on a day.

use std::collections::{HashMap, HashSet};

use chrono::{Months, NaiveDate};
use rust_decimal::Decimal;

use super::stored::{StoredTable, bad_table, number, optional_date};
use super::window::{Timeline, Window};
use crate::model::calendar::PayPeriod;
use crate::model::data::RuleInfo;
use crate::model::problem::{Code, Problem, Result};
use crate::model::values::{quoted, read_date, spoken_date, state_code, state_name, trim};
use crate::model::word_lists::word_lists;

word_lists!(
    OTHER_NAMES,
    "localities.txt": new_york_city, new_york_suburbs, portland, san_francisco, los_angeles, los_angeles_county
);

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
    /// The first day on which the rate may well have risen since it was verified.
    stale_from: Option<NaiveDate>,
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
        let (window, verified_through) = (Window::new(start, end, &owner)?, optional_date(verified)?);
        Ok(Self {
            stale_from: verified_through.and_then(|verified| likely_rise(window.start, verified)),
            id: id.to_owned(),
            minimum_wage: number(wage)?,
            verified_through,
            state: if is_national { FEDERAL } else { state }.to_owned(),
            locality: locality.to_owned(),
            window,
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

    pub fn start(&self) -> NaiveDate {
        self.window.start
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

/// A rate that is new tends to rise again on its anniversary. One that has stood longer is good for a year after it was
/// last checked.
fn likely_rise(start: NaiveDate, verified_through: NaiveDate) -> Option<NaiveDate> {
    let a_year_after = |day: NaiveDate| day.checked_add_months(Months::new(12));
    a_year_after(start).filter(|&anniversary| anniversary > verified_through).or(a_year_after(verified_through))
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
    /// Some rule has a `verified_through`, so a blank one means unverified.
    tracks_verification: bool,
}

/// The rules that may apply in one state and locality.
pub(crate) struct Place<'a> {
    rules: &'a [Rule],
    municipal: Option<&'a Timeline<usize>>,
    state: Option<&'a Timeline<usize>>,
    federal: Option<&'a Timeline<usize>>,
    /// A locality is named, and some in its state have rules.
    may_have_a_local_rule: bool,
}

impl<'a> Place<'a> {
    /// Highest authority first.
    #[inline]
    fn levels(&self) -> impl Iterator<Item = &'a Timeline<usize>> + use<'a> {
        [self.municipal, self.state, self.federal].into_iter().flatten()
    }

    /// The rule of the highest authority: municipal, then state, then federal.
    #[inline]
    pub fn in_force(&self, day: NaiveDate) -> Option<&'a Rule> {
        self.levels().find_map(|level| level.on(day)).map(|&position| &self.rules[position])
    }

    /// The highest rate of any authority on any of these days, since an employer must meet them all. Of equal rates, it
    /// is that of the highest authority.
    #[inline]
    pub fn highest(&self, days: PayPeriod) -> Option<&'a Rule> {
        let rules = self.levels().flat_map(|level| level.during(days.start, days.end)).map(|&at| &self.rules[at]);
        rules.reduce(|highest, rule| if rule.minimum_wage > highest.minimum_wage { rule } else { highest })
    }

    #[inline]
    pub fn lacks_a_local_rule(&self, day: NaiveDate) -> bool {
        self.may_have_a_local_rule && self.municipal.is_none_or(|level| level.on(day).is_none())
    }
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

fn folded(locality: &str) -> String {
    let mut name = String::new();
    fold(locality, &mut name);
    name
}

impl RuleTable {
    pub(super) fn new(stored: &StoredTable) -> Result<Self> {
        let mut table = Self::default();
        table.states.resize_with(26 * 26, || None);
        for cells in stored.cells() {
            let (rule, position) = (Rule::new(cells)?, table.rules.len());
            let slot = slot(&rule.state).ok_or_else(|| Problem::damaged("a rule's state cannot be read"))?;
            let state = table.states[slot].get_or_insert_default();
            let locality = folded(&rule.locality);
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
            table.tracks_verification |= rule.verified_through.is_some();
            table.rules.push(rule);
        }
        table.add_other_names();
        Ok(table)
    }

    /// Lets "NYC" and "Brooklyn" find New York City's rules, unless the table has rules under those names.
    fn add_other_names(&mut self) {
        let lists = &*OTHER_NAMES;
        for (code, names) in [
            ("NY", &lists.new_york_city),
            ("NY", &lists.new_york_suburbs),
            ("OR", &lists.portland),
            ("CA", &lists.san_francisco),
            ("CA", &lists.los_angeles),
            ("CA", &lists.los_angeles_county),
        ] {
            let Some(state) = slot(code).and_then(|slot| self.states[slot].as_mut()) else { continue };
            let names: Vec<String> = names.iter().map(folded).collect();
            let Some(timeline) = names.iter().find_map(|name| state.localities.get(name)).cloned() else { continue };
            for name in names {
                state.localities.entry(name).or_insert_with(|| timeline.clone());
            }
        }
    }

    /// Whether a rule's rate is doubtful for a period that ends on `day`.
    #[inline]
    pub fn is_stale(&self, rule: &Rule, day: NaiveDate) -> bool {
        // The days past its end belong to the rule that follows it.
        let day = rule.window.end.and_then(|end| end.pred_opt()).map_or(day, |last_day| last_day.min(day));
        rule.stale_from.map_or(self.tracks_verification, |stale_from| day >= stale_from)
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

    /// `scratch` only saves an allocation.
    #[inline]
    pub fn place(&self, code: &str, locality: &str, scratch: &mut String) -> Place<'_> {
        let state = self.state(code);
        let with_localities = state.filter(|state| !locality.is_empty() && !state.localities.is_empty());
        let municipal = with_localities.and_then(|state| {
            // A locality is often written with its state, as in "Seattle, WA".
            let with_state = locality.rsplit_once([',', ' ']).filter(|(_, last)| last.eq_ignore_ascii_case(code));
            fold(with_state.map_or(locality, |(name, _)| name), scratch);
            state.localities.get(scratch.as_str())
        });
        Place {
            rules: &self.rules,
            municipal,
            state: state.map(|state| &state.own),
            federal: self.state(FEDERAL).map(|country| &country.own),
            may_have_a_local_rule: with_localities.is_some(),
        }
    }

    /// As [`Place::in_force`].
    #[inline]
    pub fn in_force(&self, code: &str, locality: &str, day: NaiveDate, scratch: &mut String) -> Option<&Rule> {
        self.place(code, locality, scratch).in_force(day)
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
        let highest = self.place(&code, locality, &mut String::new()).highest(PayPeriod { start: day, end: day });
        let higher = highest.filter(|highest| highest.minimum_wage > rule.minimum_wage).map(|highest| {
            format!(" Pay is tested against the ${} of {}, which is higher.", highest.minimum_wage, highest.place())
        });
        Ok(RuleInfo { why: why + &higher.unwrap_or_default(), ..rule.info() })
    }
}
