//! `mpiref exec`.

use super::Status;
use super::run::selection;
use crate::answer::program::{Shown, page};
use crate::library::{self, Behavior};
use crate::target::{duration, shell_line};
use crate::wording::{self, Assumed};
use crate::{interrupt, output};
use anyhow::{Context, Result, bail};
use mpiref_reference::{Build, Compiled, Deviations, Plan, Program, Sites, Timing};
use mpiref_reports::document::{Block, Document};
use mpiref_spec_model::Rule;
use std::ffi::OsString;
use std::os::fd::FromRawFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Run a program once on `reference`, the MPI library in which the model answers every call
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref exec -n 4 ./app input.dat              as mpiexec would start it
  mpiref exec -n 4 --record app.mpi ./app       and write its calls as a scenario
  mpiref exec -n 4 --behavior strongest ring.c  compile it first, and wait wherever allowed

Build programs with the mpicc of `mpiref libs add reference --prefix DIR`.
The program has standard output. What mpiref has to say goes to standard error.")]
pub(super) struct Args {
    /// The number of ranks
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = selection::rank_count())]
    ranks: u32,
    /// When calls return, where the standard leaves that open [default: patient; random with --seed]
    #[arg(long, value_enum, env = "MPIREF_BEHAVIOR")]
    behavior: Option<Behavior>,
    /// Make the library's choices at random: wildcards, reordered ranks, the order of sums [default: 0 for the random behavior, and else each first option]
    #[arg(long, value_name = "N", env = "MPIREF_SEED")]
    seed: Option<u64>,
    /// The library's choices, as `mpiref ask` prints them
    #[arg(long, value_name = "CHOICES", env = "MPIREF_CHOICES")]
    choices: Option<Deviations>,
    /// Read a disputed point this way, or assume the change in a file; may be repeated
    #[arg(
        long,
        value_name = "NAME",
        env = "MPIREF_READING",
        value_delimiter = ','
    )]
    reading: Vec<String>,
    /// Go on as if this rule were dropped; may be repeated
    #[arg(long, value_name = "RULE", env = "MPIREF_WITHOUT", value_delimiter = ',', value_parser = wording::droppable)]
    without: Vec<&'static Rule>,
    /// Compile a C file with AddressSanitizer, and not with the checks of buffers in flight
    #[arg(long)]
    sanitize: bool,
    /// Write the program's calls as a scenario; the library then takes each first option
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// End the run after this long
    #[arg(long, value_name = "TIME", env = "MPIREF_TIMEOUT", value_parser = duration)]
    timeout: Option<Duration>,
    /// How long a rank may stay in its own code before the others get their turns
    #[arg(long, hide = true, env = "MPIREF_TURN", default_value = "250ms", value_parser = duration)]
    turn: Duration,
    /// The socket of a program that has started without a launcher
    #[arg(long, hide = true, value_parser = clap::value_parser!(i32).range(0..))]
    serve: Option<i32>,
    /// The program or its C file, and its arguments
    #[arg(
        value_name = "PROGRAM",
        trailing_var_arg = true,
        required_unless_present = "serve"
    )]
    words: Vec<OsString>,
}

impl Args {
    fn plan(&self) -> Plan {
        let default = if self.seed.is_some() {
            Behavior::Random
        } else {
            Behavior::Patient
        };
        let behavior = self.behavior.unwrap_or(default);
        let is_seeded = self.seed.is_some() || behavior == Behavior::Random;
        // A recording cannot say that ranks have been reordered.
        let takes_first = !is_seeded || self.record.is_some();
        Plan {
            behavior: behavior.in_model(),
            deviations: self
                .choices
                .clone()
                .or(takes_first.then(Deviations::default)),
            seed: self.seed.unwrap_or(0),
        }
    }
}

/// The command that gives an execution again. `words` are the program or its source, and its arguments.
pub(super) fn replay(
    ranks: u32,
    plan: &Plan,
    build: Build,
    assumed: &Assumed,
    words: &[OsString],
) -> String {
    let mut line = vec![
        "mpiref".into(),
        "exec".into(),
        "-n".into(),
        ranks.to_string(),
    ];
    line.extend(["--behavior".into(), Behavior::of(plan.behavior).to_string()]);
    let is_implied = |it: &&Deviations| {
        it.0.is_empty() && plan.seed == 0 && plan.behavior != Behavior::Random.in_model()
    };
    if let Some(deviations) = plan.deviations.as_ref().filter(|it| !is_implied(it)) {
        line.extend(["--choices".into(), deviations.to_string()]);
    }
    if plan.deviations.is_none() || plan.seed != 0 {
        line.extend(["--seed".into(), plan.seed.to_string()]);
    }
    line.extend(assumed.arguments());
    line.extend((build == Build::Sanitized).then(|| "--sanitize".into()));
    line.extend(words.iter().map(|word| word.to_string_lossy().into_owned()));
    shell_line(line.iter().map(String::as_str))
}

fn tell(shown: &Shown, replay: Option<String>) {
    for leak in &shown.leaks {
        output::note(format_args!("mpiref: warning: {}", page::warning(leak)));
    }
    if !shown.has_fault() {
        return;
    }
    let mut text = Document::default();
    text.push(Block::Lead(format!("mpiref: {}", shown.summary)));
    page::faults(&mut text, shown);
    if let Some(replay) = replay {
        text.push(Block::Heading(3, "To replay it".into()));
        text.push(Block::Listing(replay));
    }
    page::rules(&mut text, shown);
    output::note(text.text().trim_end());
}

/// An execution that could not be taken to its end has judged nothing, unless it has shown a fault.
pub(super) fn status(shown: &Shown) -> Result<Status> {
    match &shown.obstacle {
        _ if shown.has_fault() => Ok(Status::Finding),
        Some(obstacle) => bail!("{obstacle}"),
        None => Ok(Status::Clean),
    }
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let assumed = Assumed::new(&args.reading, &args.without)?;
    let settings = assumed.settings();
    let timing = Timing {
        turn: args.turn,
        patience: 8 * args.turn,
        silence: None,
        whole: args.timeout,
        is_interrupted: || interrupt::check().is_err(),
    };
    let plan = args.plan();
    let mut sites = Sites::default();
    if let Some(socket) = args.serve {
        #[allow(unsafe_code)]
        // SAFETY: the library has opened this socket for this process, and nothing else here has it.
        let socket = unsafe { UnixStream::from_raw_fd(socket) };
        mpiref_reference::serve(
            socket,
            &settings,
            &timing,
            &plan,
            &mut sites,
            |report, sites| {
                let shown = Shown::new(report, sites, &settings, true);
                tell(&shown, None);
                if let Err(error) = status(&shown) {
                    output::note(format_args!("error: {error}"));
                }
            },
        )?;
        return Ok(Status::Clean);
    }

    interrupt::catch();
    let prefix = library::reference()?;
    let build = if args.sanitize {
        Build::Sanitized
    } else {
        Build::Watched
    };
    let mut words = args.words.clone();
    let source = Some(Path::new(&args.words[0])).filter(|path| mpiref_reference::is_source(path));
    let compiled = source
        .map(|source| Compiled::new(&prefix, source))
        .transpose()?;
    words[0] = match &compiled {
        Some(compiled) => compiled.build(build)?.into(),
        None => mpiref_reference::locate(&words[0])?.into(),
    };
    let program = Program {
        words,
        ranks: args.ranks as usize,
        prefix: &prefix,
        settings: &settings,
        timing: &timing,
        is_recorded: args.record.is_some(),
    };
    let execution = mpiref_reference::execute(&program, &plan, &mut sites)?;
    interrupt::check()?;
    execution.require_start()?;
    let shown = Shown::new(
        &execution.report,
        &mut sites,
        &settings,
        plan.deviations.is_none(),
    );
    if json {
        output::note(serde_json::to_string_pretty(&shown)?);
    } else {
        tell(
            &shown,
            Some(replay(args.ranks, &plan, build, &assumed, &args.words)),
        );
    }
    if let Some((path, recording)) = args.record.as_ref().zip(execution.recording) {
        let words: Vec<_> = args
            .words
            .iter()
            .map(|word| word.to_string_lossy())
            .collect();
        let text = recording.scenario(
            &format!("The calls of {}", words.join(" ")),
            &settings.platform,
        );
        let written = text
            .map_err(anyhow::Error::msg)
            .and_then(|text| Ok(mpiref_reports::write_atomically(path, text.as_bytes())?));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    status(&shown)
}
