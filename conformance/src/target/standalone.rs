//! Runs a program that is no worker, such as a reproducer or a user's own, until it ends.

use super::Target;
use super::launcher::{Environment, Ranks};
use super::leftovers::Leftovers;
use super::process::Process;
use crate::interrupt;
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

/// The bytes of its output that are kept.
const OUTPUT: u64 = 1 << 20;

pub(super) struct Standalone<'a> {
    pub program: &'a Path,
    pub arguments: &'a [OsString],
    pub ranks: u32,
    /// What it needs set, besides what the library does.
    pub environment: Environment,
    /// It was not linked with what an instrumented library needs.
    pub is_foreign: bool,
    /// A directory for this job alone, and the one that the ranks start in.
    pub dir: &'a Path,
    pub working_dir: &'a Path,
    pub limit: Duration,
}

pub(super) struct Ending {
    /// That of the launcher, unless it was still running at the limit.
    pub status: Option<ExitStatus>,
    pub output: String,
    pub took: Duration,
}

impl Target {
    pub(super) fn run_standalone(&self, job: Standalone) -> Result<Ending> {
        let mut environment = self.environment.clone();
        environment.extend(self.setup.confinement(&self.environment));
        environment.extend(job.environment);
        let environment = self.setup.prepared(&environment);
        let build = &self.setup.build;
        let needed = job.is_foreign.then(|| build.needed_first());
        let mut command = self.setup.command(&Ranks {
            count: job.ranks,
            crowded: true,
            environment: &environment,
            dir: job.dir,
            preload: &self.setup.plain_preload,
            ahead: build.is_instrumented().then(|| needed.unwrap_or_default()),
            program: job.program,
        });
        command.args(job.arguments).current_dir(job.working_dir);
        let _leftovers = Leftovers::new(job.dir);
        let process = Process::start(command, &job.dir.join("log"))?;
        // In this order, the launcher gets to end its ranks first.
        let _session = process.session();
        let mut process = process;
        let start = Instant::now();
        let status = loop {
            interrupt::check()?;
            match process.wait(Duration::from_millis(50)) {
                None if start.elapsed() < job.limit => {}
                status => break status,
            }
        };
        Ok(Ending {
            status,
            output: process.output(OUTPUT),
            took: start.elapsed(),
        })
    }
}
