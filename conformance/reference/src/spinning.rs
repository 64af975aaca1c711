//! When ranks that only poll, while nothing else can happen, count as stuck.
//!
//! Nothing outside a loop shows that it never ends. It counts as endless after some seconds, unless
//! its rank reads `MPI_Wtime` or computes between its polls.

use crate::job;
use nix::unistd::{SysconfVar, sysconf};
use std::time::{Duration, Instant};

const SPINNING: Duration = Duration::from_secs(4);
/// A rank that sleeps between its polls makes fewer than this, and gets longer.
const MANY_POLLS: u64 = 1 << 22;
const SLEEPING: Duration = Duration::from_secs(12);
/// A rank computes if it takes this long for each poll, and this long in all.
const WORK_A_POLL: Duration = Duration::from_micros(4);
const WORK: Duration = Duration::from_millis(300);

/// What a rank has done since the polling began.
#[derive(Clone, Default)]
pub(crate) struct Polling {
    pub pid: u32,
    pub polls: u64,
    pub has_read_clock: bool,
    /// The time that it had spent in its own code at the first look.
    worked: Option<Duration>,
}

fn user_time(pid: u32) -> Option<Duration> {
    let ticks: u64 = job::stat(pid)?.get(11)?.parse().ok()?;
    let ticks_a_second = sysconf(SysconfVar::CLK_TCK).ok()??;
    Some(Duration::from_secs(ticks) / ticks_a_second as u32)
}

pub(crate) struct Spinning {
    since: Instant,
    pub ranks: Vec<Polling>,
}

impl Spinning {
    pub fn new(ranks: usize) -> Spinning {
        Spinning {
            since: Instant::now(),
            ranks: vec![Polling::default(); ranks],
        }
    }

    fn begin(&mut self, pollers: &[usize]) {
        self.since = Instant::now();
        for &rank in pollers {
            let pid = self.ranks[rank].pid;
            self.ranks[rank] = Polling {
                pid,
                ..Polling::default()
            };
        }
    }

    pub fn is_endless(&mut self, pollers: &[usize], rounds: u64) -> bool {
        /// Reading a process's times costs more than a round does.
        const FIRST_LOOK: Duration = Duration::from_millis(10);
        if rounds == 0 || pollers.iter().any(|&rank| self.ranks[rank].has_read_clock) {
            self.begin(pollers);
        }
        let elapsed = self.since.elapsed();
        if elapsed < FIRST_LOOK {
            return false;
        }
        let mut is_endless = true;
        for &rank in pollers {
            let own = &mut self.ranks[rank];
            let now = || user_time(own.pid).unwrap_or_default();
            let before = *own.worked.get_or_insert_with(now);
            if elapsed
                < if own.polls < MANY_POLLS {
                    SLEEPING
                } else {
                    SPINNING
                }
            {
                is_endless = false;
                continue;
            }
            let worked = now().saturating_sub(before);
            if worked > WORK.max(WORK_A_POLL.mul_f64(own.polls as f64)) {
                self.begin(pollers);
                return false;
            }
        }
        is_endless
    }
}
