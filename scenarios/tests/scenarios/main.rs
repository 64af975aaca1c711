mod findings;
mod forecasts;
mod generators;
mod shrinking;
mod tables;
mod written;

use mpiref_scenarios::Entry;
use mpiref_spec_model::{Analysis, Scenario, Settings, analyze};

/// The model's answer at each of a scenario's sizes.
fn analyses(entry: &Entry, settings: &Settings) -> Result<Vec<Analysis>, String> {
    let scenario = Scenario::parse(&entry.id, &entry.text).map_err(|error| error.to_string())?;
    let at = |&ranks: &u32| analyze(&scenario, ranks, settings).map_err(|error| error.to_string());
    scenario.sizes.iter().map(at).collect()
}

/// Fails with all the complaints at once.
fn assert_none(complaints: impl IntoIterator<Item = String>) {
    let complaints: Vec<_> = complaints.into_iter().collect();
    assert!(
        complaints.is_empty(),
        "{} complaints:\n{}",
        complaints.len(),
        complaints[..complaints.len().min(40)].join("\n")
    );
}
