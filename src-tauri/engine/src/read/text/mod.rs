//! Delimited text, read as a stream.

mod delimited;
mod sniff;
mod tokenizer;

pub(super) use self::delimited::Delimited;
