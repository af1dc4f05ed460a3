//! A load's quarantined rows, as the vendor sent them and with every reason.

use std::borrow::Cow;
use std::io::Write;

use super::delimited::{BOM, Delimited};
use super::note::Requests;
use super::personal::{has_slipped, has_words};
use crate::ledger::Ledger;
use crate::ledger::loads::{Quarantined, StoredLoad};
use crate::mapping::Input;
use crate::model::cells::{Cells, Line};
use crate::model::data::Fault;
use crate::model::job::Job;
use crate::model::line_id::LineId;
use crate::model::problem::Result;
use crate::model::types::Role;
use crate::model::values::{mask_text, mask_value};

/// What follows the file's own columns.
const ADDED: [&str; 9] = [
    "row_index",
    "error_code",
    "rejection_reason",
    "source_line",
    "extra_cells",
    "payload_sha256",
    "file_sha256",
    "batch_id",
    "quarantined_at",
];

pub(super) struct Quarantine<'a> {
    pub ledger: &'a Ledger,
    pub load: &'a StoredLoad,
    pub masked: bool,
    pub job: &'a Job,
}

impl Quarantine<'_> {
    pub fn headings(&self) -> Vec<&str> {
        self.load.plan.headers.iter().map(String::as_str).chain(ADDED).collect()
    }

    /// How many of the headings are the file's own.
    pub fn width(&self) -> usize {
        self.load.plan.headers.len()
    }

    /// Gives each row's cells, one for each heading, beside the row as it is stored.
    pub fn each(&self, mut take: impl FnMut(Line<'_>, &Quarantined<'_>) -> Result<()>) -> Result<()> {
        let (state, open) = (&self.load.state, self.open_columns());
        let person = self.load.record_type.role(Role::Person).filter(|_| self.masked);
        let id_columns = person.and_then(|at| self.load.plan.inputs.get(at)).map_or(&[][..], Input::columns);
        let (mut cells, mut count) = (Cells::default(), 0_u64);
        self.ledger.each_quarantined(self.load, &mut |it| {
            if count.is_multiple_of(4096) {
                self.job.step("Writing quarantined rows", count, state.rows.quarantined)?;
            }
            count += 1;
            let slipped = has_slipped(it.faults);
            let id: Vec<&str> = id_columns.iter().map(|&at| it.row.cells.get(at).trim()).collect();
            let is_named = person.is_some_and(|person| self.load.record_type.is_a_personal_id(person, &id.join(" ")));
            let cell = |at: usize| match it.row.cells.get(at) {
                text if !self.masked => Cow::Borrowed(text),
                text if has_words(text) && it.faults.iter().any(|fault| fault.columns.contains(&at)) => {
                    Cow::Owned(mask_value(text))
                }
                text if is_named && id_columns.contains(&at) => Cow::Owned(mask_value(text)),
                text if !slipped && open.get(at) == Some(&true) => mask_text(text),
                text => Cow::Owned(mask_value(text)),
            };
            let extra: Vec<_> = (self.width()..it.row.cells.len()).map(cell).collect();
            let mut codes: Vec<&str> = Vec::new();
            for code in it.faults.iter().map(|fault| fault.code.as_str()) {
                if !codes.contains(&code) {
                    codes.push(code);
                }
            }
            cells.clear();
            (0..self.width()).for_each(|at| cells.push(&cell(at)));
            cells.push(itoa::Buffer::new().format(LineId::from(it.row.index).row()));
            cells.push(&codes.join(";"));
            cells.push(&self.reason(&it));
            cells.push(itoa::Buffer::new().format(it.row.line));
            cells.push(&if extra.is_empty() { String::new() } else { serde_json::json!(extra).to_string() });
            cells.push(&if self.masked { String::new() } else { hex::encode(it.payload_sha256) });
            [&state.file.sha256, &state.id, &state.begun.at].into_iter().for_each(|text| cells.push(text));
            take(cells.line(), &it)
        })
    }

    /// The columns that masking leaves alone: those read only into fields that are not personal. What a column that is
    /// not mapped holds, nobody has said.
    fn open_columns(&self) -> Vec<bool> {
        let mut open = vec![None; self.width()];
        for (input, field) in self.load.plan.inputs.iter().zip(self.load.record_type.fields()) {
            let columns = match input {
                Input::Columns(columns) => columns.as_slice(),
                Input::RangeStart(column) | Input::RangeEnd(column) => std::slice::from_ref(column),
                _ => &[],
            };
            for &column in columns {
                if let Some(open) = open.get_mut(column) {
                    *open = Some(open.unwrap_or(true) && !field.personal && !field.secret);
                }
            }
        }
        open.into_iter().map(|open| open == Some(true)).collect()
    }

    fn reason(&self, row: &Quarantined<'_>) -> String {
        let record_type = &self.load.record_type;
        let sentence = |fault: &Fault| match fault.field.as_deref().and_then(|name| record_type.position(name)) {
            _ if !self.masked => fault.message.clone(),
            Some(at) => format!("{}: {}.", record_type.columns[at].title, fault.code.title()),
            None => format!("{}.", fault.code.title()),
        };
        let dismissed =
            row.dismissed.map(|why| if self.masked { "Dismissed.".into() } else { format!("Dismissed: {why}") });
        row.faults.iter().map(sentence).chain(dismissed).collect::<Vec<_>>().join(" ")
    }

    /// Returns what to ask the vendor, to save the report a walk of its own.
    pub fn write_csv(&self, out: &mut dyn Write) -> Result<Vec<String>> {
        out.write_all(BOM)?;
        let mut csv = Delimited::csv(out);
        csv.row(self.headings())?;
        let mut requests = Requests::default();
        self.each(|cells, row| {
            requests.observe(self.load, row);
            csv.row(cells.iter())
        })?;
        csv.finish()?;
        Ok(requests.paragraphs(&self.load.state))
    }
}
