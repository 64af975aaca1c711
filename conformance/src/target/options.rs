//! The command-line options that say which libraries to run, and how.

use super::{Target, Way};
use crate::library::{self, Behavior, HOW_TO_INSTALL};
use crate::{interrupt, output};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "library-options")]
#[command(next_help_heading = "Libraries")]
pub(crate) struct Options {
    /// A name from `mpiref libs`, an install prefix, or the path of an mpicc; may be repeated
    #[arg(long, value_name = "LIB")]
    pub mpi: Vec<String>,
    /// Set a variable for the launcher and the ranks; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = variable)]
    pub(super) env: Vec<(String, String)>,
    /// Start ranks with this instead of the library's mpiexec, such as 'srun -n {ranks}'
    #[arg(long, value_name = "COMMAND", value_parser = launcher)]
    pub(super) launcher: Option<Words>,
    /// One more argument for the launcher; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    pub(super) launcher_arg: Vec<String>,
    /// Run each rank under this, such as 'valgrind -q'
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    pub(super) wrapper: Option<Words>,
    /// Keep temporary files here; on a cluster, a directory that all hosts share
    #[arg(long, value_name = "DIR")]
    pub(super) work_dir: Option<PathBuf>,
    /// Make the scenarios' files on this file system
    #[arg(long, value_name = "DIR")]
    pub(super) io_dir: Option<PathBuf>,
    /// Call it a hang when no call returns for this long [default: 5s; 60s with --wrapper]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub timeout: Option<Duration>,
    /// For `reference`: when its calls return, where the standard leaves that open
    #[arg(long, value_enum)]
    pub(super) behavior: Option<Behavior>,
    /// Turn off the devices that only save time: naps, lanes, early suspicion of hangs and spare or shared launches
    #[arg(long)]
    pub(super) no_shortcuts: bool,
    /// Only some commands offer another than the default.
    #[arg(skip)]
    pub(super) way: Way,
}

/// A command as it was typed, and split as a shell would split it.
#[derive(Clone, Debug)]
pub(super) struct Words {
    pub text: String,
    pub words: Vec<String>,
}

fn words(text: &str) -> Result<Words> {
    let words = shlex::split(text).context("a quote is not closed")?;
    ensure!(!words.is_empty(), "the command is empty");
    Ok(Words {
        text: text.into(),
        words,
    })
}

fn launcher(text: &str) -> Result<Words> {
    ensure!(
        text.contains("{ranks}"),
        "it has to say where the number of ranks goes, as in 'srun -n {{ranks}}'"
    );
    words(text)
}

fn variable(text: &str) -> Result<(String, String)> {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let pair = text.split_once('=').filter(|(name, _)| is_name(name));
    let (name, value) = pair.context("write it as NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

/// `90s`, `5m`, or a number of seconds.
pub(crate) fn duration(text: &str) -> Result<Duration> {
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds)?,
        Err(_) => humantime::parse_duration(text)?,
    };
    ensure!(
        !time.is_zero() && time <= LONGEST,
        "it has to be more than 0 and at most a year"
    );
    Ok(time)
}

impl Options {
    /// The libraries that `--mpi` names, or else all that are found and work.
    pub(crate) fn open(&self) -> Result<Vec<Target>> {
        let named = self.mpi.iter().map(|name| library::resolve(name));
        let mut libraries = named.collect::<Result<Vec<_>>>()?;
        let mut seen = std::collections::HashSet::new();
        libraries.retain(|library| seen.insert(library.name.clone()));
        if libraries.is_empty() {
            libraries = library::all();
        }
        interrupt::catch();
        let opened: Vec<_> = libraries
            .par_iter()
            .map(|library| Target::open(library, self))
            .collect();
        interrupt::check()?;
        let mut targets = Vec::new();
        let mut broken = Vec::new();
        for (library, target) in libraries.iter().zip(opened) {
            match target.with_context(|| format!("cannot use {}", library.name)) {
                Ok(target) => {
                    let built = target.library.settings.instrumentation.join(", ");
                    if !built.is_empty() {
                        output::note(format_args!("note: {} is built with {built}", library.name));
                    }
                    targets.push(target);
                }
                Err(error) if !self.mpi.is_empty() => return Err(error),
                Err(_) if library.romio => {}
                Err(error) => broken.push(error),
            }
        }
        let last = targets.is_empty().then(|| broken.pop()).flatten();
        for error in broken {
            output::note(format_args!("warning: {error:#}"));
        }
        if let Some(error) = last {
            return Err(error);
        }
        ensure!(!targets.is_empty(), "{HOW_TO_INSTALL}");
        Ok(targets)
    }
}
