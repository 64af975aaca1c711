//! A hunt as users start it, against the release: `cargo bench -p mpiref --bench hunt [-- LIBRARY...]`.
//!
//! `TIME` replaces the 300s of each hunt. A third one steers around the recorded findings, and so
//! shows the rate at which hardly anything fails.

mod common;

use anyhow::{Context, Result};
use common::{current, libraries, released, timed, warm_up};

fn main() -> Result<()> {
    let time = std::env::var("TIME").unwrap_or("300s".into());
    let fresh = format!("--fresh --time {time}");
    let versions = [
        ("0.1.0", released()?, &*fresh),
        ("now", current(), &*fresh),
        ("now, not fresh", current(), "--time 60s"),
    ];
    println!(
        "| Library | mpiref | Programs | A second | Times as fast | Causes | Seconds in all |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    for library in libraries() {
        let mut before = None;
        for (version, mpiref, how) in &versions {
            let dir = tempfile::tempdir()?;
            warm_up(mpiref, &library, dir.path())?;
            let arguments = format!("fuzz {how} --seed 1 --mpi {library}");
            let (seconds, run) = timed(mpiref, &arguments, dir.path())?;
            let entry = &run.libraries[0];
            let totals = entry.fuzz.as_ref().context("a hunt has totals")?;
            let programs = totals.programs.total();
            let rate = programs as f64 / totals.seconds;
            println!(
                "| {} | {version} | {programs} | {rate:.0} | {:.1} | {} | {seconds:.0} |",
                entry.library.label(),
                rate / *before.get_or_insert(rate),
                run.findings(entry).count(),
            );
        }
    }
    Ok(())
}
