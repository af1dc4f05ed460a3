//! XML as a stream of tags and text, in bounded memory.

use std::borrow::Cow;
use std::io::{BufReader, Read, Take};

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::refusals::{damaged, unreadable};
use crate::model::problem::Result;
use crate::read::limits;

const DEEPEST: usize = 200;

pub(super) struct Xml<R> {
    reader: quick_xml::Reader<Take<BufReader<R>>>,
    buffer: Vec<u8>,
    depth: usize,
}

/// Names are given without their prefix.
pub(super) enum Node<'a> {
    Open(Tag<'a>),
    Close(quick_xml::events::BytesEnd<'a>),
    Text(Cow<'a, str>),
    Other,
}

pub(super) struct Tag<'a>(BytesStart<'a>);

impl<R: Read> Xml<R> {
    pub fn new(source: R) -> Self {
        let mut reader = quick_xml::Reader::from_reader(BufReader::with_capacity(1 << 16, source).take(0));
        reader.config_mut().expand_empty_elements = true;
        // Report writers often leave the ampersand in "R&D" as it is.
        reader.config_mut().allow_dangling_amp = true;
        Self { reader, buffer: Vec::new(), depth: 0 }
    }

    pub fn position(&self) -> u64 {
        self.reader.buffer_position()
    }

    pub fn next(&mut self) -> Result<Option<Node<'_>>> {
        self.buffer.clear();
        self.reader.get_mut().set_limit(limits::MARKUP_BYTES as u64);
        let event = self.reader.read_event_into(&mut self.buffer);
        if self.reader.get_ref().limit() == 0 {
            return Err(limits::cell_too_long());
        }
        let event = event.map_err(|error| match error {
            quick_xml::Error::Io(error) => unreadable(&error),
            _ => damaged("its XML is not well formed"),
        })?;
        Ok(Some(match event {
            Event::Start(_) if self.depth == DEEPEST => return Err(damaged("its XML is nested too deeply")),
            Event::Start(tag) => {
                self.depth += 1;
                Node::Open(Tag(tag))
            }
            Event::End(tag) => {
                self.depth = self.depth.saturating_sub(1);
                Node::Close(tag)
            }
            Event::Text(text) => Node::Text(text.xml10_content()),
            Event::CData(text) => Node::Text(text.xml10_content()),
            Event::GeneralRef(name) => Node::Text(match (name.resolve_char_ref(), resolve_predefined_entity(&name)) {
                (Ok(Some(letter)), _) => letter.to_string().into(),
                (_, Some(text)) => text.into(),
                _ => format!("&{};", &*name).into(),
            }),
            Event::Eof if self.depth > 0 => return Err(damaged("it stops before its end")),
            Event::Eof => return Ok(None),
            _ => Node::Other,
        }))
    }

    /// Passes over the rest of the element that has just opened.
    pub fn skip(&mut self) -> Result<()> {
        let depth = self.depth;
        while self.depth >= depth && self.next()?.is_some() {}
        Ok(())
    }

    /// Appends all the text in the rest of the element that has just opened.
    pub fn text(&mut self, out: &mut String) -> Result<()> {
        let depth = self.depth;
        while self.depth >= depth {
            match self.next()? {
                Some(Node::Text(text)) => append(out, &text)?,
                Some(_) => {}
                None => break,
            }
        }
        Ok(())
    }
}

/// Adds to a cell's text, which may come in any number of pieces.
pub(super) fn append(cell: &mut String, piece: &str) -> Result<()> {
    if cell.len() + piece.len() > limits::ROW_BYTES {
        return Err(limits::cell_too_long());
    }
    cell.push_str(piece);
    Ok(())
}

impl Tag<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    /// Each attribute's name and value.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        attributes.map_while(|attribute| attribute.ok()).map(|attribute| {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| attribute.value.clone());
            (attribute.key.local_name().into_inner(), value)
        })
    }

    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attributes().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// An attribute that is a count or a position. One that cannot be read would move cells, so it is a fault.
    pub fn count(&self, name: &str) -> Result<Option<u32>> {
        let parse = |value: Cow<'_, str>| match value.trim().parse() {
            Ok(count) => Ok(count),
            Err(_) if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) => Ok(u32::MAX),
            Err(_) => Err(damaged(format_args!("the attribute {name} is not a number"))),
        };
        self.get(name).map(parse).transpose()
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| value == "1" || value == "true")
    }
}
