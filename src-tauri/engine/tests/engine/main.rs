//! Tests of the engine through its public facade, each in a real workspace.

mod review;
mod review_year;
mod scratch;
