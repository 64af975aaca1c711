//! Programs a second on the system's Open MPI and MPICH, at 4 ranks. The programs are the first of
//! the release's `fuzz --seed 1 --only collectives`:
//!
//! - (a) `mpiref fuzz` on them, from their recipes to their verdicts;
//! - (b) some of them, compiled and launched one by one;
//! - (c) the limit: their calls back to back in one C program, with no checks;
//! - (d) the release's own hunt.
//!
//! Run it with `cargo bench -p mpiref --bench fuzz`, on a machine that does nothing else.
//! `MPI_TEST_SUITE` may name a build of Open MPI's `mpi_test_suite`, to compare calls a second with.

mod calls;
#[path = "../common/mod.rs"]
mod common;
mod plain;

use anyhow::{Context, Result};
use common::{current, output, released, released_tree, succeed, timed, warm_up};
use mpiref_reports::{Library, Verdict};
use plain::Plain;
use std::fs;
use std::path::Path;
use std::process::Command;

const PROGRAMS: usize = 30_000;
/// Steering drops a few, so the corpus has some more.
const SPARE_PROGRAMS: usize = 3_000;
/// The programs of the sample for (b) and (c).
const SAMPLE: usize = 120;
const HUNT: &str = "fuzz --seed 1 --only collectives --ranks 4 --timeout 4s";

/// Has the release's generator write its programs to the folder `corpus`.
fn make_corpus(dir: &Path) -> Result<()> {
    let tree = released_tree()?;
    let examples = tree.join("scenarios/examples");
    fs::create_dir_all(&examples)?;
    let source = include_str!("../programs/released_corpus.rs");
    fs::write(examples.join("corpus.rs"), source)?;
    fs::create_dir(dir.join("corpus"))?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args("run --quiet --locked -p mpiref-scenarios --example corpus".split(' '));
    cargo.args(["--target-dir", "target"]).current_dir(tree);
    cargo.arg(dir.join("corpus"));
    cargo.arg((PROGRAMS + SPARE_PROGRAMS).to_string());
    succeed(cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0"))
}

/// The library as mpiref runs it, and the C programs of those in the sample that it passes.
fn sample(library: &str, dir: &Path) -> Result<(Library, Vec<String>)> {
    let id = |index| {
        let remark = fs::read_to_string(dir.join(format!("corpus/{index:08}.mpi")))?;
        anyhow::Ok(remark.trim().replace("# Kept as ", ""))
    };
    let ids = (0..PROGRAMS).step_by(PROGRAMS / SAMPLE).map(id);
    let mut ids = ids.collect::<Result<Vec<_>>>()?;
    let arguments = format!("run --timeout 2s --mpi {library} {}", ids.join(" "));
    let entry = timed(&current(), &arguments, dir)?.1.libraries.remove(0);
    ids.retain(|id| {
        let result = &entry.results[&format!("{id}@4")];
        result.verdict == Verdict::Pass && result.synchronization.is_empty()
    });
    let source = |id| output(Command::new(current()).args(["repro", id]));
    let sources = ids.iter().map(String::as_str).map(source);
    Ok((entry.library, sources.collect::<Result<_>>()?))
}

/// Programs a second, with launches and shrinking.
fn rate(mpiref: &Path, library: &str, more: &str, dir: &Path) -> Result<f64> {
    warm_up(mpiref, library, dir)?;
    let arguments = format!("{HUNT} --cases {PROGRAMS} --mpi {library}{more}");
    let (_, run) = timed(mpiref, &arguments, dir)?;
    let totals = run.libraries[0].fuzz.as_ref();
    let totals = totals.context("a hunt has totals")?;
    Ok(totals.programs.total() as f64 / totals.seconds)
}

fn main() -> Result<()> {
    let released = released()?;
    let dir = tempfile::tempdir()?;
    let dir = dir.path();
    make_corpus(dir)?;
    println!(
        "| Library | (a) now | (b) one by one | (c) back to back | (d) 0.1.0 | (a) / (b) | (c) / (a) | (a) / (d) |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut calls = None;
    for name in ["openmpi", "mpich"] {
        let (library, sources) = sample(name, dir)?;
        let plain = Plain::new(name, &library, dir)?;
        let now = rate(&current(), name, " --corpus corpus --blind", dir)?;
        let old = rate(&released, name, "", dir)?;
        let slow = plain.one_by_one(&sources)?;
        let limit = plain.back_to_back(&sources)?;
        println!(
            "| {} | {now:.0} | {slow:.2} | {limit:.0} | {old:.0} | {:.0} | {:.1} | {:.2} |",
            library.label(),
            now / slow,
            limit / now,
            now / old
        );
        if name == "openmpi" {
            calls = Some(calls::table(&plain, &released, dir)?);
        }
    }
    print!("\n{}", calls.unwrap_or_default());
    Ok(())
}
