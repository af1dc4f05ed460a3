//! Picks out the later rows of a long file that show something which its first rows did not: a new code, a new value
//! under a filter, or a figure in a column that was empty.

use std::collections::HashSet;

use super::codes::code_columns;
use super::earning_codes::kind_of_job;
use super::filters::MOST_VALUES;
use super::nature::Nature;
use super::settled::{Context, Settled};
use crate::model::cells::Line;
use crate::model::data::CodeKind;
use crate::model::plan::Plan;
use crate::model::terms::is_credit;
use crate::model::types::Role;
use crate::model::values::clean;

/// Enough of a column's figures for arithmetic to say what it is.
const FIGURES_WANTED: usize = 20;
/// Bounds the memory for a column of free text.
const MOST_REMEMBERED: usize = 20_000;

pub(crate) struct Watch {
    lists: Vec<List>,
    /// The columns without a figure so far, each with how many more are wanted.
    empty: Vec<(usize, usize)>,
    /// A code that was first seen on a row that is set aside is new again on one that is not.
    plan: Plan,
    key: String,
}

/// A column whose every different value matters.
struct List {
    column: usize,
    /// A code is new again when it first comes with one of these.
    figures: Vec<usize>,
    is_of_jobs: bool,
    seen: HashSet<String>,
    kept: usize,
}

fn has_a_figure(cell: &str) -> bool {
    cell.bytes().any(|byte| matches!(byte, b'1'..=b'9'))
}

impl Watch {
    /// None if no later row could change anything.
    pub(super) fn new(cx: &Context<'_>, settled: &Settled) -> Option<Self> {
        let layout = cx.layout;
        let list = |column, figures, is_of_jobs| List { column, figures, is_of_jobs, seen: HashSet::new(), kept: 0 };
        let mut lists: Vec<List> = code_columns(cx, settled)
            .into_iter()
            .map(|codes| list(codes.column, [codes.hours, codes.pay].concat(), codes.style.is_free_text()))
            .collect();
        let filtered = settled.settings().filter_values.keys().flat_map(|heading| layout.find(heading));
        lists.extend(filtered.map(|column| list(column, Vec::new(), false)));

        let reads = |role| !settled.columns_of(cx.record_type, role).is_empty();
        let has_money = reads(Role::Pay) || reads(Role::Amount);
        let mut empty = Vec::new();
        for column in (0..layout.len()).filter(|&column| !settled.is_read(column) && !layout.is_void(column)) {
            let (phrase, profile) = (&layout.phrases[column], &layout.profiles[column]);
            let holds_marks =
                profile.filled > 0 && layout.cells(column).all(|mark| mark.is_empty() || is_credit(mark).is_some());
            if has_money && (holds_marks || profile.filled == 0 && phrase.has_any("sign credit debit")) {
                lists.push(list(column, Vec::new(), false));
            }
            let could_matter = matches!(Nature::of(phrase), None | Some(Nature::Leave)) && profile.worded == 0;
            if could_matter
                && layout.figures(column).is_zero()
                && profile.with_digit == profile.numbers
                && (has_money || reads(Role::Hours))
            {
                empty.push((column, FIGURES_WANTED));
            }
        }
        (!lists.is_empty() || !empty.is_empty()).then_some(Self {
            lists,
            empty,
            plan: settled.matching.plan.clone(),
            key: String::new(),
        })
    }

    /// Whether this row shows something new.
    pub fn is_news(&mut self, cells: Line<'_>) -> bool {
        let (mut is_news, is_filtered) = (false, self.plan.filtered_by(cells).is_some());
        for (column, wanted) in self.empty.iter_mut().filter(|(_, wanted)| *wanted > 0) {
            if has_a_figure(cells.get(*column)) {
                *wanted -= 1;
                is_news = true;
            }
        }
        for list in self.lists.iter_mut().filter(|list| list.kept <= 4 * MOST_VALUES) {
            let value = clean(cells.get(list.column));
            self.key.clear();
            self.key.push(if is_filtered { '-' } else { '+' });
            self.key.extend(list.figures.iter().map(|&at| if has_a_figure(cells.get(at)) { '1' } else { '0' }));
            self.key.push_str(value);
            if list.seen.contains(&self.key) {
                continue;
            }
            if list.seen.len() < MOST_REMEMBERED {
                list.seen.insert(self.key.clone());
            }
            if !list.is_of_jobs || kind_of_job(value) != Some(CodeKind::Work) {
                list.kept += 1;
                is_news = true;
            }
        }
        is_news
    }
}
