//! The executions that `ask` tries, each a new run of the program.
//!
//! The first take the first option everywhere, under the patient, the strongest and the weakest
//! behavior. Then come those with one other option, those with two, and so on, so the execution
//! that shows a fault is as ordinary as can be. Now and then one chooses at random, since the
//! bound may come long before the last.

use crate::choices::{Chooser, Deviations, Plan};
use crate::disk::Files;
use crate::execution;
use crate::mirror::Mirror;
use crate::program::{Program, Streams};
use crate::{Build, Sites};
use anyhow::{Result, ensure};
use mpiref_spec_model::live::{Behavior, End, Report};
use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

/// The bytes of an execution's output that are kept, from its end.
const OUTPUT: u64 = 1 << 16;
/// One execution in this many chooses at random, once as many have been tried in order.
const AT_RANDOM: usize = 4;
const IN_ORDER_FIRST: usize = 32;

pub struct Bound {
    pub executions: usize,
    pub time: Option<Duration>,
}

pub struct Tried {
    pub plan: Plan,
    pub build: Build,
    pub report: Report,
    pub output: String,
}

pub struct Exploration {
    /// The worst execution, or else the first.
    pub shown: Tried,
    pub executions: usize,
    /// Every choice that a library has was tried.
    pub exhaustive: bool,
    /// How many different outputs they gave, whatever the order of the lines.
    pub outputs: usize,
    /// One of them ran with AddressSanitizer.
    pub was_sanitized: bool,
    /// The time that the quickest took.
    pub shortest: Duration,
    pub sites: Sites,
}

/// How much an execution has to say. One from [`FAULT`] on ends the search.
fn gravity(report: &Report) -> u8 {
    match report.end {
        _ if !report.violations.is_empty() => 7,
        End::Failed { .. } | End::Aborted { .. } => 6,
        End::Stuck => 5,
        _ if !report.races.is_empty() => 4,
        _ if report.deadlock.is_some() => FAULT,
        End::Unmodelled { .. } | End::Broken { .. } | End::Timeout { .. } => UNDECIDED,
        End::Finished | End::Refused | End::Redundant => 0,
    }
}

const UNDECIDED: u8 = 1;
const FAULT: u8 = 2;

/// An execution whose further choices have options that are still to be tried.
struct Branching {
    deviations: Deviations,
    options: Vec<u32>,
    /// The next deviation.
    choice: usize,
    option: usize,
}

impl Iterator for Branching {
    type Item = Deviations;

    fn next(&mut self) -> Option<Deviations> {
        self.option += 1;
        while self.option >= *self.options.get(self.choice)? as usize {
            self.choice += 1;
            self.option = 1;
        }
        let mut next = self.deviations.clone();
        next.0.push((self.choice, self.option));
        Some(next)
    }
}

struct Explorer {
    mirror: Mirror,
    sites: Sites,
    shown: Option<Tried>,
    executions: usize,
    outputs: HashSet<u64>,
    shortest: Duration,
    branchings: VecDeque<Branching>,
    /// Some choice is not among those of the branchings.
    has_gaps: bool,
}

impl Explorer {
    fn gravity(&self) -> u8 {
        self.shown
            .as_ref()
            .map_or(0, |shown| gravity(&shown.report))
    }

    /// Gives whether the program has called MPI.
    fn run(&mut self, program: &Program, build: Build, plan: Plan) -> Result<bool> {
        self.mirror.restore()?;
        let output = tempfile::tempfile()?;
        let streams = Streams::Captured {
            output: &output,
            directory: &self.mirror.directory,
        };
        let files = Files::undone_outside(&self.mirror.root());
        let mut chooser = Chooser::new(&plan, plan.deviations.is_some());
        let start = Instant::now();
        let execution = execution::run(
            program,
            &streams,
            &mut chooser,
            &plan,
            &files,
            &mut self.sites,
        )?;
        ensure!(!(program.timing.is_interrupted)(), "interrupted");
        let mut report = execution.report;
        // AddressSanitizer cannot start everywhere.
        if build == Build::Sanitized && !execution.has_called {
            return Ok(false);
        }
        if let (Behavior::Patient, Build::Watched, Some(deviations)) =
            (plan.behavior, build, &plan.deviations)
        {
            self.has_gaps |=
                chooser.has_strayed || chooser.made > chooser.options.len() || report.has_gaps;
            self.branchings.push_back(Branching {
                choice: deviations.0.last().map_or(0, |&(choice, _)| choice + 1),
                option: 0,
                deviations: deviations.clone(),
                options: chooser.options,
            });
        }
        if matches!(report.end, End::Redundant) {
            return Ok(true);
        }
        self.executions += 1;
        self.shortest = self.shortest.min(start.elapsed());
        let len = output.metadata()?.len();
        let mut tail = vec![0; len.min(OUTPUT) as usize];
        output.read_exact_at(&mut tail, len.saturating_sub(OUTPUT))?;
        let output = self.mirror.as_original(&String::from_utf8_lossy(&tail));
        let mut lines: Vec<_> = output.lines().collect();
        lines.sort_unstable();
        let mut hasher = DefaultHasher::new();
        lines.hash(&mut hasher);
        if build == Build::Watched {
            self.outputs.insert(hasher.finish());
        }
        self.mirror.restore_names(&mut report);
        // The graph of a finished execution tells which calls the ranks would have come to.
        if let Some(shown) = self
            .shown
            .as_mut()
            .filter(|it| it.report.deadlock.is_some() && gravity(&it.report) == FAULT)
            && matches!(report.end, End::Stuck)
        {
            shown.plan = plan;
            return Ok(true);
        }
        // The watched build knows the line at which a buffer in flight is used.
        let is_finer = self
            .shown
            .as_ref()
            .is_none_or(|shown| shown.build == Build::Sanitized && !shown.report.is_wild);
        if gravity(&report) + u8::from(is_finer) > self.gravity() {
            self.shown = Some(Tried {
                plan,
                build,
                report,
                output,
            });
        }
        Ok(execution.has_called)
    }

    fn next_in_order(&mut self) -> Option<Plan> {
        loop {
            match self.branchings.front_mut()?.next() {
                Some(deviations) => {
                    return Some(Plan {
                        deviations: Some(deviations),
                        ..Plan::first_options(Behavior::Patient)
                    });
                }
                None => drop(self.branchings.pop_front()),
            }
        }
    }
}

/// Tries a program until an execution shows a fault, all have been tried, or the bound is reached.
/// `sanitized` is the same program with AddressSanitizer.
pub fn explore(
    program: &Program,
    sanitized: Option<&Program>,
    bound: &Bound,
) -> Result<Exploration> {
    let start = Instant::now();
    let mut explorer = Explorer {
        mirror: Mirror::new()?,
        sites: Sites::default(),
        shown: None,
        executions: 0,
        outputs: HashSet::new(),
        shortest: Duration::MAX,
        branchings: VecDeque::new(),
        has_gaps: false,
    };
    let mut was_sanitized = false;
    if let Some(sanitized) = sanitized {
        was_sanitized = explorer.run(
            sanitized,
            Build::Sanitized,
            Plan::first_options(Behavior::Patient),
        )?;
    }
    for behavior in [Behavior::Patient, Behavior::Strongest, Behavior::Weakest] {
        // A deadlock is replayed best where the program really gets stuck.
        let is_worth_it = match behavior {
            Behavior::Patient => explorer.gravity() != UNDECIDED,
            Behavior::Strongest => matches!(explorer.gravity(), 0 | FAULT),
            _ => explorer.gravity() == 0,
        };
        if is_worth_it && !explorer.run(program, Build::Watched, Plan::first_options(behavior))? {
            let shown = explorer.shown.as_ref().expect("it has run");
            let said = shown.output.trim_end();
            ensure!(
                explorer.gravity() > 0 && !matches!(shown.report.end, End::Failed { .. })
                    || sanitized.is_some() && explorer.gravity() > 0,
                "the program ends without calling MPI on `reference`; was it built with the mpicc of `mpiref libs add reference`?{}{said}",
                if said.is_empty() {
                    ""
                } else {
                    " It printed:\n"
                }
            );
        }
    }
    let mut exhaustive = false;
    for round in 1.. {
        if explorer.gravity() > 0 {
            break;
        }
        let at_random = round > IN_ORDER_FIRST && round % AT_RANDOM == 0;
        let next = if at_random {
            Some(Plan {
                behavior: Behavior::Random,
                deviations: None,
                seed: round as u64,
            })
        } else {
            explorer.next_in_order()
        };
        let Some(plan) = next else {
            exhaustive = !explorer.has_gaps;
            break;
        };
        if explorer.executions >= bound.executions
            || bound.time.is_some_and(|time| start.elapsed() > time)
        {
            break;
        }
        explorer.run(program, Build::Watched, plan)?;
    }
    // Where the library has no choice to explore, this is the one that varies the order of sums.
    if explorer.gravity() == 0 && explorer.executions < bound.executions {
        let plan = Plan {
            behavior: Behavior::Random,
            deviations: None,
            seed: 0,
        };
        explorer.run(program, Build::Watched, plan)?;
    }
    Ok(Exploration {
        shown: explorer
            .shown
            .expect("the first execution is not redundant"),
        executions: explorer.executions,
        exhaustive,
        outputs: explorer.outputs.len(),
        was_sanitized,
        shortest: explorer.shortest,
        sites: explorer.sites,
    })
}
