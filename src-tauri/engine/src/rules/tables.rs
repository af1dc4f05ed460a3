//! The tables that one load uses, ready for look-ups.

use super::accounts::Accounts;
use super::fringes::Fringes;
use super::fx::{DEFAULT_BASE_CURRENCY, ExchangeRates};
use super::roster::Roster;
use super::stored::StoredTable;
use super::wages::{Rule, RuleTable};
use crate::model::data::TableKind;
use crate::model::problem::Result;
use crate::model::types::{Check, RecordType, Role};

/// The reference tables that one load uses.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub rules: Option<RuleTable>,
    pub roster: Option<Roster>,
    pub accounts: Option<Accounts>,
    pub fringes: Option<Fringes>,
    pub fx: Option<ExchangeRates>,
}

impl Tables {
    /// Makes a table ready for look-ups. Fails if its rows contradict each other.
    pub fn add(&mut self, kind: TableKind, table: &StoredTable) -> Result<()> {
        match kind {
            TableKind::Rules => self.rules = Some(RuleTable::new(table)?),
            TableKind::Roster => self.roster = Some(Roster::new(table)?),
            TableKind::Accounts => self.accounts = Some(Accounts::new(table)?),
            TableKind::Fringes => self.fringes = Some(Fringes::new(table)?),
            TableKind::Fx => self.fx = Some(ExchangeRates::new(table)?),
        }
        Ok(())
    }

    /// The kinds that a type's checks and review look at.
    pub fn used_by(record_type: &RecordType) -> Vec<TableKind> {
        let has = |check| record_type.checks.contains(&check);
        let kinds = [
            (TableKind::Rules, has(Check::RuleInForce)),
            (TableKind::Roster, record_type.pays_people()),
            (TableKind::Accounts, has(Check::KnownAccount)),
            (TableKind::Fringes, has(Check::FringeRates)),
            (TableKind::Fx, has(Check::ExchangeRate)),
        ];
        kinds.into_iter().filter_map(|(kind, is_used)| is_used.then_some(kind)).collect()
    }

    /// The currency that amounts are converted into.
    pub fn base_currency(&self) -> &str {
        self.fx.as_ref().map_or(DEFAULT_BASE_CURRENCY, |rates| &rates.base)
    }

    /// What a load's report must say about the checks that these tables allowed.
    pub fn notes(&self, record_type: &RecordType) -> Vec<String> {
        let mut notes = Vec::new();
        if record_type.checks.contains(&Check::KnownAccount) && self.accounts.is_none() {
            notes.push("No account table was imported, so cost codes were checked for their form alone.".into());
        }
        if record_type.checks.contains(&Check::ExchangeRate) {
            notes.push(format!("The base currency is {}.", self.base_currency()));
        }
        notes
    }

    /// What a value of the column at `position` stands for, such as a rule's place and rate. It may be blank.
    pub fn describe(&self, record_type: &RecordType, position: usize, value: &str) -> String {
        let detail = match record_type.columns.get(position).and_then(|field| field.role) {
            Some(Role::Rule) => self.rules.as_ref().and_then(|rules| rules.by_id(value)).map(Rule::summary),
            Some(Role::Account) => {
                self.accounts.as_ref().and_then(|accounts| accounts.find(value)).map(|account| account.name.clone())
            }
            _ => None,
        };
        detail.unwrap_or_default()
    }
}
