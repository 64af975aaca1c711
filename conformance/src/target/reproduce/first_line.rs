//! The shell command at the top of a reproducer, which builds and runs it with the library that failed.

use super::shell_line;
use crate::library::Family;
use crate::target::Target;

/// What follows the compiler.
const FILES: &str = " repro.c -o repro";

/// A reproducer that is to be kept in a file of another name than `repro.c`.
pub(crate) fn reproducer_named(source: &str, file: &str) -> String {
    let dot = if file.starts_with('-') { "./" } else { "" };
    let file = format!("{dot}{file}").replace(char::is_control, "?");
    let (first, rest) = source.split_at(source.find('\n').unwrap_or(0));
    let files = FILES.replace("repro.c", &shell_line([&*file]));
    first.replacen(FILES, &files, 1) + rest
}

/// `NAME=VALUE`, and a space.
fn assignment((name, value): (&String, &String)) -> String {
    format!("{name}={} ", shell_line([&**value]))
}

fn line(words: &[String]) -> String {
    shell_line(words.iter().map(String::as_str))
}

impl Target {
    pub(super) fn first_line(&self, ranks: u32) -> String {
        format!("{} && {}", self.building(), self.launching(ranks))
    }

    /// The variables that the library's wrapper reads, if it needs them here.
    fn compiler_variables(&self, names: &[&str]) -> String {
        let all = self.setup.compiler.environment.iter();
        all.filter(|(name, _)| names.contains(&&**name))
            .map(|(name, value)| assignment((name, value)))
            .collect()
    }

    fn building(&self) -> String {
        let variables = self.compiler_variables(match self.setup.identity.family {
            Family::OpenMpi => &["OMPI_CC"],
            Family::Mpich | Family::Mvapich => &["MPICH_CC"],
            Family::Intel => &["I_MPI_ROOT", "I_MPI_CC"],
            Family::Reference | Family::Other => &["OMPI_CC", "MPICH_CC"],
        });
        let mpicc = line(&[self.setup.installation.mpicc.display().to_string()]);
        let flags = line(&self.setup.compiler.link_flags());
        format!("{variables}{mpicc}{FILES} {flags}")
            .trim_end()
            .into()
    }

    fn launching(&self, ranks: u32) -> String {
        let settings = &self.library.settings;
        let mut environment = settings.environment.clone();
        environment.extend(self.environment.clone());
        environment.extend(self.setup.confinement(&self.environment));
        let mut words: Vec<_> = self.setup.launcher.words(ranks).collect();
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
        let mut variables = self.compiler_variables(&["I_MPI_ROOT"]);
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
