//! What a newcomer waits for: `scripts/demo` in a fresh copy of the last commit, and of the release.
//!
//! Run it with `cargo bench -p mpiref --bench start`. The crates and Debian's libraries are at hand,
//! so nothing waits for the network.

mod common;

use anyhow::{Context, Result, ensure};
use common::{RELEASED, unpack};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

/// The seconds until the demo prints its first line that is not about building, and until it ends.
fn demo(commit: &str) -> Result<(f64, f64)> {
    let dir = tempfile::tempdir()?;
    unpack(commit, dir.path())?;
    let start = Instant::now();
    let mut demo = Command::new(dir.path().join("scripts/demo"))
        .env_remove("CARGO_TARGET_DIR")
        .env("XDG_CACHE_HOME", dir.path().join("cache"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut first = None;
    for line in BufReader::new(demo.stdout.take().context("it has a pipe")?).lines() {
        line?;
        first.get_or_insert(start.elapsed().as_secs_f64());
    }
    ensure!(demo.wait()?.success(), "the demo of {commit} has failed");
    Ok((
        first.context("it has printed nothing")?,
        start.elapsed().as_secs_f64(),
    ))
}

fn main() -> Result<()> {
    println!("| Seconds | 0.1.0 | Now | Times as fast |\n|---|--:|--:|--:|");
    let (old, new) = (demo(RELEASED)?, demo("HEAD")?);
    for (what, old, new) in [("First answer", old.0, new.0), ("Whole demo", old.1, new.1)] {
        println!("| {what} | {old:.0} | {new:.0} | {:.1} |", old / new);
    }
    Ok(())
}
