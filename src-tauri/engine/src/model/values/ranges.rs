//! Finds a range of two dates in a title or a cell.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::read_date;
use crate::model::word_lists::{WordList, word_lists};

word_lists!(WORDS, "dates.txt": range_links, range_fillers);

/// A date with its weekday, time and zone has no more words than this.
const MOST_WORDS: usize = 12;
const LONGEST_TEXT: usize = 400;

/// The two halves of a date range, wherever in `text` it is. They are as written, except that a half which leans on
/// the other for its month or year, as in `March 3-16, 2025`, is made whole.
pub(crate) fn find_date_range(text: &str) -> Option<(String, String)> {
    if text.len() > LONGEST_TEXT || text.bytes().filter(u8::is_ascii_digit).count() < 4 {
        return None;
    }
    whole_dates(text).map(|(start, end)| (start.to_owned(), end.to_owned())).or_else(|| shortened(text))
}

fn whole_dates(text: &str) -> Option<(&str, &str)> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+|[A-Za-z]+").expect("a fixed pattern"));
    let words: Vec<Range<usize>> = WORD.find_iter(text).map(|word| word.range()).collect();
    let words = words.as_slice();
    // Every date that starts at a word, longest first, with the word after it.
    let dates_from = move |first: usize| {
        (first..words.len().min(first + MOST_WORDS)).rev().filter_map(move |last| {
            let date = &text[words[first].start..words[last].end];
            // A short number in a title is a store or a ZIP code far more often than a day.
            let is_short_number = date.len() < 8 && first == last;
            (!is_short_number && read_date(date).fits()).then_some((date, last + 1))
        })
    };
    let is_among = |list: &WordList, word: &Range<usize>| list.has(&text[word.clone()]);
    (0..words.len()).flat_map(dates_from).find_map(|(start, next)| {
        let between = words[next..]
            .iter()
            .take_while(|word| is_among(&WORDS.range_links, word) || is_among(&WORDS.range_fillers, word))
            .count();
        let gap = &text[words[next - 1].end..words.get(next + between)?.start];
        let is_linked = match &words[next..next + between] {
            [] => gap.contains(['-', '‐', '‑', '‒', '–', '—', '−', '~', '/', '→']) || gap.contains(".."),
            between => between.iter().any(|word| is_among(&WORDS.range_links, word)),
        };
        let (end, _) = dates_from(next + between).next().filter(|_| is_linked)?;
        Some((start, end))
    })
}

/// `Mar 3 - Mar 16, 2025`, `March 3-16, 2025`, `3-16 March 2025` or `03/03 - 03/16/2025`.
fn shortened(text: &str) -> Option<(String, String)> {
    static FORMS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let month = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
        let (day, nth) = ("[0-9]{1,2}", "(?:st|nd|rd|th)?");
        let to = r"\s*(?:[-‐‑‒–—]|to|through|thru)\s*";
        let year = r"(?:,?\s+(?<y>[0-9]{4})|,\s*(?<short_y>[0-9]{2}))\b";
        [
            format!(r"\b(?<m1>{month})\.?\s+(?<d1>{day}){nth}{to}(?:(?<m2>{month})\.?\s+)?(?<d2>{day}){nth}{year}"),
            format!(r"\b(?<d1>{day}){nth}(?:\s+(?<m1>{month})\.?)?{to}(?<d2>{day}){nth}\s+(?<m2>{month})\.?{year}"),
            format!(r"(?:^|[^0-9/])(?<d1>{day}/{day}){to}(?<d2>{day}/{day})/(?<y>[0-9]{{4}}|[0-9]{{2}})\b"),
        ]
        .map(|form| Regex::new(&format!("(?i){form}")).expect("a fixed pattern"))
    });
    let found = FORMS.iter().find_map(|form| form.captures(text))?;
    let part = |name: &str| found.name(name).map(|part| part.as_str());
    let year = part("y").or(part("short_y"))?;
    let (year, width) = (year.parse::<u32>().ok()?, year.len());
    let whole = |month: Option<&str>, day: &str, year: u32| match month {
        Some(month) => format!("{month} {day}, {year:0width$}"),
        None => format!("{day}/{year:0width$}"),
    };
    let end = whole(part("m2").or(part("m1")), part("d2")?, year);
    let last = read_date(&end);
    // A range across New Year starts in the year before. One that turns out long was more likely mistyped.
    [(year, 366), (year.checked_sub(1)?, 62)].into_iter().find_map(|(year, most_days)| {
        let start = whole(part("m1").or(part("m2")), part("d1")?, year);
        let first = read_date(&start);
        let mut spans = [first.american.zip(last.american), first.european.zip(last.european)].into_iter().flatten();
        spans.any(|(first, last)| (0..=most_days).contains(&(last - first).num_days())).then(|| (start, end.clone()))
    })
}
