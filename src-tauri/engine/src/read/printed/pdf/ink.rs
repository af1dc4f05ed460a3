//! Records what a PDF's page draws: its letters, its straight lines, and how much of it is pictures.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::kurbo::{BezPath, Line, PathSeg, Point, Rect, Vec2};
use hayro_interpret::{BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask};
use unicode_normalization::UnicodeNormalization;

/// The units in which a font's glyphs are measured, to the em.
const EM: f64 = 1000.0;
/// Starting a form costs about as much as this many letters.
const FORM_COST: usize = 4;

pub(super) struct Ink {
    pub bounds: Rect,
    /// In the order of drawing, spaces too.
    pub glyphs: Vec<Letter>,
    pub strokes: Vec<Line>,
    pub hidden_glyphs: usize,
    /// Glyphs for which the font names no character.
    pub unnamed_glyphs: usize,
    /// Many of these are letters that were turned into drawings.
    pub curved_paths: usize,
    pub pictured_area: f64,
    /// How much was drawn, which may not pass `room`.
    pub marks: usize,
    room: usize,
}

pub(super) struct Letter {
    pub character: char,
    /// The left end of its baseline.
    pub origin: Point,
    pub advance: Vec2,
    /// One em along the baseline.
    pub direction: Vec2,
    pub size: f64,
    /// It is the first of a run that the file draws at once.
    pub starts_a_run: bool,
}

/// Unwinds the interpreter, which has no other way to be stopped. Forms that draw each other could keep it for years.
pub(super) struct TooMuchInk;

impl Ink {
    pub fn new(bounds: Rect, room: usize) -> Self {
        Self {
            bounds,
            glyphs: Vec::new(),
            strokes: Vec::new(),
            hidden_glyphs: 0,
            unnamed_glyphs: 0,
            curved_paths: 0,
            pictured_area: 0.0,
            marks: 0,
            room,
        }
    }

    fn count(&mut self, marks: usize) {
        self.marks += marks;
        if self.marks > self.room {
            std::panic::resume_unwind(Box::new(TooMuchInk));
        }
    }
}

impl<'a> Device<'a> for Ink {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.count(run.glyphs().len());
        if matches!(mode, DrawMode::Invisible) {
            self.hidden_glyphs += run.glyphs().len();
            return;
        }
        let mut starts_a_run = true;
        for glyph in run.glyphs() {
            let transform = props.transform * glyph.transform();
            let origin = transform * Point::ZERO;
            let (direction, up) = (transform * Point::new(EM, 0.0) - origin, transform * Point::new(0.0, EM) - origin);
            if !self.bounds.inflate(2.0, 2.0).contains(origin) || !(0.01..1e4).contains(&direction.length()) {
                continue;
            }
            let width = match &**glyph {
                Glyph::Outline(outline) => outline.advance_width(),
                Glyph::Type3(drawn) => drawn.advance_width(),
            };
            let width = width.map_or(0.5, |width| f64::from(width) / EM).clamp(0.0, 100.0);
            // A ligature is one glyph and several characters.
            let characters: Vec<char> = match glyph.as_unicode() {
                Some(BfString::Char(ligature @ 'ﬀ'..='ﬆ')) => std::iter::once(ligature).nfkc().collect(),
                Some(BfString::Char(character)) => vec![character],
                Some(BfString::String(text)) => text.chars().take(8).collect(),
                None => vec![char::REPLACEMENT_CHARACTER],
            };
            let advance = direction * width / characters.len().max(1) as f64;
            for (at, character) in characters.into_iter().enumerate() {
                let is_unnamed = matches!(character, '\u{e000}'..='\u{f8ff}' | char::REPLACEMENT_CHARACTER)
                    || character.is_control() && !character.is_whitespace();
                self.unnamed_glyphs += usize::from(is_unnamed);
                let character = match character {
                    _ if is_unnamed => char::REPLACEMENT_CHARACTER,
                    // Some fonts name their hyphen as the soft one.
                    '\u{ad}' => '-',
                    other => other,
                };
                let origin = origin + advance * at as f64;
                self.glyphs.push(Letter { character, origin, advance, direction, size: up.length(), starts_a_run });
                starts_a_run = false;
            }
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        self.count(path.elements().len());
        let mut is_curved = false;
        for segment in path.segments() {
            match segment {
                PathSeg::Line(line) => self.strokes.push(props.transform * line),
                PathSeg::Quad(_) | PathSeg::Cubic(_) => is_curved = true,
            }
        }
        self.curved_paths += usize::from(is_curved);
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.count(FORM_COST);
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        self.pictured_area += props.transform.transform_rect_bbox(pixels).intersect(self.bounds).area();
    }

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.count(FORM_COST);
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}
