//! Each fast algorithm against a plain one. The cases are seeded; `PROPTEST_CASES` and `PROPTEST_RNG_SEED` change them.

mod actions;
mod counting;
mod generation;
mod morphology;
mod ranking;
mod tables;
mod text;

use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    let given = Config::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { given.cases } else { cases };
    let rng_seed = if given.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { given.rng_seed };
    Config { cases, rng_seed, failure_persistence: None, ..given }
}
