//! CSV, Excel, Parquet, reports and PostgreSQL.

pub(crate) mod postgres;
