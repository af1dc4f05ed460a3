//! Cuts a register's rows into blocks, and reads each as the lines that it stands for.

use std::collections::HashSet;

use rust_decimal::Decimal;

use super::dates::{DateKind, Dates};
use super::hours::Hours;
use super::labels::Scope;
use super::pay::{self, Gross, Pay, Proof};
use super::people::{self, Identity, NameForm, Sign};
use super::rows::RegisterRow;
use super::tokens::{Figure, Role};
use crate::shape::cells::is_written_date;
use crate::shape::steps::lines::Cell;

/// No person's block is this long.
const MOST_ROWS: usize = 500;

#[derive(Debug, Clone, Default)]
enum Owner {
    /// The rows above the first person.
    #[default]
    Nobody,
    Person(Identity),
    Total(Scope),
}

/// Consecutive rows, as the lines that they come to.
#[derive(Debug)]
pub(super) struct Block {
    pub row_count: usize,
    /// In the order of their rows.
    pub lines: Vec<Line>,
    /// The dates that its own rows give: above its first figure, and anywhere.
    pub opening_dates: Dates,
    pub dates: Dates,
    pub is_a_person: bool,
    /// How many of its rows have figures, other than the first.
    pub further_rows: usize,
    /// Several of its rows of figures begin with a date, as a timecard's do.
    pub has_days: bool,
    /// It is nobody's, and has pay or hours.
    pub has_stray_figures: bool,
}

#[derive(Debug, Default)]
pub(super) struct Line {
    /// A position among the block's rows.
    pub row: usize,
    /// Some for a total of several people.
    pub scope: Option<Scope>,
    /// It is a total, and is not the sum of the people above it.
    pub disagrees: bool,
    /// Blank for pay that no name stands above, which is then quarantined.
    pub identity: Identity,
    pub state: Option<Cell>,
    pub gross: Option<Gross>,
    pub hours: Hours,
    pub net: Option<Cell>,
}

/// The sum of one figure over the people so far, and what it was at each total.
#[derive(Debug, Default)]
struct RunningSum {
    now: Decimal,
    at_totals: HashSet<Decimal>,
}

impl RunningSum {
    /// Whether a figure is the sum since some total, or since the start.
    fn explains(&self, figure: Decimal) -> bool {
        let before = self.now - figure.round_dp(2);
        !figure.is_zero() && (before.is_zero() || self.at_totals.contains(&before))
    }
}

pub(super) struct Cutter {
    sign: Sign,
    /// The texts above the first headings, which come again on each page.
    titles: HashSet<String>,
    owner: Owner,
    rows: Vec<RegisterRow>,
    gross: RunningSum,
    net: RunningSum,
    /// Some person has come since the last total.
    has_uncounted: bool,
    has_seen_a_person: bool,
}

impl Cutter {
    pub fn new(sign: Sign, titles: HashSet<String>) -> Self {
        let (gross, net) = Default::default();
        Self {
            sign,
            titles,
            owner: Owner::Nobody,
            rows: Vec::new(),
            gross,
            net,
            has_uncounted: false,
            has_seen_a_person: false,
        }
    }

    /// Gives the block that this row is the first after.
    pub fn take(&mut self, mut row: RegisterRow) -> Option<Block> {
        let next = self.begins(&row).or((self.rows.len() >= MOST_ROWS).then_some(Owner::Nobody));
        if let Some(Owner::Person(person)) = &next {
            forget_as_label(&mut row, person);
            self.has_seen_a_person = true;
        }
        let ended = next.map(|next| self.end(next));
        self.rows.push(row);
        ended
    }

    pub fn finish(&mut self) -> Block {
        self.end(Owner::Nobody)
    }

    fn begins(&self, row: &RegisterRow) -> Option<Owner> {
        let first = row.tokens.worded().next();
        let is_a_title =
            first.is_some_and(|first| self.titles.contains(&first.cell.text)) && row.tokens.figures.is_empty();
        let present = if let Owner::Person(person) = &self.owner { person.shown() } else { None };
        if let Some(first) = first.filter(|_| !is_a_title) {
            let names_the_person = present.is_some_and(|name| {
                let words = name.text.split([' ', ',']).filter(|word| word.len() > 1);
                words.into_iter().all(|word| first.cell.text.contains(word))
            });
            if let Some(scope) = first.label.scope().filter(|_| !names_the_person) {
                return Some(Owner::Total(scope));
            }
            if first.label.is_bare_total() && !self.has_seen_a_person && !row.tokens.figures.is_empty() {
                return Some(Owner::Total(Scope::WholeFile));
            }
            if first.label.is_bare_total() && self.is_beyond_the_person(row) {
                return Some(Owner::Total(Scope::Group));
            }
        }
        let person = self.sign.person(&row.tokens)?;
        let is_unlabelled = matches!(self.sign, Sign::Name { .. } | Sign::Headed { .. });
        // A pay stub's name may stand beside a text that every stub has.
        let is_a_title =
            is_a_title && first.zip(person.shown()).is_some_and(|(first, name)| first.cell.origin == name.origin);
        let has_its_total =
            || pay::pays(&self.rows).first().is_some_and(|pay| matches!(pay.gross.proof, Proof::Parts | Proof::Label));
        let is_the_same = present.zip(person.shown()).is_some_and(|(present, next)| present.text == next.text);
        let follows_a_page_break =
            || self.rows.iter().rev().take_while(|it| it.tokens.figures.is_empty()).any(|it| it.has_headings);
        let says_continued = row
            .tokens
            .texts
            .iter()
            .any(|text| text.label.words().iter().any(|word| word == "continued" || word == "cont"));
        let waits = present.is_some() && matches!(self.sign, Sign::Name { form: NameForm::FirstOfAny, .. });
        let goes_on =
            is_the_same && says_continued || (waits || is_the_same && follows_a_page_break()) && !has_its_total();
        (!(goes_on || is_a_title && is_unlabelled)).then_some(Owner::Person(person))
    }

    /// Whether a row that says only "Total" is that of several people: it follows the person's own total, or it is the
    /// sum of the people so far.
    fn is_beyond_the_person(&self, row: &RegisterRow) -> bool {
        let is_pay = |figure: &&Figure| matches!(figure.role, Role::Earnings | Role::Gross);
        let Some(figure) = row.tokens.figures.iter().find(is_pay) else { return false };
        let pays = pay::pays(&self.rows);
        let ([pay], Owner::Person(_)) = (&pays[..], &self.owner) else { return false };
        let last_in_column =
            self.rows.iter().rposition(|row| row.tokens.figures.iter().any(|it| it.column == figure.column));
        let follows_its_total = pay.total_below().is_some() && pay.total_below() == last_in_column;
        figure.value != pay.gross.value && (follows_its_total || self.gross.explains(figure.value - pay.gross.value))
    }

    fn end(&mut self, next: Owner) -> Block {
        let (owner, rows) = (std::mem::replace(&mut self.owner, next), std::mem::take(&mut self.rows));
        let pays = pay::pays(&rows);
        let has_pay = |row: &RegisterRow| {
            let is_current =
                |figure: &Figure| matches!(figure.role, Role::Earnings | Role::Gross | Role::Hours(_) | Role::Net);
            row.tokens.figures.iter().any(is_current)
                || row.tokens.worded().any(|it| it.has_a_figure && (it.label.is_gross() || it.label.is_net()))
        };
        let lines = match &owner {
            Owner::Person(_) if !rows.iter().any(has_pay) => Vec::new(),
            Owner::Person(person) => self.of_person(person.clone().completed(&rows), &rows, &pays),
            Owner::Total(scope) => self.of_total(*scope, &rows, &pays),
            // A summary above the first person has a gross and no earnings.
            Owner::Nobody => {
                pays.iter().filter(|pay| pay.gross.proof != Proof::Label).map(|pay| line(&rows, pay)).collect()
            }
        };
        let opening = rows.iter().position(|row| !row.tokens.figures.is_empty()).map_or(rows.len(), |first| first + 1);
        Block {
            row_count: rows.len(),
            lines,
            opening_dates: dates_of(&rows[..opening]),
            dates: dates_of(&rows),
            is_a_person: matches!(owner, Owner::Person(_)),
            further_rows: rows.iter().skip(1).filter(|row| !row.tokens.figures.is_empty()).count(),
            has_days: rows.iter().filter(|row| is_of_a_day(row)).count() > 1,
            has_stray_figures: matches!(owner, Owner::Nobody) && rows.iter().any(has_pay),
        }
    }

    /// More pay after a person's total is that of somebody whose name was not seen, or a second check.
    fn of_person(&mut self, identity: Identity, rows: &[RegisterRow], pays: &[Pay]) -> Vec<Line> {
        let mut lines: Vec<Line> = pays.iter().map(|pay| line(rows, pay)).collect();
        if lines.is_empty() {
            lines.push(Line::default());
        }
        lines[0].identity = identity;
        let has_several_grosses = rows.iter().any(|row| pay::has_grosses_side_by_side(&row.tokens));
        if has_several_grosses || rows.first().is_some_and(|first| people::names_several(&first.tokens)) {
            lines[0].gross = lines[0].gross.take().map(|gross| gross.in_doubt("one of several, side by side"));
        }
        // Under this sign a block may pass over names, so it must show that it is one paycheck.
        let is_printed = lines[0].gross.as_ref().is_some_and(|gross| gross.proof != Proof::Sum);
        let is_one_paycheck = is_printed && lines[0].net.is_some();
        if matches!(self.sign, Sign::Name { form: NameForm::FirstOfAny, .. }) && !is_one_paycheck {
            lines[0].gross = lines[0].gross.take().map(|gross| gross.in_doubt("perhaps that of several people"));
        }
        for line in &lines {
            self.gross.now += line.gross.as_ref().map_or(Decimal::ZERO, |gross| gross.value);
            self.net.now +=
                line.net.as_ref().and_then(|net| net.text.parse::<Decimal>().ok()).unwrap_or_default().round_dp(2);
        }
        self.has_uncounted = true;
        lines
    }

    /// A block of totals may be laid out unlike a person's, so any of its figures that is the people's sum is taken for
    /// its gross. A summary of one group that comes after other totals has no rows of its own above it to be checked by.
    fn of_total(&mut self, scope: Scope, rows: &[RegisterRow], pays: &[Pay]) -> Vec<Line> {
        let figures = || rows.iter().flat_map(|row| &row.tokens.figures);
        let printed =
            pays.first().filter(|pay| matches!(pay.gross.proof, Proof::Parts | Proof::Label)).map(|pay| &pay.gross);
        let agreeing = printed.filter(|gross| self.gross.explains(gross.value)).cloned().or_else(|| {
            let figure = figures().find(|figure| self.gross.explains(figure.value))?;
            Some(Gross { value: figure.value, proof: Proof::Label, cell: figure.cell() })
        });
        let must_agree = self.has_uncounted || scope == Scope::WholeFile;
        // A total may also stand above all of its people.
        let disagrees = agreeing.is_none() && !self.gross.now.is_zero();
        let gross = agreeing.or(printed.filter(|_| must_agree).cloned());
        let net = figures().find(|figure| self.net.explains(figure.value)).or(pay::net(rows).filter(|_| must_agree));
        let mut lines = Vec::new();
        if gross.is_some() {
            lines.push(Line { scope: Some(scope), disagrees, gross, net: net.map(Figure::cell), ..Line::default() });
            if self.has_uncounted && scope == Scope::Group {
                lines.extend(
                    pays.iter().skip(1).filter(|pay| pay.gross.proof == Proof::Parts).map(|pay| line(rows, pay)),
                );
            }
            self.gross.at_totals.insert(self.gross.now);
            self.net.at_totals.insert(self.net.now);
            self.has_uncounted = false;
        }
        lines
    }
}

fn line(rows: &[RegisterRow], pay: &Pay) -> Line {
    let own = &rows[pay.rows.clone()];
    Line {
        row: pay.rows.start,
        state: people::state(own),
        gross: Some(pay.gross.clone()),
        hours: Hours::of(rows, pay),
        net: pay::net(own).map(Figure::cell),
        ..Line::default()
    }
}

fn is_of_a_day(row: &RegisterRow) -> bool {
    row.tokens.figures.iter().any(|figure| matches!(figure.role, Role::Hours(_)))
        && row.tokens.texts.iter().take(4).any(|text| is_written_date(&text.cell.text))
}

/// The last date of each kind.
fn dates_of(rows: &[RegisterRow]) -> Dates {
    let mut dates = Dates::default();
    for kind in DateKind::ALL {
        rows.iter()
            .rev()
            .find_map(|row| row.dates.get(kind))
            .into_iter()
            .for_each(|date| dates.set(kind, date.clone()));
    }
    dates
}

/// A name such as Holiday must not be taken for the label of the figures beside it.
fn forget_as_label(row: &mut RegisterRow, person: &Identity) {
    let Some(name) = &person.name else { return };
    let at = row.tokens.texts.iter().position(|text| text.cell.origin == name.origin);
    row.tokens.figures.iter_mut().filter(|figure| figure.label == at).for_each(|figure| figure.label = None);
}
