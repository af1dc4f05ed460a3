//! Workbooks, and the web pages and XML that pass for them. Each format's reader fills the same [`Collector`].
//!
//! Only the values of xls come from calamine. Its other readers keep back what a payroll needs: the format that gives
//! an id its leading zeros, hidden rows, and a bound on memory.

mod collector;
mod html;
mod ods;
mod package;
mod refusals;
mod style;
mod workbook;
mod xls;
mod xlsb;
mod xlsx;
mod xml;
mod xml2003;

pub(super) use self::workbook::Format;
