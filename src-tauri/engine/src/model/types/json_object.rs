//! Takes the keys of one object in a type file, so that whatever is left can be refused by name.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::model::problem::{Code, Problem, Result};
use crate::model::values::quoted;

pub(super) fn bad_type(message: impl Into<String>) -> Problem {
    Problem::new(Code::BadType, message)
}

/// A single value as a person would write it, without JSON's quotation marks.
pub(super) fn scalar(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub(super) struct Keys {
    /// Such as `The field "amount"`.
    pub owner: String,
    left: Map<String, Value>,
}

impl Keys {
    pub fn of(value: Value, owner: String) -> Result<Self> {
        match value {
            Value::Object(left) => Ok(Self { owner, left }),
            _ => Err(bad_type(format!("{owner} must be a JSON object, in curly brackets."))),
        }
    }

    pub fn raw(&mut self, key: &str) -> Option<Value> {
        self.left.shift_remove(key).filter(|value| !value.is_null())
    }

    /// `expected` finishes the sentence "It must be ...".
    pub fn take<T: DeserializeOwned>(&mut self, key: &str, expected: &str) -> Result<Option<T>> {
        let Some(value) = self.raw(key) else { return Ok(None) };
        T::deserialize(&value).map(Some).map_err(|_| self.unsupported(key, &value, expected))
    }

    pub fn text(&mut self, key: &str) -> Result<Option<String>> {
        Ok(self.take::<String>(key, "text")?.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()))
    }

    pub fn flag(&mut self, key: &str) -> Result<Option<bool>> {
        self.take(key, "true or false")
    }

    pub fn texts(&mut self, key: &str) -> Result<Option<Vec<String>>> {
        self.take(key, "a list of texts")
    }

    /// Drops keys that only describe, and change nothing about how a file is read.
    pub fn skip(&mut self, keys: &[&str]) {
        self.left.retain(|key, _| !keys.contains(&key.as_str()));
    }

    pub fn unsupported(&self, key: &str, value: &Value, expected: &str) -> Problem {
        let value = quoted(&scalar(value));
        self.fault(format_args!("has {value} as its \"{key}\", which Vouch does not support. It must be {expected}"))
    }

    pub fn fault(&self, what: impl std::fmt::Display) -> Problem {
        bad_type(format!("{} {what}.", self.owner))
    }

    /// Refuses every key that nobody took.
    pub fn finish(&self) -> Result<()> {
        if self.left.is_empty() {
            return Ok(());
        }
        let keys: Vec<String> = self.left.keys().take(10).map(|key| quoted(key)).collect();
        Err(self.fault(format_args!("has {}, which Vouch does not support", keys.join(" and "))))
    }
}
