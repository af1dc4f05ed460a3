//! Joins a page's letters into words and lines, and its strokes into rules. Gaps are measured in ems.

use std::f64::consts::FRAC_PI_2;

use hayro_interpret::kurbo::{Affine, Line, Rect, Vec2};

use super::ink::{Ink, Letter};
use crate::read::printed::page::{Page, Rule, Span, TextLine, Word};

/// The widest gap inside a word: within one run of letters, and between two runs.
const KERNING: f32 = 0.17;
const JOINT: f32 = 0.1;
/// The widest gap that is one space: in a proportional font, and in a monospaced one.
const SPACE: f32 = 0.42;
const MONOSPACED_SPACE: f32 = 0.75;
/// How far two baselines may differ on one line.
const SAME_LINE: f32 = 0.4;
/// A page with more rules than this has a drawing on it.
const MOST_RULES: usize = 500;

/// A word that has no line yet.
struct Loose {
    word: Word,
    baseline: f32,
    size: f32,
}

pub(super) fn page(ink: Ink, number: u32) -> Page {
    let turn = upright(&ink);
    let bounds = turn.transform_rect_bbox(ink.bounds);
    let transform = turn.then_translate(-bounds.origin().to_vec2());
    let strokes: Vec<Line> = ink.strokes.iter().map(|&stroke| transform * stroke).collect();
    let boxes = || strokes.iter().map(|stroke| Rect::from_points(stroke.p0, stroke.p1));
    let rule = |at: f64, start: f64, end: f64| Rule { at: at as f32, span: Span::new(start as f32, end as f32) };
    let vertical = boxes().filter(|it| it.width() < 0.5 && it.height() > 4.0).map(|it| rule(it.x0, it.y0, it.y1));
    let horizontal = boxes().filter(|it| it.height() < 0.5 && it.width() > 4.0).map(|it| rule(it.y0, it.x0, it.x1));
    Page {
        number,
        width: bounds.width() as f32,
        height: bounds.height() as f32,
        lines: with_blank_lines(lines(words(&ink.glyphs, transform))),
        vertical_rules: joined(vertical.collect()),
        horizontal_rules: joined(horizontal.collect()),
    }
}

/// The turn that makes most of the page's text run from left to right.
fn upright(ink: &Ink) -> Affine {
    let mut letters = [0; 4];
    for glyph in &ink.glyphs {
        letters[((glyph.direction.atan2() / FRAC_PI_2).round() as i32).rem_euclid(4) as usize] += 1;
    }
    let quarters = (0..4_u8).rev().max_by_key(|&quarters| letters[usize::from(quarters)]).unwrap_or(0);
    Affine::rotate(-f64::from(quarters) * FRAC_PI_2)
}

/// Words are made in the order of drawing, so that a text which runs under its neighbour stays whole.
fn words(letters: &[Letter], transform: Affine) -> Vec<Loose> {
    let turn = transform.with_translation(Vec2::ZERO);
    let (mut words, mut is_open) = (Vec::<Loose>::new(), false);
    for letter in letters {
        let direction = turn * letter.direction.to_point();
        // A watermark or a note up the margin is no part of the table.
        if direction.x <= 0.0 || direction.y.abs() > 0.1 * direction.x {
            is_open = false;
            continue;
        }
        let origin = transform * letter.origin;
        let (start, baseline, em) = (origin.x as f32, origin.y as f32, direction.x as f32);
        let width = letter.advance.length() as f32;
        let is_monospaced = (width / em - 0.6).abs() < 0.005;
        let last = words.last_mut().filter(|last| is_open && (last.baseline - baseline).abs() < 0.2 * last.size);
        let gaps = if letter.starts_a_run { -JOINT..JOINT } else { -2.0 * KERNING..KERNING };
        is_open = !letter.character.is_whitespace();
        match last.filter(|last| gaps.contains(&((start - last.word.span.end) / em))) {
            Some(Loose { word, .. }) if is_open => {
                word.text.push(letter.character);
                word.span.end = word.span.end.max(start + width);
                word.is_monospaced &= is_monospaced;
                word.space = if word.is_monospaced { word.space } else { SPACE * em };
            }
            Some(Loose { word, .. }) => word.space = word.space.max(1.25 * width),
            None if is_open => {
                let space = em * if is_monospaced { MONOSPACED_SPACE } else { SPACE };
                let span = Span::new(start, start + width.max(0.1));
                let word = Word { text: letter.character.into(), span, space, is_monospaced };
                words.push(Loose { word, baseline, size: (letter.size as f32).clamp(1.0, 200.0) });
            }
            None => {}
        }
    }
    words
}

fn lines(mut words: Vec<Loose>) -> Vec<TextLine> {
    words.sort_by(|upper, lower| upper.baseline.total_cmp(&lower.baseline));
    let mut lines: Vec<TextLine> = Vec::new();
    for Loose { word, baseline, size } in words {
        match lines.last_mut().filter(|line| baseline - line.baseline <= SAME_LINE * size.min(line.size)) {
            Some(line) => {
                line.size = line.size.min(size);
                line.words.push(word);
            }
            None => lines.push(TextLine { baseline, size, words: vec![word] }),
        }
    }
    for line in &mut lines {
        line.words.sort_by(|left, right| left.span.start.total_cmp(&right.span.start));
        // Some programs make bold by printing a text twice.
        line.words.dedup_by(|again, word| again.text == word.text && again.span.start - word.span.start < 1.0);
    }
    lines
}

/// Puts a blank line wherever the page leaves room for one.
fn with_blank_lines(lines: Vec<TextLine>) -> Vec<TextLine> {
    let mut pitches: Vec<f32> = lines.windows(2).map(|pair| pair[1].baseline - pair[0].baseline).collect();
    pitches.sort_by(f32::total_cmp);
    let usual = pitches.get(pitches.len() / 2).copied().unwrap_or(0.0);
    let mut spaced: Vec<TextLine> = Vec::with_capacity(lines.len());
    for line in lines {
        if let Some(above) = spaced.last().filter(|above| line.baseline - above.baseline > 1.8 * usual.max(line.size)) {
            spaced.push(TextLine {
                baseline: above.baseline.midpoint(line.baseline),
                size: line.size,
                words: Vec::new(),
            });
        }
        spaced.push(line);
    }
    spaced
}

/// Makes one rule of the pieces that cells' borders are drawn in.
fn joined(mut rules: Vec<Rule>) -> Vec<Rule> {
    let place = |rule: &Rule| rule.at.round() as i64;
    rules.sort_by(|one, other| place(one).cmp(&place(other)).then(one.span.start.total_cmp(&other.span.start)));
    rules.dedup_by(|next, rule| {
        let continues = place(next) == place(rule) && next.span.start <= rule.span.end + 1.5;
        if continues {
            rule.span = rule.span.union(next.span);
        }
        continues
    });
    if rules.len() > MOST_RULES { Vec::new() } else { rules }
}
