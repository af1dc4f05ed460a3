//! What an alert says.
//!
//! An alert is built from codes, counts and cleaned names. A problem's message quotes the file, so it is never sent.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::automation::log::Subject;
use crate::model::data::{Load, LoadStatus};
use crate::model::problem::{Code, Problem, Severity};
use crate::model::values::mask_name;

/// Limits that keep a digest within Slack's 3,000 characters.
const LONGEST_NAME: usize = 80;
const MOST_DIGEST_LINES: usize = 8;

/// What a channel is told. A generic webhook gets exactly this.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Alert {
    /// The same on every attempt, so that a receiver can drop a repeat.
    pub id: String,
    pub time: DateTime<Utc>,
    /// `critical`, `warning` or `info`.
    pub severity: String,
    /// None for a digest or a test.
    pub code: Option<Code>,
    pub title: String,
    pub text: String,
    pub source: String,
    pub file_name: Option<String>,
    pub file_sha256: Option<String>,
    pub load_id: Option<String>,
    pub correlation_id: String,
    /// Those of the loads that a digest covers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub correlation_ids: Vec<String>,
}

/// Something that can wait for the digest.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct DigestLine {
    pub time: DateTime<Utc>,
    text: String,
    correlation_id: String,
}

/// What there is to tell.
pub(crate) enum News {
    Urgent(Alert),
    Routine(DigestLine),
}

impl News {
    /// None when all is well, or when the person at the keyboard has merely mistyped or cancelled.
    pub fn of(subject: &Subject, outcome: Result<&Load, &Problem>, now: DateTime<Utc>) -> Option<Self> {
        let (file, source) = (inert(&subject.file_name), inert(&subject.source));
        let (code, what) = match outcome {
            Ok(load) if load.already_loaded => return None,
            Ok(load) if load.status == LoadStatus::Held => {
                let code = load.holds.first().map_or(Code::RejectRate, |hold| hold.code);
                (code, format!("is held as load {}, and nothing in it was loaded", load.id))
            }
            Ok(load) if load.status == LoadStatus::Loaded && load.rows.quarantined > 0 => {
                let (bad, read) = (load.rows.quarantined, load.rows.read);
                let text = format!("{file} from {source} (load {}): {bad} of {read} rows quarantined.", load.id);
                let correlation_id = subject.correlation_id.clone();
                return Some(Self::Routine(DigestLine { time: now, text, correlation_id }));
            }
            Ok(_) => return None,
            Err(problem) => match problem.code.severity() {
                Severity::Usage => return None,
                _ if problem.code == Code::Cancelled => return None,
                Severity::NeedsAnswer => (problem.code, "needs an answer before it can be loaded".into()),
                _ => (problem.code, "was not loaded".into()),
            },
        };
        let text = format!("{file} from {source} {what}. {}", code.remedy());
        Some(Self::Urgent(Alert {
            file_name: Some(file),
            file_sha256: Some(subject.file_sha256.clone()).filter(|hash| !hash.is_empty()),
            load_id: outcome.ok().map(|load| load.id.clone()),
            correlation_id: subject.correlation_id.clone(),
            ..Alert::urgent(code, &subject.source, &text, now)
        }))
    }
}

impl Alert {
    fn new(severity: &str, title: &str, text: &str, now: DateTime<Utc>) -> Self {
        let id = uuid::Uuid::new_v4().to_string();
        let (severity, title, text) = (severity.into(), title.into(), text.into());
        Self { correlation_id: id.clone(), id, time: now, severity, title, text, ..Self::default() }
    }

    /// `text` must hold no name that has not been through [`inert`].
    pub fn urgent(code: Code, source: &str, text: &str, now: DateTime<Utc>) -> Self {
        Self { code: Some(code), source: inert(source), ..Self::new("critical", code.title(), text, now) }
    }

    pub fn test(now: DateTime<Utc>) -> Self {
        Self::new("info", "This is a test", "Alerts from Vouch will arrive here. There is nothing to do.", now)
    }

    pub fn digest(lines: Vec<DigestLine>, now: DateTime<Utc>) -> Self {
        let shown = lines.iter().take(MOST_DIGEST_LINES);
        let mut text: Vec<_> = shown.map(|line| format!("{} ({})", line.text, line.correlation_id)).collect();
        if lines.len() > MOST_DIGEST_LINES {
            text.push(format!("And {} more, which are in Vouch's history and logs.", lines.len() - MOST_DIGEST_LINES));
        }
        let correlation_ids = lines.into_iter().map(|line| line.correlation_id).take(1_000).collect();
        Self { correlation_ids, ..Self::new("warning", "Some rows or files need a look", &text.join("\n"), now) }
    }
}

impl DigestLine {
    /// For an alert that was not sent because one like it just had been.
    pub fn held_back(alert: &Alert) -> Self {
        let what =
            alert.file_name.as_ref().map_or(alert.source.clone(), |file| format!("{file} from {}", alert.source));
        Self {
            time: alert.time,
            text: format!("{what}: {}.", alert.title),
            correlation_id: alert.correlation_id.clone(),
        }
    }
}

/// A name that no chat tool or desktop can take for markup, a link or a mention: the marks that they act on become
/// their full-width look-alikes.
pub(crate) fn inert(name: &str) -> String {
    let letters: Vec<char> = mask_name(name).chars().take(LONGEST_NAME).collect();
    let in_word = |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(|letter| letter.is_alphanumeric());
    let safe = letters.iter().enumerate().map(|(at, &letter)| match letter {
        '_' if in_word(at.checked_sub(1)) && in_word(Some(at + 1)) => letter,
        ' ' | '.' | ',' | '-' | '(' | ')' | '\'' | '+' => letter,
        _ if letter.is_alphanumeric() => letter,
        _ if letter.is_ascii_punctuation() => char::from_u32(u32::from(letter) + 0xFEE0).unwrap_or('?'),
        _ => '?',
    });
    safe.collect()
}
