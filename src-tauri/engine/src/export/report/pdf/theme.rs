//! The colours and pens of a PDF report.

use super::fonts::{Colour, Face, Pen};
use crate::export::report::document::Tone;

pub(super) const INK: Colour = 0x18_211E;
pub(super) const QUIET: Colour = 0x56_625D;
pub(super) const ACCENT: Colour = 0x0D_6655;
pub(super) const RULE: Colour = 0xDF_E3DE;
pub(super) const WASH: Colour = 0xF3_F5F2;

pub(super) const BODY: Pen = Pen { face: Face::Regular, size: 9.0, colour: INK };
pub(super) const STRONG: Pen = Pen { face: Face::Bold, ..BODY };
pub(super) const SMALL: Pen = Pen { size: 7.8, colour: QUIET, ..BODY };

/// The colour of a tone's text, and of what lies behind it.
pub(super) fn colours(tone: Tone) -> (Colour, Colour) {
    match tone {
        Tone::Good => (0x17_663F, 0xE5_F4EC),
        Tone::Warning => (0x85_5100, 0xFD_F3DD),
        Tone::Bad => (0xA3_231A, 0xFD_EBE9),
    }
}
