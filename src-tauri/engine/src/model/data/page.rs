//! A page of a PDF or a printed report, as Vouch read it.

use serde::{Deserialize, Serialize};

/// Enough to draw one page again, with personal numbers masked. Distances are in points from its top left corner.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PagePicture {
    /// From one.
    pub number: u32,
    pub is_last: bool,
    pub width: f32,
    pub height: f32,
    pub texts: Vec<PageText>,
    pub rules: Vec<PageRule>,
    /// The edges between the columns, as [`ReadOptions::column_edges`](super::ReadOptions::column_edges) gives them.
    pub column_edges: Vec<u32>,
    /// The points in one unit of an edge.
    pub edge_unit: f32,
}

/// Some words on a page, and the cell that they went to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PageText {
    pub row: u64,
    /// From zero.
    pub column: usize,
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// The font's size.
    pub size: f32,
}

/// A straight line that is drawn on a page.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PageRule {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}
