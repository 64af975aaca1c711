//! Notices that a rank only waits, and then lets it sleep between its polls.
//!
//! A library that is short of cores calls `sched_yield` when it has found nothing to do. Once that
//! has gone on for longer than any call of the program can need, the rank says so in its journal and
//! naps in place of each yield. Once all ranks nap, the runner suspects a hang without waiting any
//! longer. A rank that computes does not yield, and is not slowed.
#![allow(unsafe_code)]

use nix::libc::{self, c_int};
use nix::time::{ClockId, clock_gettime};
use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

const NAP: Duration = Duration::from_millis(10);
/// The yields between two looks at the clock.
const STRIDE: u32 = 256;

#[derive(Clone, Copy)]
struct Wait {
    /// The processor time that it may spin for.
    allowance: Duration,
    /// Set once it has napped.
    flag: &'static AtomicU32,
    yields: u32,
    /// The thread's processor time when it was first seen to spin.
    since: Option<Duration>,
}

impl Wait {
    fn naps(&mut self) -> nix::Result<bool> {
        if self.flag.load(Ordering::Relaxed) != 0 {
            return Ok(true);
        }
        self.yields = (self.yields + 1) % STRIDE;
        if self.yields == 0 {
            let now = Duration::from(clock_gettime(ClockId::CLOCK_THREAD_CPUTIME_ID)?);
            if now - *self.since.get_or_insert(now) > self.allowance {
                self.flag.store(1, Ordering::Relaxed);
            }
        }
        Ok(false)
    }
}

thread_local! {
    static WAIT: Cell<Option<Wait>> = const { Cell::new(None) };
}

/// Starts to count anew. Without an allowance the rank never naps.
pub(crate) fn restart(allowance: Option<Duration>, flag: &'static AtomicU32) {
    flag.store(0, Ordering::Relaxed);
    WAIT.set(allowance.map(|allowance| Wait {
        allowance,
        flag,
        yields: 0,
        since: None,
    }));
}

/// What the executable gives libraries as `sched_yield`.
pub fn yield_or_nap() -> c_int {
    if let Some(mut wait) = WAIT.get() {
        let naps = wait.naps() == Ok(true);
        WAIT.set(Some(wait));
        if naps {
            thread::sleep(NAP);
            return 0;
        }
    }
    // SAFETY: this system call has no arguments.
    unsafe { libc::syscall(libc::SYS_sched_yield) as c_int }
}
