//! The chart of accounts: each cost code's name, and which side of the line it is on.

use std::collections::HashMap;

use super::stored::{StoredTable, bad_table};
use crate::model::problem::Result;
use crate::model::values::quoted;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Account {
    pub name: String,
    /// `above` or `below`.
    pub line: String,
}

#[derive(Debug, Default)]
pub(crate) struct Accounts(HashMap<String, Account>);

impl Accounts {
    pub(super) fn new(table: &StoredTable) -> Result<Self> {
        let mut accounts = HashMap::new();
        for [code, name, line] in table.cells() {
            let account = Account { name: name.to_owned(), line: line.to_owned() };
            if accounts.insert(code.to_uppercase(), account.clone()).is_some_and(|earlier| earlier != account) {
                let code = quoted(code);
                return Err(bad_table(format!("The cost code {code} is listed twice, differently. Remove one row.")));
            }
        }
        Ok(Self(accounts))
    }

    pub fn find(&self, code: &str) -> Option<&Account> {
        self.0.get(code).or_else(|| self.0.get(&code.to_uppercase()))
    }
}
