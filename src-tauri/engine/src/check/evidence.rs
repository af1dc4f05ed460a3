//! What a file's cells prove about the order of its dates and its decimal mark.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::day_numbers::DayNumbers;
use super::feed::{Feed, RecentDate};
use super::line::Formats;
use super::work_days::DayColumn;
use crate::model::calendar::PayPeriod;
use crate::model::data::{DateOrder, DecimalMark, FieldKind, Origin, Reading, Settings};
use crate::model::line_id::LineId;
use crate::model::plan::{Input, Plan};
use crate::model::problem::Result;
use crate::model::types::{RecordType, Role};
use crate::model::values::{
    Convention, ShortYears, Verdict, Votes, Written, clean, date_question, number_question, read_date, read_number,
    year_first_question,
};
use crate::read::{CellKind, Row};
use crate::shape::{Fit, WidthCounts, WidthRules};

/// What a file's cells prove about its dates and numbers.
pub(crate) struct Evidence {
    date_feeds: Vec<(Feed, RecentDate)>,
    /// Each with whether it holds hours.
    number_feeds: Vec<(Feed, bool)>,
    dates: Votes<NaiveDate>,
    numbers: Votes<Decimal>,
    short_years: ShortYears,
    default_decimal: Option<DecimalMark>,
    width_rules: WidthRules,
    widths: WidthCounts,
    day_numbers: DayNumbers,
    work_days: Option<DayColumn>,
    /// The work days are read into the records, and not only checked.
    records_work_days: bool,
    by_title: Option<(Convention, String)>,
    paydays: Option<DayColumn>,
    year_first: bool,
    /// The column of employee ids, for as long as they may all be written like `40110.0`.
    float_id_column: Option<usize>,
    has_float_ids: bool,
    joined: String,
}

/// The digits of `40110.0`, which is how a data frame writes a column of whole numbers that has a gap.
pub(super) fn float_id(text: &str) -> Option<&str> {
    text.strip_suffix(".0").filter(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The one order in which the title's period is as long as a pay period is, and the sentence that says so.
fn order_of_the_title(record_type: &RecordType, plan: &Plan) -> Option<(Convention, String)> {
    let day = |role, convention| match plan.inputs.get(record_type.role(role)?)? {
        Input::Title(text) => read_date(text).under(Some(convention)),
        _ => None,
    };
    let mut usual = Convention::BOTH.into_iter().filter_map(|convention| {
        let period = PayPeriod { start: day(Role::PeriodStart, convention)?, end: day(Role::PeriodEnd, convention)? };
        matches!((period.end - period.start).num_days() + 1, 7 | 14..=16 | 28..=31).then_some((convention, period))
    });
    let (convention, period) = usual.next().filter(|_| usual.next().is_none())?;
    Some((convention, format!("Only this way is the title's period as long as a pay period: {}.", period.spoken())))
}

/// The period that was typed for the whole file, if it can be read only one way.
fn typed_period(record_type: &RecordType, plan: &Plan) -> Option<PayPeriod> {
    let day = |role| match plan.inputs.get(record_type.role(role)?)? {
        Input::Fixed(text) => read_date(text).under(typed_order(record_type, plan)),
        _ => None,
    };
    Some(PayPeriod { start: day(Role::PeriodStart)?, end: day(Role::PeriodEnd)? })
}

/// The order that the dates typed for the whole file prove among themselves. It says nothing about the vendor's.
pub(super) fn typed_order(record_type: &RecordType, plan: &Plan) -> Option<Convention> {
    let mut typed = Votes::default();
    for (field, input) in record_type.fields().iter().zip(&plan.inputs) {
        if let (FieldKind::Date, Input::Fixed(text)) = (field.kind, input) {
            typed.see(text, read_date(text), String::new);
        }
    }
    typed.end_row();
    if let Verdict::Use(convention) = typed.verdict() { Some(convention) } else { None }
}

impl Evidence {
    pub fn new(record_type: &RecordType, plan: &Plan) -> Self {
        let (mut date_feeds, mut number_feeds, mut dates) = (Vec::new(), Vec::new(), Votes::default());
        for (position, field) in record_type.fields().iter().enumerate() {
            let feed = Feed::new(field, position, plan);
            match (field.kind, &feed.input) {
                (FieldKind::Date, Input::Title(text)) => dates.see(text, read_date(text), || "in the title".into()),
                (FieldKind::Date, Input::Fixed(text)) => {
                    let readings = read_date(text);
                    if readings.sole().is_none() && typed_order(record_type, plan).is_none() {
                        dates.see(text, readings, || format!("given for {}", field.title));
                    }
                }
                _ if feed.columns.is_empty() => {}
                (FieldKind::Date, _) => date_feeds.push((feed, RecentDate::default())),
                (FieldKind::Number | FieldKind::Integer, _) => number_feeds.push((feed, field.is_clock())),
                _ => {}
            }
        }
        // A date in the title stands in every row.
        dates.count_as_rows(2);
        let columns_of =
            |role| record_type.role(role).and_then(|at| plan.inputs.get(at)).map_or(&[][..], Input::columns);
        let day_column = |role, columns: &[usize]| {
            let field = &record_type.columns[record_type.role(role).filter(|_| !columns.is_empty())?];
            let feed = Feed::with_input(field, Input::Columns(columns.to_vec()), plan);
            Some(DayColumn::new(feed, typed_period(record_type, plan)))
        };
        let recorded_days = day_column(Role::WorkDate, columns_of(Role::WorkDate));
        Self {
            date_feeds,
            number_feeds,
            dates,
            numbers: Votes::default(),
            short_years: ShortYears::default(),
            default_decimal: record_type.default_decimal,
            width_rules: WidthRules::new(record_type, plan, None),
            widths: WidthCounts::default(),
            day_numbers: DayNumbers::default(),
            by_title: order_of_the_title(record_type, plan),
            records_work_days: recorded_days.is_some(),
            work_days: recorded_days.or_else(|| day_column(Role::WorkDate, &plan.guards.work_days)),
            paydays: day_column(Role::PayDate, &plan.guards.paydays),
            year_first: plan.settings.year_first == Some(true),
            float_id_column: columns_of(Role::Person).first().copied(),
            has_float_ids: false,
            joined: String::new(),
        }
    }

    /// Takes each row that is not set aside.
    pub fn observe(&mut self, row: Row<'_>) {
        // Cells that have slipped into other columns prove nothing.
        if self.width_rules.fit(&row) != Fit::Whole {
            return;
        }
        self.widths.see(&self.width_rules, &row);
        let place =
            |feed: &Feed, columns: &[usize]| format!("row {}, {}", LineId::from(row.index), feed.headings(columns));
        for (feed, recent) in &mut self.date_feeds {
            let cell = feed.whole(&row, &mut self.joined);
            if !cell.is_typed {
                let readings = feed.dates(cell.text, recent);
                self.dates.see(cell.text, readings, || place(feed, &feed.columns));
                self.day_numbers.see(cell.text);
                self.short_years.see(cell.text, readings);
            }
        }
        for (feed, clock) in &self.number_feeds {
            for &column in &feed.columns {
                let cell = feed.cell(&row, column);
                if cell.kind == CellKind::Text
                    && !cell.is_typed
                    && !self.is_old_news(cell.text)
                    && let Some(written) = Written::of(cell.text, *clock)
                {
                    self.numbers.see(cell.text, written.readings(), || place(feed, &[column]));
                }
            }
        }
        for days in self.work_days.iter_mut().chain(&mut self.paydays) {
            days.observe(&row, &mut self.joined, || {
                let (feed, _) = self.number_feeds.iter().find(|(_, is_clock)| *is_clock)?;
                read_number(feed.cell(&row, *feed.columns.first()?).text, true).values().min()
            });
        }
        if let Some(id) = self.float_id_column.map(|column| clean(row.cells.get(column))).filter(|id| !id.is_empty()) {
            // A first id without `.0` settles it, and so does one such as `12.5`, whose fraction is part of the id.
            self.has_float_ids = float_id(id).is_some() || self.has_float_ids && !id.contains('.');
            self.float_id_column.take_if(|_| !self.has_float_ids);
        }
        self.dates.end_row();
        self.numbers.end_row();
    }

    /// Whether a number can only bear out what is proved already, as nearly all do. That spares reading it.
    #[inline]
    fn is_old_news(&self, text: &str) -> bool {
        match text.as_bytes() {
            [.., b'.', b'0'..=b'9'] | [.., b'.', b'0'..=b'9', b'0'..=b'9'] => {
                self.numbers.is_certain(Convention::American)
            }
            [.., b',', b'0'..=b'9'] | [.., b',', b'0'..=b'9', b'0'..=b'9'] => {
                self.numbers.is_certain(Convention::European)
            }
            bytes => !bytes.iter().any(|&byte| byte == b'.' || byte == b','),
        }
    }

    /// Refuses a file whose bare day numbers may mean other days.
    pub fn check_day_numbers(&self, counts_from_1904: bool) -> Result<()> {
        self.day_numbers.check(counts_from_1904)
    }

    /// Fails with `ERR_AMBIGUOUS_DATE` or `ERR_AMBIGUOUS_NUMBER`, with choices.
    pub fn settle(&self, given: &Settings, saved: &Settings) -> Result<Formats> {
        if given.date_order.or(saved.date_order).is_none() && self.short_years.may_be_first() {
            return Err(year_first_question(&self.dates));
        }
        let stated = [(given.date_order, Origin::Given), (saved.date_order, Origin::Saved)];
        let by_work_days = self.work_days.as_ref().and_then(DayColumn::order);
        let (order, order_evidence) = match decide(&self.dates, &stated, |order| Some(order.into())) {
            Ok(order) => (order, None),
            Err(saved) => {
                // Where no cell proves an order, the days of work or the title may still make sense in only one.
                let is_unproved = Convention::BOTH.iter().all(|&convention| self.dates.proof(convention).is_none());
                let found = by_work_days.clone().filter(|_| self.records_work_days).or_else(|| self.by_title.clone());
                let found = found.filter(|_| is_unproved);
                let (convention, why) = found.ok_or_else(|| date_question(&self.dates, saved))?;
                (Some((convention.into(), Origin::Detected)), Some(why))
            }
        };
        let paydays = self.paydays.as_ref();
        if let Some(question) = paydays.and_then(|days| days.several_paydays(order.map(|(order, _)| order.into()))) {
            return Err(question);
        }
        let stated =
            [(given.decimal, Origin::Given), (saved.decimal, Origin::Saved), (self.default_decimal, Origin::Default)];
        let mark = decide(&self.numbers, &stated, DecimalMark::convention)
            .map_err(|saved| number_question(&self.numbers, saved))?;

        let order_reading = order.map(|(order, origin)| {
            let (label, value, proves) = match order {
                DateOrder::Mdy => ("Month first", "mdy", "can only have the month first"),
                DateOrder::Dmy => ("Day first", "dmy", "can only have the day first"),
            };
            let why = order_evidence.unwrap_or_else(|| evidence(&self.dates, Some(order.into()), origin, proves));
            reading("date_order", label, value, origin, why)
        });
        let year_reading = self.year_first.then(|| {
            let (origin, why) = match (given.year_first, saved.year_first) {
                (Some(_), _) => (Origin::Given, "Chosen for this file."),
                (_, Some(_)) => (Origin::Saved, "Saved for this source."),
                _ => (Origin::Detected, "Read this way the dates lie within weeks, and any other way years apart."),
            };
            reading("year_first", "Year first", "true", origin, why.into())
        });
        let mark_reading = mark.map(|(mark, origin)| {
            let (label, value, proves) = match mark {
                DecimalMark::Point => ("Decimal point", "point", "can only have a decimal point"),
                DecimalMark::Comma => ("Decimal comma", "comma", "can only have a decimal comma"),
                DecimalMark::Mixed => ("Point or comma", "mixed", ""),
            };
            reading("decimal", label, value, origin, evidence(&self.numbers, mark.convention(), origin, proves))
        });
        Ok(Formats {
            date_order: order.filter(|_| self.dates.matters()).map(|(order, _)| order),
            decimal: mark.filter(|_| self.numbers.matters()).map(|(mark, _)| mark),
            readings: order_reading.into_iter().chain(year_reading).chain(mark_reading).collect(),
            widths: self.widths.usual(&self.width_rules),
            work_day_order: order.map(|(order, _)| order).or(by_work_days.map(|(convention, _)| convention.into())),
            ids_are_floats: self.has_float_ids,
        })
    }
}

/// The first of `stated` that is there, or else what the cells come to. Fails where a person must be asked, with the
/// saved convention if the file proves its opposite.
fn decide<T: Copy + PartialEq, C: Copy + From<Convention>>(
    votes: &Votes<T>,
    stated: &[(Option<C>, Origin)],
    convention_of: impl Fn(C) -> Option<Convention>,
) -> Result<Option<(C, Origin)>, Option<Convention>> {
    if let Some((choice, origin)) = stated.iter().find_map(|&(choice, origin)| Some((choice?, origin))) {
        return match convention_of(choice) {
            Some(convention) if origin != Origin::Given && votes.proves(convention.other()) => Err(Some(convention)),
            _ => Ok(Some((choice, origin))),
        };
    }
    match votes.verdict() {
        Verdict::Indifferent => Ok(None),
        Verdict::Use(convention) => Ok(Some((convention.into(), Origin::Detected))),
        Verdict::Ask => Err(None),
    }
}

fn evidence<T: Copy + PartialEq>(
    votes: &Votes<T>,
    convention: Option<Convention>,
    origin: Origin,
    proves: &str,
) -> String {
    let whence = match origin {
        Origin::Given => "Chosen for this file.",
        Origin::Saved => "Saved for this source.",
        Origin::Default => "The usual setting for this record type.",
        Origin::Detected => "",
    };
    let shown = match convention {
        None => "Each number is read by itself, and one that could be read two ways is quarantined.".into(),
        Some(convention) => votes.proof(convention).map(|proof| format!("{proof} {proves}.")).unwrap_or_default(),
    };
    format!("{whence} {shown}").trim().to_owned()
}

fn reading(setting: &str, label: &str, value: &str, origin: Origin, evidence: String) -> Reading {
    Reading { setting: setting.into(), label: label.into(), value: value.into(), origin, evidence }
}
