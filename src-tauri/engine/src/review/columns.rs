//! Number columns that nothing reads or explains.

use super::findings::{Counts, Detail, Findings};
use super::words::figure;
use crate::ledger::loads::StoredLoad;
use crate::model::data::ColumnUsage;
use crate::model::problem::Code;
use crate::model::types::Role;
use crate::model::values::plain_number;

pub(super) fn has_unexplained(load: &StoredLoad) -> bool {
    load.state.column_accounts.iter().any(|account| account.usage == ColumnUsage::Unexplained)
}

pub(super) fn check(load: &StoredLoad, findings: &mut Findings) {
    let hours = load.record_type.role(Role::Hours).map(|at| &load.record_type.columns[at].name);
    for (at, account) in load.state.column_accounts.iter().enumerate() {
        if account.usage != ColumnUsage::Unexplained {
            continue;
        }
        let total = account.total.as_deref().unwrap_or_default();
        let money = plain_number(total).filter(|_| account.field.as_ref() != hours).unwrap_or_default();
        findings.add(Code::UnusedColumn, Counts::These(1), money, || Detail {
            tag: format!("column-{at}"),
            subject: account.column.clone(),
            message: account.detail.clone(),
            found: figure("In the file", total),
            expected: figure("Loaded", "None of it"),
            ..Detail::default()
        });
    }
}
