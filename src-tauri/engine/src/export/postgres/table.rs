//! Brings one workspace's rows in one table up to date: `COPY` into staging, then only what differs.

use sha2::{Digest, Sha256};

use super::session::{Session, Sink};
use crate::model::data::PublishedTable;
use crate::model::problem::{Code, Problem, Result};

/// PostgreSQL silently cuts a longer name short.
const LONGEST_NAME: usize = 63;
const BATCH_BYTES: usize = 256 << 10;

pub(super) const TEXT: &str = "text";

/// A table. Each also has `workspace_id`, `record_id` and `row_hash`.
pub(super) struct Table {
    pub name: String,
    /// Names, and types as PostgreSQL spells them.
    pub columns: Vec<(String, &'static str)>,
    /// What its rows are, in the admin's words.
    pub holds: &'static str,
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub(super) fn literal(text: &str) -> String {
    format!("E'{}'", text.replace('\\', "\\\\").replace('\'', "''"))
}

/// A name that fits, and that stays different from others with the same beginning.
pub(super) fn fitted(name: String) -> String {
    if name.len() <= LONGEST_NAME {
        return name;
    }
    let start: String =
        name.char_indices().take_while(|(at, _)| *at < LONGEST_NAME - 13).map(|(_, letter)| letter).collect();
    format!("{start}_{}", hex::encode(&Sha256::digest(&name)[..4]))
}

impl Table {
    fn path(&self, schema: &str) -> String {
        format!("{}.{}", quoted(schema), quoted(&self.name))
    }

    /// Makes the table, or adds the columns that it lacks. A role that only writes rows can use one that is complete.
    pub fn prepare(&self, session: &Session, schema: &str) -> Result<()> {
        if self.changes(session, schema)?.is_empty() {
            return Ok(());
        }
        // Another workspace may be making the same table.
        session.lock("tables")?;
        session.batch(&self.changes(session, schema)?.join(";"))
    }

    fn changes(&self, session: &Session, schema: &str) -> Result<Vec<String>> {
        let rows = session.query(&format!(
            "SELECT attname::text, format_type(atttypid, NULL) FROM pg_attribute
             JOIN pg_class ON pg_class.oid = attrelid JOIN pg_namespace ON pg_namespace.oid = relnamespace
             WHERE nspname = {} AND relname = {} AND attnum > 0 AND NOT attisdropped",
            literal(schema),
            literal(&self.name),
        ))?;
        let found: Vec<(String, String)> =
            rows.iter().filter_map(|row| row.try_get(0).ok().zip(row.try_get(1).ok())).collect();
        let kind_of = |name: &str| found.iter().find(|(column, _)| column == name).map(|(_, kind)| kind.as_str());
        let (path, mut changes) = (self.path(schema), Vec::new());
        let clash = |what: String| Err(Problem::new(Code::Publish, format!("The database's table {path} {what}.")));
        if found.is_empty() {
            changes.push(format!(
                "CREATE TABLE {path} (workspace_id uuid NOT NULL, record_id uuid NOT NULL, row_hash bytea NOT NULL,
                                      PRIMARY KEY (workspace_id, record_id))"
            ));
        } else if ["workspace_id", "record_id", "row_hash"].iter().any(|name| kind_of(name).is_none()) {
            return clash("is not one of Vouch's. Publish to another schema".into());
        }
        for (name, kind) in &self.columns {
            match kind_of(name) {
                None => changes.push(format!("ALTER TABLE {path} ADD COLUMN {} {kind}", quoted(name))),
                Some(has) if has == *kind || has == TEXT => {}
                Some(has) => return clash(format!("holds {name} as {has}, and this workspace has it as {kind}")),
            }
        }
        Ok(changes)
    }

    /// `removable` is a condition on the table, as `t`: the rows that go if `fill` does not write them.
    pub fn sync<'a>(
        &self,
        session: &'a Session<'a>,
        schema: &str,
        workspace: &str,
        removable: Option<&str>,
        fill: impl FnOnce(&mut Lines<'a>) -> Result<()>,
    ) -> Result<PublishedTable> {
        let (path, workspace) = (self.path(schema), literal(workspace));
        let values = self.columns.iter().map(|(name, _)| quoted(name)).chain(["row_hash".into()]).collect::<Vec<_>>();
        let all = format!("record_id, {}", values.join(", "));
        session.batch(&format!("CREATE TEMPORARY TABLE vouch_staging AS SELECT {all} FROM {path} WITH NO DATA"))?;
        let sink = session.begin_copy("COPY pg_temp.vouch_staging FROM STDIN")?;
        let step = format!("Sending {}", self.holds);
        let mut lines = Lines { session, sink, step, buffer: Vec::new(), start: 0, count: 0 };
        fill(&mut lines)?;
        lines.flush()?;
        let rows = session.end_copy(lines.sink)?;

        session.job.step(&format!("Storing {}", self.holds), 0, 0)?;
        session.batch("ANALYZE pg_temp.vouch_staging (record_id)")?;
        let same = format!("t.workspace_id = {workspace} AND t.record_id = s.record_id");
        let gone = "NOT EXISTS (SELECT FROM pg_temp.vouch_staging s WHERE s.record_id = t.record_id)";
        let removed = removable.map(|own| session.execute(&format!("DELETE FROM {path} t WHERE {own} AND {gone}")));
        let removed = removed.transpose()?.unwrap_or(0);
        // `ON CONFLICT` would lock, and so write to, every row that has not changed.
        let set = values.iter().map(|name| format!("{name} = s.{name}")).collect::<Vec<_>>().join(", ");
        let updated = session.execute(&format!(
            "UPDATE {path} t SET {set} FROM pg_temp.vouch_staging s WHERE {same} AND t.row_hash <> s.row_hash"
        ))?;
        let inserted = session.execute(&format!(
            "INSERT INTO {path} (workspace_id, {all}) SELECT {workspace}, {all} FROM pg_temp.vouch_staging s
             WHERE NOT EXISTS (SELECT FROM {path} t WHERE {same})"
        ))?;
        session.batch("DROP TABLE pg_temp.vouch_staging")?;
        Ok(PublishedTable { table: self.name.clone(), rows, written: updated + inserted, removed })
    }
}

/// Rows on their way to staging, in `COPY`'s text format.
pub(super) struct Lines<'a> {
    session: &'a Session<'a>,
    sink: Sink,
    step: String,
    buffer: Vec<u8>,
    /// Where the open row begins in `buffer`.
    start: usize,
    count: u64,
}

impl Lines<'_> {
    /// Opens a row, whose id is a hash of the parts.
    pub fn begin(&mut self, id: &[&[u8]]) {
        self.start = self.buffer.len();
        let hash = id.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part)).finalize();
        self.hex(&hash[..16]);
    }

    /// Blank is null.
    pub fn cell(&mut self, text: &str) {
        self.buffer.extend_from_slice(if text.is_empty() { b"\t\\N" } else { b"\t" });
        for &byte in text.as_bytes() {
            match byte {
                b'\\' => self.buffer.extend_from_slice(b"\\\\"),
                b'\t' => self.buffer.extend_from_slice(b"\\t"),
                b'\n' => self.buffer.extend_from_slice(b"\\n"),
                b'\r' => self.buffer.extend_from_slice(b"\\r"),
                // PostgreSQL's text cannot hold it.
                0 => self.buffer.extend_from_slice("\u{FFFD}".as_bytes()),
                _ => self.buffer.push(byte),
            }
        }
    }

    pub fn number(&mut self, number: u64) {
        self.cell(itoa::Buffer::new().format(number));
    }

    /// Closes the row with the hash of what is published, which so tells nothing of a masked value.
    pub fn end(&mut self) -> Result<()> {
        let hash = Sha256::digest(&self.buffer[self.start..]);
        self.buffer.extend_from_slice(b"\t\\\\x");
        self.hex(&hash);
        self.buffer.push(b'\n');
        self.count += 1;
        if self.buffer.len() >= BATCH_BYTES { self.flush() } else { Ok(()) }
    }

    fn hex(&mut self, bytes: &[u8]) {
        let digit = |half: u8| b"0123456789abcdef"[usize::from(half)];
        self.buffer.extend(bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
    }

    fn flush(&mut self) -> Result<()> {
        self.session.job.step(&self.step, self.count, 0)?;
        let lines = std::mem::replace(&mut self.buffer, Vec::with_capacity(BATCH_BYTES + 1024));
        self.session.send(&mut self.sink, lines)
    }
}
