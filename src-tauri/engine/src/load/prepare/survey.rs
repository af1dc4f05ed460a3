//! The first pass over a file: what its cells prove, which rows are not records, and whether its totals hold.

use std::sync::Arc;

use super::labels::total_label;
use super::sift::{Seen, Sifter, filled};
use super::{Mapped, each_batch, no_rows, totals};
use crate::check::{Evidence, Formats};
use crate::mapping::{Input, TitlePeriod};
use crate::model::data::{AsideKind, ControlTotal, Settings, TotalOutcome};
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::RecordType;
use crate::model::values::trim;
use crate::read::{Batch, Ending, Original, Row};

/// What one look at every row has shown.
pub(crate) struct Survey {
    pub formats: Formats,
    pub sifter: Sifter,
    /// The totals that the file itself states.
    pub control_totals: Vec<ControlTotal>,
    pub ending: Ending,
}

/// The first pass. Fails with `ERR_EMPTY_FILE` if no row could be a record, or with a question about formats.
pub(crate) fn survey(
    original: &dyn Original,
    record_type: &Arc<RecordType>,
    mapped: &Mapped,
    given: &Settings,
    saved: &Settings,
    job: &Job,
) -> Result<Survey> {
    let mut sifter = Sifter::new(record_type, &mapped.table, &mapped.plan);
    let mut evidence = Evidence::new(record_type, &mapped.plan);
    let mut walk = Walk::new(mapped);
    let mut ending = each_batch(original, &mapped.table, (job, "Reading the file"), |batch| {
        let mut last_record = None;
        for row in batch.rows() {
            let mut seen = sifter.look(row);
            if seen == Seen::Record && walk.has_ended && sifter.is_a_statistic(row) {
                walk.placed.push((row.index, AsideKind::Footer));
                seen = Seen::Footer;
            }
            if seen == Seen::Footer && totals::trailer_figure(row).is_some() {
                walk.has_totals = true;
            }
            if seen == Seen::Record {
                walk.first_id.get_or_insert_with(|| sifter.id(row));
                walk.has_totals |= sifter.hint_of_a_total(row).is_some();
                evidence.observe(row);
                last_record = Some(row);
            }
            if walk.period.is_some() && !sifter.has_amount(row) {
                walk.check_period(row)?;
            }
            walk.see(row, seen)?;
        }
        if let Some(row) = last_record {
            walk.last_record = Batch::default();
            walk.last_record.push(row);
        }
        Ok(())
    })?;
    walk.finish(ending.cut_short);
    if walk.records == 0 {
        return Err(if walk.filtered > 0 { all_filtered(mapped) } else { no_rows() });
    }
    evidence.check_day_numbers(ending.dates_from_1904)?;
    let formats = evidence.settle(given, saved)?;
    sifter.placed = walk.placed;
    sifter.placed.sort_unstable_by_key(|(index, _)| *index);

    let first_id = walk.first_id.unwrap_or_default();
    let last =
        walk.last_record.rows().next().filter(|row| walk.records > 1 && sifter.could_be_a_total(*row, &first_id));
    let title_has_totals = mapped
        .table
        .titles
        .rows()
        .filter_map(|row| filled(row.cells).next())
        .any(|(_, cell)| total_label(cell).is_some());
    let mut control_totals = Vec::new();
    if walk.has_totals || last.is_some() || title_has_totals {
        let file = totals::File { original, record_type, mapped, sifter: &sifter, mark: formats.decimal };
        let checked = totals::check(&file, last.map(|row| row.index), job)?;
        ending.notes.extend(checked.notes);
        control_totals = checked.totals;
        walk.records -= checked.proven.len() as u64;
        sifter.placed.extend(checked.proven.into_iter().map(|index| (index, AsideKind::Total)));
        sifter.placed.sort_unstable_by_key(|(index, _)| *index);
    }
    if let [(row, stated)] = walk.row_counts[..] {
        control_totals.push(totals::row_count(row, stated, walk.records, walk.filtered));
    }
    // A report's last line is often shorter than its rows, and needs no line end to show that the file is whole.
    let ends_with_a_total = control_totals.iter().any(|total| {
        total.row == Some(walk.last_row) && total.field.is_some() && total.outcome == TotalOutcome::Agrees
    });
    ending.cut_short &= !(walk.ends_with_a_footer || ends_with_a_total);
    Ok(Survey { formats, sifter, control_totals, ending })
}

/// What can only be told from a row's place among the others.
#[derive(Default)]
struct Walk {
    /// The period in the title, if the records take theirs from it.
    period: Option<TitlePeriod>,
    records: u64,
    filtered: u64,
    /// Some row is a total, or hints that it is one.
    has_totals: bool,
    first_id: Option<String>,
    row_counts: Vec<(u64, u64)>,
    placed: Vec<(u64, AsideKind)>,
    /// The stray rows since the last record.
    strays: Vec<Stray>,
    /// Whether the row before was a record.
    follows_a_record: bool,
    /// Whether a total or a footer has come since the last record.
    has_ended: bool,
    last_record: Batch,
    last_row: u64,
    ends_with_a_footer: bool,
}

struct Stray {
    index: u64,
    /// A blank row, a total or the headings come between it and any record before it.
    stands_apart: bool,
    is_unlike: bool,
    is_past_the_end: bool,
    words: usize,
}

impl Walk {
    fn new(mapped: &Mapped) -> Self {
        let uses_title = mapped.plan.inputs.iter().any(|input| matches!(input, Input::Title(_)));
        let period = uses_title.then(|| TitlePeriod::find(mapped.table.titles.rows().map(|row| row.cells)));
        Self { period, ..Self::default() }
    }

    #[inline]
    fn see(&mut self, row: Row<'_>, seen: Seen) -> Result<()> {
        self.last_row = row.index;

        match seen {
            Seen::Record | Seen::Filtered(_) => {
                if !self.strays.is_empty() {
                    self.place_strays(AsideKind::Title, |stray| stray.is_unlike && stray.stands_apart);
                }
                *if seen == Seen::Record { &mut self.records } else { &mut self.filtered } += 1;
            }
            Seen::OtherHeading => return Err(second_table(row.index)),
            Seen::Total(_) => self.has_totals = true,
            Seen::RowCount(count) if self.row_counts.len() < 2 => self.row_counts.push((row.index, count)),
            Seen::Stray { is_unlike } => {
                let words = row.cells.iter().flat_map(str::split_whitespace).count();
                self.strays.push(Stray {
                    index: row.index,
                    is_unlike,
                    stands_apart: !self.follows_a_record,
                    is_past_the_end: self.has_ended,
                    words,
                });
                self.ends_with_a_footer = false;
                return Ok(());
            }
            _ => {}
        }
        self.follows_a_record = matches!(seen, Seen::Record | Seen::Filtered(_));
        self.ends_with_a_footer = matches!(seen, Seen::Footer | Seen::RowCount(_));
        self.has_ended =
            !self.follows_a_record && (self.has_ended || self.ends_with_a_footer || matches!(seen, Seen::Total(_)));
        Ok(())
    }

    /// Sets aside the stray rows that are notes. The others stay records, to be quarantined.
    fn place_strays(&mut self, kind: AsideKind, is_note: impl Fn(&Stray) -> bool) {
        for stray in self.strays.drain(..) {
            if is_note(&stray) {
                self.placed.push((stray.index, kind));
            } else {
                self.records += 1;
            }
        }
    }

    fn finish(&mut self, cut_short: bool) {
        // The stump of a torn row is a word or two.
        let fewest_words = if cut_short { 3 } else { 2 };
        self.place_strays(AsideKind::Footer, |stray| match stray.is_unlike {
            true => stray.stands_apart || stray.words >= fewest_words,
            false => stray.is_past_the_end && stray.words >= fewest_words,
        });
        self.ends_with_a_footer |= self.placed.last() == Some(&(self.last_row, AsideKind::Footer));
    }

    /// Reports for several periods repeat their title, and the later rows must not take the first one's dates.
    fn check_period(&self, row: Row<'_>) -> Result<()> {
        let Some(period) = &self.period else { return Ok(()) };
        let is_a_title =
            |(_, cell): (usize, &str)| ["period", "week"].iter().any(|word| cell.to_lowercase().contains(word));
        if !filled(row.cells).any(is_a_title) && (period.named || filled(row.cells).nth(4).is_some()) {
            return Ok(());
        }
        let here = TitlePeriod::find(std::iter::once(row.cells));
        let differs =
            |here: &Option<String>, title: &Option<String>| here.is_some() && title.is_some() && here != title;
        if !differs(&here.start, &period.start) && !differs(&here.end, &period.end) {
            return Ok(());
        }
        let message = format!(
            "The title gives the period {}, and row {} begins another, {}. Ask for one file for each period.",
            period.written().unwrap_or_default(),
            row.index,
            here.written().unwrap_or_default()
        );
        Err(Problem::new(Code::UnsupportedFile, message))
    }
}

fn second_table(row: u64) -> Problem {
    let message = format!(
        "Row {row} begins a second table whose columns are not the first one's, so its figures would be read under \
         the wrong headings. Save each table as a file of its own."
    );
    Problem::new(Code::UnsupportedFile, message)
}

fn all_filtered(mapped: &Mapped) -> Problem {
    let wanted = |(column, values): &(usize, Vec<String>)| {
        let values: Vec<String> = values.iter().map(|value| format!("\"{}\"", trim(value))).collect();
        format!("{} under \"{}\"", values.join(" or "), mapped.columns[*column])
    };
    let wanted: Vec<String> = mapped.plan.only.iter().map(wanted).collect();
    Problem::new(Code::EmptyFile, format!("The filter leaves no rows: none has {}.", wanted.join(" and ")))
        .hint("Check the value given with --only.")
}
