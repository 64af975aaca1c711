//! One seat for each core. Ranks that spin while another launch has their partner's core get
//! nowhere, so a batch waits until it has its seats.

use super::turns::UNPOISONED;
use super::{Cores, cpus};
use std::sync::{Condvar, Mutex};

pub(super) struct Seats {
    /// Held by the first in line, so that a batch which needs many seats is not passed over for ever.
    line: Mutex<()>,
    /// Each with its core, unless the system does not tell.
    free: Mutex<Vec<Option<Cores>>>,
    freed: Condvar,
}

/// They are free again when this is dropped.
pub(super) struct Taken<'a> {
    seats: &'a Seats,
    own: Vec<Option<Cores>>,
}

impl Seats {
    pub(super) fn new() -> Seats {
        let count = cpus() as usize;
        let mut free: Vec<_> = Cores::shares(count).into_iter().map(Some).collect();
        free.resize(count, None);
        Seats {
            line: Mutex::default(),
            free: Mutex::new(free),
            freed: Condvar::new(),
        }
    }

    /// Waits until so many are free, or all.
    pub(super) fn take(&self, count: u32) -> Taken<'_> {
        let count = count.min(cpus()) as usize;
        let _first = self.line.lock().expect(UNPOISONED);
        let free = self.free.lock().expect(UNPOISONED);
        let free = self.freed.wait_while(free, |free| free.len() < count);
        let own = free.expect(UNPOISONED).drain(..count).collect();
        Taken { seats: self, own }
    }
}

impl Taken<'_> {
    pub(super) fn cores(&self) -> Option<Cores> {
        self.own.iter().flatten().copied().reduce(Cores::and)
    }
}

impl Drop for Taken<'_> {
    fn drop(&mut self) {
        let mut free = self.seats.free.lock().expect(UNPOISONED);
        free.append(&mut self.own);
        self.seats.freed.notify_all();
    }
}

#[test]
fn no_core_is_given_out_twice_and_each_comes_back() {
    let seats = Seats::new();
    let taken: Vec<_> = (0..cpus()).map(|_| seats.take(1)).collect();
    for (index, seat) in taken.iter().enumerate() {
        assert!(seat.cores().is_some());
        assert!(taken[..index].iter().all(|it| it.cores() != seat.cores()));
    }
    drop(taken);
    assert_eq!(seats.take(u32::MAX).own.len(), cpus() as usize);
}
