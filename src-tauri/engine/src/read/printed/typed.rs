//! A report that is printed as plain text, with spaces to line its columns up.

use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

use super::page::{Page, Span, TextLine, Word};
use crate::model::problem::Result;
use crate::read::encoding::Decoded;
use crate::read::scan::thousandths;
use crate::read::{Original, limits};

/// The size, in points, that each character is taken to have.
pub(super) const CHARACTER_WIDTH: f32 = 6.0;
const LINE_HEIGHT: f32 = 12.0;
/// Where a page ends if no form feed ends it.
const PAGE_LINES: usize = 100;
const TAB_STOP: usize = 8;

/// Whether the opening of a text has more runs of spaces between its words than it has separators.
pub(in crate::read) fn is_aligned(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| line.contains(char::is_alphanumeric)).take(200);
    let is_boxed = text.lines().take(200).any(|line| line.contains("-+-") || line.contains("─┼─"));
    let (mut count, mut aligned_lines, mut gaps, mut separators) = (0, 0, 0, 0);
    let mut has_headings = false;
    for line in lines {
        let is_separator = |mark: char| ",;\t\"".contains(mark) || mark == '|' && !is_boxed;
        let cells = line.split("  ").flat_map(|cell| cell.split(|mark| is_boxed && is_bar(mark)));
        let cells: Vec<&str> = cells.map(str::trim).filter(|cell| !cell.is_empty()).collect();
        let is_gap = |pair: &&[&str]| !pair[0].ends_with(is_separator) && !pair[1].starts_with(is_separator);
        let own_gaps = cells.windows(2).filter(is_gap).count();
        has_headings |= cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count() >= 2;
        count += 1;
        aligned_lines += usize::from(own_gaps > 0);
        gaps += own_gaps;
        separators += line.match_indices(is_separator).filter(|(at, _)| !groups_thousands(line, *at)).count();
    }
    has_headings && aligned_lines >= 2 && aligned_lines * 2 >= count && gaps > separators
}

/// Whether the mark at `at` is the comma of a number such as `2,450.50`.
fn groups_thousands(line: &str, at: usize) -> bool {
    let (before, after) = line.as_bytes().split_at(at);
    before.last().is_some_and(u8::is_ascii_digit)
        && after[0] == b','
        && after[1..].iter().take_while(|byte| byte.is_ascii_digit()).count() == 3
}

fn is_bar(mark: char) -> bool {
    matches!(mark, '|' | '│' | '║')
}

/// Hands over each page, with the thousandths read so far, until `take` wants no more. Every line of the file is a line
/// of a page. Says whether the last line lacks its end.
pub(super) fn each_page(
    original: &dyn Original,
    encoding: &'static Encoding,
    take: &mut dyn FnMut(Page, u64) -> Result<bool>,
) -> Result<bool> {
    let mut decoded = Decoded::new(original, encoding)?;
    let (mut text, mut at, mut row, mut is_unended) = (String::new(), 0, 0, false);
    let mut page = Page { number: 1, ..Page::default() };
    loop {
        if !decoded.finished && text.len() - at <= limits::PRINTED_LINE_BYTES + 2 {
            text.drain(..at);
            at = 0;
            decoded.fill(&mut text, 4 * limits::PRINTED_LINE_BYTES)?;
        }
        let rest = &text[at..];
        if rest.is_empty() {
            break;
        }
        let length = rest.find(['\n', '\r']).unwrap_or(rest.len());
        let line = &rest[..length];
        row += 1;
        if length > limits::PRINTED_LINE_BYTES {
            return Err(limits::printed_line_too_long(row));
        }
        is_unended = length == rest.len() && !line.ends_with(['\u{c}', '\u{1a}']);
        at += (length + 1 + usize::from(rest[length..].starts_with("\r\n"))).min(rest.len());
        if page.lines.len() == PAGE_LINES || line.starts_with('\u{c}') && !page.lines.is_empty() {
            let next = Page { number: page.number.saturating_add(1), ..Page::default() };
            let done = thousandths(decoded.offset, original.len()).min(999);
            if !take(std::mem::replace(&mut page, next), done)? {
                return Ok(false);
            }
        }
        let words = words(line);
        page.width = page.width.max(words.last().map_or(0.0, |word| word.span.end + CHARACTER_WIDTH));
        let baseline = (page.lines.len() + 1) as f32 * LINE_HEIGHT;
        page.height = baseline + LINE_HEIGHT / 2.0;
        page.lines.push(TextLine { baseline, size: 10.0, words });
    }
    take(page, 1000)?;
    Ok(is_unended)
}

fn words(line: &str) -> Vec<Word> {
    let (mut words, mut position, mut is_open) = (Vec::<Word>::new(), 0, false);
    // An accent takes no place of its own.
    for mark in line.nfc().filter(|&mark| mark == '\t' || !mark.is_control()) {
        let start = position as f32 * CHARACTER_WIDTH;
        position = if mark == '\t' { (position / TAB_STOP + 1) * TAB_STOP } else { position + 1 };
        let is_letter = !mark.is_whitespace() && !is_bar(mark);
        if is_letter && !is_open {
            let span = Span::new(start, start);
            words.push(Word { text: String::new(), span, space: 1.5 * CHARACTER_WIDTH, is_monospaced: true });
        }
        match words.last_mut() {
            Some(word) if is_letter => {
                word.text.push(mark);
                word.span.end = start + CHARACTER_WIDTH;
            }
            Some(word) if is_bar(mark) => word.space = 0.0,
            _ => {}
        }
        is_open = is_letter;
    }
    words
}
