//! CSV, Excel, Parquet, reports and PostgreSQL.
