//! Reproducers of a library's failures: writing, compiling and running them.

use super::launcher::Ranks;
use super::leftovers::Leftovers;
use super::process::Process;
use super::{Case, Ruling, Symptom, Target};
use crate::interrupt;
use crate::library::Family;
use anyhow::{Context, Result};
use mpiref_repro::{Failure, Request};
use mpiref_spec_model::Settings;
use std::fs;
use std::time::{Duration, Instant};

/// Makes glibc overwrite what is freed. It does not for the blocks that its thread cache takes.
const POISON: (&str, &str) = (
    "GLIBC_TUNABLES",
    "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0",
);
/// How fast a reproducer without optimization checks its buffers, at the least.
const CHECKED_BYTES_A_SECOND: u64 = 4 << 20;
/// The bytes of a reproducer's output that are searched for its complaint.
const OUTPUT: u64 = 1 << 20;

/// The words as a shell would take them.
pub(crate) fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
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

impl Case {
    /// What the printer needs for a C program that checks everything.
    pub(crate) fn request<'a>(&'a self, settings: &'a Settings, launcher: String) -> Request<'a> {
        Request {
            scenario: &self.scenario,
            analysis: &self.analysis,
            settings,
            launcher,
            holds: self.holds.iter().collect(),
            files: &self.files,
            closing_kinds: self.closing.kinds,
            closes_every_communicator: self.closing.every_communicator,
            may_race: self.may_race(),
            failure: None,
        }
    }
}

impl Target {
    /// A C program that fails as `ruling` did.
    pub(crate) fn reproducer(&self, ruling: &Ruling) -> Result<String> {
        self.showing(ruling).c_program(&ruling.case, Some(ruling))
    }

    /// Without a failure, the program checks everything.
    pub(crate) fn c_program(&self, case: &Case, failure: Option<&Ruling>) -> Result<String> {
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
        let settings = case.with_its_procedures(&self.judging());
        let mut request = case.request(&settings, launcher);
        if let Some(ruling) = failure {
            request.holds = ruling.hold().into_iter().collect();
            request.failure = Some(Failure {
                library: self.library.label(),
                result: &ruling.result,
                symptom: match ruling.symptom {
                    Some(Symptom::Judged(symptom)) => Some(symptom),
                    _ => None,
                },
                call: ruling.call,
                afterwards: ruling.afterwards,
                is_timeout: ruling.is_timeout(),
            });
        }
        mpiref_repro::print(&request)
    }

    /// A failure's C program, and whether that fails too. If it does so only once freed memory is
    /// poisoned, as it was in the ranks, its launch line sees to that.
    pub(crate) fn tried_reproducer(&self, ruling: &Ruling) -> Result<(String, bool)> {
        let mut target = self.showing(ruling);
        let plain = target.c_program(&ruling.case, Some(ruling))?;
        if target.reproduces(ruling, &plain)? {
            return Ok((plain, true));
        }
        let (name, value) = POISON;
        if !target.environment.contains_key(name) {
            target.environment.insert(name.into(), value.into());
            let poisoned = target.c_program(&ruling.case, Some(ruling))?;
            if target.reproduces(ruling, &poisoned)? {
                return Ok((poisoned, true));
            }
        }
        Ok((plain, false))
    }

    /// Compiles a reproducer, runs it, and says whether it failed.
    fn reproduces(&self, ruling: &Ruling, source: &str) -> Result<bool> {
        let case = &ruling.case;
        let directory = self.setup.directory()?;
        let dir = directory.path();
        let files = tempfile::tempdir_in(self.setup.io_dir())?;
        let program = dir.join("repro");
        fs::write(dir.join("repro.c"), source)?;
        let compiled = self.setup.compiler.compile(&dir.join("repro.c"), &program);
        interrupt::check()?;
        compiled.with_context(|| format!("the reproducer of {} does not compile", case.id))?;
        let mut environment = self.environment.clone();
        environment.extend(self.setup.confinement(&self.environment));
        let mut command = self.setup.command(&Ranks {
            count: case.ranks(),
            crowded: true,
            environment: &environment,
            dir,
            preload: &self.setup.plain_preload,
            program: &program,
        });
        command.current_dir(files.path());
        let _leftovers = Leftovers::new(dir);
        let mut process = Process::start(command, &dir.join("log"))?;
        // The program has an alarm of its own; this is for a launcher that does not end.
        let limit = self.setup.startup_limit(case.ranks())
            + Duration::from_secs(case.bytes / CHECKED_BYTES_A_SECOND);
        let start = Instant::now();
        let status = loop {
            interrupt::check()?;
            match process.wait(Duration::from_millis(50)) {
                None if start.elapsed() < limit => {}
                status => break status,
            }
        };
        let complains = process.output(OUTPUT).contains("expected");
        // A library that ends the job itself leaves the program no time to complain.
        let was_fatal = ruling.result.verdict == mpiref_reports::Verdict::Crash;
        Ok(complains || was_fatal && status.is_some_and(|status| !status.success()))
    }
}
