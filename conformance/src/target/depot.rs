//! The launches that the scouts of a hunt hand on to each other, so that they stay warm.

use super::Target;
use super::screen::{IDLE_RANKS, OpenLaunch, thin_out};
use super::turns::UNPOISONED;
use std::sync::Mutex;

pub(crate) struct Depot {
    /// The longest idle first.
    launches: Mutex<Vec<OpenLaunch>>,
    most_ranks: u32,
}

impl Depot {
    pub(crate) fn new(lanes: usize) -> Depot {
        Depot {
            launches: Mutex::default(),
            most_ranks: IDLE_RANKS * lanes as u32,
        }
    }

    /// The latest launch of a size.
    pub(super) fn lend(&self, ranks: u32) -> Option<OpenLaunch> {
        let mut launches = self.launches.lock().expect(UNPOISONED);
        let latest = launches.iter().rposition(|it| it.ranks() == ranks)?;
        Some(launches.remove(latest))
    }

    /// Takes all launches that a target has waiting.
    pub(crate) fn take_back(&self, target: &mut Target) {
        let mut launches = self.launches.lock().expect(UNPOISONED);
        launches.append(&mut target.waiting);
        thin_out(&mut launches, self.most_ranks);
    }
}
