//! The functions that a library built for edge coverage calls, for programs that are no workers.

use super::paths;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

/// How their names start.
pub(super) const PREFIX: &str = "__sanitizer_cov_";
pub(crate) const EDGES_SOURCE: &str = include_str!("../../c/edges.c");

/// Makes a shared library of some of mpiref's own C, which it leaves beside that.
pub(crate) fn compile_shared(sources: &[&str], flags: &[&str], library: &Path) -> Result<()> {
    let mut command = Command::new("cc");
    command.args(["-shared", "-fPIC", "-O1", "-o"]).arg(library);
    for (index, source) in sources.iter().enumerate() {
        let file = library.with_extension(format!("{index}.c"));
        fs::write(&file, source)?;
        command.arg(file);
    }
    // Older C libraries have `dlsym`, `shm_open` and `sem_open` in these.
    command
        .args(flags)
        .args(["-Wl,--no-as-needed", "-ldl", "-lrt", "-lpthread"]);
    let done = command.output().context("cannot run cc")?;
    let said = String::from_utf8_lossy(&done.stderr);
    ensure!(
        done.status.success(),
        "cc cannot make a shared library\n{said}"
    );
    Ok(())
}

/// A library of them. It outlasts the run, since the first line of a reproducer names it.
pub(super) fn library() -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    EDGES_SOURCE.hash(&mut hasher);
    let name = format!("edges-{:016x}.so", hasher.finish());
    let cached = paths::shims().map(|folder| folder.join(&name));
    if let Some(cached) = cached.as_ref().filter(|it| it.is_file()) {
        return Ok(cached.clone());
    }
    let scratch = tempfile::Builder::new().prefix("mpiref-").tempdir()?;
    let built = scratch.path().join(name);
    compile_shared(&[EDGES_SOURCE], &[], &built)?;
    let bytes = fs::read(&built)?;
    // A home that cannot be written to costs only time.
    let kept = cached.filter(|it| mpiref_reports::write_atomically(it, &bytes).is_ok());
    Ok(kept.unwrap_or_else(|| {
        drop(scratch.keep());
        built
    }))
}
