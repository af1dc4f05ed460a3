//! What a number column is, as far as its heading says.

use super::words::WORDS;
use crate::model::headings::{Phrase, is_known};
use crate::model::word_lists::WordList;

/// A kind of figure that is no part of anyone's gross pay or hours of work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Nature {
    ToDate,
    Rate,
    Tax,
    Deduction,
    NetPay,
    EmployerCost,
    Reimbursement,
    Billing,
    Balance,
    Break,
    Leave,
    Moment,
    Count,
    Label,
}

impl Nature {
    /// None if the heading leaves open that it is earnings or hours of work.
    pub fn of(phrase: &Phrase) -> Option<Self> {
        let first_of =
            |lists: &[(&WordList, Self)]| lists.iter().find(|(list, _)| phrase.has_one_of(list)).map(|it| it.1);
        let words = &*WORDS;
        let certain = [
            (&words.to_date, Self::ToDate),
            (&words.taxes, Self::Tax),
            (&words.deductions, Self::Deduction),
            (&words.reimbursements, Self::Reimbursement),
        ];
        if let Some(nature) = first_of(&certain) {
            return Some(nature);
        }
        // `Hourly Pay` and `Annual Bonus` are pay, and `Annual Leave` is leave.
        let is_an_earning =
            phrase.has_one_of(&words.always_money) || phrase.has("hourly") && phrase.has_any("pay earnings amount");
        let is_qualified = is_an_earning || phrase.has_one_of(&words.leave);
        let is_a_salary = phrase.has("salary") && phrase.has("base") && !phrase.has_one_of(&words.money);
        if is_a_salary
            || phrase.words == ["wage"]
            || phrase.has_any("rate percent")
            || phrase.has_one_of(&words.rates) && !is_qualified
        {
            return Some(Self::Rate);
        }
        if phrase.words.last().is_some_and(|last| last == "id" || last == "code") {
            return Some(Self::Label);
        }
        if phrase.words.last().is_some_and(|last| matches!(last.as_str(), "year" | "date")) {
            return Some(Self::Moment);
        }
        if is_an_earning {
            return None;
        }
        if phrase.has("check") && phrase.has("amount") {
            return Some(Self::NetPay);
        }
        let is_a_part = phrase.has_one_of(&words.worked);
        let usual = [
            (&words.billing, Self::Billing),
            (&words.balances, Self::Balance),
            (&words.employer_costs, Self::EmployerCost),
            (&words.benefits, Self::Deduction),
            (&words.net_pay, Self::NetPay),
        ];
        if let Some(nature) = first_of(&usual).filter(|nature| !is_a_part || *nature != Self::EmployerCost) {
            return Some(nature);
        }
        let says_hours = phrase.has("hours");
        if phrase.has_one_of(&words.breaks) && !phrase.has_any("pay amount premium penalty") {
            // A paid break is time worked.
            return (!phrase.has("paid") || phrase.has("non")).then_some(Self::Break);
        }
        if phrase.has("non") && !phrase.has_one_of(&words.leave) && phrase.is_within(&words.unpaid_time) {
            return Some(Self::Break);
        }
        if phrase.has_one_of(&words.leave)
            && !phrase.has_any("work overtime")
            && (says_hours || !phrase.has_any("pay earnings amount wages"))
        {
            return Some(Self::Leave);
        }
        if says_hours || is_a_part || phrase.has_one_of(&words.money) || phrase.has_one_of(&words.also_paid) {
            return None;
        }
        // One unknown word is enough to doubt it: `Shift Xtra` may be pay.
        let is_plain = phrase.words.iter().all(|word| is_known(word) || word.len() <= 2);
        let plain = [(&words.moments, Self::Moment), (&words.counted, Self::Count), (&words.labels, Self::Label)];
        first_of(&plain).filter(|_| is_plain || phrase.has_any("id code date count"))
    }

    /// Whether the whole heading says so, and not one word of it. A heading is what its last telling word says:
    /// `Bonus Tax` is a tax, and `Tax Prep Bonus` may well be pay.
    pub fn fits_wholly(self, phrase: &Phrase) -> bool {
        let words = &*WORDS;
        let ends_with = |lists: &[&WordList]| {
            let is_listed = |word: &str| lists.iter().any(|list| list.has(word));
            let is_filler = |word: &str| {
                word.len() <= 2
                    || word.bytes().all(|byte| byte.is_ascii_digit())
                    || words.fillers.has(word)
                    || self != Self::Rate && words.time.has(word)
            };
            let mut from_the_end = phrase.words.iter().rev().map(String::as_str);
            from_the_end.find(|word| is_listed(word) || !is_filler(word)).is_some_and(is_listed)
        };
        let is_withheld = || ends_with(&[&words.taxes, &words.deductions, &words.benefits, &words.employer_costs]);
        match self {
            Self::Break | Self::Leave => true,
            Self::ToDate => !phrase.has("prior") || phrase.has("year"),
            Self::Rate => ends_with(&[&words.rates]) || phrase.has("per") || phrase.has_any("salary wage"),
            Self::Tax => is_withheld() || phrase.is_within(&words.taxed_pay),
            Self::Deduction => is_withheld(),
            Self::NetPay => ends_with(&[&words.net_pay, &words.money, &words.labels]) || phrase.has("salary"),
            Self::EmployerCost => ends_with(&[&words.employer_costs, &words.benefits, &words.labels]),
            Self::Reimbursement => ends_with(&[&words.reimbursements]),
            Self::Billing => ends_with(&[&words.billing, &words.labels]),
            // `Shift Diff` is a differential, and no difference.
            Self::Balance if phrase.has("variance") => phrase.has_any("scheduled actual budget"),
            Self::Balance => ends_with(&[&words.balances]),
            // `Code 7` is what was paid under that code.
            Self::Moment | Self::Count | Self::Label => phrase.words.len() != 2 || phrase.words[0] != "code",
        }
    }

    /// Completes "Its heading says that it is".
    pub fn described(self) -> &'static str {
        match self {
            Self::ToDate => "a figure to date, or for an earlier period",
            Self::Rate => "a rate",
            Self::Tax => "a tax, or what is taxed",
            Self::Deduction => "a deduction or a benefit",
            Self::NetPay => "net pay",
            Self::EmployerCost => "a cost to the employer",
            Self::Reimbursement => "a reimbursement",
            Self::Billing => "billing or sales",
            Self::Balance => "a balance, a schedule or a difference",
            Self::Break => "a break",
            Self::Leave => "leave, which is not hours worked",
            Self::Moment => "a date or a time of day",
            Self::Count => "a count",
            Self::Label => "an id or a label",
        }
    }
}
