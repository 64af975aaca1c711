//! `mpiref run`.

mod corpus;
pub(super) mod selection;

use super::Status;
use super::record::{self, Record};
use crate::target::{self, Case, POLICY, Ruling, Target};
use crate::{interrupt, output, progress};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use mpiref_reports::{Command, Library, LibraryRun, Shards};
use mpiref_spec_model::Verdict;
use selection::Selection;
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

/// Run scenarios on real libraries, and judge what they do
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref run                                       the suite, on every library found
  mpiref run mine.mpi --mpi mpich                  one file on one library
  mpiref run io/views --mpi openmpi+romio          a folder of the suite
  mpiref run --procedure MPI_Alltoallw --sweep     one procedure, under each of its algorithms
  mpiref run --mpi mpich --binding mpi_f08         the same programs from Fortran
  mpiref run --mpi ./install --baseline mpi.baseline --out out --shard 1/4
  mpiref run --launcher 'srun -n {ranks}' --work-dir /scratch/me --max-ranks 8")]
pub(super) struct Args {
    /// Files, directories or ids of built-in scenarios, each perhaps with @RANKS [default: the suite]
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// Run each scenario this often, and count the verdicts
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    repeat: u32,
    /// Also force each algorithm and component of the library in turn
    #[arg(long)]
    sweep: bool,
    /// Compile and run each failure's reproducer, and say if it does not fail too
    #[arg(long)]
    check_reproducers: bool,
    /// Also run programs that are erroneous or may deadlock, and say what happens
    #[arg(long)]
    erroneous: bool,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    libraries: target::Options,
    #[command(flatten)]
    way: target::Way,
    #[command(flatten)]
    record: record::Options,
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let sources = args.selection.sources(&args.paths)?;
    let targets = args.libraries.open_in(args.way)?;
    let mut platform = targets[0].settings().platform;
    let mut cases = args.selection.cases(&sources, &targets[0].settings())?;
    let is_doubtful = report_doubts(&cases, args.erroneous);
    let is_run = |case: &Case| args.erroneous || case.is_correct();
    ensure!(!cases.is_empty(), "no scenario is selected");
    ensure!(
        cases.iter().any(|(case, _)| is_run(case)),
        "nothing was judged: no selected scenario is a correct program"
    );

    let mut record = Record::start(Command::Run, &args.record)?;
    record.run.selection = args.selection.arguments(&args.paths);
    record.run.shards = args.selection.shard.map(|(part, of)| Shards::one(part, of));
    let entries = cases
        .iter()
        .filter(|(case, _)| is_run(case))
        .map(|(case, _)| (case.id.clone(), case.entry()));
    record.run.scenarios = entries.collect();
    let ended = targets.into_iter().try_for_each(|target| {
        if target.settings().platform != platform {
            platform = target.settings().platform;
            cases = args.selection.cases(&sources, &target.settings())?;
        }
        let is_wanted = |(case, is_file): &&(Case, bool)| {
            record.run.scenarios.contains_key(&case.id)
                && (*is_file || !target.only_io || case.does_io())
        };
        let mut wanted: Vec<_> = cases
            .iter()
            .filter(is_wanted)
            .map(|(case, _)| case.clone())
            .collect();
        wanted.sort_by_key(Case::ranks);
        args.run_on(target, &wanted, &mut record)
    });
    let status = record.finish(ended, json)?;
    Ok(if is_doubtful { Status::Finding } else { status })
}

/// Says which of a user's programs are not run, and which are not what their author expects.
fn report_doubts(cases: &[(Case, bool)], runs_all: bool) -> bool {
    let mut is_doubtful = false;
    for (case, _) in cases.iter().filter(|(_, is_file)| *is_file) {
        let problem = match &case.analysis.verdict {
            Verdict::Correct => None,
            Verdict::Erroneous(_) => Some("is erroneous"),
            Verdict::MayDeadlock(_) => Some("may deadlock"),
        };
        if let Some(problem) = problem.filter(|_| !runs_all) {
            output::note(format_args!(
                "{} {problem}, so it is not run (--erroneous insists)",
                case.id
            ));
        }
        if !case.analysis.expectations_hold() {
            output::note(format_args!(
                "{} is not as it expects; `mpiref ask` says why",
                case.id
            ));
            is_doubtful = true;
        }
    }
    is_doubtful
}

impl Args {
    /// Adds a library and its results to the record, and then those of its sweep.
    fn run_on(&self, mut target: Target, cases: &[Case], record: &mut Record) -> Result<()> {
        let sweep = if self.sweep {
            target.sweep()?
        } else {
            Vec::new()
        };
        let base = record.run.libraries.len();
        record
            .run
            .libraries
            .push(LibraryRun::new(target.library.clone()));
        let bar = progress::bar(cases.len() as u64, target.library.label());
        self.judge(&mut target, cases, &bar, |library, rulings| {
            keep(record, base, library, rulings)
        })?;
        look_closer(&target, cases, record, base)?;
        drop(bar);

        // What hangs or crashes by default would only cost its time again under each setting.
        let defaults = &record.run.libraries[base].results;
        let by_default: HashMap<_, _> = cases
            .iter()
            .filter_map(|case| Some((&case.id, defaults.get(&case.id)?.verdict)))
            .collect();
        let is_worth_it = |case: &&Case| {
            use mpiref_reports::Verdict::{Disputed, Fail, Pass};
            matches!(by_default.get(&case.id), Some(Pass | Disputed | Fail))
        };
        let swept = sweep.into_iter().map(|it| (it, Vec::from_iter(cases)));
        let mut settings: Vec<_> = swept.collect();
        for (forced, cases) in corpus::by_setting(&target, cases)? {
            if settings.iter().all(|(other, _)| other.name != forced.name) {
                settings.push((forced, cases));
            }
        }
        let mut passes = Vec::new();
        for (forced, cases) in &settings {
            let affected: Vec<_> = cases
                .iter()
                .copied()
                .filter(is_worth_it)
                .filter(|case| forced.affects(case.program()))
                .cloned()
                .collect();
            if !affected.is_empty() {
                let target = target.with(forced);
                record
                    .run
                    .libraries
                    .push(LibraryRun::new(target.library.clone()));
                passes.push((record.run.libraries.len() - 1, target, affected));
            }
        }
        let total = passes.iter().map(|(_, _, cases)| cases.len() as u64).sum();
        let bar = progress::bar(
            total,
            format!("{} under {} settings", target.library.label(), passes.len()),
        );
        let shared = Mutex::new(&mut *record);
        target.side_by_side(passes.iter_mut().collect(), |(index, target, cases)| {
            let judged = self.judge(target, cases, &bar, |library, mut rulings| {
                for Ruling { case, result, .. } in
                    rulings.iter_mut().filter(|ruling| ruling.is_finding())
                {
                    result.failure.get_or_insert_default().with_defaults =
                        Some(by_default[&case.id].is_finding());
                }
                keep(
                    &mut shared.lock().expect("no thread panics with the lock"),
                    *index,
                    library,
                    rulings,
                )
            });
            target::unless_unstartable(judged)
        })?;
        for (index, target, cases) in &passes {
            look_closer(target, cases, record, *index)?;
        }
        Ok(())
    }

    /// Hands the rulings to `keep` as they are settled.
    fn judge(
        &self,
        target: &mut Target,
        cases: &[Case],
        bar: &ProgressBar,
        mut keep: impl FnMut(&Library, Vec<Ruling>) -> Result<()>,
    ) -> Result<()> {
        /// Results are kept after this many cases, and confirmed after this many findings.
        const STRIDE: usize = 256;
        const FINDINGS: usize = 256;
        let mut findings = Vec::new();
        let mut chunks = cases.chunks(STRIDE).peekable();
        while let Some(chunk) = chunks.next() {
            let (suspects, settled): (Vec<_>, Vec<_>) = self
                .screen(target, chunk)?
                .into_iter()
                .partition(Ruling::is_suspect);
            findings.extend(suspects);
            bar.inc(settled.len() as u64);
            keep(&target.library, settled)?;
            if findings.len() >= FINDINGS || chunks.peek().is_none() {
                bar.set_message(format!("confirming {} failures", findings.len()));
                let culprits = target.confirm(&mut findings)?;
                bar.inc(findings.len() as u64);
                findings.extend(culprits);
                self.document(target, &mut findings)?;
                bar.set_message("");
                keep(&target.library, std::mem::take(&mut findings))?;
            }
        }
        target.rest();
        Ok(())
    }

    /// Each case's first suspect, or else its first ruling, with the counts of all.
    fn screen(&self, target: &mut Target, cases: &[Case]) -> Result<Vec<Ruling>> {
        let mut rulings = target.screen(cases)?;
        for round in 1.. {
            let is_due = |ruling: &&mut Ruling| {
                round < self.repeat as usize
                    || ruling.result.verdict == mpiref_reports::Verdict::Pass
                        && round < self.patience(&ruling.case)
            };
            let due: Vec<_> = rulings.iter_mut().filter(is_due).collect();
            if due.is_empty() {
                break;
            }
            let cases: Vec<_> = due.iter().map(|ruling| ruling.case.clone()).collect();
            for (ruling, again) in due.into_iter().zip(target.screen(&cases)?) {
                let mut tries = ruling.tries();
                tries.add(again.result.verdict, 1);
                if again.is_suspect() && !ruling.is_suspect() {
                    *ruling = again;
                }
                ruling.result.tries = tries;
            }
        }
        Ok(rulings)
    }

    /// How often a case is run while it passes. A baseline has to look harder than the runs that
    /// are held to it, or a rare failure that it missed will turn one of them red.
    fn patience(&self, case: &Case) -> usize {
        if case.is_heavy() {
            1
        } else if !self.record.update_baseline {
            if case.may_race() {
                POLICY.race_tries
            } else {
                1
            }
        } else if case.asks_for_ordering() {
            POLICY.baseline_tries_of_ordering
        } else if case.may_race() || case.id.starts_with("findings/") {
            POLICY.baseline_tries_of_races
        } else {
            POLICY.baseline_tries
        }
    }

    /// Gives each finding its reproducer.
    fn document(&self, target: &Target, rulings: &mut [Ruling]) -> Result<()> {
        let findings: Vec<_> = rulings.iter_mut().filter(|it| it.is_finding()).collect();
        target.side_by_side(findings, |ruling| {
            let made = if self.check_reproducers {
                target.tried_reproducer(ruling)
            } else {
                target.reproducer(ruling).map(|source| (source, true))
            };
            interrupt::check()?;
            let id = &ruling.case.id;
            match made {
                Ok((source, is_trusted)) => {
                    if !is_trusted {
                        let library = target.library.label();
                        output::note(format_args!(
                            "warning: the reproducer of {id} does not fail on {library}"
                        ));
                    }
                    ruling.result.reproducer = Some(source);
                }
                Err(error) => output::note(format_args!("warning: {id}: {error:#}")),
            }
            Ok(())
        })
    }
}

/// Gives more launches to the failures that have never passed, but whose cause is known or has come
/// and gone in another scenario. One pass shows such a failure to be a flicker.
fn look_closer(target: &Target, cases: &[Case], record: &mut Record, index: usize) -> Result<()> {
    let mut ids = record.possible_flickers(index);
    let library = &record.run.libraries[index];
    let flickering: HashSet<_> = (record.run.findings(library))
        .filter(|(_, result)| result.is_intermittent())
        .map(|(_, result)| result.cause())
        .collect();
    for (id, result) in record.run.findings(library) {
        let is_new = !ids.iter().any(|listed| listed == id);
        if is_new && !result.is_intermittent() && flickering.contains(&result.cause()) {
            ids.push(id.into());
        }
    }
    ids.truncate(POLICY.closer_looks);
    let results = record.run.libraries[index].results.iter_mut();
    // A failure with a command of its own shows only under other settings than the target's.
    let wanted = results.filter(|(id, result)| ids.contains(id) && result.command.is_none());
    target.side_by_side(wanted.collect(), |(id, result)| {
        if let Some(case) = cases.iter().find(|case| case.id == *id) {
            result.tries.add_all(&target.look_closer(case)?);
        }
        Ok(())
    })
}

fn keep(record: &mut Record, index: usize, library: &Library, rulings: Vec<Ruling>) -> Result<()> {
    let entry = &mut record.run.libraries[index];
    entry.library.clone_from(library);
    for Ruling {
        case, mut result, ..
    } in rulings
    {
        // The systematic set has hundreds of holds that would all show the same.
        if result.verdict.is_finding() || !case.id.starts_with("systematic/") {
            result.witness_svg = crate::answer::witness::picture(&case.analysis);
        }
        entry.results.insert(case.id.clone(), result);
    }
    record.checkpoint()
}
