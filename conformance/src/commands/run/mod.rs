//! `mpiref run`.

mod corpus;
mod judging;
mod quick;
pub(super) mod selection;
mod shares;

use super::Status;
use super::record::{self, Record};
use crate::target::{self, Case, Target};
use crate::{output, progress};
use anyhow::{Result, ensure};
use judging::Pass;
use mpiref_reports::{Command, Shards};
use mpiref_spec_model::Verdict;
use selection::Selection;

/// Run scenarios on real libraries, and judge what they do
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref run                                       the suite, on every library found
  mpiref run --quick --mpi ./install               a part of it, for every pull request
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
    record.keeps_reproducers |= json || args.check_reproducers;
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
    fn run_on(&self, target: Target, cases: &[Case], record: &mut Record) -> Result<()> {
        let sweep = if self.sweep {
            target.sweep()?
        } else {
            Vec::new()
        };
        let label = target.library.label();
        let defaults = Pass::new(target.twin(), cases.to_vec(), record, None);
        let base = defaults.index;
        let bar = progress::bar(cases.len() as u64, label.clone());
        self.judge(&[defaults], &bar, record)?;
        drop(bar);

        let swept = sweep.into_iter().map(|it| (it, Vec::from_iter(cases)));
        let mut settings: Vec<_> = swept.collect();
        for (forced, cases) in corpus::by_setting(&target, cases)? {
            if settings.iter().all(|(other, _)| other.name != forced.name) {
                settings.push((forced, cases));
            }
        }
        let mut passes = Vec::new();
        for (forced, cases) in settings {
            // What hangs or crashes by default would only cost its time again under each setting.
            let is_worth_it = |case: &&Case| {
                use mpiref_reports::Verdict::{Disputed, Fail, Pass};
                let result = record.run.libraries[base].results.get(&case.id);
                result.is_some_and(|it| matches!(it.verdict, Pass | Disputed | Fail))
            };
            let cases = cases.into_iter().filter(is_worth_it);
            let affected = cases.filter(|case| forced.affects(case.program()));
            let affected: Vec<_> = affected.cloned().collect();
            if !affected.is_empty() {
                passes.push(Pass::new(
                    target.with(&forced),
                    affected,
                    record,
                    Some(base),
                ));
            }
        }
        let total = passes.iter().map(|pass| pass.len() as u64).sum();
        let bar = progress::bar(total, format!("{label} under {} settings", passes.len()));
        self.judge(&passes, &bar, record)
    }
}
