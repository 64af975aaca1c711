//! Whether a side that waits for the other stays awake for a moment before it sleeps.
//!
//! Waking a process takes longer than most answers do, so lingering makes a call several times as
//! quick. But where the other side computes it wastes a core, and on a machine with other work each
//! yield gives a whole time slice away. So each side keeps an account, and lingers only while that
//! has paid. `c/mailbox.c` does the same for a rank. All times are in nanoseconds.
//!
//! On one core each question and each answer costs a switch of processes, and the kernel sees no
//! reason to part the two. So a rank that lingers on mpiref's core moves to another.

use crate::mailbox::{Mailbox, Want};
use nix::sched::sched_getcpu;
use std::time::Instant;
use std::{hint, thread};

/// How long it lingers, and for how much of that it keeps its core while the other side has another.
const LINGER: i64 = 400_000;
const SPIN: i64 = 30_000;
/// What is gained by not sleeping once.
const SAVING: i64 = 20_000;
/// What each sleep pays off of a debt, so that lingering is tried again.
const ALLOWANCE: i64 = 2_000;
/// The limit of the credit, and of one loss.
const MOST_CREDIT: i64 = 10_000_000;
/// How long a rank stays before it moves again.
const STAY: i64 = 1_000_000;

pub(crate) fn in_c() -> String {
    format!(
        "enum {{ LINGER = {LINGER}, SPIN = {SPIN}, SAVING = {SAVING}, ALLOWANCE = {ALLOWANCE},
                 MOST_CREDIT = {MOST_CREDIT}, STAY = {STAY} }};\n"
    )
}

/// The core that this thread is on.
pub(crate) fn core() -> i32 {
    sched_getcpu().map_or(-1, |core| core as i32)
}

#[derive(Default)]
pub(crate) struct Lingering {
    credit: i64,
}

impl Lingering {
    pub fn linger(&mut self, mailbox: &Mailbox, want: Want) {
        if self.credit < 0 {
            self.credit += ALLOWANCE;
            return;
        }
        let start = Instant::now();
        let mut spent = 0;
        while !mailbox.has(want) && spent < LINGER {
            if mailbox.core_of_rank() == core() || spent > SPIN {
                thread::yield_now();
            } else {
                hint::spin_loop();
            }
            spent = start.elapsed().as_nanos() as i64;
        }
        self.credit += if spent < LINGER {
            SAVING
        } else {
            -spent.min(MOST_CREDIT)
        };
        self.credit = self.credit.min(MOST_CREDIT);
    }
}
