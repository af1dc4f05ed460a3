//! Loads, and their rows in file order.

use std::sync::Arc;

use super::Ledger;
use crate::cells::Line;
use crate::mapping::Plan;
use crate::problem::Result;
use crate::read::Row;
use crate::schema::RecordType;
use crate::view::{Fault, Load};

/// A load as the engine needs it.
#[derive(Debug, Clone)]
pub(crate) struct StoredLoad {
    /// `loads.id`, which drafts have too. People see `view.id`.
    pub id: i64,
    /// 0 for a draft whose source is not saved yet.
    pub source: i64,
    pub original: i64,
    pub record_type: Arc<RecordType>,
    pub plan: Plan,
    pub view: Load,
}

/// One line of `canonical.csv`.
pub(crate) struct Accepted<'a> {
    pub row: u64,
    pub values: Line<'a>,
    pub checksum: [u8; 32],
}

/// One line of `quarantine.csv`.
pub(crate) struct Quarantined<'a> {
    /// As the vendor sent it.
    pub row: Row<'a>,
    /// What could be read, as in `Checked::values`.
    pub values: Line<'a>,
    pub faults: &'a [Fault],
    /// The reason, if a person dismissed it.
    pub dismissed: Option<&'a str>,
    /// SHA-256 of the row as read.
    pub payload_sha256: [u8; 32],
}

impl Ledger {
    /// By the id that people see, or `ERR_NOT_FOUND`.
    pub fn load(&self, id: &str) -> Result<StoredLoad> {
        unimplemented!()
    }
    pub fn load_by_id(&self, id: i64) -> Result<StoredLoad> {
        unimplemented!()
    }
    /// The `loads.id` of every held, loaded and undone load, oldest first.
    pub fn load_ids(&self) -> Result<Vec<i64>> {
        unimplemented!()
    }
    /// Inside a `write`: stores `load.view` again.
    pub fn update_load(&self, load: &StoredLoad) -> Result<()> {
        unimplemented!()
    }
    /// In file order, with fixes applied and sums added up.
    pub fn each_accepted(&self, load: &StoredLoad, take: &mut dyn FnMut(Accepted<'_>) -> Result<()>) -> Result<()> {
        unimplemented!()
    }
    /// In file order.
    pub fn each_quarantined(
        &self,
        load: &StoredLoad,
        take: &mut dyn FnMut(Quarantined<'_>) -> Result<()>,
    ) -> Result<()> {
        unimplemented!()
    }
    /// Adds a sentence for each stored row, record or figure of a load that is not as it was written.
    pub fn verify_loads(&self, problems: &mut Vec<String>, job: &crate::job::Job) -> Result<u64> {
        unimplemented!()
    }
}
