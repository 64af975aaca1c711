//! Launches that are started before they are needed. A launch is mostly waiting, and one crash or
//! hang is likely to be followed by more of the same size.

use super::launch::Launch;
use super::launcher::Environment;
use super::setup::{Room, Setup};
use anyhow::Result;
use std::collections::{BTreeMap, VecDeque};
use std::panic;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// The most launches of one size, and the most ranks of all sizes, that are kept in reserve.
const LAUNCHES: usize = 3;
const RANKS: u32 = 40;

#[derive(Default)]
pub(super) struct Spares {
    /// With their sizes, the oldest first.
    launches: VecDeque<(u32, JoinHandle<Result<Launch>>)>,
    /// How many launches of each size have been asked for.
    demand: BTreeMap<u32, usize>,
}

impl Spares {
    /// A new launch. Each time that a size is asked for again, its reserve grows.
    pub(super) fn take(
        &mut self,
        setup: &Arc<Setup>,
        ranks: u32,
        environment: &Environment,
        room: Room,
    ) -> Result<Launch> {
        let oldest = self.launches.iter().position(|(size, _)| *size == ranks);
        let spare = oldest.and_then(|index| self.launches.remove(index));

        let demand = self.demand.entry(ranks).or_default();
        let most = if setup.takes_shortcuts { LAUNCHES } else { 0 };
        let wanted = most.min(*demand).min(setup.concurrency - 1);
        *demand += 1;
        let sizes = self.launches.iter().map(|(size, _)| *size);
        let ready = sizes.clone().filter(|size| *size == ranks).count();
        let fitting = RANKS.saturating_sub(sizes.sum()) / ranks;
        for _ in 0..wanted.saturating_sub(ready).min(fitting as usize) {
            let setup = setup.clone();
            let environment = environment.clone();
            let start = move || setup.launch(ranks, &environment, room);
            self.launches.push_back((ranks, thread::spawn(start)));
        }

        match spare {
            Some((_, thread)) => thread
                .join()
                .unwrap_or_else(|panic| panic::resume_unwind(panic)),
            None => setup.launch(ranks, environment, room),
        }
    }
}

impl Drop for Spares {
    fn drop(&mut self) {
        for (_, thread) in self.launches.drain(..) {
            let _ = thread.join();
        }
    }
}
