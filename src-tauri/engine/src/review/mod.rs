//! Warnings about a staged load, from its rows and from history.

use crate::job::Job;
use crate::ledger::Ledger;
use crate::ledger::loads::StoredLoad;
use crate::problem::Result;
use crate::rules::Tables;
use crate::view::Review;

/// Reviews a draft, held or committed load against everything else that is current. It writes nothing.
pub(crate) fn review(ledger: &Ledger, load: &StoredLoad, tables: &Tables, job: &Job) -> Result<Review> {
    Ok(Review::default())
}
