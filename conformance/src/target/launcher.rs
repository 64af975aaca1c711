//! The command line that starts ranks. What the user has set always wins over what is added here.

use super::preload::Preload;
use super::{Options, leftovers};
use crate::library::{Build, Family, Identity, Installation};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(super) type Environment = BTreeMap<String, String>;

/// The variables of mpiref's own environment that steer a library, and so are recorded.
pub(super) fn inherited() -> Environment {
    const STARTS: [&str; 16] = [
        "OMPI_MCA_",
        "PRTE_MCA_",
        "MPIR_CVAR_",
        "MPICH_",
        "ROMIO_",
        "HYDRA_",
        "UCX_",
        "FI_",
        "I_MPI_",
        "MV2_",
        "MVP_",
        "LD_PRELOAD",
        "ASAN_OPTIONS",
        "LSAN_OPTIONS",
        "UBSAN_OPTIONS",
        "VALGRIND_OPTS",
    ];
    let variables = env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    variables
        .filter(|(name, _)| STARTS.iter().any(|start| name.starts_with(start)))
        .collect()
}

/// Whether the user has set a variable, under any of its names.
fn is_set_by_user(name: &str, environment: &Environment) -> bool {
    const SYNONYMS: [[&str; 2]; 2] = [
        ["PRTE_MCA_mapby", "PRTE_MCA_rmaps_default_mapping_policy"],
        ["PRTE_MCA_bindto", "PRTE_MCA_hwloc_default_binding_policy"],
    ];
    let synonyms = SYNONYMS.into_iter().find(|names| names.contains(&name));
    let is_set = |name: &&str| env::var_os(name).is_some() || environment.contains_key(*name);
    is_set(&name) || synonyms.is_some_and(|names| names.iter().any(is_set))
}

pub(super) struct Launcher {
    identity: Identity,
    /// With `{ranks}` still in them.
    words: Vec<String>,
    wrapper: Vec<String>,
    /// The library's own `bin`, where its launcher looks for helpers.
    bin: Option<PathBuf>,
    /// For a launcher that is Hydra.
    no_setsid: Option<Preload>,
    /// The callbacks of edge coverage, for a launcher that is linked with the library's own code.
    callbacks: Option<String>,
    /// Neither the launcher nor its arguments come from the user.
    pub is_ours: bool,
}

/// Adds its first argument to whatever a rank is to preload, and runs the others. A launcher may
/// set that variable itself, so only the rank's host knows its value.
/// It must not end in a quotation mark, which the launcher of Open MPI 5.0.0 strips.
const ADD_PRELOAD: &str = r#"export LD_PRELOAD="$LD_PRELOAD $0"; exec "$@";"#;

/// The same for what has to come before all else.
const PRELOAD_FIRST: &str = r#"export LD_PRELOAD="$0 $LD_PRELOAD"; exec "$@";"#;

/// What is started as the ranks of a job.
pub(super) struct Ranks<'a> {
    pub count: u32,
    /// They are short of cores.
    pub crowded: bool,
    pub environment: &'a Environment,
    /// A directory for this job alone.
    pub dir: &'a Path,
    pub preload: &'a Preload,
    /// What the program has to load before all else, in this order, if the library is one to look
    /// into. Then what `environment` preloads comes next, and reaches no shell on the way.
    pub ahead: Option<Vec<String>>,
    pub program: &'a Path,
}

impl Launcher {
    pub(super) fn new(
        library: &Installation,
        identity: &Identity,
        build: &Build,
        options: &Options,
        scratch: &Path,
    ) -> Result<Self> {
        let mut words = Vec::new();
        if let Some(launcher) = &options.launcher {
            words.extend(launcher.words.iter().chain(&options.launcher_arg).cloned());
        } else {
            let mpiexec = library.mpiexec().with_context(|| {
                format!(
                    "there is no mpiexec beside {}; name a launcher with --launcher",
                    library.mpicc.display()
                )
            })?;
            words.push(mpiexec.display().to_string());
            // Later releases take this from the environment.
            if identity.family == Family::OpenMpi
                && identity.major() < 5
                && nix::unistd::geteuid().is_root()
            {
                words.push("--allow-run-as-root".into());
            }
            words.extend(options.launcher_arg.iter().cloned());
            words.extend(["-n", "{ranks}"].map(String::from));
        }
        let is_ours = options.launcher.is_none() && options.launcher_arg.is_empty();
        let has_hydra = matches!(
            identity.family,
            Family::Mpich | Family::Mvapich | Family::Intel
        );
        Ok(Launcher {
            no_setsid: (is_ours && has_hydra).then(|| Preload::for_hydra(scratch)),
            callbacks: (build.callbacks.as_ref()).map(|it| it.display().to_string()),
            identity: identity.clone(),
            words,
            wrapper: options
                .wrapper
                .iter()
                .flat_map(|wrapper| wrapper.words.clone())
                .collect(),
            bin: library.mpicc.parent().map(PathBuf::from),
            is_ours,
        })
    }

    /// What lets the library run as root and with more ranks than cores. None of it chooses a
    /// transport or an algorithm.
    pub(super) fn permissions(&self) -> Vec<(&'static str, &'static str)> {
        let mut set = Vec::new();
        match self.identity.family {
            Family::OpenMpi => {
                if nix::unistd::geteuid().is_root() {
                    set.extend([
                        ("OMPI_ALLOW_RUN_AS_ROOT", "1"),
                        ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"),
                    ]);
                }
                set.push(match self.identity.major() {
                    ..5 => ("OMPI_MCA_rmaps_base_oversubscribe", "1"),
                    5 => ("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"),
                    _ => ("PRTE_MCA_mapby", ":oversubscribe"),
                });
            }
            Family::Intel
            | Family::Mpich
            | Family::Mvapich
            | Family::Cray
            | Family::Reference
            | Family::Other => {}
        }
        set
    }

    /// What keeps many short launches quick. Several run at once, so none may pin its ranks.
    fn comforts(&self, crowded: bool) -> Vec<(&'static str, &'static str)> {
        let mut set = match (self.identity.family, self.identity.major()) {
            (Family::OpenMpi, ..5) => {
                vec![
                    ("OMPI_MCA_hwloc_base_binding_policy", "none"),
                    ("OMPI_MCA_odls_base_sigkill_timeout", "0"),
                ]
            }
            (Family::OpenMpi, 5) => vec![("PRTE_MCA_hwloc_default_binding_policy", "none")],
            (Family::OpenMpi, _) => vec![("PRTE_MCA_bindto", "none")],
            (Family::Intel, _) => vec![("I_MPI_PIN", "0")],
            (Family::Mvapich, _) => {
                vec![("MV2_ENABLE_AFFINITY", "0"), ("MVP_ENABLE_AFFINITY", "0")]
            }
            // A worker that waits for its next programs is in no call, and holds nobody up.
            (Family::Reference, _) => vec![("MPIREF_TURN", "1ms")],
            (Family::Mpich | Family::Cray | Family::Other, _) => Vec::new(),
        };
        match self.identity.family {
            Family::OpenMpi if crowded => set.push(("OMPI_MCA_mpi_yield_when_idle", "1")),
            Family::Intel if crowded => {
                set.extend([("I_MPI_THREAD_YIELD", "2"), ("I_MPI_SPIN_COUNT", "1")])
            }
            _ => {}
        }
        // UCX spins for most of a second while it patches `mmap` for its cache of memory
        // registrations. It works without that cache, which serves network cards.
        if self.is_ours {
            set.push(("UCX_MEM_EVENTS", "no"));
        }
        set
    }

    /// Settings that need no network and no ssh, for a library that does not start as it comes.
    pub(super) fn confinement(&self) -> &'static [(&'static str, &'static str)] {
        match (self.identity.family, self.identity.major()) {
            _ if !self.is_ours => &[],
            (Family::OpenMpi, ..5) => &[
                ("OMPI_MCA_pml", "ob1"),
                ("OMPI_MCA_btl", "self,vader"),
                ("OMPI_MCA_plm", "isolated"),
            ],
            (Family::OpenMpi, _) => &[("OMPI_MCA_pml", "ob1"), ("OMPI_MCA_btl", "self,sm")],
            (Family::Mpich | Family::Mvapich, _) => &[
                ("UCX_TLS", "self,sm"),
                ("HYDRA_LAUNCHER", "fork"),
                ("HYDRA_IFACE", "lo"),
            ],
            (Family::Intel, _) => &[("I_MPI_FABRICS", "shm"), ("I_MPI_HYDRA_BOOTSTRAP", "fork")],
            (Family::Cray | Family::Reference | Family::Other, _) => &[],
        }
    }

    pub(super) fn words(&self, ranks: u32) -> impl Iterator<Item = String> {
        self.words
            .iter()
            .map(move |word| word.replace("{ranks}", &ranks.to_string()))
    }

    /// The caller adds the program's arguments.
    pub(super) fn command(&self, ranks: &Ranks) -> Command {
        let Ranks {
            crowded,
            environment,
            ..
        } = *ranks;
        let mut words = self.words(ranks.count);
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        let defaults = self.permissions().into_iter().chain(self.comforts(crowded));
        command.envs(defaults.filter(|(name, _)| !is_set_by_user(name, environment)));
        let path = env::var_os("PATH").unwrap_or_default();
        let mut path: Vec<_> = env::split_paths(&path).collect();
        if let Some(bin) = self.bin.as_ref().filter(|bin| !path.contains(bin)) {
            path.insert(0, bin.clone());
            command.envs(env::join_paths(path).map(|path| (OsString::from("PATH"), path)));
        }
        // A preloaded wrapper is meant for the ranks.
        command.envs(environment.iter().filter(|(name, _)| *name != "LD_PRELOAD"));
        // Not every launcher hands its environment on to other hosts.
        let mut environment = environment.clone();
        let mut ahead = ranks.ahead.clone().unwrap_or_default();
        if let (Some(_), Some(theirs)) = (&ranks.ahead, environment.get_mut("LD_PRELOAD")) {
            ahead.extend(std::mem::take(theirs).split_whitespace().map(String::from));
        }
        let mut for_ranks: Vec<_> = environment
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        let no_setsid = self.no_setsid.as_ref().filter(|_| crowded);
        let own = no_setsid.and_then(Preload::entry).into_iter();
        let own: Vec<_> = own.chain(self.callbacks.as_deref()).collect();
        if !own.is_empty() {
            let theirs = env::var("LD_PRELOAD").unwrap_or_default();
            command.env("LD_PRELOAD", format!("{theirs} {}", own.join(" ")));
            for_ranks.insert(0, format!("LD_PRELOAD={theirs}"));
        }
        let list = leftovers::list_file(ranks.dir);
        for_ranks.push(format!("MPIREF_MADE={}", list.display()));
        command.arg("env").args(for_ranks);
        if let Some(preload) = ranks.preload.entry() {
            command.args(["/bin/sh", "-c", ADD_PRELOAD, preload]);
        }
        if !ahead.is_empty() {
            command.args(["/bin/sh", "-c", PRELOAD_FIRST, &ahead.join(":")]);
        }
        command.args(&self.wrapper).arg(ranks.program);
        command
    }
}
