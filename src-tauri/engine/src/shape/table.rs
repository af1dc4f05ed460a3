//! A file as a plain table: one row of headings, and lines below it.

use std::io::{self, Write};
use std::sync::Arc;

use super::headings::Headings;
use super::outline::{Cache, KnownDays, Outline, misfit};
use super::sheets::{self, Stack};
use super::steps::chain::Chain;
use super::steps::registry::{Phase, STEPS, definition};
use super::steps::step::{LineLayout, Need};
use crate::model::data::{Origin, PagePicture, ReadOptions, Reading, ShapeStep, SheetChoice, StepInfo};
use crate::model::headings::Phrase;
use crate::model::job::Job;
use crate::model::line_id::LineId;
use crate::model::problem::{Problem, Result};
use crate::model::relay::relay;
use crate::model::rows::Mark;
use crate::read::{Batch, Ending, Extent, Grid, IsHeading, Original, PageChoice, Row, empty, reading};

/// How many lines [`Table::sample`] has when the file has more.
const SAMPLE_LINES: usize = 200;
/// A wider table is no report of lines, and is not searched for their shapes.
const MOST_COLUMNS: usize = 400;
/// How far reading may run ahead. A batch is about a mebibyte at most.
const WAITING_BATCHES: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Table {
    /// The grid's readings, then `sheet` if it has several, `header_row`, and a `shape` for each step.
    pub readings: Vec<Reading>,
    pub sheets: Vec<String>,
    /// The sheets that a person chose, now or for an earlier file.
    pub sheet_choice: Option<SheetChoice>,
    /// The last row above the lines, which is 0 if they begin at once.
    pub header_row: u64,
    /// As written, with two-row headings joined. The empty heading after a trailing delimiter is kept.
    pub headers: Vec<String>,
    /// Every row above the lines other than the heading row itself, blank ones and a `sep=` line too.
    pub titles: Batch,
    /// The first lines, without those that a step has set aside.
    pub sample: Batch,
    pub is_all_in_sample: bool,
    /// Up to five rows with text outside ASCII, from what detection saw.
    pub accented: Batch,
    grid: Arc<Grid>,
    extent: Extent,
    stack: Stack,
    stages: Vec<Stage>,
    /// After the last step.
    outline: Arc<Outline>,
}

/// One step of a table's shape, with what it was fitted to.
#[derive(Debug, Clone)]
struct Stage {
    info: StepInfo,
    input: Arc<Outline>,
}

impl Table {
    /// Finds the sheet and the headings, and applies no step. Quick whatever the file's size. `is_heading` says whether
    /// a cell is a heading that the caller knows. A file of headings alone is fine here.
    pub fn detect(original: &dyn Original, options: &ReadOptions, is_heading: IsHeading<'_>) -> Result<Self> {
        Self::detect_as_before(original, options, None, is_heading)
    }

    /// The same, with the sheets that were chosen for an earlier file.
    pub fn detect_as_before(
        original: &dyn Original,
        options: &ReadOptions,
        earlier: Option<&SheetChoice>,
        is_heading: IsHeading<'_>,
    ) -> Result<Self> {
        let grid = Grid::open(original, options, is_heading)?;
        let (mut readings, mut names) = (grid.readings.clone(), Vec::new());
        let (mut stack, mut sheet_choice) = (Stack::default(), None);
        let (sheet, mut headings) = if grid.is_delimited() {
            let headings =
                Headings::find(&grid.sheets[0].head.rows, options.header_row, is_heading)?.ok_or_else(empty)?;
            // A separator that was chosen, even wrongly, still gets its preview.
            if options.delimiter.is_none() {
                headings.require_columns(is_heading)?;
            }
            (0, headings)
        } else {
            let mut chosen = sheets::choose(&grid.sheets, options, earlier, is_heading)?;
            if grid.has_named_sheets() {
                readings.push(chosen.reading);
                names = grid.sheets.iter().map(|sheet| sheet.name.clone()).collect();
                sheet_choice = chosen.choice;
            }
            stack = Stack::new(&grid, chosen.index, &mut chosen.headings, chosen.later);
            (chosen.index, chosen.headings)
        };
        let head = Arc::new(stack.head(&grid, sheet));
        let below = || head.rows.rows().filter(|row| row.index > headings.row);
        if !grid.is_delimited() {
            // A column with values and no heading is still a column, and must not make its rows look too long.
            let width = below().map(|row| row.cells.len()).fold(headings.names.len(), usize::max);
            headings.names.resize(width, String::new());
        }
        let width = headings.names.len();
        let least_cells = headings.names.iter().rposition(|name| !name.trim().is_empty()).map_or(0, |at| at + 1);
        let outline = Outline {
            header_row: headings.row,
            best_headings_row: headings.displaced.unwrap_or(headings.row),
            known_headings: headings.known,
            phrases: headings.names.iter().map(|name| Phrase::new(name)).collect(),
            titles: head.rows.rows().filter(|row| row.index < headings.row).collect(),
            lines: padded(below(), width),
            headers: headings.names,
            head,
            given_days: KnownDays::default(),
            cache: Cache::default(),
        };
        readings.push(headings.reading);
        let extent = Extent { sheet, after: outline.header_row, width, least_cells };
        Ok(Self {
            readings,
            sheets: names,
            sheet_choice,
            stack,
            ..Self::of(Arc::new(grid), extent, Vec::new(), outline)
        })
    }

    fn of(grid: Arc<Grid>, extent: Extent, stages: Vec<Stage>, outline: Outline) -> Self {
        let mut lines = outline.lines.rows().filter(|row| matches!(row.mark, None | Some(Mark::Record)));
        let sample = lines.by_ref().take(SAMPLE_LINES).collect();
        let is_all_in_sample = outline.head.is_whole && lines.next().is_none();
        drop(lines);
        Self {
            readings: Vec::new(),
            sheets: Vec::new(),
            sheet_choice: None,
            stack: Stack::default(),
            header_row: outline.header_row,
            headers: outline.headers.clone(),
            titles: outline.titles.clone(),
            sample,
            is_all_in_sample,
            accented: outline.head.rows.rows().filter(|row| !row.cells.joined().is_ascii()).take(5).collect(),
            grid,
            extent,
            stages,
            outline: Arc::new(outline),
        }
    }

    /// Tells the steps that follow which days a person has said that the file is about.
    pub fn about(mut self, days: KnownDays) -> Self {
        Arc::make_mut(&mut self.outline).given_days = days;
        self
    }

    /// The table under a shape, whose steps may be in any order.
    pub fn shaped(&self, steps: &[ShapeStep], origin: Origin) -> Result<Self> {
        let mut steps: Vec<&ShapeStep> = steps.iter().collect();
        steps.sort_by_key(|step| definition(step.kind).phase);
        steps.into_iter().try_fold(self.clone(), |table, step| table.with_step(step, origin))
    }

    /// Fails with `ERR_SHAPE` if the step does not fit the file.
    pub fn with_step(&self, step: &ShapeStep, origin: Origin) -> Result<Self> {
        let (definition, input) = (definition(step.kind), &self.outline);
        if let Some(last) = self.stages.last().filter(|_| !self.can_take(definition.phase)) {
            return Err(misfit(format!(
                "\"{}\" and \"{}\" cannot both apply to one file.",
                last.info.title, definition.title
            )));
        }
        let mut fitted = (definition.fit)(step, input)?;
        let (headers, layout) = (fitted.headers.clone(), fitted.layout);
        let info = StepInfo {
            step: fitted.step.clone(),
            title: definition.title.into(),
            evidence: fitted.evidence.clone(),
            headings: input.names(),
        };
        let mut readings = self.readings.clone();
        let (mut extent, mut titles, mut rows) = (self.extent, input.titles.clone(), input.lines.clone());
        if let Some(after) = fitted.starts_after {
            readings.retain(|reading| reading.setting != "header_row");
            let least_cells = if layout == LineLayout::SameColumns { extent.least_cells } else { 0 };
            extent = Extent { after, least_cells, ..extent };
            titles = input.head.rows.rows().filter(|row| row.index <= after).collect();
            rows = padded(input.head.rows.rows().filter(|row| row.index > after), extent.width);
        }
        if layout == LineLayout::SplitRows {
            titles = titles.rows().map(|row| Row { index: LineId::split(row.index, None).number(), ..row }).collect();
        }
        if fitted.looks_ahead {
            rows.rows().filter(|row| row.mark.is_none()).for_each(|row| fitted.reshaper.look_ahead(row));
        }
        let (mut chain, mut lines) = (Chain::default(), Batch::default());
        chain.push(fitted);
        let keep = &mut |batch: Batch| {
            batch.rows().for_each(|line| lines.push(line));
            Ok(())
        };
        chain.take(rows, keep).and_then(|()| chain.finish(keep))?;

        let name = serde_json::to_value(step.kind).unwrap_or_default();
        readings.push(reading("shape", &info.title, name.as_str().unwrap_or_default(), origin, &info.evidence));
        let outline = Outline {
            head: input.head.clone(),
            header_row: extent.after,
            best_headings_row: extent.after,
            known_headings: input.known_headings,
            phrases: headers.iter().map(|name| Phrase::new(name)).collect(),
            headers,
            titles,
            lines,
            given_days: input.given_days.clone(),
            cache: Cache::default(),
        };
        let stages = self.stages.iter().cloned().chain([Stage { info, input: input.clone() }]).collect();
        Ok(Self {
            readings,
            sheets: self.sheets.clone(),
            sheet_choice: self.sheet_choice.clone(),
            stack: self.stack.clone(),
            ..Self::of(self.grid.clone(), extent, stages, outline)
        })
    }

    fn can_take(&self, phase: Phase) -> bool {
        let last = self.stages.last().map(|stage| definition(stage.info.step.kind).phase);
        last.is_none_or(|last| last != Phase::Whole && last < phase)
    }

    /// The further steps whose signs the first lines show, in the order in which they would apply.
    pub fn recognised_steps(&self) -> Vec<(ShapeStep, Need)> {
        let possible = STEPS.iter().filter(|definition| {
            self.can_take(definition.phase)
                && (self.headers.len() <= MOST_COLUMNS || definition.phase <= Phase::Headings)
        });
        let step = |kind| ShapeStep { kind, ..ShapeStep::default() };
        possible
            .filter_map(|definition| Some((step(definition.kind), (definition.recognise)(&self.outline)?)))
            .collect()
    }

    pub fn steps(&self) -> impl Iterator<Item = &StepInfo> {
        self.stages.iter().map(|stage| &stage.info)
    }

    /// The file's first rows before any step.
    pub fn first_rows(&self) -> &Batch {
        &self.outline.head.rows
    }

    pub fn is_printed(&self) -> bool {
        self.grid.is_printed()
    }

    /// None unless the file is a PDF or a printed text.
    pub fn page(&self, original: &dyn Original, choice: PageChoice) -> Result<Option<PagePicture>> {
        self.grid.page(original, choice)
    }

    /// Hands over every line, blank and set-aside ones too, with the fraction read so far in thousandths.
    pub fn read(&self, original: &dyn Original, take: &mut dyn FnMut(Batch, u64) -> Result<()>) -> Result<Ending> {
        self.read_through(&self.stages, original, take)
    }

    fn read_through(
        &self,
        stages: &[Stage],
        original: &dyn Original,
        take: &mut dyn FnMut(Batch, u64) -> Result<()>,
    ) -> Result<Ending> {
        let mut chain = Chain::default();
        for (earlier, stage) in stages.iter().enumerate() {
            let mut fitted = (definition(stage.info.step.kind).fit)(&stage.info.step, &stage.input)?;
            if fitted.looks_ahead {
                self.read_through(&stages[..earlier], original, &mut |batch, _| {
                    batch.rows().filter(|row| row.mark.is_none()).for_each(|row| fitted.reshaper.look_ahead(row));
                    // An empty batch lets the caller cancel.
                    take(Batch::default(), 0)
                })?;
            }
            chain.push(fitted);
        }
        let sink = &mut |rows, done| chain.take(rows, &mut |lines| take(lines, done)).map(|()| true);
        let ending = self.stack.scan(&self.grid, original, self.extent, sink)?;
        chain.finish(&mut |lines| take(lines, 1000))?;
        Ok(ending)
    }

    /// The same as a step of a job, while the next lines are read on another thread.
    pub fn each_batch(
        &self,
        original: &dyn Original,
        job: &Job,
        step: &str,
        mut take: impl FnMut(&Batch) -> Result<()>,
    ) -> Result<Ending> {
        relay(
            WAITING_BATCHES,
            |pass| self.read(original, &mut |batch, done| pass((batch, done))),
            |(batch, done): (Batch, u64)| take(&batch).and_then(|()| job.step(step, done, 1000)),
        )
    }
}

/// A workbook's rows are as wide as the table. A text's are left as they are, since a short one is a fault.
fn padded<'a>(rows: impl Iterator<Item = Row<'a>>, width: usize) -> Batch {
    let mut batch = Batch::default();
    rows.for_each(|row| batch.push_padded(row, if row.kinds.is_empty() { 0 } else { width }));
    batch
}

/// Writes the headings and every row that is not blank as UTF-8 comma CSV, with the values untouched.
pub(crate) fn write_csv(table: &Table, original: &dyn Original, out: &mut dyn Write) -> Result<Ending> {
    let failed = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => Problem::from(error),
        other => Problem::from(io::Error::other(format!("{other:?}"))),
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(out);
    writer.write_record(&table.headers).map_err(failed)?;
    let ending = table.read(original, &mut |batch, _| {
        batch
            .rows()
            .filter(|row| !row.is_blank())
            .try_for_each(|row| writer.write_record(row.cells.iter()).map_err(failed))
    })?;
    writer.flush()?;
    Ok(ending)
}
