//! The columns of each kind of reference table, and the other headings that they go by.

use crate::model::data::TableKind;

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Text,
    Id,
    Date,
    Wage,
    /// A share of an amount, from 0 to 1.
    Share,
    ExchangeRate,
    Level,
    State,
    Line,
    Currency,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// Every row has a value.
    Value,
    /// Cells may be blank, but a table that lacks the heading would be misread.
    Heading,
    Nothing,
}

pub(super) struct Column {
    pub name: &'static str,
    pub holds: Holds,
    pub need: Need,
    /// In small letters, without spaces or punctuation.
    aliases: &'static [&'static str],
}

const fn column(name: &'static str, holds: Holds, need: Need, aliases: &'static [&'static str]) -> Column {
    Column { name, holds, need, aliases }
}

const START: Column = column("effective_start", Holds::Date, Need::Value, &["effectivefrom", "startdate", "start"]);
const END: Column = column("effective_end", Holds::Date, Need::Heading, &["enddate", "end"]);

const RULES: &[Column] = &[
    column("rule_id", Holds::Id, Need::Value, &["rule"]),
    column("level", Holds::Level, Need::Value, &[]),
    column("state", Holds::State, Need::Heading, &["statecode"]),
    column("locality", Holds::Text, Need::Nothing, &["city"]),
    START,
    END,
    column("minimum_wage", Holds::Wage, Need::Value, &["minwage"]),
    column("verified_through", Holds::Date, Need::Nothing, &[]),
    column("source", Holds::Text, Need::Nothing, &[]),
];
const ROSTER: &[Column] = &[
    column("employee_id", Holds::Id, Need::Value, &["employeenumber", "employeeno", "empid", "empno", "eeid"]),
    column("employee_name", Holds::Text, Need::Nothing, &["name", "fullname"]),
    column("hire_date", Holds::Date, Need::Nothing, &["hired", "datehired", "dateofhire", "startdate"]),
    column(
        "termination_date",
        Holds::Date,
        Need::Nothing,
        &[
            "terminated",
            "dateterminated",
            "termdate",
            "enddate",
            "lastdayworked",
            "lastday",
            "separationdate",
            "leavedate",
        ],
    ),
];
const ACCOUNTS: &[Column] = &[
    column("cost_code", Holds::Id, Need::Value, &["accountcode", "code"]),
    column("account_name", Holds::Text, Need::Value, &["name", "description"]),
    column("line", Holds::Line, Need::Value, &["atlbtl"]),
];
const FRINGES: &[Column] = &[
    column("union_category", Holds::Text, Need::Value, &["union"]),
    column("jurisdiction", Holds::Text, Need::Value, &[]),
    column("contract_year", Holds::Text, Need::Nothing, &[]),
    START,
    END,
    column("pension_rate", Holds::Share, Need::Value, &["pension"]),
    column("health_rate", Holds::Share, Need::Value, &["health"]),
    column("vacation_rate", Holds::Share, Need::Value, &["vacation"]),
];
const FX: &[Column] = &[
    column("date", Holds::Date, Need::Value, &["ratedate"]),
    column("currency", Holds::Currency, Need::Value, &["currencycode"]),
    column("rate", Holds::ExchangeRate, Need::Value, &["exchangerate", "fxrate"]),
];

pub(super) fn columns(kind: TableKind) -> &'static [Column] {
    match kind {
        TableKind::Rules => RULES,
        TableKind::Roster => ROSTER,
        TableKind::Accounts => ACCOUNTS,
        TableKind::Fringes => FRINGES,
        TableKind::Fx => FX,
    }
}

/// The headings of a blank template.
pub(crate) fn template(kind: TableKind) -> Vec<&'static str> {
    columns(kind).iter().map(|column| column.name).collect()
}

/// Whether a cell is a heading of this kind of table, which helps to find the heading row under a title.
pub(crate) fn is_heading(kind: TableKind, cell: &str) -> bool {
    columns(kind).iter().any(|column| column.is_named(cell) || column.has_alias(cell))
}

/// Its letters and digits, in small letters.
pub(super) fn bare(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Column {
    pub fn is_named(&self, heading: &str) -> bool {
        bare(heading) == bare(self.name)
    }

    pub fn has_alias(&self, heading: &str) -> bool {
        self.aliases.contains(&bare(heading).as_str())
    }
}
