//! How a report's rows are turned into a plain table, with one heading row and a record on each line.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One step of a shape. What it leaves unsaid is found in the file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ShapeStep {
    pub kind: StepKind,
    /// The headings that it works on, by what each is for.
    #[serde(default)]
    pub columns: BTreeMap<ColumnUse, Vec<String>>,
    /// For group rows.
    #[serde(default)]
    pub told_by: Option<GroupSign>,
}

/// What a step does. Steps apply in this order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StepKind {
    #[default]
    NoHeadings,
    RecordsAbove,
    TwoHeadingRows,
    ThreeHeadingRows,
    LabelledFigures,
    PeopleAcross,
    Blocks,
    GroupRows,
    FillDown,
    DaysAcross,
    CodesAcross,
    InAndOut,
    PunchLog,
}

/// What a step uses a column for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ColumnUse {
    FilledDown,
    Codes,
    Person,
    /// For in and out times, the day on which the shift starts, and then the one on which it ends.
    Date,
    Time,
    /// Says whether a punch is in or out.
    Direction,
    In,
    Out,
    /// The length of an unpaid break, or the times at which one starts and ends.
    Break,
    /// Blank on a group's row, and filled on its lines.
    Detail,
}

/// What tells a group's row from the lines below it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GroupSign {
    /// It says "All" where its lines have a name.
    All,
    /// It lacks the details that its lines have.
    NoDetails,
    /// It has words where its lines have an id.
    NoId,
    /// Its label ends with a count, as in `Kitchen (2)`.
    Count,
    /// Its lines are indented.
    Indent,
    /// Only that its figures are the sums of theirs.
    Sums,
}

/// The shape under which a file was previewed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ShapeInfo {
    /// None for a plain table.
    pub steps: Vec<StepInfo>,
    /// Vouch proposes it, and nobody has accepted it yet.
    pub proposed: bool,
    /// The file's first rows as they are, where there are steps.
    pub before: Vec<Vec<String>>,
    /// Every kind of step that a person can choose.
    pub choices: Vec<StepChoice>,
}

/// One step, as it applies to a file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct StepInfo {
    /// With all that was found in the file.
    pub step: ShapeStep,
    pub title: String,
    /// What it does here, with an example from the file.
    pub evidence: String,
    /// The headings from which its columns can be chosen.
    pub headings: Vec<String>,
}

/// One kind of step, in the admin's words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct StepChoice {
    pub kind: StepKind,
    pub title: String,
    pub explanation: String,
    /// The columns that a person can choose for it, each with its label.
    pub uses: Vec<(ColumnUse, String)>,
}
