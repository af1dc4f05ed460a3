//! The report of a period's export: its totals, and the loads that its records came from.

use serde_json::json;

use super::document::{Cell, Document, Notice, Section, Style, Tone, figures, words};
use super::keeping::{Keeping, merged};
use super::money;
use crate::export::current::Selection;
use crate::export::folder::Contents;
use crate::export::period_totals::{PeriodTotals, Subtotal};
use crate::export::staging::Output;
use crate::export::wording;
use crate::export::workbook::Summary;
use crate::ledger::Ledger;
use crate::model::data::{Load, TypeInfo};
use crate::model::problem::Result;
use crate::model::values::mask_text;

pub(in crate::export) struct PeriodReport<'a> {
    selection: &'a Selection<'a>,
    tally: &'a PeriodTotals,
    info: TypeInfo,
    keeping: Keeping,
    paid_warning: Option<String>,
    /// The files that are written beside it.
    pub outputs: Vec<Output>,
}

impl<'a> PeriodReport<'a> {
    pub fn gather(
        ledger: &Ledger,
        selection: &'a Selection<'a>,
        tally: &'a PeriodTotals,
        paid_warning: Option<String>,
    ) -> Result<Self> {
        let days = tally.loads.iter().map(|load| &load.begun.at).chain(tally.subtotals.iter().map(|it| &it.period_end));
        let keeping = Keeping::gather(ledger, days)?;
        Ok(Self { selection, tally, info: selection.record_type.info(), keeping, paid_warning, outputs: Vec::new() })
    }

    /// What the totals leave out, or take in, that a person may not expect.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.paid_warning.clone());
        for load in &self.tally.loads {
            let waiting = load.rows.quarantined.saturating_sub(load.rows.dismissed);
            if waiting > 0 && load.superseded_by.is_empty() {
                let rows = wording::counted(waiting, "quarantined row, which is", "quarantined rows, which are");
                warnings.push(format!("Load {} has {rows} not in this export.", load.id));
            }
        }
        let (from, to) = (self.selection.from.as_ref(), self.selection.to.as_ref());
        let reaches_out = |it: &&Subtotal| {
            from.is_some_and(|from| &it.period_start < from) || to.is_some_and(|to| &it.period_end > to)
        };
        for line in self.tally.subtotals.iter().filter(|_| self.info.pays_people).filter(reaches_out) {
            let Subtotal { source, period_start, period_end, .. } = line;
            warnings.push(format!(
                "The period {period_start} to {period_end} of {source} reaches outside the dates asked for, and is exported whole."
            ));
        }
        warnings.dedup();
        warnings
    }

    fn title(&self) -> String {
        format!("{}, {}", self.info.title, wording::days(self.selection.from.as_deref(), self.selection.to.as_deref()))
    }

    fn sources(&self) -> String {
        let mut sources: Vec<&str> = self.tally.subtotals.iter().map(|line| line.source.as_str()).collect();
        sources.dedup();
        wording::list(&sources)
    }

    fn figures(&self) -> Vec<(String, String)> {
        let records = (wording::capital(&self.info.plural), self.tally.records.to_string());
        std::iter::once(records).chain(money::labelled(&self.selection.record_type, &self.tally.totals)).collect()
    }

    pub fn document(&self) -> Document {
        let mut totals = Section::new("Totals by source");
        let line = |it: &'a Subtotal| {
            let run = if self.info.pays_people {
                format!("{} to {}, {}", it.period_start, it.period_end, it.run)
            } else {
                String::new()
            };
            (vec![Cell::styled(Style::Strong, &it.source).detail(run), Cell::count(it.records)], &it.totals)
        };
        let mut lines: Vec<_> = self.tally.subtotals.iter().map(line).collect();
        lines.push((vec!["Total".into(), Cell::count(self.tally.records)], &self.tally.totals));
        let leading = || vec![words("Source"), figures(wording::capital(&self.info.plural))];
        money::add_totals(&self.selection.record_type, &leading, &lines, &mut totals);

        let mut loads = Section::new("The loads that they came from");
        let row = |load: &Load| {
            let file = Cell::from(mask_text(&load.file.name)).detail(format!("SHA-256 {}", load.file.sha256));
            vec![load.id.as_str().into(), load.source.as_str().into(), file]
        };
        loads.table([words("Load"), words("Source"), words("File")], self.tally.loads.iter().map(row));
        let mut audit = Section::new("Audit trail");
        self.keeping.add_to(&mut audit, &self.outputs);
        let notice = |text| Notice { tone: Tone::Warning, title: "Check before you use it".into(), text };
        Document {
            kind: "Period export",
            title: self.title(),
            subtitle: self.sources(),
            status: (Tone::Good, "Current records".into()),
            notices: Some(self.warnings().join("\n")).filter(|text| !text.is_empty()).map(notice).into_iter().collect(),
            figures: self.figures().into_iter().map(|(label, value)| (label, wording::amount(&value))).collect(),
            sections: vec![totals, loads, audit],
        }
    }

    /// The first sheet of the workbook.
    pub fn summary(&self) -> Summary {
        let loads: Vec<&str> = self.tally.loads.iter().map(|load| load.id.as_str()).collect();
        let facts = vec![("Sources".into(), self.sources()), ("Loads".into(), wording::list(&loads))];
        Summary { title: self.title(), warnings: self.warnings(), figures: self.figures(), facts }
    }

    pub fn json(&self, export: &Contents) -> String {
        let load = |it: &Load| json!({ "load_id": it.id, "source": it.source, "file_sha256": it.file.sha256 });
        let period = json!({
            "record_type": self.info.name, "from": self.selection.from, "to": self.selection.to,
            "records": self.tally.records, "totals": self.tally.totals, "subtotals": self.tally.subtotals,
            "loads": self.tally.loads.iter().map(load).collect::<Vec<_>>(), "warnings": self.warnings(), "export": export,
        });
        merged([self.keeping.json(), period])
    }
}
