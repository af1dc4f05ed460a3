//! The PDF's fonts, and the measuring and breaking of text in them.

use std::cell::Cell;

use krilla::text::Font;

use crate::model::problem::{Code, Problem, Result};

/// As `0xRRGGBB`.
pub(super) type Colour = u32;

#[derive(Debug, Clone, Copy)]
pub(super) enum Face {
    Regular,
    Bold,
    Mono,
}

/// Sizes are in points.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pen {
    pub face: Face,
    pub size: f32,
    pub colour: Colour,
}

impl Pen {
    /// The height of one line.
    pub fn leading(self) -> f32 {
        self.size * 1.38
    }
}

pub(super) struct Fonts {
    /// In the order of [`Face`].
    faces: [(Font, ttf_parser::Face<'static>); 3],
    lacked: Cell<bool>,
}

impl Fonts {
    pub fn load() -> Result<Self> {
        let load = |bytes: &'static [u8]| {
            let both = Font::new(bytes.into(), 0).zip(ttf_parser::Face::parse(bytes, 0).ok());
            both.ok_or_else(|| Problem::new(Code::Io, "Vouch could not read its own fonts. Install it again."))
        };
        let (regular, bold) = (dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold());
        Ok(Self { faces: [load(regular)?, load(bold)?, load(dejavu::sans_mono::regular())?], lacked: Cell::new(false) })
    }

    pub fn font(&self, face: Face) -> Font {
        self.faces[face as usize].0.clone()
    }

    pub fn lacked_a_letter(&self) -> bool {
        self.lacked.get()
    }

    /// The letter that is drawn for `letter`, and its width.
    fn glyph(&self, letter: char, pen: Pen) -> (char, f32) {
        let face = &self.faces[pen.face as usize].1;
        let letter = if letter.is_control() { ' ' } else { letter };
        let found = face.glyph_index(letter).map(|glyph| (letter, glyph)).or_else(|| {
            self.lacked.set(true);
            face.glyph_index(char::REPLACEMENT_CHARACTER).map(|glyph| (char::REPLACEMENT_CHARACTER, glyph))
        });
        let advance = |glyph| f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) / f32::from(face.units_per_em());
        found.map_or((' ', 0.0), |(letter, glyph)| (letter, advance(glyph) * pen.size))
    }

    /// `text` with a mark in place of each letter that the font lacks.
    pub fn drawable(&self, text: &str, pen: Pen) -> String {
        text.chars().map(|letter| self.glyph(letter, pen).0).collect()
    }

    /// Without kerning, which only narrows a line and leaves digits alone.
    pub fn width(&self, text: &str, pen: Pen) -> f32 {
        text.chars().map(|letter| self.glyph(letter, pen).1).sum()
    }

    /// Breaks text into lines at its spaces, and within a word only if that alone is too wide.
    pub fn wrap(&self, text: &str, pen: Pen, width: f32) -> Vec<String> {
        let (mut lines, width) = (Vec::new(), width + 0.01);
        for paragraph in text.lines() {
            let (mut line, mut used) = (String::new(), 0.0);
            for word in paragraph.split_inclusive(' ') {
                let mut starts_line = used + self.width(word.trim_end(), pen) > width;
                for letter in word.chars() {
                    let advance = self.glyph(letter, pen).1;
                    if !line.is_empty() && letter != ' ' && (starts_line || used + advance > width) {
                        lines.push(line.trim_end().to_owned());
                        (line, used) = (String::new(), 0.0);
                    }
                    starts_line = false;
                    line.push(letter);
                    used += advance;
                }
            }
            lines.push(line.trim_end().to_owned());
        }
        lines
    }

    /// One line, which ends in an ellipsis if that is not all of it.
    pub fn shortened(&self, text: &str, pen: Pen, width: f32) -> String {
        match self.wrap(text, pen, width).as_slice() {
            [first, _, ..] => format!("{first}…"),
            lines => lines.concat(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_lose_nothing() {
        let (fonts, pen) = (Fonts::load().unwrap(), Pen { face: Face::Mono, size: 10.0, colour: 0 });
        let five = fonts.width("12345", pen);
        assert_eq!(fonts.wrap("ab cd ef\n0123456789x", pen, five), ["ab cd", "ef", "01234", "56789", "x"]);
        assert!(!fonts.lacked_a_letter());
        assert_eq!(fonts.drawable("é山", pen), "é\u{FFFD}");
        assert!(fonts.lacked_a_letter());
    }
}
