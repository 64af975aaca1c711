//! Explores a scenario, and sums up its executions.

use super::{Analysis, Verdict};
use crate::exploration::Explorer;
use crate::language::expectations::Evidence;
use crate::language::{Fault, InputError, Interpreter, Scenario, Span};
use crate::machine::{Machine, Result, Stop, Violation};
use crate::program::{Call, CallRef, Program, RankProgram};
use crate::readings::Readings;
use crate::rules::{self, RuleSet};
use crate::settings::Settings;
use crate::sync::graph::Graph;
use crate::sync::{Deadlock, deadlock};
use std::collections::btree_map::Entry;
use std::ops::ControlFlow;

#[derive(Default)]
struct Survey {
    program: Program,
    evidence: Evidence,
    graphs: Vec<Graph>,
    operations: Vec<Vec<(CallRef, CallRef)>>,
    cited: RuleSet,
    consulted: Readings,
    violation: Option<Violation>,
    deadlock: Option<Deadlock>,
    fault: Option<Fault>,
}

/// Takes in the calls of another execution, or gives the site at which they part from ours.
fn merge(
    ours: &mut RankProgram,
    mut theirs: RankProgram,
    finished: bool,
) -> std::result::Result<(), Option<u32>> {
    let same = |a: &Call, b: &Call| (a.site, &a.args, &a.stores) == (b.site, &b.args, &b.stores);
    if theirs.calls.len() > ours.calls.len() {
        std::mem::swap(ours, &mut theirs);
    }
    for (call, other) in ours.calls.iter_mut().zip(&theirs.calls) {
        call.may_fail |= other.may_fail;
        if !same(call, other) {
            return Err(Some(call.site));
        }
        if call.watch.is_empty() {
            call.watch.clone_from(&other.watch);
        }
    }
    match ours.calls.get(theirs.calls.len()) {
        Some(extra) if finished => Err(Some(extra.site)),
        _ if ours
            .buffers
            .iter()
            .zip(&theirs.buffers)
            .any(|(a, b)| a != b) =>
        {
            Err(None)
        }
        _ => Ok(()),
    }
}

impl Survey {
    fn visit(
        &mut self,
        scenario: &Scenario,
        m: &mut Machine,
        mut run: Interpreter,
        ended: Result<bool>,
    ) -> ControlFlow<()> {
        let (finished, first) = (matches!(ended, Ok(true)), self.program.ranks.is_empty());
        let stop = match ended.err().map(|stop| *stop) {
            Some(Stop::Input(message)) => Some(Stop::Input(message)),
            other => run.conclude(m, finished).err().map(|stop| *stop).or(other),
        };
        match stop {
            Some(Stop::Input(message)) => self.fault = Some(Fault::new(run.blame(m.rank), message)),
            Some(Stop::Erroneous(violation)) => self.violation = Some(violation),
            _ => {}
        }
        if first || self.violation.is_some() {
            (self.program.ranks, self.program.files) =
                (run.take_programs(), std::mem::take(&mut run.files));
        }
        let all_finished = finished && self.deadlock.is_none();
        for (ours, theirs) in self
            .program
            .ranks
            .iter_mut()
            .zip(run.take_programs())
            .filter(|_| !first && self.violation.is_none())
        {
            if let (Err(site), None) = (merge(ours, theirs, all_finished), &self.fault) {
                let span = site.map_or(Span::default(), |site| scenario.ast.calls[site as usize]);
                let help =
                    "a value that the standard leaves to the library can be used in `expect` only"
                        .to_string();
                self.fault = Some(
                    Fault::new(
                        span,
                        "what the program does depends on a choice of the library",
                    )
                    .help(help),
                );
            }
        }
        self.cited.extend(m.cited);
        self.consulted.extend(m.consulted());
        self.evidence.verdicts.extend(run.evidence.verdicts);
        self.evidence.calls.extend(run.evidence.calls);
        self.evidence.errors.extend(run.evidence.errors);
        for (key, sighting) in run.evidence.values {
            match self.evidence.values.entry(key) {
                Entry::Vacant(entry) => _ = entry.insert(sighting),
                Entry::Occupied(entry) => entry.into_mut().merge(sighting),
            }
        }
        if self.fault.is_some() || self.violation.is_some() {
            return ControlFlow::Break(());
        }
        if first {
            self.operations = m.operations();
        }
        self.deadlock = self.deadlock.take().or_else(|| deadlock::find(&m.graph));
        // Most choices change values only, and leave the order of events as it is.
        if self
            .graphs
            .last()
            .is_none_or(|last| !last.is_same(&m.graph))
        {
            self.graphs.push(std::mem::take(&mut m.graph));
        }
        ControlFlow::Continue(())
    }
}

/// All of an analysis but what it says of the expectations.
pub(super) fn survey(
    scenario: &Scenario,
    ranks: u32,
    settings: &Settings,
) -> std::result::Result<(Analysis, Evidence), InputError> {
    let mut explorer = Explorer::new(ranks as usize, settings);
    let explored = explorer.explore(
        || Interpreter::new(scenario, ranks),
        |survey: &mut Survey, m, run, ended| survey.visit(scenario, m, run, ended),
    );
    let Survey {
        program,
        evidence,
        graphs,
        operations,
        mut cited,
        consulted,
        violation,
        deadlock,
        fault,
    } = explored.gathered;
    if let Some(fault) = fault {
        return Err(fault.render(&scenario.name, &scenario.text));
    }
    let verdict = violation
        .map(Verdict::Erroneous)
        .or(deadlock.map(Verdict::MayDeadlock))
        .unwrap_or(Verdict::Correct);
    match &verdict {
        Verdict::Correct => {}
        Verdict::Erroneous(violation) => {
            cited = RuleSet::default();
            cited.insert(violation.rule);
        }
        Verdict::MayDeadlock(deadlock) => deadlock
            .chain
            .iter()
            .map(|blocked| blocked.rule)
            .chain([rules::DEADLOCK])
            .for_each(|rule| cited.insert(rule)),
    }
    let hindsight = &explorer.hindsight;
    let has_contests = !hindsight.contested_data.is_empty()
        || !hindsight.contested_pointer.is_empty()
        || graphs
            .iter()
            .any(|graph| graph.races.iter().any(|race| race.ways.len() > 1));
    let analysis = Analysis {
        has_contests,
        program: Program {
            sites: scenario.ast.sites.clone(),
            names: scenario.ast.names.clone(),
            ..program
        },
        verdict_expected: matches!(verdict, Verdict::Correct),
        verdict,
        rules: cited.to_vec(),
        expectations: Vec::new(),
        exhaustive: explored.exhaustive,
        executions: explored.executions,
        races: explorer.hindsight.races,
        consulted,
        operations,
        questions: Vec::new(),
        graphs,
    };
    Ok((analysis, evidence))
}
