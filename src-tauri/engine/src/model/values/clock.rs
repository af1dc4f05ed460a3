//! Reads the times that a time clock writes, with or without their date.

use super::text::clean;

pub(crate) const SECONDS_IN_A_DAY: i64 = 86_400;

/// A time of day.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ClockTime<'a> {
    /// Whatever is written before the time.
    pub date: Option<&'a str>,
    /// Since midnight.
    pub seconds: i64,
    /// It cannot be twelve hours out: it says AM or PM, or is written as only a 24-hour clock would write it.
    pub is_certain: bool,
    /// The seconds by which its zone is ahead of UTC, if it says.
    pub offset: Option<i64>,
}

/// `9:00 AM`, `6:42pm`, `9a`, `17:00:05`, `0830`, `3/3/2025 9:51` or `2025-03-03T08:00:00-05:00`. `8.30` is none, since it
/// may be a decimal.
pub(crate) fn read_clock_time(cell: &str) -> Option<ClockTime<'_>> {
    let (text, offset) = without_zone(clean(cell));
    let (text, is_afternoon) = without_half(text);
    let start = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ':' || c == '.').len();
    let (before, time) = text.split_at(start);
    if !before.is_empty() && !before.ends_with([' ', 'T']) {
        return None;
    }
    let date = Some(before.trim_end_matches([' ', 'T', ',']).trim_end_matches(" at")).filter(|date| !date.is_empty());
    let mut parts = time.split(':');
    let (hour, minute, second) = match (parts.next()?, parts.next(), parts.next()) {
        (hour, Some(minute), second) => (hour, minute, second.and_then(|it| it.split('.').next()).unwrap_or("00")),
        (hour, None, _) if hour.len() <= 2 && is_afternoon.is_some() => (hour, "00", "00"),
        // After a date, four digits are its year.
        (digits, None, _) if matches!(digits.len(), 3 | 4) && date.is_none() => {
            let (hour, minute) = digits.split_at(digits.len() - 2);
            (hour, minute, "00")
        }
        _ => return None,
    };
    if parts.next().is_some() || hour.len() > 2 || minute.len() != 2 || second.len() != 2 {
        return None;
    }
    let number = |digits: &str, most: i64| digits.parse::<i64>().ok().filter(|number| *number <= most);
    let hours = match is_afternoon {
        Some(is_afternoon) => number(hour, 12)? % 12 + if is_afternoon { 12 } else { 0 },
        None => number(hour, 24)?,
    };
    let seconds = hours * 3600 + number(minute, 59)? * 60 + number(second, 59)?;
    let is_certain = is_afternoon.is_some() || hours > 12 || hours == 0 || offset.is_some();
    (seconds <= SECONDS_IN_A_DAY).then_some(ClockTime { date, seconds, is_certain, offset })
}

fn without_zone(text: &str) -> (&str, Option<i64>) {
    if let Some(rest) = text.strip_suffix('Z').or_else(|| text.strip_suffix(" UTC")) {
        return (rest, Some(0));
    }
    if let Some((rest, name)) = text.rsplit_once(' ')
        && matches!(name.as_bytes(), [b'A'..=b'Z', .., b'S' | b'D' | b'E' | b'M', b'T'])
    {
        return (rest, None);
    }
    // The dash of `9:00-17:00` is no zone's, so only a time with its date has one.
    let offset = text.rfind(['+', '-']).filter(|&at| at > 12 && text[..at].contains(':')).and_then(|at| {
        let digits: i64 = text[at..].replace(':', "").parse().ok()?;
        let digits = if text.len() - at <= 3 { digits * 100 } else { digits };
        (digits.abs() <= 1400).then(|| (text[..at].trim_end(), Some(digits / 100 * 3600 + digits % 100 * 60)))
    });
    offset.unwrap_or((text, None))
}

/// Also whether it is after noon, if it says.
fn without_half(text: &str) -> (&str, Option<bool>) {
    let rest = text.trim_end_matches(['.', 'm', 'M', ' ']);
    match rest.as_bytes().last().map(u8::to_ascii_lowercase) {
        Some(half @ (b'a' | b'p')) => (rest[..rest.len() - 1].trim_end(), Some(half == b'p')),
        _ => (text, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_clocks_write_them() {
        let cases = [
            ("9:00 AM", "09:00:00"),
            ("12:05am", "00:05:00"),
            ("12:48PM ", "12:48:00"),
            ("5 p.m.", "17:00:00"),
            ("9:30\u{202f}p", "21:30:00"),
            ("0830", "08:30:00?"),
            ("17:00:05.250", "17:00:05"),
            ("24:00", "24:00:00"),
            ("3/3/2025 9:51", "3/3/2025 09:51:00?"),
            ("March 3, 2025 at 5:00 PM EST", "March 3, 2025 17:00:00"),
            ("2025-03-03T08:00:00-05:00", "2025-03-03 08:00:00 -18000"),
        ];
        for (text, want) in cases {
            let ClockTime { date, seconds, is_certain, offset } = read_clock_time(text).expect(text);
            let time = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
            let time = time + if is_certain { "" } else { "?" };
            let parts = [date.map(str::to_owned), Some(time), offset.map(|offset| offset.to_string())];
            assert_eq!(parts.into_iter().flatten().collect::<Vec<_>>().join(" "), want);
        }
        for text in
            ["", "8", "8.30", "25:00", "13:00 PM", "9:5", "3/3/2025", "March 3 2025", "9:00-17:00", "Sep", "é:é"]
        {
            assert_eq!(read_clock_time(text), None, "{text}");
        }
    }
}
