//! SQLite's own checks of the database file.

use super::sql::Sql;
use crate::model::problem::Result;

impl Sql<'_> {
    /// Adds a sentence for a damaged file, and for each kind of reference to a row that is missing.
    pub fn verify_file(self, problems: &mut Vec<String>) -> Result<()> {
        let state: String = self.value("PRAGMA integrity_check(1)", [])?;
        if state != "ok" {
            problems.push(format!("The database file is damaged. SQLite says: {}.", state.replace('\n', " ")));
        }
        let select = "SELECT DISTINCT \"table\", parent FROM pragma_foreign_key_check";
        for (table, parent) in self.rows(select, [], |row| <(String, String)>::try_from(row))? {
            problems.push(format!("Something in the table {table} refers to a row of {parent} that is missing."));
        }
        Ok(())
    }
}
