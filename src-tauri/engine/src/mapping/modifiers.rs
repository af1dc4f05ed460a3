//! Columns and headings that give a figure's unit, sign or currency.

use super::breaks;
use super::figures::ONE;
use super::nature::Nature;
use super::parts::MOST_HOURS;
use super::settled::{Context, Settled, add_a_column};
use super::words::WORDS;
use crate::model::data::{FieldKind, Origin, Unit};
use crate::model::plan::Input;
use crate::model::problem::{Code, Problem};
use crate::model::terms::{PayCurrency, is_credit};
use crate::model::types::{Field, Role};
use crate::model::values::currency_code;

/// More hours than anyone works in a year.
const MOST_YEARLY_HOURS: i64 = 4_000;
/// More than a usual line of a timesheet has.
const MOST_USUAL_HOURS: i64 = 250;
const HOURS_IN_A_DAY: i64 = 24;
const FEWEST_BREAK_MINUTES: i64 = 10;

pub(super) fn apply(cx: &Context<'_>, settled: &mut Settled) {
    for (at, field) in cx.record_type.fields().iter().enumerate() {
        let is_number = matches!(field.kind, FieldKind::Number | FieldKind::Integer);
        if !is_number || settled.matching.proposed[at].columns().is_empty() {
            continue;
        }
        if matches!(field.role, Some(Role::Pay | Role::Amount)) {
            propose_credits(cx, settled, at, field);
            propose_sign(cx, settled, at, field);
        }
        if field.role == Some(Role::Hours) && cx.accept_suggestions {
            take_off_breaks(cx, settled, at, field);
        }
        subtract(cx, settled, at, field);
        take_sign(cx, settled, at, field);
        for column in settled.matching.proposed[at].columns().to_vec() {
            convert(cx, settled, field, column);
        }
    }
    settled.matching.plan.currency = currency(cx, settled);
}

/// Whether nothing reads the column, and nobody has said to leave it out.
fn is_spare(cx: &Context<'_>, settled: &Settled, column: usize) -> bool {
    !settled.is_read(column) && cx.entry(&settled.settings().left_out, column).is_none()
}

fn or_leave_out(cx: &Context<'_>, question: Problem, column: usize) -> Problem {
    let label = format!("Leave {} out", cx.quoted(column));
    question.choice("leave_out", &cx.layout.names[column], &label, "The amounts are taken as they stand.")
}

fn propose_credits(cx: &Context<'_>, settled: &mut Settled, at: usize, field: &Field) {
    let layout = cx.layout;
    let holds_credits = |&column: &usize| {
        let phrase = &layout.phrases[column];
        phrase.has("credit") && phrase.is_within(&WORDS.credit_headings) && !layout.profiles[column].has_no_numbers()
    };
    let reads_debits =
        settled.matching.proposed[at].columns().iter().any(|&column| layout.phrases[column].has("debit"));
    let credits = (0..layout.len()).filter(holds_credits).find(|&column| is_spare(cx, settled, column));
    let Some(column) = credits.filter(|_| reads_debits && !settled.settings().subtract.contains_key(&field.name))
    else {
        return;
    };
    let (name, figures) = (&layout.names[column], layout.figures(column));
    // Credits that are written with a minus may be meant to be added.
    let are_signed = figures.nonzero().filter(|figure| *figure < 0).count() * 2 > figures.nonzero().count();
    if cx.accept_suggestions && !are_signed {
        settled.settings_mut().subtract.insert(field.name.clone(), vec![name.clone()]);
    } else if !figures.is_zero() && !are_signed {
        let message = format!("{} stands beside the debits. Is it taken off {}?", cx.quoted(column), field.title);
        let question = Problem::new(Code::UnexplainedColumn, message).choice(
            "subtract",
            &format!("{}={name}", field.name),
            "Subtract it",
            "A credit of 120.00 is loaded as -120.00.",
        );
        settled.ask(or_leave_out(cx, question, column));
    } else if are_signed {
        let message = format!(
            "{} stands beside the debits, and its figures are negative. Add it to {}, or leave it out.",
            cx.quoted(column),
            field.title
        );
        settled.ask(or_leave_out(cx, add_a_column(message), column));
    }
}

/// Other breaks that the hours include may be paid, and the column accounts ask about them.
fn take_off_breaks(cx: &Context<'_>, settled: &mut Settled, at: usize, field: &Field) {
    let is_to_come_off = |&column: &usize| {
        is_spare(cx, settled, column)
            && breaks::is_unpaid(cx.layout, column)
            && breaks::is_left_in(cx.layout, settled.matching.proposed[at].columns(), column)
    };
    if settled.matching.fields[at].origin == Origin::Detected
        && let Some(column) = (0..cx.layout.len()).find(is_to_come_off)
    {
        settled.settings_mut().subtract.entry(field.name.clone()).or_insert(vec![cx.layout.names[column].clone()]);
    }
}

/// Whether a column's heading or values mark lines as debits and credits, and some line is a credit.
fn marks_credits(cx: &Context<'_>, column: usize) -> bool {
    let (phrase, marks) = (&cx.layout.phrases[column], || cx.layout.cells(column).filter(|cell| !cell.is_empty()));
    let is_headed = phrase.has("sign")
        || phrase.has("debit") && phrase.has("credit")
        || matches!(&*cx.layout.folded[column], "dc" | "cd")
        || cx.layout.headers[column].trim() == "+/-";
    // A lone `C` may be a class, and a dash a blank.
    let is_spelled_out =
        marks().all(|mark| is_credit(mark).is_some()) && marks().any(|mark| mark.len() > 1 || mark == "+");
    let is_lettered = phrase.has_any("type indicator")
        && marks().all(|mark| matches!(mark, "D" | "C"))
        && marks().any(|mark| mark == "D");
    marks().any(|mark| is_credit(mark) == Some(true)) && (is_headed || is_spelled_out || is_lettered)
}

fn propose_sign(cx: &Context<'_>, settled: &mut Settled, at: usize, field: &Field) {
    let settings = settled.settings();
    if settings.signs.contains_key(&field.name) || settings.subtract.get(&field.name).is_some_and(|it| !it.is_empty()) {
        return;
    }
    let Some(column) = (0..cx.layout.len()).find(|&column| is_spare(cx, settled, column) && marks_credits(cx, column))
    else {
        return;
    };
    let is_signed_already = |(row, mark): (usize, &str)| {
        let mut amounts =
            settled.matching.proposed[at].columns().iter().map(|&amount| cx.layout.figures(amount).0[row]);
        is_credit(mark) != Some(true) || amounts.all(|amount| amount <= 0)
    };
    if cx.layout.cells(column).enumerate().all(is_signed_already) {
        return;
    }
    let name = &cx.layout.names[column];
    if cx.accept_suggestions {
        settled.settings_mut().signs.insert(field.name.clone(), name.clone());
        return;
    }
    let message =
        format!("{} marks some lines as credits. Does it give the sign of {}?", cx.quoted(column), field.title);
    let question = Problem::new(Code::UnexplainedColumn, message).choice(
        "sign",
        &format!("{}={name}", field.name),
        "Credits are negative",
        "120.00 marked as a credit is loaded as -120.00.",
    );
    settled.ask(or_leave_out(cx, question, column));
}

fn find(cx: &Context<'_>, settled: &mut Settled, field: &Field, heading: &str) -> Option<usize> {
    if let [column] = cx.layout.find(heading)[..] {
        settled.mark_as_used(&cx.layout.names[column]);
        return Some(column);
    }
    let message = format!("{} depends on \"{heading}\", and the file has no one column of that name.", field.title);
    let none = format!("{}=", field.name);
    let is_sign = settled.settings().signs.get(&field.name).is_some_and(|sign| sign == heading);
    let option = if is_sign { "sign" } else { "subtract" };
    let example = "The amounts are taken as they stand.";
    settled.ask(Problem::new(Code::UnexplainedColumn, message).choice(option, &none, "Go on without it", example));
    None
}

fn subtract(cx: &Context<'_>, settled: &mut Settled, at: usize, field: &Field) {
    for heading in settled.settings().subtract.get(&field.name).cloned().unwrap_or_default() {
        let Some(column) = find(cx, settled, field, &heading) else { continue };
        settled.term(column).subtract = true;
        for input in [&mut settled.matching.proposed[at], &mut settled.matching.plan.inputs[at]] {
            if let Input::Columns(columns) = input
                && !columns.contains(&column)
            {
                columns.push(column);
            }
        }
    }
}

fn take_sign(cx: &Context<'_>, settled: &mut Settled, at: usize, field: &Field) {
    let heading = settled.settings().signs.get(&field.name).filter(|heading| !heading.is_empty()).cloned();
    let Some(sign) = heading.and_then(|heading| find(cx, settled, field, &heading)) else { return };
    for column in settled.matching.proposed[at].columns().to_vec() {
        settled.term(column).sign = Some(sign);
    }
}

/// Takes the unit from the settings, else from the heading, else from the size of the figures.
fn convert(cx: &Context<'_>, settled: &mut Settled, field: &Field, column: usize) {
    let is_a_break =
        Nature::of(&cx.layout.phrases[column]) == Some(Nature::Break) && !cx.layout.phrases[column].has("hours");
    let said = cx.entry(&settled.settings().units, column).copied();
    let unit = match said.or_else(|| unit_in_heading(cx, field, column)) {
        Some(unit) => unit,
        None if is_a_break && cx.layout.figures(column).median() >= FEWEST_BREAK_MINUTES => Unit::Minutes,
        None if field.role != Some(Role::Hours) || !is_too_large_for_hours(cx, settled, column) => return,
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
    let most = match says_hours {
        true if has_pay => MOST_YEARLY_HOURS,
        true => MOST_HOURS * 3,
        false if has_a_row_a_day(cx) && !has_pay => HOURS_IN_A_DAY,
        false => MOST_USUAL_HOURS,
    };
    figures.median() > most
        && (figures.are_whole() || !says_hours)
        && !cx.layout.cells(column).any(|cell| cell.contains(':'))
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

fn which_unit(cx: &Context<'_>, column: usize) -> Problem {
    let usual = cx.layout.figures(column).median();
    let message = format!(
        "{} has figures such as {usual}, which is too many to be hours. What do they count?",
        cx.quoted(column)
    );
    let mut units = vec![Unit::Seconds, Unit::Minutes, Unit::Milliseconds, Unit::Plain];
    units.sort_by_key(|unit| Some(*unit) != unit_by_size(cx, column));
    units.into_iter().fold(Problem::new(Code::UnexplainedColumn, message), |question, unit| {
        let hours = (rust_decimal::Decimal::from(usual) / rust_decimal::Decimal::from(unit.per_whole())).round_dp(2);
        let label =
            if unit == Unit::Plain { "They are hours".to_owned() } else { format!("They are {}", unit.as_str()) };
        let value = format!("{}={}", cx.layout.names[column], unit.as_str());
        question.choice("unit", &value, &label, &format!("{usual} is loaded as {} hours.", hours.normalize()))
    })
}

/// For pay: a currency in its own heading, as in `Gross (EUR)`, or else a column of currencies.
fn currency(cx: &Context<'_>, settled: &Settled) -> Option<PayCurrency> {
    let (layout, pay) = (cx.layout, settled.columns_of(cx.record_type, Role::Pay));
    let mut words = pay.iter().flat_map(|&column| {
        layout.headers[column].split(|letter: char| letter.is_whitespace() || "()[]_-,".contains(letter))
    });
    let is_a_mark =
        |word: &&str| WORDS.common_currencies.has(word) || word.len() > 1 && !word.chars().all(char::is_alphabetic);
    if let Some(code) = words.find_map(|word| currency_code(Some(word).filter(is_a_mark)?)) {
        return (code != "USD").then(|| PayCurrency::Foreign(code.to_owned()));
    }
    let holds_currencies = |&column: &usize| {
        let (phrase, profile) = (&layout.phrases[column], &layout.profiles[column]);
        let is_headed =
            phrase.has("currency") && !phrase.has_any("billable client bank base") && !profile.holds_numbers();
        (is_headed || profile.mostly(profile.currencies)) && is_spare(cx, settled, column)
    };
    (0..layout.len()).filter(|_| !pay.is_empty()).find(holds_currencies).map(PayCurrency::Column)
}
