//! How often the runner tries, and how long it waits. Each number stands here once, with its reason.

use std::time::Duration;

pub(crate) struct Policy {
    /// The tries of a failure in its own launch. A few tell a steady failure from one that comes
    /// and goes, and cost far less than the launch did.
    pub tries: usize,
    /// Further tries of a failure that has not come back. They meet a fault that shows in one try
    /// of ten 98 times in 100.
    pub search: usize,
    /// The same for a program that may race, and its tries while a baseline is made. They meet a
    /// fault that shows in one try of 50 more than 99 times in 100.
    pub race_search: usize,
    /// The tries of each recorded finding while a baseline is made, since a fault that is on record
    /// is the likeliest to turn a later run red.
    pub recorded_finding_tries: usize,
    /// The further launches of a failure that has never passed, where one pass would show that it
    /// is no regression. A fault that shows in every other launch gets through once in 256 times.
    pub closer_look: usize,
    /// The most failures of one library that get those launches. If there are more, some are real.
    pub closer_looks: usize,
    /// The tries of each candidate of shrinking, if the failure comes and goes. They meet a fault
    /// that shows in one try of three 99 times in 100.
    pub shrinking_tries: usize,
    /// The longest that one failure is shrunk, so that it cannot use up a hunt.
    pub shrinking: Duration,
    /// How far shrinking may run past a hunt's end, so that a late failure still gets small.
    pub shrinking_overtime: Duration,
    /// The chunks of a hunt that run without lanes after a failure, since failures come in crowds.
    pub chunks_without_lanes: u32,
    /// One batch of a hunt in so many begins on all cores, so that ranks run at the same moment and
    /// races can show.
    pub batches_to_one_on_all_cores: u64,

    /// How long no call may return before that is a hang: thousands of times what a call needs.
    pub timeout: Duration,
    /// The same under `--wrapper`, since valgrind slows a program 10 to 50 times.
    pub timeout_with_wrapper: Duration,
    /// A program gets a second more for so many bytes of buffers, which even a slow disk manages.
    pub bytes_a_second: f64,
    /// The timeout is multiplied by the number of times that each core has so many ranks.
    pub ranks_a_core: u32,
    /// The first pass waits for the timeout divided by this. It only raises a suspicion, and a
    /// wrong one costs a launch.
    pub first_pass_divisor: u32,
    /// A rank naps once it has only yielded for the timeout divided by this, in processor time.
    /// That is still many times what a small collective needs.
    pub nap_divisor: u32,
    /// The most ranks of a launch that naps. In a larger one a sound call may spin for longer.
    pub napping_ranks: u32,
    /// Time in which a rank waits for a disk is divided by this. It is not the library's, but has
    /// to count for something, so that a stuck file system ends the launch too.
    pub disk_divisor: u32,
    /// After one rank has stopped, the others get this long to return from their calls.
    pub grace: Duration,
    /// The most that one look at the ranks counts for, so that a pause of the whole machine is no hang.
    pub longest_pause: Duration,
    /// How long a library gets to print its backtrace after a crash.
    pub backtrace: Duration,
    /// How long a launcher gets to clean up after ranks that were ended.
    pub cleanup: Duration,
    /// How long ranks may take to start, besides a second for each. Some libraries look for
    /// networks first.
    pub startup: Duration,
    /// The same under a launcher of the user's, which may be waiting in a queue.
    pub queued_startup: Duration,
    /// How long a hold watches for early returns in `run` and `fuzz`, which have thousands.
    pub watch: Duration,
}

pub(crate) const POLICY: Policy = Policy {
    tries: 4,
    search: 40,
    race_search: 256,
    recorded_finding_tries: 16,
    closer_look: 8,
    closer_looks: 16,
    shrinking_tries: 12,
    shrinking: Duration::from_secs(20),
    shrinking_overtime: Duration::from_secs(5),
    chunks_without_lanes: 12,
    batches_to_one_on_all_cores: 48,

    timeout: Duration::from_secs(5),
    timeout_with_wrapper: Duration::from_secs(60),
    bytes_a_second: 20e6,
    ranks_a_core: 8,
    first_pass_divisor: 16,
    nap_divisor: 200,
    napping_ranks: 12,
    disk_divisor: 20,
    grace: Duration::from_millis(40),
    longest_pause: Duration::from_millis(100),
    backtrace: Duration::from_millis(500),
    cleanup: Duration::from_millis(300),
    startup: Duration::from_secs(60),
    queued_startup: Duration::from_secs(3600),
    watch: Duration::from_millis(10),
};
