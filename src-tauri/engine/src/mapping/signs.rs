//! Credits: a column that is subtracted, or one that gives each amount's sign.

use super::settled::{Context, Settled, add_a_column};
use super::words::WORDS;
use crate::model::plan::Input;
use crate::model::problem::{Code, Problem};
use crate::model::terms::is_credit;
use crate::model::types::{Field, Role};

fn or_leave_out(cx: &Context<'_>, question: Problem, column: usize) -> Problem {
    let label = format!("Leave {} out", cx.quoted(column));
    question.choice("leave_out", &cx.layout.names[column], &label, "The amounts are taken as they stand.")
}

pub(super) fn propose_credits(cx: &Context<'_>, settled: &mut Settled, at: usize, field: &Field) {
    let layout = cx.layout;
    let holds_credits = |&column: &usize| {
        let phrase = &layout.phrases[column];
        let is_named = phrase.has("credit") || phrase.has("refund") && field.role == Some(Role::Amount);
        is_named && phrase.is_within(&WORDS.credit_headings) && !layout.profiles[column].has_no_numbers()
    };
    let credits = (0..layout.len()).filter(holds_credits).find(|&column| cx.is_spare(settled, column));
    let Some(column) = credits.filter(|_| !settled.settings().subtract.contains_key(&field.name)) else { return };
    let (name, figures) = (&layout.names[column], layout.figures(column));
    let amounts = settled.matching.proposed[at].columns();
    // Beside a plain `Amount`, a credit may repeat it, or may have been taken off already.
    let has_own_lines = |&amount: &usize| {
        let mut rows = layout.figures(amount).0.iter().zip(&figures.0);
        !figures.is_zero() && rows.all(|(amount, credit)| *amount == 0 || *credit == 0)
    };
    let is_usual =
        amounts.iter().any(|&amount| layout.phrases[amount].has("debit")) || amounts.iter().all(has_own_lines);
    // Credits that are written with a minus may be meant to be added.
    let are_signed = figures.nonzero().filter(|figure| *figure < 0).count() * 2 > figures.nonzero().count();
    if cx.accept_suggestions && is_usual && !are_signed {
        settled.settings_mut().subtract.insert(field.name.clone(), vec![name.clone()]);
    } else if !figures.is_zero() && !are_signed {
        let message = format!("{} has figures too. Is it taken off {}?", cx.quoted(column), field.title);
        let question = Problem::new(Code::UnexplainedColumn, message).choice(
            "subtract",
            &format!("{}={name}", field.name),
            "Subtract it",
            "A credit of 120.00 is loaded as -120.00.",
        );
        settled.ask(or_leave_out(cx, question, column));
    } else if are_signed {
        let message =
            format!("{} has negative figures. Add it to {}, or leave it out.", cx.quoted(column), field.title);
        settled.ask(or_leave_out(cx, add_a_column(message), column));
    }
}

/// Whether a column's heading or values mark lines as debits and credits, and some line is a credit.
fn marks_credits(cx: &Context<'_>, column: usize) -> bool {
    let (phrase, marks) = (&cx.layout.phrases[column], || cx.layout.cells(column).filter(|cell| !cell.is_empty()));
    let is_headed = phrase.has("sign")
        || phrase.has("debit") && phrase.has("credit")
        || WORDS.sign_headings.has(&cx.layout.folded[column])
        || cx.layout.headers[column].trim() == "+/-";
    // A lone `C` may be a class, a dash a blank, and -1 a quantity.
    let is_a_word = |mark: &str| mark.len() > 1 && mark.starts_with(char::is_alphabetic);
    let is_spelled_out = are_all_marks(cx, column) && marks().any(|mark| is_a_word(mark) || mark == "+");
    let is_typed = phrase.has_any("type indicator")
        && (marks().any(|mark| mark.len() > 2 && is_a_word(mark) && is_credit(mark) == Some(true))
            || marks().all(|mark| matches!(mark, "D" | "C")) && marks().any(|mark| mark == "D"));
    marks().any(|mark| is_credit(mark) == Some(true)) && (is_headed || is_spelled_out || is_typed)
}

fn are_all_marks(cx: &Context<'_>, column: usize) -> bool {
    cx.layout.cells(column).all(|mark| mark.is_empty() || is_credit(mark).is_some())
}

pub(super) fn propose_sign(cx: &Context<'_>, settled: &mut Settled, at: usize, field: &Field) {
    let settings = settled.settings();
    if settings.signs.contains_key(&field.name) || settings.subtract.get(&field.name).is_some_and(|it| !it.is_empty()) {
        return;
    }
    let Some(column) = (0..cx.layout.len()).find(|&column| cx.is_spare(settled, column) && marks_credits(cx, column))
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
    if cx.accept_suggestions && are_all_marks(cx, column) {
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

pub(super) fn subtract(cx: &Context<'_>, settled: &mut Settled, at: usize, field: &Field) {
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

pub(super) fn take_sign(cx: &Context<'_>, settled: &mut Settled, at: usize, field: &Field) {
    let heading = settled.settings().signs.get(&field.name).filter(|heading| !heading.is_empty()).cloned();
    let Some(sign) = heading.and_then(|heading| find(cx, settled, field, &heading)) else { return };
    for column in settled.matching.proposed[at].columns().to_vec() {
        settled.term(column).sign = Some(sign);
    }
}
