//! What goes into and comes out of a [`Workspace`](crate::Workspace): plain data, the same in Rust, JSON and TypeScript.
//!
//! Amounts are decimal strings. Dates are ISO 8601, and times are RFC 3339 with their offset.

pub use crate::model::data::*;
pub use crate::model::line_id::LineId;
