//! Walking several segments of one run together, key by key.

use super::blocks::{Block, Entry, Kind};
use super::layers::Segment;
use crate::ledger::Ledger;
use crate::model::problem::Result;
use crate::store::packing::unreadable;

/// A cursor on one segment.
struct Reader {
    segment: Segment,
    block: Block,
    number: u64,
    at: usize,
}

impl Reader {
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
        let next = ledger.sql().next_block(self.segment.home, self.segment.id, self.number, key)?;
        // Without a key to skip to, a gap in the numbers is a missing block.
        if key.is_empty() && next.as_ref().is_none_or(|(number, _)| *number != self.number + 1) {
            return Err(unreadable());
        }
        let Some((number, bundle)) = next else { return Ok(false) };
        (self.block, self.number, self.at) = (Block::from_bundle(bundle)?, number, 0);
        Ok(true)
    }
}

pub(crate) struct Stack<'l> {
    ledger: &'l Ledger,
    /// The highest layer first.
    readers: Vec<Reader>,
    /// The readers that are on the current key, in their order.
    here: Vec<usize>,
    /// The others that have not ended, with the next to come last.
    waiting: Vec<usize>,
}

impl<'l> Stack<'l> {
    /// Opens on `from`, or the first key after it.
    pub fn open(ledger: &'l Ledger, mut segments: Vec<Segment>, from: &str) -> Result<Self> {
        segments.sort_by_key(|segment| std::cmp::Reverse((segment.position, segment.id)));
        let reader = |segment| Reader { segment, block: Block::default(), number: 0, at: 0 };
        let readers: Vec<Reader> = segments.into_iter().map(reader).collect();
        let mut stack = Self { ledger, here: (0..readers.len()).collect(), readers, waiting: Vec::new() };
        stack.shift(|reader, ledger| reader.seek(ledger, from))?;
        Ok(stack)
    }

    /// None at the end.
    #[inline]
    pub fn key(&self) -> Option<&str> {
        self.here.first().map(|&reader| self.readers[reader].key())
    }

    /// What each segment that has the current key says, from the highest layer down.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = (&Segment, Entry<'_>)> + Clone {
        self.here
            .iter()
            .map(|&reader| &self.readers[reader])
            .map(|reader| (&reader.segment, reader.block.get(reader.at)))
    }

    /// The one entry that is here, if it is plain without reading on that no other with its key is still to come.
    #[inline]
    pub fn last_of_its_key(&self) -> Option<Entry<'_>> {
        let &[only] = self.here.as_slice() else { return None };
        let Reader { block, at, .. } = &self.readers[only];
        let entry = block.get(*at);
        (at + 1 < block.len() && block.key(at + 1) != entry.key).then_some(entry)
    }

    /// The version of the current key that stands if only the `counted` segments are there.
    #[inline(always)]
    pub fn winner(&self, counted: impl Fn(&Segment) -> bool) -> Option<(&Segment, Entry<'_>)> {
        let Reader { segment, block, at, .. } = self.winning(counted)?;
        Some((segment, block.get(*at)))
    }

    /// Moves forward to `key`, and gives the version that stands there.
    pub fn version_at<'s>(&'s mut self, key: &'s str) -> Result<Option<(&'s Segment, Entry<'s>)>> {
        self.seek(key)?;
        Ok(self.winner(|_| true).filter(|(_, entry)| entry.key == key))
    }

    /// Whether there is such a version if every segment counts.
    #[inline]
    pub fn has_winner(&self) -> bool {
        self.winning(|_| true).is_some()
    }

    #[inline]
    fn winning(&self, counted: impl Fn(&Segment) -> bool) -> Option<&Reader> {
        let mut withdrawn = Vec::new();
        for reader in self.here.iter().map(|&reader| &self.readers[reader]).filter(|reader| counted(&reader.segment)) {
            let segment = &reader.segment;
            match reader.block.kind(reader.at) {
                _ if withdrawn.contains(&segment.load) => {}
                Kind::Carry => return Some(reader),
                Kind::Retire => return None,
                Kind::Withdraw | Kind::Faulty => withdrawn.push(segment.load),
            }
        }
        None
    }

    #[inline]
    pub fn advance(&mut self) -> Result<()> {
        if let ([only], true) = (self.here.as_slice(), self.waiting.is_empty()) {
            if !self.readers[*only].advance(self.ledger)? {
                self.here.clear();
            }
            return Ok(());
        }
        self.shift(Reader::advance)
    }

    /// Moves forward to `key` or the first after it, leaving the blocks between unread.
    pub fn seek(&mut self, key: &str) -> Result<()> {
        while self.key().is_some_and(|here| here < key) {
            self.shift(|reader, ledger| reader.seek(ledger, key))?;
        }
        Ok(())
    }

    /// Moves each reader that is here, and then finds the next key.
    fn shift(&mut self, step: impl Fn(&mut Reader, &Ledger) -> Result<bool>) -> Result<()> {
        while let Some(moved) = self.here.pop() {
            if step(&mut self.readers[moved], self.ledger)? {
                let order = (self.readers[moved].key(), moved);
                let place = self.waiting.partition_point(|&other| (self.readers[other].key(), other) > order);
                self.waiting.insert(place, moved);
            }
        }
        while let Some(&next) = self.waiting.last() {
            if self.key().is_some_and(|key| key != self.readers[next].key()) {
                break;
            }
            self.here.push(next);
            self.waiting.pop();
        }
        Ok(())
    }
}
