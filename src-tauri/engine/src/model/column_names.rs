//! What each column is called.

use std::collections::{HashMap, HashSet};

/// A name for each column that no other has: `Gross#1` and `Gross#2` for twins, and `Column 7` for no heading.
pub(crate) fn column_names(headers: &[String]) -> Vec<String> {
    let mut counts = HashMap::<String, usize>::new();
    for header in headers {
        *counts.entry(header.trim().to_lowercase()).or_default() += 1;
    }
    let mut used: HashSet<String> = counts.keys().cloned().collect();
    let mut seen = HashMap::<String, usize>::new();
    let name = |(at, header): (usize, &String)| {
        let (header, lower) = (header.trim(), header.trim().to_lowercase());
        let mut name = if header.is_empty() {
            format!("Column {}", at + 1)
        } else if counts.get(&lower) == Some(&1) {
            return header.to_owned();
        } else {
            let nth = seen.entry(lower).or_default();
            *nth += 1;
            format!("{header}#{nth}")
        };
        while !used.insert(name.to_lowercase()) {
            name.push('#');
        }
        name
    };
    headers.iter().enumerate().map(name).collect()
}
