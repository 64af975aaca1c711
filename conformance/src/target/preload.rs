//! The small libraries that mpiref preloads into launchers and ranks.

use crate::library::{EDGES_SOURCE, compile_shared};
use crate::output;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// It is compiled when it is first needed.
pub(super) struct Preload {
    sources: &'static [&'static str],
    flags: &'static [&'static str],
    /// What does not happen without it.
    purpose: &'static str,
    path: PathBuf,
    built: OnceLock<Option<String>>,
}

const RANKS: &[&str] = &[include_str!("../../c/ranks.c")];
const TOOLS: &[&str] = &[
    include_str!("../../c/reports.c"),
    EDGES_SOURCE,
    include_str!("../../c/counts.c"),
];

impl Preload {
    fn new(
        path: PathBuf,
        sources: &'static [&'static str],
        flags: &'static [&'static str],
        purpose: &'static str,
    ) -> Self {
        Preload {
            sources,
            flags,
            purpose,
            path,
            built: OnceLock::new(),
        }
    }

    pub(super) fn for_hydra(dir: &Path) -> Self {
        let sources = &[include_str!("../../c/no_setsid.c")];
        let purpose = "ranks that share a core may be slow";
        Preload::new(dir.join("no_setsid.so"), sources, &[], purpose)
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

    /// What a worker needs in order to look into a library.
    pub(super) fn for_tools(dir: &Path) -> Self {
        let purpose =
            "the reports of sanitizers and valgrind, edges and gcov's counts are not taken";
        Preload::new(dir.join("tools.so"), TOOLS, &[], purpose)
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
        let compiled = compile_shared(self.sources, self.flags, &self.path);
        compiled.map_err(|_| "`cc` cannot make a shared library")?;
        Ok(name.into())
    }
}

#[test]
fn a_reproducer_that_only_yields_naps_if_it_is_let() {
    const YIELDING: &str = "#include <sched.h>
        #include <stdio.h>
        static int naps;
        int usleep(unsigned time) { return naps += time > 0, 0; }
        int main(void) {
            for (int i = 1; i <= 200000; i++)
                if (sched_yield() || i % 100000 == 0)
                    printf(\"%s \", naps ? \"napped\" : \"awake\");
        }";
    let dir = tempfile::tempdir().unwrap();
    let (source, program) = (dir.path().join("yielding.c"), dir.path().join("yielding"));
    std::fs::write(&source, YIELDING).unwrap();
    let mut cc = std::process::Command::new("cc");
    cc.arg("-rdynamic").arg(&source).arg("-o").arg(&program);
    assert!(cc.status().unwrap().success());
    let preload = Preload::without_poison(dir.path());
    let said = |more: &[(&str, &str)]| {
        let mut command = std::process::Command::new(&program);
        command.env("LD_PRELOAD", preload.entry().unwrap());
        command.envs(more.iter().copied()).output().unwrap().stdout
    };
    assert_eq!(said(&[]), b"awake awake ");
    assert_eq!(said(&[("MPIREF_NAPS", "1")]), b"awake napped ");
}
