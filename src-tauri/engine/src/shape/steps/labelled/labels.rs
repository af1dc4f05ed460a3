//! What the words of a label or a heading say.

use crate::model::word_lists::{WordList, word_lists};

word_lists!(
    WORDS, "registers.txt": gross, net, totals, earnings, money, current, hours, rates, other_times, companions,
    descriptions, withheld, income_tax, regular, overtime, leave, worked, extras, repaid, whole_file, groups, summaries,
    not_names,
);

/// Spellings of several words that are read as one.
const CONTRACTIONS: [(&str, &str); 10] = [
    ("total to date", "ytd"),
    ("year to date", "ytd"),
    ("y t d", "ytd"),
    ("quarter to date", "qtd"),
    ("month to date", "mtd"),
    ("o t", "ot"),
    ("over time", "overtime"),
    ("w h", "wh"),
    ("take home", "takehome"),
    ("on call", "oncall"),
];

/// The words of a text, in lower case.
#[derive(Debug, Clone, Default)]
pub(super) struct Label(Vec<String>);

/// What kind of time some hours are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum HoursKind {
    Regular,
    Overtime,
    Leave,
    Other,
}

/// What a total that is no person's covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Group,
    WholeFile,
}

impl Label {
    pub fn new(text: &str) -> Self {
        let words = text.split(|mark: char| !mark.is_alphabetic()).filter(|word| !word.is_empty());
        let mut words: Vec<String> = words.map(str::to_lowercase).collect();
        for (phrase, word) in CONTRACTIONS {
            let length = phrase.split(' ').count();
            if let Some(at) = words.windows(length).position(|run| run.iter().map(String::as_str).eq(phrase.split(' ')))
            {
                words.splice(at..at + length, [word.to_owned()]);
            }
        }
        Self(words)
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    pub fn extend(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    fn has(&self, list: &WordList) -> bool {
        list.has_any(&self.0)
    }

    fn has_any(&self, lists: &[&WordList]) -> bool {
        lists.iter().any(|list| self.has(list))
    }

    fn has_only(&self, lists: &[&WordList]) -> bool {
        !self.0.is_empty() && self.0.iter().all(|word| lists.iter().any(|list| list.has(word)))
    }

    /// "Gross", "Total earnings" or "Total pay", and never "Taxable gross" or "YTD gross".
    pub fn is_gross(&self) -> bool {
        let says_pay = self.has(&WORDS.earnings) || self.0.iter().any(|word| word == "pay");
        (self.has(&WORDS.gross) || self.has(&WORDS.totals) && says_pay)
            && self.has_only(&[&WORDS.gross, &WORDS.totals, &WORDS.earnings, &WORDS.companions])
    }

    pub fn is_net(&self) -> bool {
        self.has(&WORDS.net) && self.has_only(&[&WORDS.net, &WORDS.totals, &WORDS.earnings, &WORDS.companions])
    }

    pub fn says_total(&self) -> bool {
        self.has(&WORDS.totals)
    }

    /// "Total" or "Totals", with no word to say of what.
    pub fn is_bare_total(&self) -> bool {
        self.has_only(&[&WORDS.totals])
    }

    /// The year to date, a balance of leave, or the like.
    pub fn is_of_another_time(&self) -> bool {
        self.has(&WORDS.other_times)
    }

    pub fn is_only_another_time(&self) -> bool {
        self.is_of_another_time() && self.has_only(&[&WORDS.other_times, &WORDS.totals, &WORDS.companions])
    }

    pub fn is_current(&self) -> bool {
        self.has(&WORDS.current)
    }

    /// A tax, a deduction, or anything else that is no earning.
    pub fn is_withheld(&self) -> bool {
        self.has(&WORDS.withheld)
    }

    pub fn is_repaid(&self) -> bool {
        self.has(&WORDS.repaid)
    }

    /// One kind of pay, such as "Overtime" or "Bonus".
    pub fn is_an_earning(&self) -> bool {
        self.has_any(&[&WORDS.regular, &WORDS.overtime, &WORDS.leave, &WORDS.extras])
            && !self.is_withheld()
            && !self.is_of_another_time()
    }

    pub fn says_earnings(&self) -> bool {
        self.has(&WORDS.earnings)
    }

    pub fn says_money(&self) -> bool {
        self.has_any(&[&WORDS.money, &WORDS.earnings, &WORDS.totals])
    }

    pub fn says_hours(&self) -> bool {
        self.has(&WORDS.hours)
    }

    pub fn says_rate(&self) -> bool {
        self.has(&WORDS.rates)
    }

    pub fn says_income_tax(&self) -> bool {
        self.has(&WORDS.income_tax)
    }

    /// It heads texts, as "Pay type" does.
    pub fn says_description(&self) -> bool {
        self.has(&WORDS.descriptions)
    }

    /// Any other label, such as a job's name, is of regular hours.
    pub fn hours_kind(&self) -> Option<HoursKind> {
        if self.has(&WORDS.overtime) && !self.0.iter().any(|word| word.starts_with("prem")) {
            Some(HoursKind::Overtime)
        } else if self.has(&WORDS.leave) && !self.has(&WORDS.worked) {
            Some(HoursKind::Leave)
        } else if self.has_any(&[&WORDS.extras, &WORDS.repaid]) {
            Some(HoursKind::Other)
        } else {
            self.has(&WORDS.regular).then_some(HoursKind::Regular)
        }
    }

    /// It could head a column of figures, or a group of such columns.
    pub fn is_a_measure(&self) -> bool {
        let measures = [&WORDS.gross, &WORDS.net, &WORDS.earnings, &WORDS.hours, &WORDS.rates, &WORDS.other_times];
        let says_amount = self.has(&WORDS.money) && self.has_only(&[&WORDS.money, &WORDS.companions]);
        let is_a_section =
            matches!(&self.0[..], [word] if ["taxes", "deductions", "withholdings"].contains(&word.as_str()));
        let is_pay_period = self.0.iter().any(|word| word == "period") && !self.is_current();
        self.0.len() <= 5 && (self.has_any(&measures) || says_amount && !is_pay_period || is_a_section)
    }

    /// "Company totals", "Kitchen total" or "Payroll summary", and never "Employee totals" or "Total taxes".
    pub fn scope(&self) -> Option<Scope> {
        let scopes = [&WORDS.whole_file, &WORDS.groups];
        let is_a_summary = self.has(&WORDS.summaries) && self.has_any(&scopes);
        let is_of_a_kind = self.is_withheld() || self.is_repaid() || self.hours_kind().is_some();
        if !self.says_total() && !is_a_summary || is_of_a_kind && !self.has(&WORDS.groups) {
            None
        } else if self.has(&WORDS.groups) {
            Some(Scope::Group)
        } else if self.has(&WORDS.whole_file) {
            Some(Scope::WholeFile)
        } else {
            let is_named =
                self.0.last().is_some_and(|last| WORDS.totals.has(last)) || self.0.iter().any(|it| it == "for");
            (is_named && self.trade_words() < self.0.len()).then_some(Scope::Group)
        }
    }

    /// How many of its words belong to registers, and so are unlikely in a person's name. Initials are none.
    pub fn trade_words(&self) -> usize {
        let lists = [
            &WORDS.gross,
            &WORDS.net,
            &WORDS.totals,
            &WORDS.earnings,
            &WORDS.money,
            &WORDS.hours,
            &WORDS.rates,
            &WORDS.other_times,
            &WORDS.companions,
            &WORDS.descriptions,
            &WORDS.withheld,
            &WORDS.regular,
            &WORDS.overtime,
            &WORDS.leave,
            &WORDS.worked,
            &WORDS.extras,
            &WORDS.repaid,
            &WORDS.whole_file,
            &WORDS.groups,
            &WORDS.summaries,
            &WORDS.not_names,
        ];
        self.0.iter().filter(|word| word.len() > 1 && lists.iter().any(|list| list.has(word))).count()
    }
}
