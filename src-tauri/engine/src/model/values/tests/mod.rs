//! Tests of single values, mostly from tables.

mod dates;
mod identifiers;
mod numbers;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2025), failure_persistence: None, ..Config::default() }
}
