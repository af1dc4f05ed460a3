//! Storing and finding a load's pages: its rows as sent, and their outcomes.

use super::lifecycle::overtaken;
use super::outcomes::{Outcomes, PackedOutcomes, Tag};
use super::state::StoredLoad;
use crate::ledger::Ledger;
use crate::model::line_id::LineId;
use crate::model::problem::Result;
use crate::model::rows::CellPlace;
use crate::read::{Batch, CellKind, Row};
use crate::store::packing::{Bundle, Packed, unreadable};

/// In the order of their stored numbers.
const KINDS: [CellKind; 7] = [
    CellKind::Text,
    CellKind::Number,
    CellKind::Date,
    CellKind::Duration,
    CellKind::Error,
    CellKind::FormulaNoValue,
    CellKind::MissingPunch,
];
/// A row's flags.
const UNCLOSED_QUOTE: u64 = 1;
const HAS_ORIGINS: u64 = 2;

/// Rows as sent, ready to be stored.
pub(crate) struct PackedRows {
    first_row: u64,
    packed: Packed,
}

impl PackedRows {
    /// Each row has its cells as texts. Its numbers are how far its index and line are past the row before, its count
    /// of cells, its flags, its count of kinds, and those kinds. Where a shape made it, each cell's origin follows: how far
    /// that row is from its own, in zigzag form, and the column. None if there are no rows.
    pub fn new(batch: &Batch) -> Option<Self> {
        let first_row = batch.rows().next()?.index;
        let mut numbers = Vec::with_capacity(batch.len() * 5);
        let (mut index, mut line) = (0, 0);
        for row in batch.rows() {
            let steps = [row.index.wrapping_sub(index), row.line.wrapping_sub(line)];
            numbers.extend(steps);
            let flags =
                u64::from(row.unclosed_quote) * UNCLOSED_QUOTE + u64::from(!row.origins.is_empty()) * HAS_ORIGINS;
            numbers.extend([row.cells.len() as u64, flags, row.kinds.len() as u64]);
            numbers.extend(row.kinds.iter().map(|&kind| kind as u64));
            for origin in row.origins {
                let distance = i64::from(origin.row) - LineId::from(row.index).row() as i64;
                numbers.extend([((distance << 1) ^ (distance >> 63)) as u64, origin.column.into()]);
            }
            (index, line) = (row.index, row.line);
        }
        Some(Self { first_row, packed: Packed::new(batch.cells(), &numbers) })
    }
}

fn unpack(bundle: &Bundle) -> Option<Batch> {
    let mut batch = Batch::default();
    let (mut kinds, mut origins) = (Vec::new(), Vec::new());
    let (mut index, mut line, mut from) = (0u64, 0u64, 0usize);
    let mut numbers = bundle.numbers.as_slice();
    while let [index_step, line_step, cell_count, flags, kind_count, rest @ ..] = numbers {
        let (own, rest) = rest.split_at_checked(*kind_count as usize)?;
        kinds.clear();
        kinds.extend(own.iter().filter_map(|&kind| KINDS.get(kind as usize).copied()));
        (index, line) = (index.wrapping_add(*index_step), line.wrapping_add(*line_step));
        let to = from.checked_add(*cell_count as usize)?;
        let (places, rest) =
            rest.split_at_checked(if flags & HAS_ORIGINS == 0 { 0 } else { (to - from).checked_mul(2)? })?;
        let own_row = LineId::from(index).row();
        origins.clear();
        origins.extend(places.chunks_exact(2).map(|place| CellPlace {
            row: own_row.wrapping_add((place[0] >> 1) ^ (place[0] & 1).wrapping_neg()) as u32,
            column: place[1] as u16,
        }));
        batch.push(Row {
            index,
            line,
            cells: bundle.cells.range(from, to),
            kinds: &kinds,
            unclosed_quote: flags & UNCLOSED_QUOTE != 0,
            origins: &origins,
            mark: None,
        });
        (from, numbers) = (to, rest);
    }
    Some(batch)
}

impl Ledger {
    /// Inside a `write`.
    pub fn put_rows(&self, load: i64, rows: &PackedRows) -> Result<()> {
        self.sql().insert_row_page(load, rows.first_row, &rows.packed)
    }

    /// Inside a `write`. It takes the place of a page with the same rows.
    pub fn put_outcomes(&self, revision: i64, page: &PackedOutcomes) -> Result<()> {
        self.sql().put_outcome_page(revision, page.rows, &page.tags, &page.packed)
    }

    /// The first and last row of each page that has such a row, in order.
    pub fn pages(&self, revision: i64, tag: Tag) -> Result<Vec<(u64, u64)>> {
        self.sql().tagged_pages(revision, &tag.word())
    }

    pub fn rows_page(&self, load: i64, first_row: u64) -> Result<Batch> {
        self.sql().row_page(load, first_row)?.as_ref().and_then(unpack).ok_or_else(unreadable)
    }

    pub fn outcomes_page(&self, revision: i64, first_row: u64) -> Result<Outcomes> {
        Outcomes::from_bundle(self.sql().outcome_page(revision, first_row)?.ok_or_else(overtaken)?)
    }

    /// One for each of a page's rows.
    pub(crate) fn outcomes_of(&self, load: &StoredLoad, first_row: u64, rows: &Batch) -> Result<Outcomes> {
        let outcomes = self.outcomes_page(load.revision, first_row)?;
        if rows.len() == outcomes.len() { Ok(outcomes) } else { Err(unreadable()) }
    }

    /// A page's rows and their outcomes.
    pub fn page(&self, load: &StoredLoad, first_row: u64) -> Result<(Batch, Outcomes)> {
        let rows = self.rows_page(load.id, first_row)?;
        self.outcomes_of(load, first_row, &rows).map(|outcomes| (rows, outcomes))
    }

    /// Keeps the sorted fingerprints of a revision's records, each as its distance from the one before.
    pub fn put_fingerprints(&self, revision: i64, sorted: &[u64]) -> Result<()> {
        let numbers = sorted.iter().scan(0, |last, &print| Some(print - std::mem::replace(last, print))).collect();
        let packed = Bundle { numbers, ..Bundle::default() }.pack();
        self.write_staged(|| self.sql().put_fingerprints(revision, &packed))
    }

    /// Sorted, and empty for a revision whose records have keys.
    pub fn fingerprints(&self, revision: i64) -> Result<Vec<u64>> {
        let mut prints = self.sql().fingerprints(revision)?.unwrap_or_default().numbers;
        let mut sum = 0u64;
        for print in &mut prints {
            sum = sum.wrapping_add(*print);
            *print = sum;
        }
        Ok(prints)
    }

    /// The revision in force of a load.
    pub fn revision_of(&self, load: i64) -> Result<i64> {
        self.sql().revision_in_force(load)?.ok_or_else(overtaken)
    }
}
