//! Hours or pay that a file splits over several columns, such as regular and overtime.

use std::cmp::Reverse;

use super::file_columns::FileColumns;
use super::nature::Nature;
use super::pairs::pairs;
use super::words::WORDS;
use crate::model::headings::{Phrase, is_known};
use crate::model::types::Role;
use crate::model::word_lists::WordList;

/// No month has more hours than this, so a column with a greater figure holds money.
pub(super) const MOST_HOURS: i64 = 744;

/// The two figures that a file may give in parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Hours,
    Pay,
}

impl Measure {
    pub fn of(role: Option<Role>) -> Option<Self> {
        match role? {
            Role::Hours => Some(Self::Hours),
            Role::Pay => Some(Self::Pay),
            _ => None,
        }
    }

    /// What a column's heading or values show that it holds. None where they do not tell.
    pub fn held_in(layout: &FileColumns, column: usize) -> Option<Self> {
        let (phrase, profile) = (&layout.phrases[column], &layout.profiles[column]);
        if profile.with_currency > 0 {
            Some(Self::Pay)
        } else if phrase.has_one_of(&WORDS.time) && (phrase.has("hours") || !phrase.has_any("pay earnings amount")) {
            Some(Self::Hours)
        } else if phrase.has_one_of(&WORDS.money) || phrase.has_one_of(&WORDS.always_money) {
            Some(Self::Pay)
        } else if is_bare(phrase) && !phrase.has("total") {
            let has_bare_work = layout.phrases.iter().any(|other| is_bare(other) && other.has_one_of(&WORDS.worked));
            if bare_are_money(layout) { Some(Self::Pay) } else { has_bare_work.then_some(Self::Hours) }
        } else {
            None
        }
    }
}

/// The columns that are each a part of the hours or the pay, in file order.
pub(super) fn parts(layout: &FileColumns, measure: Measure) -> Vec<usize> {
    let is_part = if measure == Measure::Hours { is_hours_part } else { is_pay_part };
    let bare_are_money = bare_are_money(layout);
    let phrase = |at: usize| &layout.phrases[at];
    let all: Vec<usize> = (0..layout.len())
        .filter(|&at| is_part(phrase(at), bare_are_money) && !layout.profiles[at].has_no_numbers())
        .collect();
    // One part can be there twice: as `Regular` and `Regular Hours`, or by the week and as a total.
    let kind = |at: usize| phrase(at).words.iter().filter(|word| is_kind(word));
    let detail = |at: usize| phrase(at).words.iter().filter(|word| is_detail(word));
    let rank = |at: usize| (phrase(at).has("total"), !is_bare(phrase(at)), phrase(at).has("hours"), Reverse(at));
    let repeats = |at: usize, other: usize| {
        let covers = detail(other).eq(detail(at)) || phrase(other).has("total") && detail(other).count() == 0;
        kind(other).eq(kind(at)) && covers && rank(other) > rank(at)
    };
    let mut found: Vec<usize> =
        all.iter().copied().filter(|&at| !all.iter().any(|&other| repeats(at, other))).collect();
    // Beside regular pay, base pay is a rate.
    if found.iter().any(|&at| phrase(at).has("regular")) {
        found.retain(|&at| !phrase(at).has("base"));
    }
    if measure == Measure::Pay {
        found.extend(payroll_tips(layout));
        found.extend(named_bonuses(layout));
    }
    let coded = pairs(layout).into_iter().filter(|pair| pair.is_hours == (measure == Measure::Hours));
    found.extend(coded.map(|pair| pair.figure));
    found.sort_unstable();
    found.dedup();
    found
}

/// `Referral Bonus` or `Sales Commission`, unless a plain `Bonus` may be their total.
fn named_bonuses(layout: &FileColumns) -> Vec<usize> {
    let is_a_bonus = |phrase: &Phrase| phrase.words.last().is_some_and(|last| last == "bonus" || last == "commission");
    let bonuses =
        || (0..layout.len()).filter(|&at| is_a_bonus(&layout.phrases[at]) && !layout.profiles[at].has_no_numbers());
    let is_paid_now =
        |at: usize| Nature::of(&layout.phrases[at]).is_none() && !layout.phrases[at].has_one_of(&WORDS.balances);
    let has_a_total = bonuses().any(|at| is_bare(&layout.phrases[at]));
    bonuses().filter(|&at| !has_a_total && layout.phrases[at].words.len() == 2 && is_paid_now(at)).collect()
}

/// The one column of tips. Where there are several, some are cash or a total of the others, and a person is asked.
fn payroll_tips(layout: &FileColumns) -> Option<usize> {
    let mut tips = (0..layout.len()).filter(|&at| layout.phrases[at].has("tips") && !layout.figures(at).is_zero());
    tips.next().filter(|&only| tips.next().is_none() && layout.phrases[only].is_within(&WORDS.payroll_tips))
}

pub(super) fn is_main_part(phrase: &Phrase) -> bool {
    phrase.has_one_of(&WORDS.main_parts)
}

/// The kinds of work or pay that a heading names, such as "overtime".
pub(super) fn kinds(phrase: &Phrase) -> Vec<&String> {
    phrase.words.iter().filter(|word| is_kind(word)).collect()
}

fn is_kind(word: &str) -> bool {
    WORDS.worked.has(word) || WORDS.also_paid.has(word)
}

fn is_hours_part(phrase: &Phrase, bare_are_money: bool) -> bool {
    let says_hours = phrase.has_one_of(&WORDS.time) || is_bare(phrase) && !bare_are_money && !phrase.has("salary");
    says_hours
        && phrase.has_one_of(&WORDS.worked)
        && has_only(phrase, &[&WORDS.worked, &WORDS.time, &WORDS.around_hours_parts])
}

fn is_pay_part(phrase: &Phrase, bare_are_money: bool) -> bool {
    let is_annual = phrase.has("salary") && phrase.has_any("base total");
    let says_money = phrase.has_one_of(&WORDS.money)
        || is_bare(phrase) && (bare_are_money || phrase.has_one_of(&WORDS.always_money)) && !is_annual;
    let is_the_whole = kinds(phrase) == ["salary"] && phrase.has_any("gross total");
    says_money
        && !is_the_whole
        && !kinds(phrase).is_empty()
        && has_only(phrase, &[&WORDS.worked, &WORDS.also_paid, &WORDS.money, &WORDS.around_pay_parts])
}

/// Whether `Regular` and `Overtime`, with no word for what they count, are money.
fn bare_are_money(layout: &FileColumns) -> bool {
    let bare = || (0..layout.len()).filter(|&at| is_bare(&layout.phrases[at]));
    let worked = || bare().filter(|&at| layout.phrases[at].has_one_of(&WORDS.worked)).map(|at| &layout.profiles[at]);
    if worked().any(|profile| profile.numbers > 0) {
        return worked().any(|profile| profile.greatest > MOST_HOURS.into() || profile.with_currency > 0);
    }
    bare().any(|at| layout.phrases[at].has_any("bonus commission retro other"))
}

/// Whether it names a kind of work or pay, and not what is counted.
fn is_bare(phrase: &Phrase) -> bool {
    phrase.words.iter().any(|word| is_kind(word))
        && phrase.words.iter().all(|word| is_kind(word) || is_detail(word) || word == "total")
}

/// What tells two parts of one kind apart, as in `OT 1` and `OT 2`.
fn is_detail(word: &str) -> bool {
    matches!(word, "daily" | "weekly" | "week")
        || !is_known(word) && (word.len() <= 2 || word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn has_only(phrase: &Phrase, lists: &[&WordList]) -> bool {
    phrase.words.iter().all(|word| is_detail(word) || lists.iter().any(|list| list.has(word)))
}
