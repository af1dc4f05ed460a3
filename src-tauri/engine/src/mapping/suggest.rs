//! What a field is probably read from, judged by the headings' words and the columns' values.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::file_columns::FileColumns;
use super::meanings::{CLEAR, LIKELY, Meaning, POSSIBLE};
use super::parts::{is_main_part, leave_hours, may_be_pay, parts};
use crate::model::data::FieldKind;
use crate::model::headings::is_known;
use crate::model::types::{Field, Form, RecordType, Role};

/// What a field is read from.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Pick {
    Columns(Vec<usize>),
    Fixed(String),
    Title,
    Unused,
}

#[derive(Debug, Clone)]
pub(super) struct Suggestion {
    pub pick: Pick,
    pub score: i32,
    pub reason: String,
}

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
}

impl<'a> Adviser<'a> {
    pub fn new(layout: &'a FileColumns, record_type: &'a RecordType) -> Self {
        Self { layout, record_type, scores: vec![OnceCell::new(); record_type.field_count] }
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
        let (profile, score) = (&self.layout.profiles[column], self.score(field, column));
        let fitting = profile.fitting(&self.record_type.columns[field]);
        let borne_out = if score >= CLEAR { fitting > 0 || profile.filled < 3 } else { profile.mostly(fitting) };
        let is_rival = |at: usize| at != column && self.score(field, at) >= RIVAL.max(score - 20).min(score + 1);
        let agrees = self.suggest(field, taken).is_some_and(|best| best.pick == Pick::Columns(vec![column]));
        borne_out
            && agrees
            && self.minutes(field).is_none()
            && !self.ranked(field, LIKELY, taken).into_iter().any(is_rival)
    }

    /// For hours: a column of minutes, which may be the rest of them.
    fn minutes(&self, field: usize) -> Option<usize> {
        let is_hours = self.record_type.columns[field].role == Some(Role::Hours);
        self.layout.phrases.iter().position(|phrase| is_hours && phrase.words == ["minutes"])
    }

    pub fn suggest(&self, field: usize, taken: &[bool]) -> Option<Suggestion> {
        let best = self.ranked(field, LIKELY, taken).first().map(|&column| self.single(field, column, taken));
        match self.record_type.columns[field].role {
            role @ Some(Role::Hours | Role::Pay) => self.sum(role, best.as_ref(), taken).or(best),
            Some(role @ (Role::PeriodStart | Role::PeriodEnd)) => self.period(role, best, taken),
            Some(Role::PersonName) => best.filter(|best| best.score >= RIVAL).or_else(|| self.joined_name()),
            _ => best,
        }
    }

    /// A word of warning where overtime stands beside a column that may or may not include it.
    pub fn beside(&self, field: usize, column: usize) -> String {
        let others = parts(self.layout, self.record_type.columns[field].role.filter(|role| *role == Role::Hours));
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
        match about.role {
            _ if !about.required => "No column looks like this. It can stay blank.".into(),
            Some(Role::Person) if self.has_names() => {
                "No column looks like an id. If the vendor gives none, the name can stand for one.".into()
            }
            Some(Role::PeriodStart | Role::PeriodEnd) => {
                "Neither a column nor the title gives this date. Choose a column, or type it for this file.".into()
            }
            Some(Role::Jurisdiction) => {
                "No column gives the state where people worked. Choose one, or give one state for the whole file."
                    .into()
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
        let only = |list: &str| phrase.words.iter().all(|word| list.split(' ').any(|listed| listed == word));
        let by_name = match field.role {
            // `Employee` alone is an id or a name, and only its values or its neighbours say which.
            Some(Role::Person) if only("employee") && by_name > 0 => match profile.filled {
                0 if self.has_names() => by_name,
                _ if profile.mostly(profile.with_digit) => BY_VALUES,
                _ => POSSIBLE,
            },
            // 37.30 is then 37 hours and 30 minutes, and would be read as less.
            Some(Role::Hours) if self.layout.names[column].to_lowercase().contains("h.mm") => 0,
            // Not `Dollars`, which in a time clock's export is a flat sum beside the hours.
            Some(Role::Pay) if self.layout.folded[column] == "amount" && self.lists_only_earnings() => LIKELY,
            Some(Role::Jurisdiction)
                if by_name > 0 && only("state code name abbreviation employee") && self.has_an_address() =>
            {
                0
            }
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
        let allows = |list: &str| {
            phrase.words.iter().all(|word| !is_known(word) || list.split(' ').any(|listed| listed == word))
        };
        let all = |count: usize| count > 0 && count == profile.filled;
        match field.role {
            Some(Role::Jurisdiction) if profile.plain_states > 0 && all(profile.states) && !self.has_an_address() => {
                allows("work location site office region tax withholding state code").then_some("states")
            }
            Some(Role::Ssn) if profile.mostly(profile.ssns) => {
                allows("employee tax id social security").then_some("written like SSNs")
            }
            Some(Role::Currency) if all(profile.currencies) => allows("code fx").then_some("currency codes"),
            None if field.form == Some(Form::Ein) && all(profile.eins) => {
                allows("employer company federal tax id tin").then_some("written like EINs")
            }
            _ => None,
        }
    }

    fn has_names(&self) -> bool {
        let is_name = |words: &[String]| {
            words.last().is_some_and(|last| last == "name")
                && words.iter().all(|word| ["name", "first", "last", "full", "employee"].contains(&word.as_str()))
        };
        self.layout.phrases.iter().any(|phrase| is_name(&phrase.words))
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
            phrase.has_any("address zip") && !phrase.has_any("work location site office job email")
                || phrase.words == ["city"]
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
        let mut reason = match self.values_say(about, column) {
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
        if let Some(minutes) = self.minutes(field) {
            reason += &format!(" {} is not added to it.", self.layout.quoted(&[minutes], ""));
        }
        if let Some(&rival) = self.ranked(field, RIVAL, taken).iter().find(|&&at| at != column) {
            reason += &format!(" It could also be {}.", self.layout.quoted(&[rival], ""));
        }
        Suggestion { pick: Pick::Columns(vec![column]), score: self.score(field, column), reason }
    }

    /// The parts added up, unless one column is clearly their total.
    fn sum(&self, role: Option<Role>, total: Option<&Suggestion>, taken: &[bool]) -> Option<Suggestion> {
        let is_hours = role == Some(Role::Hours);
        let mut columns = parts(self.layout, role);
        columns.retain(|&at| !taken[at]);
        let has_main = columns.iter().any(|&at| is_main_part(&self.layout.phrases[at]));
        let total_score = total.map_or(0, |total| total.score);
        match total.map(|total| &total.pick) {
            // Beside overtime and no regular hours, a plain `Hours` is the regular ones.
            Some(Pick::Columns(plain)) if is_hours && !has_main && !columns.is_empty() && total_score < CLEAR => {
                columns.extend(plain);
                columns.sort_unstable();
            }
            _ if !has_main || total_score >= 58 || !is_hours && columns.len() < 2 => return None,
            _ => {}
        }
        let mut reason = match columns.len() {
            1 => format!("{} is the only column of hours worked.", self.layout.quoted(&columns, "")),
            _ => format!("No column is clearly the total, so {} are added up.", self.layout.quoted(&columns, " and ")),
        };
        let leave = leave_hours(self.layout);
        if is_hours && !leave.is_empty() {
            reason += &format!(" Paid time off is left out: {}.", self.layout.quoted(&leave, ", "));
        }
        let left: Vec<usize> = may_be_pay(self.layout).filter(|at| !taken[*at] && !columns.contains(at)).collect();
        if !is_hours && !left.is_empty() {
            reason += &format!(" Not added, and perhaps pay too: {}.", self.layout.quoted(&left, ", "));
        }
        Some(Suggestion { pick: Pick::Columns(columns), score: CLEAR, reason })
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
        let meaning = Meaning::of_a_range();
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
        let part = |which: &str| {
            self.layout.phrases.iter().position(|phrase| {
                let is_expected =
                    |word: &String| [which, "name", "employee", "payroll", "legal"].contains(&word.as_str());
                phrase.has(which) && phrase.words.iter().all(is_expected)
            })
        };
        let columns = vec![part("first")?, part("last")?];
        let reason = format!("{} are joined.", self.layout.quoted(&columns, " and "));
        Some(Suggestion { pick: Pick::Columns(columns), score: RIVAL, reason })
    }
}
