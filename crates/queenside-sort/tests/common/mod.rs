//! What several test files need.
#![allow(dead_code, reason = "each test file uses a part")]

use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::with_cases(cases) }
}
