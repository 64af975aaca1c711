//! Waits for the processes that write gcov's counts for ranks that have died; see `c/counts.c`.

use mpiref_worker::protocol::{self, KEEPER_SECONDS};
use nix::fcntl::{Flock, FlockArg};
use std::fs::File;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

/// Returns once those of a launch that has ended are through, or have had their time.
pub(super) fn await_all(dir: &Path) {
    let start = Instant::now();
    while let Ok(file) = File::options()
        .write(true)
        .open(protocol::keepers_file(dir))
        && Flock::lock(file, FlockArg::LockExclusiveNonblock).is_err()
        && start.elapsed().as_secs() <= KEEPER_SECONDS.into()
    {
        thread::sleep(Duration::from_millis(10));
    }
}
