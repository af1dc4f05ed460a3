//! Hours or pay that a file splits over several columns, such as regular and overtime.

use super::file_columns::FileColumns;
use crate::model::headings::{Phrase, is_known};
use crate::model::types::Role;

/// The part that every paycheck has. Without it, a sum of the others would be no total.
const MAIN: &str = "regular base salary";
const WORKED: &str = "regular base salary overtime doubletime";
/// Paid, but not hours of work: premium hours are among the regular ones already.
const ALSO_PAID: &str = "bonus commission retro other holiday leave premium differential night weekend";
const MONEY: &str = "pay paid earnings gross amount wages cost";
/// No period has more hours than this, so a column with a greater figure holds money.
const MOST_HOURS: i64 = 744;

/// The columns that are each a part of the hours or the pay, in file order.
pub(super) fn parts(layout: &FileColumns, role: Option<Role>) -> Vec<usize> {
    let is_part = match role {
        Some(Role::Hours) => is_hours_part,
        Some(Role::Pay) => is_pay_part,
        _ => return Vec::new(),
    };
    let bare_are_money = bare_are_money(layout);
    let mut found: Vec<usize> = (0..layout.len())
        .filter(|&at| is_part(&layout.phrases[at], bare_are_money) && !layout.profiles[at].has_no_numbers())
        .collect();
    // One part can be there twice: as `Regular` and `Regular Hours`, or by the week and as a total.
    let kind = |at: usize| layout.phrases[at].words.iter().filter(|word| is_in(WORKED, word) || is_in(ALSO_PAID, word));
    let detail = |at: usize| layout.phrases[at].words.iter().filter(|word| is_detail(word));
    let rank = |at: usize| (layout.phrases[at].has("total"), !is_bare(&layout.phrases[at]), std::cmp::Reverse(at));
    let all = found.clone();
    found.retain(|&at| {
        !all.iter().any(|&other| {
            let covers =
                detail(other).eq(detail(at)) || layout.phrases[other].has("total") && detail(other).count() == 0;
            kind(other).eq(kind(at)) && covers && rank(other) > rank(at)
        })
    });
    // Beside regular pay, base pay is a rate.
    if found.iter().any(|&at| layout.phrases[at].has("regular")) {
        found.retain(|&at| !layout.phrases[at].has("base"));
    }
    found
}

/// Columns of figures whose headings do not rule out that they are pay too, such as `Stipend` or `On Call Pay`.
pub(super) fn may_be_pay(layout: &FileColumns) -> impl Iterator<Item = usize> {
    (0..layout.len()).filter(|&at| {
        let (phrase, profile) = (&layout.phrases[at], &layout.profiles[at]);
        let lists = [WORKED, ALSO_PAID, MONEY, "tips cash shift variance break"];
        (profile.filled == 0 || profile.mostly(profile.numbers))
            && !layout.is_void(at)
            && phrase.words.iter().all(|word| !is_known(word) || lists.iter().any(|list| is_in(list, word)))
    })
}

pub(super) fn is_main_part(phrase: &Phrase) -> bool {
    phrase.has_any(MAIN)
}

/// Columns of paid hours that were not worked, which a sum leaves out.
pub(super) fn leave_hours(layout: &FileColumns) -> Vec<usize> {
    let is_leave = |phrase: &Phrase| phrase.has("hours") && phrase.has_any("holiday leave") && phrase.words.len() == 2;
    (0..layout.len()).filter(|&at| is_leave(&layout.phrases[at])).collect()
}

fn is_hours_part(phrase: &Phrase, bare_are_money: bool) -> bool {
    let says_hours = phrase.has_any("hours time units") || is_bare(phrase) && !bare_are_money && !phrase.has("salary");
    let harmless = "hours time units total work paid current decimal period";
    says_hours && phrase.has_any(WORKED) && has_only(phrase, &[WORKED, harmless])
}

fn is_pay_part(phrase: &Phrase, bare_are_money: bool) -> bool {
    let always_money = phrase.has_any("bonus commission retro");
    let says_money = phrase.has_any(MONEY)
        || is_bare(phrase)
            && (bare_are_money || always_money)
            && !(phrase.has("salary") && phrase.has_any("base total"));
    let is_kind = phrase.has_any(WORKED) || phrase.has_any(ALSO_PAID);
    says_money && is_kind && has_only(phrase, &[WORKED, ALSO_PAID, MONEY, "total current labor period"])
}

/// Whether `Regular` and `Overtime`, with no word for what they count, are money.
fn bare_are_money(layout: &FileColumns) -> bool {
    let bare = || (0..layout.len()).filter(|&at| is_bare(&layout.phrases[at]));
    let worked = || bare().filter(|&at| layout.phrases[at].has_any(WORKED)).map(|at| &layout.profiles[at]);
    if worked().any(|profile| profile.numbers > 0) {
        return worked().any(|profile| profile.greatest > MOST_HOURS.into() || profile.with_currency > 0);
    }
    bare().any(|at| layout.phrases[at].has_any("bonus commission retro other"))
}

fn is_bare(phrase: &Phrase) -> bool {
    has_only(phrase, &[WORKED, ALSO_PAID, "total"])
}

/// What tells two parts of one kind apart, as in `OT 1` and `OT 2`.
fn is_detail(word: &str) -> bool {
    is_in("daily weekly week", word)
        || !is_known(word) && (word.len() <= 2 || word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn has_only(phrase: &Phrase, lists: &[&str]) -> bool {
    phrase.words.iter().all(|word| is_detail(word) || lists.iter().any(|list| is_in(list, word)))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
