//! Puts records in key order, as many at a time as may be held in memory.

use std::collections::BTreeMap;

use crate::ledger::books::{Block, Cutter, Entry, LayerWriter};
use crate::model::problem::Result;

/// Larger spills outgrow the processor's caches, and smaller ones make the merge of a large file hold too many blocks.
/// Unit tests spill early, so that small files are merged too.
const FULL_BYTES: usize = if cfg!(test) { 4 << 10 } else { 16 << 20 };

/// One entry, in the small form that is sorted.
struct SortKey {
    /// The number of its run: at first in order of appearance, and for the sort in order of name.
    run: u32,
    /// The first bytes of its key, which settle most comparisons.
    prefix: u64,
    /// Its place in `Sorter::entries`.
    place: u32,
}

pub(crate) struct Sorter {
    width: usize,
    entries: Block,
    order: Vec<SortKey>,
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
        self.order.push(SortKey { run, prefix: u64::from_be_bytes(start), place: self.entries.len() as u32 });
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
        order.iter_mut().for_each(|key| key.run = ranks[key.run as usize]);
        order.sort_unstable_by(|one, other| {
            let whole = |place: u32| (entries.key(place as usize), place);
            (one.run, one.prefix)
                .cmp(&(other.run, other.prefix))
                .then_with(|| whole(one.place).cmp(&whole(other.place)))
        });
        let runs: Vec<&String> = runs.keys().collect();
        let mut add = |block| writer.add(block);
        let mut cutter = Cutter::new(width, &mut add);
        for some in order.chunks(64) {
            entries.prefetch(some.iter().map(|key| key.place as usize));
            some.iter().try_for_each(|key| cutter.push(runs[key.run as usize], &entries.get(key.place as usize)))?;
        }
        cutter.flush()?;
        writer.finish()
    }
}
