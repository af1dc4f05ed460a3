//! Puts records in key order, as many at a time as may be held in memory.

use std::collections::BTreeMap;

use crate::ledger::books::{Block, Cutter, Entry, LayerWriter};
use crate::model::problem::Result;

/// Larger spills outgrow the processor's caches, and smaller ones make the merge of a large file hold too many blocks.
/// Tests spill early, so that small files are merged too.
const FULL_BYTES: usize = if cfg!(test) { 4 << 10 } else { 16 << 20 };

pub(crate) struct Sorter {
    width: usize,
    entries: Block,
    /// For each entry: its run, the start of its key, which settles most comparisons, and its place in `entries`.
    order: Vec<(u32, u64, u32)>,
    runs: BTreeMap<String, u32>,
    /// The run of the last entry, which the next is likely to share.
    last_run: Option<(String, u32)>,
}

impl Sorter {
    pub fn new(width: usize) -> Self {
        Self { width, entries: Block::new(width), order: Vec::new(), runs: BTreeMap::new(), last_run: None }
    }

    #[inline]
    pub fn push(&mut self, run: &str, entry: &Entry<'_>) {
        let run = match &self.last_run {
            Some((last, number)) if last == run => *number,
            _ => {
                let next = self.runs.len() as u32;
                let number = *self.runs.entry(run.to_owned()).or_insert(next);
                self.last_run.insert((run.to_owned(), number)).1
            }
        };
        let mut start = [0; 8];
        let length = entry.key.len().min(start.len());
        start[..length].copy_from_slice(&entry.key.as_bytes()[..length]);
        self.order.push((run, u64::from_be_bytes(start), self.entries.len() as u32));
        self.entries.push(entry);
    }

    pub fn is_full(&self) -> bool {
        self.entries.bytes() >= FULL_BYTES
    }

    /// Leaves an empty one in its place.
    pub fn take(&mut self) -> Self {
        let order = Vec::with_capacity(self.order.capacity());
        Self {
            width: self.width,
            entries: self.entries.take(),
            order: std::mem::replace(&mut self.order, order),
            runs: std::mem::take(&mut self.runs),
            last_run: self.last_run.take(),
        }
    }

    /// Writes the entries in order as a layer, and returns that.
    pub fn spill(self, mut writer: LayerWriter<'_>) -> Result<i64> {
        let Self { width, entries, mut order, runs, .. } = self;
        let mut ranks = vec![0; runs.len()];
        runs.values().enumerate().for_each(|(rank, &number)| ranks[number as usize] = rank as u32);
        order.iter_mut().for_each(|(run, ..)| *run = ranks[*run as usize]);
        order.sort_unstable_by(|one, other| {
            let whole = |place: u32| (entries.key(place as usize), place);
            (one.0, one.1).cmp(&(other.0, other.1)).then_with(|| whole(one.2).cmp(&whole(other.2)))
        });
        let runs: Vec<&String> = runs.keys().collect();
        let mut add = |block| writer.add(block);
        let mut cutter = Cutter::new(width, &mut add);
        for some in order.chunks(64) {
            entries.prefetch(some.iter().map(|&(.., place)| place as usize));
            some.iter()
                .try_for_each(|&(run, _, place)| cutter.push(runs[run as usize], &entries.get(place as usize)))?;
        }
        cutter.flush()?;
        writer.finish()
    }
}
