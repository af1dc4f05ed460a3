//! A page as it was read, in the form in which a person is shown it.

use super::layout::Placed;
use super::page::{Page, Rule};
use crate::model::data::{PageRule, PageText};
use crate::model::values::{mask_text, mask_value};

/// A number this long may be a bank account's, and on a page nothing says which column has those.
const SECRET_DIGITS: usize = 8;

pub(super) fn text(row: u64, placed: Placed) -> PageText {
    let Placed { column, text, span, baseline, size } = placed;
    let mask = |word: &str| match word.len() >= SECRET_DIGITS && word.bytes().all(|byte| byte.is_ascii_digit()) {
        true => mask_value(word),
        false => word.to_owned(),
    };
    let text = mask_text(&text).split(' ').map(mask).collect::<Vec<_>>().join(" ");
    PageText { row, column, text, left: span.start, right: span.end, baseline, size }
}

pub(super) fn rules(page: &Page) -> Vec<PageRule> {
    let vertical = |&Rule { at, span }: &Rule| PageRule { left: at, right: at, top: span.start, bottom: span.end };
    let horizontal = |&Rule { at, span }: &Rule| PageRule { left: span.start, right: span.end, top: at, bottom: at };
    page.vertical_rules.iter().map(vertical).chain(page.horizontal_rules.iter().map(horizontal)).collect()
}
