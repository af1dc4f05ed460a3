//! The words with which reports label their totals and their footers.

/// How plainly a cell says that its row is a total.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TotalLabel {
    /// "Grand total": all of the file.
    Grand,
    /// "Total", "Payroll Totals".
    Plain,
    /// "Subtotal", "Totals for Ada Quill".
    Part,
    /// "Kitchen Total", but also "Total Lighting Inc".
    Named,
}

const TOTALS: &str = "total totals totaux totale totales totaal sum sums summe gesamt gesamtsumme suma ttl tot";
const SUBTOTALS: &str = "subtotal subtotals subtot subtotales zwischensumme";
const GRAND: &str = "grand report company overall final file general général";
const PARTS: &str =
    "sub employee emp department dept page group location division section job account vendor week weekly";
const COMPANIONS: &str = "payroll pay period all employees the of batch run gross net hours amount amounts earnings \
    wages paid fees cost costs check checks current control this summary";
const SECTIONS: &str = "department dept location division section company branch store";
const MONEY: &str = "gross pay wages earnings amount fees cost costs";
/// What a report counts. Only the first few are sure to be its rows.
const ROWS: &str = "record records row rows line lines";
const COUNTED: &str = "count employees checks people persons headcount permits items entries transactions workers";

const FOOTERS: [&str; 30] = [
    "end of",
    "generated",
    "printed",
    "report",
    "confidential",
    "prepared",
    "run date",
    "run on",
    "run by",
    "run time",
    "created",
    "exported",
    "downloaded",
    "produced",
    "powered by",
    "copyright",
    "note",
    "notes",
    "continued",
    "approved by",
    "signature",
    "disclaimer",
    "this report",
    "this file",
    "eof",
    "trailer",
    "accrual basis",
    "cash basis",
    "applied filters",
    "data as of",
];

fn words(cell: &str) -> Vec<String> {
    cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_total_word(word: &str) -> bool {
    is_in(TOTALS, word) || is_in(SUBTOTALS, word) || word == "grandtotal"
}

/// A quick test that nearly every ordinary row fails. It never stops early, so that it can take many bytes at a time.
#[inline]
pub(super) fn may_say_total(text: &str) -> bool {
    let from = |start: usize| text.as_bytes().get(start..).unwrap_or_default().iter().map(|byte| byte | 0x20);
    from(0).zip(from(1)).zip(from(2)).fold(false, |found, ((a, b), c)| {
        let is = |word: &[u8; 3]| (a == word[0]) & (b == word[1]) & (c == word[2]);
        found | is(b"tot") | is(b"sum") | is(b"ttl") | is(b"ges")
    })
}

/// Whether a cell's first word is one of a list.
pub(super) fn begins_with(cell: &str, list: &str) -> bool {
    words(cell).first().is_some_and(|word| is_in(list, word))
}

/// "Kitchen Total", which is no firm's name as "Total Lighting" is.
pub(super) fn ends_with_total(cell: &str) -> bool {
    words(cell).last().is_some_and(|word| is_total_word(word))
}

pub(super) fn total_label(cell: &str) -> Option<TotalLabel> {
    let words = words(cell);
    let at = words.iter().position(|word| is_total_word(word))?;
    let has = |list: &str| words.iter().any(|word| is_in(list, word));
    let is_usual = |word: &String| {
        is_total_word(word) || is_number(word) || [GRAND, PARTS, COMPANIONS].iter().any(|list| is_in(list, word))
    };
    Some(if words.iter().all(is_usual) {
        match (has(PARTS) || has(SUBTOTALS), has(GRAND) || has("grandtotal")) {
            (true, _) => TotalLabel::Part,
            (false, true) => TotalLabel::Grand,
            (false, false) => TotalLabel::Plain,
        }
    } else if has(SUBTOTALS) || words.get(at + 1).is_some_and(|next| next == "for") {
        TotalLabel::Part
    } else if words[at].len() >= "total".len() {
        TotalLabel::Named
    } else {
        // Sum and Tot are also surnames.
        return None;
    })
}

/// What a total is of, folded: "adaquill" in "Totals for Ada Quill".
pub(super) fn subjects(cell: &str) -> [String; 2] {
    let words = words(cell);
    let without = |lists: &[&str]| {
        let is_kept = |word: &&String| !is_total_word(word) && !lists.iter().any(|list| is_in(list, word));
        words.iter().filter(is_kept).map(String::as_str).collect()
    };
    [without(&["for sub"]), without(&["for", PARTS, COMPANIONS])]
}

/// Whether a cell labels a count, and if so whether it is one of the file's rows.
pub(super) fn count_label(cell: &str) -> Option<bool> {
    let words = words(cell);
    let has = |list: &str| words.iter().any(|word| is_in(list, word));
    let is_usual = |word: &String| {
        [ROWS, COUNTED, "total number no of in file exported selected returned affected"]
            .iter()
            .any(|list| is_in(list, word))
            || is_number(word)
    };
    let is_plural = has("records rows lines");
    ((is_plural || has(COUNTED)) && words.iter().all(is_usual)).then(|| has(ROWS))
}

/// Whether a cell heads a group of rows, as "Department 100 - Kitchen" does.
pub(super) fn is_section(cell: &str) -> bool {
    matches!(&words(cell)[..], [first, _, ..] if is_in(SECTIONS, first))
}

/// What a total that stands under no column is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Hours,
    Money,
    Unsaid,
}

/// None for anything else, such as net pay or a count.
pub(super) fn measure(label: &str) -> Option<Measure> {
    let words = words(label);
    let says = |list: &str| words.iter().any(|word| is_in(list, word));
    let is_plain = |word: &String| {
        is_total_word(word)
            || is_number(word)
            || [GRAND, MONEY, "hours worked payroll control batch"].iter().any(|list| is_in(list, word))
    };
    words.iter().all(is_plain).then(|| match (says("hours"), says(MONEY)) {
        (true, _) => Measure::Hours,
        (false, true) => Measure::Money,
        (false, false) => Measure::Unsaid,
    })
}

/// Whether a cell begins as the lines below a report do.
pub(super) fn is_footer(cell: &str) -> bool {
    let words = words(cell);
    let text = words.join(" ");
    let begins = |phrase: &str| text.strip_prefix(phrase).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
    let is_page = begins("page") && words.get(1).is_some_and(|number| is_number(number));
    is_page
        || text == "end"
        || cell.starts_with(['*', '©'])
        || cell.starts_with("# ")
        || FOOTERS.into_iter().any(begins)
}
