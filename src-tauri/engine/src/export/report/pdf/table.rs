//! Tables in the PDF: columns as wide as their contents need, and headings again on each page.

use super::fonts::{Face, Fonts, Pen};
use super::pages::{LEFT, Pages, WIDTH};
use super::theme::{BODY, INK, QUIET, RULE, SMALL, STRONG, WASH, colours};
use crate::export::report::document::{Cell, Style, Table};

const PAD_X: f32 = 6.0;
const PAD_Y: f32 = 3.6;
const HEADING: Pen = Pen { face: Face::Bold, ..SMALL };
const LABEL_WIDTH: f32 = 126.0;
/// A row with more lines than this is drawn as several, so that none is taller than a page.
const MOST_LINES: usize = 30;
/// A table no taller than this is kept on one page.
const SHORT: f32 = 130.0;

/// Pieces of text, one under another.
type Stack<'a> = Vec<(&'a str, Pen)>;

struct Row {
    cells: Vec<Vec<(String, Pen)>>,
    height: f32,
    is_total: bool,
}

/// A table broken into lines.
pub(super) struct Grid {
    /// Each column's width, and whether it is set to the right.
    columns: Vec<(f32, bool)>,
    heading: Option<Row>,
    rows: Vec<Row>,
}

fn stack(cell: &Cell, is_total: bool) -> Stack<'_> {
    let pen = match cell.style {
        Style::Plain if !is_total => BODY,
        Style::Plain | Style::Strong => STRONG,
        Style::Mono => Pen { face: Face::Mono, size: 8.2, ..BODY },
        Style::Toned(tone) => Pen { colour: colours(tone).0, ..STRONG },
    };
    std::iter::once((cell.text.as_str(), pen)).chain(cell.details.iter().map(|it| (it.as_str(), SMALL))).collect()
}

pub(super) fn facts(facts: &[(String, Cell)], fonts: &Fonts) -> Grid {
    let mut grid =
        Grid { columns: vec![(LABEL_WIDTH, false), (WIDTH - LABEL_WIDTH, false)], heading: None, rows: Vec::new() };
    for (label, fact) in facts {
        let cells = [vec![(label.as_str(), Pen { colour: QUIET, ..BODY })], stack(fact, false)];
        grid.rows.extend(grid.break_up(&cells, false, fonts));
    }
    grid
}

pub(super) fn table(table: &Table, fonts: &Fonts) -> Grid {
    let is_total = |at: usize| table.totalled && at + 1 == table.rows.len();
    let heading: Vec<Stack<'_>> = table.columns.iter().map(|column| vec![(column.title.as_str(), HEADING)]).collect();
    let rows = table.rows.iter().enumerate();
    let rows: Vec<Vec<Stack<'_>>> =
        rows.map(|(at, row)| row.iter().map(|it| stack(it, is_total(at))).collect()).collect();

    // The least that each column needs to keep its words whole, and the most that it could use.
    let mut needs = vec![(0.0_f32, 0.0_f32); table.columns.len()];
    for (index, row) in std::iter::once(&heading).chain(&rows).enumerate() {
        for ((cell, column), (least, most)) in row.iter().zip(&table.columns).zip(&mut needs) {
            for (line, pen) in cell.iter().flat_map(|&(text, pen)| text.lines().map(move |line| (line, pen))) {
                let whole = fonts.width(line, pen) + 2.0 * PAD_X;
                let word = line.split(' ').map(|word| fonts.width(word, pen)).fold(0.0, f32::max) + 2.0 * PAD_X;
                let stays_whole = whole
                    < if index == 0 {
                        70.0
                    } else if column.figures {
                        120.0
                    } else {
                        160.0
                    };
                *least = least.max(if stays_whole { whole } else { word.min(0.7 * WIDTH) });
                *most = most.max(whole.min(WIDTH));
            }
        }
    }
    let columns = share(&needs).into_iter().zip(&table.columns).map(|(width, column)| (width, column.figures));
    let mut grid = Grid { columns: columns.collect(), heading: None, rows: Vec::new() };
    grid.heading = grid.break_up(&heading, false, fonts).into_iter().next();
    for (at, row) in rows.iter().enumerate() {
        grid.rows.extend(grid.break_up(row, is_total(at), fonts));
    }
    grid
}

/// Shares the page's width among columns, from the least and the most that each needs.
fn share(needs: &[(f32, f32)]) -> Vec<f32> {
    let (least, most) = needs.iter().fold((0.0_f32, 0.0_f32), |sum, need| (sum.0 + need.0, sum.1 + need.1));
    if least > WIDTH {
        // Only the widest give way, so that a figure is not broken for the sake of one long word.
        let fits = |cap: &f32| needs.iter().map(|need| need.0.min(*cap)).sum::<f32>() <= WIDTH;
        let cap = (1..=WIDTH as u16).rev().map(f32::from).find(fits).unwrap_or(1.0);
        return needs.iter().map(|need| need.0.min(cap)).collect();
    }
    let width = |&(low, high): &(f32, f32)| {
        if most > WIDTH { low + (high - low) * (WIDTH - least) / (most - least) } else { high * WIDTH / most.max(1.0) }
    };
    needs.iter().map(width).collect()
}

impl Grid {
    fn break_up(&self, cells: &[Stack<'_>], is_total: bool, fonts: &Fonts) -> Vec<Row> {
        let wrapped = |(cell, (width, _)): (&Stack<'_>, &(f32, bool))| {
            let lines = |&(text, pen): &(&str, Pen)| {
                fonts.wrap(text, pen, width - 2.0 * PAD_X).into_iter().map(move |it| (it, pen))
            };
            cell.iter().flat_map(lines).collect::<Vec<_>>()
        };
        let cells: Vec<Vec<(String, Pen)>> = cells.iter().zip(&self.columns).map(wrapped).collect();
        let part = |from: usize| {
            let cells: Vec<Vec<_>> =
                cells.iter().map(|it| it.iter().skip(from).take(MOST_LINES).cloned().collect()).collect();
            let heights = cells.iter().map(|lines| lines.iter().map(|(_, pen)| pen.leading()).sum::<f32>());
            Row { height: heights.fold(0.0, f32::max) + 2.0 * PAD_Y, cells, is_total }
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(0)).step_by(MOST_LINES).map(part).collect()
    }

    /// The height that must be free for the table to start on a page.
    pub fn opening(&self) -> f32 {
        let height =
            |rows: usize| self.heading.iter().chain(self.rows.iter().take(rows)).map(|row| row.height).sum::<f32>();
        if height(self.rows.len()) <= SHORT { height(self.rows.len()) } else { height(2).min(SHORT).max(height(1)) }
    }

    pub fn draw(&self, pages: &mut Pages) {
        pages.need(self.opening());
        self.draw_heading(pages);
        for (at, row) in self.rows.iter().enumerate() {
            // A total is never alone on its page.
            let total = self.rows.get(at + 1).filter(|next| next.is_total && !row.is_total && at > 0);
            if pages.need(row.height + total.map_or(0.0, |total| total.height)) {
                self.draw_heading(pages);
            }
            if row.is_total {
                pages.fill(LEFT, pages.y - 0.5, WIDTH, 0.9, INK);
            }
            self.draw_row(row, pages);
            if !row.is_total {
                pages.fill(LEFT, pages.y - 0.5, WIDTH, 0.5, RULE);
            }
        }
    }

    fn draw_heading(&self, pages: &mut Pages) {
        let Some(heading) = &self.heading else { return pages.fill(LEFT, pages.y, WIDTH, 0.5, RULE) };
        pages.fill(LEFT, pages.y, WIDTH, heading.height, WASH);
        self.draw_row(heading, pages);
    }

    fn draw_row(&self, row: &Row, pages: &mut Pages) {
        let mut left = LEFT;
        for (lines, &(width, right)) in row.cells.iter().zip(&self.columns) {
            let mut y = pages.y + PAD_Y;
            for (line, pen) in lines {
                let x = if right { left + width - PAD_X - pages.fonts.width(line, *pen) } else { left + PAD_X };
                pages.text(x, y, line, *pen);
                y += pen.leading();
            }
            left += width;
        }
        pages.y += row.height;
    }
}
