//! The only way into a log file, which masks every field on the way.

use std::io::{self, Write};
use std::path::PathBuf;

use chrono::{SecondsFormat, Utc};
use serde_json::{Map, Value};
use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber, span};
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::registry::LookupSpan;

use crate::model::values::{mask_name, mask_shape, mask_text};
use crate::store::files;

/// Writes each event, with the fields of its span, as one line of JSON.
pub(super) struct MaskedLines {
    pub folder: PathBuf,
    /// Logs are never encrypted, so those of an encrypted workspace hold nothing that a person or a vendor wrote.
    pub hide_names: bool,
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for MaskedLines {
    fn on_new_span(&self, attributes: &span::Attributes<'_>, id: &span::Id, context: Context<'_, S>) {
        let mut masked = self.masked();
        attributes.record(&mut masked);
        if let Some(span) = context.span(id) {
            span.extensions_mut().insert(masked);
        }
    }

    fn on_event(&self, event: &Event<'_>, context: Context<'_, S>) {
        let now = Utc::now();
        let level = match *event.metadata().level() {
            Level::ERROR => "critical",
            Level::WARN => "warning",
            _ => "info",
        };
        let mut line = self.masked();
        line.fields.insert("time".into(), now.to_rfc3339_opts(SecondsFormat::Millis, true).into());
        line.fields.insert("level".into(), level.into());
        event.record(&mut line);
        if let Some(span) = context.event_span(event)
            && let Some(shared) = span.extensions().get::<Masked>()
        {
            line.fields.extend(shared.fields.clone());
        }
        // A log that cannot be written must not fail the load, whose record is the audit chain.
        let _ = self.append(&format!("{}.jsonl", now.date_naive()), &Value::Object(line.fields));
    }
}

impl MaskedLines {
    fn masked(&self) -> Masked {
        Masked { fields: Map::new(), hide_names: self.hide_names }
    }

    /// One write to a file opened for appending, so that the lines of two processes never mix.
    fn append(&self, name: &str, line: &Value) -> io::Result<()> {
        files::create_dir(&self.folder)?;
        let mut file = files::options().create(true).append(true).open(self.folder.join(name))?;
        file.write_all(format!("{line}\n").as_bytes())
    }
}

/// Fields that are fit to be written.
struct Masked {
    fields: Map<String, Value>,
    hide_names: bool,
}

impl Visit for Masked {
    /// A field that is not named here is reduced to its shape, so a new one is safe until someone says otherwise.
    fn record_str(&mut self, field: &Field, text: &str) {
        let value = match field.name() {
            // Vouch's own words, ids and hashes, whose runs of digits are not SSNs.
            "event" | "code" | "reason" | "status" | "load_id" | "correlation_id" | "file_sha256" => text.into(),
            "record_type" | "field" => mask_text(text).into(),
            "missing_headers" => text.split(',').map(mask_text).collect(),
            "source" | "file_name" | "column" if self.hide_names => "(hidden)".into(),
            "source" | "file_name" | "column" => mask_name(text).into(),
            _ => mask_shape(text).into(),
        };
        self.fields.insert(field.name().into(), value);
    }

    fn record_u64(&mut self, field: &Field, number: u64) {
        match field.name() {
            "row" | "byte_offset" | "type_version" | "duration_ms" | "rows_read" | "rows_accepted"
            | "rows_quarantined" | "rows_set_aside" => drop(self.fields.insert(field.name().into(), number.into())),
            _ => self.record_debug(field, &number),
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn std::fmt::Debug) {
        self.fields.insert(field.name().into(), mask_shape(&format!("{value:?}")).into());
    }
}
