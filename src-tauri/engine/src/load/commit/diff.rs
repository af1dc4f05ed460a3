//! Sets a load, or a fix of it, against its book: what would be inserted, updated and retired, and what must be asked.

use std::collections::{BTreeSet, HashMap};

use chrono::NaiveDate;

use super::changes::{Changes, label, value_in};
use super::question::{BothStand, Clashes};
use crate::ledger::Ledger;
use crate::ledger::books::{
    Cutter, Effects, Entry, Keyer, Kind, LayerWriter, Segment, Stack, Version, head, in_run, visible,
};
use crate::ledger::loads::StoredLoad;
use crate::load::counted;
use crate::load::pass::line_checker::fingerprint;
use crate::load::pass::partial_keys::PartialKeys;
use crate::model::data::{ChangePreview, LoadStatus};
use crate::model::job::Job;
use crate::model::problem::{Problem, Result};
use crate::model::types::Role;
use crate::model::values::read_date;

pub(crate) struct BookDiff {
    /// Its differences and changes are whole only if they were asked for.
    pub preview: ChangePreview,
    /// A layer to publish: for a commit what it retires, and for a fix all that it changes.
    pub pending: Option<i64>,
    pub effects: Effects,
    pub question: Option<Problem>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct DiffOptions<'a> {
    /// For a fix of a committed load: the load before the fix.
    pub previous: Option<&'a StoredLoad>,
    /// A person has allowed the fix to change other loads' records.
    pub merge: bool,
    /// How many changes to list. With any, all are totalled, even where counting them would be enough.
    pub listed: usize,
}

/// The person whose keys are being walked.
#[derive(Default)]
struct Person {
    head: String,
    /// Their label, if they get a new record.
    added: Option<String>,
    /// The work dates of their new records. None stands for the whole period.
    added_days: BTreeSet<Option<NaiveDate>>,
    /// Their records from other loads that stay.
    staying: Vec<Staying>,
}

struct Staying {
    day: Option<NaiveDate>,
    load: i64,
    position: i64,
}

impl Person {
    /// The latest stored record that covers a day which a new one covers too. Other days simply add to the period.
    fn overlapped(&self) -> Option<&Staying> {
        let covers_all = self.added_days.contains(&None);
        let overlaps = |stored: &&Staying| covers_all || stored.day.is_none() || self.added_days.contains(&stored.day);
        self.staying.iter().filter(overlaps).max_by_key(|stored| stored.position)
    }
}

fn work_date(version: &Version<'_>) -> Option<NaiveDate> {
    let day = version.values.at(version.record_type.role(Role::WorkDate));
    if day.is_empty() { None } else { read_date(day).sole() }
}

struct Differ<'a> {
    load: &'a StoredLoad,
    is_fix: bool,
    /// Where the load lies in its book, and up to which position a person has allowed it to change things.
    position: i64,
    allowed_below: i64,
    doubts: PartialKeys,
    fingerprints: Vec<u64>,
    changes: Changes,
    clashes: Clashes,
    both_stand: BothStand,
    /// Records that would be retired, but for a quarantined row.
    spared: u64,
    superseded: BTreeSet<i64>,
    /// By segment of the book: how many of its keys the load has.
    covered: HashMap<i64, u64>,
    person: Person,
}

pub(crate) fn diff_with_book(
    ledger: &Ledger,
    load: &StoredLoad,
    options: DiffOptions<'_>,
    job: &Job,
) -> Result<BookDiff> {
    let change = &load.state.options.change;
    let replaced = change.replaces.as_deref().map(|id| ledger.load(id)).transpose()?;
    let replaced = replaced.filter(|replaced| replaced.state.status == LoadStatus::Loaded);
    let segments_of = |load: Option<&StoredLoad>| match load {
        Some(load) => ledger.layer_segments(load, load.recipe.layer, None),
        None => Ok(Vec::new()),
    };
    let (new, old, named) = (segments_of(Some(load))?, segments_of(options.previous)?, segments_of(replaced.as_ref())?);
    let book = ledger.book_segments(&load.book(), None)?;
    let mut differ = Differ::new(ledger, load, options, options.previous.is_some() || replaced.is_some())?;
    // A replacement that has none of the named load's periods may well name the wrong load.
    if !named.is_empty() && !change.merge && !named.iter().any(|segment| !in_run(&new, &segment.run).is_empty()) {
        differ.allowed_below = if options.merge || load.record_type.merges_unasked { i64::MAX } else { 0 };
    }
    differ.superseded.extend(replaced.iter().filter(|_| !differ.is_fix).map(|replaced| replaced.id));

    let mut writer = LayerWriter::new(ledger, load.id, load.revision);
    let mut add = |block| writer.add(block);
    let mut cutter = Cutter::new(load.record_type.columns.len(), &mut add);
    let mut covers = Vec::new();
    let runs: BTreeSet<&str> = new.iter().chain(&old).chain(&named).map(|segment| segment.run.as_str()).collect();
    for (done, &run) in runs.iter().enumerate() {
        job.step("Comparing with what is stored", done as u64, runs.len() as u64)?;
        // A fix may take a key out of its load, so what the load hides must be seen.
        let (fixed, others): (Vec<_>, _) =
            in_run(&book, run).into_iter().partition(|it| it.load == load.id && it.active);
        let (own, stored) = (in_run(&new, run), [visible(others, |segment| segment.active), fixed].concat());
        if stored.is_empty() && !differ.is_fix && options.listed == 0 {
            differ.changes.preview.inserted += own.iter().map(|segment| segment.entries).sum::<u64>();
            continue;
        }
        let open = |segments: Vec<Segment>| Stack::open(ledger, segments, "");
        let loads = [open(own.clone())?, open(in_run(&old, run))?, open(in_run(&named, run))?];
        differ.walk(loads, open(stored.clone())?, &mut |entry| cutter.push(run, entry), job)?;
        let hidden = stored.iter().filter(|segment| differ.covered.get(&segment.id) == Some(&segment.entries));
        covers.extend(hidden.filter_map(|segment| Some((segment.id, own.first()?.id))));
    }
    cutter.flush()?;

    let pending = (differ.is_fix || !writer.is_empty()).then(|| writer.finish()).transpose()?;
    let question = differ.clashes.question(ledger, load)?;
    let mut preview = differ.changes.finish(&load.record_type);
    preview.notes.extend(differ.both_stand.note());
    if differ.spared > 0 {
        let spared = counted(differ.spared, "stored record stays", "stored records stay");
        preview.notes.push(format!("{spared} for now, because a quarantined row may be the new version."));
    }
    Ok(BookDiff { preview, pending, effects: Effects { covers, superseded: differ.superseded }, question })
}

/// The record that a stack has at `key`, and its position.
#[inline]
fn found<'s>(stack: &'s Stack<'_>, key: &'s str, counted: impl Fn(&Segment) -> bool) -> Option<(Version<'s>, i64)> {
    let winner = stack.winner(counted).filter(|(_, entry)| entry.key == key)?;
    Some((Version::new(key, winner), winner.0.position))
}

type Emit<'a> = dyn FnMut(&Entry<'_>) -> Result<()> + 'a;

impl<'a> Differ<'a> {
    fn new(ledger: &Ledger, load: &'a StoredLoad, options: DiffOptions<'_>, may_retire: bool) -> Result<Self> {
        let (record_type, change) = (&load.record_type, &load.state.options.change);
        let mut fields = Keyer::new(record_type, load.plan.settings.extra_key.as_deref()).fields;
        if fields.is_empty() {
            fields = (0..record_type.field_count).filter(|at| !record_type.amounts.contains(at)).collect();
        }
        // A correction may move someone to another place, and it is still their pay.
        fields.retain(|&at| !matches!(record_type.columns[at].role, Some(Role::Jurisdiction | Role::Locality)));
        let mut doubts = PartialKeys::new(record_type, fields);
        if may_retire {
            ledger.each_quarantined(load, &mut |it| {
                // Dismissing a replacement's row keeps what it would have replaced.
                if it.dismissed.is_none() || change.replaces.is_some() {
                    doubts.add(record_type, it.row, it.values, it.faults);
                }
                Ok(())
            })?;
        }
        let position = ledger.position_of(load.id)?;
        let allowed_below =
            match (options.merge || record_type.merges_unasked, change.merge || change.replaces.is_some()) {
                (true, _) => i64::MAX,
                (false, true) => position,
                (false, false) => 0,
            };
        Ok(Self {
            load,
            is_fix: options.previous.is_some(),
            position,
            allowed_below,
            fingerprints: if doubts.is_empty() { Vec::new() } else { ledger.fingerprints(load.revision)? },
            doubts,
            changes: Changes::listing(options.listed),
            clashes: Clashes::default(),
            both_stand: BothStand::default(),
            spared: 0,
            superseded: BTreeSet::new(),
            covered: HashMap::new(),
            person: Person::default(),
        })
    }

    /// Walks one run of the load as it would be, the load as it was, and the load that it replaces, beside the book.
    fn walk<'l>(
        &mut self,
        mut loads: [Stack<'l>; 3],
        mut book: Stack<'l>,
        emit: &mut Emit<'_>,
        job: &Job,
    ) -> Result<()> {
        let by_person = self.load.record_type.pays_people();
        let mut key = String::new();
        while let Some(next) = loads.iter().filter_map(Stack::key).min() {
            job.check()?;
            next.clone_into(&mut key);
            if by_person && head(&key) != self.person.head {
                self.leave_person(&mut book)?;
                head(&key).clone_into(&mut self.person.head);
            }
            book.seek(if by_person { &self.person.head } else { &key })?;
            while book.key().is_some_and(|stored| stored < key.as_str()) {
                self.pass_by(&mut book)?;
            }
            let [new, old, named] =
                loads.each_ref().map(|stack| found(stack, &key, |_| true).map(|(version, _)| version));
            match new {
                Some(new) => self.carry(&key, &new, old.as_ref(), &book, emit)?,
                None => self.lack(&key, old.as_ref(), named.as_ref(), &book, emit)?,
            }
            for stack in loads.iter_mut().chain([&mut book]).filter(|stack| stack.key() == Some(&key)) {
                stack.advance()?;
            }
        }
        self.leave_person(&mut book)
    }

    /// Steps over a stored record of the current person that the load does not touch.
    fn pass_by(&mut self, book: &mut Stack<'_>) -> Result<()> {
        if let Some((segment, entry)) = book.winner(|_| true) {
            self.stays(&Version::new("", (segment, entry)), segment.position);
        }
        book.advance()
    }

    fn stays(&mut self, stored: &Version<'_>, position: i64) {
        if !stored.adjustment && stored.load != self.load.id && !self.person.head.is_empty() {
            self.person.staying.push(Staying { day: work_date(stored), load: stored.load, position });
        }
    }

    fn leave_person(&mut self, book: &mut Stack<'_>) -> Result<()> {
        while !self.person.head.is_empty() && book.key().is_some_and(|stored| stored.starts_with(&self.person.head)) {
            self.pass_by(book)?;
        }
        if let Some(name) = self.person.added.take()
            && let Some(&Staying { load, position, .. }) = self.person.overlapped()
        {
            self.both_stand.add(&name);
            if position >= self.allowed_below {
                self.clashes.add(&name, load);
            }
        }
        self.person.head.clear();
        self.person.added_days.clear();
        self.person.staying.clear();
        Ok(())
    }

    /// The load has this record.
    fn carry(
        &mut self,
        key: &str,
        new: &Version<'_>,
        old: Option<&Version<'_>>,
        book: &Stack<'_>,
        emit: &mut Emit<'_>,
    ) -> Result<()> {
        if old.is_some_and(|old| (old.row, old.values) == (new.row, new.values)) {
            return Ok(());
        }
        let stored = found(book, key, |_| true);
        match &stored {
            None => {
                self.changes.add(&self.load.record_type, None, Some(new));
                if !new.adjustment && old.is_none() {
                    self.person.added.get_or_insert_with(|| label(new));
                    self.person.added_days.insert(work_date(new));
                }
            }
            Some((stored, _)) if stored.same_as(new) => self.changes.preview.unchanged += 1,
            Some((stored, position)) => {
                self.changes.add(&self.load.record_type, Some(stored), Some(new));
                let is_own = stored.load == self.load.id || old.is_some_and(|old| old.same_as(stored));
                if !is_own && *position >= self.allowed_below {
                    self.clashes.change(stored, Some(new));
                }
                self.supersede(book, Some(new));
            }
        }
        if self.is_fix {
            let Version { row, values, adjustment, foreign_currency, identical_rows, .. } = *new;
            return emit(&Entry { key, row, values, adjustment, foreign_currency, identical_rows, ..Entry::default() });
        }
        stored.iter().for_each(|(stored, position)| self.stays(stored, *position));
        if book.key() == Some(key) {
            book.entries().for_each(|(segment, _)| *self.covered.entry(segment.id).or_default() += 1);
        }
        Ok(())
    }

    /// The load lacks this record, which it had before its fix or which the load that it replaces has.
    fn lack(
        &mut self,
        key: &str,
        old: Option<&Version<'_>>,
        named: Option<&Version<'_>>,
        book: &Stack<'_>,
        emit: &mut Emit<'_>,
    ) -> Result<()> {
        let stored = found(book, key, |_| true);
        let beneath = if old.is_some() { found(book, key, |segment| segment.load != self.load.id) } else { stored };
        let mut kind = old.map(|_| Kind::Withdraw);
        if let Some((other, position)) = &beneath {
            let is_replaced = named.is_some() && *position < self.position;
            // Another load's copy of what was wrong here is as wrong.
            let is_copy = old.is_some_and(|old| old.same_as(other));
            if (is_replaced || is_copy) && !self.is_in_doubt(other) {
                kind = Some(Kind::Retire);
                self.supersede(book, None);
                if !is_replaced && *position >= self.allowed_below {
                    self.clashes.change(other, None);
                }
            } else {
                self.spared += u64::from(is_replaced);
                self.stays(other, *position);
            }
        }
        // It is gone already, and must stay so if the load that retired it is undone.
        if beneath.is_none() && !self.is_fix && named.is_some_and(|named| !self.is_in_doubt(named)) {
            kind = Some(Kind::Retire);
        }
        let Some(kind) = kind else { return Ok(()) };
        let (before, after) = (stored.map(|it| it.0), beneath.map(|it| it.0).filter(|_| kind == Kind::Withdraw));
        if !before.zip(after).is_some_and(|(before, after)| before.same_as(&after)) {
            self.changes.add(&self.load.record_type, before.as_ref(), after.as_ref());
        }
        emit(&Entry { key, kind, row: old.map_or(0, |old| old.row), ..Entry::default() })
    }

    /// Whether a quarantined row of the load may be the new version of a record.
    fn is_in_doubt(&self, stored: &Version<'_>) -> bool {
        let is_resent = || {
            let print = fingerprint(stored.record_type, stored.values, &mut Vec::new());
            self.fingerprints.binary_search(&print).is_ok()
        };
        let value = |at| value_in(&self.load.record_type, stored, at);
        !self.doubts.is_empty() && self.doubts.find(value, true).is_some() && !is_resent()
    }

    /// Notes the loads whose version of the book's current key gives way to `new`.
    fn supersede(&mut self, book: &Stack<'_>, new: Option<&Version<'_>>) {
        let versions =
            book.entries().filter(|(_, entry)| entry.kind == Kind::Carry).map(|found| Version::new("", found));
        self.superseded.extend(versions.filter(|old| new.is_none_or(|new| !new.same_as(old))).map(|old| old.load));
    }
}
