//! The release that the benchmarks compare with, and how they time a command.
#![allow(dead_code, reason = "each benchmark uses a part")]

use anyhow::{Context, Result, ensure};
use mpiref_reports::RunFile;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

/// Version 0.1.0.
pub const RELEASED: &str = "f041362";
pub const TOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub fn current() -> PathBuf {
    env!("CARGO_BIN_EXE_mpiref").into()
}

pub fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("{command:?}"))?;
    ensure!(status.success(), "{command:?}: {status}");
    Ok(())
}

/// The standard output of a command that succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("{command:?}"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?}: {said}");
    Ok(String::from_utf8(output.stdout)?)
}

/// Puts the files of one of this repository's commits in a directory.
pub fn unpack(commit: &str, dir: &Path) -> Result<()> {
    fs::create_dir_all(dir)?;
    let archive = dir.join("tree.tar");
    let mut git = Command::new("git");
    succeed(git.args(["-C", TOP, "archive", commit, "-o"]).arg(&archive))?;
    succeed(
        Command::new("tar")
            .args(["-xf", "tree.tar"])
            .current_dir(dir),
    )
}

/// The release's files, which stay from one benchmark to the next.
pub fn released_tree() -> Result<PathBuf> {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join(RELEASED);
    if !dir.join("Cargo.toml").exists() {
        unpack(RELEASED, &dir)?;
    }
    Ok(dir)
}

/// The release's binary: `MPIREF_RELEASED`, or else one that is built once, with its own profile.
pub fn released() -> Result<PathBuf> {
    if let Some(given) = env::var_os("MPIREF_RELEASED") {
        return Ok(given.into());
    }
    let dir = released_tree()?;
    let binary = dir.join("target/release/mpiref");
    if !binary.exists() {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args("build --release --locked --bin mpiref --target-dir target".split(' '));
        succeed(cargo.current_dir(&dir))?;
    }
    Ok(binary)
}

/// The libraries that the command line names, or else the newest.
pub fn libraries() -> Vec<String> {
    let named: Vec<_> = env::args().skip(1).filter(|it| it != "--bench").collect();
    if named.is_empty() {
        return vec!["mpich-5.0.2".into(), "openmpi-5.0.11".into()];
    }
    named
}

/// The seconds that `mpiref run` or `fuzz` takes with `--out` in `dir`, and its run file.
pub fn timed(mpiref: &Path, arguments: &str, dir: &Path) -> Result<(f64, RunFile)> {
    let mut command = Command::new(mpiref);
    command.args(arguments.split(' ')).args(["--out", "out"]);
    let start = Instant::now();
    let output = command.current_dir(dir).stdout(Stdio::null()).output()?;
    let seconds = start.elapsed().as_secs_f64();
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(
        matches!(output.status.code(), Some(0 | 1)),
        "{command:?}: {said}"
    );
    Ok((seconds, RunFile::read(&dir.join("out"))?))
}

/// Has a binary compile and cache what it needs for a library, so that no timed run does.
pub fn warm_up(mpiref: &Path, library: &str, dir: &Path) -> Result<()> {
    let arguments =
        format!("run findings/external32-nonblocking findings/iread-at-end --mpi {library}");
    timed(mpiref, &arguments, dir).map(drop)
}
