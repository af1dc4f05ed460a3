//! What a field is probably read from, judged by the headings' words and the columns' values.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::amounts::{minutes_of, suggest_amount};
use super::earning_codes::names_earnings;
use super::file_columns::FileColumns;
use super::meanings::{CLEAR, LIKELY, Meaning, POSSIBLE};
use super::pairs::pairs;
use super::parts::{Measure, is_main_part, parts};
use super::person::{Identity, first_and_last_name, is_shared_by_several};
use super::suggestion::{Pick, Suggestion};
use super::words::WORDS;
use crate::model::data::FieldKind;
use crate::model::headings::Phrase;
use crate::model::types::{Field, Form, RecordType, Role};

/// A column this good makes a known alias beside it doubtful.
const RIVAL: i32 = 55;
/// Values alone, under a heading that says nothing against them.
const BY_VALUES: i32 = 50;

/// Weighs one file's columns for one type's fields. `taken` marks the columns that other fields have.
pub(super) struct Adviser<'a> {
    layout: &'a FileColumns,
    record_type: &'a RecordType,
    /// By field and column. A field that is settled by its own name never needs them.
    scores: Vec<OnceCell<Vec<i32>>>,
    identity: OnceCell<Option<Identity>>,
}

impl<'a> Adviser<'a> {
    pub fn new(layout: &'a FileColumns, record_type: &'a RecordType) -> Self {
        Self { layout, record_type, scores: vec![OnceCell::new(); record_type.field_count], identity: OnceCell::new() }
    }

    pub fn score(&self, field: usize, column: usize) -> i32 {
        self.scores[field].get_or_init(|| {
            let field = &self.record_type.columns[field];
            let meaning = Meaning::of(field);
            (0..self.layout.len()).map(|column| self.weigh(field, &meaning, column)).collect()
        })[column]
    }

    /// The free columns that score at least `least`, best first.
    pub fn ranked(&self, field: usize, least: i32, taken: &[bool]) -> Vec<usize> {
        let mut columns: Vec<usize> =
            (0..self.layout.len()).filter(|&at| !taken[at] && self.score(field, at) >= least).collect();
        columns.sort_by_key(|&at| Reverse(self.score(field, at)));
        columns
    }

    /// Whether a column headed by a known alias can be applied unasked: nothing rivals it, and its heading is clear
    /// or its values bear it out.
    pub fn is_beyond_doubt(&self, field: usize, column: usize, taken: &[bool]) -> bool {
        let about = &self.record_type.columns[field];
        if about.required && self.layout.is_blank(column) {
            // A source may say that a blank is zero.
            let is_clear = Meaning::of(about).score(&self.layout.phrases[column]) >= CLEAR;
            return is_clear && self.suggest(field, taken).is_none();
        }
        let (profile, score) = (&self.layout.profiles[column], self.score(field, column));
        let fitting = profile.fitting(about);
        let borne_out = if score >= CLEAR { fitting > 0 || profile.filled < 3 } else { profile.mostly(fitting) };
        let is_rival = |at: usize| at != column && self.score(field, at) >= RIVAL.max(score - 20).min(score + 1);
        let agrees = self.suggest(field, taken).is_some_and(|best| best.pick == Pick::Columns(vec![column]));
        borne_out && agrees && !self.ranked(field, LIKELY, taken).into_iter().any(is_rival)
    }

    /// Whether a column headed by the field's own name still cannot be taken as it is: hours whose minutes are in
    /// another column, or a column that is blank where parts or names could stand for it.
    pub fn is_incomplete(&self, field: usize, column: usize) -> bool {
        let is_blank_beside_parts = |measure| {
            let is_filled_main_part = |&at: &usize| is_main_part(&self.layout.phrases[at]) && !self.layout.is_blank(at);
            self.layout.is_blank(column) && parts(self.layout, measure).iter().any(is_filled_main_part)
        };
        match self.record_type.columns[field].role {
            Some(Role::Hours) => minutes_of(self.layout, column).is_some() || is_blank_beside_parts(Measure::Hours),
            Some(Role::Pay) => is_blank_beside_parts(Measure::Pay),
            Some(Role::Person) => self.layout.is_blank(column) && self.identity().is_some(),
            _ => false,
        }
    }

    /// Whether a column holds the names, emails or usernames that tell people apart.
    pub fn stands_for_an_id(&self, column: usize) -> bool {
        self.identity().is_some_and(|identity| identity.columns.contains(&column))
    }

    fn identity(&self) -> Option<&Identity> {
        self.identity.get_or_init(|| Identity::find(self.layout)).as_ref()
    }

    pub fn suggest(&self, field: usize, taken: &[bool]) -> Option<Suggestion> {
        let best = self.ranked(field, LIKELY, taken).first().map(|&column| self.single(field, column, taken));
        let has_pay = self.record_type.role(Role::Pay).is_some();
        match self.record_type.columns[field].role {
            Some(Role::Hours) => suggest_amount(self.layout, Measure::Hours, has_pay, best, taken),
            Some(Role::Pay) => suggest_amount(self.layout, Measure::Pay, has_pay, best, taken),
            Some(role @ (Role::PeriodStart | Role::PeriodEnd)) => self.period(role, best, taken),
            Some(Role::Person) => best.or_else(|| Some(self.identity()?.as_id(self.layout))),
            Some(Role::PersonName) => best.filter(|best| best.score >= RIVAL).or_else(|| self.joined_name()),
            _ => best,
        }
    }

    /// A word of warning where overtime stands beside a column that may or may not include it.
    pub fn beside(&self, field: usize, column: usize) -> String {
        if self.record_type.columns[field].role != Some(Role::Hours) {
            return String::new();
        }
        let others = parts(self.layout, Measure::Hours);
        if others.is_empty()
            || others.contains(&column)
            || others.iter().any(|&at| is_main_part(&self.layout.phrases[at]))
        {
            return String::new();
        }
        format!(" It is taken to include {}.", self.layout.quoted(&others, " and "))
    }

    /// Why nothing is proposed, and what a person can do.
    pub fn why_none(&self, field: usize, taken: &[bool]) -> String {
        let about = &self.record_type.columns[field];
        let near = self.ranked(field, POSSIBLE, taken);
        let home_state: Vec<usize> =
            (0..self.layout.len()).filter(|&at| self.layout.phrases[at].words == ["state"]).collect();
        match about.role {
            _ if !about.required => "No column looks like this. It can stay blank.".into(),
            Some(Role::Person) if self.has_names() => {
                "No column looks like an id. If the vendor gives none, the name can stand for one.".into()
            }
            Some(Role::PeriodStart | Role::PeriodEnd) => {
                "Neither a column nor the title gives this date. Choose a column, or type it for this file.".into()
            }
            Some(Role::Jurisdiction) if self.has_an_address() && !home_state.is_empty() => format!(
                "{} stands beside an address, so it may be where people live. Choose it if they work there too.",
                self.layout.quoted(&home_state[..1], "")
            ),
            Some(Role::Jurisdiction) => {
                "No column gives the state where people worked. Choose one, or give one state for the whole file."
                    .into()
            }
            _ if near.first().is_some_and(|&at| self.layout.is_blank(at)) => {
                format!("{} reads like {}, but it is blank.", self.layout.quoted(&near[..1], ""), about.title)
            }
            _ if near.first().is_some_and(|&at| self.has_unfit_values(about, at)) => format!(
                "{} reads like {}, but most of its values do not look right.",
                self.layout.quoted(&near[..1], ""),
                about.title
            ),
            _ if !near.is_empty() => {
                format!("No column clearly holds this. It could be {}.", self.layout.quoted(&near[..1], ""))
            }
            _ => "No column looks like this. Choose one, or give one value for the whole file.".into(),
        }
    }

    fn weigh(&self, field: &Field, meaning: &Meaning, column: usize) -> i32 {
        let (phrase, profile) = (&self.layout.phrases[column], &self.layout.profiles[column]);
        let by_name = meaning.score(phrase);
        let by_name = match field.role {
            _ if by_name == 0 && field.role != Some(Role::Pay) => 0,
            _ if field.required && self.layout.is_blank(column) => by_name.min(POSSIBLE),
            Some(Role::Person)
                if self.identity().is_some_and(|it| it.contradicts(self.layout, column, by_name >= 80)) =>
            {
                by_name.min(POSSIBLE)
            }
            // `Payroll Name` is a person's in one system, and the pay run's in another.
            Some(Role::PersonName) if is_shared_by_several(self.layout, column) => 0,
            Some(Role::EarningCode) if pairs(self.layout).iter().any(|pair| pair.code == column) => 0,
            // `Period Pay` is money, and `Pay Period` is not.
            Some(Role::Pay)
                if phrase.is_within(&WORDS.pay_labels) && phrase.words.last().is_some_and(|last| last != "pay") =>
            {
                0
            }
            Some(Role::Hours | Role::Pay) if by_name > LIKELY && self.is_a_running_total(meaning, column) => LIKELY,
            // `Employee` alone is an id or a name, and only its values or its neighbours say which.
            Some(Role::Person) if phrase.words == ["employee"] => match profile.filled {
                0 if self.has_names() => by_name,
                _ if profile.mostly(profile.with_digit) => BY_VALUES,
                _ => POSSIBLE,
            },
            // `Time` is as often the time of day.
            Some(Role::Hours) if phrase.words == ["time"] && !self.holds_lengths_of_time(column) => 0,
            // 37.30 is then 37 hours and 30 minutes, and would be read as less.
            Some(Role::Hours) if self.layout.names[column].to_lowercase().contains("h.mm") => 0,
            // Not `Dollars`, which in a time clock's export is a flat sum beside the hours.
            Some(Role::Pay)
                if self.layout.folded[column] == "amount"
                    && (self.lists_only_earnings() || names_earnings(self.layout)) =>
            {
                LIKELY
            }
            Some(Role::Jurisdiction) if phrase.is_within(&WORDS.plain_state) && self.has_an_address() => 0,
            Some(Role::PeriodStart | Role::PeriodEnd)
                if (1..CLEAR).contains(&by_name) && self.is_a_shift_time(column) =>
            {
                0
            }
            _ => by_name,
        };
        let by_name =
            if !self.has_unfit_values(field, column) || by_name >= 80 { by_name } else { by_name.min(LIKELY - 1) };
        if self.values_say(field, column).is_some() { by_name.max(BY_VALUES) } else { by_name }
    }

    fn has_unfit_values(&self, field: &Field, column: usize) -> bool {
        let profile = &self.layout.profiles[column];
        profile.filled > 0 && !profile.mostly(profile.fitting(field))
    }

    /// What the values are, where they alone make the column this field's.
    fn values_say(&self, field: &Field, column: usize) -> Option<&'static str> {
        let (phrase, profile) = (&self.layout.phrases[column], &self.layout.profiles[column]);
        let all = |count: usize| count > 0 && count == profile.filled;
        match field.role {
            // Without headings, the only column of states has been found already.
            Some(Role::Jurisdiction) if !self.layout.inferred.is_empty() => None,
            Some(Role::Jurisdiction) if profile.plain_states > 0 && all(profile.states) && !self.has_an_address() => {
                phrase.known_words_are_in(&WORDS.around_states).then_some("states")
            }
            Some(Role::Ssn) if profile.mostly(profile.ssns) => {
                phrase.known_words_are_in(&WORDS.around_ssns).then_some("written like SSNs")
            }
            Some(Role::Currency) if all(profile.currencies) => {
                phrase.known_words_are_in(&WORDS.around_currencies).then_some("currency codes")
            }
            None if field.form == Some(Form::Ein) && all(profile.eins) => {
                phrase.known_words_are_in(&WORDS.around_eins).then_some("written like EINs")
            }
            _ => None,
        }
    }

    fn has_names(&self) -> bool {
        let is_name = |phrase: &Phrase| {
            phrase.words.last().is_some_and(|last| last == "name") && phrase.is_within(&WORDS.name_headings)
        };
        self.layout.phrases.iter().any(is_name)
    }

    /// Decimal hours, or `7:30` in a list of projects that has no other time.
    fn holds_lengths_of_time(&self, column: usize) -> bool {
        let layout = self.layout;
        let has_heading = |words: &str| layout.phrases.iter().any(|phrase| phrase.has_any(words));
        let profile = &layout.profiles[column];
        profile.holds_numbers()
            && profile.greatest <= 24.into()
            && (!layout.cells(column).any(|cell| cell.contains(':'))
                || has_heading("project task") && !has_heading("in out clock status"))
    }

    /// Whether it has a figure on few rows, such as each person's first, where another column of the same meaning
    /// has one on all.
    fn is_a_running_total(&self, meaning: &Meaning, column: usize) -> bool {
        let (layout, rows) = (self.layout, self.layout.rows.len());
        let is_full = |at: usize| layout.profiles[at].numbers * 10 >= rows * 8;
        layout.profiles[column].filled * 2 <= rows
            && (0..layout.len()).any(|at| at != column && is_full(at) && meaning.score(&layout.phrases[at]) >= RIVAL)
    }

    /// Whether each line is named as a kind of earnings, and no other column could say that it is something else.
    fn lists_only_earnings(&self) -> bool {
        let kinds = self.layout.phrases.iter().filter(|phrase| {
            phrase.has_any("code type category name description") && !phrase.has_any("employee first last department")
        });
        let (earnings, others): (Vec<_>, Vec<_>) = kinds.partition(|phrase| phrase.has_any("earnings compensation"));
        !earnings.is_empty()
            && !others.iter().any(|phrase| phrase.has_any("type category"))
            && !self.layout.phrases.iter().any(|phrase| phrase.has_any("deduction tax") && !phrase.has("jurisdiction"))
    }

    /// Beside a street or a ZIP code, a plain `State` is where someone lives.
    fn has_an_address(&self) -> bool {
        self.layout.phrases.iter().any(|phrase| {
            phrase.has_any("address zip") && !phrase.has_one_of(&WORDS.not_at_home) || phrase.words == ["city"]
        })
    }

    /// A plain `Start Date` is a shift's beside a `Start Time`, and a job's beside a birth date.
    fn is_a_shift_time(&self, column: usize) -> bool {
        let profile = &self.layout.profiles[column];
        let phrases = &self.layout.phrases;
        profile.moments > 0
            || phrases.iter().any(|phrase| {
                phrase.has("time") && phrase.has_any("start end")
                    || phrase.words == ["out"]
                    || phrase.has("clock") && phrase.has("out")
                    || phrase.has("birth")
            })
    }

    fn single(&self, field: usize, column: usize, taken: &[bool]) -> Suggestion {
        let about = &self.record_type.columns[field];
        let profile = &self.layout.profiles[column];
        let name = self.layout.quoted(&[column], "");
        let inferred = self.layout.inferred.get(column).copied().flatten().map(|inferred| inferred.values);
        let mut reason = match inferred.or_else(|| self.values_say(about, column)) {
            Some(what) => format!("The values under {name} are {what}."),
            None if self.has_unfit_values(about, column) => {
                format!("{name} reads like {}, but its values do not look right.", about.title)
            }
            None if profile.filled > 0 && about.kind == FieldKind::Date => {
                format!("{name} reads like {}, and holds dates.", about.title)
            }
            None if profile.filled > 0 && about.kind == FieldKind::Number => {
                format!("{name} reads like {}, and holds numbers.", about.title)
            }
            None => format!("{name} reads like {}.", about.title),
        };
        if let Some(&rival) = self.ranked(field, RIVAL, taken).iter().find(|&&at| at != column) {
            reason += &format!(" It could also be {}.", self.layout.quoted(&[rival], ""));
        }
        Suggestion { pick: Pick::Columns(vec![column]), score: self.score(field, column), reason }
    }

    /// A clear column, else a column of ranges, else the title, else a plain pair such as `From` and `To`.
    fn period(&self, role: Role, best: Option<Suggestion>, taken: &[bool]) -> Option<Suggestion> {
        if best.as_ref().is_some_and(|best| best.score >= 60) {
            return best;
        }
        let is_start = role == Role::PeriodStart;
        let other = self.record_type.role(if is_start { Role::PeriodEnd } else { Role::PeriodStart });
        let has_partner = other.is_some_and(|other| (0..self.layout.len()).any(|at| self.score(other, at) >= LIKELY));
        let half = if is_start { "first" } else { "second" };
        let range = self.range_column(taken, has_partner).map(|column| Suggestion {
            pick: Pick::Columns(vec![column]),
            score: 60,
            reason: format!(
                "{} holds the whole period, and this is its {half} date.",
                self.layout.quoted(&[column], "")
            ),
        });
        let period = &self.layout.title_period;
        let title = if is_start { &period.start } else { &period.end }.as_ref().map(|_| Suggestion {
            pick: Pick::Title,
            score: 60,
            reason: format!("The title gives the period {}.", period.written().unwrap_or_default()),
        });
        let pair = best.filter(|_| has_partner);
        if period.named { range.or(title).or(pair) } else { range.or(pair).or(title) }
    }

    fn range_column(&self, taken: &[bool], has_partner: bool) -> Option<usize> {
        let meaning = Meaning::named("period range");
        let weigh = |at: usize| {
            let (phrase, profile) = (&self.layout.phrases[at], &self.layout.profiles[at]);
            let by_name = meaning.score(phrase);
            match profile.filled {
                0 if !has_partner && phrase.has("start") == phrase.has("end") => by_name,
                _ if profile.mostly(profile.ranges) && phrase.words.iter().all(|word| meaning.expects(word)) => {
                    by_name.max(BY_VALUES)
                }
                _ if profile.mostly(profile.ranges) && by_name > 0 => by_name.max(BY_VALUES),
                _ => 0,
            }
        };
        (0..self.layout.len()).filter(|&at| !taken[at] && weigh(at) >= LIKELY).min_by_key(|&at| Reverse(weigh(at)))
    }

    fn joined_name(&self) -> Option<Suggestion> {
        let columns = first_and_last_name(self.layout)?;
        let reason = format!("{} are joined.", self.layout.quoted(&columns, " and "));
        Some(Suggestion { pick: Pick::Columns(columns), score: RIVAL, reason })
    }
}
