//! One execution of a program on the library.

use crate::choices::{Chooser, Plan};
use crate::disk::Files;
use crate::job::Job;
use crate::processes::Processes;
use crate::program::{Program, Streams, Timing};
use crate::{Mirror, Sites};
use anyhow::{Result, bail, ensure};
use mpiref_spec_model::Settings;
use mpiref_spec_model::live::{self, Behavior, End, Ending, Recording, Report};
use std::ffi::OsStr;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

pub struct Execution {
    pub report: Report,
    /// Whether any rank has called MPI.
    pub has_called: bool,
    pub recording: Option<Recording>,
}

impl Execution {
    /// Refuses an execution in which the program has not even been loaded. The dynamic loader and
    /// the shell exit with these statuses then.
    pub fn require_start(&self) -> Result<()> {
        let is_unstarted = matches!(
            self.report.end,
            End::Failed {
                ending: Ending::Exit(126 | 127),
                ..
            }
        );
        ensure!(
            self.has_called || !is_unstarted,
            "the program does not start"
        );
        Ok(())
    }
}

/// The file of a program. As with `mpiexec`, a name that is not on the `PATH` may be in the working
/// directory.
pub fn locate(name: &OsStr) -> Result<PathBuf> {
    let found = which::which(name).or_else(|_| which::which(Path::new(".").join(name)));
    match found {
        Ok(path) => Ok(std::path::absolute(path)?),
        Err(_) if Path::new(name).is_file() => {
            bail!("cannot run {}: it is not executable", name.display())
        }
        Err(_) => bail!("cannot run {}: there is no such program", name.display()),
    }
}

pub(crate) fn run(
    program: &Program,
    streams: &Streams,
    chooser: &mut Chooser,
    plan: &Plan,
    files: &Files,
    sites: &mut Sites,
) -> Result<Execution> {
    let (job, sockets) = Job::start(program, streams)?;
    let mut processes = Processes::new(job, sockets, sites, program.timing)?;
    let (report, recording) = live::execute(
        &mut processes,
        files,
        program.settings,
        plan.behavior,
        chooser,
        program.is_recorded,
    );
    Ok(Execution {
        report,
        has_called: processes.has_called(),
        recording,
    })
}

/// Runs a program as `mpiexec` would.
pub fn execute(program: &Program, plan: &Plan, sites: &mut Sites) -> Result<Execution> {
    // What was explored with some options left out has to be replayed so.
    let mut chooser = Chooser::new(
        plan,
        plan.deviations.as_ref().is_some_and(|it| !it.0.is_empty()),
    );
    run(
        program,
        &Streams::Inherited,
        &mut chooser,
        plan,
        &Files::default(),
        sites,
    )
}

/// Runs a program once, with each first option, where it changes no file of the user's and prints
/// nothing.
pub fn rehearse(program: &Program, sites: &mut Sites) -> Result<Execution> {
    let mirror = Mirror::new()?;
    let streams = Streams::Captured {
        output: &tempfile::tempfile()?,
        directory: &mirror.directory,
    };
    let plan = Plan::first_options(Behavior::Patient);
    let files = Files::undone_outside(&mirror.root());
    let mut chooser = Chooser::new(&plan, false);
    let mut execution = run(program, &streams, &mut chooser, &plan, &files, sites)?;
    mirror.restore_names(&mut execution.report);
    Ok(execution)
}

/// Answers the calls of a process that has started without `mpiexec`, and so is the only rank.
pub fn serve(
    socket: UnixStream,
    settings: &Settings,
    timing: &Timing,
    plan: &Plan,
    sites: &mut Sites,
    tell: impl FnOnce(&Report, &mut Sites),
) -> Result<()> {
    let mut processes = Processes::new(Job::default(), vec![socket], sites, timing)?;
    let mut chooser = Chooser::new(plan, false);
    let (report, _) = live::execute(
        &mut processes,
        &Files::default(),
        settings,
        plan.behavior,
        &mut chooser,
        false,
    );
    // The process goes on waiting until the user has been told what is wrong.
    tell(&report, processes.sites());
    Ok(())
}
