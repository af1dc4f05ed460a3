//! Columns of seconds, minutes or cents.

use rust_decimal::Decimal;

use super::dotted_minutes::{self, Sign};
use super::figures::ONE;
use super::nature::Nature;
use super::parts::MOST_HOURS;
use super::settled::{Context, Settled};
use crate::model::data::Unit;
use crate::model::plan::Input;
use crate::model::problem::{Code, Problem};
use crate::model::types::{Field, Role};
use crate::model::values::read_date;

/// More hours than anyone works in a year.
const MOST_YEARLY_HOURS: i64 = 4_000;
/// More than a usual line of a timesheet has.
const MOST_USUAL_HOURS: i64 = 250;
const HOURS_IN_A_DAY: i64 = 24;
const FEWEST_BREAK_MINUTES: i64 = 10;

/// Takes the unit from the settings, else from the heading, else from the size of the figures.
pub(super) fn convert(cx: &Context<'_>, settled: &mut Settled, field: &Field, column: usize) {
    let is_a_break =
        Nature::of(&cx.layout.phrases[column]) == Some(Nature::Break) && !cx.layout.phrases[column].has("hours");
    let said = cx.entry(&settled.settings().units, column).copied();
    let unit = match said.or_else(|| unit_in_heading(cx, field, column)) {
        Some(unit) => unit,
        None if is_a_break && cx.layout.figures(column).median() >= FEWEST_BREAK_MINUTES => Unit::Minutes,
        None if field.role != Some(Role::Hours) => return,
        None if !is_too_large_for_hours(cx, settled, column) => match dotted_minutes::find(cx.layout, column) {
            None => return,
            Some(Sign::ClockTimes { .. }) if cx.accept_suggestions => {
                *settled.settings_mut().units.entry(cx.layout.names[column].clone()).or_insert(Unit::HoursAndMinutes)
            }
            Some(sign) => return settled.ask(minutes_or_decimals(cx, column, sign)),
        },
        None => match unit_by_size(cx, column).filter(|_| cx.accept_suggestions) {
            Some(unit) => *settled.settings_mut().units.entry(cx.layout.names[column].clone()).or_insert(unit),
            None => return settled.ask(which_unit(cx, column)),
        },
    };
    if unit != Unit::Plain {
        settled.term(column).unit = unit;
    }
}

fn unit_in_heading(cx: &Context<'_>, field: &Field, column: usize) -> Option<Unit> {
    let phrase = &cx.layout.phrases[column];
    let units: &[Unit] = match field.role? {
        // `Hours and Minutes` is a clock's reading, and `Hours (in minutes)` is not.
        Role::Hours if phrase.has("hours") && phrase.has("minutes") && !phrase.has("in") => &[],
        Role::Hours => &[Unit::Minutes, Unit::Seconds, Unit::Milliseconds],
        Role::Pay | Role::Amount if cx.layout.figures(column).are_whole() => &[Unit::Cents],
        _ => &[],
    };
    units.iter().copied().find(|unit| phrase.has(unit.as_str()))
}

/// Whether rows are days, going by a column of dates that is neither the period nor a payday.
fn has_a_row_a_day(cx: &Context<'_>) -> bool {
    cx.layout.phrases.iter().zip(&cx.layout.profiles).any(|(phrase, profile)| {
        let is_a_day = phrase.words == ["date"] || phrase.has_any("work shift clock") || profile.moments > 0;
        is_a_day && profile.mostly(profile.dates) && !profile.holds_numbers() && Nature::of(phrase).is_some()
    })
}

fn is_too_large_for_hours(cx: &Context<'_>, settled: &Settled, column: usize) -> bool {
    let (figures, says_hours) = (cx.layout.figures(column), cx.layout.phrases[column].has("hours"));
    let has_pay = !settled.columns_of(cx.record_type, Role::Pay).is_empty();
    let most = match (says_hours, has_a_row_a_day(cx) && !has_pay) {
        (true, true) | (false, false) => MOST_USUAL_HOURS,
        (true, false) => MOST_YEARLY_HOURS,
        (false, true) => HOURS_IN_A_DAY,
    };
    // One such figure is a slip, which the review reports.
    let exceed = |hours: i64| figures.nonzero().count() > 1 && figures.nonzero().all(|figure| figure / ONE > hours);
    let is_too_large = match days_in_the_period(cx, settled).map(|days| days * HOURS_IN_A_DAY) {
        Some(possible) if possible > MOST_HOURS && most != HOURS_IN_A_DAY => {
            figures.median() > possible.min(MOST_YEARLY_HOURS)
        }
        Some(possible) => figures.median() > most || exceed(possible),
        None => figures.median() > most,
    };
    is_too_large && (figures.are_whole() || !says_hours) && !cx.layout.cells(column).any(|cell| cell.contains(':'))
}

/// The longest that the first row's period can be, whichever way its dates are read.
fn days_in_the_period(cx: &Context<'_>, settled: &Settled) -> Option<i64> {
    let readings = |role| {
        let readings = read_date(match &settled.matching.proposed[cx.record_type.role(role)?] {
            Input::Fixed(text) | Input::Title(text) => text.as_str(),
            Input::Columns(columns) => cx.layout.cells(*columns.first()?).next()?,
            _ => return None,
        });
        Some([readings.american, readings.european])
    };
    let spans = readings(Role::PeriodStart)?.into_iter().zip(readings(Role::PeriodEnd)?);
    spans.filter_map(|(start, end)| Some((end? - start?).num_days() + 1)).filter(|days| *days > 0).max()
}

/// The one unit under which the figures are possible and not tiny.
fn unit_by_size(cx: &Context<'_>, column: usize) -> Option<Unit> {
    let figures = cx.layout.figures(column);
    let most_hours = if has_a_row_a_day(cx) { HOURS_IN_A_DAY } else { MOST_HOURS };
    let fits = |unit: &Unit| {
        let is_possible = figures.nonzero().all(|figure| figure / ONE <= most_hours * unit.per_whole());
        is_possible && figures.median() * 4 >= unit.per_whole()
    };
    let fitting: Vec<Unit> = [Unit::Minutes, Unit::Seconds, Unit::Milliseconds].into_iter().filter(fits).collect();
    if let [unit] = fitting[..] { Some(unit) } else { None }
}

fn minutes_or_decimals(cx: &Context<'_>, column: usize, sign: Sign) -> Problem {
    let why = match sign {
        Sign::ClockTimes { start, end } => format!("going by {} and {}", cx.quoted(start), cx.quoted(end)),
        Sign::Quarters => "since its figures end only in .15, .30 and .45".to_owned(),
    };
    let message = format!("{} seems to have minutes after the point, {why}. Does it?", cx.quoted(column));
    let value = |unit: Unit| format!("{}={}", cx.layout.names[column], unit.as_str());
    Problem::new(Code::UnexplainedColumn, message)
        .choice("unit", &value(Unit::HoursAndMinutes), "They are hours and minutes", "8.45 is loaded as 8.75 hours.")
        .choice("unit", &value(Unit::Plain), "They are decimal hours", "8.45 is loaded as 8.45 hours.")
}

fn which_unit(cx: &Context<'_>, column: usize) -> Problem {
    let usual = cx.layout.figures(column).median();
    let message = format!(
        "{} has figures such as {usual}, which is too many to be hours. What do they count?",
        cx.quoted(column)
    );
    let mut units = vec![Unit::Seconds, Unit::Minutes, Unit::Milliseconds, Unit::Plain];
    units.sort_by_key(|unit| Some(*unit) != unit_by_size(cx, column));
    units.into_iter().fold(Problem::new(Code::UnexplainedColumn, message), |question, unit| {
        let hours = (Decimal::from(usual) / Decimal::from(unit.per_whole())).round_dp(2);
        let label =
            if unit == Unit::Plain { "They are hours".to_owned() } else { format!("They are {}", unit.as_str()) };
        let value = format!("{}={}", cx.layout.names[column], unit.as_str());
        question.choice("unit", &value, &label, &format!("{usual} is loaded as {} hours.", hours.normalize()))
    })
}
