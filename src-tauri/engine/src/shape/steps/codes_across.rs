//! A column for each earning code.

use rust_decimal::Decimal;

use super::step::Fitted;
use super::unpivot::{FixedKeys, WideTable, from_heading, unpivot};
use crate::model::data::{ColumnUse, DecimalMark, ShapeStep};
use crate::model::problem::Result;
use crate::model::values::{parse_number, trim};
use crate::shape::cells::Content;
use crate::shape::outline::{Outline, misfit};

const KINDS: &str =
    "regular base salary overtime doubletime holiday leave bonus commission retro tips premium night weekend";
/// No period has more hours than this, so a column with a greater figure holds money.
const MOST_HOURS: Decimal = Decimal::from_parts(744, 0, 0, false, 0);

fn holds_money(outline: &Outline, column: usize) -> bool {
    let is_money =
        |cell: &str| cell.contains(['$', '€', '£']) || parse_number(cell, DecimalMark::Mixed, true) > Some(MOST_HOURS);
    let phrase = &outline.phrases[column];
    !phrase.has("hours") && (phrase.has_any("pay amount earnings wages") || outline.values(column).any(is_money))
}

/// The columns that name a kind of earning: those of money, if there are two, and else those of hours.
fn find(outline: &Outline) -> Vec<usize> {
    let is_a_code = |&column: &usize| {
        let phrase = &outline.phrases[column];
        phrase.has_any(KINDS) && !phrase.has_any("rate ytd balance code id") && !outline.holds(column, Content::Text)
    };
    let (money, hours): (Vec<usize>, Vec<usize>) =
        (0..outline.width()).filter(is_a_code).partition(|&at| holds_money(outline, at));
    match money.len() {
        0 => hours,
        // Without a word for what they count, small figures beside money are money too.
        _ => (0..outline.width())
            .filter(|at| money.contains(at) || hours.contains(at) && !outline.phrases[*at].has("hours"))
            .collect(),
    }
}

pub(super) fn fit(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    let mut columns = outline.chosen(step, ColumnUse::Codes)?.unwrap_or_else(|| find(outline));
    columns.sort_unstable();
    columns.dedup();
    if columns.is_empty() {
        return Err(misfit("Choose the columns that are each an earning code."));
    }
    let mut step = step.clone();
    outline.record(&mut step, ColumnUse::Codes, &columns);
    let is_hours = !columns.iter().any(|&column| holds_money(outline, column));
    let evidence = format!("Each figure under {} becomes a line with that earning code.", outline.listed(&columns));
    let headings: Vec<String> = columns.iter().map(|&column| trim(&outline.headers[column]).to_owned()).collect();
    let keys = columns.iter().zip(&headings).map(|(&column, code)| vec![from_heading(outline, column, code)]).collect();
    let new_headings = &["Earning code", if is_hours { "Hours worked" } else { "Gross pay" }];
    let across = FixedKeys { columns: columns.clone(), headings, keys };
    Ok(unpivot(step, outline, evidence, WideTable { columns, outs: Vec::new(), new_headings, is_hours }, across))
}
