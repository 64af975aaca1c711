//! The cores that mpiref may use, and their division among launches that run side by side.

use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
use nix::unistd::Pid;
use std::sync::LazyLock;
use std::thread;

/// Asked once, since asking reads the control group's files.
pub(crate) fn cpus() -> u32 {
    static CPUS: LazyLock<u32> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, |n| n.get() as u32));
    *CPUS
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cores(CpuSet);

impl Cores {
    /// Those that a process may run on.
    pub(super) fn of(pid: u32) -> Option<Cores> {
        sched_getaffinity(Pid::from_raw(pid as i32)).ok().map(Cores)
    }

    pub(super) fn ours() -> Option<Cores> {
        Cores::of(std::process::id())
    }

    /// Ours in equal shares of neighbors.
    pub(super) fn shares(count: usize) -> Vec<Cores> {
        let Some(Cores(ours)) = Cores::ours() else {
            return Vec::new();
        };
        let cores: Vec<_> = (0..CpuSet::count())
            .filter(|&core| ours.is_set(core) == Ok(true))
            .collect();
        let share = |cores: &[usize]| {
            let mut set = CpuSet::new();
            for &core in cores {
                set.set(core).expect("the core comes from such a set");
            }
            Cores(set)
        };
        let each = (cores.len() / count).max(1);
        cores.chunks_exact(each).take(count).map(share).collect()
    }

    pub(super) fn and(mut self, other: Cores) -> Cores {
        for core in (0..CpuSet::count()).filter(|&core| other.0.is_set(core) == Ok(true)) {
            self.0.set(core).expect("the core comes from such a set");
        }
        self
    }

    /// Keeps the calling thread on some cores, or lets it have all of ours again.
    pub(super) fn keep_thread_on(cores: Option<Cores>) {
        const CALLER: u32 = 0;
        if let Some(cores) = cores.or_else(Cores::ours) {
            cores.take_in(CALLER);
        }
    }

    /// Moves only the process's first thread, so a library that asks for the binding of the
    /// process still finds all cores if it has other threads. A failure costs only time.
    pub(super) fn take_in(self, pid: u32) {
        let _ = sched_setaffinity(Pid::from_raw(pid as i32), &self.0);
    }
}
