//! What a whole column of days shows: the order in which days of work are written, and whether there are several
//! paydays.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::feed::{Feed, RecentDate};
use crate::model::calendar::PayPeriod;
use crate::model::problem::{Code, Problem};
use crate::model::values::{Convention, spoken_date};
use crate::read::Row;

/// Fewer different days than this could lie close together by chance.
const DAYS_THAT_PROVE: usize = 3;
/// Days that can be read two ways and lie in one month are never further apart than this.
const CLOSE_DAYS: i64 = 11;
/// A check that is written by hand a day or two late is no other payday.
const DAYS_BETWEEN_PAYDAYS: i64 = 4;
const HOURS_IN_A_DAY: u8 = 24;

/// The days of a column, read in one order.
#[derive(Default)]
struct Spread {
    span: Option<PayPeriod>,
    /// The first few different ones.
    distinct: Vec<NaiveDate>,
    /// How many can be read only in the other order.
    misfits: u64,
    in_typed_period: u64,
}

impl Spread {
    #[inline]
    fn see(&mut self, day: Option<NaiveDate>, typed_period: Option<PayPeriod>) {
        let Some(day) = day else { return self.misfits += 1 };
        let span = self.span.get_or_insert(PayPeriod { start: day, end: day });
        (span.start, span.end) = (span.start.min(day), span.end.max(day));
        if self.distinct.len() < DAYS_THAT_PROVE && !self.distinct.contains(&day) {
            self.distinct.push(day);
        }
        self.in_typed_period += u64::from(typed_period.is_some_and(|period| period.contains(day)));
    }

    fn days_apart(&self) -> i64 {
        self.span.map_or(0, |span| (span.end - span.start).num_days())
    }
}

/// One column of days, read in both orders.
pub(super) struct DayColumn {
    feed: Feed,
    recent: RecentDate,
    typed_period: Option<PayPeriod>,
    month_first: Spread,
    day_first: Spread,
    /// Some line has more hours than a day has, so its date may stand for a week or a month.
    has_long_lines: bool,
}

impl DayColumn {
    pub fn new(feed: Feed, typed_period: Option<PayPeriod>) -> Self {
        let (recent, month_first, day_first) = Default::default();
        Self { feed, recent, typed_period, month_first, day_first, has_long_lines: false }
    }

    /// `joined` only saves an allocation. `hours` is called only while the order is open.
    #[inline]
    pub fn observe(&mut self, row: &Row<'_>, joined: &mut String, hours: impl FnOnce() -> Option<Decimal>) {
        let readings = self.feed.dates(self.feed.whole(row, joined).text, &mut self.recent);
        if !readings.fits() {
            return;
        }
        self.month_first.see(readings.under(Some(Convention::American)), self.typed_period);
        self.day_first.see(readings.under(Some(Convention::European)), self.typed_period);
        if readings.sole().is_none() && !self.has_long_lines {
            self.has_long_lines = hours().is_some_and(|hours| hours > HOURS_IN_A_DAY.into());
        }
    }

    /// The order under which the days make sense as days of work, and the sentence that says why.
    pub fn order(&self) -> Option<(Convention, String)> {
        let conventions = [
            (Convention::American, &self.month_first, &self.day_first),
            (Convention::European, &self.day_first, &self.month_first),
        ];
        let heading = self.feed.headings(&self.feed.columns);
        conventions.into_iter().find_map(|(convention, this, other)| {
            let span = this.span?.spoken();
            let why = if this.misfits != other.misfits {
                (this.misfits < other.misfits).then_some("and some of them cannot be read the other way")
            } else if this.in_typed_period != other.in_typed_period {
                (this.in_typed_period > other.in_typed_period).then_some("which suits the period that was typed")
            } else {
                let is_close = this.distinct.len() == DAYS_THAT_PROVE && this.days_apart() <= CLOSE_DAYS;
                (is_close && other.days_apart() > CLOSE_DAYS && !self.has_long_lines)
                    .then_some("while the other way each would be in a month of its own")
            };
            Some((convention, format!("Read this way, the days under {heading} run from {span}, {}.", why?)))
        })
    }

    /// For a column of pay dates under one typed period: the question, if they are more than one payday.
    pub fn several_paydays(&self, order: Option<Convention>) -> Option<Problem> {
        let has_day_first = order
            .map_or(self.day_first.misfits < self.month_first.misfits, |convention| convention == Convention::European);
        let spread = if has_day_first { &self.day_first } else { &self.month_first };
        let span = spread.span.filter(|_| spread.days_apart() >= DAYS_BETWEEN_PAYDAYS)?;
        let message = format!(
            "One period was typed for the whole file, but {} has several paydays, from {} to {}. To put each in its \
             own period, give the pay calendar in place of the typed dates.",
            self.feed.headings(&self.feed.columns),
            spoken_date(span.start),
            spoken_date(span.end)
        );
        let example = "Every row is loaded into the period that was typed.";
        Some(Problem::new(Code::SeveralPaydays, message).choice(
            "one_period",
            "true",
            "They are all one period",
            example,
        ))
    }
}
