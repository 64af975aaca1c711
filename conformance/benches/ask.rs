//! How the cost of `ask` grows: `cargo bench --bench ask`. Each size runs in a process of its own.
//!
//! `RANKS` replaces the sizes of the large questions, as in `RANKS=100000,1000000`.

use std::process::{Command, Stdio};

/// The CPU seconds and the peak MiB of one `ask`, by GNU time.
fn cost(question: &str, ranks: u32) -> (f64, u64) {
    let output = Command::new("time")
        .args(["--format", "%U %S %M", env!("CARGO_BIN_EXE_mpiref")])
        .args(["ask", question, "--ranks", &ranks.to_string()])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/questions"))
        .stdout(Stdio::null())
        .output()
        .expect("GNU time is installed");
    let figures = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{figures}");
    let numbers = figures
        .split_whitespace()
        .map(|it| it.parse().expect("it is a number"));
    let [user, system, peak] = numbers.collect::<Vec<f64>>()[..] else {
        panic!("time printed {figures}");
    };
    (user + system, peak as u64 / 1024)
}

fn grow(question: &str, sizes: &[u32]) {
    let mut before = None;
    for &ranks in sizes {
        let (seconds, peak) = cost(question, ranks);
        let ratio = before.map_or(String::new(), |before: f64| {
            format!("{:.1}", seconds / before)
        });
        println!("{question:22}  {ranks:7}  {seconds:11.2}  {peak:8}  {ratio}");
        before = Some(seconds);
    }
}

fn main() {
    let sizes = std::env::var("RANKS").unwrap_or("400,4000,40000".into());
    let sizes: Vec<u32> = sizes
        .split(',')
        .map(|it| it.parse().expect("RANKS has numbers"))
        .collect();
    println!(
        "question                  ranks  CPU seconds  peak MiB  time, to that of the row above"
    );
    for question in ["bcast", "allreduce", "halo", "subarray", "split"] {
        grow(&format!("{question}.mpi"), &sizes);
    }
    grow("alltoall-synchronizes", &[256, 512, 1024]);
    grow("master.mpi", &[4, 33]);
}
