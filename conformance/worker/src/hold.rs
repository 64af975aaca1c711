//! A hold. Each rank sends the held one a token when it starts and whenever
//! a call returns. A token that arrives during the hold proves that the call did not wait.

use crate::ffi::Shim;
use crate::protocol::{HoldOrder, Sighting};

use std::time::Instant;

pub(crate) struct Tokens<'a> {
    shim: &'a Shim,
    order: &'a HoldOrder,
    /// At the held rank, how many have come from each.
    received: Vec<u32>,
}

impl<'a> Tokens<'a> {
    pub(crate) fn start(shim: &'a Shim, order: &'a HoldOrder) -> Self {
        let tokens = Tokens {
            shim,
            order,
            received: vec![0; order.calls.len()],
        };
        tokens.send();
        tokens
    }

    fn is_held(&self) -> bool {
        self.shim.rank == self.order.held.rank
    }

    pub(crate) fn send(&self) {
        if !self.is_held() {
            self.shim.token_send(self.order.held.rank);
        }
    }

    /// Whether every other rank has started and returned from this many calls.
    fn reached(&self, calls: &[u32]) -> bool {
        let mut ranks = self.received.iter().zip(calls).zip(0..);
        ranks.all(|((received, calls), rank)| rank == self.shim.rank || received > calls)
    }

    fn poll(&mut self) {
        if let Some(from) = self.shim.token_poll() {
            self.received[from] += 1;
        }
    }

    pub(crate) fn hold_before(&mut self, index: usize) -> Option<Sighting> {
        /// Polls that a hold lasts at least, so that a pause of the whole machine cannot use it up.
        const POLLS: u32 = 100;
        let order = self.order;
        if !self.is_held() || index != order.held.index as usize {
            return None;
        }
        let start = Instant::now();
        for (goal, limit) in [
            (&order.at_least, order.patience),
            (&order.calls, order.watch),
        ] {
            let phase = Instant::now();
            let mut polls = 0_u32;
            while !self.reached(goal) && (phase.elapsed() < limit || polls < POLLS) {
                self.poll();
                polls = polls.saturating_add(1);
            }
        }
        let mut returned: Vec<_> = self.received.iter().map(|n| n.saturating_sub(1)).collect();
        returned[self.shim.rank as usize] = order.held.index;
        Some(Sighting {
            returned,
            held_for: start.elapsed(),
        })
    }

    /// Takes the tokens still to come, so that none reaches the next program.
    pub(crate) fn drain(mut self) {
        while self.is_held() && !self.reached(&self.order.calls) {
            self.poll();
        }
    }
}
