//! Reproducers of a library's failures: writing, compiling and running them.

use super::process::Process;
use super::{Case, Outcome, Target};
use crate::interrupt;
use crate::library::Family;
use crate::repro::{self, Request};
use anyhow::{Context, Result};
use std::fs;
use std::time::{Duration, Instant};

/// The words as a shell would take them.
fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quoted = |word: &str| {
        let is_plain = !word.is_empty()
            && word
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "@=+-_.,/:".contains(c));
        if is_plain {
            word.into()
        } else {
            shlex::try_quote(word).unwrap_or_default().into_owned()
        }
    };
    words.into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}

impl Target {
    /// A C program that fails as `outcome` did.
    pub(crate) fn reproducer(&self, outcome: &Outcome) -> Result<String> {
        self.showing(outcome)
            .c_program(&outcome.case, Some(outcome))
    }

    /// Without a failure, the program checks everything.
    pub(crate) fn c_program(&self, case: &Case, failure: Option<&Outcome>) -> Result<String> {
        let mut environment = self.library.settings.environment.clone();
        environment.extend(self.environment.clone());
        let mut words: Vec<_> = self.setup.launcher.words(case.ranks()).collect();
        if self.library.settings.launcher.is_empty() {
            // The reader has a build of their own on the PATH.
            words[0] = "mpiexec".into();
            words.retain(|word| word != "--allow-run-as-root");
            if self.setup.identity.family == Family::OpenMpi {
                words.insert(1, "--oversubscribe".into());
            }
        }
        let variables = environment
            .iter()
            .map(|(name, value)| format!("{name}={} ", shell_line([&**value])));
        let launcher =
            variables.collect::<String>() + &shell_line(words.iter().map(String::as_str));
        let failure = failure.map(|outcome| (outcome, self.library.label()));
        // A library may have procedures of a later edition than it claims.
        let mut settings = self.judging();
        settings.edition = case
            .procedures
            .iter()
            .map(|it| it.since)
            .fold(settings.edition, Ord::max);
        repro::print(&Request {
            case,
            settings: &settings,
            launcher,
            failure,
        })
    }

    /// Compiles a reproducer, runs it, and says whether it failed.
    pub(crate) fn reproduces(&self, outcome: &Outcome, source: &str) -> Result<bool> {
        let directory = self.setup.directory()?;
        let (dir, case) = (directory.path(), &outcome.case);
        let files = tempfile::tempdir_in(self.setup.io_dir())?;
        fs::write(dir.join("repro.c"), source)?;
        let compiled = self
            .setup
            .compiler
            .compile(&dir.join("repro.c"), &dir.join("repro"));
        interrupt::check()?;
        compiled.with_context(|| format!("the reproducer of {} does not compile", case.id))?;
        let mut environment = self.showing(outcome).environment;
        environment.extend(self.setup.confinement(&self.environment));
        let mut command =
            self.setup
                .command(case.ranks(), true, &environment, dir, &dir.join("repro"));
        command.current_dir(files.path());
        let mut process = Process::start(command, &dir.join("log"))?;
        // The program has an alarm of its own; this is for a launcher that does not end.
        let (start, limit) = (
            Instant::now(),
            self.setup.startup_limit(case.ranks()) + Duration::from_secs(case.bytes >> 22),
        );
        let status = loop {
            interrupt::check()?;
            match process.wait(Duration::from_millis(50)) {
                None if start.elapsed() < limit => {}
                status => break status,
            }
        };
        let complains = process.output(1 << 20).contains("expected");
        drop(process);
        super::files::remove_semaphores(case);
        // A library that ends the job itself leaves the program no time to complain.
        let was_fatal = outcome.result.verdict == mpiref_reports::Verdict::Crash;
        Ok(complains || was_fatal && status.is_some_and(|status| !status.success()))
    }
}
