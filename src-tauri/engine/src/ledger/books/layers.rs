//! Layers and their segments: finding, publishing and withdrawing them.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use rusqlite::params;

use super::records::Book;
use crate::ledger::Ledger;
use crate::ledger::loads::StoredLoad;
use crate::model::problem::Result;
use crate::model::types::RecordType;

/// A layer's part in one run.
#[derive(Debug, Clone)]
pub(crate) struct Segment {
    pub id: i64,
    pub run: String,
    pub entries: u64,
    pub blocks: u64,
    pub exported: bool,
    pub load: i64,
    pub fix: Option<u64>,
    /// Later layers have higher ones, and one that is not published the highest of all.
    pub position: i64,
    pub active: bool,
    pub record_type: Arc<RecordType>,
    covered_by: Option<i64>,
    /// Its load has fixes, which may withdraw keys, so it hides nothing for certain.
    fixed: bool,
}

const COLUMNS: &str = "segments.id, run, entries, blocks, exported, layers.load, fix, position, active,
    (SELECT max(cover) FROM covers WHERE segment = segments.id),
    EXISTS (SELECT 1 FROM layers AS own WHERE own.load = layers.load AND own.fix IS NOT NULL)";

fn segment(row: &rusqlite::Row<'_>, record_type: Arc<RecordType>) -> Result<Segment> {
    Ok(Segment {
        id: row.get(0)?,
        run: String::from_utf8(row.get(1)?).map_err(|_| crate::store::packing::unreadable())?,
        entries: row.get(2)?,
        blocks: row.get(3)?,
        exported: row.get(4)?,
        load: row.get(5)?,
        fix: row.get(6)?,
        position: row.get::<_, Option<i64>>(7)?.unwrap_or(i64::MAX),
        active: row.get(8)?,
        covered_by: row.get(9)?,
        fixed: row.get(10)?,
        record_type,
    })
}

/// The segments that are `wanted`, less those that others among them wholly hide.
pub(crate) fn visible(segments: Vec<Segment>, wanted: impl Fn(&Segment) -> bool) -> Vec<Segment> {
    let covers: HashMap<i64, (Option<i64>, bool)> =
        segments.iter().map(|segment| (segment.id, (segment.covered_by, wanted(segment) && !segment.fixed))).collect();
    let is_hidden = |segment: &Segment| {
        let cover = |id: Option<i64>| covers.get(&id?);
        let chain = std::iter::successors(cover(segment.covered_by), |(next, _)| cover(*next));
        chain.take(covers.len()).any(|(_, hides)| *hides)
    };
    segments.into_iter().filter(|segment| wanted(segment) && !is_hidden(segment)).collect()
}

/// Those of `segments`, which are in order of run, that are in one run.
pub(crate) fn in_run(segments: &[Segment], run: &str) -> Vec<Segment> {
    let from = segments.partition_point(|segment| segment.run.as_str() < run);
    segments[from..].iter().take_while(|segment| segment.run == run).cloned().collect()
}

/// What publishing a layer does to earlier ones.
#[derive(Debug, Clone, Default)]
pub(crate) struct Effects {
    /// A segment, and the new one that has every key of it.
    pub covers: Vec<(i64, i64)>,
    /// The loads that it replaces, or whose records it changes.
    pub superseded: BTreeSet<i64>,
}

impl Ledger {
    /// The segments of a book's published layers, undone ones too, in one run or all, in order of run.
    pub fn book_segments(&self, book: &Book, run: Option<&str>) -> Result<Vec<Segment>> {
        let in_run = if run.is_some() { "run = ?3" } else { "?3 IS NULL" };
        let mut select = self.sql().prepare_cached(&format!(
            "SELECT {COLUMNS}, loads.record_type FROM loads
             CROSS JOIN record_types ON record_types.id = loads.record_type
             CROSS JOIN layers ON layers.load = loads.id CROSS JOIN segments ON layer = layers.id
             WHERE source = ?1 AND name = ?2 AND position IS NOT NULL AND {in_run} ORDER BY run, position"
        ))?;
        let values = params![book.source, book.record_type, run.map(str::as_bytes)];
        select.query_and_then(values, |row| segment(row, self.type_by_id(row.get(11)?)?))?.collect()
    }

    /// The segments of one of a load's layers, in one run or all, in order of run.
    pub fn layer_segments(&self, load: &StoredLoad, layer: i64, run: Option<&str>) -> Result<Vec<Segment>> {
        let in_run = if run.is_some() { "run = ?2" } else { "?2 IS NULL" };
        let mut select = self.sql().prepare_cached(&format!(
            "SELECT {COLUMNS} FROM layers JOIN segments ON layer = layers.id WHERE layer = ?1 AND {in_run} ORDER BY run"
        ))?;
        let values = params![layer, run.map(str::as_bytes)];
        select.query_and_then(values, |row| segment(row, load.record_type.clone()))?.collect()
    }

    /// Changes whenever the book's current records may have.
    pub fn revision(&self, book: &Book) -> Result<u64> {
        let select = "SELECT coalesce(max(changed), 0) FROM loads JOIN layers ON layers.load = loads.id
                      JOIN record_types ON record_types.id = loads.record_type WHERE source = ? AND name = ?";
        Ok(self.sql().prepare_cached(select)?.query_row((book.source, &book.record_type), |row| row.get(0))?)
    }

    fn next_change(&self) -> Result<i64> {
        Ok(self.sql().query_row("SELECT coalesce(max(changed), 0) + 1 FROM layers", [], |row| row.get(0))?)
    }

    /// Inside a `write`: puts a layer on top of its book.
    pub fn publish(&self, layer: i64, fix: Option<u64>, effects: &Effects) -> Result<()> {
        let update = "UPDATE layers SET position = ?1, changed = ?1, active = 1, fix = ?2 WHERE id = ?3";
        if self.sql().execute(update, params![self.next_change()?, fix, layer])? != 1 {
            return Err(crate::ledger::loads::overtaken());
        }
        for cover in &effects.covers {
            self.sql().prepare_cached("INSERT OR IGNORE INTO covers VALUES (?, ?)")?.execute(*cover)?;
        }
        // A load that a superseded one repeats is out of date as well.
        let mut supersede = self.sql().prepare_cached(
            "WITH RECURSIVE stale (load) AS (
                 VALUES (?1) UNION SELECT under.load FROM stale
                 JOIN layers AS above ON above.load = stale.load JOIN segments AS cover ON cover.layer = above.id
                 JOIN covers ON covers.cover = cover.id JOIN segments AS covered ON covered.id = covers.segment
                 JOIN layers AS under ON under.id = covered.layer)
             INSERT OR IGNORE INTO supersessions SELECT load, ?2 FROM stale
             WHERE load != (SELECT load FROM layers WHERE id = ?2)",
        )?;
        effects.superseded.iter().try_for_each(|&load| supersede.execute([load, layer]).map(drop))?;
        Ok(())
    }

    /// Inside a `write`: withdraws all of a load's layers, or those of one fix.
    pub fn withdraw(&self, load: i64, fix: Option<u64>) -> Result<()> {
        let update =
            "UPDATE layers SET active = 0, changed = ?1 WHERE load = ?2 AND active AND (?3 IS NULL OR fix = ?3)";
        self.sql().execute(update, params![self.next_change()?, load, fix])?;
        Ok(())
    }

    /// Whether one of a load's fixes was made after its commit, and so has a layer of its own.
    pub fn has_layer(&self, load: i64, fix: u64) -> Result<bool> {
        Ok(self.sql().prepare_cached("SELECT 1 FROM layers WHERE load = ? AND fix = ?")?.exists((load, fix))?)
    }

    /// Removes a layer unless it is published.
    pub fn remove_layer(&self, layer: i64) -> Result<()> {
        self.write_staged(|| {
            self.sql().execute("DELETE FROM layers WHERE id = ? AND position IS NULL", [layer])?;
            Ok(())
        })
    }

    /// The position of a load's first layer, which is past all others until it is committed.
    pub fn position_of(&self, load: i64) -> Result<i64> {
        let first = "SELECT position FROM layers WHERE load = ? AND position IS NOT NULL ORDER BY position LIMIT 1";
        Ok(self.ids(first, [load])?.pop().unwrap_or(i64::MAX))
    }

    /// The numbers of the standing loads that replaced a load or changed its records.
    pub fn superseded_by(&self, load: i64) -> Result<Vec<String>> {
        let select = "SELECT DISTINCT number FROM supersessions JOIN layers ON layers.id = layer
                      JOIN loads ON loads.id = layers.load WHERE supersessions.load = ? AND active ORDER BY number";
        Ok(self.ids(select, [load])?.iter().map(i64::to_string).collect())
    }
}
