//! What the standard says of a program, or of a scenario at one size.

mod any_order;
mod expectations;
mod scenario;
mod survey;

pub use expectations::{About, Checked, Standing};
pub use scenario::told_ranks;

use crate::execution::{NamedValue, Replay};
use crate::io::FileRace;
use crate::language::{InputError, Scenario};
use crate::machine::{self, Machine, Stop, Violation};
use crate::procedures::{Fact, Form};
use crate::program::forecast::Forecast;
use crate::program::{CallRef, Instrumentation, Program};
use crate::settings::Settings;
use crate::settings::limits;
use crate::standard::readings::Readings;
use crate::standard::rules::Rule;
use crate::sync::graph::{Graph, Library};
use crate::sync::{Deadlock, Hold, Reason, Row, Wait, Waits, Witness};
use scenario::Extra;

#[derive(Clone, Debug)]
pub enum Verdict {
    Correct,
    Erroneous(Violation),
    /// Every call is legal, but some conforming library never finishes.
    MayDeadlock(Deadlock),
}

#[derive(Debug)]
pub struct Analysis {
    /// That of a scenario goes only as far as it gets, if it is not correct.
    pub program: Program,
    /// What a real run of it needs.
    pub instrumentation: Instrumentation,
    pub verdict: Verdict,
    /// The rule that it breaks has been dropped, and the text has no meaning for that call.
    pub is_undefined: bool,
    /// It may deadlock, and no library finishes it.
    pub is_stuck: bool,
    /// Those that the answer rests on.
    pub rules: Vec<&'static Rule>,
    pub expectations: Vec<Checked>,
    /// Every choice that a library has was explored.
    pub exhaustive: bool,
    /// Not all were, and the verdict holds of the others too.
    pub is_correct_in_any_order: bool,
    pub executions: usize,
    pub races: Vec<FileRace>,
    /// The readings on which the answer could depend.
    pub consulted: Readings,
    /// For each collective operation, the calls that start and complete it at each rank.
    pub operations: Vec<Vec<(CallRef, CallRef)>>,
    /// The pairs of calls that `wait for` expectations are about.
    pub questions: Vec<(CallRef, CallRef)>,
    /// The verdict is "correct", or what the scenario expects.
    pub verdict_expected: bool,
    graphs: Vec<Graph>,
    /// Some messages, requests, accesses or uses of a shared pointer may come in several orders.
    has_contests: bool,
}

fn check_size(name: &str, ranks: usize, most: u32) -> Result<(), InputError> {
    if (1..=most as usize).contains(&ranks) {
        return Ok(());
    }
    let mut message = format!("the number of ranks has to be from 1 to {most}");
    if (1..=limits::ASKED_RANKS as usize).contains(&ranks) {
        message += "; only `mpiref ask`, without `--mpi`, takes more";
    }
    Err(InputError::general(name, &message))
}

/// Runs a scenario on `ranks` ranks under every choice that a library has.
pub fn analyze(
    scenario: &Scenario,
    ranks: u32,
    settings: &Settings,
) -> Result<Analysis, InputError> {
    check_size(&scenario.name, ranks as usize, limits::RANKS)?;
    let mut found = scenario::survey(scenario, ranks, settings, Extra::Nothing)?;
    expectations::check(scenario, settings, &mut found.analysis, &found.sightings)?;
    Ok(found.analysis)
}

/// Runs a scenario under just one set of choices, and gives that execution as a forecast if it can.
/// The scenario's expectations are not looked at, since values that are open get fixed.
pub fn analyze_once(
    scenario: &Scenario,
    ranks: u32,
    settings: &Settings,
) -> Result<(Analysis, Option<Forecast>), InputError> {
    check_size(&scenario.name, ranks as usize, limits::RANKS)?;
    let settings = Settings {
        max_executions: 1,
        ..settings.clone()
    };
    let found = scenario::survey(scenario, ranks, &settings, Extra::Forecast)?;
    Ok((found.analysis, found.forecast))
}

/// As [`analyze`], where only an answer is wanted: there may be more ranks, and more orders than can be
/// tried. Also gives the results, if there is only one execution.
pub(crate) fn analyze_in_depth(
    scenario: &Scenario,
    ranks: u32,
    settings: &Settings,
) -> Result<(Analysis, Option<Vec<NamedValue>>), InputError> {
    check_size(&scenario.name, ranks as usize, limits::ASKED_RANKS)?;
    let mut found = scenario::survey(scenario, ranks, settings, Extra::Results)?;
    expectations::check(scenario, settings, &mut found.analysis, &found.sightings)?;
    any_order::decide(scenario, settings, &mut found.analysis);
    Ok((found.analysis, found.results))
}

impl<'a> survey::Subject for &'a Program {
    type Source = Replay<'a, ()>;
    type Notes = ();

    fn source(&self) -> Replay<'a, ()> {
        Replay::new(self, ())
    }

    fn note(
        &self,
        (): &mut (),
        _: &mut Machine,
        _: Self::Source,
        ended: machine::Result<bool>,
        _: bool,
    ) -> Option<Stop> {
        ended.err().map(|stop| *stop)
    }
}

/// Runs a program under every choice that a library has, wherever its calls come from. `name` is
/// what messages call it.
pub fn analyze_program(
    name: &str,
    program: Program,
    settings: &Settings,
) -> Result<Analysis, InputError> {
    check_size(name, program.ranks.len(), limits::RANKS)?;
    let ((), found) = survey::survey(&&program, program.ranks.len(), settings);
    let analysis = found.map_err(|message| InputError::general(name, &message))?;
    Ok(analysis.of(program))
}

impl Analysis {
    /// Whether a library has to order or overlap things that the program leaves unordered, so that
    /// a fault in that may show in few runs only.
    pub fn may_race(&self) -> bool {
        let procedures = self.program.procedures();
        let among_ranks = self.has_contests
            || procedures
                .iter()
                .any(|procedure| procedure.is(Fact::MayRace));
        // A library may carry out a nonblocking access beside the program, even on one rank.
        let in_background = procedures
            .iter()
            .any(|procedure| procedure.access().is_some() && procedure.form == Form::Nonblocking);
        self.program.ranks.len() > 1 && among_ranks || in_background
    }

    /// The calls that start something together in the first execution: a collective operation, or
    /// a message with its receive.
    pub fn meetings(&self) -> Vec<Vec<CallRef>> {
        let starts =
            |operation: &Vec<(CallRef, CallRef)>| operation.iter().map(|it| it.0).collect();
        let mut meetings: Vec<Vec<CallRef>> = self.operations.iter().map(starts).collect();
        meetings.extend(self.graphs.first().into_iter().flat_map(Graph::meetings));
        for meeting in &mut meetings {
            meeting.retain(|&at| self.program.call(at).procedure().completes().is_none());
        }
        meetings
    }

    /// Nothing contradicts what the scenario's author expects.
    pub fn expectations_hold(&self) -> bool {
        self.verdict_expected
            && self
                .expectations
                .iter()
                .all(|checked| !matches!(checked.standing, Standing::Fails(_)))
    }

    fn waits(&self, interest: Option<&[CallRef]>) -> Waits<'_> {
        let lengths = self
            .program
            .ranks
            .iter()
            .map(|rank| rank.calls.len() as u32)
            .collect();
        Waits::new(&self.graphs, lengths, interest).within(
            if let Verdict::MayDeadlock(deadlock) = &self.verdict {
                Some(deadlock)
            } else {
                None
            },
        )
    }

    /// How far each rank gets while one is kept just before a call.
    pub fn hold(&self, held: CallRef) -> Hold {
        self.waits(None).hold(held)
    }

    /// The holds that would test the scenario's `wait for` expectations on a real library. If it
    /// expects nothing, they keep its first and its last rank before each labelled call.
    pub fn holds(&self) -> Vec<Hold> {
        let mut held: std::collections::BTreeSet<_> =
            self.questions.iter().map(|&(_, other)| other).collect();
        let ranks = &self.program.ranks;
        if self.expectations.is_empty() && ranks.len() > 1 {
            for rank in [0, ranks.len() as u32 - 1] {
                let indices = 0..ranks[rank as usize].calls.len() as u32;
                let calls = indices.map(|index| CallRef { rank, index });
                let labelled = calls.filter(|&call| self.program.site(call).label.is_some());
                // Of a call in a loop, the first round will do.
                let mut sites = std::collections::BTreeSet::new();
                held.extend(labelled.filter(|&call| sites.insert(self.program.call(call).site)));
            }
        }
        held.into_iter().map(|held| self.hold(held)).collect()
    }

    /// For each of `others`, whether each of `calls` waits until it has been entered.
    pub fn table(&self, calls: &[CallRef], others: &[CallRef]) -> Vec<Vec<Wait>> {
        let waits = self.waits(Some(calls));
        others
            .iter()
            .map(|&other| waits.hold(other))
            .map(|hold| calls.iter().map(|&call| hold.wait(call)).collect())
            .collect()
    }

    /// The same by rows: for each of `calls`, the places among `others` that it waits for. `None` if
    /// that would take time for each pair, and there are too many.
    pub fn rows(&self, calls: &[CallRef], others: &[CallRef]) -> Option<Vec<Row>> {
        let is_correct = matches!(self.verdict, Verdict::Correct);
        let swept = is_correct.then(|| Row::sweep(&self.graphs, calls, others));
        swept.flatten().or_else(|| {
            let are_few = self.program.ranks.len() <= limits::RANKS as usize;
            are_few.then(|| Row::of_table(&self.table(calls, others), calls.len()))
        })
    }

    pub fn wait(&self, call: CallRef, other: CallRef) -> Wait {
        self.hold(other).wait(call)
    }

    /// The chain of waits that makes `call` wait for `other`, or that lets it.
    pub fn reasons(&self, call: CallRef, other: CallRef, wait: Wait) -> Vec<Reason> {
        self.waits(None).reasons(
            call,
            other,
            if wait == Wait::Must {
                Library::Weakest
            } else {
                Library::Strongest
            },
        )
    }

    /// An execution in which `call` returns before `other` is entered.
    pub fn early_return(&self, call: CallRef, other: CallRef) -> Option<Witness> {
        self.waits(None).early_return(call, other)
    }
}
