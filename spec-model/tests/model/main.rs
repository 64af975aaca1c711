//! Tests of the model through its public interface. The written suite is tested with its crate.

mod definitions;
mod dense;
mod dependence;
mod forecasts;
mod interleaver;
mod judging;
mod language;
mod large;
mod laws;
mod outcomes;
mod programs;
mod shortcuts;

use mpiref_spec_model::{Analysis, Scenario, Settings, Standing, Verdict, analyze};
use proptest::test_runner::{Config, RngSeed};

fn analysis(text: &str) -> Analysis {
    let scenario = Scenario::parse("test.mpi", text).unwrap_or_else(|error| panic!("{error}"));
    analyze(&scenario, scenario.sizes[0], &Settings::default())
        .unwrap_or_else(|error| panic!("{error}"))
}

/// The program is correct, and each of its expectations is reached and holds.
fn assert_holds(text: &str) {
    let found = analysis(text);
    assert!(
        matches!(found.verdict, Verdict::Correct),
        "{text}\n{:?}",
        found.verdict
    );
    assert!(!found.expectations.is_empty());
    for checked in &found.expectations {
        assert_eq!(
            checked.standing,
            Standing::Holds,
            "{text}\n{}",
            checked.text
        );
    }
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
