//! Random loads, merges, replacements, fixes and undos, beside a model that keeps everything in lists.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use vouch_engine::view::FixRequest;
use vouch_engine::{Code, Job};

use crate::payroll::{merging, options, replacing, set};
use crate::scratch::Scratch;

const PERIODS: [&str; 2] = ["2025-03-03,2025-03-16", "2025-03-17,2025-03-30"];

/// A period and an employee.
type Key = (usize, u8);
/// Dollars, or None for an amount that cannot be read.
type Pay = Option<u32>;

#[derive(Debug, Clone)]
enum Step {
    Load(BTreeMap<Key, Pay>),
    Merge(BTreeMap<Key, Pay>),
    Replace(usize, BTreeMap<Key, Pay>),
    Fix(usize, usize, u32),
    UndoFix(usize),
    Undo(usize),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let rows = || prop::collection::btree_map((0..2usize, 1..4u8), prop::option::weighted(0.85, 1..4u32), 1..6);
    let step = prop_oneof![
        2 => rows().prop_map(Step::Load),
        3 => rows().prop_map(Step::Merge),
        2 => (0..9usize, rows()).prop_map(|(load, rows)| Step::Replace(load, rows)),
        4 => (0..9usize, 0..9usize, 1..5u32).prop_map(|(load, row, pay)| Step::Fix(load, row, pay)),
        1 => (0..9usize).prop_map(Step::UndoFix),
        2 => (0..9usize).prop_map(Step::Undo),
    ];
    prop::collection::vec(step, 4..20)
}

struct Load {
    sent: BTreeMap<Key, Pay>,
    accepted: BTreeMap<Key, u32>,
    /// Each with its place in `Model::events`.
    fixes: Vec<(Key, u32, usize)>,
    replaces: Option<usize>,
    undone: bool,
}

impl Load {
    fn fixed(&self, key: Key) -> Pay {
        self.fixes.iter().rev().find(|fix| fix.0 == key).map(|fix| fix.1)
    }

    fn pay(&self, key: Key) -> Pay {
        self.fixed(key).or(self.accepted.get(&key).copied())
    }
}

#[derive(Default)]
struct Model {
    loads: Vec<Load>,
    /// Oldest first: a load, and the pay that it or its fix gives each key. None retires it.
    events: Vec<(usize, BTreeMap<Key, Pay>)>,
}

impl Model {
    fn current(&self) -> BTreeMap<Key, u32> {
        let standing = self.events.iter().filter(|(load, _)| !self.loads[*load].undone);
        let latest: BTreeMap<Key, Pay> = standing.flat_map(|(_, says)| says.clone()).collect();
        latest.into_iter().filter_map(|(key, pay)| Some((key, pay?))).collect()
    }

    /// One of the loads that are neither undone nor replaced.
    fn open(&self, pick: usize) -> Option<usize> {
        let replaced: BTreeSet<usize> =
            self.loads.iter().filter(|it| !it.undone).filter_map(|it| it.replaces).collect();
        let open: Vec<usize> =
            (0..self.loads.len()).filter(|at| !self.loads[*at].undone && !replaced.contains(at)).collect();
        open.get(pick % open.len().max(1)).copied()
    }

    /// A person's fix outlasts the figure that it corrected, and conflicts with any other.
    fn accepts(&self, key: Key, sent: Pay) -> Pay {
        let standing = self.loads.iter().rev().filter(|load| !load.undone);
        match standing.filter_map(|load| Some((load.sent.get(&key)?, load.fixed(key)?))).next() {
            Some((&old, fixed)) => (sent == old || sent == Some(fixed)).then_some(fixed),
            None => sent,
        }
    }

    fn load(
        &mut self,
        scratch: &Scratch,
        serial: usize,
        sent: &BTreeMap<Key, Pay>,
        merge: bool,
        replaces: Option<usize>,
    ) {
        let line = |(&(period, person), pay): (&Key, &Pay)| {
            format!(
                "{},E{person},{},1,TX,{serial}\n",
                PERIODS[period],
                pay.map_or("tbd".into(), |pay| format!("{pay}00"))
            )
        };
        let headings = "pay_period_start,pay_period_end,employee_id,gross_pay,hours_worked,tax_jurisdiction,Batch\n";
        let options =
            replaces.map_or(if merge { merging() } else { options() }, |load| replacing(&(load + 1).to_string()));
        let result = scratch.ingest(headings.to_owned() + &sent.iter().map(line).collect::<String>(), &options);

        let before = self.current();
        let accepted: BTreeMap<Key, u32> =
            sent.iter().filter_map(|(&key, &pay)| Some((key, self.accepts(key, pay)?))).collect();
        let updated = accepted.iter().filter(|(key, pay)| before.get(key).is_some_and(|old| old != *pay)).count();
        let is_in_its_period = |load: &Load| {
            let mut periods = load.sent.keys().filter(|&&key| load.pay(key).is_some()).map(|key| key.0).peekable();
            periods.peek().is_none() || periods.any(|period| accepted.keys().any(|key| key.0 == period))
        };
        if updated > 0 && !merge && !replaces.is_some_and(|at| is_in_its_period(&self.loads[at])) {
            return assert_eq!(result.unwrap_err().code, Code::ChangesRecords);
        }
        let named = replaces.iter().flat_map(|&at| self.loads[at].sent.keys().map(move |&key| (at, key)));
        let lacking = named.filter(|&(at, key)| self.loads[at].pay(key).is_some() && !sent.contains_key(&key));
        let mut says: BTreeMap<Key, Pay> = lacking.map(|(_, key)| (key, None)).collect();
        let retired = says.keys().filter(|key| before.contains_key(key)).count();
        let inserted = accepted.keys().filter(|key| !before.contains_key(key)).count();
        let rows = result.unwrap().rows;
        let counts = [rows.accepted, rows.inserted, rows.updated, rows.retired].map(|count| count as usize);
        assert_eq!(counts, [accepted.len(), inserted, updated, retired]);
        says.extend(accepted.iter().map(|(&key, &pay)| (key, Some(pay))));
        self.events.push((self.loads.len(), says));
        self.loads.push(Load { sent: sent.clone(), accepted, fixes: Vec::new(), replaces, undone: false });
    }

    fn take(&mut self, scratch: &Scratch, serial: usize, step: &Step) -> Option<()> {
        let id = |load: usize| (load + 1).to_string();
        match *step {
            Step::Load(ref rows) => self.load(scratch, serial, rows, false, None),
            Step::Merge(ref rows) => self.load(scratch, serial, rows, true, None),
            Step::Replace(pick, ref rows) => self.load(scratch, serial, rows, false, Some(self.open(pick)?)),
            Step::Fix(pick, row, pay) => {
                let at = self.open(pick)?;
                let load = &mut self.loads[at];
                let (row, &key) = load.sent.keys().enumerate().nth(row % load.sent.len())?;
                scratch
                    .mend(&FixRequest { merge: true, ..set(&id(at), row as u64 + 2, "gross_pay", &format!("{pay}00")) })
                    .unwrap();
                let says = (load.pay(key) != Some(pay)).then_some((key, Some(pay)));
                load.fixes.push((key, pay, self.events.len()));
                self.events.push((at, says.into_iter().collect()));
            }
            Step::UndoFix(pick) => {
                let at = self.open(pick)?;
                let (_, _, event) = self.loads[at].fixes.pop()?;
                scratch.workspace.undo_fix(&id(at), &Job::default()).unwrap();
                self.events[event].1.clear();
            }
            Step::Undo(pick) => {
                let at = pick.checked_rem(self.loads.len()).filter(|&at| !self.loads[at].undone)?;
                scratch.take_back(&id(at));
                self.loads[at].undone = true;
            }
        }
        Some(())
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_current_records_are_those_of_the_model(steps in steps()) {
        let (scratch, mut model) = (Scratch::new(), Model::default());
        for (serial, step) in steps.iter().enumerate() {
            model.take(&scratch, serial, step);
            let record = |it: &BTreeMap<String, String>| {
                format!("{},{} {} {}", it["pay_period_start"], it["pay_period_end"], it["employee_id"], it["gross_pay"])
            };
            let found: Vec<String> = scratch.records("payroll", None).iter().map(record).collect();
            let line = |((period, person), pay): (Key, u32)| format!("{} E{person} {pay}00.00", PERIODS[period]);
            prop_assert_eq!(found, model.current().into_iter().map(line).collect::<Vec<_>>(), "after step {}", serial);
        }
        scratch.assert_sound();
    }
}
