//! A record as rows of cells, each under a heading.
//!
//! A nested object's keys become headings such as `employee.id`. One list at each depth may give a row for each item,
//! as a person's shifts do. The record's texts are then repeated on each, and its quantities stand on the first alone,
//! so that no sum counts them twice. Every other list becomes columns, such as `taxes.Medicare.amount`.

use super::keys;
use super::value::{Scalar, Value};
use crate::model::problem::Result;

/// A longer text is no name for a column.
const LONGEST_LABEL: usize = 40;

pub(super) struct Cell<'a> {
    pub heading: String,
    /// None for a quantity that an earlier row has had.
    pub scalar: Option<&'a Scalar>,
    is_quantity: bool,
}

/// The lists that give rows, from the outermost in. Each is the keys that lead to it from an item of the one before.
#[derive(Debug, Clone, Default)]
pub(super) struct RowLists(Vec<Vec<String>>);

impl RowLists {
    /// Chooses by a sample of records.
    pub fn choose(records: &[Value]) -> Self {
        let (mut chosen, mut items): (_, Vec<&Value>) = (Vec::new(), records.iter().collect());
        loop {
            let mut survey = Survey::default();
            items.iter().for_each(|item| survey.add(item, &mut Vec::new()));
            let ranked = survey.lists.into_iter().rev().filter_map(|it| Some((it.rank(survey.has_quantities)?, it)));
            let Some((_, best)) = ranked.max_by_key(|(rank, _)| *rank) else { return Self(chosen) };
            chosen.push(best.path.into_iter().map(str::to_owned).collect());
            items = best.items;
        }
    }

    /// The innermost list's name.
    pub fn innermost(&self) -> Option<&str> {
        self.0.last()?.last().map(String::as_str)
    }

    /// Hands over each row of a record from the list named `list`.
    pub fn each_row(&self, record: &Value, list: &str, take: &mut dyn FnMut(&[Cell<'_>]) -> Result<()>) -> Result<()> {
        each_row(record, list, &self.0, &mut Vec::new(), take)
    }
}

/// What some records hold, down to their first lists.
#[derive(Default)]
struct Survey<'a> {
    has_quantities: bool,
    lists: Vec<NestedList<'a>>,
}

struct NestedList<'a> {
    path: Vec<&'a str>,
    items: Vec<&'a Value>,
}

/// Why a list gives rows, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    HasTheOnlyQuantities,
    Dated,
    People,
}

impl<'a> Survey<'a> {
    /// More lists than this in one kind of record are left to become columns.
    const MOST_LISTS: usize = 50;

    fn add(&mut self, value: &'a Value, path: &mut Vec<&'a str>) {
        for (key, member) in value.members() {
            path.push(key);
            match member {
                Value::Scalar(scalar) => self.has_quantities |= keys::is_quantity(key, scalar),
                Value::Object(_) => self.add(member, path),
                Value::List(items) => {
                    let items = items.iter().filter(|item| matches!(item, Value::Object(_)));
                    let is_full = self.lists.len() == Self::MOST_LISTS;
                    match self.lists.iter_mut().find(|list| list.path == *path) {
                        Some(list) => list.items.extend(items),
                        None if is_full => {}
                        None => self.lists.push(NestedList { path: path.clone(), items: items.collect() }),
                    }
                }
            }
            path.pop();
        }
    }
}

impl NestedList<'_> {
    fn rank(&self, record_has_quantities: bool) -> Option<Rank> {
        let has = |test: &dyn Fn(&str, &Scalar) -> bool| self.items.iter().any(|item| item.has("", test));
        if self.items.is_empty() || self.path.iter().any(|key| keys::lists_details(key)) {
            None
        } else if self.path.last().is_some_and(|key| keys::lists_people(key)) {
            Some(Rank::People)
        } else if has(&|_, scalar| scalar.is_date()) {
            Some(Rank::Dated)
        } else {
            (!record_has_quantities && has(&keys::is_quantity)).then_some(Rank::HasTheOnlyQuantities)
        }
    }
}

/// `cells` starts as the cells of the records that `item` is inside.
fn each_row<'a>(
    item: &'a Value,
    list: &str,
    row_lists: &[Vec<String>],
    cells: &mut Vec<Cell<'a>>,
    take: &mut dyn FnMut(&[Cell<'_>]) -> Result<()>,
) -> Result<()> {
    let row_list = row_lists.first().map(Vec::as_slice);
    let owner = if keys::is_wrapper(list) { String::new() } else { keys::singular(list) };
    let mut gatherer = Gatherer { cells, lines: Vec::new() };
    match item {
        Value::Object(members) => {
            for (key, member) in members {
                let is_qualified = keys::is_generic(key) || keys::is_wrapper(key) && matches!(member, Value::Scalar(_));
                gatherer.add_member(if is_qualified { &owner } else { "" }, key, member, row_list);
            }
        }
        other => gatherer.add("", "", other, None),
    }
    let lines = gatherer.lines;
    if lines.is_empty() {
        take(cells)?;
        cells.iter_mut().filter(|cell| cell.is_quantity).for_each(|cell| cell.scalar = None);
        return Ok(());
    }
    let name = row_list.and_then(<[String]>::last).map_or("", String::as_str);
    for line in lines {
        let inherited = cells.len();
        each_row(line, name, &row_lists[1..], cells, take)?;
        cells.truncate(inherited);
    }
    Ok(())
}

struct Gatherer<'c, 'a> {
    cells: &'c mut Vec<Cell<'a>>,
    /// The items of the list that gives rows.
    lines: Vec<&'a Value>,
}

impl<'a> Gatherer<'_, 'a> {
    /// `row_list` is the keys that lead from the member's owner to the list that gives rows.
    fn add_member(&mut self, prefix: &str, key: &str, member: &'a Value, row_list: Option<&[String]>) {
        let rest = row_list.and_then(<[String]>::split_first).filter(|(first, _)| *first == key).map(|(_, rest)| rest);
        let is_left_out = keys::is_wrapper(key) && matches!(member, Value::Object(_));
        self.add(&if is_left_out { prefix.to_owned() } else { joined(prefix, key) }, key, member, rest);
    }

    fn add(&mut self, heading: &str, key: &str, value: &'a Value, row_list: Option<&[String]>) {
        match value {
            Value::Scalar(scalar) => {
                let is_quantity = keys::is_quantity(key, scalar);
                self.cells.push(Cell { heading: heading.into(), scalar: Some(scalar), is_quantity });
            }
            Value::Object(members) => {
                members.iter().for_each(|(key, member)| self.add_member(heading, key, member, row_list))
            }
            Value::List(items) if row_list.is_some_and(<[String]>::is_empty) => self.lines.extend(items),
            Value::List(items) => {
                for (number, item) in (1_usize..).zip(items) {
                    let label = label_of(item);
                    let heading = joined(heading, &label.map_or_else(|| number.to_string(), |(_, text)| text.into()));
                    match item {
                        Value::Object(members) => {
                            let others =
                                members.iter().enumerate().filter(|(at, _)| label.is_none_or(|it| it.0 != *at));
                            others.for_each(|(_, (key, member))| self.add_member(&heading, key, member, None));
                        }
                        other => self.add(&heading, key, other, None),
                    }
                }
            }
        }
    }
}

/// The member that names an item with quantities, such as a tax, and that name.
fn label_of(item: &Value) -> Option<(usize, &str)> {
    let label = item.members().iter().enumerate().find_map(|(at, (key, member))| match member {
        Value::Scalar(scalar) if keys::names_its_owner(key) && (1..=LONGEST_LABEL).contains(&scalar.text.len()) => {
            Some((at, scalar.text.as_str()))
        }
        _ => None,
    });
    label.filter(|_| item.has("", &keys::is_quantity))
}

fn joined(prefix: &str, key: &str) -> String {
    if prefix.is_empty() { key.to_owned() } else { format!("{prefix}.{key}") }
}
