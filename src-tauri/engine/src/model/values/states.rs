//! The states, DC and the territories, by code and by name.

use super::trim;

const STATES: [(&str, &str); 56] = [
    ("AK", "Alaska"),
    ("AL", "Alabama"),
    ("AR", "Arkansas"),
    ("AS", "American Samoa"),
    ("AZ", "Arizona"),
    ("CA", "California"),
    ("CO", "Colorado"),
    ("CT", "Connecticut"),
    ("DC", "District of Columbia"),
    ("DE", "Delaware"),
    ("FL", "Florida"),
    ("GA", "Georgia"),
    ("GU", "Guam"),
    ("HI", "Hawaii"),
    ("IA", "Iowa"),
    ("ID", "Idaho"),
    ("IL", "Illinois"),
    ("IN", "Indiana"),
    ("KS", "Kansas"),
    ("KY", "Kentucky"),
    ("LA", "Louisiana"),
    ("MA", "Massachusetts"),
    ("MD", "Maryland"),
    ("ME", "Maine"),
    ("MI", "Michigan"),
    ("MN", "Minnesota"),
    ("MO", "Missouri"),
    ("MP", "Northern Mariana Islands"),
    ("MS", "Mississippi"),
    ("MT", "Montana"),
    ("NC", "North Carolina"),
    ("ND", "North Dakota"),
    ("NE", "Nebraska"),
    ("NH", "New Hampshire"),
    ("NJ", "New Jersey"),
    ("NM", "New Mexico"),
    ("NV", "Nevada"),
    ("NY", "New York"),
    ("OH", "Ohio"),
    ("OK", "Oklahoma"),
    ("OR", "Oregon"),
    ("PA", "Pennsylvania"),
    ("PR", "Puerto Rico"),
    ("RI", "Rhode Island"),
    ("SC", "South Carolina"),
    ("SD", "South Dakota"),
    ("TN", "Tennessee"),
    ("TX", "Texas"),
    ("UT", "Utah"),
    ("VA", "Virginia"),
    ("VI", "Virgin Islands"),
    ("VT", "Vermont"),
    ("WA", "Washington"),
    ("WI", "Wisconsin"),
    ("WV", "West Virginia"),
    ("WY", "Wyoming"),
];

const OTHER_NAMES: [(&str, &str); 5] = [
    ("DC", "Washington DC"),
    ("NY", "New York State"),
    ("VI", "US Virgin Islands"),
    ("VI", "United States Virgin Islands"),
    ("WA", "Washington State"),
];

/// For each pair of letters, its place in `STATES`, or a place past the end.
const BY_LETTERS: [[u8; 26]; 26] = {
    let mut table = [[u8::MAX; 26]; 26];
    let mut at = 0;
    while at < STATES.len() {
        let code = STATES[at].0.as_bytes();
        table[(code[0] - b'A') as usize][(code[1] - b'A') as usize] = at as u8;
        at += 1;
    }
    table
};

#[inline]
fn by_code(code: &[u8]) -> Option<(&'static str, &'static str)> {
    let &[first, second] = code else { return None };
    let place = |letter: u8| usize::from(letter.to_ascii_uppercase().wrapping_sub(b'A'));
    STATES.get(usize::from(*BY_LETTERS.get(place(first))?.get(place(second))?)).copied()
}

/// The two-letter code of a state, DC or territory, from its code or name.
#[inline]
pub(crate) fn state_code(text: &str) -> Option<&'static str> {
    by_code(text.as_bytes()).map(|(code, _)| code).or_else(|| spelled(trim(text)))
}

/// The name that goes with a two-letter code.
pub(crate) fn state_name(code: &str) -> Option<&'static str> {
    by_code(code.as_bytes()).map(|(_, name)| name)
}

/// `US-CA`, `N.Y.`, `new  york`, or a code and a name that agree, as in `CA - California`.
fn spelled(text: &str) -> Option<&'static str> {
    if text.len() > 48 {
        return None;
    }
    let after = |lead: &&str| text.split_at_checked(lead.len()).filter(|(start, _)| start.eq_ignore_ascii_case(lead));
    let local =
        ["US-", "US_", "US ", "State of ", "Commonwealth of "].iter().find_map(after).map_or(text, |(_, rest)| rest);
    code_or_name(local).or_else(|| {
        let (one, other) = text.trim_end_matches(')').split_once(['-', '–', '(', ':'])?;
        code_or_name(one).filter(|&code| code_or_name(other) == Some(code))
    })
}

fn code_or_name(text: &str) -> Option<&'static str> {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let is_letter =
            |letter: &char| !letter.is_whitespace() && !matches!(letter, '.' | ',' | '_' | '-' | '\'' | 'ʻ' | '’');
        text.chars().filter(is_letter).map(|letter| letter.to_ascii_uppercase())
    }
    let first = letters(text).next()?;
    let is_it = |spelling: &str| spelling.starts_with(first) && letters(spelling).eq(letters(text));
    STATES.iter().chain(&OTHER_NAMES).find(|(code, name)| is_it(code) || is_it(name)).map(|&(code, _)| code)
}
