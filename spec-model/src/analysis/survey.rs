//! Explores the calls of any source, and sums up its executions.

use super::{Analysis, Verdict};
use crate::execution::Explorer;
use crate::machine::{Machine, Result, Returned, Source, Stop, Violation};
use crate::program::{Call, CallRef, Instrumentation, Instruments, PlacedLayout, Program};
use crate::settings::{Settings, limits};
use crate::standard::readings::Readings;
use crate::standard::rules::{self, RuleSet};
use crate::sync::graph::Graph;
use crate::sync::{Deadlock, deadlock};
use std::ops::ControlFlow;

/// What is analyzed: something that can give its calls again and again.
pub(super) trait Subject {
    type Source: Source;
    /// What it gathers from its executions, such as the calls that they made.
    type Notes: Default;

    /// The calls, from the start.
    fn source(&self) -> Self::Source;

    /// Looks at an execution that has ended, and gives why the survey has to end, if it has to.
    /// `stuck_before` tells whether an earlier execution could deadlock.
    fn note(
        &self,
        notes: &mut Self::Notes,
        m: &mut Machine,
        source: Self::Source,
        ended: Result<bool>,
        stuck_before: bool,
    ) -> Option<Stop>;
}

/// How many ranks need instruments: none, if they are too many for a real run.
fn launched(ranks: usize) -> usize {
    if ranks <= limits::RANKS as usize {
        ranks
    } else {
        0
    }
}

/// Notes what a real run needs of each call that a source gives.
struct Instrumenting<S> {
    source: S,
    instrumentation: Instrumentation,
}

impl<S: Source> Source for Instrumenting<S> {
    fn next(&mut self, m: &mut Machine) -> Result<Option<(&Call, u32)>> {
        self.source.next(m)
    }

    fn returned(&mut self, m: &mut Machine, mut returned: Returned) -> Result<()> {
        if let Some(instruments) = self.instrumentation.ranks.get_mut(m.rank) {
            instruments.push(Instruments {
                watch: returned.watch.to_vec(),
                may_fail: returned.may_fail || returned.error.is_some(),
                layout: returned.layout.take().map(PlacedLayout::new),
            });
        }
        self.source.returned(m, returned)
    }
}

/// The executions so far.
#[derive(Default)]
struct Survey {
    instrumentation: Instrumentation,
    graphs: Vec<Graph>,
    operations: Vec<Vec<(CallRef, CallRef)>>,
    mentioned: RuleSet,
    consulted: Readings,
    violation: Option<Violation>,
    deadlock: Option<Deadlock>,
    has_finished: bool,
    /// Why the subject is bad input.
    fault: Option<String>,
}

impl Survey {
    fn add(
        &mut self,
        m: &mut Machine,
        instrumentation: Instrumentation,
        stop: Option<Stop>,
    ) -> ControlFlow<()> {
        self.mentioned.extend(m.mentioned());
        self.consulted.extend(m.consulted());
        match stop {
            Some(Stop::Input(message)) => {
                self.fault = Some(message);
                return ControlFlow::Break(());
            }
            Some(Stop::Erroneous(violation)) => {
                self.violation = Some(violation);
                self.instrumentation = instrumentation;
                return ControlFlow::Break(());
            }
            _ => self.instrumentation.merge(instrumentation),
        }
        if self.graphs.is_empty() {
            self.operations = m.take_operations();
        }
        self.has_finished |= m.have_all_finished();
        let is_waived = m.is_dropped(rules::DEADLOCK) || m.is_erased(rules::DEADLOCK);
        let is_excused = is_waived && m.have_all_finished();
        let graph = m.take_graph();
        if self.deadlock.is_none() && !is_excused {
            self.deadlock = deadlock::find(&graph);
        }
        // Most choices change values only, and leave the order of events as it is.
        if self.graphs.last().is_none_or(|last| !last.is_same(&graph)) {
            self.graphs.push(graph);
        }
        ControlFlow::Continue(())
    }

    /// The verdict, and the rules that it rests on.
    fn verdict(&mut self) -> (Verdict, RuleSet) {
        if let Some(violation) = self.violation.take() {
            let mut rules = RuleSet::default();
            rules.insert(violation.rule);
            return (Verdict::Erroneous(violation), rules);
        }
        let mut rules = self.mentioned;
        let Some(deadlock) = self.deadlock.take() else {
            return (Verdict::Correct, rules);
        };
        rules.insert(rules::DEADLOCK);
        for blocked in &deadlock.chain {
            rules.insert(blocked.rule);
        }
        (Verdict::MayDeadlock(deadlock), rules)
    }
}

/// The subject's notes, and its analysis or else why it is bad input. The analysis has no
/// expectations, and gets its program from [`Analysis::of`].
pub(super) fn survey<S: Subject>(
    subject: &S,
    ranks: usize,
    settings: &Settings,
) -> (S::Notes, std::result::Result<Analysis, String>) {
    let mut explorer = Explorer::new(ranks, settings);
    let explored = explorer.explore(
        || Instrumenting {
            source: subject.source(),
            instrumentation: Instrumentation {
                ranks: vec![Vec::new(); launched(ranks)],
            },
        },
        |(survey, notes): &mut (Survey, S::Notes), m, run, ended| {
            let stop = subject.note(notes, m, run.source, ended, survey.deadlock.is_some());
            survey.add(m, run.instrumentation, stop)
        },
    );
    let (mut survey, notes) = explored.gathered;
    if let Some(fault) = survey.fault {
        return (notes, Err(fault));
    }
    let (verdict, rules) = survey.verdict();
    let hindsight = &explorer.hindsight;
    let has_contests = !hindsight.contested_data.is_empty()
        || !hindsight.contested_pointer.is_empty()
        || survey
            .graphs
            .iter()
            .flat_map(|graph| &graph.races)
            .any(|race| race.ways.len() > 1);
    let analysis = Analysis {
        program: Program::default(),
        instrumentation: survey.instrumentation,
        is_undefined: matches!(&verdict, Verdict::Erroneous(it) if settings.without.contains(&it.rule)),
        is_stuck: matches!(verdict, Verdict::MayDeadlock(_))
            && explored.exhaustive
            && !survey.has_finished,
        verdict_expected: matches!(verdict, Verdict::Correct),
        verdict,
        rules: rules.to_vec(),
        expectations: Vec::new(),
        exhaustive: explored.exhaustive,
        is_correct_in_any_order: false,
        executions: explored.executions,
        races: hindsight.races.clone(),
        consulted: survey.consulted,
        operations: survey.operations,
        questions: Vec::new(),
        graphs: survey.graphs,
        has_contests,
    };
    (notes, Ok(analysis))
}

impl Analysis {
    /// The analysis with its program. A call that has returned in no execution needs no instruments.
    pub(super) fn of(mut self, program: Program) -> Analysis {
        self.instrumentation
            .ranks
            .resize(launched(program.ranks.len()), Vec::new());
        for (instruments, rank) in self.instrumentation.ranks.iter_mut().zip(&program.ranks) {
            instruments.resize(rank.calls.len(), Instruments::default());
        }
        self.program = program;
        self
    }
}
