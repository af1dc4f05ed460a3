//! Suggests the columns of hours or of pay: their total, or else their parts.

use super::figures::{Figures, ONE};
use super::file_columns::FileColumns;
use super::meanings::{CLEAR, LIKELY};
use super::nature::Nature;
use super::pairs::pairs;
use super::parts::{MOST_HOURS, Measure, is_main_part, parts};
use super::suggestion::{Pick, Suggestion};
use super::words::WORDS;

/// A heading that scores this much is the total, whatever parts stand beside it.
const SURELY_THE_TOTAL: i32 = 58;

/// `best` is the column whose heading fits best.
pub(super) fn suggest_amount(
    layout: &FileColumns,
    measure: Measure,
    type_has_pay: bool,
    best: Option<Suggestion>,
    taken: &[bool],
) -> Option<Suggestion> {
    let mut parts = parts(layout, measure);
    parts.retain(|&at| !taken[at]);
    let amount = Amount { layout, measure, parts };
    let total = best.or_else(|| amount.plain_total(type_has_pay, taken)).or_else(|| amount.rate_times_hours(taken));
    let without_leave = total.as_ref().and_then(|total| amount.without_leave(*total.columns().first()?));
    let suggestion = without_leave.or_else(|| amount.sum(total.as_ref())).or(total)?;
    Some(if measure == Measure::Hours { with_minutes(layout, suggestion) } else { suggestion })
}

/// The sets of other columns that add up to `total` in every row.
pub(super) fn summands(layout: &FileColumns, measure: Measure, total: &Figures, except: &[usize]) -> Vec<Vec<usize>> {
    let could_be_a_part = |at: &usize| {
        !except.contains(at)
            && layout.profiles[*at].holds_numbers()
            && matches!(Nature::of(&layout.phrases[*at]), None | Some(Nature::Leave | Nature::Break))
            && Measure::held_in(layout, *at).is_none_or(|held| held == measure)
    };
    total.summands(&(0..layout.len()).filter(could_be_a_part).map(|at| (at, layout.figures(at))).collect::<Vec<_>>())
}

/// The column with the minutes that go with a column of whole hours.
pub(super) fn minutes_of(layout: &FileColumns, hours: usize) -> Option<usize> {
    let others =
        |at: usize| layout.phrases[at].words.iter().filter(|word| !matches!(word.as_str(), "hours" | "minutes"));
    let is_its_minutes = |&at: &usize| {
        let phrase = &layout.phrases[at];
        phrase.has("minutes")
            && !phrase.has("hours")
            && (others(at).eq(others(hours)) || at == hours + 1 && others(at).count() == 0)
            && layout.figures(at).0.iter().all(|minutes| (0..60 * ONE).contains(minutes))
    };
    let is_whole_hours = layout.phrases[hours].has("hours") && layout.figures(hours).are_whole();
    (0..layout.len()).filter(|_| is_whole_hours).find(is_its_minutes)
}

fn with_minutes(layout: &FileColumns, mut suggestion: Suggestion) -> Suggestion {
    if let Pick::Columns(columns) = &mut suggestion.pick {
        let minutes: Vec<usize> = columns.iter().filter_map(|&hours| minutes_of(layout, hours)).collect();
        if !minutes.is_empty() {
            suggestion.reason += &format!(" The minutes under {} are added.", layout.quoted(&minutes, " and "));
        }
        columns.extend(minutes);
        columns.sort_unstable();
        columns.dedup();
    }
    suggestion
}

struct Amount<'a> {
    layout: &'a FileColumns,
    measure: Measure,
    parts: Vec<usize>,
}

impl Amount<'_> {
    fn is_not_worked(&self, column: usize) -> bool {
        matches!(Nature::of(&self.layout.phrases[column]), Some(Nature::Leave | Nature::Break))
    }

    fn summands_of(&self, total: usize) -> Vec<Vec<usize>> {
        summands(self.layout, self.measure, self.layout.figures(total), &[total])
    }

    /// A column headed only `Total`, which its neighbours show to be this measure's.
    fn plain_total(&self, type_has_pay: bool, taken: &[bool]) -> Option<Suggestion> {
        let layout = self.layout;
        let is_plain = |at: usize| matches!(layout.phrases[at].words.join(" ").as_str(), "total" | "grand total");
        let total = (0..layout.len()).find(|&at| !taken[at] && is_plain(at) && layout.profiles[at].holds_numbers())?;
        let (name, pick) = (layout.quoted(&[total], ""), Pick::Columns(vec![total]));
        let mut sets = self.summands_of(total).into_iter();
        if let Some(set) = sets.find(|set| set.iter().any(|at| self.parts.contains(at))) {
            let reason = format!("{name} is {} in every row.", layout.quoted(&set, " + "));
            return Some(Suggestion { pick, score: CLEAR, reason });
        }
        let profile = &layout.profiles[total];
        let could_be_money = type_has_pay
            || profile.with_currency > 0
            || profile.greatest > MOST_HOURS.into()
            || layout.phrases.iter().any(|phrase| Nature::of(phrase) == Some(Nature::Rate));
        let reason = format!("{name} is the only total, and its figures could be hours.");
        (!could_be_money && self.parts.is_empty()).then_some(Suggestion { pick, score: LIKELY, reason })
    }

    /// A plain `Amount` or `Total` that is a rate of pay times hours.
    fn rate_times_hours(&self, taken: &[bool]) -> Option<Suggestion> {
        let layout = self.layout;
        let columns = || (0..layout.len()).filter(|_| self.measure == Measure::Pay && self.parts.is_empty());
        let is_plain = |at: usize| !taken[at] && layout.phrases[at].is_within(&WORDS.plain_amounts);
        let is_a_rate = |at: usize| {
            Nature::of(&layout.phrases[at]) == Some(Nature::Rate) && !layout.phrases[at].has_one_of(&WORDS.billing)
        };
        let is_billed = layout.phrases.iter().any(|phrase| phrase.has_any("billable client"));
        let pay = columns().find(|&at| is_plain(at) && !is_billed)?;
        let hours = columns().filter(|&at| Measure::held_in(layout, at) == Some(Measure::Hours));
        let mut factors = hours.flat_map(|hours| columns().filter(|&at| is_a_rate(at)).map(move |rate| [hours, rate]));
        let factors = factors
            .find(|&[hours, rate]| layout.figures(pay).is_product_of(layout.figures(hours), layout.figures(rate)))?;
        let reason = format!("{} is {}.", layout.quoted(&[pay], ""), layout.quoted(&factors, " times "));
        Some(Suggestion { pick: Pick::Columns(vec![pay]), score: LIKELY, reason })
    }

    /// The worked parts of a total of hours, where the rows prove that it also counts leave or breaks.
    fn without_leave(&self, total: usize) -> Option<Suggestion> {
        let layout = self.layout;
        let has_figures = |at: usize| self.is_not_worked(at) && !layout.figures(at).is_zero();
        if self.measure != Measure::Hours || !(0..layout.len()).any(has_figures) {
            return None;
        }
        let set = self.summands_of(total).into_iter().find(|set| set.iter().any(|&at| self.is_not_worked(at)))?;
        let (not_worked, mut worked): (Vec<usize>, Vec<usize>) =
            set.into_iter().partition(|&at| self.is_not_worked(at));
        if worked.is_empty() {
            return None;
        }
        // A part that is empty in this file may not be in the next.
        if worked.iter().any(|at| self.parts.contains(at)) {
            worked.extend(self.parts.iter().filter(|&&at| layout.figures(at).is_zero()));
            worked.sort_unstable();
        }
        let reason = format!(
            "{} includes {}, which is not time worked. The rest is {}.",
            layout.quoted(&[total], ""),
            layout.quoted(&not_worked, " and "),
            layout.quoted(&worked, " + ")
        );
        Some(Suggestion { pick: Pick::Columns(worked), score: CLEAR, reason })
    }

    /// The parts added up, unless one column is clearly their total.
    fn sum(&self, total: Option<&Suggestion>) -> Option<Suggestion> {
        let (layout, is_hours) = (self.layout, self.measure == Measure::Hours);
        let mut columns = self.parts.clone();
        let starts_a_series = |at: usize| pairs(layout).iter().any(|pair| pair.figure == at && pair.is_first);
        let has_main = columns.iter().any(|&at| is_main_part(&layout.phrases[at]) || starts_a_series(at));
        let exceeds_the_total = |total: &Suggestion| {
            let [total] = *total.columns() else { return false };
            !Figures::sum(columns.iter().map(|&at| layout.figures(at))).fit_within(layout.figures(total))
        };
        match total {
            // Beside overtime and no regular hours, a plain `Hours` is the regular ones.
            Some(plain) if is_hours && !has_main && !columns.is_empty() && plain.score < CLEAR => {
                columns.extend(plain.columns());
                columns.sort_unstable();
            }
            Some(total) if total.score >= CLEAR || total.score >= SURELY_THE_TOTAL && !exceeds_the_total(total) => {
                return None;
            }
            _ if !has_main || !is_hours && columns.len() < 2 => return None,
            _ if columns.iter().all(|&at| layout.is_blank(at)) => return None,
            _ => {}
        }
        // `Salary` may be the sum of `Basic` and `Overtime`, and no part beside them.
        let is_their_sum = |at: usize| {
            let others = columns.iter().filter(|&&other| other != at).map(|&other| layout.figures(other));
            let others: Vec<&Figures> = others.filter(|figures| !figures.is_zero()).collect();
            others.len() > 1 && layout.rows.len() > 1 && layout.figures(at).is_sum_of(&others)
        };
        if let Some(&total) = columns.iter().find(|&&at| is_their_sum(at)) {
            let reason = format!("{} is the sum of the other parts in every row.", layout.quoted(&[total], ""));
            return Some(Suggestion { pick: Pick::Columns(vec![total]), score: CLEAR, reason });
        }
        let mut reason = match columns.len() {
            1 => format!("{} is the only column of hours worked.", layout.quoted(&columns, "")),
            _ => format!("No column is clearly the total, so {} are added up.", layout.quoted(&columns, " and ")),
        };
        let is_leave =
            |&at: &usize| layout.phrases[at].has("hours") && Nature::of(&layout.phrases[at]) == Some(Nature::Leave);
        let leave: Vec<usize> = (0..layout.len()).filter(is_leave).collect();
        if is_hours && !leave.is_empty() {
            reason += &format!(" Paid time off is left out: {}.", layout.quoted(&leave, ", "));
        }
        Some(Suggestion { pick: Pick::Columns(columns), score: CLEAR, reason })
    }
}
