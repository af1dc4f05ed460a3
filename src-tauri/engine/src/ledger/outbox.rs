//! Alerts that wait to be delivered.

use super::Ledger;
use crate::log::Subject;
use crate::problem::{Problem, Result};
use crate::view::Load;

impl Ledger {
    /// Inside the `write` that stores a load, or one of its own for a refusal or a question: queues whatever alert the
    /// outcome calls for.
    pub fn queue_alert(&self, subject: &Subject, outcome: Result<&Load, &Problem>) -> Result<()> {
        Ok(())
    }
}
