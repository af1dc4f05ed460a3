//! Reference tables: importing, browsing and writing them out.

use std::io::Read;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::export::delimited::{BOM, Delimited};
use crate::model::data::{DateOrder, ReadOptions, RuleInfo, TableKind, TablePage, TableVersion};
use crate::read::{OnDisk, Original};
use crate::rules::{StoredTable, is_heading, template};
use crate::shape::Table;
use crate::store::files;
use crate::{Code, Problem, Result, Workspace};

/// A reference table is held in memory whole.
const LARGEST_TABLE: u64 = 64 << 20;

impl Workspace {
    /// Every version of every kind, newest first.
    pub fn tables(&self) -> Result<Vec<TableVersion>> {
        self.store.ledger()?.table_versions()
    }

    /// Makes a file the new version of a table. Earlier loads keep the version that they used.
    pub fn import_table(
        &self,
        kind: TableKind,
        file: &Path,
        read: &ReadOptions,
        date_order: Option<DateOrder>,
        base_currency: Option<&str>,
    ) -> Result<TableVersion> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let too_large =
            || Problem::new(Code::Limit, format!("{name} is larger than a reference table may be: 64 MiB."));
        let on_disk = OnDisk::new(file)?;
        if on_disk.len() > LARGEST_TABLE {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        on_disk.open()?.take(LARGEST_TABLE).read_to_end(&mut bytes)?;

        let layout = Table::detect(&bytes, read, &|cell| is_heading(kind, cell))?;
        let (mut batches, mut unpacked) = (Vec::new(), 0);
        let ending = layout.read(&bytes, &mut |batch, _| {
            unpacked += batch.rows().map(|row| (row.cells.joined().len() + row.cells.len()) as u64).sum::<u64>();
            batches.push(batch);
            if unpacked > LARGEST_TABLE { Err(too_large()) } else { Ok(()) }
        })?;
        let rows: Vec<_> = batches.iter().flat_map(|batch| batch.rows()).collect();
        // A typed table often leaves off its last blank cells and its last line end, so only a quote proves a cut.
        if ending.cut_short && rows.last().is_some_and(|row| row.unclosed_quote) {
            return Err(Problem::new(Code::BadTable, format!("{name} looks cut short: it ends inside a quotation.")));
        }
        let table = StoredTable::parse(kind, &layout.headers, &rows, date_order, base_currency)?;
        let note = table.note(kind, &layout.headers);
        self.store.ledger()?.add_table(kind, &table, &name, &hex::encode(Sha256::digest(&bytes)), &note)
    }

    /// The rows of one version that hold `search`.
    pub fn table_rows(
        &self,
        kind: TableKind,
        version: u32,
        search: &str,
        from: usize,
        limit: usize,
    ) -> Result<TablePage> {
        Ok(self.store.ledger()?.stored_table(kind, version)?.page(search, from, limit))
    }

    /// Writes a version as CSV, or without one a blank template.
    pub fn export_table(&self, kind: TableKind, version: Option<u32>, file: &Path) -> Result<()> {
        self.store.refuse_own_file(file)?;
        let table = match version {
            Some(version) => self.store.ledger()?.stored_table(kind, version)?,
            None => StoredTable {
                columns: template(kind).iter().map(|&heading| heading.to_owned()).collect(),
                ..StoredTable::default()
            },
        };
        let mut bytes = BOM.to_vec();
        let mut csv = Delimited::csv(&mut bytes);
        std::iter::once(&table.columns).chain(&table.rows).try_for_each(|row| csv.row(row))?;
        csv.finish()?;
        files::write_whole(file, &bytes)
    }

    /// Which of the current rules applies in a place on a day, and why.
    pub fn rule_at(&self, state: &str, locality: &str, date: &str) -> Result<RuleInfo> {
        let ledger = self.store.ledger()?;
        let tables = ledger.tables(&ledger.current_tables(&[TableKind::Rules])?)?;
        let rules = tables.rules.as_ref().ok_or_else(|| Problem::damaged("it has no rule table"))?;
        rules.explain(state, locality, date)
    }
}
