//! How well a heading's words say what a field means.
//!
//! A heading must have every word of one pattern. Each further word costs a little if it is harmless and more if it
//! is unknown. Any other word of the vocabulary rules the heading out, which is why `YTD Gross` is never gross pay.

use crate::model::headings::{Phrase, is_telling, words};
use crate::model::types::{Field, Role};

/// A heading that leaves no doubt by itself.
pub(super) const CLEAR: i32 = 70;
/// Worth proposing.
pub(super) const LIKELY: i32 = 40;
/// Worth offering when a person is asked.
pub(super) const POSSIBLE: i32 = 20;

const HARMLESS_COST: i32 = 2;
const UNKNOWN_COST: i32 = 15;
const ALTERNATIVE_COST: i32 = 10;

/// Patterns, each with its score, and the harmless words. In a pattern `a|b` is either word, and a leading `>` wants
/// the words in this order.
type Entry = (&'static str, &'static str);

const PERSON: Entry = (
    "employee id 92, employee code 88, payroll id|code 78, file id 78, member id|code 62, clock id|code 60,
     works id 60, badge id|code 58, badge 52, position id 50, user id|code 54, external id 52, assignment id 48,
     card id 46, id 45, employee 42, contractor id 41, pin 30, email 30, login 30, code 25, employee name 24, name 22",
    "id code employee payroll export import external unique system card record file badge time clock internal user",
);
const PERSON_NAME: Entry = (
    "employee name 90, full name 85, payroll|display|legal name 78, name 72, member|user name 62, employee 60, user 45",
    "employee full legal display",
);
const PERIOD_START: Entry = (
    "period|per start 94, pay|payroll|earnings start 76, week start 72, first day period 72,
     timesheet|work start date 56, start date 52, start 46",
    "pay payroll date day check work current earnings timesheet period week covered",
);
const PERIOD_END: Entry = (
    "period|per end 94, pay|payroll|earnings end 76, week end 74, last day period 72,
     weekend date 60, timesheet|work end date 56, end date 52, end 46",
    "pay payroll date day check work current earnings timesheet period week covered",
);
const PAY: Entry = (
    "gross 92, total earnings 86, total pay|wages 80, earnings 66, wages 62, wage amount 64, total paid 60,
     total compensation 52, current|period compensation 52, current amount 42, total labor cost 60,
     labor|wage|timesheet|shift cost 52, total salary|wage 50, pay|payroll amount 56, pay 48,
     total amount 41, total cost 36, paid amount 36, compensation|salary 30, amount 30, total 25",
    "pay payroll total current amount earnings wages wage salary compensation period employee paid check estimated
     actual weekly calculated",
);
const HOURS: Entry = (
    "hours work 95, timesheet total time 92, total hours 88, payable hours 90, paid hours 86, actual hours 80,
     net hours 76, approved|reported hours 72, time work 72, decimal hours|duration 70, hours 68, total time 62,
     duration 60, paid time 56, units 43, quantity 42, total 25",
    "total pay payroll paid earnings current period employee decimal id time timesheet duration check labor actual
     shift clock project quantity units week calculated",
);
const JURISDICTION: Entry = (
    "work state 95, >tax state 84, tax jurisdiction 82, location|site|job|office state 78, employment state 76,
     work jurisdiction 76, jurisdiction 68, override state 72, >payroll|pay state 70, >sui state 62, state 60,
     >withholding state 58, state withholding|tax|sui code 44",
    "in state code name abbreviation id employee primary location work",
);
const LOCALITY: Entry = (
    "work local|city 84, >tax local|city 76, local jurisdiction 74, override local 72, local 62, work county|borough 56,
     county 42",
    "in code name location work",
);
const EARNING_CODE: Entry = (
    "earnings code|type|id 90, pay code|type|component|item|category 80, wage type|code 78, det code 76,
     hours|time type|code 66, payroll item|category|code 64, earnings description|name|category 62,
     compensation type 56, type code 44",
    "id code name",
);
const DEPARTMENT: Entry =
    ("department name 88, department 84, division|org|agency 48", "name code id description home work in center");
const PAY_DATE: Entry =
    ("pay|check|payment|paid date 88, pay day 80, payslip|payroll|deposit date 62", "pay check issue actual");
const SSN: Entry = ("ssn 90, itin|tin 50, tax id 30", "employee member id full");
const RUN: Entry = ("pay|payroll run 60, run type|name 56", "type name");
const CURRENCY: Entry = ("currency 90", "code id transaction invoice document original");
const AMOUNT: Entry = (
    "transaction|invoice|line|actual amount 84, amount 76, cost 56, total 50, actual|value 45",
    "total gross net local original document cost",
);

/// For the fields that no role describes, by what their own name says.
const BY_NAME: &[(&str, Entry)] = &[
    ("check id", ("check id 90", "pay payroll payment")),
    (
        "ein",
        ("ein 90, employer|federal|company tax id 70, federal id 62, employer id 30", "employer company id federal"),
    ),
    ("routing id", ("routing 88", "bank id code employee")),
    (
        "permit id",
        (
            "permit id|code 92, record|case id 66, permit 60, application id 56, file|folder|job id 50, approved id 54,
             per id 50, task id 44, project id 43, id 41",
            "building id application record work",
        ),
    ),
    (
        "issue date",
        (
            "issue date 92, issue 74, permit date 66, approved date 52, effective date 42, date 42",
            "permit per date time first original building approved",
        ),
    ),
    ("inspection status", ("inspection status|result 90, status 74", "permit current record description mapped")),
    ("parcel apn", ("apn 92, parcel id 86, parcel 70, folio 62, pin 46", "assessor id tax site parcel")),
    ("contractor license", ("contractor license 90, license id 62", "id state")),
    ("permit fee", ("total fee 86, permit fee 84, fee 72", "amount permit total paid")),
    (
        "permit type",
        ("permit type 90, record|application type 66, permit class|category 52, type 46", "mapped description name"),
    ),
    ("site zip", ("site|project|job|location zip 88, zip 74", "code original address permit work")),
    ("cost code", ("cost code 92, account code|id 80, account 68, coded 50", "full detail")),
    ("vendor id", ("vendor id|code 92, vendor 56, vendor name 42", "id code")),
    ("description", ("description 88, note 54, detail 46", "line item transaction invoice")),
    ("union category", ("union 78", "category code local name type class")),
    ("jurisdiction", ("jurisdiction 88, work state 76, state 56", "code work union")),
    ("transaction date", ("transaction date 92, invoice|document date 64, posted|effective|work date 56, date 50", "")),
    ("fringe amount", ("fringe 84", "amount total cost")),
];

#[derive(Debug, Clone)]
struct Pattern {
    /// For each word wanted, the words that will do.
    slots: Vec<Vec<String>>,
    score: i32,
    ordered: bool,
}

/// The ways in which headings say one thing.
#[derive(Debug, Clone)]
pub(super) struct Meaning {
    patterns: Vec<Pattern>,
    harmless: &'static str,
}

impl Meaning {
    /// What the trade calls this field, if it is one that the trade knows.
    pub fn of_the_trade(field: &Field) -> Option<Self> {
        let name = words(&field.name).join(" ");
        if let Some((_, entry)) = BY_NAME.iter().find(|(known, _)| *known == name) {
            return Some(Self::parse(*entry));
        }
        let entry = match field.role {
            Some(Role::Person) => PERSON,
            Some(Role::PersonName) => PERSON_NAME,
            Some(Role::PeriodStart) => PERIOD_START,
            Some(Role::PeriodEnd) => PERIOD_END,
            Some(Role::Run) => RUN,
            Some(Role::Pay) => PAY,
            Some(Role::Hours) => HOURS,
            Some(Role::Jurisdiction) => JURISDICTION,
            Some(Role::Locality) => LOCALITY,
            Some(Role::EarningCode) => EARNING_CODE,
            Some(Role::Department) => DEPARTMENT,
            Some(Role::PayDate) => PAY_DATE,
            Some(Role::Ssn) => SSN,
            Some(Role::Currency) => CURRENCY,
            Some(Role::Amount) => AMOUNT,
            _ => return None,
        };
        Some(Self::parse(entry))
    }

    /// The trade's meaning, or else one made from the field's own names.
    pub fn of(field: &Field) -> Self {
        Self::of_the_trade(field).unwrap_or_else(|| {
            let pattern = |words: Vec<String>, score| Pattern {
                slots: words.into_iter().map(|word| vec![word]).collect(),
                score,
                ordered: false,
            };
            let names = [&field.name, &field.title].into_iter().chain(&field.aliases);
            let mut patterns: Vec<Pattern> = names.map(|name| pattern(words(name), 80)).collect();
            // A plain `Date` may be its `order_date`.
            patterns.extend(
                words(&field.name)
                    .pop()
                    .map(|last| pattern(vec![last], if field.required { LIKELY } else { POSSIBLE })),
            );
            patterns.retain(|pattern| !pattern.slots.is_empty());
            Self { patterns, harmless: "id code name total current" }
        })
    }

    /// A column that holds both ends of the period.
    pub fn of_a_range() -> Self {
        Self::parse((
            "pay|payroll|time|work period 70, period date|range|covered 66, date range 60, period 41, week 35",
            "pay date range start end run",
        ))
    }

    fn parse((patterns, harmless): Entry) -> Self {
        let pattern = |text: &str| {
            let text = text.trim();
            let (wanted, score) = text.trim_start_matches('>').rsplit_once(' ')?;
            Some(Pattern {
                slots: wanted.split(' ').map(|slot| slot.split('|').map(str::to_owned).collect()).collect(),
                score: score.parse().ok()?,
                ordered: text.starts_with('>'),
            })
        };
        Self { patterns: patterns.split(',').filter_map(pattern).collect(), harmless }
    }

    /// From 0 to 100.
    pub fn score(&self, phrase: &Phrase) -> i32 {
        let best = |words: &[String]| {
            let fit = |pattern: &Pattern| self.fit(pattern, words);
            self.patterns.iter().filter_map(fit).max().unwrap_or(0)
        };
        // In `Gross / Net YTD` the last word may belong to both sides.
        let sides = if phrase.has_any("ytd qtd mtd net home rate") { &[] } else { phrase.alternatives.as_slice() };
        sides.iter().map(|side| best(side) - ALTERNATIVE_COST).fold(best(&phrase.words), i32::max).max(0)
    }

    /// Whether a word could be part of a heading with this meaning.
    pub fn expects(&self, word: &str) -> bool {
        !is_telling(word)
            || self.is_harmless(word)
            || self
                .patterns
                .iter()
                .filter(|pattern| pattern.score >= CLEAR)
                .flat_map(|pattern| &pattern.slots)
                .any(|slot| slot.iter().any(|wanted| wanted == word))
    }

    fn is_harmless(&self, word: &str) -> bool {
        self.harmless.split_whitespace().any(|harmless| harmless == word)
    }

    fn fit(&self, pattern: &Pattern, words: &[String]) -> Option<i32> {
        let mut used = Vec::new();
        for slot in &pattern.slots {
            used.push((0..words.len()).find(|at| !used.contains(at) && slot.contains(&words[*at]))?);
        }
        if pattern.ordered && !used.is_sorted() {
            return None;
        }
        let mut score = pattern.score;
        for word in (0..words.len()).filter(|at| !used.contains(at)).map(|at| &words[at]) {
            score -= match (self.is_harmless(word), is_telling(word)) {
                (true, _) => HARMLESS_COST,
                (false, false) => UNKNOWN_COST,
                (false, true) => return None,
            };
        }
        Some(score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::headings::is_known;

    #[test]
    fn every_pattern_parses_and_is_made_of_words_in_their_usual_spelling() {
        let by_role = [
            PERSON,
            PERSON_NAME,
            PERIOD_START,
            PERIOD_END,
            PAY,
            HOURS,
            JURISDICTION,
            LOCALITY,
            EARNING_CODE,
            DEPARTMENT,
            PAY_DATE,
            SSN,
            RUN,
            CURRENCY,
            AMOUNT,
        ];
        for entry in by_role.into_iter().chain(BY_NAME.iter().map(|(_, entry)| *entry)) {
            let meaning = Meaning::parse(entry);
            assert_eq!(meaning.patterns.len(), entry.0.split(',').count(), "{}", entry.0);
            let wanted = meaning.patterns.iter().flat_map(|pattern| pattern.slots.iter().flatten());
            for word in wanted.map(String::as_str).chain(entry.1.split_whitespace()) {
                assert!(is_known(word), "{word}");
                assert_eq!(words(word), [word]);
            }
        }
    }
}
