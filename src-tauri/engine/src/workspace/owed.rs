//! What has been handed out for payment, and what is still owed.

use crate::export;
use crate::load::answers::checked_reason;
use crate::load::browse::owed::unpaid_differences;
use crate::model::data::{Handover, HistoryQuery, UnpaidDifference, WriteOff};
use crate::{Result, Workspace};

impl Workspace {
    /// Prints what is owed, which is what is current less what was handed out, in the columns of `changes.csv`.
    pub fn owed(&self, query: &HistoryQuery, out: &mut dyn std::io::Write) -> Result<()> {
        export::owed::print(&self.store.ledger()?, query, out)
    }

    /// The part of what is owed that changes pay which was handed out, for one source or all.
    pub fn unpaid_differences(&self, source: Option<&str>) -> Result<Vec<UnpaidDifference>> {
        let ledger = self.store.ledger()?;
        ledger.snapshot(|| unpaid_differences(&ledger, source))
    }

    /// Every export for payment and every write-off, newest first.
    pub fn handovers(&self) -> Result<Vec<Handover>> {
        let ledger = self.store.ledger()?;
        ledger.snapshot(|| ledger.handovers())
    }

    /// Says that nobody was paid from a handover, so that what it settled is owed again.
    pub fn take_back_handover(&self, handover: &str, reason: &str) -> Result<()> {
        self.store.ledger()?.take_back_handover(handover, checked_reason(reason)?)
    }

    /// Marks some of what is owed as settled elsewhere, and returns the id of the handover that records it.
    pub fn write_off(&self, request: &WriteOff) -> Result<String> {
        export::owed::write_off(&self.store.ledger()?, request, checked_reason(&request.reason)?)
    }
}
