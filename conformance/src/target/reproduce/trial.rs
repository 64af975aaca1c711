//! Compiles a reproducer with the library that failed, and runs it there.

use crate::interrupt;
use crate::target::standalone::{Ending, Standalone};
use crate::target::{Ruling, Symptom, Target, reports};
use anyhow::{Context, Result};
use mpiref_repro::{COMPLAINT, PATIENCE_WITH_A_HANG, Source};
use mpiref_spec_model::Symptom as Departure;
use std::fs;
use std::time::Duration;

/// How fast a reproducer without optimization checks its buffers, at the least.
const CHECKED_BYTES_A_SECOND: u64 = 4 << 20;
/// How long a short program gets under the library's own launcher. It has no alarm unless it is to
/// hang, and the long form takes its place if it does not end.
const HASTE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Short,
    Long,
}

impl Target {
    /// How long to wait for a launcher that does not end, or a program that hangs with no alarm.
    pub(super) fn patience_with(&self, ruling: &Ruling, form: Form) -> Duration {
        match form {
            Form::Short if self.setup.concurrency > 1 => HASTE.max(self.setup.timeout),
            Form::Short | Form::Long => self.setup.startup_limit(ruling.case.ranks()),
        }
    }

    /// Whether it fails in the way that `ruling` did, within `limit`.
    pub(super) fn reproduces(
        &self,
        ruling: &Ruling,
        source: &Source,
        form: Form,
        limit: Duration,
    ) -> Result<bool> {
        let checking = Duration::from_secs(ruling.case.bytes / CHECKED_BYTES_A_SECOND);
        let Ending {
            status,
            output,
            took,
        } = self.run_reproducer(ruling, source, limit + checking)?;
        if let Some(report) = ruling.tool_report() {
            return Ok(reports::is_repeated_in(report, &ruling.result, &output));
        }
        let has_failed = status.is_some_and(|status| !status.success());
        // In Fortran both forms leave errors to the library's fatal handler.
        if form == Form::Long && !self.way().binding.is_fortran() {
            // A library that ends the job itself leaves the program no time to complain.
            let was_fatal = ruling.result.verdict == mpiref_reports::Verdict::Crash;
            return Ok(output.contains("expected") || was_fatal && has_failed);
        }
        Ok(match ruling.symptom {
            Some(Symptom::Crash | Symptom::Judged(Departure::Error)) => has_failed,
            // What threads do to each other's data ends in a hang one time, and in a crash the next.
            Some(Symptom::Hang) if source.flags.contains(&"-pthread") => has_failed,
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
        let file = program.with_extension(self.way().binding.ending());
        fs::write(&file, &source.code)?;
        let mut flags = source.flags.clone();
        flags.extend(self.setup.build.flags.iter().map(String::as_str));
        let compiled = (self.setup.program_compiler()).compile(&flags, &file, &program);
        interrupt::check()?;
        compiled.context("the reproducer does not compile")?;
        let mut environment = self.making_fatal(ruling);
        if self.setup.may_nap_in(case) {
            environment.insert("MPIREF_NAPS".into(), "1".into());
        }
        self.run_standalone(Standalone {
            program: &program,
            arguments: &[],
            ranks: case.ranks(),
            environment,
            is_foreign: false,
            dir,
            working_dir: files.path(),
            limit,
        })
    }
}
