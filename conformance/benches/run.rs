//! The default run and `--quick`, against the release: `cargo bench -p mpiref --bench run [-- LIBRARY...]`.

mod common;

use anyhow::Result;
use common::{current, libraries, released, succeed, timed, warm_up};
use mpiref_reports::{RunFile, Verdict};
use std::path::Path;
use std::process::{Command, Stdio};

/// Prints a row, and gives the milliseconds for a scenario. `before` has those of the release.
fn row(what: &str, (seconds, run): (f64, RunFile), before: Option<f64>) -> f64 {
    let library = &run.libraries[0];
    let counts = run.counts(library);
    let each = 1000.0 * seconds / counts.total() as f64;
    println!(
        "| {} | {what} | {} | {} | {} | {seconds:.1} | {each:.1} | {} |",
        library.library.label(),
        counts.total(),
        counts.findings(),
        counts.get(Verdict::Crash) + counts.get(Verdict::Hang),
        before.map_or(String::new(), |before| format!("{:.2}", before / each)),
    );
    each
}

/// Writes the failures of the last run to the baseline `known`.
fn make_baseline(dir: &Path) -> Result<()> {
    let mut merge = Command::new(current());
    merge.args("merge out --out merged.json --baseline known --update-baseline".split(' '));
    succeed(merge.current_dir(dir).stdout(Stdio::null()))
}

fn main() -> Result<()> {
    let (old, new) = (released()?, current());
    println!(
        "| Library | Run | Scenarios | Failures | Crashes and hangs | Seconds | ms each | Times as fast |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for library in libraries() {
        let dir = tempfile::tempdir()?;
        let dir = dir.path();
        warm_up(&old, &library, dir)?;
        warm_up(&new, &library, dir)?;
        let run = |mpiref, more| timed(mpiref, &format!("run --mpi {library}{more}"), dir);
        let before = Some(row("0.1.0", run(&old, "")?, None));
        row("now", run(&new, "")?, before);
        make_baseline(dir)?;
        row("with a baseline", run(&new, " --baseline known")?, before);
        row("`--quick`", run(&new, " --quick")?, None);
        row(
            "`--quick` with a baseline",
            run(&new, " --quick --baseline known")?,
            None,
        );
    }
    Ok(())
}
