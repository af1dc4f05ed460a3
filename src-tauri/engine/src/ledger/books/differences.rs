//! The records that differ between two stacks of segments of one run.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::layers::Segment;
use super::records::Version;
use super::stack::Stack;
use crate::ledger::Ledger;
use crate::model::problem::Result;

/// One record in two states. `before` and `after` are never both None.
#[derive(Clone, Copy)]
pub(crate) struct Difference<'a> {
    pub run: &'a str,
    /// Within the run.
    pub key: &'a str,
    pub before: Option<Version<'a>>,
    pub after: Option<Version<'a>>,
    /// On each side, the load that has the last word on the key: by its version, or by taking the record out.
    pub before_from: Option<i64>,
    pub after_from: Option<i64>,
}

impl<'a> Difference<'a> {
    /// The version that says who or what the record is.
    pub fn latest(&self) -> Version<'a> {
        self.after.or(self.before).expect("a difference has a version on one side")
    }
}

/// Takes each difference, and may stop the walk.
pub(crate) type Visit<'v> = &'v mut dyn FnMut(Difference<'_>) -> Result<ControlFlow<()>>;

/// Which differences a walk must find.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    All,
    /// Those with a `before`. New records are skipped unread.
    Amendments,
}

impl Ledger {
    /// In key order. Segments that are on both sides must be in the same order on each.
    pub fn differences(
        &self,
        run: &str,
        before: &[Segment],
        after: &[Segment],
        wanted: Wanted,
        visit: Visit<'_>,
    ) -> Result<ControlFlow<()>> {
        // A record can differ only if a segment that one side lacks has its key, so those segments lead the walk.
        let only_in = |one: &[Segment], other: &[Segment]| -> Vec<Segment> {
            let ids: HashSet<_> = other.iter().map(|segment| (segment.home, segment.id)).collect();
            one.iter().filter(|segment| !ids.contains(&(segment.home, segment.id))).cloned().collect()
        };
        let unshared = [only_in(before, after), only_in(after, before)].concat();
        if unshared.is_empty() || wanted == Wanted::Amendments && before.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        let mut keys = Stack::open(self, unshared, "")?;
        let (mut before, mut after) = (Stack::open(self, before.to_vec(), "")?, Stack::open(self, after.to_vec(), "")?);
        while let Some(key) = keys.key() {
            before.seek(key)?;
            if wanted == Wanted::Amendments && before.key() != Some(key) {
                let Some(next) = before.key() else { break };
                keys.seek(next)?;
                continue;
            }
            after.seek(key)?;
            let top = |stack: &Stack<'_>| {
                stack.entries().next().filter(|(_, entry)| entry.key == key).map(|(segment, _)| segment.load)
            };
            let (before_from, after_from) = (top(&before), top(&after));
            let old = before.version_at(key)?.map(|found| Version::new(key, found));
            let new = after.version_at(key)?.map(|found| Version::new(key, found));
            let differs = match (&old, &new) {
                (Some(old), Some(new)) => !old.same_as(new),
                (None, new) => new.is_some() && wanted == Wanted::All,
                (Some(_), None) => true,
            };
            if differs && visit(Difference { run, key, before: old, after: new, before_from, after_from })?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            keys.advance()?;
        }
        Ok(ControlFlow::Continue(()))
    }
}
