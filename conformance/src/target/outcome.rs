//! Turns what a run did into a verdict.

use super::Case;
use super::case::Job;
use super::history::History;
use super::trace::{End, Trace};
use crate::protocol::Sighting;
use mpiref_reports::{Failure, HeldCall, RuleRef, ScenarioResult, Verdict};
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::observation::Observation;
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::rules::{self, Rule};
use mpiref_spec_model::{Hold, Judgement, Mismatch, Settings, Symptom, judge, judge_hold};
use std::panic::{self, AssertUnwindSafe};

/// The cause of a result that is inconclusive through a fault of mpiref's own.
pub(crate) const INTERNAL: &str = "internal-error";

/// What a library did with a case.
#[derive(Clone)]
pub(crate) struct Outcome {
    pub case: Case,
    pub result: ScenarioResult,
    /// The call at which it went wrong, if that is known.
    pub call: Option<CallRef>,
    /// The last part of the cause, such as `wrong-value` or `hang`; empty for a pass.
    pub symptom: &'static str,
    /// What each of the case's probes saw, up to the first that failed.
    pub sightings: Vec<Sighting>,
    pub observation: Option<Observation>,
    /// The probe in which it went wrong.
    pub(super) probe: Option<usize>,
    /// It went wrong only once its own calls had returned.
    pub afterwards: bool,
    /// The runs that came before it in its launch and passed.
    pub(super) predecessors: History,
    /// A run before it in its launch failed.
    pub(super) tainted: bool,
    /// It hangs, and its ranks take no processor time for that.
    pub(super) naps: bool,
    pub(super) needs_heap_checks: bool,
    pub(super) left_launch_intact: bool,
}

pub(crate) fn rule_ref(rule: &Rule) -> RuleRef {
    RuleRef {
        id: rule.id.into(),
        section: format!("MPI {} §{}", Edition::LATEST, rule.section),
        sentence: rule.text.into(),
        link: Some(rule.link()),
    }
}

fn sentence(symptom: Symptom) -> &'static str {
    match symptom {
        Symptom::WrongValue => "A buffer holds a value that the standard does not allow.",
        Symptom::StrayWrite => "The call changed memory that it has to leave alone.",
        Symptom::WrongOutput => "An output argument is wrong.",
        Symptom::Error => "A valid call returned an error.",
        Symptom::MissingError => "The call did not return the error that the standard requires.",
        Symptom::WrongFile => "A file is not as the program left it.",
        Symptom::Disagreement => "Ranks that have to agree got different results.",
        Symptom::LeftEarly => "The call returned while a rank that it must wait for was held back.",
        Symptom::NoProgress => "The call waited for a rank that it must not wait for.",
    }
}

impl Outcome {
    pub(super) fn new(case: &Case, verdict: Verdict) -> Self {
        Outcome {
            case: case.clone(),
            result: ScenarioResult::new(verdict),
            call: None,
            symptom: "",
            sightings: Vec::new(),
            observation: None,
            probe: None,
            afterwards: false,
            predecessors: History::default(),
            tainted: false,
            naps: false,
            needs_heap_checks: false,
            left_launch_intact: false,
        }
    }

    /// A verdict that says nothing for or against the library.
    pub(super) fn unjudged(case: &Case, verdict: Verdict, message: String) -> Self {
        let result = ScenarioResult::with_failure(
            verdict,
            Failure {
                message,
                ..Failure::default()
            },
        );
        Outcome {
            result,
            ..Outcome::new(case, verdict)
        }
    }

    fn internal(case: &Case, why: &str) -> Self {
        let message = format!("Internal error of mpiref: {why}");
        let mut outcome = Outcome::unjudged(case, Verdict::Inconclusive, message);
        outcome.failure().cause = INTERNAL.into();
        Outcome {
            symptom: INTERNAL,
            ..outcome
        }
    }

    pub(crate) fn is_finding(&self) -> bool {
        self.result.verdict.is_finding()
    }

    pub(crate) fn needs_predecessors(&self) -> bool {
        (self.result.failure.as_ref()).is_some_and(|failure| failure.needs_predecessors)
    }

    /// Whether the evidence is only that something did not happen in time.
    pub(crate) fn is_timeout(&self) -> bool {
        self.result.verdict == Verdict::Hang || self.symptom == Symptom::NoProgress.name()
    }

    pub(super) fn failure(&mut self) -> &mut Failure {
        self.result.failure.get_or_insert_default()
    }

    /// The probe in which it went wrong.
    pub(crate) fn hold(&self) -> Option<&Hold> {
        self.probe.map(|index| &self.case.holds[index])
    }

    fn wrong(
        case: &Case,
        verdict: Verdict,
        symptom: &'static str,
        call: Option<CallRef>,
        mut failure: Failure,
    ) -> Self {
        let procedure = call
            .map(|at| case.responsible(at))
            .or_else(|| case.subject());
        failure.procedure = procedure.map(|procedure| procedure.name.clone());
        if let Some(at) = call {
            failure.call = Some(case.program().describe(at));
            failure.line = Some(case.program().site(at).line);
            failure.rank = Some(at.rank);
        }
        let rule = failure.rules.first().map(|rule| &*rule.id);
        let parts = [failure.procedure.as_deref(), rule, Some(symptom)];
        failure.cause = parts.into_iter().flatten().collect::<Vec<_>>().join("/");
        let result = ScenarioResult::with_failure(verdict, failure);
        Outcome {
            result,
            call,
            symptom,
            ..Outcome::new(case, verdict)
        }
    }

    fn mismatch(case: &Case, verdict: Verdict, mismatch: Mismatch) -> Self {
        let filled = |text: String| (!text.is_empty()).then_some(text);
        let failure = Failure {
            message: sentence(mismatch.symptom).into(),
            element: filled(mismatch.element),
            allowed: filled(mismatch.allowed),
            actual: filled(mismatch.actual),
            rules: mismatch.rules.iter().map(|rule| rule_ref(rule)).collect(),
            ..Failure::default()
        };
        Outcome::wrong(
            case,
            verdict,
            mismatch.symptom.name(),
            mismatch.call,
            failure,
        )
    }

    fn judged(case: &Case, judge: impl FnOnce() -> Judgement) -> Self {
        let judgement = panic::catch_unwind(AssertUnwindSafe(judge));
        match judgement.unwrap_or_else(|_| Judgement::Internal("the judge panicked".into())) {
            Judgement::Pass => Outcome::new(case, Verdict::Pass),
            Judgement::Fail(mismatch) => Outcome::mismatch(case, Verdict::Fail, mismatch),
            Judgement::Disputed(mismatch, readings) => {
                let mut outcome = Outcome::mismatch(case, Verdict::Disputed, mismatch);
                let names: Vec<_> = readings.iter().map(|reading| reading.name).collect();
                outcome.failure().message =
                    format!("The verdict depends on the reading ({}).", names.join(", "));
                outcome
            }
            Judgement::Unsupported(why) => Outcome::unjudged(case, Verdict::Unsupported, why),
            Judgement::Inconclusive(why) => Outcome::unjudged(case, Verdict::Inconclusive, why),
            Judgement::Internal(why) => Outcome::internal(case, &why),
        }
    }

    /// Judges one run.
    pub(super) fn of(job: &Job, trace: Trace, settings: &Settings, keep_observation: bool) -> Self {
        let case = &job.case;
        let mut outcome = match &trace.end {
            End::Broken(why) => Outcome::internal(case, why),
            _ if !case.is_correct() => {
                Outcome::unjudged(case, Verdict::Inconclusive, incorrect(&trace))
            }
            End::Crashed { .. } | End::Hung(_) if trace.finished.contains(&false) => {
                Outcome::cut_short(case, &trace)
            }
            end => {
                match Outcome::judged(case, || judge(case.program(), settings, &trace.observation))
                {
                    outcome if outcome.is_finding() || matches!(end, End::Intact) => outcome,
                    outcome if *end != End::Stopped => match outcome.result.verdict {
                        Verdict::Pass => Outcome::cut_short(case, &trace),
                        _ => outcome,
                    },
                    outcome if outcome.result.verdict != Verdict::Pass => outcome,
                    _ => Outcome::internal(case, "a rank stopped at a call that the judge accepts"),
                }
            }
        };
        if let (Some(hold), Some(sighting)) = (job.hold(), trace.sighting) {
            if outcome.result.verdict == Verdict::Pass {
                let judge = || {
                    judge_hold(
                        &case.scenario,
                        &case.analysis,
                        settings,
                        hold,
                        &sighting.returned,
                    )
                };
                outcome = Outcome::judged(case, judge);
            }
            outcome
                .result
                .synchronization
                .push(held_call(case, hold, &sighting));
            outcome.sightings.push(sighting);
        }
        if outcome.result.verdict != Verdict::Pass {
            (outcome.probe, outcome.naps) = (job.probe, trace.naps);
            outcome.left_launch_intact = trace.end == End::Intact;
            outcome.failure().output = trace.output;
        }
        outcome.observation = keep_observation.then_some(trace.observation);
        outcome
    }

    /// A crash, a hang, or damage that the closing collectives found.
    fn cut_short(case: &Case, trace: &Trace) -> Self {
        let mut inside = unfinished(case, trace);
        if let End::Crashed {
            rank: Some(rank), ..
        } = trace.end
        {
            inside.retain(|at| at.rank == rank);
        }
        // Ranks that are further on are likely to be waiting for this one.
        let call = inside
            .iter()
            .copied()
            .min_by_key(|at| (case.program().site(*at).line, at.index));
        let place = match call {
            Some(at) => format!("in {}", case.program().call(at).procedure().name),
            None => {
                "after its calls, while freeing handles or in the collectives that follow".into()
            }
        };
        let others = if inside.len() > 1 {
            format!(" ({})", whereabouts(case, &inside))
        } else {
            String::new()
        };
        let (verdict, symptom, message, rule) = match &trace.end {
            End::Crashed {
                rank: Some(rank),
                how,
            } => (
                Verdict::Crash,
                "crash",
                format!("Rank {rank} {how} {place}."),
                None,
            ),
            End::Crashed { how, .. } => (
                Verdict::Crash,
                "crash",
                format!("The library {how} {place}{others}."),
                None,
            ),
            End::Hung(limit) => {
                let message = format!(
                    "The program stood still for {:.1} s {place}{others}.",
                    limit.as_secs_f64()
                );
                (Verdict::Hang, "hang", message, Some(rules::SYNC_PROGRESS))
            }
            _ => {
                let message =
                    "The calls returned, but the next collective on their communicator went wrong.";
                (Verdict::Fail, "spoils-communicator", message.into(), None)
            }
        };
        let failure = Failure {
            message,
            rules: rule.map(rule_ref).into_iter().collect(),
            ..Failure::default()
        };
        Outcome {
            afterwards: call.is_none(),
            ..Outcome::wrong(case, verdict, symptom, call, failure)
        }
    }

    pub(super) fn under_heap_checks(mut self) -> Self {
        self.needs_heap_checks = true;
        if self.result.verdict == Verdict::Crash {
            self.failure().message += " This is with MALLOC_CHECK_=3; without it, the damage shows only in a later program.";
        }
        self
    }

    /// Adds the outcome of the case's next probe.
    pub(super) fn absorb(&mut self, mut probe: Outcome) {
        if self.is_finding() {
            return;
        }
        if probe.is_finding() || self.result.verdict == Verdict::Pass {
            std::mem::swap(self, &mut probe);
            std::mem::swap(&mut self.sightings, &mut probe.sightings);
            std::mem::swap(
                &mut self.result.synchronization,
                &mut probe.result.synchronization,
            );
            self.observation = probe.observation;
        }
        self.sightings.extend(probe.sightings);
        self.result
            .synchronization
            .extend(probe.result.synchronization);
    }
}

/// The call that each rank was in, of those that were in one.
fn unfinished(case: &Case, trace: &Trace) -> Vec<CallRef> {
    let ranks = trace
        .observation
        .ranks
        .iter()
        .zip(&case.program().ranks)
        .zip(0..);
    ranks
        .filter(|((seen, program), _)| seen.calls.len() < program.calls.len())
        .map(|((seen, _), rank)| CallRef {
            rank,
            index: seen.calls.len() as u32,
        })
        .collect()
}

/// `rank 0 at line 4, rank 2 at line 7`.
fn whereabouts(case: &Case, calls: &[CallRef]) -> String {
    const SHOWN: usize = 8;
    let place =
        |at: &CallRef| format!("rank {} at line {}", at.rank, case.program().site(*at).line);
    let more = (calls.len() > SHOWN).then(|| "...".to_owned());
    calls
        .iter()
        .take(SHOWN)
        .map(place)
        .chain(more)
        .collect::<Vec<_>>()
        .join(", ")
}

fn incorrect(trace: &Trace) -> String {
    let records = trace.observation.ranks.iter().flat_map(|rank| &rank.calls);
    let seen = match (
        &trace.end,
        records.filter_map(|record| record.error.as_ref()).next(),
    ) {
        (_, Some(error)) => format!("returned {}", error.class),
        (End::Intact, _) => "ran it to the end".into(),
        (End::Hung(_), _) => "hung".into(),
        (End::Crashed { .. }, _) => "crashed".into(),
        _ => "ran it, and the next collective went wrong".into(),
    };
    format!("The library {seen}; the standard asks nothing of it for such a program.")
}

fn held_call(case: &Case, hold: &Hold, sighting: &Sighting) -> HeldCall {
    let (call, site) = (
        case.program().call(hold.held),
        case.program().site(hold.held),
    );
    let name = site
        .label
        .clone()
        .unwrap_or_else(|| format!("line {}", site.line));
    let round = if call.round > 0 {
        format!("[{}]", call.round)
    } else {
        String::new()
    };
    // A rank has left if it returned from the first call that it is not obliged to return from,
    // or from its own call of that statement if it is obliged to return from all.
    let left = |rank: &u32| {
        let calls = &case.program().ranks[*rank as usize].calls;
        let (returned, obliged) = (
            sighting.returned[*rank as usize],
            hold.at_least[*rank as usize],
        );
        let made = |other: &mpiref_spec_model::program::Call| {
            (other.site, other.round) == (call.site, call.round)
        };
        returned > obliged
            || obliged as usize == calls.len() && returned == obliged && calls.iter().any(made)
    };
    HeldCall {
        call: format!("{name}{round}: {}", call.procedure().name),
        rank: hold.held.rank,
        left_early: (0..case.ranks())
            .filter(|rank| *rank != hold.held.rank)
            .filter(left)
            .collect(),
        hold_ms: sighting.held_for.as_millis() as u64,
    }
}
