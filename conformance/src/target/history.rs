//! The jobs that a launch has passed, in case a later failure needs them.

use super::Case;
use super::case::Job;
use anyhow::Result;
use mpiref_scenarios::generate::Recipe;
use mpiref_spec_model::Settings;
use std::collections::VecDeque;

/// The most jobs that are remembered, and the most bytes of buffers that one may have.
const JOBS: usize = 256;
const BYTES: u64 = 1 << 20;

#[derive(Clone)]
enum Memory {
    Whole(Job),
    /// A generated case takes far less room this way. With the index of its hold.
    Recipe(Recipe, Option<usize>),
}

#[derive(Clone, Default)]
pub(super) struct History(VecDeque<Memory>);

impl History {
    pub(super) fn add(&mut self, job: &Job) {
        self.0.push_back(match &job.case.recipe {
            Some(recipe) => Memory::Recipe(recipe.clone(), job.hold),
            None if job.case.bytes < BYTES => Memory::Whole(job.clone()),
            None => return,
        });
        if self.0.len() > JOBS {
            self.0.pop_front();
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn jobs(&self, settings: &Settings) -> Result<Vec<Job>> {
        let job = |memory: &Memory| match memory {
            Memory::Whole(job) => Ok(job.clone()),
            Memory::Recipe(recipe, hold) => {
                let case = Case::generated(&recipe.print(), settings)?;
                Ok(Job { case, hold: *hold })
            }
        };
        self.0.iter().map(job).collect()
    }
}
