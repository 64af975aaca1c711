//! How the cost of `ask` grows, and what the release took: `cargo bench -p mpiref --bench ask`.
//! Each size runs in a process of its own.
//!
//! `RANKS` replaces the first sizes of the large questions, as in `RANKS=1000,10000`. The last rows
//! need 8 GiB.

mod common;

use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use std::process::Command;

/// The most ranks that the release takes.
const RELEASED_RANKS: u32 = 4096;

/// The questions that are also asked of a million ranks.
const LARGE: [&str; 5] = ["bcast", "allreduce", "halo", "subarray", "split"];

struct Cost {
    seconds: f64,
    peak_mib: u64,
    /// It has said that it could not try all that a library may do, and no more.
    is_undecided: bool,
}

/// By GNU time.
fn cost(mpiref: &Path, question: &str, ranks: u32) -> Result<Cost> {
    let output = Command::new("time")
        .args(["--format", "%U %S %M"])
        .arg(mpiref)
        .args(["ask", question, "--ranks", &ranks.to_string()])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/questions"))
        .output()
        .context("this needs GNU time")?;
    let figures = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{question}: {figures}");
    let numbers = figures.split_whitespace().map(str::parse);
    let [user, system, peak] = numbers.collect::<Result<Vec<f64>, _>>()?[..] else {
        bail!("time printed {figures}");
    };
    Ok(Cost {
        seconds: user + system,
        peak_mib: peak as u64 / 1024,
        is_undecided: !String::from_utf8_lossy(&output.stdout).contains("\nCorrect"),
    })
}

fn grow(released: &Path, question: &str, sizes: &[u32]) -> Result<()> {
    let mut above = None;
    for &ranks in sizes {
        let now = cost(&common::current(), question, ranks)?;
        let growth = above
            .replace(now.seconds)
            .map(|above: f64| now.seconds / above.max(0.01));
        let growth = growth.map_or(String::new(), |it| format!("{it:.1}"));
        let old = (ranks <= RELEASED_RANKS).then(|| cost(released, question, ranks));
        let undecided = |cost: &Cost| if cost.is_undecided { ", undecided" } else { "" };
        let old = old.transpose()?.map_or(" | ".into(), |old| {
            let ratio = old.seconds / now.seconds.max(0.01);
            format!("{:.2}{} | {ratio:.1}", old.seconds, undecided(&old))
        });
        let (seconds, peak, note) = (now.seconds, now.peak_mib, undecided(&now));
        println!("| {question} | {ranks} | {seconds:.2}{note} | {growth} | {peak} | {old} |");
    }
    Ok(())
}

fn main() -> Result<()> {
    let released = common::released()?;
    let sizes = std::env::var("RANKS").unwrap_or("400,4000,40000".into());
    let sizes = sizes.split(',').map(str::parse);
    let sizes = sizes.collect::<Result<Vec<u32>, _>>()?;
    println!(
        "| Question | Ranks | CPU seconds | To the row above | Peak MiB | 0.1.0 | Times as fast |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for question in LARGE.into_iter().chain(["scan", "reopen"]) {
        grow(&released, &format!("{question}.mpi"), &sizes)?;
    }
    // The data of these grows with the square of the ranks.
    for question in ["allgather", "alltoall", "reduce_scatter"] {
        grow(&released, &format!("{question}.mpi"), &[400, 4000])?;
    }
    // On 4,000 ranks their counts and displacements would take more steps than a scenario may.
    for question in ["allgatherv", "alltoallv"] {
        grow(&released, &format!("{question}.mpi"), &[200, 2000])?;
    }
    grow(&released, "master.mpi", &[4, 33])?;
    for question in LARGE {
        grow(&released, &format!("{question}.mpi"), &[100_000, 1_000_000])?;
    }
    Ok(())
}
