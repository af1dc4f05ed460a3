//! Finds a text's dialect by parsing its opening with each candidate and judging the tables that come out.

use std::collections::BTreeMap;

use super::tokenizer::{Dialect, Parsed, Tokenizer};
use crate::model::cells::{Cells, Line};
use crate::model::data::{Origin, ReadOptions, Reading};
use crate::model::problem::{Problem, Result};
use crate::read::{IsHeading, reading};

const ROWS: usize = 200;
const USUAL: [u8; 4] = *b",;\t|";
/// Marks that are more often part of a value, and so must give a near-perfect table to be believed.
const UNUSUAL: [u8; 7] = *b" :#^~\x1f\x01";
/// A delimiter that scores less than this is chance punctuation in a single column.
const ONE_COLUMN: f64 = 0.3;

/// The table that one dialect gives.
struct Trial {
    dialect: Dialect,
    score: f64,
    rows: usize,
    /// How many rows have `dialect.width` cells.
    even: usize,
    widest: usize,
    quoted: usize,
}

pub(super) struct Sniffed {
    pub dialect: Dialect,
    pub readings: [Reading; 3],
    /// The separator was named, or it gives every row the same cells.
    pub is_certain: bool,
}

/// `whole` says that `text` is all of the file.
pub(super) fn sniff(text: &str, whole: bool, options: &ReadOptions, is_heading: IsHeading<'_>) -> Result<Sniffed> {
    let given_delimiter = options.delimiter.map(|mark| ascii(mark, "separator")).transpose()?;
    let given_quote = options.quote.map(|mark| ascii(mark, "quotation mark")).transpose()?;
    if given_delimiter.is_some() && given_delimiter == given_quote {
        return Err(Problem::usage("The separator and the quotation mark cannot be the same character."));
    }
    let text = if whole { text } else { text.rfind(['\n', '\r']).map_or(text, |end| &text[..=end]) };
    let (declared, body) = sep_line(text).map_or((None, text), |(mark, rest)| (Some(mark), rest));
    let fixed = given_delimiter.or(declared);
    let ends = LineEnds::count(body);
    let has = |mark: u8| memchr::memchr(mark, body.as_bytes()).is_some();

    let best_with = |delimiter: u8| {
        let quote = given_quote.unwrap_or(if delimiter == b'"' { b'\'' } else { b'"' });
        let plain = Dialect { delimiter, quote, backslash: false, spaced: false, cr_ends_rows: true, width: 0 };
        let mut best = judge(body, plain, is_heading);
        let consider = |best: &mut Trial, dialect: Dialect| {
            let trial = judge(body, dialect, is_heading);
            if trial.score > best.score {
                *best = trial;
            }
        };
        if ends.cr > 0 && ends.lf + ends.crlf > 0 {
            // A lone CR may be inside a cell. Reading it so is wrong if that joins whole rows, which makes them too wide.
            let joined = judge(body, Dialect { cr_ends_rows: false, width: usize::MAX, ..plain }, is_heading);
            if joined.score > best.score && joined.dialect.width <= best.widest {
                best = joined;
            }
        }
        let base = Dialect { width: if best.dialect.cr_ends_rows { 0 } else { usize::MAX }, ..best.dialect };
        let single = (given_quote.is_none() && delimiter != b'\'' && has(b'\'')).then_some(b'\'');
        for quote in [Some(quote), single].into_iter().flatten() {
            if quote != base.quote {
                consider(&mut best, Dialect { quote, ..base });
            }
            if [quote, delimiter].iter().any(|&mark| memchr::memmem::find(body.as_bytes(), &[b'\\', mark]).is_some()) {
                consider(&mut best, Dialect { quote, backslash: true, ..base });
            }
        }
        if delimiter == b',' && best.even < best.rows && body.contains(", ") {
            let trial = judge(body, Dialect { spaced: true, quote: best.dialect.quote, ..base }, is_heading);
            // A comma and a space may also stand inside names, and then part far fewer cells.
            if trial.dialect.width * 2 > best.dialect.width.max(4) && trial.even > best.even {
                best = trial;
            }
        }
        best
    };

    let mut best = best_with(fixed.unwrap_or(b','));
    if fixed.is_none() {
        for &delimiter in USUAL[1..].iter().chain(&UNUSUAL).filter(|&&mark| has(mark) && Some(mark) != given_quote) {
            // No unusual mark can beat a good table.
            if USUAL.contains(&delimiter) || best.score < 0.6 {
                let trial = best_with(delimiter);
                if trial.score > best.score.max(ONE_COLUMN) {
                    best = trial;
                }
            }
        }
    }
    best.dialect.cr_ends_rows &= ends.cr > 0 && ends.cr >= ends.lf + ends.crlf;
    let delimiter = delimiter_reading(&best, given_delimiter.is_some(), declared.is_some());
    let readings = [delimiter, quote_reading(&best, given_quote.is_some()), ends.reading()];
    // Spaces may give even rows by chance, where a heading and the names each have two words.
    let mut headings = body.lines().next().unwrap_or_default().split("  ").map(str::trim);
    let splits_a_heading =
        best.dialect.delimiter == b' ' && headings.any(|cell| cell.contains(' ') && is_heading(cell));
    let is_certain = fixed.is_some() || best.dialect.width > 1 && best.even == best.rows && !splits_a_heading;
    Ok(Sniffed { dialect: best.dialect, readings, is_certain })
}

fn ascii(mark: char, what: &str) -> Result<u8> {
    u8::try_from(mark).ok().filter(|byte| byte.is_ascii() && !matches!(byte, b'\n' | b'\r')).ok_or_else(|| {
        Problem::usage(format!("{mark:?} cannot be the {what}. Use a plain character such as a comma or a semicolon."))
    })
}

/// The delimiter that a first line such as `sep=;` declares for Excel, and the text after that line.
fn sep_line(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_once(['\n', '\r'])?;
    let (word, mark) = line.trim_matches('"').split_once('=')?;
    let &first = mark.as_bytes().first()?;
    let alone = mark.bytes().all(|byte| byte == first || byte == b' ');
    (word.eq_ignore_ascii_case("sep") && first.is_ascii() && alone).then_some((first, rest))
}

/// Scores a dialect by how even its rows are, and by how few of its cells look wrongly cut.
fn judge(text: &str, dialect: Dialect, is_heading: IsHeading<'_>) -> Trial {
    let tokenizer = Tokenizer::new(dialect);
    let mut cells = Cells::default();
    let mut spans = Vec::new();
    let mut at = 0;
    while at < text.len() && spans.len() < ROWS {
        let from = cells.len();
        let parsed = tokenizer.row(text, at, &mut cells);
        let raw = &text[at..parsed.next];
        if !raw.trim().is_empty() {
            spans.push((from, cells.len(), parsed, raw.starts_with('#')));
        }
        at = parsed.next;
    }
    if spans.iter().any(|&(.., comment)| !comment) {
        spans.retain(|&(.., comment)| !comment);
    }
    let rows: Vec<(Line<'_>, Parsed)> = spans.iter().map(|&(from, to, row, _)| (cells.range(from, to), row)).collect();

    let mut counts = BTreeMap::<usize, usize>::new();
    rows.iter().filter(|(line, _)| line.len() > 1).for_each(|(line, _)| *counts.entry(line.len()).or_default() += 1);
    let (width, even) = counts.into_iter().max_by_key(|&(_, rows)| rows).unwrap_or((1, rows.len()));
    let quoted = rows.iter().map(|(_, row)| row.quoted).sum();
    let widest = rows.iter().map(|(line, _)| line.len()).max().unwrap_or(0);
    let mut trial = Trial { dialect: Dialect { width, ..dialect }, score: 0.0, rows: rows.len(), even, widest, quoted };
    if width == 1 {
        return trial;
    }

    // Rows of another width above the table are probably titles, so they lower the score only a little.
    let titles = if even > 1 { rows.iter().take_while(|(line, _)| line.len() != width).count() } else { 0 };
    let table = &rows[titles..];
    let split = table.iter().filter(|(line, _)| line.len() > 1).count();
    let evenness = (0.55 * even as f64 + 0.45 * split as f64) / (table.len() as f64 + 0.3 * titles as f64);
    let tidiness = mean(table.iter().map(|(line, row)| tidiness(*line, row, dialect)));
    let quoting = mean(table.iter().map(|(_, row)| f64::from(u8::from(row.quoted > 0))));
    let breadth = 1.0 - 0.2 / width as f64;
    trial.score = evenness * (0.25 + 0.75 * tidiness) * breadth * (1.0 + 0.1 * quoting);
    if dialect.quote == b'\'' {
        trial.score *= 0.98;
    }
    if USUAL.contains(&dialect.delimiter) {
        let names =
            |line: Line<'_>| line.iter().take(40).filter(|cell| cell.len() < 200 && is_heading(cell.trim())).count();
        if rows.iter().take(titles + 2).rev().take(4).any(|(line, _)| names(*line) >= 2) {
            trial.score += 0.5;
        }
    } else {
        trial.score *= 0.55 * evenness * plausibility(table, titles, dialect.delimiter);
    }
    trial
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1);
    values.sum::<f64>() / count as f64
}

/// The share of a row's cells that show no sign of a wrong cut: another delimiter, or half of a pair of quotes or
/// brackets. Quotes excuse a cell.
fn tidiness(line: Line<'_>, row: &Parsed, dialect: Dialect) -> f64 {
    let untidy = |cell: &str| {
        let bytes = cell.trim_matches(' ').as_bytes();
        let count = |mark: u8| bytes.iter().filter(|&&byte| byte == mark).count();
        let spaced = |mark: u8| bytes.windows(2).filter(|pair| **pair == [mark, b' ']).count();
        let (commas, in_prose) = (count(b','), spaced(b','));
        let in_number = commas > 0 && is_number(cell);
        if count(b'\t') > 0 || bytes.first() == Some(&b'"') || bytes.ends_with(b"\\") {
            1.0
        } else if count(b';') > spaced(b';') || count(b'"') % 2 == 1 {
            0.9
        } else if count(b'|') > 0 || (commas > in_prose && !in_number) {
            0.7
        } else if count(b'(') != count(b')') || count(b'[') != count(b']') || count(b'{') != count(b'}') {
            0.5
        } else if count(b';') > 0 {
            0.3
        } else if in_prose > 0 || (dialect.quote == b'"' && bytes.first() == Some(&b'\'')) {
            0.15
        } else {
            0.0
        }
    };
    let faults = (line.iter().map(untidy).sum::<f64>() - row.quoted as f64).max(0.0) + row.strays as f64;
    (1.0 - faults / line.len() as f64).max(0.0)
}

fn is_number(cell: &str) -> bool {
    let cell = cell.trim();
    cell.bytes().any(|byte| byte.is_ascii_digit())
        && cell.chars().all(|mark| mark.is_ascii_digit() || ".,+-eE%$€£".contains(mark))
}

/// How far an unusual mark looks like a delimiter here, and not like the spaces of prose or the colons of a time.
fn plausibility(table: &[(Line<'_>, Parsed)], titles: usize, delimiter: u8) -> f64 {
    let share = |test: &dyn Fn(Line<'_>, &Parsed) -> bool| {
        mean(table.iter().map(|(line, row)| f64::from(u8::from(test(*line, row)))))
    };
    match delimiter {
        b' ' => {
            1.3 * share(&|line, row| {
                row.quoted > 0 || line.iter().filter(|cell| is_number(cell)).count() * 2 >= line.len()
            })
        }
        _ if titles > 0 || table.len() < 2 => 0.0,
        b':' => share(&|line, _| {
            let is_minutes = |cell: &str| cell.len() >= 2 && cell.bytes().take_while(u8::is_ascii_digit).count() == 2;
            let is_time =
                |at: usize| line.get(at - 1).ends_with(|mark: char| mark.is_ascii_digit()) && is_minutes(line.get(at));
            line.len() > 3 || !(1..line.len()).any(|at| line.get(at).starts_with("//") || is_time(at))
        }),
        _ => 1.0,
    }
}

fn delimiter_reading(best: &Trial, given: bool, declared: bool) -> Reading {
    let mark = char::from(best.dialect.delimiter);
    let label = match mark {
        ',' if best.dialect.spaced => "Commas with a space".to_owned(),
        ',' => "Commas".to_owned(),
        ';' => "Semicolons".to_owned(),
        '\t' => "Tabs".to_owned(),
        '|' => "Vertical bars".to_owned(),
        ' ' => "Spaces".to_owned(),
        ':' => "Colons".to_owned(),
        other => format!("Separated by {other:?}"),
    };
    let (origin, evidence) = match best.dialect.width {
        _ if given => (Origin::Given, "You chose this separator.".to_owned()),
        _ if declared => (Origin::Detected, "The file's first line names its separator.".to_owned()),
        1 => (Origin::Default, "No separator divides the rows, so the file has one column.".to_owned()),
        width => {
            (Origin::Detected, format!("It gives {width} columns in {} of the first {} rows.", best.even, best.rows))
        }
    };
    reading("delimiter", &label, &mark.to_string(), origin, evidence)
}

fn quote_reading(best: &Trial, given: bool) -> Reading {
    let mark = char::from(best.dialect.quote);
    let label = match mark {
        '"' => "Double quotes",
        '\'' => "Single quotes",
        _ => "Other quotes",
    };
    let (origin, mut evidence) = match best.quoted {
        _ if given => (Origin::Given, "You chose this quotation mark.".to_owned()),
        0 => (Origin::Default, "No cell in the first rows is in quotes.".to_owned()),
        1 => (Origin::Detected, "They enclose one cell in the first rows.".to_owned()),
        cells => (Origin::Detected, format!("They enclose {cells} cells in the first rows.")),
    };
    if best.dialect.backslash {
        evidence.push_str(" A backslash marks a quote or separator that is part of a cell.");
    }
    reading("quote", label, &mark.to_string(), origin, evidence)
}

struct LineEnds {
    lf: usize,
    crlf: usize,
    cr: usize,
}

impl LineEnds {
    fn count(text: &str) -> Self {
        let all = |mark: u8| memchr::memchr_iter(mark, text.as_bytes()).count();
        let crlf = memchr::memmem::find_iter(text.as_bytes(), b"\r\n").count();
        Self { lf: all(b'\n') - crlf, crlf, cr: all(b'\r') - crlf }
    }

    fn reading(&self) -> Reading {
        let kinds = [
            (self.cr, "Old Mac line ends", "cr"),
            (self.crlf, "Windows line ends", "crlf"),
            (self.lf, "Unix line ends", "lf"),
        ];
        let (most, label, value) = kinds.into_iter().max_by_key(|kind| kind.0).unwrap_or(kinds[2]);
        let evidence = match self.lf + self.crlf + self.cr {
            0 => "The file has one line.",
            all if all == most => "The first lines all end this way.",
            _ => "Most of the first lines end this way. The other kinds are read too.",
        };
        reading("line_ends", label, value, Origin::Detected, evidence)
    }
}
