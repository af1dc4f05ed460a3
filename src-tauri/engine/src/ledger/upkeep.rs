//! Opening, encrypting and backing up a workspace, each with its entry in the audit chain.

use std::path::Path;

use serde_json::{Value, json};

use super::audit::chain;
use super::catalog::reference::insert_starter_rules;
use crate::model::job::Job;
use crate::model::problem::Result;
use crate::rules::StoredTable;
use crate::store::Store;

/// Makes the workspace on first use, and brings its starter rules up to date after an upgrade.
pub(crate) fn open(dir: &Path, passphrase: Option<&str>) -> Result<Store> {
    let store = Store::open_or_create(dir, passphrase, insert_starter_rules)?;
    let (rules, note) = StoredTable::starter_rules();
    // A workspace that is damaged or read-only must still open, so that it can be checked and restored.
    let _ = store.ledger().and_then(|ledger| ledger.follow_starter_rules(&rules, note));
    Ok(store)
}

pub(crate) fn set_passphrase(store: &Store, passphrase: Option<&str>, job: &Job) -> Result<()> {
    let (action, summary) = match (store.is_encrypted(), passphrase) {
        (false, _) => ("passphrase.set", "Encrypted the workspace with a passphrase."),
        (true, Some(_)) => ("passphrase.changed", "Changed the workspace's passphrase."),
        (true, None) => ("passphrase.removed", "Removed the workspace's passphrase."),
    };
    store.set_passphrase(passphrase, job, |sql| chain::append(sql, action, None, summary, Value::Null))
}

pub(crate) fn back_up(store: &Store, file: &Path, job: &Job) -> Result<()> {
    store.backup(file, job)?;
    let detail = json!({ "file": file.to_string_lossy() });
    store.ledger()?.audit("workspace.backed_up", None, "Backed up the workspace.", detail)
}
