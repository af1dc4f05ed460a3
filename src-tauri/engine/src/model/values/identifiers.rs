//! Checks ids, SSNs, EINs and routing numbers. Each `write_` appends the canonical form, or says what is wrong.

/// The end of a sentence that begins "... is not a possible SSN:".
type Why = &'static str;

/// Whether a spreadsheet has turned a long id into `1.23457E+17` or `########`. `12E4` is an ordinary id.
#[inline]
pub(crate) fn is_damaged_id(text: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_number = |text: &str| !text.is_empty() && text.chars().all(is_digit);
    let rest = &text[text.bytes().take_while(u8::is_ascii_digit).count()..];
    if rest.is_empty() || rest.len() == text.len() {
        return rest.len() > 2 && rest.bytes().all(|byte| byte == b'#');
    }
    let after_fraction = rest.strip_prefix(['.', ',']).map(|fraction| fraction.trim_start_matches(is_digit));
    let Some(exponent) = after_fraction.unwrap_or(rest).strip_prefix(['E', 'e']) else { return false };
    match exponent.strip_prefix('+') {
        Some(exponent) => is_number(exponent),
        None => after_fraction.is_some() && is_number(exponent) && exponent.len() >= 2,
    }
}

/// Nine digits, or a value that the vendor has masked, with `X` for each hidden one.
fn nine(text: &str) -> Result<[u8; 9], Why> {
    let (mut places, mut count) = ([0; 9], 0);
    for letter in text.chars().filter(|letter| !letter.is_whitespace() && !matches!(letter, '-' | '.' | '‐'..='–'))
    {
        let place = match letter {
            '0'..='9' => letter as u8,
            'X' | 'x' | '*' | '#' | '•' | '●' => b'X',
            _ => return Err("it has something other than digits"),
        };
        *places.get_mut(count).ok_or("it has more than nine digits")? = place;
        count += 1;
    }
    let hidden = places.iter().take_while(|&&place| place == b'X').count();
    if places[hidden..].contains(&b'X') || (1..3).contains(&hidden) {
        return Err("it has something other than digits");
    }
    match count {
        9 => Ok(places),
        _ if hidden > 0 && count == hidden + 4 => {
            let mut padded = [b'X'; 9];
            padded[5..].copy_from_slice(&places[hidden..count]);
            Ok(padded)
        }
        7 | 8 => Err("it has fewer than nine digits. A spreadsheet may have dropped a leading zero"),
        _ => Err("it has fewer than nine digits"),
    }
}

fn number(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'))
}

/// Appends the places, with a dash before each of `dashes`, unless `check` finds fault with an unmasked value.
fn write(text: &str, check: fn(&[u8; 9]) -> Result<(), Why>, dashes: &[usize], out: &mut String) -> Result<(), Why> {
    let places = nine(text)?;
    if places[0] != b'X' {
        check(&places)?;
    }
    for (at, &place) in places.iter().enumerate() {
        out.extend(dashes.contains(&at).then_some('-'));
        out.push(place.into());
    }
    Ok(())
}

fn check_ssn(digits: &[u8; 9]) -> Result<(), Why> {
    match (number(&digits[..3]), number(&digits[3..5]), number(&digits[5..])) {
        // An ITIN, which stands in for an SSN.
        (900.., 50..=65 | 70..=88 | 90..=92 | 94..=99, _) => Ok(()),
        (0 | 666 | 900.., ..) => Err("none is issued with its first three digits"),
        (_, 0, _) | (.., 0) => Err("none is issued with a group of zeros"),
        _ => Ok(()),
    }
}

fn check_ein(digits: &[u8; 9]) -> Result<(), Why> {
    match number(&digits[..2]) {
        0 | 7..=9 | 17..=19 | 28 | 29 | 49 | 69 | 70 | 78 | 79 | 89 | 96 | 97 => {
            Err("none is issued with its first two digits")
        }
        _ => Ok(()),
    }
}

fn check_routing_number(digits: &[u8; 9]) -> Result<(), Why> {
    let sum: u32 =
        digits.iter().zip([3, 7, 1].iter().cycle()).map(|(digit, weight)| u32::from(digit - b'0') * weight).sum();
    if sum == 0 || !matches!(number(&digits[..2]), 0..=12 | 21..=32 | 61..=72 | 80) {
        return Err("no bank's number starts that way");
    }
    if sum.is_multiple_of(10) { Ok(()) } else { Err("its check digit is wrong, so a digit was probably mistyped") }
}

pub(crate) fn write_ssn(text: &str, out: &mut String) -> Result<(), Why> {
    write(text, check_ssn, &[3, 5], out)
}

pub(crate) fn write_ein(text: &str, out: &mut String) -> Result<(), Why> {
    write(text, check_ein, &[2], out)
}

pub(crate) fn write_routing_number(text: &str, out: &mut String) -> Result<(), Why> {
    write(text, check_routing_number, &[], out)
}

/// Whether these digits could be somebody's SSN or a bank's routing number.
pub(super) fn could_be_secret(digits: &[u8]) -> bool {
    digits.try_into().is_ok_and(|digits| check_ssn(digits).is_ok() || check_routing_number(digits).is_ok())
}
