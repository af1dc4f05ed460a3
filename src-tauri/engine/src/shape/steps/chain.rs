//! Runs rows through several steps in turn.

use super::lines::Lines;
use super::step::{Fitted, LineLayout, Reshaper};
use crate::model::data::AsideKind;
use crate::model::problem::Result;
use crate::model::rows::{Aside, Mark};
use crate::read::{Batch, Row};

const UNCHECKED_TOTAL: Aside = Aside { kind: AsideKind::Total, label: "Totals that were not checked" };

struct Link {
    reshaper: Box<dyn Reshaper>,
    layout: LineLayout,
    out: Lines,
}

#[derive(Default)]
pub(in crate::shape) struct Chain(Vec<Link>);

impl Chain {
    pub fn push(&mut self, fitted: Fitted) {
        let out = Lines::new(fitted.headers.len(), fitted.layout == LineLayout::SplitRows);
        self.0.push(Link { reshaper: fitted.reshaper, layout: fitted.layout, out });
    }

    /// Hands on the lines of some rows, in batches of the usual size. A step may keep some back for the next rows.
    pub fn take(&mut self, rows: Batch, take: &mut dyn FnMut(Batch) -> Result<()>) -> Result<()> {
        run(&mut self.0, rows, take)
    }

    /// Hands on the lines that were kept back.
    pub fn finish(&mut self, take: &mut dyn FnMut(Batch) -> Result<()>) -> Result<()> {
        let mut links = &mut self.0[..];
        while let Some((link, later)) = links.split_first_mut() {
            link.reshaper.finish(&mut link.out)?;
            run(later, link.out.take(), take)?;
            links = later;
        }
        Ok(())
    }
}

fn run(links: &mut [Link], rows: Batch, take: &mut dyn FnMut(Batch) -> Result<()>) -> Result<()> {
    let Some((link, later)) = links.split_first_mut() else {
        return if rows.len() > 0 { take(rows) } else { Ok(()) };
    };
    for row in rows.rows() {
        link.take(row)?;
        if link.out.is_full() {
            run(later, link.out.take(), take)?;
        }
    }
    Ok(())
}

impl Link {
    #[inline]
    fn take(&mut self, row: Row<'_>) -> Result<()> {
        match row.mark {
            None | Some(Mark::Record) => return self.reshaper.take(row, &mut self.out),
            // Its figures would be under the wrong headings.
            Some(Mark::Total(_)) if self.layout == LineLayout::SplitRows => self.out.set_aside(row, &UNCHECKED_TOTAL),
            Some(_) => self.out.pass(row),
        }
        self.reshaper.interrupt();
        Ok(())
    }
}
