//! A library with its settings: give it cases, and get verdicts.
//!
//! [`Target::screen`] streams cases through launches that stay up, and [`Target::confirm`] runs
//! each finding again in a new one. Dropping a target ends its processes and removes its files.

mod abort;
mod asides;
mod case;
mod confirm;
mod contrast;
mod control;
mod cores;
mod depot;
mod edges;
mod files;
mod heap;
mod history;
mod keepers;
mod launch;
mod launcher;
mod leftovers;
mod options;
mod plan;
mod policy;
mod preload;
mod process;
mod program;
mod reports;
mod reproduce;
mod rounds;
mod ruling;
mod screen;
mod seats;
mod setup;
mod space;
mod spares;
mod stacks;
mod standalone;
mod standstill;
mod sweep;
mod symbols;
mod symptom;
mod trace;
mod trials;
mod turns;
mod way;

pub(crate) use case::{CHAPTERS, Case, program_of, without_size};
pub(crate) use cores::cpus;
pub(crate) use depot::Depot;
pub(crate) use edges::KnownEdges;
pub(crate) use options::{Options, duration};
pub(crate) use policy::POLICY;
pub(crate) use program::{Fate, Subject};
pub(crate) use reproduce::{reproducer_named, shell_line};
pub(crate) use ruling::{Ruling, rule_ref};
pub(crate) use sweep::Forced;
pub(crate) use symptom::{Mishap, Symptom};
pub(crate) use way::{Way, binding};

use crate::library::{Family, Installation};
use crate::{interrupt, output};
use anyhow::{Context, Result, ensure};
use cores::Cores;
use launcher::Environment;
use mpiref_reports::Library;
use mpiref_spec_model::Settings;
use mpiref_spec_model::procedures::Procedure;
use setup::{Room, Setup};
use spares::Spares;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(crate) struct Target {
    /// What a run file says of it.
    pub library: Library,
    /// It differs from another target only in I/O.
    pub only_io: bool,
    /// How long a hold watches for early returns.
    pub watch: Duration,
    /// Whether rulings keep what was observed.
    pub keep_observations: bool,
    /// Its cases are analyzed under another wording than `reference` has, so that is no control.
    pub is_hypothetical: bool,
    /// What is set for the launcher and the ranks, besides mpiref's own environment.
    environment: Environment,
    /// Its launches run with the C library's checks of the heap.
    checks_heap: bool,
    /// Its cases are known to end their launches.
    is_expectant: bool,
    /// The most cores that one of its launches can count on.
    share: u32,
    /// The first tries of its cases keep their ranks to that share.
    pub takes_lanes: bool,
    /// Where its ranks are kept for now, if not on all cores.
    cores: Option<Cores>,
    /// The launches that wait for more work, the longest idle first.
    waiting: Vec<screen::OpenLaunch>,
    /// Where it borrows one before it starts one.
    depot: Option<Arc<Depot>>,
    /// Its twins share them.
    spares: Arc<Spares>,
    setup: Arc<Setup>,
}

#[derive(Debug)]
struct Unstartable(String);

impl fmt::Display for Unstartable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cannot start {}", self.0)
    }
}

/// Whether an error is that a library does not start, perhaps for its settings.
pub(crate) fn is_unstartable(error: &anyhow::Error) -> bool {
    error.is::<Unstartable>()
}

/// For a sweep, which goes on with a warning when the library refuses one of its settings.
pub(crate) fn unless_unstartable(result: Result<()>) -> Result<()> {
    interrupt::check()?;
    match result {
        Err(error) if is_unstartable(&error) => output::note(format_args!("warning: {error:#}")),
        other => other?,
    }
    Ok(())
}

impl Target {
    pub(crate) fn open(installation: &Installation, options: &Options) -> Result<Self> {
        let setup = Setup::new(installation, options, options.way.on(installation)?)?;
        let mut environment: Environment = options.env.iter().cloned().collect();
        if let Some(behavior) = options
            .behavior
            .filter(|_| setup.identity.family == Family::Reference)
        {
            environment.insert("MPIREF_BEHAVIOR".into(), behavior.to_string());
        }
        let mut recorded = launcher::inherited();
        recorded.extend(environment.clone());
        let mut family = setup.identity.family.name().to_owned();
        if installation.romio {
            ensure!(
                setup.identity.family == Family::OpenMpi,
                "+romio is for Open MPI only"
            );
            let has_romio = setup
                .variables()?
                .iter()
                .any(|variable| variable.name.starts_with("io_romio"));
            ensure!(has_romio, "this Open MPI was built without ROMIO");
            // The component's name changes with ROMIO's release.
            environment.insert("OMPI_MCA_io".into(), "^ompio".into());
            family += "+romio";
        }
        let path = |path: &PathBuf| path.display().to_string();
        let mut library = Library {
            name: installation.name.clone(),
            family,
            release: setup.identity.release.clone(),
            version: setup.description.version.clone(),
            edition: setup.description.edition.to_string(),
            settings: mpiref_reports::Settings {
                environment: recorded,
                launcher: (options.launcher.iter())
                    .map(|launcher| &*launcher.text)
                    .collect(),
                launcher_arguments: options.launcher_arg.clone(),
                wrapper: options.wrapper.as_ref().map(|wrapper| wrapper.text.clone()),
                forced: None,
                work_dir: options.work_dir.as_ref().map(path),
                io_dir: options.io_dir.as_ref().map(path),
                timeout: (options.timeout).map(|it| humantime::format_duration(it).to_string()),
                no_shortcuts: options.no_shortcuts,
                instrumentation: setup.build.names(),
                ..Default::default()
            },
        };
        setup.way.describe(&mut library.settings);
        let setup = Arc::new(setup);
        let target = Target {
            spares: Spares::new(&setup, &environment),
            library,
            only_io: installation.romio,
            watch: POLICY.watch,
            keep_observations: false,
            is_hypothetical: false,
            environment,
            checks_heap: false,
            is_expectant: false,
            share: cpus(),
            takes_lanes: false,
            cores: None,
            waiting: Vec::new(),
            depot: None,
            setup,
        };
        // Only a launch tells which level of thread support a library has.
        if target.way().threads > 1 {
            target.launch(1)?;
        }
        Ok(target)
    }

    /// What to analyze scenarios under, so that they fit this library's C types.
    pub(crate) fn settings(&self) -> Settings {
        Settings {
            platform: self.setup.description.platform,
            ..Settings::default()
        }
    }

    /// A library is held to the edition that it claims.
    pub(crate) fn judging(&self) -> Settings {
        Settings {
            edition: self.setup.description.edition,
            ..self.settings()
        }
    }

    pub(crate) fn supports(&self, procedure: &Procedure) -> bool {
        self.setup
            .description
            .missing
            .binary_search(&procedure.id)
            .is_err()
    }

    /// Runs and judges cases, and confirms what is found.
    pub(crate) fn check(&mut self, cases: &[Case]) -> Result<Vec<Ruling>> {
        let mut rulings = self.screen(cases)?;
        for culprit in self.confirm(&mut rulings)? {
            if let Some(own) = rulings.iter_mut().find(|it| it.case.is(&culprit.case)) {
                *own = culprit;
            }
        }
        Ok(rulings)
    }

    /// A launch that competes with others for the cores.
    fn launch(&self, ranks: u32) -> Result<launch::Launch> {
        self.start(ranks, Room::Crowded, self.spares.is_eager())
    }

    fn start(&self, ranks: u32, room: Room, takes_spare: bool) -> Result<launch::Launch> {
        // A launch would inherit the thread's cores.
        if self.cores.is_some() {
            Cores::keep_thread_on(None);
        }
        let launch = if takes_spare && self.spares.suit(&self.environment) {
            self.spares.take((ranks, room))
        } else {
            self.setup.launch(ranks, &self.environment, room)
        };
        launch.with_context(|| Unstartable(self.library.label()))
    }

    /// From now on it keeps launches in reserve for all that its twins and it do. It begins with the
    /// sizes that a failure on so many ranks is shrunk to.
    pub(crate) fn expect_failures(&self, ranks: u32) {
        let kinds = (1..=ranks.min(4)).map(|ranks| (ranks, self.room(ranks)));
        self.spares.be_eager(kinds);
    }

    /// Puts what the library has needed in order to start among its settings.
    pub(crate) fn note_confinement(&mut self) {
        let needed = self.setup.confinement(&self.environment);
        self.library.settings.environment.extend(needed);
    }

    /// Fails if the library does not start on so many ranks.
    pub(crate) fn try_start(&self, ranks: u32) -> Result<()> {
        self.launch(ranks).map(drop)
    }

    /// The same library with the same settings, and launches of its own.
    pub(crate) fn twin(&self) -> Target {
        Target {
            library: self.library.clone(),
            environment: self.environment.clone(),
            takes_lanes: false,
            waiting: Vec::new(),
            depot: None,
            spares: self.spares.clone(),
            setup: self.setup.clone(),
            ..*self
        }
    }

    /// A twin for one share of a run, which competes with the others for the cores.
    pub(crate) fn for_share(&self, is_expectant: bool) -> Target {
        Target {
            is_expectant,
            spares: Spares::new(&self.setup, &self.environment),
            share: if self.is_side_by_side() {
                1
            } else {
                self.share
            },
            ..self.twin()
        }
    }

    pub(crate) fn for_scout(&self, depot: &Arc<Depot>) -> Target {
        Target {
            depot: Some(depot.clone()),
            ..self.twin()
        }
    }

    pub(crate) fn takes_shortcuts(&self) -> bool {
        self.setup.takes_shortcuts
    }

    /// Whether its launcher allows several launches at once.
    pub(crate) fn is_side_by_side(&self) -> bool {
        self.setup.concurrency > 1
    }

    fn may_have_lanes(&self) -> bool {
        self.takes_shortcuts() && self.is_side_by_side() && self.way().threads == 1
    }

    /// Divides the cores into lanes for this target and its twins, if several can run side by side.
    /// Gives how many there are, and the cores of each.
    pub(crate) fn divide(&mut self) -> (usize, usize) {
        let may_divide = self.may_have_lanes() && Cores::ours().is_some();
        let count = if !may_divide || self.library.settings.forced.is_some() {
            1
        } else {
            (cpus() / POLICY.cores_of_a_lane).clamp(cpus().min(POLICY.few_lanes), POLICY.lanes)
        };
        self.share = cpus() / count;
        (count as usize, self.share as usize)
    }

    /// Does `work` with its lane to itself, or with all cores if it takes no lanes.
    pub(crate) fn undisturbed<T>(&mut self, work: impl FnOnce(&mut Target) -> T) -> T {
        let setup = self.setup.clone();
        let seats = (setup.seats).take(if self.takes_lanes { self.share } else { cpus() });
        self.cores = seats.cores();
        // This thread takes turns with the ranks, and would else wake on the cores of another lane.
        Cores::keep_thread_on(self.cores);
        let result = work(self);
        self.cores = None;
        Cores::keep_thread_on(None);
        // Whoever gets the cores next goes on with the same ranks.
        if let Some(depot) = self.depot.clone() {
            depot.take_back(self);
        }
        result
    }

    /// Ends the launches that have run something, so that the next case gets a new one.
    pub(crate) fn forget(&mut self) {
        self.waiting.clear();
        self.depot = None;
    }

    /// Ends all launches.
    pub(crate) fn rest(&mut self) {
        self.forget();
        self.spares = Spares::new(&self.setup, &self.environment);
    }
}
