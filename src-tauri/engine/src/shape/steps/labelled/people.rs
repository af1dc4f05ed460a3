//! Who a block is of, and where it says so.

use std::sync::LazyLock;

use regex::Regex;

use super::labels::Label;
use super::rows::RegisterRow;
use super::tokens::{Text, Tokens};
use crate::model::values::state_code;
use crate::shape::cells::has_a_digit;
use crate::shape::steps::caption::Person;
use crate::shape::steps::lines::Cell;

/// How many of a block's first rows may give its person's id or name.
const OPENING_ROWS: usize = 6;

/// What shows that a row begins a person's block.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Sign {
    /// `Employee: Quill, Ada`.
    NameLabel,
    /// `Emp# 412`.
    IdLabel,
    /// Any text under headings such as "Last name" and "First name".
    Headed { names: Vec<usize>, id: Option<usize> },
    /// A text in this column that looks like a name.
    Name { column: usize, form: NameForm },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum NameForm {
    /// `Quill, Ada`.
    SurnameFirst,
    /// `Ada Quill`, and `Line Cook` as well. Each such text begins a block.
    Any,
    /// The same, but only the first such text since the last block's total.
    FirstOfAny,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Identity {
    pub id: Option<Cell>,
    pub name: Option<Cell>,
}

impl Identity {
    /// `Ada Quill (412)`, `412 Ada Quill`, or one of the two.
    fn of(cell: &Cell) -> Self {
        static CONTINUED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?i)[ (-]+cont(?:inued|'d|\.)?\.?\)?$").expect("a fixed pattern"));
        let text = CONTINUED.replace(&cell.text, "");
        let Person { id, name } = Person::of(&text);
        let part = |text: &str| (!text.is_empty()).then(|| Cell { text: text.to_owned(), ..cell.clone() });
        Self { id: part(id), name: part(name) }
    }

    /// The name, or else the id.
    pub fn shown(&self) -> Option<&Cell> {
        self.name.as_ref().or(self.id.as_ref())
    }

    fn or(self, other: Self) -> Self {
        Self { id: self.id.or(other.id), name: self.name.or(other.name) }
    }

    /// Adds what the first rows of its block say.
    pub fn completed(self, rows: &[RegisterRow]) -> Self {
        let opening =
            || rows.iter().filter(|row| !row.tokens.texts.is_empty()).take(OPENING_ROWS).map(|row| &row.tokens);
        let labelled = opening().flat_map(|tokens| [Sign::IdLabel, Sign::NameLabel].map(|sign| sign.person(tokens)));
        let known = labelled.flatten().fold(self, Self::or);
        let Some(name) = &known.name else {
            let beside =
                opening().next().and_then(|tokens| tokens.texts.iter().find(|text| is_a_name(text, NameForm::Any)));
            return Self { name: beside.map(|text| text.cell.clone()), ..known };
        };
        // An id without a label stands just before the name, or just below it.
        let column = usize::from(name.origin.column);
        let before = opening().next().and_then(|tokens| tokens.texts.first()).filter(|text| text.column < column);
        let below = opening().nth(1).and_then(|tokens| tokens.texts.first()).filter(|text| text.column <= column);
        let bare = before.into_iter().chain(below).find(|text| is_an_id(&text.cell.text));
        Self { id: known.id.or(bare.map(|text| text.cell.clone())), name: known.name }
    }
}

impl Sign {
    /// Every sign that these rows may have, the most explicit first.
    pub fn candidates(rows: &[RegisterRow]) -> Vec<Self> {
        let mut signs = vec![Self::NameLabel, Self::IdLabel];
        signs.extend(rows.iter().filter(|row| row.has_headings).find_map(|row| Self::headed(&row.tokens)));
        let names = rows.iter().flat_map(|row| row.tokens.texts.iter().take(3));
        let mut columns: Vec<usize> = names.filter(|text| is_a_name(text, NameForm::Any)).map(|it| it.column).collect();
        columns.sort_unstable();
        columns.dedup();
        for form in [NameForm::SurnameFirst, NameForm::Any, NameForm::FirstOfAny] {
            signs.extend(columns.iter().take(6).map(|&column| Self::Name { column, form }));
        }
        signs
    }

    fn headed(headings: &Tokens) -> Option<Self> {
        let find = |all: &[&str]| {
            let is_listed = |text: &&Text| all.contains(&text.label.words().join(" ").as_str());
            headings.texts.iter().find(|text| is_listed(text) && !text.cell.text.contains('#')).map(|text| text.column)
        };
        let parts = find(&["last name"]).zip(find(&["first name"])).map(|(last, first)| vec![last, first]);
        let names = parts.or_else(|| Some(vec![find(&["employee name", "name", "employee"])?]));
        let id = headings.texts.iter().find(|text| split_label(&text.cell.text) == Some((Self::IdLabel, "")));
        (names.is_some() || id.is_some())
            .then(|| Self::Headed { names: names.unwrap_or_default(), id: id.map(|it| it.column) })
    }

    /// The person whose block this row begins.
    pub fn person(&self, tokens: &Tokens) -> Option<Identity> {
        let at = |column: usize| tokens.texts.iter().find(|text| text.column == column);
        match self {
            Self::NameLabel | Self::IdLabel => tokens.texts.iter().enumerate().find_map(|(nth, text)| {
                let (_, value) = split_label(&text.cell.text).filter(|(sign, _)| sign == self)?;
                let cell = match value {
                    "" => tokens.texts.get(nth + 1).filter(|next| !next.cell.text.contains(':'))?.cell.clone(),
                    value => Cell { text: before_the_next_label(value).to_owned(), ..text.cell.clone() },
                };
                let person = Identity::of(&cell);
                let is_named = person.name.as_ref().is_some_and(|name| !is_all_trade_words(&name.text));
                let is_marked = text.cell.text.contains([':', '#']) || value.is_empty() || has_a_digit(value);
                let has_an_id = person.id.as_ref().is_some_and(|id| is_an_id(&id.text));
                (is_marked && (has_an_id || is_named && *self == Self::NameLabel)).then_some(person)
            }),
            Self::Headed { names, id } => {
                let parts: Vec<&Text> = names.iter().filter_map(|&column| at(column)).collect();
                let text = parts.iter().map(|part| part.cell.text.as_str()).collect::<Vec<_>>().join(", ");
                let name = parts.first().map(|first| Identity::of(&Cell { text, ..first.cell.clone() }));
                let id = id.and_then(at).filter(|text| is_an_id(&text.cell.text)).map(|text| text.cell.clone());
                let is_named = name.as_ref().and_then(|person| person.name.as_ref());
                let is_named =
                    is_named.is_some_and(|name| is_spelt_as_a_name(&name.text) && !is_all_trade_words(&name.text));
                (is_named || id.is_some()).then(|| Identity { id, name: None }.or(name.unwrap_or_default()))
            }
            Self::Name { column, form } => {
                // A long name may reach far enough into the next column to be put there.
                let first = tokens
                    .texts
                    .first()
                    .filter(|text| *form == NameForm::SurnameFirst && text.column.abs_diff(*column) == 1);
                at(*column).or(first).filter(|text| is_a_name(text, *form)).map(|text| Identity::of(&text.cell))
            }
        }
    }
}

/// The label that a text starts with, and the rest of it.
fn split_label(text: &str) -> Option<(Sign, &str)> {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        let who = r"(?:employee|empl?|ee|associate|worker)\.?";
        let number = r"(?:#|(?:id|no|nbr|num|number|code)\b\.?)";
        let id = format!(r"(?:{who}|file|badge)\s*{number}|id\b|file\b");
        let name = format!(r"(?:{who}\s*)?name\b|{who}(?:\s|:|$)|pay to(?: the order of)?\b");
        Regex::new(&format!(r"(?i)^(?:(?<id>{id})|{name})[\s:#]*")).expect("a fixed pattern")
    });
    let found = LABEL.captures(text)?;
    let sign = if found.name("id").is_some() { Sign::IdLabel } else { Sign::NameLabel };
    Some((sign, &text[found.get(0)?.end()..]))
}

/// `Quill, Ada` of `Quill, Ada SSN: xxx-xx-0412`.
fn before_the_next_label(value: &str) -> &str {
    value.split_once(':').map_or(value, |(before, _)| before.rsplit_once(' ').map_or("", |(own, _)| own))
}

fn is_all_trade_words(text: &str) -> bool {
    let label = Label::new(text);
    label.says_total()
        || label.trade_words() > 2
        || label.trade_words() == label.words().iter().filter(|word| word.len() > 1).count()
}

/// Letters and digits with no spaces. Nine digits may be an SSN.
fn is_an_id(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    (1..9).contains(&digits)
        && text.len() <= 12
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        && text.matches('-').count() < 2
}

fn is_spelt_as_a_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|mark| mark.is_alphabetic() || " ,.'’-".contains(mark))
}

fn is_a_name(text: &Text, form: NameForm) -> bool {
    if !(1..=7).contains(&text.label.words().len()) {
        return false;
    }
    let Some(Cell { text: name, .. }) = Identity::of(&text.cell).name else { return false };
    let is_surname_first = name.split_once(',').is_some_and(|(_, given)| {
        let is_a_state = given.trim().len() == 2 && given == given.to_uppercase() && state_code(given.trim()).is_some();
        !is_a_state && !["inc", "llc", "ltd"].contains(&given.trim_matches([' ', '.']).to_lowercase().as_str())
    });
    let is_plain = || name.contains(' ') && !name.contains(',') && Label::new(&name).trade_words() == 0;
    is_spelt_as_a_name(&name)
        && name.contains(char::is_uppercase)
        && !is_all_trade_words(&name)
        && (is_surname_first || form != NameForm::SurnameFirst && is_plain())
}

/// The one state whose income tax a block withholds, or that it names as the place of work.
pub(super) fn state(rows: &[RegisterRow]) -> Option<Cell> {
    let mut states = rows.iter().flat_map(|row| &row.tokens.texts).filter_map(|text| {
        let words: Vec<&str> = text.cell.text.split([' ', ':', '-']).filter(|word| !word.is_empty()).collect();
        let is_a_tax = text.has_a_figure && text.label.says_income_tax();
        let is_of_work = matches!(text.label.words(), [work, state, ..] if work == "work" && state == "state");
        let ends = [words.first(), words.last()].into_iter().flatten().filter(|_| is_a_tax || is_of_work);
        let mut codes =
            ends.filter(|word| word.len() > 2 || **word == word.to_uppercase()).filter_map(|word| state_code(word));
        codes.next().map(|code| Cell { text: code.to_owned(), ..text.cell.clone() })
    });
    let first = states.next()?;
    states.all(|other| other.text == first.text).then_some(first)
}

/// Whether a row names several people, as it does where their figures stand side by side. A job's title looks like a
/// plain name, so those do not count.
pub(super) fn names_several(tokens: &Tokens) -> bool {
    let count = |test: &dyn Fn(&Text) -> bool| tokens.texts.iter().filter(|text| test(text)).count();
    let is_labelled = |text: &Text| {
        text.cell.text.contains([':', '#'])
            && split_label(&text.cell.text).is_some_and(|(sign, _)| sign == Sign::NameLabel)
    };
    count(&is_labelled) > 1 || count(&|text| is_a_name(text, NameForm::SurnameFirst)) > 1
}
