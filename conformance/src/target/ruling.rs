//! Turns what a try did into a verdict.

use super::case::Job;
use super::history::History;
use super::trace::{End, Trace};
use super::{Case, Mishap, Symptom, stacks};
use mpiref_reports::{
    Counts, Ending, Failure, HeldCall, RuleRef, SanitizerReport, ScenarioResult, Verdict,
};
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::observation::Observation;
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::readings::Reading;
use mpiref_spec_model::rules::{self, Rule};
use mpiref_spec_model::{
    Allowed, Hold, Judgement, Mismatch, Settings, Symptom as Departure, Wait, excuses, judge,
    judge_hold,
};
use mpiref_worker::protocol::Sighting;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

/// What a library did with a case.
#[derive(Clone)]
pub(crate) struct Ruling {
    pub case: Case,
    pub result: ScenarioResult,
    /// The call at which it went wrong, if that is known.
    pub call: Option<CallRef>,
    /// How it went wrong, if it failed or is disputed.
    pub symptom: Option<Symptom>,
    /// The readings that make it disputed.
    pub readings: Vec<&'static Reading>,
    /// Why it is inconclusive, if another try may be luckier.
    pub mishap: Option<Mishap>,
    /// What each of the case's holds saw, up to the first that failed.
    pub sightings: Vec<Sighting>,
    pub observation: Option<Observation>,
    /// The edges of the library that it has reached, and that were not known.
    pub edges: Vec<u32>,
    /// A baseline or a finding has foretold this failure.
    pub is_known: bool,
    /// It was seen with all the care of a confirming try, stacks included.
    pub(super) is_thorough: bool,
    /// The index of the hold in which it went wrong.
    pub(super) hold: Option<usize>,
    /// It went wrong only once its own calls had returned.
    pub afterwards: bool,
    /// The jobs that came before it in its launch and passed.
    pub(super) predecessors: History,
    /// The jobs that ran at the same time in other threads, unless it has failed without them.
    pub(super) company: Vec<Job>,
    /// A job before it in its launch failed.
    pub(super) tainted: bool,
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

fn sentence(departure: Departure) -> &'static str {
    match departure {
        Departure::WrongValue => "A buffer holds a value that the standard does not allow.",
        Departure::StrayWrite => "The call changed memory that it has to leave alone.",
        Departure::WrongOutput => "An output argument is wrong.",
        Departure::Error => "A valid call returned an error.",
        Departure::MissingError => "The call did not return the error that the standard requires.",
        Departure::WrongFile => "A file is not as the program left it.",
        Departure::Disagreement => "Ranks that have to agree got different results.",
        Departure::LeftEarly => {
            "The call returned while a rank that it must wait for was held back."
        }
        Departure::NoProgress => "The call waited for a rank that it must not wait for.",
    }
}

impl Ruling {
    pub(crate) fn new(case: &Case, verdict: Verdict) -> Self {
        Ruling {
            case: case.clone(),
            result: ScenarioResult::new(verdict),
            call: None,
            symptom: None,
            readings: Vec::new(),
            mishap: None,
            sightings: Vec::new(),
            observation: None,
            edges: Vec::new(),
            is_known: false,
            is_thorough: false,
            hold: None,
            afterwards: false,
            predecessors: History::default(),
            company: Vec::new(),
            tainted: false,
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
        Ruling {
            result,
            ..Ruling::new(case, verdict)
        }
    }

    fn mishap(case: &Case, mishap: Mishap, message: String) -> Self {
        let mut ruling = Ruling::unjudged(case, Verdict::Inconclusive, message);
        ruling.failure().cause = mishap.name().into();
        ruling.mishap = Some(mishap);
        ruling
    }

    pub(super) fn internal(case: &Case, why: &str) -> Self {
        let message = format!("Internal error of mpiref: {why}");
        Ruling::mishap(case, Mishap::Internal, message)
    }

    pub(super) fn without_space(case: &Case, dir: &Path) -> Self {
        let message = format!("There is no space left in {}.", dir.display());
        Ruling::mishap(case, Mishap::NoSpace, message)
    }

    /// Whether it has to be tried again before it is reported.
    pub(crate) fn is_suspect(&self) -> bool {
        // Even a crash or a hang that a reading excuses may be haste, or an earlier program's damage.
        let was_cut_short = self
            .symptom
            .is_some_and(|it| !matches!(it, Symptom::Judged(_)));
        self.is_finding() || was_cut_short || self.mishap.is_some() && self.case.is_correct()
    }

    /// The verdicts of all its tries, even if there was only one.
    pub(crate) fn tries(&self) -> Counts {
        if self.result.tries.total() == 0 {
            Counts::from_iter([self.result.verdict])
        } else {
            self.result.tries.clone()
        }
    }

    pub(crate) fn is_finding(&self) -> bool {
        self.result.verdict.is_finding()
    }

    /// Whether a confirmed failure came back in a launch with no other program before or beside it.
    pub(crate) fn comes_back_alone(&self) -> bool {
        self.is_finding() && !self.result.needs_predecessors() && self.result.tries.findings() > 1
    }

    /// Whether it has ended a launch that other programs had used, and may have damaged.
    pub(crate) fn may_be_inherited(&self) -> bool {
        !self.left_launch_intact && (self.tainted || !self.predecessors.is_empty())
    }

    /// Whether it fails for an output, or a part of one, that the call has to leave as it was.
    pub(super) fn wants_output_unchanged(&self) -> bool {
        let allowed = self
            .result
            .failure
            .as_ref()
            .and_then(|it| it.allowed.as_ref());
        self.symptom == Some(Symptom::Judged(Departure::WrongOutput))
            && allowed.is_some_and(|it| it.contains(&Allowed::Unchanged.to_string()))
    }

    /// Whether the evidence is only that something did not happen in time.
    pub(crate) fn is_timeout(&self) -> bool {
        self.symptom.is_some_and(Symptom::is_timeout)
    }

    pub(super) fn failure(&mut self) -> &mut Failure {
        self.result.failure.get_or_insert_default()
    }

    /// What a sanitizer or valgrind has found, if that is how it went wrong.
    pub(super) fn tool_report(&self) -> Option<&SanitizerReport> {
        self.result.failure.as_ref()?.sanitizer.as_ref()
    }

    /// The hold in which it went wrong.
    pub(crate) fn hold(&self) -> Option<&Hold> {
        self.hold.map(|index| &self.case.holds[index])
    }

    fn wrong(
        case: &Case,
        verdict: Verdict,
        symptom: Symptom,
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
        failure.in_sections = case.has_sections();
        let sections = failure.in_sections.then_some("sections");
        let finding = failure.sanitizer_key();
        let parts = [
            failure.procedure.as_deref(),
            rule,
            finding.as_deref(),
            sections,
            Some(symptom.name()),
        ];
        failure.cause = parts.into_iter().flatten().collect::<Vec<_>>().join("/");
        let result = ScenarioResult::with_failure(verdict, failure);
        Ruling {
            result,
            call,
            symptom: Some(symptom),
            ..Ruling::new(case, verdict)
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
        Ruling::wrong(
            case,
            verdict,
            Symptom::Judged(mismatch.symptom),
            mismatch.call,
            failure,
        )
    }

    fn judged(case: &Case, judge: impl FnOnce() -> Judgement) -> Self {
        let judgement = panic::catch_unwind(AssertUnwindSafe(judge));
        match judgement.unwrap_or_else(|_| Judgement::Internal("the judge panicked".into())) {
            Judgement::Pass => Ruling::new(case, Verdict::Pass),
            Judgement::Fail(mismatch) => Ruling::mismatch(case, Verdict::Fail, mismatch),
            Judgement::Disputed(mismatch, readings) => {
                let mut ruling = Ruling::mismatch(case, Verdict::Disputed, mismatch);
                ruling.failure().message = depends_on(&readings);
                ruling.readings = readings;
                ruling
            }
            Judgement::Unsupported(why) => Ruling::unjudged(case, Verdict::Unsupported, why),
            Judgement::Inconclusive(why) => Ruling::unjudged(case, Verdict::Inconclusive, why),
            Judgement::Internal(why) => Ruling::internal(case, &why),
        }
    }

    /// Judges one try.
    pub(super) fn of(
        job: &Job,
        mut trace: Trace,
        settings: &Settings,
        keep_observation: bool,
    ) -> Self {
        let case = &job.case;
        let is_as_forecast = trace.is_as_forecast(case, &settings.platform);
        if keep_observation || !is_as_forecast {
            trace.fill_in(case);
        }
        let mut ruling = match &trace.end {
            _ if is_as_forecast => Ruling::new(case, Verdict::Pass),
            End::Broken(why) => {
                let message = format!(
                    "A worker could not go on ({why}). The library may have written over its memory."
                );
                Ruling::mishap(case, Mishap::BrokenWorker, message)
            }
            _ if !case.is_correct() => Ruling::of_incorrect(case, &trace),
            End::Crashed { .. } | End::Hung(_) if trace.finished.contains(&false) => {
                Ruling::cut_short(case, &trace, settings)
            }
            end => {
                let judge = || judge(&case.analysis, settings, &trace.observation);
                let ruling = Ruling::judged(case, judge);
                match end {
                    _ if ruling.result.verdict != Verdict::Pass => ruling,
                    End::Intact => ruling,
                    End::Stopped => {
                        Ruling::internal(case, "a rank stopped at a call that the judge accepts")
                    }
                    _ => Ruling::cut_short(case, &trace, settings),
                }
            }
        };
        if let (Some(hold), Some(sighting)) = (job.hold(), trace.sighting) {
            if ruling.result.verdict == Verdict::Pass {
                let judge = || {
                    judge_hold(
                        &case.scenario,
                        &case.analysis,
                        settings,
                        hold,
                        &sighting.returned,
                    )
                };
                ruling = Ruling::judged(case, judge);
            }
            ruling
                .result
                .synchronization
                .push(held_call(case, hold, &sighting));
            ruling.sightings.push(sighting);
        }
        if ruling.result.verdict != Verdict::Pass {
            ruling.hold = job.hold;
            ruling.left_launch_intact = trace.end == End::Intact;
            ruling.failure().output = trace.report.map_or(trace.output, |report| report.text);
        }
        ruling.edges = trace.edges;
        ruling.observation = keep_observation.then_some(trace.observation);
        ruling
    }

    /// A program that is erroneous or may deadlock is not judged, but its end is of interest.
    fn of_incorrect(case: &Case, trace: &Trace) -> Self {
        let mut records = trace.observation.ranks.iter().flat_map(|rank| &rank.calls);
        let error = records.find_map(|record| record.error.as_ref());
        let calls_returned = !trace.finished.contains(&false);
        let (ending, seen) = match (&trace.end, error) {
            (End::Crashed { .. }, _) if !calls_returned => (Ending::Crashed, "crashed".into()),
            (End::Hung(_), _) if !calls_returned => (Ending::Hung, "hung".into()),
            (_, Some(error)) => (Ending::Refused, format!("returned {}", error.class)),
            (End::Intact, _) => (Ending::Finished, "finished it".into()),
            _ => (
                Ending::Finished,
                "finished it, and the next collective went wrong".into(),
            ),
        };
        let message =
            format!("The library {seen}; the standard asks nothing of it for such a program.");
        let mut ruling = Ruling::unjudged(case, Verdict::Inconclusive, message);
        ruling.result.ending = Some(ending);
        ruling
    }

    /// A crash, a hang, or damage that the closing collectives found.
    fn cut_short(case: &Case, trace: &Trace, settings: &Settings) -> Self {
        let mut inside = unfinished(case, trace);
        if let End::Crashed {
            rank: Some(rank), ..
        } = trace.end
        {
            inside.retain(|at| at.rank == rank);
        }
        // Ranks that are further on are likely to be waiting for this one.
        let waiting = bystanders(case, &inside);
        let call = inside.iter().copied().min_by_key(|at| {
            let line = case.program().site(*at).line;
            (waiting.contains(at), line, at.index)
        });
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
        let (symptom, message) = match &trace.end {
            _ if trace.report.is_some() => {
                let said = trace.report.iter().map(|report| report.sentence(&place));
                (Symptom::Crash, said.collect())
            }
            End::Crashed {
                rank: Some(rank),
                how,
            } => (Symptom::Crash, format!("Rank {rank} {how} {place}.")),
            End::Crashed { how, .. } => (
                Symptom::Crash,
                format!("The library {how} {place}{others}."),
            ),
            End::Hung(limit) => {
                let seconds = limit.as_secs_f64();
                let message =
                    format!("The program stood still for {seconds:.1} s {place}{others}.");
                (Symptom::Hang, message)
            }
            _ => {
                let message =
                    "The calls returned, but the next collective on their communicator went wrong.";
                (Symptom::SpoilsCommunicator, message.into())
            }
        };
        let rule = (symptom == Symptom::Hang).then_some(rules::SYNC_PROGRESS);
        let stacks = stacks::gather(trace.frames.iter().map(|(rank, frames)| {
            let at = inside.iter().find(|at| at.rank == *rank);
            let call = at.map(|at| case.program().call(*at).procedure().name.clone());
            (*rank, call, frames.clone())
        }));
        let failure = Failure {
            message,
            rules: rule.map(rule_ref).into_iter().collect(),
            algorithm: (stacks.iter().filter(|it| it.call.is_some()))
                .find_map(|it| stacks::algorithm(&it.frames)),
            stacks,
            sanitizer: trace.report.as_ref().map(|report| report.finding.clone()),
            ..Failure::default()
        };
        let mut ruling = Ruling::wrong(case, symptom.verdict(), symptom, call, failure);
        ruling.afterwards = call.is_none();
        let settings = case.with_its_procedures(settings);
        let readings = excuses(case.program(), &settings, &entered(case, trace));
        if !readings.is_empty() {
            ruling.result.verdict = Verdict::Disputed;
            ruling.failure().message += &format!(" {}", depends_on(&readings));
            ruling.readings = readings;
        }
        ruling
    }

    pub(super) fn under_heap_checks(mut self) -> Self {
        self.needs_heap_checks = true;
        if self.result.verdict == Verdict::Crash {
            self.failure().message += " This is with MALLOC_CHECK_=3; without it, the damage shows only in a later program.";
        }
        self
    }

    /// Adds the ruling of the case's next hold. The first suspect stands, or else the first that
    /// is not a pass. What the holds saw adds up.
    pub(super) fn absorb(&mut self, mut next: Ruling) {
        if self.is_suspect() {
            return;
        }
        let mut sightings = std::mem::take(&mut self.sightings);
        sightings.append(&mut next.sightings);
        let mut held_calls = std::mem::take(&mut self.result.synchronization);
        held_calls.append(&mut next.result.synchronization);
        if next.is_suspect() || self.result.verdict == Verdict::Pass {
            next.observation = self.observation.take();
            next.edges = std::mem::take(&mut self.edges);
            *self = next;
        }
        self.sightings = sightings;
        self.result.synchronization = held_calls;
    }
}

fn depends_on(readings: &[&Reading]) -> String {
    let names: Vec<_> = readings.iter().map(|reading| reading.name).collect();
    format!("The verdict depends on the reading ({}).", names.join(", "))
}

/// How many calls each rank has entered: those that returned, and the one that it was in.
fn entered(case: &Case, trace: &Trace) -> Vec<usize> {
    let ranks = trace.observation.ranks.iter().zip(&case.program().ranks);
    ranks
        .map(|(seen, program)| program.calls.len().min(seen.calls.len() + 1))
        .collect()
}

/// Those of the unfinished calls that cannot return until another of them has.
fn bystanders(case: &Case, inside: &[CallRef]) -> Vec<CallRef> {
    let mut waiting = Vec::new();
    for at in inside.iter().filter(|_| inside.len() > 1) {
        let next = CallRef {
            index: at.index + 1,
            ..*at
        };
        if (next.index as usize) < case.program().ranks[at.rank as usize].calls.len() {
            let hold = case.analysis.hold(next);
            let waits = |other: &&CallRef| *other != at && hold.wait(**other) == Wait::Must;
            waiting.extend(inside.iter().filter(waits));
        }
    }
    waiting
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

fn held_call(case: &Case, hold: &Hold, sighting: &Sighting) -> HeldCall {
    let call = case.program().call(hold.held);
    let site = case.program().site(hold.held);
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
        let returned = sighting.returned[*rank as usize];
        let obliged = hold.at_least[*rank as usize];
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
