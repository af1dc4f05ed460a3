//! A report as a PDF on US Letter paper, with its fonts inside it.

mod fonts;
mod pages;
mod table;
mod theme;

use self::fonts::{Face, Fonts, Pen};
use self::pages::{LEFT, Pages, WIDTH};
use self::theme::{ACCENT, BODY, QUIET, SMALL, STRONG, WASH, colours};
use super::document::{Block, Document, Notice, Section};
use crate::model::problem::Result;

pub(super) fn render(document: &Document) -> Result<Vec<u8>> {
    let mut pages = Pages::new(Fonts::load()?);
    header(document, &mut pages);
    document.notices.iter().for_each(|it| notice(it, &mut pages));
    figures(&document.figures, &mut pages);
    (1..).zip(&document.sections).for_each(|(number, it)| section(number, it, &mut pages));
    if pages.fonts.lacked_a_letter() {
        pages.skip(10.0);
        pages.paragraph("A \u{FFFD} stands for a letter that this PDF's font lacks. report.html shows it.", SMALL, 0.0);
    }
    pages.finish(&format!("{}: {}", document.kind, document.title))
}

fn header(document: &Document, pages: &mut Pages) {
    pages.fill(LEFT, pages.y, WIDTH, 2.5, ACCENT);
    pages.y += 16.0;
    let brand = Pen { size: 10.0, colour: ACCENT, ..STRONG };
    pages.text(LEFT, pages.y, "Vouch", brand);
    let after = LEFT + pages.fonts.width("Vouch", brand) + 8.0;
    pages.text(after, pages.y, document.kind, Pen { size: 10.0, colour: QUIET, ..BODY });

    let (tone, status) = &document.status;
    let (colour, tint) = colours(*tone);
    let width = pages.fonts.width(status, STRONG) + 18.0;
    pages.fill(LEFT + WIDTH - width, pages.y - 3.0, width, STRONG.leading() + 7.0, tint);
    pages.text(LEFT + WIDTH - width + 9.0, pages.y + 0.5, status, Pen { colour, ..STRONG });
    pages.y += 24.0;
    pages.paragraph(&document.title, Pen { size: 20.0, ..STRONG }, 0.0);
    pages.paragraph(&document.subtitle, Pen { size: 10.0, colour: QUIET, ..BODY }, 0.0);
    pages.skip(14.0);
}

/// Drawn a line at a time, so that a long one can go on over the page.
fn notice(notice: &Notice, pages: &mut Pages) {
    let (colour, tint) = colours(notice.tone);
    let band = |pages: &mut Pages, height: f32| {
        pages.need(height);
        // The overlap hides the seams that viewers draw between neighbouring fills.
        pages.fill(LEFT, pages.y, WIDTH, height + 0.6, tint);
        pages.fill(LEFT, pages.y, 2.5, height + 0.6, colour);
        pages.y += height;
    };
    pages.need(50.0);
    band(pages, 7.0);
    for (text, pen) in [(&notice.title, Pen { colour, ..STRONG }), (&notice.text, BODY)] {
        for line in pages.fonts.wrap(text, pen, WIDTH - 26.0) {
            band(pages, pen.leading());
            pages.text(LEFT + 13.0, pages.y - pen.leading(), &line, pen);
        }
    }
    band(pages, 7.0);
    pages.skip(6.0);
}

fn figures(figures: &[(String, String)], pages: &mut Pages) {
    const PADDING: f32 = 14.0;
    let large = Pen { size: 14.0, ..STRONG };
    let mut rows: Vec<Vec<(String, String, f32)>> = Vec::new();
    let used = |row: &[(String, String, f32)]| row.iter().map(|figure| figure.2).sum::<f32>();
    for (label, value) in figures {
        let (label, value) = (pages.fonts.shortened(label, SMALL, 200.0), pages.fonts.shortened(value, large, 440.0));
        let width = pages.fonts.width(&label, SMALL).max(pages.fonts.width(&value, large)) + PADDING;
        match rows.last_mut().filter(|row| used(row) + width <= WIDTH - PADDING) {
            Some(row) => row.push((label, value, width)),
            None => rows.push(vec![(label, value, width)]),
        }
    }
    for row in rows {
        pages.need(50.0);
        pages.fill(LEFT, pages.y, WIDTH, 48.0, WASH);
        let (mut x, spare) = (LEFT + PADDING, (WIDTH - PADDING - used(&row)) / row.len() as f32);
        for (label, value, width) in &row {
            pages.text(x, pages.y + 9.0, label, SMALL);
            pages.text(x, pages.y + 20.0, value, large);
            x += width + spare;
        }
        pages.y += 50.0;
    }
}

fn section(number: usize, section: &Section, pages: &mut Pages) {
    let title = Pen { size: 12.0, colour: ACCENT, ..STRONG };
    pages.skip(16.0);
    pages.need(title.leading() + 5.0 + opening(&section.blocks, pages));
    pages.bookmark(format!("{number}. {}", section.title));
    pages.text(LEFT, pages.y, &number.to_string(), Pen { face: Face::Regular, colour: QUIET, ..title });
    pages.paragraph(&section.title, title, 23.0);
    pages.y += 5.0;
    for (at, block) in section.blocks.iter().enumerate() {
        match block {
            Block::Heading(text) => {
                pages.skip(if at == 0 { 0.0 } else { 7.0 });
                pages.need(opening(&section.blocks[at..], pages));
                pages.paragraph(text, Pen { size: 9.5, ..STRONG }, 0.0);
                pages.y += 3.0;
                continue;
            }
            Block::Text(text) => pages.paragraph(text, BODY, 0.0),
            Block::Note(text) => pages.paragraph(text, SMALL, 0.0),
            Block::Numbered(items) => {
                for (number, item) in (1..).zip(items) {
                    pages.need(2.0 * BODY.leading());
                    pages.text(LEFT, pages.y, &format!("{number}."), Pen { colour: QUIET, ..BODY });
                    pages.paragraph(item, BODY, 19.0);
                    pages.skip(4.0);
                }
            }
            Block::Facts(facts) => table::facts(facts, &pages.fonts).draw(pages),
            Block::Table(it) => table::table(it, &pages.fonts).draw(pages),
        }
        pages.skip(if matches!(block, Block::Note(_)) { 3.0 } else { 6.0 });
    }
}

/// How much of `blocks` must share a page with the heading above them.
fn opening(blocks: &[Block], pages: &Pages) -> f32 {
    match blocks {
        [Block::Heading(_), rest @ ..] => 17.0 + opening(rest, pages),
        [Block::Note(_), rest @ ..] if !rest.is_empty() => 14.0 + opening(rest, pages),
        [Block::Facts(facts), ..] => table::facts(facts, &pages.fonts).opening(),
        [Block::Table(it), ..] => table::table(it, &pages.fonts).opening(),
        _ => 3.0 * BODY.leading(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_can_be_set() {
        for text in ["", "山田 שלום \u{0}\u{202E}😀", &"x".repeat(300), &"line\n".repeat(70)] {
            assert!(render(&Document::filled_with(text)).unwrap().starts_with(b"%PDF"));
        }
    }
}
