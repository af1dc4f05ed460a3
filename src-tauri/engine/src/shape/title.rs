//! The pay period that a report writes above its headings.

use crate::model::cells::Line;
use crate::model::headings::Phrase;
use crate::model::values::{find_date_range, read_date};

/// A title is a line or two; anything longer is not searched.
const LONGEST_TITLE: usize = 400;

/// The two ends as written. "Week ending 3/16/2025" gives only one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct TitlePeriod {
    pub start: Option<String>,
    pub end: Option<String>,
    /// The title calls it a period or a week. Any other range may be only the report's filter.
    pub named: bool,
}

impl TitlePeriod {
    /// The one period that the rows give. Where they give two, there is none.
    pub fn find<'a>(rows: impl Iterator<Item = Line<'a>>) -> Self {
        let mut ranges = Vec::new();
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        for row in rows.filter(|row| row.joined().len() <= LONGEST_TITLE) {
            let text = row.iter().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
            if let Some((start, end)) = find_date_range(&text) {
                let label = Phrase::new(text.split(start.as_str()).next().unwrap_or_default());
                if label.has_any("period week") || !label.has_any("check hire ytd year paid") && !is_pay_date(&label) {
                    let named = label.has_any("period week");
                    ranges.push(Self { start: Some(start), end: Some(end), named });
                }
                continue;
            }
            let dates = labelled_dates(&text);
            for (at, (label, date)) in dates.iter().enumerate() {
                // Reports shorten "period ending" and "week ending" to P/E and W/E.
                let is_short_end = label.has("pe") && !is_pay_date(label);
                let is_period = label.has_any("period week") || is_short_end;
                let is_plain = label.words.iter().all(|word| ["start", "end", "date", "pay"].contains(&word.as_str()));
                let is_pair = |first: usize| {
                    dates[first].0.has_any("period week")
                        && dates.get(first + 1).is_some_and(|next| next.0.words.is_empty())
                };
                if (is_period || is_plain) && label.has("start") || is_pair(at) {
                    starts.push((date.clone(), is_period));
                } else if (is_period || is_plain) && (label.has("end") || is_short_end)
                    || at.checked_sub(1).is_some_and(is_pair)
                {
                    ends.push((date.clone(), is_period));
                }
            }
        }
        starts.dedup();
        ends.dedup();
        if starts.len() <= 1 && ends.len() <= 1 && starts.len() + ends.len() > 0 {
            let named = starts.iter().chain(&ends).any(|(_, named)| *named);
            let (start, end) = (starts.pop().map(|(date, _)| date), ends.pop().map(|(date, _)| date));
            if start.is_some() && end.is_some() || named && ranges.is_empty() {
                ranges.push(Self { start, end, named });
            }
        }
        if ranges.iter().any(|range| range.named) {
            ranges.retain(|range| range.named);
        }
        ranges.dedup();
        if ranges.len() == 1 { ranges.remove(0) } else { Self::default() }
    }

    /// For a person: "03/03/2025 to 03/16/2025".
    pub fn written(&self) -> Option<String> {
        match (&self.start, &self.end) {
            (Some(start), Some(end)) => Some(format!("{start} to {end}")),
            (Some(start), None) => Some(format!("from {start}")),
            (None, Some(end)) => Some(format!("ending {end}")),
            (None, None) => None,
        }
    }
}

/// The one payday that the rows give, as written: "Check Date: 03/21/2025".
pub(crate) fn title_payday<'a>(rows: impl Iterator<Item = Line<'a>>) -> Option<String> {
    let texts = rows.filter(|row| row.joined().len() <= LONGEST_TITLE);
    let texts = texts.map(|row| row.iter().flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "));
    let is_a_payday = |label: &Phrase| {
        matches!(&label.words[..], [.., what, when] if ["pay", "check", "payment"].contains(&what.as_str())
            && ["date", "day"].contains(&when.as_str()))
    };
    // A range of paydays is a report's filter.
    let dates = texts.filter(|text| find_date_range(text).is_none()).flat_map(|text| labelled_dates(&text));
    let mut paydays: Vec<String> = dates.filter(|(label, _)| is_a_payday(label)).map(|(_, date)| date).collect();
    paydays.dedup();
    paydays.pop().filter(|_| paydays.is_empty())
}

fn is_pay_date(label: &Phrase) -> bool {
    label.has("pay") && label.has_any("date day")
}

/// Each date in the text, with the words between it and the date before.
pub(super) fn labelled_dates(text: &str) -> Vec<(Phrase, String)> {
    let pieces: Vec<&str> = text.split([' ', '=', '(', ')']).flat_map(|piece| piece.split_inclusive(':')).collect();
    let (mut dates, mut label_from, mut at) = (Vec::new(), 0, 0);
    while at < pieces.len() {
        let date = [1, 3].into_iter().find_map(|length| {
            let date = pieces.get(at..at + length)?.join(" ").trim_end_matches([',', ';', '.']).to_owned();
            // A bare number could be read as a spreadsheet's date, and here it is a ZIP code or an account.
            (!date.bytes().all(|byte| byte.is_ascii_digit()) && read_date(&date).fits()).then_some((date, length))
        });
        match date {
            Some((date, length)) => {
                dates.push((Phrase::new(&pieces[label_from..at].join(" ")), date));
                at += length;
                label_from = at;
            }
            None => at += 1,
        }
    }
    dates
}
