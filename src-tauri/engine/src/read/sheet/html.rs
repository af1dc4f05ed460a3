//! A web page read as Excel opens it: one sheet, with each table below the last and other text on rows of its own.

use std::cell::Cell;
use std::io::{self, Read};

use encoding_rs::Encoding;
use html5gum::{DefaultEmitter, IoReader, StartTag, Token, Tokenizer};

use super::collector::Collector;
use super::xml::append;
use crate::model::problem::{Code, Problem, Result};
use crate::read::encoding::Decoded;
use crate::read::{CellKind, Original, limits};

pub(super) fn walk(original: &dyn Original, encoding: &'static Encoding, grid: &mut Collector<'_>) -> Result<()> {
    let (read, token_start) = (Cell::new(0), Cell::new(0));
    let source =
        Metered { source: Decoded::new(original, encoding)?.into_utf8(), read: &read, token_start: &token_start };
    let mut emitter = DefaultEmitter::<()>::default();
    emitter.naively_switch_states(true);
    grid.last_row = u64::MAX;
    grid.sheet("Page", false)?;
    let mut page = Page::default();
    for token in Tokenizer::new_with_emitter(IoReader::new(source), emitter) {
        token_start.set(read.get());
        match token? {
            Token::StartTag(tag) => page.open(&tag, grid)?,
            Token::EndTag(tag) => page.close(&tag.name, grid)?,
            Token::String(text) if !page.unseen && page.hidden.is_none() => {
                page.add_text(&String::from_utf8_lossy(&text))?
            }
            _ => {}
        }
        if !grid.is_open() {
            return Ok(());
        }
        grid.progress(read.get(), original.len());
    }
    page.end_cell(grid);
    grid.cut_short = page.tables > 0 && !page.ended;
    if !page.has_table {
        let message = "This file is a web page without a table, such as a sign-in or error page. Download the report \
                       again, or ask the vendor for a CSV or Excel export.";
        return Err(Problem::new(Code::UnsupportedFile, message));
    }
    Ok(())
}

/// Counts what is read, and fails where one tag or text would fill memory.
struct Metered<'a, R> {
    source: R,
    read: &'a Cell<u64>,
    token_start: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.read.get() - self.token_start.get() > limits::MARKUP_BYTES as u64 {
            return Err(limits::cell_too_long().into());
        }
        let count = self.source.read(buffer)?;
        self.read.set(self.read.get() + count as u64);
        Ok(count)
    }
}

#[derive(Default)]
struct Page {
    has_table: bool,
    /// How many tables are open.
    tables: usize,
    /// The page's own end was seen.
    ended: bool,
    /// Inside a script, a style, a comment or the title.
    unseen: bool,
    /// The hidden element that is open inside the cell, and how many of its name are open.
    hidden: Option<(Vec<u8>, usize)>,
    /// What must keep the next digits from joining the last ones, which stood on another line or at another height.
    apart: Option<char>,
    row: u64,
    in_row: bool,
    next_column: usize,
    /// The column of the open cell.
    cell: Option<usize>,
    text: String,
    /// For each column, the last row that a cell from above covers.
    covered: Vec<u64>,
}

impl Page {
    fn open(&mut self, tag: &StartTag<()>, grid: &mut Collector<'_>) -> Result<()> {
        let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value));
        let is_hidden = || {
            let style = attribute("style").unwrap_or_default().replace(' ', "").to_lowercase();
            attribute("hidden").is_some() || style.contains("display:none")
        };
        match &mut self.hidden {
            Some((name, open)) => *open += usize::from(name[..] == tag.name[..]),
            None if self.cell.is_some() && matches!(&tag.name[..], b"span" | b"div") && is_hidden() => {
                self.hidden = (!tag.self_closing).then(|| (tag.name.to_vec(), 1));
            }
            None => {}
        }
        match &tag.name[..] {
            b"sup" | b"sub" => self.apart = Some('^'),
            b"script" | b"style" | b"title" | b"xml" | b"comment" => self.unseen = !tag.self_closing,
            b"table" => {
                self.end_row(grid);
                self.covered.clear();
                (self.tables, self.has_table, self.ended) = (self.tables + 1, true, false);
            }
            b"tr" => {
                self.start_row(grid);
                if is_hidden() {
                    grid.hide(self.row);
                }
            }
            b"td" | b"th" => {
                self.end_cell(grid);
                if !self.in_row {
                    self.start_row(grid);
                }
                let span = |name| attribute(name).and_then(|span| span.trim().parse::<u16>().ok()).unwrap_or(1).max(1);
                while self.covered.get(self.next_column).is_some_and(|&last| last >= self.row) {
                    self.next_column += 1;
                }
                let (first, end) = (self.next_column, self.next_column + usize::from(span("colspan")));
                if span("rowspan") > 1 && end <= limits::COLUMNS {
                    self.covered.resize(self.covered.len().max(end), 0);
                    self.covered[first..end].fill(self.row + u64::from(span("rowspan")) - 1);
                }
                (self.cell, self.next_column) = (Some(first), end);
            }
            name => self.break_line(name, grid)?,
        }
        Ok(())
    }

    fn close(&mut self, name: &[u8], grid: &mut Collector<'_>) -> Result<()> {
        if let Some((_, open)) = self.hidden.as_mut().filter(|(hidden, _)| hidden == name) {
            *open -= 1;
        }
        self.hidden.take_if(|(_, open)| *open == 0);
        match name {
            b"sup" | b"sub" => self.apart = Some('^'),
            b"script" | b"style" | b"title" | b"xml" | b"comment" => self.unseen = false,
            b"td" | b"th" => self.end_cell(grid),
            b"tr" => self.end_row(grid),
            b"table" | b"thead" | b"tbody" => {
                self.end_row(grid);
                self.covered.clear();
                self.tables = self.tables.saturating_sub(usize::from(name == b"table"));
            }
            b"body" | b"html" => self.ended = true,
            name => self.break_line(name, grid)?,
        }
        Ok(())
    }

    fn break_line(&mut self, name: &[u8], grid: &mut Collector<'_>) -> Result<()> {
        if !matches!(name, b"br" | b"p" | b"div" | b"li" | b"caption" | [b'h', b'1'..=b'6']) {
            return Ok(());
        }
        if self.cell.is_some() {
            self.apart = Some('\n');
            return self.add_text(" ");
        }
        self.end_cell(grid);
        Ok(())
    }

    /// Adds text as a browser shows it, with each run of white space as one space.
    fn add_text(&mut self, text: &str) -> Result<()> {
        for (at, word) in text.split(|mark: char| mark.is_ascii_whitespace()).enumerate() {
            if at > 0 && !self.text.is_empty() && !self.text.ends_with(' ') {
                self.text.push(' ');
            }
            if let Some(mark) = self.apart.take_if(|_| !word.is_empty())
                && word.starts_with(|first: char| first.is_ascii_digit())
                && self.text.trim_end().ends_with(|last: char| last.is_ascii_digit())
            {
                self.text.truncate(self.text.trim_end().len());
                self.text.push(mark);
            }
            append(&mut self.text, word)?;
        }
        Ok(())
    }

    fn start_row(&mut self, grid: &mut Collector<'_>) {
        self.end_row(grid);
        (self.row, self.in_row, self.next_column, self.has_table) = (self.row + 1, true, 0, true);
    }

    fn end_row(&mut self, grid: &mut Collector<'_>) {
        self.end_cell(grid);
        self.in_row = false;
    }

    /// Ends the open cell, or else the text that stands outside any.
    fn end_cell(&mut self, grid: &mut Collector<'_>) {
        let text = self.text.trim();
        match self.cell.take() {
            Some(column) => grid.cell(self.row, column, CellKind::Text, text),
            // A browser moves text from between a row's cells out of the table, so it is no part of the row.
            None if text.is_empty() || self.in_row => {}
            None => {
                self.row += 1;
                grid.cell(self.row, 0, CellKind::Text, text);
            }
        }
        self.text.clear();
        self.hidden = None;
    }
}
