//! Takes the time of day off a date. The day is the one that is written, whatever the zone.

use std::sync::LazyLock;

use regex::Regex;

/// The date before a real time of day, and the year if it comes last, as in `Mon Mar 03 09:00:00 EST 2025`.
pub(super) fn without_time(text: &str) -> Option<(&str, Option<u32>)> {
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        let (hour, padded_hour, sixty) = ("(?:[01]?[0-9]|2[0-4])", "(?:[01][0-9]|2[0-4])", "(?:[0-5][0-9]|60)");
        let half = r"(?:\s*(?i:[ap](?:\.?\s?m\.?)?))";
        let name = "(?:[Zz]|UTC|[A-Z]{1,4}T|[A-Z][A-Za-z_]+/[A-Za-z_/]+|[A-Z][A-Za-z ]+ Time|Uhr)";
        let offset = "[+-][0-9]{1,2}(?::?[0-9]{2})?";
        // JavaScript spells the zone out in round brackets, and Java names it in square ones.
        let zone = format!(r"(?:\s*{name})?(?:\s*{offset})?(?:\s{name}|\s*[(\[][^0-9]*[)\]])?");
        let forms = [
            // 17:00, 5:00:00.000 PM, and SAS's 16MAR2025:17:00:00.
            format!(
                r"(?:(?:\sat|\s@)?\s|[Tt_:]){hour}:{sixty}(?::{sixty}(?:[.,:][0-9]+)?)?{half}?{zone}(?:\s[0-9]{{4}})?"
            ),
            // 5 PM, and Oracle's 05.00.00.000000 PM.
            format!(r"\s{hour}(?:\.{sixty}(?:\.{sixty}(?:\.[0-9]+)?)?)?{half}{zone}"),
            // Db2's, which without its fraction could be the second date of a range.
            format!(r"-{padded_hour}\.{sixty}\.{sixty}\.[0-9]+"),
            // A time clock's 1700 or 17.00, and ISO's T170000Z.
            format!(r"\s{padded_hour}\.?{sixty}(?:\s{name})?|T{padded_hour}{sixty}{{0,2}}{zone}"),
            // A zone with no time, as XML has it.
            "Z|[+-][01][0-9]:[0-9]{2}".into(),
        ];
        Regex::new(&format!("(?:{})$", forms.join("|"))).expect("a fixed pattern")
    });
    if let Some((day, time)) = text.split_at_checked(8)
        && let time = time.trim_start()
        && matches!(time.len(), 4 | 6)
        && day.bytes().chain(time.bytes()).all(|byte| byte.is_ascii_digit())
    {
        return (time < "24").then_some((day, None));
    }
    let (day, time) = text.split_at(TIME.find(text)?.start());
    let last_word = time.rsplit_once(' ').map(|(_, word)| word).filter(|word| word.len() == 4 && time.contains(':'));
    Some((day, last_word.and_then(|year| year.parse().ok())))
}
