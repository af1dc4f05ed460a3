//! A load's rows and their outcomes, a page to an SQL row, and its fingerprints.

use rusqlite::params;

use super::sql::Sql;
use crate::model::problem::Result;
use crate::store::packing::{Bundle, Packed};

impl Sql<'_> {
    pub fn insert_row_page(self, load: i64, first_row: u64, page: &Packed) -> Result<()> {
        self.run("INSERT INTO row_pages VALUES (?, ?, ?, ?)", params![load, first_row, page.sha256, page.data])
            .map(drop)
    }

    pub fn row_page(self, load: i64, first_row: u64) -> Result<Option<Bundle>> {
        self.bundle("SELECT sha256, data FROM row_pages WHERE load = ? AND first_row = ?", (load, first_row))
    }

    pub fn put_outcome_page(
        self,
        revision: i64,
        (first_row, last_row): (u64, u64),
        tags: &str,
        page: &Packed,
    ) -> Result<()> {
        let values = params![revision, first_row, last_row, tags, page.sha256, page.data];
        self.run("INSERT OR REPLACE INTO outcome_pages VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    pub fn outcome_page(self, revision: i64, first_row: u64) -> Result<Option<Bundle>> {
        self.bundle(
            "SELECT sha256, data FROM outcome_pages WHERE revision = ? AND first_row = ?",
            (revision, first_row),
        )
    }

    /// The first and last row of each page with this tag, in order. Every page has the empty tag.
    pub fn tagged_pages(self, revision: i64, tag: &str) -> Result<Vec<(u64, u64)>> {
        let select = "SELECT first_row, last_row FROM outcome_pages INDEXED BY outcome_tags
                      WHERE revision = ?1 AND (?2 = '' OR instr(tags, ?2)) ORDER BY first_row";
        self.rows(select, (revision, tag), |row| row.try_into())
    }

    pub fn put_fingerprints(self, revision: i64, packed: &Packed) -> Result<()> {
        let update = "UPDATE revisions SET sha256 = ?, data = ? WHERE id = ?";
        self.run(update, params![packed.sha256, packed.data, revision]).map(drop)
    }

    pub fn fingerprints(self, revision: i64) -> Result<Option<Bundle>> {
        self.bundle("SELECT sha256, data FROM revisions WHERE id = ? AND data NOT NULL", [revision])
    }
}
