//! Where each number column of a file went, and what a person can say about that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How columns count toward the fields that read them. What is given for a file is laid over what its source has
/// saved, entry by entry.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(default)]
pub struct ColumnSettings {
    /// By heading: what its figures count.
    pub units: BTreeMap<String, Unit>,
    /// By field: the columns that are taken off it.
    pub subtract: BTreeMap<String, Vec<String>>,
    /// By field: the column that marks each amount as a debit or a credit. An empty heading means none.
    pub signs: BTreeMap<String, String>,
    /// By heading: what each earning code in that column is. The code `*` stands for any other. None in a source
    /// that was saved before Vouch knew codes, which goes on taking every line.
    pub codes: Option<BTreeMap<String, BTreeMap<String, CodeKind>>>,
    /// By heading: who said that the column is no part of any figure. Vouch fills in a blank name.
    pub left_out: BTreeMap<String, String>,
    /// By heading: each value that a filter has met, and whether its rows are taken.
    pub filter_values: BTreeMap<String, BTreeMap<String, bool>>,
}

impl ColumnSettings {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A sentence for each setting that changes a figure, or leaves a column out.
    pub fn sentences(&self) -> Vec<String> {
        let mut said = Vec::new();
        for (heading, unit) in self.units.iter().filter(|(_, unit)| **unit != Unit::Plain) {
            said.push(format!("\"{heading}\" counts {}.", unit.as_str()));
        }
        said.extend(self.subtract.values().flatten().map(|heading| format!("\"{heading}\" is subtracted.")));
        let signs = self.signs.values().filter(|heading| !heading.is_empty());
        said.extend(signs.map(|heading| format!("\"{heading}\" gives the sign.")));
        for (heading, codes) in self.codes.iter().flatten() {
            for (code, kind) in codes.iter().filter(|(_, kind)| **kind != CodeKind::Work) {
                said.push(format!("\"{code}\" under \"{heading}\" is {}.", kind.label()));
            }
        }
        said.extend(self.left_out.keys().map(|heading| format!("\"{heading}\" is left out.")));
        said
    }

    /// These settings, with `saved` wherever they say nothing.
    pub fn over(&self, saved: &Self) -> Self {
        fn entries<T: Clone>(given: &BTreeMap<String, T>, saved: &BTreeMap<String, T>) -> BTreeMap<String, T> {
            saved.clone().into_iter().chain(given.clone()).collect()
        }
        type ByValue<T> = BTreeMap<String, BTreeMap<String, T>>;
        fn by_value<T: Clone>(given: &ByValue<T>, saved: &ByValue<T>) -> ByValue<T> {
            let mut all = saved.clone();
            for (heading, values) in given {
                let known = all.entry(heading.clone()).or_default();
                known.retain(|value, _| !values.keys().any(|other| other.to_lowercase() == value.to_lowercase()));
                known.extend(values.clone());
            }
            all
        }
        Self {
            units: entries(&self.units, &saved.units),
            subtract: entries(&self.subtract, &saved.subtract),
            signs: entries(&self.signs, &saved.signs),
            codes: match (&self.codes, &saved.codes) {
                (Some(given), Some(saved)) => Some(by_value(given, saved)),
                (given, saved) => given.clone().or_else(|| saved.clone()),
            },
            left_out: entries(&self.left_out, &saved.left_out),
            filter_values: by_value(&self.filter_values, &saved.filter_values),
        }
    }
}

/// What the figures of a whole column count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unit {
    /// Hours, or whole dollars: the figures are not converted.
    #[default]
    Plain,
    Minutes,
    Seconds,
    Milliseconds,
    Cents,
    /// `8.45` is eight hours and 45 minutes.
    HoursAndMinutes,
}

impl Unit {
    /// As an option gives it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Minutes => "minutes",
            Self::Seconds => "seconds",
            Self::Milliseconds => "milliseconds",
            Self::Cents => "cents",
            Self::HoursAndMinutes => "hours-and-minutes",
        }
    }

    /// How many make an hour or a dollar.
    pub(crate) fn per_whole(self) -> i64 {
        match self {
            Self::Plain | Self::HoursAndMinutes => 1,
            Self::Minutes => 60,
            Self::Seconds => 3_600,
            Self::Milliseconds => 3_600_000,
            Self::Cents => 100,
        }
    }
}

/// What the lines with one earning code are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CodeKind {
    /// Its hours and its pay count.
    Work,
    /// Its pay counts, and its hours were not worked.
    Leave,
    /// A bonus or a premium: its pay counts, and any hours do not.
    OtherPay,
    /// A tax, a deduction, a reimbursement or unpaid time. Nothing of it counts.
    NotPay,
}

impl CodeKind {
    pub(crate) const ALL: [Self; 4] = [Self::Work, Self::Leave, Self::OtherPay, Self::NotPay];

    /// As an option gives it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Work => "work",
            Self::Leave => "leave",
            Self::OtherPay => "other-pay",
            Self::NotPay => "not-pay",
        }
    }

    /// In the admin's words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Work => "time worked",
            Self::Leave => "paid leave",
            Self::OtherPay => "other earnings",
            Self::NotPay => "not earnings",
        }
    }
}

/// One earning code that a file has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct CodeMatch {
    pub column: String,
    pub code: String,
    /// None for a code that Vouch does not know.
    pub kind: Option<CodeKind>,
    /// False for a suggestion that nobody has accepted.
    pub applied: bool,
}

/// Where one number column went.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ColumnAccount {
    pub column: String,
    pub usage: ColumnUsage,
    /// How it is used, how it was recognised, or who left it out.
    pub detail: String,
    /// The field that reads it, or that an unexplained column may belong to.
    pub field: Option<String>,
    /// It is used, but not as it stands: it has a unit or a sign, is subtracted, or counts only beside some codes.
    #[serde(default)]
    pub converted: bool,
    /// The file cannot load until a person says what this column is.
    pub must_answer: bool,
    /// What an unexplained column adds up to, once every row has been read.
    pub total: Option<String>,
}

/// What became of a number column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ColumnUsage {
    Used,
    /// As a rate, a tax, a part of a column that is used, and so on.
    Recognised,
    Unexplained,
    /// By a person.
    LeftOut,
}

impl ColumnUsage {
    /// In the admin's words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Used => "Used",
            Self::Recognised => "Recognised",
            Self::Unexplained => "Unexplained",
            Self::LeftOut => "Left out",
        }
    }
}
