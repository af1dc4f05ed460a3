//! The closed set of steps: each one's words, how it is recognised, and how it is fitted to a table.

use super::step::{Fitted, Need};
use super::{
    blocks, codes_across, days_across, fill_down, group_rows, headings, in_and_out, labelled, people_across, punch_log,
};
use crate::model::data::{ColumnUse, ShapeStep, StepChoice, StepKind};
use crate::model::problem::Result;
use crate::shape::outline::Outline;

/// A shape has at most one step from each of these, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::shape) enum Phase {
    /// It takes the file as it is, and no other step can follow.
    Whole,
    Headings,
    Blocks,
    Groups,
    FillDown,
    Hours,
}

pub(in crate::shape) struct Definition {
    pub kind: StepKind,
    pub phase: Phase,
    pub title: &'static str,
    explanation: &'static str,
    uses: &'static [(ColumnUse, &'static str)],
    pub recognise: fn(&Outline) -> Option<Need>,
    pub fit: fn(&ShapeStep, &Outline) -> Result<Fitted>,
}

pub(in crate::shape) static STEPS: &[Definition] = &[
    Definition {
        kind: StepKind::LabelledFigures,
        phase: Phase::Whole,
        title: "A block of figures for each person",
        explanation: "A register or pay stubs: each person's earnings, taxes and net pay stand together, with labels.",
        uses: &[],
        recognise: labelled::recognise,
        fit: labelled::fit,
    },
    Definition {
        kind: StepKind::PeopleAcross,
        phase: Phase::Whole,
        title: "People across the columns",
        explanation: "Each person has a column, and each row is a kind of pay or a day.",
        uses: &[],
        recognise: people_across::recognise,
        fit: people_across::fit,
    },
    Definition {
        kind: StepKind::RecordsAbove,
        phase: Phase::Headings,
        title: "Records above the headings",
        explanation: "A sort has moved the headings down among the records.",
        uses: &[],
        recognise: headings::has_records_above,
        fit: headings::fit_records_above,
    },
    Definition {
        kind: StepKind::NoHeadings,
        phase: Phase::Headings,
        title: "No headings",
        explanation: "The first row is a record.",
        uses: &[],
        recognise: headings::has_none,
        fit: headings::fit_none,
    },
    Definition {
        kind: StepKind::TwoHeadingRows,
        phase: Phase::Headings,
        title: "Headings over two rows",
        explanation: "Each heading is the words of two rows together.",
        uses: &[],
        recognise: |outline| headings::has_rows(outline, 2),
        fit: headings::fit_rows,
    },
    Definition {
        kind: StepKind::ThreeHeadingRows,
        phase: Phase::Headings,
        title: "Headings over three rows",
        explanation: "Each heading is the words of three rows together.",
        uses: &[],
        recognise: |outline| headings::has_rows(outline, 3),
        fit: headings::fit_rows,
    },
    Definition {
        kind: StepKind::Blocks,
        phase: Phase::Blocks,
        title: "Blocks",
        explanation: "Each person or pay date has a small table, with the name or the date in a line above it.",
        uses: &[],
        recognise: blocks::recognise,
        fit: blocks::fit,
    },
    Definition {
        kind: StepKind::GroupRows,
        phase: Phase::Groups,
        title: "Group rows",
        explanation: "A row such as \"Kitchen (2)\", or a person's name, stands above the lines that belong to it.",
        uses: &[(ColumnUse::Detail, "Blank on a group's row")],
        recognise: group_rows::recognise,
        fit: group_rows::fit,
    },
    Definition {
        kind: StepKind::FillDown,
        phase: Phase::FillDown,
        title: "Names on the first line only",
        explanation: "A person is named once, and their next lines leave the name blank.",
        uses: &[(ColumnUse::FilledDown, "Fill down")],
        recognise: fill_down::recognise,
        fit: fill_down::fit,
    },
    Definition {
        kind: StepKind::DaysAcross,
        phase: Phase::Hours,
        title: "A column for each day",
        explanation: "Each row has a person's hours under dates or days of the week.",
        uses: &[],
        recognise: days_across::recognise,
        fit: days_across::fit,
    },
    Definition {
        kind: StepKind::CodesAcross,
        phase: Phase::Hours,
        title: "A column for each earning code",
        explanation: "Each figure becomes a line of its own, with its heading as the earning code.",
        uses: &[(ColumnUse::Codes, "Earning codes")],
        // Unless a person wants the codes kept apart, mapping adds such columns up.
        recognise: |_| None,
        fit: codes_across::fit,
    },
    Definition {
        kind: StepKind::InAndOut,
        phase: Phase::Hours,
        title: "In and out times",
        explanation: "Each row has the times at which a shift starts and ends.",
        uses: &[
            (ColumnUse::In, "In"),
            (ColumnUse::Out, "Out"),
            (ColumnUse::Break, "Unpaid breaks"),
            (ColumnUse::Date, "Date"),
        ],
        recognise: in_and_out::recognise,
        fit: in_and_out::fit,
    },
    Definition {
        kind: StepKind::PunchLog,
        phase: Phase::Hours,
        title: "One punch on each row",
        explanation: "Each row is one punch in or out, and they are paired into hours.",
        uses: &[
            (ColumnUse::Person, "Whose punch"),
            (ColumnUse::Time, "Time"),
            (ColumnUse::Date, "Date"),
            (ColumnUse::Direction, "In or out"),
        ],
        recognise: punch_log::recognise,
        fit: punch_log::fit,
    },
];

pub(in crate::shape) fn definition(kind: StepKind) -> &'static Definition {
    STEPS.iter().find(|definition| definition.kind == kind).expect("every kind of step is listed")
}

/// Every step that a person can choose.
pub(crate) fn step_choices() -> Vec<StepChoice> {
    let choice = |definition: &Definition| StepChoice {
        kind: definition.kind,
        title: definition.title.into(),
        explanation: definition.explanation.into(),
        uses: definition.uses.iter().map(|&(usage, label)| (usage, label.into())).collect(),
    };
    STEPS.iter().map(choice).collect()
}
