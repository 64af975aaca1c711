//! How the cost of `ask` grows: `cargo bench --bench ask`. Each size runs in a process of its own.

use nix::sys::resource::{UsageWho, getrusage};
use std::process::{Command, Stdio};

fn main() {
    let mut used = 0.0;
    let mut baseline = None;
    println!("ranks  transfers  CPU seconds  peak MiB  time per transfer, to that at 256 ranks");
    for ranks in [256u32, 512, 1024, 2048] {
        let mut ask = Command::new(env!("CARGO_BIN_EXE_mpiref"));
        ask.args([
            "ask",
            "alltoall-synchronizes",
            "--ranks",
            &ranks.to_string(),
        ])
        .stdout(Stdio::null());
        assert!(ask.status().expect("mpiref starts").success());
        // The totals of all children so far; the latest is the largest.
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the usage is known");
        let total: f64 = [usage.user_time(), usage.system_time()]
            .iter()
            .map(|time| time.tv_sec() as f64 + time.tv_usec() as f64 / 1e6)
            .sum();
        let seconds = total - used;
        used = total;
        let transfers = ranks * ranks;
        let each = seconds / f64::from(transfers);
        println!(
            "{ranks:5}  {transfers:9}  {seconds:11.2}  {:8}  {:.2}",
            usage.max_rss() / 1024,
            each / *baseline.get_or_insert(each)
        );
    }
}
