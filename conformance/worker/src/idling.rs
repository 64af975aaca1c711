//! Notices that a rank only waits, and then lets it sleep between its polls.
//!
//! A library that is short of cores calls `sched_yield` when it has found nothing to do. Once that
//! has gone on for a while in one call, the rank naps in place of each yield, and counts its naps in
//! its journal. It still polls a thousand times a second, but leaves its core to other launches.
//! A rank that computes does not yield, and is not slowed.
#![allow(unsafe_code)]

use nix::libc::{self, c_int};
use nix::sys::time::TimeSpec;
use nix::time::{ClockId, clock_gettime};
use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

/// The first naps of a call are short.
const SHORT_NAPS: u32 = 256;
const SHORT_NAP: Duration = Duration::from_micros(250);
const NAP: Duration = Duration::from_millis(1);
/// At the start of each period of the host's clock, no rank naps. So a call that takes very many
/// steps still gets through them.
const PERIOD_MS: u128 = 256;
const AWAKE_MS: u128 = 12;
/// The yields between two looks at the clock.
const STRIDE: u32 = 64;

#[derive(Clone, Copy)]
struct Wait {
    /// The processor time that it may spin for.
    allowance: Duration,
    /// 0 while it spins, and then one more than its naps.
    naps: &'static AtomicU32,
    yields: u32,
    /// The thread's processor time when it was first seen to spin.
    since: Option<Duration>,
}

impl Wait {
    fn nap(&mut self) -> nix::Result<Option<Duration>> {
        let naps = self.naps.load(Ordering::Relaxed);
        if naps != 0 {
            let now = Duration::from(clock_gettime(ClockId::CLOCK_MONOTONIC)?);
            if now.as_millis() % PERIOD_MS < AWAKE_MS {
                return Ok(None);
            }
            self.naps.store(naps.saturating_add(1), Ordering::Relaxed);
            return Ok(Some(if naps <= SHORT_NAPS { SHORT_NAP } else { NAP }));
        }
        self.yields = (self.yields + 1) % STRIDE;
        if self.yields == 0 {
            let now = Duration::from(clock_gettime(ClockId::CLOCK_THREAD_CPUTIME_ID)?);
            if now - *self.since.get_or_insert(now) > self.allowance {
                self.naps.store(1, Ordering::Relaxed);
            }
        }
        Ok(None)
    }
}

thread_local! {
    static WAIT: Cell<Option<Wait>> = const { Cell::new(None) };
}

/// Starts to count anew. Without an allowance the rank never naps.
pub(crate) fn restart(allowance: Option<Duration>, naps: &'static AtomicU32) {
    naps.store(0, Ordering::Relaxed);
    WAIT.set(allowance.map(|allowance| Wait {
        allowance,
        naps,
        yields: 0,
        since: None,
    }));
}

/// Lets the rank nap from now on, where nobody is told: while MPI starts or ends, the others may
/// be far behind.
pub(crate) fn nap_unseen() {
    static NAPS: AtomicU32 = AtomicU32::new(0);
    restart(Some(Duration::ZERO), &NAPS);
}

/// What the executable gives libraries as `sched_yield`.
pub fn yield_or_nap() -> c_int {
    if let Some(mut wait) = WAIT.get() {
        let nap = wait.nap();
        WAIT.set(Some(wait));
        if let Ok(Some(nap)) = nap {
            // SAFETY: the time left may be dropped. A nap that was resumed after each signal of the
            // shim's timer might never end.
            unsafe { libc::nanosleep(TimeSpec::from(nap).as_ref(), std::ptr::null_mut()) };
            return 0;
        }
    }
    // SAFETY: this system call has no arguments.
    unsafe { libc::syscall(libc::SYS_sched_yield) as c_int }
}
