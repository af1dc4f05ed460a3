//! Settles the work date and, where the source has a pay calendar, takes each line's period from that.
//!
//! It runs once every field has been matched by its heading, and revises the work date, the pay date and the period.

use super::file_columns::FileColumns;
use super::work_date::{self, DateColumn, DateKind};
use crate::model::calendar::Calendar;
use crate::model::data::{
    CalendarUse, Confidence, FieldKind, FieldMatch, FieldSource, IngestOptions, Origin, Repeats, Settings,
};
use crate::model::plan::{Guards, Input, Plan};
use crate::model::problem::{Code, Problem};
use crate::model::types::{RecordType, Role};

/// How one file's lines get their dates.
pub(super) struct Dating<'a> {
    layout: &'a FileColumns,
    record_type: &'a RecordType,
    options: &'a IngestOptions,
    calendar: Option<Calendar>,
    /// The source has had a file, so it goes on as it was saved.
    has_history: bool,
    /// The column that looks like the day of work, whether or not it is read.
    day_column: Option<DateColumn>,
}

/// Each field's match, and what it would be read from with every suggestion accepted.
pub(super) struct Matches<'m> {
    pub fields: &'m mut [FieldMatch],
    pub proposed: &'m mut [Input],
}

impl<'a> Dating<'a> {
    pub fn new(
        layout: &'a FileColumns,
        record_type: &'a RecordType,
        options: &'a IngestOptions,
        saved: &Settings,
        has_history: bool,
    ) -> Self {
        let calendar = options.settings.calendar.as_ref().or(saved.calendar.as_ref());
        let calendar = calendar.and_then(|calendar| Calendar::new(calendar).ok());
        Self { layout, record_type, options, calendar, has_history, day_column: None }
    }

    /// The positions of the period's start and end.
    fn period_fields(&self) -> Option<[usize; 2]> {
        let role = |role| self.record_type.role(role).filter(|_| self.record_type.pays_people());
        Some([role(Role::PeriodStart)?, role(Role::PeriodEnd)?])
    }

    pub fn revise(&mut self, mut matches: Matches<'_>) {
        let Some(period) = self.period_fields() else { return };
        let lacks_a_period = period.iter().all(|&end| matches.proposed[end] == Input::None);
        if let Some(field) = self.record_type.role(Role::WorkDate) {
            self.settle_work_date(field, lacks_a_period, &mut matches);
        }
        let Some(calendar) = self.calendar else { return };
        if lacks_a_period {
            self.find_some_date(&mut matches);
        }
        if let Some(anchor) = self.anchor(period, &matches) {
            for end in period.into_iter().filter(|&end| end != anchor) {
                self.take_from_calendar(calendar, end, anchor, &mut matches);
            }
        }
    }

    fn settle_work_date(&mut self, field: usize, lacks_a_period: bool, matches: &mut Matches<'_>) {
        let is_needed = self.calendar.is_some() && lacks_a_period;
        let found = &matches.fields[field];
        let is_saved_as_blank = found.origin == Origin::Saved && matches.proposed[field] == Input::None;
        if matches!(found.origin, Origin::Given | Origin::Saved) && !(is_saved_as_blank && is_needed) {
            return;
        }
        matches.proposed[field] = Input::None;
        let taken: Vec<usize> = matches.proposed.iter().flat_map(Input::columns).copied().collect();
        let hours = self.record_type.role(Role::Hours).map_or(&[][..], |at| matches.proposed[at].columns());
        let context = work_date::Context { taken: &taken, hours, has_pay: self.record_type.role(Role::Pay).is_some() };
        self.day_column = work_date::find(self.layout, &context);

        let Some(day) = self.day_column.as_ref().filter(|day| day.kind == DateKind::Worked) else {
            let found = &mut matches.fields[field];
            (found.source, found.confidence, found.applied, found.origin) = (None, None, false, Origin::Default);
            found.reason = "No column looks like the day of work. It can stay blank.".into();
            return;
        };
        // Without a calendar the day is extra, and it changes the records: so it waits until it is accepted, and a
        // person who has asked for a period's lines to be added up does not get them by the day.
        let is_wanted =
            self.calendar.is_some() || !self.has_history && self.options.settings.repeats != Some(Repeats::Sum);
        let confidence = if is_needed && !day.has_rival { Confidence::Sure } else { Confidence::Likely };
        let names = self.layout.quoted(&day.columns, ", ");
        let hold = if day.columns.len() == 1 { "holds" } else { "hold" };
        let reason = format!("{names} {hold} the day of each line. A person's lines of one day are added up.");
        self.propose(field, &day.columns, confidence, reason, matches);
        matches.fields[field].applied &= is_wanted;
    }

    /// A calendar needs some date. Failing a work date, that is a payday in a column or in the title. A plain date beside
    /// a whole period's pay is the payday too, and beside hours it is a day of the period.
    fn find_some_date(&self, matches: &mut Matches<'_>) {
        if [Role::WorkDate, Role::PayDate].into_iter().any(|role| self.read_from(role, matches).is_some()) {
            return;
        }
        let open = |role| self.record_type.role(role).filter(|&at| matches.fields[at].origin != Origin::Given);
        let plain_role = if self.record_type.role(Role::Pay).is_some() { Role::PayDate } else { Role::WorkDate };
        let payday = open(Role::PayDate).zip(work_date::payday_column(self.layout).map(|column| vec![column]));
        let plain = open(plain_role).zip(self.day_column.as_ref().map(|day| day.columns.clone()));
        let in_the_title = open(Role::PayDate).zip(self.layout.title_payday.as_ref());
        let last_resort = open(Role::WorkDate).zip(work_date::last_resort(self.layout));
        if let Some((field, columns)) = payday.or(plain) {
            let reason = format!("{} is the only date that a line has.", self.layout.quoted(&columns, ""));
            self.propose(field, &columns, Confidence::Likely, reason, matches);
        } else if let Some((field, date)) = in_the_title {
            let found = &mut matches.fields[field];
            (found.source, found.confidence) = (Some(FieldSource::Title), Some(Confidence::Likely));
            (found.applied, found.origin) = (self.options.accept_suggestions, Origin::Detected);
            found.reason = format!("The title gives the payday {date}.");
            matches.proposed[field] = Input::Title(date.clone());
        } else if let Some((field, column)) = last_resort {
            let reason =
                format!("{} may be the day of each line, and no other column is.", self.layout.quoted(&[column], ""));
            self.propose(field, &[column], Confidence::Likely, reason, matches);
        }
    }

    fn propose(
        &self,
        field: usize,
        columns: &[usize],
        confidence: Confidence,
        reason: String,
        matches: &mut Matches<'_>,
    ) {
        let headings = columns.iter().map(|&at| self.layout.names[at].clone()).collect();
        let found = &mut matches.fields[field];
        found.source = Some(FieldSource::Columns { headings });
        found.applied = confidence == Confidence::Sure || self.options.accept_suggestions;
        (found.confidence, found.origin, found.reason) = (Some(confidence), Origin::Detected, reason);
        matches.proposed[field] = Input::Columns(columns.to_vec());
    }

    /// The field with this role, if anything is proposed for it.
    fn read_from(&self, role: Role, matches: &Matches<'_>) -> Option<usize> {
        self.record_type.role(role).filter(|&at| matches.proposed[at] != Input::None)
    }

    /// The field whose date the calendar goes by. None where the file gives whole periods of its own.
    fn anchor(&self, period: [usize; 2], matches: &Matches<'_>) -> Option<usize> {
        let is_known = |end: &usize| matches.proposed[*end] != Input::None;
        let is_given = |end: &usize| is_known(end) && matches.fields[*end].origin == Origin::Given;
        // A title may give only the dates that the report was run for.
        let is_a_sure_column = |end: &usize| {
            matches.fields[*end].confidence == Some(Confidence::Sure) && !matches.proposed[*end].columns().is_empty()
        };
        let work_date = self.read_from(Role::WorkDate, matches);
        if work_date.is_some() && !period.iter().any(is_given) && !period.iter().all(is_a_sure_column) {
            return work_date;
        }
        match period.iter().filter(|end| is_known(end)).collect::<Vec<_>>()[..] {
            [] => self.read_from(Role::PayDate, matches),
            [&known] => Some(known),
            _ => None,
        }
    }

    fn take_from_calendar(&self, calendar: Calendar, end: usize, anchor: usize, matches: &mut Matches<'_>) {
        let FieldMatch { confidence, applied, .. } = matches.fields[anchor];
        let which = match self.record_type.columns[anchor].role {
            Some(Role::WorkDate) => "the period in which each day was worked",
            Some(Role::PayDate) if calendar.pays_current() => "the period in which each payday falls",
            Some(Role::PayDate) => "the last period that ended before each payday",
            _ => "the period's other end",
        };
        let found = &mut matches.fields[end];
        (found.source, found.confidence, found.applied) = (None, confidence, applied);
        found.origin = if self.options.settings.calendar.is_some() { Origin::Given } else { Origin::Saved };
        found.reason = format!("The pay calendar gives {which}.");
        matches.proposed[end] = Input::Calendar(anchor);
    }

    /// Adds to a plan what follows from the fields that it reads. `proposed` has those that it does not, too.
    pub fn complete(&self, plan: &mut Plan, proposed: &[Input]) {
        let Some(period) = self.period_fields() else { return };
        let columns_of = |role| self.record_type.role(role).map_or(&[][..], |at| proposed[at].columns()).to_vec();
        let has_end = |test: fn(&Input) -> bool| period.iter().any(|&end| test(&plan.inputs[end]));
        let is_typed = has_end(|input| matches!(input, Input::Fixed(_)));
        let is_for_the_whole_file = is_typed || has_end(|input| matches!(input, Input::Title(_)));
        let mut work_days = columns_of(Role::WorkDate);
        // Where a line has no day, its week must lie in the period, unless a person has said that it has no date.
        let field = self.record_type.role(Role::WorkDate).map(|at| &self.record_type.columns[at].name);
        if work_days.is_empty() && field.is_some_and(|name| !plan.settings.mapping.contains_key(name)) {
            let is_unread = |column: &usize| plan.inputs.iter().all(|input| !input.columns().contains(column));
            work_days.extend(work_date::week_column(self.layout).filter(is_unread));
        }
        plan.guards = Guards {
            work_days: if is_for_the_whole_file { work_days } else { Vec::new() },
            paydays: if is_typed && !self.options.one_period { columns_of(Role::PayDate) } else { Vec::new() },
            id_spellings: true,
        };

        let settings = &mut plan.settings;
        if self.options.accept_suggestions && settings.repeats.is_none() {
            settings.add_lines.get_or_insert(true);
        }
        let dates = self.record_type.fields().iter().zip(proposed).filter(|(field, _)| field.kind == FieldKind::Date);
        let dates: Vec<usize> = dates.flat_map(|(_, input)| input.columns()).copied().collect();
        if settings.date_order.is_none() && work_date::has_the_year_first(self.layout, &dates) {
            settings.year_first.get_or_insert(true);
        }
    }

    /// None where the file has whole periods of its own, or no date that a calendar could go by.
    pub fn calendar_use(&self, proposed: &[Input]) -> Option<CalendarUse> {
        let period = self.period_fields()?;
        let is_read = |role| self.record_type.role(role).is_some_and(|at| proposed[at] != Input::None);
        let has_a_payday = || {
            let is_plain_beside_pay = self.day_column.is_some() && self.record_type.role(Role::Pay).is_some();
            is_plain_beside_pay || work_date::payday_column(self.layout).is_some() || self.layout.title_payday.is_some()
        };
        let goes_by = match period.iter().find_map(|&end| proposed[end].calendar_anchor()) {
            Some(anchor) => self.record_type.columns[anchor].role,
            None if period.iter().all(|&end| proposed[end] != Input::None) => return None,
            None => [Role::WorkDate, Role::PeriodEnd, Role::PeriodStart, Role::PayDate]
                .into_iter()
                .find(|&role| is_read(role))
                .or_else(|| has_a_payday().then_some(Role::PayDate))
                .or_else(|| {
                    (self.day_column.is_some() || work_date::last_resort(self.layout).is_some())
                        .then_some(Role::WorkDate)
                }),
        };
        let reason = match goes_by? {
            Role::WorkDate => "Each row has the day of its work, so the pay calendar can give its period.",
            Role::PayDate => "The file has paydays and no periods, so the pay calendar can give those.",
            _ => "The file has one end of the period, so the pay calendar can give the other.",
        };
        Some(CalendarUse { reason: reason.into(), by_payday: goes_by == Some(Role::PayDate), examples: Vec::new() })
    }

    /// Says how a calendar would answer a question about a missing period, or what it is waiting for.
    pub fn explain(&self, mut question: Problem, fields: &[FieldMatch], proposed: &[Input]) -> Problem {
        let Some(period) = self.period_fields() else { return question };
        let is_asked = |end: &usize| question.fields.contains(&fields[*end].field);
        if question.code != Code::MissingHeader || !period.iter().any(is_asked) {
            return question;
        }
        if let Some(anchor) = period.iter().find_map(|&end| proposed[end].calendar_anchor()) {
            let FieldMatch { field, title, reason, .. } = &fields[anchor];
            if !question.fields.contains(field) {
                question.message += &format!(" The pay calendar gives the period once {title} is confirmed. {reason}");
                question.fields.push(field.clone());
            }
            return question;
        }
        if self.calendar.is_some() {
            question.message += " The pay calendar needs a work date or a pay date to go by.";
            return question;
        }
        let Some(CalendarUse { reason, .. }) = self.calendar_use(proposed) else { return question };
        question.message += &format!(" {reason}");
        question.advice("calendar", "CALENDAR", "with weekly:FIRST_DAY, biweekly:FIRST_DAY, semimonthly or monthly")
    }
}
