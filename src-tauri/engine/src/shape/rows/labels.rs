//! Reads the labels of totals, counts and footers.

use crate::model::word_lists::{WordList, word_lists};

word_lists!(
    WORDS, "row-labels.txt": totals, subtotals, also_names, grand, parts, companions, sections, money,
    measure_companions, rows, counted, count_companions, everything, statistics, other_times, charges, footers,
    spans, excluding,
);

/// How plainly a cell says that its row is a total.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::shape) enum TotalLabel {
    /// "Grand total": all of the file.
    Grand,
    /// "Total", "Payroll Totals".
    Plain,
    /// "Subtotal", "Totals for Ada Quill".
    Part,
    /// "Kitchen Total", but also "Total Lighting Inc".
    Named,
}

/// What a footer counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Counted {
    Rows,
    /// Such as employees, who may have several rows each.
    Other,
}

/// What a total that stands under no column is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::shape) enum Measure {
    Hours,
    Money,
    Unsaid,
}

fn words(cell: &str) -> Vec<String> {
    cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_total_word(word: &str) -> bool {
    WORDS.totals.has(word) || WORDS.subtotals.has(word)
}

/// Whether each word is a number, a word for a total, or in one of the lists.
fn has_only(words: &[String], lists: &[&WordList]) -> bool {
    words.iter().all(|word| is_total_word(word) || is_number(word) || lists.iter().any(|list| list.has(word)))
}

/// A quick test that nearly every ordinary row fails. It never stops early, so that the compiler can vectorise it.
#[inline]
pub(in crate::shape) fn may_say_total(text: &str) -> bool {
    let from = |start: usize| text.as_bytes().get(start..).unwrap_or_default().iter().map(|byte| byte | 0x20);
    from(0).zip(from(1)).zip(from(2)).fold(false, |found, ((a, b), c)| {
        let is = |word: &[u8; 3]| (a == word[0]) & (b == word[1]) & (c == word[2]);
        found | is(b"tot") | is(b"sum") | is(b"ttl") | is(b"ges")
    })
}

pub(in crate::shape) fn total_label(cell: &str) -> Option<TotalLabel> {
    let words = words(cell);
    let at = words.iter().position(|word| is_total_word(word))?;
    let is_a_subtotal = WORDS.subtotals.has_any(&words);
    Some(if has_only(&words, &[&WORDS.grand, &WORDS.parts, &WORDS.companions]) {
        match (is_a_subtotal || WORDS.parts.has_any(&words), WORDS.grand.has_any(&words)) {
            (true, _) => TotalLabel::Part,
            (false, true) => TotalLabel::Grand,
            (false, false) => TotalLabel::Plain,
        }
    } else if is_a_subtotal || words.get(at + 1).is_some_and(|next| next == "for") {
        TotalLabel::Part
    } else if WORDS.also_names.has(&words[at]) {
        return None;
    } else {
        TotalLabel::Named
    })
}

/// Whether a total's label could as well be somebody's surname or id: `Sum`, `TOT`, `SUM-002`, `TOTAL7`.
pub(in crate::shape) fn may_be_a_name(label: &str) -> bool {
    let words = words(label);
    let is_a_code = !label.contains(char::is_whitespace) && label.contains(|c: char| c.is_ascii_digit());
    is_a_code || words.iter().all(|word| WORDS.also_names.has(word) || is_number(word))
}

/// "All staff", "Summary".
pub(super) fn says_everything(cell: &str) -> bool {
    words(cell).first().is_some_and(|word| WORDS.everything.has(word))
}

/// "Kitchen Total", which is no firm's name as "Total Lighting" is.
pub(super) fn ends_with_total(cell: &str) -> bool {
    words(cell).last().is_some_and(|word| is_total_word(word))
}

/// "Average", "Last year": a line below a total that comments on it.
pub(super) fn is_a_comparison(cell: &str) -> bool {
    let words = words(cell);
    let rest: Vec<String> = words.iter().filter(|word| !WORDS.spans.has(word)).cloned().collect();
    (WORDS.statistics.has_any(&words) || WORDS.other_times.has_any(&words))
        && has_only(&rest, &[&WORDS.statistics, &WORDS.other_times, &WORDS.companions])
}

/// Whether a total says that it is of another period, as "Total last year" does.
pub(in crate::shape) fn is_of_another_time(label: &str) -> bool {
    WORDS.other_times.has_any(words(label)) || label.to_lowercase().contains("year to date")
}

/// The year in a label such as "Total 2024".
pub(in crate::shape) fn year_in(label: &str) -> Option<u16> {
    words(label)
        .iter()
        .filter_map(|word| word.trim_start_matches("fy").parse().ok())
        .find(|year| (1970..=2100).contains(year))
}

/// Whether a label speaks of an invoice's tax or the like: "Sales tax 8%", "Total incl. VAT".
pub(in crate::shape) fn names_a_charge(label: &str) -> bool {
    let words = words(label);
    WORDS.charges.has_any(&words) && !WORDS.excluding.has_any(&words)
}

/// What a total may be of, folded: "adaquill" for "Totals for Ada Quill".
pub(in crate::shape) fn subjects(cell: &str) -> impl Iterator<Item = String> {
    let mut words = words(cell);
    words.retain(|word| !is_total_word(word) && word != "for" && word != "sub");
    let whole = words.concat();
    words.retain(|word| !WORDS.parts.has(word) && !WORDS.companions.has(word));
    [whole, words.concat()].into_iter().filter(|subject| !subject.is_empty())
}

/// What a cell is the label of a count of, if it is one.
pub(super) fn count_label(cell: &str) -> Option<Counted> {
    let words = words(cell);
    let is_plural = words.iter().any(|word| WORDS.rows.has(word) && word.ends_with('s'));
    let is_usual = |word: &String| {
        is_number(word) || [&WORDS.rows, &WORDS.counted, &WORDS.count_companions].iter().any(|list| list.has(word))
    };
    let counted = if WORDS.rows.has_any(&words) { Counted::Rows } else { Counted::Other };
    ((is_plural || WORDS.counted.has_any(&words)) && words.iter().all(is_usual)).then_some(counted)
}

/// Whether a cell heads a group of rows, as "Department 100 - Kitchen" does.
pub(in crate::shape) fn is_section(cell: &str) -> bool {
    matches!(&words(cell)[..], [first, _, ..] if WORDS.sections.has(first))
}

/// None for anything else, such as net pay or a count.
pub(in crate::shape) fn measure(label: &str) -> Option<Measure> {
    let words = words(label);
    has_only(&words, &[&WORDS.grand, &WORDS.money, &WORDS.measure_companions]).then(|| {
        match (words.iter().any(|word| word == "hours"), WORDS.money.has_any(&words)) {
            (true, _) => Measure::Hours,
            (false, true) => Measure::Money,
            (false, false) => Measure::Unsaid,
        }
    })
}

/// Whether a cell begins as the lines below a report do.
pub(in crate::shape) fn is_footer(cell: &str) -> bool {
    let words = words(cell);
    let text = words.join(" ");
    let begins = |phrase: &str| text.strip_prefix(phrase).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
    let is_page = begins("page") && words.get(1).is_some_and(|number| is_number(number));
    is_page
        || text == "end"
        || cell.starts_with(['*', '©'])
        || cell.starts_with("# ")
        || WORDS.footers.iter().any(begins)
}
