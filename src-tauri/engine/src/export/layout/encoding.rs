//! The encodings that a layout can be written in. No character is ever replaced by another.

use std::io::{self, Write};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::export::delimited::BOM;
use crate::model::problem::{Problem, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Charset {
    Utf8 {
        bom: bool,
    },
    /// Always with a BOM. encoding_rs reads it but does not write it.
    Utf16 {
        big_endian: bool,
    },
    /// ASCII or ISO 8859-1, which encoding_rs takes for the wider Windows-1252.
    UpTo(u8),
    Other(&'static Encoding),
}

impl Charset {
    /// A blank name is UTF-8.
    pub fn named(name: &str) -> Result<Self> {
        let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        Ok(match (letters.to_ascii_lowercase().as_str(), Encoding::for_label(name.as_bytes())) {
            ("utf8bom" | "utf8sig" | "utf8withbom", _) => Self::Utf8 { bom: true },
            ("ascii" | "usascii", _) => Self::UpTo(0x7F),
            ("latin1" | "iso88591", _) => Self::UpTo(0xFF),
            (_, Some(known)) if known == UTF_16LE || known == UTF_16BE => Self::Utf16 { big_endian: known == UTF_16BE },
            (_, known) if name.trim().is_empty() || known == Some(UTF_8) => Self::Utf8 { bom: false },
            (_, Some(known)) if known.is_ascii_compatible() => Self::Other(known),
            _ => {
                let choices = "utf-8, utf-8-bom, windows-1252, utf-16 or ascii";
                return Err(Problem::usage(format!(
                    "Vouch cannot write the encoding \"{name}\". Choose one such as {choices}."
                )));
            }
        })
    }

    pub fn first_lacking(self, text: &str) -> Option<char> {
        let mut letters = text.chars().filter(|letter| !letter.is_ascii());
        match self {
            Self::Utf8 { .. } | Self::Utf16 { .. } => None,
            Self::UpTo(last) => letters.find(|&letter| letter > char::from(last)),
            // Some encoders swap in a look-alike, such as a backslash for the yen sign, so each is read back.
            Self::Other(encoding) => letters.find(|letter| {
                let text = letter.to_string();
                encoding.decode_without_bom_handling(&encoding.encode(&text).0).0 != text
            }),
        }
    }
}

/// Takes whole UTF-8 characters, all of which the encoding has.
pub(super) struct Encoded<'a> {
    charset: Charset,
    out: &'a mut dyn Write,
}

impl<'a> Encoded<'a> {
    pub fn start(charset: Charset, out: &'a mut dyn Write) -> Result<Self> {
        let mut encoded = Self { charset, out };
        if matches!(charset, Charset::Utf8 { bom: true } | Charset::Utf16 { .. }) {
            encoded.write_all(BOM)?;
        }
        Ok(encoded)
    }
}

impl Write for Encoded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = std::str::from_utf8(bytes).map_err(io::Error::other)?;
        match self.charset {
            Charset::Utf8 { .. } => self.out.write_all(bytes),
            Charset::Utf16 { big_endian } => {
                let order = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                self.out.write_all(&text.encode_utf16().flat_map(order).collect::<Vec<u8>>())
            }
            Charset::UpTo(_) => self.out.write_all(&encoding_rs::mem::encode_latin1_lossy(text)),
            Charset::Other(encoding) => self.out.write_all(&encoding.encode(text).0),
        }?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_knows_what_it_lacks() {
        for (name, text, lacking) in [
            ("ASCII", "Zoë", Some('ë')),
            ("iso-8859-1", "Zoë €", Some('€')),
            ("windows-1252", "Zoë €", None),
            ("windows-1252", "Łukasz", Some('Ł')),
            ("shift_jis", "山¥", Some('¥')),
            ("utf-16", "山¥", None),
        ] {
            assert_eq!(Charset::named(name).unwrap().first_lacking(text), lacking, "{name}");
        }
        assert!(Charset::named("ebcdic").is_err());
    }

    #[test]
    fn text_is_written_in_the_encoding() {
        for (name, bytes) in [
            ("", &b"\xC3\xA9"[..]),
            ("utf-8-bom", b"\xEF\xBB\xBF\xC3\xA9"),
            ("latin1", b"\xE9"),
            ("utf-16", b"\xFF\xFE\xE9\0"),
            ("utf-16be", b"\xFE\xFF\0\xE9"),
        ] {
            let mut out = Vec::new();
            Encoded::start(Charset::named(name).unwrap(), &mut out).unwrap().write_all("é".as_bytes()).unwrap();
            assert_eq!(out, bytes, "{name}");
        }
    }
}
