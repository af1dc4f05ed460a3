//! Vendors' files, byte for byte, in compressed chunks.

mod copy;
mod reader;
mod verify;

use super::{Claim, Store};
use crate::ledger::Ledger;
use crate::model::data::FileInfo;
use crate::model::problem::Result;
use crate::read::{Original, ReadSeek};

const CHUNK_BYTES: u64 = 1 << 20;

/// `originals`. While this lives, it is not swept away.
pub(crate) struct StoredOriginal {
    pub id: i64,
    /// The name is the one given to `keep_original`, and blank from `original`.
    pub file: FileInfo,
    store: Store,
    _claim: Claim,
}

fn claim_name(id: i64) -> String {
    format!("original-{id}")
}

impl Original for StoredOriginal {
    fn len(&self) -> u64 {
        self.file.bytes
    }

    fn open(&self) -> Result<Box<dyn ReadSeek + '_>> {
        Ok(Box::new(reader::Reader::new(self.store.ledger()?, self.id, self.file.bytes)))
    }
}

impl Store {
    pub fn original(&self, id: i64) -> Result<StoredOriginal> {
        self.ledger()?.original(id)
    }
}

impl Ledger {
    fn original(&self, id: i64) -> Result<StoredOriginal> {
        let claim = self.store().claim(&claim_name(id))?;
        let file = self.sql().query_row("SELECT sha256, bytes FROM originals WHERE id = ?", [id], |row| {
            Ok(FileInfo { name: String::new(), sha256: row.get(0)?, bytes: row.get(1)? })
        })?;
        Ok(StoredOriginal { id, file, store: self.store().clone(), _claim: claim })
    }

    /// Inside a `write`: removes originals that no load refers to and no process holds.
    pub fn sweep_originals(&self) -> Result<()> {
        let unused: Vec<i64> = self
            .sql()
            .prepare_cached("SELECT id FROM originals EXCEPT SELECT original FROM loads")?
            .query_map([], |row| row.get(0))?
            .collect::<rusqlite::Result<_>>()?;
        for id in unused {
            if !self.is_claimed(&claim_name(id)) {
                self.remove_original(id)?;
            }
        }
        self.store().sweep_claims();
        Ok(())
    }

    fn remove_original(&self, id: i64) -> Result<()> {
        self.sql().execute("DELETE FROM originals WHERE id = ?", [id])?;
        Ok(())
    }
}
