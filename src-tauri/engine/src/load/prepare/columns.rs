//! Settles what a file's columns mean from its records: those among its first rows, and any later ones that show
//! something new.

use rust_decimal::Decimal;

use crate::ledger::stamp;
use crate::mapping::{self, FileColumns, Memory, Settled};
use crate::model::cells::Cells;
use crate::model::data::{ColumnAccount, ColumnUsage, DecimalMark, IngestOptions};
use crate::model::job::Job;
use crate::model::plan::Plan;
use crate::model::problem::Result;
use crate::model::types::RecordType;
use crate::model::values::{clean, read_number};
use crate::read::{Original, Row};
use crate::shape::{MappedFile, RowClassifier, Table};

/// A shaped table, as one type and source read it.
pub(crate) struct Columns<'a> {
    pub table: &'a Table,
    pub layout: &'a FileColumns,
    pub record_type: &'a RecordType,
    pub options: &'a IngestOptions,
    pub memory: Memory<'a>,
}

impl Columns<'_> {
    /// With `original`, a long file is read to its end if a later row could change anything.
    pub fn settle(&self, original: Option<&dyn Original>) -> Result<Settled> {
        let Self { table, layout, record_type, options, memory } = *self;
        let mut matching = mapping::match_fields(layout, record_type, options, memory)?;
        for by in matching.plan.settings.columns.left_out.values_mut().filter(|by| by.is_empty()) {
            *by = stamp(None).by;
        }
        let plan = Plan { inputs: matching.proposed.clone(), ..matching.plan.clone() };
        let classifier = RowClassifier::new(record_type, table, &plan);
        // Cells that have slipped into other columns prove nothing.
        let is_a_record = |row: &Row<'_>| {
            let has_slipped =
                row.unclosed_quote || row.cells.iter().skip(table.headers.len()).any(|cell| !cell.trim().is_empty());
            !has_slipped && classifier.set_aside(*row).is_none()
        };
        let cells = |row: Row<'_>| row.cells.iter().collect::<Cells>();
        let mut records: Vec<Cells> = table.sample.rows().filter(is_a_record).map(cells).collect();
        let layout = layout.with_rows(records.clone());
        let settled = mapping::settle(&layout, record_type, options, memory, matching.clone());

        let original = original.filter(|_| !table.is_all_in_sample && settled.matching.question.is_none());
        let watch = original.and_then(|_| mapping::watch(&layout, record_type, options, memory, &settled));
        let (Some(original), Some(mut watch)) = (original, watch) else { return Ok(settled) };
        table.read(original, &mut |batch, _| {
            records.extend(batch.rows().filter(|row| is_a_record(row) && watch.is_news(row.cells)).map(cells));
            Ok(())
        })?;
        Ok(mapping::settle(&layout.with_rows(records), record_type, options, memory, matching))
    }
}

/// Adds up each unexplained column over the rows that are read.
pub(super) fn add_up_unexplained(
    file: MappedFile<'_>,
    classifier: &RowClassifier,
    mark: Option<DecimalMark>,
    accounts: &mut [ColumnAccount],
    job: &Job,
) -> Result<()> {
    let unexplained = accounts.iter_mut().filter(|account| account.usage == ColumnUsage::Unexplained);
    let position = |name: &String| file.columns.iter().position(|column| column == name);
    let mut sums: Vec<_> = unexplained.filter_map(|it| Some((position(&it.column)?, Decimal::ZERO, it))).collect();
    if sums.is_empty() {
        return Ok(());
    }
    let convention = mark.and_then(DecimalMark::convention);
    file.table.read(file.original, &mut |batch, done| {
        for row in batch.rows().filter(|row| classifier.set_aside(*row).is_none()) {
            for (column, sum, _) in &mut sums {
                let readings = read_number(clean(row.cells.get(*column)), true);
                *sum = sum.saturating_add(
                    readings.sole().or(readings.under(convention)).or(readings.american).unwrap_or_default(),
                );
            }
        }
        job.step("Adding up the other columns", done, 1000)
    })?;
    for (_, sum, account) in sums {
        account.total = Some(format!("{:.2}", sum.round_dp(2)));
    }
    Ok(())
}
