//! Settles a file's shape: the one that is given, else the source's, else the one that the file bears out best.

use std::sync::Arc;

use chrono::Datelike;

use crate::mapping::{self, FileColumns, Memory};
use crate::model::data::{FieldSource, IngestOptions, Origin, Reading, Settings};
use crate::model::plan::{Input, Plan};
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::{RecordType, Role};
use crate::model::values::{parse_date, trim};
use crate::read::Row;
use crate::shape::{KnownDays, Need, RowClassifier, Table};

pub(crate) struct Shaped {
    pub table: Table,
    /// Its steps are Vouch's proposal, and nobody has accepted them.
    pub is_proposed: bool,
    /// What keeps the shape from being used.
    pub question: Option<Problem>,
}

/// `plain` is the table without any step.
pub(crate) fn shape(
    plain: Table,
    record_type: &RecordType,
    options: &IngestOptions,
    memory: Memory<'_>,
) -> Result<Shaped> {
    let plain = plain.about(given_days(record_type, options, memory));
    let settled = |table| Ok(Shaped { table, is_proposed: false, question: None });
    let (steps, origin) = match (&options.settings.shape, &memory.settings.shape) {
        (Some(given), _) => (&given[..], Origin::Given),
        (None, Some(saved)) if saved.is_empty() => return settled(plain),
        (None, saved) => (saved.as_deref().unwrap_or_default(), Origin::Saved),
    };
    let table = match plain.shaped(steps, origin) {
        Ok(table) if origin == Origin::Given => return settled(table),
        Ok(table) => table,
        Err(misfit) if misfit.code == Code::Shape => {
            let whose = if origin == Origin::Saved {
                "This file does not have the shape of the source's last one. "
            } else {
                ""
            };
            let question = or_plain(Problem::new(Code::Shape, format!("{whose}{}", misfit.message)));
            return Ok(Shaped { table: plain, is_proposed: false, question: Some(question) });
        }
        Err(problem) => return Err(problem),
    };
    let best = Search { record_type, options, memory }.best_from(table)?.table;
    if best.steps().count() == steps.len() || options.accept_suggestions {
        return settled(best);
    }
    Ok(Shaped { question: Some(proposal(&best)), table: best, is_proposed: true })
}

/// What a person has said of a file's days, which gives a date to a heading such as "Mon".
fn given_days(record_type: &RecordType, options: &IngestOptions, memory: Memory<'_>) -> KnownDays {
    let typed = |role| match options.settings.mapping.get(&record_type.columns[record_type.role(role)?].name)? {
        FieldSource::Fixed { value } => Some(value.clone()),
        _ => None,
    };
    let calendar = options.settings.calendar.as_ref().or(memory.settings.calendar.as_ref());
    let first_day = calendar.and_then(|calendar| parse_date(calendar.first_day.as_deref()?, None));
    KnownDays {
        start: typed(Role::PeriodStart),
        end: typed(Role::PeriodEnd),
        from_year: first_day.map(|day| day.year()),
        order: options.settings.date_order.or(memory.settings.date_order),
    }
}

/// The name of the type that a file of no known source seems to be, once it has its shape.
pub(crate) fn best_type(plain: &Table, types: &[Arc<RecordType>], options: &IngestOptions) -> Result<Option<String>> {
    let of = |table: &Table| mapping::best_type(&FileColumns::new(&table.headers, &table.titles, &table.sample), types);
    let memory = Memory { settings: &Settings::default(), columns: &[] };
    let as_it_is = of(plain);
    // Only pay and hours come in shapes, and a type that needs none is the likelier.
    let options = IngestOptions {
        settings: Settings { shape: options.settings.shape.clone(), ..Settings::default() },
        ..IngestOptions::default()
    };
    for record_type in as_it_is.into_iter().chain(types).filter(|record_type| record_type.pays_people()) {
        let table = shape(plain.clone(), record_type, &options, memory)?.table;
        let is_shaped = table.steps().next().is_some();
        if is_shaped || (Search { record_type, options: &options, memory }).shortfall(&table)? == 0 {
            return Ok(of(&table).or(as_it_is).map(|best| best.name.clone()));
        }
    }
    Ok(as_it_is.map(|best| best.name.clone()))
}

fn proposal(table: &Table) -> Problem {
    let steps = || table.readings.iter().filter(|reading| reading.setting == "shape");
    let joined = |part: fn(&Reading) -> &str, between| steps().map(part).collect::<Vec<_>>().join(between);
    let (titles, evidence) = (joined(|step| &step.label, ", then "), joined(|step| &step.evidence, " "));
    let question = Problem::new(Code::Shape, format!("This file is not a plain table. {evidence} Is that right?"));
    or_plain(question.choice("shape", &joined(|step| &step.value, ","), &titles, &evidence))
}

fn or_plain(question: Problem) -> Problem {
    question.choice("shape", "plain", "A plain table", "Each row below the headings is one record.")
}

struct Search<'a> {
    record_type: &'a RecordType,
    options: &'a IngestOptions,
    memory: Memory<'a>,
}

struct Candidate {
    table: Table,
    /// Lower is better, and zero is a table with all that a load needs.
    shortfall: usize,
}

impl Candidate {
    /// Of equally good shapes, the one with fewer steps wins.
    fn rank(&self) -> (usize, usize) {
        (self.shortfall, self.table.steps().count())
    }
}

impl Search<'_> {
    /// Tries each further step that the table shows signs of.
    fn best_from(&self, table: Table) -> Result<Candidate> {
        let mut steps = table.recognised_steps();
        let needed = steps.iter().position(|(_, need)| *need == Need::Certain);
        // A step that is certainly needed is never left out, unless one that comes before it does better.
        steps.truncate(needed.map_or(usize::MAX, |needed| needed + 1));
        let mut best = match needed {
            Some(_) => None,
            None if steps.is_empty() && table.steps().next().is_none() => return Ok(Candidate { table, shortfall: 0 }),
            None => Some(Candidate { shortfall: self.shortfall(&table)?, table: table.clone() }),
        };
        steps.sort_by_key(|(_, need)| *need != Need::Certain);
        for (step, need) in &steps {
            if best.as_ref().is_some_and(|best| best.rank() <= (0, table.steps().count() + 1)) {
                break;
            }
            let candidate = match table.with_step(step, Origin::Detected) {
                Ok(next) => self.best_from(next)?,
                Err(_) if *need == Need::IfFieldsLack => continue,
                Err(problem) => return Err(problem),
            };
            if best.as_ref().is_none_or(|best| candidate.rank() < best.rank()) {
                best = Some(candidate);
            }
        }
        Ok(best.unwrap_or(Candidate { table, shortfall: 0 }))
    }

    /// Two for each required field that no column is proposed for, and one for each that is often blank.
    fn shortfall(&self, table: &Table) -> Result<usize> {
        let record_type = self.record_type;
        let columns = FileColumns::new(&table.headers, &table.titles, &table.sample);
        let options = IngestOptions { accept_suggestions: true, ..self.options.clone() };
        let matching = mapping::match_fields(&columns, record_type, &options, self.memory)?;
        let plan = Plan { inputs: matching.proposed, ..matching.plan };
        let classifier = RowClassifier::new(record_type, table, &plan);
        let records: Vec<Row<'_>> = table.sample.rows().filter(|row| classifier.set_aside(*row).is_none()).collect();
        let has = |role| record_type.role(role).is_some_and(|at| plan.inputs[at] != Input::None);
        let is_often_blank = |input: &Input| {
            let is_blank = |row: &&Row<'_>| input.columns().iter().all(|&at| trim(row.cells.get(at)).is_empty());
            !input.columns().is_empty() && records.iter().filter(is_blank).count() * 10 > records.len()
        };
        let fields = record_type.fields().iter().zip(&plan.inputs).filter(|(field, _)| field.required);
        let shortfall = fields.map(|(field, input)| match (input, field.role) {
            // A calendar makes periods of days, and is asked for next.
            (Input::None, Some(Role::PeriodStart | Role::PeriodEnd)) if has(Role::WorkDate) || has(Role::PayDate) => 0,
            (Input::None, _) => 2,
            (input, _) => usize::from(is_often_blank(input)),
        });
        Ok(shortfall.sum())
    }
}
