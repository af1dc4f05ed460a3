//! Finds a JSON file's lists of records and their headings, and hands over their rows.

use std::collections::HashMap;

use encoding_rs::Encoding;

use super::flatten::{Cell, RowLists};
use super::keys;
use super::parser::{self, Found};
use super::value::{Scalar, Value};
use crate::model::data::{Origin, Reading};
use crate::model::problem::Result;
use crate::model::rows::{Batch, CellKind};
use crate::read::encoding::Decoded;
use crate::read::head::{Head, Sheet};
use crate::read::scan::{Ending, Sink, reading, thousandths};
use crate::read::{Original, limits};

/// How many records of a list decide what its rows are.
const SAMPLE: usize = 200;
/// A first value that runs on past this much text is taken for the whole document.
const OPENING: usize = 1 << 20;

#[derive(Debug)]
pub(in crate::read) struct Json {
    encoding: &'static Encoding,
    is_series: bool,
    /// The scalars outside the lists, each with its heading. Quantities, such as a total, are titles above the
    /// headings. The rest, such as the period, are columns.
    titles: Vec<(String, Scalar)>,
    constants: Vec<(String, Scalar)>,
    tables: Vec<Table>,
}

/// One list of records.
#[derive(Debug, Default)]
struct Table {
    path: Vec<String>,
    /// The first records, until `row_lists` is chosen by them.
    sample: Vec<Value>,
    row_lists: Option<RowLists>,
    columns: Columns,
    /// Its records are lists, so their cells have no keys. Its headings are then its first row, or `names`.
    is_positional: bool,
    names: Vec<String>,
}

#[derive(Debug, Default)]
struct Columns {
    headings: Vec<String>,
    /// A heading that a row has twice has two columns.
    by_heading: HashMap<String, Vec<usize>>,
}

impl Columns {
    fn add(&mut self, row: &[Cell<'_>]) -> Result<()> {
        let mut is_taken = vec![false; self.headings.len() + row.len()];
        for cell in row {
            let column = self.free_column(&cell.heading, |column| is_taken[column]).unwrap_or_else(|| {
                self.by_heading.entry(cell.heading.clone()).or_default().push(self.headings.len());
                self.headings.push(cell.heading.clone());
                self.headings.len() - 1
            });
            is_taken[column] = true;
            if self.headings.len() > limits::COLUMNS {
                return Err(limits::too_many_keys());
            }
        }
        Ok(())
    }

    fn free_column(&self, heading: &str, is_taken: impl Fn(usize) -> bool) -> Option<usize> {
        self.by_heading.get(heading)?.iter().copied().find(|&column| !is_taken(column))
    }

    fn arrange<'a>(&self, row: &[Cell<'a>]) -> Vec<Option<&'a Scalar>> {
        let mut arranged: Vec<Option<Option<&Scalar>>> = vec![None; self.headings.len()];
        for cell in row {
            if let Some(column) = self.free_column(&cell.heading, |column| arranged[column].is_some()) {
                arranged[column] = Some(cell.scalar);
            }
        }
        arranged.into_iter().map(Option::flatten).collect()
    }
}

impl Table {
    fn key(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    fn add(&mut self, record: Value) -> Result<()> {
        match &self.row_lists {
            Some(lists) => {
                let key = self.path.last().map_or("", String::as_str);
                lists.each_row(&record, key, &mut |row| self.columns.add(row))
            }
            None => {
                self.sample.push(record);
                if self.sample.len() == SAMPLE { self.settle() } else { Ok(()) }
            }
        }
    }

    /// Ends the sample.
    fn settle(&mut self) -> Result<()> {
        if self.row_lists.is_none() {
            self.is_positional = self.sample.iter().all(|record| matches!(record, Value::List(_)));
            self.row_lists = Some(RowLists::choose(&self.sample));
        }
        std::mem::take(&mut self.sample).into_iter().try_for_each(|record| self.add(record))
    }

    /// Its items, if it is only a short list of texts or numbers.
    fn scalars(&self) -> Option<Vec<&Scalar>> {
        let scalars = self.sample.iter().map(|item| match item {
            Value::Scalar(scalar) => Some(scalar),
            _ => None,
        });
        scalars.collect::<Option<_>>().filter(|_| self.row_lists.is_none())
    }
}

impl Json {
    /// None if the text is not JSON. Any record may have a key that no other has, so the whole file is read.
    pub fn open(original: &dyn Original, encoding: &'static Encoding) -> Result<Option<Self>> {
        let (mut decoded, mut opening) = (Decoded::new(original, encoding)?, String::new());
        decoded.fill(&mut opening, 1)?;
        if opening.trim_start().starts_with(['{', '[']) {
            decoded.fill(&mut opening, OPENING)?;
        }
        let Some(is_series) = parser::is_series(&opening) else { return Ok(None) };
        let mut json = Self { encoding, is_series, titles: Vec::new(), constants: Vec::new(), tables: Vec::new() };
        let (mut envelope, mut tables) = (Vec::new(), Vec::<Table>::new());
        json.parse(original, &mut |Found { path, value, is_in_a_list, .. }| {
            match value {
                Value::Scalar(scalar) if !is_in_a_list => envelope.push((path.to_vec(), scalar)),
                record => {
                    let at = tables.iter().rposition(|table| table.path == path).unwrap_or_else(|| {
                        tables.push(Table { path: path.to_vec(), ..Table::default() });
                        tables.len() - 1
                    });
                    tables[at].add(record)?;
                }
            }
            let is_within_limits = envelope.len() <= limits::COLUMNS && tables.len() <= limits::SHEETS;
            if is_within_limits { Ok(true) } else { Err(limits::too_many_keys()) }
        })?;
        let (plain_lists, tables): (Vec<Table>, _) = tables.into_iter().partition(|table| table.scalars().is_some());
        json.tables = tables;
        for table in &mut json.tables {
            table.settle()?;
            let mut lists = plain_lists.iter().filter_map(Table::scalars);
            let names = lists.find(|names| table.is_positional && names.len() == table.columns.headings.len());
            table.names = names.into_iter().flatten().map(|name| name.text.clone()).collect();
        }
        json.sort_envelope(envelope);
        Ok(Some(json))
    }

    fn sort_envelope(&mut self, envelope: Vec<(Vec<String>, Scalar)>) {
        for (path, scalar) in envelope {
            let Some((key, owners)) = path.split_last() else { continue };
            let mut parts: Vec<&str> = owners.iter().map(String::as_str).filter(|it| !keys::is_wrapper(it)).collect();
            if parts.is_empty() && keys::is_generic(key) && !self.tables.is_empty() {
                parts.push("report");
            }
            parts.push(key);
            let is_a_title = keys::is_quantity(key, &scalar) && !self.tables.is_empty();
            if is_a_title { &mut self.titles } else { &mut self.constants }.push((parts.join("."), scalar));
        }
    }

    fn parse(&self, original: &dyn Original, take: parser::Take<'_>) -> Result<()> {
        parser::parse(Decoded::new(original, self.encoding)?, self.is_series, take)
    }

    pub fn reading(&self) -> Reading {
        let (label, value) = if self.is_series { ("JSON Lines", "jsonl") } else { ("JSON", "json") };
        let lines = self.tables.iter().find_map(|table| table.row_lists.as_ref()?.innermost());
        let evidence = match lines {
            Some(list) => format!("Its keys are the headings, and each item under \"{list}\" is a row."),
            None => "Its keys are the headings, and each record is a row.".to_owned(),
        };
        reading("format", label, value, Origin::Detected, evidence)
    }

    /// The first rows of each list. A file without lists is one record.
    pub fn sheets(&self, original: &dyn Original, header_row: Option<u64>) -> Result<Vec<Sheet>> {
        let count = self.tables.len().max(1);
        let mut heads = vec![Head::new(header_row); count];
        let mut writers: Vec<Writer<'_>> = (0..count).map(|sheet| Writer::new(self, sheet, 0)).collect();
        let mut wanting = count;
        let mut feed = |sheet: usize, writer: &mut Writer<'_>| {
            if heads[sheet].is_whole && !heads[sheet].add(&std::mem::take(&mut writer.batch)) {
                wanting -= 1;
                writer.is_finished = true;
            }
            wanting > 0
        };
        for (sheet, writer) in writers.iter_mut().enumerate() {
            feed(sheet, writer);
        }
        self.parse(original, &mut |found| {
            let Some(sheet) = self.sheet_of(&found).filter(|&sheet| !writers[sheet].is_finished) else {
                return Ok(true);
            };
            writers[sheet].add(&found)?;
            Ok(feed(sheet, &mut writers[sheet]))
        })?;
        let name = |sheet: usize| self.tables.get(sheet).map(|table| table.path.join(".")).unwrap_or_default();
        Ok(heads
            .into_iter()
            .enumerate()
            .map(|(at, head)| Sheet { name: name(at), hidden: false, head, problem: None })
            .collect())
    }

    fn sheet_of(&self, found: &Found<'_>) -> Option<usize> {
        self.tables.iter().position(|table| found.is_in_a_list && table.path == found.path)
    }

    /// Hands over the rows of one list, below row `after`.
    pub fn scan(&self, original: &dyn Original, sheet: usize, after: u64, sink: Sink<'_>) -> Result<Ending> {
        let mut writer = Writer::new(self, sheet, after);
        self.parse(original, &mut |found| {
            if self.sheet_of(&found) == Some(sheet) {
                writer.add(&found)?;
            }
            if writer.batch.is_full() {
                writer.is_finished = !sink(writer.batch.take(), thousandths(found.offset, original.len()))?;
            }
            Ok(!writer.is_finished)
        })?;
        if writer.batch.len() > 0 {
            sink(writer.batch, 1000)?;
        }
        Ok(Ending::default())
    }
}

/// Writes one list's rows: the titles, the headings, then the records.
struct Writer<'a> {
    json: &'a Json,
    table: Option<&'a Table>,
    after: u64,
    index: u64,
    /// The envelope is repeated on each row, so a small file could give any amount.
    bytes: u64,
    batch: Batch,
    is_finished: bool,
}

impl<'a> Writer<'a> {
    fn new(json: &'a Json, sheet: usize, after: u64) -> Self {
        let table = json.tables.get(sheet);
        let mut writer = Self { json, table, after, index: 0, bytes: 0, batch: Batch::default(), is_finished: false };
        for (heading, scalar) in &json.titles {
            writer.push(1, [(CellKind::Text, heading.as_str()), (scalar.kind, &scalar.text)].into_iter());
        }
        let own =
            table.map_or(&[][..], |table| if table.is_positional { &table.names } else { &table.columns.headings });
        if table.is_none() || !own.is_empty() {
            let constants = writer.constants().iter().map(|(heading, _)| heading);
            writer.push(1, own.iter().chain(constants).map(|heading| (CellKind::Text, heading.as_str())));
        }
        if table.is_none() {
            writer.push(1, json.constants.iter().map(|(_, scalar)| (scalar.kind, scalar.text.as_str())));
        }
        writer
    }

    /// None where the headings are the list's own first row.
    fn constants(&self) -> &'a [(String, Scalar)] {
        if self.table.is_some_and(|table| table.is_positional && table.names.is_empty()) {
            &[]
        } else {
            &self.json.constants
        }
    }

    fn add(&mut self, found: &Found<'_>) -> Result<()> {
        let Some((table, lists)) = self.table.and_then(|table| Some((table, table.row_lists.as_ref()?))) else {
            return Ok(());
        };
        lists.each_row(&found.value, table.key(), &mut |row| {
            let constants = self.constants().iter().map(|(_, scalar)| Some(scalar));
            let cells = table.columns.arrange(row).into_iter().chain(constants);
            let length =
                self.push(found.line, cells.map(|it| it.map_or((CellKind::Text, ""), |it| (it.kind, &*it.text))));
            if length > limits::ROW_BYTES {
                Err(limits::row_too_long(self.index))
            } else if self.bytes > limits::FILE_BYTES
                || self.batch.cells.text.len() + self.batch.cells.len() > limits::WORKBOOK_MEMORY
            {
                Err(limits::json_record_too_large())
            } else {
                Ok(())
            }
        })
    }

    /// Gives the row's length in bytes.
    fn push<'c>(&mut self, line: u64, cells: impl Iterator<Item = (CellKind, &'c str)>) -> usize {
        self.index += 1;
        if self.index <= self.after {
            return 0;
        }
        let before = self.batch.cells.text.len();
        cells.for_each(|(kind, text)| self.batch.push_cell(kind, text));
        self.batch.end_row(self.index, line, false);
        let length = self.batch.cells.text.len() - before;
        self.bytes += length as u64;
        length
    }
}
