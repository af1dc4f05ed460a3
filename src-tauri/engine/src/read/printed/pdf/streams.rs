//! Checks a PDF's compressed streams before they are interpreted. hayro unpacks without a bound, and reads a damaged
//! stream as far as it goes, which would lose the rest of a page without a word.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use hayro_interpret::hayro_syntax::object::dict::keys::{CONTENTS, SUBTYPE, TYPE};
use hayro_interpret::hayro_syntax::object::{Array, Name, Object, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{Filter, Pdf};

use super::refusals::damaged;
use crate::model::problem::Result;
use crate::read::limits;

/// Every stream that text may come from must unpack whole, and all together within the limit.
pub(super) fn check_all(pdf: &Pdf) -> Result<()> {
    let mut room = limits::PDF_UNPACKED_BYTES;
    for object in pdf.objects() {
        let Object::Stream(stream) = object else { continue };
        let is =
            |key, names: &[&str]| stream.dict().get::<Name<'_>>(key).is_some_and(|it| names.contains(&it.as_str()));
        if !is(SUBTYPE, &["Image"]) && !is(TYPE, &["XRef", "Metadata", "EmbeddedFile"]) {
            room = room.checked_sub(unpacked_length(&stream)?).ok_or_else(limits::pdf_unpacks_too_large)?;
        }
    }
    Ok(())
}

/// Whether every part of a page's contents is there.
pub(super) fn has_its_contents(page: &Page<'_>) -> bool {
    let is_sound = |stream: Stream<'_>| stream.decoded_data().is_ok();
    match page.raw().get::<Array<'_>>(CONTENTS) {
        Some(parts) => {
            parts.filter_iter::<Stream<'_>>().map(is_sound).filter(|&it| it).count() == parts.raw_iter().count()
        }
        None => !page.raw().contains_key(CONTENTS) || page.page_stream().is_some(),
    }
}

fn unpacked_length(stream: &Stream<'_>) -> Result<u64> {
    let mut data = stream.raw_data();
    for filter in stream.filters() {
        data = match filter {
            Filter::Ascii85Decode => from_ascii85(&data).into(),
            Filter::FlateDecode if !data.is_empty() => inflate(&data)?.into(),
            _ => break,
        };
    }
    Ok(data.len() as u64)
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>> {
    let mut unpacked = Vec::new();
    let mut decoder = ZlibDecoder::new(packed).take(limits::PDF_STREAM_BYTES + 1);
    match io::copy(&mut decoder, &mut unpacked) {
        Ok(length) if length > limits::PDF_STREAM_BYTES => Err(limits::pdf_unpacks_too_large()),
        Ok(_) => Ok(unpacked),
        Err(_) => Err(damaged("part of it does not unpack")),
    }
}

/// Five characters stand for four bytes, and `z` for four zeros.
fn from_ascii85(text: &[u8]) -> Vec<u8> {
    let text = text.strip_prefix(b"<~").unwrap_or(text);
    let mut digits = Vec::with_capacity(text.len());
    for &mark in text.iter().take_while(|&&mark| mark != b'~') {
        match mark {
            b'z' => digits.extend([0; 5]),
            b'!'..=b'u' => digits.push(mark - b'!'),
            _ => {}
        }
    }
    let groups = digits.chunks(5).flat_map(|group| {
        let padded = group.iter().copied().chain([84; 4]).take(5);
        let value = padded.fold(0_u32, |value, digit| value.wrapping_mul(85).wrapping_add(digit.into()));
        value.to_be_bytes().into_iter().take(group.len() - 1)
    });
    groups.collect()
}
