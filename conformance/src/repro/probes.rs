//! Synchronization probes in a reproducer: one rank is held before a call, and the others tell
//! it when they return.

use super::Printer;
use super::text::condition;
use crate::target::Case;
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Hold, Judgement, Settings, judge_hold};

pub(super) struct Probe {
    held: CallRef,
    /// Calls that no reading lets return during the hold, and calls that every reading makes.
    must_wait: Vec<CallRef>,
    must_not_wait: Vec<CallRef>,
}

impl Probe {
    pub(super) fn new(case: &Case, settings: &Settings, hold: &Hold) -> Self {
        let is_forbidden = |rank: u32, calls: u32| {
            let mut returned = hold.at_least.clone();
            returned[rank as usize] = calls;
            matches!(
                judge_hold(&case.scenario, &case.analysis, settings, hold, &returned),
                Judgement::Fail(_)
            )
        };
        let mut probe = Probe {
            held: hold.held,
            must_wait: Vec::new(),
            must_not_wait: Vec::new(),
        };
        for rank in (0..case.ranks()).filter(|rank| *rank != hold.held.rank) {
            let calls = case.program().ranks[rank as usize].calls.len() as u32;
            let first =
                (hold.at_most[rank as usize]..calls).find(|index| is_forbidden(rank, index + 1));
            probe
                .must_wait
                .extend(first.map(|index| CallRef { rank, index }));
            let last = (0..hold.at_least[rank as usize])
                .rev()
                .find(|index| is_forbidden(rank, *index));
            probe
                .must_not_wait
                .extend(last.map(|index| CallRef { rank, index }));
        }
        probe
    }

    pub(super) fn is_empty(&self) -> bool {
        self.must_wait.is_empty() && self.must_not_wait.is_empty()
    }
}

impl Printer<'_> {
    fn in_probe(&mut self, number: usize, ranks: &[u32], code: &str) {
        let ranks = condition(ranks, self.body.size);
        match self.probes.len() {
            1 => self.body.guarded(&ranks, code),
            _ if ranks.contains("||") => self
                .body
                .guarded(&format!("probe == {number} && ({ranks})"), code),
            _ => self
                .body
                .guarded(&format!("probe == {number} && {ranks}"), code),
        }
    }

    pub(super) fn hold_before(&mut self, step: &[CallRef]) {
        for (number, probe) in self
            .probes
            .iter()
            .enumerate()
            .filter(|(_, probe)| step.contains(&probe.held))
        {
            self.in_probe(
                number,
                &[probe.held.rank],
                &format!("hold({});", probe.must_not_wait.len()),
            );
        }
    }

    pub(super) fn tell_after(&mut self, step: &[CallRef]) {
        for (number, probe) in self.probes.iter().enumerate() {
            for (calls, kind) in [
                (&probe.must_wait, "MUST_WAIT"),
                (&probe.must_not_wait, "MUST_NOT_WAIT"),
            ] {
                let ranks: Vec<_> = step
                    .iter()
                    .filter(|at| calls.contains(at))
                    .map(|at| at.rank)
                    .collect();
                if !ranks.is_empty() {
                    self.in_probe(
                        number,
                        &ranks,
                        &format!("tell({}, {kind});", probe.held.rank),
                    );
                }
            }
        }
    }

    pub(super) fn drain_tokens(&mut self) {
        for (number, probe) in self.probes.iter().enumerate() {
            let count = probe.must_wait.len() + probe.must_not_wait.len();
            self.in_probe(number, &[probe.held.rank], &format!("drain({count});"));
        }
    }
}
