//! What a command has to say, to a script and to a person.

use serde::Serialize;
use serde_json::{Map, Value, json};
use vouch_engine::{Code, Problem, Severity};

/// How a command came out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Ok,
    Loaded,
    AlreadyLoaded,
    Problems,
    Usage,
    Held,
    NeedsAnswer,
    Refused,
    Failed,
}

impl Status {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Ok | Self::Loaded | Self::AlreadyLoaded => 0,
            Self::Problems => 1,
            Self::Usage => 2,
            Self::Held => 3,
            Self::NeedsAnswer => 4,
            Self::Refused => 5,
            Self::Failed => 6,
        }
    }
}

#[derive(Default)]
pub struct Answer {
    pub status: Status,
    /// Why the exit status is not 0.
    pub problem: Option<Problem>,
    /// For standard error, or the JSON's `warnings`.
    pub warnings: Vec<String>,
    /// For a person.
    pub text: String,
    /// For a script.
    pub fields: Map<String, Value>,
    /// A table that the JSON gives as `headers` and `rows`.
    pub csv: Option<Vec<u8>>,
}

impl Answer {
    pub fn ok(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Adds a field to the JSON.
    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.fields.insert(name.to_owned(), json!(value));
        self
    }

    /// Adds each field of a struct to the JSON.
    pub fn with_all(mut self, value: impl Serialize) -> Self {
        if let Value::Object(fields) = json!(value) {
            self.fields.extend(fields);
        }
        self
    }

    /// Adds a paragraph to the text.
    pub fn and_say(mut self, paragraph: impl AsRef<str>) -> Self {
        let parts = [self.text.trim_end(), paragraph.as_ref().trim_end()];
        self.text = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
        self
    }

    pub fn warn(mut self, warnings: impl IntoIterator<Item = String>) -> Self {
        for warning in warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        self
    }

    /// Keeps what was done so far, and ends with the status of the problem's kind.
    pub fn stopped_by(mut self, problem: Problem) -> Self {
        self.status = match problem.code.severity() {
            Severity::Refused => Status::Refused,
            Severity::NeedsAnswer => Status::NeedsAnswer,
            Severity::Held => Status::Held,
            Severity::Quarantined | Severity::Finding => Status::Problems,
            Severity::Failed => Status::Failed,
            Severity::Usage => Status::Usage,
        };
        self.problem = Some(problem);
        self
    }

    /// The command did its work, which was to look, and saw something wrong.
    pub fn found(self, problem: Problem) -> Self {
        Self { status: Status::Problems, problem: Some(problem), ..self }
    }
}

impl From<Problem> for Answer {
    fn from(problem: Problem) -> Self {
        Self::default().stopped_by(problem)
    }
}

pub fn usage(message: impl Into<String>) -> Problem {
    Problem::new(Code::Usage, message)
}

/// Adds a sentence on what to type next.
pub fn hinted(mut problem: Problem, hint: impl Into<String>) -> Problem {
    problem.hint = Some(problem.hint.take().into_iter().chain([hint.into()]).collect::<Vec<_>>().join(" "));
    problem
}
