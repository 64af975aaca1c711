//! Compiles a reproducer with the library that failed, and runs it there.

use crate::interrupt;
use crate::target::launcher::Ranks;
use crate::target::leftovers::Leftovers;
use crate::target::process::Process;
use crate::target::{Ruling, Symptom, Target};
use anyhow::{Context, Result};
use mpiref_repro::{COMPLAINT, PATIENCE_WITH_A_HANG, Source};
use mpiref_spec_model::Symptom as Departure;
use std::fs;
use std::time::{Duration, Instant};

/// How fast a reproducer without optimization checks its buffers, at the least.
const CHECKED_BYTES_A_SECOND: u64 = 4 << 20;
/// The bytes of a reproducer's output that are searched for its complaint.
const OUTPUT: u64 = 1 << 20;
/// How long a short program gets under the library's own launcher. It has no alarm unless it is to
/// hang, and the long form takes its place if it does not end.
const HASTE: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Short,
    Long,
}

/// How a reproducer's run went.
struct Ending {
    output: String,
    /// The launcher ended by itself, and not with success.
    has_failed: bool,
    took: Duration,
}

impl Target {
    /// Whether it fails in the way that `ruling` did.
    pub(super) fn reproduces(&self, ruling: &Ruling, source: &Source, form: Form) -> Result<bool> {
        // This is for a launcher that does not end, and for a program that hangs with no alarm.
        let limit = match form {
            Form::Short if self.setup.concurrency > 1 => HASTE.max(self.setup.timeout),
            Form::Short | Form::Long => self.setup.startup_limit(ruling.case.ranks()),
        };
        let checking = Duration::from_secs(ruling.case.bytes / CHECKED_BYTES_A_SECOND);
        let Ending {
            output,
            has_failed,
            took,
        } = self.run_reproducer(ruling, source, limit + checking)?;
        if form == Form::Long {
            // A library that ends the job itself leaves the program no time to complain.
            let was_fatal = ruling.result.verdict == mpiref_reports::Verdict::Crash;
            return Ok(output.contains("expected") || was_fatal && has_failed);
        }
        Ok(match ruling.symptom {
            Some(Symptom::Crash | Symptom::Judged(Departure::Error)) => has_failed,
            Some(Symptom::Hang) => has_failed && took.as_secs() >= PATIENCE_WITH_A_HANG,
            _ => has_failed && output.contains(COMPLAINT),
        })
    }

    fn run_reproducer(&self, ruling: &Ruling, source: &Source, limit: Duration) -> Result<Ending> {
        let case = &ruling.case;
        let directory = self.setup.directory()?;
        let dir = directory.path();
        let files = tempfile::tempdir_in(self.setup.io_dir())?;
        let program = dir.join("repro");
        fs::write(dir.join("repro.c"), &source.code)?;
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
        let start = Instant::now();
        let status = loop {
            interrupt::check()?;
            match process.wait(Duration::from_millis(50)) {
                None if start.elapsed() < limit => {}
                status => break status,
            }
        };
        Ok(Ending {
            output: process.output(OUTPUT),
            has_failed: status.is_some_and(|status| !status.success()),
            took: start.elapsed(),
        })
    }
}
