//! Tests of whole rows. A file here is lines of cells with `|` between them, headed by the fields' own names.

mod evidence;
mod payroll;
mod types;

use std::fmt::Write;
use std::sync::Arc;

use super::{Checked, Edits, Evidence, Formats, Validator};
use crate::mapping::{Input, Plan};
use crate::model::cells::Cells;
use crate::model::data::{Settings, TableKind};
use crate::model::problem::Result;
use crate::model::types::RecordType;
use crate::read::{CellKind, Row};
use crate::rules::Tables;
use crate::rules::tests::tables;

const PAYROLL: &str = "employee_id|pay_period_start|pay_period_end|gross_pay|hours_worked|tax_jurisdiction";
const RULES: &str = "rule_id,level,state,locality,effective_start,effective_end,minimum_wage
    FED,federal,US,,2009-07-24,,7.25
    CA-25,state,CA,,2025-01-01,,16.50
    ON-25,state,ON,,2025-01-01,,17.20
    SEA-25,municipal,WA,Seattle,2025-01-01,2026-01-01,20.76";

struct File {
    record_type: Arc<RecordType>,
    plan: Plan,
    lines: Vec<Cells>,
    /// The same for every row.
    kinds: Vec<CellKind>,
    saved: Settings,
    tables: Arc<Tables>,
}

impl File {
    fn new(record_type: &Arc<RecordType>, headings: &str, lines: &[&str]) -> Self {
        let headers: Vec<String> = headings.split('|').map(str::to_owned).collect();
        let column = |name: &String| headers.iter().position(|heading| heading == name);
        let inputs = record_type
            .fields()
            .iter()
            .map(|field| column(&field.name).map_or(Input::None, |at| Input::Columns(vec![at])));
        Self {
            record_type: record_type.clone(),
            plan: Plan { inputs: inputs.collect(), headers, ..Plan::default() },
            lines: lines.iter().map(|line| line.split('|').collect()).collect(),
            kinds: Vec::new(),
            saved: Settings::default(),
            tables: Arc::new(tables(&[(TableKind::Rules, RULES)])),
        }
    }

    /// `more` are the headings after the six required ones.
    fn payroll(more: &str, lines: &[&str]) -> Self {
        Self::new(&RecordType::built_in()[0], &format!("{PAYROLL}{more}"), lines)
    }

    fn feed(mut self, field: &str, input: Input) -> Self {
        self.plan.inputs[self.record_type.position(field).unwrap()] = input;
        self
    }

    fn row(&self, at: usize) -> Row<'_> {
        Row { index: at as u64 + 2, cells: self.lines[at].line(), kinds: &self.kinds, ..Row::default() }
    }

    fn formats(&self) -> Result<Formats> {
        let mut evidence = Evidence::new(&self.record_type, &self.plan);
        (0..self.lines.len()).for_each(|at| evidence.observe(self.row(at)));
        evidence.settle(&self.plan.settings, &self.saved)
    }

    fn validator(&self) -> Result<Validator> {
        Validator::new(self.record_type.clone(), &self.plan, &self.formats()?, self.tables.clone(), false)
    }

    /// With one validator and one buffer, as a load does it.
    fn check(&self) -> Vec<Checked> {
        let (mut validator, mut checked) = (self.validator().unwrap(), Checked::default());
        let check = |at| {
            validator.check(self.row(at), None, &mut checked);
            checked.clone()
        };
        (0..self.lines.len()).map(check).collect()
    }

    fn fix(&self, at: usize, values: &[(&str, &str)]) -> Checked {
        let values = values.iter().map(|&(field, value)| (field.into(), value.into())).collect();
        let mut checked = Checked::default();
        self.validator().unwrap().check(self.row(at), Some(&Edits { values, adjustment: false }), &mut checked);
        checked
    }

    /// The row's codes if it has faults, and else the values of `fields`.
    fn outcome(&self, checked: &Checked, fields: &str) -> String {
        assert_eq!(checked.values.len(), self.record_type.columns.len());
        if !checked.faults.is_empty() {
            return checked.faults.iter().map(|fault| fault.code.as_str()).collect::<Vec<_>>().join(" ");
        }
        let value = |name| checked.values.line().get(self.record_type.position(name).unwrap());
        fields.split('|').map(value).collect::<Vec<_>>().join("|")
    }

    fn outcomes(&self, fields: &str) -> Vec<String> {
        self.check().iter().map(|checked| self.outcome(checked, fields)).collect()
    }

    fn messages(&self) -> String {
        let mut text = String::new();
        for (checked, row) in self.check().iter().zip(2..) {
            for fault in &checked.faults {
                writeln!(text, "{row} {} {:?} {}", fault.code.as_str(), fault.columns, fault.message).unwrap();
            }
        }
        text
    }
}
