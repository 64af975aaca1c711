//! What `run` and `fuzz` leave behind: the run file, reproducers, the baseline and a summary.

use crate::commands::Status;
use crate::output;
use crate::target::{self, INTERNAL};
use anyhow::{Context, Result, bail, ensure};
use mpiref_reports::{Baseline, Command, Host, LibraryRun, RunFile, write_atomically};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs};

#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "record-options")]
#[command(next_help_heading = "Results")]
pub(crate) struct Options {
    /// Leave run.json here, with a .mpi and a .c file for each failure
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Exit 1 only for failures that this file does not list
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write this run's failures to the baseline
    #[arg(long, requires = "baseline")]
    pub update_baseline: bool,
}

pub(crate) struct Record {
    pub run: RunFile,
    pub baseline: Option<Baseline>,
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
            self.next_checkpoint = start + (30 * start.elapsed()).max(Duration::from_secs(2));
        }
        Ok(())
    }

    /// Writes and prints everything. After an error, that is what had been finished before it.
    pub(crate) fn finish(mut self, outcome: Result<()>, json: bool) -> Result<Status> {
        self.run.complete = outcome.is_ok();
        let run = &self.run;
        if let Some(out) = &self.options.out {
            run.write(&out.join("run.json"))?;
            for (file, text) in failure_files(run, out) {
                write_atomically(&file, text.as_bytes())?;
            }
        }
        if let (Some(baseline), Some(path)) = (&mut self.baseline, &self.options.baseline)
            && self.options.update_baseline
            && run.complete
            && run.judged_anything()
        {
            baseline.update(run);
            baseline.write(path)?;
        }
        let check = self.baseline.map(|baseline| baseline.check(run));
        if json {
            output::print(run.to_json())?;
        } else if run.complete || run.judged_anything() {
            output::print(mpiref_reports::summary(run, check.as_ref()))?;
        }
        outcome?;
        let mut results = run.libraries.iter().flat_map(|library| &library.results);
        if let Some((id, result)) = results.find(|(_, result)| result.cause() == INTERNAL) {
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

fn why_not(run: &RunFile) -> String {
    let mut results = run
        .libraries
        .iter()
        .flat_map(|library| library.results.values());
    let reason = results.find_map(|result| result.failure.as_ref());
    reason.map_or(String::new(), |failure| format!(". {}", failure.message))
}

/// The scenario and the reproducer of each failure, in a folder for each library.
fn failure_files<'a>(run: &'a RunFile, out: &Path) -> Vec<(PathBuf, &'a str)> {
    let (mut files, mut taken) = (Vec::new(), HashSet::new());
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
            for (ending, text) in [(".mpi", source), (".c", result.reproducer.as_deref())] {
                let mut file = stem.clone().into_os_string();
                file.push(ending);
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
    name[name.len().saturating_sub(200)..].into()
}
