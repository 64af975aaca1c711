//! `mpiref reduce`.

mod input;
mod trial;

use super::Status;
use super::run::selection;
use crate::output;
use crate::target::{self, Case, Ruling, Target, duration, reproducer_named};
use anyhow::{Context, Result, bail, ensure};
use input::Input;
use mpiref_reports::{Failure, Verdict, count, write_atomically};
use serde::Serialize;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use trial::Candidates;

/// The names of what is written. A number is added if the input has one of them.
const STEM: &str = "reduced";

/// Cut a program that a library fails down to a few calls, as a scenario and in C
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref reduce app.c --ranks 4 --mpi openmpi --out bug
  mpiref reduce --ranks 4 --mpi mpich --out bug -- ./app input.dat   built for `reference`
  mpiref reduce mine.mpi --mpi mpich --out bug

Exit status:
  0  the library does nothing wrong
  1  it does; DIR has reduced.mpi and reduced.c
  2  the program itself is at fault, or it cannot be decided")]
pub(super) struct Args {
    /// A .c or .mpi file, or the id of a scenario
    input: Option<String>,
    /// The arguments of the C program or, without one, a program with its arguments
    #[arg(last = true, value_name = "ARG", required_unless_present = "input")]
    words: Vec<OsString>,
    /// The number of ranks [default: the first of a scenario's that fails; 2 for a program]
    #[arg(long, value_name = "N", value_parser = selection::rank_count())]
    ranks: Option<u32>,
    /// Write the two files here
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Stop cutting after this long, and keep the least that fails
    #[arg(long, value_name = "TIME", default_value = "90s", value_parser = duration)]
    time: Duration,
    #[command(flatten)]
    libraries: target::Options,
}

#[derive(Serialize)]
struct Size {
    ranks: u32,
    calls: usize,
}

impl Size {
    fn of(case: &Case) -> Size {
        let ranks = case.program().ranks.iter();
        Size {
            ranks: case.ranks(),
            calls: ranks.map(|rank| rank.calls.len()).sum(),
        }
    }

    fn words(&self) -> String {
        format!(
            "{} on {}",
            count(self.calls, "call"),
            count(self.ranks, "rank")
        )
    }
}

#[derive(Serialize)]
struct Outcome {
    library: String,
    verdict: Verdict,
    original: Size,
    #[serde(flatten)]
    reduction: Option<Reduction>,
}

#[derive(Serialize)]
struct Reduction {
    reduced: Size,
    failure: Option<Failure>,
    scenario: PathBuf,
    reproducer: PathBuf,
    /// Whether the C program has failed too.
    reproduces: bool,
    /// The search has ended by itself, not at `--time`.
    complete: bool,
}

impl Outcome {
    fn text(&self) -> String {
        let (library, original) = (&self.library, self.original.words());
        let Some(reduction) = &self.reduction else {
            return format!("{library} does nothing wrong in these {original}.\n");
        };
        let failure = reduction.failure.clone().unwrap_or_default();
        let mut lines = vec![
            format!(
                "{library} fails. Reduced from {original} to {}.",
                reduction.reduced.words()
            ),
            format!("  {}", failure.message),
        ];
        lines.extend(failure.call.iter().map(|call| format!("  {call}")));
        if let Some((allowed, actual)) = failure.allowed.zip(failure.actual) {
            let element = failure.element.unwrap_or_else(|| "it".into());
            lines.push(format!("  {element} is {actual}, and has to be {allowed}"));
        }
        let rule = failure.rules.first();
        lines.extend(rule.map(|rule| format!("  {} ({})", rule.id, rule.section)));
        let frames = failure.stacks.iter().take(1).flat_map(|it| &it.frames);
        let functions: Vec<_> = frames.filter_map(|it| it.function.as_deref()).collect();
        lines.extend((!functions.is_empty()).then(|| format!("  in {}", functions.join(" < "))));
        lines.push(format!(
            "Wrote {} and {}.",
            reduction.scenario.display(),
            reduction.reproducer.display()
        ));
        if !reduction.reproduces {
            lines.push("The C program did not fail when it was tried; the scenario does.".into());
        }
        if !reduction.complete {
            lines.push("The time ran out. Reduce the scenario again, or raise --time.".into());
        }
        lines.join("\n") + "\n"
    }
}

impl Args {
    fn target(&self) -> Result<Target> {
        ensure!(
            self.libraries.mpi.len() == 1,
            "name the one library that fails, with --mpi"
        );
        Ok(self.libraries.open()?.remove(0))
    }

    /// The paths to write, neither of which is the input.
    fn paths(&self) -> [PathBuf; 2] {
        let input = self.input.as_ref().and_then(|it| fs::canonicalize(it).ok());
        let named = |stem: &str| ["mpi", "c"].map(|end| self.out.join(format!("{stem}.{end}")));
        let is_input = |path: &PathBuf| input.is_some() && fs::canonicalize(path).ok() == input;
        if named(STEM).iter().any(is_input) {
            named(&format!("{STEM}-2"))
        } else {
            named(STEM)
        }
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    Ok(write_atomically(path, text.as_bytes())?)
}

/// The first of the cases that the library fails, or else the last.
fn first_failure(target: &mut Target, cases: &[Case]) -> Result<Ruling> {
    let mut undecided = None;
    let mut last = None;
    for case in cases {
        let ruling = trial::confirmed(target, case)?;
        match ruling.result.verdict {
            verdict if verdict.is_finding() => return Ok(ruling),
            Verdict::Pass => last = Some(ruling),
            _ => undecided = Some(ruling),
        }
    }
    undecided.or(last).context("the scenario has no size")
}

fn reduce(args: &Args, target: &mut Target, failed: Ruling) -> Result<Reduction> {
    let deadline = Instant::now() + args.time;
    let ruling = Candidates::new(target, &failed, deadline).least(failed)?;
    let complete = Instant::now() < deadline;
    let [scenario, reproducer] = args.paths();
    write(&scenario, &ruling.case.scenario.text)?;
    let (source, reproduces) = target.tried_reproducer(&ruling)?;
    let name = reproducer.file_name().unwrap_or_default().to_string_lossy();
    write(&reproducer, &reproducer_named(&source, &name))?;
    Ok(Reduction {
        reduced: Size::of(&ruling.case),
        failure: ruling.result.failure.map(|failure| *failure),
        scenario,
        reproducer,
        reproduces,
        complete,
    })
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let mut target = args.target()?;
    let input = Input::read(&args, &target.settings())?;
    let ruling = first_failure(&mut target, &input.cases)?;
    let mut outcome = Outcome {
        library: target.library.label(),
        verdict: ruling.result.verdict,
        original: Size::of(&ruling.case),
        reduction: None,
    };
    let said = ruling.result.failure.as_ref().map_or("", |it| &it.message);
    match outcome.verdict {
        verdict if verdict.is_finding() => {
            fs::create_dir_all(&args.out)
                .with_context(|| format!("cannot make {}", args.out.display()))?;
            let size = outcome.original.words();
            output::note(format_args!("{said} Reducing {size}."));
            outcome.reduction = Some(reduce(&args, &mut target, ruling)?);
        }
        Verdict::Pass => input.require_innocence(&target)?,
        // Some reading of the standard allows what the library does.
        Verdict::Disputed => output::note(format_args!("note: {said}")),
        _ => bail!("{} cannot be judged. {said}", outcome.library),
    }
    if json {
        output::print_json(&outcome)?;
    } else {
        output::print(outcome.text())?;
    }
    Ok(match outcome.reduction {
        Some(_) => Status::Finding,
        None => Status::Clean,
    })
}
