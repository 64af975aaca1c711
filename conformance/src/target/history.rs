//! The runs that a launch has passed, in case a later failure needs them.

use super::Case;
use super::case::Job;
use anyhow::Result;
use mpiref_scenarios::generate::Recipe;
use mpiref_spec_model::Settings;
use std::collections::VecDeque;

/// The most runs that are remembered, and the most bytes of buffers that one may have.
const RUNS: usize = 256;
const BYTES: u64 = 1 << 20;

#[derive(Clone)]
enum Run {
    Kept(Job),
    /// A generated case takes far less memory this way. With the index of its probe.
    Printed(Recipe, Option<usize>),
}

#[derive(Clone, Default)]
pub(super) struct History(VecDeque<Run>);

impl History {
    pub(super) fn add(&mut self, job: &Job) {
        self.0.push_back(match &job.case.recipe {
            Some(recipe) => Run::Printed(recipe.clone(), job.probe),
            None if job.case.bytes < BYTES => Run::Kept(job.clone()),
            None => return,
        });
        self.0.drain(..self.0.len().saturating_sub(RUNS));
    }

    pub(super) fn jobs(self, settings: &Settings) -> Result<Vec<Job>> {
        let job = |run| match run {
            Run::Kept(job) => Ok(job),
            Run::Printed(recipe, probe) => {
                Case::generated(&recipe.print(), settings).map(|case| Job { case, probe })
            }
        };
        self.0.into_iter().map(job).collect()
    }
}
