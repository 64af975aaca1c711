//! The small libraries that mpiref preloads into launchers and ranks.

use crate::output;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

/// It is compiled when it is first needed.
pub(super) struct Preload {
    source: &'static str,
    flags: &'static [&'static str],
    /// What does not happen without it.
    purpose: &'static str,
    path: PathBuf,
    built: OnceLock<Option<String>>,
}

const RANKS: &str = include_str!("../../c/ranks.c");

impl Preload {
    fn new(
        path: PathBuf,
        source: &'static str,
        flags: &'static [&'static str],
        purpose: &'static str,
    ) -> Self {
        Preload {
            source,
            flags,
            purpose,
            path,
            built: OnceLock::new(),
        }
    }

    pub(super) fn for_hydra(dir: &Path) -> Self {
        let source = include_str!("../../c/no_setsid.c");
        let purpose = "ranks that share a core may be slow";
        Preload::new(dir.join("no_setsid.so"), source, &[], purpose)
    }

    pub(super) fn for_workers(dir: &Path) -> Self {
        let purpose = "freed memory is not poisoned, and killed ranks may leave files in /dev/shm";
        Preload::new(dir.join("poison.so"), RANKS, &["-DPOISON"], purpose)
    }

    /// For a reproducer, which has to fail unaided, and for ranks under a tool that watches the
    /// heap itself.
    pub(super) fn without_poison(dir: &Path) -> Self {
        let purpose = "killed ranks may leave files in /dev/shm";
        Preload::new(dir.join("ranks.so"), RANKS, &[], purpose)
    }

    /// Its entry in `LD_PRELOAD`. If it cannot be made, the run goes on with a note.
    pub(super) fn entry(&self) -> Option<&str> {
        let built = self.built.get_or_init(|| {
            let note = |why| output::note(format_args!("note: {why}, so {}", self.purpose));
            self.build().map_err(note).ok()
        });
        built.as_deref()
    }

    fn build(&self) -> Result<String, &'static str> {
        // The loader splits its list at these.
        let name = self.path.to_str().filter(|name| !name.contains([' ', ':']));
        let name = name.ok_or("the work directory has a space or a colon in its name")?;
        let source = self.path.with_extension("c");
        fs::write(&source, self.source).map_err(|_| "the work directory cannot be written")?;
        let compiled = Command::new("cc")
            .args(["-shared", "-fPIC", "-O1", "-o", name])
            .args(self.flags)
            .arg(source)
            // Older C libraries have `dlsym`, `shm_open` and `sem_open` in these.
            .args(["-Wl,--no-as-needed", "-ldl", "-lrt", "-lpthread"])
            .output();
        match compiled {
            Ok(compiled) if compiled.status.success() => Ok(name.into()),
            _ => Err("`cc` cannot make a shared library"),
        }
    }
}
