//! Compiles the shim of a library and a binding, and keeps it.

use super::{Compiler, FORTRAN_VARIABLES, output};
use crate::interrupt;
use crate::library::{objects, paths};
use anyhow::{Context, Result, anyhow};
use mpiref_shim::{Binding, fortran, source};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const C_FILE: &str = "shim.c";
const FORTRAN_FILE: &str = "shim.f90";
const OBJECT: &str = "shim.o";
const SHIM: &str = "shim.so";

/// The numbers of the lines of the Fortran source that a compiler or a linker complains of.
fn lines_named(said: &str) -> impl Iterator<Item = usize> {
    said.split(FORTRAN_FILE).skip(1).filter_map(|rest| {
        let mut numbers = rest
            .strip_prefix([':', '('])?
            .split(|c: char| !c.is_ascii_digit());
        numbers.next()?.parse().ok()
    })
}

/// Each linker names `-fPIC` when it meets code that cannot go into a shared object.
fn explain_linking(error: anyhow::Error) -> anyhow::Error {
    if !error.to_string().contains("with -fPIC") {
        return error;
    }
    error.context(
        "the library is static and not position-independent, so mpiref cannot load it; \
         configure it with --enable-shared or --with-pic",
    )
}

impl Compiler {
    /// Leaves the shim in `dir`, from the cache if this build of the library has had one. A Fortran
    /// binding comes with its `mpifort`.
    pub(crate) fn shim(
        &self,
        dir: &Path,
        binding: Binding,
        mpifort: Option<&Compiler>,
    ) -> Result<PathBuf> {
        let header = self.header(dir)?;
        let words = header.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let declared: HashSet<_> = words.collect();
        let text = source::generate(binding, &declared);
        let mut name = format!("{:016x}", self.fingerprint(&header, &text));
        if let Some(mpifort) = mpifort {
            let whole = fortran::Source::new(binding, &declared, &HashSet::new());
            name += &format!("-{:016x}", mpifort.fingerprint("", &whole.text));
        }
        let shim = dir.join(SHIM);
        let cached = paths::shims().map(|shims| shims.join(name + ".so"));
        if (cached.as_ref()).is_some_and(|cached| fs::copy(cached, &shim).is_ok()) {
            return Ok(shim);
        }
        fs::write(dir.join(C_FILE), text)?;
        if let Some(mpifort) = mpifort {
            let mut command = self.command();
            command.args(["-c", "-fPIC", "-w", "-o"]);
            output(command.args([OBJECT, C_FILE].map(|file| dir.join(file))))?;
            mpifort.link_fortran(dir, binding, &declared)?;
        } else {
            output(&mut self.linking(dir, &[C_FILE])).map_err(explain_linking)?;
        }
        // One that gcov counts would write to this directory in every later run.
        let is_counted = objects::Object::read(&shim).is_some_and(|it| it.has_gcov);
        if let Some(cached) = cached.filter(|_| !is_counted) {
            // A home that cannot be written to costs only time.
            let _ = mpiref_reports::write_atomically(&cached, &fs::read(&shim)?);
        }
        Ok(shim)
    }

    /// The command that makes the shim of some files of `dir`.
    fn linking(&self, dir: &Path, files: &[&str]) -> Command {
        let mut command = self.command_for(dir);
        command.args(["-shared", "-fPIC", "-w", "-pthread", "-o"]);
        command.args([SHIM].iter().chain(files).map(|file| dir.join(file)));
        if cfg!(target_os = "linux") {
            command.args(["-Wl,--no-as-needed", "-ldl", "-lrt"]);
        }
        command.args(self.link_flags());
        command
    }

    /// Compiles the Fortran half again and again, each time without what the binding has refused.
    fn link_fortran(&self, dir: &Path, binding: Binding, declared: &HashSet<&str>) -> Result<()> {
        let mut refused = HashSet::new();
        loop {
            let source = fortran::Source::new(binding, declared, &refused);
            fs::write(dir.join(FORTRAN_FILE), &source.text)?;
            let mut command = self.linking(dir, &[FORTRAN_FILE, OBJECT]);
            // With debugging information the linker names lines too. The module's file lands in `dir`.
            command
                .args(["-g", "-O0", "-Wl,--no-undefined"])
                .current_dir(dir);
            let wrapper = self.mpicc.display();
            let done = command.stdin(Stdio::null()).output();
            let done = done.with_context(|| format!("cannot run {wrapper}"))?;
            interrupt::check()?;
            if done.status.success() {
                return Ok(());
            }
            let said = String::from_utf8_lossy(&done.stderr);
            let known = refused.len();
            let owners = lines_named(&said).filter_map(|line| source.owner(line));
            refused.extend(owners.map(String::from));
            if refused.len() == known {
                let said: Vec<_> = said.lines().take(20).collect();
                return Err(explain_linking(anyhow!(
                    "{wrapper} cannot compile with {binding}. A module can be read only by a compiler \
                     like the one that wrote it; name one with --env and {}.\n{}",
                    FORTRAN_VARIABLES.join(" or "),
                    said.join("\n")
                )));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compilers_and_linkers_name_lines_in_their_own_ways() {
        let said = "/t/shim.f90:12:7:\nld: /t/shim.f90:340: undefined reference\n\
            shim.f90(56): error #6404\nshim.f90:(.text+0x1a): more\nshim.f90 is a file";
        assert_eq!(lines_named(said).collect::<Vec<_>>(), [12, 340, 56]);
    }
}
