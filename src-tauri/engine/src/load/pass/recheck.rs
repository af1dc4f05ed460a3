//! Checks a file's own totals again, with what people have fixed in its rows.

use std::collections::BTreeMap;

use super::validators::row_fixes;
use crate::ledger::Ledger;
use crate::ledger::loads::{Ruling, StoredLoad};
use crate::load::prepare;
use crate::model::data::{AsideKind, ControlTotal, DecimalMark, IngestOptions, TotalOutcome};
use crate::model::job::Job;
use crate::model::problem::{Code, Result};
use crate::model::rows::{Aside, Mark};
use crate::model::values::{clean, parse_number};
use crate::shape::{EnteredAmounts, check_totals, survey_rows};

const RULED_OUT: Aside = Aside { kind: AsideKind::Filtered, label: "Set aside by a person" };

/// Totals that agree with the rows as they were sent stand, whatever is corrected afterwards. Others may agree now, and
/// a row that has become a record may be a total no longer, or be missing from one.
pub(super) fn file_totals(ledger: &Ledger, load: &StoredLoad, job: &Job) -> Result<Vec<ControlTotal>> {
    let as_sent = &load.recipe.file_totals;
    let (rulings, entered) = (rulings(load), entered_amounts(load));
    let all_agree = as_sent.iter().all(|total| total.outcome == TotalOutcome::Agrees);
    let adds_a_record = rulings.values().any(|mark| *mark == Mark::Record);
    if as_sent.is_empty() || rulings.is_empty() && entered.is_empty() || all_agree && !adds_a_record {
        return Ok(as_sent.clone());
    }
    let original = ledger.store().original(load.original)?;
    let options = IngestOptions { strict: false, ..load.state.options.clone() };
    let settings = load.plan.settings_to_reread();
    let checked =
        prepare::map(&original, &load.record_type, &options, &settings, &load.recipe.columns).and_then(|mut mapped| {
            mapped.plan = load.plan.clone();
            let file = mapped.file(&original, &load.record_type);
            let mut survey = survey_rows(file, rulings, job, |_| {})?;
            check_totals(file, &mut survey, load.recipe.formats.decimal, &entered, job)
        });
    match checked {
        // Every row has been set aside.
        Err(problem) if problem.code == Code::EmptyFile => Ok(as_sent.clone()),
        checked => checked,
    }
}

fn rulings(load: &StoredLoad) -> BTreeMap<u64, Mark> {
    let mark = |ruling: &Ruling| match ruling {
        Ruling::Record => Mark::Record,
        Ruling::NoRecord(_) => Mark::Aside(&RULED_OUT),
    };
    row_fixes(&load.recipe.steps).iter().filter_map(|(&line, fix)| Some((line, mark(fix.ruling.as_ref()?)))).collect()
}

/// The amounts that were typed in this load, over those that it keeps from fixes of earlier ones.
fn entered_amounts(load: &StoredLoad) -> EnteredAmounts {
    let (record_type, fixes) = (&load.record_type, row_fixes(&load.recipe.steps));
    let inherited = load.recipe.inherited.iter().map(|(line, inherited)| (line, &inherited.values));
    let mut entered = EnteredAmounts::new();
    for (&line, values) in inherited.chain(fixes.iter().map(|(line, fix)| (line, &fix.edits.values))) {
        for &at in &record_type.amounts {
            let field = &record_type.columns[at];
            let read = |text: &String| {
                let mut marks = std::iter::once(DecimalMark::Mixed).chain(load.recipe.formats.decimal);
                marks.find_map(|mark| parse_number(clean(text), mark, field.is_clock()))
            };
            if let Some(amount) = values.get(&field.name).and_then(read) {
                entered.entry(line).or_default().insert(at, amount);
            }
        }
    }
    entered
}
