//! What the admin expects each of her steps to do to the current pay, from the figures before and after it alone.

use std::collections::{BTreeMap, BTreeSet};

use super::payments::{Pay, Paycheck, sum};

/// A file's rows in hundreds of dollars, or None for an amount that cannot be read.
pub type Rows = BTreeMap<Paycheck, Option<i64>>;

/// The paychecks whose amount differs.
pub fn changed(before: &Pay, after: &Pay) -> BTreeSet<Paycheck> {
    before.keys().chain(after.keys()).filter(|it| before.get(it) != after.get(it)).copied().collect()
}

pub fn only_these_change(before: &Pay, after: &Pay, allowed: impl Fn(&Paycheck) -> bool) {
    let others: Vec<_> = changed(before, after).into_iter().filter(|it| !allowed(it)).collect();
    assert!(others.is_empty(), "{others:?} changed, from {before:?} to {after:?}");
}

/// Each readable row is now what that person gets. `is_special` is for those whose pay she has fixed or adjusted.
pub fn rows_stand(rows: &Rows, after: &Pay, is_special: impl Fn(&Paycheck) -> bool) {
    for (paycheck, hundreds) in rows.iter().filter(|(paycheck, _)| !is_special(paycheck)) {
        if let Some(hundreds) = hundreds {
            assert_eq!(after.get(paycheck), Some(&(hundreds * 100)), "{paycheck:?}");
        }
    }
}

pub fn rows_come_on_top(rows: &Rows, before: &Pay, after: &Pay) {
    let added: Pay = rows.iter().filter_map(|(paycheck, hundreds)| Some((*paycheck, (*hundreds)? * 100))).collect();
    assert_eq!(*after, sum([before, &added]));
}
