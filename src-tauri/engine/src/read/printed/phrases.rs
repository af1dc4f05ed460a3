//! Groups a line's words into phrases, which are what one cell holds.

use super::page::{Rule, Span, TextLine, Word, join};
use crate::model::word_lists::word_lists;

word_lists!(WORDS, "printed.txt": before_a_figure, after_a_figure, calendar, page);

/// How far a rule or a column's edge may be outside the gap between two words, and still part them.
const SLACK: f32 = 1.0;

/// Words that follow each other a space apart. Never empty.
#[derive(Debug, Clone, Copy)]
pub(super) struct Phrase<'a> {
    pub words: &'a [Word],
}

impl<'a> Phrase<'a> {
    pub fn span(self) -> Span {
        self.words.iter().map(|word| word.span).reduce(Span::union).unwrap_or_default()
    }

    pub fn text(self) -> String {
        join(self.words)
    }

    /// An amount, a count or a time of day. A date alone is none, since it may head a column.
    pub fn is_figure(self) -> bool {
        let texts = || self.words.iter().map(|word| word.text.as_str());
        let is_companion = |word: &str| WORDS.before_a_figure.has(word) || WORDS.after_a_figure.has(word);
        texts().any(|word| is_numeral(word) && !is_date(word))
            && texts().all(|word| is_numeral(word) || is_companion(word))
    }

    pub fn is_amount(self) -> bool {
        self.is_figure() && self.words.iter().any(|word| is_amount(&word.text))
    }

    /// It names a value that follows, as in `Check date: 5/9/2025`.
    pub fn has_a_label(self) -> bool {
        self.words.iter().any(|word| word.text.ends_with(':'))
    }

    /// Splits it between each two words that `parts` says are apart.
    pub fn split(self, parts: impl Fn(&Word, &Word) -> bool) -> impl Iterator<Item = Phrase<'a>> {
        self.words.chunk_by(move |left, right| !parts(left, right)).map(|words| Phrase { words })
    }

    /// Splits it wherever one of `edges` falls between two words.
    pub fn split_at(self, edges: &[f32]) -> impl Iterator<Item = Phrase<'a>> {
        self.split(move |left, right| edges.iter().any(|&edge| gap(left, right).widened(SLACK).contains(edge)))
    }
}

/// The phrases of a line, on a page with these vertical rules.
pub(super) fn phrases<'a>(line: &'a TextLine, rules: &[Rule]) -> Vec<Phrase<'a>> {
    if line.words.is_empty() || line.is_typed_rule() {
        return Vec::new();
    }
    let height = line.baseline - line.size / 3.0;
    let rules: Vec<f32> = rules.iter().filter(|rule| rule.span.contains(height)).map(|rule| rule.at).collect();
    let is_apart = |left: &Word, right: &Word| {
        let gap = gap(left, right);
        // Accounting formats put the currency's sign at the far left of its cell.
        let is_a_sign = WORDS.before_a_figure.has(&left.text) && left.text != "-" && is_amount(&right.text);
        rules.iter().any(|&rule| gap.widened(SLACK).contains(rule))
            || !is_a_sign && (gap.length() > left.space || gap.length() < -left.space)
            || is_amount(&left.text) && !WORDS.after_a_figure.has(&right.text)
    };
    let phrases: Vec<Phrase<'_>> = Phrase { words: &line.words }.split(is_apart).collect();
    if !is_body(&phrases) {
        return phrases;
    }
    // Finding the columns joins these again, unless they line up down the page.
    let may_be_apart = |left: &Word, right: &Word| {
        let belong_together = WORDS.before_a_figure.has(&left.text)
            || WORDS.after_a_figure.has(&right.text)
            || WORDS.calendar.has_any([&left.text, &right.text].map(|word| word.trim_end_matches([',', '.'])))
            || left.text.ends_with(',') && is_numeral(&right.text);
        left.is_monospaced && (is_code(&left.text) || is_code(&right.text)) && !belong_together
    };
    phrases
        .into_iter()
        .flat_map(|phrase| phrase.split(move |l, r| !phrase.has_a_label() && may_be_apart(l, r)))
        .collect()
}

/// Whether a line is part of a table's body, rather than a title, a heading or a footer.
pub(super) fn is_body(phrases: &[Phrase<'_>]) -> bool {
    let labels = phrases.iter().filter(|phrase| phrase.has_a_label()).count();
    let ends_in_an_amount = |phrase: &Phrase<'_>| phrase.words.last().is_some_and(|word| is_amount(&word.text));
    phrases.len() >= 2
        && labels * 3 <= phrases.len()
        && phrases.iter().any(|phrase| phrase.is_figure() || ends_in_an_amount(phrase) && !phrase.has_a_label())
}

/// Whether a line has `Page 2` or `2 of 5` in it.
pub(super) fn has_a_page_number(line: &TextLine) -> bool {
    let is_page = |word: &Word| WORDS.page.has(word.text.trim_end_matches([':', '.']));
    let is_count = |word: &Word| word.text.bytes().all(|byte| byte.is_ascii_digit());
    line.words.windows(2).any(|run| is_page(&run[0]) && (run[0].text.ends_with(':') || is_code(&run[1].text)))
        || line.words.windows(3).any(|run| is_count(&run[0]) && run[1].text == "of" && is_count(&run[2]))
}

pub(super) fn has_an_amount(line: &TextLine) -> bool {
    line.words.iter().any(|word| is_amount(&word.text))
}

fn gap(left: &Word, right: &Word) -> Span {
    Span::new(left.span.end, right.span.start)
}

/// Digits with any signs, and at most two letters after them, as in `8:00AM` or `7h`.
fn is_numeral(word: &str) -> bool {
    let figures = word.trim_end_matches(char::is_alphabetic);
    word.len() - figures.len() <= 2
        && figures.contains(|mark: char| mark.is_ascii_digit())
        && !figures.contains(char::is_alphabetic)
}

/// Mostly digits, as an id is.
fn is_code(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    digits > 0 && digits >= word.chars().filter(|mark| mark.is_alphabetic()).count()
}

fn is_date(word: &str) -> bool {
    word.contains('/') || word.trim_matches('-').contains('-') || word.matches('.').count() > 1 && !word.contains(',')
}

/// A number with two or more decimal places.
fn is_amount(word: &str) -> bool {
    let figures = word.trim_end_matches([')', '-', '*']);
    let whole = figures.trim_end_matches(|mark: char| mark.is_ascii_digit());
    let places = figures.len() - whole.len();
    is_numeral(word) && !is_date(word) && (whole.ends_with('.') && places >= 2 || whole.ends_with(',') && places == 2)
}
