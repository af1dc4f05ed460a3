//! What goes into and comes out of a [`Workspace`](crate::Workspace): plain data, the same in Rust, JSON and TypeScript.
//!
//! Amounts are decimal strings. Dates are ISO 8601, and times are RFC 3339 with their offset.

mod automation;
mod exports;
mod findings;
mod fixing;
mod history;
mod inspection;
mod keeping;
mod load;
mod options;
mod reference;
mod types;

pub use automation::*;
pub use exports::*;
pub use findings::*;
pub use fixing::*;
pub use history::*;
pub use inspection::*;
pub use keeping::*;
pub use load::*;
pub use options::*;
pub use reference::*;
pub use types::*;
