//! Makes a PostgreSQL database show this workspace's current records, quarantined rows and audit chain.

mod address;
mod rows;
mod session;
mod table;

use std::collections::BTreeMap;

use self::rows::{Audit, Errors, Records};
use self::session::Session;
use self::table::literal;
use crate::ledger::Ledger;
use crate::ledger::loads::StoredLoad;
use crate::model::data::Published;
use crate::model::job::Job;
use crate::model::problem::{Code, Problem, Result};

pub(crate) use self::address::Address;

/// Connects, and proves that the role may do what publishing needs.
pub(crate) fn test(address: &Address, job: &Job) -> Result<()> {
    let session = Session::open(address, job)?;
    session.batch("BEGIN")?;
    let schema = session.schema()?;
    Audit::table().prepare(&session, &schema)?;
    session.batch("CREATE TEMPORARY TABLE vouch_test (); ROLLBACK")
}

/// One transaction, so the database shows all of a publish or none of it.
pub(crate) fn publish(
    ledger: &Ledger,
    address: &Address,
    only: Option<&str>,
    personal: bool,
    job: &Job,
) -> Result<Published> {
    let (id, salt) = ledger.sql().publisher()?;
    let workspace = uuid::Uuid::from_bytes(id).to_string();
    job.step("Connecting to the database", 0, 0)?;
    let session = Session::open(address, job)?;
    // Whole tables are compared, and the planner's figures for one that is being filled are too old to see that.
    session.batch("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL enable_nestloop = off; SET LOCAL jit = off")?;
    // Before the workspace is read, so that of two publishes the later one writes the later state.
    session.lock(&workspace)?;
    let schema = session.schema()?;
    let published = ledger.snapshot(|| {
        let loads = ledger.load_ids()?.into_iter().map(|id| ledger.load_by_id(id));
        let mut loads = loads.collect::<Result<Vec<_>>>()?;
        loads.retain(|load| only.is_none_or(|name| load.record_type.name == name));
        let types = by_table(&loads, personal)?;
        let (errors, audit) = (Errors::table(), Audit::table());
        for table in types.iter().map(|records| &records.table).chain([&errors, &audit]) {
            table.prepare(&session, &schema)?;
        }
        let own = format!("t.workspace_id = {}", literal(&workspace));
        let mut published =
            Published { database: address.shown(), workspace_id: workspace.clone(), ..Published::default() };
        for records in &types {
            let fill = |copy: &mut _| records.write(ledger, &salt, copy);
            published.records.push(records.table.sync(&session, &schema, &workspace, Some(&own), fill)?);
        }
        let of_type = only.map_or(own.clone(), |name| format!("{own} AND t.record_type = {}", literal(name)));
        let fill = |copy: &mut _| Errors::write(ledger, &loads, personal, copy);
        published.errors = errors.sync(&session, &schema, &workspace, Some(&of_type), fill)?;
        // Nothing is removed: entries that a restored backup lacks are still history.
        let fill = |copy: &mut _| Audit::write(ledger, personal, copy);
        published.audit = audit.sync(&session, &schema, &workspace, None, fill)?;
        Ok(published)
    })?;
    job.check()?;
    session.commit()?;
    Ok(published)
}

/// The types that have ever been loaded, in the order of their tables' names, which keeps publishers from deadlock.
fn by_table(loads: &[StoredLoad], personal: bool) -> Result<Vec<Records<'_>>> {
    let mut types: BTreeMap<&str, Vec<&StoredLoad>> = BTreeMap::new();
    for load in loads {
        types.entry(&load.record_type.name).or_default().push(load);
    }
    let mut tables = BTreeMap::new();
    for (name, loads) in types {
        let records = Records::new(name, &loads, personal);
        if let Some(other) = tables.insert(records.table.name.clone(), records) {
            let (other, table) = (other.record_type, other.table.name);
            let message = format!("The record types {other} and {name} would share the table {table}.");
            return Err(Problem::new(Code::Publish, message));
        }
    }
    Ok(tables.into_values().collect())
}
