//! A JSON value whose numbers are kept as written, and whose keys keep their order and their repeats.

use crate::model::rows::CellKind;
use crate::model::values::read_date;

#[derive(Debug, Clone)]
pub(super) enum Value {
    Scalar(Scalar),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
}

/// A text, a number, a truth value, or null, which is blank.
#[derive(Debug, Clone, Default)]
pub(super) struct Scalar {
    pub kind: CellKind,
    pub text: String,
}

impl Scalar {
    pub fn text(text: impl Into<String>) -> Self {
        Self { kind: CellKind::Text, text: text.into() }
    }

    /// A number, or a text such as `"2450.10"` or `"7:30"`.
    pub fn is_figure(&self) -> bool {
        let is_figure_mark = |mark: char| mark.is_ascii_digit() || ".,:$".contains(mark);
        let figures = self.text.trim_start_matches('-');
        self.kind == CellKind::Number || !figures.is_empty() && figures.chars().all(is_figure_mark)
    }

    pub fn is_date(&self) -> bool {
        !self.is_figure() && self.text.starts_with(|mark: char| mark.is_ascii_digit()) && read_date(&self.text).fits()
    }
}

impl Value {
    /// Its members, if it is an object.
    pub fn members(&self) -> &[(String, Value)] {
        match self {
            Self::Object(members) => members,
            _ => &[],
        }
    }

    /// Whether any scalar in it, at any depth, passes a test that is also given its key.
    pub fn has(&self, key: &str, test: &dyn Fn(&str, &Scalar) -> bool) -> bool {
        match self {
            Self::Scalar(scalar) => test(key, scalar),
            Self::List(items) => items.iter().any(|item| item.has(key, test)),
            Self::Object(members) => members.iter().any(|(key, member)| member.has(key, test)),
        }
    }
}
