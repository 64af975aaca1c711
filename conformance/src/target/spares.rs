//! Launches that are started before they are needed. A launch is mostly waiting, and one crash or
//! hang is likely to be followed by more.

use super::POLICY;
use super::launch::Launch;
use super::launcher::Environment;
use super::setup::{Room, Setup};
use super::turns::UNPOISONED;
use anyhow::Result;
use std::collections::VecDeque;
use std::panic;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Instant;

/// The ranks of a launch, and how they get on with the cores.
pub(super) type Kind = (u32, Room);

/// Those of one library with one environment.
pub(super) struct Spares {
    setup: Arc<Setup>,
    environment: Environment,
    stock: Mutex<Stock>,
}

#[derive(Default)]
struct Stock {
    /// The oldest first.
    launches: VecDeque<(Kind, JoinHandle<Result<Launch>>)>,
    /// When launches have been asked for of late.
    demand: VecDeque<(Kind, Instant)>,
    /// Nothing else will be done while a launch starts.
    is_eager: bool,
}

impl Spares {
    pub(super) fn new(setup: &Arc<Setup>, environment: &Environment) -> Arc<Spares> {
        Arc::new(Spares {
            setup: setup.clone(),
            environment: environment.clone(),
            stock: Mutex::default(),
        })
    }

    pub(super) fn is_eager(&self) -> bool {
        self.stock.lock().expect(UNPOISONED).is_eager
    }

    pub(super) fn suit(&self, environment: &Environment) -> bool {
        self.environment == *environment
    }

    /// Starts one of each of some kinds, and from now on keeps one for each that has been asked for of late.
    pub(super) fn be_eager(&self, kinds: impl Iterator<Item = Kind>) {
        let mut stock = self.stock.lock().expect(UNPOISONED);
        stock.is_eager = true;
        kinds.for_each(|kind| self.fill(&mut stock, kind, 1));
    }

    /// A new launch. The more often its kind is asked for, the more of it are kept in reserve.
    pub(super) fn take(&self, kind: Kind) -> Result<Launch> {
        let mut stock = self.stock.lock().expect(UNPOISONED);
        let oldest = stock.launches.iter().position(|(it, _)| *it == kind);
        let spare = oldest.and_then(|index| stock.launches.remove(index));

        (stock.demand).retain(|(_, time)| time.elapsed() < POLICY.demand_for_spares);
        stock.demand.push_back((kind, Instant::now()));
        let asked = stock.demand.iter().filter(|(it, _)| *it == kind).count();
        // A single failure takes a second launch, and is no sign of more to come.
        let wanted = if stock.is_eager {
            asked + 1
        } else {
            asked.saturating_sub(2)
        };
        self.fill(&mut stock, kind, wanted);
        drop(stock);

        match spare {
            Some((_, thread)) => {
                (thread.join()).unwrap_or_else(|panic| panic::resume_unwind(panic))
            }
            None => self.setup.launch(kind.0, &self.environment, kind.1),
        }
    }

    fn fill(&self, stock: &mut Stock, kind: Kind, wanted: usize) {
        let (ranks, room) = kind;
        if !self.setup.takes_shortcuts || ranks > POLICY.napping_ranks {
            return;
        }
        let wanted = wanted.min(POLICY.spares).min(self.setup.concurrency - 1);
        let kinds = stock.launches.iter().map(|(kind, _)| *kind);
        let ready = kinds.clone().filter(|it| *it == kind).count();
        let fitting = (POLICY.spare_ranks).saturating_sub(kinds.map(|it| it.0).sum()) / ranks;
        // Large launches must leave room for the small ones, which shrinking needs most.
        let fitting = if ranks > 4 { fitting / 2 } else { fitting };
        for _ in 0..wanted.saturating_sub(ready).min(fitting as usize) {
            let (setup, environment) = (self.setup.clone(), self.environment.clone());
            let start = move || setup.launch(ranks, &environment, room);
            stock.launches.push_back((kind, thread::spawn(start)));
        }
    }
}

impl Drop for Stock {
    fn drop(&mut self) {
        for (_, thread) in self.launches.drain(..) {
            let _ = thread.join();
        }
    }
}
