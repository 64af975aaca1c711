//! What `run` and `fuzz` leave behind: the run file, reproducers, the baseline and a summary.

use super::Status;
use crate::output;
use crate::target::reproducer_named;
use crate::target::{self, Mishap};
use anyhow::{Context, Result, bail, ensure};
use mpiref_reports::{
    Baseline, Command, Host, Language, LibraryRun, RunFile, ScenarioResult, write_atomically,
};
use nix::fcntl::{Flock, FlockArg};
use std::collections::HashSet;
use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, io};

/// The time between two checkpoints is so many times what one takes, and at least so long.
const PAUSES_TO_A_CHECKPOINT: u32 = 30;
const SHORTEST_PAUSE: Duration = Duration::from_secs(2);
/// File systems allow 255 bytes, and a number and an ending have to fit too.
const LONGEST_NAME: usize = 200;

#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "record-options")]
#[command(next_help_heading = "Results")]
pub(crate) struct Options {
    /// Leave run.json here, with a .mpi and a .c or .f90 file for each failure
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Exit 1 only for what has got worse since this file was written
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write this run's failures to the baseline
    #[arg(long, requires = "baseline")]
    pub update_baseline: bool,
}

pub(crate) struct Record {
    pub run: RunFile,
    pub baseline: Option<Baseline>,
    /// Somebody will see the reproducers, or wants them tried.
    pub keeps_reproducers: bool,
    options: Options,
    next_checkpoint: Instant,
}

impl Record {
    /// Fails at once if the baseline cannot be read or the directory cannot be written.
    pub(crate) fn start(command: Command, options: &Options) -> Result<Self> {
        let read = if options.update_baseline {
            Baseline::read_or_empty
        } else {
            Baseline::read
        };
        let baseline = options.baseline.as_deref().map(read).transpose()?;
        let host = Host {
            name: nix::unistd::gethostname()?.to_string_lossy().into_owned(),
            os: env::consts::OS.into(),
            arch: env::consts::ARCH.into(),
            cpus: target::cpus(),
        };
        let mut run = RunFile::new(command, env!("CARGO_PKG_VERSION"), host);
        run.started = Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string());
        if let Some(out) = &options.out {
            fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
            // An earlier run's reproducers would pass for this one's.
            if let Ok(earlier) = RunFile::read(out) {
                for (file, _) in failure_files(&earlier, out) {
                    let _ = fs::remove_file(&file);
                    let _ = file.parent().map(fs::remove_dir);
                }
            }
        }
        let mut record = Record {
            run,
            baseline,
            keeps_reproducers: options.out.is_some(),
            options: options.clone(),
            next_checkpoint: Instant::now(),
        };
        record.checkpoint()?;
        Ok(record)
    }

    /// Saves what there is, so that even a killed run keeps it, unless that was done just now.
    pub(crate) fn checkpoint(&mut self) -> Result<()> {
        let start = Instant::now();
        if let Some(out) = self
            .options
            .out
            .as_ref()
            .filter(|_| start >= self.next_checkpoint)
        {
            self.run.write(&out.join("run.json"))?;
            let pause = PAUSES_TO_A_CHECKPOINT * start.elapsed();
            self.next_checkpoint = start + pause.max(SHORTEST_PAUSE);
        }
        Ok(())
    }

    pub(crate) fn updates_baseline(&self) -> bool {
        self.options.update_baseline
    }

    /// Those of a library's failures that would be regressions, unless they turn out to flicker.
    pub(crate) fn possible_flickers(&self, library: usize) -> Vec<String> {
        let baseline = self.baseline.as_ref();
        let Some(baseline) = baseline.filter(|_| !self.options.update_baseline) else {
            return Vec::new();
        };
        let ids = baseline.possible_flickers(&self.run, &self.run.libraries[library]);
        ids.into_iter().map(String::from).collect()
    }

    /// Writes and prints everything. After an error, that is what had been finished before it.
    pub(crate) fn finish(mut self, ended: Result<()>, json: bool) -> Result<Status> {
        self.run.complete = ended.is_ok();
        crate::recorded::annotate(&mut self.run);
        let run = &self.run;
        if let Some(out) = &self.options.out {
            run.write(&out.join("run.json"))?;
            for (file, text) in failure_files(run, out) {
                let text = match file.file_name().and_then(|name| name.to_str()) {
                    Some(name) if !name.ends_with(".mpi") => reproducer_named(text, name),
                    _ => text.into(),
                };
                write_atomically(&file, text.as_bytes())?;
            }
        }
        if let (Some(baseline), Some(path)) = (&mut self.baseline, &self.options.baseline)
            && self.options.update_baseline
            && run.complete
            && run.judged_anything()
        {
            *baseline = update_baseline(path, run)?;
        }
        let check = self.baseline.map(|baseline| baseline.check(run));
        if json {
            output::print(run.to_json())?;
        } else if run.complete || run.judged_anything() {
            output::print(mpiref_reports::summary(run, check.as_ref()))?;
        }
        ended?;
        let mut results = run.libraries.iter().flat_map(|library| &library.results);
        if let Some((id, result)) = results.find(|(_, result)| Mishap::is_fatal(&result.cause())) {
            let message = result.failure.iter().map(|failure| &*failure.message);
            bail!("{id}: {}", message.collect::<String>());
        }
        let ran_proposals = run.scenarios.values().all(|scenario| scenario.proposal)
            && (run
                .libraries
                .iter()
                .flat_map(|library| library.results.values()))
            .any(|result| result.verdict != mpiref_reports::Verdict::Unsupported);
        ensure!(
            run.judged_anything() || ran_proposals,
            "nothing was judged{}",
            why_not(run)
        );
        let is_red = check.map_or_else(|| run.has_findings(), |check| check.is_red());
        Ok(if is_red {
            Status::Finding
        } else {
            Status::Clean
        })
    }
}

/// Updates a baseline as it is now, which another process may have changed since this one began.
pub(super) fn update_baseline(path: &Path, run: &RunFile) -> Result<Baseline> {
    let _lock = lock(path).with_context(|| format!("cannot lock {}", path.display()))?;
    let mut baseline = Baseline::read(path)?;
    baseline.update(run);
    baseline.write(path)?;
    Ok(baseline)
}

/// Locks a file that is updated by replacing it. If there is none, it is made empty.
fn lock(path: &Path) -> io::Result<Flock<File>> {
    if let Some(directory) = path.parent() {
        fs::create_dir_all(directory)?;
    }
    loop {
        let file = File::options().append(true).create(true).open(path)?;
        let lock = Flock::lock(file, FlockArg::LockExclusive).map_err(|(_, errno)| errno)?;
        // Whoever had the lock before has probably put another file in this one's place.
        if lock.metadata()?.ino() == fs::metadata(path)?.ino() {
            return Ok(lock);
        }
    }
}

fn why_not(run: &RunFile) -> String {
    let mut results = run
        .libraries
        .iter()
        .flat_map(|library| library.results.values());
    match results.find(|result| result.failure.is_some()) {
        Some(result) if result.ending.is_some() => {
            ": the standard asks nothing of a library for such programs".into()
        }
        Some(ScenarioResult {
            failure: Some(failure),
            ..
        }) => format!(". {}", failure.message),
        _ => String::new(),
    }
}

/// The scenario and the reproducer of each failure, in a folder for each library.
fn failure_files<'a>(run: &'a RunFile, out: &Path) -> Vec<(PathBuf, &'a str)> {
    let mut files = Vec::new();
    let mut taken = HashSet::new();
    for library in &run.libraries {
        for (id, result) in run.findings(library) {
            let name = |n: u32| {
                let number = if n > 1 {
                    format!("-{n}")
                } else {
                    String::new()
                };
                out.join(folder_name(library)).join(file_name(id) + &number)
            };
            let stem = (1..)
                .map(name)
                .find(|stem| taken.insert(stem.clone()))
                .unwrap_or_default();
            let source = run.scenarios.get(id).map(|scenario| &*scenario.source);
            let reproducer = result.reproducer.as_deref();
            let language = Language::of(reproducer.unwrap_or_default());
            for (ending, text) in [("mpi", source), (language.ending, reproducer)] {
                let mut file = stem.clone().into_os_string();
                file.push(format!(".{ending}"));
                files.extend(text.map(|text| (file.into(), text)));
            }
        }
    }
    files
}

fn folder_name(library: &LibraryRun) -> String {
    file_name(&library.library.label())
}

/// One path component, whatever the text.
fn file_name(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"@+=_.".contains(c));
    let name = words
        .filter(|word| word.contains(|c| c != '.'))
        .collect::<Vec<_>>()
        .join("-");
    name[name.len().saturating_sub(LONGEST_NAME)..].into()
}
