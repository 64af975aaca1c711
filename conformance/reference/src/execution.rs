//! One execution of a program on the library.

use crate::choices::{Chooser, Plan};
use crate::disk::Files;
use crate::job::Job;
use crate::processes::Processes;
use crate::{Mirror, Prefix, Sites};
use anyhow::{Result, bail, ensure};
use mpiref_spec_model::Settings;
use mpiref_spec_model::live::{self, Behavior, End, Ending, Recording, Report};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone)]
pub struct Program<'a> {
    /// The command of each rank.
    pub words: Vec<OsString>,
    pub ranks: usize,
    pub prefix: &'a Prefix,
    pub settings: &'a Settings,
    pub timing: &'a Timing,
    /// Its calls are kept, to be written as a scenario.
    pub is_recorded: bool,
}

pub struct Timing {
    /// How long a rank may stay in its own code before the others get their turns.
    pub turn: Duration,
    /// How long, before a choice is made without it.
    pub patience: Duration,
    /// The limits on a time without any call, and on the whole execution.
    pub silence: Option<Duration>,
    pub whole: Option<Duration>,
    pub is_interrupted: fn() -> bool,
}

pub enum Streams<'a> {
    /// Those of mpiref, with its standard input for rank 0.
    Inherited,
    /// The ranks get no input, print to a file, and run in a directory.
    Captured {
        output: &'a File,
        directory: &'a Path,
    },
}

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
