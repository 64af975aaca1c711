//! Builds a user's source file against the library.

use crate::Prefix;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// What a program is built to show. The compilers cannot put both checks into one build.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// Each load and store is checked against the buffers in flight.
    Watched,
    /// AddressSanitizer sees a buffer that is too short.
    Sanitized,
}

/// The lines of the compiler's complaint that are shown.
const COMPLAINT: usize = 30;

pub fn is_cxx(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| ["cc", "cpp", "cxx", "C"].iter().any(|known| it == *known))
}

/// Whether a file is C or C++, going by its name as compilers do.
pub fn is_source(path: &Path) -> bool {
    is_cxx(path) || path.extension().is_some_and(|it| it == "c")
}

/// Dropping it removes its programs.
pub struct Compiled {
    source: PathBuf,
    compiler: PathBuf,
    dir: TempDir,
}

impl Compiled {
    pub fn new(prefix: &Prefix, source: &Path) -> Result<Compiled> {
        fs::File::open(source).with_context(|| format!("cannot read {}", source.display()))?;
        let compiler = if is_cxx(source) {
            "bin/mpicxx"
        } else {
            "bin/mpicc"
        };
        // A name that starts with a dash would be an option.
        let is_dashed = source.as_os_str().as_encoded_bytes().starts_with(b"-");
        Ok(Compiled {
            source: if is_dashed {
                Path::new(".").join(source)
            } else {
                source.into()
            },
            compiler: prefix.0.join(compiler),
            dir: tempfile::Builder::new().prefix("mpiref-").tempdir()?,
        })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.compiler);
        command
            .args(["-g", "-O0", "-U_FORTIFY_SOURCE"])
            .stdin(Stdio::null());
        command
    }

    fn run(&self, command: &mut Command) -> Result<()> {
        let done = command.output().context("cannot run the compiler")?;
        if done.status.success() {
            return Ok(());
        }
        let said = String::from_utf8_lossy(&done.stderr);
        let said: Vec<_> = said.lines().take(COMPLAINT).collect();
        bail!(
            "{} does not compile:\n{}",
            self.source.display(),
            said.join("\n")
        )
    }

    fn program(&self, folder: &str) -> Result<PathBuf> {
        let folder = self.dir.path().join(folder);
        fs::create_dir_all(&folder)?;
        Ok(folder.join(self.source.file_stem().unwrap_or_default()))
    }

    fn whole(&self, folder: &str, flags: &[&str]) -> Result<PathBuf> {
        let program = self.program(folder)?;
        let mut command = self.command();
        command
            .args(flags)
            .arg(&self.source)
            .arg("-o")
            .arg(&program);
        self.run(command.args(["-lm", "-pthread"]))?;
        Ok(program)
    }

    fn watched(&self) -> Result<PathBuf> {
        let object = self.dir.path().join("program.o");
        let hooks = self.dir.path().join("watch.c");
        let program = self.program("watched")?;
        fs::write(&hooks, include_str!("../c/watch.c"))?;
        let flags = [
            "-fsanitize=thread",
            "-fno-builtin-memcpy",
            "-fno-builtin-memmove",
            "-fno-builtin-memset",
            "-c",
        ];
        self.run(
            self.command()
                .args(flags)
                .arg(&self.source)
                .arg("-o")
                .arg(&object),
        )?;
        let mut link = self.command();
        link.args(["-O2", "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset"])
            .args([&object, &hooks]);
        self.run(link.arg("-o").arg(&program).args(["-lm", "-pthread"]))?;
        Ok(program)
    }

    /// The program. One that cannot be watched, such as one with atomics, is built plainly.
    pub fn build(&self, build: Build) -> Result<PathBuf> {
        match build {
            Build::Watched => self.watched().or_else(|_| self.whole("plain", &[])),
            Build::Sanitized => self.whole("sanitized", &["-fsanitize=address"]),
        }
    }
}
