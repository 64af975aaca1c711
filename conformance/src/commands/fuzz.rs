//! `mpiref fuzz`.

use super::Status;
use super::record::{self, Record};
use crate::fuzz::{Budget, Corpus, Guide, Hunt, MixedSweep};
use crate::target::{self, Forced, Target};
use crate::{output, progress};
use anyhow::{Result, ensure};
use mpiref_reports::{Command, LibraryRun};
use mpiref_scenarios::generate::{Family, Generator, MAX_RANKS, Pattern, Recipe};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

/// Run generated programs on real libraries, and shrink those that fail
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref fuzz                                       a minute on every library found
  mpiref fuzz --mpi mpich --seed 7 --cases 20000    the same programs on any machine
  mpiref fuzz --mpi ./install --time 5m --out out   with a .mpi and a .c file for each cause
  mpiref fuzz --mpi openmpi --threads 4             four programs at once in each rank
  mpiref fuzz --mpi ./install --corpus corpus       guided by its edges, from night to night
  mpiref fuzz --only io --fresh                     without steering around recorded findings")]
pub(super) struct Args {
    /// Decides the programs [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many programs on each library
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Stop after this long on each library [default: 60s, unless --cases is given]
    #[arg(long, value_name = "TIME", value_parser = target::duration)]
    time: Option<Duration>,
    /// Generate one family of programs
    #[arg(long, value_name = "FAMILY")]
    only: Option<Only>,
    /// Give every program this many ranks [default: 1 to 9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_RANKS)))]
    ranks: Option<u32>,
    /// Forget the recorded findings, so that they are found again
    #[arg(long)]
    fresh: bool,
    /// Steer around these programs too, such as 'call=bcast size=mib'; may be repeated
    #[arg(long, value_name = "PATTERN")]
    avoid: Vec<Pattern>,
    /// Then force each algorithm and component in turn, with as many programs or as long again
    #[arg(long)]
    sweep: bool,
    /// Start from the programs here, and unless --blind, add those that reach new edges of the library
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Do not be guided by the edges of a library that is built for edge coverage
    #[arg(long)]
    blind: bool,
    #[command(flatten)]
    libraries: target::Options,
    #[command(flatten)]
    way: target::Way,
    #[command(flatten)]
    record: record::Options,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Only {
    Collectives,
    Topology,
    Io,
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let now = SystemTime::now()
        .duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default();
    let seed = args.seed.unwrap_or(now.as_micros() as u64 % 1_000_000_000);
    let mut targets = args.libraries.open_in(args.way)?;
    if args.libraries.mpi.is_empty() && args.only.is_some_and(|only| only != Only::Io) {
        targets.retain(|target| !target.only_io);
    }
    let starts = targets.iter().map(|target| args.start(target, seed));
    let starts = starts.collect::<Result<Vec<_>>>()?;
    let mut record = Record::start(Command::Fuzz, &args.record)?;
    record.run.seeds = vec![seed];
    let family = args
        .only
        .and_then(|only| clap::ValueEnum::to_possible_value(&only));
    record
        .run
        .selection
        .extend(family.map(|family| format!("--only {}", family.get_name())));
    record
        .run
        .selection
        .extend(args.ranks.map(|ranks| format!("--ranks {ranks}")));
    let avoided = args.avoid.iter().map(|it| format!("--avoid '{it}'"));
    record.run.selection.extend(avoided);
    output::note(format_args!("seed {seed}"));
    for (target, start) in targets.into_iter().zip(starts) {
        if let Err(error) = args.run_on(target, start, seed, &mut record) {
            return record.finish(Err(error), json);
        }
    }
    record.finish(Ok(()), json)
}

/// What the hunt on a library starts with.
struct Start {
    guide: Option<Guide>,
    /// The programs of the corpus that need no setting.
    opening: Vec<Recipe>,
}

impl Args {
    fn start(&self, target: &Target, seed: u64) -> Result<Start> {
        let known = if self.blind {
            None
        } else {
            target.trace_edges()?
        };
        ensure!(
            self.corpus.is_none() || self.blind || known.is_some(),
            "--corpus needs edge coverage, and {} has none; build it with \
             -fsanitize-coverage=trace-pc for gcc, or trace-pc-guard for clang, \
             or add --blind to run the corpus without adding to it",
            target.library.name
        );
        let open = if self.blind {
            Corpus::read
        } else {
            Corpus::open
        };
        let corpus = self.corpus.as_deref().map(open).transpose()?;
        let generator = self.generator(target, seed);
        Ok(Start {
            opening: corpus.iter().flat_map(|it| it.plain(&generator)).collect(),
            guide: known.map(|known| Guide::new(known, corpus, &generator)),
        })
    }

    fn generator(&self, target: &Target, seed: u64) -> Generator {
        let only = self
            .only
            .map(|only| Family::ALL[only as usize])
            .or(target.only_io.then_some(Family::Io));
        Generator {
            seed,
            only,
            ranks: self.ranks,
            procedures: Vec::new(),
        }
    }

    fn run_on(
        &self,
        target: Target,
        Start { mut guide, opening }: Start,
        seed: u64,
        record: &mut Record,
    ) -> Result<()> {
        let generator = self.generator(&target, seed);
        let time = self
            .time
            .or(self.cases.is_none().then_some(Duration::from_secs(60)));
        let budget = Budget {
            programs: self.cases,
            time,
        };
        let mut sweep = if self.sweep {
            target.sweep()?
        } else {
            Vec::new()
        };

        let mut defaults = Hunt::new(target, generator, self.fresh, &self.avoid);
        defaults.opening = opening;
        hunt(&mut defaults, budget, guide.as_mut(), record)?;
        sweep.retain(|forced| defaults.reaches(forced));
        if let Some(guide) = &mut guide {
            if guide.totals().edges == 0 {
                let label = defaults.label();
                output::note(format_args!(
                    "warning: no program has reached an edge of {label}"
                ));
            } else if !sweep.is_empty() {
                return sweep_guided(defaults, sweep, guide, budget, record);
            }
        }
        for forced in &sweep {
            let mut forced = defaults.under(forced);
            target::unless_unstartable(hunt(&mut forced, budget.share(sweep.len()), None, record))?;
        }
        Ok(())
    }
}

/// Adds entries after that of `defaults`, which is the record's last, and keeps all up to date.
fn sweep_guided(
    defaults: Hunt,
    settings: Vec<Forced>,
    guide: &mut Guide,
    budget: Budget,
    record: &mut Record,
) -> Result<()> {
    let first = record.run.libraries.len() - 1;
    let bar = progress::bar(
        budget.steps(),
        format!("{} under mixed settings", defaults.label()),
    );
    let mut sweep = MixedSweep::new(defaults, settings, guide);
    let ended = sweep.run(budget, &bar, |sweep| {
        sweep.write(&mut record.run, first);
        record.checkpoint()
    });
    sweep.write(&mut record.run, first);
    ended
}

/// Adds a library to the record, and keeps its entry up to date.
fn hunt(
    hunt: &mut Hunt,
    budget: Budget,
    guide: Option<&mut Guide>,
    record: &mut Record,
) -> Result<()> {
    let index = record.run.libraries.len();
    record.run.libraries.push(LibraryRun::default());
    let bar = progress::bar(budget.steps(), hunt.label());
    let ended = hunt.run(budget, guide, &bar, |hunt| {
        hunt.write(&mut record.run, index);
        record.checkpoint()
    });
    hunt.write(&mut record.run, index);
    ended
}
