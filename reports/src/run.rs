//! The run file: what ran, where, and on which libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::recorded::{Match, RecordedFinding};
use crate::result::{Counts, ScenarioResult, Verdict};

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What one `mpiref run` or `mpiref fuzz` found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RunFile {
    /// The command that wrote the file.
    pub command: Command,
    /// The version of mpiref, and so of its suite.
    pub suite: String,
    /// The machine that mpiref ran on.
    pub host: Host,
    /// When the run began, in RFC 3339 form.
    #[serde(default, skip_serializing_if = "is_default")]
    pub started: Option<String>,
    /// The seeds of the generators.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seeds: Vec<u64>,
    /// The arguments that narrowed the run (paths, procedures, rules, chapters, ranks).
    /// Empty for the whole suite. The shard is not among them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub selection: Vec<String>,
    /// The shards that the file holds. Absent if the run was not split, or all are merged.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shards: Option<Shards>,
    /// False if the run was interrupted. The file then has what was finished.
    pub complete: bool,
    /// The scenarios by id: a path and a size (`collectives/gather/column@3`), or a
    /// content hash. For `fuzz`, only the shrunk scenario of each cause.
    pub scenarios: BTreeMap<String, Scenario>,
    /// One entry for each library with its settings. A sweep has one for each setting.
    pub libraries: Vec<LibraryRun>,
    /// The recorded findings that the results name, by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recorded_findings: BTreeMap<String, RecordedFinding>,
}

/// A command that writes run files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// Results are compared by scenario id.
    Run,
    /// Results are compared by cause.
    Fuzz,
}

impl Command {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Fuzz => "fuzz",
        }
    }
}

/// A machine.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Host {
    /// The host name.
    pub name: String,
    /// The operating system.
    pub os: String,
    /// The processor architecture.
    pub arch: String,
    /// The processors that the run could use.
    pub cpus: u32,
}

/// Which parts of a split run a file holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shards {
    /// Each K of `--shard K/N`, from 1.
    pub parts: BTreeSet<u32>,
    /// N.
    pub of: u32,
}

impl Shards {
    /// The shard `--shard part/of`.
    pub fn one(part: u32, of: u32) -> Self {
        Self {
            parts: BTreeSet::from([part]),
            of,
        }
    }
}

/// A scenario at one size.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Scenario {
    /// The first comment line.
    pub title: String,
    /// `collectives`, `topology`, `io` and so on.
    pub chapter: String,
    /// The procedures that it calls, with the one under test first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub procedures: Vec<String>,
    /// The ids of the rules that it covers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Vec<String>,
    /// The text of its `.mpi` file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: String,
    /// It tests a proposed change to the standard, so it never counts for or against a library.
    #[serde(default, skip_serializing_if = "is_default")]
    pub proposal: bool,
    /// A fault may show in only some of its tries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub may_race: bool,
}

/// One library with its settings, and its results.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LibraryRun {
    /// What was tested.
    pub library: Library,
    /// Results by scenario id. A scenario with no result did not run.
    /// For `fuzz`, one result for each cause.
    pub results: BTreeMap<String, ScenarioResult>,
    /// The totals of a `fuzz` run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fuzz: Option<FuzzTotals>,
}

/// An MPI library with its settings.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Library {
    /// What `--mpi` takes: a name from `mpiref libs`, or a path.
    pub name: String,
    /// `openmpi`, `mpich`, `mvapich`, `intelmpi` and so on.
    pub family: String,
    /// The release number, such as `4.1.4`.
    pub release: String,
    /// The whole answer of `MPI_Get_library_version`.
    pub version: String,
    /// The edition of the standard that it claims, such as `3.1`.
    pub edition: String,
    /// How it was run.
    #[serde(default)]
    pub settings: Settings,
}

/// What, besides the library, decides its behavior.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Settings {
    /// The binding of `--binding`, unless it is C: `abi`, `mpif.h`, `mpi` or `mpi_f08`.
    #[serde(skip_serializing_if = "is_default")]
    pub binding: Option<String>,
    /// The threads of `--threads`, unless there is one.
    #[serde(skip_serializing_if = "is_default")]
    pub threads: Option<u32>,
    /// The environment variables that were set for the library.
    #[serde(skip_serializing_if = "is_default")]
    pub environment: BTreeMap<String, String>,
    /// The launcher's command.
    #[serde(skip_serializing_if = "is_default")]
    pub launcher: String,
    /// Further arguments of the launcher.
    #[serde(skip_serializing_if = "is_default")]
    pub launcher_arguments: Vec<String>,
    /// The command around each worker, such as valgrind.
    #[serde(skip_serializing_if = "is_default")]
    pub wrapper: Option<String>,
    /// The setting that a sweep forced, such as `coll_tuned_bcast_algorithm=3`.
    #[serde(skip_serializing_if = "is_default")]
    pub forced: Option<String>,
    /// The directory of `--work-dir`.
    #[serde(skip_serializing_if = "is_default")]
    pub work_dir: Option<String>,
    /// The directory of `--io-dir`.
    #[serde(skip_serializing_if = "is_default")]
    pub io_dir: Option<String>,
    /// The time of `--timeout`, such as `30s`.
    #[serde(skip_serializing_if = "is_default")]
    pub timeout: Option<String>,
    /// `--no-shortcuts` turned off the runner's devices for speed.
    #[serde(skip_serializing_if = "is_default")]
    pub no_shortcuts: bool,
    /// What the library was found to be built with: `AddressSanitizer`,
    /// `UndefinedBehaviorSanitizer`, `edge coverage` and `gcov`.
    #[serde(skip_serializing_if = "is_default")]
    pub instrumentation: Vec<String>,
}

/// What a `fuzz` run keeps of the programs that it does not list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FuzzTotals {
    /// The number of programs with each verdict.
    pub programs: Counts,
    /// The time taken, in seconds.
    pub seconds: f64,
    /// What the programs reached.
    pub coverage: Coverage,
    /// The known causes that the generators avoided.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steered_around: BTreeSet<String>,
    /// How many of the failures each recorded finding explains.
    #[serde(default, skip_serializing_if = "is_default")]
    pub explained: BTreeMap<String, u64>,
    /// How many of those also had one of the finding's symptoms, on a release that has it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recognized: BTreeMap<String, u64>,
    /// If the library's edges have guided the hunt. With a sweep, it is that of all settings, and
    /// stands with the defaults.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guidance: Option<Guidance>,
}

/// What edge coverage has done for a hunt. A merged file has the most of any of its parts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Guidance {
    /// The edges that passing programs have reached.
    pub edges: u64,
    /// The programs that were kept for reaching new ones, those of the corpus included.
    pub kept: u64,
    /// The files that were added to the corpus.
    pub saved: u64,
}

/// The number of programs that reached each thing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Coverage {
    /// By procedure name.
    pub procedures: BTreeMap<String, u64>,
    /// By rule id.
    pub rules: BTreeMap<String, u64>,
    /// By feature of the generators.
    pub features: BTreeMap<String, u64>,
}

impl Settings {
    /// Whether results under the two are of the same test of a library.
    pub(crate) fn is_same_test(&self, other: &Settings) -> bool {
        (&self.binding, self.threads, &self.forced)
            == (&other.binding, other.threads, &other.forced)
    }
}

impl Library {
    /// The name for people: `openmpi 4.1.4`, with a binding and threads in parentheses, and a forced
    /// setting in brackets.
    pub fn label(&self) -> String {
        let name = if self.is_path() {
            &self.family
        } else {
            &self.name
        };
        let mut label = name.clone();
        if !name.contains(&self.release) {
            label = format!("{label} {}", self.release);
        }
        let threads = self
            .settings
            .threads
            .map(|count| format!("{count} threads"));
        let way: Vec<_> = self
            .settings
            .binding
            .iter()
            .cloned()
            .chain(threads)
            .collect();
        if !way.is_empty() {
            label = format!("{label} ({})", way.join(", "));
        }
        match &self.settings.forced {
            Some(forced) => format!("{label} [{forced}]"),
            None => label,
        }
    }

    /// A path differs from one machine or job to the next, so it does not identify a library.
    pub(crate) fn is_path(&self) -> bool {
        self.name.contains('/')
    }
}

impl LibraryRun {
    /// A library with no results yet.
    pub fn new(library: Library) -> Self {
        Self {
            library,
            ..Self::default()
        }
    }
}

impl RunFile {
    /// An empty run, incomplete until the caller says otherwise.
    pub fn new(command: Command, suite: impl Into<String>, host: Host) -> Self {
        Self {
            command,
            suite: suite.into(),
            host,
            started: None,
            seeds: Vec::new(),
            selection: Vec::new(),
            shards: None,
            complete: false,
            scenarios: BTreeMap::new(),
            libraries: Vec::new(),
            recorded_findings: BTreeMap::new(),
        }
    }

    /// Its libraries. A run that stopped before the first still has to show in a report, as
    /// incomplete, so it gets a stand-in.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &LibraryRun> {
        static NO_LIBRARY: LazyLock<LibraryRun> = LazyLock::new(|| {
            LibraryRun::new(Library {
                name: "no library".into(),
                ..Library::default()
            })
        });
        let stand_in = self.libraries.is_empty().then(|| &*NO_LIBRARY);
        self.libraries.iter().chain(stand_in)
    }

    /// The recorded finding that a result is, or resembles.
    pub(crate) fn record_of<'a>(
        &'a self,
        result: &'a ScenarioResult,
    ) -> Option<(&'a Match, &'a RecordedFinding)> {
        let tie = result.recorded.as_ref()?;
        Some((tie, self.recorded_findings.get(&tie.finding)?))
    }

    /// Whether some library failed, crashed or hung on a scenario that is not a proposal.
    pub fn has_findings(&self) -> bool {
        self.libraries
            .iter()
            .any(|library| self.findings(library).next().is_some())
    }

    /// Whether any verdict says something about a library's conformance.
    pub fn judged_anything(&self) -> bool {
        self.libraries
            .iter()
            .any(|library| self.counts(library).judged() > 0)
    }

    /// The library's verdicts, without proposals. For `fuzz`, those of all its programs.
    pub fn counts(&self, library: &LibraryRun) -> Counts {
        match &library.fuzz {
            Some(totals) => totals.programs.clone(),
            None => self
                .counted(library)
                .map(|(_, result)| result.verdict)
                .collect(),
        }
    }

    /// The library's failures, crashes and hangs by scenario id, without proposals.
    pub fn findings<'a>(
        &'a self,
        library: &'a LibraryRun,
    ) -> impl Iterator<Item = (&'a str, &'a ScenarioResult)> {
        self.counted(library)
            .filter(|(_, result)| result.verdict.is_finding())
    }

    /// The correct programs that could not be judged.
    pub(crate) fn inconclusive<'a>(
        &'a self,
        library: &'a LibraryRun,
    ) -> impl Iterator<Item = (&'a str, &'a ScenarioResult)> {
        self.counted(library).filter(|(_, result)| {
            result.verdict == Verdict::Inconclusive && result.ending.is_none()
        })
    }

    /// The results that count for or against the library.
    pub(crate) fn counted<'a>(
        &'a self,
        library: &'a LibraryRun,
    ) -> impl Iterator<Item = (&'a str, &'a ScenarioResult)> {
        let results = library
            .results
            .iter()
            .map(|(id, result)| (id.as_str(), result));
        results.filter(|(id, _)| !self.is_proposal(id))
    }

    /// The results that count, by what two runs have in common: the scenario id for
    /// `run`, the cause for `fuzz`. Each comes with its scenario id.
    pub(crate) fn keyed<'a>(
        &'a self,
        library: &'a LibraryRun,
    ) -> BTreeMap<String, (&'a str, &'a ScenarioResult)> {
        match self.command {
            Command::Run => self
                .counted(library)
                .map(|row| (row.0.to_owned(), row))
                .collect(),
            Command::Fuzz => self
                .findings(library)
                .map(|row| (row.1.cause(), row))
                .collect(),
        }
    }

    /// The text of a scenario that has a result.
    pub(crate) fn source(&self, id: &str) -> &str {
        let scenario = self.scenarios.get(id);
        scenario.map_or("", |scenario| &scenario.source)
    }

    pub(crate) fn is_proposal(&self, id: &str) -> bool {
        self.scenarios
            .get(id)
            .is_some_and(|scenario| scenario.proposal)
    }

    /// Whether a scenario that is absent from this run is absent from the suite.
    /// A sweep runs only what its settings affect.
    pub(crate) fn is_whole_suite(&self) -> bool {
        self.command == Command::Run
            && self.complete
            && self.shards.is_none()
            && self.selection.is_empty()
            && self
                .libraries
                .iter()
                .all(|entry| entry.library.settings.forced.is_none())
    }
}
