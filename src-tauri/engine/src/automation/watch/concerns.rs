//! What a person would have noticed on Review, had the file not been loaded unattended.

use crate::model::data::{FindingGroup, Load, TotalOutcome};
use crate::model::problem::{Code, Problem};

/// Findings that put none of the file's pay in doubt.
const ROUTINE: [Code; 3] = [Code::NewEmployee, Code::PeriodGap, Code::RulesStale];

/// The groups with a finding that nobody has checked, with most at stake first.
pub(super) fn unchecked_findings(load: &Load) -> Vec<&FindingGroup> {
    let is_open = |group: &&FindingGroup| group.findings.iter().any(|finding| finding.checked.is_none());
    load.review.groups.iter().filter(|group| !ROUTINE.contains(&group.code)).filter(is_open).collect()
}

/// Built from codes and counts alone, so that an alert may say it.
pub(super) fn findings(load: &Load) -> Option<Problem> {
    let groups = unchecked_findings(load);
    let counts: Vec<String> = groups.iter().map(|group| format!("{} ({})", group.code.title(), group.count)).collect();
    let message = format!("Load {} has findings that nobody has checked: {}.", load.id, counts.join("; "));
    groups.first().map(|group| Problem::new(group.code, message))
}

/// A sender that stalls at a row's end leaves a well-formed file, which only lacks people. Its own totals would tell.
pub(super) fn cut_short(load: &Load) -> Option<Problem> {
    let comparison = load.review.comparison.as_ref()?;
    let (now, before) = (comparison.current.totals.headcount, comparison.previous.as_ref()?.totals.headcount);
    let lacks_many = now + 2 <= before && now * 5 < before * 4;
    let is_proved_whole = load.control_totals.iter().any(|it| it.field.is_some() && it.outcome == TotalOutcome::Agrees);
    (lacks_many && !is_proved_whole).then(|| {
        let message = format!(
            "Load {} pays {now} people, and the last period paid {before}. The sender may have stopped partway, so it \
             was not exported. If it is whole, export it.",
            load.id
        );
        Problem::new(Code::Truncated, message)
    })
}
