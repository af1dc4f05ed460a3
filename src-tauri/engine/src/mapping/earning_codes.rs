//! The usual earning codes, and the headings of the columns that say what each line is.

use super::file_columns::FileColumns;
use super::meanings::{LIKELY, Meaning};
use crate::model::data::CodeKind;
use crate::model::headings::{Phrase, is_known};
use crate::model::word_lists::{WordList, word_lists};

word_lists!(CODES, "earning-codes.txt":
    work_codes, leave_codes, other_pay_codes, not_pay_codes,
    work_words, other_pay_words, premium_words, not_pay_words, around_leave,
    line_type_words, around_line_types, job_words, around_jobs, remark_words, leave_flag_words,
    check_status_words, void,
);

/// No code or name of a kind of leave is longer.
const LONGEST: usize = 60;

/// How a column says what each line is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// `Pay Code`: every value is an earning code.
    EarningCode,
    /// `Type` or `Description`, which may be about something else altogether.
    LineType,
    /// `Job` or `Project`: work, unless it is named as leave or a break.
    Job,
    /// `Notes` or `Status`: as a job, but people also work on a day that is marked as a holiday.
    Remark,
    /// `Is Leave` or `Leave Type`: leave, unless it is blank or says no.
    LeaveFlag,
    /// `Check Status`: paid, unless it says that the check is void.
    CheckStatus,
}

impl Style {
    /// Whether its values are too many to list, and are work unless they say otherwise.
    pub fn is_free_text(self) -> bool {
        matches!(self, Self::Job | Self::Remark)
    }

    pub fn of(layout: &FileColumns, column: usize, type_has_pay: bool) -> Option<Self> {
        let phrase = &layout.phrases[column];
        let is_made_of = |lists: [&WordList; 2]| {
            let is_listed = |word: &String| lists.iter().any(|list| list.has(word)) || word.len() == 1;
            phrase.has_one_of(lists[0]) && phrase.words.iter().all(is_listed)
        };
        // `Deduction Code` beside `Deduction Amount` is about that amount, and not about the line.
        let has_own_figures = ["leave", "deduction", "tax"].into_iter().filter(|word| phrase.has(word)).any(|word| {
            (0..layout.len())
                .any(|at| at != column && layout.phrases[at].has(word) && layout.profiles[at].holds_numbers())
        });
        if has_own_figures {
            None
        } else if Meaning::named("earning code").score(phrase) >= LIKELY {
            Some(Self::EarningCode)
        } else if phrase.has("leave") && phrase.words.len() > 1 && phrase.is_within(&CODES.leave_flag_words) {
            Some(Self::LeaveFlag)
        } else if is_made_of([&CODES.line_type_words, &CODES.around_line_types]) && phrase.words != ["name"] {
            Some(if type_has_pay { Self::LineType } else { Self::Job })
        } else if type_has_pay && phrase.has("status") && phrase.is_within(&CODES.check_status_words) {
            Some(Self::CheckStatus)
        } else if !type_has_pay && phrase.is_within(&CODES.remark_words) && phrase.has_any("note status") {
            Some(Self::Remark)
        } else {
            (!type_has_pay && is_made_of([&CODES.job_words, &CODES.around_jobs])).then_some(Self::Job)
        }
    }
}

/// What a code usually is. None where that is the employer's own affair.
pub(super) fn usual_kind(code: &str, has_hours: bool) -> Option<CodeKind> {
    let listed = [
        (&CODES.work_codes, CodeKind::Work),
        (&CODES.leave_codes, CodeKind::Leave),
        (&CODES.not_pay_codes, CodeKind::NotPay),
    ];
    // Beside hours, a `D` may be double time.
    let is_sure = |kind: CodeKind| kind != CodeKind::NotPay || !has_hours || code.len() > 2;
    if let Some((_, kind)) = listed.into_iter().find(|(list, _)| list.has(code)) {
        return is_sure(kind).then_some(kind);
    }
    let phrase = Phrase::new(code);
    let is_unpaid = phrase.has("non") && !phrase.has_any("cash exempt taxable billable")
        || code.to_lowercase().contains("without pay");
    if phrase.has_one_of(&CODES.premium_words) && !phrase.has_any("insurance health") {
        Some(CodeKind::OtherPay)
    } else if phrase.has_one_of(&CODES.other_pay_words) || CODES.other_pay_codes.has(code) {
        // Cash tips may not be paid through payroll, and someone on commission alone has hours of work.
        let is_doubtful = has_hours || phrase.has_any("cash declared") || phrase.has_one_of(&CODES.not_pay_words);
        (!is_doubtful).then_some(CodeKind::OtherPay)
    } else if phrase.has("break") {
        let is_a_meal = ["lunch", "meal"].iter().any(|meal| code.to_lowercase().contains(meal));
        if phrase.has("paid") && !is_unpaid {
            Some(CodeKind::Work)
        } else {
            (is_unpaid || is_a_meal).then_some(CodeKind::NotPay)
        }
    } else if phrase.has_any("leave holiday")
        && !phrase.has_any("tax withholding fica insurance contribution deduction")
    {
        Some(match is_unpaid {
            true => CodeKind::NotPay,
            false if phrase.has_any("work overtime doubletime") => CodeKind::Work,
            false => CodeKind::Leave,
        })
    } else if phrase.has("stipend") {
        None
    } else if phrase.has_one_of(&CODES.not_pay_words) {
        (!has_hours).then_some(CodeKind::NotPay)
    } else if is_unpaid && phrase.has("non") && !phrase.has("work") {
        Some(CodeKind::NotPay).filter(|_| code.to_lowercase().contains("unpaid"))
    } else {
        // In `Standby Hours` the unknown word is the one that counts.
        let is_plain =
            phrase.has_any("regular overtime doubletime salary") || phrase.words.iter().all(|word| is_known(word));
        (phrase.has_one_of(&CODES.work_words) && is_plain && !is_unpaid).then_some(CodeKind::Work)
    }
}

/// A void check may be listed for the record, or reversed by another line, so a person says whether it counts.
pub(super) fn kind_of_check(status: &str) -> Option<CodeKind> {
    (!CODES.void.has(status)).then_some(CodeKind::Work)
}

/// What the lines of a job or a project are. Only a name that is wholly that of leave or a break is not work.
pub(super) fn kind_of_job(name: &str) -> Option<CodeKind> {
    let is_time_off = name.len() <= LONGEST && {
        let phrase = Phrase::new(name);
        phrase.has_any("leave holiday break") && phrase.is_within(&CODES.around_leave)
    };
    if is_time_off { usual_kind(name, true) } else { Some(CodeKind::Work) }
}

/// Whether some column names lines as regular pay or the like, so that a plain `Amount` beside it is pay.
pub(super) fn names_earnings(layout: &FileColumns) -> bool {
    let is_earnings =
        |code: &str| code.len() <= LONGEST && code.len() > 2 && usual_kind(code, false) == Some(CodeKind::Work);
    (0..layout.len()).any(|at| Style::of(layout, at, true).is_some() && layout.cells(at).take(30).any(is_earnings))
}
