//! Writing to standard output and standard error, either of which may be closed or full.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

use serde_json::{Map, Value, json};
use vouch_engine::{Problem, Result, Severity};

use crate::answer::{Answer, Status};
use crate::text::harmless;

/// Standard output, which remembers that its reader went away.
struct Pipe {
    out: StdoutLock<'static>,
    closed: bool,
}

impl Pipe {
    fn watch<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        self.closed |= result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        result
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.out.write(bytes);
        self.watch(result)
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.out.flush();
        self.watch(result)
    }
}

/// Lends standard output. A reader that has seen enough, such as `head`, stops the work and is no failure.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, Pipe { out: io::stdout().lock(), closed: false });
    let result = write(&mut out).and_then(|()| Ok(out.flush()?));
    if out.get_ref().closed { Ok(()) } else { result }
}

/// A message on standard error. If that is closed there is nobody to tell.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(message));
}

pub fn print(answer: Answer, json: bool) -> ExitCode {
    let status = answer.status;
    match if json { print_json(answer) } else { print_text(&answer) } {
        Ok(()) => ExitCode::from(status.exit_code()),
        Err(problem) => {
            tell(&explained(&problem));
            ExitCode::from(Status::Failed.exit_code())
        }
    }
}

fn print_text(answer: &Answer) -> Result<()> {
    let text = answer.text.trim_end();
    let printed = if text.is_empty() { Ok(()) } else { to_stdout(|out| Ok(writeln!(out, "{}", harmless(text))?)) };
    let warnings = answer.warnings.iter().map(|warning| format!("Warning: {warning}"));
    for (at, message) in warnings.chain(answer.problem.iter().map(explained)).enumerate() {
        let gap = if at == 0 && text.is_empty() { "" } else { "\n" };
        tell(&format!("{gap}{message}"));
    }
    printed
}

/// What happened, the choices if it is a question, and what to do. The code is secondary.
pub fn explained(problem: &Problem) -> String {
    let mut lines = vec![format!("{} [{}]", problem.message, problem.code.as_str())];
    for choice in &problem.choices {
        let example = if choice.example.is_empty() { String::new() } else { format!(": {}", choice.example) };
        lines.push(format!("  - {}{example}", choice.label));
    }
    match problem.hint.clone() {
        Some(hint) => lines.push(hint),
        // A usage message names its own remedy.
        None if problem.code.severity() == Severity::Usage => {}
        None => lines.push(problem.code.remedy().to_owned()),
    }
    lines.join("\n")
}

fn print_json(answer: Answer) -> Result<()> {
    let mut object = Map::from_iter([("status".to_owned(), json!(answer.status))]);
    if let Some(problem) = answer.problem {
        let message =
            std::iter::once(problem.message.clone()).chain(problem.hint.clone()).collect::<Vec<_>>().join(" ");
        let parts = [
            ("code", json!(problem.code)),
            ("message", json!(message)),
            ("remedy", json!(problem.code.remedy())),
            ("choices", json!(problem.choices)),
            ("fields", json!(problem.fields)),
            ("offset", json!(problem.offset)),
        ];
        let said = parts.into_iter().filter(|(_, value)| !value.is_null() && *value != json!([]));
        object.extend(said.map(|(name, value)| (name.to_owned(), value)));
    }
    for (name, value) in answer.fields {
        object.entry(name).or_insert(value);
    }
    if !answer.warnings.is_empty() {
        object.insert("warnings".into(), json!(answer.warnings));
    }
    let object = Value::Object(object).to_string();
    to_stdout(|out| {
        match &answer.csv {
            None => writeln!(out, "{object}")?,
            Some(csv) => write_with_table(out, &object, csv)?,
        }
        Ok(())
    })
}

/// Row by row, since a million rows would take gigabytes as JSON values.
fn write_with_table(out: &mut dyn Write, object: &str, csv: &[u8]) -> io::Result<()> {
    let mut rows = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv).into_records();
    let cells = |row: csv::StringRecord| json!(row.iter().collect::<Vec<_>>());
    let headers = cells(rows.next().transpose()?.unwrap_or_default());
    write!(out, "{},\"headers\":{headers},\"rows\":[", object.strip_suffix('}').unwrap_or(object))?;
    for (at, row) in rows.enumerate() {
        write!(out, "{}{}", if at == 0 { "" } else { "," }, cells(row?))?;
    }
    writeln!(out, "]}}")
}
