//! How a report is laid out, learnt from its first pages, and each page's rows under that layout.

use super::columns::{Sample, find_edges};
use super::page::{Page, Span, TextLine};
use super::phrases::{Phrase, has_a_page_number, has_an_amount, is_body, phrases};

/// How many lines of the body are enough to find its columns.
const SAMPLE_LINES: usize = 1000;
/// Neither headings, a footer nor a cell's wrapped text takes more lines than this.
const MOST_LINES: usize = 4;

#[derive(Debug, Clone, Default)]
pub(super) struct Layout {
    /// Between the columns, from left to right.
    pub edges: Vec<f32>,
    pub evidence: Evidence,
    /// The line with the most headings, then any below it.
    headings: Vec<TextLine>,
    /// What each line of the pages' footer says, without its page number.
    footer: Vec<String>,
}

/// What the columns were found by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Evidence {
    #[default]
    Gutters,
    /// A line such as `-----  -----` under the headings.
    TypedRule,
    Given,
}

/// A phrase in its column.
#[derive(Debug, Clone)]
pub(super) struct Placed {
    pub column: usize,
    pub text: String,
    pub span: Span,
    pub baseline: f32,
    pub size: f32,
}

/// Whether rows are numbered by the file's own lines, which must then keep their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    ByLine,
    Free,
}

impl Layout {
    pub fn learn(mut pages: Vec<Page>, given_edges: Option<Vec<f32>>, numbering: Numbering) -> Self {
        let footer = if numbering == Numbering::Free { footer(&pages) } else { Vec::new() };
        let mut layout = Self { footer, ..Self::default() };
        let best = pages.iter().rev().filter_map(|page| Some((page, main_heading(page)?)));
        let mut typed_rule = None;
        if let Some((page, at)) = best.max_by_key(|(page, at)| phrases(&page.lines[*at], &page.vertical_rules).len()) {
            let below = page.lines[at..].iter().take(MOST_LINES);
            layout.headings = below.take_while(|line| may_be_headings(line, page)).cloned().collect();
            typed_rule = page.lines.get(at + layout.headings.len()).filter(|line| line.is_typed_rule()).cloned();
        }
        pages.iter_mut().for_each(|page| layout.align(page));
        let sample = layout.sample(&pages);
        let (edges, evidence) = match (given_edges, typed_rule.and_then(|rule| edges_of_typed_rule(&rule, &sample))) {
            (Some(given), _) => (given, Evidence::Given),
            (None, Some(ruled)) => (ruled, Evidence::TypedRule),
            (None, None) => (find_edges(&sample), Evidence::Gutters),
        };
        Self { edges, evidence, ..layout }
    }

    fn sample<'a>(&'a self, pages: &'a [Page]) -> Sample<'a> {
        // A cover or a summary may have columns of its own. Where most pages repeat the headings, only those count.
        let has_headings = |page: &&Page| page.lines.iter().any(|line| self.is_heading(line));
        let repeats_headings = pages.iter().filter(has_headings).count() * 2 > pages.len();
        let pages: Vec<&Page> = pages.iter().filter(|page| !repeats_headings || has_headings(page)).collect();
        let lines = pages.iter().flat_map(|page| {
            let below_titles = page.lines.iter().position(|line| self.is_heading(line)).filter(|&at| at < 12);
            let lines = page.lines[below_titles.unwrap_or(0)..].iter().filter(|line| !self.is_footer(line));
            lines.map(|line| phrases(line, &page.vertical_rules))
        });
        let mut body: Vec<_> = lines.clone().filter(|line| is_body(line)).take(SAMPLE_LINES).collect();
        if body.is_empty() {
            body = lines.filter(|line| line.len() >= 2).take(SAMPLE_LINES).collect();
        }
        let rules = pages.iter().copied().find(has_headings).map_or(&[][..], |page| &page.vertical_rules);
        let headings = self.headings.iter().map(|line| phrases(line, rules)).collect();
        Sample { body, headings, rules: rules.iter().map(|rule| rule.at).collect() }
    }

    fn is_heading(&self, line: &TextLine) -> bool {
        self.headings.iter().any(|heading| has_same_words(heading, line))
    }

    fn is_footer(&self, line: &TextLine) -> bool {
        !self.footer.is_empty() && self.footer.contains(&without_page_number(line))
    }

    /// Where the headings come again in other places, as when each page sizes its own columns, moves them and the
    /// lines below them to the places that they first had.
    fn align(&self, page: &mut Page) {
        let Some(first) = self.headings.first() else { return };
        let mut shifts: Vec<Shift> = Vec::new();
        for line in &mut page.lines {
            if has_same_words(first, line) {
                let pairs = line.words.iter().zip(&first.words);
                shifts =
                    pairs.map(|(now, then)| Shift { at: now.span, by: then.span.start - now.span.start }).collect();
                if shifts.iter().all(|shift| shift.by.abs() < 2.0) {
                    shifts.clear();
                }
            }
            if shifts.is_empty() {
                continue;
            }
            let lengths_and_shifts: Vec<(usize, f32)> = phrases(line, &page.vertical_rules)
                .into_iter()
                .map(|phrase| {
                    let overlap = |shift: &&Shift| shift.at.overlap(phrase.span());
                    let nearest = shifts.iter().max_by(|left, right| overlap(left).total_cmp(&overlap(right)));
                    (phrase.words.len(), nearest.map_or(0.0, |shift| shift.by))
                })
                .collect();
            let by_word = lengths_and_shifts.into_iter().flat_map(|(length, by)| std::iter::repeat_n(by, length));
            for (word, by) in line.words.iter_mut().zip(by_word) {
                word.span = Span::new(word.span.start + by, word.span.end + by);
            }
        }
        if !shifts.is_empty() {
            page.vertical_rules.clear();
        }
    }

    /// A page's rows. Its footer comes first, among the titles, since it often gives the pay period.
    pub fn rows(&self, page: &mut Page) -> Vec<Vec<Placed>> {
        self.align(page);
        let foot = page.lines.iter().rev().take_while(|line| self.is_footer(line)).count();
        let (body, footer) = page.lines.split_at(page.lines.len() - foot);
        // A footer belongs to no column, and spread over several it would look like a record.
        let in_one_cell = |row: Vec<Placed>| row.into_iter().map(|placed| Placed { column: 0, ..placed }).collect();
        let mut rows: Vec<Vec<Placed>> = footer.iter().map(|line| in_one_cell(self.place(line, page))).collect();
        let last = body.iter().rfind(|line| !line.words.is_empty()).filter(|_| footer.is_empty());
        let last = last.filter(|line| has_a_page_number(line) && !has_an_amount(line) && !is_body(&phrases(line, &[])));
        if !rows.is_empty() {
            rows.push(Vec::new());
        }
        for lines in ruled_rows(body, page) {
            let mut row: Vec<Placed> = lines.iter().flat_map(|line| self.place(line, page)).collect();
            row.sort_by_key(|placed| placed.column);
            rows.push(if last.is_some_and(|last| std::ptr::eq(last, &lines[0])) { in_one_cell(row) } else { row });
        }
        rows
    }

    fn place(&self, line: &TextLine, page: &Page) -> Vec<Placed> {
        let mut phrases = phrases(line, &page.vertical_rules);
        if self.is_heading(line) || self.evidence != Evidence::Gutters && is_body(&phrases) {
            phrases = phrases.into_iter().flat_map(|phrase| phrase.split_at(&self.edges)).collect();
        }
        let is_alone = phrases.len() == 1;
        let mut placed: Vec<Placed> = Vec::with_capacity(phrases.len());
        for phrase in phrases {
            let span = phrase.span();
            let column = self.column_of(phrase, is_alone).max(placed.last().map_or(0, |before| before.column));
            placed.push(Placed { column, text: phrase.text(), span, baseline: line.baseline, size: line.size });
        }
        placed
    }

    /// The column that has most of a phrase. A text that runs across several belongs to the first, as a merged cell does.
    fn column_of(&self, phrase: Phrase<'_>, is_alone: bool) -> usize {
        let span = phrase.span();
        let column_at = |point: f32| self.edges.partition_point(|&edge| edge <= point);
        let middle = column_at(span.middle());
        let start = middle.checked_sub(1).map_or(f32::MIN, |before| self.edges[before]);
        let share = Span::new(start, self.edges.get(middle).copied().unwrap_or(f32::MAX)).overlap(span);
        if phrase.is_figure() || !is_alone && share >= 0.6 * span.length() {
            middle
        } else {
            column_at(span.start + 1.0)
        }
    }
}

/// How far the text under one heading must move.
struct Shift {
    at: Span,
    by: f32,
}

fn has_same_words(left: &TextLine, right: &TextLine) -> bool {
    left.words.len() == right.words.len()
        && left.words.iter().zip(&right.words).all(|(one, other)| one.text == other.text)
}

fn may_be_headings(line: &TextLine, page: &Page) -> bool {
    let phrases = phrases(line, &page.vertical_rules);
    let labels = phrases.iter().filter(|phrase| phrase.has_a_label()).count();
    let is_wordy = phrases.len() >= 2 || line.words.len() >= 3 && line.words[0].is_monospaced;
    !phrases.is_empty() && is_wordy && !is_body(&phrases) && labels * 3 <= phrases.len()
}

/// The line of a page with the most phrases, of those without figures that stand just above the body.
fn main_heading(page: &Page) -> Option<usize> {
    let phrases_at = |at: usize| phrases(&page.lines[at], &page.vertical_rules);
    let is_above_body = |at: usize| (at + 1..page.lines.len()).take(2 * MOST_LINES).any(|at| is_body(&phrases_at(at)));
    let candidates =
        (0..page.lines.len()).rev().filter(|&at| may_be_headings(&page.lines[at], page) && is_above_body(at));
    candidates.max_by_key(|&at| {
        let is_underlined = page.lines.get(at + 1).is_some_and(|below| below.is_typed_rule() && below.words.len() > 1);
        (is_underlined, phrases_at(at).len())
    })
}

/// The gaps in a typed rule, if it has a stroke for every heading and the body keeps within them.
fn edges_of_typed_rule(rule: &TextLine, sample: &Sample<'_>) -> Option<Vec<f32>> {
    let edges: Vec<f32> = rule.words.windows(2).map(|pair| pair[0].span.end.midpoint(pair[1].span.start)).collect();
    let words = || sample.body.iter().flatten().flat_map(|phrase| phrase.words);
    let astray = words().filter(|word| edges.iter().any(|&edge| word.span.contains(edge))).count();
    let has_all = !edges.is_empty() && sample.headings.iter().all(|line| line.len() <= rule.words.len());
    (has_all && astray * 20 <= words().count()).then_some(edges)
}

fn without_page_number(line: &TextLine) -> String {
    let text = line.text();
    if has_a_page_number(line) { text.replace(|mark: char| mark.is_ascii_digit(), "") } else { text }
}

/// The lines that stand apart at the foot of every page, and have no amounts.
fn footer(pages: &[Page]) -> Vec<String> {
    let Some((first, others)) = pages.split_first() else { return Vec::new() };
    let is_at_the_foot = |line: &&TextLine| !line.words.is_empty() && line.baseline > 0.85 * first.height;
    let lines: Vec<&TextLine> = first.lines.iter().rev().take_while(is_at_the_foot).collect();
    let recurs = |line: &&&TextLine| {
        let text = without_page_number(line);
        let has_it = |page: &Page| page.lines.iter().rev().take(MOST_LINES).any(|it| without_page_number(it) == text);
        // With one page there is nothing to compare, and only a line with no figure at all is safe to move.
        let is_safe = !others.is_empty() || has_a_page_number(line) || !is_body(&phrases(line, &[]));
        !has_an_amount(line) && is_safe && others.iter().all(has_it)
    };
    lines.iter().take(MOST_LINES).take_while(recurs).map(|line| without_page_number(line)).collect()
}

/// The lines of each row. In a table with a box around every cell, text that wraps makes several lines of one row.
fn ruled_rows<'a>(lines: &'a [TextLine], page: &Page) -> Vec<&'a [TextLine]> {
    let box_of = |line: &TextLine| {
        let height = line.baseline - line.size / 3.0;
        let is_boxed = page.vertical_rules.iter().filter(|rule| rule.span.contains(height)).nth(2).is_some();
        let rules_above = page.horizontal_rules.iter().filter(|rule| rule.at < height).count();
        (is_boxed && (1..page.horizontal_rules.len()).contains(&rules_above)).then_some(rules_above)
    };
    let boxes: Vec<&[TextLine]> =
        lines.chunk_by(|upper, lower| box_of(upper).is_some_and(|upper| Some(upper) == box_of(lower))).collect();
    let is_one_row = |lines: &&[TextLine]| {
        let filled = || lines.iter().map(|line| phrases(line, &page.vertical_rules)).filter(|line| !line.is_empty());
        filled().count() <= MOST_LINES && filled().filter(|line| is_body(line)).count() <= 1
    };
    if boxes.iter().all(is_one_row) { boxes } else { lines.chunks(1).collect() }
}
