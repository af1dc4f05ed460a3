//! Sources, types, reference tables, preferences and safety.

use std::path::Path;

use crate::view::{
    AuditEntry, DateOrder, Preferences, ReadOptions, RuleInfo, Settings, Source, TableKind, TablePage, TableVersion,
    TypeDraft, TypeInfo, Verification,
};
use crate::{Job, Result, Workspace};

impl Workspace {
    pub fn sources(&self) -> Result<Vec<Source>> {
        unimplemented!()
    }
    pub fn rename_source(&self, name: &str, new_name: &str) -> Result<()> {
        unimplemented!()
    }
    pub fn update_source(&self, name: &str, settings: &Settings) -> Result<()> {
        unimplemented!()
    }
    pub fn export_source(&self, name: &str, file: &Path) -> Result<()> {
        unimplemented!()
    }
    /// Under `name` if one is given. It never writes over a source.
    pub fn import_source(&self, file: &Path, name: Option<&str>) -> Result<Source> {
        unimplemented!()
    }

    pub fn types(&self) -> Result<Vec<TypeInfo>> {
        unimplemented!()
    }
    pub fn save_type(&self, draft: &TypeDraft) -> Result<TypeInfo> {
        unimplemented!()
    }
    pub fn import_type(&self, file: &Path) -> Result<TypeInfo> {
        unimplemented!()
    }

    /// Every version of every kind, newest first.
    pub fn tables(&self) -> Result<Vec<TableVersion>> {
        unimplemented!()
    }
    pub fn import_table(
        &self,
        kind: TableKind,
        file: &Path,
        read: &ReadOptions,
        date_order: Option<DateOrder>,
        base_currency: Option<&str>,
    ) -> Result<TableVersion> {
        unimplemented!()
    }
    pub fn table_rows(
        &self,
        kind: TableKind,
        version: u32,
        search: &str,
        from: usize,
        limit: usize,
    ) -> Result<TablePage> {
        unimplemented!()
    }
    /// Writes a version as CSV, or without one a blank template.
    pub fn export_table(&self, kind: TableKind, version: Option<u32>, file: &Path) -> Result<()> {
        unimplemented!()
    }
    pub fn rule_at(&self, state: &str, locality: &str, date: &str) -> Result<RuleInfo> {
        unimplemented!()
    }

    pub fn preferences(&self) -> Result<Preferences> {
        unimplemented!()
    }
    pub fn set_preferences(&self, preferences: &Preferences) -> Result<()> {
        unimplemented!()
    }
    /// Newest first, from the entry before `before`.
    pub fn audit(&self, load: Option<&str>, before: Option<u64>, limit: usize) -> Result<Vec<AuditEntry>> {
        unimplemented!()
    }
    pub fn verify(&self, job: &Job) -> Result<Verification> {
        unimplemented!()
    }
    pub fn is_encrypted(&self) -> bool {
        unimplemented!()
    }
    /// Turns encryption on, changes the passphrase, or with None turns it off.
    pub fn set_passphrase(&self, passphrase: Option<&str>, job: &Job) -> Result<()> {
        unimplemented!()
    }
    pub fn backup(&self, file: &Path, job: &Job) -> Result<()> {
        unimplemented!()
    }
    /// Puts a backup in this workspace's place, and returns where the workspace that it displaced is kept.
    pub fn restore(&self, file: &Path, passphrase: Option<&str>, job: &Job) -> Result<std::path::PathBuf> {
        unimplemented!()
    }
}
