//! Accounts for every number column: it is used, recognised as something else, left out by a person, or unexplained.

use super::amounts::summands;
use super::breaks;
use super::figures::{Figures, ONE};
use super::file_columns::FileColumns;
use super::nature::Nature;
use super::parts::{Measure, is_main_part, kinds};
use super::settled::{Context, Settled, add_a_column};
use super::words::WORDS;
use crate::model::data::{ColumnAccount, ColumnUsage, Confidence, FieldMatch, Origin, Unit};
use crate::model::problem::{Code, Problem};
use crate::model::terms::Term;
use crate::model::types::Role;

/// Each column is tried against every other, and past this that would take long.
const MOST_COLUMNS_FOR_ARITHMETIC: usize = 250;

/// A field that an unread column could be a part of: the pay, the hours or a cost.
struct Figure<'a> {
    matched: &'a FieldMatch,
    measure: Measure,
    columns: &'a [usize],
    /// Its value in each row.
    values: Figures,
    /// The sets of other columns that add up to it.
    parts: Vec<Vec<usize>>,
    /// Its one column is headed as the whole.
    is_a_total: bool,
}

/// Why an unread column may belong to a field.
struct Doubt<'a> {
    figure: &'a Figure<'a>,
    /// It is leave, a break or a reimbursement, which the field should not include and may.
    may_be_included: bool,
    must_answer: bool,
}

pub(super) fn draw_up(cx: &Context<'_>, settled: &mut Settled) {
    let roles = [(Role::Pay, Measure::Pay), (Role::Amount, Measure::Pay), (Role::Hours, Measure::Hours)];
    let figures: Vec<Figure<'_>> =
        roles.into_iter().filter_map(|(role, measure)| Figure::new(cx, settled, role, measure)).collect();
    let (mut accounts, mut question) = (Vec::new(), None);
    for column in (0..cx.layout.len()).filter(|&column| is_a_number_column(cx.layout, column)) {
        let account = |usage, detail: String, field: Option<&FieldMatch>| ColumnAccount {
            column: cx.layout.names[column].clone(),
            usage,
            detail,
            field: field.map(|field| field.field.clone()),
            converted: false,
            must_answer: false,
            total: None,
        };
        let matching = &settled.matching;
        let reader = matching.proposed.iter().position(|input| input.columns().contains(&column));
        let plan = &matching.plan;
        accounts.push(
            if let Some(field) = reader.map(|at| &matching.fields[at]).filter(|field| field.applied || field.required) {
                let term = plan.terms.iter().find(|term| term.column == column);
                ColumnAccount {
                    converted: term.is_some(),
                    ..account(ColumnUsage::Used, how_used(cx, field, term), Some(field))
                }
            } else if plan.only.iter().chain(&plan.except).any(|(filtered, _)| *filtered == column) {
                account(ColumnUsage::Used, "Rows are chosen by it.".into(), None)
            } else if plan
                .terms
                .iter()
                .any(|term| term.sign == Some(column) || term.zero_for.iter().any(|(codes, _)| *codes == column))
            {
                account(ColumnUsage::Used, "It says how another column counts.".into(), None)
            } else if let Some(by) = cx.entry(&settled.settings().left_out, column) {
                account(ColumnUsage::LeftOut, format!("Left out by {by}."), None)
            } else {
                match explain(cx, &figures, column) {
                    Ok(detail) => account(ColumnUsage::Recognised, detail, None),
                    Err(doubt) => {
                        if doubt.must_answer && question.is_none() {
                            question = Some(doubt.question(cx, column));
                        }
                        let account = account(ColumnUsage::Unexplained, doubt.detail(), Some(doubt.figure.matched));
                        ColumnAccount { must_answer: doubt.must_answer, ..account }
                    }
                }
            },
        );
    }
    settled.accounts = accounts;
    if let Some(question) = question {
        settled.ask(question);
    }
}

fn is_a_number_column(layout: &FileColumns, column: usize) -> bool {
    let profile = &layout.profiles[column];
    profile.holds_numbers() && !layout.looks_secret(column)
}

fn how_used(cx: &Context<'_>, field: &FieldMatch, term: Option<&Term>) -> String {
    let Some(term) = term else { return format!("Read as {}.", field.title) };
    let mut detail = format!("{} {}", if term.subtract { "Taken off" } else { "Read as" }, field.title);
    if term.unit != Unit::Plain {
        let said = if cx.layout.phrases[term.column].has(term.unit.as_str()) { ", as its heading says" } else { "" };
        detail += &format!(", converted from {}{said}", term.unit.as_str());
    }
    if let Some(sign) = term.sign {
        detail += &format!(", with its sign from {}", cx.quoted(sign));
    }
    for (codes, _) in &term.zero_for {
        detail += &format!(", where the code under {} counts", cx.quoted(*codes));
    }
    detail + "."
}

/// How a column that nothing reads is recognised.
fn explain<'a>(cx: &Context<'_>, figures: &'a [Figure<'a>], column: usize) -> Result<String, Doubt<'a>> {
    let (layout, own) = (cx.layout, cx.layout.figures(column));
    let (phrase, held) = (&layout.phrases[column], Measure::held_in(layout, column));
    if own.is_zero() {
        return Ok("It has no figure but zero.".into());
    }
    let concerned: Vec<&Figure<'_>> =
        figures.iter().filter(|figure| held.is_none_or(|held| held == figure.measure)).collect();
    // A plain `Vacation` beside the parts of pay may be money.
    let may_be_leave_pay = concerned.iter().any(|figure| figure.measure == Measure::Pay && !figure.is_a_total);
    // Whatever else a heading about taxes or costs may be, it is not hours unless it says so.
    let could_lack_it = |figure: &Figure<'_>, nature: Nature| {
        figure.is_from_parts(layout) && (figure.measure == Measure::Pay || held.is_some() || nature == Nature::Label)
    };
    match Nature::of(phrase) {
        Some(Nature::Leave) if may_be_leave_pay => {}
        // A sum of parts has no total that would show a missing one.
        Some(nature) if !nature.fits_wholly(phrase) && concerned.iter().any(|figure| could_lack_it(figure, nature)) => {
        }
        Some(nature) => {
            let includes_it = concerned.iter().find(|figure| figure.may_include(layout, column, nature));
            return match includes_it {
                Some(figure) => {
                    Err(Doubt { figure, may_be_included: true, must_answer: figure.is_open_to_question(cx, column) })
                }
                None => Ok(format!("Its heading says that it is {}.", nature.described())),
            };
        }
        None => {}
    }
    let is_worth_proving = layout.len() <= MOST_COLUMNS_FOR_ARITHMETIC;
    if let Some(proof) =
        figures.iter().filter(|_| is_worth_proving).find_map(|figure| figure.by_arithmetic(layout, column))
    {
        return Ok(proof);
    }
    if held.is_none() && kinds(phrase).is_empty() && holds_ids(layout, column) {
        return Ok("Its values are written like ids.".into());
    }
    if phrase.has("total")
        && layout.profiles[column].filled * 2 <= layout.rows.len()
        && concerned.iter().all(|it| it.is_a_total)
    {
        return Ok("It is a total of several rows.".into());
    }
    if let Some(figure) = concerned.iter().find(|figure| figure.is_taken_to_include(layout, column)) {
        return Ok(format!("By its heading, it is a part of {}.", layout.quoted(figure.columns, "")));
    }
    let doubts = concerned.into_iter().map(|figure| Doubt {
        figure,
        may_be_included: false,
        must_answer: figure.may_lack(cx, column),
    });
    let likeliest = doubts.rev().max_by_key(|doubt| doubt.must_answer);
    likeliest.map_or_else(|| Ok(format!("The {} type has no field for it.", cx.record_type.name)), Err)
}

/// Whole numbers of one length that are not round, or that have leading zeros.
fn holds_ids(layout: &FileColumns, column: usize) -> bool {
    let cells = || layout.cells(column).filter(|cell| !cell.is_empty());
    let length = cells().next().map_or(0, str::len);
    let is_padded = cells().any(|cell| cell.len() > 1 && cell.starts_with('0'));
    let is_round = layout.figures(column).nonzero().all(|figure| figure % (5 * ONE) == 0);
    cells().all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()))
        && (is_padded || length > 4 && !is_round && cells().all(|cell| cell.len() == length))
}

impl<'a> Figure<'a> {
    fn new(cx: &Context<'_>, settled: &'a Settled, role: Role, measure: Measure) -> Option<Self> {
        let (layout, field) = (cx.layout, cx.record_type.role(role)?);
        let columns = Some(settled.matching.proposed[field].columns()).filter(|columns| !columns.is_empty())?;
        let as_counted = |&column: &usize| {
            let term = settled.matching.plan.terms.iter().find(|term| term.column == column);
            let divisor = term.map_or(1, |term| term.unit.per_whole() * if term.subtract { -1 } else { 1 });
            Figures(layout.figures(column).0.iter().map(|figure| figure / divisor).collect())
        };
        let values = Figures::sum(&columns.iter().map(as_counted).collect::<Vec<_>>());
        let heading = &layout.phrases[columns[0]];
        Some(Self {
            matched: &settled.matching.fields[field],
            parts: summands(layout, measure, &values, columns),
            is_a_total: columns.len() == 1 && heading.has_one_of(&WORDS.totals) && kinds(heading).is_empty(),
            measure,
            columns,
            values,
        })
    }

    fn by_arithmetic(&self, layout: &FileColumns, column: usize) -> Option<String> {
        let (own, title) = (layout.figures(column), &self.matched.title);
        let as_written: Vec<&Figures> = self.columns.iter().map(|&at| layout.figures(at)).collect();
        if own.is_sum_of(&[&self.values]) || own.is_sum_of(&as_written) {
            return Some(format!("It equals {title} in every row."));
        }
        let in_hours = |unit: &Unit| Figures(own.0.iter().map(|figure| figure / unit.per_whole()).collect());
        let is_the_same_time =
            |unit: &Unit| self.measure == Measure::Hours && in_hours(unit).is_sum_of(&[&self.values]);
        if let Some(unit) = [Unit::Minutes, Unit::Seconds].into_iter().find(is_the_same_time) {
            return Some(format!("It is {title} in {}.", unit.as_str()));
        }
        if let Some(parts) = self.parts.iter().find(|parts| parts.contains(&column)) {
            return Some(format!("{} is {title} in every row.", layout.quoted(parts, " + ")));
        }
        let others = |wanted: fn(Option<Nature>) -> bool| {
            let is_wanted = |at: &usize| {
                *at != column
                    && !self.columns.contains(at)
                    && layout.profiles[*at].holds_numbers()
                    && wanted(Nature::of(&layout.phrases[*at]))
            };
            (0..layout.len()).filter(is_wanted).collect::<Vec<_>>()
        };
        let as_candidates =
            |columns: Vec<usize>| columns.into_iter().map(|at| (at, layout.figures(at))).collect::<Vec<_>>();
        let excess = difference(own, &self.values);
        let extras = others(|nature| {
            matches!(
                nature,
                Some(Nature::Leave | Nature::Break | Nature::Reimbursement | Nature::Tax | Nature::Deduction)
            )
        });
        if let Some(extras) = excess.summands(&as_candidates(extras)).first() {
            return Some(format!("It is {title} + {} in every row.", layout.quoted(extras, " + ")));
        }
        if self.measure == Measure::Hours {
            let mut rates = (0..layout.len()).filter(|&at| Nature::of(&layout.phrases[at]) == Some(Nature::Rate));
            let rate = rates.find(|&at| own.is_product_of(&self.values, layout.figures(at)))?;
            return Some(format!("It is money: {title} times {}.", layout.quoted(&[rate], "")));
        }
        let hours =
            (0..layout.len()).filter(|&at| at != column && Measure::held_in(layout, at) == Some(Measure::Hours));
        for hours in hours {
            let mut paid = self
                .columns
                .iter()
                .chain(self.parts.iter().flatten())
                .map(|&at| layout.figures(at))
                .chain([&self.values]);
            if paid.any(|pay| pay.is_product_of(own, layout.figures(hours))) {
                return Some(format!("It is a rate: times {}, it gives the pay.", layout.quoted(&[hours], "")));
            }
        }
        // Pay is net pay and all that was withheld, whichever sign the file gives that.
        let mut withheld =
            others(|nature| matches!(nature, None | Some(Nature::Tax | Nature::Deduction | Nature::NetPay)));
        withheld.retain(|&at| {
            Measure::held_in(layout, at) != Some(Measure::Hours) && kinds(&layout.phrases[at]).is_empty()
        });
        withheld.insert(0, column);
        let unsigned: Vec<Figures> =
            withheld.iter().map(|&at| Figures(layout.figures(at).0.iter().map(|it| it.abs()).collect())).collect();
        let sets = self.values.summands(&withheld.iter().copied().zip(&unsigned).collect::<Vec<_>>());
        let set = sets.into_iter().find(|set| set.contains(&column))?;
        Some(format!("{} is {title} in every row.", layout.quoted(&set, " + ")))
    }

    /// Whether the rows show that its total is made up of other columns than this one.
    fn is_proved_without(&self, layout: &FileColumns, column: usize) -> bool {
        let is_a_breakdown = |parts: &Vec<usize>| parts.iter().any(|&at| !kinds(&layout.phrases[at]).is_empty());
        !layout.figures(column).fit_within(&self.values)
            || self.parts.iter().any(|parts| !parts.contains(&column) && is_a_breakdown(parts))
    }

    fn is_taken_to_include(&self, layout: &FileColumns, column: usize) -> bool {
        // Regular hours beside a single column of more are a part of it, whatever that is headed.
        let is_its_main_part =
            self.measure == Measure::Hours && self.columns.len() == 1 && is_main_part(&layout.phrases[column]);
        (self.is_a_total || is_its_main_part)
            && names_an_earning(layout, column)
            && !self.is_proved_without(layout, column)
    }

    /// Whether it may count a column that is no work or no pay.
    fn may_include(&self, layout: &FileColumns, column: usize, nature: Nature) -> bool {
        match (self.measure, nature) {
            (Measure::Hours, Nature::Leave) => self.may_include_leave(layout, column),
            (Measure::Hours, Nature::Break) => breaks::is_left_in(layout, self.columns, column),
            (Measure::Pay, Nature::Reimbursement) => {
                let rest =
                    summands(layout, self.measure, &difference(&self.values, layout.figures(column)), self.columns);
                rest.iter().flatten().any(|&at| is_main_part(&layout.phrases[at]))
            }
            _ => false,
        }
    }

    fn may_include_leave(&self, layout: &FileColumns, leave: usize) -> bool {
        let heading = &layout.phrases[self.columns[0]];
        let is_open =
            heading.has_one_of(&WORDS.counts_leave) && !heading.has_any("work actual") && kinds(heading).is_empty();
        let is_unpaid = layout.phrases[leave].has("non");
        self.columns.len() == 1 && is_open && !is_unpaid && !self.is_proved_without(layout, leave)
    }

    fn is_from_parts(&self, layout: &FileColumns) -> bool {
        self.columns.len() > 1 || !kinds(&layout.phrases[self.columns[0]]).is_empty()
    }

    /// Whether Vouch chose its columns, or a person did who has not seen this one.
    fn is_open_to_question(&self, cx: &Context<'_>, column: usize) -> bool {
        match self.matched.origin {
            Origin::Detected => true,
            Origin::Saved => cx.changes.has_history() && cx.changes.is_new(column),
            Origin::Given | Origin::Default => false,
        }
    }

    /// Whether it would be wrong to load without asking if the column is another of its parts.
    fn may_lack(&self, cx: &Context<'_>, column: usize) -> bool {
        let layout = cx.layout;
        let heading = &layout.phrases[self.columns[0]];
        let is_from_parts = self.is_from_parts(layout);
        let is_suggested = self.matched.confidence == Some(Confidence::Likely);
        let is_alike = Measure::held_in(layout, column) == Some(self.measure) || names_an_earning(layout, column);
        self.is_open_to_question(cx, column)
            && match self.is_a_total {
                true => {
                    is_suggested
                        && self.measure == Measure::Pay
                        && !heading.has("gross")
                        && names_an_earning(layout, column)
                }
                false => is_from_parts || is_suggested && is_alike || layout.phrases[column].words == ["minutes"],
            }
    }
}

fn difference(one: &Figures, other: &Figures) -> Figures {
    Figures(one.0.iter().zip(&other.0).map(|(one, other)| one.saturating_sub(*other)).collect())
}

fn names_an_earning(layout: &FileColumns, column: usize) -> bool {
    let phrase = &layout.phrases[column];
    !kinds(phrase).is_empty() || phrase.has_one_of(&WORDS.always_money)
}

impl Doubt<'_> {
    fn detail(&self) -> String {
        let title = &self.figure.matched.title;
        match self.may_be_included {
            true => format!("It does not belong in {title}, which may include it."),
            false => format!("Nothing reads it, and it may be a part of {title}."),
        }
    }

    fn question(&self, cx: &Context<'_>, column: usize) -> Problem {
        let FieldMatch { field, title, .. } = self.figure.matched;
        let (name, used) = (cx.quoted(column), cx.layout.quoted(self.figure.columns, " + "));
        let heading = &cx.layout.names[column];
        if self.may_be_included {
            let message = format!("{title} is read from {used}, which may include {name}. Is that taken off?");
            return Problem::new(Code::UnexplainedColumn, message)
                .choice(
                    "subtract",
                    &format!("{field}={heading}"),
                    "Yes, take it off",
                    "Leave and unpaid breaks are not work, and reimbursements are not pay.",
                )
                .choice("leave_out", heading, "No, leave it out", "The figures are taken as they stand.");
        }
        let message = format!(
            "{title} is read from {used}. {name} has figures too, and may be a part of it. Add it, or leave it out."
        );
        add_a_column(message).choice(
            "leave_out",
            heading,
            &format!("Leave {name} out"),
            &format!("It is no part of {title}."),
        )
    }
}
