//! The JSON that structured columns are kept in.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::problem::{Code, Problem, Result};

pub(crate) fn to_json<T: Serialize + ?Sized>(value: &T) -> Result<String> {
    serde_json::to_string(value)
        .map_err(|error| Problem::new(Code::Database, format!("Vouch could not store a value: {error}.")))
}

/// `what` names the value if it is damaged, such as "a source".
pub(crate) fn from_json<T: DeserializeOwned>(json: &str, what: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|_| Problem::damaged(format!("{what} cannot be read")))
}
