//! The headings that are in force on a row, and what they make of the figures below them.

use std::collections::BTreeMap;

use super::labels::Label;
use super::tokens::{Form, Role, Tokens};

/// How many columns away its heading may be from a figure, in a report that was dumped into narrow columns.
const REACH: usize = 3;

#[derive(Debug, Clone, Default)]
pub(super) struct Roles {
    /// By column.
    roles: BTreeMap<usize, Role>,
    /// The words of the latest headings by column, while a further row may still add to them.
    open: BTreeMap<usize, Label>,
    /// A caption such as "Taxes" has ended the earnings, and no new headings have come.
    is_past_earnings: bool,
}

impl Roles {
    /// Takes the row's headings if it has any, and says whether it has. Gives each of its figures a role.
    pub fn read(&mut self, tokens: &mut Tokens) -> bool {
        let has_figures = tokens.figures.iter().any(|figure| figure.form != Form::Whole);
        let headings = || tokens.worded().filter(|text| !text.has_a_figure && !text.cell.text.contains(':'));
        let measures = headings().filter(|text| text.label.is_a_measure()).count();
        let continues = !self.open.is_empty()
            && tokens.figures.is_empty()
            && tokens.worded().count() >= 2
            && tokens.worded().all(|text| text.label.trade_words() > 0 && !text.cell.text.contains(':'));
        let is_headings = measures >= if has_figures { 3 } else { 2 } || continues;
        if is_headings {
            headings().for_each(|text| self.open.entry(text.column).or_default().extend(&text.label));
            // The headings of a table on the right leave those of one on the left in force.
            let first = self.open.keys().next().copied().unwrap_or(0);
            self.roles.retain(|&column, _| column < first);
            self.roles.extend(roles(&self.open));
            self.is_past_earnings = false;
        } else if let ([caption], []) = (&tokens.texts[..], &tokens.figures[..]) {
            let is_a_section = caption.label.is_a_measure() && caption.label.words().len() == 1;
            self.is_past_earnings = if is_a_section { !caption.label.says_earnings() } else { self.is_past_earnings };
        }
        if has_figures || !is_headings && !tokens.texts.is_empty() {
            self.open.clear();
        }
        self.assign(tokens);
        is_headings
    }

    /// The next figures are earnings again.
    pub fn end_section(&mut self) {
        self.is_past_earnings = false;
    }

    fn assign(&self, tokens: &mut Tokens) {
        let taken: Vec<usize> = tokens.figures.iter().map(|figure| figure.column).collect();
        // All that follows a label such as "YTD:" is of the year, even under labels of its own.
        let year_starts = tokens.texts.iter().position(|text| text.label.is_only_another_time() && !text.has_a_figure);
        for at in 0..tokens.figures.len() {
            let figure = &tokens.figures[at];
            let label = tokens.label_of(figure);
            let role = match self.roles.get(&figure.column) {
                Some(&role) => role,
                None => self.nearest(figure.column, &taken),
            };
            let is_second_in_its_cell = at > 0 && taken[at - 1] == figure.column;
            let is_of_the_year = role == Role::Unknown && year_starts.is_some() && year_starts < figure.label;
            tokens.figures[at].role = match role {
                _ if is_of_the_year || label.is_some_and(Label::is_of_another_time) && role != Role::Net => {
                    Role::OtherTime
                }
                Role::Hours(_) | Role::OtherTime if figure.form == Form::Duration => role,
                _ if figure.form == Form::Duration => Role::Hours(None),
                _ if is_second_in_its_cell && tokens.figures[at - 1].form != Form::Duration => Role::Unknown,
                Role::Earnings | Role::Hours(_) if self.is_past_earnings => Role::Other,
                role => role,
            };
        }
        // A whole number is a figure only where a figure is expected.
        let Tokens { texts, figures } = tokens;
        figures.retain(|figure| {
            let label = figure.label.map(|at| &texts[at].label);
            let is_labelled = label.is_some_and(|label| label.is_gross() || label.is_net() || label.says_hours());
            let is_expected = matches!(figure.role, Role::Earnings | Role::Gross | Role::Hours(_) | Role::Rate);
            let is_in_its_column = self.roles.contains_key(&figure.column);
            let is_net = figure.role == Role::Net && figure.value < 100_000.into();
            figure.form != Form::Whole || is_labelled || is_in_its_column && (is_expected || is_net)
        });
    }

    /// The role of the nearest heading that has no figure of its own on this row. A merged heading starts on the left.
    fn nearest(&self, column: usize, taken: &[usize]) -> Role {
        let left = self.roles.range(column.saturating_sub(REACH)..column).next_back();
        let right = self.roles.range(column..=column + REACH).next();
        let free = left.into_iter().chain(right).filter(|(at, role)| !taken.contains(at) && **role != Role::Unknown);
        free.min_by_key(|(at, _)| at.abs_diff(column)).map_or(Role::Unknown, |(_, role)| *role)
    }
}

/// The role of each column with a heading.
fn roles(headings: &BTreeMap<usize, Label>) -> Vec<(usize, Role)> {
    let labels: Vec<&Label> = headings.values().collect();
    let first = |test: fn(&Label) -> bool| labels.iter().position(|label| test(label));
    let groups = first(Label::says_hours).zip(first(Label::says_earnings));
    let mut sweep = Sweep { hours_come_first: groups.is_some_and(|(hours, pay)| hours < pay), ..Sweep::default() };
    headings.keys().enumerate().map(|(at, &column)| (column, sweep.next(labels[at], &labels[at + 1..]))).collect()
}

/// What the headings on the left have shown. A heading over several columns is in only one of them, so it holds for
/// those on its right until another ends it.
#[derive(Default)]
struct Sweep {
    /// The group of hours is on the left of the group of earnings.
    hours_come_first: bool,
    count: usize,
    in_withholdings: bool,
    in_running_totals: bool,
    has_hours: bool,
    /// Only the first column of plain amounts holds earnings.
    has_earnings: bool,
    /// Each kind of pay has a column of its own.
    has_kinds: bool,
}

impl Sweep {
    fn next(&mut self, label: &Label, later: &[&Label]) -> Role {
        // "Tax status" among a person's details on the left begins no taxes.
        let may_be_withheld = self.count == 0 || self.has_hours || self.has_earnings || self.has_kinds;
        self.in_withholdings = label.is_withheld() && may_be_withheld || self.in_withholdings && !label.says_earnings();
        self.in_running_totals =
            label.is_of_another_time() || self.in_running_totals && !label.is_current() && !label.says_description();
        let role = self.role(label, later);
        self.count += 1;
        self.has_hours |= matches!(role, Role::Hours(_));
        self.has_earnings |= role == Role::Earnings;
        self.has_kinds |= role == Role::Other && is_a_kind(label);
        role
    }

    fn role(&self, label: &Label, later: &[&Label]) -> Role {
        // The lowest of several rows of headings says the most.
        let last_word = Label::new(label.words().last().map_or("", String::as_str));
        // "Earnings" on the left of "Hours" or "Amount" heads the names of the earnings.
        let heads_names = last_word.says_earnings()
            && !self.has_hours
            && later.first().is_some_and(|next| {
                (next.says_hours() || next.says_rate() || next.says_money() && !next.says_earnings())
                    && !(next.is_of_another_time() || next.is_withheld() || next.is_net() || next.is_repaid())
            });
        if label.is_of_another_time() {
            Role::OtherTime
        } else if label.is_gross() {
            Role::Gross
        } else if label.is_net() || label.words().ends_with(&["net".into(), "pay".into()]) {
            Role::Net
        } else if last_word.says_description() || heads_names {
            Role::Unknown
        } else if self.in_withholdings || label.is_withheld() || label.is_repaid() {
            Role::Withheld
        } else if self.in_running_totals {
            Role::OtherTime
        } else if last_word.says_rate() {
            Role::Rate
        } else if is_a_kind(label) {
            // "Reg" and "O/T" may come twice, under "Hours" and then under "Earnings".
            let comes_again = later.iter().any(|later| later.hours_kind() == label.hours_kind());
            let is_of_hours = label.says_hours() || self.hours_come_first && comes_again;
            if is_of_hours { Role::Hours(label.hours_kind()) } else { Role::Other }
        } else if label.says_hours() && !last_word.says_money() {
            let repeats_hours = self.has_hours && (self.has_earnings || label.says_total());
            if repeats_hours { Role::Other } else { Role::Hours(None) }
        } else if self.has_kinds && label.is_bare_total() {
            Role::Gross
        } else if label.says_money()
            && (label.is_a_measure() || label.is_bare_total())
            && !self.has_earnings
            && !self.has_kinds
        {
            Role::Earnings
        } else {
            Role::Other
        }
    }
}

fn is_a_kind(label: &Label) -> bool {
    label.is_an_earning() && !label.is_repaid() && label.words() != ["wages"]
}
