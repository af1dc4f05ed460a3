//! The ZIP archive that holds a workbook's parts.

use std::collections::HashMap;
use std::io::{self, BufReader, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::refusals::{damaged, protected, unreadable};
use super::xml::{Node, Xml};
use crate::model::problem::Result;
use crate::read::{Original, ReadSeek, limits};

pub(super) struct Package<'a> {
    archive: ZipArchive<BufReader<Box<dyn ReadSeek + 'a>>>,
    /// By name in lower case, since writers differ on that.
    parts: HashMap<String, usize>,
}

/// A link from one part to another.
pub(super) struct Relation {
    pub id: String,
    /// The last word of its type, such as `worksheet`.
    pub kind: String,
    pub part: String,
}

/// One part's bytes, which may not run past the size that the archive declares for it.
pub(super) struct Part<'p> {
    source: Box<dyn Read + 'p>,
    pub size: u64,
    read: u64,
}

impl Read for Part<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.read += count as u64;
        if self.read > self.size { Err(limits::unpacks_too_large().into()) } else { Ok(count) }
    }
}

impl<'a> Package<'a> {
    pub fn open(original: &'a dyn Original) -> Result<Self> {
        let mut archive = ZipArchive::new(BufReader::new(original.open()?)).map_err(failure)?;
        let (mut parts, mut unpacked) = (HashMap::new(), 0_u64);
        for index in 0..archive.len() {
            unpacked = unpacked.saturating_add(archive.by_index_raw(index).map_err(failure)?.size());
            if let Some(Ok(name)) = archive.name_for_index(index) {
                parts.insert(resolve("", &name), index);
            }
        }
        if unpacked > limits::UNPACKED_BYTES {
            return Err(limits::unpacks_too_large());
        }
        Ok(Self { archive, parts })
    }

    pub fn has(&self, name: &str) -> bool {
        self.parts.contains_key(name)
    }

    pub fn part(&mut self, name: &str) -> Result<Part<'_>> {
        let index = *self.parts.get(name).ok_or_else(|| damaged("one of its parts is missing"))?;
        let file = self.archive.by_index(index).map_err(failure)?;
        Ok(Part { size: file.size(), read: 0, source: Box::new(file) })
    }

    /// The part that an Office document starts from.
    pub fn main_part(&mut self) -> Result<Option<String>> {
        let declared = self.relations("")?.into_iter().find(|relation| relation.kind == "officeDocument");
        let usual =
            || ["xl/workbook.xml", "xl/workbook.bin"].into_iter().find(|name| self.has(name)).map(str::to_owned);
        Ok(declared.map(|relation| relation.part).or_else(usual))
    }

    pub fn relations(&mut self, part: &str) -> Result<Vec<Relation>> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let name = resolve(folder, &format!("_rels/{file}.rels"));
        let mut relations = Vec::new();
        if !self.has(&name) {
            return Ok(relations);
        }
        let mut xml = Xml::new(self.small_part(&name)?);
        while let Some(node) = xml.next()? {
            if let Node::Open(tag) = node
                && let (Some(id), Some(kind), Some(target)) = (tag.get("Id"), tag.get("Type"), tag.get("Target"))
            {
                let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
                relations.push(Relation { id: id.into_owned(), kind, part: resolve(folder, &target) });
            }
        }
        Ok(relations)
    }

    /// A part that describes the workbook, and is kept in memory.
    pub fn small_part(&mut self, name: &str) -> Result<Part<'_>> {
        let part = self.part(name)?;
        if part.size > limits::WORKBOOK_MEMORY as u64 / 4 { Err(limits::too_much_text()) } else { Ok(part) }
    }

    /// The part of this kind that `relations` name, or else the one with the usual name.
    pub fn related(&self, relations: &[Relation], kind: &str, usual: &str) -> Option<String> {
        let declared = relations.iter().find(|relation| relation.kind == kind);
        Some(declared.map_or(usual, |relation| &relation.part).to_owned()).filter(|name| self.has(name))
    }
}

/// The part that holds a sheet's cells. A chart has none.
pub(super) fn sheet_part<'r>(relations: &'r [Relation], id: &str) -> Result<Option<&'r str>> {
    let relation = relations.iter().find(|relation| relation.id == id).ok_or_else(|| damaged("a sheet is missing"))?;
    Ok((!relation.kind.to_lowercase().ends_with("chartsheet")).then_some(&relation.part))
}

fn resolve(folder: &str, target: &str) -> String {
    let folder = if target.starts_with(['/', '\\']) { "" } else { folder };
    let mut steps = Vec::new();
    for step in folder.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    steps.join("/").to_lowercase()
}

fn failure(error: ZipError) -> crate::Problem {
    match error {
        ZipError::Io(error) => unreadable(&error),
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => protected(),
        _ => damaged("its ZIP container cannot be opened"),
    }
}
