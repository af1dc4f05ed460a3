//! Tests of the engine through its public facade, each in a real workspace.

mod calendar;
mod changing;
mod columns;
mod decoys;
mod exports;
mod fixing;
mod inspecting;
mod large;
mod layers;
mod lines;
mod looking_back;
mod model;
mod paid;
mod payroll;
mod promises;
mod record_types;
mod review;
mod review_year;
mod safety;
mod scratch;
mod shaped_fixes;
mod shapes;
mod sources;
mod tables;
mod totals;
mod wages;
