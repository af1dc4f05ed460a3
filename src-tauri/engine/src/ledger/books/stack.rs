//! Walking several segments of one run together, key by key.

use rusqlite::params;

use super::blocks::{Block, Entry, Kind};
use super::layers::Segment;
use crate::ledger::Ledger;
use crate::model::problem::Result;
use crate::store::packing::unreadable;

/// A place in one segment.
struct Strand {
    segment: Segment,
    block: Block,
    number: u64,
    at: usize,
}

impl Strand {
    #[inline]
    fn key(&self) -> &str {
        self.block.key(self.at)
    }

    /// False at the end.
    #[inline]
    fn advance(&mut self, ledger: &Ledger) -> Result<bool> {
        self.at += 1;
        if self.at < self.block.len() { Ok(true) } else { self.next_block(ledger, "") }
    }

    /// Moves forward to `key` or the first after it. False at the end.
    fn seek(&mut self, ledger: &Ledger, key: &str) -> Result<bool> {
        let in_block = self.block.len().checked_sub(1).is_some_and(|last| self.block.key(last) >= key);
        if !in_block && !self.next_block(ledger, key)? {
            return Ok(false);
        }
        while self.at + 1 < self.block.len() && self.key() < key {
            self.at += 1;
        }
        Ok(true)
    }

    fn next_block(&mut self, ledger: &Ledger, key: &str) -> Result<bool> {
        if self.number == self.segment.blocks {
            return Ok(false);
        }
        let select = "SELECT number, sha256, data FROM blocks WHERE segment = ? AND number > ? AND last_key >= ?
                      ORDER BY number LIMIT 1";
        let mut select = ledger.sql().prepare_cached(select)?;
        let mut rows = select.query(params![self.segment.id, self.number, key.as_bytes()])?;
        let row = rows.next()?;
        let number: Option<u64> = row.map(|row| row.get(0)).transpose()?;
        if key.is_empty() && number != Some(self.number + 1) {
            return Err(unreadable());
        }
        let Some((row, number)) = row.zip(number) else { return Ok(false) };
        (self.block, self.number, self.at) = (Block::read(row)?, number, 0);
        Ok(true)
    }
}

pub(crate) struct Stack<'l> {
    ledger: &'l Ledger,
    /// The highest layer first.
    strands: Vec<Strand>,
    /// The strands that are on the current key, in their order.
    here: Vec<usize>,
    /// The others that have not ended, with the next to come last.
    waiting: Vec<usize>,
}

impl<'l> Stack<'l> {
    /// Opens on `from`, or the first key after it.
    pub fn open(ledger: &'l Ledger, mut segments: Vec<Segment>, from: &str) -> Result<Self> {
        segments.sort_by_key(|segment| std::cmp::Reverse((segment.position, segment.id)));
        let strand = |segment| Strand { segment, block: Block::default(), number: 0, at: 0 };
        let strands: Vec<Strand> = segments.into_iter().map(strand).collect();
        let mut stack = Self { ledger, here: (0..strands.len()).collect(), strands, waiting: Vec::new() };
        stack.shift(|strand, ledger| strand.seek(ledger, from))?;
        Ok(stack)
    }

    /// None at the end.
    #[inline]
    pub fn key(&self) -> Option<&str> {
        self.here.first().map(|&strand| self.strands[strand].key())
    }

    /// What each segment that has the current key says, from the highest layer down.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = (&Segment, Entry<'_>)> + Clone {
        self.here
            .iter()
            .map(|&strand| &self.strands[strand])
            .map(|strand| (&strand.segment, strand.block.get(strand.at)))
    }

    /// The one entry that is here, if it is plain without reading on that no other with its key is still to come.
    #[inline]
    pub fn last_of_its_key(&self) -> Option<Entry<'_>> {
        let &[only] = self.here.as_slice() else { return None };
        let Strand { block, at, .. } = &self.strands[only];
        let entry = block.get(*at);
        (at + 1 < block.len() && block.key(at + 1) != entry.key).then_some(entry)
    }

    /// The version of the current key that stands if only the `counted` segments are there.
    #[inline(always)]
    pub fn winner(&self, counted: impl Fn(&Segment) -> bool) -> Option<(&Segment, Entry<'_>)> {
        let Strand { segment, block, at, .. } = self.winning(counted)?;
        Some((segment, block.get(*at)))
    }

    /// Whether there is such a version if every segment counts.
    #[inline]
    pub fn has_winner(&self) -> bool {
        self.winning(|_| true).is_some()
    }

    #[inline]
    fn winning(&self, counted: impl Fn(&Segment) -> bool) -> Option<&Strand> {
        let mut withdrawn = Vec::new();
        for strand in self.here.iter().map(|&strand| &self.strands[strand]).filter(|strand| counted(&strand.segment)) {
            let segment = &strand.segment;
            match strand.block.kind(strand.at) {
                _ if withdrawn.contains(&segment.load) => {}
                Kind::Carry => return Some(strand),
                Kind::Retire => return None,
                Kind::Withdraw | Kind::Faulty => withdrawn.push(segment.load),
            }
        }
        None
    }

    #[inline]
    pub fn advance(&mut self) -> Result<()> {
        if let ([only], true) = (self.here.as_slice(), self.waiting.is_empty()) {
            if !self.strands[*only].advance(self.ledger)? {
                self.here.clear();
            }
            return Ok(());
        }
        self.shift(Strand::advance)
    }

    /// Moves forward to `key` or the first after it, leaving the blocks between unread.
    pub fn seek(&mut self, key: &str) -> Result<()> {
        while self.key().is_some_and(|here| here < key) {
            self.shift(|strand, ledger| strand.seek(ledger, key))?;
        }
        Ok(())
    }

    /// Moves each strand that is here, and then finds the next key.
    fn shift(&mut self, step: impl Fn(&mut Strand, &Ledger) -> Result<bool>) -> Result<()> {
        while let Some(moved) = self.here.pop() {
            if step(&mut self.strands[moved], self.ledger)? {
                let order = (self.strands[moved].key(), moved);
                let place = self.waiting.partition_point(|&other| (self.strands[other].key(), other) > order);
                self.waiting.insert(place, moved);
            }
        }
        while let Some(&next) = self.waiting.last() {
            if self.key().is_some_and(|key| key != self.strands[next].key()) {
                break;
            }
            self.here.push(next);
            self.waiting.pop();
        }
        Ok(())
    }
}
