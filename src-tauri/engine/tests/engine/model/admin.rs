//! The admin: what she can do, and what she remembers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use vouch_engine::view::*;
use vouch_engine::{Code, Job, Result};

use super::expectations::{self, Rows, only_these_change};
use super::payments::{self, PERIODS, Pay, Paycheck, sum};
use crate::payroll::{options, set};
use crate::scratch::Scratch;

/// What she says a file is. A number picks one of her loads.
#[derive(Debug, Clone, Copy)]
pub enum Answer {
    None,
    Correction,
    Replacement(usize),
    Adjustment,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Export {
    Plain,
    Layout,
    Masked,
    ToRead,
}

#[derive(Debug, Clone)]
pub enum Step {
    Load {
        rows: Rows,
        answer: Answer,
    },
    FixPay {
        load: usize,
        row: usize,
        hundreds: i64,
    },
    FixPerson {
        load: usize,
        row: usize,
        person: u8,
    },
    UndoFix(usize),
    Undo(usize),
    ExportLoad(usize, Export),
    ExportPeriod(usize, Export),
    /// She finds that one of her exports never reached the bank.
    NeverUploaded(usize),
    /// She writes this person a check for what is owed.
    PayByHand(u8),
    BackUp,
    Restore(usize),
}

/// A file that she loaded.
#[derive(Clone)]
struct Filed {
    id: String,
    /// Whose pay is on each row.
    rows: Vec<Paycheck>,
    /// All whom it or its fixes have spoken of, and the loads that it replaced.
    touches: BTreeSet<Paycheck>,
}

pub struct Admin {
    pub scratch: Scratch,
    loads: Vec<Filed>,
    /// Every load number that she has ever seen.
    numbers: BTreeSet<String>,
    /// The paychecks that she has ever fixed or adjusted, which a later file does not simply overwrite.
    special: BTreeSet<Paycheck>,
    /// By handover.
    payments: BTreeMap<String, Pay>,
    /// Each with her loads and the current pay at the time.
    backups: Vec<(PathBuf, Vec<Filed>, Pay)>,
    /// If her last change was a load or a fix: which step takes it back, for which load, and the pay before it.
    last_change: Option<(&'static str, String, Pay)>,
    serial: usize,
}

impl Admin {
    pub fn new() -> Self {
        let scratch = Scratch::new();
        let column =
            |name: &str| LayoutColumn { heading: name.into(), column: Some(name.into()), fixed: String::new() };
        let layout = Layout {
            name: "Bank".into(),
            record_type: "payroll".into(),
            columns: ["employee_id", "pay_period_start", "gross_pay"].map(column).into(),
            date_format: "YYYY-MM-DD".into(),
            delimiter: ",".into(),
            encoding: "utf-8".into(),
        };
        scratch.workspace.save_layout(&layout).unwrap();
        let (numbers, special, payments) = Default::default();
        Self {
            scratch,
            loads: Vec::new(),
            numbers,
            special,
            payments,
            backups: Vec::new(),
            last_change: None,
            serial: 0,
        }
    }

    pub fn current(&self) -> Pay {
        let mut csv = Vec::new();
        self.scratch.workspace.records(&HistoryQuery::default(), &mut csv).unwrap();
        payments::read(&csv)
    }

    fn owed(&self, query: &HistoryQuery) -> Pay {
        let mut csv = Vec::new();
        self.scratch.workspace.owed(query, &mut csv).unwrap();
        payments::read(&csv)
    }

    pub fn paid(&self) -> Pay {
        sum(self.payments.values())
    }

    pub fn paid_and_owed(&self) -> Pay {
        sum([&self.paid(), &self.owed(&HistoryQuery::default())])
    }

    fn pick(&self, pick: usize) -> Option<usize> {
        pick.checked_rem(self.loads.len())
    }

    /// A step that does not apply, or that Vouch refuses, must leave the current pay as it was.
    pub fn take(&mut self, step: &Step) {
        self.serial += 1;
        let before = self.current();
        if self.change(step, &before).is_none() {
            self.pay(step);
            assert_eq!(self.current(), before, "after {step:?}");
        }
    }

    /// None unless the step changed the loads.
    fn change(&mut self, step: &Step, before: &Pay) -> Option<()> {
        let (workspace, job) = (self.scratch.workspace.clone(), Job::default());
        let (reverse, id) = match *step {
            Step::Load { ref rows, answer } => ("undo", self.load(rows, answer, before)?),
            Step::FixPay { load, row, hundreds } => {
                ("unfix", self.fix(load, row, ("gross_pay", &format!("{hundreds}00")), None, before)?)
            }
            Step::FixPerson { load, row, person } => {
                ("unfix", self.fix(load, row, ("employee_id", &format!("E{person}")), Some(person), before)?)
            }
            Step::UndoFix(load) => {
                let id = &self.loads[self.pick(load)?].id.clone();
                done(workspace.undo_fix(id, &job))?;
                return self.after_reversal("unfix", id, before);
            }
            Step::Undo(load) => {
                let id = &self.loads[self.pick(load)?].id.clone();
                done(workspace.undo(id, "wrong file", &job))?;
                return self.after_reversal("undo", id, before);
            }
            Step::Restore(pick) => {
                let (file, loads, pay) = self.backups.get(pick.checked_rem(self.backups.len())?)?.clone();
                workspace.restore(&file, None, &job).unwrap();
                assert_eq!(self.current(), pay);
                (self.loads, self.last_change) = (loads, None);
                return Some(());
            }
            _ => return None,
        };
        self.last_change = Some((reverse, id, before.clone()));
        Some(())
    }

    fn load(&mut self, rows: &Rows, answer: Answer, before: &Pay) -> Option<String> {
        let mut text =
            "pay_period_start,pay_period_end,employee_id,gross_pay,hours_worked,tax_jurisdiction,Batch\n".to_owned();
        for (&(period, person), hundreds) in rows {
            let ((start, end), pay) = (PERIODS[period], hundreds.map_or("tbd".into(), |it| format!("{it}00")));
            text += &format!("{start},{end},E{person},{pay},1,TX,b{}\n", self.serial);
        }
        let (mut options, mut touches) = (options(), BTreeSet::from_iter(rows.keys().copied()));
        match answer {
            Answer::None => {}
            Answer::Correction => options.change.merge = true,
            Answer::Adjustment => options.change.adjustment = true,
            Answer::Replacement(pick) => {
                let replaced = &self.loads[self.pick(pick)?];
                options.change.replaces = Some(replaced.id.clone());
                touches.extend(&replaced.touches);
            }
        }
        let load = done(self.scratch.ingest(text, &options))?;
        assert!(self.numbers.insert(load.id.clone()), "load {} is not the first of that number", load.id);
        let after = self.current();
        only_these_change(before, &after, |paycheck| touches.contains(paycheck));
        if load.options.change.adjustment {
            self.special.extend(rows.keys());
        }
        match answer {
            Answer::Adjustment => expectations::rows_come_on_top(rows, before, &after),
            // Unasked, a file never changes anyone's stored pay.
            Answer::None => {
                only_these_change(before, &after, |it| !before.contains_key(it) || self.special.contains(it))
            }
            Answer::Correction => only_these_change(before, &after, |it| {
                rows.get(it).is_some_and(Option::is_some) || self.special.contains(it)
            }),
            Answer::Replacement(_) => {}
        }
        expectations::rows_stand(rows, &after, |paycheck| self.special.contains(paycheck));
        self.loads.push(Filed { id: load.id.clone(), rows: rows.keys().copied().collect(), touches });
        Some(load.id)
    }

    /// `moves_to` is the person whom a changed id names.
    fn fix(
        &mut self,
        load: usize,
        row: usize,
        (field, value): (&str, &str),
        moves_to: Option<u8>,
        before: &Pay,
    ) -> Option<String> {
        let load = self.pick(load)?;
        let filed = &mut self.loads[load];
        let row = row % filed.rows.len();
        done(self.scratch.mend(&FixRequest { merge: true, ..set(&filed.id, row as u64 + 2, field, value) }))?;
        let (period, _) = filed.rows[row];
        filed.touches.extend(moves_to.map(|person| (period, person)));
        let (id, touches) = (filed.id.clone(), filed.touches.clone());
        self.special.extend(touches.iter().filter(|(other, _)| *other == period));
        only_these_change(before, &self.current(), |it| touches.contains(it) && (it.0 == period || moves_to.is_some()));
        Some(id)
    }

    /// Taking back her last change brings back the very figures that she had. Any other touches only that load's people.
    fn after_reversal(&mut self, reversal: &str, id: &str, before: &Pay) -> Option<()> {
        match self.last_change.take() {
            Some((reverse, last, pay)) if reverse == reversal && last == id => assert_eq!(self.current(), pay),
            _ => {
                let filed = self.loads.iter().find(|filed| filed.id == id)?;
                only_these_change(before, &self.current(), |paycheck| filed.touches.contains(paycheck));
            }
        }
        Some(())
    }

    fn pay(&mut self, step: &Step) -> Option<()> {
        let (workspace, job) = (self.scratch.workspace.clone(), Job::default());
        match *step {
            Step::ExportLoad(load, export) => {
                let id = self.loads[self.pick(load)?].id.clone();
                self.export(export, |options| workspace.export(&id, options, &job));
            }
            Step::ExportPeriod(period, export) => {
                let (from, to) = PERIODS[period];
                let query = HistoryQuery { from: Some(from.into()), to: Some(to.into()), ..HistoryQuery::default() };
                self.export(export, |options| match export {
                    Export::ToRead => workspace.export_period_to_read(&query, options, &job),
                    _ => workspace.export_period(&query, options, &job),
                });
            }
            Step::NeverUploaded(pick) => {
                let handover = self.payments.keys().nth(pick.checked_rem(self.payments.len())?)?.clone();
                workspace.take_back_handover(&handover, "never uploaded").unwrap();
                self.payments.remove(&handover);
            }
            Step::PayByHand(person) => {
                let query = HistoryQuery { employee: Some(format!("E{person}")), ..HistoryQuery::default() };
                let owed = self.owed(&query);
                let handover = done(workspace.write_off(&WriteOff {
                    query,
                    reason: "paid by check".into(),
                    ..WriteOff::default()
                }))?;
                self.payments.insert(handover, owed);
            }
            Step::BackUp => {
                let file = self.scratch.path(&format!("{}.vouch", self.serial));
                workspace.backup(&file, &job).unwrap();
                self.backups.push((file, self.loads.clone(), self.current()));
            }
            _ => {}
        }
        Some(())
    }

    /// She pays from the differences if there are any, and otherwise from the records, unless a warning says not to.
    fn export(&mut self, export: Export, write: impl FnOnce(&ExportOptions) -> Result<Exported>) -> Option<()> {
        self.serial += 1;
        let options = ExportOptions {
            folder: self.scratch.path(&format!("out{}", self.serial)).display().to_string(),
            layouts: Vec::from_iter((export == Export::Layout).then(|| "Bank".into())),
            mask: export == Export::Masked,
            ..ExportOptions::default()
        };
        let Exported { folder, warnings, pay_from, .. } = done(write(&options))?;
        if options.mask
            || export == Export::ToRead
            || warnings.iter().any(|warning| warning.contains("Nothing more is owed"))
        {
            assert_eq!(pay_from, None);
            return None;
        }
        let names = if export == Export::Layout {
            ["Bank (differences).csv", "Bank.csv"]
        } else {
            ["changes.csv", "canonical.csv"]
        };
        let pay = names.into_iter().find_map(|name| payments::read_file(&folder, name))?;
        assert_eq!(pay, pay_from.and_then(|name| payments::read_file(&folder, &name)).unwrap_or_default());
        if !pay.is_empty() {
            let handovers = self.scratch.workspace.handovers().unwrap();
            let handover = handovers.into_iter().find(|handover| handover.folder.as_ref() == Some(&folder));
            assert_eq!(self.payments.insert(handover.expect("a handover").id, pay), None);
        }
        Some(())
    }

    /// She exports what History shows as owed or not exported, until it shows nothing.
    pub fn settle_up(&mut self) {
        let (workspace, job) = (self.scratch.workspace.clone(), Job::default());
        // One export may turn another load's first payment into a difference, but no load needs a second.
        for _ in 0..=self.numbers.len() {
            let Some(difference) = workspace.unpaid_differences(None).unwrap().pop() else { break };
            let Period { start, end } = difference.period.unwrap();
            let query = HistoryQuery { from: Some(start), to: Some(end), ..HistoryQuery::default() };
            self.export(Export::Plain, |options| match &difference.load {
                Some(load) => workspace.export(load, options, &job),
                None => workspace.export_period(&query, options, &job),
            });
        }
        assert_eq!(workspace.unpaid_differences(None).unwrap(), []);
        for load in workspace.loads(&HistoryQuery::default()).unwrap() {
            if load.status == LoadStatus::Loaded && !load.exported {
                self.export(Export::Plain, |options| workspace.export(&load.id, options, &job));
            }
        }
        assert_eq!(self.owed(&HistoryQuery::default()), Pay::new());
    }
}

/// None for a question or a refusal. Anything else that goes wrong is a fault.
fn done<T>(result: Result<T>) -> Option<T> {
    let expected = [Code::ChangesRecords, Code::Superseded, Code::Usage, Code::NotFound];
    result.inspect_err(|problem| assert!(expected.contains(&problem.code), "{problem:?}")).ok()
}
