//! What all launches of one library share: its shim, its launcher and their directories.

use super::asides::Asides;
use super::case::Job;
use super::launch::Launch;
use super::launcher::{Environment, Launcher, Ranks};
use super::preload::Preload;
use super::seats::Seats;
use super::symbols::Symbols;
use super::trials::Trials;
use super::turns::{Turns, UNPOISONED};
use super::{Case, Options, POLICY, Target, Way, cpus};
use crate::library::{Build, Compiler, Family, Identity, Installation};
use crate::{interrupt, output};
use anyhow::{Context, Result, ensure};
use mpiref_shim::Binding;
use mpiref_worker::protocol::{self, Description, Variable};
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{env, fs};
use tempfile::TempDir;

/// The launches that run side by side for each core, since a launch is mostly waiting, and in all.
const LAUNCHES_A_CORE: usize = 6;
const MOST_LAUNCHES: usize = 64;
/// The longest `TMPDIR` that leaves a library room for the paths of its sockets.
const LONGEST_TMPDIR: usize = 47;

pub(super) struct Setup {
    pub installation: Installation,
    pub way: Way,
    /// That of C, with the standard ABI if that is the binding.
    pub compiler: Compiler,
    /// For a Fortran binding.
    pub mpifort: Option<Compiler>,
    pub launcher: Launcher,
    pub description: Description,
    pub identity: Identity,
    pub build: Build,
    pub asides: Asides,
    pub timeout: Duration,
    pub has_wrapper: bool,
    /// `--no-shortcuts` was not given.
    pub takes_shortcuts: bool,
    /// How many launches may run side by side. A user's launcher may not allow two.
    pub concurrency: usize,
    worker: PathBuf,
    shim: PathBuf,
    /// Whether the library needs the launcher's confinement, once a launch has told.
    confined: OnceLock<bool>,
    /// The optional datatypes that it does not support, once a launch has told.
    pub sizeless: OnceLock<String>,
    /// Launchers on their way out.
    leaving: Mutex<Vec<JoinHandle<()>>>,
    /// For the launches that confirm a failure.
    pub turns: Turns,
    pub seats: Seats,
    /// `reference`, once there has been a failure to try on it.
    pub control: Mutex<Option<Target>>,
    options: Options,
    /// The same library in other ways, once there has been a failure to try in them.
    variants: Mutex<HashMap<Way, Arc<Setup>>>,
    pub symbols: Mutex<Symbols>,
    pub trials: Trials,
    poisoning: Preload,
    pub plain_preload: Preload,
    tools: Preload,
    is_private: bool,
    work: TempDir,
    io: Option<TempDir>,
}

/// How long to wait for a call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// As [`Pace::Brisk`], and a short standstill is enough.
    Hasty,
    /// A share of the timeout, so a hang is only a suspicion.
    Brisk,
    /// As [`Pace::Patient`], for programs that are known to fail: a long standstill is enough.
    Expectant,
    /// The whole timeout.
    Patient,
}

impl Pace {
    /// Whether a failure is to be reported as it is seen, and so needs its stacks and its output.
    pub(super) fn is_thorough(self) -> bool {
        matches!(self, Pace::Expectant | Pace::Patient)
    }

    /// How many naps of each rank, with nothing else going on, are taken for a hang.
    pub(super) fn standstill(self) -> Option<u32> {
        match self {
            Pace::Hasty => Some(POLICY.short_standstill),
            Pace::Expectant => Some(POLICY.long_standstill),
            Pace::Brisk | Pace::Patient => None,
        }
    }
}

/// How the ranks of a launch get on with the cores.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Room {
    Ample,
    /// They are short of cores, and have to yield.
    Crowded,
}

/// The time that a program is given for its data.
fn moving(case: &Case) -> Duration {
    Duration::from_secs_f64(case.bytes as f64 / POLICY.bytes_a_second as f64)
}

fn temporary_in(parent: &Path) -> Result<TempDir> {
    let make = || {
        fs::create_dir_all(parent)?;
        tempfile::Builder::new()
            .prefix("mpiref-")
            .tempdir_in(std::path::absolute(parent)?)
    };
    make().with_context(|| format!("cannot make a directory in {}", parent.display()))
}

/// Asks the library a question in a process of its own, without a launcher.
fn inquire<T: DeserializeOwned>(
    shim: &Path,
    compiler: &Compiler,
    build: &Build,
    flags: &[&str],
) -> Result<T> {
    let mut command = Command::new(env::current_exe()?);
    command
        .arg("worker")
        .arg(shim)
        .args(flags)
        // Or UCX spins for most of a second as it is loaded; see the launcher's comforts.
        .env("UCX_MEM_EVENTS", "no")
        .envs(compiler.environment.iter().cloned());
    if build.is_instrumented() {
        let mut preloads = build.needed_first();
        preloads.extend(compiler.variable("LD_PRELOAD"));
        command.env("LD_PRELOAD", preloads.join(" "));
        command.envs(build.options(|name| compiler.variable(name)));
        // A leak is no reason to go without the answer.
        command.env("LSAN_OPTIONS", "detect_leaks=0");
    }
    let done = command
        .stdin(Stdio::null())
        .output()
        .context("cannot start a worker")?;
    let complaint = String::from_utf8_lossy(&done.stderr);
    ensure!(
        done.status.success(),
        "the library does not load ({})\n{complaint}",
        done.status
    );
    let said = String::from_utf8_lossy(&done.stdout);
    let answer = said
        .lines()
        .rev()
        .find_map(|line| serde_json::from_str(line).ok());
    answer.context("the worker gave no answer")
}

impl Setup {
    pub(super) fn new(library: &Installation, options: &Options, way: Way) -> Result<Self> {
        let work = temporary_in(&options.work_dir.clone().unwrap_or_else(env::temp_dir))?;
        let wrapper = library.wrapper(way.binding)?;
        let (mpicc, mpifort) = if way.binding.is_fortran() {
            let mpifort = Compiler::for_fortran(&wrapper, &options.env)?;
            (library.wrapper(Binding::C)?, Some(mpifort))
        } else {
            (wrapper, None)
        };
        let compiler = Compiler::new(&mpicc, &options.env);
        let shim = compiler.shim(work.path(), way.binding, mpifort.as_ref())?;
        let build = Build::of(&shim, &compiler)?;
        let is_valgrind = |word: &String| Path::new(word).ends_with("valgrind");
        ensure!(
            !(build.address
                && options
                    .wrapper
                    .iter()
                    .flat_map(|it| &it.words)
                    .any(is_valgrind)),
            "it is built with AddressSanitizer, which does not run under valgrind"
        );
        let description: Description = inquire(&shim, &compiler, &build, &[])?;
        let identity = Identity::of(&description.version);
        let mut worker = env::current_exe()?;
        if options.work_dir.is_some() {
            // Other hosts need nothing but the library and this directory.
            let copy = work.path().join("mpiref");
            fs::copy(&worker, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
            worker = copy;
        }
        let has_wrapper = options.wrapper.is_some();
        let launcher = Launcher::new(library, &identity, &build, options, work.path())?;
        let concurrency = if launcher.is_ours && !has_wrapper {
            (LAUNCHES_A_CORE * cpus() as usize).min(MOST_LAUNCHES)
        } else {
            1
        };
        Ok(Setup {
            installation: library.clone(),
            launcher,
            concurrency,
            turns: Turns::new(concurrency),
            seats: Seats::new(),
            sizeless: OnceLock::new(),
            trials: Trials::default(),
            poisoning: Preload::for_workers(work.path()),
            plain_preload: Preload::without_poison(work.path()),
            tools: Preload::for_tools(work.path()),
            asides: Asides::default(),
            build,
            takes_shortcuts: !options.no_shortcuts,
            timeout: options.timeout.unwrap_or(if has_wrapper {
                POLICY.timeout_with_wrapper
            } else {
                POLICY.timeout
            }),
            confined: OnceLock::new(),
            leaving: Mutex::default(),
            control: Mutex::default(),
            options: options.clone(),
            variants: Mutex::default(),
            way,
            mpifort,
            symbols: Mutex::default(),
            is_private: options.work_dir.is_none(),
            io: options.io_dir.as_deref().map(temporary_in).transpose()?,
            compiler,
            description,
            identity,
            has_wrapper,
            worker,
            shim,
            work,
        })
    }

    pub(super) fn variant(&self, way: Way) -> Result<Arc<Setup>> {
        let mut variants = self.variants.lock().expect(UNPOISONED);
        if let Some(known) = variants.get(&way) {
            return Ok(known.clone());
        }
        let mut setup = Setup::new(&self.installation, &self.options, way)?;
        setup.confined = self.confined.clone();
        Ok(variants.entry(way).or_insert(Arc::new(setup)).clone())
    }

    /// What compiles a program of its binding.
    pub(super) fn program_compiler(&self) -> &Compiler {
        self.mpifort.as_ref().unwrap_or(&self.compiler)
    }

    /// The library's control variables.
    pub(super) fn variables(&self) -> Result<Vec<Variable>> {
        inquire(&self.shim, &self.compiler, &self.build, &["--variables"])
    }

    /// The worker and the shim, as the kernel names them.
    pub(super) fn own_files(&self) -> [PathBuf; 2] {
        [&self.worker, &self.shim].map(|path| fs::canonicalize(path).unwrap_or(path.clone()))
    }

    /// Whether a tool may have something to say of its ranks.
    pub(super) fn is_watched(&self) -> bool {
        self.build.is_instrumented() || self.has_wrapper
    }

    /// Whether each of its ranks has a process that keeps gcov's counts. Valgrind would end a rank
    /// that starts one.
    pub(super) fn has_keepers(&self) -> bool {
        self.build.lines && !self.has_wrapper
    }

    /// The file through which all its launches are told the known edges.
    pub(super) fn edges_file(&self) -> PathBuf {
        protocol::edges_file(&self.work.path().join("launch"))
    }

    /// `environment`, with what the library's sanitizers need.
    pub(super) fn prepared(&self, environment: &Environment) -> Environment {
        let theirs = |name: &str| environment.get(name).cloned().or(env::var(name).ok());
        let mut prepared = environment.clone();
        prepared.extend(self.build.options(theirs));
        let patcher = "OMPI_MCA_memory";
        // It rewrites the functions that AddressSanitizer intercepts.
        if self.build.address
            && self.identity.family == Family::OpenMpi
            && theirs(patcher).is_none()
        {
            prepared.insert(patcher.into(), "^patcher".into());
        }
        prepared
    }

    /// What a worker loads before all else. The hooks among the tools have to precede the runtimes.
    fn ahead_of_workers(&self) -> Result<Option<Vec<String>>> {
        if !self.is_watched() {
            return Ok(None);
        }
        let tools = self.tools.entry().map(String::from);
        ensure!(
            tools.is_some() || !(self.build.address || self.build.undefined),
            "a sanitizer's reports would go unnoticed"
        );
        Ok(Some(
            tools.into_iter().chain(self.build.needed_first()).collect(),
        ))
    }

    pub(super) fn directory(&self) -> Result<TempDir> {
        let made = tempfile::Builder::new()
            .prefix("")
            .tempdir_in(self.work.path());
        made.with_context(|| format!("cannot make a directory in {}", self.work.path().display()))
    }

    /// Whether files go to a file system of the user's choice, which may be a remote one.
    pub(super) fn has_chosen_io_dir(&self) -> bool {
        self.io.is_some() || !self.is_private
    }

    pub(super) fn io_dir(&self) -> &Path {
        self.io.as_ref().unwrap_or(&self.work).path()
    }

    /// A directory as the user knows it: without the temporary one that mpiref has made in it.
    pub(super) fn as_named<'a>(&self, dir: &'a Path) -> &'a Path {
        dir.parent().filter(|_| dir == self.io_dir()).unwrap_or(dir)
    }

    /// How long a program may go without a call returning.
    pub(super) fn limit(&self, case: &Case, pace: Pace) -> Duration {
        let base = if pace.is_thorough() {
            self.timeout
        } else {
            self.timeout / POLICY.first_pass_divisor
        };
        let crowding = (case.ranks() * self.way.threads / (POLICY.ranks_a_core * cpus())).max(1);
        base * crowding + moving(case)
    }

    /// How long a rank waits in one call before it naps.
    pub(super) fn naps_after(&self, job: &Job, pace: Pace) -> Option<Duration> {
        let case = &job.case;
        let divisor = match (job.hold, pace) {
            (Some(_), Pace::Hasty) => POLICY.hold_nap_divisor,
            (None, Pace::Hasty) => POLICY.first_pass_nap_divisor,
            _ => POLICY.nap_divisor,
        };
        (self.may_nap_in(case)).then(|| self.timeout / divisor + moving(case))
    }

    /// Not where a call may take very many steps, or wait for something other than the ranks of
    /// this host, or hold a lock that another thread needs.
    pub(super) fn may_nap_in(&self, case: &Case) -> bool {
        self.may_nap()
            && case.ranks() <= POLICY.napping_ranks
            && !(case.does_io() && (self.has_chosen_io_dir() || case.gives_hints()))
    }

    fn may_nap(&self) -> bool {
        self.takes_shortcuts && self.concurrency > 1 && self.way.threads == 1
    }

    pub(super) fn startup_limit(&self, ranks: u32) -> Duration {
        if self.launcher.is_ours {
            self.timeout.max(POLICY.startup) + Duration::from_secs(ranks.into())
        } else {
            self.timeout.max(POLICY.queued_startup)
        }
    }

    /// What has to be set besides `environment` for the library to start here.
    pub(super) fn confinement(&self, environment: &Environment) -> Environment {
        self.confinement_if(self.confined.get() == Some(&true), environment)
    }

    fn confinement_if(&self, confined: bool, environment: &Environment) -> Environment {
        let is_free =
            |name: &str| confined && env::var_os(name).is_none() && !environment.contains_key(name);
        let settings = self
            .launcher
            .confinement()
            .iter()
            .filter(|(name, _)| is_free(name));
        settings
            .map(|&(name, value)| (name.into(), value.into()))
            .collect()
    }

    /// Starts the ranks, with the library's temporary files in their directory.
    pub(super) fn command(&self, ranks: &Ranks) -> Command {
        let mut command = self.launcher.command(ranks);
        let compilers = self
            .compiler
            .environment
            .iter()
            .filter(|(name, _)| name == "I_MPI_ROOT");
        command.envs(compilers.cloned());
        // A shared file system is no place for a socket.
        if self.is_private
            && ranks.dir.as_os_str().len() <= LONGEST_TMPDIR
            && !ranks.environment.contains_key("TMPDIR")
        {
            command.env("TMPDIR", ranks.dir);
        }
        command
    }

    pub(super) fn launch(
        self: &Arc<Self>,
        ranks: u32,
        environment: &Environment,
        room: Room,
    ) -> Result<Launch> {
        let crowded = room == Room::Crowded;
        let ahead = self.ahead_of_workers()?;
        let preload = if self.has_wrapper || self.build.address {
            &self.plain_preload
        } else {
            &self.poisoning
        };
        let attempt = |confined| {
            interrupt::check()?;
            let mut environment = self.prepared(environment);
            environment.extend(self.confinement_if(confined, &environment));
            let launch = Launch::start(self, ranks, |dir| {
                let mut command = self.command(&Ranks {
                    count: ranks,
                    crowded,
                    environment: &environment,
                    dir,
                    preload,
                    ahead: ahead.clone(),
                    program: &self.worker,
                });
                command
                    .arg("worker")
                    .arg(&self.shim)
                    .arg(dir)
                    .arg(ranks.to_string())
                    .arg(self.way.threads.to_string());
                command.args(crowded.then_some("--crowded"));
                command.args(self.may_nap().then_some("--naps"));
                command
            })?;
            if self.confined.set(confined).is_ok() && confined {
                let settings = self.confinement(&Environment::new());
                let settings: Vec<_> = settings
                    .iter()
                    .map(|(name, value)| format!("{name}={value}"))
                    .collect();
                let Identity { family, release } = &self.identity;
                let name = family.name();
                output::note(format_args!(
                    "note: {name} {release} starts here only with {}",
                    settings.join(" ")
                ));
            }
            anyhow::Ok(launch)
        };
        let known = self.confined.get().copied();
        // The second attempt is confined, unless the library is known to start without that.
        let second = known.unwrap_or(true);
        attempt(known.unwrap_or(false)).or_else(|error| attempt(second).map_err(|_| error))
    }

    pub(super) fn in_background(&self, work: impl FnOnce() + Send + 'static) {
        let mut leaving = self.leaving.lock().expect(UNPOISONED);
        leaving.retain(|thread| !thread.is_finished());
        leaving.push(thread::spawn(work));
    }

    /// Waits until the launches that have been dropped are gone.
    pub(super) fn await_leaving(&self) {
        let leaving = std::mem::take(&mut *self.leaving.lock().expect(UNPOISONED));
        for thread in leaving {
            let _ = thread.join();
        }
    }
}

impl Drop for Setup {
    fn drop(&mut self) {
        self.await_leaving();
    }
}
