//! Calls a second on Open MPI, of hunts and of its own test suite. One preloaded library counts all.

use super::plain::Plain;
use super::{HUNT, PROGRAMS};
use crate::common::{current, succeed, timed};
use anyhow::Result;
use mpiref_spec_model::procedures::Procedure;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

/// The suite aborts in its own check of the type that is left out.
const SELECTION: [&str; 4] = [
    "--test",
    "collective",
    "--datatype",
    "all,^MPI_TYPE_MIX_LB_UB",
];

/// Compiles a wrapper of each modelled procedure that does not poll.
fn compile_counter(dir: &Path) -> Result<()> {
    let mut source = include_str!("../programs/counter.c").to_owned();
    for procedure in Procedure::all() {
        if procedure.polled().is_none() && !procedure.is_proposal() {
            writeln!(source, "COUNTED({})", procedure.name)?;
        }
    }
    fs::write(dir.join("counter.c"), source)?;
    let mut cc = Command::new("cc");
    cc.args("-O1 -shared -fPIC -o counter.so counter.c".split(' '));
    succeed(cc.current_dir(dir))
}

/// The calls that all ranks have made during `work`, and its seconds.
fn counted(dir: &Path, work: impl FnOnce(&[String; 2]) -> Result<()>) -> Result<(u64, f64)> {
    let counts = dir.join("counts");
    fs::write(&counts, "")?;
    let start = Instant::now();
    work(&[
        format!("LD_PRELOAD={}", dir.join("counter.so").display()),
        format!("CALL_COUNTS={}", counts.display()),
    ])?;
    let seconds = start.elapsed().as_secs_f64();
    let counts = fs::read_to_string(counts)?;
    let calls = counts.lines().map(str::parse::<u64>);
    Ok((calls.sum::<Result<_, _>>()?, seconds))
}

pub fn table(open_mpi: &Plain, released: &Path, dir: &Path) -> Result<String> {
    compile_counter(dir)?;
    let hunt = |mpiref: &Path| {
        counted(dir, |[preload, counts]| {
            let how = format!("--mpi openmpi --env {preload} --env {counts}");
            timed(mpiref, &format!("{HUNT} --cases {PROGRAMS} {how}"), dir).map(drop)
        })
    };
    let mut rows = vec![
        ("`fuzz`, with today's programs", hunt(&current())?),
        ("`fuzz` of 0.1.0", hunt(released)?),
    ];
    if let Ok(suite) = env::var("MPI_TEST_SUITE") {
        let run = |[preload, counts]: &[String; 2]| {
            let words = [&["env", preload, counts, &suite], &SELECTION[..]].concat();
            open_mpi.launch(&words).map(drop)
        };
        rows.push(("`mpi_test_suite`, its collectives", counted(dir, run)?));
    }
    let mut table = "| Of | Calls | Seconds | Calls a second | The first row / this |\n".to_owned();
    table += "|---|--:|--:|--:|--:|\n";
    let mut first = None;
    for (what, (calls, seconds)) in rows {
        let rate = calls as f64 / seconds;
        let ratio = *first.get_or_insert(rate) / rate;
        writeln!(
            table,
            "| {what} | {calls} | {seconds:.1} | {rate:.0} | {ratio:.2} |"
        )?;
    }
    Ok(table)
}
