//! The stored form of pages and blocks: texts and numbers, compressed, with a SHA-256 that every read checks.
//!
//! Unpacked it is the count of texts, the count of numbers, each text's length and each number, all as LEB128, and
//! then the texts in UTF-8. That is compressed as one LZ4 block, after its length in four little-endian bytes.

use sha2::{Digest, Sha256};

use crate::cells::Cells;
use crate::problem::{Problem, Result};

/// Texts and numbers, whose meaning is their owner's.
#[derive(Debug, Clone, Default)]
pub(super) struct Bundle {
    pub cells: Cells,
    pub numbers: Vec<u64>,
}

pub(crate) struct Packed {
    pub(super) sha256: [u8; 32],
    pub(super) data: Vec<u8>,
}

impl Bundle {
    pub fn pack(&self) -> Packed {
        let Self { cells, numbers } = self;
        let mut plain = Vec::with_capacity(cells.text.len() + cells.len() + numbers.len() * 3 + 16);
        put(cells.len() as u64, &mut plain);
        put(numbers.len() as u64, &mut plain);
        let mut start = 0;
        for &end in &cells.ends {
            put(u64::from(end - start), &mut plain);
            start = end;
        }
        numbers.iter().for_each(|&number| put(number, &mut plain));
        plain.extend_from_slice(cells.text.as_bytes());
        let data = lz4_flex::compress_prepend_size(&plain);
        Packed { sha256: Sha256::digest(&data).into(), data }
    }

    /// From a row with the columns `sha256` and `data`.
    pub fn read(row: &rusqlite::Row<'_>) -> Result<Self> {
        let data = intact(row)?.ok_or_else(unreadable)?;
        lz4_flex::decompress_size_prepended(data).ok().and_then(Self::parse).ok_or_else(unreadable)
    }

    fn parse(mut plain: Vec<u8>) -> Option<Self> {
        let mut at = 0;
        let (cell_count, number_count) = (take(&plain, &mut at)?, take(&plain, &mut at)?);
        if cell_count.saturating_add(number_count) > plain.len() as u64 {
            return None;
        }
        let mut ends = Vec::with_capacity(cell_count as usize);
        let mut end = 0u32;
        for _ in 0..cell_count {
            end = end.wrapping_add(take(&plain, &mut at)? as u32);
            ends.push(end);
        }
        let mut numbers = Vec::with_capacity(number_count as usize);
        for _ in 0..number_count {
            numbers.push(take(&plain, &mut at)?);
        }
        plain.drain(..at);
        let text = String::from_utf8(plain).ok().filter(|text| text.len() == end as usize)?;
        Some(Self { cells: Cells { text, ends }, numbers })
    }
}

/// The row's `data`, if that is as it was written.
pub(super) fn intact<'r>(row: &'r rusqlite::Row<'_>) -> Result<Option<&'r [u8]>> {
    let (sha256, data) = (row.get_ref("sha256")?.as_blob().ok(), row.get_ref("data")?.as_blob().ok());
    Ok(data.filter(|data| sha256 == Some(&Sha256::digest(data)[..])))
}

pub(super) fn unreadable() -> Problem {
    Problem::damaged("some stored rows are not as they were written")
}

#[inline]
fn put(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[inline]
fn take(bytes: &[u8], at: &mut usize) -> Option<u64> {
    let mut number = 0;
    let mut shift = 0;
    loop {
        let byte = *bytes.get(*at)?;
        *at += 1;
        number |= u64::from(byte & 0x7f).checked_shl(shift)?;
        if byte < 0x80 {
            return Some(number);
        }
        shift += 7;
    }
}
