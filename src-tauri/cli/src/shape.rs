//! Turns `--shape` and `--shape-column` into the steps of a shape.

use vouch_engine::view::{ShapeStep, StepKind};
use vouch_engine::{Code, Problem, Result, Workspace};

const PLAIN: &str = "plain";

/// A step's or a use's name on the command line, which is its name in JSON.
fn name(value: impl serde::Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}

/// None for a plain table.
pub fn step(text: &str) -> Result<Option<StepKind>, String> {
    let kinds = || Workspace::shape_steps().into_iter().map(|choice| choice.kind);
    match kinds().find(|kind| name(kind).eq_ignore_ascii_case(text.trim())) {
        None if !text.trim().eq_ignore_ascii_case(PLAIN) => {
            Err(format!("use {PLAIN}, or any of {}", kinds().map(name).collect::<Vec<_>>().join(", ")))
        }
        kind => Ok(kind),
    }
}

/// None if no shape is given. Each column goes to the step that has its use.
pub fn steps(kinds: &[Option<StepKind>], columns: Vec<(String, String)>) -> Result<Option<Vec<ShapeStep>>> {
    let mut steps: Vec<ShapeStep> =
        kinds.iter().flatten().map(|&kind| ShapeStep { kind, ..ShapeStep::default() }).collect();
    let choices = Workspace::shape_steps();
    let uses = |kind| {
        choices.iter().filter(move |choice| choice.kind == kind).flat_map(|choice| &choice.uses).map(|(it, _)| *it)
    };
    let offered: Vec<String> = steps.iter().flat_map(|step| uses(step.kind)).map(name).collect();
    for (wanted, heading) in columns {
        let with_use = |step: &ShapeStep| uses(step.kind).find(|usage| name(usage).eq_ignore_ascii_case(&wanted));
        let Some((usage, step)) = steps.iter_mut().find_map(|step| Some((with_use(step)?, step))) else {
            let offered = if offered.is_empty() { "none".to_owned() } else { offered.join(", ") };
            return Err(Problem::new(Code::Usage, format!("This shape has no column for {wanted}. It has {offered}.")));
        };
        step.columns.entry(usage).or_default().extend(Some(heading).filter(|heading| !heading.is_empty()));
    }
    Ok((!kinds.is_empty()).then_some(steps))
}
