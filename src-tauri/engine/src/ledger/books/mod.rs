//! Books: the records of one type from one source, as a stack of layers of versions in key order.

mod blocks;
mod keys;
mod layers;
mod records;
mod stack;

pub(crate) use self::blocks::{Block, Cutter, Entry, Kind, LayerWriter};
pub(crate) use self::keys::{Keyer, head, push_occurrence, push_place};
pub(crate) use self::layers::{Effects, Segment, in_run, visible};
pub(crate) use self::records::{Book, Cursor, Difference, PayRun, Version, person, unpadded};
pub(crate) use self::stack::Stack;
