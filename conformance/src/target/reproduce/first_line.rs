//! The shell command at the top of a reproducer, which builds and runs it with the library that failed.

use super::shell_line;
use crate::library::Family;
use crate::target::{Ruling, Target};
use mpiref_reports::Language;
use std::path::PathBuf;

/// What follows the compiler.
fn files(source: &str) -> String {
    format!(" {source} -o repro")
}

/// A reproducer that is to be kept in a file of another name than `repro.c` or `repro.f90`.
pub(crate) fn reproducer_named(source: &str, file: &str) -> String {
    let dot = if file.starts_with('-') { "./" } else { "" };
    let file = format!("{dot}{file}").replace(char::is_control, "?");
    let (first, rest) = source.split_at(source.find('\n').unwrap_or(0));
    let plain = files(&format!("repro.{}", Language::of(source).ending));
    first.replacen(&plain, &files(&shell_line([&*file])), 1) + rest
}

/// `NAME=VALUE`, and a space.
fn assignment((name, value): (&String, &String)) -> String {
    format!("{name}={} ", shell_line([&**value]))
}

fn line(words: &[String]) -> String {
    shell_line(words.iter().map(String::as_str))
}

impl Target {
    pub(super) fn first_line(&self, ruling: &Ruling, flags: &[&str]) -> String {
        format!("{} && {}", self.building(flags), self.launching(ruling))
    }

    /// What the library's own tools need in order to start, if they are linked with its code.
    fn for_own_tools(&self) -> String {
        let callbacks = self.setup.compiler.callbacks.iter();
        let preload =
            |path: &PathBuf| assignment((&"LD_PRELOAD".into(), &path.display().to_string()));
        callbacks.map(preload).collect()
    }

    /// The variables that the library's wrapper reads, if it needs them here.
    fn compiler_variables(&self, names: &[&str]) -> String {
        let all = self.setup.program_compiler().environment.iter();
        all.filter(|(name, _)| names.contains(&&**name))
            .map(|(name, value)| assignment((name, value)))
            .collect()
    }

    fn building(&self, flags: &[&str]) -> String {
        let binding = self.way().binding;
        let mut variables = self.compiler_variables(match self.setup.identity.family {
            Family::OpenMpi if binding.is_fortran() => &["OMPI_FC"],
            Family::Intel if binding.is_fortran() => &["I_MPI_ROOT", "I_MPI_F90"],
            _ if binding.is_fortran() => &["MPICH_FC"],
            Family::OpenMpi => &["OMPI_CC"],
            Family::Mpich | Family::Mvapich | Family::Cray => &["MPICH_CC"],
            Family::Intel => &["I_MPI_ROOT", "I_MPI_CC"],
            Family::Reference | Family::Other => &["OMPI_CC", "MPICH_CC"],
        });
        variables += &self.for_own_tools();
        if self.setup.build.address && self.setup.identity.family == Family::OpenMpi {
            variables += "ASAN_OPTIONS=detect_leaks=0 ";
        }
        let compiler = self.setup.program_compiler();
        let wrapper = line(&[compiler.wrapper().display().to_string()]);
        let files = files(&format!("repro.{}", binding.ending()));
        let own = flags.iter().map(|flag| flag.to_string());
        let own = own.chain(self.setup.build.flags.iter().cloned());
        let flags = line(&own.chain(compiler.link_flags()).collect::<Vec<_>>());
        format!("{variables}{wrapper}{files} {flags}")
            .trim_end()
            .into()
    }

    fn launching(&self, ruling: &Ruling) -> String {
        let settings = &self.library.settings;
        let mut environment = settings.environment.clone();
        environment.extend(self.environment.clone());
        environment.extend(self.setup.confinement(&self.environment));
        environment.extend(self.making_fatal(ruling));
        let mut environment = self.setup.prepared(&environment);
        let mut words: Vec<_> = self.setup.launcher.words(ruling.case.ranks()).collect();
        if settings.launcher.is_empty() && self.setup.identity.family == Family::OpenMpi {
            words.retain(|word| word != "--allow-run-as-root");
            if nix::unistd::geteuid().is_root() {
                words.insert(1, "--allow-run-as-root".into());
            }
            words.insert(1, "--oversubscribe".into());
        }
        // A preloaded wrapper is meant for the ranks.
        if let Some(preload) = environment.remove("LD_PRELOAD") {
            words.extend(["env".into(), format!("LD_PRELOAD={preload}")]);
        }
        let wrapper = settings.wrapper.as_deref().and_then(shlex::split);
        words.extend(wrapper.into_iter().flatten());
        let mut variables = self.compiler_variables(&["I_MPI_ROOT"]) + &self.for_own_tools();
        variables.extend(environment.iter().map(assignment));
        format!("{variables}{} ./repro", line(&words))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_line_gets_the_name_and_as_one_word() {
        let source = "// cc repro.c -o repro && ./repro\n// cc repro.c -o repro\n";
        let named = reproducer_named(source, "-a; b\n.c");
        let expected = "// cc './-a; b?.c' -o repro && ./repro\n// cc repro.c -o repro\n";
        assert_eq!(named, expected);
    }
}
