//! Pages that fill from the top. Marks are gathered first, since each footer says how many pages there are.

use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{PathBuilder, Point, Rect};
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::TextDirection;

use super::fonts::{Colour, Fonts, Pen};
use super::theme::{RULE, SMALL};
use crate::export::REPORT_PDF;
use crate::model::problem::{Code, Problem, Result};

const PAPER: (f32, f32) = (612.0, 792.0);
pub(super) const LEFT: f32 = 54.0;
pub(super) const WIDTH: f32 = PAPER.0 - 2.0 * LEFT;
const TOP: f32 = 50.0;
const BOTTOM: f32 = PAPER.1 - 62.0;

enum Mark {
    Text { at: Point, text: String, pen: Pen },
    Fill { area: Rect, colour: Colour },
}

pub(super) struct Pages {
    pub fonts: Fonts,
    /// How far down the page the next thing goes.
    pub y: f32,
    full: Vec<Vec<Mark>>,
    marks: Vec<Mark>,
    outline: Outline,
}

impl Pages {
    pub fn new(fonts: Fonts) -> Self {
        Self { fonts, y: TOP, full: Vec::new(), marks: Vec::new(), outline: Outline::new() }
    }

    /// Turns the page unless `height` fits on it, and says whether it did.
    pub fn need(&mut self, height: f32) -> bool {
        let turns = self.y + height > BOTTOM && self.y > TOP;
        if turns {
            self.full.push(std::mem::take(&mut self.marks));
            self.y = TOP;
        }
        turns
    }

    /// Leaves a gap, but not at the top of a page.
    pub fn skip(&mut self, height: f32) {
        self.y += if self.y > TOP { height } else { 0.0 };
    }

    /// One line, whose top is at `y`.
    pub fn text(&mut self, x: f32, y: f32, text: &str, pen: Pen) {
        if !text.is_empty() {
            let at = Point::from_xy(x, y + pen.size * 1.03);
            self.marks.push(Mark::Text { at, text: self.fonts.drawable(text, pen), pen });
        }
    }

    pub fn fill(&mut self, x: f32, y: f32, width: f32, height: f32, colour: Colour) {
        self.marks.extend(Rect::from_xywh(x, y, width, height).map(|area| Mark::Fill { area, colour }));
    }

    pub fn paragraph(&mut self, text: &str, pen: Pen, indent: f32) {
        for line in self.fonts.wrap(text, pen, WIDTH - indent) {
            self.need(pen.leading());
            self.text(LEFT + indent, self.y, &line, pen);
            self.y += pen.leading();
        }
    }

    pub fn bookmark(&mut self, title: String) {
        let here = XyzDestination::new(self.full.len(), Point::from_xy(0.0, self.y - 12.0));
        self.outline.push_child(OutlineNode::new(title, here));
    }

    pub fn finish(mut self, title: &str) -> Result<Vec<u8>> {
        let mut pages = std::mem::take(&mut self.full);
        pages.push(std::mem::take(&mut self.marks));
        let (mut document, count) = (krilla::Document::new(), pages.len());
        for (number, marks) in (1..).zip(pages) {
            self.marks = marks;
            self.footer(title, &format!("Page {number} of {count}"));
            let mut page = document.start_page_with(PageSettings::from_wh(PAPER.0, PAPER.1).unwrap_or_default());
            let mut surface = page.surface();
            self.marks.iter().for_each(|mark| draw(mark, &self.fonts, &mut surface));
            surface.finish();
            page.finish();
        }
        document.set_outline(self.outline);
        document.set_metadata(Metadata::new().title(title.into()).creator("Vouch".into()).language("en".into()));
        document
            .finish()
            .map_err(|error| Problem::new(Code::Io, format!("Vouch could not write {REPORT_PDF}: {error:?}.")))
    }

    fn footer(&mut self, title: &str, number: &str) {
        let y = BOTTOM + 16.0;
        self.fill(LEFT, y, WIDTH, 0.5, RULE);
        self.text(LEFT, y + 5.0, &self.fonts.shortened(title, SMALL, WIDTH - 90.0), SMALL);
        self.text(LEFT + WIDTH - self.fonts.width(number, SMALL), y + 5.0, number, SMALL);
    }
}

fn draw(mark: &Mark, fonts: &Fonts, surface: &mut Surface<'_>) {
    let (Mark::Text { pen: Pen { colour, .. }, .. } | Mark::Fill { colour, .. }) = mark;
    let [_, red, green, blue] = colour.to_be_bytes();
    surface.set_fill(Some(Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() }));
    match mark {
        Mark::Text { at, text, pen } => {
            surface.draw_text(*at, fonts.font(pen.face), pen.size, text, false, TextDirection::Auto);
        }
        Mark::Fill { area, .. } => {
            let mut path = PathBuilder::new();
            path.push_rect(*area);
            path.finish().inspect(|path| surface.draw_path(path));
        }
    }
}
