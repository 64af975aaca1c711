//! How often the runner tries, and how long it waits. Each number stands here once, with its reason.

use std::time::Duration;

/// Makes [`Policy`] and [`POLICY`] of one list, and for the tests a table of it.
macro_rules! policy {
    ($($(#[doc = $reason:literal])+ $name:ident: $type:ty = $value:expr;)*) => {
        pub(crate) struct Policy {
            $($(#[doc = $reason])+ pub $name: $type,)*
        }

        pub(crate) const POLICY: Policy = Policy { $($name: $value,)* };

        #[cfg(test)]
        fn rows() -> Vec<String> {
            vec![$(format!("| `{}` | {:?} |{} |\n", stringify!($name), POLICY.$name, concat!($($reason),+)),)*]
        }
    };
}

policy! {
    /// The tries of a failure in its own launch. A few tell a steady failure from one that comes
    /// and goes, and cost far less than the launch did.
    tries: usize = 4;
    /// Further tries of a failure that has not come back. They meet a fault that shows in one try
    /// of ten 98 times in 100.
    search: usize = 40;
    /// The same for a program that may race. They meet a
    /// fault that shows in one try of 50 more than 99 times in 100.
    race_search: usize = 256;
    /// Those further tries are made so many at a time, and end with the first that fail.
    search_step: usize = 32;
    /// The tries of a program that may race in any run, while it passes. With fewer, `diff` could
    /// not tell a new fault that shows in every try from luck.
    race_tries: usize = 8;
    /// While a baseline is made, the tries of a program whose ranks use atomic mode or resize a file.
    /// The rarest faults that are known lie there.
    baseline_tries_of_ordering: usize = 256;
    /// Likewise of any other program that may race, and of each recorded finding. There are hundreds
    /// of these, and a baseline has to meet each cause in only one.
    baseline_tries_of_races: usize = 16;
    /// Likewise of all others. A fault that stays away for all of these is unlikely to show in each
    /// launch of a closer look, which it would have to in order to turn a later run red.
    baseline_tries: usize = 4;
    /// The further launches of a failure that has never passed, where one pass would show that it
    /// is no regression. A fault that shows in every other launch shows in all once in 256 times.
    closer_look: usize = 8;
    /// The most failures of one library that get those launches, so that a broken build is not slow too.
    closer_looks: usize = 16;
    /// The tries of each candidate of shrinking, if the failure comes and goes. They meet a fault
    /// that shows in one try of three 99 times in 100.
    shrinking_tries: usize = 12;
    /// The longest that one failure is shrunk, so that it cannot use up a hunt.
    shrinking: Duration = Duration::from_secs(20);
    /// How far shrinking may run past a hunt's end, so that a late failure still gets small.
    shrinking_overtime: Duration = Duration::from_secs(5);
    /// A hunt is calm again after so many batches without a failure, since failures come in crowds.
    batches_to_calm: usize = 6;
    /// So many scouts are out while programs fail. Each mostly waits, and more would meet more of the
    /// faults that another is still shrinking.
    fewest_scouts: usize = 4;
    /// The longer nothing fails, the more are out, up to twice the most lanes.
    most_scouts: usize = 32;
    /// A hunt leaves out the programs that a reading makes erroneous once so many have ended their
    /// launches. One may have been the victim of another program.
    disputed_launches: u32 = 2;
    /// One batch of a hunt in so many begins on all cores, so that ranks run at the same moment and
    /// races can show.
    batches_to_one_on_all_cores: u64 = 48;
    /// Up to so many, each core is a lane.
    few_lanes: u32 = 4;
    /// On a larger machine, a lane has so many cores: one for each rank of most programs.
    cores_of_a_lane: u32 = 4;
    /// The most lanes. Each has launches of every size waiting, and those take memory.
    lanes: u32 = 16;
    /// The most spare launches of one size.
    spares: usize = 8;
    /// The most ranks of all spare launches.
    spare_ranks: u32 = 64;
    /// Their number follows the launches that were needed in this time: a few times what one takes to start.
    demand_for_spares: Duration = Duration::from_secs(4);
    /// The programs of a hunt that a launch gets at once: few enough to stay in the cache.
    chunk: usize = 96;
    /// The same while programs fail. Those that follow the end of a launch are prepared anew.
    chunk_among_failures: usize = 24;
    /// The most scenarios of a share of a run. They take several times as long as its launch.
    share: usize = 640;
    /// A hold counts as so many scenarios of a share, since it mostly waits.
    weight_of_a_hold: usize = 4;
    /// The most scenarios of a share of those that are expected to end their launches, and so take one each.
    share_apart: usize = 4;
    /// A launch is replaced after so many programs, with whatever its library has leaked.
    launch_lifetime: usize = 60_000;
    /// An edge that so many programs have reached once and not again is taken for noise, and no
    /// program is kept for it.
    strikes: u8 = 3;
    /// The programs of a batch under mixed settings. They take about as long as its launch did.
    mixed_batch: usize = 96;
    /// The most batches of a launch under mixed settings, so that all settings get their turns. It
    /// ends sooner with a batch that reaches nothing new.
    mixed_batches: u32 = 3;
    /// About one generated program in so many is analyzed under the library's choices, and judged
    /// without a forecast. Doing that for all would slow a hunt, and an error of the generator shows in many.
    programs_to_a_sample: usize = 100;
    /// The most executions that are explored of such a program, so that none holds up a hunt.
    executions_of_a_sample: usize = 32;

    /// How long no call may return before that is a hang: thousands of times what a call needs.
    timeout: Duration = Duration::from_secs(5);
    /// The same under `--wrapper`, since valgrind slows a program 10 to 50 times.
    timeout_with_wrapper: Duration = Duration::from_secs(60);
    /// A program gets a second more for so many bytes of buffers, which even a slow disk manages.
    bytes_a_second: u64 = 20_000_000;
    /// With several times so many ranks to a core, the timeout is as many times as long, since each
    /// rank runs that much less.
    ranks_a_core: u32 = 8;
    /// The first pass waits for the timeout divided by this. It only raises a suspicion, and a
    /// wrong one costs a launch.
    first_pass_divisor: u32 = 16;
    /// A rank naps once it has only yielded for the timeout divided by this, in processor time.
    /// That is still many times what a small collective needs.
    nap_divisor: u32 = 200;
    /// The same in the first pass, where a standstill only raises a suspicion.
    first_pass_nap_divisor: u32 = 600;
    /// The same in a hold of the first pass, where ranks are meant to wait.
    hold_nap_divisor: u32 = 5000;
    /// The first pass suspects a hang once every rank has taken so many naps, and no call has returned.
    short_standstill: u32 = 128;
    /// So many are a hang where one is on record. A small program needs far fewer steps in all.
    long_standstill: u32 = 1024;
    /// The most ranks of a launch that naps. In a larger one a sound call may spin for longer.
    napping_ranks: u32 = 12;
    /// Time in which a rank waits for a disk is divided by this. It is not the library's, but has
    /// to count for something, so that a stuck file system ends the launch too.
    disk_divisor: u32 = 20;
    /// After one rank has stopped, the others get this long to return from their calls.
    grace: Duration = Duration::from_millis(40);
    /// The most that one look at the ranks counts for, so that a pause of the whole machine is no hang.
    longest_pause: Duration = Duration::from_millis(100);
    /// How long a library gets to print its backtrace after a crash.
    backtrace: Duration = Duration::from_millis(500);
    /// How long a launcher gets to pass on what valgrind has printed. A log of valgrind's own costs
    /// this for each error.
    valgrind_output: Duration = Duration::from_secs(2);
    /// How long AddressSanitizer gets to print its report. It may have to read a large library's symbols.
    tool_report: Duration = Duration::from_secs(20);
    /// The stacks that are taken of each rank in a hang. The frames that all have are where it waits.
    stack_samples: usize = 5;
    /// How long a launcher gets to clean up after ranks that were ended.
    cleanup: Duration = Duration::from_millis(300);
    /// How long ranks may take to start, besides a second for each. Some libraries look for
    /// networks first.
    startup: Duration = Duration::from_secs(60);
    /// The same under a launcher of the user's, which may be waiting in a queue.
    queued_startup: Duration = Duration::from_secs(3600);
    /// How long a hold watches for early returns in `run` and `fuzz`, which have thousands.
    watch: Duration = Duration::from_millis(10);
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Args;
    use std::fs;

    #[test]
    fn the_manual_has_the_current_table() {
        const HEAD: &str = "| Name | Value | What it is, and why |\n|---|--:|---|\n";
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/runner.md");
        let page = fs::read_to_string(path).unwrap();
        let (before, _) = page.split_once(HEAD).unwrap();
        let current = format!("{before}{HEAD}{}", rows().concat());
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(path, current).unwrap();
        } else {
            assert!(page == current, "run this test with UPDATE_DOCS=1");
        }
    }

    #[test]
    fn the_help_has_the_current_timeouts() {
        let command = crate::target::Options::augment_args(clap::Command::new("run"));
        let mut arguments = command.get_arguments();
        let timeout = arguments.find(|it| it.get_id() == "timeout").unwrap();
        let defaults = format!(
            "[default: {:?}; {:?} with --wrapper]",
            POLICY.timeout, POLICY.timeout_with_wrapper
        );
        assert!(timeout.get_help().unwrap().to_string().contains(&defaults));
    }
}
