//! Streams a JSON text through serde_json, holding one record at a time. A record is an item of an outermost list, and
//! all that is outside those lists is the envelope.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Read};

use rust_decimal::Decimal;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::keys::is_an_id;
use super::value::{Scalar, Value};
use crate::model::problem::{Code, Problem, Result};
use crate::model::rows::CellKind;
use crate::read::encoding::Decoded;
use crate::read::limits;

/// The heading of the id that a record is listed under.
const KEY: &str = "key";

/// One thing in the file, under the keys in `path`.
pub(super) struct Found<'a> {
    pub path: &'a [String],
    pub value: Value,
    /// Otherwise it is a scalar of the envelope.
    pub is_in_a_list: bool,
    /// The line of the file on which it ends, and the bytes of the file read by then.
    pub line: u64,
    pub offset: u64,
}

/// Says whether it wants more.
pub(super) type Take<'a> = &'a mut dyn FnMut(Found<'_>) -> Result<bool>;

/// Whether a text starts as JSON does, and if so whether it is a series of values, as JSON Lines is.
pub(super) fn is_series(opening: &str) -> Option<bool> {
    let opening = opening.trim_start();
    if !opening.starts_with(['{', '[']) {
        return None;
    }
    let mut values = serde_json::Deserializer::from_str(opening).into_iter::<IgnoredAny>();
    match values.next()? {
        Ok(_) => match opening[values.byte_offset()..].trim_start().chars().next() {
            None => Some(false),
            Some(next) => (matches!(next, '{' | '[') || opening.contains("\":")).then_some(true),
        },
        // A heading such as `[Employee ID]` starts with a bracket too.
        Err(error) => (error.is_eof() || opening.lines().take(5).any(|line| line.contains("\":"))).then_some(false),
    }
}

pub(super) fn parse(decoded: Decoded<'_>, is_series: bool, take: Take<'_>) -> Result<()> {
    let tap = RefCell::new(Tap { line: 1, ..Tap::default() });
    let mut json = serde_json::Deserializer::from_reader(Tapped { decoded, text: String::new(), at: 0, tap: &tap });
    let mut parser = Parser { tap: &tap, take, path: Vec::new(), stop: None };
    let parsed = if is_series {
        loop {
            // Short of the end this fails, having only peeked at the next value.
            match json.end() {
                Err(error) if !error.is_io() => {}
                end => break end,
            }
            let record = Node { parser: &mut parser, depth: 0, in_record: true }.deserialize(&mut json);
            if let Err(error) = record.and_then(|record| parser.hand_over(record, true)) {
                break Err(error);
            }
        }
    } else {
        let envelope = Node { parser: &mut parser, depth: 0, in_record: false }.deserialize(&mut json);
        envelope.and_then(|_| json.end())
    };
    match (parser.stop, parsed) {
        (Some(stop), _) => stop,
        (None, Ok(())) => Ok(()),
        (None, Err(error)) if error.is_io() => Err(io::Error::from(error).into()),
        (None, Err(error)) => {
            let fault = if error.is_eof() { "is cut short" } else { "is damaged" };
            let message =
                format!("This JSON file {fault} ({error}). Fetch it again, or ask the vendor for a new copy.");
            Err(Problem::new(Code::UnsupportedFile, message))
        }
    }
}

/// What serde_json does not tell of the text that it has read. It would give a number as a float, and lose digits.
#[derive(Default)]
struct Tap {
    /// The last run of the characters that numbers are made of.
    number: String,
    in_number: bool,
    line: u64,
    offset: u64,
    /// How many bytes were read since the last value was handed over.
    held: usize,
}

struct Tapped<'a> {
    decoded: Decoded<'a>,
    text: String,
    at: usize,
    tap: &'a RefCell<Tap>,
}

impl Read for Tapped<'_> {
    /// One byte at a time, as serde_json asks, so that the tap is never ahead of the parser by more.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let tap = &mut *self.tap.borrow_mut();
        if self.at == self.text.len() {
            if tap.held > limits::JSON_RECORD_BYTES {
                return Err(limits::json_record_too_large().into());
            }
            self.text.clear();
            self.at = 0;
            self.decoded.fill(&mut self.text, 1)?;
            tap.offset = self.decoded.offset;
        }
        let (Some(&byte), Some(first)) = (self.text.as_bytes().get(self.at), buffer.first_mut()) else { return Ok(0) };
        let in_number = matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E');
        if in_number && !tap.in_number {
            tap.number.clear();
        }
        if in_number {
            tap.number.push(char::from(byte));
        }
        tap.in_number = in_number;
        tap.line += u64::from(byte == b'\n');
        tap.held += 1;
        self.at += 1;
        *first = byte;
        Ok(1)
    }
}

struct Parser<'a> {
    tap: &'a RefCell<Tap>,
    take: Take<'a>,
    path: Vec<String>,
    /// Why parsing was stopped from here, which serde's errors cannot carry.
    stop: Option<Result<()>>,
}

impl Parser<'_> {
    fn stop<E: de::Error>(&mut self, outcome: Result<()>) -> E {
        self.stop = Some(outcome);
        E::custom("stopped")
    }

    fn hand_over<E: de::Error>(&mut self, value: Option<Value>, is_in_a_list: bool) -> Result<(), E> {
        let Some(value) = value else { return Ok(()) };
        let (line, offset) = {
            let mut tap = self.tap.borrow_mut();
            tap.held = 0;
            (tap.line, tap.offset)
        };
        match (self.take)(Found { path: &self.path, value, is_in_a_list, line, offset }) {
            Ok(true) => Ok(()),
            outcome => Err(self.stop(outcome.map(drop))),
        }
    }
}

/// Reads one value. Inside a record it gives the value. In the envelope it hands over what it finds, and gives none.
struct Node<'p, 'a> {
    parser: &'p mut Parser<'a>,
    depth: usize,
    in_record: bool,
}

impl<'a> Node<'_, 'a> {
    fn child(&mut self, in_record: bool) -> Node<'_, 'a> {
        Node { parser: self.parser, depth: self.depth + 1, in_record }
    }

    fn scalar<E: de::Error>(self, scalar: Scalar) -> Result<Option<Value>, E> {
        let value = Some(Value::Scalar(scalar));
        if self.in_record { Ok(value) } else { self.parser.hand_over(value, false).map(|()| None) }
    }

    fn number<E: de::Error>(self) -> Result<Option<Value>, E> {
        let written = self.parser.tap.borrow().number.clone();
        let plain =
            Some(&written).filter(|it| it.contains(['e', 'E'])).and_then(|it| Decimal::from_scientific(it).ok());
        self.scalar(Scalar { kind: CellKind::Number, text: plain.map_or(written, |plain| plain.to_string()) })
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_, '_> {
    type Value = Option<Value>;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Option<Value>, D::Error> {
        if self.depth > limits::JSON_DEPTH {
            return Err(self.parser.stop(Err(limits::json_too_deep())));
        }
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node<'_, '_> {
    type Value = Option<Value>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Option<Value>, E> {
        self.scalar(Scalar::default())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Option<Value>, E> {
        self.scalar(Scalar::text(value.to_string()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Option<Value>, E> {
        self.scalar(Scalar::text(text))
    }

    fn visit_u64<E: de::Error>(self, _: u64) -> Result<Option<Value>, E> {
        self.number()
    }

    fn visit_i64<E: de::Error>(self, _: i64) -> Result<Option<Value>, E> {
        self.number()
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Option<Value>, E> {
        self.number()
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Option<Value>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.child(true))? {
            if self.in_record {
                items.extend(item);
            } else {
                self.parser.hand_over(item, true)?;
            }
        }
        Ok(self.in_record.then_some(Value::List(items)))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Option<Value>, A::Error> {
        let mut members = Vec::new();
        while let Some(key) = object.next_key::<String>()? {
            if self.in_record {
                let member = object.next_value_seed(self.child(true))?;
                members.extend(member.map(|member| (key, member)));
            } else if is_an_id(&key) {
                let record = object.next_value_seed(self.child(true))?;
                self.parser.hand_over(record.map(|record| keyed(key, record)), true)?;
            } else {
                self.parser.path.push(key);
                object.next_value_seed(self.child(false))?;
                self.parser.path.pop();
            }
        }
        if !members.is_empty() && members.iter().all(|(key, _)| is_an_id(key)) {
            return Ok(Some(Value::List(members.into_iter().map(|(key, item)| keyed(key, item)).collect())));
        }
        Ok(self.in_record.then_some(Value::Object(members)))
    }
}

/// A record with the id that it was listed under as its first member.
fn keyed(key: String, record: Value) -> Value {
    let key = (KEY.to_owned(), Value::Scalar(Scalar::text(key)));
    Value::Object(match record {
        Value::Object(members) => std::iter::once(key).chain(members).collect(),
        other => vec![key, ("value".to_owned(), other)],
    })
}
