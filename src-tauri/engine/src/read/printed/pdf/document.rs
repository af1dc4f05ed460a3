//! Opens a PDF, and interprets its pages one at a time.

use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::hayro_syntax::object::dict::keys::{COUNT, PAGES};
use hayro_interpret::hayro_syntax::page::Page as PdfPage;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, TransformExt, interpret_page};

use super::ink::{Ink, TooMuchInk};
use super::{lines, refusals, streams};
use crate::model::problem::{Problem, Result};
use crate::read::printed::page::Page;
use crate::read::scan::thousandths;
use crate::read::{Original, limits};

/// A page with no more letters than this may have only a stamp or a page number over a picture.
const FEW_LETTERS: usize = 100;

pub(in crate::read::printed) struct Document {
    pdf: Pdf,
}

impl Document {
    pub fn open(original: &dyn Original) -> Result<Self> {
        if original.len() > limits::PDF_BYTES {
            return Err(limits::pdf_too_large());
        }
        let mut bytes = Vec::with_capacity(original.len() as usize);
        original.open()?.read_to_end(&mut bytes)?;
        // hayro would make what it can of the first part of a file.
        if memchr::memmem::find(&bytes[bytes.len().saturating_sub(2048)..], b"%%EOF").is_none() {
            return Err(refusals::damaged("its end is missing"));
        }
        let pdf = guarded(|| {
            Pdf::new(bytes).map_err(|error| match error {
                LoadPdfError::Decryption(_) => refusals::protected(),
                LoadPdfError::Invalid => refusals::damaged("its pages cannot be found"),
            })
        })?;
        if pdf.pages().len() > limits::PDF_PAGES {
            return Err(limits::too_many_pages());
        }
        Ok(Self { pdf })
    }

    pub fn page_count(&self) -> u32 {
        self.pdf.pages().len() as u32
    }

    /// Refuses a file that has lost pages or parts of them. Once is enough.
    pub fn check(&self) -> Result<()> {
        guarded(|| {
            let xref = self.pdf.xref();
            let tree = xref.get::<Dict<'_>>(xref.root_id()).and_then(|catalog| catalog.get::<Dict<'_>>(PAGES));
            if tree.and_then(|tree| tree.get::<u32>(COUNT)) != Some(self.page_count()) {
                return Err(refusals::damaged("some of its pages are missing"));
            }
            streams::check_all(&self.pdf)
        })
    }

    /// Hands over each page, with the thousandths read so far, until `take` wants no more.
    pub fn each_page(&self, take: &mut dyn FnMut(Page, u64) -> Result<bool>) -> Result<()> {
        let (cache, mut has_text) = (InterpreterCache::new(), false);
        let mut room = limits::PDF_MARKS;
        for (number, page) in (1..).zip(self.pdf.pages().iter()) {
            let ink = guarded(|| self.interpret(page, number, &cache, room.min(limits::PDF_PAGE_MARKS)))?;
            room = room.saturating_sub(ink.marks);
            let page = legible(ink, number)?;
            has_text |= !page.lines.is_empty();
            if !take(page, thousandths(number.into(), self.page_count().into()))? {
                return Ok(());
            }
        }
        if has_text { Ok(()) } else { Err(refusals::without_text()) }
    }

    fn interpret<'a>(
        &'a self,
        page: &PdfPage<'a>,
        number: u32,
        cache: &InterpreterCache<'a>,
        room: usize,
    ) -> Result<Ink> {
        if !streams::has_its_contents(page) {
            return Err(refusals::damaged(format_args!("page {number} is not whole")));
        }
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let transform = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(transform, bounds, cache, self.pdf.xref(), InterpreterSettings::default());
        let mut ink = Ink::new(bounds, room);
        interpret_page(page, &mut context, &mut ink);
        Ok(ink)
    }
}

/// The page, unless what it shows is more than its text says.
fn legible(ink: Ink, number: u32) -> Result<Page> {
    let letters = ink.glyphs.len();
    // A scanner's own reading of a page is hidden text, and is a guess.
    let is_pictured = ink.pictured_area > 0.4 * ink.bounds.area() || ink.curved_paths > 200;
    if is_pictured && letters <= FEW_LETTERS.max(ink.hidden_glyphs) {
        return Err(refusals::scanned(number));
    }
    if ink.unnamed_glyphs * 10 > letters {
        return Err(refusals::unnamed_letters(number));
    }
    Ok(lines::page(ink, number))
}

/// Runs the library on bytes that may be damaged in any way.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| -> Result<T, Problem> {
        Err(if cause.is::<TooMuchInk>() { limits::too_many_marks() } else { refusals::damaged("it cannot be drawn") })
    })
}
