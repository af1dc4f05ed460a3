//! People across the columns: a summary with a row for each kind of figure, or a timesheet with a row for each day.

use super::caption::{ID, NAME, Person};
use super::lines::{Cell, Lines};
use super::step::{Fitted, LineLayout, Need, Reshaper};
use super::unpivot::{FixedKeys, WideTable, from_heading, unpivot};
use crate::model::data::{AsideKind, ShapeStep};
use crate::model::headings::{Phrase, is_known};
use crate::model::problem::Result;
use crate::model::rows::{Aside, Covers, Mark};
use crate::model::values::{quoted, trim};
use crate::read::{Batch, CellKind, Row};
use crate::shape::cells::{Content, filled, is_vacant, is_value};
use crate::shape::outline::{Outline, misfit};
use crate::shape::rows::labels::total_label;

const TURNED: Aside = Aside { kind: AsideKind::Title, label: "Rows that became columns" };

/// One person's columns, or those of the total.
struct Strip {
    name_column: usize,
    /// One for each measure.
    columns: Vec<Option<usize>>,
    is_total: bool,
}

/// One column of the new table.
struct Item {
    heading: String,
    /// Its row, as a position among those below the names.
    row: usize,
    measure: usize,
}

/// Where the people are, in a summary.
struct Summary {
    names_row: u64,
    strips: Vec<Strip>,
    items: Vec<Item>,
    has_ids: bool,
    /// The names, and then the rows below them.
    rows: Batch,
}

fn is_all_known(text: &str) -> bool {
    Phrase::new(text).words.iter().all(|word| is_known(word))
}

fn could_be_a_person(cell: &str) -> bool {
    let may_be_hours = cell.parse::<u8>().is_ok_and(|hours| hours <= 24) && cell.len() <= 2;
    Content::of(cell) != Content::Date
        && total_label(cell).is_none()
        && !may_be_hours
        && (!is_all_known(cell) || is_value(cell))
}

/// `Hours`, `Rate` and `Amount` under each name, or else one column of figures.
fn measures(row: Option<&Row<'_>>, first: usize) -> Vec<String> {
    let cells: Vec<&str> =
        row.iter().flat_map(|row| filled(row.cells)).filter(|(at, _)| *at >= first).map(|(_, it)| it).collect();
    let count = cells.iter().skip(1).position(|cell| *cell == cells[0]).map_or(cells.len(), |before| before + 1);
    if count > 1 && cells.iter().all(|cell| is_all_known(cell) && !is_value(cell)) {
        cells[..count].iter().map(|&it| it.to_owned()).collect()
    } else {
        vec![String::new()]
    }
}

/// `Overtime Wages` and `Hours` as `Overtime Hours`.
fn item_heading(label: &str, measure: &str) -> String {
    let (label_words, measure_words) = (Phrase::new(label), Phrase::new(measure));
    if !measure_words.has("hours") {
        let is_plain = measure.is_empty() || measure_words.words == ["amount"] || measure_words.words == ["current"];
        return if is_plain { label.to_owned() } else { format!("{label} {measure}") };
    }
    let is_money = |word: &&str| Phrase::new(word).has_any("pay wages wage earnings gross hourly");
    match label.split_whitespace().filter(|word| !is_money(word)).collect::<Vec<_>>().join(" ") {
        kind if kind.is_empty() && label_words.has("gross") => "Total Hours".to_owned(),
        kind if kind.is_empty() => "Regular Hours".to_owned(),
        kind => format!("{kind} Hours"),
    }
}

impl Summary {
    fn at(rows: &[Row<'_>]) -> Option<Self> {
        let (names, below) = rows.split_first()?;
        let is_a_figure = |row: &Row<'_>, column: usize| Content::of(row.cells.get(column)) == Content::Figure;
        let first = (1..names.cells.len()).find(|&column| below.iter().any(|row| is_a_figure(row, column)))?;
        let measures = measures(below.first(), first);
        let measure_row = below.first().filter(|_| measures.len() > 1);
        let starts: Vec<(usize, &str)> = filled(names.cells).filter(|(column, _)| *column >= first).collect();
        let strip = |(nth, &(name_column, name)): (usize, &(usize, &str))| {
            let end = starts.get(nth + 1).map_or(usize::MAX, |(next, _)| *next);
            let column = |measure: &String| match measure_row {
                Some(row) => (name_column..end.min(row.cells.len())).find(|&at| trim(row.cells.get(at)) == measure),
                None => Some(name_column),
            };
            Strip { name_column, columns: measures.iter().map(column).collect(), is_total: total_label(name).is_some() }
        };
        let strips: Vec<Strip> = starts.iter().enumerate().map(strip).collect();
        let people = || starts.iter().map(|(_, name)| *name).filter(|name| total_label(name).is_none());
        if people().next().is_none()
            || people().filter(|name| could_be_a_person(name)).count() * 4 < people().count() * 3
        {
            return None;
        }
        let (mut items, mut section) = (Vec::<Item>::new(), "");
        for (at, row) in below.iter().enumerate().skip(usize::from(measure_row.is_some())) {
            let Some((_, label)) = filled(row.cells).take_while(|(column, _)| *column < first).last() else { continue };
            if filled(row.cells).all(|(column, _)| column < first) {
                section = label;
            }
            let label =
                if Phrase::new(label).words == ["total"] { format!("Total {section}") } else { label.to_owned() };
            for (measure, name) in measures.iter().enumerate() {
                let cells = |row: &Row<'_>, measure: usize| -> Vec<String> {
                    strips
                        .iter()
                        .filter_map(|strip| strip.columns[measure])
                        .map(|at| trim(row.cells.get(at)).to_owned())
                        .collect()
                };
                let own = cells(row, measure);
                // A summary repeats the total of the hours beside the net pay.
                let is_repeated = Phrase::new(name).has("hours")
                    && !Phrase::new(&label).has("total")
                    && items
                        .iter()
                        .any(|item| item.heading == "Total Hours" && cells(&below[item.row], item.measure) == own);
                if !own.iter().all(|cell| is_vacant(cell)) && !is_repeated {
                    let heading = item_heading(&label, name);
                    let is_taken = items.iter().any(|item| item.heading == heading);
                    items.push(Item {
                        heading: if is_taken { format!("{section} {heading}") } else { heading },
                        row: at,
                        measure,
                    });
                }
            }
        }
        let has_ids = people().all(|name| !Person::of(name).id.is_empty());
        Some(Self { names_row: names.index, strips, items, has_ids, rows: Batch::default() })
    }

    /// The first row of names above rows that are labelled with pay or hours.
    fn find(outline: &Outline) -> Option<Self> {
        let rows: Vec<Row<'_>> = outline.head.rows.rows().filter(|row| !row.is_blank()).collect();
        let is_of_pay = |item: &Item| {
            let phrase = Phrase::new(&item.heading);
            phrase.has_any("gross net hours regular overtime earnings wages")
                && phrase.words.iter().all(|word| is_known(word))
        };
        let has_no_figures = |at: &usize| {
            filled(rows[*at].cells).all(|(_, cell)| !cell.contains('.') || Content::of(cell) != Content::Figure)
        };
        // Under a row of known headings there are records, whose figures are nobody's ids.
        let is_a_record = |at: &usize| {
            outline.known_headings >= 2
                && rows[*at].index > outline.header_row
                && filled(rows[*at].cells).any(|(_, cell)| is_value(cell))
        };
        let above_figures = (0..rows.len().min(30)).take_while(has_no_figures).take_while(|at| !is_a_record(at));
        let mut found = above_figures.filter_map(|at| Self::at(&rows[at..]));
        found.find(|summary| summary.items.iter().filter(|item| is_of_pay(item)).count() >= 2)
    }
}

impl Reshaper for Summary {
    fn take(&mut self, row: Row<'_>, _: &mut Lines) -> Result<()> {
        if self.rows.len() > 0 || !row.is_blank() {
            self.rows.push(row);
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut Lines) -> Result<()> {
        let filled_rows: Vec<Row<'_>> = self.rows.rows().filter(|row| !row.is_blank()).collect();
        let Some((&names, below)) = filled_rows.split_first() else { return Ok(()) };
        let last_total = self.strips.iter().rposition(|strip| strip.is_total);
        for (nth, strip) in self.strips.iter().enumerate() {
            let Person { id, name } = Person::of(trim(names.cells.get(strip.name_column)));
            let texts = if self.has_ids {
                vec![id, name]
            } else {
                vec![trim(names.cells.get(strip.name_column)).trim_start_matches('*')]
            };
            texts.into_iter().for_each(|text| out.cell(&Cell::from_part_of(names, strip.name_column, text)));
            for item in &self.items {
                let row = below[item.row];
                match strip.columns[item.measure] {
                    // A summary leaves a figure blank where it is nothing.
                    Some(column)
                        if row.kind(column) == CellKind::Text
                            && is_vacant(row.cells.get(column))
                            && !strip.is_total =>
                    {
                        let has_figures = filled(row.cells).any(|(_, cell)| Content::of(cell) == Content::Figure);
                        out.cell(&Cell::from_part_of(row, column, if has_figures { "0" } else { "" }));
                    }
                    Some(column) => out.copy(row, [column]),
                    None => out.blank(),
                }
            }
            // Of several totals, the earlier are those of groups, and are checked like any subtotal.
            let mark = if strip.is_total {
                (last_total == Some(nth)).then_some(Mark::Total(Covers::WholeFile))
            } else {
                Some(Mark::Record)
            };
            out.end_part(names, Some(strip.name_column), mark);
        }
        self.rows
            .rows()
            .skip(1)
            .for_each(|row| if row.is_blank() { out.pass(row) } else { out.set_aside(row, &TURNED) });
        Ok(())
    }
}

/// The columns of a timesheet with a day on each row, and a person's hours under each name.
fn columns_of_people(outline: &Outline) -> Vec<usize> {
    let has_days = (0..outline.width().min(2)).any(|column| outline.holds(column, Content::Date));
    let is_a_person = |&column: &usize| {
        let heading = trim(&outline.headers[column]);
        let words = &outline.phrases[column].words;
        let is_a_name = !words.iter().all(|word| is_known(word))
            && !outline.phrases[column].has_any("hours id code rate amount pay time total");
        !heading.is_empty()
            && is_a_name
            && Content::of(heading) != Content::Date
            && (outline.values(column).next().is_none() || outline.holds(column, Content::Figure))
    };
    let names_people = (0..outline.width()).any(|column| outline.names_people(column));
    (0..outline.width()).filter(is_a_person).filter(|_| has_days && !names_people).collect()
}

pub(super) fn recognise(outline: &Outline) -> Option<Need> {
    let is_a_summary = outline.head.is_whole && Summary::find(outline).is_some();
    (is_a_summary || columns_of_people(outline).len() >= 2).then_some(Need::IfFieldsLack)
}

pub(super) fn fit(step: &ShapeStep, outline: &Outline) -> Result<Fitted> {
    if let Some(summary) = Summary::find(outline).filter(|_| outline.head.is_whole) {
        let people = if summary.has_ids { vec![ID, NAME] } else { vec![NAME] };
        let headers = people
            .into_iter()
            .chain(summary.items.iter().map(|item| item.heading.as_str()))
            .map(str::to_owned)
            .collect();
        let count = summary.strips.iter().filter(|strip| !strip.is_total).count();
        let evidence = format!(
            "Row {} names {count} people. Each becomes a line, with a column for each row below.",
            summary.names_row
        );
        let starts_after = Some(summary.names_row - 1);
        return Ok(Fitted {
            layout: LineLayout::SplitRows,
            starts_after,
            ..Fitted::new(step.clone(), evidence, headers, summary)
        });
    }
    let columns = columns_of_people(outline);
    let Some(&first) = columns.first() else {
        return Err(misfit("No row of names stands above rows of pay, hours or days. A summary may have 300 rows."));
    };
    let headings: Vec<String> = columns.iter().map(|&column| trim(&outline.headers[column]).to_owned()).collect();
    let has_ids = headings.iter().all(|heading| !Person::of(heading).id.is_empty());
    let keys = |(&column, heading): (&usize, &String)| {
        let Person { id, name } = Person::of(heading);
        let texts = if has_ids { vec![id, name] } else { vec![heading.as_str()] };
        texts.into_iter().map(|text| from_heading(outline, column, text)).collect()
    };
    let across =
        FixedKeys { keys: columns.iter().zip(&headings).map(keys).collect(), columns: columns.clone(), headings };
    let new_headings: &[&str] = if has_ids { &[ID, NAME, "Hours worked"] } else { &[NAME, "Hours worked"] };
    let evidence = format!(
        "Each figure under a name such as {} becomes a line for that person.",
        quoted(trim(&outline.headers[first]))
    );
    Ok(unpivot(
        step.clone(),
        outline,
        evidence,
        WideTable { columns, outs: Vec::new(), new_headings, is_hours: true },
        across,
    ))
}
